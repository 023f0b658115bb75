import json
import shutil
import zipfile
from pathlib import Path

import pytest

from pipelines.extract.stage import EXAMPLE_DIRECTORY
from pipelines.input_digests import list_digested_files
from tests.support.scripts import LINKS, LOAD_SQL, STAGE_LINKS, write_scripts


def read_summary():
    return json.loads(Path(".headwater/last-run.json").read_text())


def test_a_run_loads_a_directory_and_prints_a_summary(headwater, etl):
    (etl / "notes.txt").write_text("not lineage")
    stderr = headwater("run", etl).err
    assert headwater.get_field_links() == LINKS
    assert "3 Oracle inputs (1 other file skipped)" in stderr
    assert "3 tables, 9 fields, 2 interfaces, 5 mappings" in stderr
    assert read_summary()["exit_status"] == 0


def test_a_repeated_run_changes_and_analyzes_nothing(headwater, loaded):
    assert "Version  1 (nothing changed)" in headwater("run", loaded).err
    assert read_summary()["analysed"] == 0
    assert len(list(Path(".headwater/stores").iterdir())) == 1


def test_a_changed_table_reanalyzes_only_dependent_code(headwater, etl):
    write_scripts(
        etl,
        a="create table a (x int); create table b (x int, y int);",
        copy="create view v as select * from a;",
    )
    headwater("run", etl)
    write_scripts(etl, a="create table a (x int, y int); create table b (x int, y int);")
    headwater("run", etl)
    assert headwater.get_field_links() == LINKS | {("A.X", "V.X"), ("A.Y", "V.Y")}
    assert read_summary()["reused"] >= 2


def test_a_new_release_reanalyzes_everything(headwater, loaded, monkeypatch):
    for module in ("pipelines.input_digests", "pipelines.analysis_tasks", "pipelines.extract.directories"):
        monkeypatch.setattr(f"{module}.compute_code_digest", lambda: b"next release")
    headwater("run")
    assert (
        read_summary()["reused"],
        read_summary()["sources"][0]["unchanged"],
        read_summary()["changed"],
    ) == (0, 0, False)


def test_no_help_text_is_part_of_the_code_digest():
    files = list_digested_files()
    assert {"catalog.py", "resolve.py"} <= {file.name for file in files}
    assert [file for file in files if "import typer" in file.read_text()] == []


def test_a_deleted_file_is_removed_from_the_graph(headwater, loaded):
    (loaded / "load.sql").unlink()
    headwater("run", loaded)
    assert headwater.get_field_links() == STAGE_LINKS


@pytest.mark.parametrize("order", [("etl/load.sql", "etl"), ("etl", "etl/load.sql"), ("etl", "./link")])
def test_a_file_and_its_directory_are_not_loaded_twice(headwater, etl, order):
    Path("link").symlink_to(etl)
    for path in order:
        headwater("run", path)
    assert len(headwater.get_rows("ask", "field-links")) == len(LINKS)
    assert [row["source"] for row in headwater.get_rows("status")] == [str(etl)]


def test_other_sources_are_kept_until_they_are_forgotten(headwater, etl, tmp_path):
    (etl / "load.sql").unlink()
    headwater("run", etl)
    headwater("run", write_scripts(tmp_path / "more", load=LOAD_SQL))
    assert headwater.get_field_links() == LINKS
    headwater("forget", "more")
    assert headwater.get_field_links() == STAGE_LINKS
    assert "No source is named more" in headwater("forget", "more", status=2).err


def test_zips_are_read_as_directories(headwater, etl):
    shutil.make_archive("inner", "zip", etl)
    with zipfile.ZipFile("outer.zip", "w") as outer:
        outer.write("inner.zip")
    headwater("run", "outer.zip")
    assert headwater.get_field_links() == LINKS


def test_an_extract_round_trips_to_the_same_lineage(headwater):
    headwater("run", EXAMPLE_DIRECTORY)
    headwater("extract", EXAMPLE_DIRECTORY, "--to", "csv")
    headwater("run", "csv", "--workspace", "again")
    assert headwater.get_rows("ask", "field-links", "--workspace", "again") == headwater.get_rows(
        "ask", "field-links"
    )


def test_the_demo_is_replaced_by_the_first_real_run(headwater, etl):
    stdout = headwater("demo").out
    assert "FACT_SALES" in stdout and "MARGIN_PCT" in stdout
    assert "Version  1 (the first)" in headwater("run", etl).err
    assert headwater.get_field_links() == LINKS
    assert "holds your own lineage" in headwater("demo", status=2).err


def test_ask_before_any_run_suggests_run(headwater):
    assert "headwater run" in headwater("ask", "table-links", status=1).err


def test_a_deleted_store_is_rebuilt(headwater, loaded):
    shutil.rmtree(".headwater/stores")
    assert headwater.get_field_links() == LINKS


def test_a_run_with_unchanged_inputs_skips_resolution(headwater, loaded, monkeypatch):
    first = read_summary()
    monkeypatch.delattr("pipelines.run.resolve_lineage")
    headwater("run")
    assert (read_summary()["nodes"], read_summary()["reused"]) == (first["nodes"], first["analysed"])
    assert headwater.get_field_links() == LINKS


def test_a_configuration_change_applies_without_file_changes(headwater, loaded):
    Path("headwater.toml").write_text('[same_tables]\n"STG.ORDERS_CLEAN" = "SRC.ORDERS"')
    headwater("run")
    assert read_summary()["nodes"]["Table"] == 2


def test_conflicting_copies_are_reported_without_their_common_directory(headwater, tmp_path):
    for name, column in (("old", "a"), ("new", "b")):
        write_scripts(tmp_path / "code" / name, v=f"create view dw.v as select {column} x from dw.t;")
    headwater("run", "code")
    assert [row["message"] for row in headwater.get_rows("ask", "findings")] == [
        "V is also defined, with different logic, in new/v.sql. "
        "No date orders it with old/v.sql, so the links of every copy are shown."
    ]


def test_a_script_that_never_held_oracle_sql_may_change(headwater, tmp_path):
    script = tmp_path / "scripts" / "other.sql"
    script.parent.mkdir()
    (script.parent / "load.sql").write_text("INSERT INTO t (a) SELECT a FROM s;")
    script.write_text("USE [Sales]\nGO\nCREATE VIEW [dbo].[v] AS SELECT a FROM t\nGO\n")
    headwater("run", str(script.parent))
    script.write_text(script.read_text().replace("SELECT a", "SELECT a, b"))
    headwater("run", str(script.parent), status=0)
    (script.parent / "load.sql").write_text("Connection refused")
    assert "no longer holds any SQL" in headwater("run", str(script.parent), status=3).err
