"""Loads whose SQL is built from the rows of a configuration table."""

import random

import pytest

from tests.support.lineage import resolve_graph
from tests.support.scripts import write_scripts

TABLES = """
CREATE TABLE s1 (a NUMBER, b NUMBER);
CREATE TABLE s2 (a NUMBER, b NUMBER);
CREATE TABLE t1 (x NUMBER);
CREATE TABLE t2 (x NUMBER);
CREATE TABLE rule (id NUMBER, source VARCHAR2(30), target VARCHAR2(30), active CHAR(1));
"""
ROWS = """
INSERT INTO rule VALUES (1, 'S1', 'T1', 'Y');
INSERT INTO rule (target, source, id, active) VALUES ('T2', 'S2', 2, 'Y');
INSERT INTO rule VALUES (3, 'S1', 'T2', 'N');
"""
COPY = "EXECUTE IMMEDIATE 'INSERT INTO ' || r.target || ' (x) SELECT a FROM ' || r.source;"
LOOP = f"BEGIN FOR r IN (SELECT * FROM rule WHERE active = 'Y' ORDER BY id) LOOP {COPY} END LOOP; END;"
ACTIVE_LINKS = {("S1.A", "T1.X"), ("S2.A", "T2.X")}
MEASURE = "EXECUTE IMMEDIATE 'SELECT SUM(a) FROM ' || r.source INTO v;"
MEASURING_ROUTINES = """
CREATE PROCEDURE keep (n NUMBER) IS BEGIN INSERT INTO t1 VALUES (n); END;
/
CREATE PROCEDURE measure (name VARCHAR2) IS v NUMBER;
BEGIN EXECUTE IMMEDIATE 'SELECT SUM(a) FROM ' || name INTO v; INSERT INTO t1 VALUES (v); END;
/
CREATE PROCEDURE measure_and_keep (name VARCHAR2) IS v NUMBER;
BEGIN EXECUTE IMMEDIATE 'SELECT SUM(a) FROM ' || name INTO v; keep(v); END;
/
"""
MEASURED_LINKS = {("S1.A", "T1.X"), ("S2.A", "T1.X")}


def resolve_scripts(directory, *texts):
    for number, text in enumerate((TABLES, *texts)):
        (directory / f"script_{number}.sql").write_text(text)
    return resolve_graph(directory)


@pytest.mark.parametrize(
    "code",
    [
        LOOP,
        f"""CREATE PROCEDURE go IS CURSOR c (flag CHAR) IS SELECT * FROM rule WHERE active = flag;
              r c%ROWTYPE;
            BEGIN OPEN c('Y'); LOOP FETCH c INTO r; EXIT WHEN c%NOTFOUND; {COPY} END LOOP; END;""",
        f"""BEGIN FOR r IN (SELECT * FROM rule) LOOP
              CONTINUE WHEN r.active <> 'Y'; BEGIN {COPY} EXCEPTION WHEN OTHERS THEN NULL; END;
            END LOOP; END;""",
        """DECLARE TYPE names IS TABLE OF VARCHAR2(30); s names; t names; BEGIN
             SELECT source, target BULK COLLECT INTO s, t FROM rule WHERE id < 3;
             FOR i IN 1..s.COUNT LOOP
               EXECUTE IMMEDIATE 'INSERT INTO ' || t(i) || ' (x) SELECT a FROM ' || s(i);
             END LOOP;
           END;""",
        """BEGIN FOR r IN (SELECT 'INSERT INTO ' || target || ' (x) SELECT a FROM ' || source text
                           FROM rule WHERE active IN ('Y', 'y'))
           LOOP EXECUTE IMMEDIATE r.text; END LOOP; END;""",
        """CREATE PROCEDURE go (p_id NUMBER) IS s VARCHAR2(30); t VARCHAR2(30); BEGIN
             SELECT source INTO s FROM rule WHERE id = p_id AND active = 'Y';
             SELECT target INTO t FROM rule WHERE id = p_id AND active = 'Y';
             EXECUTE IMMEDIATE 'INSERT INTO ' || t || ' (x) SELECT a FROM ' || s;
           END;""",
        """CREATE PACKAGE BODY pkg IS
             PROCEDURE copy (r rule%ROWTYPE) IS BEGIN """
        + COPY
        + """ END;
             PROCEDURE go IS BEGIN FOR r IN (SELECT * FROM rule WHERE active = 'Y')
             LOOP copy(r); END LOOP; END;
           END;""",
    ],
)
def test_each_selected_row_gives_its_own_links(tmp_path, code):
    assert resolve_scripts(tmp_path, ROWS, f"{code}\n/\n").get_field_links() == ACTIVE_LINKS


