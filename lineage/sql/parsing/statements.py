"""Parses the statements that move or define data."""

from collections.abc import Callable
from itertools import pairwise

from lineage.analysis import WriteOperation
from lineage.sql.context import Name
from lineage.sql.parsing.definitions import parse_alter, parse_create, skip_locking_clause
from lineage.sql.parsing.expressions import parse_conditions, parse_expression, parse_select_list
from lineage.sql.parsing.queries import parse_ctes, parse_query, parse_value_rows, reject_nested_statement
from lineage.sql.parsing.sources import parse_chain, parse_source, parse_sources
from lineage.sql.parsing.state import ParseState
from lineage.sql.parsing.token_ranges import (
    build_syntax_error,
    find_keyword,
    is_in_name,
    opens_query,
    parse_name_list,
    parse_table_name,
    require_closing_index,
)
from lineage.sql.syntax import (
    Action,
    Alias,
    Create,
    Cte,
    Expr,
    Insert,
    InsertTarget,
    JoinChain,
    Merge,
    MergeBranch,
    Modification,
    NamedTable,
    QueryNode,
    Select,
    SelectItem,
    SqlAssignment,
    SqlStatement,
    Subquery,
)
from lineage.sql.vocabulary import TERADATA_COMPATIBLE_DIALECTS
from lineage.words import build_word_set

_TERADATA_VERBS = {"SEL": "SELECT", "INS": "INSERT", "UPD": "UPDATE", "DEL": "DELETE"}
_AFTER_TARGET = build_word_set("( BY DEFAULT ELSE INTO SEL SELECT SET VALUES WHEN WITH")


def parse_statement(state: ParseState) -> SqlStatement:
    start, end = skip_locking_clause(state, 0), len(state.words)
    ctes: list[Cte] = []
    if state.tokens.get_word(start) == "WITH":
        ctes, start = parse_ctes(state, start, end)
    action = _parse_action(state, start, end, is_required=start > 0)
    into = tuple(state.tokens[slice(*state.into)].split()) if state.into else ()
    if state.tokens.dialect == "tsql" and isinstance(action, QueryNode) and into:
        name, _ = parse_table_name(into[0], 0)
        action, into = Create(name, "create", (), action) if name else action, ()
    return SqlStatement(action, ctes, state.returning, into, state.bulk, state.functions)


def parse_fragment(state: ParseState) -> Expr:
    """Parse a tool's expression, which may be empty, start with DISTINCT or be a bare query."""
    tokens, end = state.tokens, len(state.words)
    if not end:
        return Expr("")
    if state.words[0] in ("SELECT", "WITH") and not is_in_name(tokens, 0):
        return Expr(tokens.text, (), True, [Subquery(tokens.text, parse_query(state, 0, end), "value")])
    return parse_expression(state, int(state.words[0] == "DISTINCT" and not is_in_name(tokens, 0)), end)


def _parse_action(state: ParseState, start: int, end: int, *, is_required: bool) -> Action | None:
    verb = state.tokens.get_word(start)
    if state.tokens.dialect in TERADATA_COMPATIBLE_DIALECTS:
        verb = _TERADATA_VERBS.get(verb, verb)
    dml: dict[str, Callable[[ParseState, int, int], Action]] = {
        "INSERT": _parse_insert,
        "UPDATE": _parse_update,
        "DELETE": _parse_delete,
        "MERGE": _parse_merge,
    }
    if verb in dml and not state.tokens.matches_at(start, "UPDATE", "STATISTICS"):
        return dml[verb](state, start + 1, _parse_trailing_clauses(state, start, end))
    if verb in ("SELECT", "(") or is_required:
        return parse_query(state, start, end)
    if verb == "TRUNCATE" and state.tokens.get_word(start + 1) == "TABLE":
        return Modification("delete", _parse_insert_target(state, start + 2, start + 2)[0])
    if verb == "ALTER" and state.tokens.get_word(start + 1) == "TABLE":
        return parse_alter(state, start + 2, end)
    return parse_create(state, end)


