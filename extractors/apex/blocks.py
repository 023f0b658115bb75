"""The queries in a page's own PL/SQL."""

import re
from collections.abc import Iterator

from lineage.sql import Tokens, build_word_set, tokenize
from lineage.sql.vocabulary import FUNCTIONS, is_oracle_supplied

_WRITE_KEYWORDS = {"INSERT", "UPDATE", "DELETE", "MERGE", "EXECUTE"}
_BEFORE_STATEMENT = ("", ";", "BEGIN", "THEN", "ELSE", "LOOP")
_BEFORE_QUERY = (*_BEFORE_STATEMENT, "IS", "FOR")
_BEFORE_OPERAND = (":=", "=>", "||", "(", ",", "IF", "ELSIF", "RETURN")
# The words that may precede "(" or ";" and call no routine of the application.
_NOT_CALLED = FUNCTIONS | build_word_set("""
    CASE COMMIT CONTINUE ELSIF END EXISTS EXIT HTF HTP IF NOT NULL NV RAISE RAISE_APPLICATION_ERROR RETURN
    ROLLBACK SELECT V WHEN WHILE
""")
SQL_TEXT = re.compile(r"\bSELECT\b.*\bFROM\b", re.IGNORECASE | re.DOTALL)


def iter_block_queries(block: str) -> Iterator[str]:
    """Yield each SELECT INTO, cursor and loop query of `block`, with binds for its variables."""
    tokens, end = tokenize(block), 0
    variables = _find_variables(tokens)
    for start, word in enumerate(tokens.words):
        if start < end or word not in ("SELECT", "WITH"):
            continue
        if start >= 4 and tokens.matches_at(start - 2, "IN", "(") and tokens.get_word(start - 4) == "FOR":
            end = tokens.find_closing_index(start - 1)
        elif not start or tokens.get_word(start - 1) in _BEFORE_QUERY:
            end = tokens.find_word({";"}, start)
        else:
            continue
        yield _format_query(tokens[start:end], variables)


def has_untraced_sql(block: str) -> bool:
    """Whether `block` has SQL other than what `iter_block_queries` yields: a write, or a query as text."""
    tokens = tokenize(block)
    return any(
        word in _WRITE_KEYWORDS and tokens.get_word(index - 1) not in (".", "FOR")
        if word != "'"
        else SQL_TEXT.search(tokens.get_string(index))
        for index, word in enumerate(tokens.words)
    )


def list_called_routines(block: str) -> list[str]:
    """Return the names of the routines that `block` calls, except Oracle's own."""
    tokens, names = tokenize(block), set()
    variables = _find_variables(tokens)
    for index in range(len(tokens)):
        name, end = tokens.parse_dotted_name(index)
        before, after = tokens.get_word(index - 1), tokens.get_word(end)
        is_procedure = before in _BEFORE_STATEMENT and after in ("(", ";")
        if name and (is_procedure or (before in _BEFORE_OPERAND and after == "(")):
            is_supplied = name[0] in _NOT_CALLED or name[0].startswith("WWV_") or is_oracle_supplied(name)
            if not (is_supplied or name[0] in variables):
                names.add(".".join(name))
    return sorted(names)


def _find_variables(tokens: Tokens) -> set[str]:
    """Return the names that DECLARE sections and FOR loops declare."""
    names, is_declaration = set(), False
    for index, word in enumerate(tokens.words):
        is_declaration = word == "DECLARE" or (is_declaration and word != "BEGIN")
        is_loop = word == "FOR" and tokens.get_word(index + 2) == "IN"
        if is_loop or (is_declaration and word in ("DECLARE", ";")):
            names.add(tokens.get_word(index + 1))
    return names - {"BEGIN", "CURSOR"}


def _format_query(query: Tokens, variables: set[str]) -> str:
    edits: dict[int, str] = {}
    for index, word in enumerate(query.words):
        if word in variables and query.is_name(index) and query.get_word(index - 1) not in (".", ":"):
            edits |= dict.fromkeys(range(index, query.parse_dotted_name(index)[1]), "") | {index: ":value"}
    start = query.find_word({"BULK", "INTO"})
    return query.apply_edits(edits | dict.fromkeys(range(start, query.find_word({"FROM"}, start)), ""))
