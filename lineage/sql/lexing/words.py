"""What a lexer returns."""

from typing import NamedTuple

STRING = "'"  # the word of every string literal
QUOTED = '"'  # the word of every quoted name
UNCLOSED = "'..."  # the word of an unclosed quote or comment, which consumes the remaining text


class Lexemes(NamedTuple):
    """Each list has one entry per token."""

    words: list[str]
    starts: list[int]
    ends: list[int]  # exclusive
