"""Loads that each keep to their own rows of a shared table, however they select them."""

import pytest

from tests.lineage.sharing.paths import define_procedure, define_tables, resolve_scripts

SCHEMA = (
    define_tables("a b x y z")
    + define_tables("marks", "id number, name varchar2(30), ts date, n number, state varchar2(9)")
    + define_tables("objects", "object_id number, title varchar2(30)")
    + define_tables("w", "k number, ts date, tag varchar2(9)")
    + """
create sequence runs;
create function get_mark(p varchar2) return date is d date; begin
  select max(ts) into d from marks where name = p; return d;
end;
/
create procedure set_mark(p varchar2, d date) is begin update marks set ts = d where name = p; end;
/
create function start_run(p varchar2) return number is i number := runs.nextval; begin
  insert into marks (id, name) values (i, p); return i;
end;
/
create procedure end_run(i number, c number) is begin update marks set n = c, ts = sysdate where id = i; end;
/
create procedure empty_table(t varchar2) is begin
  execute immediate 'truncate table ' || user || '.' || t;
end;
/
"""
)
DECLARATIONS = """d date; h date; i number; c number; r marks%rowtype; u rowid; v varchar2(9) := '{key}';
cursor mark is select ts from marks where name = '{key}' for update;"""
LOAD = "insert into {target} select * from {source} where ts > d; select max(ts) into h from {source};"
READ = "select ts into d from marks where name = '{key}';"
FILL, USE = "insert into w select k, ts, {tag} from {source};", "insert into {target} select k, ts from w"


def build_keyed_load(condition):
    return f"select ts into d from marks where {condition}; {LOAD} update marks set ts = h where {condition};"


def resolve_loads(directory, body, other_code=""):
    loads = (
        define_procedure(f"load_{source}(p varchar2)", body, DECLARATIONS).format(
            source=source, target=target, key=source.upper()
        )
        for source, target in ("ax", "by")
    )
    return resolve_scripts(directory, SCHEMA + "".join(loads) + other_code)


CONTROL_LOADS = {
    "concatenation": build_keyed_load("name = 'DW.' || v"),
    "like": build_keyed_load("name like '{key}'"),
    "tuple": build_keyed_load("(id, name) in ((1, '{key}'))"),
    "unit name": build_keyed_load("name = $$plsql_unit"),
    "parameter": build_keyed_load("name = p"),
    "subquery": build_keyed_load("id = (select object_id from objects where title = '{key}')"),
    "join": "select ts into d from marks join objects on id = object_id where title = v;"
    f"{LOAD} update marks set ts = h where id = (select object_id from objects where title = v);",
    "concatenated argument": "d := greatest(get_mark('LAST_' || v), get_mark('START'));"
    f"{LOAD} set_mark('LAST_' || v, h);",
    "whole row": "select * into r from marks where name = v; d := r.ts;"
    f"{LOAD} r.ts := h; update marks set row = r where name = v;",
    "current of": f"open mark; fetch mark into d; {LOAD} update marks set ts = h where current of mark;",
    "rowid": "select ts, rowid into d, u from marks where name = v;"
    f"{LOAD} update marks set ts = h where rowid = u;",
    "cursor row": "for m in (select * from marks where name = v) loop d := m.ts;"
    f"{LOAD} update marks set ts = h where name = m.name; end loop;",
    "inserted run": "insert into marks (id, name) values (runs.nextval, v) returning id into i;"
    f"{READ} {LOAD} update marks set ts = h where id = i;",
    "run of a routine": f"i := start_run(v); d := get_mark(v); {LOAD}"
    "select count(*) into c from {source}; end_run(i, c);",
    "test for a stop": "select count(*) into c from marks where state = 'STOP'; if c > 0 then return; end if;"
    + build_keyed_load("name = v"),
    "test for another load": "select count(*) into c from marks where name <> v and state = 'RUN';"
    "if c > 0 then return; end if;" + build_keyed_load("name = v"),
    "with a checksum": f"{READ} {LOAD}insert into marks (name, ts, n) select v, h, sum(k) from {{source}};",
}


@pytest.mark.parametrize("name", CONTROL_LOADS)
def test_a_control_table_carries_no_load_into_another(tmp_path, name):
    graph = resolve_loads(tmp_path, CONTROL_LOADS[name])
    assert graph.get_roles()["MARKS"] == "control"
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"MARKS", "X"}, {"MARKS", "Y"}]


@pytest.mark.parametrize("condition", ["name = 'LOAD_A'", "name = user", "id > 0"])
def test_another_reader_gets_every_row_whose_key_is_no_literal(tmp_path, condition):
    report = define_procedure("report", f"insert into z select id, ts from marks where {condition};")
    graph = resolve_loads(tmp_path, CONTROL_LOADS["unit name"], report)
    assert graph.find_downstream_ids("A") == {"MARKS", "X", "Z"}


@pytest.mark.parametrize("name", ["current of", "inserted run"])
def test_an_update_by_id_has_the_key_of_its_load(tmp_path, name):
    query = "select k, ts from z where ts < (select ts from marks where name = 'A')"
    graph = resolve_loads(tmp_path, CONTROL_LOADS[name], f"create view report as {query};")
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"MARKS", "X", "REPORT"}, {"MARKS", "Y"}]