@pytest.mark.parametrize(
    "seeds",
    [
        f"PROMPT Don't stop\nBEGIN {ROWS} END;\n/\n",
        "INSERT ALL INTO rule VALUES (1, 'S1', 'T1', 'Y') "
        "INTO rule VALUES (2, 's2', 't2', 'Y') SELECT 1 FROM dual;",
        "INSERT INTO rule SELECT 1, 'S1', 'T1', 'Y' FROM dual "
        "UNION ALL SELECT 2, 'S' || '2', 'T2', 'Y' FROM dual;",
        """MERGE INTO rule r USING (SELECT 1 id, 'S1' s, 'T1' AS t FROM dual
                               UNION SELECT 2, 'S2', 'T2' FROM dual) n
           ON (r.id = n.id) WHEN MATCHED THEN UPDATE SET r.source = n.s
           WHEN NOT MATCHED THEN INSERT (id, source, target, active) VALUES (n.id, n.s, n.t, 'Y');""",
    ],
)
def test_rows_are_read_from_each_kind_of_statement(tmp_path, seeds):
    graph = resolve_scripts(tmp_path, seeds, LOOP)
    assert graph.get_field_links() == ACTIVE_LINKS
    assert graph.get_findings() == []


def test_a_column_mapping_is_joined_per_rule(tmp_path):
    code = """
        CREATE TABLE mapping (rule_id NUMBER, expression VARCHAR2(99), field VARCHAR2(30));
        INSERT INTO mapping VALUES (1, 'a + b', 'x');
        INSERT INTO mapping VALUES (2, 'b', 'x');
        DECLARE fields VARCHAR2(99); expressions VARCHAR2(99); BEGIN
          FOR r IN (SELECT * FROM rule WHERE active = 'Y') LOOP
            SELECT LISTAGG(field, ','), LISTAGG(expression, ',') INTO fields, expressions
              FROM mapping WHERE rule_id = r.id;
            EXECUTE IMMEDIATE 'INSERT INTO ' || r.target || '(' || fields || ') SELECT ' || expressions
              || ' FROM ' || r.source;
          END LOOP;
        END;"""
    expected = {("S1.A", "T1.X"), ("S1.B", "T1.X"), ("S2.B", "T2.X")}
    assert resolve_scripts(tmp_path, ROWS, code).get_field_links() == expected


def test_a_setting_is_looked_up_by_name(tmp_path):
    code = """
        CREATE TABLE setting (name VARCHAR2(30), value VARCHAR2(99));
        INSERT INTO setting VALUES ('SOURCE', 'S2');
        INSERT INTO setting VALUES ('TARGET', 'T1');
        CREATE FUNCTION get_setting (p_name VARCHAR2) RETURN VARCHAR2 IS v VARCHAR2(99); BEGIN
          SELECT value INTO v FROM setting WHERE name = p_name; RETURN v;
        END;
        /
        BEGIN
          EXECUTE IMMEDIATE 'INSERT INTO ' || get_setting('TARGET')
            || ' SELECT a FROM ' || get_setting('SOURCE');
        END;"""
    assert resolve_scripts(tmp_path, code).get_field_links() == {("S2.A", "T1.X")}


@pytest.mark.parametrize("clause", ["NVL(r.text, '')", "COALESCE(r.text, NULL)"])
def test_a_row_without_an_optional_clause_keeps_its_links(tmp_path, clause):
    rows = """
        CREATE TABLE job (source VARCHAR2(30), text VARCHAR2(99));
        INSERT INTO job VALUES ('S1', ' WHERE b > 0');
        INSERT INTO job VALUES ('S2', NULL);"""
    code = f"""BEGIN FOR r IN (SELECT * FROM job) LOOP
                 EXECUTE IMMEDIATE 'INSERT INTO t1 SELECT a FROM ' || r.source || {clause};
               END LOOP; END;"""
    assert resolve_scripts(tmp_path, rows, code).get_field_links() == {("S1.A", "T1.X"), ("S2.A", "T1.X")}


