import pytest

from tests.lineage.sharing.paths import define_procedure, define_tables, resolve_scripts

TABLES = define_tables("a b x y w")
EMPTY, FILL, READ = "delete from w;", "insert into w select * from a;", "insert into x select * from w;"
OTHER_LOAD = define_procedure(
    "other", "delete from w; insert into w select * from b; insert into y select * from w;"
)
HELPERS = (
    define_procedure("clear_w", "execute immediate 'truncate table w';")
    + define_procedure("clear_table(p varchar2)", "execute immediate 'truncate table ' || p;")
    + define_procedure("maybe_clear(p number)", "if p = 1 then delete from w; end if;")
)

ISOLATED = {
    "delete": EMPTY + FILL + READ,
    "dynamic truncate": "execute immediate 'truncate table w';" + FILL + READ,
    "callee": "clear_w;" + FILL + READ,
    "callee with the name as argument": "clear_table('W');" + FILL + READ,
    "both branches": f"if n = 1 then {EMPTY} else clear_w; end if;" + FILL + READ,
    "all in one branch": f"if n = 1 then {EMPTY}{FILL}{READ} end if;",
    "all in one loop": f"for i in 1..n loop {EMPTY}{FILL}{READ} end loop;",
    "fill later in the loop": f"{EMPTY} for i in 1..n loop {READ}{FILL} end loop;",
    "ignored error": "begin clear_w; exception when others then null; end;" + FILL + READ,
    "re-created": "execute immediate 'create table w as select * from a';" + READ,
    "cursor": EMPTY + FILL + "for r in (select k from w) loop insert into x (k) values (r.k); end loop;",
    "variable": f"{EMPTY}{FILL} select k into n from w; {EMPTY} insert into x (k) values (n);",
}
UNCERTAIN = {
    "never emptied": FILL + READ,
    "one branch": f"if n = 1 then {EMPTY} end if;" + FILL + READ,
    "loop that may not run": f"for i in 1..n loop {EMPTY} end loop;" + FILL + READ,
    "partial delete": "delete from w where k = 1;" + FILL + READ,
    "partition": "execute immediate 'alter table w truncate partition p1';" + FILL + READ,
    "conditional callee": "maybe_clear(n);" + FILL + READ,
    "read comes first": READ + EMPTY + FILL,
    "skipped by GOTO": f"if n = 1 then goto done; end if; {EMPTY} <<done>>" + FILL + READ,
    "in a handler": f"begin select 1 into n from dual; exception when others then {EMPTY} end;{FILL}{READ}",
    "one of two tables": "execute immediate 'truncate table ' || case n when 1 then 'W' else 'X' end;"
    + FILL
    + READ,
    "other load is called": f"{EMPTY} other;" + FILL + READ,
    "fetched before": f"select k into n from w; {EMPTY}{FILL} insert into x select k + n, ts from w;",
}


def resolve_load(directory, body):
    return resolve_scripts(
        directory, TABLES + HELPERS + OTHER_LOAD + define_procedure("load", body, "n number;")
    )


@pytest.mark.parametrize("name", ISOLATED)
def test_a_reader_gets_only_the_writes_after_the_table_was_emptied(tmp_path, name):
    graph = resolve_load(tmp_path, ISOLATED[name])
    assert [graph.find_downstream_ids(table) for table in "ABW"] == [{"W", "X"}, {"W", "Y"}, {"X", "Y"}]
    assert graph.find_downstream_ids("A.K", "Field") == {"W.K", "X.K"}
    assert graph.get_roles() == {"W": "work"}


@pytest.mark.parametrize("name", UNCERTAIN)
def test_a_link_stays_unless_the_table_is_certainly_emptied(tmp_path, name):
    graph = resolve_load(tmp_path, UNCERTAIN[name])
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"W", "X"}, {"W", "X", "Y"}]


def test_one_script_reuses_a_table(tmp_path):
    script = "".join(
        f"create table w as select * from {source}; insert into {target} select * from w; drop table w;\n"
        for source, target in ("ax", "by")
    )
    graph = resolve_scripts(tmp_path, define_tables("a b x y"), script.replace("; ", ";\n"))
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"W", "X"}, {"W", "Y"}]


def test_a_driver_script_orders_the_scripts_that_it_starts(tmp_path):
    graph = resolve_scripts(
        tmp_path,
        *("truncate table w;", FILL, READ, "@0.sql\n@1.sql\n@2.sql\n"),
        TABLES + OTHER_LOAD,
    )
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"W", "X"}, {"W", "Y"}]


