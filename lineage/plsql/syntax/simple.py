"""Parses simple statements and declarations, each from a token range that ends at its `;`."""

from typing import Literal

from lineage.plsql.syntax import tree
from lineage.plsql.syntax.expressions import (
    QUERY_WORDS,
    PlsqlSyntaxError,
    build_sql_node,
    is_supertype_cast,
    parse_expression,
    parse_reference,
    parse_references,
)
from lineage.sql import Tokens
from lineage.words import build_word_set

SQL_WORDS = build_word_set("""
    SELECT WITH INSERT UPDATE DELETE MERGE TRUNCATE CREATE ALTER DROP GRANT REVOKE RENAME ANALYZE
""")
NO_DATA_FLOW_WORDS = build_word_set("NULL COMMIT ROLLBACK SAVEPOINT SET LOCK CLOSE PRAGMA COMMENT PURGE")

# Routines and variables may have these names.
_UNRESERVED = build_word_set(
    "ANALYZE CLOSE COMMENT FETCH FORALL LOCK MERGE OPEN PURGE RENAME SAVEPOINT SET TRUNCATE"
)
_CLAUSES = frozenset(("INTO", "BULK", "USING", "RETURNING", "RETURN", "LIMIT"))
_INITIAL = frozenset((":=", "DEFAULT"))
_Mode = Literal["in", "out", "in out"]


def parse_statement(tokens: Tokens, start: int, end: int) -> tree.Statement | None:
    """Parse a simple statement; return None if it has no data flow."""
    word, line = tokens.words[start], tokens.get_line(start)
    next_word = tokens.get_word(start + 1) if start + 1 < end else ""
    is_keyword = next_word not in (":=", ".") and not (word in _UNRESERVED and next_word in ("(", ""))
    if (word == "(" and not is_supertype_cast(tokens, start)) or (word in SQL_WORDS and is_keyword):
        return tree.EmbeddedSql(line, build_sql_node(tokens, start, end))
    if word in NO_DATA_FLOW_WORDS and is_keyword:
        return None
    if is_keyword and (result := _parse_keyword_statement(tokens, start, end, line)):
        return result
    assignment_index = tokens.find_word((":=",), start, end)
    if assignment_index < end:
        return tree.Assignment(
            line,
            parse_reference(tokens, start, assignment_index),
            parse_expression(tokens, assignment_index + 1, end),
        )
    return tree.Invocation(line, parse_reference(tokens, start, end))


def parse_iteration(tokens: Tokens, start: int, end: int) -> tree.Iteration:
    """Parse the clause between FOR and LOOP, or between FORALL and its statement."""
    index = tokens.find_word(("IN",), start, end)
    names = tuple(_parse_iterand(tokens, first, last) for first, last in tokens.split_spans(start, index))
    index += 2 if tokens.get_word(index + 1) == "REVERSE" else 1
    if index >= end:
        raise PlsqlSyntaxError("a FOR has no IN")
    if tokens.get_word(index + 1) == "OF":
        kinds: dict[str, Literal["values", "pairs"]] = {"VALUES": "values", "PAIRS": "pairs"}
        last = tokens.find_word(("BETWEEN",), index, end)
        collection = parse_expression(tokens, index + 2, last)
        return tree.Iteration(names, kinds.get(tokens.words[index], "indices"), (collection,))
    if tokens.matches_at(index, "(", "EXECUTE", "IMMEDIATE"):
        return tree.Iteration(
            names, "rows", (_parse_execute(tokens, index + 3, tokens.find_closing_index(index), 0).sql,)
        )
    if (dots := tokens.find_word(("..",), index, end)) < end:
        bounds = (
            parse_expression(tokens, index, dots),
            parse_expression(tokens, dots + 1, tokens.find_word((",", "BY"), dots, end)),
        )
        return tree.Iteration(names, "range", bounds)
    if tokens.matches_at(index, "(", "("):
        return tree.Iteration(names, "rows", (build_sql_node(tokens, index, end),))
    return tree.Iteration(names, "rows", (parse_expression(tokens, index, end),))


