"""Decides which rows of a configuration table drive SQL. Only those are stored."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import compress

from lineage import plsql
from lineage.catalog import Catalog
from lineage.identity import TableRef
from lineage.plsql import Cells
from lineage.result_cache import ResultCache

_STATEMENT = re.compile(r"\(?\s*(?:SELECT\s.*\sFROM\s|(?:INSERT|MERGE)\s+INTO\s|DELETE\s+FROM\s)", re.DOTALL)


class RowFilter:
    """A row drives SQL if it names a table, holds a statement, or has a text that occurs in traced SQL."""

    def __init__(
        self,
        tables: Mapping[TableRef, list[Cells]],
        text_columns: Mapping[TableRef, set[str]],
        catalog: Catalog,
        cache: ResultCache,
    ) -> None:
        self._tables = tables
        self._text_columns = text_columns
        self._catalog = catalog
        self._cache = cache
        self._used_texts: set[tuple[str, ...]] = set()

    def select_rows(self, table: TableRef) -> list[Cells]:
        return [row for row in self._tables[table] if self._drives_sql(table, row)]

    def list_undecided_rows(self, table: TableRef) -> list[Cells]:
        return [row for row in self._tables[table] if not self._drives_sql(table, row)]

    def trace_code(self, users: Sequence[plsql.ProbedCode], callers: Iterable[plsql.ProbedCode]) -> None:
        """Declare the rows, and trace `users` and then `callers` until no row is undecided."""
        deferred_rows = []
        for table, rows in self._tables.items():
            first_rows, undecided = rows, self.list_undecided_rows(table)
            # Code is traced once per row, so a few undecided rows are first tried without the others.
            if 0 < 2 * len(undecided) < len(rows):
                first_rows = undecided
                deferred_rows.append(plsql.ConfigurationRows(table, tuple(self.select_rows(table))))
            plsql.declare_configuration_rows(plsql.ConfigurationRows(table, tuple(first_rows)), self._catalog)
        if deferred_rows:
            self._check_undecided_rows(users, has_all_rows=False)
        for deferred in deferred_rows:
            plsql.declare_configuration_rows(deferred, self._catalog)
        self._check_undecided_rows(users, has_all_rows=True)
        self._check_undecided_rows(callers, has_all_rows=True)

    def _list_texts(self, table: TableRef, row: Cells) -> tuple[str, ...]:
        columns = self._text_columns[table]
        return tuple(text.strip().upper() for column, text in row.items() if text and column in columns)

    def _drives_sql(self, table: TableRef, row: Cells) -> bool:
        is_unknown, texts = not row.keys() & self._text_columns[table], self._list_texts(table, row)
        is_evident = any(self._catalog.find_tables_by_name(text) or _STATEMENT.match(text) for text in texts)
        return is_unknown or is_evident or texts in self._used_texts

    def _check_undecided_rows(self, code: Iterable[plsql.ProbedCode], has_all_rows: bool) -> None:
        undecided = {self._list_texts(t, row) for t in self._tables for row in self.list_undecided_rows(t)}
        if row_texts := sorted(undecided - {()}):
            items = list(dict.fromkeys(code))
            check_rows = partial(_check_rows_in_sql, row_texts, items, self._catalog)
            key = items, row_texts, has_all_rows
            matches = self._cache.get_or_compute(self._catalog, key, list[bool], check_rows)
            self._used_texts.update(compress(row_texts, matches))


def _check_rows_in_sql(
    row_texts: Sequence[tuple[str, ...]], items: Sequence[plsql.ProbedCode], catalog: Catalog
) -> list[bool]:
    """Return for each row whether one of its texts occurs in the dynamic SQL of `items`."""
    matches = [False] * len(row_texts)
    with closing(plsql.iter_dynamic_statements(items, catalog)) as batches:
        for sql in ("\0".join(statements).upper() for statements in batches if statements):
            matches = [
                is_match or any(text in sql for text in texts)
                for is_match, texts in zip(matches, row_texts, strict=True)
            ]
            if all(matches):
                break
    return matches
