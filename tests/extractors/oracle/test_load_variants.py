"""Less common ways to write a load, each with its exact field links. The links are model-labelled."""

import pytest

from tests.extractors.informatica.exports import parse_links
from tests.support.lineage import resolve_graph

TABLES = "".join(
    f"create table {name} ({columns});\n"
    for name, columns in {
        "s": "a number, b number",
        "o": "c number",
        "t": "x number",
        "u": "x number",
    }.items()
)
RULES = "create table rules (src varchar2(30), tgt varchar2(30), active char(1));\n"
DRIVER = (
    "begin for r in (select * from {}) loop\n"
    "execute immediate 'insert into ' || r.tgt || ' select c from ' || r.src; end loop; end;\n/\n"
)
FUNCTION = (
    "create function f(m varchar2) return number is v number; begin select {} into v from s;\n"
    "return v; end;\n/\n"
    "insert into t values (f('A'));\ninsert into u values (f('B'));\n"
)
OWNERS = "create view v as select m, n from first, second;\n"
CHANGELOG = (
    '<databaseChangeLog><changeSet id="1"><createView viewName="v" path="views/v.sql"/></changeSet>'
    "</databaseChangeLog>"
)
# By name: a script, or the text of each file; and the links.
CASES = {
    "statement after EXIT": (
        "insert into t select a from s;\nexit\ninsert into t select c from o;",
        "S.A>T.X",
    ),
    "script appended after EXIT": ("exit\nconnect /\ninsert into t select c from o;", "O.C>T.X"),
    "empty range": ("begin for i in reverse 3..1 loop insert into t select c from o; end loop; end;", ""),
    "range of one": ("begin for i in 1..1 loop insert into t select c from o; end loop; end;", "O.C>T.X"),
    "USERENV": (
        "declare v number; begin select c into v from o; dbms_application_info.set_client_info(v);\n"
        "insert into t select userenv('client_info') from dual; insert into u values (userenv('sid')); end;",
        "O.C>T.X",
    ),
    "DECODE of a mode": (FUNCTION.format("decode(m, 'A', a, b)"), "S.A>T.X S.B>U.X"),
    "simple CASE of a mode": (
        FUNCTION.format("case m when 'A' then a when 'B' then b end"),
        "S.A>T.X S.B>U.X",
    ),
    "searched CASE of a mode": (FUNCTION.format("case when m = 'B' then b else a end"), "S.A>T.X S.B>U.X"),
    "CASE of a mode and a column": (
        FUNCTION.format("case when m = 'B' or a = 1 then b end"),
        "S.A>T.X S.B>T.X S.A>U.X S.B>U.X",
    ),
    "NEW_VALUE of a literal": (
        "column n new_value source\nselect 'o' as n from dual;\ninsert into t select c from &source;",
        "O.C>T.X",
    ),
    "owners from an index and a comment": (
        "create unique index i on first (m desc);\ncomment on column second.n is 'x';\n" + OWNERS,
        "FIRST.M>V.M SECOND.N>V.N",
    ),
    "owners from ALTER and %ROWTYPE": (
        "alter table first add (m number);\ndeclare r second%rowtype; begin r.n := 1; end;\n/\n" + OWNERS,
        "FIRST.M>V.M SECOND.N>V.N",
    ),
    "two dynamic views of one name": (
        "create procedure p is begin execute immediate 'create or replace view w as select c from o';\n"
        "execute immediate 'insert into t select * from w';\n"
        "execute immediate 'create or replace view w as select a, b from s'; end;",
        "O.C>W.C W.C>T.X S.A>W.A S.B>W.B",
    ),
    "rows from CREATE TABLE AS": (
        "create table rules as select 'O' src, 'T' tgt from dual union all select 'O', 'U' from dual;\n"
        + DRIVER.format("rules"),
        "O.C>T.X O.C>U.X",
    ),
    "rows through a view": (
        RULES + "insert into rules values ('O', 'T', 'Y');\ninsert into rules values ('O', 'U', 'N');\n"
        "create view v as select src, tgt from rules where active = 'Y';\n" + DRIVER.format("v"),
        "O.C>T.X RULES.SRC>V.SRC RULES.TGT>V.TGT",
    ),
    "rows from a procedure's arguments": (
        RULES + "create procedure add_rule(p varchar2, q varchar2) is begin\n"
        "insert into rules values (p, q, 'Y'); end;\n/\n"
        "exec add_rule('O', 'T')\nbegin add_rule(q => 'U', p => 'O'); end;\n/\n" + DRIVER.format("rules"),
        "O.C>T.X O.C>U.X",
    ),
    "keys of an associative array": (
        "declare type m is table of varchar2(30) index by varchar2(30); v m; k varchar2(30); begin\n"
        "v('a from s') := 't'; v('c from o') := 'u'; k := v.first; while k is not null loop\n"
        "execute immediate 'insert into ' || v(k) || ' select ' || k; k := v.next(k); end loop; end;",
        "S.A>T.X O.C>U.X",
    ),
    "DROP in a dictionary loop": (
        {
            "V1__create.sql": "create view v as select a from s;\ncreate view w as select b from s;",
            "V2__drop.sql": "begin for r in (select view_name from user_views where view_name in ('V','Z'))\n"
            "loop execute immediate 'drop view ' || r.view_name; end loop; end;",
        },
        "S.B>W.B",
    ),
    "false inner join": ("insert into t select a from s join o on a = c and 1 = 2;", ""),
    "false outer join": ("insert into t select a from s left join o on 1 = 2;", "S.A>T.X"),
    "owner from a constraint": ("alter table first add primary key (m);\n" + OWNERS, "FIRST.M>V.M"),
    "exchange through a new table": (
        "begin execute immediate 'create table w for exchange with table t';\n"
        "execute immediate 'alter table t exchange partition p with table w';\n"
        "execute immediate 'alter table u exchange partition p with table w'; end;",
        "T.X>W.X W.X>U.X",
    ),
    "rows from a collection": (
        RULES
        + "insert into rules select 'O', column_value, 'Y' from table(sys.odcivarchar2list('T', 'U'));\n"
        + DRIVER.format("rules"),
        "O.C>T.X O.C>U.X",
    ),
    "separator from CASE": (
        "declare l varchar2(99); begin for r in (select column_name from cols where table_name = 'S') loop\n"
        "l := l || case when l is not null then '+' end || r.column_name; end loop;\n"
        "execute immediate 'insert into t select ' || l || ' from s'; end;",
        "S.A>T.X S.B>T.X",
    ),
    "separator by position": (
        "declare type n is table of varchar2(30); c n; l varchar2(99); begin\n"
        "select column_name bulk collect into c from cols where table_name = 'S';\n"
        "for i in 1 .. c.count loop l := l || c(i); if i < c.count then l := l || '+'; end if; end loop;\n"
        "execute immediate 'create table w as select ' || l || ' x from s'; end;",
        "S.A>W.X S.B>W.X",
    ),
    "rows from a CTE": (
        RULES + "insert into rules with x (t) as (select 'T' from dual union select 'U' from dual)\n"
        "select 'O', t, 'Y' from x;\n" + DRIVER.format("rules"),
        "O.C>T.X O.C>U.X",
    ),
    "createView with a path": (
        {"changelog.xml": CHANGELOG, "views/v.sql": "select a + b as total from s"},
        "S.A>V.TOTAL S.B>V.TOTAL",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_field_links(tmp_path, name):
    files, expected = CASES[name]
    for path, text in (
        {"tables.sql": TABLES} | ({"load.sql": files} if isinstance(files, str) else files)
    ).items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text + "\n")
    assert resolve_graph(tmp_path).get_field_links() == parse_links(expected)
