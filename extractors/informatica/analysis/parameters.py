"""Expand `$$name` and `$name` in text, as the Integration Service does before parsing."""

import re
from collections.abc import Callable

_NAME = re.compile(r"\$+\w+(?:@\w+)?")
# Other names with one $ are service variables ($PMSourceFileDir) or SQL identifiers (V$SESSION).
_USER_PARAMETER_PREFIXES = (
    "$$",
    "$PARAM",
    "$DBCONNECTION",
    "$APPCONNECTION",
    "$INPUTFILE",
    "$OUTPUTFILE",
    "$LOOKUPFILE",
)
_PLACEHOLDER = re.compile(r"\$?\$\{(\w[\w.:-]*)\}")
_MAX_EXPANSION_DEPTH = 5
_MAX_EXPANDED_LENGTH = 1_000_000


def expand_parameters(text: str, get_value: Callable[[str], str | None]) -> str:
    """Expand `text` recursively. `get_value` receives upper-case names."""

    def substitute_match(match: re.Match[str]) -> str:
        value = get_value(match[0].upper())
        return match[0] if value is None else value

    for _ in range(_MAX_EXPANSION_DEPTH):
        if "$" not in text or len(text) > _MAX_EXPANDED_LENGTH:
            break
        text, previous_text = _NAME.sub(substitute_match, text), text
        if text == previous_text:
            break
    return text


def convert_placeholders(text: str) -> str:
    """Rewrite each `${name}`, which a deployment tool replaces, as the parameter `$$name`."""
    return _PLACEHOLDER.sub(lambda match: "$$" + re.sub(r"\W", "_", match[1]), text) if "${" in text else text


def find_unresolved_parameters(text: str) -> list[str]:
    """Return the user parameters that remain in `text`."""
    names = _NAME.findall(text) if "$" in text else ()
    return [
        name
        for name in names
        if name.upper().startswith(_USER_PARAMETER_PREFIXES) and not name.startswith("$$$")
    ]


def is_parameter_name(text: str) -> bool:
    """Return whether `text` consists of user parameters only."""
    return text[:1] == "$" and "".join(find_unresolved_parameters(text)) == text
