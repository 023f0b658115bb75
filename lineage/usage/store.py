"""Usage counters per source, and the state that prevents counting a query twice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from datetime import date, timedelta
from typing import get_args

from msgspec import Struct, field

from lineage.digests import compute_digest
from lineage.usage.counters import Usage, UsageCounters
from lineage.usage.cursors import Cursors, compute_cursor_deltas
from lineage.usage.duplicates import DuplicateIndex, remove_duplicates, retain_newest_statements
from lineage.usage.executions import Execution, Kind, Log, LoggedStatement
from lineage.usage.log_spans import Spans, select_new_rows
from lineage.usage.read_sets import ReadSet, ReadSetAnalyzer

RECENT_DAYS = 30
MAX_DEFERRED_STATEMENTS = 2_000


class DeferredStatement(Struct, array_like=True):
    """A statement that references a table which no source has defined yet."""

    statement: LoggedStatement
    usage: Usage
    counted: set[str]


class SourceUsage(Struct):
    """The persisted usage of one source. `field(name=...)` gives the key that workspaces store."""

    kinds: set[str] = set()
    total: UsageCounters = field(default_factory=UsageCounters)
    untraced: int = 0  # queries of which only the tables are known
    lost: int = 0  # queries that referenced an unknown table and could not be deferred
    usages: dict[str, Usage] = field(default_factory=dict, name="uses")  # by the id of a table or field
    # By table: the number of queries with an unresolved name that may refer to it.
    ambiguous_counts: dict[str, int] = field(default_factory=dict, name="doubts")
    deferred: list[DeferredStatement] = field(default_factory=list, name="waiting")
    spans: Spans = {}
    cursors: Cursors = {}
    duplicates: DuplicateIndex = field(default_factory=dict, name="twins")
    missing_trails: tuple[str, ...] = ()  # the audit trails that its last read was not granted

    def add_reads(self, read_set: ReadSet, usage: Usage, counted: Set[str] = frozenset()) -> None:
        for ids, through_views in ((read_set.named, False), (read_set.via_views, True)):
            for object_id in ids - counted:
                (self.usages.get(object_id) or self.usages.setdefault(object_id, Usage())).add_usage(
                    usage, through_views
                )


class UsageStore:
    def __init__(self, source_usages: dict[str, SourceUsage]) -> None:
        self.sources = source_usages
        self._pending: dict[tuple[str, Kind], list[Execution]] = defaultdict(list)  # by source and kind

    @property
    def has_pending(self) -> bool:
        return any(self._pending.values())

    def add_log(self, source: str, log: Log) -> None:
        """Queue the executions of `log` that no source has reported before."""
        source_usage, source_usages = self.sources.setdefault(source, SourceUsage()), self.sources.values()
        source_usage.kinds.add(log.kind)
        if log.missing_trails is not None:
            source_usage.missing_trails = log.missing_trails
        pending_rows = self._pending[source, log.kind]
        if log.kind == "cache":
            pending_rows += compute_cursor_deltas(
                log.executions, source_usage.cursors, [other_source.cursors for other_source in source_usages]
            )
        else:
            pending_rows += select_new_rows(
                log.executions, source_usage.spans, [other_source.spans for other_source in source_usages]
            )

    def remove_source(self, source: str) -> None:
        self.sources.pop(source, None)
        for kind in get_args(Kind):
            self._pending.pop((source, kind), None)

    def rename_ids(self, ids: Mapping[str, str]) -> None:
        for source_usage in self.sources.values():
            for old_id, usage in [
                (old_id, source_usage.usages.pop(old_id))
                for old_id in sorted(ids.keys() & source_usage.usages.keys())
            ]:
                source_usage.usages.setdefault(ids[old_id], Usage()).add_usage(usage)
            source_usage.ambiguous_counts = {
                ids.get(table, table): count for table, count in source_usage.ambiguous_counts.items()
            }
            for deferred_statement in source_usage.deferred:
                deferred_statement.counted = {
                    ids.get(old_id, old_id) for old_id in deferred_statement.counted
                }

    def count_pending_executions(self, analyzer: ReadSetAnalyzer) -> None:
        times = [source_usage.total.last_read for source_usage in self.sources.values()]
        times += (max(row.executed_at for row in rows) for rows in self._pending.values() if rows)
        last_day = max(times, default="")[:10]
        since = last_day and str(date.fromisoformat(last_day) - timedelta(RECENT_DAYS - 1))
        usages: dict[str, dict[LoggedStatement, Usage]] = {
            source: defaultdict(Usage) for source in self.sources
        }
        for kind in get_args(Kind):  # logs first, since they have more detail per execution
            for source in self.sources:
                for statement, rows in self._pop_pending_executions(source, kind, analyzer):
                    usages[source][statement].add_executions(rows, since)
        for source, source_usage in self.sources.items():
            source_usage.duplicates = retain_newest_statements(source_usage.duplicates)
            _count_deferred_statements(source_usage, analyzer)
            _count_new_statements(source_usage, usages[source], analyzer)
            for usage in (
                *source_usage.usages.values(),
                *(deferred_statement.usage for deferred_statement in source_usage.deferred),
            ):
                usage.by_day = {day: reads for day, reads in usage.by_day.items() if day >= since}

    def _pop_pending_executions(
        self, source: str, kind: Kind, analyzer: ReadSetAnalyzer
    ) -> Iterator[tuple[LoggedStatement, list[Execution]]]:
        """Yield, by statement, the pending executions that no record of another kind has reported."""
        by_statement = defaultdict(list)
        for row in self._pending.pop((source, kind), ()):
            by_statement[row.statement].append(row)
        source_duplicates, all_sources = (
            self.sources[source].duplicates,
            [source_usage.duplicates for source_usage in self.sources.values()],
        )
        for statement, rows in by_statement.items():
            key = compute_digest((statement.text, analyzer.get_for_statement(statement).named))[:8].hex()
            if unique_rows := remove_duplicates(rows, key, kind, source_duplicates, all_sources):
                yield statement, unique_rows


def _count_deferred_statements(source_usage: SourceUsage, analyzer: ReadSetAnalyzer) -> None:
    for deferred_statement in source_usage.deferred:
        read_set = analyzer.get_for_statement(deferred_statement.statement)
        source_usage.add_reads(read_set, deferred_statement.usage, deferred_statement.counted)
        deferred_statement.counted |= read_set.named | read_set.via_views
    source_usage.deferred = [
        deferred_statement
        for deferred_statement in source_usage.deferred
        if analyzer.get_for_statement(deferred_statement.statement).has_unresolved_tables
    ]


def _count_new_statements(
    source_usage: SourceUsage, usages: Mapping[LoggedStatement, Usage], analyzer: ReadSetAnalyzer
) -> None:
    deferred = {
        deferred_statement.statement: deferred_statement for deferred_statement in source_usage.deferred
    }
    usage_by_read_set: dict[ReadSet, Usage] = defaultdict(Usage)
    for statement, usage in usages.items():
        read_set = analyzer.get_for_statement(statement)
        usage_by_read_set[read_set].add_usage(usage)
        if read_set.has_unresolved_tables and read_set.is_safe_to_store:
            counted = set(read_set.named | read_set.via_views)
            deferred.setdefault(statement, DeferredStatement(statement, Usage(), counted)).usage.add_usage(
                usage
            )
        elif read_set.has_unresolved_tables:
            source_usage.lost += usage.compute_total().reads
    ambiguous_counts = Counter(source_usage.ambiguous_counts)
    for read_set, usage in usage_by_read_set.items():
        source_usage.add_reads(read_set, usage)
        source_usage.total.add_counters(total := usage.compute_total())
        source_usage.untraced += 0 if read_set.is_traced else total.reads
        ambiguous_counts.update(dict.fromkeys(read_set.ambiguous, total.reads))
    source_usage.ambiguous_counts = dict(ambiguous_counts)
    statements_by_age = sorted(
        deferred.values(),
        key=lambda deferred_statement: (
            deferred_statement.usage.compute_total().last_read,
            deferred_statement.statement,
        ),
    )
    source_usage.deferred = statements_by_age[-MAX_DEFERRED_STATEMENTS:]
    source_usage.lost += sum(
        deferred_statement.usage.compute_total().reads
        for deferred_statement in statements_by_age[:-MAX_DEFERRED_STATEMENTS]
    )
