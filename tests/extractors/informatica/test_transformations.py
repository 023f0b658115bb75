import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.informatica.analysis.expressions import parse_expression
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
    build_source,
    build_target,
    build_transformation,
)
from tests.extractors.informatica.exports import (
    build_graph,
    build_simple_mapping,
    list_finding_kinds,
    parse_controls,
    parse_links,
    read_export,
)
from tests.support.lineage import resolve_graph

SECOND_SOURCE = [
    build_instance("R", SOURCE, dbdname="DB"),
    build_inline_instance("SR", "Source Qualifier", "A B C", reads="R"),
]


def build_expression_graph(*ports, more=(), objects=(), variables=()):
    """T.X is the output O of an expression over S."""
    parts = [build_inline_instance("E", "Expression", "<A <B <C", *ports), *more]
    return build_graph(*objects, build_simple_mapping(parts, ["SQ E A B C", "E T O>X"], *variables))


@pytest.mark.parametrize(
    ("ports", "fields"),
    [
        ([">O=a || 'B' -- || C"], "A"),
        ([">O=A // B\n+ C"], "AC"),
        ([">O='--' || B || '//' || 'x:y('"], "B"),
        ([">O=IIF(A ^= 1, B, NULL)"], "AB"),
        ([">O=SYSDATE + $$DAYS || $PMMappingName || $PMT@TableName || 1.5e3"], ""),
        (["~UPPER=B", ">O=UPPER (A)"], "A"),
        (["~UPPER=B", ">O=UPPER(UPPER)"], "B"),
        (["~V=V + 1", ">O=V"], ""),
        (["~PREV=CUR", "~CUR=A", ">O=PREV"], "A"),
        (["~V=W + A", "~W=V + B", ">O=W"], "AB"),
        (["<LOOSE", ">O=LOOSE || C"], "C"),
    ],
)
def test_an_expression_uses_the_ports_that_it_names(ports, fields):
    graph = build_expression_graph(*ports)
    assert graph.get_field_links() == {(f"S.{field}", "T.X") for field in fields}
    assert graph.get_findings() == []


def test_each_step_of_a_calculation_is_readable():
    graph = build_expression_graph("~NET=A - B -- less tax", ">O=ROUND(NET, 2)")
    assert graph.get_expressions() == {("T.X", "ROUND(NET, 2)\n  where NET = A - B")}


def test_an_unknown_port_name_is_a_finding():
    graph = build_expression_graph(">O=A + GONE")
    assert graph.get_field_links() == parse_links("S.A>T.X")
    assert graph.get_findings() == [
        ("unresolved name", "An expression of E references GONE, which is not one of its ports.")
    ]


def test_a_long_chain_of_variables_is_followed():
    chain = [f"~V{index}=V{index + 1} + 1" for index in range(1500)]
    assert build_expression_graph(*chain, "~V1500=C", ">O=V0").get_field_links() == parse_links("S.C>T.X")


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.sets(st.sampled_from(["A", "B", "C", "V0", "V1", "V2", "V3"])), min_size=4, max_size=4))
def test_variable_ports_propagate_inputs_transitively(uses):
    reached = {"V0"}
    for _ in uses:
        reached |= {name for index, names in enumerate(uses) if f"V{index}" in reached for name in names}
    variables = [f"~V{index}={' + '.join([*sorted(names), '1'])}" for index, names in enumerate(uses)]
    assert build_expression_graph(*variables, ">O=V0").get_field_links() == {
        (f"S.{name}", "T.X") for name in reached & set("ABC")
    }


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from([":LKP.l(", "(", ")", ",", "'", "--", "\n", "A", " ", ":", "F("])).map("".join)
)
def test_any_text_parses(text):
    assert all(name in text for name in parse_expression(text).names)


