"""Distinguishes full reloads from incremental loads."""

from collections import defaultdict
from collections.abc import Sequence

from lineage.analysis import Job, Write
from lineage.builder.table_node import TableNode
from lineage.builder.tables import TableIndex


def find_reloads(loads: Sequence[tuple[str, Job, Write]], tables: TableIndex) -> dict[str, set[str]]:
    """Return the interfaces in `loads` whose target is emptied before they run, by id.

    Each has the ids of the tables that decide whether that happens, such as an enclosing loop's.

    A TRUNCATE in any job is taken to precede a plain INSERT. It precedes a MERGE only in the same job.
    CREATE TABLE AS is a reload unless another job maintains the table afterwards.
    """
    emptying_jobs, writing_jobs = defaultdict(set), defaultdict(set)
    guards: dict[TableNode, set[str]] = {}
    for _, job, write in loads:
        if write.operation == "replace" or (write.operation == "delete" and _deletes_all_rows(write)):
            node, own_guards = tables[write.target], _get_guard_ids(write, tables)
            emptying_jobs[node].add(job.id)
            guards[node] = guards.get(node, own_guards) & own_guards
        elif write.operation in ("insert", "merge") and job.kind != "script":
            writing_jobs[tables[write.target]].add(job.id)
    reloads = {}
    for interface, job, write in loads:
        node = tables[write.target]
        if write.operation == "create":
            is_reload = writing_jobs[node] <= {job.id} and not (write.is_empty and job.kind == "script")
        elif write.operation in ("insert", "merge"):
            jobs = emptying_jobs[node]
            is_temporary = bool(node.definitions) and node.definitions[0].is_temporary
            is_reload = is_temporary or job.id in jobs or (bool(jobs) and write.operation == "insert")
        else:
            is_reload = write.operation in ("replace", "view")
        if is_reload:
            is_emptied_apart = write.operation in ("insert", "merge")
            reloads[interface] = (
                guards.get(node, set()) if is_emptied_apart else _get_guard_ids(write, tables)
            )
    return reloads


def _get_guard_ids(write: Write, tables: TableIndex) -> set[str]:
    """Return the tables that decide whether `write` empties its target."""
    if write.operation == "delete":
        return {tables[ref].id for ref in write.tables}
    return {tables[ref].id for ref in write.emptying_guards & write.tables}


def _deletes_all_rows(write: Write) -> bool:
    return write.deletes_all_rows or not (write.conditions or write.tables or write.scans or write.partition)
