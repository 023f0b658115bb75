"""Seeded SQL warehouses, as Oracle text for Headwater and as statements that DuckDB runs."""

from contextlib import closing, contextmanager
from random import Random
from typing import NamedTuple

import duckdb

from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from pipelines.record import derive_properties
from tests.support.lineage import resolve_graph
from tests.support.scripts import write_scripts

# Every table has the key 1 and no NULL key, so that no query is empty by chance. A pair differs by dialect.
QUERIES = [
    "select k, v, w from {a}",
    "select a.k, a.v + b.v v, b.w from {a} a join {b} b on a.k = b.k",
    "select a.k, b.v, a.w from {a} a, {b} b where a.k = b.k",
    "select a.k, b.v, a.w from {a} a left join {b} b on a.k = b.k",
    "select b.k, a.v, b.w from {a} a right join {b} b on a.k = b.k",
    "select coalesce(a.k, b.k) k, a.v, b.w from {a} a full join {b} b on a.k = b.k",
    "select a.k, b.v, a.w from {a} a left join {b} b on a.k = b.k where b.k > 0",
    "select a.k, b.v, a.w from {a} a left join {b} b on a.k = b.k where coalesce(b.k, 1) > 0",
    "select a.k, b.v, a.w from {a} a left join {b} b on a.k = b.k where b.k > 0 or b.k is null",
    "select a.k, b.v, c.w from {a} a left join {b} b on a.k = b.k join {c} c on c.k = b.k",
    "select a.k, b.v, c.w from {a} a left join {b} b on a.k = b.k left join {c} c on c.k "
    "= b.k where c.k in (1, 2)",
    "select a.k, b.v, c.w from {a} a left join ({b} b join {c} c on c.k = b.k) on a.k = b.k",
    (
        "select a.k, b.v, a.w from {a} a, {b} b where a.k = b.k (+)",
        "select a.k, b.v, a.w from {a} a left join {b} b on a.k = b.k",
    ),
    (
        "select a.k, b.v, a.w from {a} a, {b} b where a.k = b.k (+) and b.k is not null",
        "select a.k, b.v, a.w from {a} a left join {b} b on a.k = b.k where b.k is not null",
    ),
    "select k, v, w from {a} a where exists (select 1 from {b} b where b.k = a.k)",
    "select k, v, w from {a} a where not exists (select 1 from {b} b where b.k = a.k + 100)",
    "select k, v, w from {a} where k in (select k from {b})",
    "select k, v, w from {a} where k + 100 not in (select k from {b})",
    "select k, v, w from {a} where k in (select k from {b}) or k in (select k from {c})",
    "select k, v, w from {a} where k <= (select max(k) from {b})",
    "select k, v, w from {a} where (select count(*) from {b}) >= 0",
    "select k, (select max(v) from {b} b where b.k = a.k) v, w from {a} a",
    "select 1 k, sum(v) v, count(*) w from {a}",
    "select 1 k, sum(v) v, max(w) w from {a} having count(*) > 0",
    "select k, sum(v) v, max(w) w from {a} group by k",
    "select k, v, w from {a} union all select k, v, w from {b}",
    "select k, v, w from {a} union select a.k, b.v, b.w from {a} a join {b} b on a.k = b.k",
    "select k, v, w from {a} union all select 1, 0, 0 from dual",
    "select k, v, w from {a} minus select k + 100, v, w from {b}",
    "select k, 0 v, 0 w from {a} intersect select k, 0, 0 from {b}",
    "with u as (select k, v from {a} union all select k, v from {b}) select u.k, u.v, c.w "
    "from u join {c} c on c.k = u.k",
    "select k, v, 0 w from (select a.k, a.v, b.k bk, b.w from {a} a left join {b} b on "
    "a.k = b.k) x where bk > 0",
]
# A new row in any input adds a row to each of these, so row counts tell whether a table gets new rows.
MONOTONE_QUERIES = [QUERIES[index] for index in (0, 0, 1, 2, 6, 25)]


class Load(NamedTuple):
    table: str
    kind: str  # view, reload, append or merge
    queries: list[tuple[str, str]]  # for Oracle and for DuckDB
    sources: set[str]

    def list_statements(self, dialect):
        queries = [pair[dialect == "duckdb"] for pair in self.queries]
        if self.kind == "view":
            return [f"create or replace view {self.table} as {queries[0]}"]
        if self.kind == "merge":
            return [
                f"merge into {self.table} t using ({query}) s on (t.k = s.k + 100) "
                "when not matched then insert (k, v, w) values (s.k, s.v, s.w)"
                for query in queries
            ]
        inserts = [f"insert into {self.table} (k, v, w) {query}" for query in queries]
        return [f"truncate table {self.table}"] * (self.kind == "reload") + inserts


class Warehouse:
    """Its tables are in the schema W<seed>, in load order."""

    def __init__(self, seed, load_count=9, templates=QUERIES):
        random, self.schema = Random(seed), f"W{seed}"
        self.sources = [f"{self.schema}.S{number}" for number in range(3)]
        self.tables, self.loads = list(self.sources), []
        for number in range(load_count):
            kind = random.choice(["view", "view", "reload", "reload", "append", "merge"])
            load = Load(f"{self.schema}.T{number}", kind, [], set())
            for _ in range(1 if kind == "view" else random.choice([1, 1, 2])):
                template = random.choice(templates)
                oracle, other = (template, template) if isinstance(template, str) else template
                names = {alias: random.choice(self.tables[-5:]) for alias in "abc"}
                load.queries.append(
                    (oracle.format(**names), other.replace("minus", "except").format(**names))
                )
                load.sources.update(table for alias, table in names.items() if f"{{{alias}}}" in oracle)
            self.loads.append(load)
            self.tables.append(load.table)
        self.views = {load.table for load in self.loads if load.kind == "view"}

    def list_definitions(self):
        tables = [table for table in self.tables if table not in self.views]
        return [f"create table {table} (k float, v float, w float)" for table in tables]

    def format_script(self):
        statements = [text for load in self.loads for text in load.list_statements("oracle")]
        return "".join(f"{text};\n" for text in (*self.list_definitions(), *statements))

    def open_database(self):
        """Return a database in which every load has run once."""
        database = duckdb.connect(config={"threads": 1})
        database.execute(f"create schema {self.schema}; create view dual as select 1")
        for statement in self.list_definitions():
            database.execute(statement)
        for number, table in enumerate(self.sources, 2):
            database.execute(f"insert into {table} values (1, {number}, {number * 7})")
        for load in self.loads:
            database.execute(";".join(load.list_statements("duckdb")))
        return database


def resolve_snapshot(directory, **scripts):
    return derive_properties(resolve_graph(write_scripts(directory / "sql", **scripts)).snapshot)


@contextmanager
def open_graph(snapshot, directory):
    build_store(snapshot, directory / "graph.lbug")
    with closing(EmbeddedStore(directory / "graph.lbug")) as store:
        yield store
