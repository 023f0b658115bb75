"""Severities agree with what happens in DuckDB when a table is emptied or a column is dropped."""

import os
from collections import Counter
from contextlib import closing
from random import Random

import duckdb
import pytest

from cypher.execution import execute_question
from cypher.questions import find_question
from lineage.impact.failures import FailureAnalyzer
from lineage.snapshot import iter_rows
from tests.lineage.impact.warehouses import MONOTONE_QUERIES, Warehouse, open_graph, resolve_snapshot

SEEDS = range(int(os.environ.get("HEADWATER_TEST_SEEDS", "8")))
WAREHOUSES = [Warehouse(seed) for seed in SEEDS]
MONOTONE_WAREHOUSES = [Warehouse(1000 + seed, 6, MONOTONE_QUERIES) for seed in SEEDS]
each_warehouse = pytest.mark.parametrize("warehouse", WAREHOUSES, ids=lambda warehouse: warehouse.schema)


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    scripts = {warehouse.schema: warehouse.format_script() for warehouse in WAREHOUSES + MONOTONE_WAREHOUSES}
    return resolve_snapshot(tmp_path_factory.mktemp("warehouses"), **scripts)


@pytest.fixture(scope="module")
def get_severities(snapshot, tmp_path_factory):
    def ask_severities(question, *arguments):
        rows = execute_question(store, find_question(question), arguments).to_records()
        return {row["object"]: row["severity"] for row in rows if row["severity"]}

    with open_graph(snapshot, tmp_path_factory.mktemp("graph")) as store:
        yield ask_severities


def count_rows(database, table):
    return database.execute(f"select count(*) from {table}").fetchone()[0]


def observe_empty_table(warehouse, database, start):
    """Empty `start` and run every other load. Return the severity of each table downstream."""
    observed, reached = {}, {start}
    database.execute(f"begin; delete from {start}")
    for load in warehouse.loads:
        if load.table != start and load.sources & reached:
            reached.add(load.table)
            database.execute(";".join(load.list_statements("duckdb")))
            observed[load.table] = "incomplete" if count_rows(database, load.table) else "empty"
    database.execute("rollback")
    # A table is stale if it has only old rows: without any, the same run leaves it empty.
    database.execute("begin")
    for table in reached - warehouse.views:
        database.execute(f"delete from {table}")
    for load in warehouse.loads:
        if load.table in observed:
            database.execute(";".join(load.list_statements("duckdb")))
            if observed[load.table] != "empty" and not count_rows(database, load.table):
                observed[load.table] = "stale"
    database.execute("rollback")
    return observed


def count_loaded_rows(warehouse, database, start, fresh_tables):
    """Empty `start`, add a new key to each of `fresh_tables`, run the other loads, and count the rows."""
    database.execute(f"begin; delete from {start}")
    for table in fresh_tables:
        database.execute(f"insert into {table} values (100, 100, 100)")
    for load in warehouse.loads:
        if load.table != start:
            database.execute(";".join(load.list_statements("duckdb")))
    counts = {table: count_rows(database, table) for table in warehouse.tables}
    database.execute("rollback")
    return counts


def observe_dropped_column(warehouse, database, table, column):
    """Drop `column` and run every load. Return the severity of each table that is affected."""
    observed = {}
    database.execute(f"alter table {table} rename column {column} to dropped")
    for load in warehouse.loads:
        try:
            for statement in load.list_statements("duckdb"):
                database.execute(statement if load.kind == "view" else f"explain {statement}")
        except duckdb.BinderException:
            observed[load.table] = "fails"
        else:
            if load.sources & observed.keys():
                observed[load.table] = "stale"
    database.execute(f"alter table {table} rename column dropped to {column}")
    return observed


@each_warehouse
def test_the_severity_of_an_empty_table_is_what_happens(warehouse, get_severities):
    with closing(warehouse.open_database()) as database:
        for start in [table for table in warehouse.tables if table not in warehouse.views][:4]:
            assert get_severities("impact", start) == observe_empty_table(warehouse, database, start), start


@pytest.mark.parametrize("warehouse", MONOTONE_WAREHOUSES, ids=lambda warehouse: warehouse.schema)
def test_a_table_is_stale_if_no_new_row_reaches_it(warehouse, get_severities):
    with closing(warehouse.open_database()) as database:
        for start in warehouse.sources:
            old_counts, counts = (
                count_loaded_rows(warehouse, database, start, tables)
                for tables in ((), set(warehouse.sources) - {start})
            )
            expected = {
                table: "incomplete"
                if counts[table] > old_counts[table]
                else "stale"
                if counts[table]
                else "empty"
                for table in observe_empty_table(warehouse, database, start)
            }
            assert get_severities("impact", start) == expected, start


@each_warehouse
def test_the_severity_of_a_dropped_column_is_what_happens(warehouse, get_severities):
    random = Random(warehouse.schema)
    with closing(warehouse.open_database()) as database:
        for table in random.sample([table for table in warehouse.tables if table not in warehouse.views], 3):
            column = random.choice("VW")
            observed = observe_dropped_column(warehouse, database, table, column)
            assert get_severities("change-impact", f"{table}.{column}", "drop") == observed, (table, column)


def test_the_warehouses_have_every_severity(get_severities):
    counts = Counter(
        severity for item in WAREHOUSES for severity in get_severities("impact", item.sources[0]).values()
    )
    assert counts.keys() == {"empty", "stale", "incomplete"}


@each_warehouse
def test_check_has_the_rules_of_change_impact(warehouse, snapshot, get_severities):
    table = warehouse.sources[2]
    reads = iter_rows(snapshot["Table-USED_IN-Interface"], "start", "end")
    failing_ids = [interface for source, interface in reads if source == table]
    expected = get_severities("change-impact", table, "drop")
    assert FailureAnalyzer(snapshot).compute_severities(failing_ids) == expected
