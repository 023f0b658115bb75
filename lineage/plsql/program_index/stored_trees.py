"""Keeps syntax trees between runs, so that tracing a caller again parses none of its callees."""

from typing import cast

from lineage.catalog import Catalog
from lineage.pickling import DataUnpickler, Reduction, build_step, pickle_data
from lineage.plsql.syntax import tree
from lineage.plsql.syntax.programs import parse_stored_code


def load_program(text: str, catalog: Catalog) -> tree.Program:
    """Return the same tree for every call with `text`, since nodes compare by identity."""
    programs: dict[str, tree.Program] = catalog.parse_cache

    def parse_program() -> bytes:
        programs[text] = parse_stored_code(text)
        return pickle_data(programs[text], {tree.Sql: _reduce_sql}) or b""

    if text not in programs:
        packed = catalog.result_cache.get_or_compute(catalog, ("syntax tree", text), bytes, parse_program)
        if text not in programs:
            stored = cast("tree.Program | None", _UNPICKLER.load_data(packed)) if packed else None
            programs[text] = stored or parse_stored_code(text)
    return programs[text]


def _reduce_sql(sql: tree.Sql) -> Reduction:
    return build_step(sql.text, sql.line)


def _build_sql(text: str, line: int) -> tree.Sql:
    return tree.Sql(text, line, lambda: None, slice(0))


_UNPICKLER = DataUnpickler(_build_sql)
