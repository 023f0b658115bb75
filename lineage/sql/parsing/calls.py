"""Normalizes the tokens of one expression for sqlglot's parser.

sqlglot rejects or misparses much Oracle syntax, and its tree has no end offsets. So subqueries, calls of
stored code, binds and dotted names are extracted and replaced by plain operands, and keywords among a
function's arguments are dropped.
"""

from collections.abc import Callable, Iterable
from typing import Literal

from sqlglot.tokenizer_core import Token, TokenType

from lineage.sql.context import Name
from lineage.sql.lexing.foreign import get_dialect
from lineage.sql.parsing.grammar import get_parser_token
from lineage.sql.parsing.normalization import COMMA, OPERAND, OPERATOR, WORD_REWRITES, TokenNormalizer
from lineage.sql.parsing.state import ParseState
from lineage.sql.parsing.token_ranges import (
    CALL_SUFFIX_KEYWORDS,
    Span,
    ends_operand,
    iter_operand_spans,
    opens_query,
    parse_call_suffix,
    require_closing_index,
)
from lineage.sql.syntax import Expr, SqlInvocation, Subquery
from lineage.sql.tokens import is_name
from lineage.sql.vocabulary import (
    AGGREGATES,
    DATE_PART_FUNCTIONS,
    FUNCTIONS,
    KEYWORD_SYNTAX_FUNCTIONS,
    NAME_ARGUMENT_FUNCTIONS,
    OPERATORS,
    QUALIFIED_PSEUDO_COLUMNS,
    SESSION_FUNCTIONS,
)
from lineage.words import build_word_set

_FUNCTION = Token(TokenType.VAR, "F", line=0)  # line 0 excludes it from the names
_OPEN, _CLOSE = Token(TokenType.L_PAREN, "("), Token(TokenType.R_PAREN, ")")
_BEFORE_OPERAND = build_word_set("( , = < > <= >= <> != + - * / || AND OR SELECT WHERE ON THEN ELSE BY")
_AFTER_NAME = frozenset(".(@")
_TERADATA_CASTS = build_word_set("""
    BIGINT BYTEINT CASESPECIFIC CHAR CS DATE DECIMAL FLOAT FORMAT INT INTEGER NAMED SMALLINT TITLE VARCHAR
""")


