"""Renders a string template as parseable SQL."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from lineage.column_lineage import ColumnLineage, derive_value
from lineage.plsql.abstract_values.templates import Placeholder, StringTemplate
from lineage.plsql.expressions.embedded import PLACEHOLDER_MARKER
from lineage.sql import Tokens, tokenize
from lineage.sql.limits import format_excerpt
from lineage.sql.tokens import QUOTED, STRING
from lineage.sql.vocabulary import is_dictionary_view
from lineage.words import build_word_set

_BEFORE_VALUE = build_word_set("= < > <= >= <> != ^= + - * / || LIKE BETWEEN THEN ELSE")
_BEFORE_OPERAND = _BEFORE_VALUE | build_word_set(", ( SELECT WHEN AND OR")
_BEFORE_NAME = _BEFORE_OPERAND | build_word_set(
    ". @ ; := IF RETURN BEGIN BY CALL FROM HAVING INTO JOIN NOT ON SET TABLE UPDATE USING VIEW WHERE"
)
_TYPED_LITERALS = ("DATE", "TIMESTAMP")
_UNKNOWN_LINK = "UNKNOWN_LINK"
_OWN_SCHEMA = re.compile(r"(?i)USER|SYS_CONTEXT\W+USERENV\W+(?:CURRENT_SCHEMA|CURRENT_USER|SESSION_USER)\W+")


class RenderedSql(NamedTuple):
    text: str
    binds: list[str]  # the names that USING fills, in order
    values: dict[str, ColumnLineage]  # extra binds, for placeholders in value positions
    unresolved_values: list[ColumnLineage]  # the other placeholders, which may contain any SQL
    placeholders: dict[str, Placeholder]  # by marker


def render_template(template: StringTemplate, is_table: Callable[[str], bool]) -> RenderedSql:
    placeholders = {
        f"{PLACEHOLDER_MARKER}{number}$": placeholder
        for number, placeholder in enumerate(template.placeholders)
    }
    markers = iter(placeholders)
    tokens = tokenize("".join(part if isinstance(part, str) else next(markers) for part in template.parts))
    edits: dict[int, str] = {}
    result = RenderedSql("", _collect_binds(tokens, edits), {}, [], placeholders)
    for index in range(len(tokens)) if placeholders else ():
        text = tokens.get_text(index, index + 1)
        contained_values = (
            {marker: placeholder.value for marker, placeholder in placeholders.items() if marker in text}
            if PLACEHOLDER_MARKER in text
            else {}
        )
        if (
            not contained_values
            or tokens.get_word(index - 2) in ("PARTITION", "SUBPARTITION")
            or tokens.matches_at(index - 1, "PARTITION")
        ):
            continue
        if tokens.get_word(index) == STRING or (
            text in placeholders and _is_value(tokens, index, placeholders[text].is_number)
        ):
            name = f":VALUE{len(result.values) + 1}"
            result.values[name] = _build_bind_value(text, contained_values)
            edits[index] = name.lower()
            if tokens.get_word(index - 1) in _TYPED_LITERALS:
                edits[index - 1] = ""
        elif (
            text in placeholders
            and tokens.get_word(index + 1) == "."
            and _OWN_SCHEMA.fullmatch(placeholders[text].value.text)
        ):
            edits[index] = edits[index + 1] = ""
        elif tokens.matches_at(index - (4 if tokens.get_word(index - 1) == "." else 2), "ERRORS", "INTO"):
            edits[index] = "ERROR_LOG"  # the table of LOG ERRORS gets no link
        elif _is_dictionary_link(tokens, index):
            edits[index] = _UNKNOWN_LINK if text in placeholders else text.partition(PLACEHOLDER_MARKER)[0]
        else:
            result.unresolved_values.extend(contained_values.values())
            stem, _, marker = text.partition(PLACEHOLDER_MARKER)
            suffix = placeholders.get(PLACEHOLDER_MARKER + marker)
            if (
                stem.isidentifier()
                and stem[-1] != "_"
                and suffix
                and "LINK" in suffix.value.text.upper()
                and tokens.get_word(index - 1) != "@"
            ):
                edits[index] = f"{stem}@{_UNKNOWN_LINK}"  # a variable such as p_db_link holds the `@` too
            else:
                _drop_placeholder(tokens, index, text in placeholders, is_table, edits)
    return result._replace(text=tokens.apply_edits(edits))


def format_template(template: StringTemplate, unresolved_values: list[ColumnLineage]) -> str:
    """Format `template` on one line, with unresolved parts in <> and concatenated values as `?`."""
    fragments = [""]
    for part in template.parts:
        if isinstance(part, str):
            fragments[-1] += part
        elif part.value in unresolved_values:
            fragments += [f"<{format_excerpt(part.value.text, 40)}>", ""]
        else:
            fragments[-1] += "?"
    return format_excerpt("".join(map(_abbreviate_code, fragments)), 300)


def _abbreviate_code(code: str) -> str:
    words = f"|{code}|".split()  # the bars preserve leading and trailing spaces
    return " ".join([*words[:8], "...", *words[-4:]] if len(words) > 14 else words)[1:-1]


def _collect_binds(tokens: Tokens, edits: dict[int, str]) -> list[str]:
    """Return the bind names: one per name in a block, one per occurrence in a statement."""
    is_block = tokens.get_word(0) in ("BEGIN", "DECLARE", "<", "CALL", "CREATE")
    seen: Counter[str] = Counter()
    names = []
    for index, word in enumerate(tokens.words):
        if word == ":" and (tokens.is_name(index + 1) or tokens.get_word(index + 1).isdigit()):
            name = tokens.get_name(index + 1)
            seen[name] += 1
            if seen[name] > 1 and not is_block:
                name = edits[index + 1] = f"B{name}_{seen[name]}"
            names.append(":" + name)
    return list(dict.fromkeys(names))


def _is_value(tokens: Tokens, index: int, is_number: bool) -> bool:
    before = tokens.get_word(index - 1)
    if tokens.get_word(index + 1) in (".", "(") or before not in _BEFORE_OPERAND:
        return False
    if is_number or (before in _BEFORE_VALUE and not tokens.matches_at(index - 2, "SELECT", "*")):
        return True
    open_index = next((i for i in range(index, -1, -1) if i + tokens.closing_offsets[i] > index), 0)
    in_block = tokens.get_word(0) in ("BEGIN", "CALL")
    return (
        before in ",("
        and open_index > 0
        and (in_block or tokens.get_word(open_index - 1) in ("VALUES", "IN"))
    )


def _is_dictionary_link(tokens: Tokens, index: int) -> bool:
    """Whether the placeholder at `index` only says which database's dictionary view is read."""
    stem = tokens.get_word(index).partition(PLACEHOLDER_MARKER)[0]
    if stem:
        return is_dictionary_view(stem) and stem[-1] not in "$_"
    return tokens.get_word(index - 1) == "@" and is_dictionary_view(tokens.get_word(index - 2))


