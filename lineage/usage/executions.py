"""The common representation of query logs, audit trails and cursor caches. It contains no SQL literals."""

from typing import Literal, NamedTuple

from msgspec import Struct


class LoggedStatement(NamedTuple):
    text: str  # from `lineage.sql.mask_literals`
    schema: str = ""  # default schema for unqualified names, if known
    system: str = ""
    # (schema, name) of each object that an audit record lists as read
    objects: tuple[tuple[str, str], ...] = ()


class Execution(Struct, array_like=True, gc=False):
    statement: LoggedStatement
    fingerprint: int  # identifies the row within its log, or the cursor
    user: str = ""
    executed_at: str = ""
    count: int = 1
    seconds: float | None = None
    rows: int | None = None
    size: int | None = None
    loaded: str = ""  # when a cursor was last loaded
    loads: int = 0  # how many times the cursor was loaded
    since: str = ""  # earliest possible day of a cursor's executions
    utc_time: str = ""  # `executed_at` in UTC, if the log names its zone
    utc_fingerprint: int = 0  # the same in every zone that the log is exported in


# The record type. A cache has one row per cursor, with counters accumulated since it was loaded.
Kind = Literal["log", "audit", "cache"]


class Log(NamedTuple):
    kind: Kind
    executions: list[Execution]
    missing_trails: tuple[str, ...] | None = None  # in a live read, the audit trails that were not granted
