"""Reads the Semantic Modeler Markup Language: JSON, with one object per file."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from extractors.obiee import documents
from extractors.obiee.documents import (
    Container,
    Formula,
    Name,
    ObieeColumn,
    build_id,
    copy_column,
    quote_name,
)
from extractors.obiee.logical_sql import parse_formula, resolve_names
from lineage.errors import UnreadableInputError

_NAME_PART = re.compile(r"(?:\\.|[^.\\])+", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_PLACEHOLDER = re.compile(r"\\%|%(\d{1,6})")


class _Json(Struct, frozen=True, rename="camel"):
    pass


class _SmmlExpression(_Json, frozen=True):
    expression_template: str = ""
    expression_objects: tuple[str, ...] = ()


class _Named(_Json, frozen=True):
    name: str
    description: str = ""
    alternate_names: tuple[str, ...] = ()


class _Pool(_Named, frozen=True):
    requires_fully_qualifed_table_names: bool = False  # the vendor's spelling


class _SmmlDatabase(_Named, frozen=True):
    database_type: str = ""
    connection_pools: tuple[_Pool, ...] = ()


class _SmmlSelect(_Json, frozen=True):
    query: str = ""


class _ColumnPair(_Json, frozen=True):
    left_column: str
    right_column: str


class _SmmlJoin(_Json, frozen=True):
    join_conditions: tuple[_ColumnPair, ...] = ()
    join_expression: _SmmlExpression = _SmmlExpression()


class _SmmlPhysicalTable(_Named, frozen=True):
    source_type: str = ""
    source_table: str = ""
    select_statements: tuple[_SmmlSelect, ...] = ()
    dynamic_name: str = ""
    joins: tuple[_SmmlJoin, ...] = ()


class _Mapping(_Json, frozen=True):
    logical_table_source: str = ""
    physical_expression: _SmmlExpression = _SmmlExpression()


class _ColumnSource(_Json, frozen=True):
    derived_from: str = ""
    physical_mappings: tuple[_Mapping, ...] = ()
    logical_expression: _SmmlExpression = _SmmlExpression()


class _Aggregation(_Json, frozen=True):
    rule: str = "NONE"
    dimension_based_rules: tuple[_Aggregation, ...] = ()


class _LogicalColumn(_Named, frozen=True):
    logical_column_source: _ColumnSource = _ColumnSource()
    aggregation: _Aggregation = _Aggregation()


class _TableMapping(_Json, frozen=True):
    tables: tuple[str, ...] = ()


class _SmmlTableSource(_Named, frozen=True):
    disable: bool = False
    table_mapping: _TableMapping = _TableMapping()
    data_filter: _SmmlExpression = _SmmlExpression()


class _DataFilter(_Json, frozen=True):
    filter: _SmmlExpression = _SmmlExpression()
    status: str = "ENABLED"


class _SmmlLogicalTable(_Named, frozen=True):
    logical_columns: tuple[_LogicalColumn, ...] = ()
    logical_table_sources: tuple[_SmmlTableSource, ...] = ()
    data_filters: tuple[_DataFilter, ...] = ()


class _PresentationColumn(_Named, frozen=True):
    source_logical_column: str = ""


class _SmmlHierarchy(_Named, frozen=True):
    display_column: str = ""
    levels: tuple[_SmmlHierarchy, ...] = ()


class _SmmlPresentationTable(_Named, frozen=True):
    presentation_columns: tuple[_PresentationColumn, ...] = ()
    hierarchies: tuple[_SmmlHierarchy, ...] = ()


class _File(_Json, frozen=True):
    database: _SmmlDatabase | None = None
    catalog: _Named | None = None
    schema: _Named | None = None
    business_model: _Named | None = None
    subject_area: _Named | None = None
    physical_table: _SmmlPhysicalTable | None = None
    logical_table: _SmmlLogicalTable | None = None
    presentation_table: _SmmlPresentationTable | None = None


def read_smml(origin: str, data: bytes) -> Iterator[documents.Document]:
    try:
        file = json.decode(data, type=_File)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UnreadableInputError(f"{origin}: the SMML is invalid ({error}); export it again.") from None
    if database := file.database:
        pools = tuple(
            documents.ConnectionPool(pool.name, qualifies_names=pool.requires_fully_qualifed_table_names)
            for pool in database.connection_pools
        )
        yield Container(database.name, database_type=database.database_type, pools=pools)
    if file.catalog:
        yield Container(file.catalog.name, kind="catalog")
    if file.schema:
        yield Container(file.schema.name, kind="schema")
    if file.business_model:
        yield Container(file.business_model.name, kind="business model")
    if area := file.subject_area:
        yield Container(
            area.name, aliases=area.alternate_names, comment=area.description, kind="subject area"
        )
    if file.physical_table:
        yield _convert_physical_table(file.physical_table)
    if file.logical_table:
        yield _convert_logical_table(file.logical_table)
    if file.presentation_table:
        yield _convert_presentation_table(file.presentation_table)


def _convert_physical_table(table: _SmmlPhysicalTable) -> documents.PhysicalTable:
    expressions = [
        _SmmlExpression(
            " AND ".join(f"%{2 * index + 1} = %{2 * index + 2}" for index in range(len(pairs))),
            tuple(column for pair in pairs for column in (pair.left_column, pair.right_column)),
        )
        if (pairs := join.join_conditions)
        else join.join_expression
        for join in table.joins
    ]
    selects = table.select_statements if table.source_type == "SELECT" else ()
    return documents.PhysicalTable(
        table.name,
        queries=tuple(select.query for select in selects),
        source_table=table.source_table and build_id("physical", _split_reference(table.source_table)),
        has_dynamic_name=bool(table.dynamic_name),
        joins=tuple(documents.Join("", condition=formula) for formula in _parse_expressions(*expressions)),
    )


def _convert_logical_table(table: _SmmlLogicalTable) -> documents.LogicalTable:
    mappings: dict[str, list[tuple[Name, Formula]]] = defaultdict(list)
    columns = []
    for column in table.logical_columns:
        source = column.logical_column_source
        is_derived = source.derived_from == "LOGICAL_COLUMNS"
        for mapping in () if is_derived else source.physical_mappings:
            formulas = _parse_expressions(mapping.physical_expression)
            mappings[mapping.logical_table_source] += ((("", column.name), item) for item in formulas)
        rule = (column.aggregation.dimension_based_rules or (column.aggregation,))[0].rule
        formulas = _parse_expressions(source.logical_expression) if is_derived else ()
        columns.append(
            ObieeColumn(column.name, "", formulas, "" if rule == "NONE" else rule, (), column.description)
        )
    sources = tuple(
        documents.LogicalSource(
            source.name,
            tables=tuple(
                build_id("physical", _split_reference(name)) for name in source.table_mapping.tables
            ),
            mappings=tuple(mappings[source.name]),
            filters=_parse_expressions(source.data_filter),
        )
        for source in table.logical_table_sources
        if not source.disable
    )
    filters = _parse_expressions(*(item.filter for item in table.data_filters if item.status == "ENABLED"))
    return documents.LogicalTable(
        table.name, comment=table.description, columns=tuple(columns), sources=sources, filters=filters
    )


def _convert_presentation_table(table: _SmmlPresentationTable) -> documents.PresentationTable:
    columns = tuple(
        ObieeColumn(
            column.name,
            formulas=_parse_expressions(
                _SmmlExpression(column.source_logical_column and "%1", (column.source_logical_column,))
            ),
            aliases=column.alternate_names,
            comment=column.description,
        )
        for column in table.presentation_columns
    )
    hierarchies = tuple(
        documents.Hierarchy(
            hierarchy.name,
            aliases=hierarchy.alternate_names,
            columns=tuple(
                _convert_column_reference(level.display_column)
                for level in (hierarchy, *hierarchy.levels)
                if level.display_column
            ),
        )
        for hierarchy in table.hierarchies
    )
    return documents.PresentationTable(
        table.name,
        aliases=table.alternate_names,
        comment=table.description,
        columns=columns,
        hierarchies=hierarchies,
    )


def _parse_expressions(*expressions: _SmmlExpression) -> tuple[Formula, ...]:
    return tuple(_parse_expression(item) for item in expressions if item.expression_template.strip())


def _parse_expression(expression: _SmmlExpression) -> Formula:
    objects = {str(index): reference for index, reference in enumerate(expression.expression_objects, 1)}

    def resolve_placeholder(name: Name) -> Formula | None:
        reference = objects.get(name[0].removeprefix("%"), "")
        is_column = reference.partition(":")[0].endswith("Column")
        return copy_column(_convert_column_reference(reference)) if is_column else None

    def format_placeholder(match: re.Match[str]) -> str:
        if (reference := objects.get(match[1])) is None:
            return match[0].removeprefix("\\")
        return quote_name(*_split_reference(reference)[-1 if reference.startswith("variable:") else -2 :])

    formula = resolve_names(parse_formula(expression.expression_template), resolve_placeholder)
    return replace(formula, text=_PLACEHOLDER.sub(format_placeholder, formula.text))


def _convert_column_reference(reference: str) -> Name:
    *table, column = _split_reference(reference) or ("",)
    return build_id(reference.partition("Column:")[0], tuple(table)), column


def _split_reference(reference: str) -> Name:
    return tuple(_ESCAPE.sub(r"\1", part) for part in _NAME_PART.findall(reference.partition(":")[2]))
