"""Writes the saved reports, and keeps each one's rows in the workspace to compare the next with."""

from collections.abc import Mapping
from compression import zstd
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack, to_builtins
from msgspec.structs import replace

from cypher.execution import QueryResult, execute_question
from cypher.questions import find_question, is_builtin
from cypher.related_findings import FindingIndex
from lineage.atomic_write import write_files
from lineage.errors import HeadwaterError, UsageError
from lineage.formatting import format_count
from lineage.progress import ProgressCallback, ignore_progress
from loaders.store import GraphStore
from pipelines.config import Config
from pipelines.config.reports import ReportConfig
from pipelines.dates import get_current_timestamp
from pipelines.stores import open_store
from pipelines.workspace.database import Workspace
from pipelines.workspace.outputs import record_output
from reports.formats import choose_format
from reports.results import build_result
from reports.saved import INDEX_FILE_NAME, IndexEntry, render_index_page, render_report_files
from reports.saved.changes import CHANGE_COLUMNS, diff_rows, summarize_changes
from reports.titles import format_timestamp, format_title


class _ReportRows(Struct, frozen=True):
    """A report's last good answer, and the one that it was compared with."""

    asked: list[str]  # rows are compared only while this stays the same
    version: int
    at: str
    made: str
    rows: list[list[object]]
    earlier: _ReportRows | None = None


class _ReportState(Struct, frozen=True):
    edition: IndexEntry | None = None
    failure: str = ""
    rows: bytes = b""  # compressed `_ReportRows`, which the index does not need


@dataclass
class Reporter:
    """The caller must hold the workspace lock."""

    workspace: Workspace
    config: Config
    neo4j: str | None = None
    progress: ProgressCallback = ignore_progress

    @property
    def index_path(self) -> Path:
        return Path(self.config.reports_folder, INDEX_FILE_NAME)

    def write_reports(self, names: list[str]) -> dict[str, str]:
        """Write the reports in `names` and the index. Returns error messages by report name."""
        states = {name: self._load_state(name) for name in self.config.reports}
        failures = {}
        for completed, name in enumerate(names, 1):
            try:
                with self._open_report_store(self.config.reports[name]) as store:
                    states[name] = self._write_report(store, name, states[name])
            except Exception as error:  # one failure must not stop the other reports
                failures[name] = _describe_error(error)
                states[name] = replace(
                    states[name],
                    failure=f"Failed on {format_timestamp(get_current_timestamp())}: {failures[name]}",
                )
            self.progress("Writing reports", completed, len(names))
        try:
            write_files({self._get_state_path(name): msgpack.encode(states[name]) for name in failures})
            write_files({self.index_path: self._render_index(states)})
        except OSError as error:
            failures["index"] = _describe_error(error)
        return {name: f"Report {name}: {cause}" for name, cause in failures.items()}

    def _open_report_store(self, report: ReportConfig) -> AbstractContextManager[GraphStore]:
        if not report.neo4j:
            return open_store(self.workspace.directory, self.config)
        if not (uri := self.neo4j or self.config.neo4j.uri):
            raise UsageError("It has `neo4j = true`, but neither `[neo4j] uri` nor --neo4j is set.")
        if self.workspace.get_state("neo4j_version") != str(version := len(self.workspace.get_versions())):
            raise HeadwaterError(f"Neo4j has not been loaded with version {version}.")
        return open_store(self.workspace.directory, self.config, uri)

    def _write_report(self, store: GraphStore, name: str, state: _ReportState) -> _ReportState:
        report = self.config.reports[name]
        question = find_question(
            report.question, Path(self.config.questions) if self.config.questions else None
        )
        formats = [choose_format(question, format_name) for format_name in report.format_names]
        result = execute_question(store, question, report.string_arguments, report.seconds)
        rows = self._build_rows(result, report, _unpack_rows(state.rows))
        changes = _build_changes_result(result.columns, rows)
        findings = build_result(
            "findings", "Findings that touch this report", *FindingIndex(store).find_related(result)
        )
        result = _attach_appendices(result, report, rows, changes, findings)
        files = render_report_files(name, result, formats)
        for file, content in () if is_builtin(question) else files.items():
            if file.endswith((".csv", ".xlsx", ".txt")):  # the formats that a sheet can have
                record_output(self.workspace.directory, content)
        entry = IndexEntry(
            title=format_title(result),
            made=format_timestamp(rows.made),
            version=rows.version,
            rows=len(result.rows),
            changes=changes.notes[0],
            changed=bool(changes.rows),
            findings=_count_hiding_findings(findings),
            files=list(files),
        )
        state = _ReportState(entry, rows=zstd.compress(msgpack.encode(rows)))
        paths = {self.index_path.with_name(file): content for file, content in files.items()}
        # The state is written last, so after a kill the changes are repeated rather than lost.
        write_files(paths | {self._get_state_path(name): msgpack.encode(state)})
        return state

    def _build_rows(
        self, result: QueryResult, report: ReportConfig, previous: _ReportRows | None
    ) -> _ReportRows:
        versions = self.workspace.get_versions()
        version = len(versions)
        query_key = [
            result.question.name,
            *(text.lower() for text in report.string_arguments),
            *result.columns,
        ]
        new = _ReportRows(
            query_key,
            version,
            versions.get(version, ""),
            get_current_timestamp(),
            to_builtins(result.rows, enc_hook=str),
        )
        if previous is None or previous.asked != query_key or versions.get(previous.version) != previous.at:
            return new
        # Logs can change rows with no new version. On the same day, that adds to the last changes.
        is_rerun = previous.version == version and (
            previous.rows == new.rows or previous.made[:10] == new.made[:10]
        )
        return replace(new, earlier=(is_rerun and previous.earlier) or replace(previous, earlier=None))

    def _render_index(self, states: Mapping[str, _ReportState]) -> bytes:
        entries = {name: report.edition for name, report in states.items()}
        failures = {name: report.failure for name, report in states.items() if report.failure}
        return render_index_page(entries, failures, len(self.workspace.get_versions()))

    def _get_state_path(self, name: str) -> Path:
        return self.workspace.directory / "reported" / f"{name}.msgpack"

    def _load_state(self, name: str) -> _ReportState:
        try:
            return msgpack.decode(self._get_state_path(name).read_bytes(), type=_ReportState)
        except OSError, DecodeError:
            return _ReportState()


