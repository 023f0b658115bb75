"""Pairs the read and the write of each load's own watermark, whose keys need not be literals.

A load that filters its rows by a column, and stores a value of those same rows in it, uses one row for both.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence

from lineage.row_keys import parse_literals
from lineage.sharing.row_selection import Keys, RowSelection


class Watermarks:
    def __init__(
        self,
        writers: Sequence[RowSelection],
        consumers: Sequence[RowSelection],
        find_own_writers: Callable[[RowSelection], Container[RowSelection]],
        get_updated_columns: Callable[[], Container[str]],
    ) -> None:
        # A key that is no literal stands for the row of one job, and so is comparable only among these.
        self.keys: dict[RowSelection, Keys] = defaultdict(dict)
        self.literal_keys: dict[RowSelection, Keys] = defaultdict(dict)  # of writers
        markers = [writer for writer in writers if writer.marker_columns]
        if len({writer.access.job.id for writer in markers}) < 2:
            return
        for reader, writer in _iter_pairs(markers, consumers, find_own_writers):
            for column in reader.operands.keys() - reader.data_columns:
                if column not in get_updated_columns() and (
                    shared := _match_operands(reader, writer, column)
                ):
                    self._add_pair(reader, writer, column, shared)

    def _add_pair(
        self, reader: RowSelection, writer: RowSelection, column: str, shared: frozenset[str]
    ) -> None:
        if literals := parse_literals(shared):
            self.literal_keys[writer][column] = literals.union(self.literal_keys[writer].get(column, ()))
        written = literals or frozenset((f"\n{writer.access.job.id}",))
        self.keys[writer][column] = written.union(self.keys[writer].get(column, ()))
        others = reader.operands[column] - shared
        if (other_literals := parse_literals(others)) or not others:
            self.keys[reader][column] = written.union(other_literals or (), self.keys[reader].get(column, ()))


def _iter_pairs(
    writers: Sequence[RowSelection],
    consumers: Sequence[RowSelection],
    find_own_writers: Callable[[RowSelection], Container[RowSelection]],
) -> Iterator[tuple[RowSelection, RowSelection]]:
    writers_by_source = defaultdict(list)
    for writer in writers:
        for table_id in writer.access.source_ids - {writer.access.target_id}:
            writers_by_source[table_id].append(writer)
    for reader in consumers:
        table_ids = sorted((reader.access.target_id, *reader.access.source_ids))
        for writer in dict.fromkeys(w for table_id in table_ids for w in writers_by_source.get(table_id, ())):
            if writer in find_own_writers(reader) and any(
                column in reader.data_columns - reader.operands.keys()
                and any(field.table in reader.data_tables for field in value.sources)
                for column, value in writer.marker_columns.items()
            ):
                yield reader, writer


def _match_operands(reader: RowSelection, writer: RowSelection, column: str) -> frozenset[str]:
    """Return the operands by which `reader` selects the row that `writer` writes."""
    operands, written = reader.operands[column], writer.find_written_operands(column)
    if not written:
        return operands if writer.id_columns else frozenset()
    if written <= operands:
        return written
    lookup_fields = reader.find_compared_fields(column)  # such as an id that is looked up by name
    return operands if lookup_fields and lookup_fields == writer.find_compared_fields(column) else frozenset()
