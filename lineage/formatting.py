"""Counts and lists in messages."""

from collections.abc import Iterable

MAX_NAMES = 8


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def truncate_names(names: Iterable[str], limit: int) -> list[str]:
    """Return the first `limit` distinct `names`, and an item that counts the rest if there are any."""
    distinct = list(dict.fromkeys(names))
    omitted_count = len(distinct) - limit
    return [*distinct[:limit], f"and {omitted_count:,} more"] if omitted_count > 0 else distinct


def format_names(names: Iterable[str], limit: int = MAX_NAMES) -> str:
    """Return text such as "A, B and 3 more"."""
    items = truncate_names(names, limit)
    return " ".join((", ".join(items[:limit]), *items[limit:]))
