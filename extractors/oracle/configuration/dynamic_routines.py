"""Finds, from text alone, the stored routines through which a call may reach code that builds SQL."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from extractors.oracle import rows
from lineage.graphs import find_reachable, group_pairs
from lineage.words import find_distinct_words

_LITERAL = r"(?:(?:'[^']*+')++|Q'\[(?:[^\]]++|\](?!'))*+\]')"
_RUNS_TEXT = (
    rf"IMMEDIATE\b(?!\s*{_LITERAL}(?:\s*\|\|\s*{_LITERAL})*+\s*(?:;|USING\b|INTO\b))"  # unless it is constant
    r"|OPEN(?<!\wOPEN)\s+\S+\s+FOR\b(?![\s(]*(?:SELECT|WITH)\b)"
)
DYNAMIC_SQL = re.compile(rf"{_RUNS_TEXT}|DBMS_SQL\b|EXEC_DDL_STATEMENT\b")
# Also the supplied packages that may run SQL.
BUILDS_SQL = re.compile(
    rf"{_RUNS_TEXT}|SQL_MACRO"
    r"|DBMS_(?!APPLICATION_INFO|CRYPTO|LOB|LOCK|OUTPUT|RANDOM|STATS|UTILITY\.FORMAT|XMLDOM|XMLPARSER)"
)
_ROUTINE_START = re.compile(r'(?:PROCEDURE|FUNCTION)(?=\s+"?([\w$#]+))')
_NAMED_END = re.compile(r'END\s+"?([\w$#]+)"?\s*;')


class StoredUnit(NamedTuple):
    name: str
    text: str  # in upper case
    words: frozenset[str]
    is_package_body: bool


class _Routine(NamedTuple):
    unit: str
    name: str  # empty for a unit that is not a package


class DynamicRoutines:
    """Every mention of a routine counts as a call, so the result errs only towards more routines."""

    def __init__(self, units: Iterable[StoredUnit], synonyms: Iterable[rows.DbaSynonym]) -> None:
        self._names_by_unit: dict[str, set[str]] = defaultdict(set)
        ranges = [(unit, _list_routine_ranges(unit)) for unit in units]
        for unit, unit_ranges in ranges:
            self._names_by_unit[unit.name].update(unit_ranges)
        aliases = group_pairs((row.table_name.upper(), row.synonym_name.upper()) for row in synonyms)
        self._units_by_word = group_pairs(
            (word, name) for name in self._names_by_unit for word in find_reachable([name], aliases.get)
        )
        builders: list[_Routine] = []
        callers: dict[_Routine, list[_Routine]] = defaultdict(list)
        for unit, unit_ranges in ranges:
            callees = group_pairs(self._iter_callees(unit.words))
            for name, (start, end) in unit_ranges.items():
                if BUILDS_SQL.search(unit.text, start, end):
                    builders.append(_Routine(unit.name, name))
                    continue
                for word in callees.keys() & find_distinct_words(unit.text[start:end]):
                    for callee in callees[word]:
                        callers[callee].append(_Routine(unit.name, name))
        self._routines = set(find_reachable(builders, callers.get))

    def select_words(self, words: Set[str]) -> set[str]:
        """Return those `words` of a unit or a statement that may call such a routine."""
        return {word for word, routine in self._iter_callees(words) if routine in self._routines}

    def _iter_callees(self, words: Set[str]) -> Iterator[tuple[str, _Routine]]:
        for word in self._units_by_word.keys() & words:
            for unit in self._units_by_word[word]:
                names = self._names_by_unit[unit]
                yield from ((name, _Routine(unit, name)) for name in names & words)
                if "" in names:
                    yield word, _Routine(unit, "")


def _list_routine_ranges(unit: StoredUnit) -> Mapping[str, tuple[int, int]]:
    """Return offsets that enclose all routines of each name. One without a named END ends with its unit."""
    if not unit.is_package_body:
        return {"": (0, len(unit.text))}
    starts, ends = (
        group_pairs((match[1], match.end()) for match in pattern.finditer(unit.text))
        for pattern in (_ROUTINE_START, _NAMED_END)
    )
    return {
        name: (offsets[0], [*ends[name], len(unit.text)][bisect_left(ends[name], offsets[-1])])
        for name, offsets in starts.items()
    }