def _parse_trailing_clauses(state: ParseState, start: int, end: int) -> int:
    """Parse LOG ERRORS and RETURNING; return the end index of the statement without them."""
    if ";" in state.words:  # WITH FUNCTION has a RETURN of its own
        start = end - 1 - state.words[::-1].index(";")
    tokens, index, before = state.tokens, start, end
    if {"LOG", "RETURN", "RETURNING"}.isdisjoint(state.words):
        return end
    while (index := find_keyword(state.tokens, ("LOG", "RETURN", "RETURNING"), index + 1, end)) < end:
        if tokens.matches_at(index, "LOG", "ERRORS") and tokens.get_word(start + 1) not in (
            "ALL",
            "FIRST",
            "WHEN",
        ):
            reject_nested_statement(state, index, end)
            before = end = index
    index = start
    while (index := find_keyword(state.tokens, ("RETURN", "RETURNING"), index + 1, end)) < end:
        if (into := find_keyword(state.tokens, ("INTO",), index, end)) < end:
            state.into, state.bulk = (into + 1, end), tokens.matches_at(into - 2, "BULK", "COLLECT")
            for first, last in tokens.split_spans(index + 1, into - 2 * state.bulk):
                is_marked = (
                    tokens.get_word(first) in ("OLD", "NEW")
                    and first + 1 < last
                    and tokens.is_name(first + 1)
                )
                state.returning += parse_select_list(state, first + is_marked, last)
            return index
    return before


def _parse_insert(state: ParseState, index: int, end: int) -> Insert:
    word = state.tokens.get_word(index)
    if word in ("ALL", "FIRST", "WHEN"):
        return _parse_multitable_insert(state, index + (word != "WHEN"), end, first=word == "FIRST")
    operation: WriteOperation = "replace" if word == "OVERWRITE" else "insert"
    index += word in ("INTO", "OVERWRITE")
    index += state.tokens.get_word(index) == "TABLE" and state.tokens.get_word(index + 1) != "("
    target, columns, index = _parse_insert_header(state, index, end)
    if state.tokens.matches_at(index, "DEFAULT", "VALUES"):
        return Insert([InsertTarget(target, columns, None)])
    if state.tokens.get_word(index) == "SET":
        set_rows = _parse_set_rows(state, index + 1, end)
        return Insert([InsertTarget(target, columns, row, by_name=True) for row in set_rows])
    by_name = state.tokens.matches_at(index, "BY", "NAME")
    index += 2 * (state.tokens.get_word(index) == "BY")
    rows = (
        _parse_values(state, index, end)
        if state.tokens.get_word(index) == "VALUES"
        else parse_query(state, index, end)
    )
    return Insert([InsertTarget(target, columns, rows, by_name=by_name)], operation=operation)


def _parse_set_rows(state: ParseState, start: int, end: int) -> list[Select]:
    """Parse `x = 1, y = 2`, or the rows of `(x = 1, y = 2), (x = 3)`."""
    tokens, spans = state.tokens, [(start, end)]
    if tokens.get_word(start) == "(" and tokens.get_word(require_closing_index(tokens, start) + 1) != "=":
        spans = [
            (first + 1, require_closing_index(tokens, first)) for first, _ in tokens.split_spans(start, end)
        ]
    rows = (_parse_assignments(state, *span) for span in spans)
    return [
        Select([SelectItem(pair.expr, name[-1]) for pair in row for name in pair.columns]) for row in rows
    ]


def _parse_insert_header(state: ParseState, index: int, end: int) -> tuple[JoinChain, list[str], int]:
    target, index = _parse_insert_target(state, index, end)
    if state.tokens.get_word(index) != "(" or opens_query(state.tokens, index):
        return target, [], index
    return target, parse_name_list(state.tokens, index), require_closing_index(state.tokens, index) + 1


def _parse_insert_target(state: ParseState, index: int, end: int) -> tuple[JoinChain, int]:
    tokens = state.tokens
    if tokens.get_word(index) in ("(", "TABLE"):
        target, index = parse_source(
            state, index, require_closing_index(tokens, tokens.find_word(("(",), index)) + 1
        )
    else:
        name, index = parse_table_name(tokens, index)
        if name is None:
            raise build_syntax_error(tokens, index, "a table")
        target = JoinChain(NamedTable(name, Alias()), [])
    if tokens.get_word(index) in ("PARTITION", "SUBPARTITION") or tokens.matches_at(index, "WITH", "("):
        index = require_closing_index(tokens, tokens.find_word(("(",), index)) + 1
    is_alias = index < end and tokens.is_name(index) and state.words[index] not in _AFTER_TARGET
    if is_alias and not tokens.matches_at(index, "LOG", "ERRORS"):
        if isinstance(target.first, NamedTable):
            target.first.alias = Alias(tokens.get_name(index))
        index += 1
    return target, index


