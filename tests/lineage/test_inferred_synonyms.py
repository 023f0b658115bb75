"""Unqualified names that may mean another schema's table."""

import pytest

from tests.lineage.sharing.paths import define_procedure, define_tables
from tests.support.lineage import resolve_graph

TABLES = define_tables("etl.runs dw.a dw.b dw.c dw.d dw.e")
LOADS = "insert into b (k) select k from a; insert into c (k) select k from b;"
ACCESS = "insert into dw.e (k) select k from runs;"


def find_merges(directory, script, **config):
    (directory / "code.sql").write_text(script)
    rows = resolve_graph(directory, **config).get_rows("Table", "id", "inferred_from")
    return {(merged_id, table_id) for table_id, merged_id in rows if merged_id}


@pytest.mark.parametrize(
    ("script", "body", "merged_names"),
    [
        (TABLES, LOADS + ACCESS, "ABC"),
        (TABLES, LOADS, ""),
        (TABLES, LOADS.replace("into c", "into a") + ACCESS, ""),
        (TABLES, LOADS.replace("into ", "into etl.") + ACCESS, ""),
        (TABLES.replace("etl.", "dw."), LOADS + ACCESS, ""),
        (TABLES, LOADS + ACCESS + "insert into dw.d (k) select k from d;", "ABC"),
        (TABLES, LOADS + ACCESS + "insert into d (other) select k from a;", "ABC"),
        (TABLES, LOADS + ACCESS + "insert into d select * from a;", "ABCD"),
        (TABLES + define_tables("hr.d"), LOADS + ACCESS + "insert into d (k) select k from a;", "ABC"),
    ],
    ids=[
        "synonyms",
        "no access to the schema",
        "too few",
        "qualified",
        "schema without definitions",
        "copy",
        "other fields",
        "unnamed fields",
        "two candidates",
    ],
)
def test_a_schema_whose_code_names_several_tables_of_another_has_synonyms(
    tmp_path, script, body, merged_names
):
    merges = find_merges(tmp_path, script + define_procedure("etl.load", body))
    assert merges == {(f"ETL.{name}", f"DW.{name}") for name in merged_names}


@pytest.mark.parametrize(
    ("statement", "merged_names"),
    [
        ("update dw.d set k = (select max(k) from runs);", "ABCD"),
        ("insert into dw.d (k) select k from runs;", "ABC"),
    ],
)
def test_a_chain_that_only_revises_the_other_table_is_no_copy(tmp_path, statement, merged_names):
    chain = "insert into d (k) select k from a; insert into runs (k) select k from d;"
    merges = find_merges(tmp_path, TABLES + define_procedure("etl.load", LOADS + chain + statement))
    assert merges == {(f"ETL.{name}", f"DW.{name}") for name in merged_names}


def test_the_configuration_undoes_an_inferred_synonym(tmp_path):
    script = TABLES + define_procedure("etl.load", LOADS + ACCESS + "insert into d (k) select k from a;")
    merges = find_merges(tmp_path, script, different_tables={"ETL.A": "DW.A"})
    assert merges == {(f"ETL.{name}", f"DW.{name}") for name in "BCD"}


@pytest.mark.parametrize(
    ("source", "expected"), [("prod.t", {("T", "PROD.T")}), ("prod.t join t using (k)", set())]
)
def test_a_job_that_qualifies_some_uses_of_a_replicated_table_means_two_tables(tmp_path, source, expected):
    script = define_procedure("fill", "insert into t (k) select k from dev.t union select k from qa.t;")
    script += define_procedure("compare", f"insert into x (n) select count(*) from {source};")
    assert find_merges(tmp_path, script) == expected
