"""The answer of `flow` as plain text that can be pasted into a mail: formulas, copies, then sources."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from cypher.execution import QueryResult
from lineage.formatting import format_count, format_names
from reports.cells import format_single_line
from reports.formats import require_columns
from reports.formats.derivation.layout import StepLayout, pack_fields
from reports.formats.derivation.steps import add_details, build_steps, load_comments, load_undefined_tables
from reports.formats.wrapping import wrap_with_label

_COLUMNS = ("field", "kind", "interface", "operation", "expression", "sources", "conditions", "findings")
_LEAF_NOTES = {"source": "", "not filled": " (its table is loaded, but nothing is known to fill this field)"}

_Row = dict[str, Any]


def render_derivation(result: QueryResult, width: int | None) -> str:
    require_columns(result, *_COLUMNS)
    return "".join(line.rstrip() + "\n" for line in _iter_lines(result, width)) if result.rows else ""


def _iter_lines(result: QueryResult, width: int | None) -> Iterator[str]:
    rows: list[_Row] = result.to_records()
    start = next(iter(result.resolved_ids.values()), rows[0]["field"])
    steps = sorted(build_steps(rows), key=lambda step: step.field_id != start)
    leaves = {row["field"]: _LEAF_NOTES[row["kind"]] for row in rows if row["kind"] in _LEAF_NOTES}
    directory = add_details(result.store, steps) if result.store and steps else ""
    comments = load_comments(result.store, [start, *leaves]) if result.store else {}
    layout = StepLayout(start, steps, width)

    yield f"How {format_single_line(start)} is calculated"
    if start in comments:
        yield from wrap_with_label("", format_single_line(comments[start]), "  ", width)
    yield from layout.iter_formulas()
    yield from _format_section("Plain copies and constants:", list(layout.iter_copies()))
    # The comment of a source is on its line, so only the others share one.
    sources = pack_fields(((f, "") for f, note in leaves.items() if not note and f not in comments), width)
    sources += (
        f"{field}{note}: {format_single_line(comments[field])}" if field in comments else field + note
        for field, note in leaves.items()
        if note or field in comments
    )
    merges = {
        (row["field"].rpartition(".")[0], ", ".join(row["inferred_merge"].splitlines())): None
        for row in rows
        if row.get("inferred_merge")
    }
    fields_by_finding: dict[str, dict[str, None]] = defaultdict(dict)
    for row in filter(lambda row: row["findings"], rows):
        fields_by_finding[row["findings"]][row["field"]] = None
    findings = [
        f"{', '.join(fields)}: {format_single_line(finding)}" for finding, fields in fields_by_finding.items()
    ]
    notes = [f"Files are in {directory}."] if directory else []
    if result.store and leaves and (undefined := load_undefined_tables(result.store, list(leaves))):
        notes.append(f"Not defined in the sources, so possibly a view or synonym: {format_names(undefined)}.")
    if count := layout.count_omitted_conditions():
        omitted = f"{format_count(count, 'condition')} that seem{'s' * (count == 1)} only to select rows"
        notes.append(f"Left out: {omitted}. `--format table` has all.")
    for title, texts in (
        ("Original sources:", sources),
        ("Inferred merges that it passes through:", [" is merged with ".join(pair) for pair in merges]),
        ("Findings that touch it:", findings),
        ("Notes:", notes),
    ):
        lines = [line for text in texts for line in wrap_with_label("", text, "  ", width)]
        yield from _format_section(title, lines)


def _format_section(title: str, lines: list[str]) -> list[str]:
    return ["", title, *lines] if lines else []
