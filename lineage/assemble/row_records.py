"""Builds the records from which rows are traced. They are stored beside the graph, not in it."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from lineage.analysis import DefinitionAuthority, Write
from lineage.assemble import Assembly
from lineage.builder.table_node import TableNode
from lineage.builder.tables import TableIndex
from lineage.graphs import group_pairs
from lineage.identity import TableRef
from lineage.row_logic import RowLogic, format_unknown_value, quote_identifier
from lineage.rows.records import ColumnRecord, LogicRecord, TableRecord, WriteRecord
from lineage.snapshot import iter_rows


def iter_table_records(assembly: Assembly) -> Iterator[TableRecord]:
    snapshot, tables = assembly.snapshot, assembly.tables
    source_ids = group_pairs(iter_rows(snapshot["Table-USED_IN-Interface"], "end", "start"))
    slices = {
        row[0]: row[1:] for row in iter_rows(snapshot["Interface"], "id", "fills_slice", "reads_slices")
    }
    writes: dict[str, list[WriteRecord]] = defaultdict(list)
    for interface_id, job, write in assembly.loads:
        if write.is_empty:
            continue
        is_virtual_column = write.key == "virtual columns" or job.kind == "virtual column"
        is_insert_trigger = job.fired_by == write.target and job.fired_on.lower() == "insert"
        if is_part_of_insert := is_virtual_column or (is_insert_trigger and not write.logic):
            write = replace(write, operation="update", logic=())
        elif job.is_database_code and write.basis == "code":
            write = _describe_file_load(write)
        filled_slice, read_slices = slices[interface_id]
        logic = _build_logic_records(write, tables)
        named_ids = {table_id for record in logic for table_id in record.table_ids.values()}
        is_complete = named_ids.issuperset(source_ids[interface_id]) and not any(
            record.indirect_table_ids or record.logic.function_queries for record in logic
        )
        writes[tables[write.target].id].append(
            WriteRecord(
                interface_id,
                job.id,
                write.operation,
                write.stage,
                tuple(write.values),
                tuple(sorted(source_ids[interface_id])),
                logic,
                write.deletes_all_rows,
                is_part_of_insert,
                filled_slice or "",
                tuple(read_slices.split("\n")) if read_slices else (),
                None if is_complete or not write.values else _list_fields_by_source(write, tables),
                job.is_database_code,
            )
        )
    roles = dict(iter_rows(snapshot["Table"], "id", "role"))
    hiding_ids = {row[0] for row in iter_rows(snapshot["Finding"], "id", "hides") if row[1] == "tables"}
    doubtful_ids = {
        end
        for start, end in iter_rows(snapshot["Finding-ABOUT-Table"], "start", "end")
        if start in hiding_ids
    }
    for node in tables.nodes:
        if node.id in roles:
            record = _build_table_record(node, roles[node.id] or "", writes[node.id])
            yield replace(record, has_findings=node.id in doubtful_ids)


def _list_fields_by_source(write: Write, tables: TableIndex) -> dict[str, tuple[str, ...]]:
    names_by_ref = group_pairs(
        (ref, name)
        for name, value in write.values.items()
        for ref in {field.table for field in value.sources}.union(
            value.tables if value.kind == "aggregation" or value.assumed else ()
        )
    )
    names_by_id: dict[str, set[str]] = defaultdict(set)
    for ref, names in names_by_ref.items():
        for node in tables.find_candidates(ref):
            names_by_id[node.id].update(names)
    return {table_id: tuple(sorted(names)) for table_id, names in sorted(names_by_id.items())}


def _describe_file_load(write: Write) -> Write:
    """Give an external table or SQL*Loader the logic of copying the fields of its files."""
    files = sorted(write.tables)
    if not (files and all(file.is_file for file in files)):
        return write
    items = ", ".join(
        quote_identifier(min(value.sources).name)
        if value.kind == "identity" and value.sources
        else format_unknown_value("an expression of the loader")
        for value in write.values.values()
    )
    logic = (RowLogic(f"SELECT {items or 1} FROM F", {"F": file}, tuple(write.values)) for file in files)
    return replace(write, logic=tuple(logic))


def _build_logic_records(write: Write, tables: TableIndex) -> tuple[LogicRecord, ...]:
    if any(logic.target not in (None, write.target) for logic in write.logic):
        return ()
    return tuple(
        LogicRecord(
            replace(logic, tables={}, target=None, indirect_tables=frozenset(), unused_tables=frozenset()),
            {
                key: table_id
                for key, ref in sorted(logic.tables.items())
                if (table_id := _find_table_id(ref, tables))
            },
            _list_table_ids(logic.indirect_tables, tables),
            _list_table_ids(logic.unused_tables, tables),
        )
        for logic in write.logic
    )


def _list_table_ids(refs: frozenset[TableRef], tables: TableIndex) -> tuple[str, ...]:
    return tuple(sorted({node.id for ref in refs for node in tables.find_candidates(ref)})) if refs else ()


def _find_table_id(ref: TableRef, tables: TableIndex) -> str:
    candidates = tables.find_candidates(ref)
    return candidates[0].id if len(candidates) == 1 else ""


def _build_table_record(node: TableNode, role: str, writes: list[WriteRecord]) -> TableRecord:
    definition = node.definitions[0] if node.definitions else None
    # A tool's model may declare constraints that the database does not enforce.
    is_enforced = definition is not None and definition.authority > DefinitionAuthority.TOOL
    columns = [
        ColumnRecord(
            c.name,
            c.type,
            c.is_key and is_enforced,
            c.nullable or not is_enforced,
            not c.invisible,
            c.virtual,
        )
        for c in node.columns.values()
    ]
    columns += (ColumnRecord(name, is_positional=False) for name in sorted(node.undeclared))
    return TableRecord(
        node.id,
        node.ref.name,
        node.ref.namespace.schema,
        node.ref.namespace.display_system,
        node.ref.namespace.alias,
        definition.kind if definition else "file" if node.ref.is_file else "table",
        role,
        definition is not None and definition.is_temporary,
        node.has_unknown_columns or not node.columns,
        tuple(sorted(node.aliases)),
        tuple(columns),
        tuple(writes),
    )
