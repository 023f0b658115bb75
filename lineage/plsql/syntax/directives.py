"""Conditional compilation. The database's flags are unknown, so any arm may be compiled."""

from dataclasses import dataclass, field

from lineage.sql import Tokens, tokenize
from lineage.words import build_word_set

_BOUNDARIES = build_word_set("; BEGIN THEN ELSE LOOP IS AS DECLARE $THEN $ELSE $END")


@dataclass
class _Directive:
    keyword_indexes: list[int]  # the indexes of its $IF, $ELSIFs, $ELSE and $END
    body_indexes: list[int] = field(default_factory=list)  # where each arm's code starts


def preprocess_directives(tokens: Tokens, first_line: int) -> tuple[Tokens, list[int]]:
    """Keep the directives whose arms are complete statements; reduce the others to one arm.

    The parser treats the kept directives as branches. Also return the line of each directive that lost an arm
    that may be compiled.
    """
    if "$IF" not in tokens.words:
        return tokens, []
    excluded_ranges: list[tuple[int, int]] = []
    lossy_lines: list[int] = []
    open_stack: list[_Directive] = []
    error = None
    for index, word in enumerate(tokens.words):
        if word == "$ERROR":
            error = index
        elif word == "$END" and error is not None:
            excluded_ranges.append((error, index + 1))
            error = None
        elif word == "$IF":
            open_stack.append(_Directive([index]))
        elif open_stack and word in ("$ELSIF", "$ELSE", "$END", "$THEN"):
            directive = open_stack[-1]
            if word != "$THEN":
                directive.keyword_indexes.append(index)
            if word in ("$THEN", "$ELSE"):
                directive.body_indexes.append(index + 1)
            if word == "$END":
                excluded_ranges += _find_excluded_ranges(tokens, open_stack.pop(), lossy_lines)
    return tokenize(_blank_ranges(tokens, excluded_ranges), first_line=first_line), lossy_lines


def _find_excluded_ranges(
    tokens: Tokens, directive: _Directive, lossy_lines: list[int]
) -> list[tuple[int, int]]:
    first, last = directive.keyword_indexes[0], directive.keyword_indexes[-1]
    arms = list(
        zip(directive.keyword_indexes, directive.body_indexes, directive.keyword_indexes[1:], strict=False)
    )
    possible = []
    for keyword_index, start, end in arms:
        test = tokens.words[keyword_index + 1 : start - 1]
        if test not in (["FALSE"], ["NULL"]):
            possible.append((start, end))
        if test == ["TRUE"]:
            break
    has_complete_statements = tokens.get_word(first - 1) in _BOUNDARIES and all(
        start == end or tokens.words[end - 1] in (";", "$END") for start, end in possible
    )
    if has_complete_statements and len(possible) == len(arms) and tokens.get_word(first + 1) != "TRUE":
        return []
    if len(possible) > 1:
        lossy_lines.append(tokens.get_line(first))
    return [(first, possible[0][0]), (possible[0][1], last + 1)] if possible else [(first, last + 1)]


def _blank_ranges(tokens: Tokens, ranges: list[tuple[int, int]]) -> str:
    """Return the source with the token `ranges` removed and their line breaks preserved."""
    fragments, retained = [], 0
    for first, last in sorted(ranges):
        start, end = max(retained, tokens.get_span(first)[0]), tokens.get_span(last - 1)[1]
        if start < end:
            fragments += [tokens.source[retained:start], " " + "\n" * tokens.source.count("\n", start, end)]
            retained = end
    return "".join((*fragments, tokens.source[retained:]))
