"""Queries: WITH, set operators, and the clauses of SELECT."""

from itertools import pairwise

from lineage.sql.limits import MAX_QUERY_NESTING
from lineage.sql.parsing.expressions import (
    list_item_names,
    parse_conditions,
    parse_expression,
    parse_expression_list,
    parse_select_list,
)
from lineage.sql.parsing.reshaping import parse_model
from lineage.sql.parsing.sources import parse_sources
from lineage.sql.parsing.state import ParseState
from lineage.sql.parsing.token_ranges import (
    Span,
    build_syntax_error,
    ends_operand,
    is_in_name,
    is_nth_value_from,
    parse_name_list,
    require_closing_index,
)
from lineage.sql.syntax import Alias, Compound, Cte, Expr, ExprList, QueryNode, Select, SelectItem, With
from lineage.sql.vocabulary import SET_OPERATORS
from lineage.words import build_word_set

# Each clause's first word, and the words that may follow it (empty for any); most are not reserved.
_CLAUSES = dict.fromkeys((*SET_OPERATORS, "FROM", "WHERE", "HAVING", "INTO"), build_word_set("")) | {
    "BULK": build_word_set("COLLECT"),
    "CLUSTER": build_word_set("BY"),
    "CONNECT": build_word_set("BY"),
    "DISTRIBUTE": build_word_set("BY"),
    "FETCH": build_word_set("FIRST NEXT"),
    "FOR": build_word_set("BROWSE FETCH JSON READ SHARE UPDATE XML"),
    "GROUP": build_word_set("BY"),
    "MODEL": build_word_set("DIMENSION IGNORE KEEP MAIN PARTITION REFERENCE RETURN UNIQUE"),
    "OPTIMIZE": build_word_set("FOR"),
    "OPTION": build_word_set("("),
    "ORDER": build_word_set("BY SIBLINGS"),
    "SORT": build_word_set("BY"),
    "START": build_word_set("WITH"),
    "WITH": build_word_set("CASCADED CHECK CS CUBE DATA LOCAL NO READ ROLLUP RR RS UR"),
}
_PARSED_CLAUSES = build_word_set("CONNECT FROM HAVING MODEL QUALIFY START WHERE")
_STATEMENTS = build_word_set("; CREATE DELETE INSERT SELECT UPDATE")
_CLAUSE_WORDS = frozenset((*_CLAUSES, "LIMIT", "OFFSET", "QUALIFY", "SAMPLE", "WINDOW"))


def parse_query(state: ParseState, start: int, end: int) -> QueryNode:
    state.increment_depth(MAX_QUERY_NESTING)
    if state.tokens.get_word(start) == "WITH":
        ctes, start = parse_ctes(state, start, end)
        node: QueryNode = With(ctes, parse_query(state, start, end))
    else:
        node = _parse_compound(state, start, end)
    state.depth -= 1
    return node


def parse_column_names(state: ParseState) -> list[str] | None:
    """Parse only the names in a query's first select list. Return None if they do not name its columns."""
    tokens, start = state.tokens, 0
    if tokens.get_word(0) == "WITH" and not _is_routine(state, 1):
        start = tokens.find_word({"SELECT", *SET_OPERATORS})
    if tokens.get_word(start) != "SELECT":
        return None
    end = tokens.find_word(_CLAUSE_WORDS, start)
    while end < len(tokens) and not _begins_clause(state, end):
        end = tokens.find_word(_CLAUSE_WORDS, end + 1)
    return list_item_names(state, _skip_quantifiers(state, start + 1), end)


def parse_ctes(state: ParseState, index: int, end: int) -> tuple[list[Cte], int]:
    """Parse the CTEs of the WITH at `index`; return them and the next index."""
    tokens, ctes = state.tokens, []
    index += 2 if tokens.get_word(index + 1) == "RECURSIVE" and tokens.get_word(index + 2) != "AS" else 1
    if _is_routine(state, index):
        index = _skip_routines(state, index, end)
        if tokens.get_word(index) in ("SELECT", "("):
            return [], index
    while True:
        cte, index = _parse_cte(state, index, end)
        ctes.append(cte)
        if tokens.get_word(index) != ",":
            return ctes, index
        index += 1


def _is_routine(state: ParseState, index: int) -> bool:
    return (
        state.tokens.get_word(index) in ("FUNCTION", "PROCEDURE") and state.tokens.get_word(index + 1) != "AS"
    )


