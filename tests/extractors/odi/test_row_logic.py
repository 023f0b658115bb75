"""Row traces through the ODI features that the random warehouses lack. The queries run in DuckDB."""

import duckdb
import pytest
import sqlglot

from testing.odi_export import OdiExport, OdiStudio
from tests.extractors.odi.support import OdiInterfaceExport, add_user_function, read_export, update_rows
from tests.support.row_traces import RowTracer

TABLES = """
CREATE MACRO NVL(a, b) AS coalesce(a, b);
CREATE TABLE A AS FROM (VALUES (1, 10, 1), (2, 20, NULL), (3, 30, 0)) v(ID, X, Y);
CREATE TABLE B AS FROM (VALUES (1, 11, 1), (1, 12, 0), (2, 21, 0)) v(ID, X, Y);
CREATE TABLE C AS FROM (VALUES (1, 13, 1), (3, 33, 1)) v(ID, X, Y);
CREATE TABLE T (ID INTEGER, V INTEGER);
"""
ALL_OF_A, ALL_OF_B = {10, 20, 30}, {11, 12, 21}


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect(config={"threads": 1}) as opened:
        yield opened.execute(TABLES)


@pytest.fixture
def studio():
    studio = OdiStudio("P")
    tables = dict.fromkeys("ABC", "ID NUMBER(9); X NUMBER(9); Y NUMBER(9)")
    studio.model = studio.build_model("DW", tables | {"T": "ID NUMBER(9) KEY; V NUMBER(9)"})
    return studio


@pytest.fixture
def mapping(studio):
    return studio.build_mapping("Load").add_source("A", "DW.A").add_source("B", "DW.B")


@pytest.fixture
def interface(studio):
    return OdiInterfaceExport(studio, "Load", "DW.T").add_source("A", "DW.A")


@pytest.fixture
def trace_row(studio, connection):
    """Trace a row of T. Returns each source's precision, with the X of its rows or else the reason."""

    def trace_row(row, *exports, **options):
        connection.execute("DELETE FROM T").execute("INSERT INTO T VALUES (?, ?)", row)
        tracer = RowTracer(*map(read_export, (studio.model, *exports)))
        condition = f"ID = {row[0]} AND V " + ("IS NULL" if row[1] is None else f"= {row[1]}")
        for step in tracer.trace_rows("T", condition, **options).values():
            assert not step.sql or sqlglot.parse_one(step.sql, "oracle")
        return {
            name: (
                step.precision,
                {x for _, x, _ in connection.execute(step.sql).fetchall()} if step.sql else step.reason,
            )
            for name, step in tracer.trace_rows("T", condition, dialect="duckdb", **options).items()
        }

    return trace_row


def load_target(mapping, input_name, value, **options):
    return mapping.add_target("T", "DW.T", input_name, {"ID": "A.ID", "V": value}, **options)


def set_property(mapping, component, name, value):
    mapping.add_property(name, value, IMapComp=mapping.components[component])


@pytest.mark.parametrize(
    "condition",
    [
        "A.Y = #P.FLAG",
        "A.Y = :P.MY_FLAG",
        "TO_CHAR(A.Y) = '#FLAG'",
        "TO_CHAR(A.Y) = 'FLAG_#FLAG'",
        "DATE '#DAY' > DATE '2020-01-01'",
        'A.Y = <%=odiRef.getOption("FLAG")%>',
        "1 = 1 <% if (false) { %> AND A.Y = 5 <% } %>",
        "A.Y = 5 #P.MORE_CONDITIONS",
    ],
)
def test_a_value_or_condition_of_run_time_loosens_a_filter(mapping, trace_row, condition):
    load_target(mapping.add_filter("F", "A", condition), "F", "A.X")
    assert trace_row((1, 10), mapping) == {"A": ("superset", {10})}


def test_a_user_function_is_expanded(mapping, trace_row):
    function = add_user_function(OdiExport(mapping.studio, "UFN"), "NVL($(P), $(Q))", ORACLE="$(P) + $(Q)")
    assert trace_row((1, 11), load_target(mapping, "A", "NVL(A.X, A.Y)"), function) == {"A": ("exact", {10})}


