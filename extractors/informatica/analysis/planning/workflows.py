"""A workflow or worklet as a job with steps and links."""

import re
from collections.abc import Iterator
from itertools import starmap
from typing import Literal

from msgspec.structs import replace

from extractors.informatica.analysis.expressions import parse_expression
from extractors.informatica.analysis.parameters import expand_parameters
from extractors.informatica.analysis.planning.designs import Folder, TaskInstance, WorkflowTask
from extractors.informatica.analysis.planning.plans import (
    JOB_TYPES,
    MAX_INVOCATIONS,
    MAX_WORKLET_DEPTH,
    SessionPlanner,
    TaskInvocation,
    build_job_id,
)
from extractors.informatica.tables import CommandRow
from lineage.analysis import Finding, Job, Step, StepLink
from lineage.shell_commands import (
    build_copy_finding,
    build_program_finding,
    find_file_copies,
    find_untraced_programs,
)

_STATUS_TEST = re.compile(r"status\s*(=|<>|!=|\^=)\s*(\w+)|(\w+)\s*(=|<>|!=|\^=)\s*\$[\w.]*status\b", re.I)
_OUTCOME_BY_STATUS = {"SUCCEEDED": "success", "FAILED": "failure", "ABORTED": "failure", "STOPPED": "failure"}
_START = re.compile(r"""pmcmd(?:\.exe)?["']?\s+startworkflow\s([^\n;&|>]*)""", re.I)
_ARGUMENT = re.compile(r""""([^"]*)"|'([^']*)'|(\S+)""")
_SWITCHES = {"-wait", "-nowait", "-recovery", "-norecovery"}


def build_workflow_job(invocation: TaskInvocation, planner: SessionPlanner) -> Job:
    workflow = _WorkflowBuilder(invocation, planner)
    for instance in invocation.task.instances:
        workflow.add_instance(instance)
    links = [
        StepLink(
            link.from_task,
            link.to_task,
            parse_link_outcome(link.condition),
            parse_expression(link.condition).text,
        )
        for link in invocation.task.links
    ]
    links = workflow.links + [link for link in links if {link.before, link.after} <= workflow.steps.keys()]
    steps, findings = tuple(workflow.steps.values()), tuple(dict.fromkeys(workflow.findings))
    return replace(invocation.build_job(), steps=steps, links=tuple(links), findings=findings)


def parse_link_outcome(condition: str) -> Literal["success", "failure", "always"]:
    """Return the outcome on which a link is followed; "always" if `condition` tests no status."""
    text, outcomes = parse_expression(condition).text, set()
    for operator, status, mirrored_status, mirrored_operator in _STATUS_TEST.findall(text):
        if outcome := _OUTCOME_BY_STATUS.get((status or mirrored_status).upper()):
            negated = ((operator or mirrored_operator) != "=") != text.upper().startswith(("NOT ", "NOT("))
            outcomes.add((outcome == "success") != negated)
    if len(outcomes) != 1:
        return "always"
    return "success" if outcomes.pop() else "failure"


class _WorkflowBuilder:
    def __init__(self, invocation: TaskInvocation, planner: SessionPlanner) -> None:
        self.invocation, self.planner, self.folder = invocation, planner, invocation.design.folder
        self.steps: dict[str, Step] = {}
        self.links: list[StepLink] = []
        self.findings: list[Finding] = []
        if invocation.is_truncated:
            message = (
                f"Worklets are recursive, nest more than {MAX_WORKLET_DEPTH} levels deep "
                f"or expand to more than {MAX_INVOCATIONS:,} tasks."
            )
            self.findings.append(
                Finding("worklets not unfolded", message, hides="nothing", code="worklet-limit", subject="")
            )

    def add_instance(self, instance: TaskInstance) -> None:
        row, child = instance.row, self.invocation.children.get(instance.row.name)
        step = Step(row.name, row.type.lower(), child.id if child else "", row.enabled != "NO")
        resolved = self.planner.resolve_task(instance, self.invocation)
        if resolved is None and row.type in JOB_TYPES:
            step = replace(step, runs=build_job_id(self.folder, row.type, row.task))
        self.steps[row.name] = step
        if child:
            self._add_started_workflows(step, child.properties.commands)
        elif resolved:
            self._add_started_workflows(step, instance.properties.commands or resolved[1].properties.commands)

    def _add_started_workflows(self, step: Step, commands: list[CommandRow]) -> None:
        """Make `step` run the first workflow that `commands` start, and add a step for each other one."""
        previous_step = step.name
        for component, name, workflow in self._iter_started_workflows(commands):
            if not component and not self.steps[step.name].runs:
                self.steps[step.name] = replace(step, runs=workflow)
                continue
            extra_step = Step(f"{step.name} starts {name}", "command", workflow, step.enabled)
            self.steps[extra_step.name] = extra_step
            if component.startswith("Pre"):
                self.links.append(StepLink(extra_step.name, step.name))
            else:
                self.links.append(
                    StepLink(
                        previous_step, extra_step.name, "failure" if "failure" in component else "success"
                    )
                )
                previous_step = previous_step if component else extra_step.name

    def _iter_started_workflows(self, commands: list[CommandRow]) -> Iterator[tuple[str, str, str]]:
        for command in commands:
            reusable = (
                self.planner.find_reusable_design("Command", self.folder, command.task)
                if command.task
                else None
            )
            reusable_commands = (
                reusable.body.properties.commands
                if reusable and isinstance(reusable.body, WorkflowTask)
                else []
            )
            for shell_command in reusable_commands or [command]:
                text = expand_parameters(shell_command.text, self._get_parameter_value)
                self.findings += map(build_program_finding, find_untraced_programs(text))
                self.findings += starmap(build_copy_finding, find_file_copies(text))
                for folder, name in _parse_started_workflows(text):
                    if workflow := self._resolve_workflow_id(folder, name):
                        yield command.component, name, workflow

    def _get_parameter_value(self, name: str) -> str | None:
        return self.folder.name if name == "$PMFOLDERNAME" else self.invocation.parameters.get(name)

    def _resolve_workflow_id(self, folder_name: str, name: str) -> str:
        if "$" in name or "%" in name:
            message = f"A command starts the workflow {name}, whose name has an unresolved parameter."
            self.findings.append(
                Finding(
                    "unresolved parameter",
                    message,
                    hides="nothing",
                    code="parameterized-workflow",
                    subject=name,
                )
            )
            return ""
        is_named = folder_name and "$" not in folder_name and "%" not in folder_name
        folder = Folder(self.folder.repository, folder_name) if is_named else self.folder
        design = self.planner.find_reusable_design("Workflow", folder, name)
        return (
            build_job_id(design.folder, "Workflow", design.name)
            if design
            else build_job_id(folder, "Workflow", name)
        )


def _parse_started_workflows(command: str) -> Iterator[tuple[str, str]]:
    """Yield the folder and name of each `pmcmd startworkflow`. Only `_SWITCHES` take no value."""
    for arguments in _START.findall(command.replace("\r", "").replace("\\\n", " ")):
        words = iter("".join(groups) for groups in _ARGUMENT.findall(arguments))
        options, names = {}, []
        for word in words:
            if not word.startswith("-"):
                names.append(word)
            elif word.lower() not in _SWITCHES:
                options[word.lower()] = next(words, "")
        if names := [name for name in names if not name.isdecimal()]:  # the 2 of `2> errors.log`
            yield options.get("-f") or options.get("-folder", ""), names[-1]
