import io
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.oracle import TOOL, rows
from extractors.oracle.analysis.schema.drops import keep_new_statements
from extractors.raw_extract import build_extract
from lineage.errors import UnreadableInputError
from tests.support.lineage import resolve_graph

FIRST_INSERT, SECOND_INSERT = "INSERT INTO b (x) SELECT x FROM a", "INSERT INTO d (x) SELECT x FROM c"
EXPECTED_LINKS = {("A.X", "B.X"), ("C.X", "D.X")}
LAYOUTS = {
    "semicolons": f"{FIRST_INSERT}; {SECOND_INSERT};",
    "slashes": f"{FIRST_INSERT}\n/\n{SECOND_INSERT}\n  /  \n",
    "both": f"{FIRST_INSERT};\n/\n{SECOND_INSERT}",
    "no terminator": f"{FIRST_INSERT}\n\n{SECOND_INSERT}\n",
    "stray quotes": f"PROMPT it's\nREM \"\n{FIRST_INSERT};\npro don't - - -\n{SECOND_INSERT};",
    "commands": (
        f"SET ECHO ON\nCOL x FORMAT a10 -\n  HEADING 'it\nSPOOL a.log\n{FIRST_INSERT};\nCOMMIT; "
        f"{SECOND_INSERT};\nEXIT"
    ),
    "comments": f"/* it's\n/\n*/ {FIRST_INSERT} /* ;\n/\n */; -- it's\n{SECOND_INSERT};",
    "strings": (
        f"{FIRST_INSERT} WHERE y = 'a;\ninsert into z select 1 from "
        f"y;\n' AND z = q'[it's;]';\n{SECOND_INSERT};"
    ),
    "division": f"INSERT INTO b (x) SELECT x\n/\n2 FROM a;\n{SECOND_INSERT};",
    "block": f"BEGIN {FIRST_INSERT}; END;\n/\n{SECOND_INSERT};",
    "block without slash": (
        f"DECLARE n NUMBER; BEGIN IF n = 1 THEN {FIRST_INSERT}; END IF; END;\n{SECOND_INSERT};"
    ),
    "bare routines": (
        f"CREATE PROCEDURE p IS BEGIN {FIRST_INSERT}; END;\nCREATE PROCEDURE q IS BEGIN {SECOND_INSERT}; END;"
    ),
    "no CREATE": (
        f"PROCEDURE p IS BEGIN {FIRST_INSERT}; END;\n/\nPACKAGE BODY k AS BEGIN {SECOND_INSERT}; END;"
    ),
    "nested": f"""CREATE OR REPLACE EDITIONABLE PACKAGE BODY "K" AS
        PROCEDURE p IS FUNCTION f RETURN NUMBER IS BEGIN RETURN CASE WHEN 1 = 1 THEN 1 END; END;
        BEGIN NULL; END; PROCEDURE q IS BEGIN {FIRST_INSERT}; END; END;\nSHOW ERRORS\n{SECOND_INSERT};""",
    "java": (
        f"CREATE JAVA SOURCE NAMED j AS class J {{ char c = '\"'; }};\n/\n{FIRST_INSERT};\n{SECOND_INSERT};"
    ),
    "exec": (
        f"CREATE PROCEDURE p(n NUMBER) IS BEGIN {FIRST_INSERT}; "
        f"END;\n/\nEXEC p(\n1) -- it's\n{SECOND_INSERT};"
    ),
    "variables": f"DEFINE t = 'b'\nDEF s=a\nINSERT INTO &&t (x) SELECT x FROM &s.;\n{SECOND_INSERT};",
    "continuations": f"INSERT INTO b (x, y) SELECT x-\n, 1 FROM a;\n{SECOND_INSERT};",
    "windows": f"-- caf\xe9 \x96\r\n{FIRST_INSERT}\r\n/\r\n{SECOND_INSERT};\r\n\x1a".encode("latin-1"),
    "byte-order mark": f"\ufeff{FIRST_INSERT};\n{SECOND_INSERT};",
}


def read_script(text):
    return build_extract("oracle", "a.sql", TOOL.read_file("a.sql", io.BytesIO(text.encode())))