def test_a_subquery_has_its_own_bare_names(mapping, trace_row):
    load_target(
        mapping, "A", '(SELECT MAX(X) FROM <%=odiRef.getObjectName("L", "B", "DW", "D")%> WHERE ID = A.ID)'
    )
    assert trace_row((1, 12), mapping) == {"A": ("exact", {10}), "B": ("exact", {11, 12})}


def test_a_subquery_does_not_capture_a_reference(mapping, trace_row):
    mapping.add_projection("EXPRESSION", "E", "A", {"N": "A.Y"})
    load_target(mapping, "E", "(SELECT MAX(E.X) FROM B E WHERE E.ID < A.ID)")
    assert trace_row((2, 12), mapping) == {"A": ("superset", {20}), "B": ("superset", ALL_OF_B)}


def test_an_expression_of_another_technology_is_unknown(mapping, trace_row):
    update_rows(mapping.studio.model, "Model", TechIntName="MICROSOFT_SQL_SERVER")
    assert trace_row((1, 10), load_target(mapping, "A", "A.X + 5")) == {"A": ("superset", {10})}


def test_the_input_role_decides_the_sides_of_a_join(mapping, trace_row):
    set_property(mapping.add_join("J", ["B", "A"], "A.ID = B.ID"), "J", "JOIN_TYPE", "LEFT_OUTER")
    mapping.add_property("JOIN_INPUT_ROLE", "RIGHT", IMapCp=mapping.points["J.INPUT1"])
    assert trace_row((3, None), load_target(mapping, "J", "B.X")) == {
        "A": ("exact", {30}),
        "B": ("exact", set()),
    }


def test_join_marks_span_a_join_and_a_filter(mapping, trace_row):
    mapping.add_join("J", ["A", "B"], "A.ID = B.ID(+)").add_filter("F", "J", "B.Y(+) = 1")
    assert trace_row((2, None), load_target(mapping, "F", "B.X")) == {
        "A": ("exact", {20}),
        "B": ("exact", set()),
    }


def test_an_expression_before_an_outer_join_may_be_evaluated_after_it(mapping, trace_row):
    mapping.add_projection("EXPRESSION", "E", "B", {"N": "NVL(B.X, 0)"}).add_join(
        "J", ["A", "E"], "A.ID = B.ID"
    )
    set_property(mapping, "J", "JOIN_TYPE", "LEFT_OUTER")
    assert trace_row((3, 0), load_target(mapping, "J", "E.N")) == {
        "A": ("superset", {30}),
        "B": ("superset", set()),
    }


def test_a_lookup_may_choose_among_matches(mapping, trace_row):
    load_target(mapping.add_lookup("L", "A", "B", "A.ID = B.ID"), "L", "B.X")
    assert trace_row((1, 12), mapping) == {"A": ("superset", {10}), "B": ("superset", {12})}


def test_a_lookup_may_supply_a_default_value(mapping, trace_row):
    set_property(mapping.add_lookup("L", "A", "B", "A.ID = B.ID"), "L", "NO_MATCH_ROWS", "DEFAULT_VALUES")
    assert trace_row((3, -1), load_target(mapping, "L", "B.X")) == {
        "A": ("superset", {30}),
        "B": ("superset", set()),
    }


@pytest.mark.parametrize(
    ("output", "row", "precision"), [("S.ONE", (1, 10), "exact"), ("S.REST", (2, 20), "superset")]
)
def test_a_splitter_has_a_condition_for_each_output(mapping, trace_row, output, row, precision):
    mapping.add_component("SPLITTER", "S", ["A"], ["ONE", "REST"]).add_condition(
        "S.ONE", "SPLIT_CONDITION", "A.Y = 1"
    )
    mapping.add_property("IS_REMAINDER", "true", IMapCp=mapping.points["S.REST"])
    mapping.add_component("SORTER", "O", [output]).add_condition("O", "SORTER_CONDITION", "A.X DESC")
    assert trace_row(row, load_target(mapping, "O", "A.X")) == {"A": (precision, {row[1]})}


