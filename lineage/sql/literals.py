"""Masks the literals of statements and detects read-only queries."""

from lineage.sql.tokens import QUOTED, STRING, UNCLOSED, Tokens, tokenize
from lineage.words import build_word_set

_NON_QUERY_WORDS = build_word_set("; INSERT UPDATE DELETE INTO")


def mask_literals(text: str) -> str:
    """Normalize the literals, binds, comments, spacing and letter case of `text`.

    Text after an unclosed quote is dropped, and the quote stays open.
    """
    tokens = tokenize(text)
    retained: list[str] = []
    for index, word in enumerate(tokens.words):
        if word == STRING:
            word = "''"
        elif word == UNCLOSED:
            word = "'"
        elif retained and retained[-1] == ":":
            retained.pop()
            word = "0"
        elif word == QUOTED:
            word = tokens.get_text(index, index + 1)
        elif word[0].isdigit() or word == "?":
            word = "0"
            if retained and retained[-1] == ".":  # `.5`
                retained.pop()
        if word in ("0", "''") and retained[-4:] == ["IN", "(", word, ","]:  # a list of any length
            retained.pop()
        else:
            retained.append(word)
    return " ".join(retained).rstrip(" ;/")


def is_query(sql: str | Tokens) -> bool:
    """Return whether `sql` is a single SELECT that locks nothing and declares no code."""
    words = list((tokenize(sql) if isinstance(sql, str) else sql).words)
    while words and words[-1] in (";", "/"):
        words.pop()
    first = next((word for word in words if word != "("), "")
    return first in ("SELECT", "WITH") and _NON_QUERY_WORDS.isdisjoint(words) and UNCLOSED not in words
