"""Reads the actual state of our part of the database, including any external edits.

Cypher has no hash function, so a checksum can't detect an edited text. Every value has to be read.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from types import NoneType
from typing import Any

import numpy as np
import pyarrow as pa

from lineage.model import RELATIONSHIPS, PropertyType, RelationshipType, get_frame_columns
from lineage.progress import ProgressCallback
from lineage.snapshot import Snapshot, build_empty_snapshot, from_arrow, get_arrow_schema
from loaders.neo4j.connection import THREAD_COUNT, Neo4jConnection
from loaders.neo4j.counts import list_used_labels
from loaders.neo4j.schema import MARKER, build_node_pattern, list_key_columns

_PAGE_SIZE = 10_000  # nodes
_PYTHON_TYPES = {"text": str, "integer": int, "number": float, "flag": bool}
# Sentinels that we never store. They replace property values of an unexpected type.
_SENTINELS = {"text": "\uffff", "integer": -(2**62), "number": -1e308}


class InvalidFlagError(TypeError):
    """A flag has a value of another type. It has no sentinel, since we store all three of its values."""


def read_snapshot(connection: Neo4jConnection, progress: ProgressCallback) -> Snapshot:
    snapshot, labels = build_empty_snapshot(), list_used_labels(connection)
    with ThreadPoolExecutor(THREAD_COUNT) as pool:
        for completed, frames in enumerate(
            pool.map(partial(_read_deduplicated_frames, connection), labels), 1
        ):
            snapshot |= {frame: from_arrow(frame, rows) for frame, rows in frames.items()}
            progress("Checking Neo4j", completed, len(labels))
    return snapshot


def build_key_expression(column: PropertyType) -> str:
    """The Cypher for a text that identifies the relationship `it`, as it is read back."""
    value = f"it.`{column.name}`"
    return f"coalesce(CASE WHEN {value} IS :: STRING THEN {value} ELSE '{_SENTINELS['text']}' END, '')"


def _read_deduplicated_frames(connection: Neo4jConnection, label: str) -> dict[str, pa.Table]:
    """A label's nodes and the relationships out of them, after deleting any copies of those."""
    try:
        frames = _build_frames(label, _iter_pages(connection, label))
    except InvalidFlagError:
        _remove_invalid_flags(connection, label)
        frames = _build_frames(label, _iter_pages(connection, label))
    duplicated = [
        declaration
        for declaration in _list_outgoing_types(label)
        if _has_duplicates(declaration.frame, frames[declaration.frame])
    ]
    for declaration in duplicated:
        connection.run_query(_build_deduplication_query(declaration))
    return _build_frames(label, _iter_pages(connection, label)) if duplicated else frames


def _remove_invalid_flags(connection: Neo4jConnection, label: str) -> None:
    matches = {label: f"MATCH {build_node_pattern('it', label)} WHERE true"} | {
        declaration.frame: _build_outgoing_match(build_node_pattern("a", label), declaration)
        for declaration in _list_outgoing_types(label)
    }
    for frame, match_clause in matches.items():
        for flag in (f"it.`{column.name}`" for column in get_frame_columns(frame) if column.type == "flag"):
            connection.run_query(f"{match_clause} AND NOT {flag} IS :: BOOLEAN REMOVE {flag}")


def _list_outgoing_types(label: str) -> list[RelationshipType]:
    return [declaration for declaration in RELATIONSHIPS.values() if declaration.start == label]


def _build_frames(label: str, pages: Iterable[list[Any]]) -> dict[str, pa.Table]:
    outgoing = _list_outgoing_types(label)
    frames = [label, *(declaration.frame for declaration in outgoing)]
    parts = {frame: [get_arrow_schema(frame).empty_table()] for frame in frames}
    for nodes, *links in pages:
        parts[label].append(_build_node_table(label, nodes))
        for declaration, groups in zip(outgoing, links, strict=True):
            if groups:
                parts[declaration.frame].append(_build_relationship_table(declaration, groups))
    return {frame: pa.concat_tables(tables) for frame, tables in parts.items()}


