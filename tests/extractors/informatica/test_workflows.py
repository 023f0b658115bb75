import json

import pytest

from extractors.informatica.analysis.planning.workflows import parse_link_outcome
from extractors.informatica.tables import FolderRow, TaskRunRow
from extractors.raw_extract import build_extract
from testing.powercenter_export import (
    build_element,
    build_session,
    build_task_instance,
    build_task_link,
    build_workflow,
)
from tests.extractors.informatica.exports import (
    TABLES,
    build_folder_extract,
    build_graph,
    build_simple_mapping,
    list_finding_kinds,
)
from tests.support.lineage import resolve_graph

MAPPING = build_simple_mapping([], ["SQ T A>X"])
WORKLET = build_workflow(
    "wl",
    build_session("s", "m"),
    build_task_instance("s", isenabled="NO"),
    build_task_link("Start", "s"),
    tag="WORKLET",
)
JOB_ID_PREFIX = "informatica:REP/F/"


def get_step_jobs(graph):
    names = dict(graph.get_rows("Step", "id", "name"))
    return {
        (names[node_id], job.removeprefix(JOB_ID_PREFIX))
        for node_id, job in graph.get_rows("Step-RUNS-Job", "start", "end")
    }


def get_step_order(graph):
    names = dict(graph.get_rows("Step", "id", "name"))
    return {
        (names[a], on, names[b])
        for a, on, b in graph.get_rows("Step-PRECEDES-Step", "start", "outcome", "end")
    }


@pytest.mark.parametrize(
    ("condition", "outcome"),
    [
        ("", "always"),
        ("$s.Status  =  Succeeded AND $s.TgtSuccessRows > 0", "success"),
        ("$PrevTaskStatus = SUCCEEDED OR $s.Status = DISABLED", "success"),
        ("$s.Status=FAILED -- not $s.Status = SUCCEEDED", "failure"),
        ("$s.Status != SUCCEEDED", "failure"),
        ("NOT ($s.Status = SUCCEEDED)", "failure"),
        ("FAILED = $s.Status", "failure"),
        ("$s.Status = FAILED OR $s.Status = SUCCEEDED", "always"),
        ("$$GO", "always"),
    ],
)
def test_a_link_condition_is_parsed_to_an_outcome(condition, outcome):
    assert parse_link_outcome(condition) == outcome


def test_a_workflow_runs_its_worklets_and_they_their_sessions():
    steps = (
        build_task_instance("first", "Worklet", "wl"),
        build_task_instance("mail", "Email"),
        build_task_instance("lost", task="s_lost"),
    )
    links = build_task_link("Start", "first"), build_task_link("first", "mail", "$first.Status = FAILED")
    graph = build_graph(MAPPING, WORKLET, build_workflow("wf", *steps, *links))
    assert get_step_jobs(graph) == {
        ("first", "Worklets/wl"),
        ("s", "Worklets/wl/s"),
        ("lost", "Sessions/s_lost"),
    }
    assert get_step_order(graph) == {
        ("Start", "always", "first"),
        ("first", "failure", "mail"),
        ("Start", "always", "s"),
    }
    assert [name for name, enabled in graph.get_rows("Step", "name", "enabled") if not enabled] == ["s"]
    starts = dict(graph.get_rows("Job", "name", "start_with"))
    assert json.loads(starts["wf"]) == {"folder": "F", "workflow": "wf"}
    assert json.loads(starts["s"]) == {"folder": "F", "workflow": "wf", "task": "first.s"}
    assert list_finding_kinds(graph) == ["missing job"]


def test_commands_start_other_workflows():
    def build_commands(*texts):
        return [build_element("VALUEPAIR", value=text) for text in texts]

    start_commands = build_commands(
        "pmcmd startworkflow -sv IS -uv U -pv P -wait wf_a > log",
        'cd x; pmcmd startworkflow -f "Far away" wf_b',
    )
    after = build_element(
        "SESSIONCOMPONENT", *build_commands("pmcmd startworkflow wf_a"), type="Post-session failure command"
    )
    tasks = build_element("TASK", *start_commands, name="c", type="Command"), build_session("s", "m", after)
    graph = build_graph(
        MAPPING,
        build_workflow("wf_a"),
        build_workflow("wf", *tasks, build_task_instance("c", "Command"), build_task_instance("s")),
    )
    assert get_step_jobs(graph) == {
        ("c", "Workflows/wf_a"),
        ("c starts wf_b", "informatica:REP/Far away/Workflows/wf_b"),
        ("s", "Workflows/wf/s"),
        ("s starts wf_a", "Workflows/wf_a"),
    }
    assert get_step_order(graph) == {("c", "success", "c starts wf_b"), ("s", "failure", "s starts wf_a")}


def test_a_workflow_with_a_timer_is_scheduled():
    def build_scheduled_workflow(name, **kind):
        return build_workflow(
            name, build_element("SCHEDULER", build_element("SCHEDULEINFO", **kind), name="Scheduler")
        )

    graph = build_graph(
        build_scheduled_workflow("night"), build_scheduled_workflow("by_hand", scheduletype="ONDEMAND")
    )
    assert {name for name, scheduled in graph.get_rows("Job", "name", "scheduled") if scheduled} == {"night"}


def test_a_worklet_that_contains_itself_is_a_finding():
    assert list_finding_kinds(
        build_graph(build_workflow("wl", build_task_instance("again", "Worklet", "wl"), tag="WORKLET"))
    ) == ["worklets not unfolded"]


def test_the_log_gives_runs_of_the_jobs():
    def build_task_run(path, status, **more):
        return TaskRunRow("f", "wf", path, "7", "2026-03-01T02:00:00", "2026-03-01T02:01:00", status, **more)

    log = [
        build_task_run("", "3"),
        build_task_run("first.s", "1", rows="12"),
        build_task_run("first", "2"),
        build_task_run("removed", "1"),
    ]
    history = build_extract(
        "informatica", "log", {FolderRow.TABLE: [FolderRow("f", "REP", "F")], TaskRunRow.TABLE: log}
    )
    graph = resolve_graph(
        build_folder_extract(
            *TABLES, MAPPING, WORKLET, build_workflow("wf", build_task_instance("first", "Worklet", "wl"))
        ),
        history,
    )
    jobs = dict(graph.get_rows("Run-BELONGS_TO-Job", "start", "end"))
    assert {
        (jobs[node_id], *rest) for node_id, *rest in graph.get_rows("Run", "id", "status", "rows", "batch")
    } == {
        (JOB_ID_PREFIX + "Workflows/wf", "failed", None, "wf 7"),
        (JOB_ID_PREFIX + "Worklets/wl/s", "succeeded", 12, "wf 7"),
    }


def test_a_file_copy_is_a_finding_that_hides_nothing_if_it_archives():
    texts = ("cp -p /drop/a.csv /data/in/b.csv", "mv $PMSourceFileDir/b.csv /archive/b.csv")
    commands = [build_element("VALUEPAIR", value=text) for text in texts]
    task = build_element("TASK", *commands, name="c", type="Command")
    graph = build_graph(build_workflow("wf", task, build_task_instance("c", "Command")))
    message = "An operating system command fills {}, which is not traced."
    assert sorted(graph.get_rows("Finding", "message", "hides")) == [
        (message.format("/archive/b.csv with mv"), "nothing"),
        (message.format("/data/in/b.csv with cp"), "tables"),
    ]