def parse_declaration(tokens: Tokens, start: int, end: int) -> tree.Declaration | None:
    word = tokens.words[start]
    if word == "PRAGMA" or tokens.get_word(start + 1) == "EXCEPTION":
        return None
    if word in ("TYPE", "SUBTYPE") and tokens.get_word(start + 2) == "IS":
        return tree.TypeDefinition(tokens.get_name(start + 1), parse_type(tokens, start + 3, end))
    if word == "CURSOR":
        body = tokens.find_word(("IS",), start, end) + 1
        select = build_sql_node(tokens, body, end) if body < end else None
        row = tokens.find_word(("RETURN",), start, min(body, end)) + 1
        returns = parse_type_name(tokens, row) if row < body - 1 else tree.TypeName()
        return tree.Cursor(tokens.get_name(start + 1), parse_parameters(tokens, start + 2), select, returns)
    if word in SQL_WORDS or not tokens.is_name(start) or not tokens.is_name(start + 1):
        raise PlsqlSyntaxError("the declaration is not recognized")
    constant = tokens.get_word(start + 1) == "CONSTANT"
    return parse_variable(tokens, start, start + 1 + constant, end, "constant" if constant else "variable")


def parse_type(tokens: Tokens, start: int, end: int) -> tree.TypeName | tree.RecordType | tree.CollectionType:
    word = tokens.get_word(start)
    if word == "RECORD" and tokens.get_word(start + 1) == "(":
        spans = tokens.split_spans(start + 2, min(end, tokens.find_closing_index(start + 1)))
        return tree.RecordType(tuple(parse_variable(tokens, a, a + 1, b) for a, b in spans if a < b))
    if word in ("TABLE", "VARRAY", "VARYING") or tokens.matches_at(start, "REF", "CURSOR"):
        element = tokens.find_word(("OF", "RETURN"), start, end) + 1
        element += tokens.get_word(element) == "("
        return tree.CollectionType(parse_type_name(tokens, element) if element < end else tree.TypeName())
    return parse_type_name(tokens, start)


def parse_type_name(tokens: Tokens, start: int) -> tree.TypeName:
    name, index = tokens.parse_dotted_name(start)
    if tokens.get_word(index) == "@":
        _, index = tokens.parse_dotted_name(index + 1)
    anchor = tokens.get_word(index + 1) if tokens.get_word(index) == "%" else ""
    arguments = (item.words[0] for item in tokens.split_list(index))
    return tree.TypeName(name, anchor, tuple(int(word[:9]) for word in arguments if word.isdecimal()))


def parse_parameters(tokens: Tokens, index: int) -> tuple[tree.VariableDeclaration, ...]:
    """Parse the parameter list at `index`; empty if there is none."""
    if tokens.get_word(index) != "(" or not tokens.closing_offsets[index]:
        return ()
    result = []
    for first, last in tokens.split_spans(index + 1, tokens.find_closing_index(index)):
        if first < last:
            mode, type_start = _parse_mode(tokens, first + 1)
            result.append(parse_variable(tokens, first, type_start, last, mode))
    return tuple(result)


def parse_variable(
    tokens: Tokens,
    start: int,
    type_start: int,
    end: int,
    mode: _Mode | Literal["variable", "constant"] = "variable",
) -> tree.VariableDeclaration:
    assignment_index = tokens.find_word(_INITIAL, type_start, end)
    initial = parse_expression(tokens, assignment_index + 1, end) if assignment_index < end else None
    return tree.VariableDeclaration(
        tokens.get_name(start), parse_type_name(tokens, type_start), initial, mode, tokens.get_line(start)
    )


def _parse_iterand(tokens: Tokens, start: int, end: int) -> tree.VariableDeclaration:
    index = start + 1 + (tokens.get_word(start + 1) in ("MUTABLE", "IMMUTABLE"))
    return tree.VariableDeclaration(
        tokens.get_name(start), parse_type_name(tokens, index) if index < end else tree.TypeName()
    )


