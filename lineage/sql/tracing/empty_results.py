"""Recognizes SQL that can move no row, such as `CREATE TABLE b AS SELECT * FROM a WHERE 1 = 0`."""

import operator
import re
from collections.abc import Iterable

from lineage.sql.parsing.token_ranges import split_conjuncts
from lineage.sql.syntax import (
    Compound,
    Expr,
    InlineView,
    JoinChain,
    JoinClause,
    NamedTable,
    QueryNode,
    SelectItem,
    With,
)
from lineage.sql.tokens import tokenize

_OPERAND = r"-?\d{1,9}|'\w'|NULL|ROWNUM"
_COMPARISON = re.compile(rf"({_OPERAND})(<>|[!^]=|<=|>=|[=<>])({_OPERAND})")
_OPERATORS = {"=": operator.eq, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_CONSTANT_COMPARISON = re.compile(r"\b\d+\s*[=<>!]+\s*\d")
_MAX_CONDITION_LENGTH = 40


def has_false_condition(conjuncts: Iterable[Expr]) -> bool:
    return any(len(expr.text) <= _MAX_CONDITION_LENGTH and _is_false(expr.text) for expr in conjuncts)


def is_empty_query(node: QueryNode, empty_ctes: frozenset[str] = frozenset()) -> bool:
    if isinstance(node, With):
        for cte in node.ctes:
            is_empty = is_empty_query(cte.query, empty_ctes - {cte.alias.name})
            empty_ctes = empty_ctes | {cte.alias.name} if is_empty else empty_ctes - {cte.alias.name}
        return is_empty_query(node.body, empty_ctes)
    if isinstance(node, Compound):
        return all(is_empty_query(arm, empty_ctes) for kind, arm in node.arms if kind == "UNION")
    if not node.group and any(isinstance(item, SelectItem) and item.expr.aggregates for item in node.items):
        return False  # an aggregate over no rows gives one row
    if node.has_zero_limit or has_false_condition(node.where):
        return True
    if any(map(_has_false_inner_join, node.sources)):
        return True
    if len(node.sources) != 1 or node.sources[0].steps:
        return False
    if isinstance(source := node.sources[0].first, InlineView):
        return is_empty_query(source.query, empty_ctes)
    return isinstance(source, NamedTable) and not source.name.schema and source.name.name in empty_ctes


def _has_false_inner_join(chain: JoinChain) -> bool:
    """Whether an inner join matches no rows, and no later outer join adds any."""
    for step in reversed(chain.steps):
        if not isinstance(step, JoinClause) or step.side in ("RIGHT", "FULL"):
            return False
        if step.on and not step.side and _CONSTANT_COMPARISON.search(step.on.text):
            tokens = tokenize(step.on.text)
            spans = [] if tokens.find_word(("OR",)) < len(tokens) else split_conjuncts(tokens, 0, len(tokens))
            if has_false_condition(Expr(tokens.get_text(*span)) for span in spans):
                return True
    return False


def _is_false(text: str) -> bool:
    text = "".join(text.split()).strip("()")
    if text.upper() in ("FALSE", "NULLISNOTNULL", "1ISNULL", "ROWNUMISNULL"):
        return True
    if not (match := _COMPARISON.fullmatch(text if "'" in text else text.upper())):
        return False
    left, symbol, right = match.groups()
    if "NULL" in (left, right):
        return True
    compare = _OPERATORS.get(symbol, operator.ne)
    if "'" in text:
        return left[0] == right[0] and not compare(left, right)
    # The first row is tested with ROWNUM 1, and so is each later row until one passes.
    return not compare(*(1 if side == "ROWNUM" else int(side) for side in (left, right)))
