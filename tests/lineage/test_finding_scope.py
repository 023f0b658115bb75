"""A finding marks only the tables, and the side of them, where it may hide a link."""

import pytest

from lineage.snapshot import iter_rows
from tests.lineage.impact.warehouses import resolve_snapshot
from tests.lineage.sharing.paths import define_procedure, define_tables
from tests.support.lineage import resolve_graph

TABLES = define_tables("dw.a dw.b dw.t dw.u")
GENERIC_LOADER = """
create procedure dw.copy_rows(p_source varchar2, p_target varchar2, p_clause varchar2 default null) is
  l_columns varchar2(999);
  l_source varchar2(99) := p_source;
begin
  if p_source like 'select%' then
    l_source := 'tmp_' || dbms_random.string('u', 8);
    execute immediate 'create view ' || l_source || ' as ' || p_source;
  end if;
  select listagg(column_name, ',') into l_columns from column_cache;
  execute immediate 'insert into ' || p_target || ' (' || l_columns || ') select ' || l_columns
    || ' from ' || l_source || ' ' || p_clause || ' log errors into ' || dbms_random.string('u', 8);
end;
/
"""


def list_marked_tables(snapshot, column):
    return {table for table, text in iter_rows(snapshot["Table"], "name", column) if text}


def resolve_body(directory, body):
    (directory / "a.sql").write_text(TABLES + GENERIC_LOADER + define_procedure("dw.run", body))
    graph = resolve_graph(directory)
    findings = graph.get_rows("Finding", "id", "hides")
    return graph, {hides for key, hides in findings if "DW.RUN " in key}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("copy_rows('a', 't');", {"nothing"}),
        ("copy_rows('select * from a', 't');", {"nothing"}),
        ("copy_rows('undefined', 'also_undefined');", {"fields"}),
        ("copy_rows('a', 't', dbms_random.string('u', 8));", {"tables"}),
    ],
)
def test_a_generic_load_hides_only_what_was_not_linked(tmp_path, body, expected):
    assert resolve_body(tmp_path, body)[1] == expected


@pytest.mark.parametrize(
    ("view", "expected"),
    [("all_tables", set()), ("all_tables@", set()), ("a", {"tables"}), ("v$", {"tables"})],
)
def test_an_unknown_link_to_a_dictionary_view_is_no_finding(tmp_path, view, expected):
    body = f"execute immediate 'insert into t (k) select 1 from {view}' || dbms_random.string('u', 8);"
    assert resolve_body(tmp_path, body)[1] == expected


def test_a_finding_in_a_reader_hides_nothing_upstream_of_its_sources(tmp_path):
    script = "create view dw.v as select k from dw.a join dw.b on nope(a.k) = 1 where 1 = (1 +);"
    snapshot = resolve_snapshot(tmp_path, tables=TABLES, view=script)
    assert list_marked_tables(snapshot, "findings_in") == {"V"}
    assert list_marked_tables(snapshot, "findings_out") == {"A", "B"}


def test_dynamic_sql_says_nothing_of_the_other_configured_loads(tmp_path):
    script = """
        create table dw.rule (source varchar2(30), target varchar2(30));
        insert into dw.rule values ('A', 'T');
    """ + define_procedure(
        "dw.run",
        "for r in (select * from rule) loop "
        "execute immediate 'insert into ' || r.target || ' select * from ' || r.source; end loop; "
        "execute immediate 'insert into u select * from ' || dbms_random.string('u', 8);",
    )
    assert list_marked_tables(resolve_snapshot(tmp_path, tables=TABLES, run=script), "findings_in") == {"U"}
