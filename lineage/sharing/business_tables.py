"""Writes that cannot reach a reader of any table: updates of other columns, and rows with another key."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from lineage.analysis import Write, iter_read_fields
from lineage.identity import TableRef
from lineage.row_keys import parse_literals, resolve_value
from lineage.sharing.accesses import Access, CallGraph, Reach, TableAccesses, intersect_reach
from lineage.sharing.row_selection import Keys, RowSelection
from lineage.sql import build_word_set

_ROW_CHANGE = re.compile(r"\b(?:INSERT|DELETE)\b", re.IGNORECASE)
_INDIRECT_VALUE = re.compile(r"\bSELECT\b|\bROWNUM\b|\b(?:MIN|MAX)\s*\(", re.IGNORECASE)
_STAR = re.compile(r"(?:\bSELECT|\bDISTINCT|\bUNIQUE|\*/|[,.])\s*\*", re.IGNORECASE)
# These findings concern one name, and hide no other column that the job's statements use.
_COLUMN_FINDINGS = frozenset(("ambiguous-column", "unresolved-name"))  # whose subject may be a column
_NAME_FINDINGS = _COLUMN_FINDINGS | build_word_set("""
    conflicting-job missing-callee missing-job missing-member undeclared-name undeclared-variable
    undefined-target unknown-function
""")


class BusinessTableAnalyzer:
    def __init__(self, call_graph: CallGraph, find_table_id: Callable[[TableRef], str | None]) -> None:
        self._call_graph, self._find_table_id = call_graph, find_table_id
        self._trigger_tables = {find_table_id(j.fired_by) for j in call_graph.jobs.values() if j.fired_by}
        self._get_untraced_tables = cache(self._collect_untraced_tables)
        self._named_columns: dict[str, dict[str | None, set[str]]] = {}  # by interface id, then by table id

    def compute_reach(
        self, table: TableAccesses, writers: Sequence[RowSelection], readers: Sequence[RowSelection]
    ) -> Reach:
        """A trigger may change any column of a written row, so its table has no such writes."""
        if table.table_id in self._trigger_tables or all(
            r.target_id == table.table_id for r in table.readers
        ):
            return {}
        is_traced = partial(self._is_traced, table.table_id)
        return intersect_reach(
            self._compute_column_reach(table, is_traced), _compute_key_reach(writers, readers, is_traced)
        )

    def _compute_column_reach(self, table: TableAccesses, is_traced: Callable[[Access], bool]) -> Reach:
        updates = [w for w in table.writers if _only_sets_columns(w.write) and is_traced(w)]
        if all(update.source_ids <= {table.table_id} for update in updates):
            return {}
        read_columns = {
            reader.interface_id: columns
            for reader in table.readers
            if is_traced(reader) and (columns := self._collect_read_columns(table.table_id, reader))
        }
        set_columns = {update.interface_id: set(map(str.upper, update.write.values)) for update in updates}
        # An update needs a slice only if it carries another table's data, possibly from another update.
        queue = [update.interface_id for update in updates if update.source_ids - {table.table_id}]
        remaining = set_columns.keys() & read_columns.keys() - set(queue)
        for update in queue:
            successors = {other for other in remaining if read_columns[other] & set_columns[update]}
            queue += successors
            remaining -= successors
        consumers = [
            read_columns[reader.interface_id]
            for reader in table.readers
            if reader.target_id != table.table_id and reader.interface_id in read_columns
        ]
        sliced = [update for update in queue if any(map(set_columns[update].isdisjoint, consumers))]
        writer_ids = frozenset(writer.interface_id for writer in table.writers)
        return {
            reader: writer_ids.difference(ignored)
            for reader, columns in read_columns.items()
            if (ignored := [update for update in sliced if columns.isdisjoint(set_columns[update])])
        }

    def _collect_read_columns(self, table_id: str, reader: Access) -> set[str]:
        """Include the columns that reach no value or condition, since DISTINCT or MINUS may compare them.

        The result is empty if the columns are not all known.
        """
        if reader.interface_id not in self._named_columns:
            self._named_columns[reader.interface_id] = self._group_named_columns(reader.write)
        if not (columns := self._named_columns[reader.interface_id].get(table_id)):
            return set()
        unresolved = (f.subject for f in reader.job.findings if f.code in _COLUMN_FINDINGS)
        return set(map(str.upper, columns.union(name.rpartition(".")[2].strip('"') for name in unresolved)))

    def _group_named_columns(self, write: Write) -> dict[str | None, set[str]]:
        columns: dict[str | None, set[str]] = defaultdict(set)
        if not any("*" in logic.sql and _STAR.search(logic.sql) for logic in write.logic):
            for field in iter_read_fields(write):
                for table in (field.table, *field.candidates):
                    columns[self._find_table_id(table)].add(field.name)
            for scan in write.scans:
                columns[self._find_table_id(scan.table)] |= scan.columns | scan.named_columns
        return columns

    def _is_traced(self, table_id: str, access: Access) -> bool:
        """Whether all that `access` does with the table `table_id` is known."""
        write = access.write
        if write.basis != "code" or write.stars:
            return False
        job_ids = (access.job.id, *self._call_graph.resolve_jobs((write.routine,)))
        untraced_ids = {table_id, None} if write.is_dynamic or not write.scans else {table_id}
        return all(untraced_ids.isdisjoint(self._get_untraced_tables(job_id)) for job_id in job_ids)

    def _collect_untraced_tables(self, job_id: str) -> set[str | None]:
        """Return the tables whose links a finding of the job may hide. None stands for an unknown table."""
        return {
            table_id
            for finding in self._call_graph.jobs[job_id].findings
            if finding.hides != "nothing" and finding.code not in _NAME_FINDINGS
            for table_id in (map(self._find_table_id, finding.tables) if finding.tables else (None,))
        }


def _only_sets_columns(write: Write) -> bool:
    if write.operation == "merge" and write.inserted_fields == frozenset() and write.logic:
        return bool(write.values) and not any(_ROW_CHANGE.search(logic.sql) for logic in write.logic)
    return write.operation == "update" and bool(write.values)


def _compute_key_reach(
    writers: Sequence[RowSelection], readers: Sequence[RowSelection], is_traced: Callable[[Access], bool]
) -> Reach:
    positional_keys = _infer_positional_keys(writers, readers)
    columns = _find_key_columns(writers).union(*positional_keys.values())
    if not columns or not all(is_traced(writer.access) for writer in writers):
        return {}
    written_keys = {
        w.access.interface_id: w.accept_prefixes().written_keys for w in writers
    } | positional_keys
    reach = {}
    for reader in readers:
        keys = {c: literals for c, literals in reader.accept_prefixes().read_keys.items() if c in columns}
        if keys and is_traced(reader.access):
            reaching = frozenset(w for w, other_keys in written_keys.items() if _can_match(keys, other_keys))
            if len(reaching) < len(writers):
                reach[reader.access.interface_id] = reaching
    updates = frozenset(w.access.interface_id for w in writers if w.write.operation in ("update", "merge"))
    for delete in (r for r in readers if _is_row_local_delete(r) and is_traced(r.access)) if reach else ():
        # What decides the deletion of a row must still reach each reader, through the columns that it uses.
        delete_id = delete.access.interface_id
        consumers = (r for r in readers if r.access.target_id != delete.access.target_id)
        if all(
            delete.used_columns <= reader.used_columns
            for reader in consumers
            if delete_id in reach.get(reader.access.interface_id, (delete_id,))
        ):
            reach[delete_id] = updates & reach.get(delete_id, updates)
    return reach


def _is_row_local_delete(reader: RowSelection) -> bool:
    """Whether it deletes each row by that row's own values, so that it passes nothing between keys."""
    return (
        reader.write.operation == "delete"
        and reader.access.source_ids == {reader.access.target_id}
        and len(reader.write.scans) == 1
        and not reader.has_job_queries
        and not any(_INDIRECT_VALUE.search(condition.expression) for condition in reader.conditions)
    )


