"""An Interface per write, with its mappings and the fields that control it."""

from collections import defaultdict

from lineage.analysis import Job, Write, iter_read_fields
from lineage.builder.snapshot_builder import SnapshotBuilder
from lineage.builder.tables import TableIndex
from lineage.column_lineage import ColumnLineage, Condition, merge_alternatives
from lineage.identity import TableRef


def format_interface_id(job_id: str, table_id: str) -> str:
    return f"{job_id} > {table_id}"


def add_interfaces(rows: SnapshotBuilder, job: Job, tables: TableIndex) -> dict[int, str]:
    """Return each interface's id by the index of its write in `job.writes`."""
    ids = _assign_interface_ids(rows, job, tables)
    for index, write in enumerate(job.writes):
        interface, target = ids[index], tables[write.target].id
        rows["Interface"].append(
            {
                "id": interface,
                "name": write.name or job.name,
                "tool": job.tool,
                "operation": write.operation,
                "basis": write.basis,
                "stage": write.stage,
                "location": write.location or job.location,
                "line": write.line or job.line,
                "configured": bool(write.configuration_tables),
                "package": job.package,
                "static": bool(job.package and not (write.is_dynamic or write.routine)) or None,
                "unnamed_fields": _format_unnamed_fields(write, tables),
            }
        )
        rows.add_relationship("Interface-BELONGS_TO-Job", interface, job.id)
        rows.add_relationship("Interface-FILLS-Table", interface, target)
        if write.is_empty:
            continue
        source_tables = _add_mappings(rows, interface, write, tables)
        source_tables |= _add_controls(rows, "Field-CONTROLS-Interface", interface, write.conditions, tables)
        _add_reads(rows, interface, write, {ref: tables[ref].id for ref in source_tables | write.tables})
    return ids


def _format_unnamed_fields(write: Write, tables: TableIndex) -> str:
    refs = (
        field for field in write.unnamed_fields if field.table == write.target or field.table in write.tables
    )
    ids = sorted(f"{tables[field.table].id}.{field.name}" for field in refs)
    return f";{';'.join(ids)};" if ids else ""


def add_unused_fields(rows: SnapshotBuilder, job: Job, ids: dict[int, str], tables: TableIndex) -> None:
    """Link the fields whose removal would fail `job`, although they fill and control nothing.

    Those of a cursor, a SELECT INTO or a tool's query go to the job's first write. `ids` is the result of
    `add_interfaces`. Call this once all fields exist, since it creates none.
    """
    queries = job.queries.union(*(node.queries for node in job.flow))
    for index, write in enumerate(job.writes):
        scans = [scan for scan in write.scans.union(() if index else queries) if scan.named_columns]
        if not scans:
            continue
        writes = job.writes if queries and not index else (write,)
        used = {
            (field.table, field.name)
            for item in writes
            if not item.is_empty
            for field in iter_read_fields(item)
        }
        field_ids = {
            node.get_field_id(name)
            for scan in scans
            for node in tables.find_candidates(scan.table)
            for name in scan.named_columns
            if (scan.table, name) not in used and (name in node.columns or name in node.undeclared)
        }
        for field_id in sorted(field_ids):
            rows.add_relationship("Field-NAMED_IN-Interface", field_id, ids[index])


def _add_reads(rows: SnapshotBuilder, interface: str, write: Write, source_ids: dict[TableRef, str]) -> None:
    """A required table that is not in `source_ids`, such as a placeholder, counts as having rows."""
    requirement = write.get_requirement()
    branches = sorted(
        {tuple(sorted({source_ids[ref] for ref in branch if ref in source_ids})) for branch in requirement}
    )
    required = set(branches[0]).intersection(*branches)
    numbers = defaultdict(list)
    if not any(required.issuperset(branch) for branch in branches):
        for number, branch in enumerate(branches, 1):
            for source in set(branch) - required:
                numbers[source].append(str(number))
    for source in sorted(set(source_ids.values())):
        rows.add_relationship(
            "Table-USED_IN-Interface",
            source,
            interface,
            required=source in required,
            branches=",".join(numbers[source]),
        )


def _assign_interface_ids(rows: SnapshotBuilder, job: Job, tables: TableIndex) -> dict[int, str]:
    """Return ids by write index. Writes to one table are numbered by content, so a move keeps the id."""
    indexes_by_id = defaultdict(list)
    for index, write in enumerate(job.writes):
        key = f" ({write.key})" if write.key else ""
        indexes_by_id[format_interface_id(job.id, tables[write.target].id) + key].append(index)
    return {
        index: rows.allocate_id("Interface", base_id)
        for base_id, indexes in indexes_by_id.items()
        for index in (
            sorted(indexes, key=lambda index: _get_content_key(job.writes[index])) if indexes[1:] else indexes
        )
    }


def _get_content_key(write: Write) -> tuple[str, list[str], list[tuple[str, str]], list[str]]:
    source_tables = write.tables.union(
        field.table for value in write.values.values() for field in value.sources
    )
    return (
        write.operation,
        sorted(table.name for table in source_tables),
        sorted((name, value.expression) for name, value in write.values.items()),
        sorted(condition.expression for condition in write.conditions),
    )


def _add_mappings(rows: SnapshotBuilder, interface: str, write: Write, tables: TableIndex) -> set[TableRef]:
    """Returns the tables that the mappings read."""
    target = tables[write.target]
    values: dict[str, ColumnLineage] = {}
    for name, value in write.values.items():
        field = target.get_field_id(name)[len(target.id) + 1 :]
        values[field] = merge_alternatives((values[field], value)) if field in values else value

    source_tables, sources = {field.table for value in values.values() for field in value.sources}, []
    for field, value in values.items():
        ids = [tables[source.table].get_field_id(source.name) for source in value.sources]
        sources.append(ids if len(ids) < 2 else sorted(set(ids)))
        if value.conditions or value.tables:
            source_tables |= value.tables
            mapping, conditions = f"{interface}.{field}", value.conditions - write.conditions
            source_tables |= _add_controls(rows, "Field-CONTROLS-Mapping", mapping, conditions, tables)
    rows.mappings.add_mappings(interface, target.id, values, sources)
    return source_tables


def _add_controls(
    rows: SnapshotBuilder, frame: str, controlled: str, conditions: frozenset[Condition], tables: TableIndex
) -> set[TableRef]:
    """Returns the tables that the conditions read."""
    controls = {
        (tables[field.table].get_field_id(field.name), controlled, condition.role, condition.expression)
        for condition in conditions
        for field in condition.fields
    }
    rows.controls[frame] += sorted(controls)
    return {field.table for condition in conditions for field in condition.fields}
