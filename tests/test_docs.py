"""Documented commands run, links resolve, and generated pages are current."""

import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from lineage.model.page import render_model_page
from pipelines.config import load_config
from pipelines.extract.stage import EXAMPLE_DIRECTORY

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
parametrize_pages = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)


def find_code_blocks(path, language):
    return re.findall(rf"^```{language}\n(.*?)^```", path.read_text(), re.M | re.S)


# Lines that no test can run as they stand, and why. Those of `headwater` are still checked for their options.
NOT_RUN = {
    r"--neo4j|NEO4J_": "needs a server; tests/loaders and tests/cypher load and ask a real one",
    r"--base ": "needs a git repository; see tests/pipelines/test_check_base.py",
    r"^headwater serve": "never ends; tests/reports/explorer drives it",
    r"^headwater doctor|^headwater run (DIR|PATH)": (
        "needs the reader's database; see tests/extractors/readers"
    ),
    r"--as-of \d{4}-|--at \d{4}-": "needs a version of that date; tests/pipelines makes some",
    r"^(make|pipx|docker|python|\. \.venv)": "installs, tests or measures the project, or runs a plan",
    r"^[\d*]+ [\d*]+ ": "a line of a crontab",
}
CHECKS = ("check ", "order check")  # the example has faults on purpose, so these end with status 4
# The user directories that the pages mention, and the example files to copy into each.
EXAMPLE_DIRECTORIES = {"exports": ("odi", "powercenter"), "sql": ("sql",), "parameters": ("powercenter",)}


def find_commands(path):
    """All lines of `sh` blocks, and those of plain blocks that call `headwater`, less their remarks."""
    command_lines = []
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", path.read_text(), re.M | re.S):
        for line in block.splitlines():
            line = re.split(r"  +", line.removeprefix("$ ").removeprefix(".venv/bin/"))[0]
            if line and (language == "sh" or (not language and line.startswith("headwater "))):
                command_lines.append(line)
    return command_lines


def parse_arguments(line):
    return shlex.split(line.partition(" > ")[0], comments=True)[1:]


@pytest.fixture(scope="module")
def demo_workspace(tmp_path_factory):
    return tmp_path_factory.mktemp("docs") / "workspace"


@pytest.fixture
def reader(headwater, demo_workspace, tmp_path):
    """A reader who has run the demo, and has directories of their own."""
    if not demo_workspace.exists():
        headwater("demo", "--workspace", demo_workspace)
    shutil.copytree(demo_workspace, tmp_path / ".headwater")
    shutil.copytree(EXAMPLE_DIRECTORY, tmp_path / "examples/warehouse")
    for directory, parts in EXAMPLE_DIRECTORIES.items():
        for part in parts:
            shutil.copytree(EXAMPLE_DIRECTORY / part, tmp_path / directory / part)
    return headwater


def test_the_model_page_is_current():
    assert (ROOT / "docs/model.md").read_text() == render_model_page(), "run `make docs`"


@parametrize_pages
def test_relative_links_resolve(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text())
    assert [target for target in targets if not (path.parent / target).exists()] == []


@parametrize_pages
def test_configuration_examples_are_valid(path, tmp_path):
    for block in find_code_blocks(path, "toml"):
        (tmp_path / "headwater.toml").write_text(block)
        assert set(load_config(tmp_path / "headwater.toml").sources) == set(
            tomllib.loads(block).get("sources", {})
        )


@pytest.mark.parametrize("path", [path for path in PAGES if find_commands(path)], ids=lambda path: path.name)
def test_commands_run_in_the_pages_order(path, reader, monkeypatch):
    if settings := [block for block in find_code_blocks(path, "toml") if "[reports." in block]:
        assert not re.search(r'= "[/~]', settings[0]), "the test would write outside its directory"
        Path("headwater.toml").write_text(settings[0])
    for line in find_commands(path):
        if any(re.search(pattern, line) for pattern in NOT_RUN):
            if line.startswith("headwater "):
                reader(*parse_arguments(line), "--help")
        elif line.startswith("headwater "):
            reader(
                *parse_arguments(line), status=4 if line.removeprefix("headwater ").startswith(CHECKS) else 0
            )
        elif line.startswith("cd "):
            monkeypatch.chdir(line.removeprefix("cd "))
        else:
            assert re.match(r"(cp|echo|sed|mkdir) ", line), f"run it here, or say why not in NOT_RUN: {line}"
            subprocess.run(["/bin/sh", "-c", line], check=True)


@parametrize_pages
def test_commands_in_the_text_exist_with_their_options(path, headwater):
    for line in set(re.findall(r"(?<!`)`(headwater [a-z][^`]*)`", path.read_text())):
        arguments = [word for word in parse_arguments(line) if word not in ("QUESTION", "FILE.cypher")]
        headwater(*arguments, *["x"] * arguments[-1].startswith("--"), "--help")
