"""Adjacency lists and graph traversal."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping


def group_pairs[K = str, V = str](pairs: Iterable[tuple[K, V]]) -> defaultdict[K, list[V]]:
    groups = defaultdict(list)
    for key, member in pairs:
        groups[key].append(member)
    return groups


def iter_tree_edges[T](
    starts: Iterable[T], get_neighbors: Callable[[T], Iterable[T] | None]
) -> Iterator[tuple[T, T]]:
    """Search breadth-first from `starts`, and yield (parent, node) for every other node that is reached.

    `get_neighbors` is called once per node, nearest first. None means no neighbors, so `dict.get` fits.
    """
    queue = list(dict.fromkeys(starts))
    visited = set(queue)
    for parent in queue:
        for node in get_neighbors(parent) or ():
            if node not in visited:
                visited.add(node)
                queue.append(node)
                yield parent, node


def find_reachable[T](starts: Iterable[T], get_neighbors: Callable[[T], Iterable[T] | None]) -> list[T]:
    """Return `starts` and the nodes reachable from them, each once, nearest first."""
    roots = dict.fromkeys(starts)
    return [*roots, *(node for _, node in iter_tree_edges(roots, get_neighbors))]


def compute_distances(starts: Iterable[str], adjacency: Mapping[str, Iterable[str]]) -> dict[str, int]:
    """Return the breadth-first distance of every node reachable from `starts`, nearest first."""
    distances = dict.fromkeys(starts, 0)
    for parent, node in iter_tree_edges(distances, adjacency.get):
        distances[node] = distances[parent] + 1
    return distances