def _skip_routines(state: ParseState, start: int, end: int) -> int:
    """Skip the PL/SQL of WITH FUNCTION up to the last semicolon, since queries contain none."""
    next_index = next((index + 1 for index in range(end - 1, start, -1) if state.words[index] == ";"), 0)
    if not next_index:
        raise build_syntax_error(state.tokens, start, "the end of the function")
    state.functions = state.tokens[start:next_index]
    return next_index


def _parse_cte(state: ParseState, index: int, end: int) -> tuple[Cte, int]:
    tokens, name, columns = state.tokens, state.tokens.get_name(index), []
    index += 1
    if tokens.get_word(index) == "(":
        columns, index = parse_name_list(tokens, index), require_closing_index(tokens, index) + 1
    if tokens.get_word(index) != "AS":
        raise build_syntax_error(tokens, index, "AS")
    index += 1 + (tokens.get_word(index + 1) == "MATERIALIZED")
    close_index, reference_count = require_closing_index(tokens, index), state.reference_counts[name]
    query = parse_query(state, index + 1, close_index)
    recursive = state.reference_counts[name] > reference_count and isinstance(query, Compound)
    added, index = [], close_index + 1
    while tokens.get_word(index) in ("SEARCH", "CYCLE"):
        set_index = tokens.find_word(("SET",), index, end)
        if state.words[index] == "SEARCH":  # a row's number, like a pseudo-column
            added.append((tokens.get_name(set_index + 1), Expr(tokens.get_text(index, set_index))))
            index = set_index + 2
        else:
            next_index = min(tokens.find_word(("DEFAULT",), set_index, end) + 2, end)
            added.append((tokens.get_name(set_index + 1), Expr(tokens.get_text(index, next_index))))
            index = next_index
    return Cte(Alias(name, columns), query, recursive, added), index


def _parse_compound(state: ParseState, start: int, end: int) -> QueryNode:
    tokens = state.tokens
    arms: list[tuple[str, QueryNode]] = []
    keyword_indexes: list[int] = []
    operator, index = "UNION", start
    while (index := tokens.find_word(_CLAUSE_WORDS, index, end)) < end:
        word = state.words[index]
        if _begins_clause(state, index):
            if word in SET_OPERATORS:
                arms.append((operator, _parse_set_operand(state, start, keyword_indexes, index)))
                operator, keyword_indexes = "MINUS" if word == "EXCEPT" else word, []
                start = index + 1 + (tokens.get_word(index + 1) in ("ALL", "DISTINCT"))
            else:
                keyword_indexes.append(index)
        index += 1
    order = None
    if arms or tokens.get_word(start) == "(":  # ORDER BY then applies to the whole query
        order = _parse_order_by(state, _split_clauses(state, keyword_indexes, end))
    last = _parse_set_operand(state, start, keyword_indexes, end, sorts=not arms)
    return Compound([*arms, (operator, last)], order) if arms or order else last


def _begins_clause(state: ParseState, index: int) -> bool:
    tokens, word = state.tokens, state.words[index]
    next_word, before = tokens.get_word(index + 1), tokens.get_word(index - 1)
    if is_in_name(tokens, index):
        return False
    if word == "FROM":
        is_comparison = before == "DISTINCT" and tokens.get_word(index - 2) in ("IS", "NOT")
        return not (is_comparison or is_nth_value_from(tokens, index))
    if word in SET_OPERATORS:
        return before != "MULTISET" and next_word in ("ALL", "DISTINCT", "SELECT", "SEL", "(", "WITH")
    if word in _CLAUSES:
        return before != "START" and (next_word in _CLAUSES[word] or not _CLAUSES[word])
    if not ends_operand(tokens, index - 1) or before in ("SELECT", "WHERE", "ON", "JOIN", "HAVING"):
        return False
    if word == "WINDOW":
        return tokens.matches_at(index + 2, "AS", "(")
    if word == "SAMPLE":  # Teradata's, not Oracle's
        return next_word[:1].isdigit() or next_word == "."
    return next_word not in ("", ",", ")", "FROM", "WHERE", "INTO", "ON")


def _split_clauses(state: ParseState, keyword_indexes: list[int], end: int) -> dict[str, Span]:
    clauses = {
        state.words[keyword_index]: (keyword_index + 1, next_index)
        for keyword_index, next_index in pairwise([*keyword_indexes, end])
    }
    if len(clauses) < len(keyword_indexes):
        duplicate_index = next(
            keyword_index
            for keyword_index in keyword_indexes
            if clauses[state.words[keyword_index]][0] != keyword_index + 1
        )
        if state.words[duplicate_index] not in ("WITH", "FOR"):
            raise build_syntax_error(state.tokens, clauses[state.words[duplicate_index]][0] - 1)
    if "INTO" in clauses and state.words[keyword_indexes[0]] not in ("BULK", "INTO"):
        raise build_syntax_error(state.tokens, clauses["INTO"][0] - 1)
    for word, (start, next_index) in clauses.items():
        if word not in _PARSED_CLAUSES:
            reject_nested_statement(state, start + 1, next_index)
    return clauses


