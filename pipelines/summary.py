"""The summary of a run: as text for the terminal, and as JSON for monitoring."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from msgspec import Struct, json

from extractors.extractor import get_extractor
from lineage.atomic_write import write_files
from lineage.errors import EXIT_INPUT_UNREADABLE, HeadwaterError
from lineage.formatting import format_count
from lineage.history.versions import Version
from lineage.merging import DUPLICATE_CANDIDATES
from lineage.model import NODES
from lineage.snapshot import Snapshot, filter_rows
from pipelines.dates import get_current_timestamp
from pipelines.extract.refresh import SourceResult
from pipelines.workspace.database import Workspace

_MAX_FINDING_KINDS = 5
_ADDITIONS_NOTE = (
    "Analysts' additions in Neo4j: {archived:,} archived, {restored:,} restored, "
    "{pending:,} kept in the workspace until their objects return."
)


class RunSummary(Struct):
    started: str
    ended: str = ""
    exit_status: int = 0
    version: int = 0
    changed: bool = False
    sources: list[SourceResult] = []
    analysed: int = 0  # units of code
    reused: int = 0
    nodes: dict[str, int] = {}
    changes: dict[str, int] = {}
    findings_hiding_links: dict[str, int] = {}  # those of `findings` that may hide a link
    inferred_merges: int = 0
    findings: dict[str, int] = {}
    neo4j: dict[str, int] | None = None
    neo4j_additions: dict[str, int] = {}  # "archived", "restored" and "pending"
    reports: dict[str, str] = {}  # "written" or "failed"
    report_index: str = ""
    errors: list[str] = []  # errors not tied to a source
    seconds: dict[str, float] = {}

    @contextmanager
    def time_stage(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[stage] = round(self.seconds.get(stage, 0) + time.perf_counter() - start, 3)
        logging.getLogger("headwater").info("Stage %s: %.3f s", stage, self.seconds[stage])

    def record_counts(self, snapshot: Snapshot, version: Version | None) -> None:
        self.version, self.changed = len(snapshot["Version"]), version is not None
        self.nodes = {label: len(snapshot[label]) for label in NODES}
        self.changes = dict(Counter(change.change for change in version.changes)) if version else {}
        self.findings = dict(Counter(snapshot["Finding"]["name"].tolist()).most_common())
        hiding_findings = filter_rows(snapshot["Finding"], "hides", ["tables", "fields"])
        self.findings_hiding_links = dict(Counter(hiding_findings["name"].tolist()).most_common())
        self.inferred_merges = int(snapshot["Table"]["inferred"].sum())

    @property
    def all_errors(self) -> list[str]:
        return [*(error for source in self.sources for error in source.errors), *self.errors]

    def format_text(self) -> str:
        lines = [("Read", _format_inputs(self.sources))] if self.sources else []
        node_counts = {
            f"{label.lower()}s": self.nodes[label] for label in ("Table", "Field", "Interface", "Mapping")
        }
        lines.append(("Loaded", _format_counts(node_counts)))
        change_text = _format_counts(self.changes) or (
            "the first" if self.changed and self.version == 1 else "nothing changed"
        )
        lines.append(("Version", f"{self.version} ({change_text})"))
        if self.neo4j is not None:
            lines.append(("Neo4j", _format_counts(self.neo4j)))
        if any(self.neo4j_additions.values()):
            lines.append(("", _ADDITIONS_NOTE.format_map(self.neo4j_additions)))
        lines.append(("Findings", _format_findings(self.findings_hiding_links, sum(self.findings.values()))))
        if candidate_count := self.findings.get(DUPLICATE_CANDIDATES):
            lines.append(
                ("", f"{format_count(candidate_count, 'table')} may be another one. See `headwater join`.")
            )
        if self.inferred_merges:
            merges = format_count(self.inferred_merges, "inferred merge")
            lines.append(("", f"{merges} of tables with the same name. See `headwater join`."))
        if guessed_files := [file for source in self.sources for file in source.assumed]:
            files = guessed_files[0] + (
                f" and {format_count(len(guessed_files) - 1, 'other file')}" if guessed_files[1:] else ""
            )
            advice = "Set the source's `encoding` to confirm or change that."
            lines.append(("Guessed", f"the encoding of text that is not Unicode, in {files}. {advice}"))
        if unmarked_count := sum(source.unmarked_files for source in self.sources):
            files = format_count(unmarked_count, "CSV file")
            advice = "Compare the row counts with the database's, or export with `headwater spool`."
            lines.append(("Assumed", f"that no rows are cut from {files} with no end marker. {advice}"))
        if self.reports:
            lines.append(
                ("Reports", f"{_format_counts(Counter(self.reports.values()))}. Open {self.report_index}")
            )
        lines += [("Failed", error) for error in self.all_errors]
        if any(source.errors for source in self.sources):
            lines.append(("", "What could not be read keeps its last good state, if it has one."))
        return "\n".join(f"{title:9}{text}" for title, text in lines)


@contextmanager
def record_summary(workspace: Workspace) -> Iterator[RunSummary]:
    """Writes last-run.json on exit, whether the run succeeds or fails."""
    summary = RunSummary(get_current_timestamp(), version=len(workspace.get_versions()))
    try:
        yield summary
        summary.exit_status = EXIT_INPUT_UNREADABLE if summary.all_errors else 0
    except BaseException as error:
        summary.exit_status = error.exit_status if isinstance(error, HeadwaterError) else 1
        summary.errors.append(str(error) or type(error).__name__)
        raise
    finally:
        summary.ended = get_current_timestamp()
        with suppress(OSError):  # a full disk must not hide the error that it caused
            write_files({workspace.directory / "last-run.json": json.format(json.encode(summary))})


def _format_inputs(sources: list[SourceResult]) -> str:
    input_counts: Counter[str] = Counter()
    for source in sources:
        input_counts.update(
            {name and get_extractor(name).title: count for name, count in source.read.items()}
        )
    skipped_count = sum(source.passed_over for source in sources)
    notes = {
        "unchanged": sum(source.unchanged for source in sources),
        f"other {'file' if skipped_count == 1 else 'files'} skipped": skipped_count,
    }
    note_text = _format_counts({note: count for note, count in notes.items() if count})
    inputs = (
        f"{_format_counts(input_counts)} {'input' if input_counts.total() == 1 else 'inputs'}"
        if input_counts
        else "nothing"
    )
    return f"{inputs} ({note_text})" if note_text else inputs


def _format_findings(counts: Mapping[str, int], total_count: int) -> str:
    """List `counts`, the findings that may hide links, by kind. The others are only counted."""
    if not total_count:
        return "none"
    kinds = [f"{kind} ({count:,})" for kind, count in counts.items()]
    if rest := list(counts.values())[_MAX_FINDING_KINDS:]:
        kinds[_MAX_FINDING_KINDS:] = [f"{format_count(len(rest), 'other kind')} ({sum(rest):,})"]
    parts = [", ".join(kinds) or "none that may hide a link"]
    if other_count := total_count - sum(counts.values()):
        parts.append(f"{other_count:,} that {'hides' if other_count == 1 else 'hide'} nothing")
    return f"{'; '.join(parts)}. See `headwater ask findings`."


def _format_counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {label}" for label, count in counts.items())
