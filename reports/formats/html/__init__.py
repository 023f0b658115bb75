"""An answer as one HTML file, with its picture and every row. It needs no network."""

import re
import shlex
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from cypher.execution import QueryResult
from lineage.formatting import format_count
from reports.cells import find_long_repeats, format_printable_text
from reports.diagram.drawing import Drawing, build_drawing
from reports.diagram.result_scene import build_scene
from reports.diagram.table_graph import TableGraph
from reports.formats.html.assets import load_assets
from reports.formats.summary import build_summary_screen
from reports.impact_summary import SEVERITY_RANKS
from reports.titles import format_title

_ROWS_PER_CHUNK = 250  # a browser lays out only the visible chunks
_NAME_SEPARATOR = re.compile(r"\.(?=\D\w{7})")

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["wrap_name"] = lambda name: Markup(re.sub(r"([./])", r"\1<wbr>", escape(name)))


class _HtmlTable(NamedTuple):
    title: str
    columns: list[str]
    empty_columns: list[str]  # listed by name, not rendered
    parts: list[Markup]  # of rows
    size: str


def render_html(result: QueryResult, width: int | None) -> str:
    """The page has no diagram if `result.store` is None."""
    return render_report(result, TableGraph(result.store)) if result.store else render_page(result)


def render_report(result: QueryResult, table_graph: TableGraph) -> str:
    scene = build_scene(result, table_graph)
    return render_page(result, scene and build_drawing(scene, table_graph), table_graph.version)


def render_page(result: QueryResult, drawing: Drawing | None = None, version: str = "") -> str:
    tables = [_build_table(part) for part in (result, *result.appendices)]
    arguments = [format_printable_text(value) for value in result.parameters.values() if value != ""]
    command = shlex.join(("headwater", "ask", result.question.name, *arguments))
    return _TEMPLATES.get_template("page.html").render(
        title=format_title(result),
        details=list(filter(None, result.question.details.replace("`", "").split("\n\n"))),
        asked=command if result.question.text else "",
        made="" if result.appendices else f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",  # else the notes say
        version=version,
        notes=[format_printable_text(note).split("`") for note in result.notes],
        summary=build_summary_screen(result),
        drawing=drawing,
        tables=tables,
        assets=load_assets(with_diagram=bool(drawing)),
    )


def _build_table(result: QueryResult) -> _HtmlTable:
    columns = {
        index: list(map(format_printable_text, cells))
        for index, cells in enumerate(zip(*result.rows, strict=True))
    }
    nonempty = {index: texts for index, texts in columns.items() if any(texts)}
    # A template takes many times as long over each cell.
    cells = zip(
        *(_render_cells(texts, result.columns[index]) for index, texts in nonempty.items()), strict=True
    )
    rows = [f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in cells]
    starts = range(0, len(rows), _ROWS_PER_CHUNK)
    headings = [format_printable_text(column).replace("_", " ") for column in result.columns]
    return _HtmlTable(
        title=format_title(result),
        columns=[headings[index] for index in nonempty],
        empty_columns=[headings[index] for index in columns if index not in nonempty],
        parts=[Markup("\n".join(rows[start : start + _ROWS_PER_CHUNK])) for start in starts],
        size=format_count(len(result.rows), "row"),
    )


def _render_cells(texts: list[str], column: str) -> list[str]:
    """One column, escaped. A long name may wrap after a dot."""
    escaped = {text: _NAME_SEPARATOR.sub(".<wbr>", escape(text)) for text in set(texts)}
    if column == "severity":
        escaped |= {name: f'<b class="severity-{name}">{name}</b>' for name in SEVERITY_RANKS}
    cells = [escaped[text] for text in texts]
    for index in find_long_repeats(texts):
        cells[index] = f'<details><summary class="muted">As above</summary>{cells[index]}</details>'
    return cells
