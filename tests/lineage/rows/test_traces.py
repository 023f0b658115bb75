"""Row traces of small warehouses. The queries run in DuckDB on the state after the loads."""

from decimal import Decimal

import duckdb
import pytest

from lineage.errors import UsageError
from lineage.rows import size_limit
from lineage.sql.rows.parsing import parse_query
from tests.support.row_traces import RowTracer

SOURCES = """
CREATE TABLE src (id NUMBER(5) PRIMARY KEY, grp NUMBER(5), amt NUMBER(9,3));
CREATE TABLE dim (grp NUMBER(5), name VARCHAR2(9));
CREATE TABLE tgt (id NUMBER(5), name VARCHAR2(9), amt NUMBER(9,1));
"""
ROWS = {
    "src(id, grp, amt)": "(1, 10, 1.26), (2, 10, 2.0), (3, 20, 1.26), (4, NULL, 7.0)",
    "dim(grp, name)": "(10, 'a'), (20, 'b'), (NULL, NULL)",
    "tgt(id, name, amt)": "(1, 'a', 1.3), (2, 'a', 2.0), (3, 'b', 1.3), (4, NULL, 7.0)",
}
LOAD = "INSERT INTO tgt SELECT s.id, d.name, s.amt FROM src s LEFT JOIN dim d ON d.grp = s.grp"


@pytest.fixture
def trace(tmp_path):
    def trace_script(script, condition, table="TGT", rows=None, **options):
        """By table, the precision and the first value of each row found."""
        (tmp_path / "load.sql").write_text(SOURCES + script)
        tracer, connection = RowTracer(tmp_path), duckdb.connect(config={"threads": 1})
        for name, values in (ROWS | (rows or {})).items():
            connection.execute(f"CREATE TABLE {name.partition('(')[0]} AS FROM (VALUES {values}) {name}")
        trace_script.steps = tracer.trace_rows(table, condition, **options)
        for step in trace_script.steps.values():
            assert not step.sql or parse_query(step.sql)
        return {
            name: (
                step.precision,
                step.sql and sorted((row[0] for row in connection.execute(step.sql).fetchall()), key=str),
            )
            for name, step in tracer.trace_rows(table, condition, dialect="duckdb", **options).items()
        }

    return trace_script


def wrap_procedure(body, declarations="", name="p"):
    return f"CREATE PROCEDURE {name} (p_id NUMBER) IS {declarations} BEGIN {body} END;\n/\n"


def test_value_rounded_by_the_target_is_found(trace):
    assert trace(f"{LOAD};", "amt = 1.3") == {"SRC": ("exact", [1, 3]), "DIM": ("exact", [10, 20])}


def test_unmatched_outer_join_selects_no_row_of_nulls(trace):
    assert trace(f"{LOAD};", "name IS NULL") == {"SRC": ("exact", [4]), "DIM": ("exact", [])}


def test_field_follows_only_its_sources(trace):
    assert trace(f"{LOAD};", "id = 3", field="NAME") == {"DIM": ("exact", [20])}


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ("s.id > p_id", "P_ID"),
        ("SYSDATE > DATE '2020-01-01'", "SYSDATE"),
        ("is_valid(s.id) = 1", "IS_VALID"),
        ("ROWNUM < 9", "ROWNUM"),
    ],
)
def test_unknown_value_loosens_the_query(trace, condition, reason):
    assert trace(wrap_procedure(f"{LOAD} WHERE {condition};"), "id = 2")["SRC"] == ("superset", [2])
    assert reason in trace.steps["SRC"].reason


def test_load_that_excludes_its_own_rows_still_finds_them(trace):
    script = (
        f"{LOAD} WHERE NOT EXISTS (SELECT 1 FROM tgt t WHERE t.id = s.id) AND s.id > "
        "(SELECT MAX(id) FROM tgt);"
    )
    assert trace(script, "id = 2")["SRC"] == ("superset", [2])


def test_loop_ends_and_covers_every_pass(trace):
    script = (
        "INSERT INTO tgt SELECT s.id, t.name, NVL(s.amt, t.amt) FROM src s, dim d, tgt t "
        "WHERE s.grp = d.grp AND t.name = d.name;"
    )
    result = trace(script, "id = 2")
    assert result == {"SRC": ("superset", [1, 2]), "DIM": ("superset", [10]), "TGT": ("superset", [1, 2])}


