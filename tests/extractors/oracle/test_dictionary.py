import csv
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from extractors.extractor import ExtractionWarning
from extractors.oracle import TOOL
from extractors.readers.database import read_database
from tests.extractors.oracle.dictionary import (
    COLUMN_HEADER,
    DEPENDENCY_HEADER,
    SOURCE_HEADER,
    build_dictionary,
    list_selected_columns,
    parse_rows,
)
from tests.support.lineage import read_extracts, resolve_graph


def resolve_live_dictionary(database, extra_rows=None, **settings):
    tables = build_dictionary()
    for name, rows in (extra_rows or {}).items():
        tables[name] = tables.get(name, []) + rows
    return resolve_graph(
        database.create_tables(tables, columns=list_selected_columns(), kind="oracle", **settings)
    )


def collect_lineage(graph):
    return (
        graph.get_field_links(ids=True),
        graph.get_table_links(ids=True),
        graph.get_controls(ids=True),
        graph.get_findings(),
        set(graph.get_rows("Table", "id", "kind", "comment")),
        set(graph.get_rows("Field", "id", "position", "type", "is_key")),
        set(graph.get_rows("Table-REFERENCES-Table", "start", "end", "name", "fields")),
        set(graph.get_rows("Job", "id", "kind", "scheduled")),
        set(graph.get_rows("Job-CALLS-Job", "start", "end")),
        set(graph.get_rows("Step-RUNS-Job", "start", "end")),
        set(graph.get_rows("Step-PRECEDES-Step", "start", "end", "outcome")),
    )


