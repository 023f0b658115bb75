"""A store that is updated from its base equals one that is bulk-loaded, and a bad base is replaced."""

import sys

import pytest

from lineage.snapshot import build_empty_snapshot, build_frame
from loaders.embedded import EmbeddedStore, base, build, update

NAMES = {"A": "a", "B": "b", "C": "c"}
KEYS = [("A", "B", "first"), ("A", "B", "second"), ("B", "C", "third")]


def build_graph(names=NAMES, keys=KEYS, **frames):
    frames["Table"] = [{"id": table, "name": table, "comment": text} for table, text in names.items()]
    frames["Table-REFERENCES-Table"] = [
        {"start": start, "end": end, "name": name} for start, end, name in keys
    ]
    return build_empty_snapshot() | {frame: build_frame(frame, rows) for frame, rows in frames.items()}


@pytest.fixture
def rebuild(tmp_path, monkeypatch):
    """Builds a store after that of the default graph, checks its rows, and returns how it was written."""
    monkeypatch.setattr(base, "MIN_ROW_COUNT", 0)
    monkeypatch.setattr(update, "MAX_UPDATED_FRACTION", 100)
    build.build_store(build_graph(), tmp_path / "first", tmp_path / "base")
    loads, write_database = [], base.write_database
    monkeypatch.setattr(base, "write_database", lambda *args: loads.append(write_database(*args)))

    def rebuild_store(names=NAMES, keys=KEYS, **frames):
        loads.clear()
        build.build_store(build_graph(names, keys, **frames), tmp_path / "next", tmp_path / "base")
        store = EmbeddedStore(tmp_path / "next")
        assert dict(store.run_query("MATCH (t:`Table`) RETURN t.id, t.comment", {}).rows) == names
        rows = store.run_query("MATCH (a)-[r:REFERENCES]->(b) RETURN a.id, b.id, r.name", {}).rows
        assert sorted(map(tuple, rows)) == keys
        store.close()
        return "loaded" if loads else "updated"

    return rebuild_store


def test_each_kind_of_difference_is_applied_to_the_base(rebuild):
    assert rebuild(NAMES | {"A": None, "B": "it's \\ é"}) == "updated"
    assert rebuild(keys=KEYS[1:]) == "updated"
    assert rebuild({"A": "a", "B": "b", "D": "d"}, [*KEYS[:2], ("D", "A", "new")]) == "updated"
    assert rebuild(Finding=[{"id": "new"}]) == "updated"
    assert rebuild() == "updated"


def test_first_node_of_a_label_without_an_index_needs_a_bulk_load(rebuild):
    assert rebuild(Area=[{"id": "sales"}]) == "loaded"
    assert rebuild(Area=[{"id": "finance"}]) == "updated"


def test_large_difference_is_bulk_loaded(rebuild, monkeypatch):
    monkeypatch.setattr(update, "MAX_UPDATED_FRACTION", 0.1)
    assert rebuild(keys=KEYS[1:]) == "loaded"


@pytest.mark.parametrize("name", ["store", "graph.zip"])
def test_damaged_base_is_replaced(rebuild, tmp_path, name):
    content = bytearray((tmp_path / "base" / name).read_bytes())
    content[200] ^= 1
    (tmp_path / "base" / name).write_bytes(content)
    assert rebuild(keys=KEYS[1:]) == "loaded"
    assert rebuild() == "updated"


def test_update_that_stores_other_rows_is_discarded(rebuild, monkeypatch):
    monkeypatch.setattr(base, "apply_updates", lambda *_: None)
    assert rebuild(NAMES | {"A": "changed"}) == "loaded"


def test_update_that_ends_the_process_is_not_tried_again(rebuild, monkeypatch):
    monkeypatch.setattr(base, "apply_updates", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        rebuild(keys=KEYS[1:])
    assert rebuild(keys=KEYS[1:]) == "loaded"
