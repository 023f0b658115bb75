"""A saved report's files, and the index page of them all."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from cypher.execution import QueryResult
from reports.cells import escape_controls
from reports.formats import FORMATS, OutputFormat
from reports.formats.table import render_table
from reports.titles import format_title

INDEX_FILE_NAME = "index.html"
_APPENDIX_FORMATS = {"csv": "csv", "json": "json", "mermaid": "csv"}


class IndexEntry(Struct, frozen=True):
    """What the index says of a report that was written."""

    title: str
    made: str
    version: int
    rows: int
    changes: str
    changed: bool
    findings: int
    files: list[str]


def render_report_files(name: str, result: QueryResult, formats: Sequence[OutputFormat]) -> dict[str, bytes]:
    """Contents by file name. A format that cannot embed appendices gets a separate file for each."""
    files = {}
    for output_format in formats:
        file = name + ("" if output_format.is_general else f".{output_format.name}") + output_format.suffix
        files[file] = (
            _render_with_heading(result, output_format)
            if output_format.suffix == ".txt"
            else output_format.render_bytes(result)
        )
        if appendix_format := FORMATS.get(_APPENDIX_FORMATS.get(output_format.name, "")):
            for appendix in result.appendices:
                files[f"{name}.{appendix.question.name}{appendix_format.suffix}"] = (
                    appendix_format.render_bytes(appendix)
                )
    return files


def render_index_page(
    entries: Mapping[str, IndexEntry | None], failures: Mapping[str, str], version: int
) -> bytes:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    template = environment.get_template("index.html.jinja")
    return template.render(entries=entries, failures=failures, version=version).encode()


def _render_with_heading(result: QueryResult, output_format: OutputFormat) -> bytes:
    parts = [_format_heading(result), str(output_format.render_result(result))]
    for appendix in result.appendices:
        parts += [_format_heading(appendix), render_table(appendix, None)]
    return "\n".join(filter(None, parts)).encode()


def _format_heading(result: QueryResult) -> str:
    title = format_title(result)
    lines = (title, "=" * min(len(title), 79), *result.notes)
    return "".join(escape_controls(line) + "\n" for line in lines)
