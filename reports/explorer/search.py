"""Search, with one rule for suggestions, results and filters: every word occurs, in any letter case."""

import re
from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from typing import Any, NamedTuple

from cypher.execution import GraphStore, QueryResult
from reports.diagram.table_graph import TableGraph
from reports.explorer.jobs import JobIndex
from reports.results import build_result

_MAX_SUGGESTIONS = 12
_WORD_SEPARATORS = re.compile(r"[\s_]+")
_ALIAS_SEPARATORS = re.compile(r"[,;\n]")
_FIELD_NAMES_QUERY = """
    MATCH (f:Field) WHERE f.base_id IS NULL
    RETURN f.id AS id, f.name, f.table_id, f.business_name, f.acronyms ORDER BY id
"""
_INDEXED_SOURCES = ("name", "synonym", "business name", "alias")
_COLUMNS = ("object", "kind", "found_in", "text", "interface")


class NameEntry(NamedTuple):
    id: str
    name: str
    type: str  # table, field or job
    kind: str
    namespace: str
    business_name: str
    aliases: str


def split_words(text: str) -> list[str]:
    return text.lower().split()


def contains_words(text: str, words: Iterable[str]) -> bool:
    return all(map(text.lower().__contains__, words))


class SearchIndex:
    def __init__(self, table_graph: TableGraph, jobs: JobIndex) -> None:
        self._readers = table_graph.readers
        self._entries = [*_iter_tables(table_graph), *_iter_fields(table_graph.store), *_iter_jobs(jobs)]
        # A job's id is a path, whose directories would match most words.
        self._texts = [
            f"{entry.name if entry.type == 'job' else entry.id} {entry.business_name} {entry.aliases}".lower()
            for entry in self._entries
        ]

    def suggest_names(self, text: str) -> dict[str, Any]:
        """Return the best matches of `text`, and the count of all."""
        matches, phrase = self._find_matches(text), _normalize_name(text)
        best = nsmallest(_MAX_SUGGESTIONS, matches, key=lambda entry: self._compute_rank(entry, phrase))
        return {"count": len(matches), "best": [entry._asdict() for entry in best]}

    def build_matches(self, text: str, candidates: QueryResult) -> QueryResult:
        """List the names that match `text`, then the other rows of `candidates`, from `ask search`."""
        words, phrase = split_words(text), _normalize_name(text)
        entries = sorted(self._find_matches(text), key=lambda entry: self._compute_rank(entry, phrase))
        rows: list[Sequence[object]] = [
            (
                entry.id,
                entry.kind,
                "name",
                " · ".join(filter(None, (entry.business_name, entry.aliases))) or None,
                None,
            )
            for entry in entries
        ]
        matched_ids = {entry.id for entry in entries}
        others = [
            row
            for row in candidates.to_records()
            if contains_words(str(row["text"]), words)  # omits an interface that only its target's name fits
            and not (row["object"] in matched_ids and row["found_in"] in _INDEXED_SOURCES)
        ]
        others.sort(key=lambda row: phrase not in _normalize_name(str(row["text"])))
        rows += ([row[column] for column in _COLUMNS] for row in others)
        note = "" if rows else f"No name, description or expression has every word of {text}."
        return build_result("matches", f"The objects that match {text}", _COLUMNS, rows, note)

    def _find_matches(self, text: str) -> list[NameEntry]:
        words = split_words(text)
        indexes: Iterable[int] = range(len(self._texts)) if words else ()
        for word in words:
            indexes = [index for index in indexes if word in self._texts[index]]
        return [self._entries[index] for index in indexes]

    def _compute_rank(self, entry: NameEntry, phrase: str) -> tuple[int, ...]:
        """Whole names come first, then names that contain `phrase`; then tables, and those most read."""
        name = entry.name.lower().replace("_", " ")
        aliases = _ALIAS_SEPARATORS.split(entry.aliases) if entry.aliases else ()
        last_word = phrase.rpartition(".")[2].rpartition(" ")[2]
        if name == phrase or phrase.endswith(f".{name}"):
            closeness = 0
        elif phrase in map(_normalize_name, filter(None, (entry.business_name, *aliases))):
            closeness = 1
        elif phrase in name:
            closeness = 2
        else:
            closeness = 3 if name == last_word else 4 if last_word in name else 5
        reader_count = len(self._readers.get(entry.namespace if entry.type == "field" else entry.id, ()))
        return closeness, entry.type != "table", not name.startswith(phrase), len(name), -reader_count


def _normalize_name(text: str) -> str:
    return _WORD_SEPARATORS.sub(" ", text.lower()).strip()


def _iter_tables(table_graph: TableGraph) -> Iterator[NameEntry]:
    for table in table_graph.tables.values():
        aliases = ", ".join(filter(None, (table.aliases, table.acronyms)))
        yield NameEntry(
            table.id, table.name, "table", table.kind, table.namespace, table.business_name, aliases
        )


def _iter_fields(store: GraphStore) -> Iterator[NameEntry]:
    for field_id, name, table_id, business_name, aliases in store.run_query(_FIELD_NAMES_QUERY, {}).rows:
        yield NameEntry(
            str(field_id),
            str(name),
            "field",
            "field",
            str(table_id),
            str(business_name or ""),
            str(aliases or ""),
        )


def _iter_jobs(jobs: JobIndex) -> Iterator[NameEntry]:
    for job in jobs.jobs.values():
        if job.kind not in ("view", "materialized view", "report", "data set"):  # its table stands for it
            yield NameEntry(job.id, job.name, "job", job.kind, job.tool, "", job.design)
