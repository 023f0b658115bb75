"""The value of each attribute, followed back through references to the columns of tables."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from extractors.odi.analysis.code.analyzer import OdiSqlAnalyzer
from extractors.odi.analysis.code.templates import ExecutionContext, get_execution_context
from extractors.odi.analysis.mappings.graph import TABLE_COMPONENT_TYPES, ComponentGraph
from extractors.odi.analysis.models import (
    DatastoreRef,
    OdiDatastore,
    normalize_column_name,
    resolve_datastore,
)
from extractors.odi.tables import design as d
from lineage.analysis import AnalysisResult, ColumnDefinition, TableDefinition
from lineage.column_lineage import ColumnLineage, Condition, derive_value, merge_alternatives, read_field
from lineage.identity import FieldRef, TableRef
from lineage.sql import Name

_REFERENCE = re.compile(r"[@:#]\{(R\d+)\}")
_MINUS_OPERATORS = ("MINUS", "EXCEPT")


class SharedMappingState(NamedTuple):
    """What a mapping has in common with the reusable mappings that it calls."""

    analyzer: OdiSqlAnalyzer
    result: AnalysisResult
    execution_context: ExecutionContext


class AttributeTracer:
    """Subclassed by `MappingTracer`, which knows the rows that reach each component."""

    def __init__(self, layout: ComponentGraph, shared: SharedMappingState) -> None:
        self.layout, self.diagram, self.shared = layout, layout.diagram, shared
        self._values: dict[str, ColumnLineage | None] = {}
        self._tables: dict[str, tuple[OdiDatastore, TableRef]] = {}

    def get_upstream_lookups(self, component: d.SnpMapComp) -> Mapping[str, frozenset[Condition]]:
        """For each component that is reached through a lookup, the conditions that choose its row."""
        raise NotImplementedError

    def trace_across_signature(
        self, attribute: d.SnpMapAttr, component: d.SnpMapComp
    ) -> ColumnLineage | None:
        """The value that a reusable mapping gives to its caller, or gets from it."""
        raise NotImplementedError

    def resolve_table(self, component: d.SnpMapComp) -> tuple[OdiDatastore, TableRef]:
        if component.i_map_comp not in self._tables:
            self._tables[component.i_map_comp] = self._find_table(component)
        return self._tables[component.i_map_comp]

    def iter_resolved_tables(self) -> Iterator[d.SnpMapComp]:
        return (self.diagram.components[key] for key in self._tables)

    def get_execution_context(self, table: d.SnpMapComp) -> ExecutionContext:
        return get_execution_context(self.shared.analyzer.catalog, self.resolve_table(table)[0])

    def get_column_name(self, attribute: d.SnpMapAttr, datastore: OdiDatastore) -> str:
        """By global id first, since a column that was renamed keeps its old name in the mapping."""
        ref = self.diagram.refs.get(attribute.i_map_ref)
        name = attribute.name or (ref.qualified_name if ref else "")
        return (ref and datastore.columns.get(ref.ref_guid)) or normalize_column_name(name)

    def trace_attribute(self, attribute: d.SnpMapAttr) -> ColumnLineage:
        """What a reader of the attribute gets. From a target, that is the column that was written."""
        key = attribute.i_map_attr
        if key not in self._values:
            self._values[key] = None  # stops a cycle of references
            self._values[key] = self._compute_attribute(
                attribute, self.layout.get_point_component(attribute.i_owner_map_cp)
            )
        return self._values[key] or ColumnLineage(attribute.name)

    def trace_assignment(self, attribute: d.SnpMapAttr, component: d.SnpMapComp) -> ColumnLineage | None:
        """What the attribute's own expressions give."""
        expressions = self.diagram.expressions.get(attribute.i_map_attr, ())
        filtering_inputs = self.list_filtering_inputs(component)
        if len(expressions) == 1 and not filtering_inputs:
            return self.trace_expression(expressions[0], component)
        retained = [
            item for item in self._sort_expressions(expressions) if item.i_map_cp not in filtering_inputs
        ]
        return (
            merge_alternatives(self.trace_expression(item, component) for item in retained)
            if retained
            else None
        )

    def list_filtering_inputs(self, component: d.SnpMapComp) -> list[str]:
        """The input points that give no values and only choose rows: a subquery, the right of MINUS."""
        layout, key = self.layout, component.i_map_comp
        if layout.types[key] == "SUBQUERYFILTER":
            return [point.i_map_cp for point in layout.list_secondary_inputs(component, "SUBQUERY")]
        if layout.types[key] != "SET":
            return []
        return [
            point.i_map_cp
            for point in layout.list_points(component, "I")[1:]
            if self.get_set_operator(component, point.i_map_cp).startswith(_MINUS_OPERATORS)
        ]

    def get_set_operator(self, component: d.SnpMapComp, point_id: str) -> str:
        shared = self.layout.get_setting("component", component.i_map_comp, "OPERAT")
        return (self.layout.get_setting("point", point_id, "OPERAT") or shared).upper()

    def trace_expression(
        self, expression: d.SnpMapExpr, component: d.SnpMapComp, is_list: bool = False
    ) -> ColumnLineage:
        """`is_list` for the text of a GROUP BY or an ORDER BY."""
        if attribute := self.find_copied_attribute(expression):
            return self._read_attribute(component, attribute)
        analyzer, text = self.shared.analyzer, expression.txt.strip()
        referred: dict[str, ColumnLineage] = {}  # by their text, for an expression that has no parsed form

        def bind_reference(name: str, attribute: d.SnpMapAttr) -> str:
            value = referred[name.upper()] = self._read_attribute(component, attribute)
            return analyzer.bind_placeholder(name, value)

        rewritten = self.rewrite_references(expression, bind_reference)
        if is_list:
            rewritten = f"RANK() OVER (ORDER BY {rewritten or text}\n)"

        def resolve_reference(name: Name) -> ColumnLineage | None:
            return referred.get(".".join(name)) or self.resolve_name(component, name)

        return analyzer.trace_in_best_dialect(
            text, self._iter_execution_contexts(component), resolve_reference, rewritten
        )

    def find_copied_attribute(self, expression: d.SnpMapExpr) -> d.SnpMapAttr | None:
        references = self.diagram.references.get(expression.i_map_expr, [])
        is_copy = len(references) == 1 and expression.parsed_txt.strip() == "@{R0}"
        return self.layout.attributes.get(references[0].i_ref_map_attr) if is_copy else None

    def rewrite_references(
        self, expression: d.SnpMapExpr, bind_reference: Callable[[str, d.SnpMapAttr], str]
    ) -> str:
        """Return the parsed text with the SQL of `bind_reference` for each attribute; '' if there is none."""
        text, parsed, sql = expression.txt.replace(" (", "("), expression.parsed_txt.strip(), {}
        for reference in self.diagram.references.get(expression.i_map_expr, ()):
            name = sql[reference.ref_key] = reference.ref_text
            if attribute := self.layout.attributes.get(reference.i_ref_map_attr):
                sql[reference.ref_key] = bind_reference(name or attribute.name, attribute)
            elif reference.i_ref_map_ref and f"{name}(" not in text:  # a sequence or a variable
                sql[reference.ref_key] = self.shared.analyzer.placeholders.create_placeholder(name)
        is_complete = parsed and all(sql.get(key) for key in _REFERENCE.findall(parsed))
        return _REFERENCE.sub(lambda match: sql[match[1]], parsed) if is_complete else ""

    def trace_properties(
        self, properties: Iterable[d.SnpMapProp], component: d.SnpMapComp
    ) -> list[ColumnLineage]:
        entries = self.diagram.conditions
        return [
            self.trace_expression(item, component)
            for owner in properties
            for item in entries.get(owner.i_map_prop, ())
        ]

    def _compute_attribute(self, attribute: d.SnpMapAttr, component: d.SnpMapComp) -> ColumnLineage:
        kind, name = self.layout.types[component.i_map_comp], f"{component.name}.{attribute.name}"
        if kind in TABLE_COMPONENT_TYPES:
            datastore, table = self.resolve_table(component)
            return read_field(FieldRef(table, self.get_column_name(attribute, datastore)), name)
        value = self.trace_assignment(attribute, component)
        if value is None and kind in ("REUSABLEMAPPING", "INPUTSIGNATURE"):
            value = self.trace_across_signature(attribute, component)
        if value and kind == "PIVOT" and self.is_pivoted(attribute):
            return self._trace_pivot(attribute, component, value)
        return value or self._trace_implicit_attribute(attribute, component)

    def is_pivoted(self, attribute: d.SnpMapAttr) -> bool:
        entries = self.layout.get_properties("attribute", attribute.i_map_attr)
        matching = (item for item in entries if "MATCH" in item.name)
        return any(item.prop_value or item.i_map_prop in self.diagram.conditions for item in matching)

    def _trace_pivot(
        self, attribute: d.SnpMapAttr, component: d.SnpMapComp, value: ColumnLineage
    ) -> ColumnLineage:
        layout, key = self.layout, component.i_map_comp
        locators = [item for item in layout.get_properties("component", key) if item.name.endswith("LOCATOR")]
        match = self.trace_properties(locators, component)
        if not match:
            by_name = (layout.attributes.get(item.i_prop_xref_value) for item in locators)
            match = list(map(self.trace_attribute, filter(None, by_name)))
        locator = merge_alternatives(match) if match else ColumnLineage("the row locator")
        row = layout.get_setting("attribute", attribute.i_map_attr, "MATCH") or attribute.name
        function = layout.get_setting("component", key, "FUNCTION") or "MIN"
        text = f"{function}(CASE WHEN {locator.text} = {row} THEN {value.text} END)"
        return derive_value(text, {locator.text: locator, value.text: value}, is_aggregate=True)

    def _trace_implicit_attribute(self, attribute: d.SnpMapAttr, component: d.SnpMapComp) -> ColumnLineage:
        """Use an expression kept in properties; failing that, assume that every input contributes."""
        kind, name = self.layout.types[component.i_map_comp], f"{component.name}.{attribute.name}"
        if local := self.trace_properties(
            self.layout.get_properties("attribute", attribute.i_map_attr), component
        ):
            return merge_alternatives(local)
        if kind in ("EXPRESSION", "AGGREGATE", "DISTINCT", "SET", "OUTPUTSIGNATURE", "INPUTSIGNATURE"):
            return ColumnLineage("NULL")
        if kind == "UNPIVOT" and self._is_label(attribute, component):
            return ColumnLineage(name)
        if same := self.resolve_name(component, (attribute.name.upper(),)):
            return same
        inputs = [self.trace_attribute(item) for item in self.layout.list_attributes(component, "I")]
        inputs += self.trace_properties(
            self.layout.get_properties("component", component.i_map_comp), component
        )
        if kind != "REUSABLEMAPPING":
            inputs = inputs or [
                self._read_attribute(component, item)
                for before in self.layout.iter_upstream_components(component)
                for item in self.layout.list_attributes(before, "O")
            ]
            message = (
                f"{component.name} ({component.type_name}) does not show how it calculates its attributes. "
                "Each is taken to come from all its inputs."
            )
            self.shared.analyzer.report_finding(
                "opaque component", message, code="opaque-component", subject=component.name
            )
        return replace(derive_value(name, {item.text: item for item in inputs}), assumed=True)

    def _is_label(self, attribute: d.SnpMapAttr, component: d.SnpMapComp) -> bool:
        """An unpivot's row locator holds names, not data. If none is named, nothing else lacks a value."""
        local = self.layout.get_properties("component", component.i_map_comp)
        if by_name := self.layout.get_setting("component", component.i_map_comp, "LOCATOR"):
            return by_name.upper() == attribute.name.upper()
        others = self.layout.list_attributes(component, "O")
        is_only_one = sum(item.i_map_attr not in self.diagram.expressions for item in others) == 1
        return is_only_one and not any(value.sources for value in self.trace_properties(local, component))

    def _read_attribute(self, component: d.SnpMapComp, attribute: d.SnpMapAttr) -> ColumnLineage:
        value = self.trace_attribute(attribute)
        lookups = self.get_upstream_lookups(component)
        conditions = lookups and lookups.get(self.layout.points[attribute.i_owner_map_cp].i_owner_map_comp)
        return value.add_conditions(conditions) if conditions else value

    def resolve_name(self, component: d.SnpMapComp, name: Name) -> ColumnLineage | None:
        """For a name that ODI did not parse, such as one with an alias that only generated SQL has."""
        layout, alias = self.layout, name[-2].upper() if len(name) > 1 else ""
        owners = [
            *layout.iter_upstream_components(component),
            *([component] if alias == component.name.upper() else []),
        ]
        owners = [owner for owner in owners if owner.name.upper() == alias] or owners
        candidates = [
            attribute
            for owner in owners
            for attribute in layout.list_attributes(owner, "O")
            if attribute.name.strip().upper() == name[-1].upper()
        ]
        values = [self._read_attribute(component, attribute) for attribute in candidates]
        by_name = [item for item in owners if item.name.upper() == alias and layout.is_table(item)]
        if by_name and not values:  # a column that the model lacks
            return read_field(FieldRef(self.resolve_table(by_name[0])[1], name[-1]), ".".join(name))
        if any(value.sources - values[0].sources for value in values):
            message = f"{'.'.join(name)} fits several attributes before {component.name}; all are linked."
            self.shared.analyzer.report_finding(
                "ambiguous name",
                message,
                "Name its component.",
                hides="nothing",
                code="ambiguous-attribute",
                subject=".".join(name),
            )
            return replace(merge_alternatives(values), assumed=True)
        return values[0] if values else None

    def _iter_execution_contexts(self, component: d.SnpMapComp) -> Iterator[ExecutionContext]:
        """The target's, then that of each source with another technology."""
        yield self.shared.execution_context
        tables = filter(self.layout.is_table, self.layout.iter_upstream_components(component))
        execution_contexts = dict.fromkeys(self.get_execution_context(table) for table in tables)
        yield from (
            execution_context
            for execution_context in execution_contexts
            if execution_context.technology != self.shared.execution_context.technology
        )

    def _sort_expressions(self, expressions: Iterable[d.SnpMapExpr]) -> list[d.SnpMapExpr]:
        order = {key: position for position, key in enumerate(self.layout.points)}
        return sorted(expressions, key=lambda item: (order.get(item.i_map_cp, 0), item.txt))

    def _find_table(self, component: d.SnpMapComp) -> tuple[OdiDatastore, TableRef]:
        catalog, result, refs = self.shared.analyzer.catalog, self.shared.result, self.diagram.refs
        ref = refs.get(component.i_map_ref) or d.SnpMapRef(qualified_name=f".{component.name}")
        model, _, name = ref.qualified_name.partition(".")
        file = self.layout.types[component.i_map_comp] == "FILE"
        datastore = resolve_datastore(
            catalog, DatastoreRef(name or model, model, "", ref.ref_guid, "", file), result
        )
        properties = self.layout.get_properties("component", component.i_map_comp)
        forced = [item for item in properties if item.name == "COMPONENT_CONTEXT"]
        contexts = [refs[p.i_prop_xref_value].qualified_name for p in forced if p.i_prop_xref_value in refs]
        table = datastore.resolve_table(catalog, "".join(contexts[:1]))
        if not datastore.columns:
            attributes = self.layout.list_attributes(component, "O")
            columns = tuple(ColumnDefinition(normalize_column_name(item.name)) for item in attributes)
            result.tables.append(TableDefinition(table, "file" if table.is_file else "table", columns))
        return datastore, table
