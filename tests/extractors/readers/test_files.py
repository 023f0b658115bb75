"""File input end to end: encodings, workbooks, archives and malformed files."""

import zipfile
from io import BytesIO
from pathlib import Path
from unicodedata import normalize

import openpyxl
import pytest

from extractors.oracle import TOOL
from extractors.readers import workbooks
from extractors.readers.text import decode_text
from extractors.sheets.rows import ROW_TYPES
from extractors.source import Source
from lineage.errors import UsageError
from lineage.progress import ignore_progress
from pipelines.config import load_config
from pipelines.extract import files
from pipelines.extract.directories import read_files
from tests.support.lineage import read_extracts, resolve_graph

VIEW = "CREATE VIEW v AS SELECT größe AS maß_é FROM t;\n"
LINKS = {("T.GRÖSSE", "V.MASS_É")}
SHEET = "Table,Field,Definition\nV,A,Größe in €\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def read_directory(directory, **settings):
    return read_files("files", Source(path=str(directory), **settings), directory, {}, [], ignore_progress)


def read_sheet_rows(path, kind="dictionary"):
    (extract,) = read_extracts(path)
    return extract.unpack_rows(ROW_TYPES[kind])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_text_input_is_decoded_in_every_common_encoding(tmp_path, encoding):
    texts = {
        "view.sql": VIEW,
        "sheet.csv": SHEET,
        "log.csv": "time,user,sql\n2026-03-01 10:00:00,zoë,select a from t\n",
        "values.prm": "[Global]\n$$City=Zürich\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode(encoding))
    read_result = read_directory(tmp_path)
    assert resolve_graph(tmp_path / "view.sql").get_field_links() == LINKS
    assert [row.definition for row in read_sheet_rows(tmp_path / "sheet.csv")] == ["Größe in €"]
    assert [item.user for log in read_result.logs for item in log.executions] == ["ZOË"]
    assert "Zürich".encode() in b"".join(read_extracts(tmp_path / "values.prm")[0].tables.values())
    assumed = {Path(file).name for part, _ in read_result.records for file in part.assumed}
    assert assumed == (set(texts) if encoding == "cp1252" else set())


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("-- счёт".encode()[:-1], "-- счё"),  # the head of a file
        (b"SELECT a+AMT-b FROM t", "SELECT a+AMT-b FROM t"),  # also valid UTF-7
        ("-- 顧客の残高を計算する".encode("iso2022_jp"), "-- 顧客の残高を計算する"),  # also valid UTF-8
    ],
)
def test_text_that_is_valid_in_several_encodings_is_decoded(data, expected):
    assert decode_text("a.sql", data, errors="ignore").utf8.decode() == expected


def test_a_few_comments_among_much_code_show_the_code_page():
    code = "".join(f"GRANT SELECT, INSERT ON dw.accounts TO role_{index};\n" for index in range(200))
    text = f"{code}COMMENT ON TABLE dw.accounts IS 'Рахунки клієнтів банку';\n{code}"
    assert decode_text("a.sql", text.encode("cp1251")) == (text.encode(), "windows-1251")


def test_a_wrong_code_page_is_tolerated_in_sql_comments_but_rejected_in_csv(tmp_path):
    (tmp_path / "a.sql").write_bytes("-- 顧客、\nCREATE VIEW v AS SELECT a FROM t;".encode("cp932"))
    assert resolve_graph(Source(path=str(tmp_path), encoding="cp1252")).get_field_links() == {("T.A", "V.A")}
    (tmp_path / "b.csv").write_bytes("Table,Definition\nT,顧客、\n".encode("cp932"))
    (error,) = read_directory(tmp_path, encoding="windows-1252").errors.values()
    assert "b.csv, line 2: the text is not windows-1252" in error


def test_decomposed_accents_are_normalized(tmp_path):
    (tmp_path / "view.sql").write_bytes(normalize("NFD", VIEW).encode())
    assert resolve_graph(tmp_path).get_field_links() == LINKS


@pytest.mark.parametrize(
    ("encoding", "name"), [("windows-1250", "ILOŚĆ"), ("ms932", "顧客"), ("cp1251", "ИМЯ")]
)
def test_unicode_is_detected_despite_a_configured_code_page(tmp_path, encoding, name):
    for view, file_encoding in (("a", encoding), ("b", "utf-8"), ("c", "utf-16")):
        (tmp_path / f"{view}.sql").write_bytes(
            f"CREATE VIEW {view} AS SELECT {name} x FROM t;".encode(file_encoding)
        )
    links = resolve_graph(Source(path=str(tmp_path), encoding=encoding)).get_field_links()
    assert links == {(f"T.{name}", f"{view}.X") for view in "ABC"}
    assert not any(part.assumed for part, _ in read_directory(tmp_path, encoding=encoding).records)


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_xls_and_ods_workbooks_are_read(suffix):
    rows = read_sheet_rows(Path(__file__).with_name(f"dictionary.{suffix}"))
    assert [(row.table, row.field, row.definition) for row in rows] == [("V", "A", "Größe"), ("V", "B", "7")]


def write_workbook(path, **tabs):
    book = openpyxl.Workbook()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(path)


def test_a_workbook_may_contain_a_query_log_and_metadata_sheets(tmp_path):
    log = [("time", "user", "sql"), ("2026-03-01 10:00:00", "ann", "select a from t")]
    write_workbook(tmp_path / "all.xlsx", log=log, fields=[("Table", "Definition"), ("T", "Things")])
    assert [len(item.executions) for item in read_directory(tmp_path).logs] == [1]
    assert [row.definition for row in read_sheet_rows(tmp_path)] == ["Things"]


