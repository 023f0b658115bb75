"""Which inputs each tool's loads require."""

import pytest

from testing.powercenter_export import SOURCE, build_inline_instance, build_instance, build_port
from tests.extractors.informatica import exports as powercenter
from tests.extractors.odi import support as odi
from tests.lineage.sharing.paths import define_procedure, define_tables
from tests.support.lineage import resolve_graph
from tests.support.scripts import write_scripts

JOIN = "select a.k, b.ts from a join b on a.k = b.k left join c on c.k = a.k"
INSERT = "insert into t values (r.k, r.ts);"
CURSOR = f"cursor q is {JOIN}; r q%rowtype; type rows_type is table of q%rowtype; l rows_type;"


def list_required_links(graph):
    rows = graph.get_rows("Table-USED_IN-Interface", "start", "required")
    return "".join(sorted({table.rpartition(".")[2] for table, is_required in rows if is_required}))


def resolve_sql(directory, sql):
    return resolve_graph(write_scripts(directory, load=define_tables("a b c t") + sql))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("select a.k, c.ts from a, b, c where c.k (+) = b.k and b.k (+) = a.k", "A"),
        ("select a.k, c.ts from a, b, c where c.k (+) = b.k and b.k (+) = a.k and c.ts > sysdate", "ABC"),
        ("select a.k, b.ts from a, b where b.k (+) = a.k and b.k (+) > 0 and nvl(b.k, 0) = 0", "A"),
        ("select a.k, b.ts from a left join b on a.k = b.k where b.k || 'x' = 'x'", "A"),
        ("select a.k, b.ts from a left join b on a.k = b.k where trunc(b.ts) between sysdate and a.ts", "AB"),
        ("select a.k, b.ts from a full join b on a.k = b.k where a.k > 0", "A"),
        ("select a.k, x.ts from a outer apply (select ts from b where b.k = a.k) x", "A"),
        ("select a.k, x.ts from a cross apply (select ts from b where b.k = a.k) x", "AB"),
        ("select k, ts from a where k > all (select k from b) and k = any (select k from c)", "AC"),
        ("select k, ts from a where ts > (select nvl(max(ts), sysdate) from b)", "A"),
        ("select a.k, x.ts from a, (select max(ts) ts from b) x", "A"),
        ("select k, ts from a union all select k, ts from b intersect select k, ts from c", "C"),
        ("select k, ts from a union all select k, ts from b where 1 = 0", "A"),
    ],
)
def test_sql_requires_what_rejects_nulls(tmp_path, query, expected):
    assert list_required_links(resolve_sql(tmp_path, f"insert into t {query};")) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"for r in ({JOIN}) loop {INSERT} end loop;", "AB"),
        (f"for r in q loop {INSERT} end loop;", "AB"),
        (f"open q; loop fetch q into r; exit when q%notfound; {INSERT} end loop;", "AB"),
        ("open q; fetch q bulk collect into l; forall i in 1 .. l.count insert into t values l(i);", "AB"),
        (f"open q; fetch q into r; if q%notfound then {INSERT} end if;", ""),
        (f"execute immediate 'insert into t {JOIN}';", "AB"),
    ],
)
def test_a_loop_requires_what_its_cursor_does(tmp_path, body, expected):
    assert list_required_links(resolve_sql(tmp_path, define_procedure("p", body, CURSOR))) == expected


@pytest.mark.parametrize(
    ("join_type", "condition", "expected"),
    [
        ("INNER", "1 = 1", "AB"),
        ("LEFT_OUTER", "B.Y IS NULL", "A"),
        ("LEFT_OUTER", "B.Y > 0", "AB"),
        ("RIGHT_OUTER", "1 = 1", "B"),
        ("FULL_OUTER", "1 = 1", ""),
    ],
)
def test_an_odi_mapping_follows_its_join_type(join_type, condition, expected):
    studio, models = odi.build_sample_project()
    load = studio.build_mapping("Load").add_source("A", "SRC.A").add_source("B", "SRC.B")
    load.add_join("J", ["A", "B"], "A.ID = B.ID").add_filter("F", "J", condition)
    load.add_property("JOIN_TYPE", join_type, IMapComp=load.components["J"])
    assert (
        list_required_links(odi.build_graph(load.add_target("T", "DW.T", "F", {"V": "B.X"}), *models))
        == expected
    )


