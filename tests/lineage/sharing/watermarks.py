"""Loads that keep their watermarks in one control table."""

from tests.lineage.sharing.paths import define_procedure, define_tables

TABLES = define_tables("a b x y") + define_tables(
    "marks", "name varchar2(30), last_ts date, state varchar2(9)"
)
ROUTINES = """
create function get_mark(p_name varchar2) return date is d date; begin
  select last_ts into d from marks where name = upper(p_name); return d;
end;
/
create function find_mark(p_key varchar2) return date is begin return get_mark(p_key); end;
/
create procedure set_mark(p_name varchar2, p_ts date) is begin
  update marks set last_ts = p_ts where name = p_name;
end;
/
create package names is c_a constant varchar2(9) := 'A'; c_b constant varchar2(9) := 'B'; end;
/
"""
READS = {
    "literal": "select last_ts into d from marks where name = '{key}';",
    "reversed": "select max(m.last_ts) into d from marks m where ('{key}' = m.name and m.state = 'OK');",
    "variable": "select last_ts into d from marks where name = v;",
    "package constant": "select last_ts into d from marks where name = names.c_{key};",
    "function": "d := get_mark('{key}');",
    "two functions": "d := find_mark(v);",
}
WRITES = {
    "update": "update marks set last_ts = n where name = '{key}';",
    "insert": "insert into marks (name, last_ts) values (v, n);",
    "procedure": "set_mark('{key}', n);",
    "merge": "merge into marks m using (select v name, n ts from dual) s on (m.name = s.name)"
    " when matched then update set last_ts = s.ts"
    " when not matched then insert (name, last_ts) values (s.name, s.ts);",
}


def define_load(source, target, read=READS["literal"], write=WRITES["update"]):
    body = (
        f"{read} select max(ts) into n from {source};"
        f"insert into {target} select * from {source} where ts > d; {write}"
    )
    key = source.upper()
    return define_procedure(
        f"load_{source}", body.format(key=key), f"d date; n date; v varchar2(9) := '{key}';"
    )