def _build_changes_result(columns: list[str], rows: _ReportRows) -> QueryResult:
    changes, note = [], "There is no earlier report to compare with."
    if earlier := rows.earlier:
        changes = diff_rows(columns, earlier.rows, rows.rows)
        since = f"since {format_timestamp(earlier.made)} (version {earlier.version})"
        note = f"Rows {since}: {summarize_changes(changes)}." if changes else f"No row changed {since}."
    return build_result("changes", "Rows that changed", [*CHANGE_COLUMNS, *columns], changes, note)


def _attach_appendices(
    result: QueryResult, report: ReportConfig, rows: _ReportRows, changes: QueryResult, findings: QueryResult
) -> QueryResult:
    creation_note = (
        f"Made on {format_timestamp(rows.made)} from version {rows.version}, of {format_timestamp(rows.at)}."
    )
    # The report lists its findings, so it needn't say how to ask for them.
    others = [note for note in result.notes if note not in result.finding_notes]
    return result._replace(
        question=result.question._replace(summary=report.title or result.question.summary),
        notes=[
            f"{creation_note} {changes.notes[0]}",
            _format_findings_note(findings),
            *others,
        ],
        appendices=(changes, findings),
    )


def _count_hiding_findings(findings: QueryResult) -> int:
    return sum(hides != "nothing" for hides in findings.get_column("hides"))


def _format_findings_note(findings: QueryResult) -> str:
    if count := _count_hiding_findings(findings):
        return f"Touched by {format_count(count, 'finding')}, so it may be incomplete."
    return "No finding that may hide links touches it." if findings.rows else "No finding touches it."


def _unpack_rows(packed: bytes) -> _ReportRows | None:
    try:
        return msgpack.decode(zstd.decompress(packed), type=_ReportRows)
    except zstd.ZstdError, DecodeError:
        return None


def _describe_error(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"Could not write {error.filename or 'it'}: {error.strerror}."
    return str(error) if isinstance(error, HeadwaterError) else f"{type(error).__name__}: {error}"