class NormalizedExpression(TokenNormalizer):
    __slots__ = ("aggregates", "parse_argument", "parts", "state")

    def __init__(
        self, state: ParseState, start: int, end: int, parse_argument: Callable[[ParseState, int, int], Expr]
    ) -> None:
        self.state = state
        self.parse_argument = parse_argument
        self.tokens = state.tokens
        self.output = []
        self.names = []
        self.parts: list[SqlInvocation | Subquery] = []
        self.aggregates = False
        self.normalize_range(start, end)

    def normalize_range(self, index: int, end: int) -> None:
        tokens, words, output, last = self.tokens, self.tokens.words, self.output, end - 1
        while index < end:
            word = words[index]
            if index < last and words[index + 1] in _AFTER_NAME and is_name(word):
                index = self._rewrite_name(index, end)
            elif word in _REWRITES:
                index = _REWRITES[word](self, index, end)
            else:
                output.append(get_parser_token(tokens, index))
                index += 1

    def _rewrite_name(self, start: int, end: int) -> int:
        tokens = self.tokens
        name, next_index = tokens.parse_dotted_name(start)
        word, next_word = tokens.words[start], tokens.get_word(next_index)
        if len(name) == 1:
            if word in ("EXISTS", "ANY", "ALL", "SOME") and next_word == "(":
                return self._extract_subquery(next_index, "exists") if word == "EXISTS" else next_index
            if word in OPERATORS or (word in _REWRITES and self._follows_operand(start)):
                return _REWRITES[word](self, start, end) if word in _REWRITES else self._copy_token(start)
        if next_word == "@":
            link, next_index = tokens.parse_dotted_name(next_index + 1)
            if name[-1] not in QUALIFIED_PSEUDO_COLUMNS:
                name = (*name[:-1], f"{name[-1]}@{'.'.join(link)}")
            next_word = tokens.get_word(next_index)
        if next_word == "(" and next_index < end and not self._is_attribute(next_index):
            return self._rewrite_call(name, start, next_index, end)
        if next_word == "." and tokens.get_word(next_index + 1) == "*":
            name, next_index = (*name, "*"), next_index + 2
        if name[-1] not in QUALIFIED_PSEUDO_COLUMNS:
            self.names.append((tokens.get_text(start, next_index), name))
        return self._emit_token(OPERAND, next_index)

    def _rewrite_when(self, index: int, _end: int) -> int:
        """WHEN is not reserved, so it is a column where an operand begins."""
        if self.tokens.get_word(index - 1) not in _BEFORE_OPERAND:
            return self._copy_token(index)
        self.names.append((self.tokens.get_text(index, index + 1), ("WHEN",)))
        return self._emit_token(OPERAND, index + 1)

    def _is_attribute(self, index: int) -> bool:
        """Whether this is a spaced `( + )`, or Teradata's `(FORMAT '9')`, rather than arguments."""
        tokens = self.tokens
        if tokens.get_word(index + 1) == "+":
            return tokens.get_word(index + 2) == ")"
        return (
            tokens.dialect == "teradata"
            and tokens.get_word(index + 1) in _TERADATA_CASTS
            and ends_operand(tokens, index - 1)
            and not self._is_built_in(tokens.words[index - 1])
        )

    def _is_built_in(self, word: str) -> bool:
        if word in FUNCTIONS or self.tokens.dialect == "oracle":
            return word in FUNCTIONS
        parser = get_dialect(self.tokens.dialect).parser_class
        return word in parser.FUNCTIONS or word in parser.FUNCTION_PARSERS

    def _rewrite_call(self, name: Name, start: int, open_index: int, end: int) -> int:
        tokens = self.tokens
        contains_query = tokens.get_word(open_index + 1) != "(" and opens_query(tokens, open_index)
        if contains_query or name in (("CURSOR",), ("MULTISET",)):
            return self._extract_subquery(open_index, "rows")
        self.state.increment_depth()
        word = name[0] if len(name) == 1 else ""
        if word == "TREAT" and tokens.get_word(require_closing_index(tokens, open_index) + 1) == ".":
            subtype, _ = tokens.parse_dotted_name(tokens.find_word(("AS",), open_index + 1, end) + 1)
            next_index = self._extract_invocation((word, *subtype), start, open_index, end)
        elif spans := self._find_date_arguments(word, open_index):
            self._emit_arguments(spans)
            next_index = require_closing_index(tokens, open_index) + 1
        elif self._is_built_in(word) and word not in SESSION_FUNCTIONS:
            next_index = self._rewrite_method_chain(self._rewrite_built_in(word, open_index), end)
        else:
            next_index = self._extract_invocation(name, start, open_index, end)
        analytic = False
        if next_index < end and tokens.words[next_index] in CALL_SUFFIX_KEYWORDS:
            clauses, next_index = parse_call_suffix(tokens, next_index, end)
            for keyword, index in clauses:
                analytic |= keyword == "OVER"
                self._rewrite_window(keyword, index)
        self.aggregates |= word in AGGREGATES and not analytic
        self.state.depth -= 1
        return next_index

    def _find_date_arguments(self, word: str, open_index: int) -> list[Span]:
        """Return the arguments after the unit in a call like DATEADD(day, 1, x); otherwise none."""
        if word not in DATE_PART_FUNCTIONS or self.tokens.dialect == "oracle":
            return []
        spans = self.tokens.split_spans(open_index + 1, require_closing_index(self.tokens, open_index))
        return spans[1:] if len(spans) == DATE_PART_FUNCTIONS[word] else []

    def _rewrite_method_chain(self, index: int, end: int) -> int:
        """Rewrite the `.attribute.method(arguments)` chain after a result."""
        tokens = self.tokens
        while index < end and tokens.words[index] == ".":
            _, index = tokens.parse_dotted_name(index + 1)
            if tokens.get_word(index) == "(":
                self._emit_extra_operands([(index + 1, require_closing_index(tokens, index))])
                index = require_closing_index(tokens, index) + 1
        return index

    def _rewrite_built_in(self, word: str, open_index: int) -> int:
        tokens = self.tokens
        start, end = open_index + 1, require_closing_index(tokens, open_index)
        if word in KEYWORD_SYNTAX_FUNCTIONS or (word[:3] == "TO_" and "DEFAULT" in tokens.words[start:end]):
            if word in ("XMLPARSE", "XMLSERIALIZE"):  # DOCUMENT or CONTENT
                start += 1
            named = word in NAME_ARGUMENT_FUNCTIONS or (
                word == "EXTRACT" and tokens.get_word(start + 1) == "FROM"
            )
            self._emit_arguments(iter_operand_spans(tokens, start, end, after_keywords=named))
        elif word in ("REF", "VALUE") and end == start + 1:  # of a whole row
            attribute = tokens.get_name(end + 2) if tokens.get_word(end + 1) == "." else "*"
            is_whole = attribute == "*" or tokens.get_word(end + 3) == "("
            text = tokens.get_text(open_index - 1, end + (1 if is_whole else 3))
            self.names.append((text, (tokens.get_name(start), "*" if is_whole else attribute)))
            self._emit_arguments(())
        elif word.startswith("COUNT") and tokens.words[end - 1] == "*":
            self._emit_arguments(())
        else:
            # With the real function name, sqlglot would validate and rewrite the arguments. Only other
            # dialects need that, for arguments that are not columns: CONVERT(int, x).
            is_foreign = tokens.dialect != "oracle" and (word == "CONVERT" or word not in FUNCTIONS)
            is_foreign = is_foreign and "INTERVAL" not in tokens.words[start:end]
            self.output += (Token(TokenType.VAR, word, line=0) if is_foreign else _FUNCTION, _OPEN)
            self.normalize_range(start + (tokens.words[start] in ("DISTINCT", "UNIQUE", "ALL")), end)
            self.output.append(_CLOSE)
        return end + 1

    def _emit_arguments(self, spans: Iterable[Span]) -> None:
        self.output += (_FUNCTION, _OPEN, OPERAND)
        for start, end in spans:
            if start < end:
                self.output.append(COMMA)
                self.normalize_range(start, end)
        self.output.append(_CLOSE)

    def _emit_extra_operands(self, spans: Iterable[Span]) -> None:
        self.output.append(OPERATOR)
        self._emit_arguments(spans)

    def _rewrite_window(self, keyword: str, index: int) -> None:
        tokens, windows = self.tokens, self.state.windows
        if keyword == "FILTER":
            self._emit_extra_operands([(index + 2, require_closing_index(tokens, index))])
            return
        for _ in range(len(windows) + 1):  # a window may build on a named one
            if tokens.get_word(index) == "(":
                self._emit_extra_operands(
                    iter_operand_spans(
                        tokens, index + 1, require_closing_index(tokens, index), after_keywords=True
                    )
                )
                index += 1
            if tokens.get_name(index) not in windows:
                break
            index = windows[tokens.get_name(index)]

    def _extract_invocation(self, name: Name, start: int, next_index: int, end: int) -> int:
        tokens = self.tokens
        arguments: list[tuple[str, Expr]] = []
        path: list[int | str] = []
        while next_index < end and tokens.words[next_index] in ("(", "."):
            if tokens.words[next_index] == ".":
                members, next_index = tokens.parse_dotted_name(next_index + 1)
                path += members
                continue
            close_index = require_closing_index(tokens, next_index)
            spans = tokens.split_spans(next_index + 1, close_index) if close_index > next_index + 1 else []
            arguments += [self._parse_argument(*span) for span in spans]
            path.append(len(spans))
            next_index = close_index + 1
        self.parts.append(SqlInvocation(tokens.get_text(start, next_index), name, arguments, tuple(path)))
        return self._emit_token(OPERAND, next_index)

    def _parse_argument(self, start: int, end: int) -> tuple[str, Expr]:
        tokens = self.tokens
        if tokens.get_word(start + 1) == "=>":
            return tokens.get_name(start), self.parse_argument(self.state, start + 2, end)
        start += tokens.words[start] in ("DISTINCT", "UNIQUE")
        return "", self.parse_argument(self.state, start, tokens.find_word(("AS",), start, end))

    def _extract_subquery(self, open_index: int, use: Literal["value", "exists", "rows"]) -> int:
        next_index = require_closing_index(self.tokens, open_index) + 1
        query = self.state.parse_subquery(open_index + 1, next_index - 1)
        self.parts.append(Subquery(self.tokens.get_text(open_index, next_index), query, use))
        self.output += (_OPEN, OPERAND, _CLOSE)
        return next_index

    def _rewrite_parenthesis(self, index: int, _end: int) -> int:
        if opens_query(self.tokens, index):
            return self._extract_subquery(index, "value")
        if self.output and self._is_attribute(index):
            return require_closing_index(self.tokens, index) + 1
        return self._copy_token(index)

    def _rewrite_bind(self, index: int, end: int) -> int:
        """`:name`, `:1`, `:NEW.x` or T-SQL's `@name`."""
        tokens = self.tokens
        prefix, first = tokens.words[index], tokens.skip_words(("@",), index + 1)
        if first >= end:
            return self._copy_token(index)
        # JSON path
        is_path = prefix == ":" and tokens.dialect != "oracle" and self._follows_operand(index)
        if is_path:
            return tokens.parse_dotted_name(first)[1]
        parts, next_index = tokens.parse_dotted_name(first)
        if not parts:
            parts, next_index = (tokens.words[first],), first + 1
        name = (prefix + parts[0], *parts[1:])
        if tokens.get_word(next_index) == "(" and next_index < end:
            return self._extract_invocation(name, index, next_index, end)
        self.names.append((tokens.get_text(index, next_index), name))
        return self._emit_token(OPERAND, next_index)

    def _rewrite_json(self, index: int, end: int) -> int:
        """`JSON {'a': x}` and `JSON [x]`."""
        is_constructor = index + 1 < end and self.tokens.words[index + 1] in ("{", "[")
        return self._rewrite_json_members(index + 1, end) if is_constructor else self._copy_token(index)

    def _rewrite_json_members(self, index: int, _end: int) -> int:
        tokens = self.tokens
        if not tokens.closing_offsets[index] or tokens.dialect != "oracle":
            return self._copy_token(index)
        self.state.increment_depth()
        self._emit_arguments(iter_operand_spans(tokens, index + 1, tokens.find_closing_index(index)))
        self.state.depth -= 1
        return tokens.find_closing_index(index) + 1

    def _rewrite_brace(self, index: int, end: int) -> int:
        """ODBC's `{fn f(x)}` and `{ts '...'}`, or else a JSON object."""
        tokens, close_index = self.tokens, self.tokens.find_closing_index(index)
        is_escape = tokens.get_word(index + 1) in ("FN", "D", "T", "TS") and tokens.get_word(index + 2) != ":"
        if not (is_escape and close_index < end):
            return self._rewrite_json_members(index, end)
        self.state.increment_depth()
        self._emit_arguments([(index + 2, close_index)])
        self.state.depth -= 1
        return close_index + 1

    def _rewrite_subscript(self, index: int, end: int) -> int:
        """After a name, Oracle's `[...]` only chooses a MODEL's cells or a JSON array's elements."""
        if self.tokens.dialect != "oracle" or not self._follows_operand(index):
            return self._rewrite_json_members(index, end)
        return self._rewrite_method_chain(self.tokens.find_closing_index(index) + 1, end)


_REWRITES: dict[str, Callable[[NormalizedExpression, int, int], int]] = {
    **WORD_REWRITES,
    "(": NormalizedExpression._rewrite_parenthesis,
    ":": NormalizedExpression._rewrite_bind,
    "@": NormalizedExpression._rewrite_bind,
    "[": NormalizedExpression._rewrite_subscript,
    "{": NormalizedExpression._rewrite_brace,
    "WHEN": NormalizedExpression._rewrite_when,
    "JSON": NormalizedExpression._rewrite_json,
}
