"""Each output format is parsed by a third-party parser and must preserve the rows."""

import io
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from cypher.execution import execute_question as ask
from cypher.questions import load_questions
from lineage.errors import UsageError
from pipelines.config import Config
from pipelines.stores import open_store
from reports.cells import format_printable_text, format_single_line
from reports.formats import excel, get_formats
from reports.formats.excel import render_excel
from reports.formats.html import render_html
from reports.formats.markdown import render_markdown
from reports.formats.mermaid import render_mermaid
from reports.results import build_result
from tests.support import scripts

INJECTION_STRINGS = [
    *("<script>alert(1)</script>", "<br>", "<r><t>x</t></r>", "<!-- x", "&amp; #35;", "_x0041_"),
    *("=1+1", "+1", "@SUM(A1)", "{=1}", "007", "1e3", "TRUE", "2026-01-01", "http://example.com"),
    *("*a* _b_ __c__ ~~d~~ `e`", "[x](y) ![i](x)", "a|b\\|c\\", "1. one", "- item", "# head", "---", "> x"),
    *('a"]-->b["c', "$$X + $$Y", "fa:fa-car", "%%{init: {}}%%", "end", "direction TB", "GRÖßE 表 😀", "a\nb"),
]
fragments = st.sampled_from([*INJECTION_STRINGS, *"\\`*_[]<>|~&#$@:;.! \nx1"])
texts = st.lists(fragments, min_size=1, max_size=4).map("".join).map(str.strip).filter(bool)
text_lists = st.lists(texts, min_size=1, max_size=5)


def build_sample_result(columns, rows, *notes, question="rows", summary="Rows"):
    return build_result(question, summary, columns, rows, *notes)


def render_sheets(answer):
    return read_sheets(render_excel(answer, None))


def read_sheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }


def parse_chart(text):
    """Its boxes' lines by their first, and its arrows."""

    def decode_lines(label):
        decoded = (re.sub(r"#(\d+);", lambda code: chr(int(code[1])), line) for line in label.split("<br>"))
        return [line.replace("\u200b", "") for line in decoded]

    boxes = {key: decode_lines(label) for key, label in re.findall(r'^  (n\d+)\["(.*)"\]', text, re.M)}
    arrows = re.findall(r'^  (n\d+) -->(?:\|"(.*)"\|)? (n\d+)$', text, re.M)
    return (
        {box[0]: box[1:] for box in boxes.values()},
        {(boxes[start][0], boxes[end][0], *decode_lines(label)) for start, label, end in arrows},
    )


@given(text_lists)
@example(INJECTION_STRINGS)
def test_markdown_escapes_markup(names):
    answer = build_sample_result(
        [names[0], "n"], [(name, 1) for name in names], *names, summary=f"{names[0]} x"
    )
    page = html.fromstring(
        MarkdownIt().enable(["table", "strikethrough"]).render(render_markdown(answer, None))
    )
    tags = {element.tag for element in page.iterdescendants() if isinstance(element.tag, str)}
    assert tags <= {"h1", "p", "table", "thead", "tbody", "tr", "th", "td", "br"}
    for line_break in page.iter("br"):
        line_break.text = "\n"
    assert [row[0].text_content() for row in page.iter("tr")] == [names[0], *names]
    assert [note.text_content() for note in page.iter("p")] == list(map(format_single_line, names))


def test_markdown_leaves_plain_names_readable_and_makes_no_links():
    text = render_markdown(
        build_sample_result(["a"], [("DW.FACT_SALES",), ("T@LINK.WORLD www.x.org :x: http://x",)]), None
    )
    assert text.splitlines()[-2:] == [
        "| DW.FACT_SALES |",
        r"| T@<!-- -->LINK.WORLD www\.x.org \:x: http\://x |",
    ]


def test_excel_keeps_text_as_text_and_numbers_as_numbers():
    rows = [
        *((name, 1) for name in INJECTION_STRINGS),
        ("a\x01b", 1.5),
        (["x", "y"], 10**16 + 1),
        (True, float("nan")),
    ]
    answer = build_sample_result(["=name", "n"], rows)
    assert render_sheets(answer)["Answer"] == [
        ["=name", "n"],
        *([name, 1] for name in INJECTION_STRINGS),
        *(["a\x01b", 1.5], ["x\ny", "10000000000000001"], ["yes", "nan"]),
    ]
    sheet = load_workbook(io.BytesIO(render_excel(answer, None)))["Answer"]
    assert {(cell.data_type, cell.quotePrefix, cell.hyperlink) for cell in sheet["A"]} == {("s", True, None)}


