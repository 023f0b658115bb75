"""An answer as an Excel workbook. Text is never converted; overflow goes to extra sheets."""

import io
from collections.abc import Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from cypher.execution import QueryResult
from lineage.errors import UsageError
from lineage.formatting import format_count
from reports.cells import find_long_repeats, format_cell
from reports.formats.summary import SummaryScreen, build_summary_screen
from reports.titles import format_title, get_version_label

MAX_ROWS = 1_048_575  # below the header
_MAX_CELL_LENGTH = 32_767  # in UTF-16 units, of which a character takes up to two
_CHUNK_LENGTH = 16_000
_EXACT_NUMBER_LIMIT = 10**15  # Excel rounds longer numbers
_MIN_WIDTH, _MAX_WIDTH = 8, 60
_FILTER_BUTTON_WIDTH = 4
_OVERFLOW_SHEET = "Long cells"

_Rows = Sequence[Sequence[object]]


def render_excel(result: QueryResult, width: int | None) -> bytes:
    if width:
        raise UsageError("A workbook can't be shown in a terminal. Add --output FILE.xlsx.")
    # A saved report has appendices, and its notes give the version already.
    if result.store and not result.appendices and (version := get_version_label(result.store)):
        result = result._replace(notes=[f"From {version}.", *result.notes])
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        writer = _WorkbookWriter(workbook)
        if screen := build_summary_screen(result):
            writer.add_summary_sheet(screen)
        note_rows: list[Sequence[object]] = []
        names = ["Answer", *(appendix.question.name.capitalize() for appendix in result.appendices)]
        for name, part in zip(names, (result, *result.appendices), strict=True):
            sheets = writer.add_sheets(name, part.columns, part.rows)
            texts = [format_title(part), f"{format_count(len(part.rows), 'row')}.", *part.notes]
            if len(sheets) > 1:
                texts.append(f"They are too many for one sheet, so they fill {', '.join(sheets)}.")
            note_rows += [(name, text) for text in texts]
        if writer.overflow_chunks:
            note_rows.append(
                (_OVERFLOW_SHEET, "The whole text of each cell that is too long for Excel, in parts.")
            )
        writer.add_sheets("About", ("sheet", "note"), note_rows, max_width=2 * _MAX_WIDTH)
        if writer.overflow_chunks:
            writer.add_sheets(
                _OVERFLOW_SHEET, ("cell", "part", "text"), writer.overflow_chunks, max_width=2 * _MAX_WIDTH
            )
    return content.getvalue()


class _WorkbookWriter:
    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        self.overflow_chunks: list[tuple[str, int, str]] = []
        # With the prefix, text stays text even after someone edits its cell.
        self._text = workbook.add_format({"valign": "top", "text_wrap": True, "quote_prefix": True})
        self._unwrapped = workbook.add_format({"valign": "top", "quote_prefix": True})
        self._number = workbook.add_format({"valign": "top"})
        self._header = workbook.add_format({"bold": True, "bg_color": "#DDE6F0", "quote_prefix": True})

    def add_sheets(
        self, name: str, columns: Sequence[str], rows: _Rows, max_width: int = _MAX_WIDTH
    ) -> list[str]:
        """Write `rows` to as many sheets as needed. Returns the sheet names."""
        starts = range(0, len(rows) or 1, MAX_ROWS)
        names = [f"{name} {start // MAX_ROWS + 1}" if start else name for start in starts]
        for sheet, start in zip(names, starts, strict=True):
            self._write_sheet(
                self._workbook.add_worksheet(sheet), columns, rows[start : start + MAX_ROWS], max_width
            )
        return names

    def add_summary_sheet(self, screen: SummaryScreen) -> None:
        """Write the counts in the first columns, and the lists beside them."""
        sheet = self._workbook.add_worksheet("Summary")
        title = self._workbook.add_format({"bold": True, "font_size": 14, "quote_prefix": True})
        self._write_text(sheet, 0, 0, screen.headline, title)
        self._write_text(
            sheet, 1, 0, " ".join([*screen.notes, "The sheet Answer has every row."]), self._unwrapped
        )
        severities = [severity for severity, _, _ in screen.legend]
        rows = [*screen.layer_rows, ("Total", [count for _, count, _ in screen.legend])]
        for column, name in enumerate(("layer", *severities)):
            self._write_text(sheet, 3, column, name, self._header)
        for row, (layer, counts) in enumerate(rows, 4):
            self._write_text(sheet, row, 0, layer, self._unwrapped)
            sheet.write_row(row, 1, counts, self._number)
        for row, (severity, _, description) in enumerate(screen.legend, len(rows) + 5):
            self._write_text(sheet, row, 0, f"{severity}: {description}", self._unwrapped)
        row, column = 3, max(len(severities), 3) + 2
        for heading, items, omitted_count in screen.lists:
            self._write_text(sheet, row, column, heading, self._header)
            more = [(f"and {omitted_count:,} more", "")] if omitted_count else []
            for name, note in (*items, *more):
                row += 1
                self._write_text(sheet, row, column, name, self._unwrapped)
                self._write_text(sheet, row, column + 1, note, self._unwrapped)
            row += 1
        sheet.set_column(0, 0, 24)
        sheet.set_column(1, column - 1, 11)
        sheet.set_column(column, column, _MAX_WIDTH)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def _write_sheet(self, sheet: Any, columns: Sequence[str], rows: _Rows, max_width: int) -> None:
        for column, name in enumerate(columns):
            self._write_text(sheet, 0, column, name, self._header)
            texts = self._write_column(sheet, column, [row[column] for row in rows])
            longest = max(map(len, "\n".join(texts).split("\n")))
            # Capitals, which names are written in, are wider than Excel's unit.
            required_width = max(_MIN_WIDTH, len(name) + _FILTER_BUTTON_WIDTH, longest * 1.2 + 1)
            sheet.set_column(column, column, min(required_width, max_width))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)

    def _write_column(self, sheet: Any, column: int, values: list[Any]) -> set[str]:
        """Returns the distinct texts written."""
        texts = list(map(format_cell, values))
        repeats = find_long_repeats(texts)  # wrapped, they would make every row a screen tall
        for row, (value, text) in enumerate(zip(values, texts, strict=True), 1):
            if type(value) in (int, float) and abs(value) < _EXACT_NUMBER_LIMIT:
                sheet.write_number(row, column, value, self._number)
            elif text:
                style = self._unwrapped if row - 1 in repeats else self._text
                self._write_text(sheet, row, column, text, style)
        return set(texts)

    def _write_text(self, sheet: Any, row: int, column: int, text: str, style: object) -> None:
        if len(text) > _CHUNK_LENGTH and len(text.encode("utf-16-le")) > 2 * _MAX_CELL_LENGTH:
            text = self._move_to_overflow(text, f"{sheet.name}!{xl_rowcol_to_cell(row, column)}")
        if text.startswith("<r>"):  # XlsxWriter would take it for its own XML, and not escape it
            sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
        else:
            sheet.write_string(row, column, text, style)

    def _move_to_overflow(self, text: str, cell: str) -> str:
        chunks = [text[start : start + _CHUNK_LENGTH] for start in range(0, len(text), _CHUNK_LENGTH)]
        self.overflow_chunks += [(cell, number, chunk) for number, chunk in enumerate(chunks, 1)]
        return f"[Too long for Excel. The sheet {_OVERFLOW_SHEET} has all of {cell}.]\n{chunks[0]}"
