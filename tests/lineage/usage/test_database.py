"""V$SQL and the audit trail, through the real driver."""

from datetime import datetime, timedelta

import pytest

from extractors.oracle.readers.script.reader import read_script
from extractors.raw_extract import build_extract
from extractors.readers.table_queries import QUERY_MARKER
from extractors.usage.database import read_usage
from lineage.errors import UnreadableInputError
from lineage.usage.unused import find_unused_tables
from testing.oracle_server import PASSWORD_ENV, USER
from tests.lineage.usage.warehouse import DDL, UsageCounter, format_csv
from tests.support.lineage import resolve_graph

NOW = datetime.now().replace(microsecond=0)


def build_cursor_row(executions, hours_ago, **others):
    return {
        "SQL_ID": "a1",
        "CHILD_NUMBER": 0,
        "FIRST_LOAD_TIME": "2026-03-01/08:00:00",
        "LAST_LOAD_TIME": "2026-03-01/08:00:00",
        "LOADS": 1,
        "SQL_FULLTEXT": "select eur from fact where id = :1",
        "COMMAND_TYPE": 3,
        "PARSING_SCHEMA_NAME": "DW",
        "MODULE": "",
        "ACTION": "",
        "EXECUTIONS": executions,
        "ELAPSED_TIME": executions * 500_000,
        "ROWS_PROCESSED": executions * 2,
        "LAST_ACTIVE_TIME": NOW - timedelta(hours=hours_ago),
        **others,
    }


def test_cursor_cache_counters_are_cumulative_and_may_reset(fake_oracle):
    counter = UsageCounter()

    def count_new_reads(*rows):
        source = fake_oracle.create_tables({"V$SQL": rows}, kind="oracle", usage="v$sql")
        return counter.count_logs(*read_usage("dwh", source, 35)).get_read_count()

    ignored_cursors = [
        build_cursor_row(9, 9, SQL_ID="b", PARSING_SCHEMA_NAME="SYS"),
        build_cursor_row(9, 9, SQL_ID="c", MODULE="headwater"),
        build_cursor_row(9, 9, SQL_ID="d", ACTION="ORA$AT_OS_OPT_SY_1"),
        build_cursor_row(9, 9, SQL_ID="e", SQL_FULLTEXT="SELECT /* DS_SVC */ count(*) FROM fact"),
    ]
    assert count_new_reads(build_cursor_row(10, 9), *ignored_cursors) == 10
    assert count_new_reads(build_cursor_row(10, 9)) == 10
    assert count_new_reads(build_cursor_row(14, 8), build_cursor_row(1, 8, CHILD_NUMBER=1)) == 15
    assert count_new_reads(*ignored_cursors) == 15  # it has aged out
    assert count_new_reads(build_cursor_row(3, 7)) == 18
    # a new child, past the old count
    assert count_new_reads(build_cursor_row(5, 6, LAST_LOAD_TIME="2026-03-05/08:00:00")) == 23
    assert count_new_reads(build_cursor_row(20, 5, FIRST_LOAD_TIME="2026-03-06/08:00:00")) == 43
    total = counter.sources["logs"].usages["DW.FACT.EUR"].compute_total()
    assert (total.seconds, total.result_rows) == (21.5, 86)
    assert not [sql for sql in fake_oracle.statements if "HIST" in sql or "MONITOR" in sql]


def build_unified_audit_row(statement, name, text, days_ago=1, **others):
    return {
        "EVENT_TIMESTAMP": NOW - timedelta(days=days_ago),
        "DBUSERNAME": "ANN",
        "INSTANCE_ID": 1,
        "SESSIONID": 7,
        "STATEMENT_ID": statement,
        "ACTION_NAME": "SELECT",
        "OBJECT_SCHEMA": "DW",
        "OBJECT_NAME": name,
        "SQL_TEXT": text,
        "RETURN_CODE": 0,
        **others,
    }


