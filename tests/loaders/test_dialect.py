"""A custom query has the same semantics on the embedded store as on Neo4j."""

from contextlib import closing
from itertools import pairwise

import pytest

from cypher.questions import load_questions
from lineage.errors import HeadwaterError
from lineage.snapshot import build_frame
from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from loaders.embedded.dialect import rewrite_for_ladybug
from loaders.neo4j.dialect import rewrite_for_neo4j
from tests.loaders.graphs import build_warehouse

# A diamond with a shortcut, a loop, a self-read, and a chain that is longer than LadybugDB's default depth.
LOADS = ["A>B", "A>C", "B>D", "C>D", "A>D", "L>M", "M>L", "M>N", "N>N"]
LOADS += [f"T{source}>T{target}" for source, target in pairwise(range(41))]
FOREIGN_KEYS = [{"start": "A", "end": "A"}, {"start": "A", "end": "B"}]
GRAPH = build_warehouse(*LOADS) | {
    "Table-REFERENCES-Table": build_frame("Table-REFERENCES-Table", FOREIGN_KEYS)
}

TEXTS = ["A" * length for length in range(15)] + [" GROSS_AMOUNT ", "Größe İl ΟΔΟΣ", "数据仓库表名", "ΣΑΣ Σ"]
TEXTS += ["\u00a0x\u3000", "\tx\r\n", None]
EXPRESSIONS = [
    *(
        "trim(' ' + s + ' ')",
        "ltrim(' ' + s)",
        "rtrim(s + ' ')",
        "TRIM (trim(s))",
        "toLower(s)",
        "toUpper(s)",
    ),
    *("substring(s, 0, 12)", "substring(s, 2)", "substring(s, 1 + 1, 3)", "left(s, 12)", "right(s, 12)"),
    *("s + s", "'<' + s + '>'", "CASE WHEN s = 'A' THEN s END + 'x'", "{k: s}.k + 'x'", "reverse(s)"),
    *("[s, 'x'][0]", "[s, 'x'][-1]", "[s, 'x'][2]", "[[1, 2], [3]][0][1]", "{k: s}['k']", "s IN ['A']"),
    *("[1, 2, 3][1..2]", "[1, 2, 3][..-1]", "[1, 2, 3][-2..]", "[1, 2, 3][5..]", "[1, 2, 3][-9..1]"),
    *("size(s) + size(s) * 2", "size(s) - size(s) + size(s)", "-size(s) + size(s)", "round(log(10), 6)"),
    *(
        "split(s, ' ')",
        "split(s, 'A')",
        "split('a,,b,' + s, ',')",
        "replace(s, '', '-')",
        "replace(s, 'A', '')",
    ),
    *("s CONTAINS ''", "s STARTS WITH ''", "s ENDS WITH ''"),
    *("size(s + 'e\u0301')", "size([s, s])", "round(-0.5 - size(s), 0)", "round(size(s) / 2.0)"),
    *("sum(CASE WHEN s = 'none' THEN 1 END)", "count(s) + count(*)", "'trim(s) + [0]'"),
]
FLOW = "[:USED_IN|FILLS*1..]"
QUERIES = {
    "MATCH (:Table {id: 'A'})-[:USED_IN|FILLS*1..8]->(:Table {id: 'D'}) RETURN count(*)": [[3]],
    f"MATCH p = (:Table {{id: 'A'}})-{FLOW}->(:Table {{id: 'D'}}) RETURN max(length(p))": [[4]],
    f"MATCH p = (:Table {{id: 'A'}})-{FLOW}->(b:Table) WHERE length(p) > 2 RETURN DISTINCT b.id": [["D"]],
    f"MATCH (:Table {{id: 'A'}})-{FLOW}->(b:Table) RETURN DISTINCT count(b)": [[5]],
    f"MATCH (:Table {{id: 'T0'}})-{FLOW}->(b:Table) RETURN count(*)": [[40]],
    "MATCH (:Table {id: 'T0'})-[:USED_IN|FILLS*]->(b:Table) RETURN count(*)": [[40]],
    "MATCH (:Table {id: 'T0'})-[:USED_IN|FILLS*0..]->(b:Table) RETURN count(*)": [[41]],
    "MATCH (:Table {id: 'T0'})-[:USED_IN|FILLS*70..]->(b:Table) RETURN count(*)": [[6]],
    "MATCH (:Table {id: 'T0'})-[:USED_IN|FILLS*4]->(b:Table) RETURN b.id": [["T2"]],
    f"MATCH (:Table {{id: 'L'}})-{FLOW}->(b:Table) RETURN count(*)": [[4]],
    f"MATCH (:Table {{id: 'L'}})-{FLOW}->(b:Table) RETURN DISTINCT b.id AS id ORDER BY id": [
        ["L"],
        ["M"],
        ["N"],
    ],
    f"MATCH (a:Table {{id: 'L'}}) MATCH (a)-{FLOW}->(b) RETURN count(DISTINCT b.id)": [[7]],
    f"MATCH (a:Table {{id: 'L'}})-{FLOW}->(b:Table) WHERE a <> b RETURN count(DISTINCT b.id)": [[2]],
    f"MATCH p = (:Table {{id: 'L'}})<-{FLOW}-(:Table {{id: 'L'}}) RETURN min(length(p))": [[4]],
    f"MATCH (a:Table)-{FLOW}->(a) RETURN DISTINCT a.id AS id ORDER BY id": [["L"], ["M"], ["N"]],
    "MATCH (:Table {id: 'T0'})-[:USED_IN|FILLS*1..4]->(b:Table) RETURN count(DISTINCT b.id)": [[2]],
    "MATCH (:Table {id: 'A'})-[:REFERENCES*1..]->(b:Table) RETURN count(DISTINCT b.id)": [[2]],
    f"MATCH (a:Table) WHERE EXISTS {{ MATCH (a)-{FLOW}->(:Table {{id: 'D'}}) }} RETURN count(*)": [[3]],
    f"MATCH p = shortestPath((:Table {{id: 'A'}})-{FLOW}->(:Table {{id: 'D'}})) RETURN nodes(p)[1].id": [
        ["A>D"]
    ],
    f"MATCH p = allShortestPaths((:Table {{id: 'A'}})-{FLOW}->(:Table {{id: 'D'}})) RETURN length(p)": [[2]],
    "MATCH (:Table {id: 'A'})-[:USED_IN]->(:Interface)<-[:USED_IN]-(b:Table) RETURN count(*)": [[0]],
    "MATCH (i:Interface)-[:FILLS]->(t)<-[:FILLS]-(j) WHERE t.id = 'D' OR t.id = 'B' RETURN count(*)": [[6]],
    "MATCH (:Table {id: 'A'})-->(:Interface)<--(b:Table) RETURN count(*)": [[0]],
    # A variable-length pattern doesn't use a relationship that the rest of its MATCH binds.
    "MATCH (:Table {id: 'A'})-[:FEEDS*]->(:Table)<-[:FEEDS]-(c:Table) RETURN count(*)": [[6]],
    "MATCH (:Table {id: 'T0'})-[:FEEDS*]->(:Table)<-[:FEEDS]-(c:Table) RETURN count(DISTINCT c.id)": [[0]],
    "MATCH (a:Table {id: 'M'})-[:FEEDS]->(a2)-[:FEEDS*]->(a) RETURN DISTINCT a2.id": [["L"]],
    "MATCH (:Table {id: 'N'})-[:FEEDS*]->(:Table)-[:FEEDS]->(c) RETURN count(DISTINCT c.id)": [[0]],
    "MATCH (a:Table {id: 'L'})-[:FEEDS*]->(b)-[:FEEDS]->(c) WHERE a <> b RETURN count(DISTINCT c.id)": [[2]],
    # A start that is its own end, by a cycle, a self-loop or a length of 0.
    "MATCH p = (:Table {id: 'L'})-[:FEEDS*]->(b) RETURN b.id AS id, min(length(p)) ORDER BY id": [
        ["L", 2],
        ["M", 1],
        ["N", 2],
    ],
    "MATCH p = (:Table {id: 'N'})-[:FEEDS*]->(b) RETURN b.id, min(length(p))": [["N", 1]],
    "MATCH p = (b:Table)-[:FEEDS*0..]->(a:Table) WHERE a.id = 'N' AND b.id <> 'M' "
    "RETURN b.id AS id, min(length(p)) ORDER BY id": [["L", 2], ["N", 0]],
    "MATCH (:Table {id: 'T0'})-[:FEEDS*..3 {kind: 'table'}]->(b) RETURN count(DISTINCT b.id)": [[3]],
    "MATCH (a:Table)-[:FEEDS*]->(a) RETURN DISTINCT a.id AS id ORDER BY id": [["L"], ["M"], ["N"]],
    "MATCH (a:Table)-[:FEEDS]->(:Table) WHERE a.id < 'C' WITH collect(a.id) AS ids "
    "RETURN COLLECT { UNWIND ids AS id RETURN DISTINCT id ORDER BY id }": [[["A", "B"]]],
    "UNWIND ['b,a', 'c,,a', null] AS text WITH collect(text) AS texts RETURN "
    "COLLECT { UNWIND texts AS text UNWIND split(text, ',') AS x RETURN DISTINCT x ORDER BY x }": [
        [["", "a", "b", "c"]]
    ],
    "UNWIND [2, 1, 3] AS n WITH n ORDER BY n DESC RETURN collect(n)": [[[3, 2, 1]]],
    "RETURN toInteger(null) AS n, 'a' AS t UNION ALL RETURN 1 AS n, toString(null) AS t": [
        [None, "a"],
        [1, None],
    ],
    "MATCH (t:Table {id: 'A'}) RETURN labels(t), t.name + t.comment": [[["Table"], None]],
}

