"""Rewrites ODI's expressions as Oracle SQL, in which whatever ODI supplies at run time is unknown."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from extractors.odi.analysis.code.analyzer import OdiSqlAnalyzer
from extractors.odi.analysis.code.functions import find_user_function
from extractors.odi.analysis.code.templates import ExecutionContext, split_at_statement_tags
from extractors.odi.analysis.topology import OdiSchema
from extractors.odi.technologies import has_oracle_semantics
from lineage.identity import TableRef
from lineage.row_logic import (
    RowLogic,
    format_opaque_step,
    format_table_key,
    format_unknown_value,
    quote_identifier,
)
from lineage.sql import Name, Tokens, build_word_set, tokenize
from lineage.sql.tables import iter_table_names
from lineage.sql.tokens import STRING
from lineage.sql.vocabulary import AGGREGATES

_SCHEMA = re.compile(r"HW_SCHEMA_\d+")
_SEQUENCE_SUFFIX = re.compile(r"(?:[._](?:NEXT|CURR)VAL)+$")
_VARIABLE_TEXT = re.compile(r"ODI__\d|#[A-Za-z_]")  # a placeholder, or a variable that follows a letter
_MAX_EXPANSION_DEPTH = 20
_MAX_EXPANDED_LENGTH = 100_000  # user functions that repeat their arguments grow exponentially
_TYPED_LITERAL_KEYWORDS = ("DATE", "TIMESTAMP", "INTERVAL")
_CONSTANT_WORDS = build_word_set("CURRENT_DATE CURRENT_TIMESTAMP NULL SYSDATE SYSTIMESTAMP DATE TIMESTAMP")
# What every SQL technology evaluates as Oracle does.
_PORTABLE_WORDS = build_word_set("' ( ) , = <> != < <= > >= AND BETWEEN IN IS MAX MIN NOT NULL OR SUM")


class UntraceableError(Exception):
    """A load has no relational form. The message completes "cannot be traced, because"."""


def collect_logic(build_logic: Callable[[], RowLogic]) -> tuple[RowLogic, ...]:
    try:
        return (build_logic(),)
    except UntraceableError as error:
        return (RowLogic("", untraceable=str(error)),)
    except RecursionError:
        return (RowLogic("", untraceable="its components form a cycle or too long a chain"),)


class RowExpression(NamedTuple):
    sql: str
    is_computed: bool = False  # not a column of a table or subquery, so not NULL where an outer join fails
    is_aggregate: bool = False
    is_analytic: bool = False
    is_constant: bool = False
    is_opaque: bool = False
    has_join_mark: bool = False  # Oracle's (+)
    name: str = ""  # of the attribute that it computes

    def to_condition(self) -> RowExpression:
        return self._replace(sql=f"{self.sql} = 1", is_opaque=False) if self.is_opaque else self


type ColumnResolver = Callable[[Name], RowExpression | None]

NULL = RowExpression("NULL", is_constant=True)


def build_unknown_value(reason: str, inputs: Iterable[RowExpression] = ()) -> RowExpression:
    values = list(inputs)
    sql = format_unknown_value(reason, *dict.fromkeys(value.sql for value in values))
    return RowExpression(sql, is_aggregate=any(value.is_aggregate for value in values), is_opaque=True)


def has_run_time_parts(sql: str) -> bool:
    """Whether `sql` may hold a placeholder, a variable or a bind."""
    return ":" in sql or _VARIABLE_TEXT.search(sql) is not None


def combine_conditions(conditions: Sequence[RowExpression]) -> RowExpression:
    sql = " AND ".join(f"({item.to_condition().sql})" for item in conditions)
    return RowExpression(sql, has_join_mark=any(item.has_join_mark for item in conditions))


def format_unknown_condition(reason: str) -> str:
    return f"{format_unknown_value(reason)} = 1"


class ExpressionRenderer:
    """Collects the tables of one `RowLogic`."""

    def __init__(self, analyzer: OdiSqlAnalyzer, technologies: Iterable[str] = ()) -> None:
        """`technologies` are those on which ODI may run the expressions."""
        self._analyzer, self._placeholders = analyzer, analyzer.placeholders
        self._foreign_technology = min(
            (name for name in technologies if not has_oracle_semantics(name)), default=""
        )
        self.tables: dict[str, TableRef] = {}

    def add_table(self, table: TableRef, name: str = "SOURCE", link: str = "") -> str:
        """Return SQL that names `table`. The schema makes it unique, and `name` is its default alias."""
        schema = f"HW_SCHEMA_{len(self.tables)}"
        self.tables[format_table_key(name, schema, link)] = table
        return f"{schema}.{quote_identifier(name + (f'@{link}' if link else ''))}"

    def find_named_tables(self, sql: str) -> dict[str, TableRef]:
        """Return those of `tables` that `sql` names."""
        schemas = set(_SCHEMA.findall(sql))
        return {key: table for key, table in self.tables.items() if key.partition(".")[0] in schemas}

    def render_expression(
        self, text: str, resolve_column: ColumnResolver, rewritten: str = ""
    ) -> RowExpression:
        """`text` is as the analyzer traced it, and `rewritten` the same with a word for each reference."""
        traced = self._analyzer.traced_expressions.get(text)
        execution_context = traced.execution_context if traced else ExecutionContext(OdiSchema())
        tokens, has_branches = self._expand_macros(rewritten or text, execution_context)
        columns = list(_iter_columns(tokens, resolve_column))
        edits = self.find_placeholder_edits(tokens)
        for start, end, column in columns:
            edits |= dict.fromkeys(range(start, end), "") | {start: column.sql}
        tables = self._find_table_edits(tokens, execution_context, edits) if "FROM" in tokens.words else []
        is_aggregate, is_analytic = _classify_calls(tokens)
        has_join_mark = "(+)" in tokens.words
        technology = self._foreign_technology or execution_context.technology
        if has_branches:
            reason = "an expression that a substitution tag composes"
        elif not has_oracle_semantics(technology) and not _is_portable(tokens, edits):
            reason = f"an expression in the SQL of {technology}"
        elif tables and any(_declares_alias(tokens, item.sql.partition(".")[0]) for *_, item in columns):
            reason = "a subquery that reuses the name of a source"
        elif not tokens or (traced and not traced.is_understood):
            reason = "an expression that could not be analyzed"
        else:
            is_copy = len(columns) == 1 and columns[0][1] - columns[0][0] == len(tokens)
            return (
                columns[0][2]
                if is_copy
                else RowExpression(
                    tokens.apply_edits(edits),
                    is_computed=True,
                    is_aggregate=is_aggregate,
                    is_analytic=is_analytic,
                    is_constant=not (columns or is_aggregate) and _is_constant(tokens, edits),
                    has_join_mark=has_join_mark,
                )
            )
        if has_join_mark:
            raise UntraceableError(f"it has an outer join in {reason}")
        inputs = [column for *_, column in columns]
        inputs += [RowExpression(f"({format_opaque_step(reason, (), *tables)})")] if tables else []
        inputs += [RowExpression("COUNT(*)", is_aggregate=True)] * is_aggregate
        inputs += [
            RowExpression(f"COUNT(*) OVER (PARTITION BY {format_unknown_value(reason)})")
        ] * is_analytic
        return build_unknown_value(reason, inputs)._replace(is_analytic=is_analytic)

    def render_query(self, text: str, execution_context: ExecutionContext) -> str:
        if not has_oracle_semantics(execution_context.technology):
            raise UntraceableError(f"its query is in the SQL of {execution_context.technology}")
        tokens, has_branches = self._expand_macros(text.rstrip().removesuffix(";"), execution_context)
        if has_branches:
            raise UntraceableError("a substitution tag composes its query")
        edits = self.find_placeholder_edits(tokens)
        self._find_table_edits(tokens, execution_context, edits)
        return tokens.apply_edits(edits)

    def _expand_macros(self, text: str, execution_context: ExecutionContext) -> tuple[Tokens, bool]:
        """Expand tags and user functions. Also return whether Java code decides on a part of the text."""
        has_branches = False
        for _ in range(_MAX_EXPANSION_DEPTH):
            has_branches |= len(split_at_statement_tags(text)) > 1
            tokens = tokenize(self._placeholders.expand_tags(text, execution_context))
            if not (edits := self._find_function_edits(tokens, execution_context.technology)):
                return tokens, has_branches
            if len(text := tokens.apply_edits(edits)) > _MAX_EXPANDED_LENGTH:
                break
        raise UntraceableError("its user functions are recursive or too large")

    def _find_function_edits(self, tokens: Tokens, technology: str) -> dict[int, str]:
        """Replace each outermost call of a user function with its body, as text, like ODI."""
        edits: dict[int, str] = {}
        for index in tokens.iter_indexes(("(",)):
            if index in edits or not tokens.is_name(index - 1) or tokens.get_word(index - 2) == ".":
                continue
            analyzer = self._analyzer
            if function := find_user_function(analyzer.catalog, analyzer.project, tokens.get_name(index - 1)):
                texts = (item.text for item in tokens.split_list(index))
                body = function.format_call(technology, texts)
                end = min(tokens.find_closing_index(index) + 1, len(tokens))
                edits |= dict.fromkeys(range(index, end), "") | {index - 1: f"{body}\n"}
        return edits

    def find_placeholder_edits(self, tokens: Tokens) -> dict[int, str]:
        """A placeholder or bind becomes a name that no table has, which the tracer takes as unknown."""
        edits: dict[int, str] = {}
        if not has_run_time_parts(tokens.source):
            return edits
        for index, word in enumerate(tokens.words):
            if word == ":" and tokens.is_name(index + 1):
                edits |= {index: "", index + 1: self._quote_name(f":{tokens.get_name(index + 1)}")}
            elif word in self._placeholders.values:  # `#NAME`, the text of a source command's column
                name = self._placeholders.restore_text(word).strip("'#").upper()
                edits[index] = format_unknown_value(f"the text of #{name}", quote_identifier(f":{name}"))
            elif word == STRING and _VARIABLE_TEXT.search(value := tokens.get_string(index)):
                is_typed = tokens.get_word(index - 1) in _TYPED_LITERAL_KEYWORDS
                reason = f"the run-time value of {self._placeholders.restore_text(value)}"
                edits[index] = "'${}'" if is_typed else format_unknown_value(reason)
            elif index not in edits and self._placeholders.has_placeholder(name := tokens.get_name(index)):
                edits[index] = self._quote_name(name)
        return edits

    def _quote_name(self, name: str) -> str:
        name = self.restore_name(name)
        if sequence := _SEQUENCE_SUFFIX.search(name):
            return format_unknown_value(f"the sequence {name[: sequence.start()].lstrip(':#')}")
        return quote_identifier(name)

    def restore_name(self, name: str) -> str:
        return self._placeholders.restore_text(name).replace('"', "'").replace("@", " ")

    def _find_table_edits(
        self, tokens: Tokens, execution_context: ExecutionContext, edits: dict[int, str]
    ) -> list[str]:
        """Add the tables that `tokens` read to `edits`, and return their new names."""
        context, names = self._analyzer.get_sql_context(execution_context), []
        for name, start, end, _ in iter_table_names(tokens):
            table = context.table(name) or context.resolve_table(name)
            if isinstance(table, TableRef):
                names.append(self.add_table(table, self.restore_name(name.name), name.link))
                edits |= dict.fromkeys(range(start, end), "") | {start: names[-1]}
        return names


def _iter_columns(tokens: Tokens, resolve_column: ColumnResolver) -> Iterator[tuple[int, int, RowExpression]]:
    """Yield the start index, end index and value of each name that is a column of the outer query."""
    index = subquery_end = 0
    while index < len(tokens):
        name, end = tokens.parse_dotted_name(index)
        if not name:
            if _opens_subquery(tokens, index):
                subquery_end = max(subquery_end, tokens.find_closing_index(index))
            index += 1
            continue
        is_keyword = len(name) == 1 and (
            tokens.get_word(index - 1) in ("AS", STRING)
            or tokens.get_word(end) == STRING
            or tokens.get_word(index - 2) == "EXTRACT"
        )
        is_local = index < subquery_end and (len(name) == 1 or _declares_alias(tokens, name[-2]))
        is_column = not (
            is_keyword or is_local or tokens.get_word(end) == "(" or tokens.get_word(index - 1) == ":"
        )
        if is_column and (column := resolve_column(name)):
            yield index, end, column
        index = end


def _opens_subquery(tokens: Tokens, index: int) -> bool:
    return tokens.words[index] == "(" and tokens.get_word(index + 1) in ("SELECT", "WITH")


def _declares_alias(tokens: Tokens, alias: str) -> bool:
    return any(tokens.get_word(index + 1) != "." for index in tokens.iter_indexes((alias,)))


def _classify_calls(tokens: Tokens) -> tuple[bool, bool]:
    """Return whether `tokens` hold an aggregate, and an analytic function, outside subqueries."""
    is_aggregate = is_analytic = False
    index = 0
    while index < len(tokens):
        word = tokens.words[index]
        is_analytic |= word == "OVER"
        if word in AGGREGATES and tokens.get_word(index + 1) == "(":
            end = tokens.find_closing_index(index + 1) + 1
            while tokens.get_word(end) in ("KEEP", "WITHIN"):
                end = tokens.find_closing_index(min(tokens.find_word(("(",), end), len(tokens) - 1)) + 1
            is_aggregate |= tokens.get_word(end) != "OVER"
        index = tokens.find_closing_index(index) if _opens_subquery(tokens, index) else index + 1
    return is_aggregate, is_analytic


def _is_constant(tokens: Tokens, edits: dict[int, str]) -> bool:
    return all(
        index in edits
        or word in _CONSTANT_WORDS
        or not tokens.is_name(index)
        or tokens.get_word(index + 1) == "("
        for index, word in enumerate(tokens.words)
    )


def _is_portable(tokens: Tokens, edits: dict[int, str]) -> bool:
    """Oracle alone reads '' as NULL."""
    return tokens.words == ["COUNT", "(", "*", ")"] or all(
        index in edits
        or word.isdigit()
        or (word in _PORTABLE_WORDS and (word != STRING or tokens.get_string(index)))
        for index, word in enumerate(tokens.words)
    )
