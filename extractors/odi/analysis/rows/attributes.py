"""Renders the expressions of a 12c mapping over the attributes that are visible in a flow."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

from extractors.odi.analysis.mappings.flow import MappingTracer
from extractors.odi.analysis.rows.expressions import (
    NULL,
    ExpressionRenderer,
    RowExpression,
    build_unknown_value,
    combine_conditions,
)
from extractors.odi.analysis.rows.flows import Flow
from extractors.odi.tables import design as d
from lineage.sql import Name

_REFERENCE_QUALIFIER = "HW_REFERENCE"


class AttributeRenderer:
    def __init__(self, tracer: MappingTracer, expressions: ExpressionRenderer) -> None:
        self._tracer, self._layout, self._diagram = tracer, tracer.layout, tracer.diagram
        self._expressions = expressions

    def read_attribute(self, flow: Flow, attribute_id: str) -> RowExpression:
        return self.render_attribute(self._layout.attributes[attribute_id], flow)

    def render_attribute(
        self, attribute: d.SnpMapAttr, flow: Flow, accepts_point: Callable[[str], bool] | None = None
    ) -> RowExpression:
        """`accepts_point` chooses among the expressions of an attribute that has one for each input point."""
        key = attribute.i_map_attr
        if key not in self._diagram.expressions:
            values = self.render_properties("attribute", key, flow, "")
            return build_unknown_value(f"the attribute {attribute.name}", values) if values else NULL
        values = [
            self._render_expression(item, flow)
            for item in self._diagram.expressions[key]
            if accepts_point is None or accepts_point(item.i_map_cp)
        ]
        if len(values) > 1:
            return build_unknown_value(f"the several expressions of {attribute.name}", values)
        return values[0]._replace(name=attribute.name) if values else NULL

    def render_properties(self, owner: str, key: str, flow: Flow, keyword: str) -> list[RowExpression]:
        """Render the properties whose names hold `keyword`."""
        return [
            self._render_expression(expression, flow)
            for item in self._layout.get_properties(owner, key)
            if keyword in item.name
            for expression in self._diagram.conditions.get(item.i_map_prop, ())
        ]

    def render_condition(
        self, owner: str, key: str, flow: Flow, keyword: str = "CONDITION"
    ) -> RowExpression | None:
        conditions = self.render_properties(owner, key, flow, keyword)
        return combine_conditions(conditions) if conditions else None

    def iter_visible_values(self, flow: Flow) -> Iterator[RowExpression]:
        for point_id, read_column in flow.readers.items():
            yield from (read_column(item.i_map_attr) for item in self._diagram.attributes.get(point_id, ()))

    def resolve_name(self, flow: Flow, name: Name) -> RowExpression | None:
        """Resolve a name that ODI did not parse, and so copies into the generated SQL."""
        candidates = [
            item
            for item in self._attributes_by_name.get(name[-1].upper(), ())
            if item.i_owner_map_cp in flow.readers
        ]
        if not candidates:
            return None
        qualified = [
            item
            for item in candidates
            if len(name) == 1
            or self._layout.get_point_component(item.i_owner_map_cp).name.upper() == name[-2]
        ]
        values = [self._read_reference(item, flow) for item in qualified or candidates]
        if len(qualified) == 1 and self._layout.is_table(
            self._layout.get_point_component(qualified[0].i_owner_map_cp)
        ):
            return values[0]
        return build_unknown_value(
            f"the name {'.'.join(name)}, which is no reference to an attribute", values
        )

    @cached_property
    def _attributes_by_name(self) -> dict[str, list[d.SnpMapAttr]]:
        attributes = defaultdict(list)
        for attribute in self._layout.attributes.values():
            attributes[attribute.name.strip().upper()].append(attribute)
        return attributes

    def _render_expression(self, expression: d.SnpMapExpr, flow: Flow) -> RowExpression:
        if attribute := self._tracer.find_copied_attribute(expression):
            return self._read_reference(attribute, flow)
        references: dict[Name, d.SnpMapAttr] = {}

        def bind_reference(text: str, attribute: d.SnpMapAttr) -> str:
            name = _REFERENCE_QUALIFIER, f"R{len(references)}"
            references[name] = references[tuple(text.upper().split("."))] = attribute
            return ".".join(name)

        def resolve_column(name: Name) -> RowExpression | None:
            attribute = references.get(name)
            return self._read_reference(attribute, flow) if attribute else self.resolve_name(flow, name)

        rewritten = self._tracer.rewrite_references(expression, bind_reference)
        return self._expressions.render_expression(expression.txt.strip(), resolve_column, rewritten)

    def _read_reference(self, attribute: d.SnpMapAttr, flow: Flow) -> RowExpression:
        if read_column := flow.readers.get(attribute.i_owner_map_cp):
            return read_column(attribute.i_map_attr)
        reason = f"the attribute {attribute.name}, which is not connected to its reader"
        return build_unknown_value(reason)