@pytest.mark.parametrize("query", ["user_tables WHERE ", "all_tables t WHERE owner = USER AND t."])
def test_a_loop_over_listed_table_names_gives_the_links_of_each(tmp_path, query):
    code = f"""BEGIN FOR r IN (SELECT table_name FROM {query}table_name IN ('S1', 'S2')) LOOP
                 EXECUTE IMMEDIATE 'INSERT INTO t1 SELECT a FROM ' || r.table_name;
               END LOOP; END;"""
    graph = resolve_scripts(tmp_path, code)
    assert (graph.get_field_links(), graph.get_findings()) == ({("S1.A", "T1.X"), ("S2.A", "T1.X")}, [])


@pytest.mark.parametrize("column", ["COUNT(*)", "MAX(table_name)"])
def test_listed_table_names_decide_no_branch(tmp_path, column):
    code = f"""DECLARE v VARCHAR2(30); BEGIN
                 SELECT {column} INTO v FROM user_tables WHERE table_name IN ('S1');
                 IF v IN ('1', 'S1') THEN INSERT INTO t1 SELECT a FROM s1;
                 ELSE INSERT INTO t2 SELECT a FROM s2; END IF;
               END;"""
    assert resolve_scripts(tmp_path, code).get_field_links() == ACTIVE_LINKS


def test_a_flag_that_code_updates_excludes_no_row(tmp_path):
    graph = resolve_scripts(tmp_path, ROWS, LOOP, "UPDATE rule SET active = 'Y' WHERE id = 3;")
    assert graph.get_field_links() == ACTIVE_LINKS | {("S1.A", "T2.X")}


def test_rows_that_are_added_at_run_time_keep_the_finding(tmp_path):
    graph = resolve_scripts(tmp_path, ROWS, LOOP, "INSERT INTO rule (id) SELECT a FROM s1;")
    assert graph.get_field_links() == ACTIVE_LINKS | {("S1.A", "RULE.ID")}
    assert [kind for kind, _ in graph.get_findings()] == ["dynamic SQL"]


def test_static_writes_stay_if_no_row_takes_their_branch(tmp_path):
    code = f"""BEGIN FOR r IN (SELECT * FROM rule WHERE id < 3) LOOP
                 IF r.active = 'Y' THEN {COPY} ELSE INSERT INTO t1 SELECT b FROM s2; END IF;
               END LOOP; END;"""
    assert resolve_scripts(tmp_path, ROWS, code).get_field_links() == ACTIVE_LINKS | {("S2.B", "T1.X")}


@pytest.mark.parametrize("seed", range(3))
def test_random_rules_give_exactly_their_links(tmp_path, seed):
    generator = random.Random(seed)
    rules = [
        (f"SRC_{generator.randrange(40)}", f"DST_{generator.randrange(40)}", generator.choice("YYN"))
        for _ in range(150)
    ]
    seeds = "".join(f"INSERT INTO rule VALUES {(number, *rule)};\n" for number, rule in enumerate(rules))
    expected = {(f"{source}.A", f"{target}.X") for source, target, active in rules if active == "Y"}
    assert resolve_scripts(tmp_path, seeds, LOOP).get_field_links() == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("DELETE FROM rule WHERE id = 1;", {("S2.A", "T2.X")}),
        ("DELETE rule r WHERE r.source IN ('S2', 'S3') AND active = 'Y';", {("S1.A", "T1.X")}),
        ("TRUNCATE TABLE rule; INSERT INTO rule VALUES (4, 'S2', 'T1', 'Y');", {("S2.A", "T1.X")}),
        ("UPDATE rule SET active = 'N' WHERE id = 2;", {("S1.A", "T1.X")}),
        ("UPDATE rule SET target = 'T1' WHERE id = 2;", {("S1.A", "T1.X"), ("S2.A", "T1.X")}),
    ],
)
@pytest.mark.parametrize("is_migration", [False, True])
def test_later_statements_change_the_rows(tmp_path, change, expected, is_migration):
    scripts = {"V2__rows": ROWS, "V10__change": change} if is_migration else {"rows": ROWS + change}
    graph = resolve_scripts(write_scripts(tmp_path, **scripts), LOOP)
    assert (graph.get_field_links(), graph.get_findings()) == (expected, [])


