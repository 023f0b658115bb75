"""Narrows the code to trace by searching its text for table names, calls and dynamic SQL."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.analysis.context import build_context
from extractors.oracle.analysis.jobs.stored_code import build_stored_code
from extractors.oracle.configuration.dynamic_routines import BUILDS_SQL, DynamicRoutines, StoredUnit
from extractors.raw_extract import RawExtract
from lineage import plsql
from lineage.catalog import Catalog
from lineage.sql.tokens import LineIndex
from lineage.words import find_distinct_words


@dataclass(eq=False)
class CodeItem:
    """A stored unit, or one statement of a script."""

    extract: RawExtract
    row: rows.DbaSource | rows.ScriptStatement
    text: str  # in upper case

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(find_distinct_words(self.text))

    @property
    def name(self) -> str:
        return self.row.name if isinstance(self.row, rows.DbaSource) else ""


class CodeSearch:
    def __init__(self, extracts: Sequence[RawExtract]) -> None:
        self._extracts = extracts
        self.items = [CodeItem(extract, row, row.text.upper()) for extract, row in iter_code_rows(extracts)]

    def find_readers(self, table_names: set[str]) -> list[CodeItem]:
        """Return the PL/SQL that may query one of `table_names`."""
        return [
            item
            for item in self.items
            if "SELECT" in item.text
            and {"SELECT", "BEGIN"} <= item.words
            and not table_names.isdisjoint(item.words)
        ]

    def find_callers(self, callees: Iterable[CodeItem]) -> list[CodeItem]:
        names = {item.name for item in callees} - {""}
        items = self.items if names else ()
        return [item for item in items if item.name not in names and not names.isdisjoint(item.words)]

    def may_build_sql(self, item: CodeItem) -> bool:
        return bool(self._dynamic_routines.select_words(item.words) or BUILDS_SQL.search(item.text))

    def convert_item(self, item: CodeItem, catalog: Catalog) -> plsql.ProbedCode:
        context = build_context(item.extract, catalog)
        if not isinstance(item.row, rows.DbaSource):
            return context.get_namespace(item.row.file_schema), item.row.text
        names = map(re.escape, self._dynamic_routines.select_words(item.words))
        # Each pattern starts with its name, so that the search skips to it.
        patterns = [BUILDS_SQL, *(re.compile(rf"{name}(?<![\w$#]{name})(?![\w$#])") for name in names)]
        offsets = (match.start() for pattern in patterns for match in pattern.finditer(item.text))
        lines = sorted(set(map(LineIndex(item.text, 1).find_line, offsets)))
        code = replace(build_stored_code(item.row, context), location="", line=1)  # so that copies are equal
        return plsql.ProbedUnit(code, tuple(lines))

    @cached_property
    def _dynamic_routines(self) -> DynamicRoutines:
        units = (
            StoredUnit(item.name.upper(), item.text, item.words, item.row.type == "PACKAGE BODY")
            for item in self.items
            if isinstance(item.row, rows.DbaSource) and item.row.type != "PACKAGE"
        )
        synonyms = (row for extract in self._extracts for row in extract.unpack_rows(rows.DbaSynonym))
        return DynamicRoutines(units, synonyms)


def iter_code_rows(
    extracts: Sequence[RawExtract],
) -> Iterator[tuple[RawExtract, rows.DbaSource | rows.ScriptStatement]]:
    for extract in extracts:
        yield from ((extract, row) for row in extract.unpack_rows(rows.DbaSource))
        yield from ((extract, row) for row in extract.unpack_rows(rows.ScriptStatement) if row.kind == "code")
