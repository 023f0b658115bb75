"""PowerCenter's operators and functions in Oracle SQL. A call whose result could differ is unknown."""

import re
from collections.abc import Sequence

from extractors.informatica.analysis.parameters import find_unresolved_parameters
from extractors.informatica.analysis.rows.terms import (
    NULL,
    TRUE,
    Term,
    are_comparable,
    build_unknown_term,
    convert_to_condition,
    convert_to_text,
    convert_to_value,
    merge_terms,
)

_EMPTY_STRING = Term("NULL", "text", 0, is_null_ambiguous=True)
_ZERO = Term("0", "number", 0)
_COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_DATE_FORMAT = re.compile(r"'(YYYY|MM|DD|HH24|MI|SS|[-/:. ])+'")
_DATE_PARTS = {"'YYYY'": "YEAR", "'MM'": "MONTH", "'MON'": "MONTH", "'MONTH'": "MONTH", "'DD'": "DAY"}
_STRING_LITERAL = re.compile(r"'[^']+'")


def translate_string(literal: str) -> Term:
    if names := find_unresolved_parameters(literal):
        return build_unknown_term(f"the run-time value of {names[0]}")
    return _EMPTY_STRING if literal == "''" else Term(literal, "text", len(literal) - 2)


def translate_operator(operator: str, operands: Sequence[Term]) -> Term:
    if operator in ("AND", "OR"):
        left, right = map(convert_to_condition, operands)
        sql = f"({left.sql} {operator} {right.sql})"
        return Term(sql, "condition", None, left.is_null_ambiguous or right.is_null_ambiguous)
    if operator == "NOT":
        condition = convert_to_condition(operands[0])
        if condition.is_null_ambiguous:
            return convert_to_value(condition)
        return Term(f"(NOT {condition.sql})", "condition")
    values = list(map(convert_to_value, operands))
    if operator in _COMPARISONS:
        return _translate_comparison(operator, *values)
    if operator == "||":
        return _concatenate_strings(values)
    return _translate_arithmetic(operator, values)


def _build_unknown_result(reason: str, operands: Sequence[Term]) -> Term:
    """An operand that is unknown already has the more specific reason."""
    unknown = [term for term in operands if term.family == "unknown"]
    if not unknown:
        return build_unknown_term(reason, operands)
    others = dict.fromkeys(term.sql for term in operands if term is not unknown[0])
    return Term(f"COALESCE({', '.join((unknown[0].sql, *others))})", "unknown") if others else unknown[0]


def _translate_comparison(operator: str, left: Term, right: Term) -> Term:
    ambiguous_count = left.is_null_ambiguous + right.is_null_ambiguous
    if not are_comparable(left, right):
        return _build_unknown_result("a comparison that converts a value", (left, right))
    if ambiguous_count > (operator == "="):
        return build_unknown_term("a comparison with a string that may be empty", (left, right))
    return Term(f"({left.sql} {operator} {right.sql})", "condition", None, bool(ambiguous_count))


def _concatenate_strings(operands: Sequence[Term]) -> Term:
    """As in Oracle, NULL is ignored."""
    left, right = map(convert_to_text, operands)
    if "unknown" in (left.family, right.family):
        return _build_unknown_result("", (left, right))
    size = None if left.size is None or right.size is None else left.size + right.size
    has_literal = any(_STRING_LITERAL.fullmatch(term.sql) for term in (left, right))
    is_ambiguous = (left.is_null_ambiguous or right.is_null_ambiguous) and not has_literal
    return Term(f"({left.sql} || {right.sql})", "text", size, is_ambiguous)


def _translate_arithmetic(operator: str, operands: Sequence[Term]) -> Term:
    scales = [term.size for term in operands if term.family == "number" and term.size is not None]
    if len(operands) == 1 and operands[0].family == "number":
        return operands[0].replace_sql(f"({operator}{operands[0].sql})")
    if operator == "%":
        return translate_function("MOD", operands)
    if operator == "/" or len(scales) < len(operands):
        return _build_unknown_result("floating-point arithmetic", operands)
    scale = sum(scales) if operator == "*" else max(scales)
    return Term(f"({operands[0].sql} {operator} {operands[1].sql})", "number", scale, False, scale > 0)


