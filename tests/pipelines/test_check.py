from pathlib import Path

import pytest

from pipelines.workspace.database import open_memory_copy
from tests.support.scripts import LINKS, LOAD_SQL, TABLES_SQL, write_scripts

NO_AMOUNT = TABLES_SQL.replace("amount number(10,2), note varchar2(20));", "note varchar2(20));")
DROPPED_AMOUNT = {("dropped field", "STG.ORDERS_CLEAN.AMOUNT")}
REMOVED_AMOUNT = DROPPED_AMOUNT | {("column count", "STG.ORDERS_CLEAN")}  # STAGE inserts by position


def find_problems(headwater, path):
    return {(row["problem"], row["name"]) for row in headwater.get_rows("check", path, status=4)}


@pytest.mark.parametrize("directory", ["etl", "branch/etl"])
@pytest.mark.parametrize(
    ("tables", "expected"),
    [
        (NO_AMOUNT, REMOVED_AMOUNT),
        (TABLES_SQL.replace("status", "state"), {("dropped field", "SRC.ORDERS.STATUS")}),
        (TABLES_SQL.replace("src.orders", "src.orders2"), {("dropped table", "SRC.ORDERS")}),
        (
            TABLES_SQL.replace("varchar2(20), status", "varchar2(50), status"),
            {("too long", "SRC.ORDERS.NOTE")},
        ),
    ],
)
def test_a_changed_file_is_checked_and_not_recorded(headwater, loaded, tmp_path, directory, tables, expected):
    assert (
        find_problems(headwater, write_scripts(tmp_path / directory, tables=tables) / "tables.sql")
        == expected
    )
    assert headwater.get_field_links() == LINKS


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("alter table stg.orders_clean drop column amount;", REMOVED_AMOUNT),
        ("alter table orders_clean rename column amount to total;", DROPPED_AMOUNT),
        ("create table stg.orders_clean (id number(10), note varchar2(20));", REMOVED_AMOUNT),
        ("alter table src.orders modify note clob;", {("too long", "SRC.ORDERS.NOTE")}),
        ("drop table stg.orders_clean;", {("dropped table", "STG.ORDERS_CLEAN")}),
        ("alter table src.orders modify note varchar2(99);", {("too long", "SRC.ORDERS.NOTE")}),
    ],
)
def test_a_migration_script_is_applied(headwater, loaded, tmp_path, script, expected):
    assert find_problems(headwater, write_scripts(tmp_path / "release", migration=script)) == expected


def test_dropping_a_field_together_with_its_use_breaks_nothing(headwater, loaded, tmp_path):
    changed = write_scripts(
        tmp_path / "branch",
        tables=TABLES_SQL.replace(", revenue number(12,2)", ""),
        load=LOAD_SQL.replace(", revenue", "").replace(", amount * 2", ""),
    )
    assert "Nothing downstream would break" in headwater("check", changed).err


def test_a_longer_field_is_followed_through_a_view(headwater, tmp_path):
    code = "create view v as select x from a; insert into b select x from v; create table b (x varchar2(5));"
    directory = write_scripts(tmp_path / "sql", a="create table a (x varchar2(5));", code=code)
    headwater("run", directory)
    write_scripts(directory, a="create table a (x varchar2(6));")
    assert find_problems(headwater, directory) == {("too long", "A.X")}


def test_a_missing_file_argument_is_a_deletion(headwater, loaded):
    (loaded / "tables.sql").unlink()
    dropped = {("dropped table", name) for name in ("SRC.ORDERS", "STG.ORDERS_CLEAN", "DW.SALES")}
    assert find_problems(headwater, loaded / "tables.sql") == dropped
    assert "no such file" in headwater("check", loaded / "typo.sql", status=2).err


def test_a_run_succeeds_during_a_check(headwater, loaded):
    with open_memory_copy(Path(".headwater")) as copy:
        (loaded / "load.sql").unlink()
        assert "Version  2" in headwater("run").err
        assert list(copy.get_versions()) == [1]


