"""Answers name a shared table once, by its own id, on both stores."""

from contextlib import closing

import pytest

from cypher.execution import execute_question
from cypher.questions import load_questions
from lineage.precomputed.frames import assign_string_columns
from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from loaders.neo4j.store import Neo4jStore
from loaders.neo4j.target import Neo4jTarget
from pipelines.record import derive_properties
from tests.lineage.sharing.paths import define_procedure, define_tables, resolve_scripts
from tests.lineage.sharing.watermarks import TABLES, define_load

QUESTIONS = {question.name: question for question in load_questions()}
SCRIPT = TABLES + define_load("a", "x") + define_load("b", "y") + define_tables("c d p q w")
SCRIPT += "".join(
    define_procedure(
        f"load_{source}",
        f"delete from w; insert into w select * from {source}; insert into {target} select * from w;",
    )
    for source, target in ("cp", "dq")
)
SCRIPT += define_tables("e f r s u") + "create view inner_v as select * from u where k > 0;\n"
SCRIPT += "create view v as select * from inner_v;\n" + "".join(
    define_procedure(
        f"load_{source}",
        f"delete from u; insert into u select * from {source}; insert into {target} select * from v;",
    )
    for source, target in ("er", "fs")
)
SCRIPT += define_tables("item buyer plain dated") + (
    "update item set ts = (select max(ts) from buyer);\n"
    "insert into plain (k) select k from item;\n"
    "insert into dated select k, ts from item;\n"
)
# Slices change none of these answers.
UNCHANGED = [
    *("table-links", "field-links", "links", "tables", "fields", "structure", "undocumented", "unfilled"),
    *("cross-area", "names w", "names k", "describe w", "describe w.k", "describe k", "search w", "search k"),
    *("source-to-target w", "source-to-target p", "source-to-target marks", "origin w", "origin w.k"),
    *("flow w.k", "trail w.k", "freshness w", "impact w", "impact w.k", "path c w", "path w p", "path c w.k"),
    *("describe v", "describe v.k", "describe u", "search v", "source-to-target v", "origin v", "flow v.k"),
    *("impact u", "coverage", "unused", "unscheduled"),
    *("impact item", "origin item", "impact item.ts", "origin item.ts", "describe item", "origin dated"),
]
PRECISE = {
    "impact c": ("object effect", {("C", "start"), ("W", "loses part"), ("P", "loses all input")}),
    "impact c.k": ("object effect", {("C.K", "start"), ("W.K", "value"), ("P.K", "value")}),
    "impact a": ("object effect", {("A", "start"), ("MARKS", "loses part"), ("X", "loses all input")}),
    "impact marks": ("object effect", {("MARKS", "start"), ("X", "loses part"), ("Y", "loses part")}),
    "origin p": ("object note", {("P", None), ("W", None), ("C", "original source")}),
    "flow p.k": ("field kind", {("P.K", "identity"), ("W.K", "identity"), ("C.K", "source")}),
    "path c p": ("distance object", {(0, "C"), (1, "W"), (2, "P")}),
    "path c q": ("distance object", {(0, "C")}),
    "trail p.k": ("source target", {("C.K", "W.K"), ("W.K", "P.K")}),
    "impact e": ("object", {("E",), ("U",), ("INNER_V",), ("V",), ("R",)}),
    "flow r.k": ("field", {("R.K",), ("V.K",), ("INNER_V.K",), ("U.K",), ("E.K",)}),
    "impact buyer": ("object end_product", {("BUYER", None), ("ITEM", None), ("DATED", "table")}),
    "origin plain": ("object", {("PLAIN",), ("ITEM",)}),
    "control-tables": (
        "object role writers slices",
        {("MARKS", "control", 2, 2), ("W", "work", 2, 2), ("U", "work", 2, 2)},
    ),
}


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return derive_properties(resolve_scripts(tmp_path_factory.mktemp("sql"), SCRIPT).snapshot)


def open_embedded_store(snapshot, directory):
    build_store(snapshot, directory / "graph")
    return closing(EmbeddedStore(directory / "graph"))


@pytest.fixture(scope="module")
def store(snapshot, tmp_path_factory):
    with open_embedded_store(snapshot, tmp_path_factory.mktemp("sliced")) as opened:
        yield opened


@pytest.fixture(scope="module")
def unsliced_store(snapshot, tmp_path_factory):
    nulls = [None] * len(snapshot["Interface"])
    interfaces = assign_string_columns(snapshot["Interface"], fills_slice=nulls, reads_slices=nulls)
    with open_embedded_store(
        snapshot | {"Interface": interfaces}, tmp_path_factory.mktemp("plain")
    ) as opened:
        yield opened


def ask_question(store, command):
    name, *arguments = command.split()
    return execute_question(store, QUESTIONS[name], arguments)


@pytest.mark.parametrize("command", UNCHANGED)
def test_slices_add_no_rows_and_hide_none(store, unsliced_store, command):
    assert ask_question(store, command).rows == ask_question(unsliced_store, command).rows


@pytest.mark.parametrize("command", PRECISE)
def test_an_answer_holds_only_true_paths(store, command):
    columns, expected = PRECISE[command]
    rows = [
        tuple(row[column] for column in columns.split()) for row in ask_question(store, command).to_records()
    ]
    assert (set(rows), len(rows)) == (expected, len(expected))


def test_a_plain_pattern_is_as_precise(store):
    query = "MATCH (:`Table` {id: 'C'})-[:USED_IN|FILLS*]->(t:`Table`) RETURN DISTINCT t.name ORDER BY t.name"
    assert store.run_query(query, {}).rows == [["P"], ["W"]]


def test_neo4j_gives_the_same_answers(snapshot, store, neo4j):
    with Neo4jTarget(neo4j.uri) as target:
        target.load_snapshot(snapshot, "revision", "workspace")
    with closing(Neo4jStore(neo4j.uri, "")) as server:
        for command in ("origin w", "tables", *PRECISE):
            assert ask_question(server, command).rows == ask_question(store, command).rows, command


@pytest.mark.parametrize(
    ("command", "expected"), [("impact a", True), ("origin x", True), ("impact c", False)]
)
def test_an_answer_names_a_detected_control_table_that_cuts_its_paths(store, command, expected):
    notes = ask_question(store, command).notes
    assert any("control table" in note and "MARKS" in note for note in notes) == expected