def test_lookup_of_a_generated_key_does_not_widen_the_trace(trace):
    script = "CREATE TABLE stg (id NUMBER(5), name VARCHAR2(9), amt NUMBER(9,1));\n" + wrap_procedure(
        """DELETE FROM stg;
        INSERT INTO stg SELECT DECODE(t.name, NULL, seq.NEXTVAL, t.id), d.name, d.grp
        FROM dim d LEFT JOIN tgt t ON t.name = d.name;
        MERGE INTO tgt t USING stg s ON (t.id = s.id) WHEN MATCHED THEN UPDATE SET name = s.name, amt = s.amt
        WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.name, s.amt);"""
    )
    rows = dict.fromkeys(("tgt(id, name, amt)", "stg(id, name, amt)"), "(7, 'a', 10), (8, 'b', 20)")
    result = trace(script, "id = 8", rows=rows)
    assert result == {"STG": ("superset", [8]), "DIM": ("superset", [20]), "TGT": ("superset", [7, 8])}


def test_outer_joins_with_unknown_conditions_are_no_cartesian_product(trace):
    joins = "LEFT JOIN dim a ON a.grp = p_id LEFT JOIN dim b ON b.grp = p_id"
    script = wrap_procedure(f"INSERT INTO tgt SELECT s.id, a.name, s.amt FROM src s {joins};")
    assert trace(script, "id = 3")["SRC"] == ("superset", [3])
    assert "JOIN DIM" not in trace.steps["SRC"].sql


def test_truncated_table_is_passed_through_its_logic(trace):
    script = "CREATE TABLE stg (id NUMBER(5), grp NUMBER(5), amt NUMBER(9,3));\n" + wrap_procedure(
        f"INSERT INTO stg SELECT * FROM src; {LOAD.replace('src', 'stg')}; EXECUTE "
        "IMMEDIATE 'TRUNCATE TABLE stg';"
    )
    result = trace(script, "name = 'a'", rows={"stg(id, grp, amt)": "(9, 99, 0)"})
    assert {name: rows for name, (_, rows) in result.items()} == {"STG": [], "SRC": [1, 2], "DIM": [10]}
    assert "may be gone" in trace.steps["STG"].reason


def test_shared_work_table_leads_only_to_its_own_load(trace):
    script = "CREATE TABLE work (id NUMBER(5)); CREATE TABLE other (id NUMBER(5));\n"
    for name, source, target in (("p", "SELECT id FROM src", "tgt"), ("q", "SELECT grp FROM dim", "other")):
        script += wrap_procedure(
            f"DELETE FROM work; INSERT INTO work {source}; INSERT INTO {target} (id) SELECT id FROM work;",
            name=name,
        )
    result = trace(script, "id = 3", rows={"work(id)": "(10)"})
    assert {name: rows for name, (_, rows) in result.items()} == {"WORK": [], "SRC": [3]}


def test_merge_finds_the_source_row_by_its_join(trace):
    script = """MERGE INTO tgt t USING src s ON (t.id = s.id) WHEN MATCHED THEN UPDATE SET t.amt = s.amt
                WHEN NOT MATCHED THEN INSERT (id, amt) VALUES (s.id, s.amt);"""
    assert trace(script, "amt = 2") == {"SRC": ("exact", [2])}


def test_merge_that_only_updates(trace):
    script = (
        "MERGE INTO tgt t USING src s ON (t.id = s.id) WHEN MATCHED THEN UPDATE SET amt "
        "= s.amt WHERE s.grp = 10;"
    )
    assert trace(script, "amt = 1.3") == {"SRC": ("superset", [1])}


@pytest.mark.parametrize(
    ("body", "precision"),
    [
        ("SELECT name INTO v FROM dim WHERE grp = r.grp; INSERT INTO tgt VALUES (r.id, v, r.amt);", "exact"),
        ("FOR d IN c(r.grp) LOOP INSERT INTO tgt VALUES (r.id, d.name, r.amt); END LOOP;", "exact"),
        (
            "BEGIN SELECT name INTO v FROM dim WHERE grp = r.grp; EXCEPTION WHEN "
            "NO_DATA_FOUND THEN v := '?'; END;"
            "IF r.amt > 0 THEN INSERT INTO tgt VALUES (r.id, v, r.amt); END IF;",
            "superset",
        ),
    ],
)
def test_cursor_loop_with_lookup(trace, body, precision):
    declarations = "v VARCHAR2(9); CURSOR c(g NUMBER) IS SELECT name FROM dim WHERE grp = g;"
    script = wrap_procedure(f"FOR r IN (SELECT * FROM src) LOOP {body} END LOOP;", declarations)
    assert trace(script, "id = 3") == {"SRC": (precision, [3]), "DIM": (precision, [20])}


