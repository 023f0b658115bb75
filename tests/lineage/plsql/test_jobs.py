"""Jobs, their interfaces and their order of calls."""

import pytest

from lineage.analysis import StepLink
from lineage.column_lineage import read_field
from lineage.identity import FieldRef, TableRef
from lineage.plsql import (
    StoredCode,
    call_routine,
    create_context,
    declare_unit,
    trace_code,
    trace_stored_code,
)
from lineage.sql import trace_query
from tests.lineage.plsql.program import (
    DEFAULT_NAMESPACE,
    TracedProgram,
    build_catalog,
    collect_field_links,
    collect_table_links,
)

LOGGER = "CREATE PROCEDURE note (text VARCHAR2) IS BEGIN INSERT INTO log VALUES (text); END;\n/\n"
LOADS = "".join(f"CREATE PROCEDURE {name} IS BEGIN DELETE FROM t; END;\n/\n" for name in "abcd")


def build_field_lineage(table, name):
    return read_field(FieldRef(TableRef(DEFAULT_NAMESPACE, table), name), name)


def test_each_routine_is_a_job_and_overloads_keep_their_ids():
    routines = [
        "PROCEDURE run IS PROCEDURE inner_one IS BEGIN NULL; END; BEGIN hidden; END;",
        "PROCEDURE hidden IS BEGIN NULL; END;",
        "PROCEDURE put (v NUMBER := 1) IS BEGIN NULL; END;",
        "PROCEDURE put (v s.a%TYPE, w DATE) IS BEGIN NULL; END;",
        "FUNCTION f (v NUMBER) RETURN NUMBER IS BEGIN RETURN 1; END;",
        "FUNCTION f (w NUMBER) RETURN NUMBER IS BEGIN RETURN 1; END;",
    ]
    specification = "CREATE PACKAGE pkg IS PROCEDURE run; PROCEDURE put (v NUMBER); END;\n/\n"
    for order in (routines, routines[::-1]):
        jobs = TracedProgram(
            f"{specification}CREATE PACKAGE BODY pkg IS {' '.join(order)} BEGIN run; END;"
        ).jobs
        del jobs["script"]
        assert {(job.id, job.kind, job.start.get("routine"), job.calls) for job in jobs.values()} == {
            ("oracle:DW.PKG", "package", None, ("oracle:DW.PKG.RUN",)),
            ("oracle:DW.PKG.RUN", "procedure", "DW.PKG.RUN", ("oracle:DW.PKG.HIDDEN",)),
            ("oracle:DW.PKG.HIDDEN", "procedure", None, ()),
            ("oracle:DW.PKG.PUT(NUMBER)", "procedure", "DW.PKG.PUT", ()),
            ("oracle:DW.PKG.PUT(S.A%TYPE, DATE)", "procedure", None, ()),
            ("oracle:DW.PKG.F(V NUMBER)", "function", None, ()),
            ("oracle:DW.PKG.F(W NUMBER)", "function", None, ()),
        }


@pytest.mark.parametrize("head", ["", "CREATE OR REPLACE EDITIONABLE ", "\ufeffcreate "])
def test_line_numbers_are_offset_by_the_units_start_line(head):
    text = f'{head}PROCEDURE "DW"."Go" IS\r\nBEGIN\r\nINSERT INTO t(x)\r\nVALUES (1);\r\ngone := 1;\r\nEND;'
    (job,) = trace_stored_code(
        StoredCode(DEFAULT_NAMESPACE, "Go", "procedure", text, "go.sql", 10), build_catalog()
    )
    assert (job.location, job.line, job.writes[0].line, job.findings[0].line) == ("go.sql", 10, 12, 14)
    assert job.start == {"routine": 'DW."Go"'}


