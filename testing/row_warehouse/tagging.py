"""Runs a design in DuckDB. Each row carries the tags of all rows that contributed to it, and its own."""

from collections import Counter

import duckdb

from testing.row_warehouse import oracle
from testing.row_warehouse.design import (
    COLUMN_TYPES,
    SEQUENCE,
    VARIABLE,
    VARIABLE_VALUE,
    QueryDesign,
    SetOperationDesign,
    WarehouseDesign,
)

_COLUMNS = ", ".join(COLUMN_TYPES)
_SETUP = """
CREATE SCHEMA tagged;
USE tagged;
CREATE MACRO NVL(a, b) AS coalesce(a, b);
CREATE MACRO DECODE(x, a, b, c, d, e) AS
    CASE WHEN x IS NOT DISTINCT FROM a THEN b WHEN x IS NOT DISTINCT FROM c THEN d ELSE e END;
CREATE MACRO merge_tags(tag_lists) AS list_distinct(flatten(tag_lists));
"""


class TaggedWarehouse:
    """`connection` has the loaded tables, without tags, in its default schema."""

    def __init__(self, design: WarehouseDesign) -> None:
        self.connection = duckdb.connect(config={"threads": 1, "memory_limit": "1GB", "temp_directory": ""})
        execute = self.connection.execute
        execute(_SETUP)
        for name in design.table_names:
            execute(f"CREATE TABLE {name} (K BIGINT, A BIGINT, B BIGINT, S TEXT, tag TEXT, tags TEXT[])")
        for name, rows in design.rows.items():
            values = ", ".join(repr((*row, [])).replace("None", "NULL") for row in rows)
            self._insert_rows(name, f"FROM (VALUES {values}) AS v({_COLUMNS}, tags)")
        for load in design.loads:
            condition = " WHERE A IS DISTINCT FROM 3" * (load.style == "multitable")
            self._insert_rows(load.target, f"FROM ({_render_tagged_query(load.query)}){condition}")
            if load.update:
                matches = f"FROM {load.update.table} X WHERE X.K = U.K"
                tags = f"list_concat(tags, (SELECT merge_tags(list(X.tags)) {matches}))"
                execute(
                    f"UPDATE {load.target} U SET B = (SELECT MAX(X.B) {matches}), tags = {tags} WHERE A > 0"
                )
        for name in design.truncated_tables:
            execute(f"DELETE FROM {name}")
        for name in design.updated_tables:
            execute(f"UPDATE {name} SET B = B + 1")
        execute("USE main")
        for name in design.table_names:
            execute(f"CREATE TABLE {name} AS SELECT {_COLUMNS} FROM tagged.{name}")

    def _insert_rows(self, name: str, query: str) -> None:
        query = query.replace(VARIABLE, VARIABLE_VALUE).replace(
            SEQUENCE, "row_number() OVER (ORDER BY N.S, N.B, N.A, N.K)"
        )
        rows = f"SELECT *, uuid()::TEXT AS tag FROM ({query})"
        self.connection.execute(
            f"INSERT INTO {name} WITH r AS MATERIALIZED ({rows}) "
            f"SELECT {_COLUMNS}, tag, list_concat(tags::TEXT[], [tag]) FROM r"
        )

    def fetch_rows(self, sql: str) -> Counter[tuple[object, ...]]:
        return Counter(self.connection.execute(sql).fetchall())

    def find_contributing_rows(self, table: str, condition: str, source: str) -> Counter[tuple[object, ...]]:
        """The rows of `source` that contributed to those of `table` that satisfy `condition`."""
        tags = f"SELECT unnest(tags) FROM tagged.{table} WHERE {condition}"
        return self.fetch_rows(f"SELECT {_COLUMNS} FROM tagged.{source} WHERE tag IN ({tags})")


def _render_tagged_query(query: QueryDesign | SetOperationDesign) -> str:
    if isinstance(query, SetOperationDesign):
        left, right = _render_tagged_query(query.left), _render_tagged_query(query.right)
        arms = f"SELECT *, 1 AS arm FROM ({left}) UNION ALL SELECT *, 2 FROM ({right})"
        if query.operator == "UNION ALL":
            return f"SELECT {_COLUMNS}, tags FROM ({arms})"
        having = {"UNION": "true", "INTERSECT": "min(arm) < max(arm)", "MINUS": "max(arm) = 1"}[
            query.operator
        ]
        return f"{_merge_duplicates(arms)} HAVING {having}"
    tag_lists = [f"{item.alias}.tags" for item in query.inputs]
    if query.subquery and query.subquery.kind != "NOT EXISTS":
        tag_lists.append(oracle.render_subquery(query.subquery, "merge_tags(list(X.tags))"))
    tags = f"merge_tags([{', '.join(tag_lists)}])"
    if query.group_by is not None:
        tags = f"merge_tags(list({tags}))"
    if query.window:
        tags = f"merge_tags(list({tags}) OVER ({query.window.partition(' ORDER')[0]}))"
    sources = oracle.render_joins(
        query, lambda source: source if isinstance(source, str) else f"({_render_tagged_query(source)})"
    )
    sql = oracle.render_select(
        query, [*oracle.render_outputs(query), f"{tags} AS tags"], sources, oracle.render_conditions(query)
    )
    return _merge_duplicates(sql) if query.is_distinct else sql


def _merge_duplicates(sql: str) -> str:
    return f"SELECT {_COLUMNS}, merge_tags(list(tags)) AS tags FROM ({sql}) GROUP BY {_COLUMNS}"
