"""The load order section of the configuration."""

from collections.abc import Iterable

from msgspec import Struct

from lineage.wildcards import compile_pattern


class Accepted(Struct, frozen=True, forbid_unknown_fields=True):
    """A dependency to ignore. An omitted field matches anything."""

    job: str = "*"  # the job that runs too early
    needs: str = "*"  # the job that it would have to wait for
    table: str = "*"
    why: str = ""


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    accepted: tuple[Accepted, ...] = ()
    log_tables: tuple[str, ...] = ()  # tables that create no dependencies
    data_tables: tuple[str, ...] = ()  # tables that create dependencies even if classified as logs
    skip: tuple[str, ...] = ()  # jobs to exclude, with the jobs that they run
    whole: tuple[str, ...] = ()  # workflows that a plan never splits
    split: tuple[str, ...] = ()  # workflows that a plan splits although by default it would not
    same_time_zone: bool = False  # all run logs are in one time zone


def matches_any_pattern(patterns: Iterable[str], *names: str) -> bool:
    """Return whether any of `patterns` matches any of `names`, ignoring case.

    A pattern matches a whole name, or the suffix of an id after any `.`, `/` or `:`.
    """
    return any(
        compile_pattern(pattern.strip(), allow_suffix=True).match(name)
        for pattern in patterns
        for name in names
    )
