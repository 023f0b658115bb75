"""An answer as a plain-text table. No cell is cut: it wraps, or goes on a line of its own below its row."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice, zip_longest

from cypher.execution import QueryResult
from reports.cells import find_long_repeats, format_printable_text, format_single_line
from reports.formats.summary import render_summary
from reports.formats.wrapping import MIN_WRAP_WIDTH, measure_width, pack_items, wrap_text

_COLUMN_SEPARATOR = "  "
_INDENT = "    "
_ITEM_SEPARATOR = "   "
_SHORT_CELL_WIDTH = 24  # characters
_MAX_PADDED_WIDTH = 60  # in a pipe, one long cell must not widen every line
_OUTLIER_RATIO = 20  # 1 cell in this many may break a name instead of widening its column
_BREAKS = re.compile(r"[ \n]|(?<=/)")

_Values = Sequence[object]  # a column's name, then its cells
_Texts = list[str]


def render_table(result: QueryResult, width: int | None) -> str:
    """With no width, as in a pipe, each row is one line. Columns that are empty throughout are left out."""
    if not result.rows:
        return ""
    columns = list(zip(result.columns, *result.rows, strict=True))
    columns = [values for values in columns if any(map(format_printable_text, values[1:]))] or columns
    lines = _render_wrapped_rows(columns, width) if width else _render_unwrapped_rows(columns)
    return render_summary(result, width) + "".join(line.rstrip() + "\n" for line in lines)


def _render_unwrapped_rows(columns: Sequence[_Values]) -> Iterator[str]:
    texts = [list(map(format_single_line, values)) for values in columns]
    widths = [min(_MAX_PADDED_WIDTH, max(map(measure_width, set(cells)))) for cells in texts]
    padded = [_format_cells(cells, _pad_text, width) for cells, width in zip(texts, widths, strict=True)]
    lines = map(_COLUMN_SEPARATOR.join, zip(*padded, strict=True))
    yield next(lines)
    yield _format_rule(widths)
    yield from lines


def _render_wrapped_rows(columns: Sequence[_Values], width: int) -> Iterator[str]:
    texts = [list(map(format_printable_text, values)) for values in columns]
    widths = _compute_widths(texts, width)
    wrapped_columns = [
        _format_cells(cells, wrap_text, column_width)
        for cells, column_width in zip(texts, widths, strict=False)
    ]
    rows = [list(zip_longest(*cells, fillvalue="")) for cells in zip(*wrapped_columns, strict=True)]
    overflow = _render_overflow(columns[len(widths) :], width)
    lines = _render_grid([line for row in rows for line in row], widths)
    for index, row in enumerate(rows):
        yield from islice(lines, len(row))
        if index == 0:
            yield _format_rule(widths)
        else:
            yield from (cells[index] for cells in overflow if cells[index])


def _render_grid(lines: list[tuple[str, ...]], widths: list[int]) -> Iterator[str]:
    """Align `lines` in columns. Each column is one rich cell, since a cell per value is ten times slower."""
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.table import Column, Table

    gap = len(_COLUMN_SEPARATOR)
    table = Table(
        *(Column(width=width) for width in widths), box=None, show_header=False, padding=(0, gap, 0, 0)
    )
    table.add_row(*(Segments(map(Segment, texts), new_lines=True) for texts in zip(*lines, strict=True)))
    segments = Console(width=sum(widths) + gap * len(widths), legacy_windows=False).render(table)
    return iter("".join(segment.text for segment in segments).split("\n"))


def _compute_widths(columns: list[_Texts], available_width: int) -> list[int]:
    """Widths of the leading columns that fit. Extra width goes first to those that need least."""
    widths: list[int] = []
    preferred_widths = []
    for cells in columns:
        min_width = _compute_min_width(cells)
        if widths and sum(widths) + len(_COLUMN_SEPARATOR) * len(widths) + min_width > available_width:
            break
        widths.append(min(min_width, available_width))
        preferred_widths.append(max(map(measure_width, "\n".join(set(cells)).split("\n"))))
    extra_width = available_width - sum(widths) - len(_COLUMN_SEPARATOR) * (len(widths) - 1)
    for allocated_count, column in enumerate(
        sorted(range(len(widths)), key=lambda n: preferred_widths[n] - widths[n])
    ):
        extra = min(preferred_widths[column] - widths[column], extra_width // (len(widths) - allocated_count))
        widths[column] += extra
        extra_width -= extra
    return widths


def _compute_min_width(column: _Texts) -> int:
    """Enough to keep names whole. A heading may break at its underscores, and a path at its slashes."""

    @cache
    def measure_cell(cell: str) -> int:
        longest_line = max(map(measure_width, cell.split("\n")))
        if longest_line <= MIN_WRAP_WIDTH:
            return longest_line
        return max(MIN_WRAP_WIDTH, *map(measure_width, _BREAKS.split(cell)))

    heading, *cells = column
    cell_widths = sorted(map(measure_cell, cells), reverse=True)
    typical_width = max(cell_widths[len(cell_widths) // _OUTLIER_RATIO], min(cell_widths[0], MIN_WRAP_WIDTH))
    return max(typical_width, *map(measure_width, heading.replace("_", "_ ").split(" ")))


def _render_overflow(columns: Sequence[_Values], width: int) -> list[_Texts]:
    """The lines that go below each row. If several columns are short throughout, they share a line."""
    texts = [list(map(_format_compact_cell, values)) for values in columns]
    short = [
        cells
        for cells in texts
        if all(measure_width(cell) <= _SHORT_CELL_WIDTH and "\n" not in cell for cell in cells)
    ]
    if len(short) < 2:
        short = []
    long = [cells for cells in texts if cells not in short]
    margin = max((measure_width(_INDENT + cells[0] + _COLUMN_SEPARATOR) for cells in long), default=0)
    overflow = [_label_cells(cells, margin, width) for cells in long]
    if short:
        names = [cells[0] for cells in short]
        overflow.append([_join_cells(names, row, width) for row in zip(*short, strict=True)])
    return overflow


def _join_cells(names: _Texts, cells: Sequence[str], width: int) -> str:
    items = [f"{name}: {cell}" for name, cell in zip(names, cells, strict=True) if cell]
    return "\n".join(_INDENT + line for line in pack_items(items, _ITEM_SEPARATOR, width - len(_INDENT)))


def _label_cells(cells: _Texts, margin: int, width: int) -> _Texts:
    repeats = find_long_repeats(cells)
    cells = ["(as above)" if number in repeats else cell for number, cell in enumerate(cells)]
    label, separator = _pad_text(_INDENT + cells[0], margin), "\n" + " " * margin

    def format_text(cell: str, available_width: int) -> str:
        lines = wrap_text(cell, available_width)
        return label + separator.join(lines) if any(lines) else ""

    return _format_cells(cells, format_text, max(MIN_WRAP_WIDTH, width - margin))


def _format_compact_cell(value: object) -> str:
    """A list of bare names needs no line for each."""
    text = format_printable_text(value)
    return (
        format_single_line(value) if isinstance(value, list) and " " not in text and "," not in text else text
    )


def _format_cells[T](cells: _Texts, format_text: Callable[[str, int], T], width: int) -> list[T]:
    formatted = {cell: format_text(cell, width) for cell in set(cells)}
    return [formatted[cell] for cell in cells]


def _pad_text(text: str, width: int) -> str:
    return text + " " * (width - measure_width(text))


def _format_rule(widths: Sequence[int]) -> str:
    return _COLUMN_SEPARATOR.join("-" * width for width in widths)
