"""Formats result values as text."""

import json
from collections.abc import Sequence

_LONG_CELL_LENGTH = 160  # characters


def format_cell(value: object) -> str:
    """A node is shown by its id, a relationship by its type, and a list one item to a line."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "\n".join(map(format_cell, value))
    if isinstance(value, dict):
        label = value.get("id") if "_label" in value else value.get("_type")
        return label or json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


_CONTROL_CODES = (
    *range(0x20),
    *range(0x7F, 0xA0),
    0x2028,
    0x2029,
    *range(0x202A, 0x202F),
    *range(0x2066, 0x206A),
)
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _CONTROL_CODES} | {ord("\n"): "\n", ord("\t"): " "}


def escape_controls(text: str) -> str:
    """Escape the control and bidirectional characters in `text`, except line breaks."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_ESCAPES)


def format_printable_text(value: object) -> str:
    return value if isinstance(value, str) and value.isprintable() else escape_controls(format_cell(value))


def find_long_repeats(texts: Sequence[str]) -> set[int]:
    """The indexes of long `texts` that equal the previous one, as a load's conditions often do."""
    return {n for n, text in enumerate(texts) if len(text) > _LONG_CELL_LENGTH and n and text == texts[n - 1]}


def format_single_line(value: object) -> str:
    if isinstance(value, str) and value.isprintable():  # as most cells are
        return value
    if isinstance(value, list):
        return ", ".join(map(format_single_line, value))
    text = format_printable_text(value)
    return " ".join(line.strip() for line in text.split("\n")) if "\n" in text else text
