"""Other code shows which undefined table owns a bare column."""

import pytest

from pipelines.config import Config
from pipelines.resolve import resolve_lineage
from tests.lineage.inference.links import get_flagged_fields, list_finding_kinds, parse_links
from tests.support.lineage import LineageGraph, read_extracts

VIEW = "CREATE VIEW v AS SELECT title FROM film f JOIN show s ON s.id = f.id;"


@pytest.mark.parametrize(
    "evidence",
    [
        "INSERT INTO film (title) VALUES (USER);",
        "UPDATE film SET title = NULL;",
        "DELETE FROM film WHERE title IS NULL;",
        "CREATE PACKAGE p IS TYPE r IS RECORD (t film.title%TYPE); END;",
        "CREATE PROCEDURE p IS unused film.title%TYPE; BEGIN NULL; END;",
        "DECLARE t film.title%TYPE; BEGIN t := 'x'; END;",
        "CREATE PROCEDURE p IS n INT; BEGIN SELECT COUNT(title) INTO n FROM film; END;",
        "CREATE SYNONYM movie FOR film; DELETE FROM movie WHERE title IS NULL;",
    ],
)
def test_owner_follows_from_other_code(resolve_scripts, evidence):
    graph = resolve_scripts(VIEW, evidence)

    assert graph.get_field_links() == parse_links("film.title>v.title")
    assert get_flagged_fields(graph, "inferred") == {"V.TITLE"}
    assert get_flagged_fields(graph, "assumed") == set()
    assert "ambiguous column" not in list_finding_kinds(graph)


@pytest.mark.parametrize(
    "evidence",
    [
        "DELETE FROM other WHERE title = 1;",
        "DELETE FROM film WHERE title = 1; DELETE FROM show WHERE title = 1;",
    ],
)
def test_no_owner_or_two_owners_stay_ambiguous(resolve_scripts, evidence):
    graph = resolve_scripts(VIEW, evidence)

    assert graph.get_field_links() == set()
    assert get_flagged_fields(graph, "assumed") == {"V.TITLE"}
    assert list_finding_kinds(graph) == ["ambiguous column"]


def test_candidates_create_no_fields(resolve_scripts):
    assert {field for (field,) in resolve_scripts(VIEW).get_rows("Field", "id")} == {
        "FILM.ID",
        "SHOW.ID",
        "V.TITLE",
    }


def test_owner_follows_through_a_star(resolve_scripts):
    graph = resolve_scripts(
        VIEW, "CREATE VIEW w AS SELECT * FROM film; INSERT INTO t (a) SELECT title FROM w;"
    )

    assert graph.get_field_links() == parse_links(
        "film.title>v.title film.title>w.title film.id>w.id w.title>t.a"
    )


def test_values_and_conditions_pass_through_cursors_and_calls(resolve_scripts):
    graph = resolve_scripts(
        """CREATE PROCEDURE put (x VARCHAR2) IS BEGIN INSERT INTO t (a) VALUES (x); END;
/
CREATE PROCEDURE go IS BEGIN
  FOR r IN (SELECT title || unknown_column AS n FROM film, show WHERE seats > 0) LOOP put(r.n); END LOOP;
END;""",
        "UPDATE film SET title = NULL; UPDATE show SET seats = 0;",
    )

    assert graph.get_field_links() == parse_links("film.title>t.a")
    assert {(field, role) for field, role, _ in graph.get_controls()} == {("SHOW.SEATS", "filter")}
    assert graph.get_findings() == [
        ("ambiguous column", "unknown_column may be a column of more than one source: FILM, SHOW.")
    ]


def test_incremental_run_equals_fresh_run_and_reuses_the_ambiguous_unit(tmp_path):
    def resolve_with_cache(cache):
        return resolve_lineage(read_extracts(tmp_path), Config(), cache)

    (tmp_path / "v.sql").write_text(VIEW)
    cache = {}
    for table, expected in [("other", ""), ("film", "film.title>v.title"), ("show", "show.title>v.title")]:
        (tmp_path / "p.sql").write_text(f"CREATE PROCEDURE p (t {table}.title%TYPE) IS BEGIN NULL; END;")
        has_cache = bool(cache)

        incremental, fresh = resolve_with_cache(cache), resolve_with_cache(None)

        assert LineageGraph(incremental.snapshot).get_field_links() == parse_links(expected)
        assert all(frame.equals(fresh.snapshot[name]) for name, frame in incremental.snapshot.items())
        assert incremental.reused_count == has_cache


OUTDATED_DEFINITIONS = "CREATE TABLE film (id INT); CREATE TABLE show (id INT);"


def test_other_code_shows_which_outdated_definition_lacks_the_column(resolve_scripts):
    graph = resolve_scripts(OUTDATED_DEFINITIONS, VIEW, "UPDATE film SET title = NULL;")

    assert graph.get_field_links() == parse_links("film.title>v.title")
    assert get_flagged_fields(graph, "inferred") == {"V.TITLE"}
    assert list_finding_kinds(graph) == ["missing field"]


def test_name_that_no_definition_has_and_no_other_code_names_stays_unresolved(resolve_scripts):
    graph = resolve_scripts(OUTDATED_DEFINITIONS, VIEW)

    assert graph.get_field_links() == set()
    assert get_flagged_fields(graph, "assumed") == {"V.TITLE"}
    assert list_finding_kinds(graph) == ["unresolved name"]


def test_table_behind_a_database_link_may_have_other_columns_than_its_local_namesake(resolve_scripts):
    graph = resolve_scripts("CREATE TABLE dw.film (id INT); CREATE VIEW v AS SELECT title FROM dw.film@far;")

    assert graph.get_field_links() == parse_links("film.title>v.title")
    assert "unresolved name" not in list_finding_kinds(graph)
