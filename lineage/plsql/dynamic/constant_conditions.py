"""Evaluates conditions on a caller's literals: `copy('MERGE', ...)` executes only one arm."""

import operator
from collections.abc import Callable
from fnmatch import fnmatchcase
from itertools import product

from lineage.plsql.abstract_values.templates import Templates, get_single_literal
from lineage.plsql.syntax import tree

_Comparison = Callable[[str, str], bool | None]


def _build_numeric_comparison(compare: Callable[[int, int], bool]) -> _Comparison:
    def compare_numbers(left: str, right: str) -> bool | None:
        are_numbers = all(side.removeprefix("-").isdecimal() and len(side) < 20 for side in (left, right))
        return compare(int(left), int(right)) if are_numbers else None

    return compare_numbers


def _evaluate_equality(left: str, right: str) -> bool | None:
    if left.strip("0.") == right.strip("0.") and left != right:
        return None  # 1 and 1.0 may be numbers
    return left.rstrip() == right.rstrip()


def _match_like(text: str, pattern: str) -> bool | None:
    if pattern.count("%") > 2 or any(comparison in pattern for comparison in "*?["):
        return None
    return fnmatchcase(text, pattern.replace("%", "*").replace("_", "?"))


_COMPARISONS: dict[str, _Comparison] = {
    "=": _evaluate_equality,
    "IN": _evaluate_equality,
    "LIKE": _match_like,
    "<": _build_numeric_comparison(operator.lt),
    ">": _build_numeric_comparison(operator.gt),
    "<=": _build_numeric_comparison(operator.le),
    ">=": _build_numeric_comparison(operator.ge),
}
_SECRET_MASK = "***"  # stands for any value
_UNEQUAL = frozenset(("<>", "!=", "^=", "~="))


def evaluate_condition(
    test: tree.PlsqlExpression,
    get_templates: Callable[[tree.PlsqlExpression], Templates],
    list_values: Callable[[tree.Sql], list[str | None] | None] = lambda _: None,
) -> bool | None:
    """Return the value of `test`, or None if it is unknown. A NULL condition is false.

    `list_values` returns the first column of a subquery, or None if its rows are unknown.
    """
    if isinstance(test, tree.ReferenceNode):
        if (
            test.name == ("EXISTS",)
            and test.suffixes
            and isinstance(arguments := test.suffixes[0], tree.Arguments)
        ):
            subquery = next((node for _, node in arguments.entries if isinstance(node, tree.Sql)), None)
            return None if subquery is None or (values := list_values(subquery)) is None else bool(values)
        return {"TRUE": True, "FALSE": False}.get(get_single_literal(get_templates(test)) or "")
    if not isinstance(test, tree.OperatorExpression):
        return None
    if test.operators == {"NOT"} and len(test.operands) == 1:
        outcome = evaluate_condition(test.operands[0], get_templates, list_values)
        # A false comparison may be NULL, and so would its negation be.
        return (
            not outcome
            if outcome or (outcome is False and isinstance(test.operands[0], tree.ReferenceNode))
            else None
        )
    if test.operators in ({"AND"}, {"OR"}):
        parts, short_circuit_value = (
            {evaluate_condition(part, get_templates, list_values) for part in test.operands},
            "OR" in test.operators,
        )
        return (
            short_circuit_value
            if short_circuit_value in parts
            else None
            if None in parts
            else not short_circuit_value
        )
    comparisons = test.operators - {"NOT"}
    is_negated = ("NOT" in test.operators) != bool(comparisons & _UNEQUAL)
    comparison = "=" if comparisons <= _UNEQUAL else "".join(comparisons)
    if len(test.operands) != 2 or not comparisons or not (comparison == "IS" or comparison in _COMPARISONS):
        return None
    subject, other = test.operands
    listed = (
        other.operands
        if isinstance(other, tree.OperatorExpression) and other.operators == {","}
        else (other,)
    )
    if comparison == "IN" and isinstance(other, tree.Sql):
        value, values = get_single_literal(get_templates(subject)), list_values(other)
        return None if not value or values is None or not all(values) else (value in values) != is_negated
    subject_templates, *listed_templates = map(get_templates, (subject, *listed))
    if _contains_text(subject_templates, comparison, get_single_literal(listed_templates[0])):
        return (comparison == "LIKE") != is_negated
    sides = [[template.literal for template in side] for side in (subject_templates, *listed_templates)]
    if (
        not all(sides)
        or any(None in side for side in sides)
        or (len(listed) > 1 and max(map(len, sides[1:])) > 1)
    ):
        return None
    outcomes = {
        _evaluate_comparison(comparison, is_negated, left or "", [right or "" for right in rights])
        for left, *rights in product(*sides)
    }
    return outcomes.pop() if len(outcomes) == 1 else None


def _contains_text(subject: Templates, comparison: str, operand: str | None) -> bool:
    """Whether literal parts alone show that `subject` is not NULL, or is LIKE '%text%'."""
    if comparison == "IS" and operand == "":
        text = ""
    elif comparison == "LIKE" and operand and operand[0] == operand[-1] == "%":
        text = operand[1:-1]
    else:
        return False
    return bool(subject) and all(
        any(isinstance(part, str) and part and text in part for part in template.parts)
        for template in subject
    )


def _evaluate_comparison(comparison: str, is_negated: bool, left: str, rights: list[str]) -> bool | None:
    if comparison == "IS":
        return (not left) != is_negated
    if not left or not all(rights):
        return False if len(rights) == 1 or not left else None
    if any(_SECRET_MASK in side for side in (left, *rights)):
        return None
    result = {_COMPARISONS[comparison](left, right) for right in rights}
    return None if None in result else (True in result) != is_negated