@pytest.mark.parametrize(
    ("role", "row", "expected"),
    [
        ("EXISTS", (1, 10), {"A": ("exact", {10}), "B": ("exact", {11, 12})}),
        ("NOT_EXISTS", (3, 30), {"A": ("exact", {30}), "B": ("exact", set())}),
        ("GREATER_ALL", (3, 30), {"A": ("superset", {30}), "B": ("superset", set())}),
    ],
)
def test_a_subquery_filter_follows_its_role(mapping, trace_row, role, row, expected):
    mapping.add_component("SUBQUERYFILTER", "Q", {"DRIVER_INPUT": "A", "SUBQUERY_FILTER_INPUT": "B"})
    mapping.add_condition("Q", "SUBQUERY_FILTER_CONDITION", "A.ID = B.ID").add_attribute("Q", "X", "A.X")
    set_property(mapping, "Q", "SUBQUERY_FILTER_INPUT_ROLE", role)
    assert trace_row(row, load_target(mapping, "Q", "Q.X")) == expected


def test_a_pivot_is_traced_to_its_group(mapping, trace_row):
    mapping.add_projection("PIVOT", "P", "B", {"K": "B.ID", "ONE": "B.X"}).add_condition(
        "P", "ROW_LOCATOR", "B.Y"
    )
    mapping.add_property("PIVOT_MATCHING_ROW", "1", IMapAttr=mapping.attributes["P.ONE"])
    mapping.add_target("T", "DW.T", "P", {"ID": "P.K", "V": "P.ONE"})
    assert trace_row((1, 11), mapping) == {"B": ("superset", {11, 12})}


def test_an_unpivot_is_traced_by_its_copied_attributes(mapping, trace_row):
    mapping.add_projection("UNPIVOT", "P", "A", {"K": "A.ID", "AMOUNT": "A.X"})
    mapping.add_expression("A.Y", IOwnerMapAttr=mapping.attributes["P.AMOUNT"])
    mapping.add_target("T", "DW.T", "P", {"ID": "P.K", "V": "P.AMOUNT"})
    assert trace_row((3, 0), mapping) == {"A": ("superset", {30})}


@pytest.mark.parametrize("field", [None, "V"])
def test_an_opaque_component_may_use_any_row(mapping, trace_row, field):
    mapping.add_projection("TABLEFUNCTION", "F", "A", {"K": "", "RESULT": ""})
    mapping.add_target("T", "DW.T", "F", {"ID": "F.K", "V": "F.RESULT"})
    assert trace_row((7, 7), mapping, field=field) == {"A": ("superset", ALL_OF_A)}


@pytest.mark.parametrize(
    ("join_type", "row", "expected"),
    [
        ("INNER", (2, 21), {"A": ("exact", {20}), "B": ("exact", {21})}),
        ("LEFT_OUTER", (3, None), {"A": ("superset", {30}), "B": ("superset", set())}),
    ],
)
def test_a_dataset_joins_its_members(studio, trace_row, join_type, row, expected):
    mapping = studio.build_mapping("Load").add_component("DATASET", "D", [])
    mapping.add_source("A", "DW.A", dataset="D").add_source("B", "DW.B", dataset="D")
    mapping.add_component("JOIN", "J", ["", ""], dataset="D").add_condition(
        "J", "JOIN_CONDITION", "A.ID = B.ID"
    )
    set_property(mapping, "J", "JOIN_TYPE", join_type)
    assert trace_row(row, load_target(mapping, "D", "B.X")) == expected


def test_a_reusable_mapping_reads_the_arguments_of_each_call(mapping, trace_row):
    inner = mapping.studio.build_mapping("Inner", reusable=True).add_projection(
        "INPUTSIGNATURE", "IN", "", {"K": ""}
    )
    inner.add_source("C", "DW.C").add_join("J", ["IN", "C"], "IN.K = C.ID")
    inner.add_projection("OUTPUTSIGNATURE", "OUT", "J", {"K": "IN.K", "X": "C.X"})
    mapping.add_reusable_mapping("R1", "Loads.Inner", ["K", "X"], "A", K="A.ID")
    mapping.add_reusable_mapping("R2", "Loads.Inner", ["K", "X"], "B", K="B.ID + 1")
    mapping.add_join("J", ["R1", "R2"], "R1.K + 2 = R2.K").add_target(
        "T", "DW.T", "J", {"ID": "R1.K", "V": "R2.X"}
    )
    expected = {"A": ("exact", {10}), "B": ("exact", {21}), "C": ("exact", {13, 33})}
    assert trace_row((1, 33), mapping, inner) == expected


