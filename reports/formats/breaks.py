"""The answer of `check` as a list: each problem, the statements to edit, and what follows from it."""

from collections.abc import Iterator
from typing import Any

from cypher.execution import QueryResult
from lineage.formatting import format_count, format_names
from reports.cells import format_single_line
from reports.formats import require_columns
from reports.formats.wrapping import wrap_with_label

_MAX_TABLE_NAMES = 12
_INDENT = "   "


def render_breaks(result: QueryResult, width: int | None) -> str:
    require_columns(
        result, "problem", "name", "detail", "severity", "statements", "fails", "stale", "downstream"
    )
    return "".join(line + "\n" for line in _iter_lines(result.to_records(), width))


def _iter_lines(rows: list[dict[str, Any]], width: int | None) -> Iterator[str]:
    if not rows:
        return
    failed = {table for row in rows for table in row["fails"]}
    counts = {
        "fails": len(failed),
        "stale": len({table for row in rows for table in row["stale"]} - failed),
    }
    totals = ", ".join(
        f"{severity}: {format_count(count, 'table')}" for severity, count in counts.items() if count
    )
    yield format_count(len(rows), "problem") + (f" ({totals})." if totals else ".")
    is_truncated = False
    for number, row in enumerate(rows, 1):
        yield from ("", format_single_line(f"{number}. {row['problem']}: {row['name']}"))
        yield from wrap_with_label("", row["detail"], _INDENT, width)
        if row["statements"]:
            yield from wrap_with_label("edit", "\n".join(row["statements"]), _INDENT, width)
        changed = row["downstream"] if row["severity"] == "changed" else []
        for label, tables in (("fails", row["fails"]), ("stale", row["stale"]), ("changed", changed)):
            text = format_names(tables, _MAX_TABLE_NAMES)
            yield from wrap_with_label(label, text, _INDENT, width) if tables else ()
            is_truncated |= len(tables) > _MAX_TABLE_NAMES
    if is_truncated:
        yield from ("", "`--format table` or `--output check.xlsx` names every table.")
