"""`headwater check` on changes that reach a load through a derived type, a package specification or ODI."""

import shutil
import subprocess
import sys

import pytest

from pipelines.extract.stage import EXAMPLE_DIRECTORY
from tests.pipelines.checks import RUN_COMMAND, run_check
from tests.support.scripts import write_scripts

TABLES = """
create table app.s (id number(5), a varchar2(10), b varchar2(10), c varchar2(10), d varchar2(10));
create table app.t (b varchar2(10), c varchar2(30));
create view app.v as select cast(b as varchar2(10)) b from app.s;
"""
COPIES = "create table app.copy as select a from app.s where 1 = 0;"
SPECIFICATION = """
create or replace package app.util as
  procedure note(t varchar2);
  procedure note(t varchar2, u number);
  function twice(n number) return number;
  procedure flush;
end;
/
"""
CODE = """
create package body app.util as
  procedure flush is begin insert into app.log (id) select id from app.s; end;
  procedure note(t varchar2) is begin flush; util.flush; end;
  procedure note(t varchar2, u number) is begin null; end;
  function twice(n number) return number is begin return n * 2; end;
end;
/
create view app.v_twice as select util.twice(id) n from app.s;
create procedure app.load is begin
  insert into app.copy (a) select a from app.s;
  insert into app.t (b) select b from app.v;
  insert into app.t (c) select case when d = 'A' then c || '-' || id end from app.s;
  util.note('done');
end;
/
create procedure app.rebuild is begin
  execute immediate 'create table app.scratch as select d from app.s where 1 = 0';
  insert into app.scratch (d) select d from app.s;
end;
/
"""
NOTE, TWICE = "oracle:APP.UTIL.NOTE(VARCHAR2)", "oracle:APP.UTIL.TWICE"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    directory = tmp_path_factory.mktemp("check")
    write_scripts(directory / "sql", tables=TABLES, copies=COPIES, specification=SPECIFICATION, code=CODE)
    shutil.copytree(EXAMPLE_DIRECTORY / "odi", directory / "odi")
    subprocess.run([sys.executable, "-c", RUN_COMMAND, "run", "."], cwd=directory, check=True)
    return directory / ".headwater"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("alter table app.s modify a varchar2(11);", {("too long", "APP.S.A")}),
        ("alter table app.s modify a date;", {("changed type", "APP.S.A")}),
        ("alter table app.s modify a varchar2(11); alter table app.copy modify a varchar2(11);", set()),
        ("alter table app.s modify a varchar2(9);", set()),
        ("alter table app.s modify d varchar2(99);", set()),
        ("alter table app.s modify c varchar2(31);", {("too long", "APP.S.C")}),
        ("alter table app.s modify c varchar2(12);", set()),
        (
            "create or replace view app.v as select cast(b as char(11)) b from app.s;",
            {("too long", "APP.V.B")},
        ),
        ("create or replace view app.v as select to_date(b) b from app.s;", {("changed type", "APP.V.B")}),
        ("create or replace view app.v as select cast(b as char(9)) b from app.s;", set()),
        ("create or replace view app.v as select b from app.s;", set()),
    ],
)
def test_derived_types_are_compared(workspace, tmp_path, script, expected):
    assert run_check(workspace, tmp_path, change=script) == (expected, [])


@pytest.mark.parametrize(
    ("declaration", "routine_ids"),
    [
        ("procedure note(t varchar2);", {NOTE}),
        ("function twice(n number) return number;", {TWICE}),
        ("procedure note(t varchar2, u number);", set()),
        ("procedure flush;", set()),
        (SPECIFICATION.partition(" as\n")[2].partition("end;")[0], {NOTE, TWICE}),
    ],
)
def test_a_routine_is_removed_from_the_specification_only(workspace, tmp_path, declaration, routine_ids):
    expected = {("private routine", routine_id) for routine_id in routine_ids}
    assert run_check(workspace, tmp_path, specification=SPECIFICATION.replace(declaration, "")) == (
        expected,
        [],
    )


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            "alter table dw.dim_customer add tier char(1) not null;",
            {("required field", "DW.DIM_CUSTOMER.TIER")},
        ),
        ("alter table dw.dim_customer add tier char(1) default 'A' not null;", set()),
        ("alter table src.customers drop column email;", {("dropped field", "SRC.CUSTOMERS.EMAIL")}),
        ("alter table src.customers modify email varchar2(999);", {("too long", "SRC.CUSTOMERS.EMAIL")}),
        ("alter table src.customers add born date;", set()),
    ],
)
def test_odi_mappings_are_checked(workspace, tmp_path, script, expected):
    breaks, unchecked = run_check(workspace, tmp_path, change=script)
    assert ({(problem, ".".join(name.split(".")[-3:])) for problem, name in breaks}, unchecked) == (
        expected,
        [],
    )
