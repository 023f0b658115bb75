"""Finds the literals that a condition or a value gives a column, as in `name = 'SALES'`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache

from lineage.column_lineage import ColumnLineage, Condition

UNKNOWN_OPERAND = "?"

_STEP_SEPARATOR, _ALTERNATIVE_SEPARATOR = "\n  where ", "\n  or "
_MAX_STEP_DEPTH = 8
_TOKEN = re.compile(r"'(?:[^']|'')*'|--[^\n]*|/\*.*?\*/|\(\+\)|[\w$#.:\"]+|[<>!^~]=|\|\||\S", re.DOTALL)
_NAME = re.compile(r"[^\W\d][\w$#.\"]*|[:$#\"][\w$#.\"]+")
_NUMBER = re.compile(r"\d{1,30}(?:\.\d{1,30})?")
_STRING = re.compile(r"'((?:[^'#$&<]|'')*)'")  # the excluded characters start a tool's variable
_LIKE_PREFIX = re.compile(r"'[^\W\d_](?:[^%_']*[^%_'\s])?")  # not of a number, which is normalized
_NORMALIZING_FUNCTIONS = {"UPPER", "LOWER", "TRIM", "LTRIM", "RTRIM"}

_Tokens = tuple[str, ...]


def find_operands(condition: Condition, column: str, *, with_prefixes: bool = False) -> frozenset[str] | None:
    """Return what `column` must equal under `condition`, or None if it may have any value.

    Each operand is followed through variables and arguments as far as possible, and is in upper case.
    With `with_prefixes`, a LIKE pattern gives its literal prefix, followed by %.
    """
    text, *steps = condition.expression.split(_STEP_SEPARATOR)
    definitions = _parse_steps(steps)
    for name, argument in sorted(condition.arguments):
        definitions.setdefault(name, []).append(argument)
    return _find_operands(_tokenize_expression(text), column.upper(), definitions, with_prefixes)


def is_equality(condition: Condition) -> bool:
    tokens = _tokenize_expression(condition.expression.partition(_STEP_SEPARATOR)[0])
    return len(_split_tokens(_unwrap_operand(tokens), "=")) == 2


def resolve_value(value: ColumnLineage) -> frozenset[str]:
    """Return the operands that `value` may be."""
    definitions = _parse_steps(value.steps)
    return frozenset(
        operand
        for text in value.text.split(_ALTERNATIVE_SEPARATOR)
        for operand in _resolve_operand(_tokenize_expression(text), definitions)
    )


def parse_literals(operands: frozenset[str] | None) -> frozenset[str] | None:
    """Return the normalized values of `operands`, or None unless all are literals."""
    literals = set()
    for operand in operands or ():
        string = _STRING.fullmatch(operand)
        text = string[1].strip() if string else operand
        if _NUMBER.fullmatch(text):
            text = f"{Decimal(text).normalize():f}"
        elif not string:
            return None
        literals.add(text)
    return frozenset(literals) or None


def bind_arguments(condition: Condition, actuals: Mapping[str, ColumnLineage]) -> frozenset[tuple[str, str]]:
    """Return `condition.arguments` after a call has passed `actuals`, which are keyed by parameter name."""
    if not condition.arguments and "=" not in condition.expression:
        return frozenset()
    bound_names = {name for name, _ in condition.arguments}
    new_names = (actuals.keys() & _collect_compared_names(condition.expression)) - bound_names
    return frozenset(
        (name, operand)
        for name, argument in condition.arguments | {(name, name) for name in new_names}
        for operand in (_resolve_argument(actuals[argument]) if argument in actuals else (argument,))
    )


def _resolve_argument(value: ColumnLineage) -> set[str]:
    """Return names and literals only, so that a chain of calls accumulates no text."""
    return {
        operand if _NAME.fullmatch(operand) or parse_literals(frozenset((operand,))) else UNKNOWN_OPERAND
        for operand in resolve_value(value)
    }


@lru_cache(maxsize=4096)
def _collect_compared_names(expression: str) -> frozenset[str]:
    """Return the names that may be operands of an equality, with and without their qualifiers."""
    names = {token for token in _tokenize_expression(expression) if _NAME.fullmatch(token)}
    return frozenset(names | {name.partition(".")[2] for name in names})


@lru_cache(maxsize=4096)
def _tokenize_expression(text: str) -> _Tokens:
    return tuple(token for token in _TOKEN.findall(text.upper()) if not token.startswith(("--", "/*", "(+)")))


def _parse_steps(steps: Sequence[str]) -> dict[str, list[str]]:
    if "..." in steps:  # a truncated list may lack an alternative
        return {}
    definitions: dict[str, list[str]] = {}
    for step in steps:
        name, _, text = step.partition(" = ")
        definitions.setdefault(name.upper(), []).extend(text.split(_ALTERNATIVE_SEPARATOR))
    return definitions


def _find_operands(
    tokens: _Tokens, column: str, definitions: Mapping[str, list[str]], with_prefixes: bool
) -> frozenset[str] | None:
    tokens = _unwrap_operand(tokens)
    if len(arms := _split_tokens(tokens, "OR")) > 1 or len(arms := _split_tokens(tokens, "AND")) > 1:
        is_conjunction = len(_split_tokens(tokens, "OR")) == 1
        results = [
            _find_operands(arm, column, definitions, with_prefixes)
            for arm in arms
            if not is_conjunction or any(_is_column((token,), column) for token in arm)
        ]
        known = [operands for operands in results if operands is not None]
        return frozenset[str]().union(*known) if results and len(known) == len(results) else None
    if len(sides := _split_tokens(tokens, "IN")) == 2:
        items = _list_compared_items(sides[0], sides[1], column)
        return frozenset(operand for item in items for operand in _resolve_operand(item, definitions)) or None
    if len(sides := _split_tokens(tokens, "LIKE")) == 2 and _is_column(sides[0], column):
        patterns = frozenset(_resolve_operand(sides[1], definitions))
        if with_prefixes and parse_literals(patterns):
            prefixes = [match[0] for text in patterns if (match := _LIKE_PREFIX.match(text))]
            return frozenset(f"{text}%'" for text in prefixes) if len(prefixes) == len(patterns) else None
        return patterns if parse_literals(patterns) and not any("%" in text for text in patterns) else None
    if len(sides := _split_tokens(tokens, "=")) != 2:
        return None
    candidates = [
        frozenset(_resolve_operand(other, definitions))
        for side, other in (sides, sides[::-1])
        if _is_column(side, column)
    ]
    return max(candidates, key=lambda operands: parse_literals(operands) is not None, default=None)


def _list_compared_items(left: _Tokens, right: _Tokens, column: str) -> list[_Tokens]:
    """Return what `left IN right` compares `column` with. Both sides may have tuples."""
    items = _split_tokens(_unwrap_operand(right), ",")
    if _is_column(left, column):
        return items
    names = _split_tokens(_unwrap_operand(left), ",")
    rows = [_split_tokens(row[1:-1], ",") for row in _split_tokens(right[1:-1], ",") if row[:1] == ("(",)]
    if any(len(row) != len(names) or "SELECT" in row[0] for row in rows):
        return []
    return [row[index] for index, name in enumerate(names) if _is_column(name, column) for row in rows]


def _is_column(tokens: _Tokens, column: str) -> bool:
    tokens = _unwrap_operand(tokens)
    return len(tokens) == 1 and tokens[0].rpartition(".")[2].strip('"') == column


def _resolve_operand(tokens: _Tokens, definitions: Mapping[str, list[str]], depth: int = 0) -> Iterator[str]:
    tokens = _unwrap_operand(tokens)
    text = " ".join(tokens)
    if depth < _MAX_STEP_DEPTH and len(parts := _split_tokens(tokens, "||")) > 1:
        yield _concatenate_strings(set(_resolve_operand(p, definitions, depth + 1)) for p in parts) or text
        return
    alternatives = definitions.get(text) or definitions.get(text.partition(".")[2])
    if not alternatives or depth >= _MAX_STEP_DEPTH:
        yield text
        return
    remaining = {name: texts for name, texts in definitions.items() if texts is not alternatives}
    for alternative in dict.fromkeys(alternatives):
        yield from _resolve_operand(_tokenize_expression(alternative), remaining, depth + 1)


def _concatenate_strings(parts: Iterable[set[str]]) -> str:
    """Return one string literal if each of `parts` has exactly one, else ""."""
    texts = []
    for operands in parts:
        if len(operands) != 1 or not (string := _STRING.fullmatch(min(operands))):
            return ""
        texts.append(string[1])
    return f"'{''.join(texts)}'"


def _unwrap_operand(tokens: _Tokens) -> _Tokens:
    """Remove enclosing parentheses, and functions that change only letter case or surrounding spaces."""
    while len(tokens) > 2 and tokens[-1] == ")":
        start = int(tokens[0] in _NORMALIZING_FUNCTIONS)
        inner = tokens[start + 1 : -1]
        if tokens[start] != "(" or min(_iter_depths(inner), default=0) < 0:
            break
        tokens = inner
    return tokens


def _split_tokens(tokens: _Tokens, separator: str) -> list[_Tokens]:
    if separator not in tokens:
        return [tokens]
    indexes = [
        index
        for index, (token, depth) in enumerate(zip(tokens, _iter_depths(tokens), strict=True))
        if token == separator and depth == 0
    ]
    return [
        tokens[start + 1 : end] for start, end in zip([-1, *indexes], [*indexes, len(tokens)], strict=True)
    ]


def _iter_depths(tokens: _Tokens) -> Iterator[int]:
    depth = 0
    for token in tokens:
        depth += (token in ("(", "CASE")) - (token in (")", "END"))
        yield depth
