"""FROM: tables, inline views, collections and documents, and how they are joined."""

from lineage.sql.limits import SqlAnalysisError
from lineage.sql.parsing.expressions import parse_expression
from lineage.sql.parsing.reshaping import parse_match_recognize, parse_pivot, parse_unpivot
from lineage.sql.parsing.state import ParseState
from lineage.sql.parsing.token_ranges import (
    build_syntax_error,
    ends_operand,
    is_in_name,
    iter_operand_spans,
    opens_query,
    parse_name_list,
    parse_table_name,
    require_closing_index,
)
from lineage.sql.syntax import (
    Alias,
    Collection,
    DocumentTable,
    Expr,
    InlineView,
    JoinChain,
    JoinClause,
    NamedTable,
    Reshaping,
)
from lineage.sql.vocabulary import TIME_UNITS
from lineage.words import build_word_set

_JOIN_KINDS = build_word_set("ANTI CROSS FULL HASH INNER LEFT LOOP MERGE NATURAL OUTER RIGHT SEMI")
_RESHAPINGS = build_word_set("MATCH_RECOGNIZE PIVOT UNPIVOT")
_STEP_WORDS = _JOIN_KINDS | _RESHAPINGS | build_word_set("JOIN LATERAL ON USING }")
_TABLE_MODIFIERS = build_word_set(
    "(+) AS EXTERNAL FOR PARTITION SAMPLE SEED SUBPARTITION TABLESAMPLE VERSIONS WITH"
)
_DOCUMENT_FUNCTIONS = build_word_set("EXPLODE JSON_TABLE OPENJSON STRING_SPLIT UNNEST XMLTABLE")
_NO_ALIAS = Alias()


def parse_sources(state: ParseState, start: int, end: int) -> list[JoinChain]:
    spans = state.tokens.split_spans(start, end)
    if not state.is_oracle and "VIEW" in state.words[start:end]:  # LATERAL VIEW ... AS a, b
        spans = [(start, end)]
    return [parse_chain(state, *span) for span in spans]


def parse_chain(state: ParseState, start: int, end: int) -> JoinChain:
    if state.tokens.get_word(start) == "{":  # PowerCenter's and ODBC's outer join
        start += 2 if state.tokens.get_word(start + 1) == "OJ" else 1
    chain, index = _parse_joins(state, start, end)
    if index < end and state.words[index:end] != ["}"]:
        raise build_syntax_error(state.tokens, index)
    return chain


def _parse_joins(state: ParseState, index: int, end: int) -> tuple[JoinChain, int]:
    """Parse joins. A JOIN without ON stays open, to support `a JOIN b JOIN c ON ... ON ...`."""
    chain, index = parse_source(state, index, end)
    while index < end:
        word = state.words[index]
        if next_index := _find_join_end(state, index):
            kinds = state.words[index:next_index]
            right, index = parse_source(state, next_index, end, lateral=kinds[-1] == "APPLY")
            side = next((kind for kind in kinds if kind in ("LEFT", "RIGHT", "FULL")), "")
            side = "LEFT" if kinds == ["OUTER", "APPLY"] else side
            chain.steps.append(JoinClause(right, side, natural="NATURAL" in kinds))
        elif word in ("ON", "USING"):
            index = _parse_join_condition(state, _find_open_join(state, chain, index), index, end)
        elif _is_reshaping(state, index):
            reshaping, index = _parse_reshaping(state, index, end)
            chain.steps.append(reshaping)
        elif state.tokens.matches_at(index, "LATERAL", "VIEW"):
            view, index = _parse_lateral_view(state, index + 2, end)
            chain.steps.append(JoinClause(JoinChain(view, [])))
        elif _is_nested(state, index, end):
            extract, index = _parse_nested_clause(state, index, end)
            chain.steps.append(JoinClause(JoinChain(extract, [])))
        elif word == "," and not state.is_oracle:
            right, index = parse_source(state, index + 1, end)
            chain.steps.append(JoinClause(right))
        else:
            break
    return chain, index


def _find_join_end(state: ParseState, index: int) -> int:
    """Return the index after a `LEFT OUTER JOIN` or `CROSS APPLY` at `index`, or else 0."""
    start, index = index, state.tokens.skip_words(_JOIN_KINDS, index)
    word = state.tokens.get_word(index)
    return index + 1 if word == "JOIN" or (word == "APPLY" and index > start) else 0


def _find_open_join(state: ParseState, chain: JoinChain, index: int) -> JoinClause:
    for step in reversed(chain.steps):
        if isinstance(step, JoinClause) and not (step.on or step.using):
            if step is chain.steps[-1]:
                return step
            while chain.steps[-1] is not step:
                step.right.steps.insert(0, chain.steps.pop())
            return step
    raise build_syntax_error(state.tokens, index)


def _parse_join_condition(state: ParseState, join: JoinClause, index: int, end: int) -> int:
    if state.words[index] == "USING":
        join.using = parse_name_list(state.tokens, index + 1)
        return require_closing_index(state.tokens, index + 1) + 1
    next_index = index + 1
    while (next_index := state.tokens.find_word(_STEP_WORDS, next_index, end)) < end and not _is_step(
        state, next_index
    ):
        next_index += 1
    join.on = parse_expression(state, index + 1, next_index)
    return next_index


