"""Estimates how large a calculated value can be, and which fields can make it NULL."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil, inf, log10, prod
from typing import NamedTuple

from lineage.column_lineage import ALTERNATIVE_SEPARATOR, ColumnLineage
from lineage.history.checks.data_types import DataType, FieldKey
from lineage.history.checks.result_operands import select_result_arguments
from lineage.identity import FieldRef
from lineage.sql import Tokens, build_word_set, tokenize
from lineage.sql.tokens import STRING

_MAX_DIGITS = 130  # of an Oracle NUMBER
_DATE_LENGTH = 9  # in the default format
_SAME_SIZE = build_word_set("""
    ABS ANY_VALUE AVG CEIL FIRST_VALUE FLOOR LAG LAST_VALUE LEAD MEDIAN MOD NLS_LOWER NLS_UPPER REGEXP_SUBSTR
    REVERSE ROUND SUM TO_CLOB TO_NCHAR TRANSLATE TRUNC
""")
_FIXED_SIZE = build_word_set("""
    ADD_MONTHS ASCII CHR COUNT DENSE_RANK EXTRACT INSTR LAST_DAY LENGTH LENGTHB MD5 MONTHS_BETWEEN NTILE
    ORA_HASH RANK REGEXP_COUNT REGEXP_INSTR ROW_NUMBER SIGN SOUNDEX STANDARD_HASH TO_DATE TO_TIMESTAMP
