"""Order that no link between steps shows: a driver's own statements, events and flag files."""

import pytest
from msgspec.structs import replace

from lineage.order.check import check_schedule
from lineage.order.plan import build_plan
from lineage.order.rules import Rules
from lineage.order.schedule_graph import LoadOrderModel
from reports.order.notes import iter_plan_notes, iter_problem_notes
from tests.lineage.order.warehouses import build_daily_runs, build_load, build_schedule, build_workflow
from tests.support.lineage import resolve_graph

ROUTINES = """
CREATE PROCEDURE fill IS BEGIN INSERT INTO t (a) SELECT a FROM s; END;
/
CREATE PROCEDURE use IS BEGIN INSERT INTO u (a) SELECT a FROM t; END;
/
"""
OWN_FILL, OWN_USE = "INSERT INTO t (a) SELECT a FROM s;", "INSERT INTO v (a) SELECT a FROM t;"


def count_results(schedule):
    result = check_schedule(schedule, set(schedule.loads))
    return [violation.kind for violation in result.violations], len(result.unchecked)


@pytest.mark.parametrize("header", ["CREATE PROCEDURE night (n NUMBER) IS", "DECLARE n NUMBER;"])
@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        (["fill;", OWN_USE, "use;"], ([], 0)),
        ([OWN_USE, "fill;", "use;"], (["runs before"], 0)),
        ([OWN_FILL, "use;", "other;"], ([], 0)),
        (["use;", OWN_FILL, "DELETE FROM x;", "other;"], (["runs before"], 0)),
        ([f"IF n = 1 THEN {OWN_USE}", "ELSE fill; use; END IF;"], ([], 1)),
        (["INSERT INTO t_hist (a) SELECT a FROM t;", "fill;", "use;"], ([], 0)),
    ],
)
def test_a_drivers_own_statements_are_checked_against_its_calls(tmp_path, header, statements, expected):
    body = "\n".join(statements)
    other = "CREATE PROCEDURE other IS BEGIN DELETE FROM y; END;\n/\n"
    (tmp_path / "load.sql").write_text(f"{ROUTINES}{other}{header}\nBEGIN\n{body}\nEND;\n/\n")
    model = LoadOrderModel(resolve_graph(tmp_path).snapshot, Rules())
    drivers = [job for job in model.job_graph.jobs.values() if job.steps]
    assert count_results(model.build_schedule_graph(drivers)) == expected


@pytest.mark.parametrize(
    ("chains", "use_time", "expected"),
    [
        (["START > fill > TOUCH", "START > WAIT > use"], None, ([], 1)),
        (["START > fill > TOUCH", "START > WAIT > use"], "03:00", ([], 0)),
        (["START > fill > TOUCH", "START > WAIT > use"], "01:00", (["ran before"], 0)),
        (["START > TOUCH > fill", "START > WAIT > use"], None, (["runs in parallel"], 0)),
        (["WAIT > fill > TOUCH", "WAIT > use"], None, (["runs in parallel"], 0)),
    ],
)
def test_loads_that_a_flag_file_may_order_are_judged_by_their_logs(chains, use_time, expected):
    workflow, kinds = build_workflow("w", *chains), {"WAIT": "event wait", "TOUCH": "command"}
    steps = tuple(replace(step, kind=kinds.get(step.name, step.kind)) for step in workflow.steps)
    jobs = [
        build_load("fill", "replace T < S"),
        build_load("use", "insert U < T"),
        replace(workflow, steps=steps),
    ]
    runs = (
        [*build_daily_runs("fill", "02:00", 10), *build_daily_runs("use", use_time, 10)] if use_time else []
    )
    assert count_results(build_schedule(jobs, runs=runs)) == expected


