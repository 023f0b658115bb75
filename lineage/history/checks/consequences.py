"""What follows from each break, by the rules of `change-impact`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lineage.history.checks.comparison import Break
from lineage.impact.failures import FailureAnalyzer, format_citations
from lineage.snapshot import Snapshot

# The statement still runs, or fails only for some data.
_DATA_PROBLEMS = (
    "changed synonym",
    "changed type",
    "emptied table",
    "narrowed field",
    "shifted field",
    "too long",
)
_CONSTRAINT_PROBLEMS = ("nullable source", "required field")  # the statement compiles, and fails when it runs


class Consequence(NamedTuple):
    severity: str  # "fails" or "changed"
    statements: list[str]  # each with its file and line, or its repository path
    failed_tables: list[str]
    stale_tables: list[str]


def assess_breaks(snapshot: Snapshot, breaks: Sequence[Break]) -> Iterator[Consequence]:
    """`snapshot` is the proposed state, whose ids `breaks` have."""
    if not breaks:
        return
    analyzer = FailureAnalyzer(snapshot)
    citations = format_citations(snapshot, "Job") | format_citations(snapshot)
    for item in breaks:
        statements = sorted({citations.get(user_id, user_id) for user_id in item.interfaces})
        if item.problem in _DATA_PROBLEMS:
            yield Consequence("changed", statements, [], [])
        else:
            compiles = item.problem in _CONSTRAINT_PROBLEMS
            severities = sorted(analyzer.compute_severities(item.interfaces, compiles=compiles).items())
            failed, stale = ([table for table, s in severities if s == name] for name in ("fails", "stale"))
            yield Consequence("fails", statements, failed, stale)