def _is_step(state: ParseState, index: int) -> bool:
    tokens, word = state.tokens, state.words[index]
    if is_in_name(tokens, index) or not ends_operand(tokens, index - 1):
        return False
    if (
        word in ("ON", "}")
        or tokens.matches_at(index, "USING", "(")
        or tokens.matches_at(index, "LATERAL", "VIEW")
    ):
        return True
    return bool(_find_join_end(state, index)) or _is_reshaping(state, index)


def _is_reshaping(state: ParseState, index: int) -> bool:
    next_word = state.tokens.get_word(index + 1)
    return state.words[index] in _RESHAPINGS and next_word in ("(", "XML", "INCLUDE", "EXCLUDE")


def _parse_reshaping(state: ParseState, index: int, end: int) -> tuple[Reshaping, int]:
    open_index = state.tokens.find_word(("(",), index, end)
    alias, next_index = _parse_alias(state, require_closing_index(state.tokens, open_index) + 1, end)
    if state.words[index] == "PIVOT":
        return parse_pivot(state, open_index, alias, xml=state.words[index + 1] == "XML"), next_index
    if state.words[index] == "UNPIVOT":
        return parse_unpivot(state, open_index, alias), next_index
    return parse_match_recognize(state, open_index, alias), next_index


def parse_source(state: ParseState, index: int, end: int, *, lateral: bool = False) -> tuple[JoinChain, int]:
    """Parse one source with its alias; return it and the next index."""
    tokens = state.tokens
    if index >= end:
        raise build_syntax_error(tokens, index, "a table")
    if state.words[index] == "LATERAL" and tokens.get_word(index + 1) in (
        "(",
        "TABLE",
        *_DOCUMENT_FUNCTIONS,
    ):
        index, lateral = index + 1, True
    if state.words[index] == "(":
        chain, next_index = _parse_parenthesized_source(state, index, end, lateral)
    else:
        name, next_index = parse_table_name(tokens, index)
        if name is None:
            raise build_syntax_error(tokens, index, "a table")
        if (
            next_index < end
            and state.words[next_index] == "("
            and tokens.get_word(next_index + 1) != "NOLOCK"
        ):
            chain, next_index = _parse_table_function(state, index, next_index, end)
        else:
            state.reference_counts[name.name] += not name.schema
            alias, next_index = _parse_alias(state, next_index, end)
            chain = JoinChain(NamedTable(name, alias), [])
    while next_index < end and _is_reshaping(state, next_index):
        reshaping, next_index = _parse_reshaping(state, next_index, end)
        chain.steps.append(reshaping)
    return chain, next_index


def _parse_parenthesized_source(
    state: ParseState, index: int, end: int, lateral: bool
) -> tuple[JoinChain, int]:
    close_index = require_closing_index(state.tokens, index)
    alias, next_index = _parse_alias(state, close_index + 1, end)
    if opens_query(state.tokens, index) or state.words[index + 1] == "VALUES":
        return JoinChain(
            InlineView(state.parse_subquery(index + 1, close_index), alias, lateral), []
        ), next_index
    state.increment_depth()
    inner = parse_chain(state, index + 1, close_index)
    state.depth -= 1
    if isinstance(inner.first, Collection) and alias.name and not inner.steps:
        return JoinChain(Collection(inner.first.expr, alias), []), next_index
    return JoinChain(inner, [], alias.name), next_index


def _parse_table_function(state: ParseState, index: int, open_index: int, end: int) -> tuple[JoinChain, int]:
    tokens, word, close_index = (
        state.tokens,
        state.words[index],
        require_closing_index(state.tokens, open_index),
    )
    alias, next_index = _parse_alias(state, close_index + 1, end)
    if word in ("ONLY", "CONTAINERS", "SHARDS") and (name := parse_table_name(tokens, open_index + 1)[0]):
        return JoinChain(NamedTable(name, alias), []), next_index
    if word in ("EXTERNAL", "GRAPH_TABLE") and open_index == index + 1:
        raise SqlAnalysisError(f"{word} is not traced")
    if word in _DOCUMENT_FUNCTIONS and open_index == index + 1:
        return JoinChain(_parse_document(state, index, close_index, alias), []), next_index
    start, last = (open_index + 1, close_index) if word in ("TABLE", "THE") else (index, close_index + 1)
    if state.words[start] in ("SELECT", "WITH"):
        start, last = open_index, close_index + 1
    elif tokens.matches_at(start, "CAST", "("):
        start, last = start + 2, tokens.find_word(("AS",), start + 2, last)
    return JoinChain(Collection(parse_expression(state, start, last), alias), []), next_index


