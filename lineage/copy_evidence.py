"""Evidence that two tables of one name are distinct: a load copies one into the other, or uses both."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import permutations

import rustworkx as rx

from lineage.analysis import Job, Write, WriteOperation
from lineage.identity import Namespace, TableRef

_REVISING_OPERATIONS = frozenset(("update", "delete", "create"))  # a RENAME creates its new name
# The words of a connection's name that tell its access rights or its kind, and not its database.
_CONNECTION_ROLE_WORD = re.compile(r"\$*(?:(?:DB)?CONN(?:ECTION)?|CNX|RO|RW|READ(?:ER|ONLY)?|WRITER?|ODBC)")


class CopyEvidence:
    def __init__(self, pairs: Iterable[tuple[TableRef, TableRef]], jobs: Sequence[Job] = ()) -> None:
        pairs, writes = set(pairs), [write for job in jobs for write in job.writes]
        self._jobs = jobs
        self._operations: dict[TableRef, set[WriteOperation]] = defaultdict(set)
        for write in writes:
            self._operations[write.target].add(write.operation)
        # The connections through which each table is loaded from tables of other names.
        self._source_aliases: dict[TableRef, set[str]] = defaultdict(set)
        for source, target in pairs:
            if source.name != target.name:
                self._source_aliases[target].add(source.namespace.alias)
        self._reader_writer_aliases: set[tuple[str, str]] = set()
        self._parallel_pairs = set(_find_parallel_pairs(writes))
        graph, node_indexes = _build_graph([(a, b) for a, b in pairs if a.name == b.name])
        self._same_name_copies = {
            (a, graph[b]) for a, node in node_indexes.items() for b in rx.descendants(graph, node)
        }

        # A chain through tables of other names shows as a cycle of bare names.
        name_graph, _ = _build_graph([(a.name, b.name) for a, b in pairs])
        components = enumerate(rx.strongly_connected_components(name_graph))
        component_indexes = {name_graph[node]: index for index, nodes in components for node in nodes}
        chained = [
            (a, b)
            for a, b in pairs
            if a.name != b.name and component_indexes[a.name] == component_indexes[b.name]
        ]
        self._chain_sources, self._chain_targets = {a for a, _ in chained}, {b for _, b in chained}
        self._chain_sources |= {a for a, b in self._same_name_copies if b in self._chain_sources}
        self._chain_targets |= {b for a, b in self._same_name_copies if a in self._chain_targets}

    def infer_shared_databases(self, groups_by_name: Iterable[Sequence[Sequence[TableRef]]]) -> None:
        """Find the pairs of connections of which one reads a database and the other writes it.

        Each item of `groups_by_name` has the references of one name, grouped as merged so far. A merged table
        counts for its pair of connections, and a table that is copied between them counts against it.
        Connections that are named after one database need no merged table, if none counts against them.
        """
        merged_counts: Counter[tuple[str, str]] = Counter()
        copied_counts: Counter[tuple[str, str]] = Counter()
        for groups in groups_by_name:
            merged_pairs = (pair for refs in groups for pair in self._iter_read_write_pairs(refs))
            all_pairs = list(self._iter_read_write_pairs([ref for refs in groups for ref in refs]))
            merged_counts.update(
                {_get_aliases(*pair): 0 for pair in all_pairs if have_same_database_name(*pair)}
            )
            merged_counts.update({_get_aliases(*pair) for pair in merged_pairs})
            copied_counts.update({_get_aliases(*pair) for pair in all_pairs if self._is_replica(*pair)})
        copied_counts.update(_get_aliases(a, b) for a, b in self._parallel_pairs)
        self._reader_writer_aliases = {
            aliases for aliases, count in merged_counts.items() if count >= copied_counts[aliases]
        }

    def is_direct_copy(self, first: TableRef, second: TableRef) -> bool:
        """Whether one table is copied into the other, possibly through more tables of the same name."""
        return any(
            (a, b) in self._same_name_copies and (self._is_replaced(b) or not self._share_database(a, b))
            for a, b in ((first, second), (second, first))
        )

    def is_chained_copy(self, first: TableRef, second: TableRef) -> bool:
        """Whether one table is copied into the other through tables of other names."""
        return any(
            a in self._chain_sources and b in self._chain_targets and not self._share_database(a, b)
            for a, b in ((first, second), (second, first))
        )

    def is_certain_copy(self, first: TableRef, second: TableRef) -> bool:
        """Whether one table is copied into the other, by a load that is unlikely to read its own target."""
        return self.is_direct_copy(first, second) and not (
            self._may_be_self_load(first, second) or self._may_be_self_load(second, first)
        )

    def is_one_way_copy(self, first: TableRef, second: TableRef) -> bool:
        """Whether loads copy one table into the other, directly or through others, and none copies back.

        If loads write both but insert into only one, a chain revises one table under two names.
        """
        is_cyclic = any(
            table in self._chain_sources and table in self._chain_targets for table in (first, second)
        )
        operations = [self._operations.get(table, set()) for table in (first, second)]
        is_revision = all(operations) and sum(found <= _REVISING_OPERATIONS for found in operations) == 1
        return self.is_direct_copy(first, second) or (
            self.is_chained_copy(first, second) and not (is_cyclic or is_revision)
        )

    def _is_replica(self, source: TableRef, target: TableRef) -> bool:
        """A chain whose last load reads through the connection of `source` may be a cycle in one database."""
        may_be_cycle = source.namespace.alias in self._source_aliases.get(target, ())
        return self.is_certain_copy(source, target) or (
            self.is_chained_copy(source, target) and not may_be_cycle
        )

    def _may_be_self_load(self, source: TableRef, target: TableRef) -> bool:
        """Whether the copy of `source` into `target` may instead revise rows that another load supplies."""
        return (
            (source, target) in self._same_name_copies
            and any(self._iter_read_write_pairs((source, target)))
            and not self._is_replaced(target)
            and (target in self._source_aliases or self._operations.get(target) == {"update"})
        )

    def is_parallel_use(self, first: TableRef, second: TableRef) -> bool:
        return (first, second) in self._parallel_pairs

    def are_namespaces_distinguished(self, first: TableRef, second: TableRef) -> bool:
        """Whether a job uses two tables of one name, in the namespaces of `first` and of `second`."""
        return (first.namespace, second.namespace) in self._distinguished_namespaces

    def find_accessed_namespaces(self, namespace: Namespace) -> set[Namespace]:
        """Return the namespaces of all tables of the jobs that use a table in `namespace`."""
        by_job = ({table.namespace for table in tables} for tables in self._tables_by_job)
        return set[Namespace]().union(*(namespaces for namespaces in by_job if namespace in namespaces))

    @cached_property
    def _tables_by_job(self) -> list[set[TableRef]]:
        return [{table for w in job.writes for table in (w.target, *w.tables)} for job in self._jobs]

    @cached_property
    def _distinguished_namespaces(self) -> set[tuple[Namespace, Namespace]]:
        namespaces = defaultdict(list)
        for index, tables in enumerate(self._tables_by_job):
            for table in tables:
                namespaces[index, table.name].append(table.namespace)
        return {pair for same_name in namespaces.values() for pair in permutations(same_name, 2)}

    def _iter_read_write_pairs(self, refs: Sequence[TableRef]) -> Iterator[tuple[TableRef, TableRef]]:
        """Yield each reference that is only read, with each that is written through another connection."""
        for a, b in permutations(refs, 2):
            aliases = _get_aliases(a, b)
            is_other_connection = all(aliases) and aliases[0] != aliases[1]
            if is_other_connection and a not in self._operations and b in self._operations:
                yield a, b

    def _share_database(self, source: TableRef, target: TableRef) -> bool:
        return _get_aliases(source, target) in self._reader_writer_aliases

    def _is_replaced(self, table: TableRef) -> bool:
        """A load that empties its target first cannot be reading it."""
        return self._operations.get(table) == {"replace"}


def have_same_database_name(first: TableRef, second: TableRef) -> bool:
    """Whether the names of their connections differ only by role, as DW_RO, DW_RW and $DBConnection_DW do."""
    words, other_words = (
        [word for word in alias.split("_") if not _CONNECTION_ROLE_WORD.fullmatch(word)]
        for alias in _get_aliases(first, second)
    )
    return any(words) and words == other_words


def _get_aliases(first: TableRef, second: TableRef) -> tuple[str, str]:
    return first.namespace.alias, second.namespace.alias


def _find_parallel_pairs(writes: Iterable[Write]) -> Iterator[tuple[TableRef, TableRef]]:
    """Yield same-named tables behind different connections that have the same role in one load.

    That is one mapping run once per connection, or a union of the same table from several databases.
    """
    tables_by_role: dict[tuple[object, ...], set[TableRef]] = defaultdict(set)
    for write in writes:
        load = write.name or write.target
        if _has_resolved_alias(write.target):
            tables_by_role[load, write.key, write.target.name].add(write.target)
        for field, value in write.values.items():
            for source in value.sources if not value.conditions else ():
                if _has_resolved_alias(source.table):
                    tables_by_role[load, write.key, field, source.table.name].add(source.table)
    for tables in {frozenset(tables) for tables in tables_by_role.values() if len(tables) > 1}:
        yield from ((a, b) for a, b in permutations(tables, 2) if a.namespace.alias != b.namespace.alias)


def _has_resolved_alias(table: TableRef) -> bool:
    """An unresolved parameter may refer to any connection, so it does not count as an alias."""
    return bool(table.namespace.alias) and not table.namespace.alias.startswith("$")


def _build_graph[T: Hashable](edges: list[tuple[T, T]]) -> tuple[rx.PyDiGraph[T, None], dict[T, int]]:
    graph: rx.PyDiGraph[T, None] = rx.PyDiGraph()
    node_indexes = {end: graph.add_node(end) for end in {end for edge in edges for end in edge}}
    graph.add_edges_from_no_data([(node_indexes[a], node_indexes[b]) for a, b in edges])
    return graph, node_indexes