@pytest.mark.parametrize(("old_key", "expected"), [("OLD", {"MARKS", "X"}), ("A", {"MARKS", "X", "Y"})])
def test_renaming_a_key_matters_only_if_a_load_writes_it(tmp_path, old_key, expected):
    rename = f"update marks set name = 'B' where name = '{old_key}';"
    assert resolve_loads(tmp_path, build_keyed_load("name = v"), rename).find_downstream_ids("A") == expected


def test_an_identity_column_is_a_run_id(tmp_path):
    body = """insert into log (name) values (v) returning id into i;
              insert into {target} select i, ts from {source};
              update log set n = (select count(*) from {source}) where id = i;"""
    table = define_tables("log", "id number generated always as identity, name varchar2(9), n number")
    assert resolve_loads(tmp_path, body, table).find_downstream_ids("A") == {"LOG", "X"}


def test_a_table_that_a_load_reads_whole_is_a_business_table(tmp_path):
    total = define_procedure("total", "insert into z select k, ts from w;")
    assert resolve_loads(tmp_path, WORK_LOADS["key map"], total).get_roles() == {}


@pytest.mark.parametrize(
    ("query", "shared_ids"),
    [
        ("select name job, nvl(ts, sysdate) last_ts from marks", set()),
        ("select name job, max(ts) last_ts from marks where state = 'OK' group by name", set()),
        ("select name job, max(ts) over (partition by name) last_ts from marks", set()),
        ("select name job, max(ts) over () last_ts from marks", {"Y"}),
        ("select name job, (select max(ts) from marks) last_ts from marks", {"Y"}),
        ("select state job, ts last_ts from marks", {"Y"}),
    ],
)
def test_a_key_applies_through_a_view_of_the_table_alone(tmp_path, query, shared_ids):
    body = f"select last_ts into d from latest where job = v; {LOAD} update marks set ts = h where name = v;"
    graph = resolve_loads(tmp_path, body, f"create view latest as {query};")
    assert graph.find_downstream_ids("A") == {"MARKS", "LATEST", "X"} | shared_ids


@pytest.mark.parametrize(
    ("body", "table"),
    [(build_keyed_load("name = v"), "marks"), ("insert into w select k, ts, v from {source};", "w")],
)
def test_the_key_of_a_load_does_not_apply_to_a_view_that_it_also_reads(tmp_path, body, table):
    key = "name" if table == "marks" else "tag"
    body += "insert into {target} select k, (select max(ts) from everything) from {source} s "
    body += f"where s.ts > (select max(ts) from {table} where {key} = v);"
    graph = resolve_loads(tmp_path, body, f"create view everything as select ts from {table};")
    assert graph.find_downstream_ids("A") == {table.upper(), "EVERYTHING", "X", "Y"}


WORK_LOADS = {
    "literal tag": "delete from w where tag = v;" + FILL.replace("{tag}", "v") + USE + " where tag = v;",
    "generated tag": "i := runs.nextval;"
    + FILL.replace("{tag}", "i")
    + f"{USE} where tag = i; delete from w where tag = i;",
    "key map": FILL.replace("{tag}", "v")
    + "insert into {target} select w.k, s.ts from {source} s left join w on w.k = s.k and w.tag = v;",
    "rejected rows": FILL.replace("{tag}", "v")
    + "insert into {target} select * from {source} where k not in (select k from w where tag = v);",
    "emptied afterwards": FILL.replace("{tag}", "null") + f"{USE}; delete from w;",
    "true condition": "delete w where 1 = 1;" + FILL.replace("{tag}", "null") + f"{USE};",
    "own schema": "empty_table('W');" + FILL.replace("{tag}", "null") + f"{USE};",
}


@pytest.mark.parametrize("name", WORK_LOADS)
def test_a_work_table_carries_no_load_into_another(tmp_path, name):
    graph = resolve_loads(tmp_path, WORK_LOADS[name])
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"W", "X"}, {"W", "Y"}]


@pytest.mark.parametrize("name", ["literal tag", "generated tag", "emptied afterwards"])
def test_a_work_table_keeps_the_rows_of_a_load_that_removes_none(tmp_path, name):
    feed = define_procedure("feed", "insert into w select k, ts, k from z;")
    assert resolve_loads(tmp_path, WORK_LOADS[name], feed).find_downstream_ids("Z") == {"W", "X", "Y"}


SHARED_LOADS = {
    "a row for each source row": "for s in (select * from {source}) loop"
    " select ts into d from marks where id = s.k;"
    " if s.ts > d then insert into {target} values (s.k, s.ts); end if;"
    " update marks set ts = s.ts where id = s.k; end loop;",
    "one row": f"select ts into d from marks; {LOAD} update marks set ts = h;",
    "one key": build_keyed_load("name = 'ALL'"),
    "one key by id": CONTROL_LOADS["rowid"].replace("= v", "= 'ALL'"),
    "another key": f"select ts into d from marks where name = p; {LOAD} set_mark(user, h);",
    "a further unknown key": f"d := greatest(get_mark(p), get_mark(user)); {LOAD} set_mark(p, h);",
    "copied rows": f"select max(ts) into d from marks where name = p; {LOAD}"
    "insert into marks (id, name, ts) select k, p, ts from {source};",
}


@pytest.mark.parametrize("name", SHARED_LOADS)
def test_loads_that_may_share_a_row_keep_their_links(tmp_path, name):
    assert resolve_loads(tmp_path, SHARED_LOADS[name]).find_downstream_ids("A") == {"MARKS", "X", "Y"}
