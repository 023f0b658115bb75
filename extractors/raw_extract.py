"""Raw tables: a source's metadata as text, with secrets removed, in the same form from every reader."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import ClassVar

from msgspec import Raw, Struct
from msgspec.structs import replace

from extractors.packing import pack_rows, unpack_rows
from lineage.digests import compute_digest


class Row(Struct, frozen=True, omit_defaults=True, rename="upper", gc=False):
    """A row of a raw table. Each field is a column: `name: str = ""`, since Oracle's NULL is ''."""

    TABLE: ClassVar[str]
    IS_SHARED: ClassVar[bool] = False  # several tools have this table
    IS_LOG: ClassVar[bool] = False  # a log may shrink between runs without indicating a problem


# By table name. A row is a `Row`, or a dict of text by upper-case column name.
RawTables = Mapping[str, Iterable[Row | Mapping[str, str]]]
_NO_ROWS = pack_rows(())


class RawExtract(Struct, frozen=True):
    """The raw tables of one file, CSV directory or connection. Its ids are local to it."""

    tool: str
    origin: str  # as users know it: a path, "exports.zip/MAP_Load.xml", a configured source's name
    tables: dict[str, bytes]  # packed, so that a table is decoded only on demand
    digest: bytes
    source: str = ""
    system: str = ""  # where its code runs, if the configuration says
    schema: str = ""
    proposed: bool = False  # a proposal of `headwater check`; it overrides all other definitions
    guessed_encodings: dict[str, str] = {}  # by file name

    def unpack_rows[R: Row](self, row_type: type[R]) -> list[R]:
        """Unpack one table; this is not cached. A table or column that is absent is empty."""
        packed = self.tables.get(row_type.TABLE)
        return unpack_rows(packed, row_type) if packed else []

    def has_table(self, row_type: type[Row]) -> bool:
        return row_type.TABLE in self.tables

    def count_rows(self) -> dict[str, int]:
        return {name: len(unpack_rows(packed, Raw)) for name, packed in self.tables.items()}


def build_extract(tool: str, origin: str, tables: RawTables) -> RawExtract:
    packed = {name: rows for name, table in sorted(tables.items()) if (rows := pack_rows(table)) != _NO_ROWS}
    return RawExtract(tool, origin, packed, compute_tables_digest(packed))


def compute_tables_digest(tables: Mapping[str, bytes]) -> bytes:
    # Table by table, since `compute_digest` copies what it is given.
    return compute_digest({name: sha256(rows).digest() for name, rows in sorted(tables.items())})


def replace_rows(extract: RawExtract, row_type: type[Row], new_rows: Sequence[Row]) -> RawExtract:
    """Return `extract` with `new_rows` in place of its table of `row_type`, if it has that table."""
    if not extract.has_table(row_type):
        return extract
    tables = {name: packed for name, packed in extract.tables.items() if name != row_type.TABLE}
    if new_rows:
        tables[row_type.TABLE] = pack_rows(new_rows)
    content = compute_digest((extract.digest, row_type.TABLE, tables.get(row_type.TABLE, b"")))
    return replace(extract, tables=tables, digest=content)
