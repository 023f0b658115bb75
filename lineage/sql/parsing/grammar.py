"""Uses sqlglot's parser to validate a normalized expression and identify its columns."""

import logging
from functools import cache, lru_cache
from string import digits

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.parser import Parser
from sqlglot.tokenizer_core import Token, TokenType

from lineage.sql.lexing.foreign import EXPRESSION_KEYWORDS, EXTRA_KEYWORDS, get_dialect
from lineage.sql.limits import MAX_NESTING, SqlAnalysisError
from lineage.sql.tokens import QUOTED, STRING, UNCLOSED, Tokens

_QUOTED = TokenType.IDENTIFIER
_NAMES = frozenset((TokenType.VAR, _QUOTED))
_OPENING = frozenset((TokenType.L_PAREN, TokenType.L_BRACKET, TokenType.L_BRACE, TokenType.CASE))
_CLOSING = frozenset((TokenType.R_PAREN, TokenType.R_BRACKET, TokenType.R_BRACE, TokenType.END))
_OPERANDS = frozenset(
    (TokenType.VAR, TokenType.IDENTIFIER, TokenType.NUMBER, TokenType.STRING, TokenType.NULL)
)
_INVALID_EXPRESSION = "the expression has invalid syntax"
Names = list[tuple[str, bool]]  # each with whether it is quoted


def get_parser_token(tokens: Tokens, index: int) -> Token:
    if tokens.foreign_tokens:
        return tokens.foreign_tokens[index]
    word = tokens.words[index]
    if token := _get_fixed_tokens().get(word):
        return token
    kind = _QUOTED if word == QUOTED else TokenType.NUMBER if word[0] in digits else TokenType.VAR
    return Token(kind, tokens.get_string(index))


@cache
def _get_fixed_tokens() -> dict[str, Token]:
    """Oracle's tokens of which the parser needs only the type, by word."""
    tokenizer = get_dialect("oracle").tokenizer_class
    kinds = {word: kind for word, kind in tokenizer.SINGLE_TOKENS.items() if word not in ("#", "$", QUOTED)}
    kinds |= {word: tokenizer.KEYWORDS[word] for word in EXPRESSION_KEYWORDS} | EXTRA_KEYWORDS
    kinds |= {STRING: TokenType.STRING, UNCLOSED: TokenType.UNKNOWN, "..": TokenType.DOT}
    return {word: Token(kind, word) for word, kind in kinds.items()}


def find_unqualified_names(tokens: list[Token], dialect: str) -> tuple[Names, str]:
    """Return the column names; for an invalid expression, all names and the parse error."""
    names = [(t.text, t.token_type is _QUOTED) for t in tokens if t.token_type in _NAMES and t.line]
    if len(tokens) > MAX_NESTING:
        _check_nesting(tokens)
    if dialect == "oracle":
        is_valid = count_columns_in_pattern(tuple([token.token_type for token in tokens])) == len(names)
        return names, "" if is_valid else _INVALID_EXPRESSION
    columns = _parse_columns(tokens, dialect)
    return (names, _INVALID_EXPRESSION) if columns is None else (columns, "")


@lru_cache(maxsize=4096)
def count_columns_in_pattern(token_types: tuple[TokenType, ...]) -> int | None:
    """Count the columns of a normalized Oracle expression, which depend only on `token_types`."""
    columns = _parse_columns(
        [Token(kind, "0" if kind is TokenType.NUMBER else kind.name) for kind in token_types], "oracle"
    )
    return None if columns is None else len(columns)


def _parse_columns(tokens: list[Token], dialect: str) -> Names | None:
    try:
        (tree,) = _get_parser(dialect).parse_into(exp.Condition, tokens, "")
    except SqlglotError, ValueError, TypeError, IndexError, AttributeError, KeyError:
        return None
    result = [column.this for column in tree.find_all(exp.Column, bfs=False)] if tree else []
    return [(name.this, name.args["quoted"]) for name in result if isinstance(name, exp.Identifier)]


@cache
def _get_parser(dialect: str) -> Parser:
    logging.getLogger("sqlglot").addHandler(logging.NullHandler())  # its warnings are about translation
    return get_dialect(dialect).parser()


def _check_nesting(tokens: list[Token]) -> None:
    """Reject nesting above `MAX_NESTING`: the compiled parser has no C stack overflow check."""
    depth = operator_count = 0
    outer: list[int] = []
    for token in tokens:
        kind = token.token_type
        if kind in _OPENING:
            outer.append(depth)
            depth, operator_count = depth + max(operator_count, 1), 0
        elif kind in _CLOSING:
            depth, operator_count = outer.pop() if outer else 0, 0
        else:
            operator_count = 0 if kind in _OPERANDS else operator_count + 1
            depth += kind is TokenType.COLON_EQ
        if depth + operator_count > MAX_NESTING:
            raise SqlAnalysisError(f"an expression is nested more than {MAX_NESTING} deep")