def test_live_spooled_and_script_inputs_give_the_same_lineage(fake_oracle, tmp_path):
    for name, columns in list_selected_columns().items():
        with (tmp_path / f"{name}.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, columns)
            writer.writeheader()
            writer.writerows(build_dictionary().get(name, []))
    graph = resolve_live_dictionary(fake_oracle)
    assert graph.get_findings() == []
    assert graph.get_field_links() == {
        *(("feed.csv.ID", "FEED.ID"), ("feed.csv.AMOUNT", "FEED.AMOUNT"), ("FEED.ID", "SALES.ID")),
        *(("FEED.AMOUNT", "SALES.AMOUNT"), ("FX.RATE", "SALES.AMOUNT"), ("SALES.AMOUNT", "SALES.TAX")),
        *(("SALES.ID", "V.SHOP"), ("SALES.AMOUNT", "V.TOTAL"), ("V.TOTAL", "M.TOTAL")),
        *(("SHOPS.ID", "SHOP_DIM.SHOP_ID"), ("SHOP_DIM.SHOP_ID", "AV.SHOP")),
        *(("SALES.AMOUNT", "AV.REVENUE"), ("SALES.AMOUNT", "AV.PRIOR_REVENUE")),
    }
    assert collect_lineage(graph)[-1] == {("oracle:DW.NIGHT : FILL", "oracle:DW.NIGHT : UNDO", "failure")}
    assert collect_lineage(resolve_graph(tmp_path)) == collect_lineage(graph)
    assert collect_lineage(resolve_graph(Path(__file__).with_name("schema.sql"))) == collect_lineage(graph)


def test_schemas_are_filtered_by_the_server(fake_oracle):
    extra_rows = {"DBA_TAB_COLS": parse_rows(COLUMN_HEADER, "DW_OLD|T|A|1", "DWX|T|A|1", "HR|T|A|1")}
    graph = resolve_live_dictionary(fake_oracle, extra_rows, include=("dw*",), exclude=("*_old",))
    assert {schema for (schema,) in graph.get_rows("Table", "schema")} == {"DW", "DWX", "GL", "/data/in"}
    query = next(sql for sql in fake_oracle.statements if "FROM DBA_TAB_COLS WHERE OWNER" in sql)
    assert {row[0] for row in fake_oracle.db.execute(query.replace("DBA_", "READER.DBA_")).fetchall()} == {
        "DW",
        "DWX",
    }


def test_an_old_release_with_only_all_views_reports_hidden_objects(fake_oracle):
    newer = ("ANALYTIC", "ATTRIBUTE", "XTERNAL_LOC_", "ORACLE_MAINTAINED", "USER_GENERATED")
    columns = {
        name.replace("DBA_", "ALL_"): [column for column in names if column not in newer]
        for name, names in list_selected_columns().items()
        if not any(part in name for part in newer)
    }
    tables = {
        "ALL_TAB_COLS": parse_rows(COLUMN_HEADER, "DW|T|A|1"),
        "ALL_OBJECTS": parse_rows("OWNER OBJECT_NAME OBJECT_TYPE", "DW|K|PACKAGE BODY", "DW|F|FUNCTION"),
        "ALL_SOURCE": parse_rows(SOURCE_HEADER, "DW|K|PACKAGE|1|PACKAGE k IS PROCEDURE p; END;"),
    }
    kinds = [
        kind
        for kind, _ in resolve_graph(
            fake_oracle.create_tables(tables, columns=columns, kind="oracle")
        ).get_findings()
    ]
    assert kinds == ["hidden code", "missing body", "not read"]


@pytest.mark.parametrize(
    ("name", "row", "kind", "links"),
    [
        ("DBA_SOURCE", "DW|X|PROCEDURE|1|PROCEDURE x wrapped\na000000\n'abcd", "wrapped code", {"V>SHOPS"}),
        ("DBA_SOURCE", "DW|X|PROCEDURE|1|PROCEDURE x IS BEGIN NULL; END;", "missed dependency", set()),
        (
            "DBA_SOURCE",
            "DW|X|PROCEDURE|1|PROCEDURE x IS a v%ROWTYPE; b shops.id%TYPE; BEGIN NULL; END;",
            None,
            set(),
        ),
        ("DBA_VIEWS", "DW|X|SELECT total FROM v|900", "cut text", {"V>X", "SHOPS>X"}),
    ],
)
def test_dependencies_replace_unreadable_code_and_validate_traced_code(fake_oracle, name, row, kind, links):
    header, object_type = (
        (SOURCE_HEADER, "PROCEDURE") if name == "DBA_SOURCE" else ("OWNER VIEW_NAME TEXT TEXT_LENGTH", "VIEW")
    )
    dependencies = parse_rows(
        DEPENDENCY_HEADER, f"DW|X|{object_type}|DW|V|VIEW", f"DW|X|{object_type}|DW|SHOPS|TABLE"
    )
    graph = resolve_live_dictionary(
        fake_oracle, {name: parse_rows(header, row), "DBA_DEPENDENCIES": dependencies}
    )
    dependency_interfaces = {
        interface for interface, basis in graph.get_rows("Interface", "id", "basis") if basis == "dependency"
    }
    target = dict(graph.get_rows("Interface-FILLS-Table", "start", "end"))
    used = graph.get_rows("Table-USED_IN-Interface", "start", "end")
    assert {f"{start[3:]}>{target[end][3:]}" for start, end in used if end in dependency_interfaces} == links
    assert [finding_kind for finding_kind, _ in graph.get_findings()] == ([kind] if kind else [])


def test_a_cube_links_its_source_tables_to_its_view(fake_oracle):
    extra_rows = {
        "DBA_CUBE_MEASURES": parse_rows(
            "OWNER CUBE_NAME MEASURE_NAME EXPRESSION", "DW|C|SOLD", "DW|C|HALF|C.SOLD / 2"
        ),
        "DBA_CUBE_MAPPINGS": parse_rows("OWNER CUBE_NAME MAP_NAME QUERY", "DW|C|MAP1|DW.SALES"),
        "DBA_CUBE_MEAS_MAPPINGS": parse_rows(
            "OWNER CUBE_NAME CUBE_MAP_NAME MEASURE_NAME MEASURE_EXPRESSION", "DW|C|MAP1|SOLD|DW.SALES.AMOUNT"
        ),
        "DBA_CUBE_VIEW_COLUMNS": parse_rows(
            "OWNER CUBE_NAME VIEW_NAME COLUMN_NAME OBJECT_NAME", "DW|C|C_VIEW|SOLD|SOLD"
        ),
    }
    assert {
        link
        for link in resolve_live_dictionary(fake_oracle, extra_rows).get_field_links()
        if link[1].startswith("C")
    } == {*(("SALES.AMOUNT", "C.SOLD"), ("SALES.AMOUNT", "C.HALF"), ("C.SOLD", "C_VIEW.SOLD"))}


def test_the_log_gives_runs_within_the_window(fake_oracle):
    start = datetime.now().replace(microsecond=0) - timedelta(days=1)
    header = "OWNER JOB_NAME JOB_SUBNAME STATUS ERROR# RUN_DURATION CPU_USED ADDITIONAL_INFO"
    log = parse_rows(
        header,
        "DW|NIGHTLY||SUCCEEDED|0|+000 00:02:00",
        "DW|NIGHTLY|FILL|FAILED|942|0:01:30|+000 00:00:01.50|ORA-00942",
        "DW|NIGHTLY||SUCCEEDED|0|+000 00:02:00",
    )
    log = [
        row | {"ACTUAL_START_DATE": start - timedelta(days)} for row, days in zip(log, (0, 0, 9), strict=True)
    ]
    graph = resolve_live_dictionary(fake_oracle, {"DBA_SCHEDULER_JOB_RUN_DETAILS": log}, history_days=5)
    jobs, batch = dict(graph.get_rows("Run-BELONGS_TO-Job", "start", "end")), f"NIGHTLY {start.isoformat()}"
    runs = graph.get_rows("Run", "id", "status", "seconds", "cpu_seconds", "message", "batch")
    assert {(jobs[run], *rest) for run, *rest in runs} == {
        ("oracle:DW.NIGHTLY", "succeeded", 120, None, None, batch),
        ("oracle:DW.P_LOAD", "failed", 90, 1.5, "ORA-00942", batch),
    }


def test_a_queued_job_runs_its_code_and_keeps_no_password(fake_oracle):
    jobs = parse_rows(
        "SCHEMA_USER JOB WHAT BROKEN",
        "DW|7|load; execute immediate 'alter user u identified by Tiger1'; -- nightly|N",
    )
    source = fake_oracle.create_tables(
        build_dictionary() | {"DBA_JOBS": jobs}, columns=list_selected_columns(), kind="oracle"
    )
    (extract,) = read_extracts(source)
    assert b"Tiger1" not in b"".join(extract.tables.values())
    graph = resolve_graph(extract)
    assert ("oracle:DW.JOB 7", "oracle:DW.LOAD") in graph.get_rows("Job-CALLS-Job", "start", "end")
    assert graph.get_findings() == []


def test_partitioned_external_tables_have_their_files(fake_oracle):
    extra_rows = {
        "DBA_TAB_COLS": parse_rows(COLUMN_HEADER, "DW|PARTS|ID|1"),
        "DBA_EXTERNAL_TABLES": parse_rows("OWNER TABLE_NAME DEFAULT_DIRECTORY_NAME", "DW|PARTS|INBOX"),
        "DBA_XTERNAL_LOC_PARTITIONS": parse_rows("OWNER TABLE_NAME LOCATION", "DW|PARTS|a.csv"),
        "DBA_XTERNAL_LOC_SUBPARTITIONS": parse_rows("TABLE_OWNER TABLE_NAME LOCATION", "DW|PARTS|b.csv"),
    }
    graph = resolve_live_dictionary(fake_oracle, extra_rows)
    assert {source for source, target in graph.get_table_links() if target == "PARTS"} == {"a.csv", "b.csv"}
    assert graph.get_findings() == []
    fake_oracle.drop_table("DBA_XTERNAL_LOC_PARTITIONS")
    ((kind, message),) = resolve_graph(fake_oracle.build_source(kind="oracle")).get_findings()
    assert kind == "not read" and message.startswith("DBA_XTERNAL_LOC_PARTITIONS")


def test_real_dictionary_has_every_selected_column(oracle_free):
    source = oracle_free.build_source(kind="oracle")
    assert (
        list(read_database(source, TOOL.list_table_queries(source), max_rows=1)[ExtractionWarning.TABLE])
        == []
    )