@pytest.mark.parametrize(
    ("callee_body", "calls", "expected_ids"),
    [
        ("INSERT INTO tgt (id) VALUES (p_id);", "add_row(r.id);", [3]),
        ("INSERT INTO tgt (id) VALUES (p_id + 1);", "add_row(p_id => r.id);", [2]),
        ("INSERT INTO tgt (id) VALUES (p_id);", "add_row(r.id); add_row(r.id + 2);", [1, 3]),
        # The parameter is hidden, passed on, or changed by recursion.
        (
            "FOR p_id IN 1 .. add_row.p_id LOOP INSERT INTO tgt (id) VALUES (p_id); END LOOP;",
            "add_row(r.id);",
            [1, 2, 3, 4],
        ),
        ("insert_row(p_id + 1);", "add_row(r.id);", [1, 2, 3, 4]),
        (
            "INSERT INTO tgt (id) VALUES (p_id); IF p_id > 0 THEN add_row(p_id - 1); END IF;",
            "add_row(r.id);",
            [1, 2, 3, 4],
        ),
    ],
)
def test_procedure_called_in_a_cursor_loop(trace, callee_body, calls, expected_ids):
    script = wrap_procedure("INSERT INTO tgt (id) VALUES (p_id);", name="insert_row")
    script += wrap_procedure(callee_body, name="add_row")
    script += wrap_procedure(f"FOR r IN (SELECT id FROM src) LOOP {calls} END LOOP;")
    assert trace(script, "id = 3") == {"SRC": ("superset", expected_ids)}


def test_table_that_a_caller_and_its_callee_both_read_misses_no_row(trace):
    script = wrap_procedure("INSERT INTO tgt (id, amt) SELECT id, p_id FROM src;", name="add_rows")
    script += wrap_procedure("SELECT MAX(amt) INTO v FROM src; add_rows(v);", "v NUMBER;")
    assert trace(script, "id = 3") == {"SRC": ("superset", [1, 2, 3, 4])}


ROUTINES = """CREATE PACKAGE pkg IS g NUMBER; END;
/
CREATE PROCEDURE set_total IS BEGIN SELECT SUM(amt) INTO pkg.g FROM src; END;
/
CREATE PROCEDURE get_total (n OUT NUMBER) IS BEGIN SELECT SUM(amt) INTO n FROM src; END;
/
CREATE FUNCTION total RETURN NUMBER IS n NUMBER; BEGIN get_total(n); RETURN n; END;
/
CREATE FUNCTION replace_total (n IN OUT NUMBER) RETURN NUMBER IS BEGIN get_total(n); RETURN 0; END;
/
CREATE FUNCTION twice (n NUMBER) RETURN NUMBER IS BEGIN RETURN 2 * n; END;
/
CREATE PROCEDURE add_row (i NUMBER, n NUMBER) IS BEGIN INSERT INTO tgt (id, amt) VALUES (i, n); END;
/
"""
INSERT_ROW = "INSERT INTO tgt (id, amt) VALUES (r.id, v);"
INSERT_ALL_ROWS = "INSERT INTO tgt (id, amt) SELECT id, v FROM src;"
VARIABLES = "v NUMBER; w NUMBER; t tgt%ROWTYPE; TYPE list IS TABLE OF src%ROWTYPE; l list;"


def wrap_loop(body):
    return f"FOR r IN (SELECT * FROM src r) LOOP {body} END LOOP;"


