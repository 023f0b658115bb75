"""What must have rows for a condition to be true: its null-rejected columns and its subqueries."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lineage.column_lineage import ColumnLineage
from lineage.requirements import (
    UNCONDITIONAL,
    Requirement,
    require_all_inputs,
    require_any,
    require_any_table,
)
from lineage.sql.context import Name
from lineage.sql.limits import SqlAnalysisError
from lineage.sql.parsing.token_ranges import find_case_end, find_keyword, opens_query, split_conjuncts
from lineage.sql.tokens import Tokens, tokenize
from lineage.sql.vocabulary import AGGREGATES
from lineage.words import build_word_set

# They return NULL if their first argument is NULL.
_STRICT_FUNCTIONS = build_word_set("""
    ABS ADD_MONTHS CAST CEIL FLOOR INITCAP INSTR LAST_DAY LENGTH LOWER LPAD LTRIM MOD MONTHS_BETWEEN
    REGEXP_LIKE ROUND RPAD RTRIM SIGN SUBSTR TO_CHAR TO_DATE TO_DECIMAL TO_INTEGER TO_NUMBER TO_TIMESTAMP
    TRIM TRUNC UPPER
""")
_SPECIAL_OPERATORS = build_word_set("ALL ANY IN IS MEMBER NOT SOME SUBMULTISET")
_MAX_NESTING = 50


@dataclass
class PredicateAnalyzer:
    """`resolve_name` returns what a column requires to be not NULL.

    `resolve_subquery` takes a subquery's text, and whether it must return a value that is not NULL, as
    opposed to any row.
    """

    tokens: Tokens
    resolve_name: Callable[[Name], Requirement]
    resolve_subquery: Callable[[str, bool], Requirement] = lambda *_: UNCONDITIONAL

    def compute_requirement(self) -> Requirement:
        try:
            return self._analyze_condition(0, len(self.tokens), 0)
        except SqlAnalysisError:  # the tracer reports it
            return UNCONDITIONAL

    def _analyze_condition(self, start: int, end: int, depth: int) -> Requirement:
        tokens = self.tokens
        if start >= end or depth > _MAX_NESTING:
            return UNCONDITIONAL
        if len(disjuncts := list(self._iter_disjuncts(start, end))) > 1:
            return require_any(self._analyze_condition(*span, depth + 1) for span in disjuncts)
        if len(conjuncts := split_conjuncts(tokens, start, end)) > 1:
            return require_all_inputs(self._analyze_condition(*span, depth + 1) for span in conjuncts)
        if tokens.words[start] == "(" and self._find_end(start) == end and not opens_query(tokens, start):
            return self._analyze_condition(start + 1, end - 1, depth + 1)
        return self._analyze_comparison(start, end, depth)

    def _iter_disjuncts(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        while start < end:
            index = find_keyword(self.tokens, ("OR",), start, end)
            yield start, index
            start = index + 1

    def _analyze_comparison(self, start: int, end: int, depth: int) -> Requirement:
        tokens = self.tokens
        if tokens.matches_at(start, "EXISTS", "("):
            is_whole = self._find_end(start + 1) == end
            return (
                self.resolve_subquery(tokens.get_text(start + 1, end), False) if is_whole else UNCONDITIONAL
            )
        if tokens.matches_at(start, "NOT", "ISNULL", "("):  # PowerCenter's IS NOT NULL
            return self._analyze_operands(start + 2, end, depth)
        index = find_keyword(tokens, _SPECIAL_OPERATORS, start, end)
        if index == end:
            return self._analyze_operands(start, end, depth)
        word, left = tokens.words[index], self._analyze_operands(start, index, depth)
        if word in ("IN", "ANY", "SOME"):
            return require_all_inputs((left, self.resolve_subquery(tokens.get_text(index + 1, end), False)))
        if tokens.matches_at(index, "NOT", "IN", "("):  # true even of NULL, if its subquery is empty
            return UNCONDITIONAL if opens_query(tokens, index + 2) else left
        is_strict = tokens.matches_at(index, "IS", "NOT", "NULL") or (
            word == "NOT" and tokens.get_word(index + 1) in ("LIKE", "BETWEEN")
        )
        return left if is_strict else UNCONDITIONAL

    def _analyze_operands(self, start: int, end: int, depth: int) -> Requirement:
        """Return what the operands in the range require for the result to be not NULL."""
        tokens, parts, index = self.tokens, [], start
        # Oracle concatenates NULL as an empty string, and a row comparison may ignore a NULL member.
        if depth > _MAX_NESTING or tokens.find_word(("||", ",", "OR", "IS"), start, end) < end:
            return UNCONDITIONAL
        while index < end:
            name, next_index = tokens.parse_dotted_name(index)
            if tokens.words[index] == "CASE":
                next_index = find_case_end(tokens, index, end)
            elif tokens.words[index] == "(":
                next_index = self._find_end(index)
                parts.append(
                    self.resolve_subquery(tokens.get_text(index, next_index), True)
                    if opens_query(tokens, index)
                    else self._analyze_operands(index + 1, next_index - 1, depth + 1)
                )
            elif tokens.words[index] in ("AND", "BETWEEN", "LIKE"):
                next_index = index + 1
            elif name and tokens.get_word(next_index) == "(":
                first, next_index = next_index + 1, self._find_end(next_index)
                if len(name) == 1 and name[0] in _STRICT_FUNCTIONS:
                    last = tokens.find_word((",", "AS"), first, next_index - 1)
                    parts.append(self._analyze_operands(first, last, depth + 1))
            elif name and tokens.get_word(next_index) != "(+)":
                parts.append(self.resolve_name(name))
            index = max(next_index, index + 1)
        return require_all_inputs(parts)

    def _find_end(self, open_index: int) -> int:
        return open_index + self.tokens.closing_offsets[open_index] + 1


def infer_filter_requirement(condition: ColumnLineage) -> Requirement:
    """Return the requirement of a tool's traced `condition`, matching its names to its source fields."""
    tokens = tokenize(condition.text)
    calculated_names = {step.partition(" = ")[0].upper().rpartition(".")[2] for step in condition.steps}

    def resolve_name(name: Name) -> Requirement:
        if name[-1] in calculated_names:
            return UNCONDITIONAL
        return require_any_table(field.table for field in condition.sources if field.name == name[-1])

    def resolve_subquery(text: str, is_scalar: bool) -> Requirement:
        words = tokenize(text).words
        is_plain = words.count("SELECT") == 1 and AGGREGATES.isdisjoint(words)
        return require_any_table(condition.tables) if is_plain else UNCONDITIONAL

    return PredicateAnalyzer(tokens, resolve_name, resolve_subquery).compute_requirement()
