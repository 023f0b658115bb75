"""Splits Oracle's SQL and PL/SQL with one regular expression, so that no Python code runs per token."""

import re
from itertools import accumulate
from sys import intern

from lineage.sql.lexing.words import QUOTED, STRING, UNCLOSED, Lexemes

# `\s` spelled out, since a set of plain characters is one table lookup.
_SPACES = r"\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_SIGNS = r"""!"%-/:-@\[-^`{-~"""  # all ASCII punctuation but `_`, `$` and `#`
_NAME_PART = rf"[^{_SPACES}{_SIGNS}]*+"
_NAME = rf"[^0-9{_SPACES}{_SIGNS}]{_NAME_PART}"
_COMMENT = r"--[^\n\r]*+ | /\*[^*]*+(?:\*++[^*/][^*]*+)*+\*++/ | \{\#.*?\#\}"  # the last is a template's
_LITERAL = r"""
    [nNuU]?'[^']*+(?:''[^']*+)*+' | "[^"]*+(?:""[^"]*+)*+"
  | [nN]?[qQ]'(?:\[.*?\]|\{.*?\}|\(.*?\)|<.*?>|(?P<delimiter>[^\s\[{(<]).*?(?P=delimiter))'
"""
_OPENER = r"""[nNuU]?' | " | [nN]?[qQ]'\S | /\* | \{\#"""
_FLAGS = re.VERBOSE | re.DOTALL
_TOKEN = re.compile(
    rf"""([{_SPACES}]*+(?:(?=[-/{{])(?:{_COMMENT})[{_SPACES}]*+)*+)
    (   {_NAME}(?!['&]) | [,;)] | \(\+\) | \.\. | [(.]
      | [0-9]++(?:\.(?!\.)[0-9]*+)?(?:[eE][-+]?[0-9]++)?
      | \|\| | [<>!:^~]= | <> | =>
      | {_LITERAL} | (?:{_OPENER}).*+
      # A name with SQL*Plus variables, each of which one dot may end: `sales_&year._old`.
      | (?:{_NAME})?(?:&++(?:\w{_NAME_PART})?(?:\.(?:\w{_NAME_PART})?)?)++
      | {_NAME} | . | \Z
    )""",
    _FLAGS,
)
_UNCLOSED_TOKEN = re.compile(rf"(?!{_LITERAL})(?:{_OPENER})", _FLAGS)
_MAX_CACHED_WORDS = 200_000


class _WordCache(dict[str, str]):
    """The word of each token's text."""

    def __missing__(self, text: str) -> str:
        if text[0] == '"':
            return QUOTED
        if "'" in text:
            return STRING
        if len(self) > _MAX_CACHED_WORDS:
            self.clear()
        self[text] = word = intern(text.upper())
        return word


_get_word = _WordCache().__getitem__


def split_lexemes(text: str) -> Lexemes:
    # Four parts per match: nothing, the gap, the token and a delimiter. The last matches have no token.
    parts = _TOKEN.split(text)
    del parts[-9 if len(parts) > 5 and not parts[-7] else -5 :], parts[::4], parts[2::3]
    offsets = list(accumulate(map(len, parts)))
    words = list(map(_get_word, parts[1::2]))
    if words and offsets[-1] == len(text) and _UNCLOSED_TOKEN.match(parts[-1]):
        words[-1] = UNCLOSED
    return Lexemes(words, offsets[::2], offsets[1::2])


def remove_quotes(text: str) -> str:
    """Return the value of a string literal or of a quoted name."""
    quote = text[-1]
    prefix, _, value = text[:-1].partition(quote)
    return value[1:-1] if prefix.endswith(("q", "Q")) else value.replace(quote * 2, quote)
