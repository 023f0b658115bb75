"""Random loads share a control table and work tables. The generator knows which flows are true."""

import random

import pytest
import rustworkx as rx

from tests.lineage.sharing.paths import define_procedure, define_tables, resolve_scripts
from tests.lineage.sharing.watermarks import READS, ROUTINES, WRITES

WORK_TABLES = ("W0", "W1")
EMPTYING = ("delete from {0};", "execute immediate 'truncate table {0}';", "clear_table('{0}');")
VIEWS = "".join(f"create view {table}_v as select * from {table};\n" for table in WORK_TABLES)
COLUMN_UPDATES = (
    "update b set {column} = (select max(k) from {source} s where s.k = b.k);\n",
    "merge into b using {source} s on (b.k = s.k) when matched then update set {column} = 1;\n",
    "begin for r in (select k from {source}) loop "
    "update b set {column} = 0 where k = r.k; end loop; end;\n/\n",
)
COLUMN_READS = (
    "select {column} from b where {rows}",
    "select k from b where {rows} and {column} > 0",
    "select k from (select distinct k, {column} from b where {rows})",
    "select max(k) from b where {rows} group by {column}",
)
CLEAR_TABLE = define_procedure("clear_table(p varchar2)", "execute immediate 'truncate table ' || p;")


def generate_warehouse(generator, load_count):
    """Return a script, and the true links between sources, targets and each load's rows in shared tables."""
    script, links, work_writes, open_reads = "", set(), [], []
    for number in range(load_count):
        key, target = f"L{number}", f"T{number}"
        source = generator.choice([f"S{number}"] * 2 + [f"T{earlier}" for earlier in range(number)][-2:])
        steps, input_table, input_rows = [], source, source
        for work_table in generator.sample(WORK_TABLES, generator.randint(0, 2)):
            emptying = generator.choice(EMPTYING).format(work_table)
            is_certain = generator.random() < 0.85
            steps += [emptying if is_certain else f"if user = 'X' then {emptying} end if;"]
            steps += [f"insert into {work_table} select * from {input_table};"]
            rows = f"{work_table} of {key}"
            links.add((input_rows, rows))
            work_writes.append((work_table, rows))
            input_table, input_rows = work_table + generator.choice(("", "_V")), f"read of {rows}"
            links |= {(rows, input_rows), (rows, f"{work_table}_V of {key}")}
            open_reads += [] if is_certain else [(work_table, input_rows)]
        if steps and generator.random() < 0.3:
            script += define_procedure(f"stage_{key}", "".join(steps))
            steps = [f"stage_{key};"]
        read_key = generator.choice([key] * 4 + [f"L{generator.randrange(load_count)}"])
        read = generator.choice([text for name, text in READS.items() if name != "package constant"])
        write = generator.choice(list(WRITES.values()))
        body = (
            f"v := '{read_key}'; {read.format(key=read_key)} {''.join(steps)}"
            f"insert into {target} select * from {input_table} where ts > d;"
            f"select max(ts) into n from {source}; v := '{key}'; {write.format(key=key)}"
        )
        script += define_procedure(f"load_{key}", body, "d date; n date; v varchar2(9);")
        links |= {(input_rows, target), (source, f"MARKS of {key}"), (f"MARKS of {read_key}", target)}
    links |= {(rows, read) for table, rows in work_writes for other, read in open_reads if table == other}
    names = " ".join((*WORK_TABLES, *(f"{kind}{number}" for kind in "ST" for number in range(load_count))))
    marks = define_tables("marks", "name varchar2(30), last_ts date, state varchar2(9)")
    return define_tables(names) + marks + ROUTINES + CLEAR_TABLE + VIEWS + script, links


def generate_business_table(generator):
    """Return scripts in which loads use some rows and columns of B, and the true targets of each source."""
    keys, columns = ("KA", "KB", "KC"), ("c0", "c1", "c2", "c3")
    tables = define_tables("b", "tag varchar2(9), k number, " + ", ".join(f"{c} number" for c in columns))
    tables += define_tables(" ".join(f"{kind}{number}" for kind in "SUT" for number in range(5)))
    script = ""
    written_keys = {f"S{number}": keys[number % 3] for number in range(5)}
    for source, key in written_keys.items():
        body = (
            f"delete from b where tag like '{key}%'; insert into b (tag, k) select '{key}', k from {source};"
        )
        script += define_procedure(f"load_{source}", body)
    set_columns = {f"U{number}": generator.choice(columns) for number in range(3)}
    for source, column in set_columns.items():
        script += generator.choice(COLUMN_UPDATES).format(column=column, source=source)
    expected = {source: {"B"} for source in (*written_keys, *set_columns)}
    for target in (f"T{number}" for number in range(5)):
        key, column = generator.choice((*keys, "")), generator.choice(columns)
        query = generator.choice(COLUMN_READS).format(
            column=column, rows=f"tag = '{key}'" if key else "1 = 1"
        )
        script += f"insert into {target} (k) {query};\n"
        for source, updated in set_columns.items():
            expected[source] |= {target} if updated == column else set()
        # An update reads rows of all keys, and passes them on with its column.
        for source, written in written_keys.items():
            expected[source] |= {target} if key in ("", written) or column in set_columns.values() else set()
    script += "insert into t4 (k) select max(k) from b where tag = 'none';\n"
    return (tables, script), expected


def find_copies(truth, start):
    """Return the tables that get the rows of `start`, as opposed to its watermark."""
    rows = truth.copy()
    rows.remove_nodes_from([index for index in rows.node_indices() if rows[index].startswith("MARKS")])
    return {rows[index].split()[0] for index in rx.descendants(rows, start)} - {"read"}


@pytest.mark.parametrize("seed", range(15))
def test_paths_equal_the_true_flows(tmp_path, seed):
    script, links = generate_warehouse(random.Random(seed), load_count=7)
    graph, truth = resolve_scripts(tmp_path, script), rx.PyDiGraph()
    indexes = {name: truth.add_node(name) for name in sorted({name for link in links for name in link})}
    truth.add_edges_from_no_data([(indexes[start], indexes[end]) for start, end in links])
    for start in (name for name in indexes if " " not in name):
        reached = (truth[index] for index in rx.descendants(truth, indexes[start]))
        expected = {name.split()[0] for name in reached if not name.startswith("read")} - {start}
        assert graph.find_downstream_ids(start) == expected, start
        assert graph.find_downstream_ids(f"{start}.TS") - {start} <= expected, start
        copies = {f"{table}.K" for table in find_copies(truth, indexes[start])}
        assert graph.find_downstream_ids(f"{start}.K", "Field") == copies - {f"{start}.K"}, start


@pytest.mark.parametrize("seed", range(15))
def test_paths_through_a_business_table_equal_the_true_flows(tmp_path, seed):
    scripts, expected = generate_business_table(random.Random(seed))
    graph = resolve_scripts(tmp_path, *scripts)
    assert {source: graph.find_downstream_ids(source) for source in expected} == expected
    assert graph.find_downstream_ids("B") == {f"T{number}" for number in range(5)}
