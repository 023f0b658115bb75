"""Tables that scripts share only by name: in different directories, or between numbered scripts."""

import pytest

from tests.lineage.sharing.paths import StoredGraph, define_procedure, define_tables
from tests.support.lineage import resolve_graph

CREATE, EMPTY = define_tables("w"), "truncate table w;\n"
FILL_A, FILL_B, READ_X, READ_Y, READ_Z = (
    f"insert into {target} select k, ts from {source};\n" for source, target in ("aw", "bw", "wx", "wy", "wz")
)
SEPARATE, SHARED = [{"W", "X"}, {"W", "Y"}], [{"W", "X", "Y"}] * 2
PROJECTS = {
    "east/ddl/w.sql": CREATE,
    "east/load/fill.sql": FILL_A,
    "east/load/read.sql": READ_X,
    "west/w.sql": CREATE,
    "west/fill.sql": FILL_B,
    "west/read.sql": READ_Y,
}


def find_impacts(directory, files):
    """Return the tables downstream of A and of B. A file whose text is empty is left out."""
    for name, text in (files | {"tables.sql": define_tables("a b x y z")}).items():
        if text:
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_text(text)
    graph = StoredGraph(resolve_graph(directory).snapshot)
    return [{table.rpartition(".")[2] for table in graph.find_downstream_ids(start)} for start in "AB"]


DIRECTORY_CASES = {
    "each creates its own": ({}, SEPARATE),
    "created by a query": ({"west/w.sql": FILL_B.replace("insert into w", "create table w as")}, SEPARATE),
    "one creates it": ({"west/w.sql": ""}, SHARED),
    "qualified": ({name: define_tables("dw.w") for name in ("east/ddl/w.sql", "west/w.sql")}, SHARED),
    "a third directory reads": (
        {"common/read.sql": READ_Z},
        [{"W", "X", "Z"}, {"W", "Y", "Z"}],
    ),
    "a third directory fills": ({"common/fill.sql": FILL_B}, [{"W", "X"}, {"W", "X", "Y"}]),
    "a third directory empties, fills and reads": (
        {
            "west/fill.sql": FILL_A,
            "north/1/empty.sql": EMPTY,
            "north/2/fill.sql": FILL_B,
            "north/3/read.sql": READ_Z,
        },
        [{"W", "X", "Y"}, {"W", "Z"}],
    ),
    "a third directory empties and reads": (
        {"common/empty.sql": EMPTY, "common/read.sql": READ_Z},
        [{"W", "X", "Z"}, {"W", "Y", "Z"}],
    ),
    "one only reads": ({"west/fill.sql": ""}, [{"W", "X", "Y"}, set()]),
    "one only fills": ({"east/load/read.sql": ""}, [{"W", "Y"}, {"W", "Y"}]),
    "one only fills, for a third directory": (
        {"east/load/read.sql": "", "common/read.sql": READ_Z},
        [{"W", "Z"}, {"W", "Y", "Z"}],
    ),
    "one calls the other": ({"east/run.sql": "@../west/read.sql\n"}, [{"W", "X", "Y"}, {"W", "Y"}]),
    "identical readers": ({"west/read.sql": READ_X}, [{"W", "X"}, {"W", "X"}]),
}


@pytest.mark.parametrize("name", DIRECTORY_CASES)
def test_directories_that_each_create_fill_and_read_a_table_do_not_share_it(tmp_path, name):
    changes, expected = DIRECTORY_CASES[name]
    assert find_impacts(tmp_path, PROJECTS | changes) == expected


@pytest.mark.parametrize("kind", ["table", "view"])
@pytest.mark.parametrize("columns", ["p, q, r", "p, q, r, undefined"])
def test_a_query_with_other_columns_does_not_fill_the_table_of_another_directory(tmp_path, kind, columns):
    files = {
        "east/w.sql": f"create {kind} w as select k, ts from a;" + READ_X,
        "east/purge.sql": "delete from w where rownum <= (select count(*) from a);",
        "west/w.sql": define_tables("w", "p date, q date, r date"),
        "west/read.sql": f"insert into y (ts) select greatest(w.{columns.replace(', ', ', w.')}) from w;",
    }
    assert find_impacts(tmp_path, files) == [{"W", "X"}, set()]


@pytest.mark.parametrize(
    ("columns", "expected"), [("p date, q date, r date", {"W"}), ("k date, p date", {"W", "X"})]
)
def test_columns_show_which_of_two_unrelated_tables_a_reader_means(tmp_path, columns, expected):
    files = {
        "east/w.sql": CREATE + FILL_A,
        "west/w.sql": define_tables("w", columns) + "insert into w (p) select ts from b;",
        "reports/read.sql": READ_X,
    }
    assert find_impacts(tmp_path, files) == [{"W", "X"}, expected]


STEPS = {"job/1_empty.sql": EMPTY, "job/2_fill.sql": FILL_A, "job/3_read.sql": READ_X}
OTHER_LOAD = EMPTY + FILL_B + READ_Y
UNCERTAIN = [{"W", "X"}, {"W", "X", "Y"}]
SEQUENCE_CASES = {
    "later steps": ({"job/4_load.sql": EMPTY + FILL_B, "job/5_read.sql": READ_Y}, SEPARATE),
    "another directory's load": ({"other/load.sql": OTHER_LOAD}, SEPARATE),
    "another sequence": (
        {"other/1_a.sql": EMPTY, "other/2_b.sql": FILL_B, "other/3_c.sql": READ_Y},
        SEPARATE,
    ),
    "never emptied": ({"job/1_empty.sql": "", "other/load.sql": OTHER_LOAD}, UNCERTAIN),
    "repeated number": ({"job/1_more.sql": FILL_A, "other/load.sql": OTHER_LOAD}, UNCERTAIN),
    "unnumbered sibling": ({"job/load.sql": OTHER_LOAD}, UNCERTAIN),
    "stored code": ({"other/load.sql": define_procedure("p", "delete from w;" + FILL_B + READ_Y)}, UNCERTAIN),
    "another script appends": ({"other/load.sql": FILL_B + READ_Y}, SHARED),
    "a later step appends": ({"job/4_load.sql": FILL_B + READ_Y}, SHARED),
}


@pytest.mark.parametrize("name", SEQUENCE_CASES)
def test_numbered_scripts_order_the_writes_of_a_work_table(tmp_path, name):
    changes, expected = SEQUENCE_CASES[name]
    assert find_impacts(tmp_path, {"w.sql": CREATE} | STEPS | changes) == expected


def test_any_load_may_run_between_two_migrations(tmp_path):
    files = {"db/V1__a.sql": CREATE + FILL_A, "db/V2__b.sql": READ_X, "other/load.sql": OTHER_LOAD}
    assert find_impacts(tmp_path, files) == UNCERTAIN


def test_an_argument_without_a_value_names_one_table_per_script(tmp_path):
    files = {
        "first.sql": "define t=&1\ninsert into &t (k) select k from a;\ninsert into x (k) select k from &t;",
        "second.sql": "insert into &1 (k) select k from b;\ninsert into y (k) select k from &1;",
    }
    assert find_impacts(tmp_path, files) == [{"&1", "X"}, {"&1", "Y"}]
