import pytest

from tests.extractors.powerbi.dax_samples import MEASURES
from tests.extractors.powerbi.files import (
    build_layout,
    build_table,
    build_visual,
    list_fields,
    resolve_template,
)

COLUMNS = {"S.Double": "S.A", "Summary.K": "S.K", "Summary.Sum": "S.A", "Both.V": "S.A P.C"}


def resolve_measures(directory, measures, columns=()):
    tables = [
        build_table(
            "S",
            ["A", "B", "K", {"name": "Double", "expression": ["[A]", "* 2"]}],
            measures=[{"name": name, "expression": text} for name, text in measures.items()],
        ),
        build_table("P", ["C", "K"]),
        build_table(
            "Summary",
            [{"name": "K", "sourceColumn": "S[K]"}, {"name": "Sum", "sourceColumn": "[Sum]"}],
            'SUMMARIZE(S, S[K], "Sum", SUM(S[A]))',
            "calculated",
        ),
        build_table(
            "Both",
            [{"name": "V", "sourceColumn": "[V]"}],
            'UNION(SELECTCOLUMNS(S, "V", [A]), SELECTCOLUMNS(P, "W", [C]))',
            "calculated",
        ),
    ]
    model = {"tables": tables, "functions": [{"name": "Twice", "expression": "(x: NUMERIC) => x * 2"}]}
    visuals = [build_visual(name, f"S.{name}") for name in measures] + [
        build_visual(path, path) for path in columns
    ]
    return resolve_template(directory, model, build_layout(*visuals))


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    measures = {name: text for name, (text, _) in MEASURES.items()}
    return resolve_measures(tmp_path_factory.mktemp("dax"), measures, COLUMNS)


@pytest.mark.parametrize("name", MEASURES)
def test_measure_is_traced(graph, name):
    assert list_fields(graph, name) == set(MEASURES[name][1].split())


@pytest.mark.parametrize("path", COLUMNS)
def test_calculated_column_or_table_is_traced(graph, path):
    assert {field for field in list_fields(graph, path) if field[0] != "?"} == set(COLUMNS[path].split())


def test_supported_formulas_have_no_findings(graph):
    assert graph.get_findings() == []


@pytest.mark.parametrize(
    ("text", "expected", "cause"),
    [
        ("SUM(S[A]", set(), "expected ')' at line 1, column 9"),
        ("SUM(S[A]) + [Removed]", {"S.A"}, "[Removed] is no column or measure"),
        ("SUM(S[Removed])", set(), "has no field Removed"),
        ("ABS(" * 500 + "1" + ")" * 500, set(), "nested more than 100"),
    ],
    ids=range(4),
)
def test_invalid_formula_costs_only_itself(tmp_path, text, expected, cause):
    graph = resolve_measures(tmp_path, {"bad": text, "good": "SUM(S[B])"})
    assert (list_fields(graph, "bad"), list_fields(graph, "good")) == (expected, {"S.B"})
    [(_, message)] = graph.get_findings()
    assert cause in message
