"""Signs that a CSV file from another tool, which has no end marker, was cut off after a row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from extractors.extractor import ExtractionWarning, QueriedTables, RowReference

# The default limits of SQL clients and spreadsheets.
_ROW_LIMITS = frozenset((500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 65_535, 100_000, 10**6, 2**20 - 1))
_MIN_FEEDBACK_ROWS = 6  # SQL*Plus prints no count for fewer
_FEEDBACK = re.compile(rb"^[\d,.]+ rows selected", re.MULTILINE)
_REMEDY = "Export the whole table again; `headwater spool` prints a script that marks each file's end."


class FileEnding(NamedTuple):
    row_count: int
    has_feedback: bool
    is_closed: bool  # by a line break or a quote


def describe_ending(data: bytes, row_count: int) -> FileEnding:
    return FileEnding(row_count, bool(_FEEDBACK.search(data[-500:])), data.endswith((b"\n", b"\r", b'"')))


def find_truncated_tables(
    endings: Mapping[str, FileEnding | None], tables: QueriedTables, references: Sequence[RowReference]
) -> Iterator[ExtractionWarning]:
    """`endings` has the end of each table's file that has no marker; None if the table has several files."""
    for table, ending in endings.items():
        others = [item for name, item in endings.items() if name != table and item and item.row_count]
        if cause := (ending and _check_ending(ending, others)) or _check_references(
            table, tables, references
        ):
            yield ExtractionWarning(cause=f"{table} may be cut off: {cause}", remedy=_REMEDY)


def _check_ending(ending: FileEnding, others: list[FileEnding]) -> str:
    if ending.row_count in _ROW_LIMITS:
        return f"it has exactly {ending.row_count:,} rows, a usual limit of export tools"
    if not ending.row_count or len(others) < 2:
        return ""
    if not ending.is_closed and all(other.is_closed for other in others):
        return "unlike the other files, it does not end with a line break"
    counted = [other.has_feedback for other in others if other.row_count >= _MIN_FEEDBACK_ROWS]
    if ending.row_count >= _MIN_FEEDBACK_ROWS and not ending.has_feedback and counted and all(counted):
        return "unlike the other files, it does not end with its number of rows"
    return ""


def _check_references(table: str, tables: QueriedTables, references: Sequence[RowReference]) -> str:
    for reference in (item for item in references if item.target_table == table):
        referenced = {
            tuple(row[column] for column in reference.columns)
            for row in tables.get(reference.table, ())
            if all(row[column] == value for column, value in reference.where)
        }
        present = {tuple(row[column] for column in reference.target_columns) for row in tables[table]}
        if missing_count := sum(map(all, referenced - present)):
            return f"it lacks {missing_count:,} of the objects that {reference.table} refers to"
    return ""
