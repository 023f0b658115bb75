"""Converts a scene to the cards, edges and bands that static/diagram.js renders."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from lineage.formatting import truncate_names
from reports.diagram.columns import assign_columns, assign_level_columns
from reports.diagram.grouping import TableGroup, group_tables, is_large_impact
from reports.diagram.scene import Scene, SceneLink
from reports.diagram.table_graph import TableGraph, TableSummary

Drawing = dict[str, Any]

MAX_COLUMNS = 6  # that fit a window
_MAX_INTERFACE_NAMES = 8
_MAX_UNGROUPED_TABLES = 40  # in a diagram with no start object


def build_drawing(scene: Scene, table_graph: TableGraph) -> Drawing:
    pinned = {table_graph.get_table(scene.start).id, *scene.pinned, *scene.expanded}
    if not scene.start and len(scene.levels) <= _MAX_UNGROUPED_TABLES:
        pinned.update(scene.levels)
    groups = group_tables(
        [table_graph.get_table(name) for name in sorted(scene.levels)], scene.levels, pinned, scene.severities
    )
    card_indexes = {table.id: index for index, group in enumerate(groups) for table in group}
    highlighted = _find_highlighted_fields(scene, table_graph)
    degrees = Counter(end for link in scene.links for end in (link.source, link.target))
    cards = [
        _build_group_card(sorted(group, key=lambda table: -degrees[table.id]), highlighted)
        if group[1:]
        else _build_table_card(group[0], scene, table_graph, highlighted)
        for group in groups
    ]
    endpoints = {
        end: (card_indexes[table], end if end != table and not groups[card_indexes[table]][1:] else "")
        for table, names in highlighted.items()
        for end in names
    }
    field_edges = sorted(
        {(*endpoints[link.source], *endpoints[link.target], link.role) for link in scene.trail}
    )
    table_edges = _group_links(scene.links, card_indexes)
    edges = {*table_edges, *((source, target) for source, _, target, _, _ in field_edges)}
    upstream = {index for index, group in enumerate(groups) if scene.levels[group[0].id] < 0}
    # Control tables are ranked last, but feed any layer.
    layers = [layer for layer in table_graph.layers if layer.lower() != "control"]
    columns, bands = assign_columns([card["zone"] for card in cards], edges, upstream, layers)
    level_columns = assign_level_columns([scene.levels[group[0].id] for group in groups])
    is_too_wide = scene.start and max(columns) >= max(MAX_COLUMNS, max(level_columns) + 1)
    if is_too_wide or is_large_impact(scene.severities):
        columns, bands = level_columns, []
    for card, column in zip(cards, columns, strict=True):
        card |= {"column": column, "colour": table_graph.zone_indexes.get(card["zone"])}
        if severity := scene.severities.get(card["id"]):
            card["severity"] = severity
    return {
        "cards": cards,
        "wires": [_build_edge(*edge, table_edges.get(edge, [])) for edge in sorted(edges)],
        "threads": [
            dict(zip(("from", "source", "to", "target", "role"), t, strict=True)) for t in field_edges
        ],
        "bands": [band._asdict() for band in bands],
        "start": scene.start,
    }


def _find_highlighted_fields(scene: Scene, table_graph: TableGraph) -> dict[str, set[str]]:
    """The ids in `scene.trail`, by table id."""
    names = {end for link in scene.trail for end in (link.source, link.target)}
    if scene.start and table_graph.get_table(scene.start).id != scene.start:
        names.add(scene.start)
    highlighted: defaultdict[str, set[str]] = defaultdict(set)
    for name in names:
        highlighted[table_graph.get_table(name).id].add(name)
    return dict(highlighted)


def _build_table_card(
    table: TableSummary, scene: Scene, table_graph: TableGraph, highlighted: Mapping[str, set[str]]
) -> Drawing:
    highlighted_ids = highlighted.get(table.id, set())
    is_open = table.id in scene.expanded
    if is_open:
        fields = [(field.id, field.type, field.is_key) for field in table_graph.get_fields(table.id)]
    else:
        fields = [(name, "", False) for name in sorted(highlighted_ids - {table.id})]
    return {
        "id": table.id,
        "name": table.name,
        "place": table.namespace,
        "kind": table.kind,
        "zone": table.zone,
        "inferred": bool(table.inferred_layer),
        "fields": table.fields,
        "findings": table.findings,
        "start": table.id == table_graph.get_table(scene.start).id,
        "lit": bool(highlighted_ids),
        "open": is_open,
        "rows": [
            {
                "id": name,
                "name": name[len(table.id) + 1 :],
                "note": note,
                "key": key,
                "lit": name in highlighted_ids,
            }
            for name, note, key in fields
        ],
    }


def _build_group_card(tables: TableGroup, highlighted: Mapping[str, set[str]]) -> Drawing:
    zones = {table.zone for table in tables}
    affected_count = sum(bool(table.findings) for table in tables)
    return {
        "id": tables[0].id,
        "group": True,
        "name": f"{len(tables):,} tables",
        "zone": tables[0].zone if len(zones) == 1 else "Various",
        "inferred": any(table.inferred_layer for table in tables),
        "findings": f"They touch {affected_count:,} of these tables" if affected_count else "",
        "lit": any(table.id in highlighted for table in tables),
        "rows": [
            {
                "id": table.id,
                "name": table.name,
                "note": _get_schema_label(table, zones),
                "lit": table.id in highlighted,
            }
            for table in sorted(tables, key=lambda table: table.id not in highlighted)
        ],
    }


def _get_schema_label(table: TableSummary, zones: set[str]) -> str:
    return "" if zones == {table.schema} else table.schema


def _group_links(
    links: Iterable[SceneLink], card_indexes: Mapping[str, int]
) -> dict[tuple[int, int], list[SceneLink]]:
    table_edges: defaultdict[tuple[int, int], list[SceneLink]] = defaultdict(list)
    for link in links:
        table_edges[card_indexes[link.source], card_indexes[link.target]].append(link)
    return table_edges


def _build_edge(source: int, target: int, links: list[SceneLink]) -> Drawing:
    names = sorted({name for link in links for name in link.interfaces})
    names = truncate_names(names, _MAX_INTERFACE_NAMES)
    return {"from": source, "to": target, "count": len(links), "interfaces": names}
