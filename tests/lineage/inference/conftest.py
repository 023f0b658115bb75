import pytest

from tests.support.lineage import resolve_graph


@pytest.fixture
def resolve_scripts(tmp_path):
    """Return a function that resolves each of its arguments as one SQL file."""

    def resolve_in_directory(*scripts):
        for index, script in enumerate(scripts):
            (tmp_path / f"s{index}.sql").write_text(script, encoding="utf-8")
        return resolve_graph(tmp_path)

    return resolve_in_directory
