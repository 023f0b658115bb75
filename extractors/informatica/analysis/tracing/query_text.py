"""Rewrite the PowerCenter syntax in a query, its parameters and joins in braces, as plain SQL."""

from collections.abc import Iterator

from extractors.informatica.analysis.parameters import find_unresolved_parameters, is_parameter_name
from extractors.informatica.analysis.tracing.batches import merge_batch
from extractors.informatica.analysis.tracing.vendor_syntax import rewrite_vendor_syntax
from lineage.sql import Tokens, build_word_set, tokenize

_QUERY_STARTS = ("SELECT", "WITH")
_PREAMBLES = ("USE", "SET", "DECLARE")  # SQL Server lets these come first, even with no semicolon
_LIST_STARTS = ("SELECT", "DISTINCT")
_SET_OPERATORS = build_word_set("UNION MINUS EXCEPT INTERSECT")
_JOIN_KINDS = build_word_set("INNER LEFT RIGHT FULL CROSS OUTER")
_CONDITION_STARTS = build_word_set("WHERE ON HAVING QUALIFY")
_CONDITION_ENDS = _CONDITION_STARTS | _SET_OPERATORS | build_word_set("JOIN GROUP ORDER CONNECT START ) ,")
_CLAUSE_KEYWORDS = ("WHERE 1 = 1", "WHERE", "JOIN", "ON")
# After these keywords a parameter is an operand. After any other word it is a clause of the query.
_BEFORE_OPERAND = build_word_set(
    "SELECT DISTINCT ALL TOP FROM JOIN APPLY ON USING WHERE HAVING QUALIFY BY WITH AS AND OR NOT IN IS LIKE "
    "ESCAPE BETWEEN CASE WHEN THEN ELSE PRIOR INTERVAL DATE TIMESTAMP ZONE OF SCN FIRST NEXT LIMIT OFFSET "
    "SAMPLE"
)


def extract_query(text: str, dialect: str) -> Tokens:
    """Return the statement of `text` that produces the rows."""
    tokens = rewrite_vendor_syntax(tokenize(text.replace("\\;", ";"), dialect))
    if dialect == "tsql" and not is_parameter_name(tokens.get_word(0)) and (query := merge_batch(tokens)):
        return query
    for statement in tokens.split(";"):
        first_word = statement.get_word(0)
        if first_word in (*_QUERY_STARTS, "("):
            return statement
        if (start := statement.find_word(_QUERY_STARTS)) < len(statement):
            if first_word in _PREAMBLES:
                return statement[start:]
            if is_parameter_name(first_word):
                return statement
    return tokens


def is_parameter_query(query: Tokens) -> bool:
    """Return whether a parameter supplies the select list of `query`, as in `$$SQL WHERE A = 1`."""
    if not is_parameter_name(query.get_word(query.skip_words(("(",)))):
        return False
    return not any(
        "SELECT" in statement[: statement.find_word(("WHERE",))].words for statement in _split_operands(query)
    )


def has_table_parameter(query: Tokens) -> bool:
    """Return whether a parameter may represent a table of `query`, or all of it."""
    clause = "FROM"
    for index, word in enumerate(query.words):
        clause = word if word in ("SELECT", "FROM", "JOIN", "ON", "WHERE") else clause
        if (
            clause in ("FROM", "JOIN")
            and find_unresolved_parameters(word)
            and query.get_word(index + 1) != "."
        ):
            return True
    return False


def _split_operands(query: Tokens) -> Iterator[Tokens]:
    start = 0
    while start < len(query):
        end = query.find_word(_SET_OPERATORS, start)
        yield query[start:end]
        start = end + 1


def iter_plain_queries(query: Tokens) -> Iterator[tuple[Tokens, list[str]]]:
    """Yield `query` as plain SQL under each assumption about its parameters, the most likely first.

    Each comes with the names of the parameters that it takes for clauses or fragments.
    """
    query = _rewrite_brace_joins(query)
    yield _strip_clause_parameters(query)
    reduced_query, fragments = _remove_parameter_conditions(query)
    for keyword in ("", *_CLAUSE_KEYWORDS):
        plain_query, clauses = _strip_clause_parameters(reduced_query, keyword)
        yield plain_query, clauses + fragments


def _strip_clause_parameters(query: Tokens, keyword: str = "") -> tuple[Tokens, list[str]]:
    """Remove parameters that represent a hint, clause or set operand; also return the latter two's names.

    `keyword` replaces the first clause.
    """
    if "$" not in query.source:
        return query, []
    indexes = list(_find_clause_parameters(query))
    edits = dict.fromkeys(indexes, "")
    clause_indexes = [index for index in indexes if not is_hint(query, index)]
    edits |= dict.fromkeys(clause_indexes[:1], keyword)
    for index in (index for index, word in enumerate(query.words) if is_parameter_name(word)):
        if operand_indexes := _find_set_operand(query, index):
            edits |= dict.fromkeys(operand_indexes, "")
            clause_indexes.append(index)
        elif _is_subquery(query, index):
            edits[index] = f"SELECT * FROM {query.words[index]}"
        elif query.get_word(index + 1) == "SELECT" and query.get_word(index - 1) in ("WITH", ","):  # a CTE
            edits[index - 1] = ""
        elif query.get_word(index - 1) == "EXISTS":
            edits[index] = "(SELECT 1 FROM DUAL)"
    names = [query.get_text(index, index + 1) for index in clause_indexes]
    return (tokenize(query.apply_edits(edits), query.dialect) if edits else query), names


