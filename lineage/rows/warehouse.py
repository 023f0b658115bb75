"""The tables upstream of one table, as the relations that each load read."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace as replace_fields
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import rustworkx as rx
from msgspec.structs import replace

from lineage.graphs import compute_distances, find_reachable, group_pairs
from lineage.row_logic import CONDITIONAL_EXECUTION
from lineage.rows.records import ColumnRecord, LogicRecord, TableRecord, WriteRecord
from lineage.rows.retention import (
    ReadTime,
    Retention,
    adds_rows,
    assess_retention,
    get_source_read_time,
    has_partial_delete,
)
from lineage.sql.limits import SqlAnalysisError
from lineage.sql.rows.binding import UPDATED_ROW, QueryBinder, set_outputs
from lineage.sql.rows.data_types import find_conversion
from lineage.sql.rows.expressions import read_column
from lineage.sql.rows.functions import StoredFunctions
from lineage.sql.rows.parsing import format_identifier
from lineage.sql.rows.queries import format_projection
from lineage.sql.rows.relations import (
    BlockSource,
    Column,
    OpaqueRelation,
    Relation,
    SelectBlock,
    TableRelation,
    Value,
)
from lineage.sql.rows.script import QueryScript
from lineage.sql.rows.statements import WriteBranch, split_branches
from lineage.sql.rows.variables import bind_statement, parse_embedded_query

_LINKED_NAME = re.compile(r"(?!.*(UNKNOWN_LINK|HOLE\$))[A-Z][A-Z\d_$#.]*@[A-Z][A-Z\d_$#.]*")
_MAX_RECOMPUTED_WRITES = 20  # per table
_MAX_RECOMPUTED_TABLES = 100  # per trace; others count as unknown, which loosens the queries


class BoundBranch(NamedTuple):
    branch: WriteBranch
    relation: Relation
    columns: dict[str, Column]  # the relation's column for each target field
    caveat: str


class Warehouse:
    def __init__(self, root_id: str, load_record: Callable[[str], TableRecord], script: QueryScript) -> None:
        self.get_table = cache(load_record)
        self._script, self._system = script, self.get_table(root_id).system
        self.table_ids = find_reachable([root_id], self._list_source_ids)  # nearest first
        self._components = self._order_components()
        self._branches: dict[str, list[tuple[LogicRecord, WriteBranch]] | str] = {}
        self._bound: dict[tuple[str, ReadTime], list[BoundBranch] | str] = {}
        self._relations: dict[object, TableRelation | None] = {}
        self._bound_ids: dict[str, set[str]] = defaultdict(set)  # by interface: the tables in its relations
        self._skipped_ids: dict[str, set[str]] = defaultdict(set)  # those of the calls that were not bound
        self._recomputed_count = 0
        self.get_retention = cache(self._assess_retention)
        self.get_updated_columns = cache(self._find_updated_columns)
        self._list_base_tables = cache(self._find_base_tables)
        self._linked_names = dict(
            pair
            for table in map(self.get_table, reversed(self.table_ids))
            for pair in self._iter_links(table)
        )

    def list_writes(self, table: TableRecord, reader: WriteRecord | None = None) -> list[WriteRecord]:
        """Return the writes whose rows `reader` can see in `table`."""
        writes = [w for w in table.writes if w.operation == "view" or table.kind != "view"]
        if reader and table.id in reader.read_slices:
            writes = [w for w in writes if not w.filled_slice or w.filled_slice in reader.read_slices]
        return [write for write in writes if write.operation != "delete"]

    def _list_source_ids(self, table_id: str) -> list[str]:
        return [
            source_id
            for write in self.list_writes(self.get_table(table_id))
            for source_id in write.source_ids
        ]

    def _iter_links(self, table: TableRecord) -> Iterator[tuple[str, str]]:
        """Yield the id and table key of each source behind a database link, which a synonym may hide."""
        for write in self.list_writes(table):
            names = {source_id: key for record in write.logic for key, source_id in record.table_ids.items()}
            for source in map(self.get_table, write.source_ids):
                has_link = "@" in names.get(source.id, "") or (
                    write.is_database_code and source.alias not in ("", table.alias)
                )
                if has_link and not (source.system and source.system == self._system):
                    yield source.id, names.get(source.id, "") if table.system == self._system else ""

    def get_linked_name(self, table_id: str) -> str:
        """Return `name@link` by which the generated queries can read a remote table, or ''."""
        name = self._linked_names.get(table_id, "")
        return name if self._script.dialect == "oracle" and _LINKED_NAME.fullmatch(name) else ""

    def _order_components(self) -> dict[str, int]:
        """Number the strongly connected components so that each has a lower number than its sources."""
        graph: rx.PyDiGraph[str, None] = rx.PyDiGraph()
        indexes = dict(zip(self.table_ids, graph.add_nodes_from(self.table_ids), strict=True))
        graph.add_edges_from_no_data(
            [(indexes[a], indexes[b]) for a in indexes for b in self._list_source_ids(a)]
        )
        components = reversed(rx.strongly_connected_components(graph))
        return {graph[index]: number for number, component in enumerate(components) for index in component}

    def find_needed_ids(self, depth: int) -> set[str]:
        """Return the tables that lie on a path to a table at most `depth` hops away, however long it is."""
        sources = {table_id: self._list_source_ids(table_id) for table_id in self.table_ids}
        readers = group_pairs((source, table_id) for table_id in sources for source in sources[table_id])
        distances = compute_distances(self.table_ids[:1], sources)
        listed_ids = [table_id for table_id, distance in distances.items() if distance <= depth]
        return set(
            find_reachable((reader for table_id in listed_ids for reader in readers[table_id]), readers.get)
        )

    def get_component(self, table_id: str) -> int:
        return self._components[table_id]

    def is_upstream(self, table_id: str) -> bool:
        return table_id in self._components

    def is_in_loop(self, table_id: str) -> bool:
        return any(
            self._components[other] == self._components[table_id] for other in self._list_source_ids(table_id)
        )

    def describe_inaccessibility(self, table: TableRecord) -> str:
        """Return why the generated queries cannot read `table`, or ''."""
        if table.kind in ("file", "cube", "report"):
            return f"{table.name} is a {table.kind}"
        is_remote = table.id in self._linked_names or (
            table.system and self._system and table.system != self._system
        )
        is_ambiguous = not table.schema and self._unqualified_name_counts[table.name] > 1
        if is_ambiguous and not is_remote and table.id != self.table_ids[0]:
            return f"{table.name} has no known schema, and another table has its name"
        return f"{table.name} is in another database" if is_remote else ""

    @cached_property
    def _unqualified_name_counts(self) -> Counter[str]:
        tables = map(self.get_table, self.table_ids)
        return Counter(table.name for table in tables if not table.schema and table.kind != "file")

    def _split_branches(
        self, table: TableRecord, write: WriteRecord
    ) -> list[tuple[LogicRecord, WriteBranch]] | str:
        if write.interface_id not in self._branches:
            names = [column.name for column in table.columns]
            try:
                branches = [
                    (record, branch)
                    for record in write.logic
                    for branch in split_branches(record.logic, write.operation, names)
                ]
                self._branches[write.interface_id] = branches or "it has no relational form"
            except SqlAnalysisError as error:
                self._branches[write.interface_id] = str(error)
        return self._branches[write.interface_id]

    def _find_updated_columns(self, table_id: str) -> dict[str, frozenset[str]]:
        table, columns = self.get_table(table_id), {}
        for write in table.writes:
            branches = self._split_branches(table, write) if write.operation in ("merge", "update") else []
            updated = (
                write.fields
                if isinstance(branches, str)
                else [name for _, branch in branches for name in branch.updated_columns]
            )
            columns[write.interface_id] = frozenset(updated if table.kind != "view" else ())
        return columns

    def _assess_retention(self, table_id: str, read_time: ReadTime) -> Retention:
        table = self.get_table(table_id)
        return (
            Retention()
            if table.kind == "view"
            else assess_retention(table, read_time, self.get_updated_columns(table_id))
        )

    def bind_write(
        self, table: TableRecord, write: WriteRecord, read_time: ReadTime
    ) -> list[BoundBranch] | str:
        """Return the relations of `write`, which read its sources at `read_time`, or why it has none."""
        key = write.interface_id, read_time
        if key not in self._bound:
            branches = self._split_branches(table, write)
            try:
                self._bound[key] = (
                    branches
                    if isinstance(branches, str)
                    else [self._bind_branch(table, write, *pair, read_time) for pair in branches]
                )
            except SqlAnalysisError as error:
                self._bound[key] = str(error)
            except RecursionError:
                self._bound[key] = "its SQL is nested too deeply"
        return self._bound[key]

    def _bind_branch(
        self,
        table: TableRecord,
        write: WriteRecord,
        record: LogicRecord,
        branch: WriteBranch,
        read_time: ReadTime,
    ) -> BoundBranch:
        @cache
        def resolve_table(key: str) -> Relation:
            if key.startswith(f"{UPDATED_ROW}."):
                return replace_fields(
                    self._read_table(table, table, write, read_time), is_row_being_updated=True
                )
            if not self.is_upstream(table_id := record.table_ids.get(key, "")):
                return OpaqueRelation(
                    columns=[], uncertainty=f"the unresolved table {key}", has_unknown_columns=True
                )
            self._bound_ids[write.interface_id].add(table_id)
            return self._read_table(self.get_table(table_id), table, write, read_time)

        functions = StoredFunctions(record.logic.function_queries, parse_embedded_query)
        binder = QueryBinder(self._script, table.name[:17], resolve_table, functions)
        relation = bind_statement(binder, branch.sql, record.logic.bindings)
        self._skipped_ids[write.interface_id].update(
            record.table_ids.get(key, "") for key in functions.untraced_keys
        )
        caveat = record.logic.caveat
        if caveat == CONDITIONAL_EXECUTION and sum(map(adds_rows, table.writes)) == len(write.logic) == 1:
            caveat = ""
        return BoundBranch(branch, relation, _map_fields(table, branch, relation), caveat or branch.caveat)

    def list_unbound_sources(self, table: TableRecord, write: WriteRecord, *, is_bound: bool) -> list[str]:
        """Return the sources that feed `write` outside its relations. `is_bound`: `bind_write` gave some."""
        bound_ids = set[str]()
        if is_bound:
            bound_ids.update(self._bound_ids[write.interface_id], *(r.unused_table_ids for r in write.logic))
        # An update reads the row that it changes. So do triggers and virtual columns, which have no logic.
        if write.operation in ("merge", "update") and (is_bound or not write.logic):
            bound_ids.add(table.id)
        bound_ids.difference_update(
            self._skipped_ids[write.interface_id], *(record.indirect_table_ids for record in write.logic)
        )
        return [source_id for source_id in write.source_ids if source_id not in bound_ids]

    def _find_base_tables(self, table_id: str) -> list[TableRecord]:
        table_ids = find_reachable(
            [table_id],
            lambda other: self._list_source_ids(other) if self.get_table(other).kind == "view" else None,
        )
        return list(map(self.get_table, table_ids))

    def is_written_after(self, table: TableRecord, target: TableRecord, reader: WriteRecord) -> bool:
        """Whether the load that `reader` belongs to changes `table` once it has been read."""
        if reader.operation == "view":
            return False
        return (
            self._components[table.id] == self._components[target.id]
            or table.role == "control"
            or any(
                write.job_id == reader.job_id and write.stage > reader.stage
                for base in self._list_base_tables(table.id)
                for write in base.writes
            )
        )

    def _read_table(
        self, table: TableRecord, target: TableRecord, reader: WriteRecord, read_time: ReadTime
    ) -> TableRelation:
        is_rewritten = self.is_written_after(table, target, reader)
        read_time = ReadTime.ANY_LOAD if is_rewritten else read_time
        writes = self.list_writes(table, reader)
        key = table.id, read_time, is_rewritten, tuple(write.interface_id for write in writes)
        if key not in self._relations:
            self._relations[key] = None  # a loop ends here
            self._relations[key] = self._build_relation(
                table, writes, read_time, f"{table.name} is written again after it is read" * is_rewritten
            )
        return self._relations[key] or _build_opaque_relation(table, f"{table.name} is in a loop")

    def _build_relation(
        self, table: TableRecord, writes: list[WriteRecord], read_time: ReadTime, uncertainty: str
    ) -> TableRelation:
        if reason := self.describe_inaccessibility(table):
            return _build_opaque_relation(table, reason)
        retention = self.get_retention(table.id, read_time)
        relation = build_stored_relation(table, retention.changed_columns)
        if retention.loss or (table.kind == "view" and read_time is not ReadTime.NOW):
            content = self._recompute_table(table, writes, read_time)
            if content is None:
                return (
                    _build_opaque_relation(table, retention.loss)
                    if retention.loss
                    else replace_fields(relation, uncertainty=uncertainty)
                )
            if (
                retention.loss
                or content.uncertainty
                or any(
                    self.get_retention(base.id, read_time).loss for base in self._list_base_tables(table.id)
                )
            ):
                relation = replace_fields(relation, reference=content.reference, key=None, is_stored=False)
            relation = replace_fields(relation, columns=content.columns, uncertainty=content.uncertainty)
        return replace_fields(relation, uncertainty=relation.uncertainty or uncertainty)

    def _recompute_table(
        self, table: TableRecord, writes: list[WriteRecord], read_time: ReadTime
    ) -> Relation | None:
        """Return the rows that `writes` would put into `table`, or None if nothing is known of them."""
        if table.kind != "view":
            self._recomputed_count += 1
            if self._recomputed_count > _MAX_RECOMPUTED_TABLES:
                return None
        inserts, branches = list(filter(adds_rows, writes)), []
        for write in inserts if len(inserts) <= _MAX_RECOMPUTED_WRITES else ():
            if isinstance(
                bound := self.bind_write(table, write, get_source_read_time(table, read_time)), str
            ):
                return None
            branches += [item for item in bound if item.branch.inserts_rows]
        updated_columns = frozenset[str]().union(*self.get_updated_columns(table.id).values())
        stored = build_stored_relation(table, updated_columns)
        arms = [_convert_to_fields(item, stored) for item in branches]
        columns = [
            replace(
                column,
                is_nullable=True,
                unknown_reason=column.unknown_reason
                or next(filter(None, (arm.outputs[index].unknown_reason for arm in arms)), ""),
            )
            for index, column in enumerate(stored.columns)
        ]
        known = {
            index: column.identifier for index, column in enumerate(columns) if not column.unknown_reason
        }
        if not arms or not (known or table.kind == "view"):
            return None
        reasons = [item.relation.uncertainty or item.caveat for item in branches]
        if has_partial_delete(table) or any(write.operation == "merge" for write in inserts):
            reasons.append(f"{table.name} is recomputed without its deletes and merges")
        elif (
            len({write.job_id for write in inserts}) > 1
            or sum(write.operation != "insert" for write in inserts) > 1
        ):
            reasons.append(f"{table.name} is recomputed from several loads")
        reference = self._script.add_cte(
            f"{table.name[:17]}_RECOMPUTED",
            "\nUNION ALL\n".join(format_projection(arm, known) for arm in arms),
        )
        return Relation(columns=columns, reference=reference, uncertainty=next(filter(None, reasons), ""))


@lru_cache(maxsize=256)
def _build_columns(
    table_name: str, columns: tuple[ColumnRecord, ...], changed_columns: frozenset[str]
) -> list[Column]:
    return [
        Column(
            c.name,
            format_identifier(c.name),
            c.type,
            f"{table_name}.{c.name} is updated in place" * (c.name in changed_columns),
            c.is_nullable and not c.is_key,
            c.is_positional,
        )
        for c in columns
    ]


def build_stored_relation(table: TableRecord, changed_columns: frozenset[str] = frozenset()) -> TableRelation:
    columns = _build_columns(table.name, table.columns, changed_columns)
    return TableRelation(
        table_id=table.id,
        is_stored=True,
        columns=columns,
        reference=".".join(map(format_identifier, filter(None, (table.schema, table.name)))),
        has_unknown_columns=table.has_unknown_columns,
        key=table.key if table.key and not table.key & changed_columns else None,
    )


def _build_opaque_relation(table: TableRecord, reason: str) -> TableRelation:
    stored = build_stored_relation(table)
    columns = [replace(column, unknown_reason=reason) for column in stored.columns]
    return replace_fields(
        stored, columns=columns, reference="", uncertainty=reason, key=None, is_stored=False
    )


def _map_fields(table: TableRecord, branch: WriteBranch, relation: Relation) -> dict[str, Column]:
    field_names = {column.name.upper(): column.name for column in table.columns} | {
        c.name: c.name for c in table.columns
    }
    names = list(branch.columns)
    if not names and branch.is_named:
        names = [column.name for column in relation.columns]
    elif relation.has_unknown_columns or (not names and table.has_unknown_columns):
        return {}
    elif not names:
        names = [c.name for c in table.columns if c.is_positional]
        names = (
            names
            if len(names) == len(relation.columns)
            else [c.name for c in table.columns if c.is_positional and not c.is_virtual]
        )
    if len(names) != len(relation.columns):
        return {}
    return {
        field_names[name]: column
        for name, column in zip(names, relation.columns, strict=True)
        if name in field_names
    }


def _convert_to_fields(bound: BoundBranch, stored: Relation) -> SelectBlock:
    """Return the rows of `bound` as the table stores them."""
    source, outputs = BlockSource("Q", "Q", bound.relation), []
    for column in stored.columns:
        value = read_column(source, bound.columns[column.name].name) if column.name in bound.columns else None
        conversion = value and find_conversion(value.type, column.type)
        if value and value.sql and conversion and conversion.stored == "{}":
            outputs.append((column.name, replace(value, sql=conversion.expression.format(value.sql))))
        else:
            outputs.append(
                (
                    column.name,
                    Value(
                        unknown_reason=(value and value.unknown_reason)
                        or f"the stored value of {column.name}"
                    ),
                )
            )
    block = SelectBlock(columns=[], sources=[source])
    set_outputs(block, outputs)
    return block