def translate_function(name: str, arguments: Sequence[Term]) -> Term:
    if name in ("ERROR", "ABORT"):  # the row is not loaded
        return NULL
    if name == "IIF" and len(arguments) in (2, 3):
        results = list(map(convert_to_value, arguments[1:]))
        omitted = {"text": _EMPTY_STRING, "number": _ZERO}.get(results[0].family, NULL)
        if len(results) == 2 or results[0].family != "null":
            return _format_case([convert_to_condition(arguments[0])], [*results, omitted][:2])
    elif name == "DECODE" and len(arguments) > 2:
        return _translate_decode(arguments[0], arguments[1:])
    values = list(map(convert_to_value, arguments))
    result = None
    if values and all(term.family != "unknown" and not term.is_approximate for term in values):
        translate = _TRANSLATORS.get(values[0].family)
        result = _translate_common_function(name, values) or (translate and translate(name, values))
    return result or _build_unknown_result(f"the function {name}", values)


def _format_case(conditions: Sequence[Term], results: Sequence[Term]) -> Term:
    """`results` may have one more item than `conditions`, which is the default."""
    branches = [f"WHEN {a.sql} THEN {b.sql}" for a, b in zip(conditions, results, strict=False)]
    branches += [f"ELSE {term.sql}" for term in results[len(conditions) :]]
    return merge_terms(f"CASE {' '.join(branches)} END", results)


def _translate_decode(subject: Term, arguments: Sequence[Term]) -> Term:
    searches = arguments[:-1:2]
    results = [*arguments[1::2], *arguments[len(searches) * 2 :]]
    if subject is TRUE and all(term.family in ("condition", "unknown") for term in searches):
        conditions = list(searches)
    elif all(map(is_literal, searches)):
        conditions = [translate_operator("=", (subject, term)) for term in searches]
    else:  # whether NULL matches NULL is not documented
        return _build_unknown_result("the function DECODE", (subject, *arguments))
    return _format_case(list(map(convert_to_condition, conditions)), list(map(convert_to_value, results)))


def is_literal(term: Term) -> bool:
    return bool(_STRING_LITERAL.fullmatch(term.sql)) or term.sql.strip("(-)").replace(".", "").isdecimal()


def _is_positive_integer(term: Term) -> bool:
    return term.sql.isdecimal() and int(term.sql) > 0


def _format_call(name: str, arguments: Sequence[Term]) -> str:
    return f"{name}({', '.join(term.sql for term in arguments)})"


def _translate_common_function(name: str, arguments: Sequence[Term]) -> Term | None:
    match name, arguments:
        case "ISNULL", [value] if not value.is_null_ambiguous:
            return Term(f"({value.sql} IS NULL)", "condition")
        case "CONCAT", [_, _]:
            return _concatenate_strings(arguments)
        case "TO_CHAR", [value]:
            return convert_to_text(value)
        case "IN", [value, _, *_]:
            return _translate_membership(value, list(arguments[1:]))
    return None


def _translate_membership(value: Term, items: list[Term]) -> Term | None:
    """For strings, a last number says whether case matters. Its default differs between versions."""
    flag = items.pop().sql if value.family == "text" and items[-1].sql.isdecimal() else ""
    if not items or not all(is_literal(item) and are_comparable(value, item) for item in items):
        return None
    subject, literals = value.sql, ", ".join(item.sql for item in items)
    if not flag and literals.upper() != literals.lower():
        return None
    if flag == "0":
        subject, literals = f"UPPER({subject})", ", ".join(f"UPPER({item.sql})" for item in items)
    return Term(f"({subject} IN ({literals}))", "condition", None, value.is_null_ambiguous)


