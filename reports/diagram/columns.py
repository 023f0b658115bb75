"""Gives each card a column, so that data flows to the right and each layer has columns of its own."""

from collections.abc import Collection, Container, Sequence
from itertools import pairwise
from typing import NamedTuple

import rustworkx

_Edges = Collection[tuple[int, int]]


class Band(NamedTuple):
    zones: list[str]
    first: int
    last: int


def assign_columns(
    zones: Sequence[str], edges: _Edges, upstream: Container[int] = (), layers: Sequence[str] = ()
) -> tuple[list[int], list[Band]]:
    """Cards are indexed from upstream to downstream. Linked cards never share a column."""
    edges = sorted((source, target) for source, target in edges if source != target)
    depths = _compute_zone_depths(zones, edges, layers)
    order = sorted(range(len(zones)), key=_compute_depths(len(zones), edges).__getitem__)
    positions = {card: n for n, card in enumerate(order)}
    predecessors: list[list[int]] = [[] for _ in zones]
    successors: list[list[int]] = [[] for _ in zones]
    for edge in edges:
        earlier, later = sorted(edge, key=positions.__getitem__)
        predecessors[later].append(earlier)
        successors[earlier].append(later)

    columns = [0] * len(zones)
    bands: list[Band] = []
    for depth in sorted(set(depths.values())):
        cards = [card for card in order if depths[zones[card]] == depth]
        first = bands[-1].last + 1 if bands else 0
        for card in cards:
            columns[card] = max([first, *(columns[other] + 1 for other in predecessors[card])])
        last = max(columns[card] for card in cards)
        for card in reversed(cards):  # sources move up to what they feed
            if card in upstream or len(successors[card]) > len(predecessors[card]):
                upper_bounds = (
                    columns[other] - 1 for other in successors[card] if depths[zones[other]] == depth
                )
                columns[card] = min([last, *upper_bounds])
        bands.append(Band(sorted({zones[card] for card in cards}), first, last))
    return columns, bands


def assign_level_columns(levels: Sequence[int]) -> list[int]:
    """One column for each distance from the start, so linked cards may share a column."""
    columns_by_level = {level: column for column, level in enumerate(sorted(set(levels)))}
    return [columns_by_level[level] for level in levels]


def _compute_zone_depths(zones: Sequence[str], edges: _Edges, layers: Sequence[str]) -> dict[str, int]:
    """Zones in a cycle or in parallel get the same depth. `layers` keep their order."""
    names = sorted(set(zones))
    flows = {(zones[a], zones[b]) for a, b in edges} | set(pairwise(name for name in layers if name in names))
    depths = _compute_depths(len(names), {(names.index(a), names.index(b)) for a, b in flows})
    return dict(zip(names, depths, strict=True))


def _compute_depths(node_count: int, edges: _Edges) -> list[int]:
    """Each node is deeper than its predecessors, except within a strongly connected component."""
    components = rustworkx.strongly_connected_components(_build_graph(node_count, edges))
    component_indexes = {node: n for n, component in enumerate(components) for node in component}
    condensation = _build_graph(
        len(components),
        {
            (component_indexes[a], component_indexes[b])
            for a, b in edges
            if component_indexes[a] != component_indexes[b]
        },
    )
    generations = rustworkx.topological_generations(condensation)
    depths = {component: depth for depth, generation in enumerate(generations) for component in generation}
    for component in generations[0] if generations else ():
        depths[component] = min(
            (depths[successor] - 1 for successor in condensation.successor_indices(component)), default=0
        )
    return [depths[component_indexes[node]] for node in range(node_count)]


def _build_graph(node_count: int, edges: _Edges) -> rustworkx.PyDiGraph[int, None]:
    graph: rustworkx.PyDiGraph[int, None] = rustworkx.PyDiGraph()
    graph.add_nodes_from(range(node_count))
    graph.add_edges_from_no_data(sorted(edges))
    return graph
