"""A declared type, reduced to its family and capacity."""

from decimal import Decimal, InvalidOperation
from functools import lru_cache
from math import inf
from typing import NamedTuple

from lineage.sql import tokenize
from lineage.sql.tokens import STRING

# By a substring of the type's name, in Oracle's, ODI's or PowerCenter's spelling. The first match wins.
_FAMILIES = {
    "interval": ("INTERVAL",),
    "datetime": ("DATE", "TIME"),
    "number": ("NUM", "DEC", "INT", "FLOAT", "DOUBLE", "REAL", "MONEY"),
    "binary": ("RAW", "BLOB", "BINARY"),
    "text": ("CHAR", "STRING", "TEXT", "CLOB", "LONG"),
}
_DEFAULT_FRACTION_DIGITS = 6  # of TIMESTAMP


class FieldKey(NamedTuple):
    table_id: str  # the same in both states
    name: str

    @property
    def id(self) -> str:
        return f"{self.table_id}.{self.name}"


class DataType(NamedTuple):
    declared: str
    family: str
    width: float  # characters, or digits before the point; inf if unbounded
    scale: float  # digits after the point

    def exceeds_capacity(self, other: DataType) -> bool:
        return self.width > other.width or self.scale > other.scale

    def can_store(self, expression: str) -> bool:
        """Whether `expression`, which reads no field, is a literal that certainly fits."""
        if expression.upper() == "NULL":
            return True
        if self.family == "datetime":
            return expression.upper() in ("SYSDATE", "CURRENT_DATE")
        if self.family == "text":
            tokens = tokenize(expression)
            return tokens.words == [STRING] and len(tokens.get_string(0)) <= self.width
        try:
            number = Decimal(expression).normalize()
        except InvalidOperation:
            return False
        exponent = number.as_tuple().exponent
        is_number = self.family == "number" and isinstance(exponent, int)
        return is_number and number.adjusted() < self.width and -int(exponent) <= self.scale


@lru_cache(1 << 12)
def parse_data_type(declared_type: str, length: int | None, scale: int | None) -> DataType:
    name, _, arguments = declared_type.upper().partition("(")
    family = next((family for family, parts in _FAMILIES.items() if any(p in name for p in parts)), name)
    if family == "datetime":
        digits = arguments.partition(")")[0]
        fraction = int(digits) if digits.isdecimal() else _DEFAULT_FRACTION_DIGITS
        return DataType(declared_type, family, 0, fraction if "TIMESTAMP" in name else 0)
    if length is not None:
        return DataType(declared_type, family, length - (scale or 0), scale or 0)
    return DataType(declared_type, family, inf, inf if scale is None and family == "number" else scale or 0)