def _parse_values(state: ParseState, index: int, end: int) -> QueryNode | Expr:
    """Parse the rows or record after the VALUES at `index`."""
    parse = parse_value_rows if state.tokens.get_word(index + 1) == "(" else parse_expression
    return parse(state, index + 1, end)


def _parse_multitable_insert(state: ParseState, index: int, end: int, *, first: bool) -> Insert:
    tokens = state.tokens
    intos: list[InsertTarget] = []
    tests: list[Expr] = []
    when: list[Expr] = []
    while (word := tokens.get_word(index)) in ("WHEN", "ELSE", "INTO"):
        if word == "WHEN":
            then = find_keyword(state.tokens, ("THEN",), index + 1, end)
            test = parse_expression(state, index + 1, then)
            when, index = [*(map(_negate_condition, tests) if first else ()), test], then + 1
            tests.append(test)
        elif word == "ELSE":
            when, index = [*map(_negate_condition, tests)], index + 1
        else:
            target, columns, index = _parse_insert_header(state, index + 1, end)
            rows = None
            if tokens.get_word(index) == "VALUES":
                next_index = require_closing_index(tokens, index + 1) + 1
                rows, index = parse_value_rows(state, index + 1, next_index), next_index
            intos.append(InsertTarget(target, columns, rows, when))
            index = _skip_error_log(state, index)
    return Insert(intos, parse_query(state, index, end))


def _skip_error_log(state: ParseState, index: int) -> int:
    tokens = state.tokens
    if tokens.matches_at(index, "LOG", "ERRORS"):
        index = parse_table_name(tokens, index + 3)[1] if tokens.get_word(index + 2) == "INTO" else index + 2
        if tokens.get_word(index) == "(" and not opens_query(tokens, index):
            index = require_closing_index(tokens, index) + 1
        index += 3 * tokens.matches_at(index, "REJECT", "LIMIT")
    return index


def _parse_update(state: ParseState, start: int, end: int) -> Modification:
    set_index = find_keyword(state.tokens, ("SET",), start, end)
    if set_index == end:
        raise build_syntax_error(state.tokens, end, "SET")
    where = find_keyword(state.tokens, ("WHERE",), set_index, end)
    from_before_set, from_after_set = (
        find_keyword(state.tokens, ("FROM",), start, set_index),
        find_keyword(state.tokens, ("FROM",), set_index, where),
    )
    change = Modification(
        "update",
        parse_chain(state, start, from_before_set),
        _parse_assignments(state, set_index + 1, from_after_set),
    )
    if from_before_set < set_index or from_after_set < where:
        change.sources = parse_sources(
            state,
            *(
                (from_before_set + 1, set_index)
                if from_before_set < set_index
                else (from_after_set + 1, where)
            ),
        )
    return _parse_where(state, change, where, end)


def _parse_delete(state: ParseState, start: int, end: int) -> Modification:
    start += state.tokens.get_word(start) == "FROM"
    end -= state.tokens.get_word(end - 1) == "ALL"
    where = find_keyword(state.tokens, ("WHERE",), start, end)
    sources_index = find_keyword(state.tokens, ("FROM", "USING"), start, where)
    sources = parse_sources(state, sources_index + 1, where) if sources_index < where else []
    return _parse_where(
        state, Modification("delete", parse_chain(state, start, sources_index), (), sources), where, end
    )


def _parse_where(state: ParseState, change: Modification, where: int, end: int) -> Modification:
    if state.tokens.matches_at(where, "WHERE", "CURRENT", "OF"):
        change.cursor = state.tokens.parse_dotted_name(where + 3)[0]
    elif where < end:
        change.where = parse_conditions(state, where + 1, end)
    return change


def _parse_assignments(state: ParseState, start: int, end: int) -> list[SqlAssignment]:
    return [
        assignment
        for span in state.tokens.split_spans(start, end)
        for assignment in _parse_assignment(state, *span)
    ]


