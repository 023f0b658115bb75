"""The tables and links that a diagram shows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from lineage.graphs import compute_distances

VALUE, CONDITION = "value", "condition"


class SceneLink(NamedTuple):
    source: str
    target: str
    interfaces: tuple[str, ...] = ()
    role: str = ""  # on a field's trail, VALUE or CONDITION if it is known which


class Scene(NamedTuple):
    levels: Mapping[str, int]  # each table's steps from the start, negative upstream
    links: Sequence[SceneLink]  # between tables
    trail: Sequence[SceneLink] = ()  # highlighted; endpoints are fields or tables
    start: str = ""  # a table or a field
    expanded: Collection[str] = ()  # tables that list all their fields
    pinned: Collection[str] = ()  # tables that are never folded into a group
    severities: Mapping[str, str] = {}  # by table; they replace the colours of the zones


def list_distance_levels(start: str, neighbors: Mapping[str, Iterable[str]]) -> list[list[str]]:
    """The nodes at distance 1 from `start`, then at distance 2, and so on."""
    levels = groupby(compute_distances([start], neighbors).items(), itemgetter(1))
    return [sorted(name for name, _ in level) for distance, level in levels if distance]


def assign_levels(
    start: str, upstream: Sequence[list[str]], downstream: Sequence[list[str]]
) -> dict[str, int]:
    """A table that is both `upstream` and `downstream` gets the nearer level."""
    sides = ((-1, upstream), (1, downstream))
    signed_levels = [
        (sign * steps, frontier) for sign, side in sides for steps, frontier in enumerate(side, 1)
    ]
    signed_levels.sort(key=lambda pair: -abs(pair[0]))
    return {name: level for level, frontier in signed_levels for name in frontier} | {start: 0}


def compute_levels(start: str, pairs: Collection[tuple[str, str]]) -> dict[str, int]:
    """Levels in the graph of `pairs`. Tables with no path to or from `start` get 0."""
    sources, readers = defaultdict(list), defaultdict(list)
    for source, target in pairs:
        sources[target].append(source)
        readers[source].append(target)
    reachable = (
        assign_levels(start, list_distance_levels(start, sources), list_distance_levels(start, readers))
        if start
        else {}
    )
    return dict.fromkeys((*sources, *readers), 0) | reachable
