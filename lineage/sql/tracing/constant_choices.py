"""Finds the arms of a DECODE or CASE that a variable with a known literal never selects."""

from collections.abc import Callable

from lineage.sql.context import Name
from lineage.sql.syntax import Expr
from lineage.sql.tokens import STRING, Tokens, tokenize

_Span = tuple[int, int]


def find_unused_inputs(expr: Expr, find_literal: Callable[[Name], str | None]) -> set[str]:
    """Return the texts of the names and parts of `expr` that occur only in arms which are not selected."""
    if not expr.text[:6].upper().startswith(("DECODE", "CASE")):
        return set()
    tokens = tokenize(expr.text)
    tests, results = _split_decode(tokens) if tokens.words[0] == "DECODE" else _split_case(tokens)
    live_spans = [(0, results[0][0])] if results else []
    for index, result in enumerate(results):
        is_match = _compare_operands(*tests[index], find_literal) if index < len(tests) else True
        if is_match is None:
            return set()
        if is_match:
            live_spans.append(result)
            break
    if not live_spans:
        return set()
    live = [tokens[start:end] for start, end in live_spans]
    live_words = {word for part in live for word in part.words}
    return {text for text, name in expr.names if name[-1] not in live_words and name[-1] in tokens.words} | {
        part.text for part in expr.parts if not any(part.text in span.text for span in live)
    }


def _split_decode(tokens: Tokens) -> tuple[list[tuple[Tokens, Tokens]], list[_Span]]:
    """Return the operands of each test, and the span of each result. The default has no test."""
    if tokens.get_word(1) != "(" or tokens.find_closing_index(1) != len(tokens) - 1:
        return [], []
    (start, end), *spans = tokens.split_spans(2, len(tokens) - 1) or [(0, 0)]
    tests = [(tokens[start:end], tokens[first:last]) for first, last in spans[:-1:2]]
    return tests, spans[1::2] + spans[len(spans) - len(spans) % 2 :]


def _split_case(tokens: Tokens) -> tuple[list[tuple[Tokens, Tokens]], list[_Span]]:
    if tokens.words[0] != "CASE" or tokens.words.count("CASE") > 1 or tokens.words[-1] != "END":
        return [], []
    default = tokens.find_word(("ELSE",), 0, len(tokens) - 1)
    (_, selector_end), *arms = tokens.split_spans(0, default, "WHEN")
    tests, results = [], []
    for start, end in arms:
        then = tokens.find_word(("THEN",), start, end)
        equals = tokens.find_word(("=",), start, then)
        is_simple = selector_end > 1
        tests.append(
            (tokens[1:selector_end], tokens[start:then])
            if is_simple
            else (tokens[start:equals], tokens[equals + 1 : then])
        )
        results.append((then + 1, end))
    return tests, results + [(default + 1, len(tokens) - 1)] * (default < len(tokens) - 1)


def _compare_operands(
    variable: Tokens, constant: Tokens, find_literal: Callable[[Name], str | None]
) -> bool | None:
    name, end = variable.parse_dotted_name(0)
    is_number = len(constant) == 1 and constant.words[0].isdecimal()
    if not (name and end == len(variable) and (is_number or constant.words == [STRING])):
        return None
    expected = constant.words[0] if is_number else constant.get_string(0)
    if not (expected and (actual := find_literal(name))):
        return None
    # Oracle may convert either side to a number, or pad it with spaces.
    is_ambiguous = any(
        text != text.strip() or text[0] in "0.+-" or "." in text for text in (actual, expected)
    )
    return actual == expected or (None if is_ambiguous and "0" not in (actual, expected) else False)
