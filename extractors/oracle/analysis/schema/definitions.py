"""Builds each table's definition by replaying the rows that create and alter it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.analysis.context import OracleContext
from extractors.oracle.analysis.schema.columns import build_column
from extractors.raw_extract import RawExtract
from lineage.analysis import ColumnDefinition, DefinitionAuthority, ForeignKey, TableDefinition, TableKind
from lineage.digests import compute_digest
from lineage.identity import UNKNOWN_NAMESPACE, Namespace, TableRef


class KeyConstraint(NamedTuple):
    """A primary key, or with a parent, a foreign one."""

    name: str
    columns: tuple[str, ...]
    parent: TableRef | None = None
    parent_columns: tuple[str, ...] = ()


class TableCreation(NamedTuple):
    kind: TableKind
    query: str = ""
    default_namespace: Namespace = UNKNOWN_NAMESPACE  # where the query runs
    is_temporary: bool = False
    selected_names: str = ""  # the query's `file_columns`


class ColumnList(NamedTuple):
    """The columns that one statement, or a dictionary, gives one table."""

    columns: list[rows.TableColumn]


TableChange = rows.TableComment | rows.ColumnComment | rows.Alteration | rows.ExternalTable
SchemaChange = KeyConstraint | ColumnList | TableChange


class DdlEvent(NamedTuple):
    order: int
    table: TableRef
    action: TableCreation | SchemaChange


@dataclass(eq=False)
class TableBuilder:
    ref: TableRef
    kind: TableKind = "table"
    query: str = ""
    default_namespace: Namespace = UNKNOWN_NAMESPACE
    selected_names: str = ""
    comment: str = ""
    columns: dict[str, ColumnDefinition] = field(default_factory=dict)
    keys: dict[str, KeyConstraint] = field(default_factory=dict)
    # to apply again, once a query has given columns
    changes: list[SchemaChange] = field(default_factory=list)
    query_columns: tuple[ColumnDefinition, ...] = ()  # as of its creation, where that makes a difference
    column_renames: list[tuple[str, str]] = field(default_factory=list)
    change_count: int = 0
    origin: str = ""  # of the extract that creates it
    creation_order: int = 0
    has_column_list: bool = True
    is_temporary: bool = False
    is_dropped: bool = False  # by a later statement of the file that creates it

    def apply_change(self, change: SchemaChange) -> None:
        self.change_count += 1
        if not self.has_column_list:
            self.changes.append(change)
        if isinstance(change, ColumnList):
            for row in change.columns:
                new_column = build_column(row, self.columns.get(row.column_name))
                self.columns[new_column.name] = new_column
        elif isinstance(change, rows.ColumnComment):
            if column := self.columns.get(change.column_name):
                self.columns[column.name] = replace(column, comment=change.comments)
        elif isinstance(change, rows.TableComment):
            self.comment = change.comments
        elif isinstance(change, KeyConstraint):
            self.keys[change.name] = change
        elif isinstance(change, rows.ExternalTable):
            self.kind = "external table"
        else:
            self._apply_alteration(change)

    def create_snapshot(self) -> TableBuilder:
        snapshot = copy(self)
        snapshot.columns, snapshot.keys = dict(self.columns), dict(self.keys)
        snapshot.changes, snapshot.column_renames = list(self.changes), list(self.column_renames)
        return snapshot

    def get_shape(self) -> object:
        """Return a value that changes whenever the names or positions of the columns may have."""
        columns = [(column.name, column.invisible) for column in self.columns.values()]
        drop_count = sum(
            isinstance(change, rows.Alteration) and change.action == "drop column" for change in self.changes
        )
        return self.query, columns, drop_count, len(self.column_renames)

    def list_columns(self) -> tuple[ColumnDefinition, ...]:
        if not (primary := self.get_primary_key()):
            return tuple(self.columns.values())
        return tuple(
            replace(column, is_key=True, nullable=False) if name in primary else column
            for name, column in self.columns.items()
        )

    def get_primary_key(self) -> tuple[str, ...]:
        return next((key.columns for key in self.keys.values() if not key.parent), ())

    def build_definition(self, authority: DefinitionAuthority) -> TableDefinition:
        foreign_keys = tuple(
            ForeignKey("" if name.startswith("SYS_C") else name, key.parent, key.columns, key.parent_columns)
            for name, key in sorted(self.keys.items())
            if key.parent
        )
        columns = self.list_columns() if self.has_column_list else ()
        # The catalog tells definitions apart by their queries, so the query must show all that shapes it.
        query = (
            ""
            if columns or not self.query
            else f"{self.query}\n-- {compute_digest((self.default_namespace, self.changes)).hex()}"
        )
        modified_names = {change.name for change in self.changes if isinstance(change, rows.Alteration)}
        return TableDefinition(
            self.ref,
            self.kind,
            columns,
            self.comment,
            foreign_keys,
            authority=authority,
            query=query,
            is_temporary=self.is_temporary,
            added_columns=tuple(c for c in self.columns.values() if query and c.name not in modified_names),
        )

    def _apply_alteration(self, change: rows.Alteration) -> None:
        old, new = change.name, change.new_name
        if change.action == "drop":
            self.is_dropped = True
        elif change.action == "drop constraint":
            self.keys = {name: key for name, key in self.keys.items() if name != old and (old or key.parent)}
        elif change.action == "drop column":
            self.columns.pop(old, None)
            self.keys = {name: key for name, key in self.keys.items() if old not in key.columns}
        elif change.action == "rename column" and new not in self.columns:
            self.column_renames.append((old, new))
            renamed = (replace(c, name=new) if c.name == old else c for c in self.columns.values())
            self.columns = {column.name: column for column in renamed}
            for name, key in self.keys.items():
                self.keys[name] = key._replace(columns=tuple(new if c == old else c for c in key.columns))


class SchemaBuilder:
    """The tables of a dictionary or a script sequence, after the events applied so far."""

    def __init__(self) -> None:
        self.tables: dict[TableRef, TableBuilder] = {}
        self._refs_by_name: dict[str, set[TableRef]] = defaultdict(set)

    def apply_event(self, event: DdlEvent, origin: str) -> TableBuilder | None:
        """Return the builder that `event`, of the extract `origin`, created or changed."""
        order, ref, action = event
        if isinstance(action, TableCreation):
            prebuilt = self.tables.get(ref) if action.kind == "materialized view" else None
            builder = prebuilt or TableBuilder(
                ref, origin=origin, creation_order=order, has_column_list=not action.query
            )
            builder.is_dropped = False
            (
                builder.kind,
                builder.query,
                builder.default_namespace,
                builder.is_temporary,
                builder.selected_names,
            ) = action
            return self._add_table(builder)
        if not (existing := self.find_table(ref)):
            if not is_rename(action):
                return None
            existing = TableBuilder(
                ref,
                query=f"SELECT * FROM {quote_table_name(ref)}",
                default_namespace=ref.namespace,
                has_column_list=False,
            )
        if isinstance(action, rows.Alteration) and action.action == "rename":
            renamed = existing.create_snapshot()
            renamed.origin = origin
            renamed.ref, renamed.creation_order = TableRef(existing.ref.namespace, action.new_name), order
            return self._add_table(renamed)
        # A block that drops and creates a table does so in that order.
        if is_drop(action) and (origin != existing.origin or order == existing.creation_order):
            return None
        if isinstance(action, ColumnList) and (origin, order) == (existing.origin, existing.creation_order):
            existing.has_column_list = True
        existing.apply_change(action)
        return existing

    def _add_table(self, builder: TableBuilder) -> TableBuilder:
        self.tables[builder.ref] = builder
        self._refs_by_name[builder.ref.name].add(builder.ref)
        return builder

    def find_table(self, ref: TableRef) -> TableBuilder | None:
        if ref in self.tables:
            return self.tables[ref]
        matches = find_matching_refs(ref, self._refs_by_name.get(ref.name, ()))
        return self.tables[matches[0]] if matches else None


def find_matching_refs(ref: TableRef, others: Iterable[TableRef]) -> list[TableRef]:
    """Return the `others` in the schema of `ref`, else the only one in a compatible namespace."""
    possible = sorted({other for other in others if other.namespace.is_compatible_with(ref.namespace)})
    same = [other for other in possible if other.namespace.schema == ref.namespace.schema]
    return same or (possible if len(possible) == 1 else [])


def quote_table_name(ref: TableRef) -> str:
    return ".".join(f'"{part}"' for part in (ref.namespace.schema, ref.name) if part)


def list_ddl_events(extract: RawExtract, context: OracleContext) -> list[DdlEvent]:
    """In the order of a file's statements. Within one, and in a dictionary, creation comes first."""
    changes: list[TableChange] = [
        *extract.unpack_rows(rows.TableComment),
        *extract.unpack_rows(rows.ColumnComment),
        *extract.unpack_rows(rows.ExternalTable),
    ]
    events = (
        *_iter_creation_events(extract, context),
        *_iter_change_events(extract.unpack_rows(rows.Alteration), context),
        *_iter_column_events(extract, context),
        *_iter_change_events(changes, context),
        *_iter_key_events(extract, context),
    )
    return sorted(events, key=lambda event: event.order)


