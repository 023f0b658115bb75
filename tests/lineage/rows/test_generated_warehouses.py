"""Traces of random warehouses, against provenance that was found by tagging rows."""

import pytest

from lineage.rows import size_limit
from testing.row_warehouse.design import FEATURES, ROUTINE_STYLES, generate_design
from testing.row_warehouse.oracle import render_script
from testing.row_warehouse.tagging import TaggedWarehouse
from tests.support.row_traces import RowTracer, check_traces


def check_design(design, seed, directory):
    (directory / "warehouse.sql").write_text(render_script(design))
    return check_traces(RowTracer(directory), design, TaggedWarehouse(design), seed)


@pytest.mark.parametrize("seed", range(12))
def test_exact_is_equal_and_superset_misses_nothing(seed, tmp_path):
    assert check_design(generate_design(seed, load_count=3), seed, tmp_path)


@pytest.mark.parametrize("seed", range(200, 204))
def test_restarted_selections_miss_nothing(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(size_limit, "MIN_CTE_COUNT", 1)
    monkeypatch.setattr(size_limit, "MAX_CTE_COUNT", 1 + seed % 2)
    assert "superset" in check_design(generate_design(seed, load_count=3), seed, tmp_path)


@pytest.mark.parametrize("seed", range(300, 303))
def test_calls_in_cursor_loops_miss_nothing(seed, tmp_path):
    assert check_design(generate_design(seed, load_count=2, styles=("call",)), seed, tmp_path)


@pytest.mark.parametrize("style", ROUTINE_STYLES)
@pytest.mark.parametrize("seed", range(400, 402))
def test_values_from_other_routines_miss_nothing(seed, style, tmp_path):
    design = generate_design(seed, load_count=2, features=frozenset(("outer_join", "union")), styles=(style,))
    assert check_design(design, seed, tmp_path)


@pytest.mark.parametrize("seed", range(100, 104))
def test_deterministic_loads_are_exact(seed, tmp_path):
    features = FEATURES - {"variable", "sequence", "update", "truncate", "analytic"}
    design = generate_design(seed, load_count=3, features=features, styles=("view", "insert", "multitable"))
    assert set(check_design(design, seed, tmp_path)) == {"exact"}
