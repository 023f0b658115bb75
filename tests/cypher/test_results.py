"""Expected results of the built-in questions on the sample warehouse."""

from contextlib import closing

import pytest

from cypher.execution import execute_question
from cypher.questions import find_question
from lineage.errors import UsageError
from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from tests.loaders.graphs import build_snapshot


def select_cells(result, *columns):
    return [tuple(row[column] for column in columns) for row in result.to_records()]


def test_table_impact_lists_effects_and_workflows(ask):
    assert select_cells(
        ask("impact", "src.orders"), "object", "effect", "interfaces", "workflows", "findings"
    ) == [
        ("DB.SRC.ORDERS", "start", [], [], None),
        ("DB.STG.ORDERS", "loses all input", ["STAGE"], ["NIGHTLY"], None),
        ("DB.DW.SALES", "loses part", ["LOAD_SALES"], ["INNER", "NIGHTLY"], "Java in SUM_UP"),
        ("DB.DW.TOTALS", "loses part", ["SUM_UP"], [], None),  # its step is disabled
    ]


def test_filter_impact_continues_at_table_level(ask):
    assert select_cells(ask("impact", "status"), "distance", "object", "effect", "used_as") == [
        (0, "DB.SRC.ORDERS.STATUS", "start", []),
        (1, "DB.STG.ORDERS", "rows", ["filter"]),
        (2, "DB.DW.SALES", "rows", ["table"]),
        (3, "DB.DW.TOTALS", "rows", ["table"]),
    ]


def test_impact_through_a_lookup_key_is_a_condition(ask):
    assert select_cells(ask("impact", "src.orders.cur"), "object", "effect", "used_as")[1:] == [
        ("DB.STG.ORDERS.CUR", "value", ["value"]),
        ("DB.DW.SALES.EUR", "condition", ["lookup"]),
        ("DB.DW.TOTALS.TOTAL", "condition", ["value"]),
    ]


def test_origin_marks_original_sources(ask):
    assert select_cells(ask("origin", "totals"), "object", "note", "findings") == [
        ("DB.DW.TOTALS", None, "Java in SUM_UP"),
        ("DB.DW.SALES", None, None),
        ("DB.SRC.RATES", "original source", None),
        ("DB.STG.ORDERS", None, None),
        ("DB.SRC.ORDERS", "original source", None),
    ]
    assert select_cells(ask("origin", "sales.loaded"), "note") == [("loaded from no known source",)]


def test_flow_reports_constant_and_unfilled_fields(ask):
    constant, spare = ask("flow", "loaded"), ask("flow", "spare")
    assert (select_cells(constant, "kind", "expression"), constant.is_empty) == (
        [("constant", "SYSDATE")],
        False,
    )
    assert (select_cells(spare, "kind"), spare.notes[0]) == (
        [("not filled",)],
        "Nothing is known to calculate DB.DW.SALES.SPARE.",
    )


def test_an_empty_result_has_a_note_and_the_start_objects_findings(ask):
    result = ask("impact", "dw.region")
    assert select_cells(result, "object", "findings") == [("DB.DW.REGION", "dynamic SQL in PURGE")]
    assert result.notes == [
        "No other table or field is known to depend on DB.DW.REGION.",
        "Findings touch this answer, so it may be incomplete. `headwater ask findings TABLE` has them.",
        "1 finding names no table and may hide links anywhere. `headwater ask findings` has them all.",
    ]


def test_a_missing_path_has_a_note(ask):
    assert ask("path", "totals", "rates").notes[0] == "No known path leads from DB.DW.TOTALS to DB.SRC.RATES."


@pytest.mark.parametrize(
    ("input_name", "expected"),
    [
        ("sales", "DB.DW.SALES"),
        ("Dw.Sales", "DB.DW.SALES"),
        (" db.dw.sales ", "DB.DW.SALES"),
        ('"DW"."SALES"', "DB.DW.SALES"),
        ("revenue", "DB.DW.SALES"),
        ("app.revenue.eur", "DB.DW.SALES.EUR"),
        ("region", "DB.DW.REGION"),  # a table comes before a field
        ("größe", "DB.DW.GRÖßE"),
        ("İL", "DB.DW.GRÖßE.İL"),
        ("DB.DW.Twin", "DB.DW.Twin"),
    ],
)
def test_name_variants_resolve_to_the_same_object(ask, input_name, expected):
    result = ask("origin", input_name)
    assert result.resolved_ids == {"name": expected} == {"name": result.get_column("object")[0]}


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (("impact", "orders"), "2 objects fit orders. Name one of them:\n  DB.SRC.ORDERS\n  DB.STG.ORDERS"),
        (("impact", "a"), "and 81 more, which `headwater ask names a` lists"),
        (("impact", "salse"), "No table or field is called salse. The nearest are:\n  DB.DW.SALES"),
        (("impact", "ales"), "The nearest are:\n  DB.DW.SALES"),
        (("flow", "sales.euro"), "The nearest are:\n  DB.DW.SALES.EUR"),
        (("flow", "sales"), "Add one of its fields, as sales.FIELD: EUR, LOADED, SPARE, REGION"),
        (("findings", "'}) RETURN 1 //"), "`headwater ask search TEXT` also looks"),
        (("path", "rates"), "TO is missing"),
        (("search", " ", " "), "TEXT is missing"),
        (("search", " "), "TEXT is missing"),
        (("impact", "two", "words"), "'words' is one argument too many"),
        (("imapct",), "Did you mean impact?"),
        (("upstream", "sales"), "Did you mean origin?"),
        (("Downstrem", "sales"), "Did you mean impact?"),
        (("lineage", "sales"), "Did you mean origin or impact or flow?"),
        (("column_lineage",), "Did you mean flow or field-links?"),
    ],
)
def test_invalid_arguments_give_a_suggestion(ask, arguments, expected_message):
    with pytest.raises(UsageError) as raised:
        ask(*arguments)
    assert expected_message in str(raised.value)


