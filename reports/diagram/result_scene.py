"""The scene that shows an answer."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from cypher.execution import QueryResult
from reports.diagram.result_graph import ResultGraph, build_result_graph, iter_graph_elements
from reports.diagram.scene import CONDITION, VALUE, Scene, SceneLink, compute_levels
from reports.diagram.table_graph import TableGraph
from reports.impact_summary import SEVERITY_RANKS

_TRANSFORM_LABELS = ("Interface", "Mapping")


def build_scene(result: QueryResult, table_graph: TableGraph) -> Scene | None:
    """None if `result` has no links between tables or fields."""
    qualify_name = cache(table_graph.qualify_name)
    qualified = (
        SceneLink(qualify_name(source), qualify_name(target), interfaces, role)
        for source, target, interfaces, role in _iter_links(result)
    )
    links = [link for link in qualified if link.source and link.target]
    if not links:
        return None
    start_ids = [name for name in result.resolved_ids.values() if qualify_name(name)]  # a Scope has no card
    pinned = [table_graph.get_table(name).id for name in start_ids]
    pairs = {(table_graph.get_table(link.source).id, table_graph.get_table(link.target).id) for link in links}
    levels = compute_levels(pinned[0] if pinned else "", pairs)
    start = next(iter(start_ids), "")
    if not start and result.resolved_ids:
        distances = dict(zip(result.get_column("object"), result.get_column("distance"), strict=False))
        levels = {table: int(str(distances.get(table) or 0)) for table in levels}
    rows = zip(result.get_column("object"), result.get_column("severity"), strict=False)
    severities = {str(table): str(severity) for table, severity in rows if severity in SEVERITY_RANKS}
    if all(link.source in levels and link.target in levels for link in links):
        return Scene(levels, links, (), start, pinned=pinned, severities=severities)
    trail = [link._replace(role=CONDITION) if link.target in levels else link for link in links]
    return Scene(levels, (), trail, start, pinned=pinned, severities=severities)


def _iter_links(result: QueryResult) -> Iterator[SceneLink]:
    graph = build_result_graph(result)
    if any(node.label for node in graph.nodes.values()):
        yield from _collapse_transforms(graph)
        yield from _iter_feeds(result)
        return
    roles = dict(sorted(_iter_roles(result)))  # where a link is both, the value wins
    for start, end, text in graph.edges:
        yield SceneLink(start, end, tuple(text.splitlines()[:1]), roles.get((start, end), VALUE))


def _iter_roles(result: QueryResult) -> Iterator[tuple[tuple[str, str], str]]:
    """The role of each (source, target) pair, if `result` distinguishes conditions from values."""
    if {"via", "used_as"}.isdisjoint(result.columns):
        return
    upstream = result.question.name.startswith("origin")
    for row in result.to_records():
        if isinstance(name := row.get("object"), str) and isinstance(via := row.get("via"), list):
            yield from (
                ((name, other) if upstream else (other, name), _get_role(row)) for other in map(str, via)
            )
        elif use := row.get("used_as"):
            yield (str(row.get("source")), str(row.get("target"))), VALUE if use == VALUE else CONDITION


def _get_role(row: dict[str, object]) -> str:
    """Empty if `row` summarizes several links without saying which carry values."""
    uses, via = row.get("used_as"), row["via"]
    if row.get("effect") == CONDITION or (isinstance(uses, list) and uses and VALUE not in uses):
        return CONDITION
    return VALUE if uses == [VALUE] or (isinstance(via, list) and len(via) == 1) else ""


def _iter_feeds(result: QueryResult) -> Iterator[SceneLink]:
    for link in iter_graph_elements(result.rows):
        if link.get("_type") == "FEEDS" and link["_start"] and link["_end"]:
            role = VALUE if link["kind"] in ("table", VALUE) else CONDITION
            yield SceneLink(
                link["_start"], link["_end"], tuple(link.get("interfaces", "").splitlines()), role
            )


def _collapse_transforms(graph: ResultGraph) -> Iterator[SceneLink]:
    """Link sources directly to targets, bypassing the Interface and Mapping nodes between them."""
    targets = defaultdict(list)
    for step, target, kind in graph.edges:
        if kind == "FILLS":
            targets[step].append(target)
    for source, step, kind in graph.edges:
        if (
            graph.nodes[step].label in _TRANSFORM_LABELS
            and graph.nodes[source].label not in _TRANSFORM_LABELS
        ):
            role, name = VALUE if kind == "USED_IN" else CONDITION, graph.nodes[step].lines[0]
            yield from (SceneLink(source, target, (name,), role) for target in targets[step])
