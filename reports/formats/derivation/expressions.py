"""Re-indents an expression of any tool. Only its whitespace and comments change."""

import re

from reports.formats.wrapping import pack_items

_TOKEN = re.compile(
    r"""(?P<gap>(?:\s+|(?:--|//)[^\n]*|/\*.*?\*/)+)
    |n?q'(?:\[.*?\]|\(.*?\)|\{.*?\}|<.*?>|(?P<delimiter>\S).*?(?P=delimiter))'
    |'[^']*'|"[^"]*"|\[[^\]\n]*\]|[\w$#.]+|.""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# As `ColumnLineage.expression` joins its parts.
_DEFINITION_START, _ALTERNATIVE_START = re.compile(r"\n  (?=where )"), re.compile(r"\n  (?=or )")
_INDENT = "  "


def format_expression(expression: str, width: int, shown_definitions: set[str]) -> list[str]:
    """Return each alternative and intermediate step on its own lines, broken where it exceeds `width`.

    A step in `shown_definitions` is only named, and the others are added to it.
    """
    first, *definitions = (_format_alternatives(text, width) for text in _DEFINITION_START.split(expression))
    lines, repeated_names = [], []
    for definition in definitions:
        if (text := " ".join(definition)) not in shown_definitions:
            shown_definitions.add(text)
            lines += definition
        else:
            name, has_value, _ = text.removeprefix("where ").partition(" = ")
            repeated_names.append(name if has_value and " " not in name else "the choice")
    if repeated_names:
        lines.append(f"where {', '.join(dict.fromkeys(repeated_names))}: as above")
    return first + [_INDENT + line for line in lines]


def _format_alternatives(text: str, width: int) -> list[str]:
    blocks = []
    for part in _ALTERNATIVE_START.split(text):
        tokens = [" " if match["gap"] else match[0] for match in _TOKEN.finditer(part)]
        line = "".join(tokens).strip()
        blocks.append([line] if len(line) <= width else _break_lines(tokens))
    if all(len(block) == 1 for block in blocks):
        blocks = [[line] for line in pack_items((block[0] for block in blocks), " ", width)]
    return blocks[0] + [_INDENT + line for block in blocks[1:] for line in block]


def _break_lines(tokens: list[str]) -> list[str]:
    """Start a line at each branch of a CASE, and at each AND or OR outside brackets and CASEs."""
    lines: list[list[str]] = [[]]
    case_depth = bracket_depth = 0
    is_in_between = False
    for token in tokens:
        word = token.upper()
        case_depth += word == "CASE"
        bracket_depth += (word == "(") - (word == ")")
        if case_depth and word in ("WHEN", "ELSE", "END"):
            case_depth -= word == "END"
            lines.append([_INDENT * case_depth])
        elif word in ("AND", "OR") and not (case_depth or bracket_depth or is_in_between):
            lines.append([_INDENT] if "".join(lines[0]).strip() else lines.pop())
        if word in ("BETWEEN", "AND"):
            is_in_between = word == "BETWEEN"
        lines[-1].append(token)
    first, *rest = ("".join(line).rstrip() for line in lines)
    return [first.lstrip(), *rest]
