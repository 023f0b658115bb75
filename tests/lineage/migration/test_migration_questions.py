"""`jobs`, `duplicates`, `move-groups` and `retire` on one small warehouse."""

from contextlib import closing
from random import Random

import pytest

from cypher.execution import execute_question
from cypher.questions import find_question
from lineage.migration.retirement import derive_retirement
from lineage.precomputed.frames import assign_integer_columns
from lineage.snapshot import get_column_values
from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from pipelines.record import derive_properties
from testing.powercenter_export import build_session
from tests.extractors.informatica import exports
from tests.support.lineage import LineageGraph, resolve_graph
from tests.support.scripts import write_scripts

TABLES = "src stg sales refunds old_stg old_mart shared_stg granted lonely returned queried anchored"
SQL = "".join(f"create table {name} (k number);\n" for name in TABLES.split())
SQL += """
grant select, update (k) on granted to bi, audit_role with grant option;
create view board as select k from sales;
create view board_copy as select s.k as id from sales s;
create procedure load_stg is begin insert into stg select k from src; end;
/
create package body pkg is
  procedure load_sales is
  begin
    insert into sales select s.k * 2 from stg s, src r where s.k = r.k;
    insert into refunds select k from stg;
  end;
  procedure fix_sales(p varchar2) is
  begin
    if p is null then update sales set k = 0; end if;
  end;
  function get_rows return sys_refcursor is
    c sys_refcursor;
    v anchored%rowtype;
  begin
    open c for select k from queried;
    execute immediate 'alter session enable parallel dml';
    return c;
  end;
end;
/
create procedure load_old_stg is begin insert into old_stg select k from src; end;
/
create procedure load_old is begin insert into old_mart select k from old_stg; end;
/
create procedure show_rows(c out sys_refcursor) is begin
  insert into returned select k from src; open c for select k from returned;
end;
/
create procedure load_shared is begin insert into shared_stg select k from src; end;
/
create procedure load_granted is begin insert into granted select k from shared_stg; end;
/
"""


def add_reads(snapshot, read_tables):
    reads = [int(table in read_tables) for table in get_column_values(snapshot["Table"], "id")]
    return snapshot | {"Table": assign_integer_columns(snapshot["Table"], reads=reads)}


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return derive_properties(resolve_graph(write_scripts(tmp_path_factory.mktemp("sql"), all=SQL)).snapshot)


@pytest.fixture(scope="module")
def ask(snapshot, tmp_path_factory):
    """Asks on a store in which only BOARD has recorded reads."""
    path = tmp_path_factory.mktemp("store") / "graph"
    build_store(derive_retirement(add_reads(snapshot, {"BOARD"})), path)
    with closing(EmbeddedStore(path)) as store:

        def get_rows(command, columns):
            name, *arguments = command.split()
            records = execute_question(store, find_question(name), arguments).to_records()
            return [tuple(record[column] for column in columns.split()) for record in records]

        yield get_rows


def test_jobs_are_measured_by_routine(ask):
    rows = ask("jobs", "job lines sources targets calculated dynamic_sql components")
    assert [row for row in rows if row[0].startswith("PKG.")] == [
        ("PKG.LOAD_SALES", 5, 2, 2, 1, 0, "insert 2, select 2, join 1"),
        ("PKG.GET_ROWS", 9, 0, 0, 0, 1, "dynamic SQL 1, select 1"),
        ("PKG.FIX_SALES", 4, 0, 1, 0, 0, "branch 1, update 1"),
    ]


def test_duplicates_lists_each_group_once(ask):
    assert ask("duplicates", "copies targets") == [(2, ["BOARD", "BOARD_COPY"])]


def test_move_groups_bind_writers_and_follow_dependencies(ask):
    groups = {tuple(row[0]): row[1:] for row in ask("move-groups", "tables wave move_group after jobs")}
    assert {tables: row[0] for tables, row in groups.items()} == {
        **dict.fromkeys([("STG",), ("OLD_STG",), ("SHARED_STG",), ("RETURNED",)], 1),
        **dict.fromkeys([("REFUNDS", "SALES"), ("OLD_MART",), ("GRANTED",)], 2),
        **dict.fromkeys([("BOARD",), ("BOARD_COPY",)], 3),
    }
    assert groups["REFUNDS", "SALES"][2:] == (
        str(groups["STG",][1]),
        ["PKG.FIX_SALES", "PKG.LOAD_SALES"],
    )


