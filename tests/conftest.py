import re

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.browser", "testing.neo4j_server", "testing.oracle_server"]
_MARKERS_BY_FIXTURE = {
    "neo4j_server": "neo4j",
    "oracle": "oracle",
    "fake_oracle": "oracle",
    "oracle_free": "oracle",
    "chromium": "browser",
    "headwater": "slow",
}
# Modules that start those without the `headwater` fixture.
_SLOW_MODULE = re.compile(
    r"test_(?:\w*questions|traversals|costs|stores|api|check_\w+|commands|against_duckdb|generated_warehouses"
    r"|missing_columns|synthetic_warehouse|incremental_\w+|embedded_update|drawing|orientation"
    r"|\w*traces|row_logic|odi_warehouses|results|token|packages|configured_loads|script_order|dialect)"
)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def headwater(tmp_path, monkeypatch, capsys):
    """The CLI, run in this process in an empty directory: `headwater("run", path)`."""
    from tests.support.command_line import CommandLine

    monkeypatch.chdir(tmp_path)
    return CommandLine(monkeypatch, capsys)


def pytest_configure(config):
    for marker, requirement in (
        ("neo4j", "a Neo4j server"),
        ("oracle", "Oracle Free or the fake Oracle server"),
        ("browser", "Chromium"),
        ("slow", "whole runs, the embedded graph database or DuckDB"),
    ):
        config.addinivalue_line("markers", f"{marker}: needs {requirement}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark each test by its fixtures, and group tests so that no server or module fixture starts twice."""
    for item in items:
        for marker in {_MARKERS_BY_FIXTURE.get(name) for name in item.fixturenames} - {None}:
            item.add_marker(marker)
        if _SLOW_MODULE.fullmatch(item.path.stem):
            item.add_marker("slow")
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        item.add_marker(pytest.mark.xdist_group(parameters.get("neo4j_server", item.path.stem)))
