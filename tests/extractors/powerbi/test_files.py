import json
import sqlite3
import sys
from contextlib import closing
from io import BytesIO

import msgspec
import pytest

from extractors.powerbi.readers.data_model import convert_metadata
from extractors.powerbi.readers.files import read_file
from extractors.powerbi.readers.tmsl import read_model
from lineage.errors import UnreadableInputError
from tests.extractors.powerbi.files import (
    build_archive,
    build_field,
    build_layout,
    build_table,
    build_visual,
    format_navigation,
    list_fields,
    resolve_template,
)
from tests.extractors.powerbi.model_samples import MODEL, TMDL
from tests.support.lineage import resolve_graph

OVERSIZED_MODEL = "XPress9 compression".ljust(51).encode("utf-16-le") + (b"\xff" * 4 + bytes(4)) * 3


def write_files(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(content if isinstance(content, str) else json.dumps(content))


def build_filter_config(path):
    return {"filterConfig": {"filters": [{"field": build_field(path)}]}}


def test_project_has_filters_at_every_level(tmp_path):
    projections = [
        {"field": build_field(f"Bob's Sales.{name}", "Measure")} for name in ("a = b", "_a = b Goal")
    ]
    visual = {"visualType": "card", "query": {"queryState": {"Values": {"projections": projections}}}}
    columns = "".join(f"    column {name}\n" for name in "KXYZ")
    partition = "    partition p = m\n        source = Q"
    relationship = "relationship r\n\tfromColumn: 'Bob''s Sales'.K\n\ttoColumn: P.K"
    write_files(
        tmp_path,
        {
            "M.SemanticModel/definition/tables/Sales.tmdl": TMDL,
            "M.SemanticModel/definition/tables/P.tmdl": f"table P\n{columns}{partition}",
            "M.SemanticModel/definition/expressions.tmdl": (
                f"expression Q =\n\t\t{format_navigation('P')}\n\tkind: m"
            ),
            "M.SemanticModel/definition/relationships.tmdl": relationship,
            "R.Report/definition.pbir": {"datasetReference": {"byPath": {"path": "../M.SemanticModel"}}},
            "R.Report/definition/report.json": build_filter_config("P.X"),
            "R.Report/definition/pages/1/page.json": {"displayName": "One"} | build_filter_config("P.Y"),
            "R.Report/definition/pages/1/visuals/v/visual.json": {"visual": visual}
            | build_filter_config("P.Z"),
        },
    )
    graph = resolve_graph(tmp_path)
    assert list_fields(graph, "One") == {
        "SALES.AMOUNT",
        "SALES.DAY",
        "?P.X",
        "?P.Y",
        "?P.Z",
        "?P.K",
        "?SALES.K",
    }
    assert graph.get_findings() == []


def test_report_finds_a_published_model_by_name(tmp_path):
    reference = {"byConnection": {"connectionString": 'Data Source=x;initial catalog="Finance"'}}
    source = {"name": "ds", "connectionString": "Provider=OraOLEDB.Oracle;Data Source=dwh;User ID=scott"}
    table = build_table("S", ["A"]) | {
        "partitions": [{"source": {"query": "select z a from t", "dataSource": "ds"}}]
    }
    write_files(
        tmp_path,
        {
            "Finance/model.bim": {"model": {"dataSources": [source], "tables": [table]}},
            "R.Report/definition.pbir": {"datasetReference": reference},
            "R.Report/report.json": build_layout(build_visual("v", "S.A")),
        },
    )
    assert list_fields(resolve_graph(tmp_path)) == {"T.Z"}


def test_report_without_its_model_is_a_finding(tmp_path):
    write_files(tmp_path, {"R.Report/report.json": build_layout(build_visual("v", "S.A"))})
    messages = [message for _, message in resolve_graph(tmp_path).get_findings()]
    assert "No input defines the semantic model that the report reads." in messages


def test_slicer_filters_only_related_visuals(tmp_path):
    layout = build_layout(
        build_visual("slicer", "P.C", kind="slicer"),
        build_visual("related", "S.A"),
        build_visual("unrelated", "Other.O"),
    )
    graph = resolve_template(tmp_path, MODEL, layout)
    assert list_fields(graph, "slicer") == {"P.C"}
    assert list_fields(graph, "related") == {"S.A", "?P.C", "?P.K", "?S.K"}
    assert list_fields(graph, "unrelated") == {"OTHER.O"}


def test_layout_expressions_are_resolved(tmp_path):
    def build_level(expression, level):
        return {
            "HierarchyLevel": {
                "Expression": {"Hierarchy": {"Expression": expression, "Hierarchy": "H"}},
                "Level": level,
            }
        }

    variation = {"PropertyVariationSource": build_field("S.D")["Column"]}
    column = {"Column": {"Expression": {"SourceRef": {"Source": "s"}}, "Property": "B"}}
    condition = {
        "filter": {"From": [{"Name": "s", "Entity": "S"}], "Where": [{"Condition": {"Not": column}}]}
    }
    extension = {
        "Measure": {"Expression": {"SourceRef": {"Schema": "extension", "Entity": "S"}}, "Property": "M"}
    }
    extensions = [{"entities": [{"name": "S", "measures": [{"name": "M", "expression": "SUM(S[A])"}]}]}]
    layout = build_layout(
        build_visual("date", build_level(variation, "Year")),
        build_visual("level", build_level({"SourceRef": {"Entity": "P"}}, "Top")),
        build_visual(
            "filtered",
            {"Aggregation": {"Expression": build_field("S.A"), "Function": 0}},
            filters=[condition],
        ),
        build_visual("extension", extension),
        {"config": "{"},
        config=json.dumps({"modelExtensions": extensions}),
    )
    graph = resolve_template(tmp_path, MODEL, layout)
    assert [list_fields(graph, title) for title in ("date", "level", "filtered", "extension")] == [
        {"S.D"},
        {"P.C"},
        {"S.A", "?S.B"},
        {"S.A"},
    ]
    [(_, message)] = graph.get_findings()
    assert "`config` in Layout, line 1, column 2" in message


def test_older_file_has_its_queries_in_the_mashup(tmp_path):
    parts = build_archive(
        {"Formulas/Section1.m": f'section Section1; shared #"S 1" = {format_navigation("T;")};'}
    )
    table = build_table("S", ["A"]) | {"partitions": [{"source": {"query": "SELECT * FROM [S 1]"}}]}
    mashup = bytes(4) + len(parts).to_bytes(4, "little") + parts + bytes(20)
    graph = resolve_template(
        tmp_path, {"tables": [table]}, build_layout(build_visual("v", "S.A")), DataMashup=mashup
    )
    assert list_fields(graph) == {"T;.A"}


def test_pbix_metadata_is_converted():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript("""
            CREATE TABLE [Table] (ID, Name, SystemFlags);
            INSERT INTO [Table] VALUES (1, 'S', 0), (2, 'H$S', 1);
            CREATE TABLE [Column] (ID, TableID, ExplicitName, Type, SourceColumn);
            INSERT INTO [Column] VALUES (3, 1, 'RowNumber', 3, NULL), (4, 1, 'A', 1, 'A');
            CREATE TABLE [Partition] (ID, TableID, Type, QueryDefinition);
            INSERT INTO [Partition] VALUES (5, 1, 4, 'Query');
        """)
        model = convert_metadata(connection)
    assert read_model("f", model) == read_model("f", {"tables": [build_table("S", ["A"], "Query")]})


def test_pbix_without_the_library_names_the_cause(monkeypatch):
    monkeypatch.setitem(sys.modules, "pbixray.loader", None)
    with pytest.raises(UnreadableInputError, match=r"a\.pbix: .*xpress9 has no build for Python 3\.15"):
        read_file("a.pbix", BytesIO(build_archive({"DataModel": b"x"})))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pbix", b"text", "zip archive is damaged"),
        ("a.pbix", build_archive({"DataModel": b"x"}), "cannot be unpacked|needs the library"),
        ("a.pbix", build_archive({"DataModel": OVERSIZED_MODEL}), "exceeds 8 GB"),
        ("a.pbit", build_archive({"other": b""}), "no Power BI model or report"),
        ("a.bim", b'{\n"model": }', "line 2, column 10"),
        ("a.bim", b'{"model": {"tables": [{"name": 1}]}}', r"tables\[0\].name"),
        ("a.bim", b'{"model": {"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}}", "nested too deeply"),
        ("a.tmdl", b"table T\n\tmeasure M = ```\n", "line 2: the closing"),
        ("a.tmdl", b"".join(b"\t" * n + b"a\n" for n in range(200)), "nested more than 100"),
    ],
    ids=range(9),
)
def test_damaged_file_is_named_with_the_cause(name, content, cause):
    with pytest.raises(UnreadableInputError, match=f"^{name}.*({cause})"):
        read_file(name, BytesIO(content))


