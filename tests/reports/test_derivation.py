"""The `derivation` format of `flow`."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reports.formats.derivation.expressions import format_expression

WAREHOUSE = """\
create table src.orders (id number, net number, cur char(3), region_id number, status char(1));
comment on column src.orders.net is 'Before tax';
create table src.rates (cur char(3), rate number, kind char(3));
create table src.regions (id number, name varchar2(9));
create view stg.orders as select o.* from src.orders o where o.status <> 'X';
create view core.orders as select id, net as amount, cur, region_id from stg.orders;
create view dw.sales as
  select o.id, g.name as region, o.amount
                 * r.rate -- in euros
                 as eur
  from core.orders o join src.rates r on r.cur = o.cur join src.regions g on g.id = o.region_id
  where r.kind = 'EOD' and o.id > 0;
create view mart.totals as select sum(eur) as total from dw.sales;
"""


@pytest.fixture
def derive(headwater, tmp_path):
    def derive_field(field, code=WAREHOUSE):
        (tmp_path / "a.sql").write_text(code)
        headwater("run", "a.sql")
        return headwater("ask", "flow", field).out.replace(str(tmp_path), "DIRECTORY")

    return derive_field


def test_formulas_come_first_with_only_the_conditions_that_bear_on_them(derive, headwater):
    assert derive("sales.eur") == (
        """\
How DW.SALES.EUR is calculated

1. DW.SALES.EUR
   is calculated by SALES (view), a.sql:7
   as      o.amount * r.rate
   from    CORE.ORDERS.AMOUNT (copied from SRC.ORDERS.NET)
           SRC.RATES.RATE
   filter  r.kind = 'EOD'
   join    r.cur = o.cur
   alias   o reads CORE.ORDERS; r reads SRC.RATES

Plain copies and constants:
  CORE.ORDERS.AMOUNT <- STG.ORDERS.NET (a.sql:6) <- SRC.ORDERS.NET (a.sql:5)

Original sources:
  SRC.RATES.RATE
  SRC.ORDERS.NET: Before tax

Notes:
  Files are in DIRECTORY.
  Left out: 3 conditions that seem only to select rows. `--format table` has all.
"""
    )
    total = headwater("ask", "flow", "totals.total").out
    assert re.findall("filter  (.*)", total) == ["o.id > 0", "r.kind = 'EOD'", "o.status <> 'X'"]
    facts = headwater.get_rows("ask", "describe", "core.orders.amount")
    assert [row["note"] for row in facts if row["value"] == "Before tax"] == ["inherited from SRC.ORDERS.NET"]


def test_what_steps_have_in_common_is_written_once(derive):
    code = """\
create view stg as select a, b, c, d as e from src where kind = 1;
create procedure p is begin insert into t (x) select sum(a + b + c + e) from stg where a > 0; end;
/
create procedure q is begin insert into t (x) select sum(a + b + c + e) from stg where a > 0; end;
/
create procedure r is begin insert into t (x) select max(a) from stg where a > 0; end;
/
"""
    assert derive("t.x", code).partition("\nNotes:")[0] == (
        """\
How T.X is calculated

1. T.X
   is aggregated by P (insert), a.sql:2; and by Q (insert), a.sql:4
   as      sum(a + b + c + e)
   from    STG: A, B, C, E
   filter  [1] a > 0

2. T.X
   is aggregated by R (insert), a.sql:6
   as      max(a)
   from    STG.A (copied from SRC.A)
   under   [1]

Plain copies and constants:
  STG <- SRC (a.sql:1)
      fields  A, B, C, E <- D
      filter  kind = 1

Original sources:
  SRC: A, B, C, D
"""
    )


def test_an_intermediate_step_is_shown_once_with_its_alternatives():
    expression, shown = "v + 1\n  or 0\n  where v = a\n  or b", set()
    assert format_expression(expression, 40, shown) == ["v + 1 or 0", "  where v = a or b"]
    assert format_expression(expression, 40, shown) == ["v + 1 or 0", "  where v: as above"]


def test_the_title_names_the_field_that_was_asked_for(derive):
    code = "create view a as select c.* from crm.client c; create view z as select email from a;"
    assert derive("z.email", code).splitlines()[0] == "How Z.EMAIL is calculated"


def test_a_loop_of_copies_ends_and_loses_no_link(derive):
    code = "insert into a (x) select x from b;\ninsert into b (x) select x from a union select y from c;"
    assert derive("a.x", code).splitlines()[2:6] == [
        "Plain copies and constants:",
        "  A.X <- B.X (a.sql:1)",
        "  B.X <- A.X (a.sql:2)",
        "  B.X <- C.Y (a.sql:2)",
    ]


def test_a_long_expression_breaks_at_its_branches():
    expression = "case when a between 1 and 2 then case when b then 1 end\n\t\telse ' -- ' end > 0 and c"
    assert format_expression(expression, 30, set()) == [
        "case",
        "  when a between 1 and 2 then case",
        "    when b then 1",
        "  end",
        "  else ' -- '",
        "end > 0",
        "  and c",
    ]


WORDS = [
    "CASE",
    "WHEN",
    "ELSE",
    "END",
    "AND",
    "OR",
    "BETWEEN",
    "(",
    ")",
    "a.b",
    "'x--y'",
    "[it's]",
    "q'!a'b!'",
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS)), st.sampled_from([" ", "\n\t", " /* c */ ", " -- c\n"]))
def test_formatting_changes_only_whitespace_and_comments(words, separator):
    assert " ".join(format_expression(separator.join(words), 10, set())).split() == words


def test_a_source_without_a_definition_is_not_presented_as_certain(headwater, tmp_path):
    (tmp_path / "load.sql").write_text(
        "create table known (a number); create table t (x number);"
        "insert into t (x) select k.a + r.b from known k, remote_rows r;"
    )
    headwater("run", tmp_path / "load.sql")
    assert "so possibly a view or synonym: REMOTE_ROWS.\n" in headwater("ask", "flow", "t.x").out
