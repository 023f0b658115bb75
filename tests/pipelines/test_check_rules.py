"""Each rule of `headwater check`, with changes that break a load and changes that do not."""

import subprocess
import sys

import pytest

from tests.pipelines.checks import RUN_COMMAND, run_check
from tests.support.scripts import write_scripts

TABLES = """
create table src.pay (id number(10), ref number(10), memo varchar2(20));
create table src.refund (id number(10), ref number(10), memo varchar2(20));
create table src.item (id number, code varchar2(8));
create table src.rate (id number, rate number);
create table src.rate2 (id number, rate number);
create table src.lone (id number, label varchar2(9));
create table src.anchor (id number, tag varchar2(9));
create table src.rec (a number, b number);
create table src.fetched (a number, b number);
create table src.base (a number, b number);
create table src.listed (a number, b number);
create table src.seed (a number, b number);
create table src.unused (id number);
create table dw.pay (id number(10), ref number(10), memo varchar2(20));
create table dw.cust (id number, name varchar2(30), flag varchar2(5), city varchar2(9),
  kind number default 1);
create table dw.rec (a number, b number);
create table dw.base (a number, b number);
create table dw.merged (id number, updated date, total number(12,2));
create table dw.keyed (id number, code varchar2(8));
create table dw.clone as select * from src.seed;
"""
OBJECTS = """
create public synonym rates for src.rate;
create synonym dw.idle for src.unused;
create sequence dw.seq;
create database link crm connect to app identified by x using 'crm';
create view dw.v_base as select * from src.base;
comment on table dw.v_base is 'All of it';
create view dw.v_listed (x, y) as select * from src.listed;
create view dw.v_union as select * from src.refund union all select id, ref, memo from dw.pay;
create view dw.v_rate as select rate from rates;
create view v_lone as select label from lone;
create view dw.v_remote as select id from client@crm;
create function dw.tax(n number) return number is begin return n * 2; end;
/
create procedure dw.idle_proc is begin null; end;
/
create package dw.util as procedure note(t varchar2); end;
/
create package body dw.util as procedure note(t varchar2) is begin null; end; end;
/
create trigger dw.keyed_id before insert on dw.keyed for each row begin :new.id := 1; end;
/
"""
LOADS = """
create procedure dw.load is
  t src.anchor.tag%type; r src.rec%rowtype; x number; y number;
begin
  insert into dw.pay select * from src.pay;
  insert into dw.cust (id, name, flag) select dw.seq.nextval, code || '-' || id, 'Y' from src.item;
  select * into r from src.rec;
  insert into dw.rec values r;
  select * into x, y from src.fetched;
  insert into dw.base select * from dw.v_base;
  insert into dw.clone select * from src.seed;
  insert into dw.keyed (code) select code from src.item;
  merge into dw.merged m using src.item i on (m.id = i.id)
    when matched then update set updated = sysdate
    when not matched then insert (id, total) values (i.id, dw.tax(i.id));
  dw.util.note('done');
end;
/
"""


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    directory = tmp_path_factory.mktemp("check")
    write_scripts(directory / "sql", tables=TABLES, objects=OBJECTS, loads=LOADS)
    subprocess.run([sys.executable, "-c", RUN_COMMAND, "run", "sql"], cwd=directory, check=True)
    return directory / ".headwater"