def test_a_shared_logger_does_not_cross_link_its_callers():
    program = TracedProgram(
        LOGGER + "CREATE PROCEDURE one IS BEGIN FOR e IN (SELECT a, b FROM s) LOOP "
        "note(e.a); note(e.b); END LOOP; END;\n/\n"
        "CREATE PROCEDURE two IS n NUMBER; BEGIN SELECT p INTO n FROM r; note('n = ' || n); END;\n/\n"
        "CREATE PROCEDURE three IS BEGIN note('started'); one; END;"
    )
    assert [(w.target.name, collect_table_links([w])) for w in program["NOTE"].writes] == [("LOG", set())]
    assert [(write.name, write.key) for write in program["ONE"].writes] == [("NOTE", "DW.NOTE")]
    assert collect_field_links(program["ONE"].writes) == {("S.A", "LOG.MSG"), ("S.B", "LOG.MSG")}
    assert collect_field_links(program["TWO"].writes) == {("R.P", "LOG.MSG")}
    assert program["THREE"].writes == ()


def test_package_state_with_one_origin_makes_no_second_interface():
    program = TracedProgram("""CREATE PACKAGE BODY pkg IS g DATE;
        PROCEDURE load IS BEGIN INSERT INTO t (x) VALUES (g); END;
        PROCEDURE go IS BEGIN SELECT day INTO g FROM ctl; load; END; END;""")
    assert collect_field_links(program["PKG.LOAD"].writes) == {("CTL.DAY", "T.X")}
    assert program["PKG.GO"].writes == ()


@pytest.mark.parametrize(
    ("body", "operations"),
    [
        ("EXECUTE IMMEDIATE 'TRUNCATE TABLE t'; {load} {load}", ["replace", "insert"]),
        ("DELETE t; INSERT INTO u (x) VALUES (1); {load}", ["insert", "replace"]),
        ("DELETE FROM t WHERE x = 1; {load}", ["delete", "insert"]),
        ("{load} DELETE FROM t;", ["insert", "delete"]),
        ("IF m = 1 THEN DELETE FROM t; ELSE {load} END IF;", ["delete", "insert"]),
        ("DELETE FROM t; IF m = 1 THEN {load} ELSE {load} END IF;", ["replace", "replace"]),
        ("clear('t'); {load}", ["replace"]),
    ],
)
def test_an_insert_into_an_emptied_table_replaces(body, operations):
    code = body.format(load="INSERT INTO t (x) SELECT a FROM s;")
    clear = (
        "CREATE PROCEDURE clear (name VARCHAR2) IS BEGIN EXECUTE IMMEDIATE 'TRUNCATE TABLE ' || name; END;"
    )
    writes = TracedProgram(f"{clear}\n/\nCREATE PROCEDURE go (m NUMBER) IS BEGIN {code} END;")["GO"].writes
    assert [(write.operation, write.stage) for write in writes] == [(o, i) for i, o in enumerate(operations)]


def test_a_drivers_calls_are_steps_in_order():
    job = TracedProgram(f"""{LOADS}CREATE PROCEDURE go (m NUMBER) IS BEGIN
        a; IF m = 1 THEN b; END IF; FOR i IN 1..2 LOOP c; END LOOP;
        EXCEPTION WHEN OTHERS THEN d; a; RAISE; END;""")["GO"]
    assert [(step.name, step.runs[-1]) for step in job.steps] == [
        ("DW.A", "A"),
        ("DW.B", "B"),
        ("DW.C", "C"),
        ("DW.D", "D"),
        ("DW.A (2)", "A"),
    ]
    assert set(job.links) == {
        StepLink("DW.A", "DW.B", condition="m = 1"),
        StepLink("DW.A", "DW.C", condition="loop"),
        StepLink("DW.B", "DW.C", condition="loop"),
        *(StepLink(f"DW.{name}", "DW.D", "failure", "OTHERS") for name in "ABC"),
        StepLink("DW.D", "DW.A (2)"),
    }


def test_a_step_with_a_swallowed_exception_has_an_always_link():
    job = TracedProgram(
        f"{LOADS}CREATE PROCEDURE go IS BEGIN BEGIN a; EXCEPTION WHEN OTHERS THEN NULL; END; b; END;"
    )["GO"]
    assert job.links == (StepLink("DW.A", "DW.B", "always"),)


def test_calls_through_nested_routines_and_dynamic_blocks_keep_their_order():
    job = TracedProgram(f"""{LOADS}CREATE PROCEDURE go IS PROCEDURE both IS BEGIN b; a; END; BEGIN
        both; EXECUTE IMMEDIATE 'BEGIN c; END;'; dbms_mview.refresh('t, dw.u'); END;""")["GO"]
    assert [step.runs[10:] for step in job.steps] == ["B", "A", "C", "T", "U"]
    assert job.calls == tuple(step.runs for step in job.steps)


