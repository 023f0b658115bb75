"""Finds the findings that affect the result of any question."""

from typing import Any

from cypher.execution import QueryResult
from cypher.questions import BUILTIN_DIRECTORY, read_question
from cypher.result_tables import find_mentioned_tables
from loaders.store import GraphStore, ResultSet


class FindingIndex:
    """A store's findings, read once for any number of results."""

    def __init__(self, store: GraphStore) -> None:
        query = read_question(BUILTIN_DIRECTORY / "findings.cypher").text
        self._columns, self._rows = store.run_query(query, {"name": ""})
        table_rows = store.run_query("MATCH (t:`Table`) RETURN t.id", {}).rows if self._rows else []
        self._table_ids = {str(table_id) for (table_id,) in table_rows}

    def find_related(self, result: QueryResult) -> ResultSet:
        """Findings on the tables in `result` (all, if it has none), and those that may hide any link."""
        values = [*result.resolved_ids.values(), *result.rows] if self._rows else []
        result_tables = find_mentioned_tables(values, self._table_ids)

        def is_related(row: list[object]) -> bool:
            finding: dict[str, Any] = dict(zip(self._columns, row, strict=True))
            is_global = finding["hides"] == "tables" and not finding["tables"]
            return is_global or not result_tables or not result_tables.isdisjoint(finding["tables"])

        return ResultSet(self._columns, list(filter(is_related, self._rows)))