def _iter_creation_events(extract: RawExtract, context: OracleContext) -> Iterator[DdlEvent]:
    for table in extract.unpack_rows(rows.DbaTable):
        creation = TableCreation(
            "table",
            table.file_query,
            context.get_namespace(table.file_schema),
            table.temporary == "Y",
            table.file_columns,
        )
        yield DdlEvent(table.order, context.build_table_ref(table.owner, table.table_name), creation)
    for view in extract.unpack_rows(rows.DbaView):
        ref = context.build_table_ref(view.owner, view.view_name)
        yield DdlEvent(
            view.order, ref, TableCreation("view", view.text, ref.namespace, selected_names=view.file_columns)
        )
    for stored in extract.unpack_rows(rows.MaterializedView):
        ref = context.build_table_ref(stored.owner, stored.mview_name)
        yield DdlEvent(
            stored.order,
            ref,
            TableCreation(
                "materialized view", stored.query, ref.namespace, selected_names=stored.file_columns
            ),
        )


def _iter_change_events(changes: Iterable[TableChange], context: OracleContext) -> Iterator[DdlEvent]:
    return (DdlEvent(row.order, context.build_table_ref(row.owner, row.table_name), row) for row in changes)


def _iter_column_events(extract: RawExtract, context: OracleContext) -> Iterator[DdlEvent]:
    by_table: dict[tuple[str, str, str], list[rows.TableColumn]] = defaultdict(list)
    for row in extract.unpack_rows(rows.TableColumn):
        by_table[row.owner, row.table_name, row.file_order].append(row)
    for (owner, table, _), items in by_table.items():
        in_order = items if context.is_file else sorted(items, key=_get_column_sort_key)
        yield DdlEvent(items[0].order, context.build_table_ref(owner, table), ColumnList(in_order))


