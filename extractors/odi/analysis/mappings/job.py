"""A mapping as a job, with a write for each of its targets."""

from collections.abc import Iterator

from msgspec.structs import replace

from extractors.odi.analysis.code.analyzer import OdiSqlAnalyzer, find_unused_lookup_conditions
from extractors.odi.analysis.code.commands import CommandTracer
from extractors.odi.analysis.code.knowledge_modules import report_other_writes
from extractors.odi.analysis.code.templates import ExecutionContext
from extractors.odi.analysis.mappings.attributes import SharedMappingState
from extractors.odi.analysis.mappings.diagram import PackedDiagram
from extractors.odi.analysis.mappings.flow import MappingTracer
from extractors.odi.analysis.mappings.graph import TABLE_COMPONENT_TYPES, ComponentGraph
from extractors.odi.analysis.mappings.loads import list_knowledge_modules, list_overrides, read_load_options
from extractors.odi.analysis.mappings.profile import build_profile
from extractors.odi.analysis.rows.mappings import build_target_logic
from extractors.odi.analysis.topology import OdiSchema
from extractors.odi.tables import design as d
from lineage.analysis import AnalysisResult, Write
from lineage.catalog import Catalog
from lineage.control_flow import build_scans
from lineage.identity import FieldRef

_SUBQUERY_TYPES = ("EXPRESSION", "AGGREGATE", "DISTINCT", "SET", "PIVOT", "UNPIVOT", "REUSABLEMAPPING")


def trace_mapping(packed: PackedDiagram, location: str, catalog: Catalog) -> AnalysisResult:
    diagram = packed.unpack_diagram()
    result, layout = AnalysisResult(), ComponentGraph(diagram)
    shared = SharedMappingState(
        OdiSqlAnalyzer(catalog, diagram.design.project), result, ExecutionContext(OdiSchema())
    )
    if targets := layout.list_targets():
        shared = shared._replace(
            execution_context=MappingTracer(layout, shared).get_execution_context(targets[0])
        )
    tracer = MappingTracer(layout, shared)
    begin = _trace_mapping_commands(tracer, "BEGIN_MAPPING_CMD", 0)
    loads: list[Write] = []
    for current_tracer in tracer.iter_with_callees():  # a reusable mapping may have targets of its own
        local, first = current_tracer.layout.list_targets(), len(begin) + len(loads)
        stages = _compute_stages(current_tracer.layout, local)
        loads += [
            replace(_trace_target(current_tracer, target), stage=first + stages[target.i_map_comp])
            for target in local
        ]
    end = _trace_mapping_commands(tracer, "END_MAPPING_CMD", len(begin) + len(loads))
    _report_unknown_targets(tracer)
    _report_overrides(tracer, targets)
    for module in list_knowledge_modules(diagram, diagram.nodes):
        name = module.qualified_name.rpartition(".")[2]
        report_other_writes(shared.analyzer, name, module.ref_guid, shared.execution_context)
    if not loads:
        message = "The mapping has no connected target, so it loads nothing."
        shared.analyzer.report_finding(
            "no target", message, hides="nothing", code="no-target", subject=diagram.design.name
        )
    job = diagram.design.build_job(catalog, location, diagram.comment)
    writes = (*begin, *sorted(loads, key=lambda write: write.stage), *end)
    job = shared.analyzer.finalize_job(replace(job, writes=writes, profile=build_profile(tracer)))
    # Last: an attribute that reaches no target needs no finding.
    selected = build_scans(_iter_selected_fields(tracer))
    result.jobs.append(replace(job, queries=frozenset(shared.analyzer.queries | selected)))
    return result


def _iter_selected_fields(tracer: MappingTracer) -> Iterator[FieldRef]:
    """Yield what the attributes of components that become subqueries read, even if no target uses them."""
    for current_tracer in tracer.iter_with_callees():
        layout = current_tracer.layout
        for key, component in current_tracer.diagram.components.items():
            if layout.types[key] in _SUBQUERY_TYPES:
                for attribute in layout.list_attributes(component, "O"):
                    yield from current_tracer.trace_attribute(attribute).certain_sources


