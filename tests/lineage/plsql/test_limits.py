"""Malformed and pathological PL/SQL is traced in bounded time and memory, without exceptions."""

from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lineage.analysis import Job
from lineage.column_lineage import ColumnLineage
from lineage.plsql.abstract_values.templates import (
    MAX_TEMPLATES,
    Placeholder,
    StringTemplate,
    merge_alternatives,
)
from lineage.plsql.program_index.summaries import MAX_TEMPLATE_CALL_DEPTH
from lineage.plsql.statements import routines
from lineage.sql import tokenize
from tests.lineage.plsql.case_files import CASES, get_case_code
from tests.lineage.plsql.program import TracedProgram, collect_field_links, collect_source_tables

SAMPLES = [get_case_code(case) for case in CASES.values()]
WORDS = sorted({word for sample in SAMPLES for word in sample.split()} | set("'\"();:<>/$.,%@"))


@pytest.fixture
def traced(monkeypatch):
    """The routines that are traced, once for each time."""
    requests, summary = [], routines._compute_summary
    monkeypatch.setattr(
        routines, "_compute_summary", lambda *arguments: requests.append(arguments[1]) or summary(*arguments)
    )
    return requests


def has_valid_table_ids(program):
    jobs = list(program.jobs.values())
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(jobs), type=list[Job]) == jobs
    return all(
        "\0" not in table.id and "HOLE$" not in table.id
        for w in program.writes
        for table in collect_source_tables(w)
    )


def apply_edits(sample, edits):
    tokens = tokenize(sample)
    starts = [0, *(tokens.get_span(index)[0] for index in range(1, len(tokens))), len(sample)]
    fragments = [sample[start:end] for start, end in pairwise(starts)]
    for index, deleted_count, word in edits:
        index %= len(fragments) + 1
        fragments[index : index + deleted_count] = [f"{word} "]
    return "".join(fragments)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 500), st.integers(0, 4), st.sampled_from(["", *WORDS])), max_size=4),
)
def test_damaged_code_is_traced_without_a_crash(sample, edits):
    assert has_valid_table_ids(TracedProgram(apply_edits(sample, edits)))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(
        ["", "BEGIN", "CREATE PACKAGE BODY p IS", "CREATE TRIGGER t", "CREATE TYPE t AS OBJECT ("]
    ),
    st.lists(st.sampled_from(WORDS), max_size=30),
)
def test_any_token_sequence_is_traced_without_a_crash(head, words):
    assert has_valid_table_ids(TracedProgram(" ".join((head, *words))))


@pytest.mark.parametrize(
    "body",
    [
        "BEGIN " * 500 + "NULL;" + " END;" * 500,
        "IF 1 = 1 THEN " * 500 + "NULL;" + " END IF;" * 500,
        "v := " + "(" * 500 + "1" + ")" * 500 + ";",
        "v := " + "CASE WHEN 1 = 1 THEN " * 300 + "1" + " END" * 300 + ";",
    ],
    ids=["blocks", "branches", "parentheses", "cases"],
)
def test_nesting_past_the_limit_is_a_finding_and_tables_are_still_linked(body):
    program = TracedProgram(
        f"CREATE PROCEDURE go IS v NUMBER; BEGIN {body} INSERT INTO t SELECT a, b, c FROM s; END;"
    )
    assert ["nested more than" in finding.message for finding in program.findings] == [True]
    assert [
        (write.target.name, {t.name for t in collect_source_tables(write)}) for write in program.writes
    ] == [("T", {"S"})]


def test_deeply_nested_loops_take_few_passes():
    loops = "".join(f"FOR i{n} IN 1..9 LOOP v := v + 1; text := text || 'x'; " for n in range(20))
    body = f"{loops} INSERT INTO t (x) VALUES (v); SELECT a INTO v FROM s; {'END LOOP; ' * 20}"
    program = TracedProgram(f"DECLARE v NUMBER; text CLOB; BEGIN {body} END;")
    assert (collect_field_links(program.writes), program.findings) == ({("S.A", "T.X")}, [])


def test_diamond_call_graphs_trace_each_routine_about_once(traced):
    function = "CREATE FUNCTION f{} (v NUMBER) RETURN NUMBER IS BEGIN RETURN {}; END;\n/\n"
    chain = [function.format(n, f"f{n + 1}(v + 1) * f{n + 1}(v - 1)") for n in range(300)]
    program = TracedProgram(
        "".join((*chain, function.format(300, "v"), "INSERT INTO t (x) SELECT f0(a) FROM s"))
    )
    assert (collect_field_links(program.writes), program.findings) == ({("S.A", "T.X")}, [])
    assert len(traced) <= 2 * 301
    assert len(program.writes[0].values["X"].expression) < 2000


def test_mutual_recursion_converges_in_few_iterations(traced):
    calls = " ".join(f"p{n}(v);" for n in range(12))
    procedures = [f"PROCEDURE p{n} (v NUMBER) IS BEGIN {calls} END;" for n in range(1, 12)]
    last = "PROCEDURE p0 (v NUMBER) IS BEGIN INSERT INTO t (x) VALUES (v); p1(v); END;"
    script = "BEGIN FOR e IN (SELECT a FROM s) LOOP pkg.p7(e.a); END LOOP; END;"
    program = TracedProgram(f"CREATE PACKAGE BODY pkg IS {' '.join(procedures)} {last} END;\n/\n{script}")
    assert (collect_field_links(program.writes), program.findings) == ({("S.A", "T.X")}, [])
    assert len(traced) <= 12 * 10