def test_a_shared_routine_adds_only_its_own_callers_values(tmp_path):
    loads = "".join(
        define_procedure(
            f"load_{source}",
            f"{EMPTY} for r in (select k from {source}) loop add_key(r.k); end loop;"
            f"insert into {target} select * from w;",
        )
        for source, target in ("ax", "by")
    )
    routine = define_procedure("add_key(p number)", "insert into w (k) values (p);")
    graph = resolve_scripts(tmp_path, TABLES + routine + loads)
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"W", "X"}, {"W", "Y"}]


def test_a_callee_reads_the_values_that_its_caller_passes(tmp_path):
    routine = define_procedure("store(p number)", f"{EMPTY} insert into w (k) values (p); {READ}")
    load = define_procedure("load", "select k into n from a; store(n);", "n number;")
    graph = resolve_scripts(tmp_path, TABLES + OTHER_LOAD + routine + load)
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"W", "X"}, {"W", "Y"}]


def test_a_trigger_can_write_at_any_time(tmp_path):
    trigger = (
        "create trigger t after insert on c for each row begin insert into w (k) values (:new.k); end;\n/\n"
    )
    load = define_procedure("load", EMPTY + FILL + READ)
    graph = resolve_scripts(tmp_path, TABLES + define_tables("c") + trigger + OTHER_LOAD + load)
    assert [graph.find_downstream_ids(table) for table in "AC"] == [{"W", "X"}, {"W", "X", "Y"}]


@pytest.mark.parametrize(("kind", "expected"), [("global temporary", {"W", "X"}), ("", {"W", "X", "Y"})])
def test_a_temporary_table_is_private_to_a_session(tmp_path, kind, expected):
    script = define_tables("a b x y") + f"create {kind} table w (k number, ts date);\n"
    script += define_procedure("load_a", FILL + READ)
    script += define_procedure("load_b", "insert into w select * from b; insert into y select * from w;")
    assert resolve_scripts(tmp_path, script).find_downstream_ids("A") == expected


@pytest.mark.parametrize(
    "creation",
    [
        "create table w (k number, ts date);\ninsert into w select * from {};",
        "create or replace view w as select * from {};",
    ],
)
@pytest.mark.parametrize("is_one_file", [False, True])
def test_a_script_reads_what_it_has_just_created(tmp_path, creation, is_one_file):
    scripts = [
        f"{creation.format(source)}\ninsert into {target} select * from w;\n"
        for source, target in ("ax", "by")
    ]
    graph = resolve_scripts(
        tmp_path, define_tables("a b x y"), *(["".join(scripts)] if is_one_file else scripts)
    )
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"W", "X"}, {"W", "Y"}]


def test_each_undated_version_of_a_routine_keeps_its_own_order(tmp_path):
    for name, body in (("east", EMPTY + FILL + READ), ("west", READ)):
        (tmp_path / f"{name}.sql").write_text(define_procedure("load", body))
    graph = resolve_scripts(tmp_path, TABLES + OTHER_LOAD)
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"W", "X"}, {"W", "X", "Y"}]


VIEWS = "create view v as select w.k, d.ts from w, d;\ncreate view outer_v as select * from v;\n"
VIEW_READS = {
    "view": (EMPTY + FILL + "insert into x select * from v;", set()),
    "nested views": (EMPTY + FILL + "insert into x select * from outer_v;", set()),
    "view and table": (EMPTY + FILL + "insert into x select v.k, w.ts from v, w;", set()),
    "cursor": (EMPTY + FILL + "for r in (select * from v) loop insert into x values r; end loop;", set()),
    "never emptied": (FILL + "insert into x select * from outer_v;", {"X"}),
    "fetched before": (f"select k into n from v; {EMPTY}{FILL} insert into x (k) values (n);", {"X"}),
}


@pytest.mark.parametrize("name", VIEW_READS)
def test_a_load_reads_its_own_rows_through_a_view(tmp_path, name):
    body, uncertain = VIEW_READS[name]
    other_load = OTHER_LOAD.replace("from w; end", "from outer_v; end")
    script = TABLES + define_tables("d") + VIEWS + other_load + define_procedure("load", body, "n number;")
    graph, shared = resolve_scripts(tmp_path, script), {"W", "V", "OUTER_V"}
    assert [graph.find_downstream_ids(table) for table in "AB"] == [
        shared | {"X"},
        shared | {"Y"} | uncertain,
    ]
    assert graph.find_downstream_ids("B.K", "Field") == {f"{table}.K" for table in shared | {"Y"} | uncertain}
    assert graph.find_downstream_ids("D") == {"V", "OUTER_V", "X", "Y"}
