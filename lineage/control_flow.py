"""What a job does to tables, in order, and how each statement restricts the rows that it reads."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from lineage.graphs import group_pairs
from lineage.identity import FieldRef, TableRef


class TableScan(Struct, frozen=True, array_like=True, cache_hash=True, gc=False):
    """One occurrence of a table in a statement."""

    table: TableRef
    columns: frozenset[str]  # those named by the conditions that restrict this occurrence
    named_columns: frozenset[str] = frozenset()  # all that are named, if some may reach no value or condition


def build_scans(fields: Iterable[FieldRef]) -> set[TableScan]:
    """Return the scans of a generated query that selects `fields`. A file is not queried."""
    names_by_table = group_pairs((field.table, field.name) for field in fields if not field.table.is_file)
    return {TableScan(table, frozenset(), frozenset(names)) for table, names in names_by_table.items()}


class FlowNode(Struct, frozen=True, omit_defaults=True):
    """A statement, or a point where paths join. What happens within one node has no known order."""

    predecessors: tuple[int, ...] = ()  # indexes in the flow
    emptied: frozenset[TableRef] = frozenset()  # the tables that it certainly empties or creates
    queries: frozenset[TableScan] = frozenset()  # reads into variables and cursors
    calls: tuple[str, ...] = ()  # ids of the jobs that it certainly runs
    optional_calls: tuple[str, ...] = ()  # ids of the jobs that it may run


# A control-flow graph. The first node is the entry, and the last is the exit.
ControlFlow = tuple[FlowNode, ...]


def append_flow(nodes: list[FlowNode], flow: Iterable[FlowNode]) -> None:
    """Extend `nodes` so that the entry of `flow` follows their exit."""
    offset = len(nodes)
    for index, node in enumerate(flow):
        predecessors = node.predecessors if index or not offset else (*node.predecessors, -1)
        nodes.append(replace(node, predecessors=tuple(offset + other for other in predecessors)))


def find_emptied_tables(flow: ControlFlow) -> frozenset[TableRef]:
    """Return the tables that every path through `flow` empties."""
    emptied: list[frozenset[TableRef] | None] = []  # None for an unreachable node
    for index, node in enumerate(flow):
        before = [
            tables for other in node.predecessors if other < index and (tables := emptied[other]) is not None
        ]
        emptied.append(
            frozenset.intersection(*before) | node.emptied if before else None if index else node.emptied
        )
    return (emptied[-1] if emptied else None) or frozenset()


def merge_flows(flows: Iterable[ControlFlow]) -> tuple[ControlFlow, list[int]]:
    """Return a flow that runs any one of `flows`, and the index at which each of them starts in it."""
    nodes, offsets, exits = [FlowNode()], [], []
    for flow in flows:
        offsets.append(len(nodes))
        append_flow(nodes, flow or [FlowNode()])
        nodes[offsets[-1]] = replace(nodes[offsets[-1]], predecessors=(0,))
        exits.append(len(nodes) - 1)
    return (*nodes, FlowNode(tuple(exits))), offsets
