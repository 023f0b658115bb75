"""Incremental runs over any sequence of edits equal a fresh run, at every stored version."""

from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from extractors.oracle import TOOL
from extractors.raw_extract import build_extract
from lineage.history.deltas import VERSIONED_COLUMNS
from lineage.precomputed.slices import add_slices
from lineage.snapshot import iter_rows
from loaders.neo4j.store import Neo4jStore
from pipelines.config import Config
from pipelines.extract.stage import SourceSelection
from pipelines.resolve import analyze_extracts
from pipelines.run import RunOptions, execute_run
from pipelines.stores import load_derived_snapshot, open_store
from pipelines.workspace.database import open_for_reading
from tests.support.lineage import resolve_graph
from tests.support.scripts import write_scripts

table_names = st.sampled_from(["a", "b", "dw.c", "s", "v", "r@crm"])
local_table_names = st.sampled_from(["a", "b", "dw.c"])
field_names = st.sampled_from("xyz")
column_lists = st.lists(field_names, min_size=1, unique=True).map(
    lambda names: ", ".join(f"{n} int" for n in names)
)
statements = st.one_of(
    st.builds("create table {} ({});".format, local_table_names, column_lists),
    st.builds("create synonym s for {};".format, local_table_names),
    st.builds("create view v as select * from {} where {} > 0;".format, table_names, field_names),
    st.builds("insert into {} select * from {};".format, local_table_names, table_names),
    st.builds(
        "insert into {} ({}) select f({}) from {};".format,
        local_table_names,
        field_names,
        field_names,
        table_names,
    ),
    st.builds(
        "create function f(p int) return int is q int; "
        "begin select {} into q from {}; return p + q; end;\n/".format,
        field_names,
        table_names,
    ),
)
run_inputs = st.tuples(
    st.dictionaries(st.sampled_from(["one", "two", "three"]), st.lists(statements, max_size=3), min_size=1),
    st.sampled_from([{}, {}, {"crm": "dw"}, {"crm": "far.app"}]),
)
routine_names = st.sampled_from(["p1", "p2", "p3"])
routine_bodies = st.one_of(
    st.builds(
        "insert into {} (x) select {} from {} where y = n;".format,
        local_table_names,
        field_names,
        table_names,
    ),
    st.builds("select {} into state.value from {};".format, field_names, table_names),
    st.builds("update {} set {} = state.value + n;".format, local_table_names, field_names),
    st.builds(
        "for r in (select * from {}) loop {}(r.{}); end loop;".format, table_names, routine_names, field_names
    ),
    st.builds("execute immediate 'insert into {} (y) select z from t' || n;".format, local_table_names),
    st.builds("{}({});".format, routine_names, st.sampled_from(["1", "n", "f(n)"])),
)
routines = st.builds(
    "create procedure {}(n int) is begin {} end;\n/".format,
    routine_names,
    st.lists(routine_bodies, min_size=1, max_size=3).map(" ".join),
)
code_files = st.dictionaries(
    st.sampled_from("abcdef"), st.lists(routines | statements, max_size=2).map("\n".join), min_size=1
)
LINKS_QUERY = (
    "MATCH (a)-[:USED_IN|FILLS|CONTROLS|BELONGS_TO]->(b:Table|Field|Interface|Mapping) RETURN a.id, b.id"
)


def collect_lineage(snapshot):
    return {frame: set(iter_rows(snapshot[frame], *columns)) for frame, columns in VERSIONED_COLUMNS.items()}


def list_snapshot_links(snapshot):
    snapshot = add_slices(snapshot)  # as the stores hold it
    kinds, ends = ("USED_IN", "FILLS", "CONTROLS", "BELONGS_TO"), ("Table", "Field", "Interface", "Mapping")
    frames = [
        frame for frame in VERSIONED_COLUMNS if frame.endswith(tuple(f"{k}-{e}" for k in kinds for e in ends))
    ]
    return sorted(link for frame in frames for link in iter_rows(snapshot[frame], "start", "end"))


def list_store_links(store):
    return sorted(map(tuple, store.run_query(LINKS_QUERY.replace(":Table", ":`Table`"), {}).rows))


@settings(max_examples=100, phases=[Phase.generate])
@given(st.lists(code_files, min_size=2, max_size=4))
def test_cached_analysis_equals_a_fresh_one(edits):
    files, cache = {"state": "create package state is value int; end;"}, {}
    for edit in edits:
        files |= edit
        extracts = [
            build_extract("oracle", f"{name}.sql", TOOL.read_file(f"{name}.sql", BytesIO(text.encode())))
            for name, text in files.items()
        ]
        assert (
            analyze_extracts(extracts, Config(), cache).results
            == analyze_extracts(extracts, Config()).results
        )


@settings(max_examples=8, phases=[Phase.generate])  # shrinking would take minutes
@given(st.lists(run_inputs, min_size=3, max_size=5))
def test_incremental_runs_equal_a_fresh_run(tmp_path, neo4j, runs):
    neo4j.clear_database()
    directory = Path(mkdtemp(dir=tmp_path))
    workspace, versions = directory / "workspace", {}
    write_scripts(directory / "sql", base="create table base (x int);")
    for edits, aliases in runs:
        sql = write_scripts(
            directory / "sql", **{name: "\n".join(["-- edited", *lines]) for name, lines in edits.items()}
        )
        config = Config(aliases=aliases)
        summary = execute_run(
            RunOptions(workspace, config, SourceSelection([str(sql)], accept_shrink=True), neo4j.uri)
        )
        assert summary.exit_status == 0
        expected_snapshot = versions[summary.version] = resolve_graph(sql, aliases=aliases).snapshot
        with open_store(workspace, config) as embedded, closing(Neo4jStore(neo4j.uri)) as server:
            assert (
                list_store_links(embedded)
                == list_store_links(server)
                == list_snapshot_links(expected_snapshot)
            )

    for number, expected_snapshot in versions.items():
        with open_for_reading(workspace) as open_workspace:
            assert collect_lineage(load_derived_snapshot(open_workspace, str(number))) == collect_lineage(
                expected_snapshot
            )
    with open_store(workspace, Config(), as_of="1") as first:
        assert list_store_links(first) == list_snapshot_links(versions[1])