def test_untraceable_code_makes_the_check_inconclusive(headwater, loaded, tmp_path):
    stderr = headwater(
        "check", write_scripts(tmp_path / "release", m="begin execute immediate :text; end;\n/"), status=3
    ).err
    assert "a break may be missed" in stderr and "Nothing downstream" not in stderr


def test_a_view_does_not_depend_on_its_own_fields(headwater, loaded, tmp_path):
    write_scripts(loaded, v="create view v as select id, note from src.orders;")
    headwater("run")
    changed = write_scripts(
        tmp_path / "branch", v="create view v as select id, unknown_function(id) n from src.orders;"
    )
    assert headwater.get_rows("check", changed, status=3) == []


@pytest.mark.parametrize(
    ("script", "unknown"),
    [
        ("alter table stg.order_clean drop column amount;", "STG.ORDER_CLEAN"),
        ("drop table stg.order_clean;", "STG.ORDER_CLEAN"),
        ("alter table src.orders modify notes varchar2(5);", "SRC.ORDERS.NOTES"),
        ("alter table src.orders drop column notes;", "SRC.ORDERS.NOTES"),
    ],
)
def test_a_change_to_an_unknown_name_makes_the_check_inconclusive(
    headwater, loaded, tmp_path, script, unknown
):
    result = headwater("check", write_scripts(tmp_path / "release", migration=script), status=3)
    assert f"The script changes {unknown}, which no source defines." in result.err


def test_a_dropped_table_gives_no_further_problem(headwater, tmp_path):
    scripts = write_scripts(
        tmp_path / "sql",
        tables="create table dw.a (x varchar2(99)); create table dw.b (x varchar2(9)); "
        "create table dw.c (x varchar2(9));",
        load="insert into dw.b select x from dw.a; insert into dw.c (x) select x from dw.b;",
    )
    headwater("run", scripts)
    change = write_scripts(tmp_path / "change", drop="drop table dw.b;")
    assert find_problems(headwater, change) == {("dropped table", "DW.B")}
    assert "Not checked" not in headwater("check", change, status=4).err


def test_an_edit_keeps_the_unqualified_body_of_another_schemas_package(headwater, tmp_path):
    specification = "create package {}.p as procedure run; end;\n/\n"
    body = (
        "create package body {}p as procedure run is begin insert into {} (x) select x from s; end; end;\n/\n"
    )
    scripts = write_scripts(
        tmp_path / "sql",
        specifications=specification.format("a") + specification.format("b"),
        first=body.format("a.", "t"),
        second=body.format("", "u"),
    )
    headwater("run", scripts)
    (scripts / "first.sql").write_text(body.format("a.", "t").replace("select x", "select x + 1"))
    assert headwater.get_rows("check", scripts / "first.sql") == []


def test_doctor_checks_the_paths_that_were_run(headwater, loaded):
    assert "can be read" in headwater("doctor").out


def test_a_package_is_not_listed_beside_its_own_statements(headwater, tmp_path):
    code = (
        "create table dw.s (x number); create table dw.t (x number);\n"
        "create package body dw.p as procedure run is begin insert into t select x from s; end; end;\n/\n"
    )
    headwater("run", write_scripts(tmp_path / "sql", code=code))
    change = write_scripts(tmp_path / "change", drop="drop table dw.s;")
    assert [row["interfaces"] for row in headwater.get_rows("check", change, status=4)] == [
        ["oracle:DW.P.RUN > DW.T"]
    ]


def test_a_diff_gives_the_formula_before_the_conditions_that_use_it(headwater, tmp_path):
    view = "create view v as select y from (select x * {} y from s) where y > 0;"
    for factor in (2, 3):
        headwater("run", write_scripts(tmp_path / "sql", view=view.format(factor)))
    assert [row["what"] for row in headwater.get_rows("diff")] == ["Mapping", "CONTROLS", "CONTROLS"]
