"""After any edit of any kind of input, an incremental run equals a fresh one, derived properties included."""

import re
import shlex
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import pytest

from cypher.execution import execute_question
from cypher.questions import load_questions
from lineage.model import FRAMES, get_frame_columns
from lineage.precomputed.store_graph import build_store_graph
from lineage.snapshot import iter_rows
from loaders.embedded import EmbeddedStore, base, build, update
from loaders.embedded.database import connect_database
from pipelines import parallel
from pipelines.config import Config
from pipelines.extract.stage import EXAMPLE_DIRECTORY, SourceSelection
from pipelines.run import RunOptions, execute_run
from pipelines.stores import get_embedded_path
from pipelines.workspace.database import open_for_reading
from pipelines.workspace.row_records import RowRecordStore
from pipelines.workspace.snapshots import load_current_snapshot

INPUT_KINDS = sorted(path.name for path in EXAMPLE_DIRECTORY.iterdir() if path.name != "usage")
HISTORY_FRAMES = {"Version", "Change", "Change-BELONGS_TO-Version"}
WAREHOUSE_NAME = re.compile(rb"(?i)\b\w*(?:amount|customer|product|sales|rate|revenue|margin|region)\w*")


def rename_identifier(path, random):
    if names := sorted(set(WAREHOUSE_NAME.findall(content := path.read_bytes()))):
        path.write_bytes(re.sub(rb"\b%s\b" % random.choice(names), rb"\g<0>_2", content))


def change_number(path, random):
    if matches := list(re.finditer(rb"\b[1-9]\d?\b(?!\.\d\"|\"\?)", content := path.read_bytes())):
        match = random.choice(matches)
        path.write_bytes(content[: match.start()] + b"7" + content[match.end() :])


def delete_file(path, _):
    path.unlink()


def move_file(path, _):
    path.rename(path.with_name(f"moved_{path.name}"))


def copy_file(path, random):
    rename_identifier(path.copy(path.with_name(f"copied_{path.name}")), random)


EDITS = (rename_identifier, change_number, delete_file, move_file, copy_file)


def count_rows(frame, rows, ignored_columns=()):
    columns = [column.name for column in get_frame_columns(frame) if column.name not in ignored_columns]
    return Counter(iter_rows(rows, *columns))


def run_and_load(directory, sources):
    selection = SourceSelection([str(sources)], accept_shrink=True)
    assert execute_run(RunOptions(directory, Config(), selection)).exit_status == 0
    with open_for_reading(directory) as workspace:
        record_store = RowRecordStore(workspace)
        # With its digest, since an equal record that is encoded differently would be stored again.
        records = {
            table: (record_store.load_record(table), entry[0])
            for table, entry in record_store.entries.items()
        }
        return load_current_snapshot(workspace), records, get_embedded_path(workspace)


def assert_store_equals(path, snapshot):
    graph = build_store_graph(snapshot)
    with connect_database(path, read_only=True) as connection:
        for frame in FRAMES:
            stored = update.read_frame(connection, frame, list(graph[frame]))
            assert count_rows(frame, stored) == count_rows(frame, graph[frame]), frame


@pytest.fixture
def verifications(monkeypatch):
    """Updates every store, however small, and records whether each update was verified."""
    results = []

    def verify_updates(*arguments):
        results.append(update.verify_updates(*arguments))
        return results[-1]

    monkeypatch.setattr(base, "MIN_ROW_COUNT", 0)
    monkeypatch.setattr(base, "verify_updates", verify_updates)
    monkeypatch.setattr(update, "MAX_UPDATED_FRACTION", 100)
    return results


def assert_run_equals_fresh_run(directory, sources, monkeypatch):
    snapshot, records, store = run_and_load(directory / "incremental", sources)
    with monkeypatch.context() as patch:
        patch.setattr("pipelines.run.build_embedded_store", lambda _, path: path.parent.mkdir())
        expected, expected_records, _ = run_and_load(Path(mkdtemp(dir=directory)), sources)
    for frame in FRAMES.keys() - HISTORY_FRAMES:
        actual_rows, expected_rows = (
            count_rows(frame, s[frame], ["valid_from"]) for s in (snapshot, expected)
        )
        assert actual_rows == expected_rows, frame
    assert records == expected_records
    assert_store_equals(store, snapshot)


