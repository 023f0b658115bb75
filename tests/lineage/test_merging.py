import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lineage.copy_evidence import CopyEvidence
from lineage.identity import Namespace, NamingRules, TableRef
from lineage.merging import KnownFields, merge_references
from tests.support.lineage import resolve_graph

DW, HR, NOWHERE = Namespace("DB", "DW"), Namespace("DB", "HR"), Namespace()
A, B = Namespace(alias="A"), Namespace(alias="B")


def build_ref(namespace, name="T"):
    return TableRef(namespace, name)


def merge_tables(fields, copies=(), **naming):
    """Fields are letters; upper case if the definition is known, lower if code only uses them."""
    fields_by_table = {
        ref: KnownFields(frozenset(names.upper()), names.isupper()) for ref, names in fields.items()
    }
    tables, findings = merge_references(fields_by_table, CopyEvidence(copies), NamingRules(**naming))
    return {(table.refs[0].id, len(table.refs), bool(table.inferred_ids)) for table in tables}, findings


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({build_ref(DW): "XY", build_ref(A): "X"}, {("DB.DW.T", 2, True)}),
        (
            {build_ref(DW): "XY", build_ref(A): "X", build_ref(B): "Y", build_ref(NOWHERE): "x"},
            {("DB.DW.T", 4, True)},
        ),
        ({build_ref(A): "x", build_ref(NOWHERE): "y"}, {("A.T", 2, True)}),
        ({build_ref(A): "X", build_ref(Namespace(alias="$DBCONNECTION")): "X"}, {("A.T", 2, True)}),
        ({build_ref(DW): "XY", build_ref(Namespace(schema="DW")): "XZ"}, {("DB.DW.T", 2, False)}),
        ({build_ref(DW): "XY", build_ref(HR): "XY"}, {("DB.DW.T", 1, False), ("DB.HR.T", 1, False)}),
        (
            {build_ref(DW): "XY", build_ref(HR): "Z", build_ref(A): "X"},
            {("DB.DW.T", 2, True), ("DB.HR.T", 1, False)},
        ),
    ],
)
def test_duplicate_candidates_are_merged_only_when_unambiguous(fields, expected):
    assert merge_tables(fields) == (expected, [])


def test_a_load_between_two_candidates_prevents_their_merge():
    assert merge_tables({build_ref(A): "X", build_ref(B): "X"}, [(build_ref(A), build_ref(B))]) == (
        {("A.T", 1, False), ("B.T", 1, False)},
        [],
    )


@pytest.mark.parametrize("intermediate", [build_ref(A, "STG"), build_ref(Namespace(alias="C"))])
def test_a_chain_of_loads_between_two_candidates_prevents_their_merge(intermediate):
    tables, _ = merge_tables(
        {build_ref(A): "X", intermediate: "X", build_ref(B): "X"},
        [(build_ref(A), intermediate), (intermediate, build_ref(B))],
    )
    assert {table[0] for table in tables} == {"A.T", intermediate.id, "B.T"}


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({build_ref(DW): "XY", build_ref(A): "XZ"}, 'under [aliases]: "A" = "DB.DW"'),
        (
            {build_ref(DW): "X", build_ref(HR): "X", build_ref(A): "X"},
            '"A" = "DB.DW"; or under [aliases]: "A" = "DB.HR"',
        ),
        ({build_ref(DW): "X", build_ref(Namespace("PROD", "DW")): "X"}, 'under [systems]: "PROD" = "DB"'),
    ],
)
def test_an_ambiguous_merge_suggests_a_configuration_line(fields, line):
    tables, (finding,) = merge_tables(fields)
    assert len(tables) == len(fields) and finding.remedy.endswith(line)


def test_the_suggested_configuration_line_merges_the_tables():
    fields = {build_ref(A): "XY", build_ref(NOWHERE): "XZ"}
    _, (finding,) = merge_tables(fields)
    line = tomllib.loads(finding.remedy.partition("under [same_tables]: ")[2])
    assert merge_tables(fields, same_tables=line) == ({("A.T", 2, False)}, [])


namespaces = st.builds(
    Namespace, st.sampled_from(["", "P", "Q"]), st.sampled_from(["", "S", "U"]), st.sampled_from(["", "A"])
)


@given(
    st.dictionaries(namespaces.map(build_ref), st.sampled_from(["X", "XY", "Z", "x"]), min_size=1),
    st.randoms(),
)
def test_distinct_namespaces_never_merge_and_input_order_is_irrelevant(fields, random):
    shuffled = dict(random.sample(list(fields.items()), len(fields)))
    assert merge_tables(shuffled) == merge_tables(fields)
    tables, _ = merge_references(
        {ref: KnownFields(frozenset("X"), True) for ref in fields}, CopyEvidence(()), NamingRules()
    )
    for table in tables:
        assert all(
            a.namespace.is_compatible_with(b.namespace) or a.id == b.id
            for a in table.refs
            for b in table.refs
        )


def test_same_named_tables_in_two_databases_are_not_merged(tmp_path):
    (tmp_path / "all.sql").write_text("create view v as select x from t@east union all select x from t@west;")
    assert resolve_graph(tmp_path).get_field_links(ids=True) == {("EAST.T.X", "V.X"), ("WEST.T.X", "V.X")}


@pytest.mark.parametrize(
    ("fields", "copies", "expected_subjects"),
    [
        ({build_ref(HR): "x", build_ref(HR, "U"): "X"}, (), ["DB.HR.T"]),
        ({build_ref(HR): "x"}, (), []),
        ({build_ref(HR): "xz", build_ref(HR, "U"): "X"}, (), []),
        ({build_ref(HR): "x", build_ref(HR, "U"): "X"}, [(build_ref(HR), build_ref(DW))], []),
        ({build_ref(Namespace("CRM", "HR")): "x", build_ref(Namespace("CRM", "HR"), "U"): "X"}, (), []),
    ],
    ids=["synonym", "schema without definitions", "other fields", "copy", "other system"],
)
def test_an_undefined_table_that_another_schema_defines_is_reported(fields, copies, expected_subjects):
    tables, findings = merge_tables(fields | {build_ref(DW): "XY"}, copies)
    assert len(tables) == len(fields) + 1
    assert [finding.subject for finding in findings] == expected_subjects


@pytest.mark.parametrize(
    ("first", "other", "is_suggested"),
    [
        ("ABCDEFGHIJKL", "AMNOPQRSTUVW", False),
        ("ABCD", "awxyz", False),
        ("ABCDEF", "ABWXYZ", True),
        ("ABCD", "XYZ", True),
    ],
)
def test_a_table_with_other_fields_is_not_suggested(first, other, is_suggested):
    _, findings = merge_tables({build_ref(DW): first, build_ref(A): other})
    assert bool(findings) == is_suggested