def test_retire_ranks_unread_chains_before_those_with_objections(ask):
    assert ask("retire", "object status chain") == [
        ("LONELY", "unread", None),
        ("OLD_MART", "unread", "OLD_MART"),
        ("OLD_STG", "unread", "OLD_MART"),
        ("BOARD_COPY", "unread", None),
        ("GRANTED", "unread with objections", "GRANTED"),
        ("SHARED_STG", "unread with objections", "GRANTED"),
        ("REFUNDS", "unread with objections", None),
    ]
    assert ask("retire granted", "objections")[0] == ("It is granted to AUDIT_ROLE, BI.",)


def test_retire_with_a_name_lists_what_only_feeds_it(ask):
    assert ask("retire old_mart", "object status loads") == [
        ("OLD_MART", "unread", "LOAD_OLD"),
        ("OLD_STG", "only feeds it", "LOAD_OLD_STG"),
    ]
    assert ask("retire sales", "object status") == [("SALES", "in use")]
    [(status, evidence)] = ask("retire queried", "status evidence")
    assert (status, "The code of oracle:PKG.GET_ROWS names it." in evidence) == ("in use", True)


def test_without_query_logs_nothing_is_called_unread(snapshot):
    rows = LineageGraph(derive_retirement(snapshot)).get_rows(
        "Table", "id", "retire_rank", "retire_status", "retire_limits"
    )
    candidates = {table: (status, limits) for table, rank, status, limits in rows if rank}
    assert candidates.keys() == {"LONELY", "OLD_MART", "GRANTED", "REFUNDS", "BOARD", "BOARD_COPY"}
    assert {(status, "no complete log" in limits) for status, limits in candidates.values()} == {
        ("usage unknown", True)
    }


@pytest.mark.parametrize("seed", range(4))
def test_retirement_agrees_with_brute_force(seed, tmp_path):
    random, tables = Random(seed), [f"T{n}" for n in range(14)]
    links = {tuple(sorted(random.sample(tables, 2))) for _ in range(16)}
    sql = "".join(f"create table {table} (k number);" for table in tables)
    sql += "".join(f"insert into {target} select k from {source};" for source, target in sorted(links))
    read_tables = set(random.sample(tables, 3))
    plain = resolve_graph(write_scripts(tmp_path, all=sql)).snapshot
    graph = LineageGraph(derive_retirement(add_reads(plain, read_tables)))

    def find_reaching_tables(ends, without=None):
        reached = set(ends) - {without}
        for _ in tables:
            reached |= {source for source, target in links if target in reached and source != without}
        return reached

    candidates = {table for table, rank in graph.get_rows("Table", "id", "retire_rank") if rank}
    assert candidates == set(tables) - find_reaching_tables(read_tables)
    ends = read_tables | (set(tables) - {source for source, _ in links})
    parents = dict(graph.get_rows("Table-ONLY_FEEDS-Table", "start", "end"))
    for table in tables:
        freed = {table}
        for _ in tables:
            freed |= {child for child, parent in parents.items() if parent in freed}
        assert freed == set(tables) - find_reaching_tables(ends, without=table)


def test_describe_finds_a_powercenter_mapping_by_its_name(tmp_path):
    mapping = exports.build_simple_mapping([], ["SQ T A>X"], name="m_load")
    graph = exports.build_graph(mapping, build_session("s_night", "m_load"))
    build_store(derive_properties(graph.snapshot), tmp_path / "graph")
    with closing(EmbeddedStore(tmp_path / "graph")) as store:
        records = execute_question(store, find_question("describe"), ["M_LOAD"]).to_records()
    assert {record["object"] for record in records} == {"informatica:REP/F/Sessions/s_night"}
    assert {(record["about"], record["value"].rpartition(".")[2]) for record in records} >= {
        ("runs mapping", "m_load"),
        ("reads", "S"),
        ("fills", "T"),
    }
