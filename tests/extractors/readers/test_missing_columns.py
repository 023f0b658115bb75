"""The loss of any selected column or table gives an error or a finding, or changes nothing that is read."""

import csv
import io
from datetime import datetime

import pytest
from msgspec.structs import replace

from extractors.extractor import ExtractionWarning, get_extractor
from extractors.raw_extract import build_extract
from extractors.readers.connection import open_connection
from extractors.readers.database import ReadTransaction, read_database
from extractors.readers.spool_files import read_directory
from extractors.readers.spool_script import END_MARKER, START_MARKER
from extractors.readers.table_queries import list_query_columns, to_warning_rows
from extractors.source import Source
from headwater import run_pipeline
from lineage.errors import UnreadableInputError
from testing.opb import build_opb_tables
from tests.extractors.informatica.exports import read_export
from tests.extractors.informatica.repository import EXPORT
from tests.extractors.odi.repository import build_project, build_repository
from tests.extractors.oracle.dictionary import build_dictionary

BUILDERS = {
    "odi": lambda: build_repository(*build_project()),
    "informatica": lambda: build_opb_tables(read_export(EXPORT)),
    "oracle": build_dictionary,
}
# Not reported, because a supported version lacks them or because the fixtures' objects do not depend on them.
UNREPORTED = {
    *(("DBA_USERS", "ORACLE_MAINTAINED"), ("DBA_USERS", ""), ("DBA_MVIEW_LOGS", "")),  # only for filtering
    *(("DBA_XTERNAL_LOC_PARTITIONS", ""), ("DBA_XTERNAL_LOC_SUBPARTITIONS", "")),  # nothing is partitioned
    *(("SNP_MAPPING", "DESCRIPT"), ("SNP_MAPPING", "DESCRIPTION")),  # either is sufficient
    *(("SNP_SESSION", "I_TXT_SESS_MESS"), ("SNP_STEP_LOG", "I_TXT_STEP_MESS")),  # 12c has ERROR_MESSAGE
    ("SNP_SESS_STEP", ""),  # 12c has SNP_SB_STEP
}
NOW = datetime.now().replace(microsecond=0)


def build_tables(tool):
    """Each selected table, with all its columns. One that the fixture leaves empty gets a placeholder row."""
    fixture, tables = BUILDERS[tool](), {}
    for selection in get_extractor(tool).list_table_queries(Source()):
        columns = list_query_columns(selection)
        placeholder = {c: NOW if c.endswith(("_DATE", "_TIME", "_BEG", "_END")) else "1" for c in columns}
        is_piece_table = "TXT_ORD" in columns  # only 10g has rows in these
        rows = fixture.get(selection.table) or ([] if is_piece_table else [placeholder])
        tables[selection.table] = columns, [{column: row.get(column) for column in columns} for row in rows]
    return tables


def find_silent_losses(tables, baseline, read_without):
    """`read_without(table, column)` returns a document; `column` is '' for the whole table."""
    assert [
        gap
        for gap in baseline.unpack_rows(ExtractionWarning)
        if "column" in gap.cause or "not read" in gap.cause
    ] == []
    silent_losses = set()
    for table, (columns, _) in tables.items():
        for column in ("", *columns):
            try:
                result = read_without(table, column)
            except UnreadableInputError as error:
                is_reported = table in str(error)
            else:
                is_reported = any(gap.table_name == table for gap in result.unpack_rows(ExtractionWarning))
                is_reported |= result.digest == baseline.digest
            if not is_reported:
                silent_losses.add((table, column))
    return silent_losses - UNREPORTED


