"""Templates, history and extracts, through the command line."""

import csv
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lineage.history.deltas import compute_delta
from pipelines.extract.stage import EXAMPLE_DIRECTORY
from tests.lineage.annotations.sample_sheets import SHEETS
from tests.lineage.annotations.warehouse import build_annotated_graph, write_inputs


@pytest.mark.parametrize("options", [(), ("--csv",)])
def test_a_template_changes_nothing_until_it_is_filled_in(headwater, tmp_path, options):
    etl = write_inputs(tmp_path / "etl")
    (etl / "odd.sql").write_text("""create table t ("=1+1" number); comment on table t is '=CMD()';""")
    headwater("run", etl)
    headwater("init", etl, *options)
    headwater("run")
    assert headwater.get_rows("ask", "findings") == []
    assert headwater.get_rows("ask", "search", "=1+1")
    assert len(headwater.get_rows("ask", Path(_write_versions_query(tmp_path)))) == 1
    if options:
        rows = list(csv.reader(Path("sheets/fields.csv").read_text("utf-8-sig").splitlines()))
        rows[-1][rows[0].index("Definition")] = "Two"
        assert rows[-1][1] == "'=1+1"
        with Path("sheets/fields.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.load_workbook("sheets/metadata.xlsx")
        assert {cell.data_type for tab in book for row in tab for cell in row if cell.value} == {"s"}
        book["Fields"].cell(book["Fields"].max_row, 6, "Two")
        book.save("sheets/metadata.xlsx")
    headwater("run")
    assert [(r["subject"], r["detail"], r["after"]) for r in headwater.get_rows("ask", "history", "t")] == [
        ("T.=1+1", "definition", "Two")
    ]


def _write_versions_query(directory):
    (directory / "versions.cypher").write_text("// Versions.\nMATCH (v:Version) RETURN v.id")
    return directory / "versions.cypher"


def test_init_overwrites_nothing_and_works_from_the_workspace(headwater, tmp_path):
    headwater("run", write_inputs(tmp_path / "etl"))
    Path("headwater.toml").write_text("# mine\n")
    assert "8 tables" in headwater("init").err
    Path("sheets/metadata.xlsx").write_text("mine")
    assert "exist already" in headwater("init", status=2).err
    assert [Path(name).read_text() for name in ("headwater.toml", "sheets/metadata.xlsx")] == [
        "# mine\n",
        "mine",
    ]


def test_an_earlier_version_keeps_its_annotations(headwater, tmp_path):
    etl = write_inputs(tmp_path / "etl", a="Field,Definition,Tags\nsrc.orders.note,Old,secret\n")
    headwater("run", etl, "--at", "2026-01-01")
    write_inputs(etl, a="Field,Definition,Tags\nsrc.orders.note,New,\n")
    headwater("run", etl)
    assert "Old" in headwater("ask", "describe", "sales.note", "--as-of", "2026-01-02").out
    assert len(headwater.get_rows("ask", "tagged", "secret", "--as-of", "2026-01-02")) == 4
    assert headwater.get_rows("ask", "tagged", "secret") == []


def test_sheets_round_trip_through_an_extract(headwater, tmp_path):
    headwater("run", write_inputs(tmp_path / "etl", **SHEETS))
    headwater("extract", "--to", "raw")
    headwater("run", "raw", "--workspace", "other")
    for question in (("describe", "sales"), ("structure",), ("reports", "people")):
        assert headwater.get_rows("ask", *question) == headwater.get_rows(
            "ask", *question, "--workspace", "other"
        )


def test_the_example_has_no_stale_row(headwater):
    headwater("run", EXAMPLE_DIRECTORY)
    assert [row for row in headwater.get_rows("ask", "findings") if "sheets" in (row["location"] or "")] == []
    reports = {row["report"]: row["stewards"] for row in headwater.get_rows("ask", "reports", "orders")}
    assert [report for report, stewards in reports.items() if report and stewards] == ["Sales dashboard"]
    assert "sales performance" in reports  # from OBIEE's catalog


@settings(max_examples=4)
@given(random=st.randoms(use_true_random=False))
def test_reordering_rows_creates_no_version(tmp_path_factory, random):
    sheets = SHEETS | {"wrong": "Table,Definition\nsalse,A\nsalse,B\nbudget,One\nbudget,Two\n"}
    shuffled = {}
    for name, text in sheets.items():
        header, *rows = text.strip().splitlines()
        random.shuffle(rows)
        shuffled[name] = "\n".join(["A title", "", header, "", *rows, ""])
    directory = tmp_path_factory.mktemp("moved")
    old, new = (build_annotated_graph(directory, **item).snapshot for item in (sheets, shuffled))
    assert compute_delta(old, new, "now")[1].frames == []


def test_truncation_is_detected_through_length_preserving_functions(headwater, tmp_path):
    length_preserving = [
        "LOWER(TRIM(s.a))",
        "nvl (a, 'n/a (none)')",
        "COALESCE(UPPER(a), RTRIM(a), 'x')",
        "shouted",
    ]
    others = ["SUBSTR(a, 1, 5)", "UPPER(SUBSTR(a, 1, 5))", "LENGTH(a)", "NVL(a, 0) / 100", "cut"]
    names = [f"C{n}" for n in range(len(length_preserving + others))]
    (tmp_path / "a.sql").write_text(
        f"CREATE TABLE s (a VARCHAR2(50)); CREATE TABLE t ({', '.join(f'{c} VARCHAR2(9)' for c in names)});\n"
        f"INSERT INTO t SELECT {', '.join(length_preserving + others)}"
        " FROM (SELECT a, UPPER(a) shouted, SUBSTR(a, 1, 5) cut FROM s) s;"
    )
    headwater("run", "a.sql")
    truncated_fields = {row["into"] for row in headwater.get_rows("ask", "truncation")}
    assert truncated_fields == {f"T.{name}" for name in names[: len(length_preserving)]}
