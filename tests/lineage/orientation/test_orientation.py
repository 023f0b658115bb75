"""Inferred layers, proposed areas and the overview."""

import csv
from contextlib import closing
from itertools import combinations
from random import Random

import pytest

from cypher.execution import execute_question
from cypher.questions import find_question
from lineage.history.deltas import compute_delta
from lineage.orientation import derive_orientation
from lineage.orientation.communities import find_communities
from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from pipelines.record import derive_properties
from pipelines.starter.sheets import build_templates, render_csv_files
from tests.lineage.annotations.warehouse import get_property_values
from tests.support.lineage import LineageGraph, resolve_graph
from tests.support.scripts import write_scripts

SQL = "create table isolated (k number);" + "".join(
    f"""
    create table erp.{subject} (k number);
    create table {subject}_copy as select k from erp.{subject};
    create table {subject}_clean as select k from {subject}_copy;
    create table fact_{subject} as select k from {subject}_clean;
    create view {subject}_totals as select k from fact_{subject};
    create view {subject}_board as select k from {subject}_totals;
    """
    for subject in ("invoice", "payroll", "stock")
)


def build_graph(directory, sql=SQL, sheet=""):
    write_scripts(directory, load=sql)
    if sheet:
        (directory / "sheet.csv").write_text(sheet)
    return LineageGraph(derive_properties(resolve_graph(directory).snapshot))


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return build_graph(tmp_path_factory.mktemp("orientation"))


def test_every_linked_table_has_a_layer(graph):
    assert get_property_values(graph, "Table", "inferred_layer") == {
        pattern.format(subject): layer
        for subject in ("INVOICE", "PAYROLL", "STOCK")
        for pattern, layer in {
            "ERP.{}": "source",
            "{}_COPY": "staging",
            "{}_CLEAN": "core",
            "FACT_{}": "mart",
            "{}_TOTALS": "mart",
            "{}_BOARD": "mart",
        }.items()
    }


def test_a_cycle_does_not_move_its_tables_to_the_core(tmp_path):
    sql = """
        create table rates_saved_bkp as select k from rates;
        insert into rates (k) select k from rates_saved_bkp;
        create view new_prices as select o.k from offers o, rates r, prices p where o.k = r.k and o.k <> p.k;
        insert into prices (k) select k from new_prices;
    """
    assert get_property_values(build_graph(tmp_path, sql), "Table", "inferred_layer") == {
        "RATES": "source",
        "OFFERS": "source",
        "RATES_SAVED_BKP": "staging",
        "NEW_PRICES": "staging",
        "PRICES": "mart",
    }


def test_areas_are_named_after_their_shared_word(graph):
    areas = get_property_values(graph, "Table", "inferred_area")
    assert len(areas) == 18
    assert {(area, area in table) for table, area in areas.items()} == {
        ("INVOICE", True),
        ("PAYROLL", True),
        ("STOCK", True),
    }


def test_a_sheet_wins_and_its_names_are_reused(tmp_path):
    sheet = "Table,Area,Layer\nINVOICE_C*,Billing,Staging\nFACT_INVOICE,Billing,Gold\n"
    graph = build_graph(tmp_path, sheet=sheet)
    rows = graph.get_rows("Table", "id", "layer_rank", "layer", "inferred_layer", "areas", "inferred_area")
    assert {row for row in rows if "INVOICE" in row[0] or row[0] == "STOCK_COPY"} == {
        ("ERP.INVOICE", 1, None, "source", None, "Billing"),
        ("INVOICE_COPY", 2, "Staging", None, "Billing", None),
        ("INVOICE_CLEAN", 2, "Staging", None, "Billing", None),
        ("STOCK_COPY", 2, None, "Staging", None, "STOCK"),
        ("INVOICE_TOTALS", 4, None, "mart", None, "Billing"),
        ("INVOICE_BOARD", 4, None, "mart", None, "Billing"),
        ("FACT_INVOICE", 5, "Gold", None, "Billing", None),
    }