@pytest.mark.parametrize(
    "body",
    [
        f"get_total(v); {INSERT_ALL_ROWS}",
        f"v := total; {INSERT_ALL_ROWS}",
        f"w := total(); v := w + 1; {INSERT_ALL_ROWS}",
        f"v := pkg.g; {INSERT_ALL_ROWS}",
        f"pkg.g := 0; set_total; v := pkg.g; {INSERT_ALL_ROWS}",
        f"EXECUTE IMMEDIATE 'SELECT SUM(amt) FROM src' INTO v; {INSERT_ALL_ROWS}",
        "v := total; EXECUTE IMMEDIATE 'INSERT INTO tgt (id, amt) SELECT id, :1 FROM src' USING v;",
        wrap_loop(f"v := r.amt; w := replace_total(v); {INSERT_ROW}"),
        wrap_loop(f"v := v + r.amt; {INSERT_ROW}"),
        wrap_loop(f"{INSERT_ROW} v := r.amt;"),
        wrap_loop(f"IF r.grp = 10 THEN v := r.amt; END IF; {INSERT_ROW}"),
        wrap_loop(f"IF r.grp = 10 THEN v := 0; ELSE v := v + r.amt; END IF; {INSERT_ROW}"),
        wrap_loop("add_row(r.id, total);"),
        "SELECT * BULK COLLECT INTO l FROM src; FOR i IN 1 .. l.COUNT LOOP w := i - 1; v := l(w).amt;"
        "INSERT INTO tgt (id, amt) VALUES (l(i).id, v); END LOOP;",
    ],
)
def test_table_that_also_arrives_outside_the_bindings_is_returned_whole(trace, body):
    assert trace(ROUTINES + wrap_procedure(body, VARIABLES), "id = 3") == {"SRC": ("superset", [1, 2, 3, 4])}


@pytest.mark.parametrize(
    "body",
    [
        wrap_loop(f"get_total(w); v := twice(r.amt); {INSERT_ROW}"),
        wrap_loop(f"v := v + 1; {INSERT_ROW}"),
        wrap_loop(f"IF r.grp = 10 THEN v := r.amt; ELSE v := 0; END IF; {INSERT_ROW}"),
        wrap_loop(f"BEGIN v := r.amt; EXCEPTION WHEN OTHERS THEN v := 0; END; {INSERT_ROW}"),
        wrap_loop("t.id := r.id; t.amt := r.amt; INSERT INTO tgt (id, amt) VALUES (t.id, t.amt);"),
    ],
)
def test_variable_without_values_of_other_rows_keeps_the_query_narrow(trace, body):
    assert trace(ROUTINES + wrap_procedure(body, VARIABLES), "id = 3")["SRC"][1] == [3]


def test_callee_that_sums_into_a_package_variable_misses_no_row(trace):
    body = "pkg.g := pkg.g + p_id; INSERT INTO tgt (id, amt) VALUES (p_id, pkg.g);"
    script = "CREATE PACKAGE pkg IS g NUMBER; END;\n/\n" + wrap_procedure(body, name="add_sum")
    script += wrap_procedure(wrap_loop("add_sum(r.id);"))
    assert trace(script, "id = 3") == {"SRC": ("superset", [1, 2, 3, 4])}


def test_sources_of_a_load_that_is_not_traced_are_returned_whole(trace):
    script = "UPDATE (SELECT t.amt, s.amt new_amt FROM tgt t JOIN src s ON s.id = t.id) SET amt = new_amt;"
    assert trace(script, "id = 3")["SRC"] == ("superset", [1, 2, 3, 4])
    assert "not traced (it writes through an inline view)" in trace.steps["SRC"].reason


def test_table_that_guards_a_statement_is_traced(trace):
    body = "SELECT COUNT(*) INTO n FROM dim WHERE name = 'b'; "
    body += "IF n > 0 THEN INSERT INTO tgt (id) SELECT id FROM src; END IF;"
    assert trace(wrap_procedure(body, "n NUMBER;"), "id = 3") == {
        "SRC": ("exact", [3]),
        "DIM": ("exact", [20]),
    }


@pytest.mark.parametrize(
    ("assignments", "record", "expected"),
    [
        ("r.id := r.id + 0;", "r", ("exact", [3])),
        ("t.amt := r.amt; t.name := r.name; t.id := r.id;", "t", ("superset", [1, 2, 3])),
    ],
)
def test_assignment_does_not_reorder_a_record(trace, assignments, record, expected):
    query = "SELECT id, name, amt FROM src JOIN dim USING (grp)"
    body = f"FOR r IN ({query}) LOOP {assignments} INSERT INTO tgt VALUES {record}; END LOOP;"
    assert trace(wrap_procedure(body, "t tgt%ROWTYPE;"), "id = 3")["SRC"] == expected


def test_condition_may_use_the_clock(trace):
    assert trace(f"{LOAD};", "id / 3 = 1 AND SYSDATE > DATE '2020-01-01'")["SRC"] == ("exact", [3])


