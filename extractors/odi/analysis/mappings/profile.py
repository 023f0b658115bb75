"""A mapping's size, and a digest of its logic that ignores the names of its components."""

from collections import Counter

from extractors.odi.analysis.mappings.flow import MappingTracer
from extractors.odi.analysis.mappings.graph import TABLE_COMPONENT_TYPES
from extractors.odi.readers.normalization import QUERY_OPTIONS
from extractors.odi.tables import design as d
from lineage.digests import compute_digest
from lineage.profiles import OVERRIDE, JobProfile
from lineage.sql import tokenize
from lineage.sql.canonical import spell_tokens

_KIND_NAMES = {"REUSABLEMAPPING": "reusable mapping", "TABLEFUNCTION": "table function"}
_UNCOUNTED_TYPES = (*TABLE_COMPONENT_TYPES, "INPUTSIGNATURE", "OUTPUTSIGNATURE")


def build_profile(tracer: MappingTracer) -> JobProfile:
    tracers = list(tracer.iter_with_callees())
    components = Counter(
        _KIND_NAMES.get(kind, kind.lower() or "other")
        for current in tracers
        for kind in current.layout.types.values()
        if kind not in _UNCOUNTED_TYPES
    )
    diagram = tracer.diagram
    code = [
        text
        for item in diagram.properties
        if item.name in QUERY_OPTIONS
        for text in (item.prop_value, *(row.txt for row in diagram.conditions.get(item.i_map_prop, ())))
        if text
    ]
    components[OVERRIDE] = len(code)
    try:
        logic = compute_digest([_DiagramHasher(current).hash_diagram() for current in tracers])
    except RecursionError:
        logic = b""
    return JobProfile(dict(+components), sum(text.count("\n") + 1 for text in code), logic=logic)


class _DiagramHasher:
    """Hashes each part with what it reads, so that neither ids nor the order of rows matter."""

    def __init__(self, tracer: MappingTracer) -> None:
        self._tracer, self._layout, self._diagram = tracer, tracer.layout, tracer.diagram
        self._digests: dict[str, bytes] = {}
        # Two uses of one datastore differ only in their aliases, so they are numbered in the order of those.
        counts, self._occurrences = Counter[str](), dict[str, int]()
        for key, component in self._diagram.components.items():
            if self._layout.is_table(component) and not self._layout.is_target(component):
                table = tracer.resolve_table(component)[1].id
                counts[table] += 1
                self._occurrences[key] = counts[table]

    def hash_diagram(self) -> bytes:
        modules = (self._diagram.refs.get(node.i_tgt_comp_km) for node in self._diagram.nodes)
        return compute_digest(
            (
                sorted(map(self._hash_component, self._diagram.components.values())),
                {module.qualified_name for module in modules if module},
                self._hash_properties("mapping", ""),
            )
        )

    def _hash_component(self, component: d.SnpMapComp) -> bytes:
        key = component.i_map_comp
        if key not in self._digests:
            self._digests[key] = b""  # stands for the component in its own expressions
            points = [
                (
                    point.direction,
                    sorted(map(self._hash_source_point, self._layout.list_source_points(point))),
                    self._hash_properties("point", point.i_map_cp),
                    list(map(self._describe_attribute, self._diagram.attributes.get(point.i_map_cp, ()))),
                )
                for point in self._diagram.points.get(key, ())
            ]
            members = sorted(map(self._hash_component, self._layout.list_members(component)))
            self._digests[key] = compute_digest(
                (
                    self._identify_component(component),
                    points,
                    members,
                    self._hash_properties("component", key),
                )
            )
        return self._digests[key]

    def _identify_component(self, component: d.SnpMapComp) -> object:
        kind = self._layout.types[component.i_map_comp]
        if occurrence := self._occurrences.get(component.i_map_comp):
            return self._tracer.resolve_table(component)[1], occurrence
        ref = None if self._layout.is_table(component) else self._diagram.refs.get(component.i_map_ref)
        return kind, ref and ref.qualified_name, component.name if kind.endswith("SIGNATURE") else ""

    def _hash_source_point(self, point: str) -> bytes:
        component = self._layout.get_point_component(point)
        index = self._diagram.points[component.i_map_comp].index(self._layout.points[point])
        return compute_digest((self._hash_component(component), index))

    def _describe_attribute(self, attribute: d.SnpMapAttr) -> object:
        key = attribute.i_map_attr
        expressions = sorted(map(self._hash_expression, self._diagram.expressions.get(key, ())))
        properties = self._hash_properties("attribute", key)
        return self._identify_attribute(attribute)[1], attribute.grp_func, expressions, properties

    def _identify_attribute(self, attribute: d.SnpMapAttr) -> tuple[d.SnpMapComp, object]:
        """A column is known by its name, and a component's own attribute by its position."""
        component = self._layout.get_point_component(attribute.i_owner_map_cp)
        if component.i_map_ref or self._layout.types[component.i_map_comp].endswith("SIGNATURE"):
            ref = self._diagram.refs.get(attribute.i_map_ref)
            return component, (attribute.name or (ref.qualified_name if ref else "")).upper()
        points = [point.i_map_cp for point in self._diagram.points[component.i_map_comp]]
        siblings = self._diagram.attributes[attribute.i_owner_map_cp]
        return component, (points.index(attribute.i_owner_map_cp), siblings.index(attribute))

    def _hash_properties(self, owner: str, key: str) -> list[bytes]:
        conditions = self._diagram.conditions
        return sorted(
            compute_digest((item.name, "" if expressions else item.prop_value, expressions))
            for item in self._layout.get_properties(owner, key)
            if (expressions := sorted(map(self._hash_expression, conditions.get(item.i_map_prop, ()))))
            or item.prop_value
        )

    def _hash_expression(self, expression: d.SnpMapExpr) -> bytes:
        references: dict[str, object] = {}
        for reference in self._diagram.references.get(expression.i_map_expr, ()):
            references[reference.ref_key] = reference.ref_text
            if attribute := self._layout.attributes.get(reference.i_ref_map_attr):
                component, name = self._identify_attribute(attribute)
                references[reference.ref_key] = self._hash_component(component), name
        is_parsed = expression.parsed_txt.count("@{") >= len(references) > 0
        text = expression.parsed_txt if is_parsed else expression.txt
        point = self._layout.points.get(expression.i_map_cp)
        point_index = point and self._diagram.points[point.i_owner_map_comp].index(point)
        words = text if text == "@{R0}" else spell_tokens(tokenize(text))
        return compute_digest((words, references, point_index))
