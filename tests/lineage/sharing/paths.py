"""What plain path patterns find in the graph that the stores hold."""

import rustworkx as rx

from lineage.model import FLOWS
from lineage.precomputed.slices import add_slices
from lineage.snapshot import iter_rows
from tests.support.lineage import resolve_graph


class StoredGraph:
    """A slice is reported under the id of its base."""

    def __init__(self, snapshot):
        self.snapshot, sliced = snapshot, add_slices(snapshot)
        self._graph, self._indexes, self._base_ids = rx.PyDiGraph(), {}, {}
        for label in ("Table", "Field", "Interface", "Mapping"):
            for (node,) in iter_rows(sliced[label], "id"):
                self._indexes[node] = self._graph.add_node((label, node))
        for label in ("Table", "Field"):
            self._base_ids |= {node: base or node for node, base in iter_rows(sliced[label], "id", "base_id")}
        for relationship in FLOWS:
            for start, end in iter_rows(sliced[relationship.frame], "start", "end"):
                self._graph.add_edge(self._indexes[start], self._indexes[end], None)

    def find_downstream_ids(self, start, label="Table"):
        nodes = (self._graph[index] for index in rx.descendants(self._graph, self._indexes[start]))
        return {self._base_ids[node] for node_label, node in nodes if node_label == label} - {start}

    def get_roles(self):
        return {table: role for table, role in iter_rows(self.snapshot["Table"], "id", "role") if role}


def resolve_scripts(directory, *scripts, **config):
    """The scripts are named 0.sql, 1.sql and so on."""
    for number, text in enumerate(scripts):
        (directory / f"{number}.sql").write_text(text)
    return StoredGraph(resolve_graph(directory, **config).snapshot)


def define_procedure(name, body, declarations=""):
    return f"create procedure {name} is {declarations} begin {body} end;\n/\n"


def define_tables(names, columns="k number, ts date"):
    return "".join(f"create table {name} ({columns});\n" for name in names.split())
