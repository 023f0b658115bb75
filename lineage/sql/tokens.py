"""Tokenizes SQL once; all later steps work on slices of the token list."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, compress, count
from string import punctuation
from typing import TYPE_CHECKING

from lineage.sql.lexing import oracle
from lineage.sql.lexing.words import QUOTED as QUOTED
from lineage.sql.lexing.words import STRING as STRING
from lineage.sql.lexing.words import UNCLOSED as UNCLOSED
from lineage.sql.lexing.words import Lexemes
from lineage.words import build_word_set

if TYPE_CHECKING:
    from sqlglot.tokenizer_core import Token

_NAME_START_CHARACTERS = frozenset('"_$#&')
_INLINE_CODE = (["WITH", "FUNCTION"], ["WITH", "PROCEDURE"])
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_BRACKETS = build_word_set("( ) [ ] { } ;")
_ASCII_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2212", "-")
    | {"\u2014": "~"}  # Word's em dash may be a minus or a comment start, so force an error
    | {chr(ord(character) + 0xFEE0): character for character in punctuation}  # full width
)
_TYPOGRAPHIC_PUNCTUATION = re.compile(f"[{''.join(map(chr, _ASCII_PUNCTUATION))}]")
_MAX_COUNTED_LENGTH = 2000  # up to this offset, counting line breaks is faster than indexing them


class LineIndex:
    def __init__(self, text: str, first_line: int) -> None:
        self._text, self._first_line = text, first_line

    def find_line(self, offset: int) -> int:
        if offset < _MAX_COUNTED_LENGTH:
            return self._first_line + self._text.count("\n", 0, offset)
        return self._first_line + bisect_right(self._line_ends, offset)

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self._text.split("\n")))


class Tokens:
    """A token sequence. `tokens[a:b]` is also a `Tokens`, indexed from 0.

    `words` has one entry per token: an upper-case word, a number, an operator (`:=`, `=>`, `..`, `||` and
    `(+)` are one each; `<<` is two), STRING, QUOTED or UNCLOSED. Comments and hints are omitted. `A$B`,
    `#VAR`, `$$NAME`, `$IF` and `&VAR` are words; `:x`, `t@link` and `t%TYPE` are split at the punctuation.
    """

    __slots__ = (
        *("__weakref__", "_lines", "closing_offsets", "dialect", "ends", "foreign_tokens", "parse_cache"),
        *("source", "starts", "words"),
    )

    def __init__(
        self,
        source: str,
        dialect: str,
        lines: LineIndex,
        words: list[str],
        starts: list[int],
        ends: list[int],
        closing_offsets: list[int],
        foreign_tokens: Sequence[Token],
    ):
        self.source = source  # the whole text that was tokenized
        self.dialect = dialect
        self._lines = lines
        self.words = words
        self.starts, self.ends = starts, ends  # offsets in `source`; the ends are exclusive
        self.closing_offsets = closing_offsets  # from "(", "[" or "{" to its match; otherwise 0
        self.foreign_tokens: Sequence[Token] = foreign_tokens  # sqlglot's, unless the dialect is Oracle's
        self.parse_cache: dict[object, object] = {}  # so that a retained slice is parsed once

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> Tokens:
        return Tokens(
            self.source,
            self.dialect,
            self._lines,
            self.words[part],
            self.starts[part],
            self.ends[part],
            self.closing_offsets[part],
            self.foreign_tokens[part],
        )

    def __repr__(self) -> str:
        return f"Tokens({self.text!r})"

    @property
    def text(self) -> str:
        """The source text from the first token to the last."""
        return self.source[self.starts[0] : self.ends[-1]] if self.words else ""

    def get_text(self, start: int, end: int) -> str:
        return self.source[self.starts[start] : self.ends[end - 1]] if start < end else ""

    def apply_edits(self, edits: Mapping[int, str]) -> str:
        """Return the text with the token at each index in `edits` replaced."""
        if not edits:
            return self.text
        fragments, retained = [], self.starts[0]
        for index in sorted(edits):
            start, end = self.get_span(index)
            fragments += [self.source[retained:start], edits[index]]
            retained = end
        return "".join((*fragments, self.source[retained : self.ends[-1]]))

    def get_span(self, index: int) -> tuple[int, int]:
        """Return the start and exclusive end offsets in `source` of the token at `index`."""
        return self.starts[index], self.ends[index]

    def get_line(self, index: int = 0) -> int:
        """Return the 1-based line on which the token at `index` starts."""
        return self._lines.find_line(self.starts[min(index, len(self.words) - 1)]) if self.words else 1

    def get_word(self, index: int) -> str:
        """Return the word at `index`, or an empty string if `index` is out of range."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def matches_at(self, index: int, *words: str) -> bool:
        """Return whether the sequence `words` starts at `index`."""
        return tuple(self.words[index : index + len(words)]) == words

    def is_name(self, index: int) -> bool:
        """Whether it is a word or a quoted name. Reserved words count."""
        return is_name(self.get_word(index))

    def get_name(self, index: int) -> str:
        """Return the name at `index` in upper case, unless it is a quoted Oracle identifier."""
        word = self.get_word(index)
        if word != QUOTED:
            return word
        text = self.get_string(index) or '""'  # no name is empty
        return text if self.dialect == "oracle" else text.upper()

    def get_string(self, index: int) -> str:
        """Return the value of the string literal at `index`, without quotes or escapes."""
        if self.foreign_tokens:
            return self.foreign_tokens[index].text
        text = self.source[self.starts[index] : self.ends[index]]
        return oracle.remove_quotes(text) if self.words[index] in (STRING, QUOTED) else text

    def parse_dotted_name(self, index: int) -> tuple[tuple[str, ...], int]:
        """Return the normalized parts of the `a.b.c` at `index` (maybe none) and the next index."""
        words, size = self.words, len(self.words)
        if index >= size or not is_name(word := words[index]):
            return (), index
        parts = [self.get_name(index) if word == QUOTED else word]
        while index + 2 < size and words[index + 1] == "." and is_name(word := words[index + 2]):
            index += 2
            parts.append(self.get_name(index) if word == QUOTED else word)
        return tuple(parts), index + 1

    def find_closing_index(self, index: int) -> int:
        """Return the index of the ")" that matches the "(" at `index`, or else `len(self)`."""
        return (
            min(index + self.closing_offsets[index], len(self.words))
            if self.closing_offsets[index]
            else len(self.words)
        )

    def get_enclosed(self, index: int) -> Tokens:
        """Return the tokens enclosed by the "(" at `index`."""
        return self[index + 1 : self.find_closing_index(index)]

    def find_word(self, search_words: Container[str], start: int = 0, end: int | None = None) -> int:
        """Return the first index of any of `search_words` outside parentheses, or else `end`."""
        words, closing_offsets = self.words, self.closing_offsets
        end = len(words) if end is None else end
        while start < end:
            if words[start] in search_words:
                return start
            start += closing_offsets[start] + 1
        return end

    def find_index_after(self, *words: str) -> int:
        """Return the index after the sequence `words` outside parentheses, or else `len(self)`."""
        index = self.find_word({words[0]})
        while index < len(self.words) and not self.matches_at(index, *words):
            index = self.find_word({words[0]}, index + 1)
        return min(index + len(words), len(self.words))

    def skip_words(self, skipped_words: Container[str], index: int = 0) -> int:
        """Return the first index from `index` whose word is not in `skipped_words`."""
        while self.get_word(index) in skipped_words:
            index += 1
        return index

    def iter_indexes(self, search_words: Container[str]) -> Iterator[int]:
        """Yield every index of `search_words`, including those inside parentheses."""
        return compress(count(), map(search_words.__contains__, self.words))

    def split_list(self, index: int) -> list[Tokens]:
        """Return the entries of the parenthesized list at `index`; empty if there is no "("."""
        return self.get_enclosed(index).split() if self.get_word(index) == "(" else []

    def split(self, separator: str = ",") -> list[Tokens]:
        """Split at each `separator` outside parentheses, omitting empty slices."""
        return [self[a:b] for a, b in self.split_spans(0, len(self.words), separator) if a < b]

    def split_spans(self, start: int, end: int, separator: str = ",") -> list[tuple[int, int]]:
        """Return the start and end index of each range between separators outside parentheses."""
        words, closing_offsets, result, index = self.words, self.closing_offsets, [], start
        while index < end:
            if words[index] == separator:
                result.append((start, index))
                start = index + 1
            index += closing_offsets[index] + 1
        result.append((start, end))
        return result


