"""Parses the parts of a query that are evaluated on known rows into PL/SQL expressions."""

from functools import lru_cache
from typing import NamedTuple

from lineage.plsql.syntax import tree
from lineage.plsql.syntax.expressions import PlsqlSyntaxError, parse_expression
from lineage.sql import Tokens, build_word_set, tokenize
from lineage.sql.limits import SqlAnalysisError
from lineage.sql.parsing import queries
from lineage.sql.parsing.state import ParseState
from lineage.sql.parsing.statements import parse_statement
from lineage.sql.syntax import QueryNode, With

_AGGREGATES = build_word_set("LISTAGG WM_CONCAT STRAGG MIN MAX ANY_VALUE")
_SORT_WORDS = build_word_set("ASC DESC NULLS")


class UnsupportedQueryError(Exception):
    """The query uses syntax that is not evaluated."""


class SortKey(NamedTuple):
    expression: tree.PlsqlExpression
    is_descending: bool


class Aggregate(NamedTuple):
    function: str
    argument: tree.PlsqlExpression
    separator: tree.PlsqlExpression
    order: tuple[SortKey, ...]
    is_distinct: bool


class Projection(NamedTuple):
    """A select item in which a generated name replaces each aggregate."""

    expression: tree.PlsqlExpression
    aggregates: dict[str, Aggregate]


@lru_cache(maxsize=256)
def parse_query(text: str) -> tuple[QueryNode, Tokens]:
    tokens = tokenize(text)
    try:
        statement = parse_statement(ParseState(tokens, queries.parse_query))
    except (SqlAnalysisError, IndexError) as error:
        raise UnsupportedQueryError from error
    if not isinstance(query := statement.action, QueryNode) or "(+)" in tokens.words:
        raise UnsupportedQueryError
    return With(list(statement.ctes), query), tokens


@lru_cache(maxsize=1024)
def parse_scalar(text: str) -> tree.PlsqlExpression:
    tokens = tokenize(text)
    try:
        return parse_expression(tokens, 0, len(tokens))
    except PlsqlSyntaxError as error:
        raise UnsupportedQueryError from error


def parse_conjuncts(text: str) -> tuple[tree.PlsqlExpression, ...]:
    test = parse_scalar(text)
    return (
        test.operands if isinstance(test, tree.OperatorExpression) and test.operators == {"AND"} else (test,)
    )


@lru_cache(maxsize=256)
def parse_sort_keys(text: str) -> tuple[SortKey, ...]:
    tokens = tokenize(text)
    keys = tokens[tokens.skip_words(("ORDER", "BY")) :].split()
    return tuple(
        SortKey(parse_scalar(key[: key.find_word(_SORT_WORDS)].text), "DESC" in key.words) for key in keys
    )


@lru_cache(maxsize=1024)
def parse_projection(text: str) -> Projection:
    tokens, edits, aggregates, index = tokenize(text), dict[int, str](), dict[str, Aggregate](), 0
    while index < len(tokens):
        end = index + 1
        if tokens.matches_at(index, "(", "SELECT"):
            end = tokens.find_closing_index(index) + 1
        elif tokens.words[index] in _AGGREGATES and tokens.get_word(index + 1) == "(":
            aggregate, end = _parse_aggregate(tokens, index)
            if tokens.get_word(end) not in ("OVER", "KEEP"):
                name = f"AGGREGATE${len(aggregates)}"
                aggregates[name] = aggregate
                edits |= dict.fromkeys(range(index, end), "") | {index: name}
        index = end
    return Projection(parse_scalar(tokens.apply_edits(edits)), aggregates)


def _parse_aggregate(tokens: Tokens, index: int) -> tuple[Aggregate, int]:
    """Return the aggregate at `index` and the index after it."""
    function, end = tokens.words[index], tokens.find_closing_index(index + 1) + 1
    inner = tokens.get_enclosed(index + 1)
    arguments = inner[inner.skip_words(("DISTINCT", "ALL")) : inner.find_word(("ON",))].split()
    if not arguments:
        raise UnsupportedQueryError
    separator = arguments[1].text if len(arguments) > 1 else "''" if function == "LISTAGG" else "','"
    order: tuple[SortKey, ...] = ()
    if tokens.matches_at(end, "WITHIN", "GROUP", "("):
        order, end = (
            parse_sort_keys(tokens.get_enclosed(end + 2).text),
            tokens.find_closing_index(end + 2) + 1,
        )
    is_distinct = inner.get_word(0) == "DISTINCT"
    return Aggregate(
        function, parse_scalar(arguments[0].text), parse_scalar(separator), order, is_distinct
    ), end
