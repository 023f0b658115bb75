"""Scheduler jobs, programs and chains, and the older DBMS_JOB queue."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from extractors.extractor import AnalysisUnit
from extractors.oracle import rows
from extractors.oracle.analysis.context import build_context, format_job_id
from extractors.oracle.analysis.schema.definitions import find_matching_refs
from extractors.raw_extract import RawExtract
from lineage import plsql
from lineage.analysis import AnalysisResult, DefinitionAuthority, Finding, Job, Step, StepLink
from lineage.catalog import Catalog
from lineage.identity import Namespace, TableRef
from lineage.sql import tokenize
from lineage.sql.tokens import STRING

_RUNNABLE, _CHAIN_PART = "scheduler program or chain", "scheduler chain part"
_ENABLED_JOB = "enabled scheduler job"
_PLSQL_TYPES = ("PLSQL_BLOCK", "STORED_PROCEDURE")


def declare_objects(extracts: Sequence[RawExtract], catalog: Catalog) -> None:
    """A chain's steps and rules may be spread over files, and so may a job's creation and its ENABLE."""
    for extract in extracts:
        context = build_context(extract, catalog)
        for program in extract.unpack_rows(rows.SchedulerProgram):
            catalog.add_entry(
                _RUNNABLE, program.program_name, context.build_table_ref(program.owner, program.program_name)
            )
        for row in extract.unpack_rows(rows.ScriptStatement):
            if row.kind == "enable":
                catalog.add_entry(_ENABLED_JOB, row.text, context.build_table_ref(row.owner, row.text))
        for part in _list_chain_parts(extract):
            chain = context.build_table_ref(part.owner, part.chain_name)
            catalog.add_entry(_RUNNABLE, chain.name, chain)
            catalog.add_entry(
                _CHAIN_PART, chain.id, (context.authority, replace(part, file_line="", file_order=""))
            )


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    for job in extract.unpack_rows(rows.SchedulerJob):
        yield AnalysisUnit(extract.origin, job, partial(_trace_scheduler_job, job, extract))
    for program in extract.unpack_rows(rows.SchedulerProgram):
        yield AnalysisUnit(extract.origin, program, partial(_trace_program, program, extract))
    for queued in extract.unpack_rows(rows.QueuedJob):
        yield AnalysisUnit(extract.origin, queued, partial(_trace_queued_job, queued, extract))
    for part in {
        (part.owner, part.chain_name): part for part in reversed(_list_chain_parts(extract))
    }.values():
        yield AnalysisUnit(extract.origin, part, partial(_trace_chain, part, extract))


def resolve_runnable_id(ref: TableRef, catalog: Catalog) -> str:
    """Return the job id of the program or chain that `ref` names."""
    matches = find_matching_refs(ref, catalog.find_entries(_RUNNABLE, ref.name, TableRef))
    return format_job_id((matches[0] if matches else ref).namespace, ref.name)


def get_program_name(job: rows.SchedulerJob) -> tuple[str, str]:
    """Return the owner and name of the job's program or chain."""
    if job.program_name:
        return job.program_owner or job.owner, job.program_name
    owner, name = (job.owner, job.owner, *tokenize(job.job_action[:300]).parse_dotted_name(0)[0])[-2:]
    return owner, name


def _list_chain_parts(extract: RawExtract) -> list[rows.ChainStep | rows.ChainRule]:
    return [*extract.unpack_rows(rows.ChainStep), *extract.unpack_rows(rows.ChainRule)]


