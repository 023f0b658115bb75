"""Row traces through mappings whose results differ from those of the SQL that they resemble."""

import duckdb
import pytest

from lineage.rows.tracer import trace_rows
from testing.powercenter_export import (
    SOURCE,
    TARGET,
    build_element,
    build_export,
    build_folder,
    build_inline_instance,
    build_instance,
    build_mapping,
    build_port,
    build_reader,
    build_session,
    build_source,
    build_target,
    build_writer,
)
from tests.support.row_traces import RowTracer

FIELDS = "ID:number(p,s):10:0 N:number(p,s):10:0 TEXT:varchar2:10:0"
COLUMNS = "ID NUMBER(10), N NUMBER(10), TEXT VARCHAR2(10)"
ROWS = {
    "S": [(1, 10, "ab"), (2, 10, "AB"), (3, None, " "), (4, 20, "abc"), (5, 20, None)],
    "L": [(10, 1, "ten"), (20, 2, "twenty"), (None, 3, "null"), (30, 4, "ab")],
}


def build_ports(*texts, **extra):
    """A port is a string if its name has TEXT, and else a number."""
    return [
        build_port(
            text,
            **{"datatype": "string" if "TEXT" in text.partition("=")[0] else "decimal", "precision": "10"}
            | extra,
        )
        for text in texts
    ]


def build_lookup(name="LKP", **settings):
    properties = {"Lookup table name": "L", "Lookup condition": "ID = IN_N"} | settings
    return build_inline_instance(
        name, "Lookup Procedure", *build_ports("<IN_N", "?ID", "!TEXT"), set=properties
    )


@pytest.fixture
def trace(tmp_path):
    """Trace the row `loaded_row` of T. Returns each table's precision and the ids of its rows."""

    def trace_row(instances, links, loaded_row, *children, qualifier=None, script="", session=(), **options):
        mapping = build_mapping(
            "m",
            [
                build_instance("S", SOURCE, dbdname="DB"),
                build_inline_instance(
                    "SQ", "Source Qualifier", *build_ports("ID", "N", "TEXT"), reads="S", set=qualifier
                ),
                build_instance("T", TARGET),
                *instances,
            ],
            ["S SQ ID N TEXT", *links],
            *children,
        )
        definitions = build_source("S", FIELDS), build_source("L", FIELDS), build_target("T", FIELDS)
        (tmp_path / "m.xml").write_text(build_export(build_folder("F", *definitions, mapping, *session)))
        (tmp_path / "tables.sql").write_text(script)
        connection = duckdb.connect(config={"threads": 1})
        tracer = RowTracer(tmp_path)
        for table in tracer.records.values():
            name = ".".join(filter(None, (table.schema, table.name)))
            connection.execute(f"CREATE TABLE {name} (ID INT, N INT, TEXT TEXT)")
            connection.executemany(f"INSERT INTO {name} VALUES (?, ?, ?)", ROWS.get(table.name, [loaded_row]))
        fields = [
            link.rpartition(">")[2] for text in links if text.split()[1] == "T" for link in text.split()[2:]
        ]
        condition = " AND ".join(
            f"{name} IS NULL" if value is None else f"{name} = {value!r}"
            for name, value in zip(("ID", "N", "TEXT"), loaded_row, strict=True)
            if name in fields
        )
        return {
            name: (
                step.precision,
                {row[0] for row in connection.execute(step.sql).fetchall()} if step.sql else None,
            )
            for name, step in tracer.trace_rows("T", condition, dialect="duckdb", **options).items()
        }

    return trace_row


@pytest.mark.parametrize(
    ("condition", "precision", "expected_ids"),
    [
        ("N - 10", "exact", {4, 5}),
        ("IIF(N > 10, FALSE, TRUE)", "exact", {1, 2, 3}),
        ("IIF(N > 10, 1) = 0", "exact", {1, 2, 3}),
        ("NOT ISNULL(N) AND TEXT ^= 'ab' -- AND ID = 2", "exact", {2, 4}),
        ("DECODE(TRUE, N = 10, 'a', ISNULL(N), 'b') = 'b'", "exact", {3}),
        ("DECODE(N, 10, 1, 20, 2, 3) % 2", "exact", {1, 2, 3}),
        ("IN(TEXT, 'ab', 0)", "exact", {1, 2}),
        ("IN(TEXT, 'ab', 1)", "exact", {1}),
        ("TEXT || 'x' = 'x'", "exact", {5}),
        ("LTRIM(RTRIM(TEXT)) = 'ab'", "exact", {1}),
        ("SUBSTR(UPPER(TEXT), 1, 2) = 'AB'", "exact", {1, 2, 4}),
        # Row 3 has an empty string, which Oracle would take for NULL.
        ("ID > 1 AND LTRIM(TEXT) <> 'abc'", "superset", {2, 3, 4, 5}),
        ("ID > 1 AND NOT (LTRIM(TEXT) = 'abc')", "superset", {2, 3, 4, 5}),
        ("ID > 1 AND NOT ISNULL(LTRIM(TEXT))", "superset", {2, 3, 4, 5}),
        ("ID > 1 AND LENGTH(LTRIM(TEXT)) = 0", "superset", {2, 3, 4, 5}),
        ("ID > 3 AND N > $$LIMIT", "superset", {4, 5}),
        ("ID > 3 OR METAPHONE(TEXT) = 'A'", "superset", {1, 2, 3, 4, 5}),
        ("N * 0.1 = 1", "superset", {1, 2, 3, 4, 5}),
        ("ID > > 3", "superset", {1, 2, 3, 4, 5}),
    ],
)
def test_filter_condition(trace, condition, precision, expected_ids):
    instances = [
        build_inline_instance(
            "FIL", "Filter", *build_ports("ID", "N", "TEXT"), set={"Filter Condition": condition}
        ),
        build_inline_instance("EXP", "Expression", *build_ports("<ID", ">N=7")),
    ]
    links = ["SQ FIL ID N TEXT", "FIL EXP ID", "EXP T N"]
    assert trace(instances, links, (None, 7, None)) == {"S": (precision, expected_ids)}


