"""Which names a statement may use, directly or through views, synonyms and stored code.

The analysis is lexical, so it errs only towards more uses.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from extractors.oracle import rows
from extractors.raw_extract import RawExtract
from lineage.graphs import find_reachable
from lineage.words import find_distinct_words

_WORD = re.compile(r"[\w$#]+|\*")
_QUOTED_NAME = re.compile(r'"(?=([^"\n]+)")')
_DROP_PHRASE = re.compile(r"\bDROP\s+(?:MATERIALIZED\s+|PUBLIC\s+)?\w+\s+(?:BODY\s+)?([\w$#.\"]+)")

_DYNAMIC_DROP = re.compile(r"IMMEDIATE\s*'\s*DROP\s")
_NAME_FILTER = re.compile(r"_NAME\s*(?:=\s*'\w+'|IN\s*\([\s\w',]+\))")


def find_words(text: str) -> set[str]:
    """Return the words, quoted names and `*` of `text` in upper case."""
    text = text.upper()
    return find_distinct_words(text, _WORD).union(_QUOTED_NAME.findall(text))


def find_used_words(statement: str) -> set[str]:
    """Like `find_words`, but a block that drops an object, or tests whether it exists, does not use it."""
    text = statement.upper()
    if text.count("IMMEDIATE") == len(_DYNAMIC_DROP.findall(text)) > 0:
        text = _NAME_FILTER.sub("", text)
    for name in {name.rpartition(".")[2].strip('"') for name in _DROP_PHRASE.findall(text)}:
        text = text.replace(f"'{name}'", "")
    return find_words(_DROP_PHRASE.sub("", text))


class MentionGraph:
    def __init__(self, extracts: Iterable[RawExtract]) -> None:
        self._texts: dict[str, list[str]] = defaultdict(list)
        self._words: dict[str, set[str]] = {}
        for extract in extracts:
            for name, text in _iter_definitions(extract):
                self._texts[name.upper()].append(text)

    def expand_words(self, words: set[str]) -> set[str]:
        """Return `words` with those of every definition that they reach."""
        names = find_reachable(
            words & self._texts.keys(), lambda name: self._get_words(name) & self._texts.keys()
        )
        return words.union(*map(self._get_words, names))

    def _get_words(self, name: str) -> set[str]:
        if name not in self._words:
            self._words[name] = find_words(" ".join(self._texts[name]))
        return self._words[name]


def _iter_definitions(extract: RawExtract) -> Iterator[tuple[str, str]]:
    yield from ((row.view_name, row.text) for row in extract.unpack_rows(rows.DbaView))
    yield from ((row.name, row.text) for row in extract.unpack_rows(rows.DbaSource))
    yield from ((row.synonym_name, row.table_name) for row in extract.unpack_rows(rows.DbaSynonym))