def test_raw_cypher_lists_the_matches_of_an_ambiguous_name(ask, embedded):
    rows = embedded.run_query(ask("impact", "sales").question.text, {"name": "orders"}).rows
    assert [row[:3] for row in rows] == [
        [None, f"DB.{item}.ORDERS", "shares the name"] for item in ("SRC", "STG")
    ]


def test_other_matching_objects_are_listed_in_a_note(ask):
    assert ask("impact", "DB.DW.Twin").notes[0].endswith("It also fits:\n  DB.DW.TWIN")


@pytest.mark.parametrize(
    ("text", "expected_rows"),
    [
        ("revenue", [("DB.DW.SALES", "synonym")]),
        ("IN EUROS", [("DB.DW.SALES", "comment")]),
        ("sum(", [("DB.DW.TOTALS.TOTAL", "expression")]),
        ("r.cur =", [("DB.DW.SALES.EUR", "lookup")]),
        ("status", [("DB.SRC.ORDERS.STATUS", "name"), ("DB.STG.ORDERS", "filter")]),
        ("total", [("DB.DW.TOTALS.TOTAL", "name"), ("DB.DW.TOTALS", "name")]),
        ("euros  in", [("DB.DW.SALES", "comment")]),
        ("total dw.totals", [("DB.DW.TOTALS", "name"), ("DB.DW.TOTALS.TOTAL", "name")]),
        ("purge", [("t:PURGE", "name")]),
    ],
)
def test_search_matches_names_comments_and_expressions(ask, text, expected_rows):
    assert select_cells(ask("search", text), "object", "found_in") == expected_rows


def test_findings_are_sorted_by_severity(ask):
    assert select_cells(ask("findings"), "hides", "kind", "job", "tables") == [
        ("tables", "dynamic SQL", "PURGE", ["DB.DW.REGION"]),
        ("tables", "unreadable file", None, []),
        ("fields", "Java", "SUM_UP", ["DB.DW.SALES", "DB.DW.TOTALS"]),
    ]
    assert select_cells(ask("findings", "sales.eur"), "kind") == [("Java",)]


def test_coverage_counts_objects_per_source(ask):
    assert ask("coverage").rows == [["generated", 190, 190, 0, 0, 0, 0, 100], ["shop", 6, 4, 1, 0, 1, 1, 66]]


def test_coverage_of_a_source_without_objects(tmp_path):
    build_store(
        build_snapshot({"Finding": [{"id": "f", "source": "s", "hides": "tables"}]}), tmp_path / "graph"
    )
    with closing(EmbeddedStore(tmp_path / "graph")) as store:
        assert execute_question(store, find_question("coverage")).rows == [["s", 0, 0, 0, 0, 0, 1, None]]


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("sales", ["renamed", "altered"]),
        ("turnover", ["renamed", "altered"]),
        ("revenue.eur", ["altered"]),
        ("gone", ["removed"]),
        ("stage", ["added"]),
        ("rates", []),
    ],
)
def test_history_by_present_and_past_names(ask, name, changes):
    rows = select_cells(ask("history", name), "change", "bearing")
    assert [change for change, bearing in rows if bearing == "own"] == changes


def test_history_continues_upstream(ask):
    assert select_cells(ask("history", "totals.total"), "change", "subject", "bearing") == [
        ("renamed", "DB.DW.SALES", "direct"),
        ("altered", "DB.DW.SALES.EUR", "direct"),
    ]


def test_history_of_a_misspelt_name_suggests_the_nearest(ask):
    assert ask("history", "salse").notes[1].startswith("No table or field is called salse. The nearest")


def test_link_lists_have_unqualified_names(ask):
    assert ["STAGE", "SRC", "ORDERS", "STG", "ORDERS"] in ask("table-links").rows
    link = ["SUM_UP", "DW", "SALES", "DW", "TOTALS", "EUR", "TOTAL", "SUM(DW.SALES.EUR)"]
    assert link in ask("field-links").rows
