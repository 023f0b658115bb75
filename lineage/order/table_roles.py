"""The tables that impose no load order: logs, side outputs and archive copies."""

import re
from collections import defaultdict
from collections.abc import Iterable

from lineage.order.access_sets import INSERT, MARK, MERGE, UPDATE, Read, ReadWriteSet
from lineage.order.job_graph import JobGraph
from lineage.order.rules import Rules, matches_any_pattern
from lineage.sharing.control_tables import MIN_LOGGING_LOADS

_ARCHIVE_WORDS = {"ARCH", "ARCHIVE", "BACKUP", "BAK", "BCK", "BKP", "PREV", "PREVIOUS", "PRIOR", "YESTERDAY"}
_COPY_WORDS = _ARCHIVE_WORDS | {"OLD", "HIST", "HISTORY", "SNAP", "SNAPSHOT", "LAST"}


def find_log_tables(job_graph: JobGraph, access_sets: Iterable[ReadWriteSet], rules: Rules) -> set[str]:
    """Return the control tables that loads write, as corrected by `rules`."""
    return {
        table
        for table in {table for access_set in access_sets for table in access_set.effects}
        if matches_any_pattern(rules.log_tables, table)
        or (table in job_graph.control_tables and not matches_any_pattern(rules.data_tables, table))
    }


def find_side_outputs(job_graph: JobGraph, access_sets: Iterable[ReadWriteSet], rules: Rules) -> set[str]:
    """Return the tables that several loads insert into beside other targets, and that no other load reads.

    The order of those inserts does not matter. If the loads read the table, they must be many, and insert no
    other table's rows. `access_sets` has one item per load.
    """
    appenders = defaultdict(list)
    excluded = job_graph.data_tables.union(*job_graph.parents.values())
    read_tables = set[str]()
    for access_set in access_sets:
        excluded.update(access_set.reads.keys() - access_set.effects.keys())
        read_tables.update(
            access_set.reads, access_set.self_reads, access_set.get_tables(MERGE | UPDATE | MARK)
        )
        for table, effect in access_set.effects.items():
            if effect == INSERT and len(access_set.effects) > 1:
                appenders[table].append(access_set)
    return {
        table
        for table, loads in appenders.items()
        if table not in excluded and not matches_any_pattern(rules.data_tables, table)
        if (len(loads) > 1 and table not in read_tables)
        or sum(table not in load.derived_tables for load in loads) >= MIN_LOGGING_LOADS
    }


def reads_previous_state(job_graph: JobGraph, job_name: str, table: str, read: Read) -> bool:
    """Return whether `read` intentionally precedes the load of `table`, as an archive copy does."""
    table_words, target_words = (
        set(_split_words(job_graph.table_names[table_id])) for table_id in (table, read.write.target)
    )
    if (target_words - table_words) & _COPY_WORDS and table_words <= target_words:
        return True
    return len(read.write.sources) == 1 and bool(
        ((target_words | set(_split_words(job_name))) - table_words) & _ARCHIVE_WORDS
    )


def _split_words(name: str) -> list[str]:
    return re.findall("[A-Z0-9]+", name.upper())
