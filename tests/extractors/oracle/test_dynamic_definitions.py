"""Tables and stored code that PL/SQL creates are known to all other code."""

import pytest

from tests.support.lineage import resolve_graph

TABLES = "CREATE TABLE src (a NUMBER, b NUMBER);\nCREATE TABLE dst (x NUMBER, y NUMBER);\n"
LOAD = "INSERT INTO stage SELECT a, b FROM src;\nINSERT INTO dst SELECT * FROM stage;\n"


def resolve_scripts(directory, *texts):
    for number, text in enumerate((TABLES, *texts)):
        (directory / f"script_{number}.sql").write_text(text)
    return resolve_graph(directory)


@pytest.mark.parametrize(
    "creator",
    [
        "CREATE PROCEDURE p IS BEGIN EXECUTE IMMEDIATE 'CREATE TABLE stage (m NUMBER, n NUMBER)'; END;",
        """CREATE PACKAGE BODY p IS name CONSTANT VARCHAR2(9) := 'stage';
             PROCEDURE run (text VARCHAR2) IS BEGIN EXECUTE IMMEDIATE text; END;
             PROCEDURE go IS BEGIN
               run('create global temporary table ' || name || CHR(10) || '(m NUMBER, n NUMBER)');
             END;
           END;""",
        """DECLARE text VARCHAR2(99); BEGIN
             text := 'CREATE TABLE stage (m NUMBER,'; text := text || ' n NUMBER)'; EXECUTE IMMEDIATE text;
           END;""",
        "CREATE PROCEDURE p IS BEGIN "
        "EXECUTE IMMEDIATE q'[CREATE TABLE stage AS SELECT 1 m, 2 n FROM dual]'; END;",
    ],
)
def test_a_created_table_has_columns_in_other_files(tmp_path, creator):
    assert resolve_scripts(tmp_path, f"{creator}\n/\n", LOAD).get_field_links() == {
        ("SRC.A", "STAGE.M"),
        ("SRC.B", "STAGE.N"),
        ("STAGE.M", "DST.X"),
        ("STAGE.N", "DST.Y"),
    }


def test_a_message_defines_no_table(tmp_path):
    creator = (
        "BEGIN log_message('Create table failed'); dbms_output.put_line('CREATE TABLE t (a DATE)'); END;"
    )
    assert sorted(resolve_scripts(tmp_path, creator).get_rows("Table", "name")) == [("DST",), ("SRC",)]


def test_created_code_is_a_job_that_other_code_can_call(tmp_path):
    creator = """DECLARE text VARCHAR2(999) := q'[CREATE FUNCTION get_top RETURN NUMBER IS v NUMBER;
                   BEGIN SELECT MAX(a) INTO v FROM src; RETURN v; END;]';
                 BEGIN
                   EXECUTE IMMEDIATE text;
                   EXECUTE IMMEDIATE 'CREATE TRIGGER copy_row AFTER INSERT ON src FOR EACH ROW '
                     || 'BEGIN INSERT INTO dst (y) VALUES (:NEW.b); END;';
                 END;"""
    graph = resolve_scripts(tmp_path, creator, "INSERT INTO dst (x) VALUES (get_top());")
    assert graph.get_field_links() == {("SRC.A", "DST.X"), ("SRC.B", "DST.Y")}
    assert len(graph.get_rows("Interface", "id")) == 2
    assert {("oracle:GET_TOP",), ("oracle:COPY_ROW",)} <= set(graph.get_rows("Job", "id"))
    assert graph.get_findings() == []


def test_a_created_view_and_an_added_column_are_known_in_other_files(tmp_path):
    creator = """CREATE PROCEDURE p IS BEGIN
                   EXECUTE IMMEDIATE 'CREATE OR REPLACE VIEW v AS SELECT 1 k, 2 m, a n FROM src';
                   EXECUTE IMMEDIATE 'ALTER TABLE dst ADD (z NUMBER)';
                 END;"""
    graph = resolve_scripts(tmp_path, creator, "INSERT INTO dst SELECT * FROM v;")
    assert graph.get_field_links() == {("SRC.A", "V.N"), ("V.K", "DST.X"), ("V.M", "DST.Y"), ("V.N", "DST.Z")}
    assert len(graph.get_rows("Interface", "id")) == 2


def test_a_created_synonym_is_known_in_other_files(tmp_path):
    creator = "CREATE PROCEDURE p IS BEGIN EXECUTE IMMEDIATE 'CREATE OR REPLACE SYNONYM s FOR src'; END;"
    graph = resolve_scripts(tmp_path, creator, "INSERT INTO dst (x) SELECT a FROM s;")
    assert graph.get_field_links() == {("SRC.A", "DST.X")}


def test_a_block_renames_a_column(tmp_path):
    script = """INSERT INTO dst (x) SELECT a FROM src;
                BEGIN EXECUTE IMMEDIATE 'ALTER TABLE src RENAME COLUMN a TO c'; END;
                /
                INSERT INTO dst (y) SELECT c FROM src;"""
    assert resolve_scripts(tmp_path, script).get_field_links() == {("SRC.C", "DST.X"), ("SRC.C", "DST.Y")}


@pytest.mark.parametrize("definition", ["", "CREATE TABLE stage (m NUMBER);"])
def test_a_generic_loader_passes_on_the_columns_of_an_undefined_source(tmp_path, definition):
    loader = """DECLARE list VARCHAR2(999); BEGIN
                  SELECT LISTAGG(column_name, ',') INTO list FROM cols@erp WHERE table_name = 'FEED';
                  EXECUTE IMMEDIATE 'INSERT INTO stage (' || list || ') SELECT ' || list || ' FROM feed@erp';
                END;"""
    graph = resolve_scripts(tmp_path, definition + "INSERT INTO dst (x) SELECT m FROM stage;", loader)
    assert graph.get_field_links() == {("FEED.M", "STAGE.M"), ("STAGE.M", "DST.X")}


def test_a_generated_merge_joins_on_the_primary_key(tmp_path):
    code = """
        CREATE TABLE new_rows (k NUMBER, m NUMBER);
        CREATE TABLE all_rows (k NUMBER PRIMARY KEY, m NUMBER);
        DECLARE tests VARCHAR2(99); assignments VARCHAR2(99); BEGIN
          SELECT LISTAGG('t.' || column_name || ' = s.' || column_name, ' AND ') INTO tests
            FROM user_cons_columns f JOIN user_constraints c ON c.constraint_name = f.constraint_name
           WHERE c.table_name = 'ALL_ROWS' AND c.constraint_type = 'P';
          SELECT LISTAGG('t.' || column_name || ' = s.' || column_name, ',') INTO assignments
            FROM user_tab_columns WHERE table_name = 'ALL_ROWS'
             AND column_name NOT IN (SELECT column_name FROM user_cons_columns WHERE table_name = 'ALL_ROWS');
          EXECUTE IMMEDIATE 'MERGE INTO all_rows t USING new_rows s ON (' || tests
            || ') WHEN MATCHED THEN UPDATE SET ' || assignments;
        END;"""
    graph = resolve_scripts(tmp_path, code)
    assert graph.get_field_links() == {("NEW_ROWS.M", "ALL_ROWS.M")}
    assert graph.get_controls() == {("NEW_ROWS.K", "join", "ALL_ROWS"), ("ALL_ROWS.K", "join", "ALL_ROWS")}