def test_audit_windows_overlap_and_a_statement_has_a_row_for_each_object(fake_oracle):
    join = "select city from dw.fact join dw.shops using (shop)"
    rows = [
        *(build_unified_audit_row(1, name, join, 2) for name in ("FACT", "SHOPS")),
        build_unified_audit_row(2, "FACT", join, RETURN_CODE=1031),
        build_unified_audit_row(3, "FACT", f"select id from dw.fact {QUERY_MARKER}"),
        build_unified_audit_row(4, "FACT", join, 99),
    ]
    counter = UsageCounter()
    for trail, reads in (
        (rows, 1),
        ([*rows, build_unified_audit_row(5, "FACT", join), build_unified_audit_row(6, "FACT", join)], 3),
    ):
        source = fake_oracle.create_tables({"UNIFIED_AUDIT_TRAIL": trail}, kind="oracle", usage="audit")
        counter.count_logs(*read_usage("dwh", source, 35))
        assert counter.get_read_count() == counter.get_read_count("DW.SHOPS.CITY") == reads


def build_audit_row(**overrides):
    return {
        **{"TIMESTAMP": NOW, "USERNAME": "ANN", "ACTION_NAME": "SELECT", "OWNER": "DW", "OBJ_NAME": "V"},
        **{"RETURNCODE": 0, "INSTANCE_NUMBER": 1, "SESSIONID": 7, "STATEMENTID": 1},
        **{"SQL_TEXT": "", "SES_ACTIONS": "", **overrides},
    }


def test_the_traditional_audit_trail_may_have_no_sql_text(fake_oracle):
    source = fake_oracle.create_tables({"DBA_AUDIT_TRAIL": [build_audit_row()]}, kind="oracle", usage="audit")
    assert UsageCounter().count_logs(*read_usage("dwh", source, 35)).get_read_count() == 1


@pytest.mark.parametrize(
    ("flags", "return_code", "expected_reads"),
    [
        ("---------S------", 0, 1),
        ("---------B------", 1031, 1),
        ("------F--S------", 1, 1),
        ("---------F------", 0, 0),
        ("------S---S-----", 0, 0),
        ("", 0, 1),
    ],
)
def test_session_records_count_by_their_select_flag(fake_oracle, flags, return_code, expected_reads):
    row = build_audit_row(ACTION_NAME="SESSION REC", SES_ACTIONS=flags, RETURNCODE=return_code)
    source = fake_oracle.create_tables({"DBA_AUDIT_TRAIL": [row]}, kind="oracle", usage="audit")
    assert UsageCounter().count_logs(*read_usage("dwh", source, 35)).get_read_count() == expected_reads
    assert UsageCounter().count_logs(format_csv([row.values()], row)).get_read_count() == expected_reads


@pytest.mark.parametrize(
    ("view", "row", "usage"),
    [
        ("GV$SQL", build_cursor_row(1, 1, INST_ID=1), "v$sql"),
        ("V$SQL", build_cursor_row(1, 1), "v$sql"),
        ("UNIFIED_AUDIT_TRAIL", build_unified_audit_row(1, "FACT", ""), "audit"),
        ("DBA_AUDIT_TRAIL", build_audit_row(), "audit"),
    ],
)
def test_each_missing_column_fails_the_read(fake_oracle, view, row, usage):
    for column in row:
        source = fake_oracle.create_tables({view: [row]}, kind="oracle", usage=usage)
        fake_oracle.drop_column(view, column)
        with pytest.raises(UnreadableInputError, match=f"no column {column},|can't read"):
            read_usage("dwh", source, 35)


@pytest.mark.parametrize("usage", ["v$sql", "audit"])
def test_real_views_have_the_selected_columns(oracle_free, usage):
    logs = read_usage("dwh", oracle_free.build_source(kind="oracle", usage=usage), 1)
    assert [log.kind for log in logs] == {"v$sql": ["cache"], "audit": ["audit", "audit"]}[usage]


def test_a_missing_grant_is_reported(fake_oracle):
    with pytest.raises(UnreadableInputError, match=r"GRANT SELECT ON SYS.GV_\$SQL TO READER"):
        read_usage("dwh", fake_oracle.build_source(kind="oracle", usage="v$sql"), 35)


