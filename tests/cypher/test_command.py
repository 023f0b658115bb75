"""`headwater ask`, on the bundled example."""

import shlex
from itertools import pairwise
from pathlib import Path

import pytest

from cypher.questions import load_questions

EXAMPLE = Path(__file__).parents[2] / "examples/warehouse/odi"

HISTORY_QUESTIONS = ("history",)  # one run has no changes

WIDE_TABLES_QUESTION = """\
// Tables with many fields.
//
// $least (integer = 1000): How many.
// If empty: None has {least} fields.
MATCH (f:Field) WHERE f.table_id CONTAINS $part
WITH f.table_id AS id, count(*) AS fields WHERE fields >= $least
RETURN id ORDER BY id;
"""


@pytest.fixture
def loaded(headwater):
    headwater("run", EXAMPLE)
    return headwater


def test_ask_lists_the_questions_and_their_help_without_a_workspace(headwater):
    assert all(question.usage in headwater("ask").out for question in load_questions())
    assert "Usage: headwater ask path FROM TO" in headwater("ask", "path", "--help").out
    assert "--as-of" in headwater("ask", "--help").out


def test_every_example_has_an_answer(headwater):
    headwater("demo")
    for question in load_questions():
        rows = headwater.get_rows("ask", question.name, *shlex.split(question.example))
        assert rows or question.name in HISTORY_QUESTIONS or not question.example, question.name


def test_every_example_has_the_same_answer_on_neo4j(headwater, neo4j):
    headwater("demo", "--neo4j", neo4j.uri)
    for question in load_questions():
        ask_arguments = ("ask", question.name, *shlex.split(question.example))
        assert headwater.get_rows(*ask_arguments, "--neo4j", neo4j.uri) == headwater.get_rows(
            *ask_arguments
        ), question.name


def test_results_go_to_stdout_and_notes_to_stderr(loaded):
    result = loaded("ask", "origin", "src.orders", "--format", "csv")
    assert result.out.startswith("distance,object")
    assert result.err == "No other table or field is known to feed DWH.SRC.ORDERS.\n"


def test_the_output_format_follows_the_file_extension(loaded):
    assert loaded("ask", "impact", "orders", "--output", "out/impact.csv").out == ""
    assert Path("out/impact.csv").read_text(encoding="utf-8").startswith("\ufeffdistance,object")
    assert "Could not write out" in loaded("ask", "coverage", "--output", "out", status=1).err


def test_an_invalid_format_or_name_is_a_usage_error(loaded):
    assert "Use one of table, csv, json" in loaded("ask", "coverage", "--format", "tree", status=2).err
    assert "DWH.SRC.ORDERS" in loaded("ask", "impact", "ordrs", status=2).err


def test_questions_load_from_a_custom_directory(loaded):
    Path("mine").mkdir()
    Path("mine/Wide.cypher").write_text(WIDE_TABLES_QUESTION, encoding="utf-8-sig", newline="\r\n")
    Path("headwater.toml").write_text('questions = "mine"')
    assert "wide [LEAST] PART" in loaded("ask").out
    assert loaded.get_rows("ask", "wide", "2", "FACT_") == [{"id": "DWH.DW.FACT_SALES"}]
    assert loaded("ask", "mine/Wide.cypher", "", "FACT_").err == "None has 1000 fields.\n"
    assert "LEAST must be an integer" in loaded("ask", "wide", "x", "FACT_", status=2).err


def test_neo4j_gives_the_same_output_and_reports_its_warnings(loaded, neo4j):
    assert "no record of a load" in loaded("ask", "impact", "orders", "--neo4j", neo4j.uri, status=2).err
    loaded("run", EXAMPLE, "--neo4j", neo4j.uri)
    assert loaded("ask", "impact", "orders", "--neo4j", neo4j.uri) == loaded("ask", "impact", "orders")


def test_an_object_matched_only_by_exact_id_is_traversed(headwater, tmp_path):
    """The object has no `called` property, and the embedded store drops matches that depend on null."""
    chain = ["s.first", "s.second", 's."Twin"', "s.third", "s.fourth"]
    tables = [f"CREATE TABLE {name} (a NUMBER);" for name in (*chain, "s.twin")]
    loads = [f"INSERT INTO {target} SELECT a FROM {source};" for source, target in pairwise(chain)]
    (script := tmp_path / "twins.sql").write_text("\n".join(tables + loads))
    headwater("run", script)
    for question in ("impact", "origin", "impact-graph", "origin-graph", "freshness"):
        assert {row["distance"] for row in headwater.get_rows("ask", question, "S.Twin")} == {0, 1, 2, None}
    for question in ("flow", "flow-graph"):
        assert {row["distance"] for row in headwater.get_rows("ask", question, "S.Twin.A")} == {1, 2, None}


def test_search_takes_its_words_unquoted(headwater, tmp_path):
    (tmp_path / "load.sql").write_text("create table visit_type (a number); create table visit (a number);")
    headwater("run", tmp_path / "load.sql")
    assert [row["object"] for row in headwater.get_rows("ask", "search", "visit", "type")] == ["VISIT_TYPE"]
