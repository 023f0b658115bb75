"""The first screen of a large impact, laid out once for the terminal, HTML and Excel."""

from collections.abc import Iterator
from typing import NamedTuple

from cypher.execution import QueryResult
from lineage.formatting import format_count
from reports.cells import format_single_line
from reports.formats.wrapping import measure_width, wrap_text
from reports.impact_summary import SEVERITY_DESCRIPTIONS, ImpactSummary, summarize_impact

MAX_ROWS_WITHOUT_SUMMARY = 20
_MAX_LAYERS = 8
_MAX_LIST_ITEMS = 5


class SummaryList(NamedTuple):
    title: str  # with the count of all its items
    items: list[tuple[str, str]]  # the first few: a name, and a severity or a count
    omitted_count: int


class SummaryScreen(NamedTuple):
    headline: str
    legend: list[tuple[str, int, str]]  # each severity, its count and its meaning
    layer_rows: list[tuple[str, list[int]]]  # a count for each severity of `legend`
    lists: list[SummaryList]
    notes: list[str]


def build_summary_screen(result: QueryResult) -> SummaryScreen | None:
    """Return None unless `result` is an impact with more rows than fit on a screen."""
    is_impact = {"distance", "object", "severity"} <= set(result.columns)
    if not is_impact or len(result.rows) <= MAX_ROWS_WITHOUT_SUMMARY:
        return None
    records = result.to_records()
    summary = summarize_impact(records)
    noun = "table" if any(row["severity"] for row in records) else "object"
    start = next(iter(result.resolved_ids.values()), "the start")
    notes = [result.filter_note] if result.filter_note else []
    if summary.finding_count:
        notes.append(f"Findings may hide more downstream of {format_count(summary.finding_count, noun)}.")
    return SummaryScreen(
        f"{format_single_line(start)} affects {format_count(summary.object_count, noun)}.",
        [(name, count, SEVERITY_DESCRIPTIONS[name]) for name, count in summary.severity_counts.items()],
        _build_layer_rows(summary),
        list(_iter_lists(summary, has_statements="statements" in result.columns)),
        notes,
    )


def _build_layer_rows(summary: ImpactSummary) -> list[tuple[str, list[int]]]:
    rows = [
        (format_single_line(layer), [counts.get(severity, 0) for severity in summary.severity_counts])
        for layer, counts in summary.layer_counts.items()
    ]
    if len(rows) <= _MAX_LAYERS:
        return rows
    rest = [counts for _, counts in rows[_MAX_LAYERS - 1 :]]
    return [*rows[: _MAX_LAYERS - 1], (f"{len(rest)} other layers", list(map(sum, zip(*rest, strict=True))))]


def _iter_lists(summary: ImpactSummary, *, has_statements: bool) -> Iterator[SummaryList]:
    sections: dict[str, list[tuple[str, str]]] = {
        "Reports": list(summary.reports),
        "End products": list(summary.end_products),
        "Statements to edit" if has_statements else "Loads to change": [(name, "") for name in summary.loads],
        "Workflows": [(name, f"{count:,}") for name, count in summary.workflows.items()],
        "Who to tell": [(name, f"{count:,}") for name, count in summary.stewards.items()],
    }
    for title, items in sections.items():
        if shown := [(format_single_line(name), note) for name, note in items[:_MAX_LIST_ITEMS]]:
            yield SummaryList(f"{title} ({len(items):,})", shown, len(items) - len(shown))
    if not summary.stewards:
        yield SummaryList("Who to tell", [("No sheet names a steward of these.", "")], 0)


def render_summary(result: QueryResult, width: int | None) -> str:
    """Return the text that precedes the rows of `result`, which is empty if it needs no summary."""
    if not (screen := build_summary_screen(result)):
        return ""
    lines = [screen.headline, *screen.notes, "", *_iter_count_lines(screen), ""]
    for title, items, omitted_count in screen.lists:
        texts = [f"{name} ({note})" if note else name for name, note in items]
        texts += [f"and {omitted_count:,} more"] * bool(omitted_count)
        one_line = f"{title}: {', '.join(texts)}"
        is_short = measure_width(one_line) <= (width or 100)
        lines += [one_line] if is_short else [f"{title}:", *(f"  {text}" for text in texts)]
    lines += ["", f"All {format_count(len(result.rows), 'row')}:", ""]
    parts = (wrap_text(line, width) if width and measure_width(line) > width else [line] for line in lines)
    return "".join(f"{line}\n" for part in parts for line in part)


def _iter_count_lines(screen: SummaryScreen) -> Iterator[str]:
    for severity, count, description in screen.legend:
        yield f"{count:>7,}  {severity}: {description}"
    width = max((measure_width(layer) for layer, _ in (("layer", ()), *screen.layer_rows)), default=0)
    yield ""
    yield "layer".ljust(width) + "".join(f"{severity:>12}" for severity, _, _ in screen.legend)
    for layer, counts in screen.layer_rows:
        yield layer + " " * (width - measure_width(layer)) + "".join(f"{count:>12,}" for count in counts)