def test_remote_table_gets_the_values_to_look_for(trace):
    script = "INSERT INTO tgt SELECT o.order_id, d.name, o.amt FROM orders@erp o JOIN dim d ON d.grp = o.grp;"
    assert trace(script, "id = 3") == {"ORDERS": ("superset", [Decimal("1.3")]), "DIM": ("superset", [20])}
    assert "ORDER_ID" in trace.steps["ORDERS"].sql
    assert "@" not in trace.steps["DIM"].sql


def test_file_gets_the_values_to_look_for(trace, tmp_path):
    (tmp_path / "src.ctl").write_text(
        "LOAD DATA INFILE 'src.csv' APPEND INTO TABLE src FIELDS TERMINATED BY ',' (id, grp, amt)"
    )
    assert trace(f"{LOAD};", "name = 'a'")["src.csv"] == ("superset", [1, 2])


def wrap_function(body, name="f"):
    return (
        f"CREATE FUNCTION {name} (g NUMBER, h NUMBER := 0) RETURN VARCHAR2 IS v VARCHAR2(9); {body} END;\n/\n"
    )


LOOKUP = "SELECT name INTO v FROM dim WHERE grp = g;"
WHOLE_DIM = [10, 20, None]


@pytest.mark.parametrize(
    ("body", "call", "expected"),
    [
        (f"BEGIN {LOOKUP} RETURN v;", "f(grp)", [20]),
        (f"BEGIN {LOOKUP} RETURN v;", "f(h => 20, g => grp - 10)", [10]),
        (f"BEGIN {LOOKUP} RETURN v;", "f(grp) || f(10)", [10, 20]),
        (
            "BEGIN FOR r IN (SELECT * FROM dim WHERE grp < g) LOOP v := r.name; END LOOP; RETURN v;",
            "f(grp)",
            [10],
        ),
        (
            "CURSOR c IS SELECT name FROM dim WHERE grp = g; BEGIN OPEN c; FETCH c INTO v; RETURN v;",
            "f(grp)",
            [20],
        ),
        # The caller's names are not visible, and a local name hides the parameter.
        ("id NUMBER := 20; BEGIN SELECT name INTO v FROM dim WHERE grp = id; RETURN v;", "f(grp)", WHOLE_DIM),
        (f"BEGIN DECLARE g NUMBER := 10; BEGIN {LOOKUP} END; RETURN v;", "f(grp)", WHOLE_DIM),
        # The table is also read by dynamic SQL, by a nested call, or by a call that is not bound.
        (
            f"BEGIN {LOOKUP} EXECUTE IMMEDIATE 'SELECT MAX(name) FROM dim' INTO v; RETURN v;",
            "f(grp)",
            WHOLE_DIM,
        ),
        (f"BEGIN {LOOKUP} RETURN v || other(10);", "f(grp)", WHOLE_DIM),
        (
            f"BEGIN {LOOKUP} RETURN v;",
            "f(grp) || (SELECT MAX(f(LEVEL)) FROM dual CONNECT BY LEVEL < 30)",
            WHOLE_DIM,
        ),
    ],
)
def test_query_of_a_stored_function_is_traced_with_its_arguments(trace, body, call, expected):
    script = wrap_function(f"BEGIN {LOOKUP} RETURN v;", "other") + wrap_function(body)
    result = trace(f"{script}INSERT INTO tgt SELECT id, {call}, amt FROM src;", "id = 3")
    assert result == {"SRC": ("exact", [3]), "DIM": ("superset", expected)}
    assert expected != WHOLE_DIM or "The query returns the whole table" in trace.steps["DIM"].reason


def test_field_skips_a_table_that_another_field_gets_through_a_call(trace):
    script = wrap_procedure("SELECT MAX(name) INTO p_id FROM dim;", name="get_name").replace(
        "p_id NUMBER", "p_id OUT VARCHAR2"
    )
    script += wrap_procedure("get_name(v); INSERT INTO tgt SELECT id, v, amt FROM src;", "v VARCHAR2(9);")
    assert set(trace(script, "id = 3", field="AMT")) == {"SRC"}
    assert set(trace(script, "id = 3", field="NAME")) == {"DIM"}


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO tgt (id, amt) {};",
        wrap_procedure("INSERT INTO tgt (id, amt) {};"),
        "CREATE VIEW v (id, amt) AS {};",
    ],
)
def test_table_that_a_statement_and_its_function_both_read_misses_no_row(trace, statement):
    script = (
        "CREATE FUNCTION f (g NUMBER) RETURN NUMBER IS v NUMBER; BEGIN SELECT "
        "SUM(amt) INTO v FROM src WHERE grp = g; RETURN v; END;\n/\n"
    )
    script += statement.format("SELECT id, f(grp) FROM src")
    result = trace(script, "id = 1", "V" if "VIEW" in statement else "TGT", {"v(id, amt)": "(1, 3.26)"})
    assert result == {"SRC": ("superset", [1, 2])}


