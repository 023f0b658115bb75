"""Unrolls `all` and `any` over the words of a parameter. LadybugDB evaluates its own one row at a time."""

import re
from collections.abc import Mapping

from loaders.cypher_syntax import CypherTerm, find_calls, parse_terms, render_terms, split_terms
from loaders.cypher_text import strip_comments

_OPERATORS = {"all": " AND ", "any": " OR "}
_WORD_LIST = re.compile(r"(?P<item>\w+) IN split\(\$(?P<parameter>\w+), ?' '\)", re.IGNORECASE)
_MAX_WORD_COUNT = 16


def unroll_quantifiers(query: str, parameters: Mapping[str, object]) -> tuple[str, dict[str, object]]:
    """Rewrite each `all(word IN split($text, ' ') WHERE ...)`, with a parameter for each word."""
    terms, values = parse_terms(strip_comments(query)), dict(parameters)
    for name, arguments in find_calls(terms):
        head, *conditions = split_terms(arguments.children, "WHERE")
        match = _WORD_LIST.fullmatch(" ".join(render_terms(head).split()))
        if name.text.lower() not in _OPERATORS or not match or len(conditions) != 1:
            continue
        text = values.get(match["parameter"])
        if isinstance(text, str) and len(words := text.split(" ")) <= _MAX_WORD_COUNT:
            keys = [f"{match['parameter']}__word_{index}" for index in range(len(words))]
            values.update(zip(keys, words, strict=True))
            tests = (f"({_substitute_variable(conditions[0], match['item'], f'${key}')})" for key in keys)
            arguments.children = parse_terms(_OPERATORS[name.text.lower()].join(tests))
            name.text = ""
    return render_terms(terms), values


def _substitute_variable(terms: list[CypherTerm], variable: str, replacement: str) -> str:
    parts = []
    for index, term in enumerate(terms):
        is_variable = term.text == variable and not (index and terms[index - 1].text == ".")
        children = _substitute_variable(term.children, variable, replacement)
        parts.append(term.indent + (replacement if is_variable else term.text) + children + term.closer)
    return "".join(parts)
