import csv
import tracemalloc
from datetime import datetime, timedelta
from io import BytesIO

import pytest

from extractors.odi import TOOL
from extractors.source import Source
from lineage.errors import UnreadableInputError
from pipelines.extract.databases import read_database
from testing.odi_export import OdiExport, OdiStudio
from tests.extractors.odi import example
from tests.extractors.odi.repository import COLUMNS, build_project, build_repository
from tests.extractors.odi.support import (
    add_scenario_step,
    build_graph,
    build_sample_project,
    merge_exports,
    parse_links,
    read_export,
    update_rows,
)
from tests.support.lineage import resolve_graph

MASTER_TABLES = {
    "SNP_TECHNO",
    "SNP_CONNECT",
    "SNP_MTXT",
    "SNP_PSCHEMA",
    "SNP_LSCHEMA",
    "SNP_CONTEXT",
    "SNP_PSCHEMA_CONT",
}


def collect_lineage(graph):
    steps = (
        graph.get_rows("Step-RUNS-Job", "start", "end"),
        graph.get_rows("Step-PRECEDES-Step", "start", "end"),
    )
    tables = (
        graph.get_rows("Field", "id", "type", "comment"),
        graph.get_rows("Table-REFERENCES-Table", "start", "end"),
    )
    links = graph.get_field_links(True), graph.get_controls(True), graph.get_expressions(True)
    return (
        *links,
        *map(set, (*steps, *tables)),
        set(graph.get_rows("Interface", "id", "operation")),
        graph.get_findings(),
    )


