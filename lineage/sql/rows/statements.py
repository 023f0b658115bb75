"""Reduces a write's statement to queries whose columns are the target's fields."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lineage.row_logic import RowLogic, format_unknown_value, quote_identifier
from lineage.sql.limits import SqlAnalysisError
from lineage.sql.parsing.definitions import parse_definition
from lineage.sql.parsing.token_ranges import find_keyword, opens_query, parse_name_list, parse_table_name
from lineage.sql.rows.binding import UPDATED_ROW
from lineage.sql.tokens import Tokens, tokenize

_AFTER_TARGET = ("(", "ELSE", "INTO", "LOG", "SELECT", "SET", "USING", "VALUES", "WHEN", "WITH")
_QUERY_SUFFIXES = (
    ("WITH", "READ", "ONLY"),
    ("WITH", "CHECK", "OPTION"),
    ("FOR", "UPDATE"),
    ("LOG", "ERRORS"),
)


class WriteBranch(NamedTuple):
    sql: str
    columns: tuple[str, ...] = ()  # by default the target's, in order
    is_named: bool = False  # without `columns`, the query's aliases are the fields
    inserts_rows: bool = True
    updated_columns: tuple[str, ...] = ()
    match_columns: tuple[str, ...] = ()  # if set, a row that exists may differ in all other columns
    caveat: str = ""
    overwrites_values: bool = False  # an update sets `updated_columns` as an insert would


def split_branches(logic: RowLogic, operation: str, target_columns: Sequence[str]) -> list[WriteBranch]:
    """Raise `SqlAnalysisError` if the statement has no relational form."""
    if logic.untraceable:
        raise SqlAnalysisError(logic.untraceable)
    if logic.dialect != "oracle":
        raise SqlAnalysisError(f"its SQL is in the dialect {logic.dialect}")
    tokens = trim_statement(tokenize(logic.sql))
    match tokens.get_word(0):
        case "INSERT":
            return [_split_insert(tokens, logic.into_index)]
        case "UPDATE":
            return [_split_update(tokens, target_columns)]
        case "MERGE":
            return _split_merge(tokens, target_columns)
        case "CREATE" if definition := parse_definition(tokens):
            return [WriteBranch(trim_statement(definition.query).text, definition.columns, is_named=True)]
        case "ALTER" if (index := tokens.find_index_after("WITH", "TABLE")) < len(tokens):
            source = tokens.get_text(index, parse_table_name(tokens, index)[1])
            return [WriteBranch(f"SELECT * FROM {source}", caveat="EXCHANGE PARTITION")]
        case "SELECT" | "WITH" | "(":
            is_update = operation in ("merge", "update")
            updated = tuple(
                name
                for name in logic.columns or target_columns
                if is_update and name not in (*logic.match_columns, *logic.insert_only_columns)
            )
            branch = WriteBranch(
                tokens.text, logic.columns, True, operation != "update", updated, logic.match_columns
            )
            return [branch._replace(overwrites_values=operation == "merge")]
    raise SqlAnalysisError("its statement is not a query")


def trim_statement(tokens: Tokens) -> Tokens:
    """Remove the clauses that do not affect the rows, and that sqlglot may reject."""
    end = tokens.find_word((";",))
    index = 0
    while (
        index := find_keyword(tokens, ("WITH", "FOR", "LOG", "RETURN", "RETURNING"), index + 1, end)
    ) < end:
        is_multitable = tokens.get_word(1) in ("ALL", "FIRST", "WHEN") and tokens.get_word(index) == "LOG"
        if tokens.words[index].startswith("RETURN") or (
            not is_multitable and any(tokens.matches_at(index, *words) for words in _QUERY_SUFFIXES)
        ):
            end = index
    return tokens[: end - (tokens.get_word(end - 1) == "/")]


def _parse_target(tokens: Tokens, index: int) -> tuple[str, int]:
    """Return the alias of the table at `index`, and the index after it."""
    name, index = parse_table_name(tokens, index)
    if name is None or name.name == "TABLE":
        raise SqlAnalysisError("it writes through an inline view")
    if tokens.get_word(index) in ("PARTITION", "SUBPARTITION"):
        index = tokens.find_closing_index(tokens.find_word(("(",), index)) + 1
    if tokens.is_name(index) and tokens.words[index] not in _AFTER_TARGET:
        return tokens.get_name(index), index + 1
    return name.name, index


def _parse_columns(tokens: Tokens, index: int) -> tuple[tuple[str, ...], int]:
    if tokens.get_word(index) != "(" or opens_query(tokens, index):
        return (), index
    return tuple(parse_name_list(tokens, index)), tokens.find_closing_index(index) + 1


def _parse_values(tokens: Tokens, index: int) -> list[str]:
    """Return the select list for what follows the VALUES at `index`."""
    if tokens.get_word(index + 1) == "(":
        return [item.text for item in tokens.split_list(index + 1)]
    return [f"{tokens.get_text(index + 1, index + 2)}.*"]  # a record, or an element of a collection


def _format_query(items: Sequence[str], source: str, conditions: Sequence[str] = ()) -> str:
    where = " AND ".join(f"({condition})" for condition in conditions if condition)
    return f"SELECT {', '.join(items)} FROM {source}" + (f" WHERE {where}" if where else "")


def _split_insert(tokens: Tokens, into_index: int) -> WriteBranch:
    if tokens.get_word(1) != "INTO":
        return _split_multitable_insert(tokens, into_index)
    columns, index = _parse_columns(tokens, _parse_target(tokens, 2)[1])
    if tokens.get_word(index) != "VALUES":
        return WriteBranch(tokens[index:].text, columns)
    if tokens.get_word(index + 1) != "(":
        return WriteBranch(_format_query(_parse_values(tokens, index), "DUAL"), columns)
    rows = [", ".join(item.text for item in row.split_list(0)) for row in tokens[index + 1 :].split()]
    return WriteBranch(" UNION ALL ".join(_format_query([row], "DUAL") for row in rows), columns)


def _split_multitable_insert(tokens: Tokens, into_index: int) -> WriteBranch:
    index, end = 1 + (tokens.get_word(1) != "WHEN"), len(tokens)
    negations: list[str] = []
    conditions: list[str] = []
    intos = []
    while (word := tokens.get_word(index)) in ("WHEN", "ELSE", "INTO", "LOG"):
        if word == "WHEN":
            then = find_keyword(tokens, ("THEN",), index + 1, end)
            test, index = tokens.get_text(index + 1, then), then + 1
            conditions = [*(negations if tokens.get_word(1) == "FIRST" else ()), test]
            negations.append(f"CASE WHEN {test} THEN 1 ELSE 0 END = 0")
        elif word == "ELSE":
            conditions, index = list(negations), index + 1
        elif word == "LOG":
            index = find_keyword(tokens, ("WHEN", "ELSE", "INTO", "SELECT", "WITH"), index + 3, end)
        else:
            columns, index = _parse_columns(tokens, _parse_target(tokens, index + 1)[1])
            items = ["*"]
            if tokens.get_word(index) == "VALUES":
                items, index = _parse_values(tokens, index), tokens.find_closing_index(index + 1) + 1
            intos.append((items, conditions, columns))
    items, conditions, columns = intos[into_index]
    return WriteBranch(_format_query(items, f"({tokens[index:].text})", conditions), columns)


def _parse_assignments(tokens: Tokens) -> dict[str, str]:
    assignments: dict[str, str] = {}
    for assignment in tokens.split():
        equals = assignment.find_word(("=",))
        if assignment.get_word(0) == "ROW":
            raise SqlAnalysisError("it sets a whole row from a record")
        names = (
            parse_name_list(assignment, 0)
            if assignment.get_word(0) == "("
            else [assignment.get_name(equals - 1)]
        )
        assignments |= dict.fromkeys(names, assignment[equals + 1 :].text)
    return assignments


def _build_update_branch(
    alias: str, assignments: dict[str, str], source: str, condition: str, target_columns: Sequence[str]
) -> WriteBranch:
    """The row after the update. It is found by the columns that the update leaves unchanged."""
    kept = [name for name in target_columns if name not in assignments]
    items = [format_unknown_value("an update", sql) for sql in assignments.values()]
    items += [f"{quote_identifier(alias)}.{quote_identifier(name)}" for name in kept]
    sql = _format_query(items, f"{UPDATED_ROW}.T {quote_identifier(alias)}{source}", [condition])
    return WriteBranch(sql, (*assignments, *kept), inserts_rows=False, updated_columns=tuple(assignments))


def _split_update(tokens: Tokens, target_columns: Sequence[str]) -> WriteBranch:
    alias, index = _parse_target(tokens, 1)
    where = find_keyword(tokens, ("WHERE",), index, len(tokens))
    source = find_keyword(tokens, ("FROM",), index, where)
    condition = tokens[where + 1 :].text
    if tokens.matches_at(where + 1, "CURRENT", "OF"):
        condition = format_unknown_value("WHERE CURRENT OF") + " = 1"
    sources = f", {tokens.get_text(source + 1, where)}" if source < where else ""
    return _build_update_branch(
        alias, _parse_assignments(tokens[index + 1 : source]), sources, condition, target_columns
    )


def _split_merge(tokens: Tokens, target_columns: Sequence[str]) -> list[WriteBranch]:
    alias, using = _parse_target(tokens, 2)
    starts = [find_keyword(tokens, ("WHEN",), using, len(tokens))]
    while starts[-1] < len(tokens):
        starts.append(find_keyword(tokens, ("WHEN",), starts[-1] + 1, len(tokens)))
    on = using
    while (next_on := find_keyword(tokens, ("ON",), on + 1, starts[0])) < starts[0]:
        on = next_on
    source, join = tokens.get_text(using + 1, on), tokens[on + 1 : starts[0]]
    branches, assignments, values, has_condition = [], dict[str, str](), dict[str, str](), False
    for start, end in pairwise(starts):
        then = find_keyword(tokens, ("THEN",), start, end)
        delete = find_keyword(tokens, ("DELETE",), then, end)
        where = find_keyword(tokens, ("WHERE",), then, delete)
        condition = tokens.get_text(where + 1, delete)
        has_condition |= where < end
        if tokens.get_word(then + 1) == "UPDATE":
            assignments = _parse_assignments(tokens[then + 3 : where])
            branches.append(
                _build_update_branch(
                    alias, assignments, f" JOIN {source} ON {join.text}", condition, target_columns
                )
            )
        elif tokens.get_word(then + 1) == "INSERT":
            columns, index = _parse_columns(tokens, then + 2)
            items = _parse_values(tokens, index)
            values = dict(zip(columns or target_columns, items, strict=False))
            branches.append(
                WriteBranch(
                    _format_query(items, source, [condition]),
                    columns,
                    caveat="a MERGE that inserts only new rows",
                )
            )
    match_columns = _find_match_columns(join, alias, values)
    if has_condition or not (assignments and match_columns):
        return branches
    # Each source row either updates or becomes the target row with its key.
    differing = {
        name: format_unknown_value("an update", sql, values.get(name, "NULL"))
        for name, sql in assignments.items()
        if _normalize_text(sql) != _normalize_text(values.get(name, ""))
    }
    values |= differing
    return [
        WriteBranch(
            _format_query(list(values.values()), source),
            tuple(values),
            updated_columns=tuple(assignments),
            match_columns=match_columns,
            overwrites_values=not differing,
        )
    ]


def _find_match_columns(join: Tokens, alias: str, values: dict[str, str]) -> tuple[str, ...]:
    """Return the target's columns in `join`, if it only equates each with the value inserted into it."""
    while join.get_word(0) == "(" and join.find_closing_index(0) == len(join) - 1:
        join = join[1:-1]
    columns = []
    for conjunct in join.split("AND"):
        sides = conjunct.split("=")
        if len(sides) != 2:
            return ()
        for column, value in (sides, sides[::-1]):
            name, end = column.parse_dotted_name(0)
            is_target = end == len(column) and len(name) == 2 and name[0] == alias
            if is_target and _normalize_text(values.get(name[1], "")) == _normalize_text(value.text):
                columns.append(name[1])
                break
        else:
            return ()
    return tuple(columns)


def _normalize_text(sql: str) -> list[str]:
    tokens = tokenize(sql)
    return [
        tokens.get_name(index) if tokens.is_name(index) else tokens.get_text(index, index + 1)
        for index in range(len(tokens))
    ]
