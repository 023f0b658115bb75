"""What the workspace stores for row traces: one record per table, with the writes that fill it.

`TraceStep` is what a trace returns.
"""

from typing import Literal, NamedTuple

from msgspec import Struct

from lineage.analysis import TableKind, WriteOperation
from lineage.row_logic import RowLogic

Precision = Literal["exact", "superset", "none"]


class ColumnRecord(Struct, frozen=True, array_like=True, gc=False):
    name: str
    type: str = ""
    is_key: bool = False  # part of a primary key that the database enforces
    is_nullable: bool = True
    is_positional: bool = True  # included in `*`, in this position
    is_virtual: bool = False


class LogicRecord(Struct, frozen=True, array_like=True):
    logic: RowLogic  # without its `TableRef`s
    table_ids: dict[str, str]  # by table key
    indirect_table_ids: tuple[str, ...] = ()
    unused_table_ids: tuple[str, ...] = ()


class WriteRecord(Struct, frozen=True, omit_defaults=True):
    interface_id: str
    job_id: str
    operation: WriteOperation
    stage: int = 0
    fields: tuple[str, ...] = ()
    source_ids: tuple[str, ...] = ()
    logic: tuple[LogicRecord, ...] = ()
    deletes_all_rows: bool = False
    is_part_of_insert: bool = False  # a row trigger or a virtual column
    filled_slice: str = ""
    read_slices: tuple[str, ...] = ()  # as `Interface.reads_slices`
    # The fields that each source supplies, if `logic` does not show all sources. Others are only conditions.
    fields_by_source: dict[str, tuple[str, ...]] | None = None
    is_database_code: bool = False  # so an alias of another table's is a database link


class TableRecord(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    schema: str = ""
    system: str = ""
    alias: str = ""  # the unresolved link, connection or logical schema through which it is reached
    kind: TableKind = "table"
    role: str = ""  # "control" or "work"
    is_temporary: bool = False
    has_unknown_columns: bool = False
    aliases: tuple[str, ...] = ()
    columns: tuple[ColumnRecord, ...] = ()
    writes: tuple[WriteRecord, ...] = ()
    has_findings: bool = False  # that may hide a load

    @property
    def key(self) -> frozenset[str]:
        return frozenset(column.name for column in self.columns if column.is_key)


class TraceStep(NamedTuple):
    distance: int
    table: str
    interface: str  # those that read the table, one per line
    precision: Precision
    reason: str
    sql: str
