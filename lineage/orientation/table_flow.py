"""The table-level graph of a snapshot, for whole-warehouse analysis."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lineage.annotations.derived.links import get_table_links
from lineage.graphs import find_reachable, group_pairs
from lineage.precomputed.frames import iter_endpoints
from lineage.precomputed.slices import SliceIndex
from lineage.snapshot import Snapshot, iter_rows


class FlowTable(NamedTuple):
    id: str
    name: str
    schema: str | None
    kind: str
    role: str | None
    declared: bool | None
    layer: str | None  # from a sheet


class TableFlow:
    """`sources` and `targets` omit control tables, which would connect unrelated loads."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.tables = {row[0]: FlowTable(*row) for row in iter_rows(snapshot["Table"], *FlowTable._fields)}
        self.areas = dict(group_pairs(sorted(iter_endpoints(snapshot["Table-PART_OF-Area"]))))
        self.controls = {table.id for table in self.tables.values() if table.role == "control"}
        self.links = [link for link in get_table_links(snapshot) if self.controls.isdisjoint(link)]
        self.targets = dict(group_pairs(self.links))
        self.sources = dict(group_pairs((target, source) for source, target in self.links))
        target_ids = dict(iter_endpoints(snapshot["Interface-FILLS-Table"]))
        reads = list(iter_endpoints(snapshot["Table-USED_IN-Interface"]))
        self.linked = {*target_ids.values(), *(table for table, _ in reads)}

        self._slices = slices = SliceIndex(snapshot)
        target_ids |= slices.filled_slices
        sliced_links = {
            (source, target_ids[interface])
            for table, interface in reads
            for source in (table, *slices.get_read_slices(table, interface))
        }
        self._sliced_targets = group_pairs(sliced_links)
        self._sliced_sources = group_pairs((target, source) for source, target in sliced_links)

    def find_downstream_tables(self, table: str) -> set[str]:
        return self._find_connected_tables(table, self._sliced_targets)

    def find_upstream_tables(self, table: str) -> set[str]:
        return self._find_connected_tables(table, self._sliced_sources)

    def sort_by_degree(self, tables: Iterable[str]) -> list[str]:
        """Return `tables` with the most linked first."""
        return sorted(tables, key=lambda t: (-len(self.sources.get(t, ())) - len(self.targets.get(t, ())), t))

    def _find_connected_tables(self, table: str, adjacency: Mapping[str, list[str]]) -> set[str]:
        nodes = find_reachable([table, *self._slices.slices_by_base.get(table, ())], adjacency.get)
        return {self._slices.base_ids.get(node, node) for node in nodes} - {table}


def split_words(name: str | None) -> list[str]:
    """Return the upper-case words of `name`, without the directory of a file."""
    return re.findall(r"[^\W_]+", re.split(r"[/\\]", name or "")[-1].upper())
