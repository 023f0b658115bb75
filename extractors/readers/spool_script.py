"""The script that a DBA runs in SQL*Plus or SQLcl, to write one CSV file per table query.

SQL*Plus can't skip a query whose table or column is missing. So a PL/SQL block first checks what exists, and
writes a second script with only those queries.
"""

import re
from collections.abc import Sequence

from extractors.extractor import TableQuery
from extractors.readers import table_queries as shared

# The first and last line of each file, so that a truncated one is detected. Readers skip them as comments.
START_MARKER, END_MARKER = "# start of spooled rows", "# end of spooled rows"

_SCRIPT = """\
-- Writes the metadata that Headwater reads from {title}, as CSV files in the current directory.
-- It changes nothing in the database and selects no password column. Code is copied as it is stored.
-- Run it as a file, in an empty directory, with SQL*Plus 12.2 or later or with SQLcl:
--   NLS_LANG=.AL32UTF8 sqlplus USER@DATABASE @THIS_FILE
SET ECHO OFF
SET DEFINE OFF
SET VERIFY OFF
SET FEEDBACK OFF
SET TIMING OFF
SET SQLBLANKLINES ON
SET LINESIZE 32767
SET PAGESIZE 50000
SET HEADING ON
SET NUMWIDTH 40
SET NULL ""
SET LONG 2000000000
SET LONGCHUNKSIZE 10000000
SET ARRAYSIZE 100
SET TRIMSPOOL ON
SET SERVEROUTPUT ON SIZE UNLIMITED FORMAT WRAPPED
WHENEVER SQLERROR EXIT FAILURE ROLLBACK
WHENEVER OSERROR EXIT FAILURE ROLLBACK
ALTER SESSION SET NLS_DATE_FORMAT = 'YYYY-MM-DD"T"HH24:MI:SS';
ALTER SESSION SET NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD"T"HH24:MI:SS';
ALTER SESSION SET NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD"T"HH24:MI:SS';
ALTER SESSION SET NLS_NUMERIC_CHARACTERS = '.,';

SPOOL headwater_queries.tmp
DECLARE
  TYPE names IS TABLE OF VARCHAR2(300);
  l_found BOOLEAN := FALSE;

  FUNCTION readable(p_table VARCHAR2, p_column VARCHAR2, p_where VARCHAR2 := NULL) RETURN BOOLEAN IS
  BEGIN
    EXECUTE IMMEDIATE
      'SELECT ' || p_column || ' FROM ' || p_table || NVL(p_where, ' WHERE 1 = 1') || ' AND 1 = 0';
    RETURN TRUE;
  EXCEPTION
    WHEN OTHERS THEN
      IF SQLCODE IN (-904, -942, -980, -1031, -41900) THEN
        RETURN FALSE;
      END IF;
      RAISE;
  END;

  FUNCTION has_all(p_table VARCHAR2, p_columns names) RETURN BOOLEAN IS
  BEGIN
    FOR i IN 1 .. p_columns.COUNT LOOP
      IF NOT readable(p_table, p_columns(i)) THEN
        RETURN FALSE;
      END IF;
    END LOOP;
    RETURN TRUE;
  END;

  -- Writes the query for the first of the tables that can be read.
  PROCEDURE copy_table(
    p_tables names, p_files names, p_required BOOLEAN, p_columns names, p_optional names, p_where VARCHAR2
  ) IS
    l_lead VARCHAR2(10) := 'SELECT ';
  BEGIN
    FOR t IN 1 .. p_tables.COUNT LOOP
      IF has_all(p_tables(t), p_columns) AND readable(p_tables(t), '1', p_where) THEN
        DBMS_OUTPUT.PUT_LINE('SPOOL ' || p_files(t));
        DBMS_OUTPUT.PUT_LINE('PROMPT {start_marker}');
        FOR i IN 1 .. p_columns.COUNT LOOP
          DBMS_OUTPUT.PUT_LINE(l_lead || p_columns(i));
          l_lead := ', ';
        END LOOP;
        FOR i IN 1 .. p_optional.COUNT LOOP
          IF readable(p_tables(t), p_optional(i)) THEN
            DBMS_OUTPUT.PUT_LINE(l_lead || p_optional(i));
            l_lead := ', ';
          END IF;
        END LOOP;
        DBMS_OUTPUT.PUT_LINE('FROM ' || p_tables(t) || p_where || ';');
        DBMS_OUTPUT.PUT_LINE('PROMPT {end_marker}');
        DBMS_OUTPUT.PUT_LINE('SPOOL OFF');
        l_found := TRUE;
        RETURN;
      END IF;
    END LOOP;
    IF p_required THEN
      RAISE_APPLICATION_ERROR(-20001, p_tables(1) || ' is absent, is not granted or lacks a column');
    END IF;
  END;
BEGIN
{calls}
  IF NOT l_found THEN
    RAISE_APPLICATION_ERROR(-20002, 'No table was found: print this script again with --owner SCHEMA');
  END IF;
END;
/
SPOOL OFF

-- Each client knows one of these two settings, and may complain of the other.
SET MARKUP CSV ON DELIMITER , QUOTE ON
SET SQLFORMAT CSV
SET SERVEROUTPUT OFF
SET TERMOUT OFF
ROLLBACK;
SET TRANSACTION READ ONLY;
@headwater_queries.tmp
SET TERMOUT ON
PROMPT Done. Give the CSV files to: headwater run DIR
EXIT ROLLBACK
"""


def build_spool_script(title: str, table_queries: Sequence[TableQuery]) -> str:
    calls = "\n".join(map(_format_copy_call, table_queries))
    return _SCRIPT.format(title=title, calls=calls, start_marker=START_MARKER, end_marker=END_MARKER)


def _format_copy_call(table_query: TableQuery) -> str:
    tables = shared.list_candidate_tables(table_query)
    optional = shared.list_query_columns(table_query)[len(table_query.columns) :]
    arguments = [
        _format_name_list([shared.qualify_table(table_query, table) for table in tables]),
        _format_name_list([f"{shared.to_file_stem(table)}.csv" for table in tables]),
        "TRUE" if table_query.required else "FALSE",
        _format_name_list([shared.quote_identifier(column) for column in table_query.columns]),
        _format_name_list([shared.quote_identifier(column) for column in optional]),
        shared.quote_literal(_wrap_lines(f" WHERE ({table_query.where})")) if table_query.where else "NULL",
    ]
    return "  copy_table(\n    " + ",\n    ".join(arguments) + "\n  );"


def _format_name_list(names: Sequence[str]) -> str:
    return _wrap_lines(f"names({', '.join(map(shared.quote_literal, names))})")


def _wrap_lines(text: str) -> str:
    """SQL*Plus drops lines of over 2,499 characters, so break at spaces outside quotes."""
    lines = [""]
    for word in re.findall(r"""\s*(?:'[^']*'|"[^"]*"|\S)+""", text):
        if len(lines[-1]) + len(word) > 100:
            lines.append("     ")
        lines[-1] += word
    return "\n".join(lines)
