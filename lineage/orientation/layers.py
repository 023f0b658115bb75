"""Infers each linked table's layer from its position in the flow and from common naming conventions."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from statistics import mean
from typing import NamedTuple

from lineage.graphs import compute_distances, find_reachable, group_pairs
from lineage.order.graphs import find_cyclic_components
from lineage.orientation.table_flow import FlowTable, TableFlow, split_words
from lineage.snapshot import Snapshot, iter_rows

LAYERS = ("source", "staging", "core", "mart", "output", "report", "control")
_WORDS = {
    "staging": "STG STAGE STAGING LND LANDING WRK TMP TEMP CLS BKP BAK BACKUP",
    "core": "ODS CORE 3NF",
    "mart": "DIM FACT FCT DM MART DATAMART AGG CUB CUBE RPT",
}
LAYER_BY_WORD = {word: layer for layer, words in _WORDS.items() for word in words.split()}
_MAX_CYCLE_SIZE = 10  # tables; a larger one has no evident direction


class InferredLayer(NamedTuple):
    name: str
    evidence: str


def infer_layers(flow: TableFlow) -> dict[str, InferredLayer]:
    """Return a layer for every linked table, whether or not a sheet gives it one."""
    feedback_links = set(_iter_feedback_links(flow))
    links = [link for link in flow.links if link not in feedback_links]
    targets_by_table, sources_by_table = group_pairs(links), group_pairs((end, start) for start, end in links)
    layers = {
        table: layer
        for table in flow.linked
        if (layer := _classify_table(flow.tables[table], sources_by_table[table], targets_by_table[table]))
    }
    marts = [table for table, layer in layers.items() if layer.name == "mart" and sources_by_table[table]]
    after_marts = set(
        find_reachable(marts, lambda table: [t for t in targets_by_table[table] if t not in layers])
    )
    origins = {table for table, layer in layers.items() if layer.name == "source"}
    outputs = {table for table, layer in layers.items() if layer.name in ("output", "report")}
    feeding_marts = {source for table in marts for source in sources_by_table[table]}
    for table in flow.linked - layers.keys():
        sources, targets = sources_by_table[table], targets_by_table[table]
        if targets and origins.issuperset(sources) and not outputs.issuperset(targets):
            layers[table] = InferredLayer("staging", "it reads only sources, and feeds other tables")
        elif outputs.issuperset(targets):
            layers[table] = InferredLayer("mart", "it feeds no other table or view")
        elif table in after_marts and table not in feeding_marts:
            layers[table] = InferredLayer("mart", "it is built on a mart")
        else:
            layers[table] = InferredLayer("core", "it is between derived tables")
    return layers


def rank_layers(snapshot: Snapshot, flow: TableFlow, inferred: dict[str, InferredLayer]) -> dict[str, int]:
    """Return the rank of each table's layer. The sheets' layers keep their order among the inferred ones."""
    indexes = defaultdict(list)
    for table, layer in inferred.items():
        indexes[flow.tables[table].layer].append(LAYERS.index(layer.name))
    positions = dict(iter_rows(snapshot["Layer"], "id", "position"))
    given = sorted(positions, key=lambda layer: positions[layer] or 0)
    given_indexes = accumulate((mean(indexes.get(layer, [0])) for layer in given), max)
    keys = {layer: (float(index), -1) for index, layer in enumerate(LAYERS)}
    keys |= {
        layer.lower(): (index, position)
        for position, (layer, index) in enumerate(zip(given, given_indexes, strict=True))
    }
    names = {table: layer.name for table, layer in inferred.items()}
    names |= {table.id: table.layer.lower() for table in flow.tables.values() if table.layer}
    ranks = {name: rank for rank, name in enumerate(sorted(set(names.values()), key=keys.__getitem__), 1)}
    return {table: ranks[name] for table, name in names.items()}


def _iter_feedback_links(flow: TableFlow) -> Iterator[tuple[str, str]]:
    """Yield the links that close a small cycle, such as a restore, or a view's read of its own target."""
    for links in find_cyclic_components(flow.links):
        members = {source for source, _ in links}
        if len(members) > _MAX_CYCLE_SIZE:
            continue
        entries = [table for table in members if not members.issuperset(flow.sources[table])]
        entries = entries or [min(members, key=lambda table: (-len(flow.targets[table]), len(table), table))]
        distances = compute_distances(entries, group_pairs(links))
        ranks = {table: (distances[table], flow.tables[table].kind != "view", table) for table in members}
        yield from ((source, target) for source, target in links if ranks[source] > ranks[target])


def _classify_table(table: FlowTable, sources: list[str], targets: list[str]) -> InferredLayer | None:
    """Return the layer of `table` if it does not depend on the layers of its neighbors."""
    if table.role == "control":
        return InferredLayer("control", "it is a control table")
    if table.kind in ("report", "data set", "cube"):
        return InferredLayer("mart" if table.kind == "cube" else "report", f"it is a {table.kind}")
    if table.kind == "file":
        if not targets:
            return InferredLayer("output", "it is a file that no load reads")
        if sources:
            return InferredLayer("staging", "it is a file that is written and read")
    elif table.kind == "external table" and sources:
        return InferredLayer("staging", "it is an external table")
    elif layer := _classify_name("name", table.name):
        return layer
    elif table.role == "work":
        return InferredLayer("staging", "it is a work table")
    elif layer := _classify_name("schema", table.schema):
        return layer
    return None if sources else InferredLayer("source", "no known table feeds it")


def _classify_name(part: str, text: str | None) -> InferredLayer | None:
    """The earliest layer wins: STG_DIM_CUSTOMER is staging."""
    words = [word for word in split_words(text) if word in LAYER_BY_WORD]
    word = min(words, key=lambda word: LAYERS.index(LAYER_BY_WORD[word]), default="")
    return InferredLayer(LAYER_BY_WORD[word], f"its {part} has {word}") if word else None
