"""The relational form of one target of a 12c mapping."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce

from extractors.odi.analysis.mappings.flow import MappingTracer, match_signature_attribute
from extractors.odi.analysis.mappings.loads import list_overrides
from extractors.odi.analysis.rows.attributes import AttributeRenderer
from extractors.odi.analysis.rows.expressions import (
    ExpressionRenderer,
    RowExpression,
    UntraceableError,
    build_unknown_value,
    collect_logic,
    format_unknown_condition,
)
from extractors.odi.analysis.rows.flows import (
    NO_SOURCE,
    ColumnReader,
    Flow,
    QueryBuilder,
    format_projection,
    format_set_operation,
    is_implicit_group_key,
)
from extractors.odi.analysis.rows.loads import (
    JOURNALIZING,
    NOT_INSERTED,
    PARTITION,
    LoadOptions,
)
from extractors.odi.tables import design as d
from lineage.row_logic import RowLogic
from lineage.sql.rows.parsing import allocate_name

_JOIN_SIDES = {"": "", "INNER": "", "CROSS": "", "LEFT": "LEFT", "RIGHT": "RIGHT", "FULL": "FULL"}
# Properties of a lookup that leave its columns NULL where no row matches.
_LOOKUP_SETTINGS = ("JOIN_", "DERIVED_", "MULTIPLE_MATCH", "LOOKUP_TYPE", "NTH_", "ORDER", "GENERATE_ANSI")


def build_target_logic(
    tracer: MappingTracer, target: d.SnpMapComp, columns: Mapping[str, d.SnpMapAttr], options: LoadOptions
) -> tuple[RowLogic, ...]:
    """`tracer` has traced `target`. `columns` has the attribute of each field that is loaded."""

    def build_logic() -> RowLogic:
        if overrides := list_overrides(tracer.diagram):
            raise UntraceableError(f"the option {overrides[0].name} replaces its generated SQL")
        root = tracer
        while root.caller:
            root = root.caller[0]
        tracers = list(root.iter_with_callees())
        technologies = {
            current.get_execution_context(component).technology
            for current in tracers
            for component in current.iter_resolved_tables()
        }
        has_join_marks = any(
            "(+)" in item.txt
            for current in tracers
            for group in current.diagram.conditions.values()
            for item in group
        )
        builder, expressions = (
            QueryBuilder(has_join_marks),
            ExpressionRenderer(tracer.shared.analyzer, technologies),
        )
        renderer = _MappingRenderer(tracer, builder, expressions, {})
        flow, values = renderer.render_input(target), {}
        for name, attribute in columns.items():
            values[name] = renderer.attributes.render_attribute(attribute, flow)
            if tracer.layout.get_setting("attribute", attribute.i_map_attr, "INSERT_INDICATOR") == "false":
                values[name] = build_unknown_value(NOT_INSERTED, [values[name]])
        sql = builder.format_query(format_projection(flow, values))
        return options.build_logic(sql, expressions.tables, tuple(columns))

    return collect_logic(build_logic)


class _MappingRenderer:
    """A mapping, or one call of a reusable mapping."""

    def __init__(
        self,
        tracer: MappingTracer,
        builder: QueryBuilder,
        expressions: ExpressionRenderer,
        renderers: dict[MappingTracer, _MappingRenderer],
    ) -> None:
        self._tracer, self._layout, self._builder = tracer, tracer.layout, builder
        self._expressions, self._renderers = expressions, renderers
        self.attributes = AttributeRenderer(tracer, expressions)
        self._flows: dict[str, Flow] = {}  # by output point
        renderers[tracer] = self

    def render_input(self, component: d.SnpMapComp, points: Iterable[d.SnpMapCp] | None = None) -> Flow:
        flows = self._render_inputs(component, points)
        if len(flows) > 1:
            return self._builder.join_optional_flows(flows, f"the several inputs of {component.name}")
        return flows[0] if flows else NO_SOURCE

    def _render_inputs(
        self, component: d.SnpMapComp, points: Iterable[d.SnpMapCp] | None = None
    ) -> list[Flow]:
        points = self._layout.list_points(component, "I") if points is None else points
        return [
            self._render_output(key) for point in points for key in self._layout.list_source_points(point)
        ]

    def _get_renderer(self, tracer: MappingTracer) -> _MappingRenderer:
        return self._renderers.get(tracer) or _MappingRenderer(
            tracer, self._builder, self._expressions, self._renderers
        )

    def _render_output(self, point_id: str) -> Flow:
        if point_id not in self._flows:
            component = self._layout.get_point_component(point_id)
            render = _RENDERERS.get(self._layout.types[component.i_map_comp], _MappingRenderer._render_opaque)
            self._flows[point_id] = render(self, component, point_id)
        return self._flows[point_id]

    def _render_table(self, component: d.SnpMapComp, point_id: str) -> Flow:
        datastore, table = self._tracer.resolve_table(component)
        flow = self._builder.read_table(
            component.name,
            self._expressions.add_table(table),
            point_id,
            lambda key: self._tracer.get_column_name(self._layout.attributes[key], datastore),
        )
        for item in self._layout.list_set_properties("component", component.i_map_comp):
            if "JOURNAL" in item.name or "PARTITION" in item.name:
                reason = JOURNALIZING if "JOURNAL" in item.name else PARTITION
                return self._builder.nest_flow(component.name, flow.add_uncertainty(reason))
        return flow

    def _render_filter(self, component: d.SnpMapComp, point_id: str) -> Flow:
        return self._apply_conditions(component, self.render_input(component))

    def _apply_conditions(self, component: d.SnpMapComp, flow: Flow) -> Flow:
        return flow.add_condition(self._render_main_condition(component, flow))

    def _render_main_condition(self, component: d.SnpMapComp, flow: Flow) -> RowExpression:
        condition = self.attributes.render_condition("component", component.i_map_comp, flow)
        return condition or RowExpression(
            format_unknown_condition(f"the missing condition of {component.name}")
        )

    def _render_sorter(self, component: d.SnpMapComp, point_id: str) -> Flow:
        return self.render_input(component)

    def _render_splitter(self, component: d.SnpMapComp, point_id: str) -> Flow:
        flow = self.render_input(component)
        if self._layout.get_setting("point", point_id, "REMAINDER") != "true":
            condition = self.attributes.render_condition("point", point_id, flow)
            return (
                flow.add_condition(condition)
                if condition
                else flow.add_uncertainty("a split without a condition")
            )
        for point in self._layout.list_points(component, "O"):
            if point.i_map_cp != point_id and (
                other := self.attributes.render_condition("point", point.i_map_cp, flow)
            ):
                flow = flow.add_condition(RowExpression(f"CASE WHEN {other.sql} THEN 1 ELSE 0 END = 0"))
        return flow.add_uncertainty("a split's remainder, which may lack the rows whose conditions are NULL")

    def _render_join(self, component: d.SnpMapComp, point_id: str) -> Flow:
        flows = self._render_inputs(component, self._layout.list_join_inputs(component))
        join_type = self._layout.get_setting("component", component.i_map_comp, "JOIN_TYPE").upper()
        side = _JOIN_SIDES.get(join_type.removesuffix("OUTER").strip("_ "))
        if side is None or len(flows) < 2 or (side and len(flows) > 2):
            return self._builder.join_optional_flows(
                flows, f"the join {component.name}, whose type is not understood"
            )
        render_condition = partial(self._render_main_condition, component)
        left = self._builder.cross_join_flows(flows[:-1])
        return self._builder.join_flows(
            left, flows[-1], side, render_condition if join_type != "CROSS" else lambda _: None
        )

    def _render_lookup(self, component: d.SnpMapComp, point_id: str) -> Flow:
        layout, key = self._layout, component.i_map_comp
        points = layout.list_secondary_inputs(component, "LOOKUP")
        driver = self.render_input(
            component, [p for p in layout.list_points(component, "I") if p not in points]
        )
        rule = layout.get_setting("component", key, "MULTIPLE_MATCH").upper()
        lookup = self.render_input(component, points)

        def render_condition(flow: Flow) -> RowExpression:
            condition = self.attributes.render_condition("component", key, flow, "JOIN_CONDITION")
            if condition and rule.startswith(("ALL", "ERROR")):
                return condition
            choice = format_unknown_condition(f"the choice among the matches of the lookup {component.name}")
            return (
                condition._replace(sql=f"({condition.sql}) AND {choice}")
                if condition
                else RowExpression(choice)
            )

        flow = self._builder.join_flows(driver, lookup, "LEFT", render_condition)
        owners = [("component", key), *(("point", point.i_map_cp) for point in layout.diagram.points[key])]
        settings = [item for owner in owners for item in layout.list_set_properties(*owner)]
        if all(item.name.startswith(_LOOKUP_SETTINGS) for item in settings) and not any(
            layout.list_attributes(component, direction) for direction in "IO"
        ):
            return flow
        reason = f"the rule of the lookup {component.name} for rows without a match"
        defaulted = flow.transform_columns(lambda value: build_unknown_value(reason, [value]))
        readers = {**flow.readers, **{point: defaulted.readers[point] for point in lookup.readers}}
        return flow._replace(readers=readers).add_uncertainty(reason)

    def _render_dataset(self, component: d.SnpMapComp, point_id: str) -> Flow:
        layout, members = self._layout, self._layout.list_members(component)
        clauses = [item for item in members if layout.types[item.i_map_comp] in ("JOIN", "FILTER", "LOOKUP")]
        flows = [
            self._render_output(point.i_map_cp)
            for item in members
            if item not in clauses
            for point in layout.list_points(item, "O")
        ]
        if any(
            layout.types[item.i_map_comp] == "LOOKUP"
            or layout.get_setting("component", item.i_map_comp, "JOIN_TYPE").upper() not in ("", "INNER")
            for item in clauses
        ):  # members have no connections, so the sides are not known
            reason = f"an outer join or lookup in the dataset {component.name}"
            flow = self._builder.join_optional_flows(flows, reason)
            has_lookup = any(layout.types[item.i_map_comp] == "LOOKUP" for item in clauses)
            return flow.transform_columns(lambda v: build_unknown_value(reason, [v])) if has_lookup else flow
        return reduce(
            lambda flow, item: self._apply_conditions(item, flow),
            clauses,
            self._builder.cross_join_flows(flows),
        )

    def _render_expression(self, component: d.SnpMapComp, point_id: str) -> Flow:
        flow = self.render_input(component)
        readers: dict[str, ColumnReader] = {
            **flow.readers,
            point_id: partial(self.attributes.read_attribute, flow),
        }
        return self._builder.nest_flow(
            component.name, flow._replace(readers=readers, accepts_join_marks=False)
        )

    def _render_distinct(self, component: d.SnpMapComp, point_id: str) -> Flow:
        flow, names = self.render_input(component), self._name_columns(point_id)
        values = {name: self.attributes.read_attribute(flow, key) for key, name in names.items()}
        return self._read_query(component, point_id, format_projection(flow, values, is_distinct=True))

    def _render_aggregate(self, component: d.SnpMapComp, point_id: str) -> Flow:
        flow, key = self.render_input(component), component.i_map_comp
        values, keys = {}, []
        for attribute_id, name in self._name_columns(point_id).items():
            value = values[name] = self.attributes.read_attribute(flow, attribute_id)
            setting = self._layout.attributes[attribute_id].grp_func
            if (
                not value.is_constant
                if setting == "YES"
                else setting != "NO" and is_implicit_group_key(value)
            ):
                keys.append(value)
        if manual_keys := self.attributes.render_properties("component", key, flow, "GROUP"):
            keys = manual_keys + keys * any(item.is_opaque for item in manual_keys)
        if not (keys or any(value.is_aggregate for value in values.values())):
            values["HW_ROW_COUNT"] = RowExpression("COUNT(*)")
        having = self.attributes.render_condition("component", key, flow, "HAVING")
        return self._read_query(component, point_id, format_projection(flow, values, keys, having=having))

    def _render_pivot(self, component: d.SnpMapComp, point_id: str) -> Flow:
        attributes = self._layout.list_attributes(component, "O")
        if not any(map(self._tracer.is_pivoted, attributes)):
            return self._render_opaque(component, point_id)
        reason = f"the pivot {component.name}"
        flow, values = self.render_input(component).add_uncertainty(reason), {}
        locators = self.attributes.render_properties("component", component.i_map_comp, flow, "LOCATOR")
        total = RowExpression("COUNT(*)", is_aggregate=True)
        for key, name in self._name_columns(point_id).items():
            value = values[name] = self.attributes.read_attribute(flow, key)
            if (
                self._tracer.is_pivoted(self._layout.attributes[key])
                or key not in self._layout.diagram.expressions
            ):
                values[name] = build_unknown_value(reason, (value, *locators, total))
        return self._read_query(component, point_id, format_projection(flow, values))

    def _render_unpivot(self, component: d.SnpMapComp, point_id: str) -> Flow:
        """Each row comes from one input row, which gives any number of them."""
        reason = f"the unpivot {component.name}"
        flow = self.render_input(component).add_uncertainty(reason)

        def read_attribute(key: str) -> RowExpression:
            if len(self._layout.diagram.expressions.get(key, ())) == 1:
                return self.attributes.read_attribute(flow, key)
            return build_unknown_value(reason, self.attributes.iter_visible_values(flow))

        return self._builder.nest_flow(component.name, flow._replace(readers={point_id: read_attribute}))

    def _render_set(self, component: d.SnpMapComp, point_id: str) -> Flow:
        layout, names, operands = self._layout, self._name_columns(point_id), []
        points = [point for point in layout.list_points(component, "I") if layout.list_source_points(point)]
        if not points or not all(
            item.i_map_cp for key in names for item in layout.diagram.expressions.get(key, ())
        ):
            return self._render_opaque(component, point_id)
        for point in points:
            flow = self.render_input(component, [point])
            values = {
                name: self.attributes.render_attribute(layout.attributes[key], flow, point.i_map_cp.__eq__)
                for key, name in names.items()
            }
            operator = self._tracer.get_set_operator(component, point.i_map_cp)
            operands.append((operator, format_projection(flow, values)))
        return self._read_query(component, point_id, format_set_operation(operands))

    def _render_subquery_filter(self, component: d.SnpMapComp, point_id: str) -> Flow:
        layout, key = self._layout, component.i_map_comp
        points = layout.list_secondary_inputs(component, "SUBQUERY")
        point_ids = {point.i_map_cp for point in points}
        driver = self.render_input(
            component, [p for p in layout.list_points(component, "I") if p not in points]
        )
        subquery = self._builder.nest_flow(f"{component.name}_SUBQUERY", self.render_input(component, points))
        scope = subquery._replace(readers={**subquery.readers, **driver.readers}, accepts_join_marks=False)
        is_ambiguous = not subquery.readers.keys().isdisjoint(driver.readers)
        if not is_ambiguous:
            scope = self._apply_conditions(component, scope)
        role = layout.get_setting("component", key, "ROLE", "COMPARISON").upper().replace("_", " ")
        reason = f"the comparison of the subquery filter {component.name}"
        if role in ("EXISTS", "NOT EXISTS") and not is_ambiguous:
            sql = f"{role} ({scope.format_select(())})"
        else:  # some comparisons hold without any row of the subquery
            query = scope.add_uncertainty(reason).format_select(())
            sql = f"EXISTS ({query}) OR {format_unknown_condition(reason)}"
        flow = driver.add_condition(RowExpression(sql))

        def read_attribute(key: str) -> RowExpression:
            return self.attributes.render_attribute(
                layout.attributes[key], flow, lambda point: point not in point_ids
            )

        return self._builder.nest_flow(
            component.name, flow._replace(readers={**flow.readers, point_id: read_attribute})
        )

    def _render_call(self, component: d.SnpMapComp, point_id: str) -> Flow:
        callee = self._tracer.get_callee(component)
        signature = callee and self._tracer.find_signature(
            callee, "OUTPUTSIGNATURE", self._layout.points[point_id]
        )
        if not (callee and signature):
            return self._render_opaque(component, point_id)
        inner = self._get_renderer(callee)
        flow, outputs = inner.render_input(signature), callee.layout.list_attributes(signature, "I")
        is_subselect = self._layout.get_setting("component", component.i_map_comp, "SUBSELECT") == "true"

        def read_attribute(key: str) -> RowExpression:
            attribute = self._layout.attributes[key]
            output = match_signature_attribute(
                attribute, self._layout.diagram.refs.get(attribute.i_map_ref), outputs
            )
            if output is None:
                return build_unknown_value(f"the stale attribute {component.name}.{attribute.name}")
            value = inner.attributes.render_attribute(output, flow)
            return value._replace(is_computed=value.is_computed and not is_subselect)

        return self._builder.nest_flow(component.name, flow._replace(readers={point_id: read_attribute}))

    def _render_input_signature(self, component: d.SnpMapComp, point_id: str) -> Flow:
        if self._tracer.caller is None:
            return self._render_opaque(component, point_id)
        tracer, call = self._tracer.caller
        outer = self._get_renderer(tracer)
        flow = outer.render_input(call, tracer.find_input_points(call, component))

        def read_attribute(key: str) -> RowExpression:
            parameter = self._layout.attributes[key]
            if argument := tracer.find_argument(call, component, parameter):
                return outer.attributes.render_attribute(argument, flow)
            match = outer.attributes.resolve_name(flow, (parameter.name.upper(),))
            return build_unknown_value(f"the unbound input {parameter.name}", filter(None, [match]))

        return self._builder.nest_flow(component.name, flow._replace(readers={point_id: read_attribute}))

    def _render_opaque(self, component: d.SnpMapComp, point_id: str) -> Flow:
        """Any value may derive from any rows of the inputs."""
        reason = f"the component {component.name} ({component.type_name})"
        flow = self._builder.join_optional_flows(self._render_inputs(component), reason)
        inputs = {"INPUTS": build_unknown_value(reason, self.attributes.iter_visible_values(flow))}
        name = self._builder.add_cte(component.name, format_projection(flow, inputs))
        result = self._builder.read_cte(name, point_id, lambda _: "INPUTS")
        result = result.transform_columns(lambda value: build_unknown_value(reason, [value]))
        return result._replace(readers=dict.fromkeys((*flow.readers, point_id), result.readers[point_id]))

    def _name_columns(self, point_id: str) -> dict[str, str]:
        """Return a unique column name for the id of each attribute of a point."""
        used_names: set[str] = set()
        attributes = self._layout.diagram.attributes.get(point_id, ())
        return {item.i_map_attr: allocate_name(item.name, used_names) for item in attributes}

    def _read_query(self, component: d.SnpMapComp, point_id: str, sql: str) -> Flow:
        name = self._builder.add_cte(component.name, sql)
        return self._builder.read_cte(name, point_id, self._name_columns(point_id).__getitem__)


_RENDERERS: dict[str, Callable[[_MappingRenderer, d.SnpMapComp, str], Flow]] = {
    **dict.fromkeys(("DATASTORE", "FILE"), _MappingRenderer._render_table),
    **dict.fromkeys(("SORTER", "SORT"), _MappingRenderer._render_sorter),
    **dict.fromkeys(("SPLITTER", "SPLIT"), _MappingRenderer._render_splitter),
    "AGGREGATE": _MappingRenderer._render_aggregate,
    "DATASET": _MappingRenderer._render_dataset,
    "DISTINCT": _MappingRenderer._render_distinct,
    "EXPRESSION": _MappingRenderer._render_expression,
    "FILTER": _MappingRenderer._render_filter,
    "INPUTSIGNATURE": _MappingRenderer._render_input_signature,
    "JOIN": _MappingRenderer._render_join,
    "LOOKUP": _MappingRenderer._render_lookup,
    "PIVOT": _MappingRenderer._render_pivot,
    "REUSABLEMAPPING": _MappingRenderer._render_call,
    "SET": _MappingRenderer._render_set,
    "SUBQUERYFILTER": _MappingRenderer._render_subquery_filter,
    "UNPIVOT": _MappingRenderer._render_unpivot,
}