def test_export_live_and_spooled_inputs_give_the_same_lineage(oracle, tmp_path):
    tables = build_repository(*build_project())
    for name, columns in COLUMNS.items():
        with (tmp_path / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(
                file, list(dict.fromkeys([*columns, *(key for row in tables[name] for key in row)]))
            )
            writer.writeheader()
            writer.writerows(tables[name])
    exported = collect_lineage(build_graph(*build_project()))
    assert ("DWH.DW.DIM_PRODUCT.PRODUCT_NAME", "DWH.DW.DIM_PRODUCT.CATEGORY") in exported[0]
    assert (
        collect_lineage(resolve_graph(oracle.create_tables(tables, columns=COLUMNS, kind="odi"))) == exported
    )
    assert collect_lineage(resolve_graph(tmp_path)) == exported


def test_the_master_repository_may_be_in_another_schema(fake_oracle):
    def qualify_master_tables(values):
        return {f"MASTER.{name}" if name in MASTER_TABLES else name: item for name, item in values.items()}

    source = fake_oracle.create_tables(
        qualify_master_tables(build_repository(*example.build_exports())),
        columns=qualify_master_tables(COLUMNS),
        kind="odi",
    )
    without_master = resolve_graph(source)
    assert ("SRC.ORDERS", "STG.STG_SALES") in without_master.get_table_links(ids=True)
    assert ["master repository" in message for _, message in without_master.get_findings()] == [True]
    with_master = resolve_graph(fake_oracle.build_source(kind="odi", master_owner="MASTER"))
    separate_sources = resolve_graph(
        fake_oracle.build_source(kind="odi", repository="work"),
        fake_oracle.build_source(kind="odi", repository="master", owner="MASTER"),
    )
    for graph in (with_master, separate_sources):
        assert ("DWH.SRC.ORDERS", "DWH.STG.STG_SALES") in graph.get_table_links(ids=True)
        assert not graph.get_findings()


@pytest.mark.parametrize(
    ("absent", "message"),
    [(["SNP_MAP_EXPR"], "SNP_MAP_EXPR was not read"), (list(COLUMNS), "no ODI repository")],
)
def test_a_table_that_lineage_needs_must_be_readable(fake_oracle, absent, message):
    def filter_readable_tables(values):
        return {name: item for name, item in values.items() if name not in absent}

    source = fake_oracle.create_tables(
        filter_readable_tables(build_repository(*example.build_exports())),
        columns=filter_readable_tables(COLUMNS),
        kind="odi",
    )
    assert message in read_database("etl", source).errors["etl"]


@pytest.mark.parametrize("patterns", [{"include": ("sales/stag*",)}, {"exclude": ("Warehouse",)}])
def test_folders_can_be_excluded(fake_oracle, patterns):
    live = fake_oracle.create_tables(
        build_repository(*example.build_exports()), columns=COLUMNS, kind="odi", **patterns
    )
    for source in (live, Source(path=str(example.OUTPUT_DIRECTORY), **patterns)):
        assert resolve_graph(source).get_table_links() == parse_links(
            "CUSTOMERS > STG_CUSTOMERS; ORDERS ORDER_LINES > STG_SALES"
        )


def test_session_logs_become_runs(oracle):
    start_time = datetime.now().replace(microsecond=0) - timedelta(days=1)
    tables = build_repository(*example.build_exports())
    session = {"SESS_NAME": "NIGHTLY_SALES", "SCEN_NAME": "NIGHTLY_SALES", "SCEN_VERSION": "001", "SB_NO": 5}
    tables["SNP_SESSION"] = [
        {"SESS_NO": 1, "SESS_BEG": start_time - timedelta(days=90), "SESS_STATUS": "D", **session},
        {"SESS_NO": 2, "SESS_BEG": start_time, "SESS_STATUS": "E", "ERROR_MESSAGE": "ORA-00001", **session},
        {
            "SESS_NO": 3,
            "SESS_BEG": start_time,
            "SESS_STATUS": "R",
            "SESS_NAME": "Stage customers_Physical_SESS",
        },
    ]
    tables["SNP_SB_STEP"] = [{"SB_NO": 5, "NNO": 1, "STEP_NAME": "Stage sales", "STEP_TYPE": "M"}]
    tables["SNP_SESS_STEP"] = [{"SESS_NO": 1, "NNO": 0, "STEP_NAME": "Stage customers"}]
    times = {"STEP_BEG": start_time, "STEP_END": start_time + timedelta(seconds=90)}
    tables["SNP_STEP_LOG"] = [{"SESS_NO": 2, "NNO": 1, "NB_RUN": 1, "STEP_STATUS": "M", "NB_ROW": 7, **times}]
    tables["SNP_LOAD_PLAN"] = [{"I_LOAD_PLAN": 1, "LOAD_PLAN_NAME": "NIGHT"}]
    tables["SNP_LP_INST"] = [{"I_LP_INST": 8, "I_LOAD_PLAN": 1}]
    tables["SNP_LPI_RUN"] = [{"I_LP_INST": 8, "NB_RUN": 1, "START_DATE": start_time, "STATUS": "E"}]
    tables["SNP_LPI_STEP_LOG"] = [{"I_LP_INST": 8, "NB_RUN": 1, "SESS_NO": 2}]
    graph = resolve_graph(oracle.create_tables(tables, columns=COLUMNS, kind="odi"))
    jobs, names = (
        dict(graph.get_rows("Run-BELONGS_TO-Job", "start", "end")),
        dict(graph.get_rows("Job", "id", "name")),
    )
    found = graph.get_rows("Run", "id", "status", "seconds", "rows", "message", "batch")
    assert {(names[jobs[run]], *rest, batch.split()[0]) for run, *rest, batch in found} == {
        ("NIGHT", "failed", None, None, None, "NIGHT"),
        ("NIGHTLY_SALES", "failed", None, None, "ORA-00001", "NIGHT"),
        ("Nightly sales", "failed", None, None, "ORA-00001", "NIGHT"),
        ("Stage sales", "succeeded", 90, 7, None, "NIGHT"),
        ("Stage customers", "running", None, None, None, "Stage"),
    }


@pytest.mark.parametrize("version", [10, 11, 12])
def test_no_password_is_kept(version):
    studio = build_sample_project(version)[0]
    topology = studio.build_topology(
        {"GLOBAL": {"DW": "DB.DW"}}, {"DB": "jdbc:oracle:thin:dw/Hunter2@db:1521/x"}
    )
    shell = {"target": "sqlplus dw/Hunter2@db @load.sql", "technology": "OPERATING_SYSTEM"}
    others = OdiExport(studio, "OTHERS")
    others.add_row("Var", VarName="PASS", DefV="Hunter2")
    others.add_row(
        "UeUsed", IUserExit=1, IInstance=1, ShortValue="Hunter2", ITxtValue=others.add_text("Hunter2")
    )
    others.add_row("MapProp", IMapPropParent=1, Name="LOGIN", PropValue="Hunter2")
    combined_export = merge_exports(
        update_rows(topology, "Connect", Pass="Hunter2"),
        studio.build_procedure("Load", [shell, {"target": "ALTER USER dw IDENTIFIED BY Hunter2"}]),
        studio.build_package("Night", [("Tool", "Get", "OdiFtpGet -HOST=h -USER=u -PASSWORD=Hunter2")]),
        add_scenario_step(studio.build_scenario("LOAD"), "Load", "T", "ALTER USER d IDENTIFIED BY Hunter2"),
        others,
    )
    assert b"unter" not in b"".join(read_export(combined_export).tables.values())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<SunopsisExport><Object class='x'><Field>", r"a\.xml, line 1: .*cut off"),
        (b"<POWERMART/>", "no ODI export"),
    ],
)
def test_a_malformed_export_is_rejected_with_its_file_name(content, message):
    with pytest.raises(UnreadableInputError, match=message):
        TOOL.read_file("a.xml", BytesIO(content))


