"""String templates: the possible contents of a string, from which dynamic SQL is resolved."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from lineage.column_lineage import ColumnLineage

MAX_TEMPLATES = 64
MAX_LENGTH = 200_000
MAX_PARTS = 2_000

_MAX_MESSAGES = 4
_SQL_WORDS = frozenset(
    ("SELECT", "INSERT", "UPDATE", "MERGE", "DELETE", "TABLE", "BEGIN", "WHERE", "JOIN", "=")
)
_NAME_LIST = re.compile(r'[\w$#.@", ]*')

BranchChoices = frozenset[tuple[Hashable, Hashable]]  # for each branch point, the arm that was taken


class Placeholder(Struct, frozen=True, cache_hash=True):
    """A substring that is known only at run time."""

    value: ColumnLineage
    is_number: bool = False  # a number or date, which cannot contain a name or clause


Parts = tuple[str | Placeholder, ...]


class StringTemplate(Struct, frozen=True):
    """One possible content of a string: literal parts and placeholders."""

    parts: Parts
    choices: BranchChoices = frozenset()

    @property
    def literal(self) -> str | None:
        texts = [part for part in self.parts if isinstance(part, str)]
        return "".join(texts) if len(texts) == len(self.parts) else None

    @property
    def placeholders(self) -> list[Placeholder]:
        return [part for part in self.parts if isinstance(part, Placeholder)]


Templates = tuple[StringTemplate, ...]  # empty if the content is unknown


class RowKey(Struct, frozen=True, cache_hash=True):
    """A branch point whose arms are rows: those of a query, or the values of the unknown fields `subject`."""

    subject: Hashable


class KnownRows(Struct, frozen=True):
    """The strings that `query` returns, by row and column."""

    query: Hashable
    cells: tuple[tuple[Templates, ...], ...]
    is_exact: bool  # false if the query may return only some of the rows


_OVERFLOW_TEMPLATES = (StringTemplate((Placeholder(ColumnLineage("more alternatives than are followed")),)),)


def build_literal(text: str) -> Templates:
    return (StringTemplate((text,)),)


def build_placeholder(value: ColumnLineage, is_number: bool = False) -> Templates:
    return (StringTemplate((Placeholder(value, is_number),)),)


def get_single_literal(templates: Templates) -> str | None:
    return templates[0].literal if len(templates) == 1 else None


def add_choices(templates: Templates, choices: BranchChoices) -> Templates:
    return tuple(StringTemplate(template.parts, template.choices | choices) for template in templates)


def has_literal_text(templates: Templates) -> bool:
    return any(isinstance(part, str) for template in templates for part in template.parts)


def get_literal_patterns(templates: Templates) -> set[tuple[str, ...]]:
    """Return the parts of each template, with every placeholder replaced by an empty string."""
    return {tuple(part if isinstance(part, str) else "" for part in template.parts) for template in templates}


def mark_incomplete(templates: Templates) -> Templates:
    """Add a placeholder template for the strings that later loop iterations produce."""
    return tuple(dict.fromkeys((*_OVERFLOW_TEMPLATES, *templates)))


def is_incomplete(templates: Templates) -> bool:
    return any(template.parts == _OVERFLOW_TEMPLATES[0].parts for template in templates)


def are_compatible(left: BranchChoices, right: BranchChoices) -> bool:
    """Return whether one execution can take both sets of branch choices."""
    if not left or not right:
        return True
    both = left | right
    return len(both) == len(dict(both))


def concatenate_templates(fragments: Iterable[Templates]) -> Templates:
    combined: Templates = (StringTemplate(()),)
    for is_certain, run in groupby(
        fragments, lambda fragment: len(fragment) == 1 and not fragment[0].choices
    ):
        # A run of certain fragments is joined first, so that it is added to each alternative once.
        for fragment in [_join_fragments(run)] if is_certain else run:
            if len(combined) == 1 and is_certain:  # the usual case, made fast
                parts = _concatenate_parts(combined[0].parts, fragment[0].parts)
                combined = (StringTemplate(parts, combined[0].choices),) if _is_within_limits(parts) else ()
            else:
                combined = combine_templates(
                    (combined, fragment), lambda left, right: _concatenate_parts(left.parts, right.parts)
                )
    return combined


def _join_fragments(fragments: Iterable[Templates]) -> Templates:
    parts: Parts = ()
    for (template,) in fragments:
        parts = _concatenate_parts(parts, template.parts)
    return (StringTemplate(parts),)


def combine_templates(operands: Sequence[Templates], operation: Callable[..., Parts | None]) -> Templates:
    """Apply `operation` to each compatible combination of templates; it returns None on failure."""
    combinations: list[tuple[tuple[StringTemplate, ...], BranchChoices]] = [((), frozenset())]
    has_overflowed = False
    for templates in operands:
        combinations = [
            ((*mark_selection, template), choices | template.choices)
            for mark_selection, choices in combinations
            for template in templates
            if are_compatible(choices, template.choices)
        ]
        has_overflowed |= len(combinations) > MAX_TEMPLATES
        del combinations[MAX_TEMPLATES:]
    result = []
    for mark_selection, choices in combinations:
        parts = operation(*mark_selection)
        if parts is None or not _is_within_limits(parts):
            return ()
        result.append(StringTemplate(parts, choices))
    distinct = tuple(dict.fromkeys(result))
    return _mark_overflow(distinct) if has_overflowed else distinct


def merge_alternatives(arms: Iterable[tuple[Hashable, Templates]], point: Hashable | None) -> Templates:
    """Merge the templates of `arms`. Those that diverge at `point` later combine only per arm."""
    # Equal strings of different rows stay apart, or each would combine with the cells of every row.
    result: dict[tuple[Parts, BranchChoices], BranchChoices] = {}
    for arm, templates in arms:
        for template in templates:
            choices, row_choices = _select_arm(template.choices, point, arm)
            if (earlier := result.setdefault(key := (template.parts, row_choices), choices)) is not choices:
                result[key] = earlier & choices
    retained = tuple([StringTemplate(parts, choices) for (parts, _), choices in result.items()])
    if len(retained) > _MAX_MESSAGES and _is_message(retained[0].parts) and _is_message(retained[-1].parts):
        return ()
    return retained if len(retained) <= MAX_TEMPLATES else _mark_overflow(retained[:MAX_TEMPLATES])


@lru_cache(maxsize=16384)
def _select_arm(
    choices: BranchChoices, point: Hashable | None, arm: Hashable
) -> tuple[BranchChoices, BranchChoices]:
    """Return `choices` with `arm` taken at `point`, and those of them that select rows."""
    if point is not None:
        choices = frozenset([choice for choice in choices if choice[0] != point] + [(point, arm)])
    return choices, frozenset([choice for choice in choices if isinstance(choice[0], RowKey)])


def replace_substring(text: StringTemplate, old: StringTemplate, new: StringTemplate) -> Parts | None:
    """Evaluate SQL's REPLACE on templates; return None if the result is unknown."""
    if not (search_text := old.literal) or not has_literal_text((text,)):
        return None
    parts: list[str | Placeholder] = []
    for part in text.parts:
        fragments = part.split(search_text, MAX_PARTS) if isinstance(part, str) else [part]
        parts.append(fragments[0])
        for fragment in fragments[1:]:
            parts += [*new.parts, fragment]
        if len(parts) > 4 * MAX_PARTS or len(fragments) > MAX_PARTS:
            return None
    merged: Parts = ()
    for part in parts:
        merged = _concatenate_parts(merged, (part,))
    return merged


