"""`python -m benchmarks [TOPIC...]`: run the benchmarks and print their figures as Markdown tables."""

import gc
import sys
from importlib import import_module

from benchmarks.ratios import print_table
from benchmarks.scale.report import print_scale_report
from pipelines.garbage_collection import GC_THRESHOLDS

# `year` and `scale` take long, and `real` needs input, so they run only when they are named.
TOPICS = (
    "odi",
    "sql",
    "informatica",
    "load",
    "ask",
    "night",
    "order",
    "sheets",
    "usage",
    "explorer",
    "obiee",
)

if __name__ == "__main__":
    gc.set_threshold(*GC_THRESHOLDS)  # the same thresholds as the CLI
    topics = sys.argv[1:] or TOPICS
    if modules := [import_module(f"benchmarks.{topic}") for topic in topics if topic != "scale"]:
        print_table(ratio for module in modules for ratio in module.run_benchmarks())
    if "scale" in topics:
        print_scale_report()
