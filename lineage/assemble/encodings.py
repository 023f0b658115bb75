"""A wrongly guessed encoding garbles a name, and so splits one table or field into two."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from lineage.analysis import AnalysisResult, Finding, HiddenLinks
from lineage.assemble.job_versions import SourceJob
from lineage.builder.tables import TableIndex
from lineage.identity import TableRef
from lineage.words import find_distinct_words

_WORD = re.compile(r"\w+|[^\s\x00-\x7f]")
_MAX_EXAMPLES = 3


def find_non_ascii_words(texts: Iterable[str]) -> set[str]:
    words = find_distinct_words(" ".join(text for text in texts if not text.isascii()).upper(), _WORD)
    return {word for word in words if not word.isascii()}


def find_guessed_names(
    facts_by_source: Mapping[str, AnalysisResult], tables: TableIndex, jobs: Sequence[SourceJob]
) -> Iterator[tuple[str, Finding]]:
    """A finding, with its source, for each guessed input that spells a non-ASCII name of the graph."""
    inputs = [
        (source, each) for source, analysis in facts_by_source.items() for each in analysis.guessed_inputs
    ]
    names_by_word: dict[str, set[tuple[str, TableRef | None]]] = defaultdict(set)
    for name, table in _iterate_names(tables, jobs) if inputs else ():
        for word in () if name.isascii() else find_non_ascii_words([name]):
            names_by_word[word].add((name, table))
    for source, (location, encodings, words) in inputs:
        candidates = {each for word in words for each in names_by_word.get(word, ())}
        if matches := [(name, table) for name, table in candidates if find_non_ascii_words([name]) <= words]:
            files = ", ".join(f"{file} (read as {encoding})" for file, encoding in sorted(encodings.items()))
            examples = ", ".join(sorted({name for name, _ in matches})[:_MAX_EXAMPLES])
            message = f"The encoding of {files} was guessed, so names such as {examples} may be garbled."
            remedy = "Save the file as UTF-8, or set the source's `encoding`."
            touched = frozenset(table for _, table in matches if table)
            hides: HiddenLinks = "fields" if touched else "nothing"
            yield (
                source,
                Finding(
                    "guessed encoding",
                    message,
                    remedy,
                    hides,
                    touched,
                    location,
                    code="guessed-encoding",
                    subject=", ".join(sorted(encodings)),
                ),
            )


def _iterate_names(tables: TableIndex, jobs: Sequence[SourceJob]) -> Iterator[tuple[str, TableRef | None]]:
    for node in tables.nodes:
        yield from ((name, node.ref) for name in (node.name, node.ref.namespace.id, *node.list_field_names()))
    yield from ((job.name, None) for _, job in jobs if job.kind != "script")  # a script's is its file's
