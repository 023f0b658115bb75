"""Decides which way EXCHANGE PARTITION moves rows. It swaps two segments, of which one is usually empty."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from lineage.analysis import DefinitionAuthority, Job, StarCopy, Write
from lineage.builder.table_node import TableNode
from lineage.builder.tables import TableIndex
from lineage.column_lineage import read_field
from lineage.identity import FieldRef


def orient_exchanges(jobs: Sequence[Job], tables: TableIndex) -> list[Job]:
    """The analyzer traces each exchange into the partitioned table; reverse those that move rows out."""
    if not any(_is_exchange(write) for job in jobs for write in job.writes):
        return list(jobs)
    producer_ids: dict[TableNode, set[str]] = {}
    for job in jobs:
        for write in filter(_adds_rows, job.writes):
            producer_ids.setdefault(tables[write.target], set()).add(job.id)
    return [
        replace(job, writes=tuple(_iter_oriented_writes(job, producer_ids, tables)))
        if any(map(_is_exchange, job.writes))
        else job
        for job in jobs
    ]


def _iter_oriented_writes(
    job: Job, producer_ids: dict[TableNode, set[str]], tables: TableIndex
) -> Iterator[Write]:
    has_rows: dict[TableNode, bool] = {}  # after the job's earlier writes
    has_untraced_code = any(finding.hides == "tables" for finding in job.findings)
    for index, write in enumerate(job.writes):
        if not _is_exchange(write):
            if _adds_rows(write) or _removes_all_rows(write):
                has_rows[tables[write.target]] = _adds_rows(write)
            yield write
            continue
        node = tables[min(write.tables)]
        producers = producer_ids.get(node, set())
        if node in has_rows:
            has_other_producer = bool(producers - {job.id})
            moves_out = not (has_rows[node] or (has_other_producer and job.calls))
            moves_out |= _is_read_next(job.writes[index + 1 :], node, tables)
            moves_in = has_rows[node] or has_other_producer or has_untraced_code
        elif not producers and _drops_partition(job.writes[index + 1 :], write):
            moves_out, moves_in = True, False
        else:  # a table that a script creates and nothing fills is empty, unless an unknown loader fills it
            is_from_script = any(table.authority is DefinitionAuthority.SCRIPT for table in node.definitions)
            moves_out, moves_in = is_from_script and not producers, True
        if moves_in:
            yield write
        if moves_out:
            has_rows[node] = True
            yield _reverse_exchange(write)


def _is_exchange(write: Write) -> bool:
    return bool(write.partition) and len(write.tables) == 1


def _is_read_next(writes: Sequence[Write], node: TableNode, tables: TableIndex) -> bool:
    """Whether one of `writes` takes values from `node` before any writes or exchanges it."""
    for write in writes:
        sources = {tables[field.table] for value in write.values.values() for field in value.sources}
        sources.update(tables[table] for star in write.stars for table in star.tables)
        if tables[write.target] is node or (_is_exchange(write) and node in sources):
            return False
        if node in sources:
            return True
    return False


def _drops_partition(writes: Sequence[Write], exchange: Write) -> bool:
    dropped = ((write.target, write.partition) for write in writes if write.operation == "delete")
    return (exchange.target, exchange.partition) in dropped


def _adds_rows(write: Write) -> bool:
    return write.operation not in ("delete", "update") and not write.is_empty


def _removes_all_rows(write: Write) -> bool:
    if write.operation == "delete":
        return not (write.conditions or write.is_empty)
    return write.is_empty and write.operation in ("create", "replace")


def _reverse_exchange(write: Write) -> Write:
    values = {
        source.name: read_field(FieldRef(write.target, name), name)
        for name, value in write.values.items()
        for source in value.sources
    }
    return replace(
        write,
        target=min(write.tables),
        values=values,
        tables=frozenset((write.target,)),
        stars=(StarCopy((write.target,), "position"),) if write.stars else (),
    )
