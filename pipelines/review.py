"""Collects what a code review needs from the outcome of a check."""

from itertools import chain
from pathlib import Path

from lineage.annotations.derived.classification import derive_areas
from lineage.history.changes import Change
from lineage.history.checks.consequences import assess_breaks
from lineage.history.downstream import find_downstream_tables
from lineage.history.renames import find_renames
from lineage.history.versions import compare_snapshots
from lineage.snapshot import Snapshot, iter_rows
from pipelines.change_check import CheckOutcome
from pipelines.dates import get_current_timestamp
from reports.impact_summary import SEVERITY_RANKS
from reports.pull_request import CodeLocation, Review, ReviewProblem
from reports.pull_request.changes import summarize_changes


def build_review(outcome: CheckOutcome) -> Review:
    report, root = outcome.report, outcome.root
    positions = {
        code_id: (location or "", line)
        for snapshot in (report.old, report.new)
        for label in ("Job", "Interface")
        for code_id, location, line in iter_rows(snapshot[label], "id", "location", "line")
    }

    def locate_code(code_id: str) -> CodeLocation:
        location, line = positions.get(code_id, ("", None))
        path = Path(location)
        is_inside = path.is_relative_to(root) and path.is_file()
        return CodeLocation(
            code_id, path.relative_to(root).as_posix() if is_inside else location, line, is_inside
        )

    consequences = list(assess_breaks(report.new, report.result.breaks))
    problems = [
        ReviewProblem(
            item.problem,
            item.subject,
            item.detail,
            list(map(locate_code, item.interfaces)),
            {
                "fails": len(consequence.failed_tables),
                "stale": len(consequence.stale_tables),
                "changed": len(tables) if consequence.severity == "changed" else 0,
            },
        )
        for item, tables, consequence in zip(
            report.result.breaks, outcome.downstream, consequences, strict=True
        )
    ]
    renames = find_renames(report.old, report.new, naming_changed=False)
    old, _, changes = compare_snapshots(report.old, report.new, renames, get_current_timestamp())
    severities = {  # in rising order of precedence
        table: severity
        for severity, groups in (
            ("changed", [*outcome.downstream, _find_changed_tables(old, report.new, changes)]),
            ("stale", [consequence.stale_tables for consequence in consequences]),
            ("fails", [consequence.failed_tables for consequence in consequences]),
        )
        for tables in groups
        for table in tables
    }
    hit_tables = [
        row
        for snapshot in (report.old, report.new)
        for row in iter_rows(derive_areas(snapshot)["Table"], "id", "kind", "name", "stewards")
        if row[0] in severities
    ]
    reports = {(name, severities[table]) for table, kind, name, _ in hit_tables if kind == "report"}
    return Review(
        problems,
        summarize_changes(changes),
        sorted(reports, key=lambda item: (SEVERITY_RANKS[item[1]], item)),
        sorted({name.strip() for *_, stewards in hit_tables if stewards for name in stewards.split(";")}),
        [*report.errors, *report.result.unchecked],
        outcome.success_notes,
        [
            Path(path).relative_to(root).as_posix()
            for path in outcome.changed_paths
            if Path(path).is_relative_to(root)
        ],
    )


def _find_changed_tables(old: Snapshot, new: Snapshot, changes: list[Change]) -> set[str]:
    """Return the tables of `changes`, and those downstream in either state."""
    subjects = [(change.subject, change.table_id) for change in changes if change.table_id]
    downstream = (find_downstream_tables(snapshot, subjects).values() for snapshot in (old, new))
    return {table for _, table in subjects}.union(*chain(*downstream))
