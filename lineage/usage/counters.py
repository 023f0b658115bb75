"""Sums of executions."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from lineage.usage.executions import Execution


class UsageCounters(Struct, array_like=True, gc=False):
    """Its fields are the properties of QUERIED."""

    reads: int = 0
    through_views: int = 0
    first_read: str = ""
    last_read: str = ""
    seconds: float | None = None
    result_rows: int | None = None
    result_bytes: int | None = None

    def add_counters(self, other: UsageCounters, through_views: bool = False) -> None:
        self.reads += other.reads
        self.through_views += other.reads if through_views else other.through_views
        if other.first_read and not "" < self.first_read < other.first_read:
            self.first_read = other.first_read
        if other.last_read > self.last_read:
            self.last_read = other.last_read
        self.seconds = _add_optional_amounts(self.seconds, other.seconds)
        self.result_rows = _add_optional_amounts(self.result_rows, other.result_rows)
        self.result_bytes = _add_optional_amounts(self.result_bytes, other.result_bytes)


class Usage(Struct, array_like=True):
    """The usage of a statement, table or field."""

    by_user: dict[str, UsageCounters] = {}
    by_day: dict[str, int] = {}  # only the recent ones are kept

    def add_executions(self, rows: Iterable[Execution], since: str) -> None:
        by_user = defaultdict(list)
        for row in rows:
            by_user[row.user].append(row)
            if row.executed_at and (day := row.executed_at[:10]) >= since:
                self.by_day[day] = self.by_day.get(day, 0) + row.count
        for user, user_rows in by_user.items():
            self._get_user_counters(user).add_counters(_sum_executions(user_rows))

    def add_usage(self, other: Usage, through_views: bool = False) -> None:
        for user, counters in other.by_user.items():
            self._get_user_counters(user).add_counters(counters, through_views)
        for day, reads in other.by_day.items():
            self.by_day[day] = self.by_day.get(day, 0) + reads

    def compute_total(self) -> UsageCounters:
        total = UsageCounters()
        for counters in self.by_user.values():
            total.add_counters(counters)
        return total

    def _get_user_counters(self, user: str) -> UsageCounters:
        return self.by_user.get(user) or self.by_user.setdefault(user, UsageCounters())


def _sum_executions(rows: list[Execution]) -> UsageCounters:
    times = [row.executed_at for row in rows if row.executed_at] or [""]
    return UsageCounters(
        reads=sum([row.count for row in rows]),
        first_read=min(times),
        last_read=max(times),
        seconds=_sum_known_amounts([row.seconds for row in rows if row.seconds is not None]),
        result_rows=_sum_known_amounts([row.rows for row in rows if row.rows is not None]),
        result_bytes=_sum_known_amounts([row.size for row in rows if row.size is not None]),
    )


def _sum_known_amounts[N: (int, float)](amounts: list[N]) -> N | None:
    return sum(amounts) if amounts else None


def _add_optional_amounts[N: (int, float)](left: N | None, right: N | None) -> N | None:
    return right if left is None else left if right is None else left + right