def test_excel_has_frozen_header_filter_and_column_widths():
    answer = build_sample_result(
        ["n", "name", "text"], [(1, "DWH.DW.FACT_SALES", "word " * 100)], "Take care."
    )
    book = load_workbook(io.BytesIO(render_excel(answer, None)))
    sheet = book["Answer"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:C2")
    assert [int(sheet.column_dimensions[column].width) for column in "ABC"] == [8, 22, 60]
    assert [cell.value for cell in book["About"]["B"]] == ["note", "Rows", "1 row.", "Take care."]


@pytest.mark.parametrize("text", ["abcdefg" * 5000, "😀" * 16_384])
def test_a_cell_over_the_excel_limit_continues_in_another_sheet(text):
    sheets = render_sheets(build_sample_result(["a", "b"], [("x" * 32_767, text)]))
    assert sheets["Answer"][1][0] == "x" * 32_767
    assert sheets["Answer"][1][1].startswith(
        "[Too long for Excel. The sheet Long cells has all of Answer!B2.]"
    )
    assert "".join(chunk for cell, _, chunk in sheets["Long cells"] if cell == "Answer!B2") == text


def test_rows_over_the_excel_limit_continue_in_another_sheet(monkeypatch):
    monkeypatch.setattr(excel, "MAX_ROWS", 2)
    sheets = render_sheets(build_sample_result(["n"], [(n,) for n in range(5)]))
    assert [sheets[name] for name in ("Answer", "Answer 2", "Answer 3")] == [
        [["n"], [0], [1]],
        [["n"], [2], [3]],
        [["n"], [4]],
    ]
    assert "Answer, Answer 2, Answer 3" in sheets["About 2"][-1][1]


def test_a_workbook_is_not_sent_to_a_terminal():
    with pytest.raises(UsageError, match="--output"):
        render_excel(build_sample_result(["n"], []), 80)


@given(text_lists)
@example(INJECTION_STRINGS)
def test_mermaid_escapes_markup(names):
    text = render_mermaid(
        build_sample_result(["object", "via", "interfaces"], [(name, [name], [name]) for name in names]), None
    )
    assert parse_chart(text)[1] == {(format_single_line(name),) * 3 for name in names}
    for label in re.findall(r'[\[|]"(.*)"[\]|]', text):
        assert re.fullmatch(r"([\w ,/=.]|#\d+;|<br>)*", label)
        assert not re.search("#36;#36;|#58;fa#45;|direction ", label)


def test_plain_sources_and_targets_are_arrows():
    text = render_mermaid(build_sample_result(["source", "interface", "target"], [("A", "load", "B")]), None)
    assert parse_chart(text)[1] == {("A", "B", "load")}


def test_mermaid_warns_over_the_edge_limit_and_keeps_all_edges():
    text = render_mermaid(
        build_sample_result(["object", "via"], [(f"T{n}", ["S"]) for n in range(501)]), None
    )
    assert "maxEdges" in text.splitlines()[0]
    assert len(parse_chart(text)[1]) == 501


@pytest.fixture
def loaded(headwater, tmp_path):
    headwater("run", scripts.write_warehouse(tmp_path / "etl"), "--at", "2026-01-10")
    return headwater


TABLES = {("SRC.ORDERS", "STG.ORDERS_CLEAN"), ("STG.ORDERS_CLEAN", "DW.SALES")}
FIELDS = {("SRC.ORDERS.AMOUNT", "STG.ORDERS_CLEAN.AMOUNT"), ("STG.ORDERS_CLEAN.AMOUNT", "DW.SALES.REVENUE")}


def test_arrows_follow_the_data_flow(loaded):
    def get_chart_edges(*question):
        return {arrow[:2] for arrow in parse_chart(loaded("ask", *question, "--format", "mermaid").out)[1]}

    assert (
        get_chart_edges("impact", "orders")
        == get_chart_edges("origin", "sales")
        == get_chart_edges("table-links")
        == TABLES
    )
    assert get_chart_edges("path", "orders", "sales") == TABLES
    assert get_chart_edges("flow", "revenue") == FIELDS < get_chart_edges("field-links")
    assert get_chart_edges("impact-graph", "orders_clean") == {
        ("STG.ORDERS_CLEAN", "load.sql"),
        ("load.sql", "DW.SALES"),
    }


def test_command_results_are_the_same_in_every_format(loaded, tmp_path):
    scripts.write_scripts(tmp_path / "etl", load=scripts.LOAD_SQL.replace("* 2", "* 3"))
    loaded("run", tmp_path / "etl")
    (row,) = loaded.get_rows("diff")
    cells = [format_printable_text(value) for value in row.values()]
    for suffix in ("xlsx", "md", "mmd"):
        loaded("diff", "--output", f"diff.{suffix}")
    assert read_sheets((tmp_path / "diff.xlsx").read_bytes())["Answer"] == [list(row), cells]
    page = html.fromstring(MarkdownIt().enable("table").render((tmp_path / "diff.md").read_text()))
    assert [cell.text_content() for cell in page.iter("td")] == cells
    ((first, rest),) = parse_chart((tmp_path / "diff.mmd").read_text())[0].items()
    assert [first, *rest] == [f"{name}: {format_single_line(value)}" for name, value in row.items() if value]


def test_every_question_can_be_written_in_each_of_its_formats(headwater):
    headwater("demo")
    with open_store(Path(".headwater"), Config()) as store:
        for question in load_questions():
            answer = ask(store, question, shlex.split(question.example))
            files = {
                name: output_format.render_bytes(answer)
                for name, output_format in get_formats(question).items()
            }
            assert len(read_sheets(files["xlsx"])["Answer"]) == 1 + len(answer.rows), question.name
            assert files["markdown"].count(b"\n| ") == 2 * bool(answer.rows) + len(answer.rows), question.name


def test_a_repeated_long_cell_is_collapsed_but_not_truncated():
    rule = "a < b AND " * 20
    answer = build_sample_result(["rule"], [[rule], [rule], ["short"], ["short"]])
    cells = load_workbook(io.BytesIO(render_excel(answer, None)))["Answer"]["A"][1:3]
    assert [(cell.value, bool(cell.alignment.wrap_text)) for cell in cells] == [(rule, True), (rule, False)]
    page = render_html(answer, None)
    assert (page.count("As above"), page.count(rule.replace("<", "&lt;"))) == (1, 2)