# An OPTIONAL MATCH whose condition is true although it reads a null from before it.
QUERIES |= {
    f"{start} OPTIONAL MATCH (t)-[:FEEDS{length}]->(b:Table) "
    f"WHERE t <> b AND ({null} IS NULL OR b.id = {null}) RETURN count(DISTINCT b.id)": [[3]]
    for start, null in (
        ("MATCH (t:Table {id: 'A'})", "t.comment"),
        ("MATCH (t:Table|Field {id: 'A'})", "t.table_id"),
        ("MATCH (t:Table {id: 'A'}) WITH t, max(t.comment) AS comment", "comment"),
        ("MATCH (t:Table {id: 'A'}) OPTIONAL MATCH (t)<-[:FILLS]-(i:Interface)", "i.id"),
    )
    for length in ("", "*1..")
}


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    path = tmp_path_factory.mktemp("dialect") / "graph"
    build_store(GRAPH, path)
    with closing(EmbeddedStore(path)) as opened:
        yield opened


@pytest.mark.parametrize("query", QUERIES)
def test_a_pattern_matches_the_expected_rows(embedded, query):
    assert embedded.run_query(query, {}).rows == QUERIES[query]


def test_neo4j_gives_the_expected_rows_too(load, store):
    load(GRAPH)
    assert {query: store.run_query(query, {}).rows for query in QUERIES} == QUERIES


