"""The diagram matches the graph: grouping loses nothing, and every edge has the right direction."""

from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cypher.execution import execute_question
from cypher.questions import find_question
from pipelines.config import Config
from pipelines.stores import open_store
from reports.diagram.columns import assign_columns
from reports.diagram.drawing import build_drawing
from reports.diagram.grouping import group_tables
from reports.diagram.result_scene import build_scene
from reports.diagram.scene import Scene, SceneLink, compute_levels
from reports.diagram.table_graph import TableGraph, TableSummary


@pytest.fixture(scope="module")
def scene(workspace):
    with open_store(workspace, Config()) as store:
        yield lambda question, *names: build_scene(
            execute_question(store, find_question(question), names), TableGraph(store)
        )


def collect_endpoints(links):
    return {(link.source, link.target) for link in links}


@pytest.mark.parametrize(
    "ask_arguments", ["origin sales", "origin-graph sales", "path feed sales", "path-graph feed sales"]
)
def test_a_result_scene_has_the_table_links(scene, ask_arguments):
    actual_scene = scene(*ask_arguments.split())
    assert not actual_scene.trail
    assert collect_endpoints(actual_scene.links) == {
        ("SRC.FEED", "SRC.ORDERS"),
        ("SRC.ORDERS", "STG.ORDERS_CLEAN"),
        ("STG.ORDERS_CLEAN", "DW.SALES"),
    }


@pytest.mark.parametrize("question", ["flow", "origin", "origin-graph"])
def test_a_result_scene_has_the_field_links(scene, question):
    assert {(link.source, link.target, link.role) for link in scene(question, "revenue").trail} == {
        ("SRC.ORDERS.AMOUNT", "STG.ORDERS_CLEAN.AMOUNT", "value"),
        ("STG.ORDERS_CLEAN.AMOUNT", "DW.SALES.REVENUE", "value"),
    }


@pytest.mark.parametrize("question", ["impact", "impact-graph", "trail"])
def test_a_filter_is_drawn_as_a_condition(scene, question):
    trail = scene(question, "status").trail
    assert {link.role for link in trail} == {"condition"}
    assert ("SRC.ORDERS.STATUS", "STG.ORDERS_CLEAN") in collect_endpoints(trail)


@pytest.mark.parametrize("ask_arguments", ["coverage", "impact lonely", "search sales", "reports sales"])
def test_a_result_without_links_has_no_diagram(scene, ask_arguments):
    assert scene(*ask_arguments.split()) is None


def test_a_source_layer_is_placed_before_layers_that_it_does_not_feed():
    zones, edges = ["staging", "core", "source", "mart"], {(0, 1), (1, 3), (2, 3)}
    assert assign_columns(zones, edges, layers=["source", "staging", "core", "mart"])[0] == [1, 2, 0, 3]


@given(st.lists(st.sampled_from("ABCD"), min_size=1, max_size=9), st.data())
def test_linked_cards_share_no_column_and_keep_to_their_band(zones, data):
    cards = st.integers(0, len(zones) - 1)
    edges = data.draw(st.sets(st.tuples(cards, cards)))
    if without_loops := data.draw(st.booleans()):
        edges = {(a, b) for a, b in edges if a > b}
    columns, bands = assign_columns(zones, edges, data.draw(st.sets(cards)))
    for a, b in edges:
        assert a == b or (columns[a] < columns[b] if without_loops else columns[a] != columns[b])
    for zone, column in zip(zones, columns, strict=True):
        assert [band.first <= column <= band.last for band in bands if zone in band.zones] == [True]


@settings(max_examples=40)
@given(st.integers(2, 400), st.integers(1, 40), st.integers(1, 400), st.integers())
def test_grouping_loses_no_table_and_no_link(count, zones, max_distance, seed):
    random = Random(seed)
    tables = {f"T{n}": TableSummary(f"T{n}", f"T{n}", f"S{random.randrange(zones)}") for n in range(count)}
    links = [SceneLink(f"T{random.randrange(max(0, n - max_distance), n)}", f"T{n}") for n in range(1, count)]
    table_graph = SimpleNamespace(get_table=lambda name: tables[name], zone_indexes={}, layers=[])
    drawing = build_drawing(
        Scene(compute_levels("T1", collect_endpoints(links)), links, start="T1"), table_graph
    )
    drawn_ids = [
        row["id"] for card in drawing["cards"] for row in (card["rows"] if card.get("group") else [card])
    ]
    assert sorted(drawn_ids) == sorted(tables)
    assert sum(edge["count"] for edge in drawing["wires"]) == len(links)
    assert len(drawing["cards"]) <= 61


@pytest.mark.parametrize(("reader_count", "expected_columns"), [(3, [0, 1, 2, 3]), (7, [0, *[1] * 7])])
def test_readers_that_feed_each_other_share_a_column_if_they_would_not_fit(reader_count, expected_columns):
    names = [f"T{n}" for n in range(reader_count + 1)]
    tables = {name: TableSummary(name, name, "S") for name in names}
    links = [SceneLink(*pair) for pair in {*(("T0", name) for name in names[1:]), *pairwise(names)}]
    table_graph = SimpleNamespace(get_table=tables.__getitem__, zone_indexes={}, layers=[])
    drawing = build_drawing(
        Scene(compute_levels("T0", collect_endpoints(links)), links, start="T0"), table_graph
    )
    assert [card["column"] for card in drawing["cards"]] == expected_columns
    assert len(drawing["wires"]) == len(links)


def test_a_large_impact_has_one_card_for_each_distance_and_severity():
    tables = [TableSummary(f"T{n}", f"T{n}", f"S{n}") for n in range(30)]
    levels = {table.id: 1 + n % 2 for n, table in enumerate(tables)}
    severities = {table.id: ("empty", "stale", "incomplete")[n % 3] for n, table in enumerate(tables)}
    groups = group_tables(tables, levels, (), severities)
    assert [len({(levels[t.id], severities[t.id]) for t in group}) for group in groups] == [1] * 6
