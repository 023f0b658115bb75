"""Creates a LadybugDB file, and copies a graph's frames into it."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from pathlib import Path
from typing import cast

import ladybug
import pyarrow as pa

from lineage.model import (
    FRAMES,
    NODES,
    RELATIONSHIPS,
    NodeType,
    PropertyType,
    RelationshipType,
    get_frame_columns,
)
from lineage.precomputed.store_graph import DERIVED_FRAMES
from lineage.snapshot import Snapshot, to_arrow
from loaders.embedded.database import connect_database

_TYPES = {"text": "STRING", "integer": "INT64", "number": "DOUBLE", "flag": "BOOLEAN"}
# Each commit checkpoints the whole file, but until then all rows stay in memory.
_MAX_UNCOMMITTED_ROWS = 1_500_000


def write_database(
    sliced: Snapshot, get_derived: Callable[[], Snapshot], path: Path, indexed_labels: Container[str] = ()
) -> None:
    """`get_derived` returns the `DERIVED_FRAMES`. Only `indexed_labels` can get further rows later."""
    with connect_database(path, read_only=False) as connection:
        connection.execute("BEGIN TRANSACTION")
        for statement in _iter_schema_statements(indexed_labels):
            connection.execute(statement)
        uncommitted_count = 0
        for frame in sorted(FRAMES, key=DERIVED_FRAMES.__contains__):
            rows = (get_derived() if frame in DERIVED_FRAMES else sliced)[frame]
            if uncommitted_count and uncommitted_count + len(rows) > _MAX_UNCOMMITTED_ROWS:
                connection.execute("COMMIT")
                connection.execute("BEGIN TRANSACTION")
                uncommitted_count = 0
            if len(rows):
                copy_rows(connection, FRAMES[frame], to_arrow(frame, rows))
                uncommitted_count += len(rows)
        connection.execute("COMMIT")
        connection.execute("CHECKPOINT")


def copy_rows(
    connection: ladybug.Connection, declaration: NodeType | RelationshipType, rows: pa.Table
) -> None:
    """COPY can stop early without an error. It reports "N tuples have been copied"."""
    with cast(
        ladybug.QueryResult, connection.execute(_build_copy_statement(declaration), {"rows": rows})
    ) as result:
        copied_count = cast(list[str], result.get_next())[0].split()[0]
    if copied_count != str(len(rows)):
        raise RuntimeError(f"only {copied_count} of {len(rows)} rows of {declaration.frame} were stored")


def _build_copy_statement(declaration: NodeType | RelationshipType) -> str:
    if isinstance(declaration, NodeType):
        return f"COPY `{declaration.label}` FROM $rows"
    return f"COPY `{declaration.type}` FROM $rows (from='{declaration.start}', to='{declaration.end}')"


def _iter_schema_statements(indexed_labels: Container[str]) -> Iterator[str]:
    for label in NODES:
        # An index takes some megabytes even when it is empty, in the build and in each question.
        yield f"CALL enable_default_hash_index={label in indexed_labels}"
        yield (
            f"CREATE NODE TABLE `{label}`({', '.join(_format_columns(get_frame_columns(label)))}, "
            "PRIMARY KEY(id))"
        )
    by_type: dict[str, list[RelationshipType]] = defaultdict(list)
    for relationship in RELATIONSHIPS.values():
        by_type[relationship.type].append(relationship)
    for name, pairs in by_type.items():
        ends = [f"FROM `{pair.start}` TO `{pair.end}`" for pair in pairs]
        yield f"CREATE REL TABLE `{name}`({', '.join(ends + _format_columns(pairs[0].properties))})"


def _format_columns(properties: Iterable[PropertyType]) -> list[str]:
    return [f"`{column.name}` {_TYPES[column.type]}" for column in properties]