@pytest.mark.parametrize(
    ("condition", "source_flags", "join_flags", "expected"),
    [
        ("A.ID = B.ID", {}, {}, "AB"),
        ("A.ID = B.ID", {}, {"IndOuter1": "1"}, "A"),
        ("A.ID = B.ID", {}, {"IndOuter1": "1", "IndOuter2": "1"}, ""),
        ("A.ID = B.ID", {"IndLookup": "1"}, {}, "A"),
        ("A.ID (+) = B.ID", {}, {}, "B"),
    ],
)
def test_an_odi_interface_follows_its_join_flags(condition, source_flags, join_flags, expected):
    studio, models = odi.build_sample_project(11)
    load = odi.OdiInterfaceExport(studio, "Load", "DW.T").add_source("A", "SRC.A")
    load.add_source("B", "SRC.B", **source_flags).add_clause(condition, "A", "B", **join_flags)
    assert list_required_links(odi.build_graph(load.add_mappings(V="B.X"), *models)) == expected


@pytest.mark.parametrize(
    ("join_type", "condition", "role", "expected"),
    [
        ("INNER", "A.ID = B.ID(+)", "J.INPUT2", "A"),
        ("INNER", "A.ID(+) = B.ID", "J.INPUT2", "B"),
        ("LEFT_OUTER", "A.ID = B.ID", "J.INPUT1", "B"),
    ],
)
def test_an_odi_mapping_follows_join_marks_and_input_roles(join_type, condition, role, expected):
    studio, models = odi.build_sample_project()
    load = studio.build_mapping("Load").add_source("A", "SRC.A").add_source("B", "SRC.B")
    load.add_join("J", ["A", "B"], condition).add_property(
        "JOIN_TYPE", join_type, IMapComp=load.components["J"]
    )
    load.add_property("JOIN_INPUT_ROLE", "RIGHT", IMapCp=load.points[role])
    assert (
        list_required_links(odi.build_graph(load.add_target("T", "DW.T", "J", {"V": "B.X"}), *models))
        == expected
    )


@pytest.mark.parametrize(
    ("inner", "outer"), [({"OrdClause": 1}, {"OrdClause": 2}), ({"ExeDb": "S"}, {"ExeDb": "W"})]
)
def test_an_odi_outer_join_makes_the_earlier_joins_of_its_side_optional(inner, outer):
    studio, models = odi.build_sample_project(11)
    load = odi.OdiInterfaceExport(studio, "Load", "DW.T")
    load.add_source("A", "SRC.A").add_source("B", "SRC.B").add_source("C", "SRC.C")
    load.add_clause("B.ID = C.ID", "B", "C", **inner).add_clause(
        "A.ID = B.ID", "A", "B", IndOuter1="1", **outer
    )
    assert list_required_links(odi.build_graph(load.add_mappings(V="C.X"), *models)) == "A"


def resolve_two_sources(*instances, links):
    second = [
        build_instance("R", SOURCE, dbdname="DB"),
        build_inline_instance("SR", "Source Qualifier", "A B C", reads="R"),
    ]
    return powercenter.build_graph(
        powercenter.build_simple_mapping([*second, *instances], ["R SR A", *links])
    )


@pytest.mark.parametrize(
    ("join_type", "condition", "expected"),
    [
        ("Normal Join", "TRUE", "RS"),
        ("Master Outer Join", "ISNULL(M)", "S"),
        ("Master Outer Join", "NOT ISNULL(M)", "RS"),
        ("Detail Outer Join", "TRUE", "R"),
        ("Full Outer Join", "IIF(ISNULL(M), A, M) > 0", ""),
    ],
)
def test_a_joiner_follows_its_join_type(join_type, condition, expected):
    master = build_port("M", porttype="INPUT/OUTPUT/MASTER")
    graph = resolve_two_sources(
        build_inline_instance(
            "J", "Joiner", "A", master, set={"Join Condition": "M = A", "Join Type": join_type}
        ),
        build_inline_instance("F", "Filter", "A M", set={"Filter Condition": condition}),
        links=["SQ J A", "SR J A>M", "J F A M", "F T A>X M>Y"],
    )
    assert list_required_links(graph) == expected


def test_a_union_transformation_requires_neither_input():
    ports = [build_port(name, group=name[1:]) for name in (">O", "<I1", "<I2")]
    union = build_inline_instance("N", "Custom Transformation", *ports, templatename="Union Transformation")
    graph = resolve_two_sources(union, links=["SQ N A>I1", "SR N A>I2", "N T O>X"])
    assert sorted(graph.get_rows("Table-USED_IN-Interface", "required", "branches")) == [
        (False, "1"),
        (False, "2"),
    ]
