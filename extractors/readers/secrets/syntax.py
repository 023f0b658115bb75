"""Finds the expressions that give a name its value, in SQL, PL/SQL or a tool's expression language."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from extractors.readers.secrets.calls import ANY_ARGUMENT_FUNCTIONS, FIRST_ARGUMENT_FUNCTIONS
from lineage.sql import Tokens, build_word_set
from lineage.sql.tokens import QUOTED, STRING

type TokenRange = tuple[int, int]  # of token indexes, without the end

_COMPARISONS = build_word_set("= <> != ^= ~= LIKE")
_SET_OPERATORS = build_word_set("UNION ALL MINUS EXCEPT INTERSECT")
_SELECT_LIST_ENDS = build_word_set("FROM INTO BULK UNION SELECT ; )")
_BEFORE_DECLARATION = build_word_set("; ( , IS AS DECLARE") | {""}
_AFTER_DECLARATION = build_word_set(":= DEFAULT ; , ) BEGIN IS AS FROM")
_KEYWORDS = build_word_set(
    "SELECT FROM WHERE AND OR NOT ON IN SET THEN ELSE WHEN END AS IS INTO VALUES USING RETURN BY"
)
_MAX_LOOKBEHIND = 2_000  # tokens; keeps the time linear in a huge statement


class SyntaxIndex:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self._select_lists: dict[int, list[list[TokenRange]]] = {}
        self._items: dict[int, list[TokenRange]] = {}

    @cached_property
    def occurrences(self) -> dict[str, list[int]]:
        """The token indexes of each word and quoted name."""
        indexes = defaultdict(list)
        for index, word in enumerate(self.tokens.words):
            indexes[self.tokens.get_name(index) if word == QUOTED else word].append(index)
        return dict(indexes)

    @cached_property
    def _parents(self) -> list[int]:
        """For each token, the index of the enclosing "(", or -1."""
        parents, stack, reach = [], [-1], self.tokens.closing_offsets
        for index, length in enumerate(reach):
            parents.append(stack[-1])
            if length:
                stack.append(index)
            elif stack[-1] >= 0 and stack[-1] + reach[stack[-1]] == index:
                stack.pop()
        return parents

    def get_parent(self, index: int) -> int:
        """The index of the "(" around the token at `index`, or -1. A ")" is inside its own "("."""
        return self._parents[index]

    def get_items(self, opening: int) -> list[TokenRange]:
        """The comma-separated items of the list that opens at `opening`."""
        if opening not in self._items:
            is_list = self.tokens.get_word(opening) == "(" and self.tokens.closing_offsets[opening] > 1
            self._items[opening] = (
                self.tokens.split_spans(opening + 1, self.tokens.find_closing_index(opening))
                if is_list
                else []
            )
        return self._items[opening]

    def get_position(self, index: int) -> int:
        """Which item of its enclosing list holds the token at `index`."""
        return bisect_right(self.get_items(self.get_parent(index)), index, key=lambda item: item[0]) - 1

    def get_name_start(self, index: int) -> int:
        """The start of the dotted name whose last part is at `index`."""
        while self.tokens.get_word(index - 1) == "." and self.tokens.is_name(index - 2):
            index -= 2
        return index

    def get_callee(self, opening: int) -> tuple[str, ...]:
        """The parts of the name before the "(" at `opening`."""
        return self.tokens.parse_dotted_name(self.get_name_start(opening - 1))[0] if opening > 0 else ()

    def get_statement(self, index: int) -> TokenRange:
        ends = self.occurrences.get(";", [])
        number = bisect_left(ends, index)
        return ends[number - 1] + 1 if number else 0, ends[number] if number < len(ends) else len(self.tokens)

    def find_occurrences(self, name: str, start: int, end: int) -> list[int]:
        indexes = self.occurrences.get(name, [])
        return indexes[bisect_left(indexes, start) : bisect_left(indexes, end)]

    def find_previous_word(self, words: frozenset[str] | set[str], index: int) -> int:
        """The nearest of `words` before `index` in the same parentheses and statement, or -1."""
        for _ in range(_MAX_LOOKBEHIND):
            index -= 1
            word = self.tokens.get_word(index)
            if word in words:
                return index
            if word in ("", "(", ";"):
                break
            if word == ")":
                index = self.get_parent(index)
        return -1

    def get_operands(self, start: int) -> list[TokenRange]:
        """The operands of the concatenation that starts at `start`; one if it is a simple expression."""
        operands = []
        while (end := self._find_operand_end(start)) > start:
            operands.append((start, end))
            if self.tokens.get_word(end) not in ("||", "+"):
                break
            start = end + 1
        return operands

    def find_case_parts(self, start: int) -> Iterator[int]:
        """The index of each WHEN, THEN and ELSE of the CASE at `start`, and then of its END."""
        depth, tokens = 0, self.tokens
        while (start := tokens.find_word({"CASE", "WHEN", "THEN", "ELSE", "END", ";", ")"}, start)) < len(
            tokens
        ):
            word = tokens.words[start]
            depth += word == "CASE"
            if depth == 1 and word != "CASE":
                yield start
            depth -= word == "END"
            if not depth or word in (";", ")"):
                return
            start += 1

    def find_select_lists(self, index: int) -> Iterator[list[TokenRange]]:
        """The select list of each branch of the query that starts at `index`."""
        tokens, start = self.tokens, index
        while (word := tokens.get_word(index)) not in ("", ";", ")"):
            if word == "SELECT":
                first = tokens.skip_words({"DISTINCT", "UNIQUE", "ALL"}, index + 1)
                yield tokens.split_spans(first, tokens.find_word(_SELECT_LIST_ENDS, first))
            elif word == "(" and (index == start or tokens.get_word(index - 1) in _SET_OPERATORS):
                yield from self.find_select_lists(tokens.skip_words({"("}, index))
            index += tokens.closing_offsets[index] + 1

    def find_assignments(self, index: int) -> Iterator[int]:
        """The start of each expression that is assigned to the variable or parameter at `index`."""
        tokens, after = self.tokens, index + 1
        if tokens.get_word(after) == "(":  # an element of a collection
            after = tokens.find_closing_index(after) + 1
        if tokens.get_word(after) in (":=", "=>"):
            yield after + 1
        elif (
            tokens.get_word(index - 1) in _BEFORE_DECLARATION
            and tokens.is_name(after)
            and tokens.get_word(after) != "FROM"
        ):
            after = tokens.find_word(_AFTER_DECLARATION, after)
            if tokens.get_word(after) in (":=", "DEFAULT"):
                yield tokens.skip_words({"ON", "NULL"}, after + 1)
        elif tokens.get_word(after) in (",", "FROM"):
            into = self.find_previous_word({"INTO", "FROM", "SELECT"}, index)
            if tokens.get_word(into) == "INTO" and (select := self.find_previous_word({"SELECT"}, into)) >= 0:
                yield from self._find_column(select, len(tokens.split_spans(into, index)) - 1)

    def find_column_values(self, index: int) -> Iterator[int]:
        """The start of each expression that fills the column at `index`, by an alias or by its position."""
        tokens, start = self.tokens, self.get_name_start(index)
        opening = self.get_parent(index)
        if (
            opening >= 0
            and tokens.get_word(start - 1) in ("(", ",")
            and tokens.get_word(index + 1) in (",", ")")
        ):
            yield from self.find_row_values(tokens.find_closing_index(opening) + 1, self.get_position(index))
        if start == index and (
            tokens.get_word(index + 1) in _SELECT_LIST_ENDS or tokens.get_word(index + 1) in (",", "")
        ):
            select = self.find_previous_word({"SELECT", "FROM", "INTO"}, index)
            if tokens.get_word(select) == "SELECT":
                items = self._get_select_lists(select)[0]
                yield from self._find_column(select, bisect_right(items, index, key=lambda item: item[0]) - 1)

    def find_row_values(self, index: int, position: int) -> Iterator[int]:
        """Item `position` of each row of the VALUES clause, tuple or query that follows a column list."""
        tokens = self.tokens
        has_keyword = tokens.get_word(index) in ("VALUES", "=", "IN", "AS")
        index += has_keyword
        if tokens.get_word(tokens.skip_words({"("}, index)) in ("SELECT", "WITH"):
            yield from self._find_column(index, position)
            return
        while has_keyword and tokens.get_word(index) == "(":
            yield from (start for start, _ in self.get_items(index)[position : position + 1])
            index = tokens.find_closing_index(index) + 2
            has_keyword = tokens.get_word(index - 1) == ","

    def find_comparisons(self, index: int) -> Iterator[int]:
        """The start of each expression that the name at `index` is compared with, or set to by `=`."""
        tokens, start, end = self.tokens, self.get_name_start(index), index + 1
        start -= tokens.get_word(start - 1) == ":"
        if tokens.get_word(end) == "(":
            end = tokens.find_closing_index(end) + 1
        # UPPER(password) = ...
        while tokens.get_word(start - 1) == "(" and tokens.get_word(end) in (
            ",",
            ")",
        ):
            function, arguments = tokens.get_word(start - 2), [item[0] for item in self.get_items(start - 1)]
            if function == "DECODE":
                yield from arguments[1:-1:2]
            elif function in ANY_ARGUMENT_FUNCTIONS:
                yield from arguments[1:]
            if function not in ANY_ARGUMENT_FUNCTIONS | FIRST_ARGUMENT_FUNCTIONS:
                return
            start, end = self.get_name_start(start - 2), tokens.find_closing_index(start - 1) + 1
        end = tokens.skip_words({"NOT", "(+)"}, end)
        if tokens.get_word(end) in _COMPARISONS:
            yield tokens.skip_words({"="}, end + 1)
        elif tokens.get_word(end) == "IN":
            yield from (item[0] for item in self.get_items(end + 1))
        elif tokens.get_word(start - 1) == "CASE":
            yield from (part + 1 for part in self.find_case_parts(start - 1) if tokens.words[part] == "WHEN")
        if tokens.get_word(start - 1) in _COMPARISONS and tokens.get_word(start - 2) == STRING:
            yield start - 2

    def _get_select_lists(self, query_start: int) -> list[list[TokenRange]]:
        if query_start not in self._select_lists:
            self._select_lists[query_start] = list(self.find_select_lists(query_start))
        return self._select_lists[query_start]

    def _find_column(self, query_start: int, position: int) -> Iterator[int]:
        for items in self._get_select_lists(query_start):
            yield from (start for start, _ in items[position : position + 1])

    def _find_operand_end(self, start: int) -> int:
        tokens = self.tokens
        index = start + (tokens.get_word(start) == ":")
        word = tokens.get_word(index)
        if word == "CASE":
            return max(self.find_case_parts(index), default=index) + 1
        if word == STRING or word[:1].isdigit():
            return index + 1
        if word != "(" and (word in _KEYWORDS or not tokens.is_name(index)):
            return start
        index = tokens.parse_dotted_name(index)[1]
        while tokens.get_word(index) == "(":
            index = tokens.find_closing_index(index) + 1
            if tokens.get_word(index) == ".":
                index = tokens.parse_dotted_name(index + 1)[1]
        return min(index, len(tokens))
