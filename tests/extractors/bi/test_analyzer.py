"""The shared BI analyzer, on models that no file format limits."""

from io import BytesIO

import pytest
from msgspec import json

from extractors import extractor
from extractors.bi.extractor import BiExtractor
from extractors.bi.model import (
    Connection,
    DataSet,
    DerivedSource,
    Expression,
    Field,
    FileSource,
    Item,
    Model,
    Page,
    Reference,
    Relationship,
    Report,
    SqlSource,
    TableSource,
    copy_field,
)
from extractors.raw_extract import build_extract
from pipelines import analysis_tasks
from tests.support.lineage import resolve_graph

DW = Connection("dwh", "DW")


class JsonExtractor(BiExtractor[Model]):
    name = "json"

    def read_documents(self, origin, stream):
        return [json.decode(stream.read(), type=Model)]


TOOL = JsonExtractor()


@pytest.fixture(autouse=True)
def register_tool(monkeypatch):
    get_extractor, names = extractor.get_extractor, (*extractor.TOOL_NAMES, TOOL.name)
    for module in (extractor, analysis_tasks):
        monkeypatch.setattr(module, "TOOL_NAMES", names)
        monkeypatch.setattr(
            module, "get_extractor", lambda name: TOOL if name == "json" else get_extractor(name)
        )


def extract_model(model, origin="/bi/model.json"):
    return build_extract(TOOL.name, origin, TOOL.read_file(origin, BytesIO(json.encode(model))))


def show_fields(*references, name="R", filters=()):
    fields = tuple(Field(field, (copy_field(data_set, field),)) for data_set, field in references)
    return Report(name, (Page("P", (Item("chart", fields, filters),)),))


def load_table(name, *fields, **options):
    return DataSet(name, (TableSource(DW, name),), tuple(map(Field, fields)), **options)


def get_uses(*inputs):
    return {(field, used_as) for _, _, field, used_as in resolve_graph(*inputs).get_report_fields()}


def test_shown_filtering_and_unused_fields_differ():
    total = Expression("SUM(amount)", (Reference("sales", "AMOUNT"),), (Reference("sales", "kind"),), True)
    columns = (*map(Field, ("amount", "kind", "year", "note")), Field("Total", (total,)))
    sales = DataSet("Sales", (TableSource(DW, "sales"),), columns)
    report = show_fields(("Sales", "Total"), filters=(copy_field("Sales", "year"),))
    graph = resolve_graph(extract_model(Model("M", (sales,), (report,))))
    assert graph.get_report_fields() == {
        ("R", "P / chart / Total", "SALES.AMOUNT", "value"),
        ("R", "P / chart / Total", "SALES.KIND", "filter"),
        ("R", "P / chart", "SALES.YEAR", "filter"),
    }
    assert ("SALES.NOTE", "M / Sales.note") in graph.get_field_links()
    assert ("M / Sales.Total", "SUM(amount)") in {
        (name, text.split("\n")[0]) for name, text in graph.get_expressions()
    }
    assert graph.get_findings() == []


def test_inline_steps_rename_and_filter_without_nodes():
    source = DataSet("s1", (SqlSource(DW, "select * from orders where open = :p"),), is_inline=True)
    renamed = DataSet("s2", (DerivedSource("s1"),), (Field("Net", column="net_amount"),), is_inline=True)
    orders = DataSet("Orders", (DerivedSource("s2"),), (Field("Net"),))
    graph = resolve_graph(
        extract_model(Model("M", (source, renamed, orders), (show_fields(("Orders", "Net")),)))
    )
    assert graph.get_table_links() == {("ORDERS", "M / Orders"), ("M / Orders", "R")}
    assert {row[2:] for row in graph.get_report_fields()} == {
        ("ORDERS.NET_AMOUNT", "value"),
        ("ORDERS.OPEN", "filter"),
    }


def test_a_union_reads_each_source_and_a_join_the_one_that_has_the_column():
    sources = (SqlSource(DW, "select a from t"), FileSource("data/u.csv"))
    for is_join, expected in ((False, {"T.A", "data/u.csv.a"}), (True, {"T.A"})):
        model = Model(
            "M", (DataSet("D", sources, (Field("a"),), is_join=is_join),), (show_fields(("D", "a")),)
        )
        assert get_uses(extract_model(model)) == {(field, "value") for field in expected}


def test_only_the_relationships_between_the_used_data_sets_apply():
    def build_relationship(child, parent):
        references = (Reference(child, f"{parent}_id"), Reference(parent, "id"))
        return Relationship(child, parent, Expression("=", references))

    data_sets = tuple(load_table(name, is_inline=True) for name in ("fact", "city", "land", "day"))
    relationships = (
        build_relationship("fact", "city"),
        build_relationship("city", "land"),
        build_relationship("fact", "day"),
    )
    model = Model("M", data_sets, (show_fields(("fact", "x"), ("land", "name")),), relationships)
    assert {field for field, used_as in get_uses(extract_model(model)) if used_as == "filter"} == {
        *("FACT.CITY_ID", "CITY.ID", "CITY.LAND_ID", "LAND.ID")
    }


