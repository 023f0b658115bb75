"""The answer of `headwater check`, for the command line and the API."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cypher.execution import QueryResult
from lineage.errors import EXIT_INPUT_UNREADABLE, EXIT_PROBLEMS_FOUND
from lineage.formatting import format_count
from lineage.history.checks.consequences import assess_breaks
from lineage.history.downstream import find_downstream_tables
from lineage.progress import ProgressCallback
from lineage.snapshot import filter_rows
from pipelines.base_revision import open_base_state
from pipelines.config import Config
from pipelines.proposal import ProposalReport, evaluate_proposal
from pipelines.workspace.database import open_memory_copy
from reports.results import build_result

_COLUMNS = (
    "problem",
    "name",
    "detail",
    "interfaces",
    "downstream",
    "severity",
    "statements",
    "fails",
    "stale",
)


class CheckOutcome(NamedTuple):
    report: ProposalReport
    downstream: list[list[str]]  # the tables downstream of each break
    root: Path  # the repository, or else the working directory
    changed_paths: list[str]

    @property
    def exit_status(self) -> int:
        if self.report.result.breaks:
            return EXIT_PROBLEMS_FOUND
        return EXIT_INPUT_UNREADABLE if self.report.result.unchecked or self.report.errors else 0

    @property
    def success_notes(self) -> list[str]:
        return [] if self.exit_status else _build_success_notes(self.report)

    def build_result(self) -> QueryResult:
        breaks, unchecked = self.report.result
        consequences = assess_breaks(self.report.new, breaks)
        rows = [
            (problem.problem, problem.subject, problem.detail, problem.interfaces, tables, *consequence)
            for problem, tables, consequence in zip(breaks, self.downstream, consequences, strict=True)
        ]
        notes = [f"Not checked, so a break may be missed: {message}" for message in unchecked]
        result = build_result(
            "check", "What the change would break", _COLUMNS, rows, *notes, *self.success_notes
        )
        return result._replace(question=result.question._replace(formats=("breaks", "table")))


def check_files(
    directory: Path, paths: Sequence[str], base: str | None, config: Config, progress: ProgressCallback
) -> CheckOutcome:
    """Check `paths` against the workspace in `directory` or, with `base`, against that git revision."""
    if base is None:
        with open_memory_copy(directory) as workspace:
            report = evaluate_proposal(workspace, paths, config, progress)
        root, changed_paths = Path.cwd().resolve(), [str(Path(path).resolve()) for path in paths]
    else:
        with open_base_state(directory, base, paths, config, progress) as state:
            report = evaluate_proposal(state.workspace, state.source_names, config, progress)
        report.result.unchecked.extend(state.unchecked)
        root, changed_paths = Path(state.root), state.changed_paths
    # A load that fails leaves its whole target stale, not only the field that it omits.
    subjects = [
        (problem.table_id if problem.problem == "required field" else problem.subject, problem.table_id)
        for problem in report.result.breaks
    ]
    downstream = find_downstream_tables(report.old, subjects)
    return CheckOutcome(report, [downstream[subject] for subject in subjects], root, changed_paths)


def _build_success_notes(report: ProposalReport) -> list[str]:
    if not report.changed_file_count:
        return ["Nothing was checked: no file differs from the recorded state."]
    files, snapshot = format_count(report.changed_file_count, "changed file"), report.new
    interfaces, tables = (
        format_count(len(snapshot["Interface"]), "interface"),
        format_count(len(snapshot["Table"]), "table"),
    )
    notes = [
        f"Nothing downstream would break. Checked {files} against {interfaces} and {tables}, "
        "for dropped or renamed objects, changed synonyms, column counts and positions, NOT NULL columns, "
        "lengths of fields and PL/SQL variables, type families and emptied tables.",
        "Row data, the NULLs of outer joins, other constraints, privileges and code outside the sources "
        "are not checked.",
    ]
    if len(hiding_findings := filter_rows(snapshot["Finding"], "hides", ["tables"])):
        notes.append(
            f"Links may be missing behind {format_count(len(hiding_findings), 'finding')}: "
            "`headwater ask findings`."
        )
    return notes
