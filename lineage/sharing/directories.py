"""Which writes reach each reader of an unqualified table that several directories each create.

Such directories usually run in different schemas, so the one node stands for several tables.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain, takewhile
from operator import eq
from typing import NamedTuple

from lineage.analysis import TableKind
from lineage.identity import TableRef
from lineage.script_layout import Creation, Directory, get_directory
from lineage.sharing.accesses import Access, CallGraph, Reach, TableAccesses


class _DirectoryDefinition(NamedTuple):
    directory: Directory
    columns: frozenset[str] = frozenset()  # none if they are not all known
    kind: TableKind = "table"


class _DirectoryScope(NamedTuple):
    """The directories whose table an access may mean."""

    by_columns: frozenset[Directory]
    by_path: frozenset[Directory]  # those of `by_columns` that are nearest to its files and callers
    own: frozenset[Directory]  # those of `by_path` that one of the files singles out


def compute_directory_reach(
    table: TableAccesses,
    creations: Sequence[Creation],
    call_graph: CallGraph,
    is_table: Callable[[TableRef], bool],
    emptying_jobs: Iterable[str],
) -> Reach:
    # Several definitions of a view are versions, of which `lineage.sharing.views` selects one.
    if all(c.table.kind == "view" for c in creations) or any(c.table.ref.namespace.schema for c in creations):
        return {}
    definitions = _list_definitions(table, creations)
    directories = frozenset(definition.directory for definition in definitions)
    if len(directories) < 2:
        return {}
    # A script that empties the table, and that no creation is nearest to, has one whose DDL is missing.
    jobs = (call_graph.jobs[job_id] for job_id in emptying_jobs)
    origins = {get_directory(job.location) for job in jobs if job.kind == "script"}
    origins = {origin for origin in origins if len(_select_nearest_directories(origin, directories)) > 1}
    definitions |= set(map(_DirectoryDefinition, origins))
    directories |= origins

    @cache
    def list_caller_directories(job_id: str) -> set[Directory]:
        job_ids = call_graph.find_ancestors((job_id,))
        return {get_directory(location) for other in job_ids for location in call_graph.locations[other]}

    def find_scope(access: Access) -> _DirectoryScope:
        fitting = _select_by_columns(definitions, access.collect_columns(is_table))
        fitting |= directories & {get_directory(access.location)}
        if any(ref.namespace.schema and is_table(ref) for ref in (access.write.target, *access.write.tables)):
            return _DirectoryScope(fitting, fitting, frozenset())
        origins = list_caller_directories(access.job.id) | {get_directory(access.location)}
        nearest = [_select_nearest_directories(origin, fitting) for origin in origins]
        own = (directory for found in nearest if len(found) < len(directories) for directory in found)
        return _DirectoryScope(fitting, frozenset(chain.from_iterable(nearest)), frozenset(own))

    scopes = {access.interface_id: find_scope(access) for access in (*table.writers, *table.readers)}

    # A directory that only fills its table, or only reads it, may exchange rows with another one.
    filling = {
        directory
        for writer in table.writers
        if writer.write.operation not in ("update", "delete") and not writer.write.is_empty
        for directory in scopes[writer.interface_id].own
    }
    consumers = (scopes[r.interface_id] for r in table.readers if r.target_id != table.table_id)
    reading = {directory for scope in consumers for directory in scope.by_path}

    def can_reach(writer: _DirectoryScope, reader: _DirectoryScope) -> bool:
        return bool(writer.by_path & reader.by_columns and writer.by_columns & reader.by_path) and bool(
            writer.by_path & reader.by_path or not writer.by_path & reading or not reader.by_path & filling
        )

    @cache
    def find_writers(reader: _DirectoryScope) -> frozenset[str]:
        return frozenset(w.interface_id for w in table.writers if can_reach(scopes[w.interface_id], reader))

    reach = {reader.interface_id: find_writers(scopes[reader.interface_id]) for reader in table.readers}
    return {reader: writers for reader, writers in reach.items() if len(writers) < len(table.writers)}


def _list_definitions(table: TableAccesses, creations: Sequence[Creation]) -> set[_DirectoryDefinition]:
    writes_by_location = defaultdict(list)
    for writer in table.writers:
        if writer.write.operation in ("create", "view"):
            writes_by_location[writer.location].append(writer.write)
    definitions = set()
    for location, created in creations:
        names, writes = {column.name for column in created.columns}, writes_by_location[location]
        if not names and writes and not any(write.stars or write.unnamed_fields for write in writes):
            names = {column.name for column in created.added_columns}.union(*(w.values for w in writes))
        definitions.add(
            _DirectoryDefinition(get_directory(location), frozenset(map(str.upper, names)), created.kind)
        )
    return definitions


def _select_by_columns(
    definitions: set[_DirectoryDefinition], used_columns: set[str]
) -> frozenset[Directory]:
    """A definition that lacks used columns still fits if it may be another version of one that has most."""
    counts = {definition: len(used_columns & definition.columns) for definition in definitions}
    min_count = max(*counts.values(), 3 * len(used_columns) / 4)
    best = [definition for definition, count in counts.items() if definition.columns and count >= min_count]
    return frozenset(
        definition.directory
        for definition in definitions
        if not (definition.columns and best) or any(_may_be_version(definition, other) for other in best)
    )


def _may_be_version(first: _DirectoryDefinition, other: _DirectoryDefinition) -> bool:
    shared_count = len(first.columns & other.columns)
    min_count = min(len(first.columns), len(other.columns))
    return (2 if first.kind == other.kind else 1) * shared_count >= min_count


def _select_nearest_directories(origin: Directory, directories: frozenset[Directory]) -> list[Directory]:
    depths = {
        directory: sum(takewhile(bool, map(eq, origin, directory, strict=False))) for directory in directories
    }
    max_depth = max(depths.values())
    return [directory for directory, depth in depths.items() if depth == max_depth]
