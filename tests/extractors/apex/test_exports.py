"""APEX application exports."""

from io import BytesIO

import pytest

from extractors.apex import TOOL
from lineage.errors import UnreadableInputError
from tests.extractors.apex.export import EXPORT, HEADER, format_call
from tests.support.lineage import resolve_graph
from tests.support.mutations import check_mutations


def test_each_region_shows_its_visible_columns(tmp_path):
    (tmp_path / "f100.sql").write_text(EXPORT)
    graph = resolve_graph(tmp_path)
    assert graph.get_report_fields() == {
        ("f100 / 5 Orders", *row)
        for row in [
            ("List / NET", "ORDERS.NET", "value"),
            ("List / ICON", "ORDERS.ICON", "value"),
            ("List", "ORDERS.STATE", "filter"),
            ("Chart / Sum / LABEL", "LINES.ITEM", "value"),
            ("Chart / Sum / VALUE", "LINES.QTY", "value"),
            ("Chart / Sum", "LINES.ITEM", "filter"),
            ("Form / NAME", "CLIENTS.NAME", "value"),
            ("Form", "CLIENTS.ID", "filter"),
        ]
    }
    assert {source for source, _ in graph.get_table_links(ids=True) if source[0] != "("} == {
        "DW.ORDERS",
        "DW.LINES",
        "DW.CLIENTS",
    }
    messages = [message for _, message in graph.get_findings()]
    assert "Only the static queries in the PL/SQL of Save are traced." in messages


@pytest.mark.parametrize("end", ["from #OWNER#", "wwv_flow_imp_page.import_end"])
def test_a_cut_export_is_refused(end):
    with pytest.raises(UnreadableInputError, match=r"f100\.sql.*cut off"):
        TOOL.read_file("f100.sql", BytesIO(EXPORT[: EXPORT.index(end)].encode()))


def test_damaged_files_cause_no_internal_error():
    check_mutations("apex", "f100.sql", EXPORT.encode())


@pytest.mark.parametrize(
    ("call_name", "argument"),
    [
        ("create_page_button", "button_condition"),
        ("create_page_branch", "branch_condition"),
        ("create_page_plug", "plug_display_when_condition"),
        ("create_page_computation", "computation"),
        ("create_page_validation", "validation"),
        ("create_page_da_action", "attribute_01"),
    ],
)
def test_the_queries_of_conditions_and_actions_are_data_sets(tmp_path, call_name, argument):
    call = format_call(call_name, **{argument: "select role from grants where login = :APP_USER"})
    (tmp_path / "f100.sql").write_text(
        HEADER + format_call("create_page", id=1, name="Home") + call + "end;\n"
    )
    assert {source for source, _ in resolve_graph(tmp_path).get_table_links()} == {"GRANTS"}


def test_a_region_that_only_calls_a_routine_is_a_finding(tmp_path):
    call = format_call(
        "create_page_plug", plug_name="Sales", plug_source_type="NATIVE_PLSQL", plug_source="sales.render;"
    )
    (tmp_path / "f100.sql").write_text(
        HEADER + format_call("create_page", id=1, name="Home") + call + "end;\n"
    )
    findings = resolve_graph(tmp_path).snapshot["Finding"]
    assert list(zip(findings["message"], findings["hides"], strict=True)) == [
        ("Sales calls SALES.RENDER, whose tables are not linked to the page.", "tables")
    ]