def _parse_mode(tokens: Tokens, index: int) -> tuple[_Mode, int]:
    reads = tokens.get_word(index) == "IN"
    writes = tokens.get_word(index + reads) == "OUT"
    index += reads + writes
    return ("in out" if reads else "out") if writes else "in", index + (tokens.get_word(index) == "NOCOPY")


def _parse_keyword_statement(tokens: Tokens, start: int, end: int, line: int) -> tree.Statement | None:
    match tokens.words[start]:
        case "EXIT" | "CONTINUE" | "GOTO" | "RAISE" as word:
            when = tokens.find_word(("WHEN",), start, end)
            jump = tree.Jump(line, word, tokens.get_name(start + 1) if when > start + 1 else "")
            if when == end:
                return jump
            return tree.Branch(
                line, (tree.Arm(parse_expression(tokens, when + 1, end), (jump,)), tree.Arm(None, ()))
            )
        case "RETURN":
            return tree.Return(line, parse_expression(tokens, start + 1, end) if start + 1 < end else None)
        case "PIPE" if tokens.get_word(start + 1) == "ROW":
            return tree.Pipe(line, parse_expression(tokens, start + 2, end))
        case "OPEN":
            return _parse_open(tokens, start + 1, end, line)
        case "FETCH":
            cursor = parse_reference(tokens, start + 1, tokens.find_word(_CLAUSES, start, end))
            into = tokens.find_word(("INTO",), start, end)
            targets = parse_references(tokens, into + 1, tokens.find_word(("LIMIT",), into, end))
            return tree.Fetch(line, cursor, targets, tokens.get_word(into - 1) == "COLLECT")
        case "EXECUTE" if tokens.get_word(start + 1) == "IMMEDIATE":
            return _parse_execute(tokens, start + 2, end, line)
        case "FORALL":
            body = tokens.find_word(("INSERT", "UPDATE", "DELETE", "MERGE", "EXECUTE"), start, end)
            if body == end or not (inner := parse_statement(tokens, body, end)):
                raise PlsqlSyntaxError("a FORALL has no statement")
            bounds = parse_iteration(tokens, start + 1, tokens.find_word(("SAVE",), start, body))
            return tree.Loop(line, (inner,), iteration=bounds)
        case "CALL" if tokens.is_name(start + 1):
            into = tokens.find_word(("INTO",), start, end)
            called = parse_reference(tokens, start + 1, into)
            if into < end:
                return tree.Assignment(line, parse_reference(tokens, into + 1, end), called)
            return tree.Invocation(line, called)
    return None


def _parse_open(tokens: Tokens, start: int, end: int, line: int) -> tree.Open:
    body = tokens.find_word(("FOR",), start, end) + 1
    if body > end:
        return tree.Open(line, parse_reference(tokens, start, end))
    cursor = parse_reference(tokens, start, body - 1)
    if tokens.get_word(tokens.skip_words(("(",), body)) in QUERY_WORDS:
        return tree.Open(line, cursor, build_sql_node(tokens, body, end))
    return tree.Open(line, cursor, _parse_execute(tokens, body, end, line).sql)


def _parse_execute(tokens: Tokens, start: int, end: int, line: int) -> tree.Execute:
    index = tokens.find_word(_CLAUSES, start, end)
    text = parse_expression(tokens, start, index)
    into: tuple[tree.ReferenceNode, ...] = ()
    using: list[tuple[str, tree.PlsqlExpression]] = []
    seen: set[str] = set()
    while index < end:
        word, next_word = tokens.words[index], tokens.find_word(_CLAUSES, index + 1, end)
        seen.add(word)
        if word == "INTO":
            into = parse_references(tokens, index + 1, next_word)
        elif word == "USING":
            for first, last in tokens.split_spans(index + 1, next_word):
                mode, first = _parse_mode(tokens, first)
                using.append((mode, parse_expression(tokens, first, last)))
        index = next_word
    returning = not seen.isdisjoint(("RETURNING", "RETURN"))
    return tree.Execute(line, tree.DynamicSql(text, tuple(using)), into, "BULK" in seen, returning)
