"""`headwater trace-rows` and `Workspace.trace_rows`, on a recorded workspace."""

import json
import time
import zipfile

import pytest

from extractors.source import Source
from headwater import open_workspace, run_pipeline
from lineage.errors import UsageError
from lineage.rows.records import TraceStep
from pipelines.row_execution import ExecutionLimits, execute_steps, select_source
from testing.oracle_server import PASSWORD_ENV, USER, FakeOracleSession

SCRIPT = """
CREATE TABLE orders (id NUMBER PRIMARY KEY, region VARCHAR2(20), amount NUMBER);
CREATE TABLE regions (region VARCHAR2(20), name VARCHAR2(20));
CREATE TABLE mart (name VARCHAR2(20), total NUMBER);
INSERT INTO mart SELECT r.name, SUM(o.amount)
FROM orders o {} JOIN regions r ON r.region = o.region GROUP BY r.name;
"""
ROWS = {
    "ORDERS": [
        {"ID": number, "REGION": region, "AMOUNT": 5} for number, region in enumerate(("<b>N", "<b>N", "S"))
    ],
    "REGIONS": [{"REGION": "<b>N", "NAME": "North"}, {"REGION": "S", "NAME": "South"}],
    "MART": [{"NAME": "North", "TOTAL": 10}, {"NAME": "South", "TOTAL": 5}],
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    directory = tmp_path_factory.mktemp("rows")
    for join, date in (("LEFT", "2026-01-01"), ("INNER", "2026-02-01")):
        (directory / "load.sql").write_text(SCRIPT.format(join))
        run_pipeline(directory / "load.sql", workspace=directory / "workspace", at=date)
    return directory / "workspace"


@pytest.fixture
def trace_rows(headwater, workspace):
    return lambda *arguments, **options: headwater(
        "trace-rows",
        "mart",
        "--where",
        "name = 'North'",
        "--workspace",
        str(workspace),
        *arguments,
        **options,
    )


@pytest.fixture
def database(fake_oracle, tmp_path):
    fake_oracle.create_tables(ROWS)
    source = f'kind = "oracle"\ndsn = "{fake_oracle.dsn}"\nuser = "{USER}"\npassword_env = "{PASSWORD_ENV}"'
    (tmp_path / "headwater.toml").write_text(f"[sources.dw]\n{source}\n")
    return fake_oracle


def test_script_json_and_api_have_the_same_queries(trace_rows, workspace):
    steps, script = json.loads(trace_rows("--format", "json").out), trace_rows().out
    assert [list(step.values())[:2] for step in steps] == [[0, "MART"], [1, "ORDERS"], [1, "REGIONS"]]
    assert all(f"\n{step['sql']};\n" in script and step["precision"] == "exact" for step in steps)
    with open_workspace(workspace) as lineage:
        frame = lineage.trace_rows("mart", "name = 'North'")
        with pytest.raises(UsageError, match="no field NONE"):
            lineage.trace_rows("mart", "name = 'North'", field="NONE")
    assert (frame.to_dict("records"), frame.attrs["script"]) == (steps, script)


def test_names_are_resolved_as_in_other_commands(tmp_path):
    script = "CREATE TABLE a.t (id NUMBER); CREATE TABLE b.t (id NUMBER); INSERT INTO b.t SELECT id FROM a.t;"
    (tmp_path / "load.sql").write_text(f"{script} CREATE SYNONYM b.mart FOR b.t;")
    run_pipeline(tmp_path / "load.sql", workspace=tmp_path / "workspace")
    with open_workspace(tmp_path / "workspace") as lineage:
        for name in ('"b".t', "mart"):
            assert list(lineage.trace_rows(name, "id = 1", field="t.id")["table"]) == ["B.T", "A.T"]
        with pytest.raises(UsageError, match="fits several tables"):
            lineage.trace_rows("t", "id = 1")


def test_as_of_has_logic_that_changed_without_a_new_version(trace_rows):
    assert "LEFT JOIN" in trace_rows("--as-of", "2026-01-15").out
    assert "LEFT JOIN" not in trace_rows("--as-of", "2026-02-15").out


def test_run_returns_the_rows_in_a_read_only_transaction(trace_rows, database):
    steps = json.loads(trace_rows("--run", "--format", "json").out)
    assert [sorted(step["rows"], key=str) for step in steps] == [
        ROWS["MART"][:1],
        ROWS["ORDERS"][:2],
        ROWS["REGIONS"][:1],
    ]
    verbs = [sql.split()[0] for sql in database.statements if not sql.startswith("ALTER SESSION")]
    assert (verbs, database.logins) == (["SET", "SELECT", "WITH", "WITH"], 1)


def test_run_reports_its_limit_and_keeps_rows_out_of_the_workspace(trace_rows, database, workspace, tmp_path):
    assert (
        "ORDERS: Cut at the limit of 1 row." in trace_rows("--run", "--max-rows", "1", "-o", "rows.html").err
    )
    assert "&lt;b&gt;N" in (tmp_path / "rows.html").read_text()
    trace_rows("--run", "-o", "rows.xlsx")
    with zipfile.ZipFile(tmp_path / "rows.xlsx") as workbook:
        assert b'name="2 orders"' in workbook.read("xl/workbook.xml")
    assert not [path for path in workspace.rglob("*") if path.is_file() and b"<b>N" in path.read_bytes()]


def test_failed_query_does_not_stop_the_others(trace_rows, database):
    database.inject_error(942, on="FROM MART")
    output = trace_rows("--run", status=3).out
    assert "ORA-00942" in output
    assert "Distance 1: REGIONS (exact)" in output


def test_time_limit_stops_the_run(database, monkeypatch):
    execute = FakeOracleSession.execute

    def execute_slow_query(session, sql, binds=()):
        time.sleep(0.6 * sql.startswith("SELECT"))
        return execute(session, sql, binds)

    monkeypatch.setattr(FakeOracleSession, "execute", execute_slow_query)
    steps = [TraceStep(0, "MART", "", "exact", "", "SELECT * FROM MART")] * 2
    errors = [item.error for item in execute_steps(database.build_source(), steps, ExecutionLimits(10, 0.4))]
    assert errors == [
        f"{outcome}: the time limit of 0.4 seconds was reached." for outcome in ("Failed", "Not run")
    ]


def test_database_of_another_system_is_not_chosen():
    sources = {name: Source(kind="oracle", dsn=name, system=name) for name in ("erp", "dwh")}
    assert select_source(sources, "DWH", None) is sources["dwh"]
    with pytest.raises(UsageError, match="--source"):
        select_source({"erp": sources["erp"]}, "DWH", None)
