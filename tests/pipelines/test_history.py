from pathlib import Path

import pytest

from tests.support.scripts import LINKS, LOAD_SQL, STAGE_LINKS, STAGE_SQL, TABLES_SQL, write_scripts


def get_changes(headwater, *versions):
    rows = headwater.get_rows("diff", *versions)
    return {(r["change"], r["what"], r["name"], r["before"], r["after"], *r["downstream"]) for r in rows}


def get_revenue_expression(headwater, *options):
    (row,) = (r for r in headwater.get_rows("ask", "field-links", *options) if r["target_field"] == "REVENUE")
    return row["expression"]


@pytest.fixture
def edited(headwater, loaded):
    write_scripts(
        loaded,
        load=LOAD_SQL.replace("* 2", "* 3"),
        tables=TABLES_SQL.replace("status varchar2(1)", "status char(1)"),
    )
    headwater("run", "--at", "2026-02-10T02:00")
    return loaded


@pytest.mark.parametrize(
    ("as_of", "expected"),
    [("1", 2), ("v2", 3), ("2026-01-10", 2), ("2026-02-10 01:00", 2), ("2026-02-10", 3), ("20260301", 3)],
)
def test_as_of_returns_the_expression_of_that_version(headwater, edited, as_of, expected):
    assert get_revenue_expression(headwater, "--as-of", as_of) == f"amount * {expected}"


@pytest.mark.parametrize(
    ("as_of", "message"),
    [("7", "no version 7"), ("2020-01-01", "before the first"), ("01/02/2026", "Write it as 2026-03-31")],
)
def test_an_invalid_as_of_is_a_usage_error(headwater, loaded, as_of, message):
    assert message in headwater("ask", "field-links", "--as-of", as_of, status=2).err


def test_diff_gives_old_and_new_values_and_downstream_tables(headwater, edited):
    assert get_changes(headwater) == {
        ("altered", "Mapping", "DW.SALES.REVENUE", "amount * 2", "amount * 3"),
        ("altered", "Field", "SRC.ORDERS.STATUS", "VARCHAR2(1)", "CHAR(1)", "DW.SALES", "STG.ORDERS_CLEAN"),
    }
    assert "amount * 3" in headwater("ask", "history", "sales.revenue").out


def test_a_reverted_change_has_no_diff_but_stays_in_history(headwater, loaded):
    (loaded / "load.sql").unlink()
    headwater("run")
    write_scripts(loaded, load=LOAD_SQL)
    headwater("run")
    assert get_changes(headwater, "1", "3") == set()
    assert [headwater.get_field_links("--as-of", n) for n in "123"] == [LINKS, STAGE_LINKS, LINKS]
    assert "not versioned" in headwater("ask", "retire", "--as-of", "2", status=2).err
    assert headwater.get_rows("ask", "jobs", "--as-of", "3") == headwater.get_rows("ask", "jobs")


def test_moving_lines_is_no_change(headwater, loaded):
    write_scripts(loaded, stage=f"-- a note\n\n\n{STAGE_SQL}\n")
    assert "Version  1 (nothing changed)" in headwater("run").err


def test_a_run_is_never_dated_before_the_last_version(headwater, loaded):
    assert "earlier than the last version" in headwater("run", "--at", "2026-01-09", status=2).err


def test_history_and_annotations_follow_a_table_when_its_alias_is_mapped(headwater, tmp_path, neo4j):
    directory = write_scripts(tmp_path / "sql", a="insert into dw.t (x) select x from s@crm;")
    headwater("run", directory, "--at", "2026-01-01")
    write_scripts(directory, a="insert into dw.t (x) select x + y from s@crm;")
    headwater("run", "--at", "2026-02-01", "--neo4j", neo4j.uri)
    neo4j.run_query("MATCH (f:Field {id: 'CRM.S.Y'}) SET f.remark = 'checked'")

    Path("headwater.toml").write_text("[aliases]\ncrm = 'SALESDB.APP'")
    headwater("run", "--neo4j", neo4j.uri)

    assert ("renamed", "Table", "SALESDB.APP.S", "CRM.S", "SALESDB.APP.S", "DW.T") in get_changes(headwater)
    assert {change[1] for change in get_changes(headwater)} <= {"Table", "Schema", "System"}
    assert {row["version"] for row in headwater.get_rows("ask", "history", "app.s.y")} >= {2}
    ((remark, since),) = neo4j.run_query(
        "MATCH (f:Field {id: 'SALESDB.APP.S.Y'}) RETURN f.remark, f.valid_from"
    )
    assert remark == "checked" and since < "2026-02-02"


def test_an_alias_that_is_mapped_and_unmapped_leaves_no_difference(headwater, tmp_path):
    a, b = "insert into dw.t (x) select x from s@crm;", "insert into dw.u (x) select y from app.s;"
    directory = write_scripts(tmp_path / "sql", a=a, b=b)
    for aliases in ("", "crm = 'OTHER'", "crm = 'APP'", ""):
        Path("headwater.toml").write_text(f"[aliases]\n{aliases}")
        headwater("run", directory)
    assert get_changes(headwater, "2", "3") == {
        ("renamed", "Table", "APP.S", "OTHER.S", "APP.S", "DW.T", "DW.U")
    }
    assert get_changes(headwater, "1", "4") == set()
