"""Finds the tables of an unparseable statement from the keywords before their names."""

from collections.abc import Callable, Iterator
from typing import cast

from msgspec import Struct

from lineage.analysis import WriteOperation
from lineage.identity import TableRef
from lineage.row_logic import format_table_key
from lineage.sql.context import Context, Query, TableName
from lineage.sql.parsing.definitions import parse_create_header
from lineage.sql.parsing.token_ranges import is_in_name, parse_table_name
from lineage.sql.tokens import Tokens
from lineage.sql.vocabulary import is_dictionary_view, is_dummy_table
from lineage.words import build_word_set

_VERBS: dict[str, WriteOperation] = {
    "INSERT": "insert",
    "MERGE": "merge",
    "UPDATE": "update",
    "DELETE": "delete",
}
_ENDS_FROM = build_word_set(
    "CONNECT GROUP HAVING INTERSECT MINUS MODEL ORDER SELECT SET START UNION WHEN WHERE ;"
)
_NON_TABLE_WORDS = _ENDS_FROM | build_word_set(
    "FROM INTO JOIN LATERAL OF ON TABLE VALUES WITH NOWAIT WAIT SKIP"
)
# The words that `_scan_table_positions` acts on.
_STRUCTURE_WORDS = _ENDS_FROM.union(
    _VERBS, build_word_set("( ) , INTO TABLE JOIN USING FROM RETURNING RETURN FOR")
)

type TablePosition = tuple[int, WriteOperation | None]
type TableMention = tuple[TableName, int, int, WriteOperation | None]


class AccessedTables(Struct, frozen=True):
    read: frozenset[TableRef]
    written: dict[TableRef, WriteOperation]


def scan_accessed_tables(tokens: Tokens, context: Context) -> AccessedTables:
    read: set[TableRef] = set()
    written: dict[TableRef, WriteOperation] = {}
    if head := parse_create_header(tokens):
        written[context.resolve_created_table(head[1])] = "create" if head[0] == "table" else "view"
    for name, _, _, operation in iter_table_names(tokens):
        table = context.table(name) or context.resolve_table(name)
        if isinstance(table, Query):
            read |= table.tables
        elif operation:
            written.setdefault(table, operation)
        else:
            read.add(table)
    return AccessedTables(frozenset(read), written)


def resolve_named_tables(tokens: Tokens, context: Context) -> dict[str, TableRef]:
    """Return the tables of `tokens`, as `RowLogic.tables`."""
    names = (name for name, *_ in iter_table_names(tokens))
    return {
        format_table_key(name.name, name.schema, name.link): context.resolve_table(name) for name in names
    }


def qualify_read_tables(tokens: Tokens, schema: str, link: str) -> str:
    """Return the text of `tokens`, with `schema` and `link` added to each table that is read without one."""
    edits: dict[int, str] = {}
    for name, start, end, operation in iter_table_names(tokens):
        if operation or name.link:
            continue
        if schema and not name.schema and not is_dictionary_view(name.name):
            edits[start] = f"{schema}.{tokens.get_text(start, start + 1)}"
        if link:
            edits[end - 1] = f"{edits.get(end - 1) or tokens.get_text(end - 1, end)}@{link}"
    return tokens.apply_edits(edits)


def iter_table_names(tokens: Tokens) -> Iterator[TableMention]:
    """Yield each table's name, its start and end index, and its write operation or None."""
    return _scan_with_cache(tokens, _scan_table_names)


def iter_table_positions(tokens: Tokens) -> Iterator[TablePosition]:
    """Yield each index where a table name may start, with its write operation or None."""
    return _scan_with_cache(tokens, _scan_table_positions)


def _scan_with_cache[T](tokens: Tokens, scan: Callable[[Tokens], Iterator[T]]) -> Iterator[T]:
    if scan not in tokens.parse_cache:
        tokens.parse_cache[scan] = list(scan(tokens))
    return iter(cast("list[T]", tokens.parse_cache[scan]))


def _scan_table_names(tokens: Tokens) -> Iterator[TableMention]:
    words = tokens.words
    ctes = {
        tokens.get_name(index + 1)
        for index in tokens.iter_indexes({"WITH", ","})
        if tokens.get_word(index + 2) in ("AS", "(") and _begins_cte(tokens, index + 1)
    }
    for index, operation in iter_table_positions(tokens):
        name, next_index = parse_table_name(tokens, index)
        if name is None or words[index] in _NON_TABLE_WORDS or _is_dummy_or_cte(name, ctes):
            continue
        if operation or tokens.get_word(next_index) != "(":
            yield name, index, next_index, operation


def _is_dummy_or_cte(name: TableName, ctes: set[str]) -> bool:
    return is_dummy_table(name.name, name.schema) or (name.name in ctes and not name.schema)


def _begins_cte(tokens: Tokens, index: int) -> bool:
    if not tokens.is_name(index):
        return False
    next_index = tokens.find_closing_index(index + 1) + 1 if tokens.get_word(index + 1) == "(" else index + 1
    return tokens.matches_at(next_index, "AS", "(")


def _scan_table_positions(tokens: Tokens) -> Iterator[TablePosition]:
    clauses = [""]  # for each open parenthesis, the clause that it is in
    verb, words = "", tokens.words
    for index in tokens.iter_indexes(_STRUCTURE_WORDS):
        word, before, clause = words[index], words[index - 1] if index else "", clauses[-1]
        if word == ",":
            if clause == "FROM":
                yield index + 1, None
        elif word == "(":
            is_join = clause == "FROM" and before in ("FROM", "JOIN", ",", "(")
            clauses.append("FROM" if is_join else "(")
            if is_join:
                yield index + 1, None
        elif word == ")":
            del clauses[max(len(clauses) - 1, 1) :]
        elif word == ";":
            verb, clauses = "", [""]
        elif is_in_name(tokens, index):
            continue
        elif word in _VERBS and before not in ("FOR", "THEN", "ON") and (verb, word) != ("MERGE", "DELETE"):
            verb = clauses[-1] = word
            if word in ("UPDATE", "DELETE"):
                yield index + 1 + (tokens.get_word(index + 1) == "FROM"), _VERBS[word]
        elif word == "INTO" and clause in ("INSERT", "MERGE") and before != "ERRORS":
            yield index + 1 + (tokens.get_word(index + 1) == "TABLE"), _VERBS[clause]
        elif word == "TABLE" and before in ("TRUNCATE", "OVERWRITE"):
            yield index + 1, "delete" if before == "TRUNCATE" else "replace"
        elif word == "JOIN" or (word, clause) == ("USING", "MERGE"):
            yield index + 1, None
        elif (
            word == "FROM"
            and clause != "("
            and before != "DELETE"
            and not tokens.matches_at(index - 2, "IS", "DISTINCT")
        ):
            clauses[-1] = "FROM"
            yield index + 1, None
        elif _begins_clause(word, clause):
            clauses[-1] = word


def _begins_clause(word: str, clause: str) -> bool:
    if word == "SELECT" or clause == "(":
        return word == "SELECT"
    return word in ("RETURNING", "RETURN", "FOR") or (word in _ENDS_FROM and clause != "INSERT")