def test_triggers_are_scheduled_unless_disabled():
    trigger = "CREATE TRIGGER {} AFTER DELETE OR INSERT ON s {} BEGIN NULL; END;\n/\n"
    program = TracedProgram(trigger.format("one", "") + trigger.format("two", "DISABLE"))
    assert (program["ONE"].scheduled, program["TWO"].scheduled) == (True, False)
    assert (program["ONE"].fired_by, program["ONE"].fired_on) == (
        TableRef(DEFAULT_NAMESPACE, "S"),
        "insert delete",
    )
    assert program["TWO"].fired_by is None


def test_conditions_apply_to_the_write_or_to_single_fields():
    (write,) = TracedProgram("""DECLARE n NUMBER; BEGIN FOR e IN (SELECT a, b FROM s WHERE c > 0) LOOP
        SELECT p INTO n FROM r WHERE k = 1;
        IF e.b > 0 THEN NULL; ELSE INSERT INTO t (x, y) VALUES (e.a, n + 1); END IF; END LOOP; END;""").writes
    assert {condition.expression for condition in write.conditions} == {"c > 0", "NOT (e.b > 0)"}
    assert {name: {c.expression for c in value.conditions} for name, value in write.values.items()} == {
        "X": set(),
        "Y": {"k = 1"},
    }
    assert write.values["Y"].expression == "n + 1\n  where n = p"


def test_unknown_dynamic_sql_names_the_tables_that_it_may_touch():
    (finding,) = TracedProgram("""CREATE PROCEDURE go (name VARCHAR2) IS BEGIN
        EXECUTE IMMEDIATE 'INSERT INTO ' || name || ' SELECT * FROM s JOIN ' || REVERSE('r') || ' USING (k)';
        END;""").findings
    assert (finding.kind, finding.hides, finding.line) == ("dynamic SQL", "tables", 2)
    assert {table.name for table in finding.tables} == {"S", "R"}
    assert "INSERT INTO <NAME> SELECT" in finding.message


def test_a_caller_has_one_finding_for_all_dynamic_sql_of_a_routine():
    program = TracedProgram("""CREATE PROCEDURE fill (name VARCHAR2) IS q VARCHAR2(99); BEGIN
        SELECT MAX(a) INTO q FROM s;
        EXECUTE IMMEDIATE 'DELETE FROM ' || name || ' WHERE x IN (SELECT x FROM ' || q || ')';
        EXECUTE IMMEDIATE 'INSERT INTO ' || name || ' SELECT ' || LENGTH(q) || ' FROM ' || q;
        END;\n/\nCREATE PROCEDURE go IS BEGIN fill('t'); fill('u'); END;""")
    (finding,) = program["GO"].findings
    assert finding.message.startswith("The job calls FILL, which builds SQL. The parts in <>")
    assert {table.name for table in finding.tables} == {"T", "U"}
    assert program["FILL"].findings[1].message.endswith("INSERT INTO <NAME> SELECT ? FROM <MAX(a)>")


def test_selected_ddl_is_no_finding():
    loop = "FOR r IN (SELECT 'DROP INDEX ' || a ddl FROM s) LOOP EXECUTE IMMEDIATE r.ddl; END LOOP;"
    assert not TracedProgram(f"BEGIN {loop} END;").findings


def test_a_specification_without_its_body_is_a_finding():
    program = TracedProgram("CREATE PACKAGE pkg IS PROCEDURE go; END;\n/\nEXEC pkg.go")
    assert [finding.kind for finding in program["PKG"].findings] == ["missing body"]
    assert program["script"].calls == ("oracle:DW.PKG",)


