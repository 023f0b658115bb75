"""An answer as a tree, from its columns `distance`, `object` and `via`. Every link and cell is shown."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from cypher.execution import QueryResult
from reports.cells import format_single_line
from reports.formats import require_columns
from reports.formats.summary import render_summary
from reports.formats.wrapping import MIN_WRAP_WIDTH, pack_items, wrap_text

# The tree's shape shows these.
_STRUCTURE_COLUMNS = ("distance", "object", "via", "end_product", "inferred_layer", "reads_start")
_UNLABELED_COLUMNS = ("effect", "severity", "note")
_LABELS = {
    "interfaces": "by",
    "statements": "edit",
    "used_as": "used as",
    "workflows": "run by",
    "findings": "! findings:",
    "inferred_merge": "inferred merge with",
}
_IMPLIED_USES = (["value"], ["table"])  # uses that the effect already tells
_MAX_DEPTH = 12  # a branch that goes deeper is continued at the margin

_Row = dict[str, Any]


def render_tree(result: QueryResult, width: int | None) -> str:
    require_columns(result, "distance", "object", "via")
    lines = _TreeRenderer(result.to_records(), width).iter_lines()
    return render_summary(result, width) + "".join(line + "\n" for line in lines)


class _TreeRenderer:
    """Renders an object in full under its first nearest parent; other parents only reference it."""

    def __init__(self, rows: list[_Row], width: int | None) -> None:
        self._width = width
        self._rows = {row["object"]: row for row in rows if row["distance"] is not None}
        self._children: dict[str, list[str]] = defaultdict(list)
        self._parent: dict[str, str] = {}
        for name, row in self._rows.items():
            for parent in filter(self._rows.__contains__, row["via"] or ()):
                self._children[parent].append(name)
                if self._rows[parent]["distance"] < row["distance"]:
                    self._parent.setdefault(name, parent)
        self._rendered: set[str] = set()

    def iter_lines(self) -> Iterator[str]:
        roots = deque(name for name in self._rows if name not in self._parent)
        while roots:
            name = roots.popleft()
            if name in self._rendered:
                yield from ("", f"{format_single_line(name)} (continued)")
            else:
                yield from self._render_node(name, "", "")
            yield from self._render_children(name, "", 1, roots)

    def _render_children(self, parent: str, indent: str, depth: int, deferred: deque[str]) -> Iterator[str]:
        children = self._children[parent]
        for name in children:
            branch, child_indent = ("└─ ", "   ") if name == children[-1] else ("├─ ", "│  ")
            if self._parent.get(name) != parent:
                reference = (
                    "itself" if name == parent else "see above" if name in self._rendered else "see below"
                )
                yield f"{indent}{branch}{format_single_line(name)} ({reference})"
                continue
            yield from self._render_node(name, indent + branch, indent + child_indent)
            if depth < _MAX_DEPTH:
                yield from self._render_children(name, indent + child_indent, depth + 1, deferred)
            elif self._children[name]:
                yield f"{indent}{child_indent}└─ (continued below)"
                deferred.append(name)

    def _render_node(self, name: str, branch: str, indent: str) -> Iterator[str]:
        self._rendered.add(name)
        row = self._rows[name]
        marks = ", ".join(
            format_single_line(row[key]) for key in _UNLABELED_COLUMNS if row.get(key) not in (None, "start")
        )
        title = f"{branch}{format_single_line(name)}" + (f": {marks}" if marks else "")
        details = [
            f"{_LABELS.get(key, key + ':')} {format_single_line(value)}"
            for key, value in row.items()
            if value and key not in _STRUCTURE_COLUMNS + _UNLABELED_COLUMNS and value not in _IMPLIED_USES
        ]
        full_line = f"{title}  [{'; '.join(details)}]" if details else title
        if not self._width or len(full_line) <= self._width:
            yield full_line
            return
        yield title
        indent += "│  " if self._children[name] else "   "
        available_width = max(MIN_WRAP_WIDTH, self._width - len(indent))
        yield from (
            indent + line
            for text in pack_items(details, "; ", available_width)
            for line in wrap_text(text, available_width)
        )
