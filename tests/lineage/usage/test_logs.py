"""Query log files in varied formats, from parsing to query results."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from extractors.usage.files import is_text_log
from extractors.usage.records import _mask_simple_literals
from lineage.errors import UnreadableInputError
from lineage.sql import mask_literals
from tests.lineage.usage.warehouse import DDL, UsageCounter, format_csv, parse_log
from tests.support.lineage import resolve_graph
from tests.support.workspace_contents import read_workspace_text

SQL = "select eur from dw.fact"


@pytest.mark.parametrize(
    "text",
    [
        f"start_time,user,duration_ms,rows,bytes,sql_text\n2026-03-13 14:05:06,ann,1500,1200,2048,{SQL}",
        f"\ufeffLog\r\n\r\nZeit;Start Time;User Name;Duration (s);Row Count;Size KB;Query\r\n"
        f"x;13.03.2026 14:05:06;Ann;1,5;1.200;2;{SQL}\r\n;;;;;;\r\n",
        f"Date,Time,Login,Elapsed,Rows,Result size,SQL\n"
        f'3/13/2026,2:05:06 PM,ANN,00:00:01.5,"1,200",2 KB,{SQL}',
        f"ts\tuser\tduration\trows\tbytes\tstatement\n1773410706000\tann\t1500ms\t1200.0\t2048\t{SQL}",
        f"timestamp,user,seconds,rows,bytes,sql,status\n"
        f"13-MAR-26 02.05.06.250000 PM,ann,1.5,1200,2048,{SQL},OK\n"
        f"13-MAR-26 02.05.07.000000 PM,ann,1,0,0,{SQL},FAILED\n",
    ],
)
def test_every_log_format_gives_the_same_execution(text):
    (row,) = parse_log(text).executions
    assert (row.executed_at, row.user, row.seconds, row.rows, row.size) == (
        "2026-03-13T14:05:06",
        "ANN",
        1.5,
        1200,
        2048,
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("01/02/2026", 1, SQL), "line 2: time '01/02/2026' may be day or month first"),
        (("2026-02-30 10:00:00", 1, SQL), "line 2: time '2026-02-30 10:00:00' is not a date"),
        (("2026-01-02", "1,234", SQL), "line 2: duration '1,234' may have decimals or thousands"),
        (("2026-01-02", "x = 'secret'", SQL), "line 2: duration is not a number"),
    ],
)
def test_ambiguous_dates_and_numbers_are_rejected(row, message):
    with pytest.raises(UnreadableInputError, match=message):
        parse_log(format_csv([row], ("time", "duration", "sql")))


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        (("840", "12.400"), (0.84, 12.4)),
        (("840", "12,400"), (0.84, 12.4)),
        (("0,5", "2,125"), (0.0005, 0.002125)),
        (("1500", "2.125"), (1.5, 0.002125)),
        (("1.234,5", "2.125"), (1.2345, 2.125)),
        (("#N/A", "-1"), (None, None)),
    ],
)
def test_the_number_format_is_inferred_per_column(cells, seconds):
    log = parse_log(format_csv([("46094.5", cell, SQL) for cell in cells], ("time", "duration_ms", "sql")))
    assert [row.seconds for row in log.executions] == pytest.approx(seconds)
    assert log.executions[0].executed_at == "2026-03-13T12:00:00"


def test_a_sheet_of_reports_is_no_log():
    assert not is_text_log("reports.csv", b"report,sql,date\n")
    assert not is_text_log("notes.txt", b"Notes\nSQL\nSee the wiki, or ask.\n")
    assert is_text_log("reports.csv.1", b"report,sql,date,user\n")


def test_oracle_maintained_and_ignored_accounts_are_excluded():
    rows = [
        ("", "sys", SQL),
        ("", "etl_1", SQL),
        ("", "dw", "SELECT /* OPT_DYN_SAMP */ 1 FROM fact"),
        ("", "a", SQL),
    ]
    assert [row.user for row in parse_log(format_csv(rows), ignore_users=("ETL*",)).executions] == ["A"]


def get_reads_by_account(headwater, name):
    rows = headwater.get_rows("ask", "usage", name)
    return {row["account"]: row["reads"] for row in rows if row["object"] == rows[0]["object"]}


def test_usage_persists_after_log_deletion_and_creates_no_version(headwater, tmp_path):
    (tmp_path / "load.sql").write_text(DDL)
    (logs := tmp_path / "logs").mkdir()
    rows = [("2026-03-01 10:00:00", "ann", "select net from sales"), ("2026-03-01 11:00:00", "bob", SQL)]
    (logs / "q.csv").write_text(format_csv(rows[:1]))
    headwater("run", "logs")  # before its tables are known
    headwater("run", "load.sql")
    versions = headwater("status").err

    (logs / "q.csv").write_text("")
    (logs / "q.csv.1").write_text(format_csv(rows))
    book = Workbook()
    for row in (["Queries"], ["Started", "User", "SQL"], [datetime(2026, 3, 1, 11), "bob", SQL]):
        book.active.append(row)
    book.active.append([datetime(2026, 3, 2), "bob", SQL])
    book.save(logs / "more.xlsx")
    headwater("run", "logs")
    for file in logs.iterdir():
        file.unlink()
    headwater("run", "logs")
    assert get_reads_by_account(headwater, "fact.eur") == {"(all)": 3, "ANN": 1, "BOB": 2}
    assert headwater("status").err == versions
    unused = [(row["object"], row["feeds"]) for row in headwater.get_rows("ask", "unused")]
    assert unused == [("DW.OLD", []), ("DW.STAGE", ["DW.OLD"])]

    (tmp_path / "headwater.toml").write_text('[sources.sql]\npath = "load.sql"\nsystem = "DWH"')
    headwater("run")  # every id changes
    assert get_reads_by_account(headwater, "dwh.dw.fact") == {"(all)": 3, "ANN": 1, "BOB": 2}
    headwater("forget", logs)
    assert headwater.get_rows("ask", "usage", "fact") == []


def test_no_literal_reaches_the_workspace(headwater, tmp_path):
    texts = [
        "select eur from dw.fact where id = 'SECRET' and tax = 4711471147",
        "select a from not_yet_known /* SECRET */ where b = q'[SECRET]' and c in (4711471147, n'SECRET')",
        "select a from not_yet_known where b = 'O'SECRET' and c = 'SECRET'",
        "select a from not_yet_known where b = 'SECRET",
        'select a from not_yet_known where b = "Secret"',
        "alter user ann identified by SECRET",
    ]
    (tmp_path / "load.sql").write_text(DDL)
    (tmp_path / "q.csv").write_text(format_csv([("2026-03-01", "ann", text) for text in texts]))
    (tmp_path / "bad.csv").write_text(format_csv([("x = 'SECRET'", "ann", SQL)]))
    headwater("run", ".", status=3)
    workspace_text = read_workspace_text(tmp_path / ".headwater").upper()
    assert "NOT_YET_KNOWN" in workspace_text  # the search does reach the statements that are kept
    assert "SECRET" not in workspace_text
    assert "4711471147" not in workspace_text


def test_a_dictionary_saved_from_a_spreadsheet_is_no_log_and_loses_nothing(tmp_path):
    lines = ("OWNER,TABLE_NAME,COLUMN_NAME,COLUMN_ID", " DW ,T,A,1", "DW,T ,B,2.0E+00", "Total,,,3")
    (tmp_path / "DBA_TAB_COLS.csv").write_text("\n".join(lines))
    assert resolve_graph(tmp_path).get_rows("Field", "id", "position") == [("DW.T.A", 1), ("DW.T.B", 2)]


@given(
    st.lists(st.sampled_from([*"'\"q1.: \n", "--", "/*", "*/", " 25 ", "t2", "IN (", ",", ")"])).map("".join)
)
def test_blanking_plain_literals_first_changes_no_statement(text):
    query = f"SELECT {text}"
    assert mask_literals(_mask_simple_literals(query)) == mask_literals(query)


@pytest.mark.parametrize("time_format", ["%Y-%m-%dT%H:%M:%S%:z", "%d-%b-%y %I.%M.%S.000000 %p %:z"])
def test_a_log_that_is_exported_in_two_zones_counts_once(time_format):
    times = [datetime(2026, 3, 13, tzinfo=UTC) + timedelta(minutes=5 * index) for index in range(700)]

    def format_log(hours, row_count):
        zone = timezone(timedelta(hours=hours))
        return format_csv(
            [(time.astimezone(zone).strftime(time_format), "ann", SQL) for time in times[:row_count]]
        )

    counter = UsageCounter().count_logs(format_log(-5, 400))
    assert counter.count_logs(format_log(5.5, 400), format_log(-5, 700)).get_read_count() == 700