@pytest.mark.parametrize(
    ("tools", "use_time", "rules", "expected"),
    [
        (("odi", "odi"), "03:00", Rules(), "No problems"),
        (("odi", "odi"), "16:00", Rules(), "their calendars decide"),
        (("odi", "oracle"), "03:00", Rules(), "different time zones"),
        (("oracle", "oracle"), "03:00", Rules(), "different time zones"),
        (("odi", "oracle"), "03:00", Rules(same_time_zone=True), "No problems"),
        (("odi", "oracle"), "01:00", Rules(), "Found 1 problem"),
    ],
)
def test_a_pair_whose_order_depends_on_a_zone_or_calendar_is_not_checked(tools, use_time, rules, expected):
    jobs = [
        build_load("fill", "replace T < S", tool=tools[0], scheduled=True),
        build_load("use", "insert U < T", tool=tools[1], scheduled=True),
    ]
    runs = build_daily_runs("fill", "02:00", 9) + build_daily_runs("use", use_time, 9)
    schedule = build_schedule(jobs, rules=rules, runs=runs)
    loads = set(schedule.loads)
    notes = " ".join(iter_problem_notes(schedule, loads, check_schedule(schedule, loads)))
    assert expected in notes
    assert ("Checked 1 of 1" in notes) == ("problem" in expected)


def test_a_plan_states_that_calendars_are_not_read():
    schedule = build_schedule(
        [
            build_load("fill", "replace T < S", scheduled=True),
            build_load("use", "insert U < T", scheduled=True),
        ]
    )
    assert list(iter_plan_notes(build_plan(schedule))) == [
        "Calendars are not read, so it runs these in every batch (see `skip`): fill, use."
    ]


def test_a_drivers_logging_needs_nothing(tmp_path):
    body = "INSERT INTO audit_log (a) SELECT COUNT(*) FROM t;\nfill;\nuse;"
    (tmp_path / "load.sql").write_text(f"{ROUTINES}BEGIN\n{body}\nEND;\n/\n")
    model = LoadOrderModel(resolve_graph(tmp_path).snapshot, Rules(log_tables=("AUDIT_LOG",)))
    assert count_results(model.build_schedule_graph()) == ([], 0)


def test_a_session_without_a_target_load_order_is_not_checked():
    session = build_load("s", "insert U < T", "replace T < S", kind="session")
    writes = tuple(replace(write, stage=0) for write in session.writes)
    assert count_results(build_schedule([replace(session, writes=writes)])) == ([], 1)


def test_only_control_tables_are_named_as_logs(tmp_path):
    (tmp_path / "loads.sql").write_text(
        "".join(
            f"CREATE PROCEDURE p{n} IS BEGIN INSERT INTO t{n} (k) SELECT k FROM s;"
            f" INSERT INTO sales (k) SELECT k FROM t{n}; END;\n/\n"
            for n in range(2)
        )
    )
    assert LoadOrderModel(resolve_graph(tmp_path).snapshot, Rules()).log_tables == set()
    configured = resolve_graph(tmp_path, control_tables={"SALES": True})
    assert LoadOrderModel(configured.snapshot, Rules()).log_tables == {"SALES"}


def test_a_driver_that_only_logs_needs_no_later_load(tmp_path):
    driver = "CREATE PROCEDURE driver IS BEGIN INSERT INTO audit_log (a) SELECT a FROM t; one; two; END;\n/\n"
    steps = "".join(
        f"CREATE PROCEDURE {name} IS BEGIN INSERT INTO t_{name} (a) SELECT a FROM s; END;\n/\n"
        for name in ("one", "two")
    )
    (tmp_path / "load.sql").write_text(f"{ROUTINES}{steps}{driver}BEGIN\ndriver;\nfill;\nEND;\n/\n")
    model = LoadOrderModel(resolve_graph(tmp_path, control_tables={"AUDIT_LOG": True}).snapshot, Rules())
    assert count_results(model.build_schedule_graph())[0] == []


@pytest.mark.parametrize(("source", "problem_count"), [("s", 0), ("t", 1)])
def test_a_load_needs_no_table_that_only_its_log_entry_reads(tmp_path, source, problem_count):
    body = f"INSERT INTO audit_log (a) SELECT a FROM t; INSERT INTO x (a) SELECT a FROM {source};"
    (tmp_path / "load.sql").write_text(
        f"{ROUTINES}CREATE PROCEDURE early IS BEGIN {body} END;\n/\nBEGIN\nearly;\nfill;\nEND;\n/\n"
    )
    model = LoadOrderModel(resolve_graph(tmp_path, control_tables={"AUDIT_LOG": True}).snapshot, Rules())
    assert len(count_results(model.build_schedule_graph())[0]) == problem_count
