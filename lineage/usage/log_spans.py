"""Detect log rows that were already counted, in space independent of the row count.

Each day's new rows are stored as a span: the fingerprints of a sample, and the time range and count of the
rest. A log that contains a span's fingerprints contains the same queries, whatever its name; another server's
log of that day does not.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from lineage.usage.executions import Execution

_BOUNDARY_SAMPLE_SIZE, _INTERIOR_SAMPLE_SIZE, _MAX_TIES = 32, 64, 200


class Span(Struct, array_like=True):
    fingerprints: list[int]
    unsampled_count: int = 0
    first: str = ""  # time range of the unsampled rows
    last: str = ""


Spans = dict[str, list[Span]]  # by day as written, and by day in UTC with the suffix "Z"


def select_new_rows(
    rows: Sequence[Execution], source_spans: Spans, all_sources: Sequence[Spans]
) -> list[Execution]:
    """Return the uncounted `rows` and record them in `source_spans`, one of `all_sources`.

    Rows with a zone are compared in UTC too, since a log may be exported in two zones.
    """
    utc_rows = [
        Execution(row.statement, row.utc_fingerprint, executed_at=row.utc_time)
        for row in rows
        if row.utc_time
    ]
    new_in_utc = {row.fingerprint for row in _record_new_rows(utc_rows, source_spans, all_sources, "Z")}
    candidates = (row for row in rows if not row.utc_time or row.utc_fingerprint in new_in_utc)
    return _record_new_rows(candidates, source_spans, all_sources)


def _record_new_rows(
    rows: Iterable[Execution], source_spans: Spans, all_sources: Sequence[Spans], day_suffix: str = ""
) -> list[Execution]:
    rows_by_day = defaultdict(list)
    for row in rows:
        rows_by_day[row.executed_at[:10] + day_suffix].append(row)
    all_new_rows = []
    for day, new_rows in rows_by_day.items():
        for span in (span for spans in all_sources for span in spans.get(day, ())):
            new_rows = _exclude_counted_rows(span, new_rows)
        if new_rows:
            source_spans.setdefault(day, []).append(_build_span(new_rows))
        all_new_rows += new_rows
    return all_new_rows


def _exclude_counted_rows(span: Span, rows: list[Execution]) -> list[Execution]:
    fingerprints = set(span.fingerprints)
    unmatched_rows = [row for row in rows if row.fingerprint not in fingerprints]
    if not span.unsampled_count or len(unmatched_rows) == len(rows):
        return unmatched_rows
    # A log grows at its end, so any rows that were written late come after those that were counted.
    indexes_in_range = [
        index for index, row in enumerate(unmatched_rows) if span.first <= row.executed_at <= span.last
    ][: span.unsampled_count]
    expected_matches = (
        min(_INTERIOR_SAMPLE_SIZE, span.unsampled_count) * len(indexes_in_range) / span.unsampled_count
    )
    if len(rows) - len(unmatched_rows) < expected_matches / 4:  # two logs may share a few rows by chance
        return unmatched_rows
    counted_indexes = set(indexes_in_range)
    return [row for index, row in enumerate(unmatched_rows) if index not in counted_indexes]


def _build_span(rows: list[Execution]) -> Span:
    rows = sorted(rows, key=lambda row: row.executed_at)
    start, end = _get_boundary_sample_size(rows), len(rows) - _get_boundary_sample_size(rows[::-1])
    if len(interior_rows := rows[start:end]) <= _INTERIOR_SAMPLE_SIZE:
        return Span([row.fingerprint for row in rows])
    sampled_indexes = {
        (2 * n + 1) * len(interior_rows) // (2 * _INTERIOR_SAMPLE_SIZE) for n in range(_INTERIOR_SAMPLE_SIZE)
    }
    sampled = (*rows[:start], *(interior_rows[index] for index in sorted(sampled_indexes)), *rows[end:])
    unsampled = [row for index, row in enumerate(interior_rows) if index not in sampled_indexes]
    return Span(
        [row.fingerprint for row in sampled],
        len(unsampled),
        unsampled[0].executed_at,
        unsampled[-1].executed_at,
    )


def _get_boundary_sample_size(rows: list[Execution]) -> int:
    """Return the sample size, covering the whole outermost second if possible: a log may be cut within it."""
    tie_count = sum(row.executed_at == rows[0].executed_at for row in rows[: _MAX_TIES + 1])
    return tie_count if _BOUNDARY_SAMPLE_SIZE < tie_count <= _MAX_TIES else _BOUNDARY_SAMPLE_SIZE