def test_exponentially_growing_strings_and_objects_are_bounded():
    doubling = (
        "text := text || text; o := pair(o, o); IF SYSDATE > d THEN text := text || ' OR 1 = 1'; END IF; "
    )
    program = TracedProgram(f"""CREATE TYPE pair AS OBJECT (one pair, two pair);\n/
        DECLARE text CLOB := 'SELECT 1 FROM s'; o pair; d DATE; BEGIN
        SELECT a INTO o.one FROM s; {doubling * 60} EXECUTE IMMEDIATE text;
        INSERT INTO t (x) VALUES (o.one); END;""")
    assert collect_field_links(program.writes) == {("S.A", "T.X")}
    assert "dynamic SQL" in {finding.kind for finding in program.findings}


def test_recursion_with_a_growing_string_argument_terminates():
    program = TracedProgram("""CREATE PROCEDURE go (text VARCHAR2) IS BEGIN
        EXECUTE IMMEDIATE 'DELETE FROM ' || text; go(text || 'a'); go(text || 'b'); END;\n/\nEXEC go('t')""")
    assert {"T", "TA", "TB"} <= {write.target.name for write in program.writes}
    assert {finding.kind for finding in program["script"].findings} == {"dynamic SQL"}


def test_recursive_calls_are_not_traced_for_each_combination_of_literals(traced):
    tests = " ".join(f"IF p{n} IS NULL THEN x := {n}; END IF;" for n in range(5))
    calls = " ".join(
        f"put({', '.join('NULL' if n == index else f'p{n}' for n in range(5))});" for index in range(5)
    )
    program = TracedProgram(f"""CREATE PACKAGE BODY page IS x NUMBER;
        PROCEDURE put({", ".join(f"p{n} NUMBER" for n in range(5))}) IS BEGIN
        {tests} INSERT INTO t (x) SELECT a + p0 FROM s; IF SYSDATE > d THEN {calls} END IF; END; END;""")
    assert collect_field_links(program.writes) == {("S.A", "T.X")}
    assert len(traced) <= 10


def test_a_heavy_routine_without_sql_is_not_traced_for_each_caller(traced):
    body = " ".join(f"IF style = {n} THEN lines({n}) := text; END IF;" for n in range(40))
    calls = " ".join(f"page.put({n}, r.a);" for n in range(20))
    program = TracedProgram(f"""CREATE PACKAGE page IS TYPE list IS TABLE OF CLOB; lines list; END;\n/
        CREATE PACKAGE BODY page IS PROCEDURE put(style NUMBER, text CLOB) IS BEGIN {body} END; END;\n/
        BEGIN FOR r IN (SELECT a FROM s) LOOP {calls} END LOOP;
        INSERT INTO t (x) VALUES (page.lines(3)); END;""")
    assert collect_field_links(program.writes) == {("S.A", "T.X")}
    assert len(traced) <= 5


@pytest.mark.parametrize(
    ("line", "is_tracked"), [("0 0 m\n", False), ("", False), ("_2", True), (" OR (a = 1)", True)]
)
def test_only_sql_and_names_keep_their_alternatives_past_the_limit(line, is_tracked):
    arms = [
        (n, (StringTemplate((line, Placeholder(ColumnLineage(f"v{n}")))),)) for n in range(MAX_TEMPLATES + 1)
    ]
    assert len(merge_alternatives(arms, None)) == (MAX_TEMPLATES + 1 if is_tracked else 0)


def test_many_guard_conditions_are_merged_and_keep_every_field():
    steps = "".join(f"SELECT a INTO v FROM s{n}; IF v > {n} THEN RETURN; END IF;" for n in range(200))
    program = TracedProgram(
        f"CREATE PROCEDURE p IS v NUMBER; BEGIN {steps} INSERT INTO t (x) VALUES (1); END;"
    )
    (write,) = program.writes
    assert {field.table.name for condition in write.conditions for field in condition.fields} == {
        f"S{n}" for n in range(200)
    }
    assert len(write.conditions) < 50


def test_conditions_do_not_multiply_along_calls():
    levels = "".join(
        f"""FUNCTION f{n + 1} (i NUMBER) RETURN NUMBER IS v NUMBER; BEGIN
        SELECT a INTO v FROM s{n} WHERE b = i; RETURN f{n}(v) + f{n}(i + 1); END;"""
        for n in range(30)
    )
    program = TracedProgram(
        f"""CREATE PACKAGE BODY k IS FUNCTION f0 (i NUMBER) RETURN NUMBER IS v NUMBER; BEGIN
        SELECT a INTO v FROM s WHERE b = i; RETURN v; END; {levels}
        PROCEDURE p IS BEGIN INSERT INTO t (x) VALUES (f30(1)); END; END;"""
    )
    (write,) = program.writes
    assert {table.name for table in collect_source_tables(write)} == {"S", *(f"S{n}" for n in range(30))}
    assert len(write.values["X"].conditions) < 50


@pytest.mark.parametrize("order", [list, reversed])
def test_specialized_trace_is_shared_between_call_depths_below_the_limit(traced, order):
    relay = "CREATE PROCEDURE p{} (text VARCHAR2) IS BEGIN p{}(text); END;"
    units = [
        "CREATE PROCEDURE p0 (text VARCHAR2) IS BEGIN EXECUTE IMMEDIATE 'DELETE FROM ' || text; END;",
        *(relay.format(n + 1, n) for n in range(7)),
        *(f"CREATE PROCEDURE load{n} IS BEGIN p{n}('t'); END;" for n in range(8)),
    ]
    program = TracedProgram("\n/\n".join(units), order)

    resolved = {job.name for job in program.jobs.values() if any(w.target.name == "T" for w in job.writes)}
    assert resolved == {f"LOAD{n}" for n in range(MAX_TEMPLATE_CALL_DEPTH)}
    assert sum(request.subprogram.name == "P0" for request in traced) == 3  # generic, shared, at the limit
