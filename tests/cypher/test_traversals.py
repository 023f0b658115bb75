"""The traversals agree with an independent search, and Neo4j gives the same rows in the same order."""

from random import Random

import networkx as nx
import pytest

from cypher.questions import load_questions
from loaders.neo4j.dialect import rewrite_for_neo4j
from tests.cypher.plans import assert_visits_each_node_once, list_plan_operators
from tests.cypher.reference_search import ReferenceSearch
from tests.cypher.warehouse import RANDOM_GRAPH_COUNT

STARTS_PER_KIND = 3  # start nodes of each kind in each random subgraph


@pytest.fixture(scope="module")
def search(snapshot):
    return ReferenceSearch(snapshot)


def sample_start_nodes(part):
    if part == "chain":
        return ["DB.CHAIN.C0", "DB.CHAIN.C100", "DB.CHAIN.C0.A", "DB.CHAIN.C100.B"]
    random = Random(part)
    tables = [f"DB.R{part}.T{n}" for n in random.sample(range(14), 2 * STARTS_PER_KIND)]
    return tables[:STARTS_PER_KIND] + [
        f"{table}.F{random.randrange(3)}" for table in tables[STARTS_PER_KIND:]
    ]


def sample_node_pairs(search, part):
    """Mostly ends that are connected, of all four mixes of table and field."""
    random, start_ids = Random(part), sample_start_nodes(part)
    for first in start_ids:
        last = random.choice(sorted(nx.descendants(search.full_graph, first)) or start_ids)
        yield first, last
        yield search.table_by_field.get(first, first), last
        yield first, search.table_by_field.get(last, start_ids[-1])


parametrize_subgraphs = pytest.mark.parametrize("part", [*range(RANDOM_GRAPH_COUNT), "chain"])


def index_by_object(result, *columns):
    actual = {row["object"]: tuple(row[column] for column in columns) for row in result.to_records()}
    assert len(actual) == len(result.rows)
    assert result.get_column("distance") == sorted(result.get_column("distance"))
    return actual


def collect_drawn_edges(result):
    links = [row for row in result.to_records() if row["used"]]
    for row in links:
        assert (row["used"]["_start"], row["fills"]["_end"]) == (row["source"]["id"], row["target"]["id"])
    return {(row["source"]["id"], row["target"]["id"]) for row in links}


def test_the_random_subgraphs_have_cycles_and_self_reads(search):
    assert nx.number_of_selfloops(search.value_graph)
    for graph in (search.value_graph, search.full_graph.subgraph(search.tables)):
        assert max(map(len, nx.strongly_connected_components(graph))) > 2


@parametrize_subgraphs
@pytest.mark.parametrize(("question", "direction"), [("impact", 1), ("origin", -1)])
def test_impact_and_origin_match_the_reference_search(ask, search, part, question, direction):
    for start in sample_start_nodes(part):
        expected = getattr(search, f"compute_{question}")(start)
        assert index_by_object(ask(question, start), "distance", "effect", "via", "interfaces") == expected
        links = {(via, name)[::direction] for name in expected for via in expected[name][2]}
        assert collect_drawn_edges(ask(f"{question}-graph", start)) == links


@parametrize_subgraphs
def test_flow_matches_the_reference_search(ask, search, part):
    for start in filter(search.is_field, sample_start_nodes(part)):
        steps = [row for row in ask("flow", start).to_records() if row["interface"]]
        actual = [(row["distance"], row["field"], row["interface"], row["expression"]) for row in steps]
        assert sorted(actual) == search.compute_flow(start)
        links = {(source, row["field"]) for row in steps for source in row["sources"]}
        assert links == set(search.value_graph.in_edges({row["field"] for row in steps}))
        graph_rows = [row for row in ask("flow-graph", start).to_records() if row["used"]]
        values = [row for row in graph_rows if row["used"]["_type"] == "USED_IN"]
        assert {(row["source"]["id"], row["target"]["id"]) for row in values} == links
        conditions = {
            f"{row['used']['role']}: {row['used']['expression']}" for row in graph_rows if row not in values
        }
        assert conditions == {condition for row in steps for condition in row["conditions"]}


@parametrize_subgraphs
def test_path_matches_the_reference_search(ask, search, part):
    for ends in list(sample_node_pairs(search, part))[::2]:
        expected = search.compute_path(*ends)
        assert index_by_object(ask("path", *ends), "distance", "via", "interfaces") == expected
        assert collect_drawn_edges(ask("path-graph", *ends)) == {
            (via, name) for name in expected for via in expected[name][1]
        }


INPUT_NAMES = [
    "sales",
    "Src.Orders",
    "orders",
    "cur",
    "revenue.eur",
    "src.orders.status",
    "region",
    "GRÖßE.İL",
]
INPUT_NAMES += ["DB.DW.Twin", "turnover", "gone", "sum(", "nothing", ""]


@pytest.mark.parametrize("question", load_questions(), ids=lambda question: question.name)
def test_both_stores_give_the_same_rows(embedded, served, search, question):
    keys = [parameter.name for parameter in question.parameters]
    parts = (RANDOM_GRAPH_COUNT - 1, "chain")
    cases = [
        [()],
        [
            (name,)
            for name in (*INPUT_NAMES, *(start for part in parts for start in sample_start_nodes(part)))
        ],
        [
            *(ends for part in parts for ends in list(sample_node_pairs(search, part))[::4]),
            *(("src.orders", name) for name in INPUT_NAMES[:5]),
            ("cur", "sales"),
        ],
    ][len(keys)]
    answered = 0
    for case in cases:
        if case != ("",) or question.parameters[0].default == "":
            parameters = dict(zip(keys, case, strict=True))
            actual = embedded.run_query(question.text, parameters)
            assert served.run_query(question.text, parameters) == actual, case
            answered += bool(actual.rows)
    # The others need sheets, schedules or logs; test_command.py compares them on the bundled example.
    assert answered or not question.name.startswith(("impact", "origin", "flow", "path", "search", "find"))


@pytest.mark.parametrize("question", load_questions(), ids=lambda question: question.name)
def test_neo4j_visits_each_node_once(served, neo4j_server, question):
    parameters = {parameter.name: "sales" for parameter in question.parameters}
    operators = list_plan_operators(neo4j_server, rewrite_for_neo4j(question.text), parameters)
    assert_visits_each_node_once(operators, question.text.count("*1.."))
