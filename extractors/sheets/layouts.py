"""The sheet layouts: their columns, the accepted headings, and detection of a layout from a header."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from extractors.readers.headings import normalize_heading
from lineage.analysis import SheetKind


class SheetLayout(NamedTuple):
    kind: SheetKind
    headings: dict[str, str]  # accepted headings by column, in order of preference
    required_columns: tuple[str, ...]  # a header has one column of each; the first is what the sheet is about
    rank: int  # the lowest wins, then the one that reads most columns, then the leftmost subject
    # Columns that a row inherits from the previous row if all are empty, and the columns that trigger this.
    inherited_columns: tuple[tuple[str, str], ...] = ()


class SheetHeader(NamedTuple):
    layout: SheetLayout
    column_indexes: dict[str, int]  # by column
    unused_headings: dict[int, str]  # unrecognized headings by column index

    def is_heading(self, text: str, column: str) -> bool:
        return len(text) < _MAX_HEADING_LENGTH and column in _map_column_indexes(
            [_get_heading_key(text)], _get_heading_columns(self.layout.kind)
        )


_MAX_HEADING_LENGTH = 100
_SCHEMA = "schema, table schema, table owner, schema owner"
_TABLE = "table, physical table, db table, table or view, table view, view, object name, dataset"
_FIELD = "field, column, physical field, physical column, db column, col, fields, columns"
_DEFINITION = "definition, business definition, description, business description, meaning, desc, purpose"
_REMARK = "comment, comments, note, notes, remark, remarks"
_STEWARD = "steward, data steward, stewards, data owner, business owner, responsible, contact"
_AREA = "area, subject area, areas, subject areas, business area, data domain, business domain"
_LAYER = "layer, data layer, tier, zone"
_TAGS = "tags, tag, labels, classification, data classification, sensitivity"
_FORMULA = "formula, calculation, derivation, expression"
_APPROVAL = "approval status, approval, status, approved"
_TABLES = "tables, pattern, patterns, table pattern, table patterns, name pattern, name patterns, members"
_LIST = "code list, list, code set, value list, list of values, lov"
_JOB = "job, mapping, interface, workflow, session, procedure, package, process, etl job, load"


def _build_endpoint_headings(**columns: str) -> dict[str, str]:
    """The same columns for a source and for a target."""
    sides = {"source": ("source", "src", "from"), "target": ("target", "tgt", "to", "destination", "dest")}
    return {
        f"{side}_{column}": ", ".join(
            f"{word} {heading}" for heading in headings.split(",") for word in words
        )
        for side, words in sides.items()
        for column, headings in columns.items()
    }


_ANNOTATION_HEADINGS = {
    "business_name": "business name, business term, logical name, display name, friendly name, term, label,"
    " field business name, column business name, title",
    "acronyms": "alias, aliases, acronym, acronyms, alias or acronym, alias acronym, abbreviation, synonyms",
    "definition": "field definition, column definition, field description, column description, "
    f"{_DEFINITION}, attribute definition, column comment, {_REMARK}",
    "rules": "rules, rule, business rules, business rule, validation rules",
    "steward": _STEWARD,
    "approval": _APPROVAL,
    "unit": "unit, units, unit of measure, unit of measurement, uom",
    "precision": "precision, accuracy",
    "value_range": "range, value range, valid range, range of values, allowed values, valid values",
    "formula": _FORMULA,
    "tags": _TAGS,
    "code_list": _LIST,
    "area": _AREA,
    "layer": _LAYER,
    "logical_table": "logical table, entity, logical entity, business entity",
    "logical_field": "logical field, attribute, logical attribute, logical column, business attribute",
    "table_definition": "table definition, table description, table comment",
    "table_business_name": "table business name",
    "owner": "owner",  # a schema or a steward: only the graph can tell
}
_GROUP_HEADINGS = {
    "area": _AREA,
    "layer": _LAYER,
    "parent": "parent, parent area, parent subject area, part of, within",
    "position": "order, position, rank, sequence",
    "schema": f"{_SCHEMA}, schemas",
    "tables": f"{_TABLES}, {_TABLE}",
    "upstream_of": "upstream of, everything upstream of, upstream of table, upstream",
    "but": "except, exclude, excluding, but not",
    "definition": f"{_DEFINITION}, {_REMARK}",
    "steward": f"{_STEWARD}, owner",
}

LAYOUTS = (
    SheetLayout(
        "code maps",
        _build_endpoint_headings(
            schema="schema", table="table", field="field,column", code_list=_LIST, code="code,value"
        ),
        ("source_code", "target_code"),
        0,
        tuple(
            (f"{side}_schema {side}_table {side}_field {side}_code_list", f"{side}_code")
            for side in ("source", "target")
        ),
    ),
    SheetLayout(
        "links",
        {
            **_build_endpoint_headings(
                schema="schema,owner", table="table,object,file,view,", field="field,column,fields,columns"
            ),
            "action": "action",
            "suppress": "suppress, suppressed, false link",
            "new": "new, new table, declare, declares",
            "job": _JOB,
            "formula": f"{_FORMULA}, transformation, transformation rule, transformation logic, logic, rule",
            "note": f"{_REMARK}, reason, why, description",
        },
        ("source_table source_field", "target_table target_field"),
        1,
        tuple((f"{side}_schema {side}_table", f"{side}_field") for side in ("source", "target")),
    ),
    SheetLayout(
        "codes",
        {
            "code_list": _LIST,
            "schema": _SCHEMA,
            "table": _TABLE,
            "field": _FIELD,
            "code": "code, value, code value",
            "meaning": f"meaning, code meaning, code description, label, {_DEFINITION}",
        },
        ("code", "meaning", "code_list field"),
        2,
        (("code_list schema table field", "code"), ("schema table", "field")),
    ),
    SheetLayout(
        "groups", _GROUP_HEADINGS, ("area layer", "parent upstream_of"), 3, (("area layer", "tables"),)
    ),
    SheetLayout(
        "reports",
        {
            "report": "report, dashboard, report or dashboard, report title, workbook",
            "page": "page, dashboard page, report page, tab",
            "item": "item, chart or kpi, element, component",
            "chart": "chart, visual, widget, tile",
            "kpi": "kpi, metric, measure, indicator",
            "kind": "kind, item type, type",
            "schema": _SCHEMA,
            "table": f"{_TABLE}, tables, source table, source tables",
            "field": f"{_FIELD}, source field, source fields, source column, source columns, fields used",
            "sql": "sql, query, sql query, sql text, sql statement, select",
            "formula": _FORMULA,
            "definition": f"{_DEFINITION}, {_REMARK}",
            "steward": f"{_STEWARD}, owner, report owner",
            "approval": _APPROVAL,
            "unit": _ANNOTATION_HEADINGS["unit"],
            "tags": _TAGS,
            "area": _AREA,
            "url": "url, link, address, location",
        },
        ("report", "table field sql"),
        4,
        (("report page", "item chart kpi"), ("report", "page table field sql")),
    ),
    SheetLayout(
        "dictionary",
        {
            "system": "system, database",
            "schema": _SCHEMA,
            "table": _TABLE,
            "field": _FIELD,
            **_ANNOTATION_HEADINGS,
        },
        ("table field logical_table", " ".join(_ANNOTATION_HEADINGS)),
        4,
        (("schema table", "field"), ("logical_table", "logical_field")),
    ),
    SheetLayout(
        "jobs",
        {"job": _JOB, "steward": f"owner, job owner, {_STEWARD}", "definition": f"{_DEFINITION}, {_REMARK}"},
        ("job", "steward definition"),
        4,
    ),
    SheetLayout("groups", _GROUP_HEADINGS, ("area layer", "tables schema definition steward position"), 5),
    SheetLayout(
        "systems",
        {
            "system": "system, source system, application, database",
            "definition": f"{_DEFINITION}, {_REMARK}",
            "format": "format, data format, file format, technology",
            "frequency": "update frequency, frequency, refresh frequency, refresh, load frequency, schedule",
            "steward": f"{_STEWARD}, owner, system owner",
            "schema": f"{_SCHEMA}, schemas",
            "tables": _TABLES,
        },
        ("system", "definition format frequency steward tables"),
        5,
    ),
)
# Headings that are ignored without a finding, because the graph has better data for them.
_IGNORED_HEADINGS = """, id, no, row, number, type, data type, kind, length, size, scale, nullable, null,
    key, pk,
    primary key, position, default, tool, source type, target type, source data type, target data type,
    comment at the source, inferred area, inferred layer"""


def find_sheet_header(rows: Iterable[Sequence[str]]) -> tuple[int, SheetHeader] | None:
    """The row that names most columns of a layout, and its index."""
    headers = ((index, header) for index, row in enumerate(rows) if (header := _parse_header(row)))
    return max(headers, key=lambda match: len(match[1].column_indexes), default=None)


def _parse_header(cells: Sequence[str]) -> SheetHeader | None:
    if len(cells) < 2 or "findings" in cells:  # an answer with that column is never a sheet
        return None
    headings = [_get_heading_key(cell) if len(cell) < _MAX_HEADING_LENGTH else "?" for cell in cells]
    if _get_all_headings().isdisjoint((*headings, *(heading.removesuffix("name") for heading in headings))):
        return None  # most rows of most files
    candidates = []
    for number, layout in enumerate(LAYOUTS):
        column_indexes = _map_column_indexes(headings, _get_heading_columns(layout.kind))
        if all(column_indexes.keys() & alternatives.split() for alternatives in layout.required_columns):
            subject = min(
                column_indexes[column]
                for column in layout.required_columns[0].split()
                if column in column_indexes
            )
            candidates.append((layout.rank, -len(column_indexes), subject, number, column_indexes))
    if not candidates:
        return None
    *_, number, column_indexes = min(candidates)
    if (
        "table" in column_indexes
        and "logical_field" in column_indexes
        and not column_indexes.keys() & {"field", "logical_table"}
    ):
        column_indexes["field"] = column_indexes.pop("logical_field")  # a table's Attribute is its field
    ignored = set(map(_get_heading_key, _IGNORED_HEADINGS.split(",")))
    unused = {
        index: cell.strip()
        for index, cell in enumerate(cells)
        if index not in column_indexes.values() and headings[index] not in ignored
    }
    if len(unused) > len(column_indexes) == 2 and "".join(cells).islower():
        return None  # a program's output that happens to have two such headings
    return SheetHeader(LAYOUTS[number], column_indexes, unused)


def _map_column_indexes(headings: list[str], heading_columns: dict[str, tuple[int, str]]) -> dict[str, int]:
    """If two headings map to one column, as Definition and Comments do, the preferred one wins."""
    matches = [
        (*ranked_column, index)
        for index, heading in enumerate(headings)
        if (
            ranked_column := heading_columns.get(heading) or heading_columns.get(heading.removesuffix("name"))
        )
    ]
    return {column: index for _, column, index in sorted(matches, key=lambda m: (-m[0], -m[2]))}


@cache
def _get_heading_columns(kind: SheetKind) -> dict[str, tuple[int, str]]:
    return {
        _get_heading_key(heading): (rank, column)
        for layout in LAYOUTS
        if layout.kind == kind
        for column, headings in layout.headings.items()
        for rank, heading in enumerate(headings.split(","))
    }


@cache
def _get_all_headings() -> set[str]:
    return set().union(*(_get_heading_columns(layout.kind) for layout in LAYOUTS))


def _get_heading_key(heading: str) -> str:
    """Ignore a remark in parentheses: `Table name (physical)` is `tablename`."""
    return normalize_heading(re.sub(r"\([^()]*\)", "", heading) if "(" in heading else heading)