def test_a_function_uses_only_the_arguments_that_its_body_does():
    def build_function(name, body, *arguments):
        argument_elements = [
            build_element("MACROARGUMENT", name=a, argorder=str(index + 1))
            for index, a in enumerate(arguments)
        ]
        return build_element("EXPRMACRO", *reversed(argument_elements), name=name, expression=body)

    functions = (
        build_function("FIRST_OF", ":UDF.CLEAN(p)", "P", "Q"),
        build_function("CLEAN", "LTRIM(A)", "A"),
    )
    graph = build_expression_graph(">O=:udf.first_of(B || ',', C)", objects=functions)
    assert (graph.get_field_links(), graph.get_findings()) == (parse_links("S.B>T.X"), [])
    missing = build_expression_graph(">O=:UDF.FIRST_OF(B, C)")
    assert (missing.get_field_links(), list_finding_kinds(missing)) == (
        parse_links("S.B>T.X S.C>T.X"),
        ["missing definition"],
    )


def test_an_expression_variable_is_expanded():
    def build_variable(default):
        return [
            build_element("MAPPINGVARIABLE", name="$$RULE", defaultvalue=default, isexpressionvariable="YES")
        ]

    assert build_expression_graph(
        ">O=$$RULE", variables=build_variable("B + C")
    ).get_field_links() == parse_links("S.B>T.X S.C>T.X")
    assert list_finding_kinds(build_expression_graph(">O=$$RULE", variables=build_variable(""))) == [
        "unresolved parameter"
    ]


LOOKUP = {"Lookup table name": "L", "Lookup condition": "K = IN_K"}


@pytest.mark.parametrize("result", ["!V", "?V"])
def test_a_called_lookup_gives_its_result_and_its_arguments_control_it(result):
    lookup = build_inline_instance(
        "lkp_L", "Lookup Procedure", "<IN_K", build_port("K", porttype="LOOKUP"), result, set=LOOKUP
    )
    graph = build_expression_graph(
        "~SEEN=IIF(ISNULL(SEEN), :LKP.LKP_l(TRIM(A) || SEEN), SEEN)", ">O=SEEN || B", more=[lookup]
    )
    assert graph.get_field_links() == parse_links("L.V>T.X S.B>T.X")
    assert graph.get_controls() == parse_controls("S.A:lookup:T.X L.K:lookup:T.X L.V:lookup:T.X")


def build_lookup_graph(*ports, **more):
    lookup = build_inline_instance(
        "LK", "Lookup Procedure", "<IN_K", "B", *(ports or ["?K ?V ?W"]), set=LOOKUP | more
    )
    return build_graph(build_simple_mapping([lookup], ["SQ LK A>IN_K B", "LK T V>X B>Y"]))


def test_a_lookup_condition_controls_only_what_is_looked_up():
    graph = build_lookup_graph(**{"Lookup Source Filter": "L.LIVE = 'Y'"})
    assert graph.get_field_links() == parse_links("L.V>T.X S.B>T.Y")
    assert graph.get_controls() == parse_controls("S.A:lookup:T.X L.K:lookup:T.X L.LIVE:filter:T.X")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT M.P AS V, M.Q AS W, M.ID AS K FROM M ORDER BY M.ID --",
        "SELECT M.ID AS K, MAX(M.P), M.Q AS W FROM M",
    ],
)
def test_a_lookup_override_binds_by_alias(query):
    graph = build_lookup_graph(**{"Lookup Sql Override": query})
    assert graph.get_field_links() == parse_links("M.P>T.X S.B>T.Y")
    assert graph.get_table_links() == parse_links("M>T S>T")


def test_a_dynamic_lookup_also_gives_its_associated_input():
    graph = build_lookup_graph("?K", build_port("?V", ref_field="B"), **{"Dynamic Lookup Cache": "YES"})
    assert graph.get_field_links() == parse_links("L.V>T.X S.B>T.X S.B>T.Y")


def test_a_lookup_whose_table_is_a_parameter_reads_a_placeholder_table():
    graph = build_lookup_graph(**{"Lookup table name": "$$DIM"})
    assert graph.get_table_links() == parse_links("S>T $$DIM>T")
    assert graph.get_findings() == [
        ("unresolved parameter", "No value is known for $$DIM in the table name of the lookup LK.")
    ]