def _mark_overflow(templates: Templates) -> Templates:
    """Only SQL, names and rows are worth tracking in so many alternatives, unlike the lines of a document."""
    texts = {part for template in templates for part in template.parts if isinstance(part, str)}
    is_tracked = (
        any(map(_has_sql_word, texts))
        or (any(map(str.strip, texts)) and all(map(_NAME_LIST.fullmatch, texts)))
        or any(isinstance(point, RowKey) for template in templates for point, _ in template.choices)
    )
    return templates + _OVERFLOW_TEMPLATES if is_tracked else ()


@lru_cache(maxsize=1024)
def _has_sql_word(text: str) -> bool:
    return not _SQL_WORDS.isdisjoint(text.upper().replace("(", " ").split())


def _is_within_limits(parts: Parts) -> bool:
    return (
        len(parts) <= MAX_PARTS and sum([len(part) for part in parts if isinstance(part, str)]) <= MAX_LENGTH
    )


@lru_cache(maxsize=1024)
def _is_message(parts: Parts) -> bool:
    """Return whether `parts` are prose, such as an error list, which is not worth tracking."""
    words = " ".join(part for part in parts if isinstance(part, str)).upper().split()
    return len(words) > 3 and _SQL_WORDS.isdisjoint(words)


def _concatenate_parts(left: Parts, right: Parts) -> Parts:
    if left and right and isinstance(left[-1], str) and isinstance(right[0], str):
        return (*left[:-1], left[-1] + right[0], *right[1:])
    return left + right
