"""Restores the archived additions whose objects are in the graph again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import batched, chain
from typing import Any, NamedTuple

from msgspec.structs import replace
from neo4j.exceptions import ConstraintError

from lineage.digests import compute_digest
from lineage.errors import HeadwaterError
from lineage.history.renames import Renames
from lineage.model import RELATIONSHIPS
from lineage.snapshot import Snapshot, filter_rows, get_column_values, iter_rows
from loaders.neo4j.additions.archive import AdditionArchive
from loaders.neo4j.additions.property_values import decode_properties, decode_value
from loaders.neo4j.additions.records import (
    Addition,
    ManagedNode,
    NodeLabel,
    NodeProperty,
    RelationshipProperty,
    UserNode,
    UserRelationship,
    digest_key_values,
    get_key,
    get_managed_nodes,
    map_managed_nodes,
)
from loaders.neo4j.additions.user_nodes import find_element_ids
from loaders.neo4j.batches import BATCH_SIZE
from loaders.neo4j.connection import Neo4jConnection
from loaders.neo4j.graph_reader import build_key_expression
from loaders.neo4j.renames import resolve_id
from loaders.neo4j.schema import MARKER, build_node_pattern, list_key_columns

type _Row = dict[str, Any]  # a statement's parameters for one addition, with its archive key as "key"

_SET_PROPERTY = "SET it[row.name] = coalesce(it[row.name], row.value)"  # a value that is there already wins
# Of several equal relationships, the n-th is created only if the database has fewer than n.
_CREATE_RELATIONSHIP = """
    CALL (row, a, b) {
        WITH row WHERE row.ordinal > COUNT {
            (a)-[r]->(b) WHERE type(r) = row.type AND properties(r) = row.properties
        }
        CREATE (a)-[created:$(row.type)]->(b) SET created = row.properties
    }"""


class AdditionRestorer(NamedTuple):
    connection: Neo4jConnection
    archive: AdditionArchive
    database_id: str

    def restore_additions(self, snapshot: Snapshot, renames: Renames) -> None:
        """The database must hold `snapshot`."""

        @cache
        def get_ids(label: str) -> set[str]:
            return set(get_column_values(snapshot[label], "id"))

        def rename_node(node: ManagedNode) -> ManagedNode:
            return replace(node, id=resolve_id(node.id, renames.get(node.label, {}), get_ids(node.label)))

        self._rename_nodes(rename_node)
        restorable = {
            key: addition
            for key, addition in self.archive.additions.items()
            if self.database_id not in addition.restored_in
            and all(node.id in get_ids(node.label) for node in get_managed_nodes(addition))
        }
        rows_by_statement = defaultdict(list)
        for statement, row in chain(
            _plan_node_additions(restorable),
            _plan_relationship_properties(restorable, snapshot),
            self._plan_relationships(restorable),
        ):
            rows_by_statement[statement].append(row)
        for statement, rows in rows_by_statement.items():
            for batch in batched(rows, BATCH_SIZE, strict=False):
                self._mark_additions_restored(self._write_rows(statement, batch))

    def _rename_nodes(self, rename_node: Callable[[ManagedNode], ManagedNode]) -> None:
        changes: dict[str, Addition | None] = {}
        for key, addition in self.archive.additions.items():
            if (renamed := map_managed_nodes(addition, rename_node)) != addition:
                # The new key includes the old, so that the records of two merged nodes stay apart.
                changes |= {key: None, compute_digest((key, get_key(renamed))).hex(): renamed}
        self.archive.update_records(changes)

    def _plan_relationships(self, additions: Mapping[str, Addition]) -> Iterator[tuple[str, _Row]]:
        links = {key: link for key, link in additions.items() if isinstance(link, UserRelationship)}
        ends = (end for link in links.values() for end in (link.start, link.end))
        element_ids = find_element_ids(self.connection, (end for end in ends if isinstance(end, UserNode)))
        ordinals: Counter[bytes] = Counter()
        for key, link in links.items():
            start, end = (
                node.id if isinstance(node, ManagedNode) else element_ids.get(compute_digest(node))
                for node in (link.start, link.end)
            )
            if start is None or end is None:
                continue
            match_ends = _match_ends(link.start, link.end)
            ordinals[identity := compute_digest((match_ends, start, end, link.type, link.properties))] += 1
            row = {"key": key, "start": start, "end": end, "type": link.type, "ordinal": ordinals[identity]}
            yield match_ends + _CREATE_RELATIONSHIP, row | {"properties": decode_properties(link.properties)}

    def _write_rows(self, statement: str, rows: Sequence[_Row]) -> list[str]:
        """Return the keys of the rows that were written. A row that violates a constraint is skipped."""
        try:
            query = f"UNWIND $rows AS row {statement} RETURN DISTINCT row.key"
            return [key for (key,) in self.connection.run_query(query, rows=list(rows))]
        except HeadwaterError as error:
            if not isinstance(error.__cause__, ConstraintError):
                raise
        if not (middle := len(rows) // 2):
            return []
        return self._write_rows(statement, rows[:middle]) + self._write_rows(statement, rows[middle:])

    def _mark_additions_restored(self, keys: list[str]) -> None:
        changes: dict[str, Addition | None] = dict.fromkeys(keys)
        for key in keys:
            if (addition := self.archive.additions[key]).database_id != self.database_id:
                changes[key] = replace(addition, restored_in=(*addition.restored_in, self.database_id))
        self.archive.update_records(changes)
        self.archive.restored_count += len(keys)


def _plan_node_additions(additions: Mapping[str, Addition]) -> Iterator[tuple[str, _Row]]:
    for key, addition in additions.items():
        if isinstance(addition, NodeLabel | NodeProperty):
            match_node = f"MATCH {build_node_pattern('it', addition.node.label, 'row.id')}"
            row = {"key": key, "id": addition.node.id, "name": addition.name}
            if isinstance(addition, NodeLabel):
                yield f"{match_node} SET it:$(row.name)", row
            else:
                yield f"{match_node} {_SET_PROPERTY}", row | {"value": decode_value(addition.value)}


def _plan_relationship_properties(
    additions: Mapping[str, Addition], snapshot: Snapshot
) -> Iterator[tuple[str, _Row]]:
    by_frame: dict[str, dict[str, RelationshipProperty]] = defaultdict(dict)
    for key, addition in additions.items():
        if isinstance(addition, RelationshipProperty):
            by_frame[addition.frame][key] = addition
    for frame, properties in by_frame.items():
        links = filter_rows(snapshot[frame], "start", [addition.start.id for addition in properties.values()])
        key_values = {
            (start, end, digest_key_values(values)): [value or "" for value in values]
            for start, end, *values in iter_rows(links, *list_key_columns(frame))
        }
        declaration = RELATIONSHIPS[frame]
        actual_values = ", ".join(
            build_key_expression(column) for column in declaration.properties if column.versioned
        )
        match_link = (
            f"MATCH (a)-[it:`{declaration.type}` {{{MARKER}: true}}]->(b) "
            f"WHERE [{actual_values}] = row.values"
        )
        for key, addition in properties.items():
            start, end = addition.start, addition.end
            if (values := key_values.get((start.id, end.id, addition.key_digest))) is not None:
                row = {"key": key, "start": start.id, "end": end.id, "values": values, "name": addition.name}
                statement = f"{_match_ends(start, end)} {match_link} {_SET_PROPERTY}"
                yield statement, row | {"value": decode_value(addition.value)}


def _match_ends(start: ManagedNode | UserNode, end: ManagedNode | UserNode) -> str:
    def match_node(variable: str, node: ManagedNode | UserNode, value: str) -> str:
        if isinstance(node, ManagedNode):
            return f"MATCH {build_node_pattern(variable, node.label, value)}"
        return f"MATCH ({variable}) WHERE elementId({variable}) = {value}"

    return (
        f"{match_node('a', start, 'row.start')} WITH row, a {match_node('b', end, 'row.end')} WITH row, a, b"
    )