def test_a_pipeline_lookup_reads_its_source_qualifier():
    values = {"Source Type": "Source Qualifier", "Lookup table name": "SR", "Lookup condition": "A = IN_K"}
    lookup = build_inline_instance("LK", "Lookup Procedure", "<IN_K ?A ?C", set=values)
    graph = build_graph(
        build_simple_mapping([*SECOND_SOURCE, lookup], ["R SR A B C", "SQ LK B>IN_K", "LK T C>X"])
    )
    assert graph.get_field_links() == parse_links("R.C>T.X")
    assert graph.get_controls() == parse_controls("R.A:lookup:T.X S.B:lookup:T.X")


def test_each_target_has_only_its_own_sources():
    parts = [*SECOND_SOURCE, build_instance("U", TARGET)]
    assert build_graph(
        build_simple_mapping(parts, ["R SR A", "SQ T A>X", "SR U A>X"])
    ).get_table_links() == parse_links("S>T R>U")


def test_a_target_may_have_a_transformations_name():
    mapping_xml = build_simple_mapping(
        [build_inline_instance("T", "Expression", "<A <X", ">O=A")],
        [],
        *[
            build_element(
                "CONNECTOR",
                frominstance=a,
                frominstancetype=b,
                fromfield=c,
                toinstance="T",
                toinstancetype=d,
                tofield=e,
            )
            for a, b, c, d, e in [
                ("T", "Expression", "O", TARGET, "X"),
                ("SQ", "", "A", "Expression", "A"),
                ("SQ", "", "B", "Expression", "X"),
            ]
        ],
    )
    assert build_graph(mapping_xml).get_field_links() == parse_links("S.A>T.X")


def test_conditions_have_their_roles():
    parts = [
        *SECOND_SOURCE,
        build_inline_instance("J", "Joiner", "A B C RA RB", set={"Join Condition": "RA = A"}),
        build_inline_instance("F", "Filter", "B C RB", set={"Filter Condition": "RB > 0"}),
        build_inline_instance("O", "Sorter", "B", build_port("C", issortkey="YES")),
        build_inline_instance(
            "G", "Aggregator", build_port("B", expressiontype="GROUPBY"), "<C", ">N=SUM(C)"
        ),
    ]
    links = ["R SR A B", "SQ J A B C", "SR J A>RA B>RB", "J F B C RB", "F O B C", "O G B C", "G T B>X N>Y"]
    graph = build_graph(build_simple_mapping(parts, links))
    assert graph.get_field_links() == parse_links("S.B>T.X S.C>T.Y")
    assert graph.get_controls() == parse_controls("S.A:join:T R.A:join:T R.B:filter:T S.C:sort:T S.B:group:T")
    assert sorted(graph.get_rows("Mapping", "kind")) == [("aggregation",), ("identity",)]


def test_a_rank_index_is_generated():
    index = build_port(">RANKINDEX=RANKINDEX", expressiontype="RANKINDEX")
    rank = build_inline_instance("K", "Rank", index, build_port("A", expressiontype="RANKPORT"))
    graph = build_graph(build_simple_mapping([rank], ["SQ K A", "K T RANKINDEX>X A>Y"]))
    assert (graph.get_field_links(), graph.get_controls()) == (
        parse_links("S.A>T.Y"),
        parse_controls("S.A:sort:T"),
    )


def test_a_router_group_controls_only_its_own_targets():
    groups = [
        build_element("GROUP", name="G1", type="OUTPUT", expression="MSG_1 = 1 -- first"),
        build_element("GROUP", name="G2", type="OUTPUT", expression="C = 2"),
        build_element("GROUP", name="REST", type="OUTPUT/DEFAULT"),
    ]
    outputs = (
        build_port(">MSG_11", group="G1", ref_field="MSG_1"),
        build_port(">MSG_13", group="REST", ref_field="MSG"),
    )
    parts = [
        build_inline_instance("RT", "Router", *groups, "<MSG <MSG_1 <C", *outputs),
        build_instance("U", TARGET),
    ]
    graph = build_graph(
        build_simple_mapping(parts, ["SQ RT A>MSG B>MSG_1 C", "RT T MSG_11>X", "RT U MSG_13>X"])
    )
    assert graph.get_field_links() == parse_links("S.B>T.X S.A>U.X")
    assert graph.get_controls() == parse_controls("S.B:filter:T S.B:filter:U S.C:filter:U")


