import pytest

from tests.extractors.powerbi.files import (
    build_layout,
    build_table,
    build_visual,
    list_fields,
    resolve_template,
)
from tests.extractors.powerbi.query_samples import CASES, QUERIES


def resolve_queries(directory, queries):
    model = {
        "expressions": [{"name": name, "expression": text} for name, text in QUERIES.items()],
        "tables": [build_table(name, ["X"], query) for name, query in queries.items()],
    }
    return resolve_template(
        directory, model, build_layout(*(build_visual(name, f"{name}.X") for name in queries))
    )


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return resolve_queries(tmp_path_factory.mktemp("m"), {name: query for name, (query, _) in CASES.items()})


@pytest.mark.parametrize("name", CASES)
def test_query_is_traced(graph, name):
    assert list_fields(graph, name) == set(CASES[name][1].split())


def test_supported_queries_have_no_findings(graph):
    assert graph.get_findings() == []


@pytest.mark.parametrize(
    ("query", "expected", "cause"),
    [
        ('Table.Transpose(Table.RenameColumns(Orders, {"A", "X"}))', {"ORDERS.A"}, "Table.Transpose"),
        ("let a = in a", set(), "expected an expression at line 1, column 9"),
        ("(" * 500 + "Orders" + ")" * 500, set(), "nested more than 100"),
        ('Vendor.Contents("x"){0}[Data]', set(), "Vendor.Contents"),
        ("Loop", set(), "refers to itself"),
        ("let f = (g) => g(g) in f((g) => Table.Buffer(Missing))", set(), "Missing is undefined"),
        (
            "let f0 = (x) => x, "
            + ", ".join(f"f{n + 1} = (x) => f{n}(f{n}(x))" for n in range(40))
            + " in f40(Orders)",
            set(),
            "too complex",
        ),
    ],
    ids=range(7),
)
def test_unsupported_query_costs_only_itself(tmp_path, query, expected, cause):
    graph = resolve_queries(tmp_path, {"bad": query, "good": "Orders"})
    assert (list_fields(graph, "bad"), list_fields(graph, "good")) == (expected, {"ORDERS.X"})
    [(_, message)] = graph.get_findings()
    assert cause in message


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('Table.RemoveColumns(Orders, {"A"})', {"ORDERS.A"}),
        ('Table.RemoveColumns(Orders, {"A"}, MissingField.Ignore)', set()),
        ('Table.SelectColumns(Table.Sort(Orders, {{"A", Order.Ascending}}), {"X"})', {"ORDERS.A"}),
        ('Table.TransformColumnTypes(Orders, {{"A", type text}, {"X", type text}})', {"ORDERS.A"}),
        ('Table.RenameColumns(Orders, {"A", "B"})', {"ORDERS.A"}),
        ("Orders", set()),
    ],
)
def test_a_column_that_a_step_requires_is_named(tmp_path, query, expected):
    graph = resolve_queries(tmp_path, {"tested": query, "other": 'Table.RenameColumns(Orders, {"A", "X"})'})
    assert graph.get_unused_fields() == expected
