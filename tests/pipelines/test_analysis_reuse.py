"""What an incremental analysis reuses besides whole units: summaries, view columns and row selections."""

import io
import pickle

import pytest

from extractors.oracle import TOOL
from extractors.oracle.analysis.schema import derivation
from extractors.raw_extract import build_extract
from extractors.source import Source
from lineage.catalog import Catalog
from lineage.identity import NamingRules
from lineage.plsql import probing
from lineage.plsql.program_index import stored_trees
from lineage.plsql.program_index.registry import UnitRegistry
from lineage.plsql.program_index.summary_codec import SummaryCodec
from lineage.plsql.statements import routines
from lineage.result_cache import ResultCache
from pipelines.config import Config
from pipelines.extract.configuration_rows import RowReader
from pipelines.resolve import analyze_extracts
from pipelines.workspace import analysis_cache
from pipelines.workspace.database import open_for_writing
from tests.extractors.oracle.case_files import CASES, TABLES
from tests.support.lineage import read_extracts, resolve_graph

SCHEMA = "".join(f"CREATE TABLE {t} ({TABLES[t].replace(' ', ' CHAR, ')} CHAR);\n" for t in TABLES)
LOAD = "CREATE PROCEDURE {}(day CHAR) IS BEGIN INSERT INTO t (a) SELECT id FROM ord WHERE dt = day; END;"
DRIVER = "CREATE PROCEDURE driver IS d CHAR; BEGIN SELECT vday INTO d FROM fx; one(d); two(d); END;"


def analyze_files(files, cache):
    extracts = [
        build_extract("oracle", name, TOOL.read_file(name, io.BytesIO(text.encode())))
        for name, text in files.items()
    ]
    return analyze_extracts(extracts, Config(), cache)


def spy_on(monkeypatch, module, name, describe_call):
    calls, function = [], getattr(module, name)

    def record_call(*arguments):
        calls.append(describe_call(*arguments))
        return function(*arguments)

    monkeypatch.setattr(module, name, record_call)
    return calls


def analyze_change(files, changes, calls=()):
    """Return the incremental analysis, which must equal a fresh one. `calls` keeps only its calls."""
    cache = {}
    analyze_files(files, cache)
    fresh = analyze_files(files | changes, None)
    if calls:
        calls.clear()
    incremental = analyze_files(files | changes, cache)
    assert incremental.results == fresh.results
    assert list(incremental.catalog.iter_tables()) == list(fresh.catalog.iter_tables())
    return incremental


@pytest.fixture
def traced_routines(monkeypatch):
    return spy_on(monkeypatch, routines, "_compute_summary", lambda _, request: request.subprogram.name)


@pytest.mark.parametrize("name", [name for name, text in CASES.items() if "procedure" in text.lower()])
def test_stored_summaries_give_the_same_results_as_tracing(name):
    script = CASES[name].split("\n>> ")[0]

    # The new line moves every unit, which is then analyzed again from its stored summaries.
    analyze_change({"schema.sql": SCHEMA, "a.sql": script}, {"a.sql": f"\n{script}"})


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"one.sql": LOAD.format("one").replace("id", "amt")}, {"ONE", "DRIVER"}),
        ({"driver.sql": DRIVER.replace("vday", "rate")}, {"DRIVER"}),
        ({"schema.sql": SCHEMA.replace("RATE", "PRICE")}, {"DRIVER"}),
        ({"schema.sql": SCHEMA.replace("QTY", "DAY")}, {"ONE", "TWO", "DRIVER"}),
        ({"two.sql": ""}, {"DRIVER"}),
    ],
)
def test_only_changed_routines_and_their_callers_are_traced(traced_routines, changes, expected):
    files = {"schema.sql": SCHEMA, "driver.sql": DRIVER}
    files |= {f"{name}.sql": LOAD.format(name) for name in ("one", "two")}

    analyze_change(files, changes, traced_routines)

    assert set(traced_routines) == expected


def test_only_changed_routines_are_parsed(monkeypatch):
    files = {"schema.sql": SCHEMA, "driver.sql": DRIVER}
    files |= {f"{name}.sql": LOAD.format(name) for name in ("one", "two")}
    parsed_texts = spy_on(monkeypatch, stored_trees, "parse_stored_code", lambda text: text)

    analyze_change(files, {"one.sql": LOAD.format("one").replace("id", "amt")}, parsed_texts)

    assert ["amt" in text for text in parsed_texts] == [True]


def test_summary_with_an_unknown_table_in_dynamic_sql_is_reused(traced_routines):
    files = {
        "schema.sql": SCHEMA,
        "copy.sql": "CREATE PROCEDURE copy(s CHAR) IS BEGIN "
        "EXECUTE IMMEDIATE 'INSERT INTO t (a) SELECT id FROM ' || s; END;",
        "driver.sql": "CREATE PROCEDURE driver IS BEGIN copy('ord'); END;",
    }

    analyze_change(files, {"driver.sql": files["driver.sql"].replace("ord", "cus")}, traced_routines)

    assert traced_routines == ["DRIVER", "COPY"]  # COPY only for the new literal


