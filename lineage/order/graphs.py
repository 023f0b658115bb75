"""Cycle detection and minimum feedback arc sets for graphs with integer nodes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from heapq import heappop, heappush

import rustworkx as rx

from lineage.graphs import iter_tree_edges

Edge = tuple[int, int]
_MAX_EDGE_VISITS = 200_000  # search budget; beyond it the cut may not be minimum


def build_graph(edges: Iterable[Edge]) -> rx.PyDiGraph[None, None]:
    graph: rx.PyDiGraph[None, None] = rx.PyDiGraph()
    graph.extend_from_edge_list(list(edges))
    return graph


def find_cyclic_components[T: (int, str)](edges: Collection[tuple[T, T]]) -> list[list[tuple[T, T]]]:
    """Return the edges that lie on cycles, grouped by strongly connected component."""
    index_by_node = {node: index for index, node in enumerate({node for edge in edges for node in edge})}
    groups = rx.strongly_connected_components(
        build_graph((index_by_node[source], index_by_node[target]) for source, target in edges)
    )
    nodes = list(index_by_node)
    component_by_node = {
        nodes[node]: component for component, group in enumerate(groups) if len(group) > 1 for node in group
    }
    edges_by_component = defaultdict(list)
    for source, target in edges if component_by_node else ():
        if source in component_by_node and component_by_node[source] == component_by_node.get(target):
            edges_by_component[component_by_node[source]].append((source, target))
    return sorted(sorted(group) for group in edges_by_component.values())


def find_minimum_feedback_arcs(ranked_edges: list[Edge]) -> tuple[set[Edge], bool]:
    """Return a feedback arc set, preferring earlier edges of `ranked_edges`, and whether it is minimum."""
    greedy_cuts = _find_greedy_feedback_arcs(ranked_edges)
    search = _FeedbackArcSearch(ranked_edges)
    for size in range(1, len(greedy_cuts) + 1):
        if (cut_edges := search.find_cuts(frozenset(), size)) is not None:
            return set(cut_edges), True
        if search.remaining_visits < 0:
            return greedy_cuts, size == len(greedy_cuts)
    return greedy_cuts, True


class _FeedbackArcSearch:
    """Bounded search that branches on each edge of a short cycle, since one of them must be removed."""

    def __init__(self, edges: list[Edge]) -> None:
        self.remaining_visits = min(_MAX_EDGE_VISITS, 200 * len(edges) ** 2)
        self._ranks = {edge: rank for rank, edge in enumerate(edges)}

    def find_cuts(self, removed: frozenset[Edge], size: int) -> frozenset[Edge] | None:
        self.remaining_visits -= len(self._ranks) + 20
        components = find_cyclic_components([edge for edge in self._ranks if edge not in removed])
        if not components:
            return removed
        if len(removed) + len(components) <= size:
            for edge in sorted(_find_shortest_cycle(components[0]), key=self._ranks.__getitem__):
                if (
                    self.remaining_visits >= 0
                    and (cut_edges := self.find_cuts(removed | {edge}, size)) is not None
                ):
                    return cut_edges
        return None


def _find_shortest_cycle(edges: list[Edge]) -> Iterator[Edge]:
    """Yield the edges of the shortest cycle through the first node of a strongly connected component."""
    successors = defaultdict(list)
    for source, target in edges:
        successors[source].append(target)
    start = node = edges[0][0]
    parents = dict.fromkeys(successors[start], start)
    parents |= {child: parent for parent, child in iter_tree_edges(successors[start], successors.get)}
    while True:
        yield parents[node], node
        if (node := parents[node]) == start:
            return


def _find_greedy_feedback_arcs(edges: list[Edge]) -> set[Edge]:
    """Eades-Lin-Smyth heuristic: order the nodes, sources and sinks first, and cut the backward edges."""
    successors: dict[int, set[int]] = {node: set() for edge in edges for node in edge}
    predecessors: dict[int, set[int]] = {node: set() for node in successors}
    for source, target in edges:
        successors[source].add(target)
        predecessors[target].add(source)

    def get_rank(node: int) -> tuple[bool, int, int]:
        return (
            bool(successors[node] and predecessors[node]),
            len(predecessors[node]) - len(successors[node]),
            node,
        )

    heap, cuts = sorted(map(get_rank, successors)), set()
    while heap:
        entry = heappop(heap)
        if (node := entry[2]) not in successors or entry != get_rank(node):
            continue
        out_neighbors, in_neighbors = successors.pop(node), predecessors.pop(node)
        cuts |= {(neighbor, node) for neighbor in in_neighbors if out_neighbors}
        for neighbor in out_neighbors:
            predecessors[neighbor].discard(node)
        for neighbor in in_neighbors:
            successors[neighbor].discard(node)
        for neighbor in out_neighbors | in_neighbors:
            heappush(heap, get_rank(neighbor))
    return cuts