def test_a_union_and_a_normalizer_combine_their_inputs():
    dependencies = [
        build_element("FIELDDEPENDENCY", inputfield=name, outputfield="O") for name in ("I1", "I2")
    ]
    union = build_inline_instance(
        "N", "Custom Transformation", ">O <I1 <I2", *dependencies, templatename="Union Transformation"
    )
    occurrences = [build_port(name, ref_source_field="V") for name in ("<V_in1", "<V_in2", ">V")]
    key = build_port("GK_V", porttype="GENERATED KEY/OUTPUT", ref_source_field="V")
    parts = [
        *SECOND_SOURCE,
        union,
        build_inline_instance("NR", "Normalizer", *occurrences, key),
        build_inline_instance("Q", "Sequence", ">NEXTVAL"),
    ]
    links = [
        "R SR A",
        "SQ N A>I1",
        "SR N A>I2",
        "N NR O>V_in1",
        "SQ NR B>V_in2",
        "NR T V>X GK_V>Y",
        "Q T NEXTVAL>Z",
    ]
    assert build_graph(build_simple_mapping(parts, links)).get_field_links() == parse_links(
        "S.A>T.X R.A>T.X S.B>T.X"
    )


def test_java_is_assumed_to_use_all_its_inputs():
    java = build_inline_instance("J", "Custom Transformation", "<A B SET", templatename="Java Transformation")
    graph = build_graph(build_simple_mapping([java], ["SQ J A B", "J T SET>X B>Y"]))
    assert graph.get_field_links() == parse_links("S.A>T.X S.B>T.X S.B>T.Y")
    assert (graph.get_rows("Mapping", "assumed"), list_finding_kinds(graph)) == (
        [(True,), (True,)],
        ["opaque transformation"],
    )


def build_sql_transformation_graph(query):
    text = build_element("METADATAEXTENSION", name="SQL_Query", value=query)
    sql = build_inline_instance(
        "Q", "Custom Transformation", "<A <B >SQLError >A_output >P >N", text, templatename="SQL Transform"
    )
    return build_graph(build_simple_mapping([sql], ["SQ Q A B", "Q T P>X N>Y A_output>Z"]))


def test_a_sql_transformation_binds_its_ports():
    graph = build_sql_transformation_graph(
        "SELECT price, ?B? * qty FROM items WHERE id = ?a? AND note <> '?'"
    )
    assert graph.get_field_links() == parse_links("ITEMS.PRICE>T.X ITEMS.QTY>T.Y S.B>T.Y S.A>T.Z")
    assert "LOG.V" in {
        to for _, to in build_sql_transformation_graph("INSERT INTO log (v) VALUES (?B?)").get_field_links()
    }
    assert "dynamic SQL" in list_finding_kinds(build_sql_transformation_graph("SELECT a, b FROM ~B~"))


ROUTINE = """
CREATE PROCEDURE dw.rate(code IN VARCHAR2, amount IN NUMBER, rate OUT NUMBER, twice OUT NUMBER) IS
BEGIN
  SELECT r.value INTO rate FROM rates r WHERE r.code = code;
  twice := amount * 2;
END;
/
"""
PROCEDURE = build_inline_instance(
    "SP", "Stored Procedure", "<P <Q >RATE >TWICE", set={"Stored Procedure Name": "DW.RATE"}
)


def resolve_with_routine(tmp_path, mapping_xml):
    (tmp_path / "rate.sql").write_text(ROUTINE)
    return resolve_graph(
        tmp_path,
        read_export(
            build_export(build_folder("F", build_source("S", "A B C"), build_target("T", "X Y"), mapping_xml))
        ),
    )


def test_a_procedure_is_followed_into_its_code(tmp_path):
    mapping_xml = build_simple_mapping([PROCEDURE], ["SQ SP A>P B>Q", "SP T RATE>X TWICE>Y"])
    assert resolve_with_routine(tmp_path, mapping_xml).get_field_links() == parse_links(
        "RATES.VALUE>T.X S.B>T.Y"
    )
    incomplete_graph = build_graph(mapping_xml)
    assert incomplete_graph.get_field_links() == parse_links("S.A>T.X S.B>T.X S.A>T.Y S.B>T.Y")
    assert list_finding_kinds(incomplete_graph) == ["missing routine"]


