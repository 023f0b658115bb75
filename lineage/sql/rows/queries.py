"""Formats a relation as the query that evaluates it today."""

from collections.abc import Sequence

from lineage.sql.rows.relations import Relation, SelectBlock
from lineage.sql.rows.script import format_select


def format_block(block: SelectBlock, items: Sequence[str]) -> str:
    """Return `block` with the select list `items`, which must be known values."""
    conditions = [value.sql for value in block.conditions if value.sql]
    sources = block.format_sources(omitted=block.list_unused_sources(items))
    if block.group_keys is None:
        return format_select(items, sources, conditions, is_distinct=block.is_distinct)
    if not block.group_keys:  # one row, even if there is no input
        if not any(
            value.is_aggregate and value.sql and value.sql in item
            for value in block.outputs
            for item in items
        ):
            return format_select(
                items,
                "DUAL",
                []
                if block.uncertainty or not block.having
                else [f"EXISTS ({format_grouping(block, ['COUNT(*)'])})"],
            )
    elif block.input_uncertainty:  # no aggregate is known
        return format_select(items, sources, conditions, is_distinct=True)
    return format_grouping(block, items)


def format_grouping(block: SelectBlock, items: Sequence[str]) -> str:
    conditions = [value.sql for value in block.conditions if value.sql]
    sql = format_select(items, block.format_sources(), conditions, is_distinct=block.is_distinct)
    if block.group_keys:
        keys = [value.sql for value in block.group_keys if value.references or value.subqueries]
        sql += f"\nGROUP BY {', '.join(keys) or 'NULL'}"
    having = [value.sql for value in block.having if value.sql]
    return sql + ("\nHAVING " + "\n  AND ".join(having) if having else "")


def format_projection(relation: Relation, identifiers: dict[int, str]) -> str:
    """Return a query for the columns of `relation` at the indexes in `identifiers`, under those names."""
    if isinstance(relation, SelectBlock):
        return format_block(
            relation, [format_item(relation.outputs[index].sql, name) for index, name in identifiers.items()]
        )
    items = [format_item(relation.columns[index].identifier, name) for index, name in identifiers.items()]
    return format_select(items, relation.reference or "DUAL")


def format_item(sql: str, identifier: str) -> str:
    is_redundant = sql == identifier or (
        sql.partition(".")[2] == identifier and sql.partition(".")[0].isidentifier()
    )
    return sql if is_redundant else f"{sql} AS {identifier}"