@pytest.mark.parametrize(
    ("script", "problem", "subject"),
    [
        ("drop table src.lone;", "dropped table", "SRC.LONE"),
        ("alter table src.lone rename to lone_old;", "dropped table", "SRC.LONE"),
        ("alter table src.lone drop column label;", "dropped field", "SRC.LONE.LABEL"),
        ("alter table src.lone rename column label to l;", "dropped field", "SRC.LONE.LABEL"),
        (
            "begin execute immediate 'alter table src.lone rename column label to l'; end;\n/",
            "dropped field",
            "SRC.LONE.LABEL",
        ),
        ("drop view dw.v_base;", "dropped table", "DW.V_BASE"),
        ("begin execute immediate 'drop view dw.v_base'; end;\n/", "dropped table", "DW.V_BASE"),
        ("drop table src.rate;", "dropped table", "SRC.RATE"),
        ("drop table src.anchor;", "dropped table", "SRC.ANCHOR"),
        ("drop table src.fetched;", "dropped table", "SRC.FETCHED"),
        ("alter table src.anchor drop column tag;", "dropped field", "SRC.ANCHOR.TAG"),
        ("drop public synonym rates;", "dropped synonym", "RATES"),
        ("create or replace public synonym rates for src.rate2;", "changed synonym", "RATES"),
        ("drop function dw.tax;", "dropped function", "DW.TAX"),
        ("drop package body dw.util;", "dropped package body", "DW.UTIL"),
        ("drop sequence dw.seq;", "dropped sequence", "DW.SEQ"),
        ("drop database link crm;", "dropped database link", "CRM"),
        ("truncate table src.item;", "emptied table", "SRC.ITEM"),
        ("alter table src.pay add (channel varchar2(5));", "column count", "DW.PAY"),
        ("alter table src.pay drop column memo;", "column count", "DW.PAY"),
        ("alter table dw.base add c number;", "column count", "DW.BASE"),
        ("alter table src.base add c number;", "column count", "DW.BASE"),
        ("alter table src.rec add c number;", "column count", "DW.REC"),
        ("alter table src.seed add c number;", "column count", "DW.CLONE"),
        ("alter table src.listed add c number;", "column count", "DW.V_LISTED"),
        ("alter table src.refund add c number;", "column count", "DW.V_UNION"),
        ("alter table dw.cust add (region varchar2(10) not null);", "required field", "DW.CUST.REGION"),
        ("alter table dw.cust modify city not null;", "required field", "DW.CUST.CITY"),
        ("alter table dw.cust modify kind default null not null;", "required field", "DW.CUST.KIND"),
        ("alter table dw.cust add primary key (city);", "required field", "DW.CUST.CITY"),
        ("alter table dw.merged modify updated not null;", "required field", "DW.MERGED.UPDATED"),
        ("alter table dw.cust modify name varchar2(10);", "narrowed field", "DW.CUST.NAME"),
        ("alter table dw.merged modify total number(12,1);", "narrowed field", "DW.MERGED.TOTAL"),
        ("alter table dw.pay modify memo varchar2(10);", "too long", "SRC.PAY.MEMO"),
        ("alter table dw.base modify a number(5);", "too long", "SRC.BASE.A"),
        ("alter table src.pay modify ref number;", "too long", "SRC.PAY.REF"),
        ("alter table src.pay modify (ref varchar2(10));", "changed type", "SRC.PAY.REF"),
        ("alter table dw.rec modify a date;", "changed type", "DW.REC.A"),
        ("alter table dw.merged modify total date;", "changed type", "DW.MERGED.TOTAL"),
        ("alter table src.rate modify rate date;", "changed type", "SRC.RATE.RATE"),
    ],
)
def test_a_breaking_script_is_reported(workspace, tmp_path, script, problem, subject):
    assert run_check(workspace, tmp_path, change=script)[0] == {(problem, subject)}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("src.lone (", "src.lone2 (", {("dropped table", "SRC.LONE")}),
        (
            "src.unused (id number);",
            "src.unused (id number); drop table src.lone;",
            {("dropped table", "SRC.LONE")},
        ),
        ("src.rec (a number,", "src.rec (c number, a number,", {("column count", "DW.REC")}),
        ("src.base (a number,", "src.base (c number, a number,", {("column count", "DW.BASE")}),
        ("city varchar2(9)", "city varchar2(9) not null", {("required field", "DW.CUST.CITY")}),
        ("name varchar2(30)", "name varchar2(9)", {("narrowed field", "DW.CUST.NAME")}),
        (
            "dw.rec (a number, b number)",
            "dw.rec (b number, a number)",
            {("shifted field", "DW.REC.A"), ("shifted field", "DW.REC.B")},
        ),
        ("create table src.item", "-- items\ncreate table src.item", set()),
    ],
)
def test_a_changed_create_file_is_compared(workspace, tmp_path, old, new, expected):
    assert run_check(workspace, tmp_path, tables=TABLES.replace(old, new)) == (expected, [])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("create public synonym rates for src.rate;", "", {("dropped synonym", "RATES")}),
        ("for src.rate;", "for src.rate2;", {("changed synonym", "RATES")}),
        ("create sequence dw.seq;", "", {("dropped sequence", "DW.SEQ")}),
        ("function dw.tax", "function dw.vat", {("dropped function", "DW.TAX")}),
        ("procedure note", "procedure remark", {("unresolved call", "oracle:DW.LOAD")}),
        ("note(t varchar2)", "note(t varchar2, u number)", {("unresolved call", "oracle:DW.LOAD")}),
    ],
)
def test_an_object_removed_from_its_file_is_dropped(workspace, tmp_path, old, new, expected):
    assert run_check(workspace, tmp_path, objects=OBJECTS.replace(old, new))[0] == expected


def test_select_into_variables_is_positional(workspace, tmp_path):
    breaks, _ = run_check(workspace, tmp_path, change="alter table src.fetched add c number;")
    assert {problem for problem, _ in breaks} == {"column count"}


@pytest.mark.parametrize(
    "script",
    [
        "alter table dw.cust add (region varchar2(10));",
        "alter table dw.cust add (region varchar2(10) default 'EU' not null);",
        "alter table dw.cust add (key number generated always as identity);",
        "alter table dw.cust modify kind not null;",
        "alter table dw.keyed modify id not null;",
        "alter table dw.cust modify name varchar2(99);",
        "alter table dw.cust modify flag varchar2(1);",
        "alter table dw.cust drop column city;",
        "alter table src.pay add c number invisible;",
        "alter table src.rec add c number; alter table dw.rec add c number;",
        "alter table src.base modify a varchar2(9); alter table dw.base modify a varchar2(9);",
        "comment on table src.pay is 'Pay'; grant select on src.pay to dw; create index i on src.pay (id);",
        "drop table src.unused; drop synonym dw.idle; drop procedure dw.idle_proc;",
        "drop sequence dw.seq; create sequence dw.seq start with 100;",
        "drop view v_lone; drop table src.lone;",
        "create table src.archive as select * from src.unused;\ndrop table src.unused;",
        "alter table src.rate rename to fx; create or replace public synonym rates for src.fx;",
        "alter table src.pay rename to payment; create synonym src.pay for src.payment;",
    ],
)
def test_a_harmless_script_passes(workspace, tmp_path, script):
    assert run_check(workspace, tmp_path, change=script) == (set(), [])


@pytest.mark.parametrize(
    "script",
    [
        "drop user src cascade;",
        "revoke select on src.pay from dw;",
        "drp synonym rates;",
        "create tabel t (id number);",
        "alter table src.pay read only;",
        "alter table src.pay drop partition p1;",
        "alter table src.pay modfy memo varchar2(99);",
        "alter trigger dw.keyed_id disable;",
        "begin execute immediate 'alter table src.pay rename to paid'; end;\n/",
    ],
)
def test_a_statement_that_is_not_applied_is_unchecked(workspace, tmp_path, script):
    breaks, unchecked = run_check(workspace, tmp_path, change=script)
    assert not breaks and len(unchecked) == 1
