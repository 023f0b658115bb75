"""Parses TMDL, the indented text format of a project's model, and converts it to TMSL."""

import re
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

from extractors.powerbi.syntax import MAX_NESTING, unquote_text
from lineage.errors import UnreadableInputError

_NAME = r"'(?:[^']|'')*+'"
_LINE = re.compile(rf"(\w+)\s*+(?::\s*(.*)|({_NAME}|[^=]*+)\s*(?:(=)\s*(.*))?)")
_COLUMN_REFERENCE = re.compile(rf"({_NAME}|[^.]*+)\.(.*)")
_FENCE = "```"
_TAB_WIDTH = 4
# Properties such as `source =` have no children, so their text may be indented by one level only.
_OBJECTS_WITH_TEXT = frozenset(
    ("measure", "column", "expression", "function", "calculationItem", "tablePermission")
)
# By keyword: the TMSL list that holds the object, and the property that its `= text` sets.
_COLLECTIONS = {
    "table": ("tables", ""),
    "column": ("columns", "expression"),
    "measure": ("measures", "expression"),
    "hierarchy": ("hierarchies", ""),
    "level": ("levels", ""),
    "partition": ("partitions", "type"),
    "calculationItem": ("calculationItems", "expression"),
    "relationship": ("relationships", ""),
    "expression": ("expressions", "expression"),
    "function": ("functions", "expression"),
    "role": ("roles", ""),
    "tablePermission": ("tablePermissions", "filterExpression"),
    "dataSource": ("dataSources", ""),
}
_REFERENCE_PROPERTIES = frozenset(("column", "expressionSource", "dataSource"))


@dataclass
class _TmdlElement:
    keyword: str
    name: str = ""
    text: str | None = None
    description: str = ""
    children: list[_TmdlElement] = field(default_factory=list)


def parse_tmdl(origin: str, text: str) -> dict[str, Any]:
    """Return the objects of one file as a TMSL model."""
    model = _convert_children(_parse_elements(origin, text))
    for nested in (model.pop("model", None), model.pop("database", {}).get("model")):
        model |= nested if isinstance(nested, dict) else {}
    return model


def _measure_indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(_TAB_WIDTH))


def _parse_elements(origin: str, text: str) -> _TmdlElement:
    lines, index, description = text.replace("\r\n", "\n").split("\n"), 0, []
    stack = [(-1, _TmdlElement(""))]
    while index < len(lines):
        line, indent = lines[index].strip(), _measure_indent(lines[index])
        index += 1
        if line.startswith("///"):
            description.append(line[3:].strip())
        if not (match := _LINE.fullmatch(line)):  # also blank lines and comments
            continue
        keyword, value, name, equals, rest = match.groups()
        element = _TmdlElement(keyword, _unquote_name(name or ""), value, "\n".join(description))
        description = []
        if equals:
            element.text, index = _read_text(
                origin, lines, index, rest, indent, keyword in _OBJECTS_WITH_TEXT and bool(name)
            )
        elif value and len(value) > 1 and value[0] == value[-1] == '"':
            element.text = unquote_text(value)
        while stack[-1][0] >= indent:
            stack.pop()
        stack[-1][1].children.append(element)
        stack.append((indent, element))
        if len(stack) > MAX_NESTING:
            raise UnreadableInputError(
                f"{origin}, line {index}: it is nested more than {MAX_NESTING} levels deep."
            )
    return stack[0][1]


def _read_text(
    origin: str, lines: list[str], start: int, first: str, indent: int, has_properties: bool
) -> tuple[str, int]:
    """Return the text after an `=`, of which `first` is on the same line, and the index of the next line."""
    if first == _FENCE:
        end = next((index for index in range(start, len(lines)) if lines[index].strip() == _FENCE), None)
        if end is None:
            raise UnreadableInputError(f"{origin}, line {start}: the closing {_FENCE} is missing.")
        return dedent("\n".join(lines[start:end])), end + 1
    min_indent = indent + 1
    if first or has_properties:
        following = next((lines[index] for index in range(start, len(lines)) if lines[index].strip()), "")
        # The text is indented more deeply than the properties that follow it.
        level = _measure_indent(following)
        min_indent = (
            indent + _TAB_WIDTH + 1 if first else max(min_indent, min(level, indent + _TAB_WIDTH + 1))
        )
    end = start
    while end < len(lines) and (not lines[end].strip() or _measure_indent(lines[end]) >= min_indent):
        end += 1
    return f"{first}\n{dedent('\n'.join(lines[start:end]))}".strip(), end


def _unquote_name(name: str) -> str:
    name = name.strip()
    return unquote_text(name) if len(name) > 1 and name[0] == name[-1] == "'" else name


def _convert_children(parent: _TmdlElement) -> dict[str, Any]:
    properties: dict[str, Any] = {}
    collections: dict[str, list[dict[str, Any]]] = {}
    for element in parent.children:
        keyword, text = element.keyword, element.text
        if element.name and keyword in _COLLECTIONS:
            collection, text_key = _COLLECTIONS[keyword]
            item = {"name": element.name, "description": element.description, text_key: text}
            collections.setdefault(collection, []).append(
                _convert_object(keyword, item | _convert_children(element))
            )
        elif keyword in ("fromColumn", "toColumn") and (match := _COLUMN_REFERENCE.fullmatch(text or "")):
            properties[keyword.replace("Column", "Table")], properties[keyword] = map(
                _unquote_name, match.groups()
            )
        elif keyword == "isActive":
            properties[keyword] = (text or "").lower() != "false"
        elif text is None or (keyword in ("model", "database") and not parent.keyword):
            properties[keyword] = _convert_children(element)
        else:
            properties[keyword] = _unquote_name(text) if keyword in _REFERENCE_PROPERTIES else text
    return properties | collections


def _convert_object(keyword: str, item: dict[str, Any]) -> dict[str, Any]:
    if keyword != "partition":
        return item
    source = item.get("source")
    return {
        "source": (source if isinstance(source, dict) else {"expression": source}) | {"type": item["type"]}
    }
