"""Analyses and dashboards."""

import pytest

from tests.extractors.obiee.catalog import CATALOG, REVENUE, format_analysis
from tests.extractors.obiee.repositories import REPOSITORIES, write_files
from tests.support.command_line import CommandLine
from tests.support.lineage import resolve_graph

NAME, REVENUE_FIELDS = {"CUSTOMERS.NAME"}, {"SALES.AMOUNT", "SALES_AGG.TOTAL"}
MODEL_FILTERS = {"CUSTOMERS.ACTIVE", "CUSTOMERS.ID", "SALES.CUST_ID", "SALES.STATUS"}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return resolve_graph(write_files(tmp_path_factory.mktemp("obiee"), CATALOG | REPOSITORIES["udml"]))


@pytest.mark.parametrize(
    ("report", "expected_values", "expected_filters"),
    [
        ("names", NAME, set()),
        ("saved", NAME, set()),
        ("custom", NAME, set()),
        ("filtered", NAME, REVENUE_FIELDS),
        ("selected", NAME, REVENUE_FIELDS),
        ("nested", REVENUE_FIELDS, NAME),
        ("union", NAME | REVENUE_FIELDS, set()),
        ("except", NAME, REVENUE_FIELDS),
        ("direct", {"ITEMS.PRICE"}, {"ITEMS.KIND"}),
        ("board", NAME, REVENUE_FIELDS),
    ],
)
def test_reports_show_and_filter_by_fields(graph, report, expected_values, expected_filters):
    rows = [row[2:] for row in graph.get_report_fields() if row[0] == report]
    assert {field for field, used_as in rows if used_as == "value"} == expected_values
    assert {field for field, used_as in rows if used_as == "filter"} - MODEL_FILTERS == expected_filters


def test_only_the_missing_analysis_is_a_finding(graph):
    assert graph.get_findings() == [
        ("not understood", "No input holds the catalog object /shared/My Team/Deleted.")
    ]


def test_commands_reach_a_dashboard(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    headwater = CommandLine(monkeypatch, capsys)
    names = ("my+team/filtered", "my+team/1%2e+filter", "_portal/board/page+1")
    sql = "create table dw.customers (id number, name varchar2(9), active number);"
    files = REPOSITORIES["smml"] | {name: CATALOG[name] for name in names}
    write_files(tmp_path / "bi", files | {"t.sql": sql, "tags.csv": "Table,Field,Tags\nCUSTOMERS,NAME,pii\n"})
    headwater("run", "bi")
    figure = "(reports).board.page 1 / filtered / Customer"
    assert {row["report"] for row in headwater.get_rows("ask", "reports", "CUSTOMERS.NAME")} == {
        "Area",
        "filtered",
        "board",
    }
    assert figure in {row["object"] for row in headwater.get_rows("ask", "impact", "CUSTOMERS.NAME")}
    assert figure in headwater("ask", "tagged", "pii", "--format", "csv").out
    assert {
        "report": "board",
        "item": "page 1 / filtered / Customer",
        "source_schema": "DW",
        "source_table": "CUSTOMERS",
        "source_field": "NAME",
        "used_as": "value",
    } in headwater.get_rows("ask", "report-fields")

    write_files(tmp_path, {"drop.sql": "alter table dw.customers drop column name;"})
    assert "(reports).board" in headwater("check", "drop.sql", "--format", "csv", status=4).out
    # A changed file in another checkout still belongs to the recorded repository.
    path = "logical/Area/Figures.json"
    write_files(tmp_path / "copy", {path: files[path].replace("SUM", "MAX")})
    assert "unresolved" not in headwater("check", f"copy/{path}", "--format", "csv").out

    write_files(tmp_path / "bi", {"my+team/filtered": format_analysis(REVENUE)})
    headwater("run")
    assert figure in headwater("diff", "--format", "csv").out