def test_a_called_procedure_gives_its_result_and_sets_variables(tmp_path):
    expression = build_inline_instance(
        "E", "Expression", "<A <B ~V", ">O=:SP.sp(A, B, PROC_RESULT, V)", ">W=V"
    )
    graph = resolve_with_routine(
        tmp_path, build_simple_mapping([PROCEDURE, expression], ["SQ E A B", "E T O>X W>Y"])
    )
    assert graph.get_field_links() == parse_links("RATES.VALUE>T.X S.B>T.Y")


def build_mapplet(name, inner, links):
    mapplet_interface = build_transformation(
        name,
        "Mapplet",
        build_port("<I", mappletgroup="IN", ref_field="V"),
        build_port(">O", mappletgroup="OUT", ref_field="V"),
    )
    parts = [
        build_inline_instance("IN", "Input Transformation", ">V"),
        inner,
        build_inline_instance("OUT", "Output Transformation", "<V"),
    ]
    return build_mapping(name, parts, links, mapplet_interface, tag="MAPPLET")


INNER_MAPPLET = build_mapplet(
    "inner",
    build_inline_instance("E", "Filter", "V", set={"Filter Condition": "V > 0"}),
    ["IN E V", "E OUT V"],
)


def test_each_use_of_a_nested_mapplet_is_traced_separately():
    outer = build_mapplet("outer", build_instance("E", "Mapplet", "inner"), ["IN E V>I", "E OUT O>V"])
    parts = [
        build_instance("M1", "Mapplet", "outer"),
        build_instance("M2", "Mapplet", "outer"),
        build_instance("U", TARGET),
    ]
    graph = build_graph(
        INNER_MAPPLET, outer, build_simple_mapping(parts, ["SQ M1 A>I", "SQ M2 B>I", "M1 T O>X", "M2 U O>X"])
    )
    assert graph.get_field_links() == parse_links("S.A>T.X S.B>U.X")
    assert graph.get_controls() == parse_controls("S.A:filter:T S.B:filter:U")


def test_mapplets_over_the_expansion_limit_are_opaque():
    def build_doubling_mapplet(index):
        uses = [
            build_instance(name, "Mapplet", f"level{index + 1}" if index < 40 else "inner") for name in "EG"
        ]
        return build_mapplet(f"level{index}", uses[0], ["IN E V>I", "E OUT O>V"]).replace(
            "<INSTANCE", uses[1].instance + "<INSTANCE", 1
        )

    mapping_xml = build_simple_mapping([build_instance("M", "Mapplet", "level0")], ["SQ M A>I", "M T O>X"])
    graph = build_graph(INNER_MAPPLET, *map(build_doubling_mapplet, range(41)), mapping_xml)
    assert (graph.get_field_links(), list_finding_kinds(graph)) == (
        parse_links("S.A>T.X"),
        ["opaque transformation"],
    )


def test_shortcuts_resolve_across_folders_and_files():
    def build_shortcut(name, kind, to):
        return build_element(
            "SHORTCUT", name=name, objecttype=kind, refobjectname=to, foldername="Shared things"
        )

    reusable = build_transformation("TRIM", "Expression", "<P <Q", ">O=LTRIM(Q)", reusable="YES")
    shared = build_folder(
        "Shared things", build_source("REAL", "A B"), build_target("GOAL", "X"), reusable, INNER_MAPPLET
    )
    shortcuts = [
        build_shortcut("sc", "SOURCE", "REAL"),
        build_shortcut("sc", "TARGET", "GOAL"),
        build_shortcut("sc_trim", "TRANSFORMATION", "TRIM"),
        build_shortcut("inner", "MAPPLET", "inner"),
    ]
    parts = [
        build_instance("sc", SOURCE, dbdname="DB"),
        build_inline_instance("SQ", "Source Qualifier", "A B", reads="sc"),
        build_instance("E", "Expression", "sc_trim", reusable="YES"),
        build_instance("M", "Mapplet", "inner"),
        build_instance("sc", TARGET),
    ]
    referencing_folder = build_folder(
        "F", *shortcuts, build_mapping("m", parts, ["sc SQ A B", "SQ E A>P B>Q", "E M O>I", "M sc O>X"])
    )
    graph = resolve_graph(
        read_export(build_export(referencing_folder)), read_export(build_export(shared), "shared.xml")
    )
    assert (graph.get_field_links(), graph.get_findings()) == (parse_links("REAL.B>GOAL.X"), [])
    incomplete_graph = resolve_graph(read_export(build_export(referencing_folder)))
    assert incomplete_graph.get_field_links() == parse_links("REAL.A>GOAL.X REAL.B>GOAL.X")
    assert list_finding_kinds(incomplete_graph) == ["missing definition"] * 2


