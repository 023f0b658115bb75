"""Text broken into lines that fit a terminal."""

import re
from collections.abc import Iterable, Iterator

from reports.cells import format_printable_text, format_single_line

MIN_WRAP_WIDTH = 28  # text is not wrapped more tightly
_LABEL_WIDTH = 8
# Tried in turn: between words, after a dot, comma or slash, after an underscore, and anywhere.
_SPLIT_PATTERNS = tuple(map(re.compile, (r" *[^ ]+", r"[^.,/]+[.,/]*|[.,/]+", r"[^_]+_*|_+", r".")))


def wrap_text(text: str, width: int) -> list[str]:
    """Only a word that fills more than a line is broken."""
    if "\n" in text:
        return [part for line in text.split("\n") for part in wrap_text(line, width)]
    if measure_width(text) <= width:
        return [text]
    hanging_indent = " " * min(len(text) - len(text.lstrip(" ")), width // 4)
    lines = [""]
    for fragment in _split_text(text, width - len(hanging_indent)):
        if measure_width(lines[-1] + fragment) <= width:
            lines[-1] += fragment
        else:
            lines.append(hanging_indent + fragment.lstrip(" "))
    return [line for line in lines if line]


def pack_items(items: Iterable[str], separator: str, width: int) -> list[str]:
    """As many whole items on each line as fit."""
    lines: list[str] = []
    for item in items:
        if lines and measure_width(lines[-1] + separator + item) <= width:
            lines[-1] += separator + item
        else:
            lines.append(item)
    return lines


def wrap_with_label(label: str, text: str, indent: str, width: int | None) -> list[str]:
    """Wrap `text` after `label`, aligning continuation lines with the first."""
    prefix = indent + (label and format_single_line(label).ljust(_LABEL_WIDTH))
    text = format_printable_text(text)
    lines = wrap_text(text, max(MIN_WRAP_WIDTH, width - len(prefix))) if width else text.split("\n")
    return [(" " * len(prefix) if number else prefix) + line for number, line in enumerate(lines)]


def measure_width(text: str) -> int:
    """The width of `text` in terminal cells; some characters take two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _split_text(text: str, width: int, level: int = 0) -> Iterator[str]:
    for fragment in _SPLIT_PATTERNS[level].findall(text):
        if measure_width(fragment.lstrip(" ")) <= width or level + 1 == len(_SPLIT_PATTERNS):
            yield fragment
        else:
            yield from _split_text(fragment, width, level + 1)