def _build_bind_value(text: str, placeholders: dict[str, ColumnLineage]) -> ColumnLineage:
    if text.strip("'") in placeholders:
        return placeholders[text.strip("'")]
    for marker, placeholder in placeholders.items():
        text = text.replace(marker, f"' || {placeholder.text} || '")
    return derive_value(text, {placeholder.text: placeholder for placeholder in placeholders.values()})


def _drop_placeholder(
    tokens: Tokens, index: int, is_whole_token: bool, is_table: Callable[[str], bool], edits: dict[int, str]
) -> None:
    """Drop a placeholder that is likely a schema, hint or extra clause; keep others as names."""
    before, next_index = tokens.get_word(index - 1), tokens.get_word(index + 1)
    is_hint = before == "SELECT" and tokens.is_name(index + 1) and next_index not in ("FROM", "AS")
    stem = tokens.get_word(index).partition(PLACEHOLDER_MARKER)[0]
    if before == "@" or (before == "." and tokens.get_word(index - 3) == "@"):
        edits[index] = _UNKNOWN_LINK
    elif next_index == "." and before != ".":
        edits[index] = edits[index + 1] = ""
    elif is_whole_token and index and (is_hint or before not in _BEFORE_NAME):
        edits[index] = ""
    elif index == len(tokens) - 1 and before != "INTO" and stem not in ("", QUOTED) and is_table(stem):
        edits[index] = stem
