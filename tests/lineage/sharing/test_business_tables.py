"""An update of some columns, or a load of rows with one key, reaches only the readers that can see it."""

import pytest

from tests.lineage.sharing.paths import define_procedure, define_tables, resolve_scripts

ITEM = define_tables("item", "k number, buyer number, price number") + define_tables("s t other")
UPDATE = "update item set buyer = (select max(k) from s);\n"
READ = "insert into t (k) select price from item;\n"
RESULTS = define_tables("results", "report varchar2(9), k number") + define_tables("a b")
RESULTS += "".join(
    define_procedure(f"load_{key}", f"insert into results select '{key}_1', k from {key};")
    + f"create view v{key} as select k from results where report = '{key}_1';\n"
    for key in "ab"
)


@pytest.mark.parametrize(
    "script",
    [
        UPDATE + READ,
        "merge into item using s on (item.k = s.k) when matched then update set buyer = 1;\n" + READ,
        UPDATE + "update item set k = buyer;\n" + READ,
        UPDATE + "delete from item where k = 1;\n" + READ,
        UPDATE + "insert into t (k) select missing.convert(price) from item;\n",
    ],
)
def test_an_update_does_not_reach_a_reader_of_other_columns(tmp_path, script):
    graph = resolve_scripts(tmp_path, ITEM + script)
    assert (graph.find_downstream_ids("S"), graph.find_downstream_ids("ITEM")) == ({"ITEM"}, {"T"})
    assert graph.get_roles() == {}


@pytest.mark.parametrize(
    "script",
    [
        UPDATE + "update item set price = buyer;\n" + READ,
        UPDATE + "delete from item where buyer = 1;\n" + READ,
        UPDATE + "insert into t (k) select price from (select distinct * from item);\n",
        UPDATE + "insert into t (k) select k from (select k, buyer from item minus select 1, 2 from dual);\n",
        UPDATE + "alter table item add (v as (buyer + 1));\ninsert into t (k) select v from item;\n",
        UPDATE
        + READ
        + "create trigger g before update on item for each row begin :new.price := 0; end;\n/\n",
        UPDATE
        + define_procedure(
            "p(c varchar2)", "execute immediate 'insert into t (k) select k from item where ' || c;"
        ),
        "merge into item using s on (item.k = s.k) when matched then update set buyer = 1 "
        "delete where s.k = 1;\n" + READ,
        "merge into item using s on (item.k = s.k) when not matched then insert (buyer) values (1);\n" + READ,
    ],
)
def test_an_update_reaches_a_reader_that_may_see_it(tmp_path, script):
    assert resolve_scripts(tmp_path, ITEM + script).find_downstream_ids("S") == {"ITEM", "T"}


def test_an_update_reaches_a_star_of_an_undefined_table(tmp_path):
    script = define_tables("s") + UPDATE + "create table t as select * from item where k > 0;\n"
    assert resolve_scripts(tmp_path, script).find_downstream_ids("S") == {"ITEM", "T"}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("", set()),
        ("delete from results where report like 'a%';", set()),
        ("create view c as select k from results where report like 'a%';", {"C"}),
        ("create view c as select k from results where report like 'b%';", set()),
        ("create view c as select k from results where report like '_\\_1';", {"C"}),
        ("delete from results where k = 1;", set()),
        ("delete from results where k < (select max(k) from results);", {"VB"}),
        (
            "declare m number; begin select max(k) into m from results; delete results where k < m; end;",
            {"VB"},
        ),
        ("create view c as select k from results;", {"C"}),
        ("create table c as select * from results; insert into results select * from c;", {"C"}),
        ("create table c as select * from results; insert into results select 'b_1', k from c;", {"C", "VB"}),
        ("update results set report = 'b_1' where k = 1;", {"VB"}),
    ],
)
def test_rows_reach_the_readers_of_their_key(tmp_path, script, expected):
    graph = resolve_scripts(tmp_path, RESULTS + script)
    assert graph.find_downstream_ids("A") == {"RESULTS", "VA"} | expected


def test_a_backup_keeps_its_own_impact(tmp_path):
    script = "create table c as select * from results; insert into results select * from c;"
    assert resolve_scripts(tmp_path, RESULTS + script).find_downstream_ids("C") == {"RESULTS", "VA", "VB"}


def test_the_position_of_a_key_in_an_undefined_table_is_inferred(tmp_path):
    script = define_tables("sa sb ta tb") + "".join(
        define_procedure(
            f"load_{key}",
            f"select max(ts) into d from marks where name = '{key}';"
            f"insert into t{key} select * from s{key} where ts > d;"
            f"select max(ts) into d from s{key}; insert into marks values (d, '{key}');",
            "d date;",
        )
        for key in "ab"
    )
    assert resolve_scripts(tmp_path, script).find_downstream_ids("SA") == {"MARKS", "TA"}