def test_files_of_one_scope_refer_to_each_other_and_embed_reports():
    embedded = Report("R", show_fields(("sales", "x")).pages, (copy_field("sales", "y"),), key="/r")
    models = (
        Model("M", (load_table("sales", "x", "y"),), scope="s"),
        Model(reports=(embedded,), scope="s"),
        Model(reports=(Report("Board", (Page("P", (Item("R", reports=("/R",)),)),)),), scope="s"),
    )
    graph = resolve_graph(*(extract_model(model, f"/bi/{index}") for index, model in enumerate(models)))
    assert {row[2:] for row in graph.get_report_fields() if row[0] == "Board"} == {
        ("SALES.X", "value"),
        ("SALES.Y", "filter"),
    }


def test_reports_of_one_name_stay_apart_and_merge_with_no_table():
    def extract_report(table):
        data_set = DataSet("d", (TableSource(Connection(), table),), is_inline=True)
        return extract_model(Model("", (data_set,), (show_fields(("d", "x"), name="T"),)), f"/bi/{table}/r")

    assert resolve_graph(extract_report("T")).get_table_links(ids=True) == {("T", "(reports).T")}
    assert resolve_graph(extract_report("A"), extract_report("B")).get_table_links() == {
        ("A", "T (A/r)"),
        ("B", "T (B/r)"),
    }


def test_a_connection_is_an_alias():
    extract = extract_model(Model("M", (load_table("sales", "x"),)))
    assert TOOL.list_aliases([extract]) == {"dwh"}
    links = resolve_graph(extract, aliases={"dwh": "PROD.MART"}).get_table_links(ids=True)
    assert links == {("PROD.MART.SALES", "(data sets).M / sales")}


def test_a_sheet_adds_an_owner(tmp_path):
    (tmp_path / "reports.csv").write_text("Report,Table,Steward\nr,,Ann\n")
    graph = resolve_graph(
        tmp_path, extract_model(Model("M", (load_table("t", "x"),), (show_fields(("t", "x")),)))
    )
    assert [row for row in graph.get_rows("Table", "id", "steward") if row[1]] == [("(reports).R", "Ann")]
    assert graph.get_findings() == []


def test_unknown_names_bad_formulas_and_cycles_cost_only_themselves():
    fields = (Field("x"), Field("bad", (Expression("((", error="a bracket is not closed"),)))
    data_sets = (
        DataSet("t", (TableSource(DW, "t"),), fields),
        DataSet("loop", (DerivedSource("loop"),), is_inline=True),
    )
    report = show_fields(("t", "x"), ("t", "bad"), ("absent", "y"), ("loop", "z"))
    graph = resolve_graph(extract_model(Model("M", data_sets, (report,))))
    assert {row[2] for row in graph.get_report_fields()} == {"T.X"}
    assert {code for (code,) in graph.get_rows("Finding", "code")} == {
        *("unparsed-formula", "unknown-bi-object", "unknown-bi-field")
    }


def test_secrets_in_sql_are_not_stored():
    source = SqlSource(DW, "select x from t where password = 'hunter2'")
    assert b"hunter2" not in b"".join(extract_model(Model("M", (DataSet("d", (source,)),))).tables.values())


def test_a_long_chain_of_steps_is_traced():
    steps = [DataSet(str(index + 1), (DerivedSource(str(index)),), is_inline=True) for index in range(400)]
    first = DataSet("0", (TableSource(DW, "t"),), is_inline=True)
    assert get_uses(extract_model(Model("M", (first, *steps), (show_fields(("400", "x")),)))) == {
        ("T.X", "value")
    }


@pytest.mark.parametrize("is_inline", [False, True])
def test_a_column_that_a_subquery_selects_but_no_field_uses_is_named(is_inline):
    source = SqlSource(DW, "SELECT amount FROM (SELECT amount, note FROM sales)")
    other = Report("Notes", (Page("P", (Item("list", (Field("n", (copy_field("notes", "note"),)),)),)),))
    data_sets = (
        DataSet("Sales", (source,), is_inline=is_inline),
        DataSet("notes", (TableSource(DW, "sales"),), (Field("note"),)),
    )
    model = Model(data_sets=data_sets, reports=(show_fields(("Sales", "amount")), other))
    assert resolve_graph(extract_model(model)).get_unused_fields() == {"SALES.NOTE"}