@pytest.mark.parametrize(
    ("scripts", "expected_kinds"),
    [
        ((ROWS, "DELETE FROM rule WHERE id = 1;", LOOP), ["dynamic SQL"]),
        ((ROWS + "DELETE FROM rule WHERE id = 1 OR source LIKE 'X%';", LOOP), ["dynamic SQL"]),
        ((ROWS, "DELETE FROM rule WHERE id = 9;", LOOP), []),
        (("DELETE FROM rule;" + ROWS, LOOP), []),
        ((f"{ROWS}{LOOP}\n/\nDELETE FROM rule;",), []),
    ],
)
def test_rows_stay_unless_they_are_certainly_deleted_before_use(tmp_path, scripts, expected_kinds):
    graph = resolve_scripts(tmp_path, *scripts)
    assert graph.get_field_links() == ACTIVE_LINKS
    assert [kind for kind, _ in graph.get_findings()] == expected_kinds


@pytest.mark.parametrize(
    "body",
    [
        f"{MEASURE} INSERT INTO t1 VALUES (v);",
        f"{MEASURE} keep(v);",
        """OPEN c FOR 'SELECT a FROM ' || r.source;
           LOOP FETCH c INTO v; EXIT WHEN c%NOTFOUND; UPDATE t1 SET x = v; END LOOP;""",
        "measure(r.source);",
        "measure_and_keep(r.source);",
    ],
)
def test_a_static_write_takes_what_each_row_queries(tmp_path, body):
    declarations = "DECLARE v NUMBER; c SYS_REFCURSOR;"
    code = f"{declarations} BEGIN FOR r IN (SELECT * FROM rule) LOOP {body} END LOOP; END;"
    assert resolve_scripts(tmp_path, ROWS, MEASURING_ROUTINES, code).get_field_links() == MEASURED_LINKS


@pytest.mark.parametrize(
    "code",
    [
        f"DECLARE v NUMBER; BEGIN FOR r IN (SELECT * FROM rule) LOOP {MEASURE} EXIT WHEN v > 0; END LOOP;"
        " keep(v); END;",
        f"""CREATE FUNCTION f RETURN sys.odcinumberlist PIPELINED IS v NUMBER;
            BEGIN FOR r IN (SELECT * FROM rule) LOOP {MEASURE} PIPE ROW (v); END LOOP; END;\n/
            INSERT INTO t1 SELECT column_value FROM TABLE(f);""",
        "BEGIN measure('S1'); measure_and_keep('S2'); END;",
    ],
)
def test_the_result_of_every_row_or_call_is_kept(tmp_path, code):
    assert resolve_scripts(tmp_path, ROWS, MEASURING_ROUTINES, code).get_field_links() == MEASURED_LINKS


@pytest.mark.parametrize(
    "routines",
    [
        [
            f"PROCEDURE copy (r rule%ROWTYPE) IS BEGIN {COPY} END;",
            "PROCEDURE pass (r rule%ROWTYPE) IS BEGIN copy(r); END;",
            "PROCEDURE go IS BEGIN FOR r IN active_rules LOOP pass(r); END LOOP; END;",
        ],
        [
            "FUNCTION get_rules RETURN rules IS l rules; BEGIN\n"
            "  OPEN active_rules; FETCH active_rules BULK COLLECT INTO l; RETURN l; END;",
            "PROCEDURE go IS l rules := get_rules; r rule%ROWTYPE;\n"
            "  PROCEDURE nested IS BEGIN NULL; END;\n"
            f"BEGIN FOR i IN 1..l.COUNT LOOP r := l(i);\n {COPY} END LOOP; END;",
        ],
    ],
)
def test_rows_are_selected_for_dynamic_sql_among_static_routines(tmp_path, routines):
    lines = [
        "CREATE PACKAGE BODY pkg IS TYPE rules IS TABLE OF rule%ROWTYPE;",
        "CURSOR active_rules IS SELECT * FROM rule WHERE active = 'Y';",
        *(f"PROCEDURE idle_{n} IS BEGIN NULL; END;\n\n{text}\n" for n, text in enumerate(routines)),
        "END;\n/\n",
    ]
    assert resolve_scripts(tmp_path, ROWS, "\n".join(lines)).get_field_links() == ACTIVE_LINKS