def test_reader_of_a_package_variable_depends_only_on_code_that_names_the_package():
    files = {
        "schema.sql": SCHEMA,
        "state.sql": "CREATE PACKAGE state IS day CHAR; END;",
        "load.sql": "CREATE PROCEDURE load IS BEGIN INSERT INTO t (a) VALUES (state.day); END;",
        "other.sql": "CREATE PROCEDURE other IS BEGIN NULL; END;",
    }
    setter = "CREATE PROCEDURE other IS BEGIN SELECT vday INTO state.day FROM fx; END;"

    assert analyze_change(files, {"other.sql": LOAD.format("other")}).analyzed_count == 1
    assert analyze_change(files, {"other.sql": setter}).analyzed_count == 2


def test_conflicting_definitions_invalidate_only_the_code_that_uses_the_table():
    files = {
        "a/t.sql": "CREATE TABLE t (x CHAR);",
        "b/t.sql": "CREATE TABLE t (x CHAR);",
        "b/v.sql": "CREATE VIEW v AS SELECT * FROM t;",
        "b/w.sql": "CREATE VIEW w AS SELECT * FROM u;",
    }

    analysis = analyze_change(files, {"a/t.sql": "CREATE TABLE t (y CHAR, z CHAR);"})

    assert analysis.analyzed_count == 2  # the view V, and the finding of the conflict


def test_columns_of_a_commented_view_are_inferred_only_if_they_may_have_changed(monkeypatch):
    inferred = spy_on(monkeypatch, derivation, "_infer_columns", lambda builder, _: builder.ref.name)
    files = {
        "t.sql": "CREATE TABLE t (x CHAR);",
        "listed.sql": "CREATE VIEW listed AS SELECT x FROM t; COMMENT ON COLUMN listed.x IS 'Счёт';",
        "star.sql": "CREATE VIEW star AS SELECT * FROM t; COMMENT ON COLUMN star.x IS '账户';",
    }

    analyze_change(files, {"t.sql": "CREATE TABLE t (x CHAR, y CHAR);"}, inferred)

    assert inferred == ["STAR"]


def test_row_selection_traces_code_only_after_a_relevant_change(tmp_path, monkeypatch):
    def select_rows(cache):
        traces.clear()
        reader = RowReader({"files": Source(path=str(tmp_path))}, ())
        return reader.read_extracts(read_extracts(tmp_path), NamingRules(), cache)

    traces = spy_on(monkeypatch, probing, "_trace_item", lambda *_: None)
    (tmp_path / "rows.sql").write_text("INSERT INTO loads (a, b) VALUES ('first_table', 'second_table');")
    (tmp_path / "load.sql").write_text(
        "CREATE PROCEDURE load IS BEGIN FOR r IN (SELECT a, b FROM loads) LOOP copy(r.a, r.b); END LOOP; END;"
    )
    copy = (
        "CREATE PROCEDURE copy(a CHAR, b CHAR) IS BEGIN "
        "EXECUTE IMMEDIATE 'INSERT INTO t SELECT * FROM ' || {}; END;"
    )
    (tmp_path / "copy.sql").write_text(copy.format("a"))
    first = select_rows(cache := ResultCache())

    (tmp_path / "other.sql").write_text(LOAD.format("other"))
    assert select_rows(cache := ResultCache(cache.pack_used_results())) == first
    assert not traces

    (tmp_path / "copy.sql").write_text(copy.format("b"))
    assert select_rows(cache) == select_rows(ResultCache()) != first


def test_row_selection_finds_dynamic_sql_behind_calls_and_synonyms(tmp_path):
    (tmp_path / "a.sql").write_text("""
        INSERT INTO loads (a) VALUES ('first_table');
        CREATE SYNONYM runner FOR run_sql;
        CREATE PROCEDURE run_sql(s CHAR) IS BEGIN EXECUTE IMMEDIATE s; END;
        /
        CREATE PROCEDURE copy(a CHAR) IS BEGIN runner('INSERT INTO t SELECT * FROM ' || a); END;
        /
        CREATE PROCEDURE load IS BEGIN FOR r IN (SELECT a FROM loads) LOOP copy(r.a); END LOOP; END;
    """)

    assert resolve_graph(tmp_path).get_table_links() >= {("FIRST_TABLE", "T")}


@pytest.mark.parametrize(("secret", "is_retained"), [("'hunter2'", False), ("'other'", True)])
def test_row_selection_that_looked_up_a_secret_is_deleted(tmp_path, secret, is_retained):
    (cache := ResultCache()).add_result(Catalog(), "content", b"result", {("table", "HUNTER2")})
    with open_for_writing(tmp_path) as workspace:
        analysis_cache.save_selection_cache(workspace, b"rules", cache)

        analysis_cache.scrub_selection_cache(workspace, {secret})

        retained = analysis_cache.load_selection_cache(workspace, b"rules")
        assert retained.find_result(Catalog(), "content") == (b"result" if is_retained else None)


def test_stored_summary_with_a_foreign_function_is_ignored():
    assert SummaryCodec(UnitRegistry(Catalog())).decode_summary(pickle.dumps(print)) is None
