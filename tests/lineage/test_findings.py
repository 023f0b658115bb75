"""Findings have stable ids, and nothing that moves data is skipped without one."""

import pytest
from msgspec.structs import replace

from lineage.history.versions import build_next_version
from lineage.model import FRAMES
from lineage.snapshot import build_frame, iter_rows
from lineage.sql.tracing import findings
from tests.support.lineage import resolve_graph

TABLES = "CREATE TABLE dw.a (x NUMBER); CREATE TABLE dw.b (x NUMBER);\n"


@pytest.fixture
def resolve_sql(tmp_path):
    def resolve_text(text):
        (tmp_path / "a.sql").write_text(TABLES + text)
        return resolve_graph(tmp_path)

    return resolve_text


def build_procedure(body):
    return f"CREATE PROCEDURE dw.p(n VARCHAR2) IS h NUMBER; BEGIN {body} END;\n/\n"


@pytest.mark.parametrize(
    ("body", "code", "subject"),
    [
        ("load_all;", "missing-job", "oracle:DW.LOAD_ALL"),
        ("other.load(n);", "missing-job", "oracle:DW.OTHER.LOAD"),
        ("EXECUTE IMMEDIATE 'BEGIN load_all; END;';", "missing-job", "oracle:DW.LOAD_ALL"),
        ("sys.dbms_datapump.start_job(h);", "untraced-supplied-call", "DBMS_DATAPUMP"),
        ("dbms_cloud.copy_data(table_name => 'B');", "untraced-supplied-call", "DBMS_CLOUD"),
        ("dbms_redefinition.start_redef_table(n, n, n);", "untraced-supplied-call", "DBMS_REDEFINITION"),
        ("dbms_aq.dequeue(n, h, h, h, h);", "untraced-supplied-call", "DBMS_AQ"),
        ("utl_file.put_raw(h, n); utl_file.put_line(h, n);", "file-access", "UTL_FILE"),
        ("dbms_lob.loadclobfromfile(h, h, 1);", "file-access", "DBMS_LOB"),
        ("dbms_scheduler.create_job('j', 'EXECUTABLE', '/bin/load.sh');", "external-program", "load.sh"),
    ],
)
def test_untraced_data_movement_in_a_procedure_has_a_finding(resolve_sql, body, code, subject):
    graph = resolve_sql(build_procedure(body))
    assert graph.get_rows("Finding", "code", "subject", "hides") == [(code, subject, "tables")]


def test_supplied_routines_that_move_no_data_have_no_finding(resolve_sql):
    body = "dbms_stats.gather_table_stats('DW', 'A'); dbms_output.put_line(n); h := dbms_lob.getlength(n);"
    assert resolve_sql(build_procedure(body)).get_findings() == []


@pytest.mark.parametrize(
    ("text", "code", "subject"),
    [
        ("HOST sqlldr dw/secret control=b.ctl\n", "external-program", "sqlldr"),
        ("!/opt/etl/load.sh b\n", "external-program", "load.sh"),
        ("impdp dw tables=b\n", "external-program", "impdp"),
        ("LOAD dw.b data.csv\n", "external-program", "load"),
        ("GET load.sql\nRUN\n", "missing-script", "load.sql"),
        ("SPOOL out.csv\nSELECT x FROM dw.a;\nSPOOL OFF\n", "spooled-query", None),
        ("WITH q AS (SELECT x FROM dw.a) INSERT INTO dw.b SELECT x FROM q;", "unrecognized-statement", None),
        ("SELECT x INTO dw.c FROM dw.a;", "unrecognized-statement", None),
        ("INSERT INTO dw.b SELECT utl_http.request('u') FROM dual;", "untraced-supplied-call", "UTL_HTTP"),
        (build_procedure("h := utl_http.request(n);"), "untraced-supplied-call", "UTL_HTTP"),
    ],
)
def test_untraced_data_movement_in_a_script_has_a_finding(resolve_sql, text, code, subject):
    assert resolve_sql(text).get_rows("Finding", "code", "subject", "hides") == [(code, subject, "tables")]


@pytest.mark.parametrize(
    "text",
    [
        "HOST echo done\n",
        "Load the rows first\n",
        "SPOOL run.log\nSELECT COUNT(*) FROM dw.a;\n",
        "SPOOL out.csv\nSPOOL OFF\nSELECT x FROM dw.a FOR UPDATE;\n",
    ],
)
def test_commands_that_move_no_data_have_no_finding(resolve_sql, text):
    assert resolve_sql(text).get_findings() == []


def test_a_grant_without_a_terminator_does_not_hide_the_next_statement(resolve_sql):
    graph = resolve_sql("GRANT\nCREATE TABLE TO u WITH\nGRANT OPTION\nINSERT INTO dw.b SELECT x FROM dw.a;")
    assert graph.get_table_links() == {("A", "B")}


def test_rewording_a_message_keeps_the_id_and_makes_no_version(resolve_sql, monkeypatch):
    text, timestamp = "INSERT INTO dw.b SELECT f(x) FROM dw.a;", "2026-01-01T00:00:00Z"
    empty = {frame: build_frame(frame) for frame in FRAMES}
    old, _ = build_next_version(empty, resolve_sql(text).snapshot, timestamp, naming_changed=False)
    build_finding = findings.build_unknown_function
    monkeypatch.setattr(
        findings,
        "build_unknown_function",
        lambda name: replace(build_finding(name), message="New.", remedy=""),
    )

    new, version = build_next_version(old, resolve_sql(text).snapshot, timestamp, naming_changed=False)

    assert version is None
    assert list(iter_rows(new["Finding"], "id", "message")) == [(old["Finding"]["id"][0], "New.")]
