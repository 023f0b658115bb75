"""The tokens, syntax tree and limits that the DAX and M parsers share."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

MAX_NESTING = 100


class FormulaError(Exception):
    """A formula is invalid or unsupported. The message is a clause without a full stop."""


class FormulaToken(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class FormulaNode(NamedTuple):
    kind: str
    value: str = ""
    children: tuple[FormulaNode, ...] = ()
    names: tuple[str, ...] = ()  # of variables, fields, parameters or operators
    start: int = 0
    end: int = 0


def tokenize_formula(pattern: re.Pattern[str], text: str) -> list[FormulaToken]:
    """Split `text` by the named groups of `pattern`, without those called `space` and `comment`."""
    return [
        FormulaToken(match.lastgroup or "", match[0], match.start(), match.end())
        for match in pattern.finditer(text)
        if match.lastgroup not in ("space", "comment")
    ]


def unquote_text(text: str) -> str:
    """Remove the delimiters of `text`, in which the closing delimiter is escaped by doubling."""
    return text[1:-1].replace(text[-1] * 2, text[-1])


class FormulaParser:
    def __init__(self, text: str, tokens: list[FormulaToken]) -> None:
        self.text = text
        self.tokens = [*tokens, FormulaToken("end", "", len(text), len(text))]
        self.index = 0
        self._depth = 0

    def peek_token(self, offset: int = 0) -> FormulaToken:
        return self.tokens[min(self.index + offset, len(self.tokens) - 1)]

    def consume_token(self) -> FormulaToken:
        if (token := self.peek_token()).kind == "end":
            raise self.build_error("more text")
        self.index += 1
        return token

    def accept_token(self, text: str) -> bool:
        is_match = self.peek_token().text == text
        self.index += is_match
        return is_match

    def expect_token(self, text: str) -> None:
        if not self.accept_token(text):
            raise self.build_error(f"'{text}'" if text else "the end")

    def parse_sequence[T](self, parse_item: Callable[[], T], closing: str) -> tuple[T, ...]:
        """Parse comma-separated items, up to and including `closing`."""
        if self.accept_token(closing):
            return ()
        items = [parse_item()]
        while self.accept_token(","):
            items.append(parse_item())
        self.expect_token(closing)
        return tuple(items)

    def build_node(
        self,
        kind: str,
        start: int,
        children: tuple[FormulaNode, ...] = (),
        value: str = "",
        names: tuple[str, ...] = (),
    ) -> FormulaNode:
        """Return a node that spans from the offset `start` to the last consumed token."""
        return FormulaNode(kind, value, children, names, start, self.tokens[self.index - 1].end)

    def build_error(self, expected: str) -> FormulaError:
        offset = self.peek_token().start
        line, column = self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)
        return FormulaError(f"expected {expected} at line {line}, column {column}")

    @contextmanager
    def limit_nesting(self) -> Iterator[None]:
        if self._depth >= MAX_NESTING:
            raise FormulaError(f"it is nested more than {MAX_NESTING} levels deep")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