def list_fields(graph, table, *more):
    field_rows = graph.get_rows("Field", "table_id", "position", "name", *more)
    return [row[2:] if more else row[2] for row in sorted(field_rows) if row[0] == table]


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_links(read, text):
    graph = read(text)
    assert (graph.get_field_links(), graph.get_findings()) == (EXPECTED_LINKS, [])


@pytest.mark.parametrize("later_clause", ["", " WHERE y = 'A'", " WHERE y LIKE '%'"])
@pytest.mark.parametrize("end", [";\n", "\n/\n"])
def test_an_unclosed_quote_affects_only_its_statement(read, later_clause, end):
    graph = read(
        end.join([FIRST_INSERT, "INSERT INTO f (x) SELECT 'oops FROM e", SECOND_INSERT + later_clause, ""])
    )
    assert graph.get_field_links() == EXPECTED_LINKS
    assert graph.get_table_links() == {("A", "B"), ("C", "D"), ("E", "F")}
    assert graph.get_rows("Finding", "name", "line") == [("unparsed SQL", 2 if end == ";\n" else 3)]


@pytest.mark.parametrize("gap", [" --AND x = 1;\n", "\n-- AND x = 1;;\r\n\r\n", "\n\n"])
@pytest.mark.parametrize("command", ["PROMPT *** the view's grants", "SPOOL OFF", "SHOW ERRORS"])
def test_a_command_ends_a_statement_whose_terminator_is_in_a_comment(read, gap, command):
    graph = read(f"{FIRST_INSERT}{gap}{command}\n{SECOND_INSERT};")
    assert (graph.get_field_links(), graph.get_findings()) == (EXPECTED_LINKS, [])


def test_a_column_that_is_named_like_a_command_ends_no_statement(read):
    graph = read("INSERT INTO u (x, y) SELECT x, -- y;\nprompt FROM v WHERE\n\nshow = 1;")
    assert (graph.get_field_links(), graph.get_findings()) == ({("V.X", "U.X"), ("V.PROMPT", "U.Y")}, [])


def test_a_binary_file_is_rejected_with_its_file_name():
    with pytest.raises(UnreadableInputError, match=r"a\.sql.*not a SQL script"):
        TOOL.read_file("a.sql", io.BytesIO(b"PK\3\4\0\0\0\0"))


def test_a_started_script_runs_in_its_callers_schema(read):
    files = {
        "stage.sql": "CONNECT stg/x\n@@inner\n@@shared",
        "inner.sql": "@@one",
        "one.sql": FIRST_INSERT,
        "mart.sql": "ALTER SESSION SET CURRENT_SCHEMA = dw;\n@@shared",
        "shared.sql": SECOND_INSERT,
    }
    assert read(files).get_table_links(ids=True) == {("STG.A", "STG.B"), ("C", "D")}


def test_dictionary_views_belong_to_sys(read):
    graph = read("CONNECT dw/x\nINSERT INTO b (x) SELECT 1 FROM all_tables, v$session, user_orders;")
    assert {a for a, _ in graph.get_table_links(ids=True)} == {
        "SYS.ALL_TABLES",
        "SYS.V$SESSION",
        "DW.USER_ORDERS",
    }


@pytest.mark.parametrize(
    "sql", ["SELECT x \u2014 y FROM a", "SELECT x\u2014y FROM a", "SELECT x FROM a \u2014old"]
)
def test_a_long_dash_is_reported(read, sql):
    assert {kind for kind, _ in read(f"INSERT INTO b (x) {sql};").get_findings()} == {"unparsed SQL"}


def test_the_session_sets_the_default_schema(read):
    graph = read(
        f"CONNECT stg/x@db\n{FIRST_INSERT};\nALTER SESSION SET CURRENT_SCHEMA = dw;\n{SECOND_INSERT};"
    )
    assert graph.get_table_links(ids=True) == {("STG.A", "STG.B"), ("DW.C", "DW.D")}