def _parse_assignment(state: ParseState, start: int, end: int) -> list[SqlAssignment]:
    """`x = 1`, `ROW = rec`, `(x, y) = (SELECT ...)`, or `(x, y) = (1, 2)`, which is two."""
    tokens = state.tokens
    equals_index = tokens.find_word(("=",), start, end)
    if equals_index in (start, end):
        raise build_syntax_error(tokens, start, "an assignment")
    if tokens.matches_at(start, "ROW", "=") or tokens.matches_at(start, "VALUE", "("):
        return [SqlAssignment([], parse_expression(state, equals_index + 1, end))]
    if state.words[start] != "(":
        if not tokens.is_name(start):
            raise build_syntax_error(tokens, start, "a column's name")
        return [
            SqlAssignment(
                [tokens.parse_dotted_name(start)[0]], parse_expression(state, equals_index + 1, end)
            )
        ]
    columns: list[Name] = [(name,) for name in parse_name_list(tokens, start)]
    if len(columns) != 1:
        spans = tokens.split_spans(equals_index + 2, require_closing_index(tokens, equals_index + 1))
        if not opens_query(tokens, equals_index + 1) and len(spans) == len(columns):
            pairs = zip(columns, spans, strict=True)
            return [SqlAssignment([column], parse_expression(state, *span)) for column, span in pairs]
    return [SqlAssignment(columns, parse_expression(state, equals_index + 1, end))]


def _parse_merge(state: ParseState, start: int, end: int) -> Merge:
    start += state.tokens.get_word(start) == "INTO"
    using = find_keyword(state.tokens, ("USING",), start, end)
    keyword_indexes = [find_keyword(state.tokens, ("WHEN",), using, end)]
    while keyword_indexes[-1] < end:
        keyword_indexes.append(find_keyword(state.tokens, ("WHEN",), keyword_indexes[-1] + 1, end))
    on = using
    while (next_on := find_keyword(state.tokens, ("ON",), on + 1, keyword_indexes[0])) < keyword_indexes[0]:
        on = next_on
    if on == using:
        raise build_syntax_error(state.tokens, keyword_indexes[0], "USING ... ON")
    target = parse_chain(state, start, using)
    branches = [_parse_merge_branch(state, target, *span) for span in pairwise(keyword_indexes)]
    is_parenthesized = state.tokens.closing_offsets[on + 1] == keyword_indexes[
        0
    ] - on - 2 > 0 and not opens_query(state.tokens, on + 1)
    return Merge(
        target,
        parse_chain(state, using + 1, on),
        parse_expression(state, on + 1 + is_parenthesized, keyword_indexes[0] - is_parenthesized),
        branches,
    )


def _parse_merge_branch(state: ParseState, target: JoinChain, start: int, end: int) -> MergeBranch:
    tokens = state.tokens
    then = find_keyword(state.tokens, ("THEN",), start + 1, end)
    guard = find_keyword(state.tokens, ("AND",), start, then)
    verb = tokens.get_word(then + 1)
    delete_index = find_keyword(state.tokens, ("DELETE",), then, end)
    where = find_keyword(state.tokens, ("WHERE",), then, delete_index)
    tests = parse_conditions(state, guard + 1, then) if guard < then else []
    tests += parse_conditions(state, where + 1, delete_index) if where < delete_index else []
    if verb == "DELETE":
        return MergeBranch(deletes=tests)
    if verb in ("UPDATE", "UPD"):
        deletes = parse_conditions(state, delete_index + 2, end) if delete_index < end else []
        return MergeBranch(_parse_assignments(state, then + 3, where), None, tests, deletes)
    if verb not in ("INSERT", "INS"):
        raise build_syntax_error(tokens, then + 1, "UPDATE or INSERT")
    columns = parse_name_list(tokens, then + 2) if tokens.get_word(then + 2) == "(" else []
    values = find_keyword(state.tokens, ("VALUES",), then, where)
    return MergeBranch(insert=InsertTarget(target, columns, _parse_values(state, values, where)), where=tests)


def _negate_condition(test: Expr) -> Expr:
    return Expr(f"NOT ({test.text})", test.names, False, test.parts, test.aggregates, test.parse_error)