def is_name(word: str) -> bool:
    first = word[:1]
    return first.isalpha() or (first in _NAME_START_CHARACTERS and word != "&")


def tokenize(text: str, dialect: str = "oracle", first_line: int = 1) -> Tokens:
    """Tokenize `text` without raising. A `dialect` unknown to sqlglot is read as standard SQL."""
    lexemes, foreign_tokens = _split_lexemes(text, dialect)
    if not text.isascii() and _TYPOGRAPHIC_PUNCTUATION.search("".join(lexemes.words)):
        text = _normalize_punctuation(text, lexemes)
        lexemes, foreign_tokens = _split_lexemes(text, dialect)
    words, starts, ends = lexemes
    closing_offsets = _compute_closing_offsets(words)
    return Tokens(
        text, dialect, LineIndex(text, first_line), words, starts, ends, closing_offsets, foreign_tokens
    )


def _split_lexemes(text: str, dialect: str) -> tuple[Lexemes, Sequence[Token]]:
    if dialect == "oracle":
        return oracle.split_lexemes(text), ()
    from lineage.sql.lexing import foreign  # imports sqlglot

    return foreign.split_lexemes(text, dialect)


def _normalize_punctuation(text: str, lexemes: Lexemes) -> str:
    """Convert typographic and full-width punctuation outside quotes and comments to ASCII."""
    fragments, retained = [], 0
    for word, start, end in zip(*lexemes, strict=True):
        if not word.isascii():
            fragments += [text[retained:start], text[start:end].translate(_ASCII_PUNCTUATION)]
            retained = end
    return "".join((*fragments, text[retained:]))


def _compute_closing_offsets(words: list[str]) -> list[int]:
    closing_offsets = [0] * len(words)
    open_stack: list[int] = []
    for index in compress(count(), map(_BRACKETS.__contains__, words)):
        word = words[index]
        if word in _CLOSERS:
            open_stack.append(index)
        elif word != ";":
            if open_stack and _CLOSERS[words[open_stack[-1]]] == word:
                start = open_stack.pop()
                closing_offsets[start] = index - start
        elif open_stack and words[open_stack[-1] + 1 : open_stack[-1] + 3] not in _INLINE_CODE:
            open_stack.clear()  # a missing ")" affects only its own statement
    return closing_offsets