def test_usage_is_disabled_by_default_and_a_failure_loses_nothing(headwater, fake_oracle, tmp_path):
    fake_oracle.create_tables(
        {"GV$SQL": [build_cursor_row(4, 1, INST_ID=1), build_cursor_row(2, 1, INST_ID=2)]}
    )
    (tmp_path / "load.sql").write_text(DDL)
    config = (
        '[sources.sql]\npath = "load.sql"\n[sources.dwh]\nkind = "oracle"\nwhole = false\n'
        f'dsn = "{fake_oracle.dsn}"\nuser = "{USER}"\npassword_env = "{PASSWORD_ENV}"\n'
    )
    (tmp_path / "headwater.toml").write_text(config)
    headwater("run")
    assert fake_oracle.statements == []
    (tmp_path / "headwater.toml").write_text(f'{config}usage = "v$sql"')
    assert "its queries can be read" in headwater("doctor", "dwh").out
    headwater("run")
    fake_oracle.drop_table("GV$SQL")
    headwater("run", status=3)
    assert headwater.get_rows("ask", "usage", "fact")[0]["reads"] == 6


@pytest.mark.parametrize("order", [("log", "cache"), ("cache", "log"), ("together",)])
def test_a_query_in_a_log_and_in_the_cache_counts_once(fake_oracle, order):
    executed_at, before = NOW - timedelta(hours=1), "2026-02-01 08:00:00"  # the cursor was loaded in March
    log = format_csv(
        [
            *((executed_at, "ann", f"SELECT eur FROM dw.fact WHERE id = {n}") for n in range(3)),
            (executed_at, "ann", "SELECT tax FROM dw.fact"),
            (before, "ann", "SELECT shop FROM dw.fact"),
        ]
    )
    rows = [
        build_cursor_row(
            5, 1, SQL_FULLTEXT="select eur from dw.fact where id = :1", PARSING_SCHEMA_NAME="BI"
        ),
        build_cursor_row(2, 1, SQL_ID="b", SQL_FULLTEXT="select shop from dw.fact"),
    ]
    (cache,) = read_usage("dwh", fake_oracle.create_tables({"V$SQL": rows}, kind="oracle", usage="v$sql"), 35)
    counter = UsageCounter()
    for item in order:
        counter.count_logs(*{"log": [log], "cache": [cache], "together": [cache, log]}[item], source=item)
    assert [counter.get_read_count(f"DW.FACT.{field}") for field in ("EUR", "TAX", "SHOP")] == [5, 1, 3]


def test_an_ungranted_audit_trail_gives_no_verdict(fake_oracle):
    counter, rows = UsageCounter(), {"UNIFIED_AUDIT_TRAIL": [build_unified_audit_row(1, "FACT", "")]}
    links = [("SRC", "STAGE"), ("STAGE", "MART")]
    snapshot = resolve_graph(
        build_extract(
            "oracle",
            "load.sql",
            read_script("load.sql", "".join(f"insert into dw.{b} select x from dw.{a};" for a, b in links)),
        )
    ).snapshot
    snapshot["Table"] = snapshot["Table"].assign(reads=0)

    def list_unused_ids(tables):
        source = fake_oracle.create_tables(tables, kind="oracle", usage="audit")
        usages = counter.count_logs(*read_usage("dwh", source, 35)).sources.values()
        return find_unused_tables(snapshot, usages, set(snapshot["Table"]["id"]))

    assert list_unused_ids(rows) == {
        "DW.MART": {
            "unused": "No load, view or report reads it.",
            "unused_limits": "Whether queries read it is not known, since DBA_AUDIT_TRAIL can't be read. "
            "`headwater doctor` gives the grant.",
        }
    }
    assert list_unused_ids(rows | {"DBA_AUDIT_TRAIL": [build_audit_row()]}).keys() == {"DW.STAGE", "DW.MART"}