@pytest.mark.parametrize(
    ("kind", "query"),
    [
        ("m", 'Odbc.DataSource("dsn=dwh;UID=hidden1;PWD={a;hidden2}") // hidden3'),
        ("m", 'Odbc.DataSource([Dsn="dwh", UID="hidden1", Password="hidden2"])'),
        ("m", 'Odbc.DataSource("dsn=dwh;uid=" & "hidden1" & ";pwd=" & P1)'),
        ("m", 'let p = "hidden1" in Odbc.Query("dsn=dwh;pwd=" & p, "select 1 from dual")'),
        ("m", 'Oracle.Database("hidden1/hidden2@dwh")'),
        (
            "m",
            'Web.Contents("https://hidden1:hidden2@host.test/a?sig=hidden3", [Headers=[ApiKey="hidden4"]])',
        ),
        ("m", 'Table.FromRows(Json.Document(Binary.Decompress(Binary.FromText("hidden1"))), {"A"})'),
        ("m", '#table({"A", "B"}, {{"hidden1", 1}, {"hidden2", 2}})'),
        ("calculated", 'DATATABLE("A", STRING, {{"hidden1"}})'),
    ],
)
def test_credentials_and_data_rows_are_not_stored(kind, query):
    model = {
        "tables": [build_table("S", ["A"], query, kind)],
        "expressions": [{"name": "P1", "expression": '"hidden" meta [A=1]'}] if "P1" in query else [],
        "dataSources": [{"name": "ds", "connectionString": "Data Source=dwh;User ID=hidden;Password=hidden"}],
        "roles": [
            {
                "members": [{"memberName": "hidden"}],
                "tablePermissions": [{"name": "S", "filterExpression": '[A] = "hidden"'}],
            }
        ],
    }
    assert b"hidden" not in msgspec.json.encode(read_model("f", model))