def test_short_port_truncates_a_string(trace):
    expression = build_inline_instance("EXP", "Expression", *build_ports("TEXT", precision="2"))
    assert trace([expression], ["SQ EXP TEXT", "EXP T TEXT"], (None, None, "ab")) == {"S": ("exact", {1, 4})}


def test_default_value_replaces_null(trace):
    ports = build_ports("N", defaultvalue="20")
    instance = build_inline_instance("FIL", "Filter", *ports, set={"Filter Condition": "TRUE"})
    assert trace([instance], ["SQ FIL N", "FIL T N"], (None, 20, None)) == {"S": ("exact", {3, 4, 5})}


def test_parameter_in_a_source_filter_ignores_its_current_value(trace):
    variable = build_element("MAPPINGVARIABLE", name="$$LAST_ID", defaultvalue="5")
    qualifier = {"Source Filter": "S.ID > $$LAST_ID AND S.TEXT <> '$$LAST_ID' AND S.ID <> 5"}
    assert trace([], ["SQ T N"], (None, 20, None), variable, qualifier=qualifier) == {"S": ("superset", {4})}


def test_override_with_a_table_parameter_is_bound_by_position(trace):
    variable = build_element("MAPPINGVARIABLE", name="$$TABLE", defaultvalue="L")
    qualifier = {"Sql Query": "SELECT N, ID FROM $$TABLE ORDER BY 1; -- comment"}
    assert trace([], ["SQ T ID N"], (2, 20, None), variable, qualifier=qualifier) == {"L": ("exact", {20})}


def test_override_with_a_clause_parameter_selects_all_rows(trace):
    qualifier = {"Sql Query": "SELECT ID FROM S WHERE ID = 1 $$MORE"}
    assert trace([], ["SQ T ID"], (2, None, None), qualifier=qualifier) == {
        "S": ("superset", {1, 2, 3, 4, 5})
    }


def test_lookup_matches_null_with_null(trace):
    links = ["SQ LKP N>IN_N", "SQ T ID", "LKP T TEXT"]
    expected = {"S": ("superset", {3}), "L": ("superset", {None})}
    assert trace([build_lookup()], links, (3, None, "null")) == expected


def test_lookup_on_an_enforced_key_is_exact(trace):
    script = f"CREATE TABLE L ({COLUMNS}, PRIMARY KEY (ID));"
    expression = build_inline_instance("EXP", "Expression", *build_ports("<N", ">TEXT=:LKP.lkp(N)"))
    actual = trace(
        [build_lookup(), expression], ["SQ EXP N", "EXP T TEXT"], (None, None, "ten"), script=script
    )
    assert actual == {"S": ("exact", {1, 2}), "L": ("exact", {10})}


def test_unused_lookup_contributes_no_rows(trace):
    expression = build_inline_instance("EXP", "Expression", *build_ports("ID", "<TEXT"))
    links = ["SQ LKP N>IN_N", "LKP EXP TEXT", "SQ EXP ID", "EXP T ID"]
    assert trace([build_lookup(), expression], links, (1, None, None)) == {"S": ("exact", {1})}


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        (["~V=ID + 1", "~W=V * 2"], ("exact", {4})),
        (["~W=W + 1"], ("superset", {4})),
        (["~W=W + N"], ("superset", {1, 2, 3, 4, 5})),
        (["~W=V", "~V=N"], ("superset", {1, 2, 3, 4, 5})),
        (["~W=IIF(N = V, W + ID, ID)", "~V=N"], ("superset", {4, 5})),
        (["~W=IIF(N = V, ID, W)", "~V=N"], ("superset", {1, 2, 3, 4, 5})),
        (["~V=N", "~W=IIF(N = V, W + ID, ID)"], ("superset", {1, 2, 3, 4, 5})),
    ],
)
def test_variable_port_lists_the_rows_whose_values_it_keeps(trace, variables, expected):
    expression = build_inline_instance("EXP", "Expression", *build_ports("ID", "<N", *variables, ">O=W"))
    assert trace([expression], ["SQ EXP ID N", "EXP T ID O>N"], (4, 10, None)) == {"S": expected}