def test_inference_is_idempotent_and_unversioned(graph, tmp_path):
    again = derive_orientation(graph.snapshot)
    assert again["Table"].equals(graph.snapshot["Table"])
    plain = resolve_graph(write_scripts(tmp_path, load=SQL)).snapshot
    assert compute_delta(plain, derive_orientation(plain), "2027-01-01")[1].frames == []


def test_the_draft_of_init_is_not_read_back(graph, tmp_path):
    content = dict(render_csv_files(build_templates(graph.snapshot)))["tables.csv"].decode("utf-8-sig")
    drafts = {
        r["Id"]: (r["Inferred area"], r["Inferred layer"]) for r in csv.DictReader(content.splitlines())
    }
    assert drafts["STOCK_COPY"] == ("STOCK", "staging")
    reread = build_graph(tmp_path, sheet=content)
    assert reread.get_rows("Layer", "id") == reread.get_rows("Area", "id") == reread.get_findings() == []


def test_structure_marks_inferred_values_and_overview_counts_them(graph, tmp_path):
    build_store(graph.snapshot, tmp_path / "graph")
    with closing(EmbeddedStore(tmp_path / "graph")) as store:
        structure = execute_question(store, find_question("structure"), ["stock"]).to_records()
        overview = execute_question(store, find_question("overview")).rows
    assert [(r["layer"], r["object"], r["from_layers"], r["note"], r["inferred"]) for r in structure][:3] == [
        ("source", "ERP.STOCK", [], None, "layer, area"),
        ("staging", "STOCK_COPY", ["source"], None, "layer, area"),
        ("core", "STOCK_CLEAN", ["staging"], None, "layer, area"),
    ]
    assert len(structure) == 6
    assert {
        ("source system", "ERP", 3, None),
        ("layer", "mart", 9, "inferred"),
        ("area", "STOCK", 6, "inferred"),
        ("most depended on", "ERP.STOCK", 5, None),
        ("end product", "STOCK_BOARD", 5, None),
        ("coverage", "with no links", 1, None),
    } <= {(section, name, tables, inferred) for section, name, tables, _, inferred in overview}


def test_a_long_section_counts_what_it_omits(tmp_path):
    sql = "".join(
        f"create view w{n}x_a as select k from s{n}.w{n}x; create view w{n}x_b as select k from w{n}x_a;"
        for n in range(160)
    )
    rows = build_graph(tmp_path, sql).get_rows("OverviewRow", "section", "name", "tables")
    assert len(rows) <= 150
    assert sum(tables for section, _, tables in rows if section == "area") == 480
    assert ("end product", "(140 more)", None) in rows


@pytest.mark.parametrize("seed", range(5))
def test_communities_are_the_planted_cliques_in_any_edge_order(seed):
    random = Random(seed)
    cliques = [[f"{group}{n}" for n in range(random.randint(4, 7))] for group in "abcde"]
    edges = [(*pair, 1.0) for clique in cliques for pair in combinations(clique, 2)]
    edges += [(random.choice(a), random.choice(b), 0.5) for a, b in combinations(cliques, 2)]
    random.shuffle(edges)
    assert find_communities(edges) == cliques


def test_the_overview_has_no_script_argument_as_a_source_and_no_false_zero(tmp_path):
    graph = build_graph(tmp_path, "insert into t (k) select k from erp.s join &1 using (k);")
    assert [row for row in graph.get_rows("OverviewRow", "section", "name") if row[0] == "source system"] == [
        ("source system", "ERP")
    ]
    write_scripts(tmp_path, other="@missing\n")
    rows = build_graph(tmp_path, "insert into t (k) select k from erp.s;").get_rows(
        "OverviewRow", "name", "tables", "detail"
    )
    assert [(count, text.rpartition("; ")[2]) for name, count, text in rows if "may be missing" in name] == [
        (None, "they may affect any table")
    ]
