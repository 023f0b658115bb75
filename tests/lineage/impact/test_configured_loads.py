"""Loads whose text comes from configuration rows, and reloads that a table's rows decide."""

import pytest

from cypher.execution import execute_question
from cypher.questions import find_question
from lineage.impact.failures import FailureAnalyzer
from lineage.snapshot import iter_rows
from reports.impact_summary import summarize_impact
from tests.extractors.apex.export import EXPORT
from tests.lineage.impact.warehouses import open_graph, resolve_snapshot
from tests.lineage.sharing.paths import define_procedure, define_tables

COPY_ROWS = "execute immediate 'insert into ' || r.target || ' select * from ' || r.source;"
SCRIPTS = {
    "tables": define_tables("dw.a dw.b dw.c dw.t dw.u dw.stage dw.total dw.guarded dw.x dw.y")
    + """
        create view dw.v as select * from dw.b;
        create view dw.vt as select * from dw.t;
        create table dw.rule (source varchar2(30), target varchar2(30));
        insert into dw.rule values ('A', 'T');
        insert into dw.rule values ('V', 'U');
        create table dw.part (source varchar2(30), target varchar2(30));
        insert into dw.part values ('C', 'STAGE');
    """,
    "loader": """
        create procedure dw.reload(p_source varchar2, p_target varchar2) is begin
          execute immediate 'truncate table ' || p_target;
          execute immediate 'insert into ' || p_target || ' select * from ' || p_source;
        end;
        /
    """,
    "loads": define_procedure(
        "dw.refresh", "for r in (select * from rule) loop reload(r.source, r.target); end loop;"
    )
    + define_procedure(
        "dw.load_stage", f"delete from stage; for r in (select * from part) loop {COPY_ROWS} end loop;"
    )
    + define_procedure(
        "dw.load_guarded",
        "for r in (select max(k) k from c group by ts) loop "
        "delete from guarded; insert into guarded select * from c; end loop;",
    )
    + define_procedure(
        "dw.load_pair",
        "execute immediate 'insert into x select * from total'; insert into y values (1, null);",
    ),
}


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return resolve_snapshot(tmp_path_factory.mktemp("scripts"), **SCRIPTS)


@pytest.fixture(scope="module")
def ask(snapshot, tmp_path_factory):
    with open_graph(snapshot, tmp_path_factory.mktemp("graph")) as store:
        yield lambda text: execute_question(store, find_question(text.split()[0]), text.split()[1:])


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("change-impact a drop", {"T": "fails", "VT": "stale"}),
        ("change-impact b drop", {"V": "fails", "U": "fails"}),
        ("change-impact t drop", {"T": "fails", "VT": "fails"}),
        ("change-impact total drop", {"X": "fails", "Y": "fails"}),
        ("impact rule", {"T": "stale", "U": "stale", "VT": "stale"}),
        ("impact a", {"T": "empty", "VT": "empty"}),
        ("impact part", {"STAGE": "empty"}),
        ("impact c", {"STAGE": "empty", "GUARDED": "stale"}),
    ],
)
def test_severities(ask, question, expected):
    rows = ask(question).to_records()
    assert {row["object"].removeprefix("DW."): row["severity"] for row in rows if row["severity"]} == expected


def test_a_check_fails_only_the_configured_statement(snapshot):
    (interface,) = (
        key for key, end in iter_rows(snapshot["Interface-FILLS-Table"], "start", "end") if end == "DW.U"
    )
    assert FailureAnalyzer(snapshot).compute_severities([interface]) == {"DW.U": "fails"}


def test_configuration_tables_are_control_tables(ask):
    assert {row["object"]: row["role"] for row in ask("control-tables").to_records()} == {
        "DW.PART": "control",
        "DW.RULE": "control",
    }
    sections = {row["section"] for row in ask("overview").to_records() if "RULE" in row["name"]}
    assert sections == {"control table"}


def test_the_loads_to_change_are_those_that_read_the_start(tmp_path):
    script = """
        create view dw.v as select * from dw.a;
        create trigger dw.set_key before insert on dw.t for each row begin :new.k := :new.k + 1; end;
        /
    """ + define_procedure("dw.direct", "insert into t select * from a;")
    script += define_procedure("dw.indirect", "insert into t select * from v;")
    snapshot = resolve_snapshot(tmp_path, tables=define_tables("dw.a dw.t"), code=script)
    with open_graph(snapshot, tmp_path) as store:
        result = execute_question(store, find_question("impact"), ["dw.a"])
    assert summarize_impact(result.to_records()).loads == ["DIRECT", "V"]


def test_a_configured_load_is_one_interface_without_the_loaders_tests(tmp_path):
    script = """
        create table dw.rule (source varchar2(30), target varchar2(30), step number);
        insert into dw.rule values ('A', 'T', 1);
        create procedure dw.copy_rows(p_source varchar2, p_target varchar2) is
          l_type varchar2(30);
        begin
          select object_type into l_type from user_objects where object_name = p_source;
          if l_type = 'VIEW' then
            execute immediate 'insert into ' || p_target || ' select * from ' || p_source;
          else
            execute immediate 'insert /*+ append */ into ' || p_target || ' select * from ' || p_source;
          end if;
        end;
        /
    """ + define_procedure(
        "dw.run", "for r in (select * from rule order by step) loop copy_rows(r.source, r.target); end loop;"
    )
    snapshot = resolve_snapshot(tmp_path, tables=define_tables("dw.a dw.t"), code=script)
    assert set(iter_rows(snapshot["Field-CONTROLS-Interface"], "start", "expression", "end")) == {
        (f"DW.RULE.{name}", "configured by RULE", "oracle:DW.RUN > DW.T") for name in ("SOURCE", "STEP")
    }


def test_a_failed_job_does_not_fail_its_log_and_a_failed_data_set_fails_its_report(tmp_path):
    (tmp_path / "sql").mkdir()
    (tmp_path / "sql" / "f100.sql").write_text(EXPORT)
    script = "".join(
        define_procedure(
            f"dw.load_{name}",
            f"insert into {name} select * from orders; insert into runs values (1, sysdate);",
        )
        for name in "tu"
    )
    snapshot = resolve_snapshot(tmp_path, tables=define_tables("dw.t dw.u dw.runs"), code=script)
    assert ("DW.RUNS", "control") in iter_rows(snapshot["Table"], "id", "role")
    with open_graph(snapshot, tmp_path) as store:
        rows = execute_question(store, find_question("change-impact"), ["dw.orders", "drop"]).to_records()
    assert {
        row["object"]: row["severity"] for row in rows if row["severity"] and "sets)" not in row["object"]
    } == (dict.fromkeys(("DW.T", "DW.U", "(reports).f100 / 5 Orders"), "fails"))
    assert FailureAnalyzer(snapshot).compute_severities(["oracle:DW.LOAD_T"]) == {"DW.T": "fails"}
