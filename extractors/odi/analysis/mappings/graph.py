"""A mapping's structure: which component owns or feeds which."""

from collections import defaultdict
from collections.abc import Iterator

from extractors.odi.analysis.mappings.diagram import MappingDiagram, get_component_type
from extractors.odi.tables import design as d
from lineage.graphs import iter_tree_edges

TABLE_COMPONENT_TYPES = ("DATASTORE", "FILE")


class ComponentGraph:
    def __init__(self, diagram: MappingDiagram) -> None:
        self.diagram = diagram
        self.types = {key: get_component_type(component) for key, component in diagram.components.items()}
        self.points = {point.i_map_cp: point for points in diagram.points.values() for point in points}
        self.attributes = {item.i_map_attr: item for group in diagram.attributes.values() for item in group}
        self._properties: dict[tuple[str, str], list[d.SnpMapProp]] = defaultdict(list)
        for item in diagram.properties:
            owners = (
                ("attribute", item.i_map_attr),
                ("point", item.i_map_cp),
                ("component", item.i_map_comp),
            )
            self._properties[next((owner for owner in owners if owner[1]), ("mapping", ""))].append(item)

    def get_point_component(self, point: str) -> d.SnpMapComp:
        return self.diagram.components[self.points[point].i_owner_map_comp]

    def list_points(self, component: d.SnpMapComp, direction: str) -> list[d.SnpMapCp]:
        points = self.diagram.points.get(component.i_map_comp, ())
        return [point for point in points if point.direction == direction]

    def list_secondary_inputs(self, component: d.SnpMapComp, prefix: str) -> list[d.SnpMapCp]:
        """Return the inputs other than the driver: by name `prefix`, or else all but the first."""
        inputs = self.list_points(component, "I")
        by_name = [point for point in inputs if point.name.upper().startswith(prefix)]
        return by_name if 0 < len(by_name) < len(inputs) else inputs[1:]

    def list_join_inputs(self, component: d.SnpMapComp) -> list[d.SnpMapCp]:
        """Return the input points from left to right. Only a join's right input states its role."""
        inputs = self.list_points(component, "I")
        return sorted(
            inputs, key=lambda point: self.get_setting("point", point.i_map_cp, "JOIN_INPUT_ROLE") == "RIGHT"
        )

    def list_attributes(self, component: d.SnpMapComp, direction: str) -> list[d.SnpMapAttr]:
        points, entries = self.list_points(component, direction), self.diagram.attributes
        return [item for point in points for item in entries.get(point.i_map_cp, ())]

    def list_source_points(self, point: d.SnpMapCp) -> list[str]:
        return [feed for feed in self.diagram.feeds.get(point.i_map_cp, ()) if feed in self.points]

    def list_members(self, dataset: d.SnpMapComp) -> list[d.SnpMapComp]:
        components = self.diagram.components.values()
        return [item for item in components if item.i_owner_map_comp == dataset.i_map_comp]

    def is_table(self, component: d.SnpMapComp) -> bool:
        return self.types[component.i_map_comp] in TABLE_COMPONENT_TYPES

    def list_targets(self) -> list[d.SnpMapComp]:
        return list(filter(self.is_target, self.diagram.components.values()))

    def is_target(self, component: d.SnpMapComp) -> bool:
        """Every datastore has an input point. That of a target ends a connection."""
        stands_alone = self.is_table(component) and not component.i_owner_map_comp
        return stands_alone and self.has_input(component)

    def has_input(self, component: d.SnpMapComp) -> bool:
        return any(map(self.list_source_points, self.list_points(component, "I")))

    def get_properties(self, owner: str, key: str = "") -> list[d.SnpMapProp]:
        return self._properties.get((owner, key), [])

    def list_set_properties(self, owner: str, key: str) -> list[d.SnpMapProp]:
        """Return the properties that are switched on, or that hold a value, a reference or an expression."""
        return [
            item
            for item in self.get_properties(owner, key)
            if item.prop_value not in ("", "false")
            or item.i_prop_xref_value
            or item.i_map_prop in self.diagram.conditions
        ]

    def get_setting(self, owner: str, key: str, *keywords: str) -> str:
        """The value of the first property whose name holds one of these words."""
        entries = self.get_properties(owner, key)
        return next((item.prop_value for item in entries if any(word in item.name for word in keywords)), "")

    def iter_upstream_components(
        self, component: d.SnpMapComp, points: list[d.SnpMapCp] | None = None
    ) -> Iterator[d.SnpMapComp]:
        """The components before this one, nearest first. The walk ends at tables."""
        components = self.diagram.components

        def list_predecessor_ids(component_id: str) -> list[str]:
            is_start = component_id == component.i_map_comp
            current = component if is_start else components[component_id]
            if not is_start and self.is_table(current):
                return []
            inputs = points if points and is_start else self.list_points(current, "I")
            before = [
                self.get_point_component(feed) for point in inputs for feed in self.list_source_points(point)
            ]
            if self.types[component_id] == "DATASET":
                before += self.list_members(current)
            if is_start and current.i_owner_map_comp and not points:
                before.append(components.get(current.i_owner_map_comp, current))
            return [predecessor.i_map_comp for predecessor in before]

        for _, component_id in iter_tree_edges([component.i_map_comp], list_predecessor_ids):
            yield components[component_id]
