"""Expected answers, computed with networkx and sets, without anything that is precomputed."""

import networkx as nx

from tests.support.lineage import LineageGraph


class ReferenceSearch:
    def __init__(self, snapshot):
        rows = LineageGraph(snapshot).get_rows
        self.table_by_field = dict(rows("Field", "id", "table_id"))
        self.tables = [table for (table,) in rows("Table", "id")]
        target = dict(
            rows("Interface-FILLS-Table", "start", "end") + rows("Mapping-FILLS-Field", "start", "end")
        )
        interface = dict(rows("Interface", "id", "name"))
        interface |= {m: interface[i] for m, i in rows("Mapping-BELONGS_TO-Interface", "start", "end")}
        uses = [(*endpoints, "table") for endpoints in rows("Table-USED_IN-Interface", "start", "end")]
        uses += [(*endpoints, "value") for endpoints in rows("Field-USED_IN-Mapping", "start", "end")]
        for label in ("Interface", "Mapping"):
            uses += rows(f"Field-CONTROLS-{label}", "start", "end", "role")
        self.links = [(source, target[step], role, interface[step]) for source, step, role in uses]
        self.full_graph = self._build_graph(lambda *link: True)
        self.value_graph = self._build_graph(lambda source, target, role: role == "value")
        self.same_level_graph = self._build_graph(
            lambda source, target, role: self.is_field(source) == self.is_field(target)
        )
        self.calculations = [
            (target[m], interface[m], text) for m, text in rows("Mapping", "id", "expression")
        ]

    def is_field(self, name):
        return name in self.table_by_field

    def compute_impact(self, start):
        distances = nx.single_source_shortest_path_length(self.full_graph, start)
        if self.is_field(start):
            value_fields = nx.descendants(self.value_graph, start)
            effect = {n: "value" if n in value_fields else "condition" for n in distances if self.is_field(n)}
            default_effect = "rows"
        else:
            effect, default_effect = (
                dict.fromkeys(self.find_reachable_without(start), "loses part"),
                "loses all input",
            )
        return {
            name: (
                distance,
                effect.get(name, default_effect) if distance else "start",
                *self._list_incoming_links(name, distances),
            )
            for name, distance in distances.items()
        }

    def find_reachable_without(self, removed_table):
        sources = [table for table in self.tables if set(self.same_level_graph.pred[table]) <= {table}]
        subgraph = nx.restricted_view(self.same_level_graph, [removed_table], [])
        return {name for layer in nx.bfs_layers(subgraph, set(sources) - {removed_table}) for name in layer}

    def compute_origin(self, start):
        distances = nx.single_source_shortest_path_length(self.same_level_graph.reverse(copy=False), start)
        value_fields, results = nx.ancestors(self.value_graph, start), {}
        for name, distance in distances.items():
            outgoing = [link for link in self.links if link[0] == name and link[1] in distances]
            effect = "value" if name in value_fields else "condition" if self.is_field(name) else None
            lists = (sorted({link[index] for link in outgoing}) for index in (1, 3))
            results[name] = (distance, effect if distance else "start", *lists)
        return results

    def compute_flow(self, start):
        distances = nx.single_source_shortest_path_length(self.value_graph.reverse(copy=False), start)
        return sorted(
            (distances[calculation[0]] + 1, *calculation)
            for calculation in self.calculations
            if calculation[0] in distances
        )

    def compute_path(self, first, last):
        starts = [first, *(self._list_fields(first) if self.is_field(last) else ())]
        distances = {
            name: hops for hops, layer in enumerate(nx.bfs_layers(self.full_graph, starts)) for name in layer
        }
        endpoints = {last, *self._list_fields(last)} & distances.keys()
        ancestors = {first}.union(endpoints, *(nx.ancestors(self.full_graph, end) for end in endpoints))
        return {
            name: (distances[name], *self._list_incoming_links(name, distances))
            for name in ancestors & distances.keys()
        }

    def _list_incoming_links(self, name, reachable):
        links = [link for link in self.links if link[1] == name and link[0] in reachable]
        return (sorted({link[index] for link in links}) for index in (0, 3))

    def _list_fields(self, table):
        return [name for name, owner in self.table_by_field.items() if owner == table]

    def _build_graph(self, predicate):
        graph = nx.DiGraph(link[:2] for link in self.links if predicate(*link[:3]))
        graph.add_nodes_from([*self.tables, *self.table_by_field])
        return graph
