"""Rewrites the table syntax of SQL Server, Sybase, Informix and DB2 for i in a query as standard SQL."""

import re
from collections.abc import Iterator

from lineage.sql import Tokens, build_word_set, parse_table_name, tokenize
from lineage.sql.tokens import STRING
from lineage.sql.vocabulary import TIME_UNITS

_VENDOR_SYNTAX = re.compile(
    r"(?i)OPENQUERY|HOLDLOCK|READPAST|ISOLATION|\(\s*INDEX\b|EXCEPTION|,\s*OUTER\b|\w[:/]\w"
    r"|SELECT\s+(?:FIRST|SKIP)\b|\bMATCHES\b|\bYEAR\s+TO\b"
)
_FROM_CLAUSE_ENDS = build_word_set("WHERE GROUP ORDER HAVING UNION EXCEPT INTERSECT MINUS CONNECT FOR ; )")


def rewrite_vendor_syntax(query: Tokens) -> Tokens:
    if not _VENDOR_SYNTAX.search(query.text):
        return query
    edits = _rewrite_hints(query)
    for index in _iter_table_indexes(query):
        edits |= _rewrite_table(query, index)
    return tokenize(query.apply_edits(edits), query.dialect) if edits else query


def _iter_table_indexes(query: Tokens) -> Iterator[int]:
    """Yield the index at which each source of a FROM clause starts."""
    for start in query.iter_indexes(("FROM",)):
        if query.get_word(start - 3) != "EXTRACT" and query.get_word(start - 1) != "DISTINCT":
            end = query.find_word(_FROM_CLAUSE_ENDS, start + 1)
            yield from (first for first, _ in query.split_spans(start + 1, end))
    yield from (index + 1 for index in query.iter_indexes(("JOIN",)))


def _rewrite_table(query: Tokens, index: int) -> dict[int, str]:
    edits = {}
    if query.get_word(index) == "OUTER" and query.get_word(index + 1) != "APPLY":  # Informix's outer join
        edits[index], index = "", index + 1
    if query.get_word(index + 1) == "@" and query.get_word(index + 3).startswith(
        ":"
    ):  # database@server:table
        edits |= {index: "", index + 1: "", index + 2: query.get_text(index, index + 1)}
        index += 2
    if query.matches_at(index, "OPENQUERY", "(") and query.matches_at(index + 3, ",", STRING, ")"):
        server, remote = query.get_text(index + 2, index + 3), query.get_string(index + 4)
        edits |= {index: "", index + 2: "", index + 3: ""}
        edits[index + 4] = _qualify_tables(tokenize(remote, query.dialect), server) + "\n"
    elif query.is_name(index) and query.get_word(index + 1) == "/" and query.is_name(index + 2):
        edits[index + 1] = "."  # DB2 for i: library/file
    elif query.is_name(index) and query.get_word(index + 1).startswith(":"):  # Informix: database:table
        text = query.get_text(index + 1, index + 2)
        has_owner = query.get_word(index + 2 + (text == ":")) == "."
        edits[index + 1] = ("." if has_owner else "..") + text[1:]
    return edits


def _qualify_tables(query: Tokens, server: str) -> str:
    """Return the text of `query`, with `server` as the database of each table that names none."""
    edits = {}
    for index in _iter_table_indexes(query):
        name, end = parse_table_name(query, index)
        is_cte = any(
            query.matches_at(i - 1, query.get_word(index), "AS", "(") for i in query.iter_indexes(("AS",))
        )
        if name and not (name.database or is_cte or query.get_word(end) == "("):
            edits[index] = f"{server}{'.' if name.schema else '..'}{query.get_text(index, index + 1)}"
    return query.apply_edits(edits) if edits else query.text


def _rewrite_hints(query: Tokens) -> dict[int, str]:
    edits: dict[int, str] = {}
    for index, word in enumerate(query.words):
        previous_word, end = query.get_word(index - 1), index
        if word in ("HOLDLOCK", "NOHOLDLOCK", "READPAST") and previous_word not in ("(", ",", "."):
            end = index + 1
        elif query.matches_at(index, "AT", "ISOLATION"):
            end = query.skip_words(("READ",), index + 2) + 1
        elif query.matches_at(index, "(", "INDEX") and previous_word != "WITH":
            end = query.find_closing_index(index) + 1
        elif word in ("FIRST", "SKIP") and query.get_word(index + 1).isdecimal():
            end = index + 2 if previous_word == "SELECT" or index - 1 in edits else index
        elif word == "MATCHES" and query.get_word(index + 1) == STRING:
            edits[index] = "LIKE"
        elif word in TIME_UNITS and query.get_word(index + 1) == "TO" and previous_word in ("CURRENT", ","):
            edits[index - 1] = (
                "CURRENT_TIMESTAMP" if previous_word == "CURRENT" else ""
            )  # Informix's precision
            end = index + 3
        elif query.matches_at(index, "EXCEPTION", "JOIN"):  # DB2 for i: the rows without a match
            edits[index] = "" if previous_word in ("LEFT", "RIGHT") else "LEFT"
        edits |= dict.fromkeys(range(index, min(end, len(query))), "")
    return edits