def test_keyed_table_that_no_value_narrows_says_so(trace):
    script = "INSERT INTO tgt (id) SELECT seq.NEXTVAL FROM src WHERE grp = 10;"
    assert trace(script, "id = 3") == {"SRC": ("superset", [1, 2])}
    assert "whole table, except for rows that joins and filters exclude" in trace.steps["SRC"].reason


def test_remote_table_without_known_values_is_read_through_its_link(tmp_path):
    (tmp_path / "load.sql").write_text(f"{SOURCES}INSERT INTO tgt (id) SELECT a + b FROM s.orders@erp;")
    step = RowTracer(tmp_path).trace_rows("TGT", "id = 3")["ORDERS"]
    assert (step.precision, step.sql) == ("superset", "SELECT *\nFROM S.ORDERS@ERP")
    assert "whole table" in step.reason


def test_distant_whole_table_gives_whole_sources(trace, monkeypatch):
    monkeypatch.setattr(size_limit, "MAX_CTE_COUNT", size_limit.DISTANT_CTE_COUNT - 1)
    script = (
        "CREATE VIEW v AS SELECT id FROM src WHERE grp = 10; INSERT INTO tgt (id) SELECT seq.NEXTVAL FROM v;"
    )
    assert trace(script, "id = 3", rows={"v(id)": "(1), (2)"})["SRC"] == ("superset", [1, 2, 3, 4])
    assert size_limit.SIZE_REASON in trace.steps["SRC"].reason


def test_selection_over_the_size_limit_restarts_from_copied_columns(trace, monkeypatch):
    monkeypatch.setattr(size_limit, "MIN_CTE_COUNT", 2)
    monkeypatch.setattr(size_limit, "MAX_CTE_COUNT", 2)
    script = "".join(f"CREATE TABLE h{n} (id NUMBER(5), grp NUMBER(5));\n" for n in range(6))
    script += "".join(f"INSERT INTO h{n} SELECT id, grp + 0 FROM h{n + 1};\n" for n in range(5))
    script += "INSERT INTO h5 SELECT id, d.grp FROM src s JOIN dim d ON d.grp = s.grp;"
    result = trace(
        script, "grp = 20", "H0", {f"h{n}(id, grp)": "(1, 10), (2, 10), (3, 20)" for n in range(6)}
    )
    assert (result["SRC"], result["DIM"]) == (("superset", [3]), ("superset", [20]))
    assert "H1" not in trace.steps["SRC"].sql


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT id, amt FROM src JOIN dim USING (grp)", ("exact", [3])),
        ("SELECT id, amt FROM (src NATURAL JOIN dim)", ("exact", [3])),
        ("SELECT id, SUM(amt) FROM src GROUP BY ROLLUP (id)", ("superset", [3])),
        (
            "SELECT id, TO_NUMBER(TRANSLATE('1' USING NCHAR_CS) DEFAULT 0 ON CONVERSION ERROR) FROM src",
            ("exact", [3]),
        ),
        ("SELECT id, amt FROM src ORDER BY amt FETCH FIRST 2 ROWS ONLY", ("superset", [3])),
        ("SELECT id, n FROM src UNPIVOT (n FOR kind IN (grp, amt))", ("superset", [3])),
        ("SELECT id, a_n FROM src PIVOT (SUM(amt) n FOR grp IN (10 AS a))", ("superset", [3])),
        ('SELECT id, amt FROM "&&OWNER".src', ("exact", [3])),
        ("SELECT id, amt FROM src CONNECT BY PRIOR id = grp", ("superset", [1, 2, 3, 4])),
        ("SELECT ROW_NUMBER() OVER (PARTITION BY amt ORDER BY grp) + 1, amt FROM src", ("superset", [1, 3])),
    ],
)
def test_query_forms(trace, query, expected):
    assert trace(f"INSERT INTO tgt (id, amt) {query};", "id = 3")["SRC"] == expected