def test_a_label_keeps_its_first_spelling(tmp_path):
    full_width_text = "".join(chr(ord(letter) + 0xFEE0) for letter in "Sales")
    text = f"Area,Parent\nSales,\nA,SALES\nB,Sales.\nC,{full_width_text}\n"
    (tmp_path / "areas.csv").write_bytes(text.encode())
    assert [row.parent for row in read_sheet_rows(tmp_path, "groups")] == ["", "Sales", "Sales", "Sales"]


def write_dictionary(directory, columns):
    for selection in TOOL.list_table_queries(Source()):
        (directory / f"{selection.table}.csv").write_text(",".join((*selection.columns, *selection.optional)))
    header = "OWNER,TABLE_NAME,COLUMN_NAME,COLUMN_ID,DATA_TYPE,DATA_PRECISION,DATA_SCALE\n"
    (directory / "DBA_TAB_COLS.csv").write_bytes((header + columns).encode())


def test_dictionary_typos_are_normalized_or_reported(tmp_path):
    rows = ["DW,T,A,1", "dw,T,B,2.0", "DW.,T,C,\uff13", "\uff24\uff37,T,D,4", "DW,t,E,5"]
    write_dictionary(tmp_path, "".join(f"{row},NUMBER,1.2E+01,2\n" for row in rows))
    graph = resolve_graph(tmp_path)
    fields = {(f"DW.T.{name}", "NUMBER(12,2)") for name in "ABCD"} | {("DW.t.E", "NUMBER(12,2)")}
    assert set(graph.get_rows("Field", "id", "type")) == fields
    assert any("has both DW.T and DW.t" in message for _, message in graph.get_findings())


def test_a_non_numeric_column_id_is_rejected_with_its_line_number(tmp_path):
    write_dictionary(tmp_path, "DW,T,A,n/a,DATE,,\n")
    (error,) = read_directory(tmp_path).errors.values()
    assert error.endswith("DBA_TAB_COLS.csv, line 2: COLUMN_ID 'n/a' is not an integer")


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (
            "DBA_SCHEDULER_JOB_RUN_DETAILS",
            "OWNER,JOB_NAME,STATUS,ACTUAL_START_DATE\nDW,J,SUCCEEDED,2026-03-01\n",
        ),
        ("SNP_SESSION", "SESS_NO,SESS_NAME,SESS_STATUS,SESS_BEG,SCEN_NAME\n1,J,D,2026-03-01,J\n"),
    ],
)
def test_run_logs_need_no_other_table(tmp_path, table, text):
    (tmp_path / f"{table}.csv").write_text(text)
    (extract,) = read_extracts(tmp_path)
    assert extract.count_rows()[table] == 1


def build_nested_zip(depth):
    name, data = "view.sql", VIEW.encode()
    for _ in range(depth):
        with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, data)
        name, data = "inner.zip", packed.getvalue()
    return data


def test_zips_nest_up_to_the_limit(tmp_path):
    (tmp_path / "a.zip").write_bytes(build_nested_zip(files.MAX_ZIP_DEPTH))
    assert resolve_graph(tmp_path).get_field_links() == LINKS
    (tmp_path / "a.zip").write_bytes(build_nested_zip(files.MAX_ZIP_DEPTH + 1))
    assert ["nest deeper" in error for error in read_directory(tmp_path).errors.values()] == [True]


@pytest.mark.parametrize("has_extent", [True, False])
def test_a_workbook_over_the_cell_limit_is_rejected_before_loading(tmp_path, monkeypatch, has_extent):
    monkeypatch.setattr(workbooks, "MAX_CELLS", 1000)
    write_workbook(
        workbook_buffer := BytesIO(), fields=[("Table", "Definition"), *[()] * 50, [None] * 30 + ["x"]]
    )
    with zipfile.ZipFile(workbook_buffer) as old, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name) if has_extent else old.read(name).replace(b"A1:AE52", b"A1"))
    (error,) = read_directory(tmp_path).errors.values()
    assert "past the limit of 1,000 cells" in error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b'[sources.a]\npath = "C:\\exports"', "Windows path in single quotes"),
        (b'[sources.a]\npath = "C:\\temp"', "read as an escape"),
        ("[sources.a]\npath = \u201cx\u201d".encode(), "left double quotation mark"),
        ("[sources.a]\npath =\xa0'x'".encode(), "no-break space"),
        ("[sources.a]\npath = 'x'".encode("utf-16"), "not UTF-8"),
        (b"[sources.a]\npath = 'x'\nencoding = 'ansi-ish'", "sources.a.encoding: no such encoding"),
    ],
)
def test_a_configuration_syntax_error_is_explained(tmp_path, text, message):
    (tmp_path / "h.toml").write_bytes(text)
    with pytest.raises(UsageError, match=message):
        load_config(tmp_path / "h.toml")


def test_keywords_in_the_configuration_may_be_in_any_case(tmp_path):
    (tmp_path / "h.toml").write_text("[sources.a]\ndsn = 'x'\nkind = 'Oracle'\nusage = 'V$SQL'")
    source = load_config(tmp_path / "h.toml").sources["a"]
    assert (source.kind, source.usage) == ("oracle", "v$sql")
