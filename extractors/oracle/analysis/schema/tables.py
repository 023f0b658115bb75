"""Declares tables and views, and traces what a table's definition calculates or reads by itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from extractors.extractor import AnalysisUnit
from extractors.oracle import rows
from extractors.oracle.analysis.context import build_context
from extractors.oracle.analysis.schema import conflicts
from extractors.oracle.analysis.schema.definitions import (
    SchemaBuilder,
    TableBuilder,
    list_ddl_events,
    quote_table_name,
)
from extractors.oracle.analysis.schema.derivation import derive_columns
from extractors.oracle.analysis.schema.names import build_file_ref
from extractors.oracle.analysis.schema.proposals import apply_proposals
from extractors.oracle.analysis.schema.replay import ScriptSchema
from extractors.oracle.analysis.schema.versions import build_transient_tables, declare_versions
from extractors.oracle.analysis.sequences.migrations import is_migration
from extractors.oracle.analysis.sequences.segments import list_sequences
from extractors.raw_extract import RawExtract
from lineage import plsql, sql
from lineage.analysis import (
    AnalysisResult,
    ColumnDefinition,
    DefinitionAuthority,
    TableDefinition,
    Write,
    WriteOperation,
)
from lineage.catalog import Catalog
from lineage.column_lineage import read_field
from lineage.identity import FieldRef
from lineage.script_layout import declare_creation, declare_sequence


def declare_objects(extracts: Sequence[RawExtract], catalog: Catalog) -> None:
    scripts = [extract for extract in extracts if extract.has_table(rows.SqlFile)]
    for extract in extracts:
        if not extract.has_table(rows.SqlFile):
            context, schema_builder = build_context(extract, catalog), SchemaBuilder()
            for event in list_ddl_events(extract, context):
                schema_builder.apply_event(event, extract.origin)
            for builder in schema_builder.tables.values():
                _declare_table(builder, context.authority, catalog)
    schema = ScriptSchema(scripts, catalog)
    for ref in schema.proposed_drops:
        catalog.propose_drop(ref)
    declared = _declare_script_tables(schema, catalog)
    changes = (change for history in schema.histories for change in history.foreign_changes)
    apply_proposals(
        [(extract, ref, change) for _, extract, ref, change in changes if extract.proposed], catalog
    )
    declare_versions(schema, scripts, catalog)
    _declare_query_columns(declared, catalog)
    _declare_layout(scripts, declared, catalog)


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    if extract.has_table(rows.ScriptStatement) and (
        extract.has_table(rows.Alteration) or extract.has_table(rows.DbaView) or is_migration(extract)
    ):
        yield AnalysisUnit(
            extract.origin, "transient tables", partial(build_transient_tables, extract.origin)
        )
    for column in extract.unpack_rows(rows.TableColumn):
        if column.data_default:
            yield AnalysisUnit(extract.origin, column, partial(_trace_virtual_column, column, extract))
    locations = defaultdict(list)
    for location in extract.unpack_rows(rows.ExternalLocation):
        locations[location.owner, location.table_name].append(location)
    unloads = {(row.owner, row.table_name) for row in extract.unpack_rows(rows.DbaTable) if row.file_query}
    for key, table in {
        (row.owner, row.table_name): row for row in extract.unpack_rows(rows.ExternalTable)
    }.items():
        content = table, locations[key], key in unloads
        yield AnalysisUnit(extract.origin, content, partial(_trace_external_table, *content, extract))


def _declare_script_tables(
    schema: ScriptSchema, catalog: Catalog
) -> list[tuple[TableBuilder, TableDefinition]]:
    declared = []
    for builder in (builder for same_name in schema.tables.values() for builder in same_name):
        if builder.has_column_list or builder.query or builder.comment or builder.keys:
            _complete_keys(builder, schema)
            declared.append((builder, _declare_table(builder, DefinitionAuthority.SCRIPT, catalog)))
    return declared


def _declare_layout(
    scripts: Sequence[RawExtract], declared: list[tuple[TableBuilder, TableDefinition]], catalog: Catalog
) -> None:
    for builder, table in declared:
        if table.kind in ("table", "view") and (table.columns or table.query):
            declare_creation(catalog, builder.origin, table)
    for sequence in list_sequences(scripts):
        # Any load may run between two migrations.
        if len(sequence) > 1 and not any(segment.is_migration for _, segment in sequence):
            declare_sequence(catalog, (extract.origin for extract, _ in sequence))


def _declare_query_columns(declared: list[tuple[TableBuilder, TableDefinition]], catalog: Catalog) -> None:
    """List the columns of a query where comments, changes or the time of its creation affect them."""
    created, amended = [], []
    for builder, table in declared:
        # The columns decide between several definitions of a name.
        is_needed = catalog.lists_query_columns or len(catalog.find_tables_by_name(table.ref.name)) > 1
        if table.query and (builder.query_columns or (builder.changes and is_needed)):
            amended.append(replace(table, columns=derive_columns(builder, catalog)))
            created.append((builder.origin, amended[-1]))
        else:
            created.append((builder.origin, table))
    for table in amended:
        catalog.declare_table(table)
    conflicts.declare_conflicts(created, catalog)


def _declare_table(
    builder: TableBuilder, authority: DefinitionAuthority, catalog: Catalog
) -> TableDefinition:
    table = builder.build_definition(authority)
    catalog.declare_table(table, (lambda _, view: derive_columns(builder, view)) if table.query else None)
    return table


def _complete_keys(builder: TableBuilder, schema: ScriptSchema) -> None:
    """REFERENCES with no list means the parent's primary key."""
    for name, key in builder.keys.items():
        if (
            key.parent
            and not key.parent_columns
            and (parents := schema.find_builders(key.parent, builder.origin))
        ):
            builder.keys[name] = key._replace(parent_columns=parents[0].get_primary_key())


