"""Raw tables as CSV, for `headwater extract`. The files load back as the same extracts."""

import codecs
import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from io import StringIO
from itertools import batched, chain
from pathlib import Path

from msgspec import convert, structs

from extractors.extractor import TOOL_NAMES, ExtractionWarning, get_extractor
from extractors.raw_extract import RawExtract, Row, build_extract
from extractors.readers.delimited import DelimitedTable, find_header
from extractors.readers.table_queries import to_file_stem
from extractors.readers.text import decode_text
from lineage.atomic_write import write_files
from lineage.errors import HeadwaterError

# The columns that identify a row's extract.
ORIGIN_COLUMNS = ("ORIGIN", "ORIGIN_SYSTEM", "ORIGIN_SCHEMA")
# A spreadsheet would run or alter these. A leading apostrophe keeps them text, and is taken off on loading.
_NEEDS_APOSTROPHE = re.compile(r"(?!-\d+\Z)\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|['\t\r\n]")


def get_raw_tables(tool: str) -> dict[str, type[Row]]:
    """Return row types by file stem. The stem of a table that several tools have includes `tool`."""
    tables = {
        to_file_stem(f"{table.TABLE}_{tool.upper()}" if table.IS_SHARED else table.TABLE): table
        for table in get_extractor(tool).tables
        if table is not ExtractionWarning
    }
    return {**tables, f"{ExtractionWarning.TABLE}_{tool.upper()}": ExtractionWarning}


def list_column_names(table: type[Row]) -> list[str]:
    return [field.encode_name for field in structs.fields(table)]


def group_extracts(extracts: list[RawExtract]) -> dict[str, tuple[type[Row], list[RawExtract]]]:
    """By file stem, every raw table's row type and the `extracts` that have rows in it."""
    return {
        stem: (table, [extract for extract in extracts if extract.tool == tool and extract.has_table(table)])
        for tool in TOOL_NAMES
        for stem, table in get_raw_tables(tool).items()
    }


def iter_origin_rows(table: type[Row], extracts: Iterable[RawExtract]) -> Iterator[tuple[object, ...]]:
    """The rows of `table` in `extracts`, each preceded by the values of `ORIGIN_COLUMNS`."""
    for extract in extracts:
        for row in extract.unpack_rows(table):
            yield extract.origin, extract.system, extract.schema, *structs.astuple(row)


def write_csv(extracts: Iterable[RawExtract], directory: Path) -> list[Path]:
    """Write a file for each table that has rows. They replace an earlier extract, and nothing else."""
    tables = {directory / f"{stem}.csv": group for stem, group in group_extracts(list(extracts)).items()}
    if foreign_paths := [path for path in tables if path.exists() and not _is_extract(path)]:
        raise HeadwaterError(
            f"{foreign_paths[0]} was not written by `headwater extract`; choose an empty directory"
        )
    output_tables = {path: content for path, content in tables.items() if content[1]}
    try:
        directory.mkdir(parents=True, exist_ok=True)
        write_files({path: _encode_csv(*content) for path, content in output_tables.items()})
        for path in tables.keys() - output_tables.keys():
            path.unlink(missing_ok=True)
    except OSError as error:
        raise HeadwaterError(f"can't write {error.filename or directory}: {error.strerror}") from None
    return list(output_tables)


def load_extracts(tool: str, files: Iterable[tuple[type[Row], DelimitedTable]]) -> list[RawExtract]:
    extracts: dict[tuple[str, ...], dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for table, file in files:
        for cells in file.iter_rows():
            row = {column: _unescape_cell(cell) for column, cell in cells.items()}
            key = tuple(row.get(column, "") for column in ORIGIN_COLUMNS)
            extracts[key][table.TABLE].append(convert(row, table, strict=False))
    return [_build_extract(tool, tables, *key) for key, tables in sorted(extracts.items())]


def _build_extract(
    tool: str, tables: Mapping[str, list[Row]], origin: str, system: str, schema: str
) -> RawExtract:
    return structs.replace(build_extract(tool, origin, tables), system=system, schema=schema)


def _encode_csv(table: type[Row], extracts: list[RawExtract]) -> Iterator[bytes]:
    rows: Iterable[Iterable[str]] = (map(_escape_cell, row) for row in iter_origin_rows(table, extracts))
    yield codecs.BOM_UTF8  # Excel needs it
    for batch in batched(chain([[*ORIGIN_COLUMNS, *list_column_names(table)]], rows), 1000, strict=False):
        buffer = StringIO()
        csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(batch)
        yield buffer.getvalue().encode()


@lru_cache(1 << 14, typed=True)  # most cells repeat
def _escape_cell(value: object) -> str:
    text = str(value)
    return f"'{text}" if _NEEDS_APOSTROPHE.match(text) or text.startswith("SQL>") else text


def _unescape_cell(cell: str) -> str:
    """Remove only an apostrophe that `_escape_cell` would add. Any other is part of the value."""
    return cell[1:] if cell.startswith("'") and _escape_cell(cell[1:]) == cell else cell


def _is_extract(path: Path) -> bool:
    with path.open("rb") as file:
        header = find_header(decode_text(str(path), file.read(4096), errors="ignore").utf8, ORIGIN_COLUMNS)
    return header is not None and set(ORIGIN_COLUMNS) <= set(header.columns)