def _iter_key_events(extract: RawExtract, context: OracleContext) -> Iterator[DdlEvent]:
    parts: dict[tuple[str, str, int], list[rows.ConstraintColumn]] = defaultdict(list)
    for part in sorted(extract.unpack_rows(rows.ConstraintColumn), key=lambda part: int(part.position or 0)):
        parts[part.owner, part.constraint_name, part.order].append(part)
    constraints = extract.unpack_rows(rows.DbaConstraint)
    tables = {(row.owner, row.constraint_name): row.table_name for row in constraints}
    for row in constraints:
        key_columns = parts[row.owner, row.constraint_name, row.order]
        key = KeyConstraint(row.constraint_name, tuple(part.column_name for part in key_columns))
        if parent := row.file_r_table or tables.get((row.r_owner, row.r_constraint_name)):
            parent_columns = [part.file_r_column for part in key_columns if part.file_r_column] or [
                part.column_name for part in parts.get((row.r_owner, row.r_constraint_name, 0), ())
            ]
            key = key._replace(
                parent=context.build_table_ref(row.r_owner, parent), parent_columns=tuple(parent_columns)
            )
        if key.parent or row.constraint_type == "P":
            yield DdlEvent(row.order, context.build_table_ref(row.owner, row.table_name), key)


def is_drop(action: TableCreation | SchemaChange) -> bool:
    return isinstance(action, rows.Alteration) and action.action == "drop"


def is_rename(action: TableCreation | SchemaChange) -> bool:
    return isinstance(action, rows.Alteration) and action.action == "rename"


def _get_column_sort_key(column: rows.TableColumn) -> tuple[bool, int]:
    """An invisible column has no COLUMN_ID."""
    return not column.column_id, int(column.column_id or 0)