def _translate_string_function(name: str, arguments: Sequence[Term]) -> Term | None:
    value, *options = arguments
    sql, are_literals = _format_call(name, arguments), all(_STRING_LITERAL.fullmatch(t.sql) for t in options)
    match name, options:
        case "UPPER" | "LOWER", []:
            return value.replace_sql(sql)
        case "LTRIM" | "RTRIM", [] | [_] if are_literals:
            return Term(sql, "text", value.size, is_null_ambiguous=True)
        case "SUBSTR", [start, *lengths] if len(lengths) < 2 and all(map(_is_positive_integer, options)):
            size = int(lengths[0].sql) if lengths else value.size
            return Term(sql, "text", size, value.is_null_ambiguous or start.sql != "1")
        case "TO_DATE", [pattern] if is_literal(value) and _is_full_date_format(pattern):
            return Term(sql, "date")
    if value.is_null_ambiguous:
        return None
    match name, options:
        case ("LENGTH", []) | ("INSTR", [_]) if are_literals:
            return Term(sql, "number", 0)
        case "LPAD" | "RPAD", [length, *padding] if _is_positive_integer(length) and len(padding) < 2:
            if all(_STRING_LITERAL.fullmatch(term.sql) for term in padding):
                return Term(sql, "text", int(length.sql))
    return None


def _is_full_date_format(pattern: Term) -> bool:
    """The two products have different defaults for an omitted part."""
    return bool(_DATE_FORMAT.fullmatch(pattern.sql)) and all(p in pattern.sql for p in ("YYYY", "MM", "DD"))


def _translate_number_function(name: str, arguments: Sequence[Term]) -> Term | None:
    value, *options = arguments
    sql = _format_call(name, arguments)
    match name, options:
        case "ABS", []:
            return value.replace_sql(sql)
        case "SIGN" | "CEIL" | "FLOOR" | "TRUNC" | "ROUND", []:
            return Term(sql, "number", 0)
        case "MOD", [divisor] if value.is_integer and _is_positive_integer(divisor):
            return Term(sql, "number", 0)
        case "TO_INTEGER" | "TO_BIGINT" | "TO_DECIMAL" | "TO_FLOAT", _ if value.is_integer:
            return value
        case "GREATEST" | "LEAST", [_, *_] if all(term.family == "number" for term in options):
            return merge_terms(sql, arguments)
        case "CHR", [] if _is_positive_integer(value) and int(value.sql) < 128:
            return Term(sql, "text", 1)
    return None


def _translate_date_function(name: str, arguments: Sequence[Term]) -> Term | None:
    value, *options = arguments
    match name, options:
        case "TRUNC", []:
            return Term(f"TRUNC({value.sql})", "date")
        case "TO_CHAR", [pattern] if _DATE_FORMAT.fullmatch(pattern.sql):
            return Term(_format_call(name, arguments), "text", pattern.size)
        case "GET_DATE_PART", [part] if part.sql.upper() in _DATE_PARTS:
            return Term(f"EXTRACT({_DATE_PARTS[part.sql.upper()]} FROM {value.sql})", "number", 0)
    return None


_TRANSLATORS = {
    "text": _translate_string_function,
    "number": _translate_number_function,
    "date": _translate_date_function,
}


def translate_aggregate(name: str, arguments: Sequence[Term]) -> Term:
    """The optional second argument is a filter condition."""
    values = list(map(convert_to_value, arguments[:1]))
    if len(arguments) == 2:
        values = [_format_case([convert_to_condition(arguments[1])], values)]
    if values and len(arguments) <= 2 and not values[0].is_null_ambiguous:
        value, sql = values[0], _format_call(name, values)
        if name == "COUNT":
            return Term(sql, "number", 0)
        if name in ("MIN", "MAX") or (name == "SUM" and value.family == "unknown"):
            return value.replace_sql(sql)
        if name == "SUM" and value.family == "number" and value.size is not None:
            return Term(sql, "number", value.size, is_approximate=value.size > 0)
    reason = "a floating-point sum" if name == "SUM" else f"the function {name}"
    return build_unknown_aggregate(reason, arguments)


def build_unknown_aggregate(reason: str, operands: Sequence[Term]) -> Term:
    """Return an unknown value that derives from `operands` in any row of the group."""
    return build_unknown_term(reason, [Term(f"COUNT({build_unknown_term(reason, operands).sql})", "unknown")])