def _trace_scheduler_job(row: rows.SchedulerJob, extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    context = build_context(extract, catalog)
    is_enabled_elsewhere = context.authority is not DefinitionAuthority.DICTIONARY and find_matching_refs(
        context.build_table_ref(row.owner, row.job_name),
        catalog.find_entries(_ENABLED_JOB, row.job_name, TableRef),
    )
    job = replace(
        context.build_job(row, row.job_name, "scheduler job"),
        comment=row.comments,
        scheduled=row.enabled == "TRUE" or bool(is_enabled_elsewhere),
    )
    if not row.program_name and row.job_type != "CHAIN":
        return AnalysisResult(
            [_trace_action(job, row.job_type, row.job_action, context.get_namespace(row.owner), catalog)]
        )
    owner, name = get_program_name(row)
    kind = "program" if row.program_name else "chain"
    return AnalysisResult(
        [
            replace(
                job,
                steps=(Step(name, kind, resolve_runnable_id(context.build_table_ref(owner, name), catalog)),),
            )
        ]
    )


def _trace_program(row: rows.SchedulerProgram, extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    context = build_context(extract, catalog)
    job = replace(context.build_job(row, row.program_name, "program"), comment=row.comments)
    return AnalysisResult(
        [_trace_action(job, row.program_type, row.program_action, context.get_namespace(row.owner), catalog)]
    )


def _trace_queued_job(row: rows.QueuedJob, extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    context = build_context(extract, catalog)
    job = context.build_job(replace(row, owner=row.schema_user), f"JOB {row.job}", "scheduler job")
    job = replace(job, scheduled=row.broken != "Y")
    return AnalysisResult(
        [_trace_action(job, "PLSQL_BLOCK", row.what, context.get_namespace(row.schema_user), catalog)]
    )


def _trace_action(job: Job, kind: str, action: str, namespace: Namespace, catalog: Catalog) -> Job:
    if kind not in _PLSQL_TYPES or not action:
        message = f"{job.name} runs {action.strip() or 'something that is not a literal'}, which is not read."
        return replace(
            job,
            findings=(
                Finding(
                    "external command",
                    message[:500],
                    hides="tables",
                    code="external-command",
                    subject=action.strip()[:500],
                ),
            ),
        )
    context = plsql.create_context(catalog, namespace)
    traced = plsql.trace_code(
        f"BEGIN {tokenize(action).text.rstrip(';')};\nEND;", context, line=job.line or 1
    )
    job = replace(job, writes=traced.writes, calls=traced.calls, findings=tuple(context.findings))
    return replace(job, steps=traced.steps, links=traced.links, queries=frozenset(context.queries))


def _trace_chain(
    first: rows.ChainStep | rows.ChainRule, extract: RawExtract, catalog: Catalog
) -> AnalysisResult:
    context = build_context(extract, catalog)
    entries = catalog.find_entries(
        _CHAIN_PART, context.build_table_ref(first.owner, first.chain_name).id, tuple
    )
    parts = [part for authority, part in entries if authority == context.authority]
    steps = {
        part.step_name: Step(
            part.step_name,
            "program" if part.program_name else "event",
            part.program_name
            and resolve_runnable_id(
                context.build_table_ref(part.program_owner or part.owner, part.program_name), catalog
            ),
            enabled=part.skip != "TRUE",
        )
        for part in parts
        if isinstance(part, rows.ChainStep)
    }
    links = {
        link for part in parts if isinstance(part, rows.ChainRule) for link in _parse_rule_links(part, steps)
    }
    ordered = sorted(links, key=lambda link: (link.before, link.after, link.on, link.condition))
    job = context.build_job(first, first.chain_name, "chain")
    return AnalysisResult(
        [replace(job, steps=tuple(steps[name] for name in sorted(steps)), links=tuple(ordered))]
    )


def _parse_rule_links(rule: rows.ChainRule, steps: dict[str, Step]) -> Iterator[StepLink]:
    """Link the steps in `a SUCCEEDED AND b COMPLETED` or `:a.state = 'FAILED'` to those after START."""
    action, condition = tokenize(rule.action), tokenize(rule.condition)
    started = [
        action.get_name(index)
        for index in range(action.find_word({"START"}) + 1, len(action))
        if action.get_name(index) in steps
    ]
    for index in range(len(condition)):
        if condition.get_name(index) in steps and condition.get_word(index - 1) != ".":
            end = condition.find_word({"AND", "OR", ")"}, index)
            condition_words = {
                condition.get_string(index).upper()
                if condition.get_word(index) == STRING
                else condition.get_word(index)
                for index in range(index + 1, end)
            }
            if "NOT_STARTED" not in condition_words and not {"NOT", "COMPLETED"} <= condition_words:
                for after in started:
                    yield StepLink(
                        condition.get_name(index),
                        after,
                        _classify_outcome(condition_words),
                        " ".join(rule.condition.split()),
                    )


def _classify_outcome(condition_words: set[str]) -> Literal["success", "failure", "always"]:
    is_negated = bool(condition_words & {"NOT", "!=", "<>"})
    if "SUCCEEDED" in condition_words or (
        "ERROR_CODE" in condition_words and "0" in condition_words and ">" not in condition_words
    ):
        return "failure" if is_negated else "success"
    if condition_words & {"FAILED", "STOPPED", "ERROR_CODE"}:
        return "success" if is_negated else "failure"
    return "always"
