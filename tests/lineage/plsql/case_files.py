"""Reads the cases in `cases/`."""

from pathlib import Path

CASES = {
    f"{path.stem}: {name}": text
    for path in sorted((Path(__file__).parent / "cases").glob("*.sql"))
    for case in f"\n{path.read_text()}".split("\n== ")[1:]
    for name, text in [case.split("\n", 1)]
}


def get_case_code(case):
    return case.partition("\n=> ")[0]
