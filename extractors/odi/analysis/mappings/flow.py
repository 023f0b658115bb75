"""The rows that reach each component: the tables that they come from and the conditions that they met."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from extractors.odi.analysis.code.analyzer import find_outer_joined_aliases
from extractors.odi.analysis.mappings.attributes import AttributeTracer, SharedMappingState
from extractors.odi.analysis.mappings.diagram import find_reusable_mapping
from extractors.odi.analysis.mappings.graph import TABLE_COMPONENT_TYPES, ComponentGraph
from extractors.odi.tables import design as d
from lineage.column_lineage import ColumnLineage, Condition, ConditionRole, build_conditions
from lineage.identity import TableRef
from lineage.requirements import (
    UNCONDITIONAL,
    Requirement,
    require_all_inputs,
    require_any,
    require_join,
    require_set_operation,
    require_table,
)
from lineage.sql import infer_filter_requirement

# A property that holds a condition has one of these in its name.
_ROLES: dict[str, ConditionRole] = {
    "JOIN_CONDITION": "join",
    "GROUP": "group",
    "SORT": "sort",
    "ORDER_BY": "sort",
    "HAVING": "filter",
    "CONDITION": "filter",
}
_NO_CONDITIONS = ("DERIVED_", "JOIN_SOURCE_ORDER", "ROW_LOCATOR", "DEFAULT_")


class ComponentRows(NamedTuple):
    conditions: frozenset[Condition] = frozenset()
    tables: frozenset[TableRef] = frozenset()
    lookups: Mapping[str, frozenset[Condition]] = {}  # by the id of each component on a lookup's side
    requirement: Requirement = UNCONDITIONAL

    def add_conditions(self, conditions: Iterable[Condition]) -> ComponentRows:
        return self._replace(conditions=self.conditions.union(conditions))


def merge_row_lineage(parts: Iterable[ComponentRows]) -> ComponentRows:
    conditions: frozenset[Condition] = frozenset()
    tables: frozenset[TableRef] = frozenset()
    lookups: dict[str, frozenset[Condition]] = {}
    requirement = UNCONDITIONAL
    for part in parts:
        requirement = require_all_inputs((requirement, part.requirement))
        conditions |= part.conditions
        tables |= part.tables
        lookups.update(part.lookups)
    return ComponentRows(conditions, tables, lookups, requirement)


class MappingTracer(AttributeTracer):
    """A mapping, or one call of a reusable mapping by a component of `caller`."""

    def __init__(
        self,
        layout: ComponentGraph,
        shared: SharedMappingState,
        caller: tuple[MappingTracer, d.SnpMapComp] | None = None,
    ) -> None:
        super().__init__(layout, shared)
        self.caller = caller
        self._input_rows: dict[str, ComponentRows] = {}
        self._output_rows: dict[str, ComponentRows] = {}
        self._callees: dict[str, MappingTracer | None] = {}

    def trace_input_rows(self, component: d.SnpMapComp) -> ComponentRows:
        key = component.i_map_comp
        if key not in self._input_rows:
            self._input_rows[key] = ComponentRows()  # stops a cycle of connections
            self._input_rows[key] = merge_row_lineage(
                map(self._trace_point_rows, self.layout.list_points(component, "I"))
            )
        return self._input_rows[key]

    def iter_with_callees(self) -> Iterator[MappingTracer]:
        """Each call of a reusable mapping, the innermost first, and then itself."""
        for key, component in self.diagram.components.items():
            if self.layout.types[key] == "REUSABLEMAPPING" and (inner := self.get_callee(component)):
                yield from inner.iter_with_callees()
        yield self

    def get_upstream_lookups(self, component: d.SnpMapComp) -> Mapping[str, frozenset[Condition]]:
        return self.trace_input_rows(component).lookups

    def trace_across_signature(
        self, attribute: d.SnpMapAttr, component: d.SnpMapComp
    ) -> ColumnLineage | None:
        if self.layout.types[component.i_map_comp] == "INPUTSIGNATURE":
            return self.caller and self.caller[0]._trace_argument(self.caller[1], component, attribute)
        point = self.layout.points[attribute.i_owner_map_cp]
        if point.direction == "I":
            return ColumnLineage("NULL")
        inner = self.get_callee(component)
        if inner is None:
            return None
        signature = self.find_signature(inner, "OUTPUTSIGNATURE", point)
        candidates = inner.layout.list_attributes(signature, "I") if signature else []
        if match := match_signature_attribute(
            attribute, self.diagram.refs.get(attribute.i_map_ref), candidates
        ):
            return inner.trace_attribute(match)
        message = f"{component.name}.{attribute.name} is no longer an output of {inner.diagram.design.name}."
        self.shared.analyzer.report_finding(
            "unresolved name",
            message,
            "Synchronize the component in ODI.",
            code="stale-signature",
            subject=f"{component.name}.{attribute.name}",
        )
        return ColumnLineage(attribute.name, assumed=True)

    def _trace_point_rows(self, point: d.SnpMapCp) -> ComponentRows:
        return merge_row_lineage(map(self._get_output_rows, self.layout.list_source_points(point)))

    def _get_output_rows(self, key: str) -> ComponentRows:
        if key not in self._output_rows:
            self._output_rows[key] = ComponentRows()
            self._output_rows[key] = self._trace_output_rows(
                self.layout.get_point_component(key), self.layout.points[key]
            )
        return self._output_rows[key]

    def _trace_output_rows(self, component: d.SnpMapComp, point: d.SnpMapCp) -> ComponentRows:
        layout, kind = self.layout, self.layout.types[component.i_map_comp]
        if kind in TABLE_COMPONENT_TYPES:
            table = self.resolve_table(component)[1]
            return ComponentRows(tables=frozenset((table,)), requirement=require_table(table))
        if kind == "DATASET":
            points = [
                point for item in layout.list_members(component) for point in layout.list_points(item, "O")
            ]
            rows = merge_row_lineage(self._get_output_rows(point.i_map_cp) for point in points)
            return rows._replace(requirement=self._compute_dataset_requirement(component))
        if kind == "REUSABLEMAPPING":
            return self._trace_call_rows(component, point)
        if kind == "INPUTSIGNATURE":
            return (
                self.caller[0]._trace_signature_rows(self.caller[1], component)
                if self.caller
                else ComponentRows()
            )
        if kind == "LOOKUP":
            return self._trace_lookup_rows(component)
        local = self._trace_component_conditions(component)
        rows = merge_row_lineage(
            (self.trace_input_rows(component), local, self._trace_split_conditions(component, point))
        )
        is_grouped = any(condition.role == "group" for condition in local.conditions)
        rows = rows if is_grouped else rows.add_conditions(self._iter_implied_conditions(component))
        if kind == "AGGREGATE" and not is_grouped:
            if not any(condition.role == "group" for condition in self._iter_implied_conditions(component)):
                return rows._replace(requirement=UNCONDITIONAL)  # an aggregate of no rows is one row
        elif kind in ("JOIN", "SET", "SUBQUERYFILTER"):
            return rows._replace(requirement=self._combine_input_requirements(component))
        return rows

    def _combine_input_requirements(self, component: d.SnpMapComp) -> Requirement:
        """Return the requirement of a join, a set operation or a subquery filter."""
        layout, key = self.layout, component.i_map_comp
        inputs = [
            (point.i_map_cp, self._trace_point_rows(point).requirement)
            for point in layout.list_join_inputs(component)
            if layout.list_source_points(point)
        ]
        if layout.types[key] == "SUBQUERYFILTER":
            role = layout.get_setting("component", key, "ROLE", "COMPARISON").upper()
            is_semi_join = role.replace("_", " ") in ("", "EXISTS", "IN")
            ignored = () if is_semi_join else self.list_filtering_inputs(component)
            return require_all_inputs(requirement for point, requirement in inputs if point not in ignored)
        result = inputs[0][1] if inputs else UNCONDITIONAL
        for point, requirement in inputs[1:]:
            if layout.types[key] == "JOIN":
                result = require_join(result, requirement, self._get_preserved_side(component))
            else:
                result = require_set_operation(result, self.get_set_operator(component, point), requirement)
        return result

    def _get_preserved_side(self, join: d.SnpMapComp) -> str:
        join_type = self.layout.get_setting("component", join.i_map_comp, "JOIN_TYPE").upper()
        side = next((side for side in ("LEFT", "RIGHT", "FULL") if side in join_type), "")
        return side or self._get_unmarked_side(join)

    def _get_unmarked_side(self, join: d.SnpMapComp) -> str:
        """Return the side that Oracle's (+) in the condition preserves, or FULL if that is not clear."""
        layout, properties = self.layout, self.layout.get_properties("component", join.i_map_comp)
        texts = [
            item.txt for owner in properties for item in self.diagram.conditions.get(owner.i_map_prop, ())
        ]
        if not any("(+)" in text for text in texts):
            return ""
        marked = find_outer_joined_aliases(" ".join(texts))
        sides = [
            not marked.isdisjoint(
                item.name.upper() for item in layout.iter_upstream_components(join, [point])
            )
            for point in layout.list_join_inputs(join)
        ]
        return "LEFT" if sides == [False, True] else "RIGHT" if sides == [True, False] else "FULL"

    def _compute_dataset_requirement(self, dataset: d.SnpMapComp) -> Requirement:
        """Members have no connections, so the sides of an outer join among them are not known."""
        members = self.layout.list_members(dataset)
        requirements = [
            self._get_output_rows(point.i_map_cp).requirement
            for member in members
            for point in self.layout.list_points(member, "O")
        ]
        if any(map(self._get_preserved_side, members)):
            return require_any(item for item in requirements if item != UNCONDITIONAL)
        return require_all_inputs(requirements)

    def _trace_conditions(self, component: d.SnpMapComp, properties: Iterable[d.SnpMapProp]) -> ComponentRows:
        """Trace the conditions among `properties`. An unknown property counts if it reads fields."""
        is_lookup, parts = self.layout.types[component.i_map_comp] == "LOOKUP", []
        for owner in properties:
            role = next((role for word, role in _ROLES.items() if word in owner.name), None)
            for expression in self.diagram.conditions.get(owner.i_map_prop, ()):
                references = self.diagram.references.get(expression.i_map_expr, ())
                reads_fields = any(reference.i_ref_map_attr for reference in references)
                if (role or reads_fields) and not owner.name.startswith(_NO_CONDITIONS):
                    value = self.trace_expression(expression, component, is_list=role in ("group", "sort"))
                    conditions = build_conditions("lookup" if is_lookup else role or "filter", value)
                    is_filter = role == "filter" and not is_lookup
                    requirement = infer_filter_requirement(value) if is_filter else UNCONDITIONAL
                    parts.append(ComponentRows(conditions, value.tables, requirement=requirement))
        return merge_row_lineage(parts)

    def _trace_component_conditions(self, component: d.SnpMapComp) -> ComponentRows:
        return self._trace_conditions(
            component, self.layout.get_properties("component", component.i_map_comp)
        )

    def _trace_split_conditions(self, component: d.SnpMapComp, point: d.SnpMapCp) -> ComponentRows:
        """A splitter's output has a condition, or takes the rows that meet none of the others'."""
        layout = self.layout
        if layout.get_setting("point", point.i_map_cp, "REMAINDER") != "true":
            return self._trace_conditions(component, layout.get_properties("point", point.i_map_cp))
        others = [other.i_map_cp for other in layout.list_points(component, "O") if other != point]
        other_rows = self._trace_conditions(
            component, [item for key in others for item in layout.get_properties("point", key)]
        )
        negated = (
            Condition(item.role, f"NOT ({item.expression})", item.fields) for item in other_rows.conditions
        )
        return ComponentRows(frozenset(negated), other_rows.tables)

    def _iter_implied_conditions(self, component: d.SnpMapComp) -> Iterator[Condition]:
        """The conditions that follow from a component's type and attributes."""
        kind, outputs = self.layout.types[component.i_map_comp], self.layout.list_attributes(component, "O")
        if kind in ("AGGREGATE", "PIVOT"):
            for attribute in filter(self._is_grouping_attribute, outputs):
                yield from build_conditions("group", self.trace_attribute(attribute))
        elif kind in ("SET", "SUBQUERYFILTER"):
            for value in self._iter_compared_values(component, is_subquery=kind != "SET"):
                yield from build_conditions("filter", value)

    def _iter_compared_values(self, component: d.SnpMapComp, is_subquery: bool) -> Iterator[ColumnLineage]:
        """What the right side of MINUS gives, or both sides of a subquery's comparison."""
        filtering_inputs = self.list_filtering_inputs(component)
        for attribute in self.layout.list_attributes(component, "O"):
            expressions = self.diagram.expressions.get(attribute.i_map_attr, [])
            if selected := [item for item in expressions if item.i_map_cp in filtering_inputs]:
                for item in expressions if is_subquery else selected:
                    yield self.trace_expression(item, component)
        if is_subquery:
            yield from map(self.trace_attribute, self.layout.list_attributes(component, "I"))

    def _is_grouping_attribute(self, attribute: d.SnpMapAttr) -> bool:
        if attribute.grp_func in ("YES", "NO"):
            return attribute.grp_func == "YES"
        expressions = self.diagram.expressions.get(attribute.i_map_attr, ())
        is_copy = any(item.parsed_txt == "@{R0}" for item in expressions)
        return not self.is_pivoted(attribute) and (
            is_copy or self.trace_attribute(attribute).kind != "aggregation"
        )

    def _trace_lookup_rows(self, lookup: d.SnpMapComp) -> ComponentRows:
        """A lookup drops no row, so its conditions apply only to the values that it supplies."""
        inputs, local = self.layout.list_points(lookup, "I"), self._trace_component_conditions(lookup)
        lookup_inputs = self.layout.list_secondary_inputs(lookup, "LOOKUP")
        lookup_components = (
            [item.i_map_comp for item in self.layout.iter_upstream_components(lookup, lookup_inputs)]
            if lookup_inputs
            else []
        )
        if not lookup_components:
            return merge_row_lineage((self.trace_input_rows(lookup), local))
        driver = merge_row_lineage(
            self._trace_point_rows(point) for point in inputs if point not in lookup_inputs
        )
        lookup_rows = merge_row_lineage((*map(self._trace_point_rows, lookup_inputs), local))
        selected = {
            key: lookup_rows.conditions | lookup_rows.lookups.get(key, frozenset())
            for key in lookup_components
        }
        return merge_row_lineage((driver, ComponentRows(tables=lookup_rows.tables, lookups=selected)))

    def _trace_call_rows(self, component: d.SnpMapComp, point: d.SnpMapCp) -> ComponentRows:
        inner = self.get_callee(component)
        signature = inner and self.find_signature(inner, "OUTPUTSIGNATURE", point)
        if not inner or not signature:
            return self.trace_input_rows(component)
        return inner.trace_input_rows(signature)._replace(lookups={})

    def get_callee(self, component: d.SnpMapComp) -> MappingTracer | None:
        if component.i_map_comp not in self._callees:
            ref = self.diagram.refs.get(component.i_map_ref) or d.SnpMapRef(qualified_name=component.name)
            diagram = find_reusable_mapping(self.shared.analyzer.catalog, ref)
            if diagram is None or diagram.design in self._list_callers():
                problem = "calls itself" if diagram else "is in no source"
                message = f"The reusable mapping {ref.qualified_name} {problem}."
                remedy = "" if diagram else "Export it too."
                self.shared.analyzer.report_finding(
                    "missing reusable mapping",
                    message,
                    remedy,
                    hides="tables",
                    code="missing-reusable-mapping",
                    subject=ref.qualified_name,
                )
                diagram = None
            called = (
                MappingTracer(ComponentGraph(diagram), self.shared, (self, component)) if diagram else None
            )
            self._callees[component.i_map_comp] = called
        return self._callees[component.i_map_comp]

    def _list_callers(self) -> list[object]:
        return [self.diagram.design, *(self.caller[0]._list_callers() if self.caller else ())]

    def find_signature(self, inner: MappingTracer, kind: str, point: d.SnpMapCp) -> d.SnpMapComp | None:
        """The signature in a reusable mapping that a point of its call stands for."""
        ref, components = self.diagram.refs.get(point.i_map_ref), inner.diagram.components
        signatures = [item for key, item in components.items() if inner.layout.types[key] == kind]
        for name in (ref.qualified_name if ref else "", point.name):
            if by_name := [item for item in signatures if item.name.upper() == name.upper()]:
                return by_name[0]
        return signatures[0] if len(signatures) == 1 else None

    def find_input_points(self, call: d.SnpMapComp, signature: d.SnpMapComp) -> list[d.SnpMapCp]:
        inner, points = self.get_callee(call), self.layout.list_points(call, "I")
        local = [p for p in points if inner and self.find_signature(inner, "INPUTSIGNATURE", p) == signature]
        return local or points

    def _trace_signature_rows(self, call: d.SnpMapComp, signature: d.SnpMapComp) -> ComponentRows:
        points = self.find_input_points(call, signature)
        return merge_row_lineage(map(self._trace_point_rows, points))._replace(lookups={})

    def _trace_argument(
        self, call: d.SnpMapComp, signature: d.SnpMapComp, parameter: d.SnpMapAttr
    ) -> ColumnLineage | None:
        bound = self.find_argument(call, signature, parameter)
        return self.trace_attribute(bound) if bound else self.resolve_name(call, (parameter.name,))

    def find_argument(
        self, call: d.SnpMapComp, signature: d.SnpMapComp, parameter: d.SnpMapAttr
    ) -> d.SnpMapAttr | None:
        points = self.find_input_points(call, signature)
        supplied = (item for point in points for item in self.diagram.attributes.get(point.i_map_cp, ()))
        bound = [
            item
            for item in supplied
            if match_signature_attribute(item, self.diagram.refs.get(item.i_map_ref), [parameter])
        ]
        return bound[0] if bound else None


def match_signature_attribute(
    attribute: d.SnpMapAttr, ref: d.SnpMapRef | None, candidates: list[d.SnpMapAttr]
) -> d.SnpMapAttr | None:
    """Find the signature attribute that matches a caller's: by global id, or else by name."""
    same = [item for item in candidates if ref and item.global_id and item.global_id == ref.ref_guid]
    same = same or [item for item in candidates if item.name.upper() == attribute.name.upper()]
    return same[0] if same else None