def test_no_password_is_kept():
    extract = read_script("""CONNECT dw/Tiger1@db
        DEFINE pwd = Tiger1
        CREATE USER u IDENTIFIED BY Tiger1;
        CREATE DATABASE LINK l CONNECT TO u IDENTIFIED BY "Tiger1" USING 'db';
        HOST sqlplus dw/Tiger1@db
        @other.sql Tiger1
        BEGIN EXECUTE IMMEDIATE 'ALTER USER u IDENTIFIED BY Tiger1'; log_on('&pwd');
          DBMS_SCHEDULER.CREATE_JOB('j', 'EXECUTABLE', 'sqlplus dw/Tiger1@db'); END;
        /
    """)
    assert extract.has_table(rows.SchedulerJob)
    assert b"Tiger1" not in b"".join(extract.tables.values())


@pytest.mark.parametrize(
    "row",
    [
        "Insert into T (A,B) values ({0},'Smith; {0}');",
        "INSERT INTO t\n (a, b)\n VALUES\n (s.NEXTVAL, TO_DATE('Smith{0}', 'DD'))\n/",
        "INSERT INTO t (a, b) SELECT {0} a, 'Smith' AS b FROM dual;",
        "INSERT INTO t (a, b) VALUES ({0}, address('Smith', {0}));",
        "INSERT INTO t (a, b) VALUES ({0}, (SELECT id FROM u WHERE name = 'Smith{0}'));",
        "INSERT ALL INTO t VALUES ({0}, 'Smith') INTO t VALUES (NULL, 'Smith') SELECT * FROM dual;",
        "UPDATE t SET b = 'Smith' WHERE a = {0};",
    ],
)
def test_data_inserts_collapse_to_one_statement_without_values(row):
    data = "\n".join(row.format(number) for number in range(300))
    first, last = read_script(f"{data}\n{FIRST_INSERT};").unpack_rows(rows.ScriptStatement)
    assert "Smith" not in first.text
    assert (last.text, last.line_number) == (FIRST_INSERT, data.count("\n") + 2)


def test_rows_of_data_in_a_block_are_masked_too():
    data = "".join(f"INSERT INTO t VALUES ({number}, 'Smith');\n" for number in range(100))
    extract = read_script(f"BEGIN\n{data}{FIRST_INSERT};\nEND;")
    assert b"Smith" not in b"".join(extract.tables.values())
    graph = resolve_graph(extract)
    assert (graph.get_field_links(), len(graph.snapshot["Interface"])) == ({("A.X", "B.X")}, 2)


def test_columns_constraints_and_comments_are_parsed(read):
    graph = read("""
        CREATE TABLE p (id INTEGER PRIMARY KEY);
        CREATE GLOBAL TEMPORARY TABLE "T" (
          "a" NUMBER(10,0) GENERATED ALWAYS AS IDENTITY (START WITH 1) NOT NULL ENABLE,
          b VARCHAR2(30 CHAR) DEFAULT 'x,y' CONSTRAINT nn NOT NULL CHECK (b IN ('a', 'b')),
          hidden NUMBER(*,2) INVISIBLE, c TIMESTAMP WITH TIME ZONE, p_id REFERENCES p ON DELETE SET NULL,
          v AS (hidden * 2) VIRTUAL, SUPPLEMENTAL LOG DATA (ALL) COLUMNS,
          CONSTRAINT pk PRIMARY KEY ("a") USING INDEX (CREATE INDEX i ON t ("a"))
        ) LOB (b) STORE AS (CACHE) PARTITION BY HASH (b) PARTITIONS 4;
        COMMENT ON COLUMN t.b IS 'It''s b';
    """)
    assert list_fields(graph, "T", "type", "is_key", "comment") == [
        ("a", "NUMBER(10)", True, None),
        ("B", "VARCHAR2(30 CHAR)", None, "It's b"),
        ("HIDDEN", "NUMBER(*,2)", None, None),
        ("C", "TIMESTAMP(6) WITH TIME ZONE", None, None),
        ("P_ID", None, None, None),
        ("V", None, None, None),
    ]
    assert graph.get_rows("Table-REFERENCES-Table", "start", "end", "fields") == [("T", "P", "P_ID -> ID")]
    assert graph.get_field_links() == {("T.HIDDEN", "T.V")}