def _iter_pages(connection: Neo4jConnection, label: str) -> Iterator[list[Any]]:
    query = f"""
        MATCH (a:`{label}`) WHERE a.id > $after WITH a ORDER BY a.id LIMIT {_PAGE_SIZE}
        WITH collect(a) AS page
        WITH page[{_PAGE_SIZE - 1}].id AS last, [a IN page WHERE a.{MARKER} = '{label}'] AS ours
        RETURN last, {_build_page_projection(label)}"""
    after = ""
    while after is not None:
        [(after, *page)] = connection.run_query(query, after=after)
        yield page


def _build_page_projection(label: str) -> str:
    """A page is one record, since the driver is slow to make many."""
    return ", ".join(
        ["[a IN ours | properties(a)]", *map(_build_grouping_subquery, _list_outgoing_types(label))]
    )


def _build_grouping_subquery(declaration: RelationshipType) -> str:
    """Most relationships have the same properties, so those are sent once, with all their ends."""
    values = ", ".join(f"it.`{column.name}`" for column in declaration.properties)
    return f"""COLLECT {{ UNWIND ours AS a {_build_outgoing_match("(a)", declaration)}
        WITH [{values}] AS shared, collect(a.id) AS starts, collect(b.id) AS ends
        RETURN [starts, ends, shared] }}"""


def _build_outgoing_match(start: str, declaration: RelationshipType) -> str:
    link = f"[it:`{declaration.type}` {{{MARKER}: true}}]"
    return (
        f"MATCH {start}-{link}->{build_node_pattern('b', declaration.end)} WHERE b.id IS :: STRING NOT NULL"
    )


def _build_node_table(label: str, nodes: list[dict[str, object]]) -> pa.Table:
    present = set[str]().union(*nodes)
    columns = [
        _to_typed_array(column, [node.get(column.name) for node in nodes])
        if column.name in present
        else pa.nulls(len(nodes))
        for column in get_frame_columns(label)
    ]
    return pa.table(columns, schema=get_arrow_schema(label))


def _build_relationship_table(declaration: RelationshipType, groups: list[Any]) -> pa.Table:
    starts, ends, shared = zip(*groups, strict=True)
    group_of_row = np.repeat(np.arange(len(groups)), [len(group) for group in starts])
    columns: list[Any] = [pa.array(chain.from_iterable(side), pa.string()) for side in (starts, ends)]
    for column, values in zip(declaration.properties, zip(*shared, strict=True), strict=True):
        columns.append(_to_typed_array(column, values).take(group_of_row))
    return pa.table(columns, schema=get_arrow_schema(declaration.frame))


def _to_typed_array(column: PropertyType, values: Sequence[object]) -> Any:
    allowed = {_PYTHON_TYPES[column.type], NoneType}
    if not allowed.issuperset(map(type, values)):
        if column.type == "flag":
            raise InvalidFlagError(column.name)
        values = [value if type(value) in allowed else _SENTINELS[column.type] for value in values]
    return pa.array(values)


def _has_duplicates(frame: str, rows: pa.Table) -> bool:
    return len(rows.group_by(list_key_columns(frame), use_threads=False).aggregate([])) < len(rows)


def _build_deduplication_query(declaration: RelationshipType) -> str:
    key = ", ".join(build_key_expression(column) for column in declaration.properties if column.versioned)
    return f"""{_build_outgoing_match(build_node_pattern("a", declaration.start), declaration)}
        WITH a, b, [{key}] AS key, collect(it) AS copies WITH head(copies) AS kept, tail(copies) AS copies
        UNWIND copies AS copy
        FOREACH (name IN keys(copy) | SET kept[name] = coalesce(kept[name], copy[name])) DELETE copy"""
