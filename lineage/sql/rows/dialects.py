"""Translates the generated Oracle SQL for a warehouse that was copied to another database.

The rows were computed by Oracle, so a translation keeps Oracle's results. What has no such translation is
unknown, which loosens the query.
"""

import re

from sqlglot import exp
from sqlglot.dialects import DIALECT_MODULE_NAMES

from lineage.errors import UsageError
from lineage.sql.lexing.foreign import get_dialect
from lineage.sql.rows.data_types import Family, get_family
from lineage.sql.rows.parsing import Node, format_node, parse_query
from lineage.words import build_word_set

_PORTABLE_FUNCTIONS = build_word_set("""
    ABS CEIL COALESCE COUNT DECODE DENSE_RANK FLOOR GREATEST LEAST LENGTH LOWER LTRIM MAX MIN MOD NTILE NULLIF
    NVL NVL2 RANK ROW_NUMBER RTRIM SIGN SUM UPPER
""")
_MAY_RETURN_EMPTY_STRING = build_word_set("LTRIM REPLACE RTRIM SUBSTR")
_DATE_FORMAT = re.compile(r"(YYYY|MM|DD|HH24|MI|SS|[-/:. ])+")
_DATE_UNITS = {"DD": "DAY", "MM": "MONTH", "MON": "MONTH", "MONTH": "MONTH", "Q": "QUARTER"} | dict.fromkeys(
    ("YEAR", "YYYY", "YY"), "YEAR"
)


def validate_dialect(name: str) -> str:
    if name.lower() not in DIALECT_MODULE_NAMES:
        raise UsageError(
            f"There is no dialect {name!r}. Use one of {', '.join(sorted(DIALECT_MODULE_NAMES))}."
        )
    return name.lower()


def is_portable(node: Node, families: list[Family]) -> bool:
    """Whether `node` itself has a faithful translation. `families` are those of its operands."""
    if isinstance(node, exp.Anonymous):
        return _is_portable_call(node.name, node.expressions, families)
    if isinstance(node, exp.Add | exp.Sub):
        return "date" not in families and "text" not in families
    if isinstance(node, exp.DPipe):
        return "date" not in families and "number" not in families
    if isinstance(node, exp.Cast):
        return isinstance(node.this, exp.Null) or get_family(format_node(node.to)) == families[0] == "text"
    # A quotient has 38 digits in Oracle, and 16 elsewhere.
    return not isinstance(node, exp.Div | exp.Translate | exp.Interval | exp.Collate | exp.AtTimeZone)


def _is_portable_call(name: str, arguments: list[Node], families: list[Family]) -> bool:
    literal = arguments[1].name.upper() if len(arguments) > 1 and arguments[1].is_string else ""
    match name:
        case "TO_CHAR" | "TO_DATE":
            return (
                bool(_DATE_FORMAT.fullmatch(literal))
                and len(arguments) == 2
                and (
                    name == "TO_CHAR"
                    or (families[0] == "text" and literal.startswith(("YYYY", "DD")) and "MM" in literal)
                )
            )
        case "TRUNC":
            return literal in _DATE_UNITS or (len(arguments) == 1 and families[0] in ("date", "number"))
        case "ROUND":
            return families[0] == "number"
        case "SUBSTR":
            return families[0] == "text" and all(item.is_int and item.to_py() > 0 for item in arguments[1:])
        case "REPLACE":
            return len(arguments) == 3 and all(item.is_string and item.name for item in arguments[1:])
        case "ADD_MONTHS" | "LAST_DAY":
            return False
    return name in _PORTABLE_FUNCTIONS


def translate_query(sql: str, dialect: str) -> str:
    tree = parse_query(sql)
    for node in reversed(list(tree.walk())):  # children first
        if (translated := _translate_node(node)) is not node:
            node.replace(translated)
    return str(get_dialect(dialect).generate(tree, copy=False, pretty=True, max_text_width=100))


def _translate_node(node: Node) -> Node:
    if isinstance(node, exp.Anonymous):
        call = _translate_call(node.name, list(node.expressions))
        return _convert_empty_to_null(call) if node.name in _MAY_RETURN_EMPTY_STRING else call
    if isinstance(node, exp.Trim):
        return _convert_empty_to_null(node.copy())
    if isinstance(node, exp.DPipe):
        left, right = (
            exp.Coalesce(this=exp.cast(operand, "TEXT"), expressions=[exp.Literal.string("")])
            for operand in (node.this, node.expression)
        )
        return _convert_empty_to_null(exp.DPipe(this=left, expression=right))
    if isinstance(node, exp.Literal) and node.is_string and not node.name:
        return exp.Null()
    if isinstance(node, exp.Table) and node.name == "DUAL" and not node.db:
        return exp.select(exp.Literal.string("X").as_("DUMMY")).subquery(node.alias or "DUAL")
    return node


def _translate_call(name: str, arguments: list[Node]) -> Node:
    match name, arguments:
        case "TO_CHAR", [value]:
            return exp.cast(value, "TEXT")
        case "TO_CHAR", [value, pattern]:
            time_format = get_dialect("oracle").format_time(exp.Literal.string(pattern.name.upper()))
            return exp.TimeToStr(this=value, format=time_format)
        case "TO_DATE", [value, pattern]:
            return exp.func("TO_TIMESTAMP", value, exp.Literal.string(pattern.name.upper()), dialect="oracle")
        case "MOD", [dividend, divisor]:  # the dividend, if the divisor is 0
            nonzero = exp.Nullif(this=divisor.copy(), expression=exp.Literal.number(0))
            remainder = exp.Mod(this=exp.paren(dividend), expression=nonzero)
            return (
                remainder
                if divisor.is_int and divisor.to_py()
                else exp.case().when(exp.paren(divisor).eq(0), dividend).else_(remainder)
            )
        case "DECODE", [subject, *rest]:
            case = exp.case()
            for search, result in zip(rest[::2], rest[1::2], strict=False):
                case = case.when(
                    exp.NullSafeEQ(this=exp.paren(subject), expression=exp.paren(search)), result
                )
            return case.else_(rest[-1]) if len(rest) % 2 else case
        case "TO_NUMBER", [value]:
            return exp.TryCast(this=value, to=exp.DataType.build("DECIMAL(38, 10)"))
        case "TRUNC", [value, unit] if unit.is_string:
            return exp.TimestampTrunc(this=value, unit=exp.var(_DATE_UNITS[unit.name.upper()]))
        case "GREATEST" | "LEAST", _:  # NULL if any argument is
            has_null = exp.or_(*(exp.paren(argument).is_(exp.Null()) for argument in arguments))
            return exp.case().when(has_null, exp.Null()).else_(exp.func(name, *arguments))
    return exp.func(name, *arguments, dialect="oracle")


def _convert_empty_to_null(node: Node) -> Node:
    return exp.Nullif(this=node, expression=exp.Literal.string(""))