def _parse_document(state: ParseState, index: int, close_index: int, alias: Alias) -> DocumentTable:
    tokens = state.tokens
    list_index = tokens.find_word(("COLUMNS",), index + 2, close_index)
    input_expression = [
        parse_expression(state, *span) for span in iter_operand_spans(tokens, index + 2, list_index)
    ]
    combined = Expr(
        tokens.get_text(index, list_index) + ")",
        [name for expr in input_expression for name in expr.names],
        parts=[part for expr in input_expression for part in expr.parts],
        parse_error=max((expr.parse_error for expr in input_expression), default=""),
    )
    columns = _parse_document_columns(state, list_index + 1, close_index) if list_index < close_index else []
    return DocumentTable(combined, columns, alias)


def _parse_document_columns(state: ParseState, start: int, end: int) -> list[tuple[str, str]]:
    tokens, columns = state.tokens, []
    if state.words[start] == "(":
        start, end = start + 1, require_closing_index(tokens, start)
    state.increment_depth()
    for first, last in tokens.split_spans(start, end):
        list_index = tokens.find_word(("COLUMNS",), first + 1, last)
        if state.words[first] == "NESTED" and list_index < last:
            columns += _parse_document_columns(state, list_index + 1, last)
        else:
            columns.append((tokens.get_name(first), tokens.get_text(first, last)))
    state.depth -= 1
    return columns


def _is_nested(state: ParseState, index: int, end: int) -> bool:
    return state.words[index] == "NESTED" and state.tokens.find_word(("COLUMNS",), index, end) < end


def _parse_nested_clause(state: ParseState, index: int, end: int) -> tuple[DocumentTable, int]:
    """`FROM t NESTED document COLUMNS (...)`, which is short for a JSON_TABLE."""
    tokens = state.tokens
    list_index = tokens.find_word(("COLUMNS",), index, end)
    start = index + 1 + (state.words[index + 1] == "PATH")
    input_expression = parse_expression(
        state, *next(iter_operand_spans(tokens, start, list_index), (start, start))
    )
    alias, next_index = _parse_alias(state, require_closing_index(tokens, list_index + 1) + 1, end)
    return DocumentTable(
        input_expression, _parse_document_columns(state, list_index + 1, next_index), alias
    ), next_index


def _parse_lateral_view(state: ParseState, index: int, end: int) -> tuple[DocumentTable, int]:
    """Hive's `LATERAL VIEW explode(x) t AS a, b`."""
    tokens = state.tokens
    index += tokens.get_word(index) == "OUTER"
    close_index = require_closing_index(tokens, index + 1)
    next_index = close_index + 1 + (tokens.get_word(close_index + 1) != "AS")
    name, columns = tokens.get_name(next_index - 1), []
    while next_index < end and state.words[next_index] in ("AS", ","):
        columns.append(tokens.get_name(next_index + 1))
        next_index += 2
    return _parse_document(state, index, close_index, Alias(name, columns)), next_index


def _parse_alias(state: ParseState, index: int, end: int) -> tuple[Alias, int]:
    tokens = state.tokens
    if index >= end:
        return _NO_ALIAS, index
    index = _skip_table_modifiers(state, index, end)
    if index < end and state.words[index] == "AS":
        index += 1
    if (
        index >= end
        or not tokens.is_name(index)
        or _is_nested(state, index, end)
        or (state.words[index] in _STEP_WORDS and _is_step(state, index))
    ):
        return _NO_ALIAS, index
    name, columns, index = tokens.get_name(index), [], index + 1
    if index < end and state.words[index] == "(" and tokens.get_word(index + 1) != "NOLOCK":
        columns, index = parse_name_list(tokens, index), require_closing_index(tokens, index) + 1
    return Alias(name, columns), _skip_table_modifiers(state, index, end)


def _skip_table_modifiers(state: ParseState, index: int, end: int) -> int:
    """Skip partition, sample, flashback and table hint clauses, which filter on no field."""
    tokens = state.tokens
    while index < end and (state.words[index] in _TABLE_MODIFIERS or tokens.matches_at(index, "(", "NOLOCK")):
        word, next_word = state.words[index], tokens.get_word(index + 1)
        if word == "(+)":
            index += 1
        elif (word, next_word) in (("AS", "OF"), ("VERSIONS", "BETWEEN"), ("VERSIONS", "PERIOD")):
            index = _skip_flashback(state, index + 2, end)
        elif word != "AS" and next_word in ("(", "FOR", "BY", "BLOCK", "MODIFY", "NOLOCK"):
            index = require_closing_index(tokens, tokens.find_word(("(",), index, end)) + 1
        else:
            break
    return index


def _skip_flashback(state: ParseState, index: int, end: int) -> int:
    """Return the index after the expression that follows SCN, TIMESTAMP or PERIOD FOR."""
    tokens = state.tokens
    index += 3 if "FOR" in state.words[index : index + 2] else 1
    while (index := index + tokens.closing_offsets[index] + 1) < end:
        is_unit = state.words[index] in TIME_UNITS and state.words[index - 2] == "INTERVAL"
        continues = is_unit or state.words[index] == "AND" or not ends_operand(tokens, index - 1)
        if tokens.is_name(index) and not continues:
            break
    return index
