"""One page of an answer as JSON text, within the size that an assistant accepts."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from lineage.errors import UsageError
from reports.impact_summary import summarize_impact

MAX_PAGE_LENGTH = 29_000  # characters
_MAX_SECTION_LENGTH = 3_500  # of each of the summary, the notes and the findings
_MAX_ROW_LENGTH = 16_000
_COUNTED_COLUMNS = ("severity", "effect", "layer", "kind", "change", "problem", "precision")
_MAX_COUNTED_VALUES = 12


class Answer(NamedTuple):
    rows: list[dict[str, Any]]
    notes: list[str]
    findings: list[dict[str, Any]]


def convert_frame(frame: pd.DataFrame) -> Answer:
    rows = json.loads(frame.to_json(orient="records", force_ascii=False))
    findings = sorted(frame.attrs["findings"], key=lambda finding: finding["hides"] == "nothing")
    return Answer(
        list(map(_drop_empty_cells, rows)), list(frame.attrs["notes"]), list(map(_drop_empty_cells, findings))
    )


def render_page(answer: Answer, offset: int) -> str:
    """Return as many rows from `offset` on as fit. Whatever is left out is counted."""
    if not 0 <= offset <= len(answer.rows):
        raise UsageError(f"offset {offset} is not between 0 and total_rows, {len(answer.rows)}.")
    page: dict[str, Any] = {
        "total_rows": len(answer.rows),
        "summary": _summarize_rows(answer.rows),
        "notes": _take_items(answer.notes, _MAX_SECTION_LENGTH, 1_000),
        "total_notes": len(answer.notes),
        "findings": _take_items(answer.findings, _MAX_SECTION_LENGTH, 1_000),
        "total_findings": len(answer.findings),
        "offset": offset,
    }
    rows = _take_items(answer.rows[offset:], MAX_PAGE_LENGTH - len(_encode_json(page)), _MAX_ROW_LENGTH)
    end = offset + len(rows)
    return _encode_json(page | {"next_offset": end if end < len(answer.rows) else None, "rows": rows})


def truncate_text(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]} [cut: {len(text) - length} more characters]"


def _summarize_rows(rows: list[dict[str, Any]]) -> dict[str, Any]:
    summary: dict[str, Any] = {}
    for column in _COUNTED_COLUMNS:
        counts = Counter(str(row[column])[:30] for row in rows if column in row and row.get("distance") != 0)
        if counts:
            summary[column] = dict(counts.most_common(_MAX_COUNTED_VALUES))
            if remainder := counts.total() - sum(summary[column].values()):
                summary[column]["(others)"] = remainder
    if any(row.get("severity") for row in rows) and all("object" in row for row in rows):
        impact = summarize_impact(rows)
        for title, items in (("reports", impact.reports), ("end_products", impact.end_products)):
            summary[title] = {
                "count": len(items),
                "first": _take_items([item.id for item in items], 600, 300),
            }
        summary["stewards"] = {"count": len(impact.stewards), "first": _take_items(impact.stewards, 400, 200)}
    return summary


def _take_items(items: Iterable[Any], total_length: int, item_length: int) -> list[Any]:
    taken = []
    for item in items:
        shortened, length = item, item_length
        while len(text := _encode_json(shortened)) > item_length and length:
            length //= 2
            shortened = _shorten_value(item, length)
        total_length -= len(text) + 1
        if total_length < 0:
            break
        taken.append(shortened)
    return taken


def _shorten_value(value: Any, length: int) -> Any:
    """Cut each text to `length` characters, and each list to a like size, saying how much is cut."""
    if isinstance(value, dict):
        return {key: _shorten_value(item, length) for key, item in value.items()}
    if isinstance(value, list):
        kept = [_shorten_value(item, length) for item in value[: length // 50]]
        return [*kept, f"[cut: {len(value) - len(kept)} more items]"] if len(kept) < len(value) else kept
    return truncate_text(value, length) if isinstance(value, str) else value


def _drop_empty_cells(row: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in row.items() if value not in (None, "", [])}


def _encode_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
