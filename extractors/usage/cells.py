"""Parses columns of times and amounts in the formats of tools and spreadsheets."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from extractors.readers.dates import ISO_TIMESTAMP, normalize_dates, quote_safe_cell
from lineage.errors import UnreadableInputError

_NULL_MARKERS = frozenset(("", "-", "--", "n/a", "na", "null", "(null)", "none", "nan", "\\n"))
_AMOUNT = re.compile(r"\+?(\d[\d.,]*|[.,]\d+)(e[-+]?\d\d?)?([a-z]*)")
_CLOCK = re.compile(r"\+?(?:(\d+) )?(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)")
_GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_SPACES = str.maketrans("", "", " '\xa0\u202f\u2019")
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_EPOCH = re.compile(r"(\d{10})(?:\d{3}|\.\d+)?")
_ZONE = re.compile(r"[:.,]\d+(?: ?[AP]M)? ?(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?)$", re.IGNORECASE)
_MAX_AMOUNT = 1e15


def is_null_marker(cell: str) -> bool:
    """Spreadsheet errors, such as #N/A, also count as null."""
    return len(cell) < 12 and (cell.strip().lower() in _NULL_MARKERS or cell.startswith("#"))


def parse_times(origin: str, column: str, cells: Sequence[str], lines: Sequence[int]) -> list[str]:
    """ISO text, to the second."""
    with suppress(ValueError):  # the usual spelling, at a tenth of the cost
        if all(map(ISO_TIMESTAMP.fullmatch, cells)):
            return [datetime.fromisoformat(cell[:19]).isoformat() for cell in cells]
    return [
        timestamp[:19]
        for timestamp in normalize_dates(origin, column, list(map(_normalize_time, cells)), lines)
    ]


def parse_utc_offset(cell: str) -> timedelta | None:
    """Return None for a time that names no zone."""
    if match := _ZONE.search(cell):
        sign, hours, minutes = match.groups("0")
        return timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if sign == "-" else 1)
    return timedelta() if _EPOCH.fullmatch(cell) else None


def _normalize_time(cell: str) -> str:
    if epoch := _EPOCH.fullmatch(cell):
        return datetime.fromtimestamp(int(epoch[1]), UTC).isoformat()[:19]
    if _SERIAL.fullmatch(cell):  # a spreadsheet's days
        seconds = round(float(cell.replace(",", ".")) * 86400)
        return (datetime(1899, 12, 30) + timedelta(seconds=seconds)).isoformat()
    return "" if is_null_marker(cell) else cell


class _AmbiguousNumberError(ValueError):
    pass


def parse_amounts(
    origin: str, column: str, cells: Sequence[str], lines: Sequence[int], unit: float, units: dict[str, float]
) -> list[float | None]:
    """`unit` applies to numbers without one. Empty `units` means counts. A negative value is unknown."""
    values: dict[str, float | None] = dict.fromkeys(cells)
    is_integer = not units or ("kb" in units and unit == 1)
    mark = None if is_integer else _detect_decimal_mark(values, unit)
    for cell in values:
        try:
            values[cell] = _parse_amount(cell, mark, unit, units)
        except ValueError as error:
            cause = (
                "may have decimals or thousands"
                if isinstance(error, _AmbiguousNumberError)
                else "is not a number"
            )
            location = f"{origin}, line {lines[cells.index(cell)]}"
            raise UnreadableInputError(
                f"{location}: {column}{quote_safe_cell(cell)} {cause}; write it as 1234.5"
            ) from None
    return [values[cell] for cell in cells]


def _parse_amount(cell: str, column_mark: str | None, unit: float, units: dict[str, float]) -> float | None:
    text = cell.translate(_SPACES).lower()
    if is_null_marker(cell) or (text[:1] == "-" and _AMOUNT.fullmatch(text[1:])):
        return None
    if "ms" in units and (clock := _CLOCK.fullmatch(cell)):
        parts = (float((part or "0").replace(",", ".")) for part in clock.groups())
        return sum(part * size for part, size in zip(parts, (86400, 3600, 60, 1), strict=True))
    if not (match := _AMOUNT.fullmatch(text)) or (match[3] and match[3] not in units):
        raise ValueError
    digits, exponent, unit_name = match.groups("")
    mark = _find_last_separator(digits)
    if _GROUPED_DIGITS.fullmatch(digits) and not exponent:
        if column_mark == "":
            raise _AmbiguousNumberError
        mark = column_mark or ("." if unit_name else "")
    normalized = "".join(
        "." if character == mark else character
        for character in digits
        if character.isdigit() or character == mark
    )
    if (number := float(normalized + exponent) * units.get(unit_name, unit)) > _MAX_AMOUNT:
        raise ValueError
    return number


def _detect_decimal_mark(cells: Iterable[str], unit: float) -> str:
    """Infer from `cells` how to read 1.234 and 1,234. Return '' if it is ambiguous."""
    matches = (_AMOUNT.fullmatch(cell.translate(_SPACES).lower()) for cell in cells)
    numbers = [match[1] for match in matches if match]
    ambiguous = [digits for digits in numbers if _GROUPED_DIGITS.fullmatch(digits)]
    integers = [digits for digits in numbers if digits.isdigit()]
    if unambiguous := [
        digits for digits in numbers if not (digits.isdigit() or _GROUPED_DIGITS.fullmatch(digits))
    ]:
        return _find_last_separator(unambiguous[0])
    mark = _find_last_separator(ambiguous[0]) if ambiguous else "."
    # Whatever writes 840 with no decimals would not write 12.4 as 12.400.
    has_integer = any(map(int, integers))
    if any(digits.count(mark) > 1 or (has_integer and digits.endswith("0")) for digits in ambiguous):
        return ".,".replace(mark, "")
    is_ungrouped = any(len(digits) > 3 for digits in integers)
    return mark if is_ungrouped or (mark == "." and (unit >= 1 or not integers)) else ""


def _find_last_separator(digits: str) -> str:
    return max(".,", key=digits.rfind)
