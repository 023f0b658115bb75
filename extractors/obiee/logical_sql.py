"""Parses the BI Server's Logical SQL into the columns that it shows and those that it filters by.

Operator precedence does not affect those, so an expression is parsed as operands between operators.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from extractors.obiee.documents import Formula, Name, copy_column
from extractors.obiee.variables import apply_prompt_defaults, remove_data_set_owners

_TOKEN = re.compile(
    r"""(?:\s+|/\*.*?(?:\*/|\Z)|--[^\n]*)*+(
        "(?:[^"]|"")*+" | '(?:[^']|'')*+' | (?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[dDfF]?
        | [%:]?[\w$\#]+ | <> | [<>!]= | \|\| | . | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN_COLUMN = re.compile(r'(?:"([^"@]+)"\.)?"([^"@]+)"\."([^"@]+)"')
_MAX_DEPTH = 100


def _split_words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OPERATORS = _split_words("+ - * / || = <> != < > <= >= AND OR LIKE IN BETWEEN IS ESCAPE")
_PREFIXES = _split_words("+ - NOT DISTINCT ALL ANY SOME EXISTS DENSE SPARSE LEADING TRAILING BOTH")
_SET_OPERATORS = _split_words("UNION INTERSECT EXCEPT MINUS")
_JOIN_WORDS = _split_words("INNER LEFT RIGHT FULL OUTER CROSS JOIN")
_CLAUSE_WORDS = _split_words("FROM WHERE GROUP HAVING ORDER FETCH OFFSET ON") | _SET_OPERATORS
_RESERVED_WORDS = _split_words("WHEN THEN ELSE END AS BY USING AND OR SELECT") | _CLAUSE_WORDS
# The words that separate or follow a function's arguments.
_ARGUMENT_WORDS = _split_words(
    ", BY USING AT FROM FOR INTO BINS BETWEEN WHERE PARTITION ORDER ASC DESC NULLS FIRST LAST RETURNING"
)
_AGGREGATES = _split_words(
    "AGGREGATE AVG AVGDISTINCT COUNT COUNTDISTINCT EVALUATE_AGGR FIRST LAST FIRST_PERIOD LAST_PERIOD MAX "
    "MEDIAN MIN STDDEV STDDEV_POP STDDEV_SAMP SUM SUMDISTINCT REPORT_SUM REPORT_AGGREGATE AGO TODATE "
    "PERIODROLLING MAVG MSUM RSUM RCOUNT RMAX RMIN"
)
# The index of the argument that names a level or a hierarchy, not a column.
_LEVEL_ARGUMENTS = {"AGO": 1, "TODATE": 1, "PERIODROLLING": 3, "IDOF": 0} | dict.fromkeys(
    ("ISANCESTOR", "ISCHILD", "ISDESCENDANT", "ISLEAF", "ISPARENT", "ISROOT", "ISSIBLING"), 0
)


class LogicalQuery(NamedTuple):
    """Its names are (subject area, table, column)."""

    columns: tuple[tuple[str, Formula], ...] = ()
    filters: tuple[Formula, ...] = ()
    error: str = ""


@lru_cache(1 << 14)
def parse_formula(text: str) -> Formula:
    """Parse an expression. After a syntax error, the result has the names that precede it."""
    if match := _PLAIN_COLUMN.fullmatch(text := text.strip()):
        return copy_column(tuple(filter(None, match.groups())), text)
    parser, usage = _LogicalSqlParser(text := remove_data_set_owners(text)), _FormulaNames()
    try:
        parser.parse_expression(usage)
        parser.expect_word("")
    except _LogicalSqlError as error:
        return replace(usage.build_formula(text), error=str(error))
    return usage.build_formula(text)


def parse_query(sql: str) -> LogicalQuery:
    parser = _LogicalSqlParser(remove_data_set_owners(sql))
    try:
        return parser.parse_statement()
    except _LogicalSqlError as error:
        return LogicalQuery(error=str(error))


def parse_name(text: str) -> Name:
    """Parse a dotted name. Any other text is a name of one part."""
    formula = parse_formula(text)
    return formula.values[0] if formula.is_copy and not formula.error else (formula.text,)


def resolve_names(formula: Formula, resolve: Callable[[Name], Formula | None]) -> Formula:
    """Replace each name by the names of the formula that it stands for, or drop it."""
    usage = _FormulaNames(is_aggregate=formula.is_aggregate)
    is_copy, error = formula.is_copy, formula.error
    for names, is_filter in ((formula.values, False), (formula.filters, True)):
        for resolved in filter(None, map(resolve, names)):
            usage.add_formula(resolved, is_filter=is_filter)
            is_copy, error = is_copy and resolved.is_copy, error or resolved.error
    return replace(usage.build_formula(formula.text), is_copy=is_copy and bool(usage.values), error=error)


class _LogicalSqlError(Exception):
    pass


@dataclass
class _FormulaNames:
    values: list[Name] = field(default_factory=list)
    filters: list[Name] = field(default_factory=list)
    is_aggregate: bool = False
    is_calculated: bool = False

    def add_formula(self, formula: Formula, *, is_filter: bool = False) -> None:
        (self.filters if is_filter else self.values).extend(formula.values)
        self.filters += formula.filters
        self.is_aggregate |= formula.is_aggregate and not is_filter

    def build_formula(self, text: str) -> Formula:
        values, filters = tuple(dict.fromkeys(self.values)), tuple(dict.fromkeys(self.filters))
        return Formula(text, values, filters, self.is_aggregate, len(values) == 1 and not self.is_calculated)


class _LogicalSqlParser:
    def __init__(self, text: str) -> None:
        self._text = apply_prompt_defaults(text)
        self._tokens = list(_TOKEN.finditer(self._text))
        self._words = [token[1].upper() for token in self._tokens] + ["", ""]  # "" is the end
        self._index = self._depth = 0
        self._named_queries: dict[str, LogicalQuery] = {}

    def expect_word(self, word: str) -> None:
        if not self._accept_word(word):
            raise self._build_error(word or "the end")

    def parse_statement(self) -> LogicalQuery:
        if self._accept_word("SET"):
            while self._word not in (";", ":", "", ":SELECT"):
                self._index += 1
            if self._word == ":SELECT":
                self._words[self._index] = "SELECT"
            else:
                self._index += 1
        query = self._parse_query()
        self._accept_word(";")
        self.expect_word("")
        return query

    def parse_expression(self, usage: _FormulaNames) -> None:
        with self._limit_depth():
            while True:
                self._parse_operand(usage)
                self._accept_word("NOT")
                if self._word not in _OPERATORS:
                    return
                usage.is_calculated = True
                self._index += 1

    @property
    def _word(self) -> str:
        return self._words[self._index]

    def _accept_word(self, word: str) -> bool:
        if is_match := self._words[self._index] == word:
            self._index += bool(word)
        return is_match

    def _build_error(self, expected: str) -> _LogicalSqlError:
        return _LogicalSqlError(f"expected {expected}, but found {self._word[:40] or 'the end'}")

    @contextmanager
    def _limit_depth(self) -> Iterator[None]:
        if self._depth == _MAX_DEPTH:
            raise _LogicalSqlError(f"it nests deeper than {_MAX_DEPTH} levels")
        self._depth += 1
        yield
        self._depth -= 1

    def _parse_operand(self, usage: _FormulaNames) -> None:
        while self._word in _PREFIXES:
            usage.is_calculated = True
            self._index += 1
        word, next_word = self._word, self._words[self._index + 1]
        if self._is_identifier() and word != "CASE" and (next_word != "(" or word == "XSA"):
            if word in ("DATE", "TIME", "TIMESTAMP") and next_word.startswith("'"):
                self._index += 2
            elif (name := self._parse_name()) and not (len(name) == 1 and _is_constant(word)):
                usage.values.append(name)
            return
        usage.is_calculated = True
        if self._accept_word("CASE"):
            self._parse_case(usage)
        elif self._accept_word("("):
            self._parse_arguments("", usage)
        elif self._is_identifier():
            self._index += 2
            self._parse_arguments(word, usage)
        elif word in ("*", "?") or (word[:1] in "':." and len(word) > 1) or word[:1].isdigit():
            self._index += 1
        else:
            raise self._build_error("an expression")

    def _is_identifier(self) -> bool:
        word = self._word
        return (word[:1].isalpha() and word not in _RESERVED_WORDS) or (word[:1] in '"%_' and len(word) > 1)

    def _parse_identifier(self) -> str:
        if not self._is_identifier() and not self._word[:1].isalpha():
            raise self._build_error("a name")
        start = self._index
        self._index += 1
        if self._words[start] == "XSA" and self._accept_word("("):
            self._skip_group()
            return self._get_text(start)
        text = self._tokens[start][1]
        return text[1:-1].replace('""', '"') if text[0] == '"' else text

    def _parse_name(self) -> Name:
        parts = [self._parse_identifier()]
        while self._accept_word("."):
            if self._accept_word("*"):
                return (*parts, "*")
            if self._word != ".":
                parts.append(self._parse_identifier())
        return tuple(filter(None, parts))

    def _parse_case(self, usage: _FormulaNames) -> None:
        if self._word != "WHEN":
            self.parse_expression(usage)
        while self._accept_word("WHEN"):
            self.parse_expression(usage)
            self.expect_word("THEN")
            self.parse_expression(usage)
        if self._accept_word("ELSE"):
            self.parse_expression(usage)
        self.expect_word("END")

    def _parse_arguments(self, function: str, usage: _FormulaNames) -> None:
        """Parse up to the closing bracket. `function` is empty for a list or a subquery."""
        if function == "VALUEOF":
            self._skip_group()
            return
        if self._word in ("SELECT", "WITH"):
            query = self._parse_query()
            for _, column in query.columns:
                usage.add_formula(column)
            for condition in query.filters:
                usage.add_formula(condition, is_filter=True)
            self.expect_word(")")
            return
        usage.is_aggregate |= function in _AGGREGATES
        # LOOKUP(DENSE value, keys...) and LOOKUP(SPARSE value, default, keys...)
        key_index = (2 if self._word == "SPARSE" else 1) if function == "LOOKUP" else None
        argument_index, clause, expects_argument = 0, "", True
        while not self._accept_word(")"):
            if self._accept_word("AS"):
                self._skip_type()
            elif self._word in _ARGUMENT_WORDS and not (
                self._word in ("FIRST", "LAST") and self._words[self._index + 1] == "("
            ):
                argument_index += self._word == ","
                clause = clause if self._word == "," else self._word
                self._index += 1
                expects_argument = True
            elif not expects_argument:
                if function or not self._parse_alias():  # FORECAST(x, (month timeMonth), ...)
                    raise self._build_error(")")
            else:
                expects_argument = False
                if clause in ("USING", "WHERE") or (key_index and argument_index >= key_index):
                    self.parse_expression(_FormulaNames(usage.filters, usage.filters))
                elif clause in ("AT", "RETURNING") or _LEVEL_ARGUMENTS.get(function) == argument_index:
                    self.parse_expression(_FormulaNames())
                else:
                    self.parse_expression(usage)

    def _skip_type(self) -> None:
        while self._word[:1].isalpha():
            self._index += 1
        if self._accept_word("("):
            self._skip_group()

    def _skip_group(self) -> None:
        """Skip past the bracket that closes the one just read."""
        depth = 1
        while depth:
            if not self._word:
                raise self._build_error(")")
            depth += (self._word == "(") - (self._word == ")")
            self._index += 1

    def _get_text(self, start: int) -> str:
        return self._text[self._tokens[start].start(1) : self._tokens[self._index - 1].end()]

    def _parse_formula(self) -> Formula:
        start, usage = self._index, _FormulaNames()
        self.parse_expression(usage)
        return usage.build_formula(self._get_text(start))

    def _parse_query(self) -> LogicalQuery:
        with self._limit_depth():
            has_named_query = self._accept_word("WITH")
            while has_named_query:
                name = self._parse_identifier()
                self.expect_word("AS")
                self._named_queries[name.upper()] = self._parse_select()
                has_named_query = self._accept_word(",")
            query = self._parse_select()
            while (operator := self._word) in _SET_OPERATORS:
                self._index += 1
                self._accept_word("ALL")
                query = combine_queries(
                    query, self._parse_select(), is_subtracted=operator in ("EXCEPT", "MINUS")
                )
            while self._word in ("ORDER", "FETCH", "OFFSET"):
                self._skip_clause()
            return query

    def _skip_clause(self) -> None:
        self._index += 1
        while self._word not in ("", ")", ";") and self._word not in _CLAUSE_WORDS:
            if self._accept_word("("):
                self._skip_group()
            else:
                self._index += 1

    def _parse_select(self) -> LogicalQuery:
        if self._accept_word("("):
            query = self._parse_query()
            self.expect_word(")")
            return query
        self.expect_word("SELECT")
        self._accept_word("DISTINCT")
        items: list[tuple[str, Formula]] = []
        while not items or self._accept_word(","):
            formula = self._parse_formula()
            items.append((self._parse_alias(), formula))
        self.expect_word("FROM")
        scope, conditions = _QueryScope(), []
        while True:
            self._parse_table(scope)
            if self._accept_word("ON"):
                conditions.append(self._parse_formula())
            if not self._accept_word(",") and self._word not in _JOIN_WORDS:
                break
            while self._word in _JOIN_WORDS:
                self._index += 1
        while self._word in ("WHERE", "GROUP", "HAVING", "ORDER"):
            if self._accept_word("WHERE") or self._accept_word("HAVING"):
                conditions.append(self._parse_formula())
            else:
                self._skip_clause()
        return scope.build_query(items, conditions)

    def _parse_table(self, scope: _QueryScope) -> None:
        if self._word == "(":
            query = self._parse_select()
            scope.queries[self._parse_alias().upper() or str(self._index)] = query
            return
        name = self._parse_name() or ("",)
        alias = self._parse_alias().upper()
        if named_query := self._named_queries.get(name[0].upper()):
            scope.queries[alias or name[0].upper()] = named_query
        else:
            scope.tables[alias or name[-1].upper()] = name

    def _parse_alias(self) -> str:
        has_alias = self._accept_word("AS") or (self._is_identifier() and self._word not in _JOIN_WORDS)
        return self._parse_identifier() if has_alias else ""


def _is_constant(word: str) -> bool:
    """Whether a single unquoted word is a keyword, not a column."""
    return word.startswith(("SQL_TSI_", "CURRENT_")) or word in ("NULL", "TRUE", "FALSE", "USER", "UNBOUND")


def combine_queries(first: LogicalQuery, other: LogicalQuery, *, is_subtracted: bool) -> LogicalQuery:
    """Return the result of a set operation."""
    filters = first.filters + other.filters
    if is_subtracted:
        return LogicalQuery(first.columns, filters + tuple(formula for _, formula in other.columns))
    columns = list(first.columns)
    for index, ((name, formula), (_, alternative)) in enumerate(
        zip(first.columns, other.columns, strict=False)
    ):
        usage = _FormulaNames(is_calculated=not (formula.is_copy and alternative.is_copy))
        usage.add_formula(formula)
        usage.add_formula(alternative)
        text = (
            formula.text if formula.text == alternative.text else f"{formula.text}\n  or {alternative.text}"
        )
        columns[index] = (name, replace(usage.build_formula(text), error=formula.error or alternative.error))
    return LogicalQuery(tuple(columns), filters)


class _QueryScope:
    """The FROM clause of a query."""

    def __init__(self) -> None:
        self.tables: dict[str, Name] = {}  # subject areas, or their tables, by alias
        self.queries: dict[str, LogicalQuery] = {}

    def build_query(self, items: list[tuple[str, Formula]], conditions: list[Formula]) -> LogicalQuery:
        columns: list[tuple[str, Formula]] = []
        for alias, formula in items:
            if formula.text.endswith("*") and self.queries:
                qualifier = formula.values[0][0].upper() if formula.values else ""
                queries = (query for name, query in self.queries.items() if qualifier in ("", name))
                columns += (column for query in queries for column in query.columns)
            elif formula.text.endswith("*"):
                columns.append(("*", Formula(formula.text, error="* over a subject area is not expanded")))
            else:
                name = alias or (formula.values[0][-1] if formula.is_copy else formula.text)
                columns.append((name, resolve_names(formula, self._resolve_name)))
        filters = [resolve_names(condition, self._resolve_name) for condition in conditions]
        filters += (condition for query in self.queries.values() for condition in query.filters)
        return LogicalQuery(tuple(columns), tuple(dict.fromkeys(filters)))

    def _resolve_name(self, name: Name) -> Formula:
        qualifier = name[0].upper() if len(name) == 2 else ""
        for alias, query in self.queries.items() if len(name) < 3 else ():
            for column, formula in query.columns if qualifier in ("", alias) else ():
                if column.upper() == name[-1].upper():
                    return formula
        if len(name) < 3 and self.tables:
            table = self.tables.get(qualifier) or next(iter(self.tables.values()))
            is_table_column = len(table) == 2 and (not qualifier or qualifier in self.tables)
            name = (*table, name[-1]) if is_table_column else (table[0], *name)
        return copy_column(name)
