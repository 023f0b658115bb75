"""Builds the shell command that starts each unit of a plan."""

import json
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lineage.digests import compute_digest
from lineage.errors import UsageError
from lineage.formatting import format_count, format_names
from lineage.order.plan_tasks import PlanTask
from lineage.order.rules import matches_any_pattern

_PMCMD = '-sv "$PM_SERVICE" -d "$PM_DOMAIN" -uv PM_USER -pv PM_PASSWORD -f {folder}'
TEMPLATES = {
    "task": f"pmcmd starttask {_PMCMD} -w {{workflow}} -wait {{task}}",
    "workflow": f"pmcmd startworkflow {_PMCMD} -wait {{workflow}}",
    # -INSTANCE came with 12c.
    "scenario": 'startscen.sh ${ODI_INSTANCE:+"-INSTANCE=$ODI_INSTANCE"} {scenario} {version} "$ODI_CONTEXT"',
    "routine": (
        "printf '%s\\n' 'WHENEVER SQLERROR EXIT FAILURE' 'WHENEVER OSERROR EXIT FAILURE' 'SET DEFINE OFF'"
        " 'EXECUTE {routine}' 'EXIT' | sqlplus -S -L \"/@$ORACLE_ALIAS\""
    ),
}
_KINDS = ("task", "workflow", "scenario", "load_plan", "routine", "script")
# A backslash, a quote, or a placeholder. `${NAME}` is the shell's.
_TEMPLATE_TOKEN = re.compile(r"""\\.|["']|(?<!\$)\{(\w+)\}""", re.DOTALL)


class PlanCommand(NamedTuple):
    key: str  # safe as a file, a make target and an Airflow task, and the same in every plan
    title: str
    command: str
    predecessors: list[str]  # keys


def build_commands(
    units: list[PlanTask], templates: Mapping[str, str]
) -> tuple[list[PlanCommand], list[str]]:
    """Also returns warnings for the `units` that have no command or only a guessed one."""
    keys = dict(_generate_keys(units))
    commands, missing, guessed = [], [], []
    for unit in units:
        job, values = unit.job, _get_placeholders(unit)
        setting, template = _select_template(unit, values, templates)
        if template is None:
            missing.append(job.name)
            message = f"No command is known to start {job.id}. Give one under [order.commands]."
            command = f"printf '%s\\n' {shlex.quote(message)} >&2; exit 1"
        else:
            command = _expand_template(template, values, setting)
            if not unit.entry_job and "{scenario}" in template:
                guessed.append(job.name)
        commands.append(PlanCommand(keys[unit], job.name, command, [keys[other] for other in unit.waits_for]))
    return commands, list(_iter_warnings(missing, guessed))


def _generate_keys(units: list[PlanTask]) -> Iterator[tuple[PlanTask, str]]:
    occurrences: Counter[str] = Counter()
    for unit in units:
        job = unit.job
        occurrences[job.id] += 1
        safe_name = re.sub("[^A-Za-z0-9]+", "_", job.name).strip("_")[:60] or "job"
        yield unit, f"{safe_name}-{compute_digest((job.id, occurrences[job.id])).hex()[:10]}"


def _get_placeholders(unit: PlanTask) -> dict[str, str]:
    job, launcher = unit.job, unit.entry_job
    values = {"id": job.id, "name": job.name, "kind": job.kind, "tool": job.tool}
    return values | dict(json.loads(launcher.start_with if launcher else job.assumed_start_with or "{}"))


def _select_template(
    unit: PlanTask, values: dict[str, str], templates: Mapping[str, str]
) -> tuple[str, str | None]:
    """Precedence: the job, its start method, its kind, its tool, "default", then the built-in one."""
    job, kind = unit.job, next((kind for kind in _KINDS if kind in values), "")
    patterns = (key for key in templates if key not in (*_KINDS, job.tool, "default"))
    matching_keys = [key for key in patterns if matches_any_pattern((key,), job.id, job.name)]
    for key in (*matching_keys, kind, job.kind, job.tool, "default"):
        if key in templates:
            return key, templates[key]
    # SQL*Plus would take a second line of a name for a command.
    is_safe = values.get("routine", "").isprintable()
    return kind, TEMPLATES.get(kind) if is_safe else None


def _expand_template(template: str, values: dict[str, str], setting: str) -> str:
    """Each value is quoted for the shell, also where the template has a quote open."""
    quote = ""

    def replace_token(match: re.Match[str]) -> str:
        nonlocal quote
        text, name = match[0], match[1]
        if name and name not in values:
            available = ", ".join(f"{{{item}}}" for item in values)
            raise UsageError(f"order.commands.{setting}: {values['id']} has no {text}. It has {available}.")
        if name:
            return quote + shlex.quote(values[name]) + quote
        if quote == "'":  # in which a backslash is only a backslash
            quote = "" if text.endswith("'") else quote
        elif len(text) == 1 and quote in ("", text):
            quote = "" if quote else text
        return text

    command = _TEMPLATE_TOKEN.sub(replace_token, template.strip())
    if quote or not command:
        raise UsageError(f"order.commands.{setting}: {'a quote is not closed' if quote else 'it is empty'}.")
    return command


def _iter_warnings(missing: list[str], guessed: list[str]) -> Iterator[str]:
    if missing:
        yield (
            f"No command is known for {format_count(len(missing), 'job')}, "
            f"which will fail: {format_names(missing)}. "
            "Give one under [order.commands], or list them under `skip`."
        )
    if guessed:
        yield (
            f"No scenario was found for {format_count(len(guessed), 'job')}: {format_names(guessed)}. "
            "Generate one for each, with the name that ODI proposes."
        )
