"""Apply sheet descriptions to tables, fields, the logical model, systems and jobs."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lineage.analysis import SheetEntry
from lineage.annotations.findings import FindingReporter
from lineage.annotations.names import (
    EXACT_WEIGHT,
    NameResolver,
    ObjectRef,
    compute_weight,
)
from lineage.annotations.nodes import NodeWriter, Row, get_cells, iter_endpoints
from lineage.identity import join_name_parts
from lineage.model.meaning import DESCRIPTION
from lineage.wildcards import compile_pattern, is_pattern

_PROPERTIES = frozenset(column.name for column in DESCRIPTION)
_TABLE_PROPERTIES = _PROPERTIES | {"url"}
_IDENTIFYING_COLUMNS = ("system", "schema", "table", "field", "owner")


class Annotation(NamedTuple):
    entry: SheetEntry
    object_refs: list[ObjectRef]
    properties: dict[str, str]  # by column
    weight: int = EXACT_WEIGHT


def read_dictionary(
    entries: list[SheetEntry], names: NameResolver, nodes: NodeWriter, reporter: FindingReporter
) -> list[Annotation]:
    """Return the annotations in `entries`, skipping rows without values, as in an unfilled template."""
    annotations = []
    for entry in entries:
        properties = {
            column: text for column, text in entry.cells.items() if column not in _IDENTIFYING_COLUMNS
        }
        schema, table, field = entry["schema"], entry["table"], entry["field"]
        if owner := entry["owner"]:
            if not schema and names.is_schema(owner):
                schema = owner
            else:
                properties.setdefault("steward", owner)
        if (
            schema
            and entry["system"]
            and names.is_schema(qualified_schema := join_name_parts(entry["system"], schema))
        ):
            schema = qualified_schema
        is_logical_only = entry["logical_field"] and not field and "." not in table
        if properties and (table or field) and not is_logical_only:
            object_refs = names.resolve_objects(entry, schema, table, field)
            annotations.append(
                Annotation(entry, object_refs, properties, compute_weight(schema, table, field))
            )
        elif entry["logical_table"] or entry["logical_field"]:
            logical = _get_logical_nodes(entry, nodes)[-1]
            nodes.set_properties(
                logical, {name: text for name, text in properties.items() if name in _PROPERTIES}, entry
            )
        elif properties:
            reporter.report_incomplete(entry, "names no table or field")
    return annotations


def describe_objects(annotations: list[Annotation], nodes: NodeWriter) -> None:
    tables = nodes.get_nodes("Table")
    for entry, object_refs, properties, weight in annotations:
        object_properties = {name: text for name, text in properties.items() if name in _TABLE_PROPERTIES}
        table_properties = {
            name.removeprefix("table_"): text
            for name, text in properties.items()
            if name.startswith("table_")
        }
        for object_ref in object_refs:
            nodes.set_properties(
                nodes.get_field(object_ref.id) if object_ref.field else tables[object_ref.id],
                object_properties,
                entry,
                weight,
            )
            if table_properties:
                nodes.set_properties(tables[object_ref.table.id], table_properties, entry, weight)
            if "logical_table" in properties or "logical_field" in properties:
                _link_to_logical(entry, object_ref, nodes)


def describe_systems(
    entries: list[SheetEntry], names: NameResolver, nodes: NodeWriter, reporter: FindingReporter
) -> None:
    """Annotate source systems. Each is a system of the graph, a schema, or the tables in its row."""
    system_ids = {str(row["id"]).lower(): str(row["id"]) for row in nodes.rows["System"]}
    system_ids |= {row["system"].lower(): row["system"] for row in entries if row["tables"] or row["schema"]}
    for entry in entries:
        name, properties = entry["system"], get_cells(entry, "definition", "format", "frequency", "steward")
        cell = entry["tables"] or ("*" if entry["schema"] else "")
        if not (properties or cell):
            continue
        if not cell and name.lower() not in system_ids and names.is_schema(name):
            cell = f"{name}.*"
        if not name:
            reporter.report_incomplete(entry, "names no system")
        elif not cell and name.lower() not in system_ids:
            message = f"A sheet names the system {name}, which matches no system or schema."
            remedy = "If it is new, list its tables in the column Tables."
            if suggestion := reporter.find_similar_name(name, system_ids.values()):
                remedy = f"Did you mean {suggestion}? {remedy}"
            reporter.add_finding(entry, "unknown name", message, remedy, code="unknown-system", subject=name)
        else:
            system = nodes.get_or_create_node("System", name)
            nodes.set_properties(system, properties, entry)
            for node, weight in names.resolve_members(entry, cell, entry["schema"]):
                nodes.set_properties(
                    nodes.get_nodes("Table")[node.id], {"source_system": system["id"]}, entry, weight
                )


def describe_jobs(entries: list[SheetEntry], nodes: NodeWriter, reporter: FindingReporter) -> None:
    jobs_by_name, jobs = _index_jobs_by_name(nodes) if entries else {}, nodes.get_nodes("Job").values()
    job_names = [job["name"] for job in jobs]
    for entry in entries:
        raw_name, properties = entry["job"], get_cells(entry, "definition", "steward")
        if not properties:
            continue
        exact_matches = jobs_by_name.get(raw_name.lower(), [])
        matching_jobs = exact_matches or (
            [job for job in jobs if _matches_job(raw_name, job)] if is_pattern(raw_name) else []
        )
        if not raw_name:
            reporter.report_incomplete(entry, "names no job")
        elif not matching_jobs:
            reporter.report_unknown_name(
                entry, "job", raw_name, reporter.find_similar_name(raw_name, job_names)
            )
        elif len(exact_matches) > 1:
            reporter.report_ambiguous_name(entry, raw_name, [job["id"] for job in matching_jobs])
        else:
            for job in matching_jobs:
                nodes.set_properties(
                    job, properties, entry, EXACT_WEIGHT if exact_matches else compute_weight(raw_name)
                )


def _get_logical_nodes(entry: SheetEntry, nodes: NodeWriter) -> list[Row]:
    """Return the logical table, then the logical field, of those that `entry` names."""
    table, field = entry["logical_table"], entry["logical_field"]
    logical_nodes = [nodes.get_or_create_node("Logical", table, kind="table")] if table else []
    if field:
        logical_nodes.append(
            nodes.get_or_create_node(
                "Logical",
                join_name_parts(logical_nodes[0]["id"] if table else "", field),
                field,
                kind="field",
            )
        )
    if table and field:
        nodes.add_link("Logical-BELONGS_TO-Logical", logical_nodes[1]["id"], logical_nodes[0]["id"])
    return logical_nodes


def _link_to_logical(entry: SheetEntry, object_ref: ObjectRef, nodes: NodeWriter) -> None:
    for logical in _get_logical_nodes(entry, nodes):
        if logical["kind"] == "field" and object_ref.field:
            nodes.add_link("Field-IMPLEMENTS-Logical", object_ref.id, logical["id"])
        elif logical["kind"] == "table":
            nodes.add_link("Table-IMPLEMENTS-Logical", object_ref.table.id, logical["id"])


def _matches_job(pattern: str, job: Row) -> bool:
    return any(map(compile_pattern(pattern).match, _iter_job_names(job)))


def _index_jobs_by_name(nodes: NodeWriter) -> dict[str, list[Row]]:
    """Index jobs by name. Precedence: the id; the name or an id suffix; an interface's name."""
    jobs, interfaces = nodes.get_nodes("Job"), nodes.get_nodes("Interface")
    interface_job_pairs = iter_endpoints(nodes.rows["Interface-BELONGS_TO-Job"])
    jobs_by_name: dict[str, list[Row]] = {}
    for pairs in (
        [(interfaces[interface]["name"], job) for interface, job in interface_job_pairs],
        [(name, job) for job, row in jobs.items() for name in _iter_job_names(row)],
        [(job, job) for job in jobs],
    ):
        ids = defaultdict(set)
        for name, job in pairs:
            ids[name.lower()].add(job)
        jobs_by_name |= {name: [jobs[job] for job in sorted(job_ids)] for name, job_ids in ids.items()}
    return jobs_by_name


def _iter_job_names(job: Row) -> Iterator[str]:
    yield from (job["id"], job["name"])
    yield from (job["id"][index + 1 :] for index, character in enumerate(job["id"]) if character in ":/.")