def format_csv(columns, rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


@pytest.mark.parametrize("tool", BUILDERS)
def test_no_csv_column_is_lost_silently(tool):
    tables = build_tables(tool)
    files = {table: format_csv(*content) for table, content in tables.items()}

    def read_without(table, column):
        contents = {name: data for name, data in files.items() if name != table}
        if column:
            columns, rows = tables[table]
            contents[table] = format_csv([other for other in columns if other != column], rows)
        return read_directory(tool, [(f"{name}.csv", data) for name, data in contents.items()], Source())[0]

    assert find_silent_losses(tables, read_without("", ""), read_without) == set()


@pytest.mark.parametrize("tool", BUILDERS)
def test_no_live_column_is_lost_silently(fake_oracle, tool):
    tables, extractor = build_tables(tool), get_extractor(tool)
    source = fake_oracle.create_tables(
        {name: rows for name, (_, rows) in tables.items()},
        columns={name: columns for name, (columns, _) in tables.items()},
        kind=tool,
    )
    selections = {selection.table: selection for selection in extractor.list_table_queries(source)}
    complete = read_database(source, list(selections.values()))

    def build_document(selected):
        return build_extract(tool, "", extractor.from_repository(selected, source))

    def read_without(table, column):
        """Reads only the changed table again, to keep the test fast."""
        fake_oracle.db.execute(f'ALTER TABLE READER."{table}" RENAME TO original')
        if column:
            fake_oracle.db.execute(
                f'CREATE TABLE READER."{table}" AS SELECT * EXCLUDE ("{column}") FROM READER.original'
            )
        try:
            transaction, selection = ReadTransaction(cursor, source), replace(selections[table], fallback="")
            gaps = to_warning_rows(transaction.check_access([selection]))
            return build_document(
                {**complete, table: transaction.read_table(selection), ExtractionWarning.TABLE: gaps}
            )
        finally:
            fake_oracle.db.execute(f'DROP TABLE IF EXISTS READER."{table}"')
            fake_oracle.db.execute(f'ALTER TABLE READER.original RENAME TO "{table}"')

    with open_connection(source) as connection, connection.cursor() as cursor:
        assert find_silent_losses(tables, build_document(complete), read_without) == set()


def find_truncations(tool, files):
    (extract,) = read_directory(tool, [(f"{name}.csv", data) for name, data in files.items()], Source())
    causes = (warning.cause for warning in extract.unpack_rows(ExtractionWarning))
    return [cause.partition(" ")[0] for cause in causes if "cut off" in cause]


@pytest.mark.parametrize(
    ("tool", "table"),
    [
        ("oracle", "DBA_VIEWS"),
        *(("odi", f"SNP_MAP_{name}") for name in ("EXPR", "ATTR", "CP", "COMP", "PROP", "REF")),
        *(("informatica", f"OPB_{name}") for name in ("WIDGET", "WIDGET_INST", "WIDGET_FIELD", "EXPRESSION")),
    ],
)
def test_a_csv_file_that_lacks_referenced_rows_is_reported(tool, table):
    fixture = BUILDERS[tool]()
    fixture["DBA_OBJECTS"] = [
        {"OWNER": view["OWNER"], "OBJECT_NAME": view["VIEW_NAME"], "OBJECT_TYPE": "VIEW"}
        for view in fixture.get("DBA_VIEWS", ())
    ]
    tables = {name: (columns, fixture.get(name, [])) for name, (columns, _) in build_tables(tool).items()}
    files = {name: format_csv(*content) for name, content in tables.items()}
    assert find_truncations(tool, files) == []
    columns, rows = tables[table]
    first_half = format_csv(columns, rows[: len(rows) // 2])
    assert find_truncations(tool, files | {table: first_half}) == [table]
    assert find_truncations(tool, files | {table: first_half, f"{table}_2": first_half}) == [table]


@pytest.mark.parametrize(
    ("row_count", "ending", "other_ending", "expected"),
    [
        (999, "\n", "\n", []),
        (1000, "\n", "\n", ["DBA_TABLES"]),
        (9, "", "", []),
        (9, "", "\n", ["DBA_TABLES"]),
        (9, "\n", "\n\n9 rows selected.\n", ["DBA_TABLES"]),
    ],
)
def test_a_csv_file_with_a_suspicious_end_is_reported(row_count, ending, other_ending, expected):
    def format_file(header, row, count, end):
        return ("\n".join([header, *map(row.format, range(count))]) + end).encode()

    files = {
        "DBA_TABLES": format_file("OWNER,TABLE_NAME", "DW,T{}", row_count, ending),
        "DBA_TAB_COLS": format_file("OWNER,TABLE_NAME,COLUMN_NAME,COLUMN_ID", "DW,T{},A,1", 9, other_ending),
        "DBA_OBJECTS": format_file("OWNER,OBJECT_NAME,OBJECT_TYPE", "DW,T{},TABLE", 9, other_ending),
    }
    assert find_truncations("oracle", files) == expected


@pytest.mark.slow
@pytest.mark.parametrize("is_marked", [False, True])
def test_a_run_counts_the_csv_files_with_no_end_marker(tmp_path, is_marked):
    text = "OWNER,TABLE_NAME,COLUMN_NAME,COLUMN_ID\nDW,T,A,1\n"
    (tmp_path / "dba_tab_cols.csv").write_text(f"{START_MARKER}\n{text}{END_MARKER}\n" if is_marked else text)
    for _ in ("read", "unchanged"):
        summary = run_pipeline([tmp_path], workspace=tmp_path / ".headwater")
        assert [source.unmarked_files for source in summary.sources] == [not is_marked]
