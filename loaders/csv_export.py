"""The graph as a CSV file per label and relationship, with the `LOAD CSV` script that loads them."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from lineage.atomic_write import write_files
from lineage.errors import HeadwaterError
from lineage.model import FRAMES, NodeType, PropertyType, get_frame_columns
from lineage.precomputed.store_graph import build_store_graph
from lineage.snapshot import Snapshot, to_arrow
from loaders.neo4j.schema import (
    MARKER,
    build_node_pattern,
    iter_indexes,
    list_key_columns,
    list_stored_properties,
)

SCRIPT_NAME = "load.cypher"

_SCRIPT_HEADER = """\
// Loads the CSV files beside this one. Copy them into Neo4j's import directory, then:
//   cypher-shell --file load.cypher
// In the files, %5C stands for a backslash, %25 for a % that could be misread, and %00 for nothing.
"""
_CONVERSIONS = {"integer": "toInteger", "number": "toFloat", "flag": "toBoolean"}
_UNESCAPE_TEMPLATE = r"replace(replace(replace({}, '%00', ''), '%5C', '\\'), '%25', '%')"


def write_csv_export(snapshot: Snapshot, output_directory: Path) -> None:
    snapshot = build_store_graph(snapshot)
    tables = {output_directory / f"{frame}.csv": _encode_csv(frame, snapshot) for frame in FRAMES}
    script = _SCRIPT_HEADER + "".join(f"\n{statement};\n" for statement in iter_load_statements())
    try:
        write_files({**tables, output_directory / SCRIPT_NAME: script.encode()})
    except OSError as error:
        raise HeadwaterError(f"Could not write to {output_directory}: {error}") from error


def _encode_csv(frame: str, snapshot: Snapshot) -> Iterator[bytes]:
    """A generator, so that only one frame's text is in memory at a time."""
    rows, buffer = to_arrow(frame, snapshot[frame]), BytesIO()
    columns = [_escape_column(column) if column.type == pa.string() else column for column in rows.columns]
    csv.write_csv(pa.table(columns, rows.column_names), buffer)
    yield buffer.getvalue()


def iter_load_statements() -> Iterator[str]:
    yield from (statement for _, statement in iter_indexes())
    for frame in FRAMES:
        yield (
            f"LOAD CSV WITH HEADERS FROM 'file:///{frame}.csv' AS row\n"
            + "\n  ".join(["CALL (row) {", *_build_merge_clauses(frame)])
            + "\n} IN TRANSACTIONS OF 10000 ROWS"
        )


def _escape_column(text: pa.ChunkedArray[pa.StringScalar]) -> pa.ChunkedArray[pa.StringScalar]:
    """Neo4j takes a backslash as an escape or not, by a setting, and a spreadsheet runs `=...`."""
    text = pc.replace_substring_regex(text, "%(00|5C|25)", r"%25\1")
    text = pc.replace_substring(text, "\\", "%5C")
    return pc.replace_substring_regex(text, r"^([-=+@\t\r\n])", r"%00\1")


def _build_merge_clauses(frame: str) -> list[str]:
    declaration = FRAMES[frame]
    values = {column.name: _build_value_expression(column) for column in get_frame_columns(frame)}
    assignments = [f"it.`{name}` = {values[name]}" for name in list_stored_properties(frame) if name != "id"]
    set_clauses = ["SET " + ",\n      ".join(assignments)] if assignments else []
    if isinstance(declaration, NodeType):
        return [f"MERGE {build_node_pattern('it', frame, values['id'])}", *set_clauses]
    match_clauses = [
        f"MATCH {build_node_pattern('a', declaration.start, values['start'])}",
        f"MATCH {build_node_pattern('b', declaration.end, values['end'])}",
    ]
    link = f"(a)-[it:`{declaration.type}` {{{MARKER}: true}}]->(b)"
    if not (key := list_key_columns(frame)[2:]):
        return [*match_clauses, f"MERGE {link}", *set_clauses]
    # MERGE can't match on a property that is null.
    key_condition = " AND ".join(f"coalesce(it.`{name}`, '') = coalesce({values[name]}, '')" for name in key)
    return [
        *match_clauses,
        f"WHERE NOT EXISTS {{ MATCH {link} WHERE {key_condition} }}",
        f"CREATE {link}",
        *set_clauses,
    ]


def _build_value_expression(column: PropertyType) -> str:
    cell = f"row.`{column.name}`"
    return (
        _UNESCAPE_TEMPLATE.format(cell) if column.type == "text" else f"{_CONVERSIONS[column.type]}({cell})"
    )
