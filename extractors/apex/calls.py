"""Parses the API calls of an export. Those that can hold no SQL and no column are skipped unparsed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lineage.errors import UnreadableInputError
from lineage.sql import Tokens, tokenize

# An export starts each call, and each line of a string, on a new line. So no string holds a match.
_CALL_START = re.compile(r"^[ \t]*wwv_flow_\w+\.(\w+)\s*\(", re.MULTILINE)
_NEEDED_CALL = re.compile(
    r"(?:import|component)_begin|create_(?:page(?:_plug|_item|_process)?|report_(?:region|columns)|card"
    r"|worksheet(?:_column|_condition)?|region_column|jet_chart(?:_series)?|map_region(?:_layer)?|list_of_values)"
)
# These are needed only if they have a query.
_CONDITIONAL_CALL = re.compile(r"create_page_(?:button|branch|computation|validation|da_event|da_action)")
_SELECT = re.compile(r"\bSELECT\b", re.IGNORECASE)
_UNISTR_ESCAPE = re.compile(r"\\(\\|[0-9A-Fa-f]{4})")


class ApiCall(NamedTuple):
    name: str  # without `create_`
    arguments: dict[str, str]  # by name without `p_`: a string's value, or else a number or a variable's name

    def get_argument(self, *names: str) -> str:
        return next(filter(None, map(self.arguments.get, names)), "")


def iter_calls(origin: str, text: str) -> Iterator[ApiCall]:
    starts = list(_CALL_START.finditer(text))
    ends = [match.start() for match in starts[1:]] + [len(text)]
    for match, end in zip(starts, ends, strict=False):
        has_query = _CONDITIONAL_CALL.fullmatch(match[1]) and _SELECT.search(text, match.end(), end)
        if not (has_query or _NEEDED_CALL.fullmatch(match[1])):
            continue
        tokens = tokenize(text[match.end() - 1 : end])
        if tokens.find_closing_index(0) == len(tokens):
            line = text.count("\n", 0, match.end()) + 1
            raise UnreadableInputError(
                f"{origin}, line {line}: the call of {match[1]} is cut off; export it again."
            )
        arguments = {
            argument.words[0].lower().removeprefix("p_"): _evaluate_argument(argument[2:])
            for argument in tokens.split_list(0)
            if argument.get_word(1) == "=>"
        }
        yield ApiCall(match[1].removeprefix("create_"), arguments)
    names = {match[1] for match in starts}
    if "import_begin" in names and "create_flow" in names and "import_end" not in names:
        raise UnreadableInputError(f"{origin}: the export is cut off before import_end; export it again.")


def _evaluate_argument(tokens: Tokens) -> str:
    if "'" not in tokens.words:
        last_operand = next((word for word in reversed(tokens.words) if word != ")"), "")
        return "" if last_operand == "NULL" else last_operand
    is_list = "WWV_FLOW_T_VARCHAR2" in tokens.words  # the lines of a text
    parts = []
    for index, word in enumerate(tokens.words):
        if word == "'":
            text = tokens.get_string(index)
            parts.append(_decode_unistr(text) if tokens.get_word(index - 2) == "UNISTR" else text)
        elif word == "," and is_list:
            parts.append("\n")
    return "".join(parts)


def _decode_unistr(text: str) -> str:
    units = _UNISTR_ESCAPE.sub(lambda match: "\\" if match[1] == "\\" else chr(int(match[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
