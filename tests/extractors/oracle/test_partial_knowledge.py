"""Code whose effect depends on another file or on run time gives links or a finding."""

import pytest

LOAD = "INSERT INTO t (a) SELECT x FROM s;"


def test_the_new_action_of_a_job_from_another_file_is_traced(read):
    graph = read(f"BEGIN DBMS_SCHEDULER.SET_ATTRIBUTE('J', 'job_action', 'BEGIN {LOAD} END;'); END;")
    assert graph.get_field_links() == {("S.X", "T.A")}


@pytest.mark.parametrize(
    ("header", "statement", "expected_kinds"),
    [
        ("context:test", "DROP VIEW v;", ["conditional change"]),
        ("context:test", f"{LOAD}\n--rollback DROP TABLE t;", []),
        ("", "DROP VIEW v;", []),
    ],
)
def test_a_conditional_change_set_that_removes_links_is_a_finding(read, header, statement, expected_kinds):
    graph = read(f"--liquibase formatted sql\n--changeset a:1 {header}\n{statement}")
    assert [kind for kind, _ in graph.get_findings()] == expected_kinds


def test_a_context_attribute_that_a_table_names_is_a_finding(read):
    graph = read(
        "BEGIN FOR r IN (SELECT k, x FROM s) LOOP DBMS_SESSION.SET_CONTEXT('C', r.k, r.x); END LOOP; END;"
    )
    assert [kind for kind, _ in graph.get_findings()] == ["unresolved name"]


def test_a_java_migration_is_a_finding(read):
    graph = read({"V1__load.sql": LOAD, "V2__Fix.java": "class V2__Fix {}", "Other.java": "class Other {}"})
    assert graph.get_findings() == [("external code", "A Flyway migration in Java is not traced.")]


CONTEXT_ROUTINES = """
CREATE PROCEDURE put (n VARCHAR2, v VARCHAR2) IS BEGIN DBMS_SESSION.SET_CONTEXT('C', n, v); END;
/
CREATE FUNCTION get (n VARCHAR2) RETURN VARCHAR2 IS BEGIN RETURN SYS_CONTEXT('C', n); END;
/
CREATE PROCEDURE relay (n VARCHAR2, v VARCHAR2) IS BEGIN put(n, v); END;
/
CREATE PROCEDURE p (name VARCHAR2) IS BEGIN FOR r IN (SELECT k, x FROM s) LOOP {}; END LOOP; END;
"""


@pytest.mark.parametrize(
    ("statement", "expected_count"),
    [
        ("relay('A', r.x); INSERT INTO t (a) VALUES (get('A'))", 0),
        ("put(r.k, r.x)", 1),
        ("relay(r.k, r.x)", 1),
        ("INSERT INTO t (a) VALUES (get(r.k))", 1),
        ("DBMS_SESSION.SET_CONTEXT('C', name, r.x)", 1),
        ("INSERT INTO t (a) VALUES (SYS_CONTEXT('C', name))", 1),
    ],
)
def test_a_context_attribute_that_no_caller_names_is_a_finding(read, statement, expected_count):
    graph = read(CONTEXT_ROUTINES.format(statement))
    assert graph.get_rows("Finding", "code") == [("dynamic-context-attribute",)] * expected_count


@pytest.mark.parametrize(
    ("call", "expected"),
    [("ENABLE('dw.night')", True), ("ENABLE('a, night')", True), ("ENABLE('hr.night')", False)],
)
def test_another_file_may_enable_a_scheduler_job(read, call, expected):
    create = "BEGIN DBMS_SCHEDULER.CREATE_JOB('dw.night', 'PLSQL_BLOCK', 'DELETE FROM t;'); END;"
    graph = read({"create.sql": create, "start.sql": f"BEGIN DBMS_SCHEDULER.{call}; END;"})
    assert dict(graph.get_rows("Job", "name", "scheduled"))["NIGHT"] == expected
    assert not graph.get_findings()


def list_limit_codes(graph):
    return {code for name, code in graph.get_rows("Finding", "name", "code") if name == "limit"}


@pytest.mark.parametrize("caller_count", [30, 31])
def test_a_package_variable_keeps_its_sources_or_has_a_finding(read, caller_count):
    package = """CREATE PACKAGE BODY util IS g NUMBER;
        PROCEDURE put (v NUMBER) IS BEGIN g := v; END;
        PROCEDURE store IS BEGIN INSERT INTO t (a) VALUES (g); END; END;\n/\n"""
    caller = "CREATE PROCEDURE p{} IS v NUMBER; BEGIN SELECT x INTO v FROM s; util.put(v); END;\n/\n"
    graph = read(package + "".join(map(caller.format, range(caller_count))))
    expected = (set(), {"package-variable-limit"}) if caller_count > 30 else ({("S.X", "T.A")}, set())
    assert (graph.get_field_links(), list_limit_codes(graph)) == expected


@pytest.mark.parametrize("length", [2, 12])
def test_a_chain_of_package_variables_keeps_its_source_or_has_a_finding(read, length):
    declarations = "".join(f"g{n} NUMBER;" for n in range(length + 1))
    copies = "".join(f"PROCEDURE c{n} IS BEGIN g{n} := g{n + 1}; END;" for n in range(length))
    graph = read(f"""CREATE PACKAGE BODY p IS {declarations} {copies}
        PROCEDURE init IS BEGIN SELECT x INTO g{length} FROM s; END;
        PROCEDURE store IS BEGIN INSERT INTO t (a) VALUES (g0); END; END;""")
    expected = ({("S.X", "T.A")}, set()) if length == 2 else (set(), {"package-variable-limit"})
    assert (graph.get_field_links(), list_limit_codes(graph)) == expected


@pytest.mark.parametrize(("count", "expected"), [(3, set()), (14, {"recursion-pass-limit"})])
def test_a_recursion_that_is_not_followed_to_its_end_is_a_finding(read, count, expected):
    names = [f"p{n}" for n in range(count)]
    parameters, rotated = ", ".join(f"{name} NUMBER" for name in names), ", ".join([*names[1:], "0"])
    graph = read(f"""CREATE FUNCTION f ({parameters}) RETURN NUMBER IS BEGIN
        IF SYSDATE IS NULL THEN RETURN p0; END IF; RETURN f({rotated}); END;""")
    assert list_limit_codes(graph) == expected
