"""The CSV reader, for repository tables that a DBA spooled and raw tables from `headwater extract`."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from extractors.extractor import TOOL_NAMES, ExtractionWarning, TableQuery, get_extractor
from extractors.packing import PackedTable
from extractors.raw_extract import RawExtract, Row, build_extract
from extractors.readers import table_queries as shared
from extractors.readers.cells import find_name_variant_warnings, normalize_column, normalize_owners
from extractors.readers.delimited import TEXT_SUFFIXES, DelimitedTable, find_header, read_delimited_table
from extractors.readers.extract_csv import ORIGIN_COLUMNS, get_raw_tables, list_column_names, load_extracts
from extractors.readers.spool_script import END_MARKER, START_MARKER
from extractors.readers.truncation import FileEnding, describe_ending, find_truncated_tables
from extractors.source import Source
from lineage.errors import UnreadableInputError

_SUFFIXES = (*TEXT_SUFFIXES, ".lst")
_MARKER_RANGE = 500  # bytes; a client may write its own messages around the markers
# By raw table, the columns that an extract written by release 0.2.0 lacks.
_NEWER_EXTRACT_COLUMNS = {
    "SNP_MAP_PROP": {"I_MAPPING"},
    "SNP_PLAN_AGENT": {"S_BEGIN_DATE", "S_END_DATE"},
    "SNP_SESSION": {"I_TXT_SESS_MESS"},
    "SNP_STEP_LOG": {"I_TXT_STEP_MESS"},
}


class _TableFormat(NamedTuple):
    """The format of a file: the result of a table query, or a raw table."""

    tool: str
    table: str
    stems: tuple[str, ...]
    required: frozenset[str]
    columns: tuple[str, ...]
    row_type: type[Row] | None = None


class _SpoolFile(NamedTuple):
    origin: str
    columns: frozenset[str]  # those of its header
    records: PackedTable
    ending: FileEnding | None  # None if the spool script wrote it


def detect_table(file_name: str, head: bytes) -> tuple[str, str] | None:
    """The tool and the table that a file holds, by its name or else by its header."""
    table_format = _detect_format(file_name, head)
    return (table_format.tool, table_format.table) if table_format else None


def _has_start_marker(data: bytes) -> bool:
    """Whether the spool script wrote `data`, which is then certain to be whole if it is read."""
    return START_MARKER.encode() in data[:_MARKER_RANGE]


def may_be_truncated(file_name: str, data: bytes) -> bool:
    """Whether Headwater neither spooled nor extracted the file, so that a cut after a row may not show."""
    table_format = _detect_format(file_name, data[:4096])
    return not (_has_start_marker(data) or (table_format and table_format.row_type))


def read_directory(tool: str, files: Iterable[tuple[str, bytes]], source: Source) -> list[RawExtract]:
    """Read one directory's `files`, given as origin and UTF-8 content, for one `tool`.

    Spooled tables form one extract, whose origin is the directory. Raw tables keep their own origins.
    """
    table_queries = {
        table_query.table: table_query for table_query in get_extractor(tool).list_table_queries(source)
    }
    spool_files: dict[str, list[_SpoolFile]] = defaultdict(list)
    extract_files: list[tuple[type[Row], DelimitedTable]] = []
    for origin, data in files:
        table_format = _detect_format(origin, data[:4096])
        if table_format is None or table_format.tool != tool:
            raise UnreadableInputError(
                f"{origin}: neither its name nor its header is that of a table of {tool}"
            )
        content = read_delimited_table(origin, data, table_format.columns)
        is_marked = _has_start_marker(data)
        if is_marked and END_MARKER.encode() not in data[-_MARKER_RANGE:]:
            raise UnreadableInputError(
                f"{origin}: the file is cut off, since its last line is not {END_MARKER!r}"
            )
        if content.columns and (missing := sorted(table_format.required - set(content.columns))):
            raise UnreadableInputError(
                f"{origin}, line {content.header_line}: the header lacks {', '.join(missing)}"
            )
        if table_format.row_type:
            extract_files.append((table_format.row_type, content))
        elif table_query := table_queries.get(table_format.table):
            records = _build_packed_table(table_query, origin, content)
            ending = None if is_marked else describe_ending(data, len(content.line_numbers))
            spool_files[table_format.table].append(
                _SpoolFile(origin, frozenset(content.columns), records, ending)
            )
        del data, content  # before the next file is read
    return load_extracts(tool, extract_files) + (
        [_build_spool_extract(tool, spool_files, source)] if spool_files else []
    )


def _build_spool_extract(tool: str, spool_files: dict[str, list[_SpoolFile]], source: Source) -> RawExtract:
    directory = os.path.dirname(next(iter(spool_files.values()))[0].origin) or "."  # noqa: PTH120
    table_queries = get_extractor(tool).list_table_queries(source)
    if spool_files.keys() <= {table.TABLE for table in get_extractor(tool).tables if table.IS_LOG}:
        # run logs, to go with exports
        table_queries = [item for item in table_queries if item.table in spool_files]
    if missing := [
        f"{shared.to_file_stem(s.table)}.csv"
        for s in table_queries
        if s.required and s.table not in spool_files
    ]:
        raise UnreadableInputError(
            f"{directory} lacks {', '.join(missing)}; `headwater spool {tool}` prints a script for all"
        )
    tables = normalize_owners({s.table: _merge_files(s, spool_files.get(s.table, [])) for s in table_queries})
    warnings = [
        warning
        for s in table_queries
        for warning in _collect_warnings(s, spool_files.get(s.table, []), source)
    ]
    warnings += (
        warning for table, rows in tables.items() for warning in find_name_variant_warnings(table, rows)
    )
    raw = get_extractor(tool).from_repository(
        {**tables, ExtractionWarning.TABLE: shared.to_warning_rows(warnings)}, source
    )
    endings = {
        table: None if files[1:] else files[0].ending
        for table, files in spool_files.items()
        if any(file.ending for file in files)
    }
    truncations = find_truncated_tables(endings, tables, get_extractor(tool).row_references)
    raw = {**raw, ExtractionWarning.TABLE: [*raw.get(ExtractionWarning.TABLE, ()), *truncations]}
    tables.clear()  # or they would be held while the document is packed
    spool_files.clear()
    return build_extract(tool, directory, raw)


def _build_packed_table(table_query: TableQuery, origin: str, content: DelimitedTable) -> PackedTable:
    """Sort the rows, as the database reader does."""
    names = shared.list_query_columns(table_query)
    rows = sorted(zip(*(normalize_column(origin, content, name) for name in names), strict=True))
    # In the dictionary every row names its object. One that does not is a total or a note.
    name_index = next(
        (index for index, name in enumerate(table_query.columns) if name.endswith("NAME")), None
    )
    if name_index is not None and "OWNER" in table_query.columns:
        rows = [row for row in rows if row[name_index]]
    return PackedTable(names, rows)


def _merge_files(table_query: TableQuery, files: list[_SpoolFile]) -> PackedTable:
    """A table may come in several files, and they may overlap."""
    if len(files) == 1:
        return files[0].records
    rows: list[Sequence[str]] = []
    seen_rows: set[Sequence[str]] = set()
    for file in files:
        new_rows = [row for row in file.records.rows if row not in seen_rows]
        rows += new_rows
        seen_rows.update(new_rows)
    return PackedTable(shared.list_query_columns(table_query), sorted(rows, key=tuple))


def _collect_warnings(
    table_query: TableQuery, files: list[_SpoolFile], source: Source
) -> list[ExtractionWarning]:
    if not files:
        return [
            shared.build_missing_table_warning(
                table_query, f"add {shared.to_file_stem(table_query.table)}.csv to the directory"
            )
        ]
    headers = [file.columns for file in files if file.columns]
    warnings = [
        shared.build_missing_column_warning(table_query, c)
        for c in table_query.optional
        if any(c not in h for h in headers)
    ]
    if table_query.fallback and any(
        _get_table_stem(file.origin) == shared.to_file_stem(table_query.fallback) for file in files
    ):
        warnings.append(shared.build_fallback_warning(table_query, source))
    return warnings


def _get_table_stem(file_name: str) -> str:
    """SYS.DBA_VIEWS.csv is DBA_VIEWS."""
    return shared.to_file_stem(PurePath(file_name).stem.rpartition(".")[2])


def _detect_format(file_name: str, head: bytes) -> _TableFormat | None:
    if not file_name.lower().endswith(_SUFFIXES):
        return None
    stem, (formats, known_columns) = _get_table_stem(file_name), _list_formats()
    header = find_header(head, known_columns)
    columns = set(header.columns if header else ())
    is_extract = {"ORIGIN", "ORIGIN_SYSTEM"} <= columns
    candidates = [table_format for table_format in formats if bool(table_format.row_type) == is_extract]
    if name_match := next((table_format for table_format in candidates if stem in table_format.stems), None):
        return name_match

    def score_format(table_format: _TableFormat) -> tuple[int, int, int]:
        match_length = max(
            (len(candidate) for candidate in table_format.stems if f"_{candidate}_" in f"_{stem}_"), default=0
        )
        return match_length, len(columns.intersection(table_format.columns)), -len(table_format.columns)

    best = max(
        (table_format for table_format in candidates if columns and table_format.required <= columns),
        key=score_format,
        default=None,
    )
    # Two or three common headings, such as OWNER and NAME, do not identify a table.
    return (
        best
        if best and (score_format(best)[0] or score_format(best)[1] >= max(3, len(columns) // 10))
        else None
    )


@cache
def _list_formats() -> tuple[list[_TableFormat], frozenset[str]]:
    """Every tool's tables, and all their columns."""
    formats = []
    for tool in TOOL_NAMES:
        for table_query in get_extractor(tool).list_table_queries(Source()):
            stems = tuple(shared.to_file_stem(table) for table in shared.list_candidate_tables(table_query))
            view_variants = tuple(
                f"{p}_{s[4:]}" for s in stems if s[:4] in ("ALL_", "DBA_") for p in ("ALL", "DBA")
            )
            columns = shared.list_query_columns(table_query)
            formats.append(
                _TableFormat(
                    tool, table_query.table, stems + view_variants, frozenset(table_query.columns), columns
                )
            )
        for stem, table in get_raw_tables(tool).items():
            columns = (*ORIGIN_COLUMNS, *list_column_names(table))
            required = frozenset(columns) - _NEWER_EXTRACT_COLUMNS.get(table.TABLE, set())
            formats.append(_TableFormat(tool, table.TABLE, (stem,), required, columns, table))
    return formats, frozenset(column for table_format in formats for column in table_format.columns)