def test_a_long_chain_of_expressions_grows_linearly(mapping):
    previous, value = "A", "A.X"
    for index in range(30):
        mapping.add_projection("EXPRESSION", f"E{index}", previous, {"N": f"{value} - {value}"})
        previous, value = f"E{index}", f"E{index}.N"
    tracer = RowTracer(*map(read_export, (mapping.studio.model, load_target(mapping, previous, value))))
    assert len(tracer.trace_rows("T", "V = 0")["A"].sql) < 30_000


def test_an_incremental_update_is_matched_by_its_key_alone(mapping, trace_row):
    load_target(mapping, "A", "A.X", load="INCREMENTAL_UPDATE")
    assert trace_row((1, 99), mapping) == {"A": ("superset", {10})}


@pytest.mark.parametrize(("insert_only", "precision"), [(["ID"], "exact"), ([], "superset")])
def test_a_column_that_is_only_inserted_is_not_updated_in_place(mapping, trace_row, insert_only, precision):
    load_target(mapping, "A", "A.X")
    dimension = mapping.studio.build_mapping("Dimension").add_source("C", "DW.C")
    values = {"ID": "C.ID", "X": "C.X"}
    dimension.add_target("A", "DW.A", "C", values, "INCREMENTAL_UPDATE", key=["X"], insert_only=insert_only)
    assert trace_row((1, 10), mapping, dimension)["A"] == (precision, {10})


@pytest.mark.parametrize("option", ["FLOW_CONTROL", "JOURNALIZING_ENABLED"])
def test_flow_control_and_journalizing_loosen_a_mapping(mapping, trace_row, option):
    load_target(mapping, "A", "A.X")
    if option == "FLOW_CONTROL":
        group = mapping.add_property("KM_PROCEDURE_OPTIONS", IPhyNode=mapping.nodes["T"])
        mapping.add_property(option, "true", IMapPropParent=group)
    else:
        set_property(mapping, "A", option, "true")
    assert trace_row((1, 10), mapping) == {"A": ("superset", {10})}


def test_a_mapping_whose_sql_is_overridden_returns_its_whole_source(mapping, trace_row):
    load_target(mapping, "A", "A.X").add_property("CUSTOM_TEMPLATE", "SELECT 1 FROM DUAL")
    assert trace_row((1, 10), mapping)["A"] == ("superset", ALL_OF_A)


def test_a_source_that_a_stored_function_reads_too_is_returned_whole(studio, mapping, tmp_path):
    function = (
        "CREATE FUNCTION f RETURN NUMBER IS v NUMBER; BEGIN SELECT SUM(X) INTO v FROM A; RETURN v; END;"
    )
    (tmp_path / "f.sql").write_text(function)
    tracer = RowTracer(tmp_path, *map(read_export, (studio.model, load_target(mapping, "A", "f()"))))
    assert "The query returns the whole table." in tracer.trace_rows("T", "ID = 1")["A"].reason


def test_field_is_followed_into_an_opaque_subquery(mapping, trace_row):
    load_target(mapping, "A", "(SELECT MAX(X) FROM C <% if (x) { %> WHERE Y = 1 <% } %>)")
    assert trace_row((1, 33), mapping, field="V") == {"C": ("superset", {13, 33})}


@pytest.mark.parametrize(
    ("source", "condition", "clause"),
    [
        ({}, "A.ID = B.ID(+)", {}),
        ({}, "A.ID = B.ID", {"IndOuter1": "1"}),
        ({"IndLookup": "1"}, "A.ID = B.ID", {}),
    ],
)
def test_an_interface_keeps_unpaired_rows(interface, trace_row, source, condition, clause):
    interface.add_source("B", "DW.B", **source).add_clause(condition, "A", "B", **clause)
    interface.add_mappings(ID="A.ID", V="B.X")
    assert trace_row((3, None), interface) == {"A": ("exact", {30}), "B": ("exact", set())}


