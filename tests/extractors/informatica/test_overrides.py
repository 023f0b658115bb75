"""SQL overrides with parameters that have no value, joins in braces, and `*` over undefined tables."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testing.powercenter_export import (
    SOURCE,
    TARGET,
    build_inline_instance,
    build_instance,
    build_mapping,
    build_source,
    build_target,
)
from tests.extractors.informatica.exports import (
    build_folder_extract,
    build_graph,
    build_simple_mapping,
    list_finding_kinds,
    parse_controls,
    parse_links,
)
from tests.support.lineage import resolve_graph

DATABASE_TYPES = ["Oracle", "Microsoft SQL Server", "Netezza"]


def build_override_graph(query, database_type="Oracle", **properties):
    """Without `query`, S.A, S.B and R.E fill T.X, T.Y and T.Z through the ports P1, P2 and P3."""
    properties = {name.replace("_", " "): value for name, value in properties.items()}
    instances = [
        *(build_instance(name, SOURCE, dbdname="DB") for name in "SR"),
        build_inline_instance(
            "SQ", "Source Qualifier", "P1 P2 P3", reads="S R", set={"Sql Query": query, **properties}
        ),
        build_instance("T", TARGET),
    ]
    return resolve_graph(
        build_folder_extract(
            build_source("S", "K A B C", database_type),
            build_source("R", "K D E F", database_type),
            build_target("T", "X Y Z", database_type),
            build_mapping("m", instances, ["S SQ A>P1 B>P2", "R SQ E>P3", "SQ T P1>X P2>Y P3>Z"]),
        )
    )


def list_assumed_fields(graph):
    return sorted(name for name, assumed in graph.get_rows("Mapping", "name", "assumed") if assumed)


@pytest.mark.parametrize("database_type", DATABASE_TYPES)
@pytest.mark.parametrize(
    "template",
    [
        "{} WHERE NOT EXISTS (SELECT 1 FROM ($$P) q WHERE q.K = S.K)",
        "{} WHERE S.K IN (SELECT K FROM $$P) AND R.K IN (SELECT K FROM $$OWNER.$$Q)",
        "{} WHERE S.K IN (SELECT K FROM KEYS_$$P)",
        "{} WHERE S.K IN (SELECT K FROM $$P$$Q)",
        "{} WHERE S.K IN ($$P) AND R.K IN $$Q",
        "{} WHERE EXISTS ($$P)",
        "{} WHERE EXISTS $$P",
        "{} WHERE S.K = R.K AND $$P $$Q",
        "{} WHERE S.K = R.K $$P GROUP BY $$Q ORDER BY $$R",
        "{}, $$P q WHERE q.K = S.K",
        "{}, ($$P) q, ($$Q) u WHERE q.K = S.K",
        "{} $$P WHERE S.K = R.K",
        "{} JOIN ($$P) q ON q.K = R.K",
        "{} LEFT JOIN $$P q $$ON",
        "{} JOIN $$P",
        "{} $$WHERE AND S.K = R.K",
        "{} UNION ALL $$P",
        "{} UNION ($$P) MINUS $$Q",
        "{} $$P $$Q",
        "$$P UNION ALL {}",
        "($$P) UNION {}",
        "$$P {}",
        "$$P; {}",
        "WITH q AS ($$P) {}, q WHERE q.K = S.K",
        "WITH $$P {}",
        "WITH q AS (SELECT 1 K FROM DUAL), $$P {}",
        "WITH q AS (SELECT 1 K FROM DUAL) $$P {}",
        "SELECT * FROM ({} WHERE S.K IN (SELECT K FROM $$P)) v",
        "SELECT $$HINT * FROM ({}) v",
    ],
)
def test_a_parameter_outside_the_select_list_keeps_its_links(template, database_type):
    graph = build_override_graph(template.format("SELECT S.C, R.F, 0 FROM S, R"), database_type)
    assert graph.get_field_links() == parse_links("S.C>T.X R.F>T.Y")
    assert graph.get_table_links() == parse_links("S>T R>T")
    assert list_assumed_fields(graph) == []
    assert set(list_finding_kinds(graph)) <= {"unresolved parameter"}


@pytest.mark.parametrize(
    ("query", "links", "assumed_fields"),
    [
        ("$$P", "S.A>T.X S.B>T.Y R.E>T.Z", "XYZ"),
        ("($$P)", "S.A>T.X S.B>T.Y R.E>T.Z", "XYZ"),
        ("-- daily\n$$P WHERE K IN (SELECT K FROM S)", "S.A>T.X S.B>T.Y R.E>T.Z", "XYZ"),
        ("$$P UNION ALL $$Q", "S.A>T.X S.B>T.Y R.E>T.Z", "XYZ"),
        ("SELECT * FROM ($$P) q", "S.A>T.X S.B>T.Y R.E>T.Z", "XYZ"),
        ("SELECT $$P FROM S, R", "S.A>T.X S.B>T.Y R.E>T.Z", "XYZ"),
        ("SELECT S.C, $$P FROM S, R", "S.C>T.X S.B>T.Y R.E>T.Z", "YZ"),
        ("SELECT $$P, R.F FROM S, R", "S.A>T.X S.B>T.Y R.F>T.Z", "XY"),
        ("SELECT S.C, $$P, R.F FROM S, R", "S.C>T.X R.F>T.Z", ""),
        ("SELECT S.C, q.F, 0 FROM S, $$P q", "S.C>T.X R.F>T.Y", "Y"),
        ("SELECT u.C, q.F, 0 FROM $$P q, $$Q u", "S.C>T.X R.F>T.Y", "XY"),
        ("SELECT S.C, q.OTHER, 0 FROM S, $$P q", "S.C>T.X $$P.OTHER>T.Y", "Y"),
        ("SELECT S.C, R.F, q.V FROM S, R, ($$P) q", "S.C>T.X R.F>T.Y $$P.V>T.Z", "Z"),
        ("SELECT S.C, R.F, (SELECT MAX(V) FROM $$P) FROM S, R", "S.C>T.X R.F>T.Y $$P.V>T.Z", "Z"),
        ("SELECT q.A, 0, q.E FROM ($$P) q", "S.A>T.X R.E>T.Z", "XZ"),
        ("SELECT C, F, 0 FROM $$P, $$Q", "S.C>T.X R.F>T.Y", "XY"),
        ("SELECT S.C, R.F, 0 $$FROM_CLAUSE", "S.C>T.X R.F>T.Y", "XY"),
    ],
)
def test_only_the_columns_that_a_parameter_hides_are_assumed(query, links, assumed_fields):
    graph = build_override_graph(query)
    assert graph.get_field_links() == parse_links(links)
    assert list_assumed_fields(graph) == list(assumed_fields)
    assert "unresolved parameter" in list_finding_kinds(graph)


@pytest.mark.parametrize(
    ("batch", "further_links"),
    [
        ("USE db\nSELECT S.C, R.F, 0 FROM S, R\nGO", ""),
        ("SET NOCOUNT ON DECLARE @d INT SET @d = 1 SELECT S.C, R.F, @d FROM S WITH (NOLOCK), R", ""),
        ("SELECT S.C, R.F INTO #t FROM S, R\\; SELECT C, F, 0 FROM #t\\; DROP TABLE #t", ""),
        (
            "IF OBJECT_ID('tempdb..#t') IS NOT NULL DROP TABLE #t SELECT C INTO #t FROM S "
            "SELECT C, F INTO #u FROM #t, R; WITH q AS (SELECT * FROM #u) SELECT C, F, 0 FROM q",
            "",
        ),
        ("DECLARE @m INT SELECT @m = MAX(D) FROM R SELECT S.C, R.F, @m FROM S, R", "R.D>T.Z"),
        ("DECLARE @m INT = (SELECT MAX(D) FROM R), @n INT SET @n = @m SELECT C, F, @n FROM S, R", "R.D>T.Z"),
        (
            "IF 1 = $$MODE BEGIN SELECT S.C, CASE WHEN 1 = 1 THEN 0 ELSE 1 END, 0 FROM S END "
            "ELSE SELECT 0, R.F, R.D FROM R UNION ALL SELECT 0, 0, 0",
            "R.D>T.Z",
        ),
    ],
)
def test_a_batch_gives_the_links_of_its_result(batch, further_links):
    graph = build_override_graph(batch, "Microsoft SQL Server")
    assert graph.get_field_links() == parse_links(f"S.C>T.X R.F>T.Y {further_links}")
    assert (list_assumed_fields(graph), list_finding_kinds(graph)) == ([], [])


CLAUSE_FRAGMENTS = re.findall(
    r"\(.*?\)|\S+",
    "WHERE S.A BETWEEN 1 AND 2 AND S.B IN (SELECT D FROM R) AND CASE WHEN S.K = R.K THEN 2 END > "
    "SYSDATE - INTERVAL '1' DAY GROUP BY S.C , R.F HAVING MAX (S.A) > 1 ORDER BY 1 DESC",
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, len(CLAUSE_FRAGMENTS)), st.integers(0, 4))
def test_a_parameter_for_any_fragment_after_from_keeps_the_select_list(start, length):
    clauses = " ".join([*CLAUSE_FRAGMENTS[:start], "$$P", *CLAUSE_FRAGMENTS[start + length :]])
    graph = build_override_graph(f"SELECT S.C, R.F, 0 FROM S, R {clauses}")
    assert graph.get_field_links() == parse_links("S.C>T.X R.F>T.Y")


@pytest.mark.parametrize("condition", ["S.K $$OPERATOR R.K", "$$P S.K = R.K"])
def test_a_parameter_inside_a_condition_keeps_its_controls(condition):
    graph = build_override_graph(f"SELECT S.C, R.F, 0 FROM S, R WHERE {condition}")
    assert graph.get_field_links() == parse_links("S.C>T.X R.F>T.Y")
    assert graph.get_controls() == parse_controls("S.K:join:T R.K:join:T")


def test_a_table_parameter_in_a_source_filter_is_reported():
    graph = build_override_graph("", Source_Filter="S.K IN (SELECT K FROM $$P)")
    assert graph.get_table_links() == parse_links("S>T R>T")
    assert graph.get_controls() == parse_controls("S.K:filter:T")
    assert graph.get_findings() == [
        ("unresolved parameter", "No value is known for $$P in the filter of SQ.")
    ]


@pytest.mark.parametrize(
    ("table", "query", "source", "assumed_fields"),
    [
        ("$$P", "", "$$P.V", "X"),
        ("DW.$$P", "", "$$P.V", "X"),
        ("DIM_$$P", "", "DIM_$$P.V", "X"),
        ("", "$$P", "$$P.V", "X"),
        ("$$P", "$$Q", "$$P.V", "X"),
        ("L", "$$P", "L.V", "X"),
        ("L", "SELECT W AS V, K FROM $$P", "L.W", "X"),
        ("", "SELECT W AS V, K FROM $$P", "$$P.W", "X"),
        ("$$P", "SELECT W AS V, K FROM M", "M.W", ""),
        ("L", "SELECT L.W AS V, L.K FROM L WHERE L.K IN (SELECT K FROM ($$P))", "L.W", ""),
    ],
)
def test_a_lookup_with_a_parameter_has_a_source(table, query, source, assumed_fields):
    settings = {"Lookup table name": table, "Lookup condition": "K = P", "Lookup Sql Override": query}
    lookup = build_inline_instance("LK", "Lookup Procedure", "<P ?K ?V", set=settings)
    graph = build_graph(build_simple_mapping([lookup], ["SQ LK A>P", "LK T V>X"]))
    assert graph.get_field_links() == {(source, "T.X")}
    assert graph.get_table_links() == {("S", "T"), (source.partition(".")[0], "T")}
    assert list_assumed_fields(graph) == list(assumed_fields)


@pytest.mark.parametrize("database_type", DATABASE_TYPES)
@pytest.mark.parametrize(
    ("clauses", "other_controls"),
    [
        ("S, R WHERE { S INNER JOIN R ON S.K = R.K }", ""),
        ("S, R WHERE {S LEFT OUTER JOIN R ON S.K = R.K} AND S.A > 0", "S.A:filter:T"),
        ("S, R WHERE S.A > 0 AND ({ oj S RIGHT JOIN R ON (S.K = R.K) })", "S.A:filter:T"),
        ("S, R WHERE { S JOIN R ON S.K = R.K } WHERE S.A > 0", "S.A:filter:T"),
        ("S, R, L WHERE { S JOIN R ON S.K = R.K LEFT OUTER JOIN L ON L.K = S.A }", "L.K:join:T S.A:join:T"),
        ("S, R, L WHERE { S JOIN R ON S.K = R.K, S JOIN L ON L.K = S.A }", "L.K:join:T S.A:join:T"),
        ("{ S LEFT OUTER JOIN R ON S.K = R.K }", ""),
    ],
)
def test_a_join_in_braces_controls_the_load(clauses, other_controls, database_type):
    graph = build_override_graph(f"SELECT S.C, R.F, 0 FROM {clauses}", database_type)
    assert graph.get_field_links() == parse_links("S.C>T.X R.F>T.Y")
    assert graph.get_controls() == parse_controls(f"S.K:join:T R.K:join:T {other_controls}")
    assert graph.get_findings() == []


@pytest.mark.parametrize(
    ("query", "links", "assumed_fields"),
    [
        ("SELECT * FROM M", "M.P1>T.X M.P2>T.Y M.P3>T.Z", "XYZ"),
        ("SELECT M.V, N.*, M.W FROM M, N", "M.V>T.X N.P2>T.Y M.W>T.Z", "Y"),
        (
            "SELECT * FROM M UNION SELECT * FROM N",
            "M.P1>T.X M.P2>T.Y M.P3>T.Z N.P1>T.X N.P2>T.Y N.P3>T.Z",
            "XYZ",
        ),
        (
            "SELECT * FROM (SELECT M.*, 1 FROM M WHERE V = 1 UNION ALL SELECT N.*, 2 FROM N)",
            "M.P1>T.X M.P2>T.Y N.P1>T.X N.P2>T.Y",
            "XY",
        ),
        (
            "SELECT A, B, C FROM S UNION ALL SELECT * FROM N",
            "S.A>T.X S.B>T.Y S.C>T.Z N.A>T.X N.B>T.Y N.C>T.Z",
            "XYZ",
        ),
    ],
)
def test_a_star_over_undefined_tables_takes_no_name_from_an_unread_source(query, links, assumed_fields):
    graph = build_override_graph(query)
    assert graph.get_field_links() == parse_links(links)
    assert list_assumed_fields(graph) == list(assumed_fields)


@pytest.mark.parametrize("database_type", DATABASE_TYPES)
def test_a_deployment_placeholder_is_a_parameter_without_a_value(database_type):
    graph = build_override_graph(
        "SELECT S.C, R.F, ${batch.id} FROM ${SCHEMA}.S S, ${SCHEMA}.R R WHERE S.K > ${MIN_KEY}",
        database_type,
        Post_SQL="INSERT INTO ${SCHEMA}.U (X) SELECT A FROM ${SCHEMA}.S",
    )
    assert graph.get_field_links() == parse_links("S.C>T.X R.F>T.Y S.A>U.X")
    assert set(list_finding_kinds(graph)) <= {"unresolved parameter"}
