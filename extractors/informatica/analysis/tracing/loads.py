"""Trace a load into the job of a session, or of a mapping that no session runs."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress

from msgspec.structs import replace

from extractors.informatica.analysis.planning import registry
from extractors.informatica.analysis.planning.designs import TARGET, Definition, MappingDesign
from extractors.informatica.analysis.planning.plans import SessionLoad
from extractors.informatica.analysis.rows.targets import add_row_logic
from extractors.informatica.analysis.tracing.placeholder import build_placeholder_mapping
from extractors.informatica.analysis.tracing.profile import build_profile
from extractors.informatica.analysis.tracing.scope import MappingScope, Node
from extractors.informatica.analysis.tracing.session import SessionContext
from extractors.informatica.analysis.transformations import make_node
from extractors.informatica.analysis.transformations.external import Procedure
from extractors.informatica.analysis.transformations.lookups import Lookup
from extractors.informatica.analysis.transformations.sources import Qualifier, SourceNode
from extractors.informatica.analysis.transformations.targets import TargetNode
from lineage.analysis import Finding, Job, Write
from lineage.catalog import Catalog
from lineage.column_lineage import merge_alternatives
from lineage.control_flow import TableScan, build_scans
from lineage.identity import FieldRef, TableRef
from lineage.profiles import JobProfile
from lineage.requirements import require_any
from lineage.row_logic import merge_logic


def iter_definitions(load: SessionLoad, catalog: Catalog) -> Iterator[tuple[TableRef, Definition]]:
    """Yield the source and target definitions of `load`, each with its resolved table."""
    for scope in _iter_scopes(load, catalog):
        for node in scope.iter_nodes():
            yield from node.get_definitions()


def trace_load(load: SessionLoad, catalog: Catalog) -> Job:
    writes: dict[tuple[TableRef, str], Write] = {}
    calls: list[str] = []
    findings: list[Finding] = []
    profiles: list[JobProfile] = []
    queries: set[TableScan] = set()
    for scope in _iter_scopes(load, catalog):
        traced_writes = list(_assign_write_keys(_trace_writes(scope), scope.mapping.name))
        for write in scope.session.add_routine_tables(traced_writes):
            existing = writes.get((write.target, write.key))
            writes[write.target, write.key] = _merge_writes(existing, write) if existing else write
        scope.session.collect_results()
        profiles.append(build_profile(scope))
        calls += scope.session.calls
        findings += scope.session.findings
        # Last: a port that reaches no target needs no finding.
        queries |= build_scans(_iter_selected_fields(scope))
        queries.update(scope.session.iter_queries())
    ordered_writes = sorted(writes.values(), key=lambda write: write.stage)
    targets = frozenset(write.target for write in ordered_writes)
    findings = [
        replace(finding, line=None, tables=_get_affected_tables(finding, targets)) for finding in findings
    ]
    return replace(
        load.job,
        writes=tuple(ordered_writes),
        profile=profiles[0] if len(profiles) == 1 else replace(profiles[0], logic=b""),
        calls=tuple(dict.fromkeys(calls)),
        queries=frozenset(queries),
        findings=tuple(dict.fromkeys(findings)),
    )


def _iter_selected_fields(scope: MappingScope) -> Iterator[FieldRef]:
    """A qualifier selects each linked port, and a lookup each lookup port, even if it reaches no target."""
    for node in scope.iter_nodes():
        if isinstance(node, Qualifier):
            for port in node.selected_ports:
                with suppress(RecursionError):  # `_trace_writes` reports a cycle that reaches a target
                    yield from node.get_output(port).certain_sources
        elif isinstance(node, Lookup):
            yield from node.iter_selected_fields()


def _assign_write_keys(writes: Iterator[Write], mapping: str) -> Iterator[Write]:
    """Make the keys of `writes` unique: one instance may write a table several times, as in pre SQL."""
    counts: Counter[tuple[TableRef, str]] = Counter()
    for write in writes:
        counts[write.target, write.key] += 1
        count = counts[write.target, write.key]
        yield replace(write, name=mapping, key=f"{write.key} {count}" if count > 1 else write.key)


def _get_affected_tables(finding: Finding, targets: frozenset[TableRef]) -> frozenset[TableRef]:
    """A finding that hides lineage in a mapping also affects its `targets`."""
    return finding.tables if finding.hides == "nothing" else finding.tables | targets


def _iter_scopes(load: SessionLoad, catalog: Catalog) -> Iterator[MappingScope]:
    """Yield one scope per partition, since each may have its own query, file or connection."""
    lookup_result = registry.find_design(catalog, "MAPPING", load.folder, load.mapping, MappingDesign)
    for partition in sorted({row.partition for row in load.overrides if row.partition}) or [""]:
        session = SessionContext(load, catalog, partition)
        if lookup_result.body is None:
            message = (
                f"No source defines the session's mapping {lookup_result.name}. Tables are named after the "
                "session's instances and overrides, and each source is linked to each target."
            )
            session.report_finding(
                "missing mapping",
                message,
                "Export the workflow with its mappings.",
                "tables",
                code="missing-mapping",
                subject=lookup_result.name,
            )
        elif not any(instance.row.type == TARGET for instance in lookup_result.body.instances):
            message = f"The mapping {lookup_result.name} has no target instance, so it loads nothing."
            remedy = "If it should have a target, export it from PowerCenter again."
            session.report_finding(
                "no target", message, remedy, "nothing", code="no-target", subject=lookup_result.name
            )
        with closing(
            MappingScope(
                session, lookup_result.body or build_placeholder_mapping(load, lookup_result.name), make_node
            )
        ) as scope:
            yield scope


def _trace_writes(scope: MappingScope) -> Iterator[Write]:
    """Yield procedures' writes last: they are known only after all callers are traced."""
    for node in sorted(scope.iter_nodes(), key=lambda node: isinstance(node, Procedure)):
        try:
            writes = node.trace_writes()
            yield from (add_row_logic(node, w) for w in writes) if isinstance(node, TargetNode) else writes
        except RecursionError:
            message = f"The links upstream of {node.name} are cyclic or exceed the recursion limit."
            scope.session.report_finding("too deep", message, code="cyclic-links", subject=node.name)
            yield from _trace_table_level(node)


def _trace_table_level(node: Node) -> Iterator[Write]:
    if node.instance.row.type == TARGET:
        readers = [
            upstream_node
            for upstream_node, _ in node.find_upstream_streams()
            if isinstance(upstream_node, SourceNode | Qualifier | Lookup)
        ]
        sources = [table for reader in readers for table in reader.get_rows("").tables]
        for target, _ in node.get_definitions():
            yield Write(target, "insert", tables=frozenset(sources), key=node.name)


def _merge_writes(first: Write, second: Write) -> Write:
    """Merge the same write from two partitions."""
    values = {
        name: merge_alternatives(write.values[name] for write in (first, second) if name in write.values)
        for name in first.values | second.values
    }
    return replace(
        first,
        values=values,
        conditions=first.conditions | second.conditions,
        tables=first.tables | second.tables,
        requirement=require_any((first.get_requirement(), second.get_requirement())),
        logic=merge_logic((first.logic, second.logic)),
    )
