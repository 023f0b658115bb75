"""Validates the user's condition, which becomes part of every generated query."""

from sqlglot import exp

from lineage.errors import UsageError
from lineage.sql.limits import SqlAnalysisError, format_excerpt
from lineage.sql.rows.expressions import Scope, bind_condition
from lineage.sql.rows.parsing import Node, parse_query
from lineage.sql.rows.relations import BlockSource, SelectBlock, Value
from lineage.sql.tokens import UNCLOSED, tokenize
from lineage.typed_names import find_similar_names

_PREDICATES = (exp.Predicate, exp.Connector, exp.Not, exp.Escape)


def list_condition_names(text: str) -> list[str]:
    """Return the column names in `text`, or none if it is invalid."""
    try:
        return sorted(
            {column.name for column in parse_query(f"SELECT 1 FROM DUAL WHERE {text}").find_all(exp.Column)}
        )
    except SqlAnalysisError, RecursionError:
        return []


def bind_user_condition(text: str, table_name: str, source: BlockSource, dialect: str) -> Value:
    """Raise `UsageError` unless `text` is one condition over the fields of `source`."""

    def build_error(cause: str) -> UsageError:
        return UsageError(
            f"Expected one condition over the fields of {table_name}, but {cause}: {format_excerpt(text)}"
        )

    def reject_subquery(_node: Node, _scope: Scope) -> SelectBlock:
        raise build_error("it has a subquery")

    tokens = tokenize(text)
    if not len(tokens) or ";" in tokens.words or UNCLOSED in tokens.words:
        raise build_error(
            "it is empty" if not len(tokens) else "it has a semicolon, or an unclosed quote or comment"
        )
    try:
        query = parse_query(f"SELECT 1 FROM DUAL WHERE {tokens.text}")
    except SqlAnalysisError, RecursionError:
        raise build_error("it could not be parsed") from None
    if {name for name, value in query.args.items() if value} != {"expressions", "from_", "where"}:
        raise build_error("another clause follows it")
    node = query.args["where"].this
    if node.find(exp.Query):
        raise build_error("it has a subquery")
    if not (isinstance(node.unnest(), _PREDICATES) or node.unnest().name in ("REGEXP_LIKE", "LNNVL")):
        raise build_error("it is not a comparison")
    relation = source.relation
    for column in node.find_all(exp.Column):
        if column.table not in ("", source.name) or column.args.get("join_mark"):
            raise build_error(f"{column.table or '(+)'} refers to another table")
        if column.name not in relation.columns_by_name:
            similar = find_similar_names(column.name, list(relation.columns_by_name), limit=1)
            raise build_error(
                f"it has no field {column.name}" + "".join(f" (did you mean {name}?)" for name in similar)
            )
    value = bind_condition(
        node,
        Scope(SelectBlock(columns=[], sources=[source]), None, reject_subquery, dialect, is_user_input=True),
    )
    if value.is_aggregate or value.partitions:
        raise build_error("it has an aggregate or analytic function")
    if value.unknown_reason:
        raise build_error(f"it uses {value.unknown_reason}")
    return value