def _trace_target(tracer: MappingTracer, target: d.SnpMapComp) -> Write:
    datastore, table = tracer.resolve_table(target)
    for component in reversed(
        list(tracer.layout.iter_upstream_components(target))
    ):  # from the far end, to recurse less
        if not tracer.layout.is_table(component):
            tracer.trace_input_rows(component)
    attributes, values = {}, {}
    for attribute in tracer.layout.list_attributes(target, "O"):
        is_active = (
            tracer.layout.get_setting("attribute", attribute.i_map_attr, "ACTIVE_INDICATOR") != "false"
        )
        if is_active and (value := tracer.trace_assignment(attribute, target)):
            name = tracer.get_column_name(attribute, datastore)
            attributes[name], values[name] = attribute, value
    rows = tracer.trace_input_rows(target)
    conditions = rows.conditions | find_unused_lookup_conditions(rows.lookups.values(), values.values())
    duplicates = [item for item in tracer.layout.list_targets() if item.i_map_ref == target.i_map_ref]
    key = target.name if len(duplicates) > 1 else ""
    options = read_load_options(tracer, target, attributes)
    return Write(
        table,
        options.operation,
        values,
        conditions,
        rows.tables,
        key=key,
        requirement=rows.requirement,
        logic=build_target_logic(tracer, target, attributes, options),
    )


def _compute_stages(layout: ComponentGraph, targets: list[d.SnpMapComp]) -> dict[str, int]:
    """A target is loaded after those that feed it, and otherwise as the mapping's load order says."""
    diagram = layout.diagram
    stated = [item.i_map_prop for item in diagram.properties if item.name == "TARGET_LOAD_ORDER"]
    lists = [item.txt for key in stated for item in diagram.conditions.get(key, ())]
    names = [name.strip() for text in lists for name in text.split(",")]
    stages = {item.i_map_comp: names.index(item.name) if item.name in names else 0 for item in targets}
    for _ in targets[1:]:
        earlier = dict(stages)
        for target in targets:
            feeding = [
                item.i_map_comp
                for item in layout.iter_upstream_components(target)
                if item.i_map_comp in stages
            ]
            key = target.i_map_comp
            stages[key] = max([earlier[key], *(earlier[other] + 1 for other in feeding)])
    return stages


def _trace_mapping_commands(tracer: MappingTracer, name: str, first_stage: int) -> tuple[Write, ...]:
    """Each physical design has its own begin and end commands."""
    owners = [item for item in tracer.diagram.properties if item.name == name]
    texts = {e.txt for owner in owners for e in tracer.diagram.conditions.get(owner.i_map_prop, ())}
    commands = CommandTracer(tracer.shared.analyzer)
    for text in sorted(texts.union(owner.prop_value for owner in owners) - {""}):
        commands.trace_sql(text, tracer.shared.execution_context)
    return commands.collect_writes(first_stage)


def _report_unknown_targets(tracer: MappingTracer) -> None:
    """Report targets that are not tables, such as a dimension or a cube."""
    layout = tracer.layout
    feeding = {
        layout.get_point_component(feed)
        for point in layout.points.values()
        for feed in layout.list_source_points(point)
    }
    for key, component in tracer.diagram.components.items():
        is_end = component not in feeding and layout.has_input(component)
        if (
            is_end
            and component.i_map_ref
            and layout.types[key] not in (*TABLE_COMPONENT_TYPES, "REUSABLEMAPPING")
        ):
            name, kind, tables = (
                component.name,
                component.type_name,
                tracer.trace_input_rows(component).tables,
            )
            message = f"{name} is a target of the type {kind}, which is not understood."
            tracer.shared.analyzer.report_finding(
                "unknown target",
                message,
                hides="tables",
                tables=tables,
                code="unknown-target-type",
                subject=name,
            )


def _report_overrides(tracer: MappingTracer, targets: list[d.SnpMapComp]) -> None:
    for option in list_overrides(tracer.diagram):
        message = f"The option {option.name} puts other SQL in place of the generated code."
        remedy = "The diagram's links are shown."
        tables = frozenset(tracer.resolve_table(target)[1] for target in targets)
        tracer.shared.analyzer.report_finding(
            "overridden SQL",
            message,
            remedy,
            hides="tables",
            tables=tables,
            code="overridden-sql",
            subject=option.name,
        )