def test_call_routine_returns_result_outputs_and_writes():
    program = TracedProgram("""CREATE FUNCTION f (v NUMBER, w OUT NUMBER) RETURN NUMBER IS BEGIN
        SELECT p INTO w FROM r; INSERT INTO t (x) VALUES (v); INSERT INTO u (x) VALUES (w);
        RETURN v + 1; END;""")
    context = create_context(program.catalog, DEFAULT_NAMESPACE)
    called = call_routine("dw.f", [build_field_lineage("S", "A"), None], context)
    assert (called.job, called.parameters) == ("oracle:DW.F", ("V", "W"))
    assert called.result.sources == build_field_lineage("S", "A").sources
    assert {name: value.sources for name, value in called.outputs.items()} == {
        "W": build_field_lineage("R", "P").sources
    }
    assert collect_field_links(called.writes) == {("S.A", "T.X")}
    assert call_routine("gone", [], context) is None


def test_caller_binds_and_variables_resolve_inside_blocks():
    context = create_context(build_catalog(), DEFAULT_NAMESPACE)
    default_lookup = context.variable
    context.variable = lambda name: build_field_lineage("S", "B") if name == ("#V",) else default_lookup(name)
    code = "DECLARE n NUMBER := #V; BEGIN INSERT INTO t VALUES (:a, n, #V); END;"
    traced = trace_code(code, context, {"A": build_field_lineage("S", "A")})
    assert collect_field_links(traced.writes) == {("S.A", "T.X"), ("S.B", "T.Y"), ("S.B", "T.Z")}
    assert context.findings == []


def test_the_functions_of_a_query_are_collected_as_calls():
    program = TracedProgram("CREATE FUNCTION f (v NUMBER) RETURN NUMBER IS BEGIN RETURN 1; END;")
    context = create_context(program.catalog, DEFAULT_NAMESPACE)
    assert trace_query("SELECT f(a) FROM s", context).columns[0][1].sources == frozenset()
    assert trace_code("", context).calls == ("oracle:DW.F",)


def test_a_cached_summary_still_records_its_lookups():
    catalog = build_catalog()
    texts = {
        "F": "FUNCTION f RETURN NUMBER IS v r%ROWTYPE; BEGIN SELECT a INTO v.p FROM s; RETURN v.p; END;",
        "ONE": "PROCEDURE one IS BEGIN INSERT INTO t (x) VALUES (f); END;",
    }
    units = [
        StoredCode(DEFAULT_NAMESPACE, name, text.split()[0].lower(), text) for name, text in texts.items()
    ]
    for code in units:
        declare_unit(code, catalog)
    recorded_keys = []
    for _ in range(2):
        with catalog.track_dependencies() as keys:
            trace_stored_code(units[1], catalog)
        recorded_keys.append(keys)
    assert recorded_keys[0] == recorded_keys[1] >= {("stored code", "F"), ("table", "R"), ("table", "S")}


def test_a_triggers_when_controls_its_writes():
    trigger = "CREATE TRIGGER tr AFTER UPDATE ON s FOR EACH ROW WHEN (new.a > old.b) BEGIN DELETE t; END;"
    (write,) = TracedProgram(trigger).writes
    assert [{field.name for field in condition.fields} for condition in write.conditions] == [{"A", "B"}]


def test_a_first_call_that_is_conditional_follows_a_start_step():
    body = "IF m = 0 THEN RETURN; END IF; a; b;"
    job = TracedProgram(f"{LOADS}CREATE PROCEDURE go (m NUMBER) IS BEGIN {body} END;")["GO"]
    assert [step.kind for step in job.steps] == ["start", "call", "call"]
    assert job.links == (StepLink("BEGIN", "DW.A", condition="NOT (m = 0)"), StepLink("DW.A", "DW.B"))


def test_invalid_alternatives_of_one_dynamic_statement_give_one_finding():
    program = TracedProgram("""CREATE PROCEDURE go (n NUMBER) IS
        text VARCHAR2(200) := 'INSERT INTO t (x) SELECT a FROM s WHERE b = 1'; connector VARCHAR2(9);
      BEGIN
        IF n > 0 THEN connector := ' AND'; END IF;
        IF n > 1 THEN text := text || connector || ' c = 1'; END IF;
        IF n > 2 THEN text := text || connector || ' k = 1'; END IF;
        EXECUTE IMMEDIATE text;
      END;""")
    assert collect_field_links(program.writes) == {("S.A", "T.X")}
    assert [(finding.code, finding.line) for finding in program.findings] == [("unparsed-expression", 7)]
