"""Applies the DELETE, TRUNCATE and UPDATE statements of scripts to the rows that scripts insert."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from extractors.oracle.configuration.seeds import SeedReader, evaluate_cell
from extractors.oracle.readers.script.splitter import SplitStatement
from lineage.plsql import Cells
from lineage.sql import Tokens, parse_table_name


class _RowChange(NamedTuple):
    assignments: dict[str, str | None] | None  # None for a deletion; a value is None if it is no literal
    filters: list[tuple[str, set[str | None]]]  # each column's accepted values; "" for any other condition

    def matches_row(self, row: Cells) -> bool | None:
        results = {
            row[column] in values if column in row and None not in values else None
            for column, values in self.filters
        }
        return False if False in results else None if None in results else True

    def apply_to_row(self, row: Cells) -> list[Cells]:
        if self.assignments is None:
            return []
        return [{column: text for column, text in (row | self.assignments).items() if text is not None}]


@dataclass
class _ScriptSequence:
    rows: list[Cells] = field(default_factory=list)
    changes: list[_RowChange] = field(default_factory=list)


class ScriptRows:
    """A change that may or may not precede the use of a row keeps that row, and makes the rows uncertain."""

    def __init__(self, reader: SeedReader, columns: Set[str]) -> None:
        """`reader` holds the rows of stored code, and gets the others. Only `columns` are of interest."""
        self._reader, self._columns = reader, columns
        self._sequences = [_ScriptSequence(list(reader.rows))]

    def read_sequence(self, statements: Iterable[SplitStatement]) -> None:
        """Read `statements`, which certainly run in this order."""
        reader, sequence = self._reader, _ScriptSequence()
        self._sequences.append(sequence)
        used_count = 0  # the rows before this index may have been used by a block
        for statement in statements:
            reader.rows = sequence.rows
            if change := self._parse_change(statement.tokens):
                sequence.changes.append(change)
                self._apply_change(change, sequence.rows, used_count)
                continue
            row_count = len(sequence.rows)
            reader.read_statements(statement.tokens)
            if statement.kind == "block" and len(sequence.rows) == row_count:
                used_count = row_count

    def list_rows(self) -> list[Cells]:
        """Return all rows, and an empty one if they are uncertain."""
        result = [row for sequence in self._sequences for row in sequence.rows]
        for sequence in (item for item in self._sequences if item.changes):
            own_rows = {frozenset(row.items()) for row in sequence.rows}
            others = [row for row in result if row and frozenset(row.items()) not in own_rows]
            for change in sequence.changes:
                if any(change.matches_row(row) is not False for row in others):
                    self._reader.updated_columns.update(change.assignments or ())
                    result.append({})
        return result

    def _apply_change(self, change: _RowChange, rows: list[Cells], used_count: int) -> None:
        changed: list[Cells] = []
        for index, row in enumerate(rows):
            is_match = change.matches_row(row) if row else False
            if is_match is False:
                changed.append(row)
            elif is_match and index >= used_count:
                changed += change.apply_to_row(row)
            else:
                self._reader.updated_columns.update(change.assignments or ())
                changed += [row] if is_match else [row, {}]
        rows[:] = changed

    def _parse_change(self, tokens: Tokens) -> _RowChange | None:
        keyword = tokens.get_word(0)
        if keyword not in ("DELETE", "TRUNCATE", "UPDATE"):
            return None
        name, end = parse_table_name(tokens, tokens.skip_words(("FROM", "TABLE"), 1))
        if not self._reader.is_own_table(name):
            return None
        tokens = tokens[: tokens.find_word((";",))]
        where = tokens.find_word(("WHERE",), end)
        condition = tokens[where + 1 :]
        has_alternatives = condition.find_word(("OR",)) < len(condition)
        filters = [("", set())] if has_alternatives else list(map(_parse_filter, condition.split("AND")))
        if keyword != "UPDATE":
            return _RowChange(None, filters)
        items = map(_parse_filter, tokens[tokens.find_word(("SET",), end) + 1 : where].split())
        assignments = {column: next(iter(values), None) for column, values in items}
        is_relevant = "" not in assignments and not self._columns.isdisjoint(assignments)
        return _RowChange(assignments, filters) if is_relevant else None


def _parse_filter(tokens: Tokens) -> tuple[str, set[str | None]]:
    """Parse `column = value` or `column IN (values)`."""
    parts, end = tokens.parse_dotted_name(0)
    if not parts or tokens.get_word(end) not in ("=", "IN"):
        return "", set()
    values = tokens.split_list(end + 1) if tokens.get_word(end) == "IN" else [tokens[end + 1 :]]
    return parts[-1], set(map(evaluate_cell, values))
