"""Rows that stay packed until they are used. As objects, a large repository's take ten times the memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice
from typing import Any, cast

from msgspec import Raw, defstruct, msgpack

_BATCH_SIZE = 4096


class PackedRows[T](Collection[T]):
    """Can be iterated repeatedly. Each iteration decodes new objects, one batch at a time."""

    def __init__(self, row_type: Any, rows: Iterable[T] = ()) -> None:
        self._row_type = row_type
        self._batches: list[bytes] = []
        self._open_batch: list[T] = []
        self.extend(rows)

    def extend(self, rows: Iterable[T]) -> None:
        remaining = iter(rows)
        self._open_batch += islice(remaining, _BATCH_SIZE - len(self._open_batch))
        while len(self._open_batch) == _BATCH_SIZE:
            self._batches.append(msgpack.encode(self._open_batch))
            self._open_batch = list(islice(remaining, _BATCH_SIZE))

    def __iter__(self) -> Iterator[T]:
        for batch in self._batches:
            yield from unpack_rows(batch, self._row_type)
        yield from self._open_batch

    def iter_packed_rows(self) -> Iterator[Raw | T]:
        """Yield the rows without decoding them, so that they can be packed as one table."""
        for batch in self._batches:
            yield from unpack_rows(batch, Raw)
        yield from self._open_batch

    def __len__(self) -> int:
        return len(self._batches) * _BATCH_SIZE + len(self._open_batch)

    def __contains__(self, row: object) -> bool:
        return any(row == candidate for candidate in self)


class PackedTable(Collection[dict[str, str]]):
    """A query's result, as a reader passes it to an extractor: text by column name."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        self.columns = tuple(columns)
        self.rows: PackedRows[Sequence[str]] = PackedRows(tuple[str, ...], rows)

    def __iter__(self) -> Iterator[dict[str, str]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, row: object) -> bool:
        return any(row == candidate for candidate in self)


def pack_rows(rows: Iterable[object]) -> bytes:
    return msgpack.encode(list(rows.iter_packed_rows() if isinstance(rows, PackedRows) else rows))


def unpack_rows[T](packed: bytes, row_type: type[T]) -> list[T]:
    rows: list[T] = _get_decoder(cast("Any", row_type)).decode(packed) if packed else []
    return rows


def unpack_column(packed: bytes, column: str) -> list[str]:
    """One column of a packed raw table."""
    return [row.value for row in unpack_rows(packed, _build_projection_type(column.upper()))]


def partition_rows(packed: bytes, keys: Iterable[str]) -> dict[str, bytes]:
    """Partition a packed table by `keys`, which has one key per row."""
    rows = iter(unpack_rows(packed, Raw))
    partitions: dict[str, list[Raw]] = defaultdict(list)
    for key, group in groupby(keys):
        partitions[key] += islice(rows, len(list(group)))
    return {key: msgpack.encode(partition) for key, partition in partitions.items()}


@cache
def _build_projection_type(column: str) -> Any:
    return defstruct("Cell", [("value", str, "")], rename={"value": column}, gc=False)


@cache
def _get_decoder(row_type: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(list[row_type])
