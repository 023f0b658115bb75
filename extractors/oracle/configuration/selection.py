"""Finds the tables that drive dynamic SQL, and selects the rows and columns that do."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from extractors.extractor import AnalysisSettings, get_extractor
from extractors.oracle import rows
from extractors.oracle.analysis.context import TOOL_NAME, build_context
from extractors.oracle.analysis.sequences.segments import Segment
from extractors.oracle.configuration.code_search import CodeItem, CodeSearch, iter_code_rows
from extractors.oracle.configuration.dynamic_routines import DYNAMIC_SQL
from extractors.oracle.configuration.row_filter import RowFilter
from extractors.oracle.configuration.script_rows import ScriptRows
from extractors.oracle.configuration.seeds import SeedReader
from extractors.oracle.readers.script.splitter import SplitStatement, split_script
from extractors.raw_extract import RawExtract
from extractors.readers.secrets import MASK, Evidence, classify_name, redact_text
from lineage import plsql
from lineage.analysis import iter_read_fields
from lineage.catalog import Catalog
from lineage.identity import FieldRef, NamingRules, TableRef
from lineage.plsql import Cells
from lineage.plsql.probing import ItemMapper
from lineage.result_cache import ResultCache
from lineage.sql import Context, tokenize, trace_view
from lineage.words import WORD, find_distinct_words

MAX_ROWS = 5_000  # per table

_WRITTEN_TABLE = re.compile(r'(?:INSERT|MERGE)\s+(?:ALL\s+)?INTO\s+(?:[\w$#"]+\s*\.\s*)?"?([\w$#]+)')
_CREATED_TABLE = re.compile(r'\ACREATE\s+TABLE\s+(?:[\w$#"]+\s*\.\s*)?"?([\w$#]+)')
_LITERAL_CALL = re.compile(r"(?<![\w$#])([\w$#]++)\s*\(\s*(?:\w+\s*=>\s*)?['\d]")
_PROCEDURE_NAME = re.compile(r'\s+(?:[\w$#"]+\.)?"?([\w$#]+)')
_WRITE_WORDS = ("INTO", "UPDATE", "DELETE", "TRUNCATE", "CREATE")

_Columns = dict[TableRef, set[str]]


class RowProviders(NamedTuple):
    """Access to the inputs that hold rows. Extracts do not: their readers mask all data."""

    table_names: Collection[str]  # those for which `read_table` may have rows
    # Takes a table and its needed columns. None leaves the rows to the scripts.
    read_table: Callable[[TableRef, Collection[str]], list[Cells] | None]
    read_script: Callable[[RawExtract], str]


def select_configuration_rows(
    extracts: Sequence[RawExtract],
    naming: NamingRules,
    providers: RowProviders,
    cache: ResultCache,
    map_items: ItemMapper = map,
) -> dict[TableRef, list[Cells]]:
    """Trace the code that reads tables with available rows twice: without the rows, then with them."""
    extractor = get_extractor(TOOL_NAME)
    extracts = sorted((e for e in extracts if e.tool == TOOL_NAME), key=lambda extract: extract.origin)
    names = {*providers.table_names, *_iter_seeded_tables(extracts)}
    if not names or not any(DYNAMIC_SQL.search(row.text.upper()) for _, row in iter_code_rows(extracts)):
        return {}
    extracts = extractor.prepare_extracts(extracts, naming)
    search = CodeSearch(extracts)
    views = [view for extract in extracts for view in extract.unpack_rows(rows.DbaView)]
    view_names = {view.view_name for view in views if names & find_distinct_words(view.text.upper())}
    if not (readers := search.find_readers(names | view_names)):
        return {}
    callers = [item for item in search.find_callers(readers) if DYNAMIC_SQL.search(item.text)]
    if not (candidates := list(filter(search.may_build_sql, (*readers, *callers)))):
        return {}
    catalog = Catalog(naming)
    catalog.lists_query_columns = False
    extractor.declare_objects(extracts, catalog, AnalysisSettings())
    probed = [search.convert_item(item, catalog) for item in candidates]
    inputs = plsql.find_input_fields(probed, catalog, cache, map_items)
    text_columns, test_columns = (
        _group_columns(set().union(*sets), catalog) for sets in zip(*inputs, strict=True)
    )
    view_tables = {
        view: _add_view_columns(view, text_columns, test_columns, catalog)
        for view in list(text_columns)
        if view.name in view_names and view.name not in names
    }
    tables = {
        table: _read_rows(table, columns, test_columns[table], search.items, providers, catalog)
        for table, columns in text_columns.items()
        if table.name in names
    }
    # A view is declared with unknown rows, for which its query is evaluated.
    tables |= {view: [{}] for view, sources in view_tables.items() if not sources.isdisjoint(tables)}
    row_filter = RowFilter(tables, text_columns, catalog, cache)
    undecided_names = {
        table.name for table in (*filter(row_filter.list_undecided_rows, tables), *view_tables)
    }
    # Code that was found to build its SQL without the undecided rows is not traced again.
    is_user = [any(field.table.name in undecided_names for field in fields.texts) for fields in inputs]
    callers = search.find_callers([*compress(candidates, is_user), *search.find_readers(undecided_names)])
    probed_rows = {item.row for item in candidates}
    new_callers = (item for item in callers if item.row not in probed_rows and search.may_build_sql(item))
    row_filter.trace_code(
        list(compress(probed, is_user)), (search.convert_item(item, catalog) for item in new_callers)
    )
    selected = {table: row_filter.select_rows(table) for table in tables}
    used_tables = {table for table, table_rows in selected.items() if any(table_rows)}
    used_tables.update([view for view, sources in view_tables.items() if sources & used_tables])
    return {table: table_rows for table, table_rows in selected.items() if table in used_tables}


def _iter_seeded_tables(extracts: Sequence[RawExtract]) -> Iterator[str]:
    """Yield the names of the tables that scripts may fill with literals, also by calling a procedure."""
    tables_by_procedure: dict[str, list[str]] = defaultdict(list)
    for row in (row for extract in extracts for row in extract.unpack_rows(rows.DbaSource)):
        for text in row.text.upper().split("PROCEDURE")[1:]:
            if (name := _PROCEDURE_NAME.match(text)) and "SELECT" not in text:
                tables_by_procedure[name[1]] += _WRITTEN_TABLE.findall(text)
    for text in (row.text.upper() for e in extracts for row in e.unpack_rows(rows.ScriptStatement)):
        is_merge = text.startswith("MERGE")  # its VALUES are literals only if its source is
        if "DUAL" in text or "ODCI" in text or ("VALUE" in text and not is_merge):
            yield from (*_WRITTEN_TABLE.findall(text), *_CREATED_TABLE.findall(text))
        if tables_by_procedure and text.startswith(("BEGIN", "DECLARE", "CALL")):
            for name in _LITERAL_CALL.findall(text):
                yield from tables_by_procedure.pop(name, ())


def _add_view_columns(
    view: TableRef, text_columns: _Columns, test_columns: _Columns, catalog: Catalog
) -> set[TableRef]:
    """Add the columns behind the used columns of `view`, and return the tables that supply its texts."""
    if not (definition := catalog.find_definition(view)) or definition.kind != "view":
        return set()
    names = [column.name for column in definition.columns]
    write = trace_view(view, definition.query, Context(catalog, view.namespace), names, "view")
    texts = {
        field for name in text_columns[view] & write.values.keys() for field in write.values[name].sources
    }
    grouped_texts = _group_columns(texts, catalog)
    for added, columns in (
        (grouped_texts, text_columns),
        (_group_columns(set(iter_read_fields(write)) - texts, catalog), test_columns),
    ):
        for table, column_names in added.items():
            columns[table] |= column_names
    return set(grouped_texts)


def _group_columns(fields: set[FieldRef], catalog: Catalog) -> dict[TableRef, set[str]]:
    columns: dict[TableRef, set[str]] = defaultdict(set)
    for field in fields:
        if classify_name(field.name) < Evidence.STRONG:
            definition = catalog.find_definition(field.table)
            columns[definition.ref if definition else field.table].add(field.name)
    return columns


def _read_rows(
    table: TableRef,
    text_columns: set[str],
    test_columns: set[str],
    code: Sequence[CodeItem],
    providers: RowProviders,
    catalog: Catalog,
) -> list[Cells]:
    """Return the cells of `text_columns` and `test_columns`, and an empty row if rows may be missing."""
    writers = [item for item in code if table.name in item.words and not item.words.isdisjoint(_WRITE_WORDS)]
    reader = SeedReader(table, catalog.get_columns(table))
    for item in writers:
        if item.name:
            reader.read_statements(tokenize(item.row.text))
    writers += (item for item in code if not item.name and not item.words.isdisjoint(reader.procedures))
    provided = providers.read_table(table, text_columns | test_columns)
    scripts = {item.extract.origin: item.extract for item in writers if not item.name and provided is None}
    script_rows = ScriptRows(reader, text_columns | test_columns)
    own_scripts = [
        extract
        for extract in scripts.values()
        if build_context(extract, catalog).get_namespace("").is_compatible_with(table.namespace)
        or any(table.namespace.schema in item.words for item in writers if item.extract is extract)
    ]
    for sequence in _group_by_migration(own_scripts):
        script_rows.read_sequence(
            statement
            for extract in sequence
            for statement in _iter_statements(providers.read_script(extract))
        )
    all_rows = script_rows.list_rows() if provided is None else provided
    # A status that code updates says nothing about which rows it will select.
    columns = text_columns | (test_columns - reader.updated_columns)
    is_incomplete = len(all_rows) > MAX_ROWS or (provided is None and text_columns & reader.updated_columns)
    selected = [_select_cells(row, columns) for row in all_rows[:MAX_ROWS] if not _names_secret(row, catalog)]
    distinct = {tuple(row.items()): row for row in [*selected, *([{}] if is_incomplete else [])]}
    return list(distinct.values())


def _iter_statements(script: str) -> Iterator[SplitStatement]:
    for segment in split_script(script):
        if isinstance(segment, SplitStatement):
            if segment.kind != "stored":
                yield segment
        elif segment.name == "EXECUTE":
            yield SplitStatement("sql", tokenize(f"CALL {segment.argument}"))


def _group_by_migration(scripts: Sequence[RawExtract]) -> Iterator[list[RawExtract]]:
    """Yield the migrations of one project in their order, and each other script alone: it may run again."""
    migrations: dict[str, list[tuple[int, RawExtract]]] = defaultdict(list)
    for script in scripts:
        if (segments := script.unpack_rows(Segment)) and segments[0].is_migration:
            migrations[segments[0].sequence].append((segments[0].index, script))
        else:
            yield [script]
    for entries in migrations.values():
        yield [script for _, script in sorted(entries, key=itemgetter(0))]


def _names_secret(row: Cells, catalog: Catalog) -> bool:
    """Whether `row` is a setting such as ('DB_PASSWORD', 'tiger'), and not one about a table or column."""
    return any(
        WORD.fullmatch(text)
        and classify_name(text) >= Evidence.STRONG
        and not catalog.find_tables_by_name(text.upper())
        for column, text in row.items()
        if "COL" not in column and classify_name(column) < Evidence.STRONG
    )


def _select_cells(row: Cells, columns: set[str]) -> Cells:
    cells = {column: redact_text(text) for column, text in row.items() if column in columns}
    return {column: text for column, text in cells.items() if text != MASK}