def _find_key_columns(writers: Sequence[RowSelection]) -> set[str]:
    """Return the columns that no write changes, and that loads fill with different constants."""
    texts = defaultdict(set)
    for writer in writers if len(writers) > 1 else ():
        if writer.write.operation in ("insert", "merge") and writer.access.source_ids:
            for column, value in writer.write.values.items():
                if value.kind == "constant":
                    texts[column.upper()].add(value.expression)
    columns = {column for column, expressions in texts.items() if len(expressions) > 1}
    return columns and columns.difference(*(writer.updated_columns for writer in writers))


def _infer_positional_keys(
    writers: Sequence[RowSelection], readers: Sequence[RowSelection]
) -> dict[str, Keys]:
    """Return, by interface id, the keys that INSERTs without a column list give an undefined table.

    A position is a column's if two jobs each insert there the literal by which they select that column.
    """
    inserters = [writer for writer in writers if writer.write.positional_values and not writer.write.values]
    if len(inserters) < 2:
        return {}
    read_keys: dict[str, set[tuple[str, frozenset[str]]]] = defaultdict(set)  # by job
    for reader in readers:
        read_keys[reader.access.job.id].update(reader.read_keys.items())
    literals = {w: [parse_literals(resolve_value(v)) for v in w.write.positional_values] for w in inserters}
    matches = defaultdict(set)
    for writer, values in literals.items():
        for column, keys in read_keys[writer.access.job.id]:
            if values.count(keys) == 1:
                matches[column, values.index(keys)].add(keys)
    updated_columns = set[str]().union(*(writer.updated_columns for writer in writers))
    positions = [pair for pair, keys in matches.items() if len(keys) > 1 and pair[0] not in updated_columns]
    return {
        writer.access.interface_id: {
            column: found for column, index in positions if index < len(values) and (found := values[index])
        }
        for writer, values in literals.items()
    }


def _can_match(first: Keys, second: Keys) -> bool:
    """Like `can_overlap`, where a literal that ends with % is a prefix."""
    return all(
        any(_has_prefix(a, b) or _has_prefix(b, a) for a in first[column] for b in second[column])
        for column in first.keys() & second.keys()
    )


def _has_prefix(literal: str, pattern: str) -> bool:
    return literal.startswith(pattern[:-1]) if pattern.endswith("%") else literal == pattern


def iter_restores(
    table: TableAccesses, tables: Mapping[str, TableAccesses]
) -> Iterator[tuple[TableAccesses, Reach]]:
    """Yield each backup of `table`, with a reach in which the statements that copy it back get no writes.

    They only return rows that the readers of `table` also get from the original writes.
    """
    restores: dict[str, Reach] = defaultdict(dict)
    for writer in table.writers:
        if _is_copy(writer) and (backup_id := min(writer.source_ids)) != table.table_id:
            restores[backup_id][writer.interface_id] = frozenset()
    for backup_id, reach in restores.items():
        fillers = [w for w in tables[backup_id].writers if w.source_ids]
        if all(_is_copy(writer) and writer.source_ids == {table.table_id} for writer in fillers):
            yield tables[backup_id], reach


def _is_copy(access: Access) -> bool:
    """Whether it copies all rows of one table into columns of the same names."""
    write = access.write
    return (
        write.operation in ("insert", "replace", "create")
        and len(access.source_ids) == 1
        and bool(write.values)
        and not access.conditions
        and all(
            value.kind == "identity" and [field.name for field in value.sources] == [column]
            for column, value in write.values.items()
        )
    )