""")
_NULL_IF_ALL = build_word_set("COALESCE NVL")
_PREFIXES = build_word_set("+ - : ALL DISTINCT UNIQUE BOTH LEADING TRAILING")


class Bound(NamedTuple):
    family: str = ""
    limit: float = 0  # the characters of a text, or the magnitude of a number
    fields: frozenset[FieldKey] = frozenset()  # those whose size matters
    is_known: bool = True  # if not, `limit` covers only a part of the value
    null_fields: frozenset[FieldKey] = frozenset()  # nullable fields that can make the value NULL

    def convert_to_family(self, family: str) -> Bound:
        limit = self.limit
        if (self.family, family) == ("number", "text"):
            limit = ceil(log10(min(max(limit, 10), 10.0**_MAX_DIGITS)))
        elif (self.family, family) == ("text", "number"):
            limit = 10.0 ** min(limit, _MAX_DIGITS)
        elif (self.family, family) == ("datetime", "text"):
            limit = _DATE_LENGTH
        return self._replace(family=family, limit=limit)


UNKNOWN_BOUND = Bound(is_known=False)


def get_capacity(data_type: DataType) -> float:
    """Return the largest `Bound.limit` that fits `data_type`."""
    if data_type.family == "number" and data_type.width < inf:
        return float(10.0 ** min(data_type.width, _MAX_DIGITS))
    return data_type.width


def build_type_bound(key: FieldKey, data_type: DataType) -> Bound:
    is_unsized = data_type.family == "number" and data_type.width == inf
    return Bound(
        data_type.family, 1 if is_unsized else get_capacity(data_type), frozenset({key}), not is_unsized
    )


def merge_bounds(
    bounds: Sequence[Bound], combine: Callable[[list[float]], float] = max, family: str = ""
) -> Bound:
    """By default, return the bound of a value that is any one of `bounds`."""
    family = family or next((bound.family for bound in bounds if bound.family), "")
    return Bound(
        family,
        combine([bound.convert_to_family(family).limit for bound in bounds] or [0]),
        frozenset().union(*(bound.fields for bound in bounds)),
        all(bound.is_known for bound in bounds),
        frozenset().union(*(bound.null_fields for bound in bounds)),
    )


def estimate_bound(value: ColumnLineage, get_field_bound: Callable[[FieldRef], Bound]) -> Bound:
    sources = [
        (field.name.rpartition(".")[2].upper(), get_field_bound(field)) for field in sorted(value.sources)
    ]
    if value.assumed:
        return _build_unknown_bound([bound for _, bound in sources])
    if value.kind == "identity":
        return merge_bounds([bound for _, bound in sources])
    evaluator = _Evaluator(value, sources)
    result = evaluator.evaluate_text(value.text)
    tokens = tokenize(value.expression)
    names = {tokens.get_name(index).upper() for index in range(len(tokens))}
    unnamed = [bound for name, bound in sources if name not in names]  # as when the steps are truncated
    return merge_bounds([result, _build_unknown_bound(unnamed)]) if unnamed else result


def _build_unknown_bound(operands: Sequence[Bound]) -> Bound:
    return UNKNOWN_BOUND._replace(fields=merge_bounds(operands).fields)


def _clear_nulls(bound: Bound, operands: Sequence[Bound]) -> Bound:
    """For a result that is NULL only if all of `operands` are."""
    return bound if all(item.null_fields for item in operands) else bound._replace(null_fields=frozenset())


class _Evaluator:
    def __init__(self, value: ColumnLineage, sources: list[tuple[str, Bound]]) -> None:
        self._steps, self._sources = defaultdict(list), defaultdict(list)
        for name, _, text in (step.partition(" = ") for step in value.steps):
            self._steps[name.rpartition(".")[2].upper()].append(text)
        for name, bound in sources:
            self._sources[name].append(bound)
        self._step_bounds: dict[str, Bound] = {}

    def evaluate_text(self, text: str) -> Bound:
        return merge_bounds(
            [self._evaluate_expression(tokenize(item)) for item in text.split(ALTERNATIVE_SEPARATOR)]
        )

    def _evaluate_name(self, name: str) -> Bound:
        if name not in self._step_bounds:
            # Inside its own step, a name is the source field, or else a variable that accumulates.
            sources = self._sources.get(name)
            self._step_bounds[name] = merge_bounds(sources) if sources else UNKNOWN_BOUND
            if steps := self._steps.get(name):
                self._step_bounds[name] = merge_bounds([self.evaluate_text(text) for text in steps])
        return self._step_bounds[name]

    def _evaluate_expression(self, tokens: Tokens) -> Bound:
        if tokens.get_word(0) == "SELECT":
            return self._evaluate_expression(tokens[1 : tokens.find_word(("FROM",))])
        if len(parts := _split_at_separators(tokens, ("||",))) > 1:
            return self._concatenate_bounds([self._evaluate_expression(part) for _, part in parts])
        if len(parts := _split_at_separators(tokens, ("+", "-"))) > 1:
            terms = [self._evaluate_expression(part) for _, part in parts]
            if any(term.family == "datetime" for term in terms):
                return Bound("datetime", null_fields=merge_bounds(terms).null_fields)
            return merge_bounds(terms, sum, "number")
        if len(parts := _split_at_separators(tokens, ("*", "/"))) > 1:
            return merge_bounds([self._evaluate_factor(*part) for part in parts], prod, "number")
        return self._evaluate_operand(tokens[tokens.skip_words(_PREFIXES) :])

    def _concatenate_bounds(self, parts: list[Bound]) -> Bound:
        return _clear_nulls(merge_bounds(parts, sum, "text"), parts)

    def _evaluate_factor(self, operator: str, tokens: Tokens) -> Bound:
        bound = self._evaluate_expression(tokens)
        if operator != "/":
            return bound._replace(limit=bound.limit or 1)
        divisor = _parse_number(tokens)
        return Bound("number", 1 / divisor if divisor else 1, null_fields=bound.null_fields)

    def _evaluate_operand(self, tokens: Tokens) -> Bound:
        parts, end = tokens.parse_dotted_name(0)
        if tokens.words == [STRING]:
            return Bound("text", len(tokens.get_string(0)))
        if (number := _parse_number(tokens)) is not None:
            return Bound("number", number)
        if tokens.words in (["NULL"], ["SYSDATE"]):
            return Bound("datetime" if tokens.words == ["SYSDATE"] else "")
        if tokens.get_word(0) == "CASE":
            branches = _split_at_separators(tokens[1:-1], ("WHEN", "THEN", "ELSE"), min_index=0)
            results = [self._evaluate_expression(part) for word, part in branches if word in ("THEN", "ELSE")]
            tests = [part for word, part in branches if word not in ("THEN", "ELSE")]
            return self._exclude_tested_nulls(merge_bounds(results), tests)
        if tokens.get_word(0) == "(" and tokens.find_closing_index(0) == len(tokens) - 1:
            return self._evaluate_expression(tokens.get_enclosed(0))
        if parts and end == len(tokens):
            return self._evaluate_name(parts[-1].upper())
        if len(parts) == 1 and (arguments := tokens.split_list(end)):
            return self._evaluate_call(parts[0], arguments)
        return _build_unknown_bound(self._evaluate_names(tokens))

    def _evaluate_names(self, tokens: Tokens) -> list[Bound]:
        indexes = filter(tokens.is_name, range(len(tokens)))
        return [self._evaluate_name(tokens.get_name(index).upper()) for index in indexes]

    def _exclude_tested_nulls(self, result: Bound, tests: Sequence[Tokens]) -> Bound:
        """A branch is presumed to handle the NULL of each field that its test reads."""
        tested = merge_bounds([bound for test in tests for bound in self._evaluate_names(test)])
        return result._replace(null_fields=result.null_fields - tested.null_fields)

    def _evaluate_call(self, function: str, arguments: list[Tokens]) -> Bound:
        if function in _FIXED_SIZE:
            return Bound()
        if function == "CAST":
            return self._evaluate_expression(arguments[0][: arguments[0].find_word(("AS",))])
        operands = [
            self._evaluate_expression(item[item.find_index_after("FROM") % len(item) :]) for item in arguments
        ]
        first, text = operands[0], operands[0].convert_to_family("text")
        if function == "CONCAT":
            return self._concatenate_bounds(operands)
        if results := select_result_arguments(function, operands):
            if function in _NULL_IF_ALL:
                return _clear_nulls(merge_bounds(results), results)
            has_test = function in ("DECODE", "IIF", "NVL2")
            return self._exclude_tested_nulls(merge_bounds(results), arguments[:1] if has_test else ())
        if function in _SAME_SIZE:
            return first
        if function in ("SUBSTR", "SUBSTRB"):
            if len(arguments) < 3 or (length := _parse_number(arguments[2])) is None:
                return text
            return text._replace(limit=min(length, text.limit) if text.is_known else length, is_known=True)
        if function in ("LPAD", "RPAD") and len(arguments) > 1 and (length := _parse_number(arguments[1])):
            return Bound("text", length, null_fields=first.null_fields)
        if function in ("REPLACE", "REGEXP_REPLACE") and all(
            item.words == [STRING] for item in arguments[1:]
        ):
            old_length, new_length, *_ = (*(item.limit for item in operands[1:]), 0, 0)
            growth = new_length / max(old_length if function == "REPLACE" else 1, 1)
            return text._replace(
                limit=ceil(text.limit * growth) if growth > 1 and text.limit < inf else text.limit
            )
        if function == "TO_CHAR" and (len(arguments) == 1 or first.family == "datetime"):
            return text._replace(limit=operands[-1].limit if len(arguments) > 1 else text.limit)
        if function == "TO_NUMBER":
            return first.convert_to_family("number")
        return _build_unknown_bound(operands)


def _parse_number(tokens: Tokens) -> float | None:
    with suppress(ValueError):
        return float(tokens.text) if tokens.text[:1] in "0123456789." else None
    return None


def _split_at_separators(
    tokens: Tokens, separators: Sequence[str], min_index: int = 1
) -> list[tuple[str, Tokens]]:
    """Split outside parentheses and CASE expressions. Each part comes with the separator before it."""
    parts, separator, start, index, case_depth = [], "", 0, 0, 0
    while index < len(tokens):
        word = tokens.words[index]
        case_depth += (word == "CASE") - (word == "END")
        is_sign = tokens.get_word(index - 1) in ("*", "/", "+", "-")
        if word in separators and not case_depth and index >= min_index and not is_sign:
            parts.append((separator, tokens[start:index]))
            separator, start = word, index + 1
        index += tokens.closing_offsets[index] + 1
    return [*parts, (separator, tokens[start:])]
