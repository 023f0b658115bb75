"""`headwater check --base`, on a real git repository."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

FILES = {
    "sql/tables.sql": "create table src.orders (id number, amount number);\n",
    "sql/rates.sql": "create table src.rates (rate number);\n",
    "sql/sales view.sql": "-- Sales\n"
    "create view dw.sales as select amount * rate as eur, id from src.orders, src.rates;\n",
    "sql/totals.sql": "create view dw.totals as select count(id) as total from dw.sales;\n",
    "sql/reports.csv": "Report,Table,Field,Owner\n<b>Board</b> @all,dw.totals,total,Finance\n",
    "README.md": "# Warehouse\n",
}
DROPPED_COLUMN = "create table src.orders (id number);\n"
RECIPES = re.findall(
    r"```yaml\n(.*?)```", (Path(__file__).parents[2] / "docs/pull-requests.md").read_text(), re.S
)


def run_git(*arguments):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.fixture
def repository(headwater, tmp_path, monkeypatch):
    root = tmp_path / "repository"
    (root / "sql").mkdir(parents=True)
    monkeypatch.chdir(root)
    for name, text in FILES.items():
        (root / name).write_text(text)
    run_git("init", "--initial-branch", "main")
    run_git("add", ".")
    run_git("commit", "-m", "First")
    run_git("switch", "-c", "change")
    return root


def get_problems(headwater, *options, status=4):
    rows = headwater.get_rows("check", "--base", "main", *options, status=status)
    return {(row["problem"], row["name"]) for row in rows}


def parse_sections(comment):
    return dict(re.findall(r"\*\*(.*)\*\*\n\n((?:- .*\n)+)", comment))


def test_a_report_behind_a_failed_load_is_stale(headwater, repository):
    load = "create procedure dw.load is begin insert into dw.totals select count(id) from dw.sales; end;\n/\n"
    (repository / "sql/totals.sql").write_text(f"create table dw.totals (total number);\n{load}")
    run_git("commit", "-am", "Load")
    (repository / "sql/tables.sql").write_text(DROPPED_COLUMN)
    sections = parse_sections(headwater("check", "--base", "change", status=4).out)
    assert sections["What breaks"].endswith("Fails: 2 tables. Stale: 1 table.\n")
    assert sections["Reports hit"].endswith("all (stale)\n")


def test_changes_take_a_line_per_table_and_a_new_filter_hits_the_report(headwater, repository):
    (repository / "sql/sales view.sql").write_text(
        "create view dw.sales as select amount as eur, id from src.orders where id > 0;\n"
        "create view dw.all_sales as select eur, id from dw.sales;\n"
    )
    (repository / "sql/rates.sql").write_text("create table src.rates (rate number(9), day date);\n")
    sections = parse_sections(headwater("check", "--base", "main").out)
    assert sections["What changes"].replace("\\", "").splitlines() == [
        "- DW.SALES: a condition on its rows changed; no longer reads SRC.RATES; "
        "EUR is now amount, was amount * rate",
        "- SRC.RATES: field DAY added; RATE type NUMBER to NUMBER(9)",
        "- DW.ALL_SALES: view added",
    ]
    assert sections["Reports hit"].endswith("all (changed)\n")


def test_the_comment_and_the_sarif_name_the_statement_that_breaks(headwater, repository):
    (repository / "sql/tables.sql").write_text(DROPPED_COLUMN)
    run_git("commit", "-am", "Drop")
    comment = headwater("check", "--base", "main", status=4).out
    sections = parse_sections(comment)
    assert comment.startswith("## Headwater: this change causes 1 problem\n")
    assert "Edit sql/sales view.sql\\:2. Fails: 3 tables." in sections["What breaks"]
    assert "- SRC.ORDERS: field AMOUNT removed\n" in sections["What changes"]
    assert sections["Reports hit"] == "- &lt;b&gt;Board&lt;/b&gt; @<!-- -->all (fails)\n"
    assert sections["Who to tell"] == "- Finance\n"

    text = headwater("check", "--base", "main", "--format", "sarif", status=4).out
    if schema := os.environ.get("HEADWATER_TEST_SARIF_SCHEMA"):  # the path of OASIS's sarif-schema-2.1.0.json
        jsonschema.validate(json.loads(text), json.loads(Path(schema).read_text()))
    [result] = json.loads(text)["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("dropped-field", "error")
    assert result["locations"] == [
        {
            "physicalLocation": {
                "artifactLocation": {"uri": "sql/sales%20view.sql"},
                "region": {"startLine": 2},
            }
        }
    ]
    assert not (repository / ".headwater").exists()


@pytest.mark.parametrize("recorded", ["never", "before", "after", "in another checkout"])
def test_a_deleted_file_breaks_whenever_the_workspace_was_recorded(headwater, repository, tmp_path, recorded):
    if recorded == "before":
        headwater("run", "sql")
    if recorded == "in another checkout":
        headwater("run", shutil.copytree(repository / "sql", tmp_path / "nightly"))
    (repository / "sql/rates.sql").unlink()
    if recorded == "after":
        headwater("run", "sql")
    assert get_problems(headwater) == {("dropped table", "SRC.RATES")}


def test_an_untracked_migration_is_checked_with_its_sources_settings(headwater, repository):
    (repository / "headwater.toml").write_text('[sources.code]\npath = "sql"\nschema = "SRC"\n')
    (repository / "sql/V2__drop.sql").write_text("alter table orders drop column amount;\n")
    assert get_problems(headwater) == {("dropped field", "SRC.ORDERS.AMOUNT")}


def test_harmless_changes_pass_though_the_base_branch_has_moved_on(headwater, repository):
    run_git("switch", "main")
    (repository / "sql/later.sql").write_text("create table dw.later (id number);\n")
    run_git("add", ".")
    run_git("commit", "-m", "Later")
    run_git("switch", "change")
    (repository / "README.md").write_text("# The warehouse\n")
    assert "no file differs" in headwater("check", "--base", "main").out
    run_git("mv", "sql/rates.sql", "sql/exchange_rates.sql")
    comment = headwater("check", "--base", "main").out
    assert comment.startswith("## Headwater: nothing breaks\n")
    assert "LATER" not in comment


@pytest.mark.parametrize("revision", ["absent", "--output=x"])
def test_an_unknown_revision_is_a_usage_error(headwater, repository, revision):
    assert "no such revision" in headwater("check", f"--base={revision}", status=2).err


def test_the_recipes_commands_write_their_files(repository):
    (repository / "sql/tables.sql").write_text(DROPPED_COLUMN)
    github, gitlab = map(yaml.safe_load, RECIPES)
    commands = [step.get("run", "") for step in github["jobs"]["check"]["steps"]] + gitlab["lineage"][
        "script"
    ]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "BASE": "main", "CI_MERGE_REQUEST_DIFF_BASE_SHA": "main"}
    statuses = [
        subprocess.run(command, shell=True, env=environment).returncode
        for command in commands
        if command.startswith("headwater")
    ]
    assert statuses == [4, 0, 4]
    assert "causes 1 problem" in (repository / "comment.md").read_text()
    assert len(json.loads((repository / "lineage.sarif").read_text())["runs"][0]["results"]) == 1


def test_the_gitlab_recipe_fits_its_schema(tmp_path):
    (tmp_path / "ci.yml").write_text(RECIPES[1])
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "gitlab-ci", tmp_path / "ci.yml"]
    assert subprocess.run(command).returncode == 0


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_github_recipe_passes_actionlint():
    assert subprocess.run(["actionlint", "-"], input=RECIPES[0].encode()).returncode == 0


def test_a_changed_submodule_is_no_all_clear(headwater, repository):
    (repository / "sql/shared").mkdir()
    run_git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},sql/shared")
    result = headwater("check", "--base", "main", status=3)
    assert "its files were not compared" in result.out + result.err
