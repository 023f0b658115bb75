"""An answer as Markdown with GitHub's tables. No text in it becomes markup."""

import re
from collections.abc import Iterator
from functools import cache

from cypher.execution import QueryResult
from reports.cells import format_printable_text, format_single_line
from reports.titles import format_title

# Inside a word, an underscore is no markup. The last three would become links or emoji.
_MARKUP = re.compile(r"[\\`*\[\]<>|~&#$@\n]|_(?![^\W_])|(?<![^\W_])_|:(?=\S)|(?<=[wW]{3})\.")
_REPLACEMENTS = {"\n": "<br>", "<": "&lt;", ">": "&gt;", "&": "&amp;", "@": "@<!-- -->"}
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])")


def render_markdown(result: QueryResult, width: int | None) -> str:
    sections = [
        _render_section(result, "#"),
        *(_render_section(appendix, "##") for appendix in result.appendices),
    ]
    return "\n".join("".join(line + "\n" for line in section) for section in sections)


def _render_section(result: QueryResult, level: str) -> Iterator[str]:
    yield f"{level} {_escape_markdown(format_title(result))}"
    for note in result.notes:
        yield from ("", escape_paragraph(note))
    if result.rows:
        escape_text = cache(_escape_markdown)
        yield from (
            "",
            f"| {' | '.join(escape_text(format_printable_text(name)) for name in result.columns)} |",
        )
        yield "|" + " --- |" * len(result.columns)
        yield from (
            f"| {' | '.join([escape_text(format_printable_text(cell)) for cell in row])} |"
            for row in result.rows
        )


def escape_paragraph(text: str) -> str:
    """Return `text` as one line that starts no list, heading or other block."""
    return _BLOCK_START.sub(r"\1\\\2", _escape_markdown(format_single_line(text).strip()))


def _escape_markdown(text: str) -> str:
    return _MARKUP.sub(lambda match: _REPLACEMENTS.get(match[0], "\\" + match[0]), text)