def test_expressions_have_the_same_values_as_on_neo4j(embedded, store):
    def evaluate_queries(graph_store):
        queries = [f"UNWIND $texts AS s RETURN {expression}" for expression in EXPRESSIONS]
        return {query: graph_store.run_query(query, {"texts": TEXTS}).rows for query in queries}

    assert evaluate_queries(embedded) == evaluate_queries(store)


@pytest.mark.parametrize(
    ("function", "method"), [("trim", "strip"), ("ltrim", "lstrip"), ("rtrim", "rstrip")]
)
def test_trimming_is_right_at_every_length(embedded, function, method):
    texts = [f" {letter * length} " for letter in "Aé数" for length in range(30)]
    rows = embedded.run_query(f"UNWIND $texts AS s RETURN {function}(s)", {"texts": texts}).rows
    assert rows == [[getattr(text, method)()] for text in texts]


@pytest.mark.parametrize(
    "expression", ["trim(s)", "toUpper(s)", "toLower(s)", "replace(s, 'x', 'y')", "substring(s, 1, 2)"]
)
def test_a_null_argument_does_not_affect_later_rows(embedded, expression):
    query = f"""UNWIND [[null, 'a'], ['b', 'c'], [null, null], ['d', 'e']] AS batch UNWIND batch AS s
        RETURN s IS NULL, {expression} IS NULL"""
    expected = [True, False, False, False, True, True, False, False]
    assert embedded.run_query(query, {}).rows == [[is_null, is_null] for is_null in expected]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("MATCH p = shortestPath((a)-[*]->(b)) WHERE length(p) > 2 RETURN p", "WHERE condition on the path"),
        ("MATCH (n:Job:Field) RETURN n", "one label"),
        ("MATCH (a)-[:FEEDS*]->(b)<-[:FEEDS*]-(c) RETURN c.id", "a MATCH of its own"),
        ("MATCH (a:Table) WHERE (a)-[:FEEDS]->()<-[:FEEDS]-() RETURN a.id", "a MATCH of its own"),
        (
            "WITH [1, null] AS xs RETURN COLLECT { UNWIND xs AS x RETURN DISTINCT x ORDER BY x }",
            "refused the query",
        ),
        ("RETURN reverse([1, 2])", "refused the query"),
    ],
)
def test_a_query_whose_semantics_would_change_is_rejected(embedded, query, message):
    with pytest.raises(HeadwaterError, match=message):
        embedded.run_query(query, {})


@pytest.mark.parametrize("text", ["ab", "b a", "a  'x", "a x", "", "a " * 20])
def test_a_quantifier_over_words_has_pythons_value(embedded, text):
    tests = (f"{name}(word IN split($text, ' ') WHERE m.word CONTAINS word)" for name in ("all", "any"))
    rows = embedded.run_query(f"WITH {{word: 'ab'}} AS m RETURN {', '.join(tests)}", {"text": text}).rows
    assert rows == [[function(word in "ab" for word in text.split(" ")) for function in (all, any)]]


@pytest.mark.parametrize("question", load_questions(), ids=lambda question: question.name)
def test_a_built_in_question_visits_each_node_once(question):
    rewritten = rewrite_for_ladybug(question.text)
    assert rewritten.count("* SHORTEST 1..30000") == question.text.count("*1..")


@pytest.mark.parametrize("rewrite", [rewrite_for_ladybug, rewrite_for_neo4j])
def test_planner_hints_do_not_depend_on_spacing_or_keyword_case(rewrite):
    def normalize_text(query):
        return "".join(query.lower().replace("`", "").split())

    query = """MATCH (a:`Table`|Field) WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
        WITH a.id AS id MATCH (f:Field {id: id}) OPTIONAL MATCH (:Field {id: id})-[:FEEDS]->(b) RETURN b.id"""
    compact = """match(a : Table | Field)where a.id=$name or a.called contains toLower(';'+$name+';')
        with a.id as id match(f:Field{id:id})optional  match( :Field{ id:id } ) -[:FEEDS]-> (b)return b.id"""
    assert normalize_text(rewrite(compact)) == normalize_text(rewrite(query)) != normalize_text(query)
