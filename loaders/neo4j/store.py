"""Runs queries on Neo4j."""

from collections.abc import Mapping
from types import NoneType
from typing import Any

from neo4j import ManagedTransaction, Record, unit_of_work
from neo4j.exceptions import Neo4jError
from neo4j.graph import Node, Path, Relationship

from loaders.cypher_text import select_parameters
from loaders.neo4j.connection import Neo4jConnection
from loaders.neo4j.dialect import rewrite_for_neo4j
from loaders.neo4j.schema import MARKER
from loaders.neo4j.state import read_state
from loaders.store import ResultSet, build_timeout_error

_SCALAR_TYPES = {str, int, float, bool, NoneType}


class Neo4jStore:
    is_earlier_version = False

    def __init__(self, uri: str, database: str | None = None) -> None:
        self._connection = Neo4jConnection(uri, database, retry_timeout=1)

    def run_query(
        self, query: str, parameters: Mapping[str, object], timeout_seconds: float = 300
    ) -> ResultSet:
        text, values = rewrite_for_neo4j(query), select_parameters(query, parameters)

        @unit_of_work(timeout=timeout_seconds)
        def read_rows(transaction: ManagedTransaction) -> ResultSet:
            result = transaction.run(text, values)
            # All rows first: a relationship's ends get their ids when those nodes arrive.
            columns, records = list(result.keys()), list(result)
            return ResultSet(columns, [_convert_row(record) for record in records])

        with self._connection.open_session() as session:
            try:
                return session.execute_read(read_rows)
            except Neo4jError as error:
                if "TransactionTimedOut" in str(error.code):
                    raise build_timeout_error(timeout_seconds) from error
                raise

    def get_warnings(self) -> list[str]:
        with self._connection.open_session() as session:
            state = session.execute_read(read_state)
        if state is None:
            return ["This Neo4j database has no record of a load. `headwater run --neo4j URI` loads it."]
        if state.loading_since:
            return [
                f"A load that began at {state.loading_since} is under way or broke off, so answers may be "
                "incomplete. If it broke off, the next run finishes it."
            ]
        return []

    def close(self) -> None:
        self._connection.close()


def _convert_row(record: Record) -> list[object]:
    values = list(record)
    return (
        values if _SCALAR_TYPES.issuperset(map(type, values)) else [_convert_value(value) for value in values]
    )


def _convert_value(value: Any) -> object:
    if type(value) in _SCALAR_TYPES:
        return value
    if isinstance(value, list):
        return [_convert_value(item) for item in value]
    if isinstance(value, Path):
        return {
            "nodes": _convert_value([*value.nodes]),
            "relationships": _convert_value([*value.relationships]),
        }
    if not isinstance(value, Node | Relationship | dict):
        return str(value)  # a date or a point, in a property of someone's own
    properties = {name: _convert_value(item) for name, item in value.items() if name != MARKER}
    if isinstance(value, Node):
        return {**properties, "_label": value.get(MARKER) or min(value.labels, default="")}
    if isinstance(value, Relationship):
        start, end = (node.get("id") if node else None for node in value.nodes)
        return {**properties, "_type": value.type, "_start": start, "_end": end}
    return properties
