"""An INSERT by position into a table whose definition is found only when names are merged."""

import pytest

from tests.support.lineage import resolve_graph


def resolve_load(directory, body):
    for schema, columns in (("stage", "p number, q number"), ("mart", "x number, y number")):
        (directory / schema).mkdir()
        (directory / schema / "tables.sql").write_text(
            f"create table {schema}.t ({columns}); create table {schema}.s (a number, b number);"
        )
    (directory / "stage" / "load.sql").write_text("insert into stage.t select a, b from stage.s where 1 = 0;")
    (directory / "mart" / "load.sql").write_text(f"create procedure load(n number) is begin {body} end;\n/\n")
    return resolve_graph(directory)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("insert into t select b, a + n from stage.s;", {("S.B", "T.X"), ("S.A", "T.Y")}),
        (
            "for r in (select a, b from stage.s) loop insert into t values (r.a, r.b); end loop;",
            {("S.A", "T.X"), ("S.B", "T.Y")},
        ),
    ],
)
def test_values_go_to_the_columns_of_the_merged_table(tmp_path, body, expected):
    graph = resolve_load(tmp_path, body)
    assert (graph.get_field_links(), graph.get_findings()) == (expected, [])


def test_the_finding_stays_if_the_counts_differ(tmp_path):
    graph = resolve_load(tmp_path, "insert into t select a from stage.s;")
    assert graph.get_field_links() == set()
    assert [kind for kind, _ in graph.get_findings()] == ["missing definition"]
