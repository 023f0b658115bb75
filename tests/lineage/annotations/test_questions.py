"""Expected results of the annotation questions, on both stores."""

from contextlib import closing

import pytest

from cypher.execution import execute_question
from cypher.questions import find_question
from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from loaders.neo4j.store import Neo4jStore
from loaders.neo4j.target import Neo4jTarget
from tests.lineage.annotations.sample_sheets import SHEETS
from tests.lineage.annotations.warehouse import build_annotated_graph

SALES, BOARD = "DW.SALES", "(reports).Board"
CASES = [
    (
        ("describe", "sales.amount"),
        "about value note",
        [
            ("kind", "field", ""),
            ("type", "NUMBER(14,2)", ""),
            ("definition", "Before tax", "inherited from SRC.ORDERS.AMOUNT"),
            ("steward", "Ann", "of its table"),
            ("layer", "core", ""),
            ("areas", "Selling", ""),
            ("findings", "fields not traced in Manual link", "may hide what reads it"),
            ("filled by", "load.sql", "v.amount"),
            ("feeds", "MART.TOTALS.AMOUNT", ""),
        ],
    ),
    (
        ("describe", "email"),
        "object about",
        [(f"{t}.EMAIL", "shares the name") for t in ("CRM.PEOPLE", SALES)],
    ),
    (("describe", "sale"), "about value", [("kind", "logical table"), ("held in", SALES)]),
    (
        ("structure", "TRADE"),
        "layer object from_layers note",
        [
            ("source", "SRC.ORDERS", [], None),
            ("staging", "STG.ORDERS", ["source"], None),
            ("staging", "STG.V_ORDERS", ["staging"], None),
            ("core", SALES, ["source", "staging"], "fed from outside the area"),
            ("mart", "MART.TOTALS", ["source", "core"], "fed from outside the area"),
        ],
    ),
    (("structure", "nowhere"), "object", []),
    (
        ("cross-area",),
        "flag object comes_from",
        [
            ("crosses areas", SALES, "People"),
            *(("several systems", table, "CRM, SRC") for table in (BOARD, "DW.EXPORT", SALES, "MART.TOTALS")),
        ],
    ),
    (("reports", "rates.rate"), "report items stewards", [("Board", ["Board / Turnover"], "Bea")]),
    (("reports", "budget"), "report items via", [("Board", ["Board / Plan"], ["DW.BUDGET"])]),
    (
        ("reports", "src.orders.cur"),
        "report via findings",
        [("Board", ["MART.TOTALS"], None), (None, [SALES], "fields not traced in Manual link")],
    ),
    (
        ("tagged", "PERSONAL DATA"),
        "hops object how stewards",
        [
            (0, "CRM.PEOPLE.EMAIL", "tagged", "Privacy"),
            (1, "DW.SALES.EMAIL", "copied", "Ann"),
            (2, "DW.EXPORT", "possibly", None),
            (2, "MART.TOTALS.DOMAIN", "calculated", "Tom"),
        ],
    ),
    (
        ("unfilled",),
        "object reason readers",
        [
            ("DW.SALES.SPARE", "no load fills it", 0),
            ("DW.SALES.VOIDED", "only NULL", 0),
            ("DW.BUDGET", "in core, but nothing fills it", 1),
        ],
    ),
    (
        ("undocumented", "selling"),
        "object lacks which",
        [
            (SALES, None, ["ID", "STATE", "NOTE", "EMAIL", "SPARE", "VOIDED"]),
            ("SRC.ORDERS", "definition", ["ID", "STATUS", "NOTE", "CUR"]),
            ("STG.ORDERS", "definition", ["ID", "STATUS", "NOTE"]),
            ("STG.V_ORDERS", "definition", ["ID", "STATUS", "NOTE"]),
        ],
    ),
    (
        ("truncation",),
        "copied into risk",
        [
            ("STG.ORDERS.NOTE", "DW.SALES.NOTE", "may not fit"),
            ("STG.ORDERS.AMOUNT", "DW.SALES.AMOUNT", "decimals are lost"),
        ],
    ),
    (("search", "net AM"), "object kind found_in", [("SRC.ORDERS.AMOUNT", "field", "business name")]),
    (("search", "was sold"), "object kind found_in", [(SALES, "table", "definition")]),
    (("search", "shipped"), "object kind", [("DW.SALES.STATE = OPEN", "code")]),
    (
        ("impact", "rates.rate"),
        "object layer stewards",
        [
            ("SRC.RATES.RATE", "source", None),
            ("MART.TOTALS.AMOUNT", "mart", "Tom"),
            (f"{BOARD}.Turnover", "report", "Bea"),
        ],
    ),
]
QUESTIONS = [ask_arguments for ask_arguments, *_ in CASES] + [
    ("structure",),
    ("undocumented",),
    *(
        ("describe", name)
        for name in ("sales", "sales.state", "v_orders", "src.orders", "board", "crm", "trade")
    ),
    *(("reports", name) for name in ("people", "board", "people.born")),
    ("search", "e"),
]


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    graph = build_annotated_graph(tmp_path_factory.mktemp("etl"), **SHEETS)
    assert graph.get_findings() == []
    return graph.snapshot


@pytest.fixture(scope="module")
def embedded(snapshot, tmp_path_factory):
    build_store(snapshot, path := tmp_path_factory.mktemp("store") / "graph.lbug")
    with closing(EmbeddedStore(path)) as store:
        yield store


def ask_question(store, question, *arguments):
    return execute_question(store, find_question(question), arguments)


@pytest.mark.parametrize(
    ("ask_arguments", "columns", "rows"), CASES, ids=[" ".join(case[0]) for case in CASES]
)
def test_annotation_questions_return_the_expected_rows(embedded, ask_arguments, columns, rows):
    assert [
        tuple(row[name] for name in columns.split())
        for row in ask_question(embedded, *ask_arguments).to_records()
    ] == rows


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("sales", ["manual link", "DW.SALES > DW.EXPORT", "By FTP"]),
        ("sales", ["field", "AMOUNT NUMBER(14,2)", "Before tax (inherited)"]),
        ("sales.state", ["code", "OPEN", "Not yet shipped"]),
        ("sales.state", ["code map", "O > OPEN", "from STG.ORDERS.STATUS"]),
        ("sales.email", ["tag", "Personal data", "copied from CRM.PEOPLE.EMAIL"]),
        ("v_orders", ["filled by", "V_ORDERS", "view, owned by Vic: Hides nothing"]),
        ("src.orders", ["system", "SRC", "The shop. Updated: daily."]),
        ("src.orders.amount", ["precision", "cents", ""]),
    ],
)
def test_describe_includes_the_annotation(embedded, name, row):
    assert row in [result_row[1:4] for result_row in ask_question(embedded, "describe", name).rows]


def test_both_stores_give_the_same_rows(snapshot, embedded, neo4j):
    with Neo4jTarget(neo4j.uri) as target:
        target.load_snapshot(snapshot, "revision", "workspace")
    with closing(Neo4jStore(neo4j.uri)) as neo4j_store:
        for ask_arguments in QUESTIONS:
            assert (
                ask_question(neo4j_store, *ask_arguments).rows == ask_question(embedded, *ask_arguments).rows
            ), ask_arguments
