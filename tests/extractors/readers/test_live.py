import socket
from datetime import UTC, datetime

import oracledb
import pytest
from msgspec.structs import replace
from seerdb.common import tns

from extractors.extractor import ExtractionWarning, TableQuery
from extractors.readers import connection, database
from lineage.errors import TransientError, UnreadableInputError
from testing.oracle_server import PASSWORD, PASSWORD_ENV

TABLE_QUERY = TableQuery("THINGS", ("ID",), ("NAME",))
ROWS = [{"ID": "1", "NAME": "a"}]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(database.read_database.retry, "sleep", lambda seconds: None)


def read_live_tables(source, selections):
    return {name: list(rows) for name, rows in database.read_database(source, selections).items()}


def list_warnings(tables):
    return [(gap["TABLE_NAME"], gap["COLUMN_NAME"], gap["REMEDY"]) for gap in tables[ExtractionWarning.TABLE]]


def test_every_value_is_read_as_exact_text(oracle):
    long_text = "é " * 30_000
    row = {
        "ID": 9007199254740993,
        "AT": datetime(2026, 3, 1, 2, 15),
        "TEXT": long_text,
        "BODY": long_text,
        "NAME": None,
    }
    tables = read_live_tables(oracle.create_tables({"T": [row]}), [TableQuery("T", tuple(row))])
    assert tables["T"] == [{**row, "ID": "9007199254740993", "AT": "2026-03-01T02:15:00", "NAME": ""}]


def test_rows_are_filtered_and_sorted_and_may_be_in_another_schema(oracle):
    source = oracle.create_tables({"REPO.THINGS": [{"ID": n, "NAME": "a"} for n in (3, 1, 2)]})
    tables = read_live_tables(source, [replace(TABLE_QUERY, owner="repo", where="ID > 1")])
    assert [row["ID"] for row in tables["THINGS"]] == ["2", "3"]


def test_missing_optional_tables_and_columns_give_warnings(oracle):
    source = oracle.create_tables({"THINGS": [{"ID": 1}], "OLD": [{"OTHER": 1}], "ALL_STUFF": [{"ID": 2}]})
    selections = [
        TABLE_QUERY,
        TableQuery("GONE", ("ID",), required=False),
        TableQuery("OLD", ("ID", "OTHER"), required=False),
        TableQuery("DBA_STUFF", ("ID",), fallback="ALL_STUFF"),
        TableQuery("ALL_STUFF", ("ID",), where="ID IN (SELECT ID FROM GONE)", required=False),
    ]
    tables = read_live_tables(source, selections)
    assert [tables[s.table] for s in selections] == [[{"ID": "1", "NAME": ""}], [], [], [{"ID": "2"}], []]
    assert list_warnings(tables) == [
        ("THINGS", "NAME", ""),
        ("GONE", "", "GRANT SELECT ON GONE TO READER"),
        ("OLD", "ID", ""),
        ("DBA_STUFF", "", "GRANT SELECT ON DBA_STUFF TO READER"),
        ("ALL_STUFF", "", "GRANT SELECT ON ALL_STUFF TO READER"),
    ]


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({}, "THINGS was not read.*GRANT SELECT ON THINGS TO READER"),
        ({"THINGS": [{"NAME": "a"}]}, "no column ID"),
    ],
)
def test_a_missing_required_table_or_column_fails_the_read(oracle, tables, message):
    with pytest.raises(UnreadableInputError, match=message):
        read_live_tables(oracle.create_tables(tables), [TABLE_QUERY])


def test_the_read_is_one_read_only_transaction_that_names_its_columns(fake_oracle):
    read_live_tables(fake_oracle.create_tables({"THINGS": [{"ID": 1, "PASSWORD": "x"}]}), [TABLE_QUERY])
    first, *others = [sql for sql in fake_oracle.statements if not sql.startswith("ALTER SESSION")]
    assert first == "SET TRANSACTION READ ONLY"
    assert all(sql.startswith("SELECT") and "*" not in sql and "PASSWORD" not in sql for sql in others)


@pytest.mark.parametrize(
    "dsn_template",
    [
        "//{host}:{port}/{service}",
        "jdbc:oracle:thin:@//{host}:{port}/{service}",
        "jdbc:oracle:thin:@{host}:{port}/{service}",
        "jdbc:oracle:thin:@{host}:{port}:{service}",
        "{host}:{port}:{service}",
        "{descriptor}",
        "jdbc:oracle:thin:@{descriptor}",
        "jdbc:oracle:thin:@dwh?TNS_ADMIN={folder}",
        "dwh",
    ],
)
def test_every_dsn_format_connects(fake_oracle, tmp_path, dsn_template):
    host, port, service = fake_oracle.dsn.replace("/", ":").split(":")
    address = f"(ADDRESS=(PROTOCOL=TCP)(HOST={host})(PORT={port}))"
    descriptor = f"(DESCRIPTION={address}(CONNECT_DATA=(SERVICE_NAME={service})))"
    (tmp_path / "tnsnames.ora").write_text(f"DWH = {descriptor}\n")
    dsn = dsn_template.format(host=host, port=port, service=service, descriptor=descriptor, folder=tmp_path)
    source = fake_oracle.create_tables(
        {"THINGS": ROWS}, dsn=dsn, config_dir=str(tmp_path) if dsn_template == "dwh" else ""
    )
    assert read_live_tables(source, [TABLE_QUERY])["THINGS"] == ROWS