def _trace_virtual_column(row: rows.TableColumn, extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    oracle_context = build_context(extract, catalog)
    table = oracle_context.build_table_ref(row.owner, row.table_name)
    context = plsql.create_context(catalog, table.namespace)
    query = sql.tokenize(
        f"SELECT {row.data_default} FROM {quote_table_name(table)}", first_line=row.line_number or 1
    )
    write = sql.trace_view(table, query, context, [row.column_name])
    job = oracle_context.build_job(row, f"{row.table_name}.{row.column_name}", "virtual column")
    calls = plsql.trace_code("", context).calls
    return AnalysisResult([replace(job, writes=(write,), calls=calls, findings=tuple(context.findings))])


def _trace_external_table(
    row: rows.ExternalTable,
    locations: list[rows.ExternalLocation],
    is_unload: bool,
    extract: RawExtract,
    catalog: Catalog,
) -> AnalysisResult:
    """A file's fields are known by the columns that they fill."""
    context = build_context(extract, catalog)
    table = context.build_table_ref(row.owner, row.table_name)
    columns = [column for column in catalog.get_columns(table) if not column.virtual]
    files = sorted(
        {
            build_file_ref(
                location.directory_name or row.default_directory_name,
                location.location,
                table.namespace,
                catalog,
            )
            for location in locations
        }
    )
    writes = []
    for file in files:
        source, target = (table, file) if is_unload else (file, table)
        values = {column.name: read_field(FieldRef(source, column.name), column.name) for column in columns}
        operation: WriteOperation = "replace" if is_unload else "view"
        writes.append(Write(target, operation, values, tables=frozenset((source,)), key=file.name))
    fields = tuple(ColumnDefinition(column.name) for column in columns)
    job = replace(context.build_job(row, row.table_name, "external table"), writes=tuple(writes))
    return AnalysisResult([job] if files else [], [TableDefinition(file, "file", fields) for file in files])
