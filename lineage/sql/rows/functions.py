"""The queries inside the stored functions that a write calls. Each is traced as a correlated subquery."""

from collections.abc import Callable, Iterable, Sequence

from lineage.graphs import group_pairs
from lineage.row_logic import FunctionQuery
from lineage.sql.rows.parsing import Node
from lineage.sql.rows.relations import Value


class StoredFunctions:
    def __init__(self, queries: Iterable[FunctionQuery], parse_sql: Callable[[str], Node]) -> None:
        self._queries, self.parse_sql = group_pairs((query.function, query) for query in queries), parse_sql
        self.untraced_keys: set[str] = set()  # of the tables that a call reads, where it could not be bound

    def list_queries(self, name: str) -> Sequence[FunctionQuery]:
        return self._queries.get(name, ())

    def skip_calls(self, sql: str) -> None:
        """Record that the calls in `sql` are not bound."""
        for name, queries in self._queries.items():
            if name in sql.upper():
                self.untraced_keys.update(key for query in queries for key in query.table_keys)


def map_parameters(query: FunctionQuery, arguments: Sequence[tuple[str, Value]]) -> dict[str, Value]:
    """`arguments` has the parameter's name, or "", and the value of each argument."""
    positions = dict(enumerate(query.parameters))
    values = {name or positions.get(index, ""): value for index, (name, value) in enumerate(arguments)}
    return {
        name: value
        for name, value in values.items()
        if name in query.parameters and not (value.is_aggregate or value.partitions or value.subqueries)
    }