def test_alter_and_comment_statements_apply_across_files(read):
    graph = read(
        {
            "V10.sql": "ALTER TABLE t RENAME COLUMN c TO d; COMMENT ON COLUMN v.a IS 'Seen';",
            "V2.sql": "ALTER TABLE t ADD (c DATE) MODIFY a VARCHAR2(9); ALTER TABLE t DROP COLUMN b;",
            "z.sql": "CREATE TABLE dw.t (a CHAR, b DATE); CREATE VIEW dw.v AS SELECT * FROM t;",
        }
    )
    assert list_fields(graph, "DW.T", "type") == [("A", "VARCHAR2(9)"), ("D", "DATE")]
    assert graph.get_field_links() == {("T.A", "V.A"), ("T.D", "V.D")}
    assert list_fields(graph, "DW.V", "comment") == [("A", "Seen"), ("D", None)]


def test_each_statement_uses_the_table_definition_at_its_position(read):
    graph = read("""
        CREATE TABLE w (a NUMBER); INSERT INTO w SELECT x FROM s; DROP TABLE w;
        CREATE TABLE w (b NUMBER, c NUMBER); INSERT INTO w SELECT y, z FROM s;
        DROP TABLE t; ALTER TABLE w RENAME TO t;
    """)
    assert graph.get_field_links() == {
        ("S.X", "W.A"),
        ("S.Y", "W.B"),
        ("S.Z", "W.C"),
        ("W.B", "T.B"),
        ("W.C", "T.C"),
    }


def test_a_table_function_gives_a_table_its_columns(read):
    graph = read("""
        CREATE TYPE r AS OBJECT (a NUMBER);
        CREATE TYPE rs AS TABLE OF r;
        CREATE FUNCTION f RETURN rs PIPELINED IS
        BEGIN FOR c IN (SELECT x FROM s) LOOP PIPE ROW (r(c.x)); END LOOP; END;
        CREATE TABLE t AS SELECT * FROM TABLE(f());
        COMMENT ON COLUMN t.a IS 'Piped';
        CREATE VIEW v AS SELECT * FROM t;
    """)
    assert graph.get_field_links() == {("S.X", "T.A"), ("T.A", "V.A")}
    assert list_fields(graph, "T", "comment") == [("A", "Piped")]


def test_code_uses_the_nearest_conflicting_table_definition(read):
    graph = read(
        {
            "one/t.sql": "CREATE TABLE t (a NUMBER);",
            "one/load.sql": "INSERT INTO t SELECT x FROM s;",
            "two/t.sql": "CREATE TABLE t (b NUMBER, c NUMBER);",
            "two/load.sql": "INSERT INTO t SELECT y, z FROM s;",
            "all.sql": "@@one/load\n@two/load.sql\n@one/t.sql\n@absent.sql",
        }
    )
    assert graph.get_field_links() == {("S.X", "T.A"), ("S.Y", "T.B"), ("S.Z", "T.C")}
    assert {kind for kind, _ in graph.get_findings()} == {"copies differ", "missing field", "missing job"}
    assert {end for _, end in graph.get_rows("Step-RUNS-Job", "start", "end")} == {
        "oracle:one/load.sql",
        "oracle:two/load.sql",
    }
    assert len(graph.snapshot["Step-PRECEDES-Step"]) == 1


@pytest.mark.parametrize(
    ("change", "declared"),
    [
        ("ALTER TABLE t DROP COLUMN b;", {"DW.T.A"}),
        ("CREATE TABLE t (b DATE);", {"DW.T.B"}),
        ("DROP TABLE t;", set()),
        ("RENAME t TO u;", set()),
    ],
)
def test_a_proposed_change_overrides_the_stored_definition(change, declared):
    stored_extract = msgspec.structs.replace(
        read_script("CREATE TABLE dw.t (a DATE, b DATE);"), origin="held.sql"
    )
    graph = resolve_graph(
        stored_extract, keep_new_statements(msgspec.structs.replace(read_script(change), proposed=True), None)
    )
    assert {
        field for field, is_declared in graph.get_rows("Field", "id", "declared") if is_declared
    } == declared