def reject_nested_statement(state: ParseState, start: int, end: int) -> None:
    """Raise if a skipped clause contains another statement, as after a missing semicolon."""
    if (index := state.tokens.find_word(_STATEMENTS, start, end)) < end:
        raise build_syntax_error(state.tokens, index)


def _parse_set_operand(
    state: ParseState, start: int, keyword_indexes: list[int], end: int, *, sorts: bool = True
) -> QueryNode:
    word, first = state.tokens.get_word(start), keyword_indexes[0] if keyword_indexes else end
    if word == "(":
        if require_closing_index(state.tokens, start) + 1 != first:
            raise build_syntax_error(state.tokens, require_closing_index(state.tokens, start) + 1)
        return parse_query(state, start + 1, first - 1)
    if word == "VALUES":
        return parse_value_rows(state, start + 1, first)
    if word not in ("SELECT", "SEL") or start >= end:
        raise build_syntax_error(state.tokens, start, "SELECT")
    clauses = _split_clauses(state, keyword_indexes, end)
    outer_windows = state.windows
    if "WINDOW" in clauses:
        state.windows = {
            state.tokens.get_name(a): a + 2 for a, _ in state.tokens.split_spans(*clauses["WINDOW"])
        }
    select = Select(parse_select_list(state, _skip_quantifiers(state, start + 1), first), span=(start, end))
    _parse_select_clauses(state, select, clauses)
    select.has_zero_limit = "FETCH" in clauses and state.tokens.get_word(clauses["FETCH"][0] + 1) == "0"
    select.order = _parse_order_by(state, clauses) if sorts else None
    state.windows = outer_windows
    return select


def _skip_quantifiers(state: ParseState, index: int) -> int:
    tokens = state.tokens
    if tokens.get_word(index) in ("ALL", "DISTINCT", "UNIQUE") and not is_in_name(tokens, index):
        index += 1
    if state.is_oracle:
        return index
    if tokens.matches_at(index, "ON", "("):
        return require_closing_index(tokens, index + 1) + 1
    if tokens.get_word(index) == "TOP" and tokens.get_word(index + 1)[:1] in tuple("($0123456789"):
        index += 2 + tokens.closing_offsets[index + 1]
        index += tokens.get_word(index) == "PERCENT"
        index += 2 * tokens.matches_at(index, "WITH", "TIES")
    return index


def _parse_select_clauses(state: ParseState, select: Select, clauses: dict[str, Span]) -> None:
    for word, (start, end) in clauses.items():
        if word == "FROM":
            select.sources = parse_sources(state, start, end)
        elif word == "WHERE":
            select.where = parse_conditions(state, start, end)
        elif word == "GROUP" and state.words[start + 1 : end] != ["ALL"]:
            select.group = parse_expression_list(state, start + 1, end)
        elif word in ("HAVING", "QUALIFY"):
            select.having = [*select.having, *parse_conditions(state, start, end)]
        elif word == "START":
            select.filters = parse_conditions(state, start + 1, end)
        elif word == "CONNECT":
            select.connect = parse_expression(
                state, start + 1 + (state.tokens.get_word(start + 1) == "NOCYCLE"), end
            )
        elif word == "MODEL":
            select.model = parse_model(state, start, end)
        elif word == "INTO":
            state.into, state.bulk = (start, end), "BULK" in clauses


def _parse_order_by(state: ParseState, clauses: dict[str, Span]) -> ExprList | None:
    if "ORDER" not in clauses:
        return None
    start, end = clauses["ORDER"]
    return parse_expression_list(state, start + 1 + (state.words[start] == "SIBLINGS"), end)


def parse_value_rows(state: ParseState, start: int, end: int) -> QueryNode:
    """Parse the `(...), (...)` after VALUES."""
    arms: list[tuple[str, QueryNode]] = []
    for first, last in state.tokens.split_spans(start, end):
        if require_closing_index(state.tokens, first) + 1 != last:
            raise build_syntax_error(state.tokens, require_closing_index(state.tokens, first) + 1)
        spans = state.tokens.split_spans(first + 1, last - 1)
        arms.append(("UNION", Select([SelectItem(parse_expression(state, *span), "") for span in spans])))
    return arms[0][1] if len(arms) == 1 else Compound(arms)
