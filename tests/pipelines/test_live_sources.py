"""Incremental runs against a live database, through the real driver."""

from pathlib import Path

import pytest

from extractors.readers.database import read_database
from testing.oracle_server import PASSWORD, PASSWORD_ENV, USER
from tests.extractors.oracle.dictionary import build_dictionary, list_selected_columns


@pytest.fixture
def links(headwater, fake_oracle, monkeypatch):
    """Those of a first, good night."""
    monkeypatch.setattr(read_database.retry, "sleep", lambda _: None)
    fake_oracle.create_tables(build_dictionary(), list_selected_columns())
    Path("headwater.toml").write_text(
        f"[sources.dwh]\nkind = 'oracle'\ndsn = '{fake_oracle.dsn}'\n"
        f"user = '{USER}'\npassword_env = '{PASSWORD_ENV}'"
    )
    headwater("run")
    fake_oracle.logins = 0
    field_links = headwater.get_field_links()
    assert field_links
    return field_links


def test_a_wrong_password_is_tried_once_and_never_stored(headwater, fake_oracle, links, monkeypatch):
    monkeypatch.setenv(PASSWORD_ENV, "Wrong_4_tests")
    stderr = headwater("run", status=3).err
    assert ("password is wrong" in stderr, fake_oracle.logins, headwater.get_field_links()) == (
        True,
        1,
        links,
    )
    stored = stderr.encode() + b"".join(file.read_bytes() for file in Path(".headwater").rglob("*.*"))
    assert PASSWORD.encode() not in stored and b"Wrong_4_tests" not in stored


def test_a_dropped_connection_is_retried(headwater, fake_oracle, links):
    fake_oracle.inject_error(3113, on="SELECT")
    assert "nothing changed" in headwater("run").err
    assert fake_oracle.logins == 2


def test_an_unavailable_source_keeps_its_state(headwater, fake_oracle, links):
    fake_oracle.inject_error(3113, on="SELECT", times=3)
    assert "connection dropped" in headwater("run", status=3).err
    assert headwater.get_field_links() == links
    assert [row["state"] for row in headwater.get_rows("status")] == ["failed"]


@pytest.mark.parametrize("table", ["DBA_VIEWS", "DBA_SOURCE", "DBA_SYNONYMS", "DBA_TAB_COLS"])
def test_a_revoked_grant_loses_nothing(headwater, fake_oracle, links, table):
    fake_oracle.drop_table(table)
    headwater("run", status=3)
    assert headwater.get_field_links() == links
