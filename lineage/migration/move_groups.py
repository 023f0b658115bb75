"""Groups the tables and jobs that have to migrate together, in dependency order."""

from collections import Counter
from collections.abc import Iterator

import rustworkx as rx

from lineage.annotations.derived.links import get_values_by_id
from lineage.derivation import TABLE_LINK_FRAMES, declare_step, select_frames
from lineage.graphs import find_reachable, group_pairs
from lineage.migration.job_names import map_job_names
from lineage.precomputed.frames import assign_integer_columns, assign_string_columns, iter_endpoints
from lineage.snapshot import Snapshot, build_frame, get_column_values, iter_rows

_Node = tuple[str, str]  # label and id
_Edge = tuple[_Node, _Node]  # the first has to move no later than the second


@declare_step(
    inputs={
        "Table": "id role",
        "Job": "id name",
        "Interface": "id operation",
        **TABLE_LINK_FRAMES,
        **select_frames("Interface-BELONGS_TO-Job", "Job-CALLS-Job"),
    },
    outputs={"Table": "move_group", "Job": "move_group short_name", **select_frames("MoveGroup")},
)
def derive_move_groups(snapshot: Snapshot) -> Snapshot:
    """A group is a strongly connected component: a job and a table that it fills each need the other."""
    edges = set(_iter_edges(snapshot))
    nodes = sorted({node for edge in edges for node in edge})
    indexes = {node: index for index, node in enumerate(nodes)}
    graph: rx.PyDiGraph[_Node, None] = rx.PyDiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from_no_data([(indexes[first], indexes[second]) for first, second in edges])
    groups = sorted(sorted(nodes[i] for i in members) for members in rx.strongly_connected_components(graph))
    group_indexes = {node: index for index, members in enumerate(groups) for node in members}
    pairs = {(group_indexes[first], group_indexes[second]) for first, second in edges}
    dependencies = [(first, second) for first, second in pairs if first != second]
    condensed: rx.PyDiGraph[int, None] = rx.PyDiGraph()
    condensed.add_nodes_from(range(len(groups)))
    condensed.add_edges_from_no_data(dependencies)

    numbers: dict[int, int] = {}
    job_names = map_job_names(snapshot)
    rows, reasons = [], _explain_groups(edges, group_indexes, job_names)
    for wave, generation in enumerate(rx.topological_generations(condensed), 1):
        for index in sorted(generation, key=lambda index: (-len(groups[index]), index)):
            numbers[index] = number = len(numbers) + 1
            earlier = sorted(numbers[other] for other in condensed.predecessor_indices(index))
            after, reason = ", ".join(map(str, earlier)), reasons.get(index)
            rows.append({"id": str(number), "number": number, "wave": wave, "after": after, "reason": reason})
    by_node = {node: numbers[index] for node, index in group_indexes.items()}
    snapshot = snapshot | {"Job": assign_string_columns(snapshot["Job"], short_name=list(job_names.values()))}
    return {
        **{
            label: assign_integer_columns(
                snapshot[label],
                move_group=(by_node.get((label, key)) for key in get_column_values(snapshot[label], "id")),
            )
            for label in ("Table", "Job")
        },
        "MoveGroup": build_frame("MoveGroup", rows),
    }


def _iter_edges(snapshot: Snapshot) -> Iterator[_Edge]:
    """A job needs, but is not bound to, a control or work table or a table that it only deletes from."""
    shared = get_values_by_id(snapshot["Table"], "role")
    job_ids = dict(iter_endpoints(snapshot["Interface-BELONGS_TO-Job"]))
    operations = dict(iter_rows(snapshot["Interface"], "id", "operation"))
    fills = list(iter_endpoints(snapshot["Interface-FILLS-Table"]))
    for interface, table in fills:
        yield ("Table", table), ("Job", job_ids[interface])
        if table not in shared and operations[interface] != "delete":
            yield ("Job", job_ids[interface]), ("Table", table)
    written = {table for _, table in fills}
    for table, interface in iter_endpoints(snapshot["Table-USED_IN-Interface"]):
        if table in written:
            yield ("Table", table), ("Job", job_ids[interface])
    callees = group_pairs(iter_endpoints(snapshot["Job-CALLS-Job"]))
    for caller in find_reachable(job_ids.values(), callees.get):
        for callee in callees.get(caller, ()):
            yield ("Job", callee), ("Job", caller)


def _explain_groups(
    edges: set[_Edge], group_indexes: dict[_Node, int], job_names: dict[str, str]
) -> dict[int, str]:
    fills = [(job, table) for job, table in edges if (job[0], table[0]) == ("Job", "Table")]
    reasons: dict[int, list[str]] = {}
    for template, counts in (
        ("{1} jobs fill {0}", Counter(table for _, table in fills)),
        ("{0} fills {1} tables", Counter(job for job, _ in fills)),
    ):
        largest = {
            group_indexes[node]: node for node in sorted(counts, key=lambda node: (counts[node], node))
        }
        for index, node in largest.items():
            if counts[node] > 1:
                reasons.setdefault(index, []).append(
                    template.format(job_names.get(node[1], node[1]), counts[node])
                )
    bound: dict[_Node, list[_Node]] = {}
    for job, table in fills:
        bound.setdefault(job, []).append(table)
        bound.setdefault(table, []).append(job)
    sizes = Counter(group_indexes.values())
    for index, node in {index: node for node, index in group_indexes.items()}.items():
        if len(find_reachable([node], bound.get)) < sizes[index]:
            reasons.setdefault(index, []).append("its jobs depend on each other in a cycle")
    return {index: "; ".join(items) for index, items in reasons.items()}