@pytest.mark.parametrize("kind", ["Router", "Expression", "Normalizer"])
def test_an_unconnected_port_is_a_finding(kind):
    ports = "<A" if kind == "Expression" else "<A >A1"
    graph = build_graph(
        build_simple_mapping([build_inline_instance("N", kind, ports)], ["SQ N A", "N T A1>X"])
    )
    assert graph.get_table_links() == parse_links("S>T")
    assert graph.get_findings() == [("broken link", "The port N.A1 has no known input.")]


def test_cyclic_port_links_still_give_table_links():
    parts = [build_inline_instance("E", "Expression", "A B"), build_inline_instance("G", "Expression", "B")]
    graph = build_graph(build_simple_mapping(parts, ["SQ E A", "E G B", "G E B", "E T B>X"]))
    assert (graph.get_table_links(), list_finding_kinds(graph)) == (parse_links("S>T"), ["too deep"])


@pytest.mark.parametrize("substitution", ["~B~", "'~b~'"])
def test_string_substitution_in_a_value_position_keeps_the_query_parsable(substitution):
    graph = build_sql_transformation_graph(f"SELECT price, {substitution} FROM items WHERE id = ~A~")
    assert graph.get_field_links() == parse_links("ITEMS.PRICE>T.X S.B>T.Y S.A>T.Z")
    assert list_finding_kinds(graph) == ["dynamic SQL"]


def test_the_names_of_properties_may_be_in_any_letter_case():
    graph = build_graph(build_simple_mapping([], ["SQ T A>X"], qualifier={"SQL Query": "SELECT b FROM R"}))
    assert graph.get_field_links() == parse_links("R.B>T.X")


def test_a_port_may_be_named_with_any_character_beyond_ascii():
    bom_name = "ï»¿ID"  # from a file that began with a byte-order mark
    parts = [build_inline_instance("E", "Expression", f"<{bom_name} <ID", f">O=LTRIM({bom_name})")]
    graph = build_graph(build_simple_mapping(parts, [f"SQ E A>{bom_name} B>ID", "E T O>X"]))
    assert (graph.get_field_links(), graph.get_findings()) == (parse_links("S.A>T.X"), [])


def test_a_mapping_without_a_target_is_a_finding():
    assert list_finding_kinds(build_graph(build_mapping("m", SECOND_SOURCE, ["R SR A"]))) == ["no target"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [("", {"B"}), ("SELECT a, b || c FROM s", {"B", "C"}), ("SELECT a, a FROM s", set())],
)
def test_a_selected_column_that_reaches_no_target_still_fails_its_session(query, expected):
    parts = [build_inline_instance("E", "Expression", "<A <B", ">O=a")]
    mapping = build_simple_mapping(parts, ["SQ E A B", "E T O>X"], qualifier={"Sql Query": query})
    named = build_graph(mapping).snapshot["Field-NAMED_IN-Interface"]
    assert {field_id.rpartition(".")[2] for field_id in named["start"]} == expected


def test_a_cycle_through_an_unused_qualifier_port_keeps_the_other_links():
    instances = [
        build_instance("S", SOURCE, dbdname="DB"),
        build_inline_instance("SQ", "Source Qualifier", "A B C", reads="S"),
        build_inline_instance("E", "Expression", "<A <B", ">O=a", ">P=b"),
        build_instance("T", TARGET),
    ]
    graph = build_graph(build_mapping("m", instances, ["S SQ A", "E SQ P>B", "SQ E A B", "E T O>X"]))
    assert graph.get_field_links() == {("S.A", "T.X")}