def test_the_example_flows_through_a_view_a_synonym_and_a_package():
    graph = resolve_graph(Path(__file__).parents[3] / "examples/warehouse")
    assert {
        ("FX_DAILY_RATES.MID_RATE", "EXCHANGE_RATES.RATE_TO_EUR"),
        ("EXCHANGE_RATES.RATE_TO_EUR", "FACT_SALES.REVENUE_EUR"),
        ("FACT_SALES.REVENUE_EUR", "V_CUSTOMER_SALES.REVENUE_EUR"),
        ("V_CUSTOMER_SALES.REVENUE_EUR", "CUSTOMER_VALUE.TIER"),
        ("CUSTOMER_VALUE.REVENUE_EUR", "REBATES.REBATE_EUR"),
        ("REBATES.REBATE_EUR", "CUSTOMER_VALUE.MARGIN_EUR"),
    } <= graph.get_field_links()
    names = [name for (name,) in graph.get_rows("Table", "name")]
    assert len(names) == len(set(names))
    assert [kind for kind, message in graph.get_findings() if "CUSTOMER_VALUE" in message.upper()] == [
        "dynamic SQL"
    ]


WORDS = """CREATE ALTER TABLE VIEW SYNONYM PACKAGE BODY BEGIN END INSERT INTO ALL VALUES SELECT AS
    FOR t ( ) , ; ' "
    /* */ -- / @ & . = EXEC DEFINE CONNECT COMMENT ON COLUMN IS ADD DROP RENAME TO REFERENCES ANALYTIC USING 1
    DBMS_SCHEDULER.CREATE_JOB( 'x' ORGANIZATION EXTERNAL LOCATION wrapped IMMEDIATE -"""
PREFIXES = [
    "",
    "CREATE TABLE t (",
    "ALTER TABLE t",
    "INSERT INTO t",
    "CREATE VIEW",
    "BEGIN",
    "CREATE ANALYTIC VIEW",
]


@given(st.sampled_from(PREFIXES), st.lists(st.sampled_from([*WORDS.split(), "\n", "\n/\n"]), max_size=14))
def test_any_text_is_read_without_an_exception(start, words):
    assert read_script(" ".join([start, *words])).has_table(rows.SqlFile)


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).write_text(text)
    return directory


@pytest.mark.parametrize("name", ["changes/7_Rollback.sql", "undo/7.sql"])
def test_a_rollback_script_drops_no_column(tmp_path, name):
    files = {
        "a.sql": "CREATE TABLE a (x NUMBER); CREATE VIEW v AS SELECT * FROM a;",
        "changes/7.sql": "ALTER TABLE a ADD y NUMBER;",
        name: "ALTER TABLE a DROP COLUMN y;",
    }
    assert resolve_graph(write_files(tmp_path, files)).get_field_links() == {("A.X", "V.X"), ("A.Y", "V.Y")}


def test_exact_copies_of_a_script_are_one_job(tmp_path):
    graph = resolve_graph(write_files(tmp_path, {"jan/load.sql": FIRST_INSERT, "feb/load.sql": FIRST_INSERT}))
    assert graph.get_rows("Job", "id") == [("oracle:load.sql",)]
    graph = resolve_graph(write_files(tmp_path, {"mar/load.sql": SECOND_INSERT}))
    assert sorted(graph.get_rows("Job", "id")) == [("oracle:feb/load.sql",), ("oracle:mar/load.sql",)]
    assert graph.get_field_links() == EXPECTED_LINKS


@pytest.mark.parametrize(
    "text", ["CREATE PROCEDURE [dbo].[p] AS", 'ALTER TABLE a RENAME TO "";', 'RENAME a TO "";']
)
def test_no_table_or_job_has_an_empty_name(text):
    graph = resolve_graph(read_script(f"CREATE TABLE a (x NUMBER);\n{text}"))
    assert all(name for frame in ("Table", "Job") for (name,) in graph.get_rows(frame, "name"))


def test_a_table_named_by_an_unknown_variable_is_reported(read):
    ((kind, message),) = read("INSERT INTO &target (x) SELECT x FROM a;").get_findings()
    assert kind == "unresolved name" and "&TARGET" in message
