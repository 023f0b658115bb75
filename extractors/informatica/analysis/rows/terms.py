"""Typed SQL expressions, and the conversion that a value undergoes when it enters a port."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lineage.row_logic import format_unknown_value

# "stored" is a database value whose type is not declared.
type Family = Literal["text", "number", "date", "condition", "null", "stored", "unknown"]

_TYPE = re.compile(r"([^(]*)(?:\(\s*(\d+)[^,)]*(?:,\s*(\d+))?)?")
_INTEGER_TYPE = re.compile(r"(SMALL ?|BIG|TINY)?INT(EGER)?")
_TEXT_TYPE = re.compile(r"N?(VAR)?CHAR2?|N?STRING|N?TEXT")


class UntraceableLoadError(Exception):
    """The load has no relational form. The message is the reason."""


class Term(Struct, frozen=True, gc=False):
    sql: str  # usable as an operand
    family: Family
    size: int | None = None  # the maximum length of text, or the maximum scale of a number
    # Oracle has no empty string, so NULL in `sql` may represent '' or, in a condition, FALSE.
    is_null_ambiguous: bool = False
    is_approximate: bool = False  # PowerCenter's binary floating-point result differs beyond the scale `size`

    def replace_sql(self, sql: str) -> Term:
        return Term(sql, self.family, self.size, self.is_null_ambiguous, self.is_approximate)

    @property
    def is_integer(self) -> bool:
        return self.family == "number" and self.size == 0 and not self.is_approximate


NULL = Term("NULL", "null")
TRUE, FALSE = Term("(1 = 1)", "condition"), Term("(1 = 0)", "condition")


def build_unknown_term(reason: str, operands: Iterable[Term] = ()) -> Term:
    inputs = dict.fromkeys(term.sql for term in operands if term.family != "null")
    return Term(format_unknown_value(reason, *inputs), "unknown")


def format_unknown_condition(reason: str, operands: Iterable[Term] = ()) -> str:
    return f"{build_unknown_term(reason, operands).sql} = 1"


@cache
def parse_type(data_type: str) -> tuple[Family, int | None]:
    """Return the family and size of a port's or a column's `data_type`."""
    match = _TYPE.match(data_type.upper())
    name, precision, scale = (match[1].strip(), match[2], match[3]) if match else ("", None, None)
    if _TEXT_TYPE.fullmatch(name):
        return "text", int(precision) if precision else None
    if _INTEGER_TYPE.fullmatch(name):
        return "number", 0
    if name in ("NUMBER", "NUMERIC", "DECIMAL"):
        return "number", int(scale or 0) if precision else None
    if name in ("DOUBLE", "FLOAT", "MONEY"):
        return "number", None
    is_date = name.startswith(("DATE", "TIMESTAMP")) and "ZONE" not in data_type.upper()
    return "date" if is_date else "unknown", None


def convert_to_condition(term: Term) -> Term:
    """A number is true unless it is 0."""
    if term.family == "condition":
        return term
    if term.family == "number" and not term.is_approximate:
        return Term(f"({term.sql} <> 0)", "condition")
    unknown = term if term.family == "unknown" else build_unknown_term("a value used as a condition", [term])
    return Term(f"({unknown.sql} = 1)", "condition")


def convert_to_value(term: Term) -> Term:
    """A condition is 1, 0 or NULL."""
    if term.family != "condition":
        return term
    if term in (TRUE, FALSE):
        return Term(str(int(term == TRUE)), "number", 0)
    if term.is_null_ambiguous:
        return build_unknown_term("a comparison with a string that may be empty", [term])
    return Term(f"CASE WHEN {term.sql} THEN 1 WHEN NOT {term.sql} THEN 0 END", "number", 0)


def convert_to_text(term: Term) -> Term:
    if term.family in ("text", "null", "unknown"):
        return term
    if term.is_integer:
        return Term(f"TO_CHAR({term.sql})", "text", 40)
    return build_unknown_term("a conversion to a string", [term])


def convert_to_port(term: Term, data_type: str, port_name: str) -> Term:
    """Return `term` as a port of `data_type` holds it: a string is truncated, and a number is rounded."""
    family, size = parse_type(data_type)
    if (family == term.family and size == term.size and not term.is_approximate) or term is NULL:
        return term
    term = convert_to_value(term)
    if family == "text" and term.family != "stored":
        term = convert_to_text(term)
    if term.family in ("null", "unknown"):
        return term
    if family == "unknown" or term.family not in (family, "stored"):
        return build_unknown_term(f"the conversion to the type of {port_name}", [term])
    if size is None:
        return replace(term, family=family)
    if term.size is not None and term.size <= size:
        return replace(term, is_approximate=False)
    if family == "text":
        return Term(f"SUBSTR({term.sql}, 1, {size})", family, size, term.is_null_ambiguous)
    if term.size is None:  # a stored number, whose scale is not declared
        return Term(f"ROUND({term.sql}, {size})", family, size)
    return build_unknown_term(f"the floating-point rounding in {port_name}", [term])


def merge_terms(sql: str, alternatives: Sequence[Term]) -> Term:
    """Return the term `sql`, whose value is that of one of `alternatives`."""
    terms = [term for term in alternatives if term.family != "null"]
    families = {term.family for term in terms}
    if len(families) > 1 and "unknown" not in families:
        return build_unknown_term("a choice among values of different types", [Term(sql, "unknown")])
    sizes = [term.size for term in terms if term.size is not None]
    return Term(
        sql,
        "unknown" if len(families) > 1 else next(iter(families), "null"),
        max(sizes) if terms and len(sizes) == len(terms) else None,
        any(term.is_null_ambiguous for term in terms),
        any(term.is_approximate for term in terms),
    )


def are_comparable(left: Term, right: Term) -> bool:
    return (
        left.family == right.family
        and left.family in ("text", "number", "date")
        and not (left.is_approximate or right.is_approximate)
    )