def test_memory_does_not_grow_with_discarded_rows():
    export = OdiExport(OdiStudio(padded=True), "BIG")
    for _ in range(5000):
        export.add_row("MapProp", Name="CHECK_NOT_NULL_INDICATOR")
    stream = BytesIO(content := export.to_xml())
    tracemalloc.start()
    tables = TOOL.read_file("big.xml", stream)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not tables
    assert peak < len(content) / 20


def test_the_bundled_example_matches_its_generator(tmp_path):
    written = {
        path.name: path.read_bytes()
        for path in (export.write_file(tmp_path) for export in example.build_exports())
    }
    assert {
        path.name: path.read_bytes().replace(b"\r\n", b"\n") for path in example.OUTPUT_DIRECTORY.iterdir()
    } == written


def read_repository(database, tables, absent=()):
    """`absent` names tables, and columns as TABLE.COLUMN, that the repository's version lacks."""
    columns = {
        table: [column for column in names if f"{table}.{column}" not in absent]
        for table, names in COLUMNS.items()
        if table not in absent
    }
    rows = {
        table: [{column: row.get(column) for column in names} for row in tables.get(table, ())]
        for table, names in columns.items()
    }
    return resolve_graph(database.create_tables(rows, columns=columns, kind="odi"))


def test_properties_need_no_owner_mapping_column(fake_oracle):
    graph = read_repository(fake_oracle, build_repository(*build_project()), ["SNP_MAP_PROP.I_OWNER_MAPPING"])
    assert collect_lineage(graph) == collect_lineage(build_graph(*build_project()))


@pytest.mark.parametrize(("version", "expected"), [(10, "Runtime"), (11, "Runtime"), (12, "Design")])
def test_scenario_descriptions_come_from_the_text_table_of_their_version(version, expected):
    scenario = OdiStudio("SALES", version).build_scenario("LOAD")
    text_id = scenario.add_text("Design")
    if version == 10:
        scenario.rows.append(("ExpTxt", {"ITxt": text_id, "TxtOrd": 0, "Txt": "Runtime"}))
    else:
        scenario.rows.append(("ExpTxtHeader", {"ITxt": text_id, "Txt": "Runtime"}))
    assert build_graph(update_rows(scenario, "Scen", ITxtScen=text_id)).get_rows("Job", "comment") == [
        (expected,)
    ]


def test_10g_urls_and_error_messages_are_read_from_text_chunks(fake_oracle):
    studio = OdiStudio("OLD", version=10)
    code = "INSERT INTO T (V) SELECT X FROM A"
    tables = build_repository(
        studio.build_topology({"GLOBAL": {"SRC": "FIRST.SRC", "DW": "SECOND.DW"}}),
        studio.build_procedure("Load", [{"target": code, "schema": "DW"}]),
        studio.build_scenario("LOAD"),
    )
    tables["SNP_MTXT_PART"] = [
        {"I_TXT": row["I_TXT"], "TXT_ORD": index, "TXT": text}
        for row in tables["SNP_MTXT"]
        for index, text in enumerate(("jdbc:oracle:thin:@db", ":1521:DWH"))
    ]
    session = {"SESS_NO": 1, "SESS_NAME": "LOAD", "SCEN_NAME": "LOAD", "SCEN_VERSION": "001"}
    tables["SNP_SESSION"] = [
        {**session, "SESS_BEG": datetime.now(), "SESS_STATUS": "E", "I_TXT_SESS_MESS": 5}
    ]
    tables["SNP_EXP_TXT"] = [
        {"I_TXT": 5, "TXT_ORD": 1, "TXT": "00001"},
        {"I_TXT": 5, "TXT_ORD": 0, "TXT": "ORA-"},
        {"I_TXT": 6, "TXT_ORD": 0, "TXT": "a variable's value"},
    ]
    absent = ["SNP_MTXT.FULL_TXT", "SNP_MTXT.TXT", "SNP_SESSION.ERROR_MESSAGE", "SNP_SESSION.NB_ROW"]
    graph = read_repository(fake_oracle, tables, [*absent, "SNP_TXT_HEADER", "SNP_EXP_TXT_HEADER"])
    assert graph.get_table_links(ids=True) == {("FIRST.DW.A", "FIRST.DW.T")}
    assert graph.get_rows("Run", "message") == [("ORA-00001",)]
    assert "not read" not in dict(graph.get_findings())
