"""`headwater check` on values that pass through calculations and PL/SQL variables, and on NULLs."""

import subprocess
import sys

import pytest

from lineage.column_lineage import ColumnLineage
from lineage.history.checks.data_types import FieldKey
from lineage.history.checks.value_bounds import Bound, estimate_bound
from lineage.identity import FieldRef, Namespace, TableRef
from tests.pipelines.checks import RUN_COMMAND, run_check
from tests.support.scripts import write_scripts

TEXT_COLUMNS = "joined cut hashed fetched anchored passed returned member viewed"
TABLES = f"""
create table app.s (
  {"".join(f"{name} varchar2(10), " for name in TEXT_COLUMNS.split())}
  price number(4), id number(5) not null, guarded number(5) not null,
  filtered number(5) not null, note char(9)
);
create table app.t (
  a varchar2(20), b varchar2(20), c varchar2(20), d varchar2(20), total number(6),
  id number(5) not null, guarded number(5) not null, filtered number(5) not null, note char(9)
);
create view app.v as select viewed || '12345' renamed from app.s;
"""
CODE = """
create procedure app.load is begin
  insert into app.t (a, b, c, total, id, guarded, filtered, note)
  select joined || '-' || id, substr(cut, 1, 20), utl_url.escape(hashed), round(price * 10), id,
    nvl(guarded, 0), filtered, note
  from app.s where filtered is not null;
end;
/
create procedure app.keep(p varchar2) is v varchar2(20) := p; begin null; end;
/
create function app.get_code return varchar2 is v app.s.returned%type; begin
  select returned into v from app.s; return v;
end;
/
create procedure app.use_code is v varchar2(20); begin v := app.get_code; end;
/
create procedure app.read_view is v app.t.d%type; begin select renamed into v from app.v; end;
/
create package app.state is code varchar2(99); end;
/
create procedure app.read_state is v varchar2(9); begin v := app.state.code; end;
/
create procedure app.pass_on(p varchar2) is begin app.keep(p); end;
/
create procedure app.overflow(p varchar2) is v char(1); begin select note into v from app.s; end;
/
"""
READER = """
create or replace procedure app.read_rows is
  type pair is record (member varchar2(20), id number);
  type pairs is table of pair;
  cursor c is select fetched, anchored from app.s;
  v varchar2(20); w app.s.anchored%type; list pairs;
begin
  open c; fetch c into v, w;
  select member, id bulk collect into list from app.s;
  for r in (select * from app.s) loop app.keep(r.passed); end loop;
end;
/
"""


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    directory = tmp_path_factory.mktemp("check")
    write_scripts(directory / "sql", tables=TABLES, code=CODE, reader=READER)
    subprocess.run([sys.executable, "-c", RUN_COMMAND, "run", "."], cwd=directory, check=True)
    return directory / ".headwater"


def build_widening(**lengths):
    return "".join(f"alter table app.s modify {name} varchar2({length});" for name, length in lengths.items())


@pytest.mark.parametrize(
    ("column", "max_length"),
    [("joined", 14), ("fetched", 20), ("passed", 20), ("returned", 20), ("member", 20), ("viewed", 15)],
)
def test_a_wider_field_breaks_once_it_exceeds_its_target(workspace, tmp_path, column, max_length):
    assert run_check(workspace, tmp_path, change=build_widening(**{column: max_length})) == (set(), [])
    expected = {("too long", f"APP.S.{column.upper()}")}
    assert run_check(workspace, tmp_path, change=build_widening(**{column: max_length + 1})) == (expected, [])


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (build_widening(cut=99, anchored=99), set()),
        ("alter table app.s modify price number(5);", set()),
        ("alter table app.s modify price number(6);", {("too long", "APP.S.PRICE")}),
        ("alter table app.t modify d varchar2(14);", {("too long", "APP.S.VIEWED")}),
        ("alter table app.s modify id null;", {("nullable source", "APP.T.ID")}),
        ("alter table app.t modify note not null;", {("nullable source", "APP.T.NOTE")}),
        ("alter table app.s modify (guarded null, filtered null);", set()),
        ("alter table app.s modify note not null; alter table app.t modify note not null;", set()),
    ],
)
def test_calculations_and_nulls(workspace, tmp_path, script, expected):
    assert run_check(workspace, tmp_path, change=script) == (expected, [])


def test_a_calculation_of_unknown_size_is_no_all_clear(workspace, tmp_path):
    breaks, (message,) = run_check(workspace, tmp_path, change=build_widening(hashed=11))
    assert not breaks
    assert "the wider APP.S.HASHED reaches APP.T.C, VARCHAR2(20)" in message


@pytest.mark.parametrize(("length", "expected"), [(10, set()), (9, {("too long", "APP.S.FETCHED")})])
def test_a_variable_is_narrowed(workspace, tmp_path, length, expected):
    reader = READER.replace("v varchar2(20)", f"v varchar2({length})")
    assert run_check(workspace, tmp_path, reader=reader) == (expected, [])


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("app.pass_on(r.note || r.note)", set()),
        ("app.pass_on(r.note || r.note || r.note)", {("too long", "APP.S.NOTE")}),
        ("app.state.code := r.note", set()),
        ("app.state.code := r.note || 'x'", {("too long", "APP.S.NOTE")}),
        ("app.overflow('x')", set()),
    ],
)
def test_changed_code_supplies_a_variable_of_unchanged_code(workspace, tmp_path, statement, expected):
    reader = READER.replace("app.keep(r.passed)", statement)
    assert run_check(workspace, tmp_path, reader=reader) == (expected, [])


@pytest.mark.parametrize(
    ("text", "limit", "is_nullable"),
    [
        ("a || ' ' || upper(s.a)", 21, False),
        ("case when a is null then 'none' else a end || 'x'", 11, False),
        ("decode(a, 'a very long search value', 'y', 'no')", 2, False),
        ("trim(leading '0' from a)", 10, True),
        ("replace(a, '&', 'and')", 30, True),
        ("lpad(a, 4, '0')", 4, True),
        ("coalesce(a, a)", 10, True),
        ("(select max(a) from s)", 10, True),
        ("to_number(substr(a, 1, 2)) * -3 / 2 + 1", 151, True),
    ],
)
def test_bounds_of_expressions(text, limit, is_nullable):
    keys = frozenset({FieldKey("S", "A")})
    value = ColumnLineage(text, "transformation", frozenset({FieldRef(TableRef(Namespace(), "S"), "A")}))
    bound = estimate_bound(value, lambda _: Bound("text", 10, keys, null_fields=keys))
    assert (bound.limit, bound.is_known, bool(bound.null_fields)) == (limit, True, is_nullable)
