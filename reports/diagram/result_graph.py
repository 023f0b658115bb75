"""Infers graph nodes and edges from the columns of a result."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from cypher.execution import QueryResult
from reports.cells import format_single_line

_ENDPOINT_COLUMNS = [
    [f"{end}_{part}" for part in ("schema", "table", "field")] for end in ("source", "target")
]

_Row = dict[str, Any]


class GraphNode(NamedTuple):
    lines: list[str]  # the name, then the row's cells
    label: str = ""  # the Cypher label, if any


class GraphEdge(NamedTuple):
    start: str
    end: str
    text: str = ""


class ResultGraph(NamedTuple):
    nodes: dict[str, GraphNode]
    edges: list[GraphEdge]

    def add_node(self, name: object, row: _Row | None = None, *excluded: str) -> str:
        """Get or create the node `name`, and add the cells of `row` except the `excluded` columns."""
        key = str(name)
        if key not in self.nodes:
            self.nodes[key] = GraphNode([key])
        if row:
            lines = self.nodes[key].lines
            lines += [line for line in _format_cells(row, *excluded) if line not in lines]
        return key


def build_result_graph(result: QueryResult) -> ResultGraph:
    """Edges follow the data flow. A row that describes no link becomes an isolated node."""
    graph = ResultGraph({}, [])
    add_row = _select_row_handler(result)
    for row in result.to_records():
        add_row(graph, row)
    return graph._replace(edges=list(dict.fromkeys(graph.edges)))


def _select_row_handler(result: QueryResult) -> Callable[[ResultGraph, _Row], None]:
    columns = set(result.columns)
    if {"object", "via"} <= columns:
        return partial(_add_neighbors, upstream=result.question.name.startswith("origin"))
    if {"field", "sources"} <= columns:
        return _add_calculation
    return _add_link if {"source_table", "target_table"} <= columns else _add_generic_row


def _add_generic_row(graph: ResultGraph, row: _Row) -> None:
    if isinstance(row.get("source"), str) and isinstance(row.get("target"), str):
        _add_edge(graph, row.pop("source"), row.pop("target"), row)
    elif parts := list(iter_graph_elements(list(row.values()))):
        _add_graph(graph, parts)
    else:
        graph.nodes[f"row {len(graph.nodes) + 1}"] = GraphNode(list(_format_cells(row)))


def _add_neighbors(graph: ResultGraph, row: _Row, *, upstream: bool) -> None:
    """With several neighbors, `row` does not map interfaces to edges, so the node lists them."""
    neighbors = _to_list(row["via"])
    edge_columns = ["interfaces"] if len(neighbors) == 1 else []
    node_key = graph.add_node(row["object"], row, "object", "via", "distance", *edge_columns)
    text = format_single_line(row.get("interfaces")) if edge_columns else ""
    for other in map(graph.add_node, neighbors):
        graph.edges.append(GraphEdge(node_key, other, text) if upstream else GraphEdge(other, node_key, text))


def _add_calculation(graph: ResultGraph, row: _Row) -> None:
    sources = _to_list(row["sources"])
    edge_columns = ["interface"] if sources else []
    node_key = graph.add_node(row["field"], row, "field", "sources", "distance", *edge_columns)
    graph.edges.extend(
        GraphEdge(graph.add_node(name), node_key, format_single_line(row.get("interface")))
        for name in sources
    )


def _add_link(graph: ResultGraph, row: _Row) -> None:
    source, target = (
        ".".join([format_single_line(part) for column in columns if (part := row.pop(column, None))])
        for columns in _ENDPOINT_COLUMNS
    )
    _add_edge(graph, source, target, row)


def _add_edge(graph: ResultGraph, source: object, target: object, rest: _Row) -> None:
    text = "\n".join(filter(None, map(format_single_line, rest.values())))
    graph.edges.append(GraphEdge(graph.add_node(source), graph.add_node(target), text))


def _add_graph(graph: ResultGraph, parts: list[_Row]) -> None:
    for node in (part for part in parts if "_label" in part):
        name = node.get("id") if node["_label"] in ("Table", "Field") else node.get("name")
        lines = [
            format_single_line(text) for text in (name or node.get("id"), node.get("expression")) if text
        ]
        graph.nodes[str(node.get("id"))] = GraphNode(lines, node["_label"])
    for link in (part for part in parts if "_type" in part):
        start, end = (graph.add_node(link[side] or "(not returned)") for side in ("_start", "_end"))
        graph.edges.append(GraphEdge(start, end, link.get("role") or link.get("interfaces") or link["_type"]))


def iter_graph_elements(value: object) -> Iterator[_Row]:
    if isinstance(value, dict) and ("_label" in value or "_type" in value):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from iter_graph_elements(part)


def _format_cells(row: _Row, *excluded: str) -> Iterator[str]:
    texts = ((name, format_single_line(value)) for name, value in row.items() if name not in excluded)
    return (f"{name}: {text}" for name, text in texts if text)


def _to_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []
