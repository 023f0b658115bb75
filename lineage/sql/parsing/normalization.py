"""Rewrites tokens that sqlglot rejects or misparses, preserving columns but not semantics."""

from collections.abc import Callable

from sqlglot.tokenizer_core import Token, TokenType

from lineage.sql.context import Name
from lineage.sql.parsing.grammar import get_parser_token
from lineage.sql.parsing.token_ranges import ends_operand
from lineage.sql.tokens import STRING, Tokens, is_name
from lineage.sql.vocabulary import OPERATORS, TIME_UNITS
from lineage.words import build_word_set

OPERAND = Token(TokenType.NUMBER, "0")
OPERATOR = Token(TokenType.PLUS, "+")
COMMA = Token(TokenType.COMMA, ",")
_LIKE = Token(TokenType.LIKE, "LIKE")
_IS_PREDICATE_WORDS = build_word_set("""
    A ANY DANGLING EMPTY FORMAT INFINITE JSON KEYS LAX NAN NOT OF PRESENT SET STRICT TYPE UNIQUE WITH WITHOUT
""")
_REGISTERS = build_word_set("DATE TIME TIMESTAMP USER")
_TYPE_WORDS = build_word_set("( PRECISION TIME VARYING WITH WITHOUT ZONE")


class TokenNormalizer:
    """Each rewrite takes a token index, appends to `output` and returns the next index."""

    __slots__ = ("names", "output", "tokens")

    tokens: Tokens
    output: list[Token]
    names: list[tuple[str, Name]]

    def _copy_token(self, index: int) -> int:
        self.output.append(get_parser_token(self.tokens, index))
        return index + 1

    def _emit_token(self, token: Token, next_index: int) -> int:
        self.output.append(token)
        return next_index

    def _rewrite_star(self, index: int, _end: int) -> int:
        if self.output and self.output[-1] is COMMA:  # JSON_OBJECT(*)
            self.names.append(("*", ("*",)))
            return self._emit_token(OPERAND, index + 1)
        # Teradata's `**`, and the outer joins `*=` and `=*` of Sybase and old SQL Server
        is_suffix = self.tokens.get_word(index - 1) in ("*", "=") or self.tokens.get_word(index + 1) == "="
        return index + 1 if is_suffix else self._copy_token(index)

    def _drop_token(self, index: int, _end: int) -> int:
        return index + 1

    def _rewrite_constant(self, index: int, _end: int) -> int:
        return self._emit_token(OPERAND, index + 1)

    def _rewrite_named_argument(self, index: int, _end: int) -> int:
        del self.output[-1:]
        return index + 1

    def _rewrite_attribute(self, index: int, _end: int) -> int:
        """Rewrite an attribute such as SQL%ROWCOUNT. Elsewhere `%` is the modulo operator."""
        if self.tokens.dialect != "oracle" or not self.output or not self.tokens.is_name(index + 1):
            return self._copy_token(index)
        self.output[-1] = OPERAND
        index += 2
        while (word := self.tokens.get_word(index)) in ("(", "."):  # SQL%BULK_EXCEPTIONS(i).ERROR_CODE
            index += 2 if word == "." else self.tokens.closing_offsets[index] + 1
        return index

    def _rewrite_comparison(self, index: int, _end: int) -> int:
        """`> =`, `< >` and `| |`."""
        if self.tokens.get_word(index + 1) in ("=", ">", "|"):
            return self._emit_token(OPERATOR, index + 2)
        return self._copy_token(index)

    def _follows_operand(self, index: int) -> bool:
        return bool(self.output) and self.output[-1] is not COMMA and ends_operand(self.tokens, index - 1)

    def _rewrite_infix(self, index: int, _end: int) -> int:
        """MULTISET UNION, MEMBER OF, AT TIME ZONE and the like, but not columns of those names."""
        tokens, word = self.tokens, self.tokens.words[index]
        if tokens.get_word(index - 1) == "NOT" and self.output and ends_operand(tokens, index - 2):
            self.output.pop()
        elif not self._follows_operand(index):
            return self._copy_token(index)
        if tokens.matches_at(index, "AT", "LOCAL") or word == "COLLATE":
            return index + 2
        index += 3 if word == "AT" else 2 if word == "MULTISET" else 1
        return self._emit_token(OPERATOR, index + (tokens.get_word(index) in ("ALL", "DISTINCT", "OF")))

    def _rewrite_like(self, index: int, _end: int) -> int:
        return self._emit_token(_LIKE, index + 1)

    def _rewrite_is_predicate(self, index: int, end: int) -> int:
        """IS JSON, IS A SET, IS OF (type) and the like."""
        tokens, next_index = self.tokens, index + 1
        if tokens.get_word(next_index + (tokens.get_word(next_index) == "NOT")) not in _IS_PREDICATE_WORDS:
            return self._copy_token(index)
        while next_index < end and (
            tokens.words[next_index] in _IS_PREDICATE_WORDS or tokens.words[next_index] == "("
        ):
            next_index += tokens.closing_offsets[next_index] + 1
        return next_index

    def _rewrite_time_unit(self, index: int, end: int) -> int:
        """The `DAY(3) TO SECOND` of an interval, or the DAYS of DB2's `x + 2 DAYS`."""
        if not self._follows_operand(index):
            return self._copy_token(index)
        index += 1
        while index < end and self.tokens.words[index] in ("(", "TO"):
            index += self.tokens.closing_offsets[index] + 1 if self.tokens.words[index] == "(" else 2
        return index

    def _rewrite_typed_literal(self, index: int, end: int) -> int:
        """DATE '2030-01-31', INTERVAL '1' DAY, or DATE $$DAY."""
        next_word = self.tokens.get_word(index + 1) if index + 1 < end else ""
        is_interval = self.tokens.words[index] == "INTERVAL" and self.tokens.dialect != "oracle"
        if (
            is_interval
            or next_word == STRING
            or next_word[:1] in ("$", "#", "&", ":", "?")
            or next_word[:1].isdigit()
        ):
            return index + 1
        return self._copy_token(index)

    def _rewrite_cast(self, index: int, end: int) -> int:
        """`::numeric(5, 2)`."""
        index += 2
        while index < end and self.tokens.words[index] in _TYPE_WORDS:
            index += self.tokens.closing_offsets[index] + 1
        return index

    def _rewrite_column(self, index: int, _end: int) -> int:
        """Rewrite a column name that sqlglot would parse as the start of a statement."""
        self.names.append((self.tokens.get_text(index, index + 1), (self.tokens.words[index],)))
        return self._emit_token(OPERAND, index + 1)

    def _rewrite_number_suffix(self, index: int, _end: int) -> int:
        """The letter of `1.5f`."""
        return (
            index + 1
            if self.output and self.tokens.words[index - 1][0].isdigit()
            else self._copy_token(index)
        )

    def _rewrite_prefix(self, index: int, end: int) -> int:
        """The NEW of a constructor; the FINAL or RUNNING of a measure."""
        next_word = self.tokens.get_word(index + 1)
        is_prefix = index + 2 < end and is_name(next_word) and next_word not in (*OPERATORS, "END")
        return index + 1 if is_prefix else self._copy_token(index)

    def _rewrite_special_register(self, index: int, _end: int) -> int:
        """DB2's CURRENT DATE; NEXT VALUE FOR a sequence."""
        tokens = self.tokens
        if tokens.matches_at(index, "NEXT", "VALUE", "FOR"):
            return self._emit_token(OPERAND, tokens.parse_dotted_name(index + 3)[1])
        if tokens.words[index] == "CURRENT" and tokens.get_word(index + 1) in _REGISTERS:
            return self._emit_token(OPERAND, index + 2)
        return self._copy_token(index)


WORD_REWRITES: dict[str, Callable[[TokenNormalizer, int, int], int]] = {
    word: rewrite
    for words, rewrite in (
        ("*", TokenNormalizer._rewrite_star),
        ("(+) PRIOR CONNECT_BY_ROOT", TokenNormalizer._drop_token),
        ("? DEFAULT", TokenNormalizer._rewrite_constant),
        ("=>", TokenNormalizer._rewrite_named_argument),
        ("%", TokenNormalizer._rewrite_attribute),
        ("< > ! ^ |", TokenNormalizer._rewrite_comparison),
        ("AT COLLATE CONCAT MEMBER MOD MULTISET OVERLAPS SUBMULTISET", TokenNormalizer._rewrite_infix),
        ("LIKEC LIKE2 LIKE4", TokenNormalizer._rewrite_like),
        ("IS", TokenNormalizer._rewrite_is_predicate),
        (" ".join(f"{unit} {unit}S" for unit in TIME_UNITS), TokenNormalizer._rewrite_time_unit),
        ("DATE INTERVAL TIME TIMESTAMP", TokenNormalizer._rewrite_typed_literal),
        ("::", TokenNormalizer._rewrite_cast),
        ("IF", TokenNormalizer._rewrite_column),
        ("F D", TokenNormalizer._rewrite_number_suffix),
        ("NEW FINAL RUNNING", TokenNormalizer._rewrite_prefix),
        ("CURRENT NEXT", TokenNormalizer._rewrite_special_register),
    )
    for word in words.split()
}