@pytest.mark.parametrize("code", [1555, 1466, 3113, 376, 12757])
def test_transient_errors_are_retried(fake_oracle, code):
    source = fake_oracle.create_tables({"THINGS": ROWS})
    fake_oracle.inject_error(code, on="THINGS", times=2)
    assert read_live_tables(source, [TABLE_QUERY])["THINGS"] == ROWS


def test_other_errors_fail_the_read_even_in_an_optional_table(fake_oracle):
    source = fake_oracle.create_tables({"THINGS": ROWS})
    fake_oracle.inject_error(1578, on="THINGS")
    with pytest.raises(UnreadableInputError, match="can't read THINGS: ORA-01578"):
        read_live_tables(source, [replace(TABLE_QUERY, required=False)])
    assert fake_oracle.logins == 1


def test_a_wrong_password_is_tried_once(fake_oracle, monkeypatch):
    monkeypatch.setenv(PASSWORD_ENV, "guess")
    with pytest.raises(UnreadableInputError, match="user name or password is wrong") as failure:
        read_live_tables(fake_oracle.build_source(), [TABLE_QUERY])
    assert fake_oracle.logins == 1
    assert "guess" not in str(failure.value)


def test_an_unreachable_server_raises_a_transient_error(fake_oracle):
    with socket.socket() as unlistening_socket:
        unlistening_socket.bind(("127.0.0.1", 0))
        with pytest.raises(TransientError, match="server can't be reached"):
            read_live_tables(
                fake_oracle.build_source(dsn=f"127.0.0.1:{unlistening_socket.getsockname()[1]}/x"),
                [TABLE_QUERY],
            )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"password_env": "NOT_EXPORTED"}, "NOT_EXPORTED is not set"),
        ({"password_env": PASSWORD}, "is not set"),
        ({"password_env": ""}, "set `user`, and `password_env`"),
        ({"dsn": f"reader/{PASSWORD}@127.0.0.1/x"}, "take the logon out"),
        ({"dsn": f"jdbc:oracle:thin:reader/{PASSWORD}@127.0.0.1/x"}, "take the logon out"),
        ({"dsn": "dwh", "config_dir": "."}, "taken for a TNS alias"),
    ],
)
def test_invalid_settings_give_a_remedy_and_no_password(fake_oracle, settings, message):
    with pytest.raises(UnreadableInputError, match=message) as failure:
        read_live_tables(fake_oracle.build_source(**settings), [TABLE_QUERY])
    assert PASSWORD not in str(failure.value)


def test_a_time_in_a_named_zone_is_read(fake_oracle, monkeypatch):
    encode, region = tns.encode_token_datetime, bytes((0x85, 0xF8))
    monkeypatch.setattr(
        tns,
        "encode_token_datetime",
        lambda timestamp: encode(timestamp)[:11] + region if timestamp.tzinfo else encode(timestamp),
    )
    source = fake_oracle.create_tables(
        {"RUNS": [{"ID": 1, "STARTED": datetime(2026, 3, 1, 2, 15, tzinfo=UTC)}]}
    )
    with (
        pytest.raises(UnreadableInputError, match="named zone"),
        connection.open_connection(source) as oracle_connection,
    ):
        oracle_connection.cursor().execute("SELECT started FROM runs").fetchall()
    tables = read_live_tables(source, [TableQuery("RUNS", ("ID",), ("STARTED", "ABSENT"))])
    assert tables["RUNS"] == [{"ID": "1", "STARTED": "2026-03-01T02:15:00", "ABSENT": ""}]


def test_an_unresponsive_server_times_out(fake_oracle, monkeypatch):
    monkeypatch.setattr(connection, "LOGON_TIMEOUT_S", 0.1)
    with (
        socket.create_server(("127.0.0.1", 0)) as unresponsive_server,
        pytest.raises(TransientError, match="not answer"),
    ):
        read_live_tables(
            fake_oracle.build_source(dsn=f"127.0.0.1:{unresponsive_server.getsockname()[1]}/x"), [TABLE_QUERY]
        )


def test_grants_are_for_the_account_that_a_proxy_acts_as(fake_oracle):
    with pytest.raises(UnreadableInputError, match=r"GRANT SELECT ON THINGS TO DW$"):
        read_live_tables(fake_oracle.build_source(user="reader[dw]"), [TABLE_QUERY])


@pytest.mark.parametrize("count", [0, 2000, 2001])
def test_all_rows_are_fetched_across_batch_boundaries(oracle, count):
    source = oracle.create_tables({"THINGS": [{"ID": n, "NAME": "a"} for n in range(2001)]})
    rows = read_live_tables(source, [replace(TABLE_QUERY, where=f"ID < {count}")])["THINGS"]
    assert {row["ID"] for row in rows} == set(map(str, range(count))) and len(rows) == count


def test_thick_mode_initializes_once_and_uses_each_sources_config_dir(fake_oracle, monkeypatch, tmp_path):
    """Oracle Client is not installed, so the thin driver is used instead."""
    init_calls, connect_calls, connect = [], [], oracledb.connect
    monkeypatch.setattr(oracledb, "init_oracle_client", lambda *arguments: init_calls.append(arguments))
    monkeypatch.setattr(oracledb, "is_thin_mode", lambda: not init_calls)
    monkeypatch.setattr(
        oracledb, "connect", lambda **kwargs: connect_calls.append(kwargs) or connect(**kwargs)
    )
    for directory in (tmp_path, tmp_path.parent):
        read_live_tables(
            fake_oracle.create_tables({"THINGS": ROWS}, thick=True, config_dir=str(directory)), [TABLE_QUERY]
        )
    assert len(init_calls) == 1
    assert [kwargs["thick_mode_dsn_passthrough"] for kwargs in connect_calls] == [False, False]