def test_rows_skipped_by_an_error_do_not_hide_a_group(trace):
    instances = [
        build_inline_instance(
            "EXP", "Expression", *build_ports("ID", "N", ">O=IIF(ID = 1, ERROR('bad'), 0)")
        ),
        build_inline_instance(
            "AGG",
            "Aggregator",
            *build_ports("<ID", ">O=SUM(ID)"),
            *build_ports("N", expressiontype="GROUPBY"),
        ),
    ]
    links = ["SQ EXP ID N", "EXP AGG ID N", "AGG T O>ID N"]
    assert trace(instances, links, (2, 10, None)) == {"S": ("superset", {1, 2})}


def test_rank_lists_its_group(trace):
    ports = *build_ports("N", expressiontype="GROUPBY"), *build_ports("ID", expressiontype="RANKPORT")
    links = ["SQ RNK ID N", "RNK T ID N"]
    assert trace([build_inline_instance("RNK", "Rank", *ports)], links, (5, 20, None)) == {
        "S": ("superset", {4, 5})
    }


def test_joiner_may_ignore_case(trace):
    settings = {"Join Condition": "TEXT1 = TEXT", "Case Sensitive String Comparison": "NO"}
    master_ports = build_ports("ID1", "TEXT1", porttype="INPUT/OUTPUT/MASTER")
    instances = [
        build_instance("L", SOURCE, dbdname="DB"),
        build_inline_instance("SQL", "Source Qualifier", *build_ports("ID", "TEXT"), reads="L"),
        build_inline_instance("JNR", "Joiner", *build_ports("TEXT"), *master_ports, set=settings),
    ]
    links = ["L SQL ID TEXT", "SQL JNR ID>ID1 TEXT>TEXT1", "SQ JNR TEXT", "JNR T ID1>ID"]
    assert trace(instances, links, (30, None, None)) == {"S": ("exact", {1, 2}), "L": ("exact", {30})}


@pytest.mark.parametrize("field", [None, "ID"])
def test_opaque_transformation_selects_all_rows(trace, field):
    java = build_inline_instance(
        "J", "Custom Transformation", *build_ports("ID"), templatename="Java Transformation"
    )
    expected = {"S": ("superset", {1, 2, 3, 4, 5})}
    assert trace([java], ["SQ J ID", "J T ID"], (9, None, None), field=field) == expected


def test_source_that_a_stored_function_reads_too_is_returned_whole(trace):
    script = f"CREATE TABLE S ({COLUMNS});\nCREATE FUNCTION f RETURN NUMBER IS v NUMBER; BEGIN "
    script += "SELECT SUM(N) INTO v FROM S; RETURN v; END;\n/\n"
    qualifier = {"Sql Query": "SELECT ID, f() FROM S"}
    actual = trace([], ["SQ T ID N"], (2, 60, None), qualifier=qualifier, script=script)
    assert actual == {"S": ("superset", {1, 2, 3, 4, 5})}


def test_cyclic_links_end(trace):
    instances = [build_inline_instance(name, "Filter", *build_ports("ID", "N")) for name in "AB"]
    links = ["SQ A N", "A B ID", "B A ID", "B T ID"]
    assert {precision for precision, _ in trace(instances, links, (1, None, None)).values()} <= {"superset"}


def test_update_without_a_key_is_a_superset(trace):
    session = build_session("s", "m", build_writer("T", "$Target"), set={"Treat source rows as": "Update"})
    actual = trace([], ["SQ T ID N"], (1, 10, None), session=[session])
    assert actual == {"S": ("superset", {1, 2, 3, 4, 5})}


def test_tables_with_one_name_and_no_schema_are_not_confused(tmp_path):
    instances = [
        build_instance("S", SOURCE, dbdname="DB"),
        build_inline_instance("SQ", "Source Qualifier", *build_ports("ID"), reads="S"),
        build_instance("T", TARGET, "S"),
    ]
    objects = [
        *(build_source("S", FIELDS), build_target("S", FIELDS)),
        build_mapping("m", instances, ["S SQ ID", "SQ T ID"]),
        build_session("s", "m", build_reader("SQ", "SALES"), build_writer("T", "STAGE")),
    ]
    (tmp_path / "m.xml").write_text(build_export(build_folder("F", *objects)))
    _, step = trace_rows("STAGE.S", "ID = 1", RowTracer(tmp_path).records.__getitem__)
    assert (step.table, step.precision) == ("SALES.S", "superset")
    assert "The query gives the values to look for" in step.reason


def test_source_of_a_load_that_looks_up_its_target_is_one_hop_away(trace):
    lookup = build_lookup(**{"Lookup table name": "T"})
    links = ["SQ LKP N>IN_N", "SQ T ID", "LKP T TEXT"]
    assert set(trace([lookup], links, (1, None, None), depth=1)) == {"S", "T"}