def _remove_parameter_conditions(query: Tokens) -> tuple[Tokens, list[str]]:
    """Replace each conjunct that has a parameter with a true condition; also return the parameters."""
    edits: dict[int, str] = {}
    names = []
    for index in reversed(list(query.iter_indexes(_CONDITION_STARTS))):  # a subquery's come first
        for start, stop in query.split_spans(index + 1, _find_condition_end(query, index + 1), "AND"):
            indexes = [i for i in range(start, stop) if i not in edits and is_parameter_name(query.words[i])]
            if indexes:
                names += [query.get_text(i, i + 1) for i in indexes]
                edits |= dict.fromkeys(range(start, stop), "") | {start: "1 = 1"}
    return tokenize(query.apply_edits(edits), query.dialect), names


def _is_subquery(query: Tokens, index: int) -> bool:
    """Return whether the parameter at `index` is the whole query of a CTE or of EXISTS."""
    is_enclosed = (query.get_word(index - 1), query.get_word(index + 1)) == ("(", ")")
    return is_enclosed and query.get_word(index - 2) in ("AS", "EXISTS")


def _find_set_operand(query: Tokens, index: int) -> range:
    """If the parameter at `index` is a whole operand of UNION, return its indexes with the operator's."""
    start, end = index, index + 1
    while query.get_word(start - 1) == "(" and query.get_word(end) == ")":
        start, end = start - 1, end + 1
    operator_index = start - 2 if query.get_word(start - 1) == "ALL" else start - 1
    if query.get_word(operator_index) in _SET_OPERATORS and query.get_word(end) not in _QUERY_STARTS:
        return range(operator_index, end)
    if query.get_word(start - 1) in ("", "(") and query.get_word(end) in _SET_OPERATORS:
        return range(start, query.skip_words(("ALL",), end + 1))
    return range(0)


def _find_clause_parameters(query: Tokens) -> Iterator[int]:
    last_kept_index = -1
    for index, word in enumerate(query.words):
        next_word = query.get_word(index + 1)
        is_parameter = is_parameter_name(word) and next_word != "."
        is_prefix = last_kept_index < 0 or next_word == "SELECT"
        if is_parameter and (is_prefix or _ends_operand(query, last_kept_index) or is_hint(query, index)):
            yield index
        else:
            last_kept_index = index


def _ends_operand(query: Tokens, index: int) -> bool:
    word = query.get_word(index)
    return (
        word in (")", "}", "'")
        or word[:1].isdigit()
        or (query.is_name(index) and word not in _BEFORE_OPERAND)
    )


def is_hint(query: Tokens, index: int) -> bool:
    """`SELECT $$X A, B` may also be a constant with an alias, so there the parameter's name decides."""
    if query.get_word(index - 1) not in _LIST_STARTS or query.get_word(index + 1) in ("AS", "FROM"):
        return False
    is_alias = query.get_word(index + 2) in (",", "FROM") and "HINT" not in query.get_word(index)
    is_star = query.get_word(index + 1) == "*" and query.get_word(index + 2) in (",", "FROM")
    return is_star or query.get_word(index + 1) == "'" or (query.is_name(index + 1) and not is_alias)


def _rewrite_brace_joins(query: Tokens) -> Tokens:
    """Replace `WHERE { A JOIN B ON condition }` with `WHERE condition`. FROM already lists the tables."""
    edits: dict[int, str] = {}
    for start in query.iter_indexes(("{",)):
        end = query.find_closing_index(start)
        joins = query[start + 1 : end]
        if query.get_word(start - 1) in ("WHERE", "AND", "(") and "ON" in joins.words and end < len(query):
            edits |= dict.fromkeys(range(start, end + 1), "")
            edits[start] = " AND ".join(_iter_join_conditions(joins))
            if query.get_word(end + 1) == "WHERE":
                edits[end + 1] = "AND"
    return tokenize(query.apply_edits(edits), query.dialect) if edits else query


def _iter_join_conditions(joins: Tokens) -> Iterator[str]:
    for index in joins.iter_indexes(("ON",)):
        yield joins.get_text(index + 1, _find_condition_end(joins, index + 1))


def _find_condition_end(query: Tokens, start: int) -> int:
    end = query.find_word(_CONDITION_ENDS, start)
    while query.get_word(end - 1) in _JOIN_KINDS:
        end -= 1
    return end


def split_join_and_filters(*settings: str) -> tuple[str, list[str]]:
    """Return the FROM clause that `settings` contain in braces (an outer join), and the conditions."""
    tables, conditions = "", []
    for text in settings:
        if text.startswith("{") and "}" in text:
            tables, _, text = text[1:].rpartition("}")
        first_word, *rest = text.split(maxsplit=1) or [""]
        conditions.append("".join(rest) if first_word.upper() in ("WHERE", "AND") else text.strip())
    return tables, list(filter(None, conditions))