def test_a_filter_on_the_source_may_precede_an_outer_join(interface, trace_row):
    interface.add_source("B", "DW.B").add_clause("A.ID = B.ID", "A", "B", IndOuter1="1", ExeDb="W")
    interface.add_clause("B.Y = 1", "B", ExeDb="S").add_mappings(ID="A.ID", V="B.X")
    assert trace_row((2, None), interface)["A"] == ("superset", {20})


def test_a_join_on_the_source_may_precede_an_outer_join(interface, trace_row):
    interface.add_source("B", "DW.B").add_clause("A.ID = B.ID", "A", "B", IndOuter1="1", ExeDb="W")
    interface.add_source("C", "DW.C").add_clause("B.ID = C.ID", "B", "C", ExeDb="S")
    assert trace_row((2, None), interface.add_mappings(ID="A.ID", V="C.X"))["A"] == ("superset", {20})


def test_a_column_on_the_target_is_no_group_key(studio, trace_row):
    interface = OdiInterfaceExport(studio, "Load", "DW.T").add_source("B", "DW.B")
    interface.add_mappings("T", ID="1 + 6").add_mappings(V="SUM(B.X)").add_clause("B.ID = 1", "B")
    assert trace_row((7, 23), interface) == {"B": ("exact", {11, 12})}


def test_a_journalized_source_loosens_an_interface(interface, trace_row):
    update_rows(interface.add_mappings(ID="A.ID", V="A.X"), "SourceTab", IndJrn="1")
    assert trace_row((1, 10), interface) == {"A": ("superset", {10})}


def test_an_option_overrides_the_query_of_an_interface(interface, trace_row):
    option = interface.add_row("UserExit", UeName="SQL_OVERRIDE")
    query = interface.add_text("SELECT MAX(X) V, ID FROM B GROUP BY ID")
    interface.add_mappings(ID="A.ID", V="A.X").add_row(
        "UeUsed", IInstance=interface.id, IUserExit=option, ITxtValue=query
    )
    assert trace_row((1, 12), interface) == {"B": ("exact", {11, 12})}


WORK_TABLE = '<%=odiRef.getObjectName("L", "%INT_PRFT", "W")%>'


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["INSERT INTO T SELECT ID, X FROM A WHERE 'a' = '#NAME'"], ("superset", {10})),
        (["<% if (x) { %> INSERT INTO T SELECT ID, X FROM A <% } %>"], ("superset", {10})),
        (["INSERT INTO T SELECT ID, X FROM A <% if (x) { %> WHERE Y = 5 <% } %>"], ("superset", ALL_OF_A)),
        ([("SELECT ID, X FROM A", "INSERT INTO T VALUES (:ID, #X)")], ("superset", {10})),
        (
            [
                "INSERT INTO T SELECT J.ID, J.X "
                "FROM (((SELECT 1 N FROM DUAL) D JOIN A J ON 1 = 1) JOIN DUAL ON 1 = 1)"
            ],
            ("exact", {10}),
        ),
        (
            [
                f"INSERT INTO {WORK_TABLE} (ID, V, FLAG) SELECT ID, X, 'I' FROM A",
                f"UPDATE {WORK_TABLE} SET FLAG = 'U' WHERE ID > 0",
                f"INSERT INTO T SELECT ID, V FROM {WORK_TABLE} S WHERE S.FLAG = 'U'",
            ],
            ("superset", {10}),
        ),
    ],
)
def test_a_procedure_keeps_only_logic_that_is_valid(studio, trace_row, commands, expected):
    pairs = (item if isinstance(item, tuple) else ("", item) for item in commands)
    lines = [
        {"source": source, "target": target, "schema": "DW", "source_schema": "DW"}
        for source, target in pairs
    ]
    assert trace_row((1, 10), studio.build_procedure("Load", lines))["A"][: len(expected)] == expected
