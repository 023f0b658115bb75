"""Splits the SQL of other databases with sqlglot, which knows each one's quotes, escapes and comments."""

from functools import cache

from sqlglot.dialects.dialect import Dialect
from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import Token, TokenType
from sqlglot.tokens import Tokenizer

from lineage.sql.lexing.words import QUOTED, STRING, UNCLOSED, Lexemes
from lineage.words import build_word_set

_TOKEN_MARKERS = {kind: STRING for kind in TokenType if kind.name.endswith("STRING")} | {
    TokenType.IDENTIFIER: QUOTED
}
# The keywords that sqlglot needs for Oracle expressions. Its others may be column names.
EXPRESSION_KEYWORDS = build_word_set(
    "<= >= <> != ^= || := => AND BETWEEN CASE ELSE END ESCAPE FALSE IN IS LIKE NOT NULL OR THEN TRUE WHEN"
)
EXTRA_KEYWORDS = {"~=": TokenType.NEQ, "(+)": TokenType.JOIN_MARKER}


def split_lexemes(text: str, dialect: str) -> tuple[Lexemes, list[Token]]:
    """A `dialect` unknown to sqlglot is read as standard SQL."""
    tokenizer = _get_tokenizer(dialect)
    try:
        tokens, is_closed = tokenizer.tokenize(text), True
    except TokenError:
        tokens, is_closed = tokenizer.tokens, False
    words = [_TOKEN_MARKERS.get(token.token_type) or token.text.upper() for token in tokens]
    if not is_closed:
        start = len(text) - len(text[tokens[-1].end + 1 if tokens else 0 :].lstrip())
        tokens.append(Token(TokenType.UNKNOWN, text[start:], start=start, end=len(text) - 1))
        words.append(UNCLOSED)
    return Lexemes(words, [token.start for token in tokens], [token.end + 1 for token in tokens]), tokens


@cache
def get_dialect(name: str) -> Dialect:
    return (Dialect.get(name) or Dialect)()


@cache
def _get_tokenizer(name: str) -> Tokenizer:
    """Return the dialect's tokenizer, configured for one token per word and no command tokens."""
    dialect = get_dialect(name)
    base = dialect.tokenizer_class

    def is_kept(keyword: str) -> bool:
        if keyword in EXPRESSION_KEYWORDS:
            return True
        return keyword.replace("_", "").isalnum() if keyword[0].isalpha() else keyword[0] not in "/{@#$"

    keywords = {word: kind for word, kind in base.KEYWORDS.items() if is_kept(word)}
    settings: dict[str, object] = {
        "KEYWORDS": keywords | EXTRA_KEYWORDS,
        "SINGLE_TOKENS": {
            character: kind for character, kind in base.SINGLE_TOKENS.items() if character not in "#$"
        },
        "VAR_SINGLE_TOKENS": set(),
        "COMMANDS": set(),
        "HEREDOC_STRINGS": [],
        "HINT_START": "",
    }
    if type(dialect) is Dialect:  # behind ODBC there may be any database
        settings["IDENTIFIERS"] = ['"', "`", ("[", "]")]
    tokenizer: Tokenizer = type("Words", (base,), settings)(dialect)
    return tokenizer
