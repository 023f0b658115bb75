"""Columns that a tool selects but passes nowhere. Dropping one still fails the load."""

import subprocess
import sys

import pytest

from testing.powercenter_export import build_export, build_folder, build_inline_instance
from tests.extractors.informatica import exports
from tests.extractors.odi.support import OdiInterfaceExport, build_graph, build_sample_project
from tests.pipelines.checks import RUN_COMMAND, run_check
from tests.support.scripts import write_scripts

LOOKUP = {"Lookup table name": "R", "Lookup condition": "A = IN_K"}


def build_lookup_mapping(qualifier=None, **attributes):
    lookup = build_inline_instance("LK", "Lookup Procedure", "<IN_K ?A ?B ?C", set=LOOKUP | attributes)
    return exports.build_simple_mapping(
        [lookup, exports.build_instance("R", exports.SOURCE, dbdname="DB")],
        ["SQ LK A>IN_K", "LK T B>X"],
        qualifier=qualifier,
    )


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("", {"R.C"}),
        ("SELECT a, b, c FROM r", {"R.C"}),
        ("SELECT a, b, 1 AS c FROM r", set()),
        ("SELECT a, b, 1 AS c FROM (SELECT a, b, c FROM r)", {"R.C"}),
        ("SELECT a, b, 1 AS c FROM (SELECT * FROM r)", set()),
    ],
)
def test_a_powercenter_lookup(override, expected):
    graph = exports.build_graph(build_lookup_mapping(**{"Lookup Sql Override": override}))
    assert graph.get_unused_fields() == expected


@pytest.mark.parametrize(
    "qualifier",
    [
        {"Sql Query": "SELECT a FROM (SELECT a, b FROM s)"},
        {"Source Filter": "S.A IN (SELECT a FROM (SELECT a, b FROM s))"},
        {"Pre SQL": "SELECT b FROM s"},
    ],
)
def test_a_subquery_of_a_powercenter_qualifier(qualifier):
    graph = exports.build_graph(exports.build_simple_mapping([], ["SQ T A>X"], qualifier=qualifier))
    assert graph.get_unused_fields() == {"S.B"}


@pytest.mark.parametrize("component_type", ["EXPRESSION", "AGGREGATE"])
def test_an_attribute_of_an_odi_component(component_type):
    studio, models = build_sample_project()
    mapping = studio.build_mapping("Load").add_source("A", "SRC.A")
    mapping.add_projection(component_type, "E", "A", {"P": "MAX(A.X)", "Q": "MAX(A.Y)"})
    graph = build_graph(mapping.add_target("T", "DW.T", "E", {"V": "E.P"}), *models)
    assert graph.get_unused_fields() == {"A.Y"}


def test_a_subquery_of_an_odi_expression():
    studio, models = build_sample_project()
    values = {"V": "(SELECT MAX(q.X) FROM (SELECT b.X, b.Y FROM SRC.B b) q)"}
    mapping = studio.build_mapping("Load").add_source("A", "SRC.A").add_target("T", "DW.T", "A", values)
    assert build_graph(mapping, *models).get_unused_fields() == {"B.Y"}


def test_an_inlined_odi_interface():
    studio, models = build_sample_project(11)
    inner = OdiInterfaceExport(studio, "Prepare", "DW.TMP", Wstage="N").add_source("A", "SRC.A")
    outer = OdiInterfaceExport(studio, "Load", "DW.T")
    outer.add_temporary_source("P", "Prepare", "DW.TMP", inlined=True).add_mappings(V="P.N")
    assert build_graph(outer, inner.add_mappings(N="A.X", M="A.Y"), *models).get_unused_fields() == {"A.Y"}


@pytest.mark.parametrize(
    "command",
    [
        {"source": "SELECT X, Y FROM A", "target": "INSERT INTO T (V) VALUES (:X)"},
        {"target": "BEGIN FOR r IN (SELECT X, Y FROM SRC.A) LOOP UPDATE T SET V = r.X; END LOOP; END;"},
    ],
)
def test_a_query_of_an_odi_procedure(command):
    studio, models = build_sample_project()
    procedure = studio.build_procedure("Load", [{"schema": "DW", "source_schema": "SRC"} | command])
    assert build_graph(procedure, *models).get_unused_fields() == {"A.Y"}


@pytest.mark.slow
def test_check_reports_a_dropped_lookup_column(tmp_path):
    write_scripts(tmp_path / "input", tables="create table r (a number, b number, c number, d number);")
    export = build_export(build_folder("F", *exports.TABLES, build_lookup_mapping()))
    (tmp_path / "input/export.xml").write_text(export)
    subprocess.run([sys.executable, "-c", RUN_COMMAND, "run", "input"], cwd=tmp_path, check=True)
    for column, expected in (("c", {("dropped field", "C")}), ("d", set())):
        script = f"alter table r drop column {column};"
        breaks, _ = run_check(tmp_path / ".headwater", tmp_path / column, change=script)
        assert {(problem, subject.rpartition(".")[2]) for problem, subject in breaks} == expected
