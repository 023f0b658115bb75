"""Which tables get no rows, or no new rows, when another has none: EMPTIES and STARVES.

A table has rows if any branch of any of its loads has, and a branch needs rows in all its tables. One table
therefore implies another if every branch depends on it, directly or not. Only the nearest such tables are
stored, so the paths of these relationships are the whole answer.

A stale table still has rows to join, so it implies less than an empty one, and has a node of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import rustworkx as rx

from lineage.graphs import find_reachable, group_pairs
from lineage.impact.scopes import ScopeIndex
from lineage.model import RELATIONSHIPS
from lineage.precomputed.frames import build_relationship_frame, iter_endpoints
from lineage.precomputed.slices import SliceIndex
from lineage.snapshot import Snapshot, build_frame, filter_rows, iter_rows


@dataclass(frozen=True, slots=True)
class _Stale:
    """The state of `node` in which it gets no new rows."""

    node: _Node


# The id of a table or a scope, or a shared table as one reader sees it: its id and those of some slices.
type _Node = str | tuple[str, ...]
type _State = _Node | _Stale  # a plain node stands for being empty
type _Branch = frozenset[_State]  # it adds no row if any of these holds

INSERTING_OPERATIONS = ("insert", "replace", "merge", "create", "view")


def derive_starvation(snapshot: Snapshot, scopes: ScopeIndex) -> Snapshot:
    loads = _LoadIndex(snapshot, scopes)
    parents: dict[_State, set[_State]] = defaultdict(set)
    for table, table_scopes in scopes.by_table.items():
        parents[table].update(table_scopes)
    for node in loads.writers:
        parents[_Stale(node)].add(node)
        if isinstance(node, tuple):
            parents[node].add(node[0])
            parents[_Stale(node)].add(loads.get_stale_state(node[0]))
    for is_emptiness in (True, False):
        branches = {
            node if is_emptiness else _Stale(node): node_branches
            for node in loads.writers
            if (node_branches := loads.get_branches(node, is_emptiness=is_emptiness))
        }
        _add_implications(parents, branches, ignores_cycles=not is_emptiness)
    return _build_frames(parents, {table for (table,) in iter_rows(snapshot["Table"], "id")})


def _build_frames(parents: Mapping[_State, set[_State]], table_ids: set[str]) -> Snapshot:
    def get_node(state: _State) -> tuple[str, str]:
        """Return the label and the id."""
        if isinstance(state, _Stale):
            return "StaleTable", f"stale:{state.node}"
        return "Table" if state in table_ids else "Scope", str(state)

    pairs = group_pairs(
        (f"{start_label}-{'EMPTIES' if end_label == 'Table' else 'STARVES'}-{end_label}", (start, end))
        for pair in _iter_stored_pairs(parents)
        for (start_label, start), (end_label, end) in [map(get_node, pair)]
    )
    stale_tables = sorted(s.node for s in parents if isinstance(s, _Stale) and isinstance(s.node, str))
    frames = {
        "StaleTable": build_frame("StaleTable", [{"id": f"stale:{t}", "stale_id": t} for t in stale_tables])
    }
    for frame, relationship in RELATIONSHIPS.items():
        if relationship.type in ("EMPTIES", "STARVES"):
            frames |= build_relationship_frame(frame, pairs[frame])
    return frames


def _find_lookups(snapshot: Snapshot) -> set[tuple[str, str]]:
    """Return (table, interface) wherever the interface joins the table on its whole primary key."""
    fields, conditions = snapshot["Field"], snapshot["Field-CONTROLS-Interface"]
    key_tables = dict(iter_rows(fields[fields["is_key"].fillna(False)], "id", "table_id"))
    key_sizes = Counter(key_tables.values())
    joins = filter_rows(filter_rows(conditions, "role", ["join"]), "start", list(key_tables))
    counts = Counter((key_tables[field], interface) for field, interface in set(iter_endpoints(joins)))
    return {pair for pair, count in counts.items() if count == key_sizes[pair[0]]}


class _LoadIndex:
    """The interfaces that add rows to each node, and their branches."""

    def __init__(self, snapshot: Snapshot, scopes: ScopeIndex) -> None:
        self._scopes, self._slices = scopes, SliceIndex(snapshot)
        self._lookups = _find_lookups(snapshot)
        self._jobs = dict(iter_endpoints(snapshot["Interface-BELONGS_TO-Job"]))
        self._controls = {t for t, role in iter_rows(snapshot["Table"], "id", "role") if role == "control"}
        interfaces = list(iter_rows(snapshot["Interface"], "id", "operation", "reloads"))
        inserting = {interface for interface, operation, _ in interfaces if operation in INSERTING_OPERATIONS}
        self._creating = {interface for interface, operation, _ in interfaces if operation == "create"}
        # A workspace of format 1 has no `reloads`.
        self._reloading = {
            interface
            for interface, operation, reloads in interfaces
            if (operation in ("replace", "create", "view") if reloads is None else reloads)
        }
        guards = iter_rows(snapshot["Interface"], "id", "reload_guards")
        self._reload_guards = {interface: text.split("\n") for interface, text in guards if text}
        fills = iter_endpoints(snapshot["Interface-FILLS-Table"])
        self._table_writers = group_pairs((table, item) for item, table in fills if item in inserting)
        self.writers: dict[_Node, list[str]] = {}
        self.writers.update(self._table_writers.items())
        self._reads: dict[str, list[tuple[_Node, bool | None, str | None]]] = defaultdict(list)
        reads = iter_rows(snapshot["Table-USED_IN-Interface"], "start", "end", "required", "branches")
        for table, interface, is_required, numbers in reads:
            if interface in inserting:
                self._reads[interface].append((self._add_source(table, interface), is_required, numbers))

    def _add_source(self, table: str, interface: str) -> _Node:
        if table not in self._slices.slices_by_base:
            return table
        node = (table, *self._slices.get_read_slices(table, interface))
        if node not in self.writers:
            filled = {None, *node}
            writers = self._table_writers[table]
            self.writers[node] = [item for item in writers if self._slices.filled_slices.get(item) in filled]
        return node

    def get_branches(self, node: _Node, *, is_emptiness: bool) -> set[_Branch]:
        """Return no branch if `node` does not depend on its sources in the sense of `is_emptiness`."""
        writers, table = self.writers[node], _get_table_id(node)
        reloading_jobs = {self._jobs[item] for item in writers if item in self._reloading}
        if not reloading_jobs and (is_emptiness or table in self._controls):
            return set()
        # Constant rows count where a reload inserts them. Elsewhere they are seed data, inserted once.
        # CREATE TABLE AS without a source only copies a structure.
        loads = [
            item
            for item in writers
            if item in self._reads or (self._jobs[item] in reloading_jobs and item not in self._creating)
        ]
        if any(item in self._reads for item in loads):
            writers = loads
        branches: set[_Branch] = set()
        for interface in writers:
            # Without rows in a guard the target is not emptied, so it only goes stale.
            guards = self._reload_guards.get(interface, ()) if is_emptiness else ()
            for all_sources in self._list_interface_branches(interface):
                branch = {item for item in all_sources if _get_table_id(item) not in guards}
                sources = {item for item in branch if _get_table_id(item) != table}
                if sources or not branch or len(writers) == 1 or isinstance(node, tuple):
                    sources = sources if isinstance(node, str) else branch - {node}
                    blockers = frozenset((*sources, *self._scopes.by_interface.get(interface, ())))
                    if is_emptiness or not sources:
                        branches.add(blockers)
                    else:  # new rows can still look up the old ones of a stale table by its key
                        drivers = {s for s in sources if (_get_table_id(s), interface) not in self._lookups}
                        branches.add(blockers.union(map(self.get_stale_state, drivers or sources)))
        return branches

    def get_stale_state(self, node: _Node) -> _State:
        """A node that nothing loads is stale only by being empty."""
        return _Stale(node) if node in self.writers else node

    def _list_interface_branches(self, interface: str) -> list[set[_Node]]:
        reads = self._reads.get(interface, ())
        required = {node for node, is_required, _ in reads if is_required}
        numbered: dict[_Node, set[_Node]] = defaultdict(set)
        for node, is_required, numbers in reads:
            for number in [node] if is_required is None else numbers.split(",") if numbers else ():
                numbered[number].add(node)
        return [required | nodes for nodes in numbered.values()] or [required]


def _get_table_id(node: _Node) -> str:
    return node if isinstance(node, str) else node[0]


def _add_implications(
    parents: dict[_State, set[_State]], branches: Mapping[_State, set[_Branch]], *, ignores_cycles: bool
) -> None:
    """Add to `parents` the nearest nodes on which all the `branches` of each node depend."""
    for node, node_branches in branches.items():
        parents[node] |= frozenset.intersection(*node_branches)
    for component in _iter_components(branches):
        unions = [node for node in component if len(branches.get(node, ())) > 1]
        has_changed = True
        while has_changed:
            has_changed = False
            for node in unions:
                is_cyclic = ignores_cycles and len(component) > 1
                common = _find_common_ancestors(node if is_cyclic else None, branches[node], parents)
                if added := common - parents[node] - {node}:
                    parents[node] |= added
                    has_changed = len(component) > 1


def _iter_components(branches: Mapping[_State, set[_Branch]]) -> Iterator[list[_State]]:
    """Yield the strongly connected components, sources first."""
    nodes = list(branches)
    indexes = {node: index for index, node in enumerate(nodes)}
    graph: rx.PyDiGraph[None, None] = rx.PyDiGraph()
    graph.add_nodes_from([None] * len(nodes))
    for node, node_branches in branches.items():
        sources = frozenset[_State]().union(*node_branches, _list_whole_tables(node))
        graph.add_edges_from_no_data(sorted((indexes[node], indexes[s]) for s in sources if s in indexes))
    for members in rx.strongly_connected_components(graph):
        yield [nodes[index] for index in sorted(members)]


def _list_whole_tables(state: _State) -> list[_State]:
    """For a reader's part of a shared table, return that state of the whole table."""
    if isinstance(state, _Stale):
        return [_Stale(state.node[0])] if isinstance(state.node, tuple) else []
    return [state[0]] if isinstance(state, tuple) else []


def _find_common_ancestors(
    cycle_node: _State | None, branches: set[_Branch], parents: Mapping[_State, set[_State]]
) -> set[_State]:
    """Return the nearest. A branch that depends on `cycle_node` brings it no new rows, and is ignored."""
    common: set[_State] | None = None
    sources: set[_State] = set()
    for branch in branches:
        ancestors = set(find_reachable(branch, parents.get))
        if cycle_node not in ancestors:
            common = ancestors if common is None else common & ancestors
            sources |= branch
            if not common:
                break
    if not common:
        return set()
    shared = common
    return shared.intersection(find_reachable(sources, lambda n: None if n in shared else parents.get(n)))


def _iter_stored_pairs(parents: Mapping[_State, set[_State]]) -> Iterator[tuple[_State, _State]]:
    """Yield (parent, state). A reader's part of a shared table is replaced by its own parents."""
    parts = {state: nodes for state, nodes in parents.items() if _list_whole_tables(state)}
    for state, nodes in parents.items():
        if state not in parts:
            for parent in find_reachable(nodes, parts.get):
                if parent not in parts and parent != state:
                    yield parent, state
