"""A summary of `findings`, grouped by `hides` and `kind`, with the first of each group in full."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from cypher.execution import QueryResult
from lineage.formatting import format_count, format_names
from reports.cells import format_single_line
from reports.formats import require_columns
from reports.formats.wrapping import wrap_with_label

_ANYWHERE = "anywhere"
_HEADINGS = {
    "tables": "Links between tables may be missing",
    _ANYWHERE: "Links may be missing anywhere, since these name no table",
    "fields": "Links between fields may be missing",
    "nothing": "No link is missing",
}
_MAX_DETAILED_FINDINGS = 20  # findings shown in full, shared among the kinds
_MAX_NAMES = 3
_INDENT = "    "
_TRUNCATION_HINT = (
    "`headwater ask findings TABLE` has those of one table. "
    "`--format table` or `--output findings.xlsx` has every one."
)

_Row = dict[str, Any]


def render_digest(result: QueryResult, width: int | None) -> str:
    require_columns(result, "hides", "kind", "job", "message", "remedy", "tables", "location", "line")
    return "".join(line + "\n" for line in _iter_lines(result.to_records(), width)).lstrip("\n")


def _iter_lines(rows: list[_Row], width: int | None) -> Iterator[str]:
    sections: dict[str, dict[str, list[_Row]]] = {hides: defaultdict(list) for hides in _HEADINGS}
    for row in rows:
        hides = _ANYWHERE if row["hides"] == "tables" and not row["tables"] else row["hides"]
        sections.get(hides, sections["nothing"])[row["kind"]].append(row)
    hiding_groups = [group for hides in _HEADINGS if hides != "nothing" for group in sections[hides].values()]
    limits = dict.fromkeys(_HEADINGS, _MAX_DETAILED_FINDINGS)
    if sum(map(len, hiding_groups)) > _MAX_DETAILED_FINDINGS:
        limits = dict.fromkeys(_HEADINGS, max(1, _MAX_DETAILED_FINDINGS // len(hiding_groups)))
    if len(rows) > _MAX_DETAILED_FINDINGS:
        limits["nothing"] = 1  # one example of each kind
    is_truncated = False
    for hides, kinds in sections.items():
        if kinds:
            heading = f"{_HEADINGS[hides]} ({sum(map(len, kinds.values())):,})"
            yield from ("", heading, "=" * len(heading))
        for group in kinds.values():
            yield from _format_group(group, limits[hides], width)
            is_truncated |= len(group) > limits[hides]
    if is_truncated or any(len(row["tables"]) > _MAX_NAMES for row in rows):
        yield from ("", *wrap_with_label("", _TRUNCATION_HINT, "", width))


def _format_group(rows: list[_Row], limit: int, width: int | None) -> Iterator[str]:
    tables = {table for row in rows for table in row["tables"]}
    table_text = f", touching {format_count(len(tables), 'table')}" if tables else ""
    yield from (
        "",
        f"{format_single_line(rows[0]['kind'])}: {format_count(len(rows), 'finding')}{table_text}",
    )
    remedies = set()
    for row in rows[:limit]:
        message = f"{row['job']}: {row['message']}" if row["job"] else row["message"]
        first, *rest = wrap_with_label("", message, _INDENT, width)
        yield from ("  - " + first.removeprefix(_INDENT), *rest)
        details = {
            "in": ":".join(str(part) for part in (row["location"], row["line"]) if part),
            "tables": format_names(row["tables"], _MAX_NAMES),
            "remedy": "" if row["remedy"] in remedies else row["remedy"],
        }
        remedies.add(row["remedy"])
        for label, text in details.items():
            yield from wrap_with_label(label, text, _INDENT, width) if text else ()
    if others := rows[limit:]:
        yield from wrap_with_label("", _summarize_remaining_rows(others), "  ", width)


def _summarize_remaining_rows(rows: list[_Row]) -> str:
    jobs = Counter(row["job"] for row in rows if row["job"])
    job_labels = [f"{job} ({count:,})" if count > 1 else job for job, count in jobs.most_common()]
    return f"+ {len(rows):,} more" + (f", in {format_names(job_labels, _MAX_NAMES)}" if job_labels else "")