@pytest.fixture
def sources(tmp_path, verifications):
    """The example, already run. A query is counted once, against that run's tables, so its log is omitted."""
    directory = shutil.copytree(
        EXAMPLE_DIRECTORY, tmp_path / "sources", ignore=shutil.ignore_patterns("usage")
    )
    run_and_load(tmp_path / "incremental", directory)
    return directory


@pytest.mark.parametrize("kind", INPUT_KINDS)
def test_run_after_each_edit_equals_fresh_run(tmp_path, monkeypatch, sources, verifications, kind):
    random = Random(kind)
    for edit in EDITS:
        shutil.copytree(EXAMPLE_DIRECTORY / kind, sources / kind, dirs_exist_ok=True)
        edit(random.choice(sorted(path for path in (sources / kind).rglob("*") if path.is_file())), random)
        assert_run_equals_fresh_run(tmp_path, sources, monkeypatch)
    assert set(verifications) == {True}


def test_run_after_shifting_the_lines_of_every_file_equals_fresh_run(tmp_path, monkeypatch, sources):
    for path in (path for path in sources.rglob("*") if path.is_file()):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\n\n", 1))
    assert_run_equals_fresh_run(tmp_path, sources, monkeypatch)


def test_run_with_concurrent_steps_equals_fresh_run(tmp_path, monkeypatch, sources):
    path = sources / "sql/v_customer_sales.vw"
    path.write_text(re.sub(r"(?i)\bfrom\b", ", 1 added FROM", path.read_text(), count=1))
    forks, map_in_workers = [], parallel._map_in_workers
    with monkeypatch.context() as patch:
        patch.setattr("os.process_cpu_count", lambda: 2)
        patch.setattr(parallel, "_select_start_method", lambda: "fork")
        patch.setattr(parallel, "_map_in_workers", lambda *args: forks.append(args) or map_in_workers(*args))
        patch.setattr("pipelines.analysis_tasks.MIN_CONCURRENT_BYTES", 0)
        patch.setattr("pipelines.record.MIN_CONCURRENT_MAPPINGS", 0)
        run_and_load(tmp_path / "incremental", sources)
    assert len(forks) == 2
    assert_run_equals_fresh_run(tmp_path, sources, monkeypatch)


@pytest.mark.parametrize("step", ["apply_updates", "verify_updates", "write_base"])
def test_run_that_stops_while_it_writes_the_store_loses_nothing(tmp_path, monkeypatch, sources, step):
    function = getattr(base, step)

    def interrupt_after_step(*arguments):
        function(*arguments)
        raise KeyboardInterrupt

    with open_for_reading(tmp_path / "incremental") as workspace:
        before, store = load_current_snapshot(workspace), get_embedded_path(workspace)
    (sources / "sql/added.sql").write_text("create view added as select * from dw.v_customer_sales;")
    with monkeypatch.context() as patch:
        patch.setattr(base, step, interrupt_after_step)
        if step == "write_base":  # leaves a base that is newer than the workspace
            patch.setattr(update, "MAX_UPDATED_FRACTION", 0)
        with pytest.raises(KeyboardInterrupt):
            run_and_load(tmp_path / "incremental", sources)
    assert_store_equals(store, before)
    (sources / "sql/added.sql").write_text("create view added as select 1 x from dw.v_customer_sales;")
    assert_run_equals_fresh_run(tmp_path, sources, monkeypatch)


def test_updated_store_answers_as_a_bulk_loaded_one(tmp_path, sources, verifications):
    for path in ("odi/MAP_Load_DIM_PRODUCT.xml", "sql/v_customer_sales.vw"):
        (sources / path).unlink()
    (sources / "sql/added.sql").write_text("insert into dw.fact_sales (amount) select x from src.added;")
    snapshot, _, path = run_and_load(tmp_path / "incremental", sources)
    assert verifications == [True]
    build.build_store(snapshot, tmp_path / "loaded")
    with closing(EmbeddedStore(path)) as updated, closing(EmbeddedStore(tmp_path / "loaded")) as loaded:
        for question in load_questions():
            actual, expected = (
                execute_question(store, question, shlex.split(question.example))
                for store in (updated, loaded)
            )
            assert actual.rows == expected.rows, question.name


def test_run_after_adding_and_moving_a_query_log_equals_fresh_run(tmp_path, monkeypatch, sources):
    (EXAMPLE_DIRECTORY / "usage").copy_into(sources)
    assert_run_equals_fresh_run(tmp_path, sources, monkeypatch)
    move_file(sources / "usage/query_log.csv", None)
    assert_run_equals_fresh_run(tmp_path, sources, monkeypatch)
