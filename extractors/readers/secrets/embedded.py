"""Finds secrets in SQL, and in the text inside its literals and comments: dynamic SQL, URLs and commands."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from extractors.readers.secrets.context import SecretContext
from extractors.readers.secrets.flow import SecretFlow, get_content_span
from extractors.readers.secrets.names import Evidence, split_words
from extractors.readers.secrets.patterns import MASK, SecretSpan, find_pattern_secrets, find_spaced_settings
from extractors.readers.secrets.syntax import SyntaxIndex, TokenRange
from lineage.sql import Tokens, tokenize
from lineage.sql.tokens import STRING, UNCLOSED

_MAX_DEPTH = 4  # of text inside literals inside literals
_PLACEHOLDER = "x" * 20  # stands for an operand that is not a literal


class SqlScanner:
    def __init__(self, context: SecretContext, needs_scan: Callable[[str], bool]) -> None:
        self._context, self._needs_scan = context, needs_scan

    def find_secrets(self, text: str, evidence: Evidence) -> list[SecretSpan]:
        """`evidence` applies to the value of `text` as a whole: an expression, or a query of one column."""
        return self._scan_text(text, 0, evidence)[0]

    def _scan_text(
        self, text: str, depth: int, evidence: Evidence = Evidence.NONE
    ) -> tuple[list[SecretSpan], set[int]]:
        """The secrets in `text`, and the positions of the bind variables that receive one."""
        tokens = tokenize(text)
        flow = SecretFlow(tokens, self._context)
        if evidence:
            for start in (0, *flow.syntax.find_row_values(0, 0)):
                flow.add_expression(start, evidence)
        spans: list[SecretSpan] = []
        if depth < _MAX_DEPTH:
            for variable, operands in _find_concatenations(flow.syntax):
                spans += self._scan_concatenation(tokens, flow, variable, operands, depth)
            for start, end in _find_comments(tokens):
                if self._needs_scan(comment := text[start:end]):
                    spans += _shift_spans(self._scan_comment(comment, depth), start)
            # the quote may be an apostrophe in prose or shell
            if tokens.get_word(len(tokens) - 1) == UNCLOSED:
                start = tokens.get_span(len(tokens) - 1)[0] + 1
                spans += _shift_spans(self._scan_text(text[start:], depth + 1)[0], start)
        return spans + flow.find_spans(), flow.secret_binds

    def _scan_comment(self, comment: str, depth: int) -> Iterator[SecretSpan]:
        code = comment.replace("--", "  ").replace("/*", "  ").replace("*/", " \n")
        settings = () if "'" in code else find_spaced_settings(code)
        for span in (*self._scan_text(code, depth + 1)[0], *settings):
            if "\n" not in code[span.start : span.end]:  # a longer mask would remove comment delimiters
                yield span

    def _scan_concatenation(
        self, tokens: Tokens, flow: SecretFlow, variable: str, operands: list[TokenRange], depth: int
    ) -> Iterator[SecretSpan]:
        fragments = [
            tokens.get_string(start) if tokens.get_word(start) == STRING else _PLACEHOLDER
            for start, _ in operands
        ]
        text = "".join(fragments)
        is_plain_literal = len(fragments) == 1 and "'" not in text and ":" not in text
        if is_plain_literal or not ("@" in text or self._needs_scan(text)):
            return
        spans, binds = self._scan_text(text, depth + 1)
        spans += find_pattern_secrets(text, split_words(text))
        if binds:
            for start in _find_bind_values(flow.syntax, variable, operands[-1][1], binds):
                flow.add_expression(start, Evidence.STRONG)
        offsets = [0, *accumulate(map(len, fragments))]
        for span in spans:
            for number in range(
                bisect_right(offsets, span.start) - 1, bisect_left(offsets, span.end, hi=len(fragments))
            ):
                operand, fragment = operands[number], fragments[number]
                start, end = (
                    max(span.start - offsets[number], 0),
                    min(span.end - offsets[number], len(fragment)),
                )
                if tokens.get_word(operand[0]) != STRING:
                    flow.add_operand(operand, span.evidence)
                elif any(map(str.isalnum, fragment[start:end])):
                    yield _map_to_source(tokens, operand[0], start, end, span)


def _shift_spans(spans: Iterable[SecretSpan], offset: int) -> Iterator[SecretSpan]:
    return (span._replace(start=span.start + offset, end=span.end + offset) for span in spans)


def _map_to_source(tokens: Tokens, index: int, start: int, end: int, span: SecretSpan) -> SecretSpan:
    """`start` and `end` are offsets in the unescaped value of the literal at `index`."""
    value, (content_start, content_end) = tokens.get_string(index), get_content_span(tokens, index)
    is_escaped = content_end - content_start > len(value)
    replacement = span.replacement if end - start == span.end - span.start else MASK
    if is_escaped:
        start, end = start + value.count("'", 0, start), end + value.count("'", 0, end)
    if is_escaped or content_start == tokens.get_span(index)[0] + 1:
        replacement = replacement.replace("'", "''")
    return span._replace(start=content_start + start, end=content_start + end, replacement=replacement)


def _find_concatenations(syntax: SyntaxIndex) -> list[tuple[str, list[TokenRange]]]:
    """Each concatenation that holds a literal, with the variable that it is assigned to.

    `v := v || ...` continues the last one that was assigned to `v`.
    """
    tokens = syntax.tokens
    concatenations: list[tuple[str, list[TokenRange]]] = []
    latest: dict[str, list[TokenRange]] = {}
    visited: set[int] = set()
    assignments = [index + 1 for index in syntax.occurrences.get(":=", ())]
    for start in sorted((*assignments, *syntax.occurrences.get(STRING, ()))):
        if start in visited:
            continue
        operands = syntax.get_operands(start)
        visited.update(first for first, _ in operands)
        variable = _get_assigned_variable(syntax, start)
        if variable in latest and tokens.matches_at(start, variable, "||"):
            latest[variable] += operands[1:]
        elif any(tokens.get_word(first) == STRING for first, _ in operands):
            if tokens.get_word(start - 1) == "||" and tokens.is_name(start - 2):
                operands.insert(0, (syntax.get_name_start(start - 2), start - 1))
            concatenations.append((variable, operands))
            if variable:
                latest[variable] = operands
    return concatenations


def _get_assigned_variable(syntax: SyntaxIndex, start: int) -> str:
    if syntax.tokens.get_word(start - 1) != ":=":
        return ""
    boundary = syntax.find_previous_word({";", "BEGIN", "DECLARE", "IS", "AS", "THEN", "ELSE", "LOOP"}, start)
    return syntax.tokens.get_word(boundary + 1)


def _find_bind_values(syntax: SyntaxIndex, variable: str, end: int, positions: set[int]) -> Iterator[int]:
    """The USING arguments at `positions` for the statement that ends at `end`, or that `variable` holds."""
    tokens = syntax.tokens
    uses = syntax.find_occurrences(variable, end, len(tokens)) if variable else []
    execution = next((index for index in uses if tokens.get_word(index - 1) in ("IMMEDIATE", "FOR")), end)
    using = tokens.find_word({"USING", ";"}, execution)
    if tokens.get_word(using) == "USING":
        arguments = tokens.split_spans(using + 1, tokens.find_word({";"}, using))
        yield from (
            tokens.skip_words({"IN"}, start) for i, (start, _) in enumerate(arguments) if i in positions
        )


def _find_comments(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """The source offsets of each gap between tokens that holds a comment."""
    for start, end in zip((0, *tokens.ends), (*tokens.starts, len(tokens.source)), strict=True):
        if end - start > 8 and not tokens.source[start:end].isspace():
            yield start, end
