"""Tables in which loads each keep their own rows under a key: a tagged work table, a key map, a queue."""

from collections.abc import Callable, Container, Sequence

from lineage.sharing.accesses import Reach
from lineage.sharing.row_selection import RowSelection, can_overlap, is_generated


def compute_partition_reach(
    writers: Sequence[RowSelection],
    readers: Sequence[RowSelection],
    find_own_writers: Callable[[RowSelection], Container[RowSelection]],
) -> Reach:
    columns, reach = _find_key_columns(writers, readers), {}
    for reader in readers if columns else ():
        keys = {column: literals for column, literals in reader.read_keys.items() if column in columns}
        reaching = [writer for writer in writers if can_overlap(keys, writer.written_keys)]
        for column in (column for column in columns if is_generated(reader.operands.get(column))):
            reaching = [
                writer
                for writer in reaching
                if not is_generated((writer.operands | writer.assigned_operands).get(column))
                or writer in find_own_writers(reader)
            ]
        if len(reaching) < len(writers):
            reach[reader.access.interface_id] = frozenset(writer.access.interface_id for writer in reaching)
    return reach


def _find_key_columns(writers: Sequence[RowSelection], readers: Sequence[RowSelection]) -> set[str]:
    """Return the columns by which every load selects rows, and at least two select those that they add.

    Unlike that of a business table, such a reader has the job of the writer or reads the writer's source.
    """
    inserters = [writer for writer in writers if writer.write.operation in ("insert", "merge")]
    if len({writer.access.job.id for writer in inserters}) < 2:
        return set()
    table_id = inserters[0].access.target_id
    loads = [r for r in readers if r.access.target_id != table_id and r.write.operation != "view"]
    columns = {column for writer in inserters for column in writer.write.values}
    for load in loads:
        if not (columns := columns.intersection(load.operands)):
            return set()
    columns.difference_update(*(writer.updated_columns for writer in writers))

    def count_own_readers(column: str) -> int:
        owners = {
            (owner, operands)
            for writer in inserters
            if (operands := writer.assigned_operands.get(column))
            if column in writer.written_keys or is_generated(operands)
            for owner in (writer.access.job.id, *writer.access.source_ids - {table_id})
        }
        return len(
            {
                load.access.job.id
                for load in loads
                for owner in (load.access.job.id, *load.access.source_ids)
                if (owner, load.operands[column]) in owners
            }
        )

    return {column for column in columns if count_own_readers(column) > 1}