def test_null_key_outside_rollup_is_not_a_subtotal(trace):
    script = (
        "INSERT INTO tgt (name, id, amt) SELECT name, grp, COUNT(*) FROM dim GROUP BY name, ROLLUP (grp);"
    )
    rows = {"tgt(id, name, amt)": "(10, 'a', 1), (NULL, NULL, 1)"}
    assert trace(script, "name IS NULL", rows=rows) == {"DIM": ("superset", [None])}


def test_out_argument_is_unknown_after_the_call(trace):
    script = "CREATE PROCEDURE bump (n IN OUT NUMBER) IS BEGIN n := n + 1; END;\n/\n"
    body = "FOR r IN (SELECT id FROM src) LOOP bump(r.id); INSERT INTO tgt (id) VALUES (r.id); END LOOP;"
    assert trace(script + wrap_procedure(body), "id = 3") == {"SRC": ("superset", [1, 2, 3, 4])}


def test_translation_keeps_oracles_concatenation_of_null(trace):
    script = "INSERT INTO tgt (name) SELECT TRIM(name || '') || NULL FROM dim;"
    assert trace(script, "name = 'b'") == {"DIM": ("exact", [20])}


def test_many_variables_give_a_query_of_linear_size(tmp_path):
    sizes = []
    for count in (15, 30):
        lookups = "".join(f"SELECT id INTO v{n + 1} FROM src WHERE id = v{n};" for n in range(count))
        body = wrap_loop(f"v0 := r.id; {lookups} INSERT INTO tgt (id) VALUES (v{count});")
        declarations = "".join(f"v{n} NUMBER;" for n in range(count + 1))
        (tmp_path / "load.sql").write_text(SOURCES + wrap_procedure(body, declarations))
        sizes.append(len(RowTracer(tmp_path).trace_rows("TGT", "id = 3")["SRC"].sql))
    assert sizes[1] < 2.1 * sizes[0]


def test_queries_grow_linearly_through_diamonds(tmp_path):
    views = ["CREATE TABLE v0 (id NUMBER, amt NUMBER);"]
    for level in range(24):
        views += [
            f"CREATE VIEW {side}{level} AS SELECT id, amt FROM v{level} WHERE amt > 0;" for side in "ab"
        ]
        views.append(
            f"CREATE VIEW v{level + 1} AS SELECT a.id, a.amt + b.amt amt FROM a{level} a JOIN "
            f"b{level} b ON a.id = b.id;"
        )
    (tmp_path / "views.sql").write_text("\n".join(views))
    tracer = RowTracer(tmp_path)
    short, long = (len(tracer.trace_rows(name, "id = 1")["V0"].sql) for name in ("V12", "V24"))
    assert long < 2.1 * short
    assert {step.precision for step in tracer.trace_rows("V24", "id = 1").values()} == {"exact"}
    assert set(tracer.trace_rows("V24", "id = 1", depth=2)) == {"A23", "B23", "V23"}


@pytest.fixture(scope="module")
def tracer(tmp_path_factory):
    directory = tmp_path_factory.mktemp("rows")
    (directory / "load.sql").write_text(f"{SOURCES}{LOAD};")
    return RowTracer(directory)


@pytest.mark.parametrize(
    "condition",
    [
        *(
            "",
            "id",
            "id = 1; SELECT 1 FROM dual",
            "id = 1 UNION SELECT 1 FROM dual",
            "id = 1 ORDER BY 1",
            "id = 1) OR (1 = 1",
        ),
        *(
            "id IN (SELECT id FROM src)",
            "grp = 1",
            "src.id = 1",
            "f(id) = 1",
            "pkg.f(id) = 1",
            "id = :x",
            "name = 'a",
        ),
        *("SUM(id) > 1", "id = 1 FOR UPDATE", "id = seq.NEXTVAL", "id = &x"),
    ],
)
def test_anything_but_one_condition_is_refused(tracer, condition):
    with pytest.raises(UsageError, match="Expected one condition"):
        tracer.trace_rows("TGT", condition)


def test_literal_of_the_condition_stays_text(tracer):
    sql = tracer.trace_rows("TGT", "tgt.name = 'R&D; it''s\n HW0_x' -- note")["SRC"].sql
    assert "'R&D; it''s\n HW0_x'" in sql
    assert "note" not in sql
