"""Terminal output: help, tables and the findings digest."""

import subprocess
import sys

import pytest

from cypher.execution import QueryResult
from cypher.questions import find_question, load_questions
from pipelines.cli import COMMANDS
from pipelines.extract.refresh import SourceResult
from pipelines.extract.stage import EXAMPLE_DIRECTORY
from pipelines.summary import RunSummary
from reports.formats import FORMATS, choose_format

FINDINGS = "hides kind job message remedy tables location line"
SLOW_IMPORTS = {"pandas", "numpy", "pyarrow", "sqlglot", "neo4j", "oracledb", "lxml", "rustworkx", "rich"}
SLOW_IMPORTS |= {"jinja2", "xlsxwriter", "rapidfuzz", "ladybug"}
if sys.version_info >= (3, 15):
    SLOW_IMPORTS |= {"asyncio"}  # ladybug imports it, but lazily
LIST_IMPORTS_SCRIPT = """
import contextlib, sys
from pipelines.cli import main
for line in sys.argv[1:]:
    sys.argv = ["headwater", *line.split()]
    try:
        main()
    except SystemExit as ended:
        assert not ended.code, line
print(*sys.modules, file=sys.stderr)
"""


def render_lines(format_name, columns, rows, width):
    result = QueryResult(find_question("findings"), {}, {}, columns.split(), list(map(list, rows)), [])
    return FORMATS[format_name].render_result(result, width).splitlines()


def find_slow_imports(*commands):
    process = subprocess.run(
        [sys.executable, "-c", LIST_IMPORTS_SCRIPT, *commands], capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr
    return SLOW_IMPORTS.intersection(process.stderr.splitlines()[-1].split())


def test_help_imports_no_slow_modules():
    nested = ("order plan", "export csv", "ask impact")
    assert find_slow_imports("--help", "ask", *(f"{name} --help" for name in (*COMMANDS, *nested))) == set()


def test_a_question_imports_only_its_store(headwater):
    headwater("run", EXAMPLE_DIRECTORY / "sql")
    assert find_slow_imports("ask impact rebates", "ask field-links --format csv") == {"ladybug"}


def test_each_question_is_listed_once_under_a_task(headwater, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/mine.cypher").write_text("// My own.\nRETURN 1")
    (tmp_path / "headwater.toml").write_text('questions = "own"')
    sections = dict(section.split("\n", 1) for section in headwater("ask").out.split("\n\n")[:-1])
    helpers = [word for word in sections.pop("For the explorer and Neo4j Browser").split() if word.islower()]
    listed = [line.split()[0] for text in sections.values() for line in text.split("\n") if line[2] != " "]
    assert sorted(listed + helpers) == sorted(["mine", *(question.name for question in load_questions())])
    assert (listed[0], sections["Your own"].split()) == ("impact", ["mine", "My", "own."])


def test_a_question_typed_as_a_command_is_explained(headwater):
    assert "`headwater ask impact 'a b'`" in headwater("impact", "a b", status=2).err
    assert "Did you mean `headwater ask origin 'a b'`?" in headwater("upstream", "a b", status=2).err
    assert headwater("--version").out.startswith("headwater 0.")


def test_one_long_name_does_not_push_the_other_columns_below():
    rows = [(".".join(["LONG"] * 14), "file"), *[("SHORT", "table")] * 30]
    output_lines = render_lines("table", "id kind", rows, 60)
    assert (output_lines[0].split(), len(output_lines)) == (["id", "kind"], 34)


def test_headings_and_paths_break_to_keep_numbers_in_columns():
    rows = [("/srv/lineage/exports/warehouse/sales", 1, 2)]
    assert render_lines("table", "source table_level other_findings", rows, 46) == [
        "source                        table_  other_",
        "                              level   findings",
        "----------------------------  ------  --------",
        "/srv/lineage/exports/         1       2",
        "warehouse/sales",
    ]


def test_below_a_row_short_cells_share_a_line_and_long_ones_are_not_repeated():
    rule = " ".join(["a = b AND"] * 20)
    output_lines = render_lines(
        "table", "id rule layer reads", [(name * 38, rule, "core", 3) for name in "AB"], 40
    )
    assert output_lines[-3:] == ["B" * 38, "    rule  (as above)", "    layer: core   reads: 3"]


def test_findings_that_hide_nothing_take_no_space_from_the_others():
    rows = [("tables", "dynamic SQL", None, f"Hiding {n}.", "", ["T"], "", None) for n in range(15)]
    rows += [("nothing", "parameter", None, f"Other {n}.", "", [], "", None) for n in range(60)]
    items = [line[4:] for line in render_lines("digest", FINDINGS, rows, 120) if line.startswith("  - ")]
    assert items == [*(f"Hiding {n}." for n in range(15)), "Other 0."]


def test_the_digest_limits_findings_per_kind():
    rows = [
        ("tables", "dynamic SQL", f"J{n % 5}", f"Text {n}.", "Mend.", ["T"], "a.sql", n) for n in range(99)
    ]
    rows += [("tables", "not read", None, "Broken.", "", [], "b.xml", None)]
    rows += [("fields", "Java", "S", "Opaque.", None, list("ABCDE"), None, None)]
    output_lines = render_lines("digest", FINDINGS, rows, 120)
    assert output_lines[:8] == [
        "Links between tables may be missing (99)",
        "=" * 40,
        "",
        "dynamic SQL: 99 findings, touching 1 table",
        "  - J0: Text 0.",
        "    in      a.sql",
        "    tables  T",
        "    remedy  Mend.",
    ]
    assert [line for line in output_lines[23:] if line.strip("=")] == [
        "  + 93 more, in J1 (19), J2 (19), J3 (19) and 2 more",
        "Links may be missing anywhere, since these name no table (1)",
        "not read: 1 finding",
        "  - Broken.",
        "    in      b.xml",
        "Links between fields may be missing (1)",
        "Java: 1 finding, touching 5 tables",
        "  - S: Opaque.",
        "    tables  A, B, C and 2 more",
        "`headwater ask findings TABLE` has those of one table. `--format table` or `--output findings.xlsx` "
        "has every one.",
    ]


@pytest.mark.parametrize(("in_terminal", "expected"), [(True, "digest"), (False, "table")])
def test_a_pipe_gets_every_finding(in_terminal, expected):
    question = find_question("findings")
    assert choose_format(question, in_terminal=in_terminal).name == expected


def test_the_run_summary_groups_rare_findings_and_lists_guessed_encodings():
    summary = RunSummary("", nodes=dict.fromkeys(("Table", "Field", "Interface", "Mapping"), 0))
    summary.findings_hiding_links = {"a": 9, "b": 8, "c": 7, "d": 6, "e": 5, "look-alike tables": 2, "g": 1}
    summary.findings = {"h": 61, **summary.findings_hiding_links}
    summary.sources = [SourceResult("sql", assumed=["a.sql", "b.sql"])]
    assert summary.format_text().splitlines()[3:] == [
        "Findings a (9), b (8), c (7), d (6), e (5), 2 other kinds (3); 61 that hide nothing. "
        "See `headwater ask findings`.",
        "         2 tables may be another one. See `headwater join`.",
        "Guessed  the encoding of text that is not Unicode, in a.sql and 1 other file. "
        "Set the source's `encoding` to confirm or change that.",
    ]
