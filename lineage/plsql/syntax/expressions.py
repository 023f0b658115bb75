"""Parses the parts of expressions that data flow needs: names, calls, literals, CASE, `||`."""

import weakref

from lineage.plsql.syntax.tree import (
    OTHERS,
    Arguments,
    CaseExpression,
    Constant,
    Iterator,
    OperatorExpression,
    PlsqlExpression,
    ReferenceNode,
    Sql,
)
from lineage.sql import Tokens, find_keyword
from lineage.sql.tokens import STRING, UNCLOSED
from lineage.words import build_word_set

MAX_EXPRESSION_DEPTH = 50
QUERY_WORDS = ("SELECT", "WITH")

_OPERATORS = build_word_set("""
    ALL AND AS AT BETWEEN BY DEFAULT DISTINCT ELSE END FOR FROM IN INTERSECT IS LIKE NOT OF ON OR THEN UNION
    WHEN
""")
# These may also be names, so they are operators only before an operand.
_UNRESERVED = build_word_set("ESCAPE EXCEPT MEMBER MULTISET NEW RETURNING SUBMULTISET USING WHILE")
_COMPARISONS = build_word_set("= <> != ^= IN LIKE")
_AFTER_OPERAND = build_word_set("AS BETWEEN IN IS LIKE MOD NOT")


class PlsqlSyntaxError(Exception):
    """The current statement is not valid PL/SQL. The message gives the cause."""


def parse_expression(tokens: Tokens, start: int, end: int, depth: int = 0) -> PlsqlExpression:
    if start >= end:
        raise PlsqlSyntaxError("an expression is missing")
    if depth > MAX_EXPRESSION_DEPTH:
        raise PlsqlSyntaxError(f"an expression is nested more than {MAX_EXPRESSION_DEPTH} deep")
    if tokens.words[start] in QUERY_WORDS:
        return build_sql_node(tokens, start, end)
    for junction in ("OR", "AND"):
        if (
            junction in tokens.words[start:end]
            and len(parts := _split_on_keyword(tokens, junction, start, end)) > 1
        ):
            tests = tuple(parse_expression(tokens, first, last, depth + 1) for first, last in parts)
            return OperatorExpression(tokens.get_text(start, end), tests, frozenset((junction,)))
    if (
        "MULTISET" in tokens.words[start + 1 : end]
        and len(parts := _split_on_keyword(tokens, "MULTISET", start, end)) > 2
    ):
        last = parts[-1][0]  # UNION and EXCEPT may be mixed, so each operation has one of them
        first = last + 1 + (tokens.get_word(last + 1) in ("ALL", "DISTINCT"))
        sides = (
            parse_expression(tokens, start, last - 1, depth + 1),
            parse_expression(tokens, first, end, depth + 1),
        )
        return OperatorExpression(
            tokens.get_text(start, end), sides, frozenset(("MULTISET", tokens.get_word(last)))
        )
    if "||" in tokens.words[start:end] and (comparison := _parse_comparison(tokens, start, end, depth + 1)):
        return comparison
    operands: list[PlsqlExpression] = []
    operators: set[str] = set()
    index = start
    while index < end:
        operand, next_index = _parse_operand(tokens, index, end, depth + 1)
        if operand is None:
            operators.add(tokens.words[index])
        else:
            operands.append(operand)
        index = next_index
    if len(operands) == 1 and not operators:
        return operands[0]
    return OperatorExpression(tokens.get_text(start, end), tuple(operands), frozenset(operators))


def build_sql_node(tokens: Tokens, start: int, end: int) -> Sql:
    return Sql(tokens.get_text(start, end), tokens.get_line(start), weakref.ref(tokens), slice(start, end))


def parse_reference(tokens: Tokens, start: int, end: int) -> ReferenceNode:
    """Parse the variable or call that spans `start` to `end`."""
    if start < end and _starts_reference(tokens, start):
        result, next_index = _scan_reference(tokens, start, end, 0)
        if next_index == end:
            return result
    raise PlsqlSyntaxError("the statement is not recognized")


def parse_references(tokens: Tokens, start: int, end: int) -> tuple[ReferenceNode, ...]:
    return tuple(parse_reference(tokens, first, last) for first, last in tokens.split_spans(start, end))


def build_when_condition(subject: PlsqlExpression | None, test: PlsqlExpression) -> PlsqlExpression:
    """Return the condition of a WHEN: `subject = test`, or `test` if there is no subject."""
    return (
        OperatorExpression(f"{subject.text} = {test.text}", (subject, test), frozenset("="))
        if subject
        else test
    )


def _parse_comparison(tokens: Tokens, start: int, end: int, depth: int) -> PlsqlExpression | None:
    """Parse a comparison so that each side, which may be a concatenation, is one operand."""
    index = find_keyword(tokens, _COMPARISONS, start, end)
    left_end = index - (tokens.get_word(index - 1) == "NOT")
    if not start < left_end <= index < end - 1 or tokens.words[start] == "NOT":
        return None
    sides = parse_expression(tokens, start, left_end, depth), parse_expression(tokens, index + 1, end, depth)
    return OperatorExpression(
        tokens.get_text(start, end), sides, frozenset(tokens.words[left_end : index + 1])
    )


def _split_on_keyword(tokens: Tokens, word: str, start: int, end: int) -> list[tuple[int, int]]:
    parts = []
    while start <= end:
        parts.append((start, find_keyword(tokens, (word,), start, end)))
        start = parts[-1][1] + 1
    return parts


def _parse_operand(tokens: Tokens, index: int, end: int, depth: int) -> tuple[PlsqlExpression | None, int]:
    word = tokens.words[index]
    if word == STRING:
        return Constant(tokens.get_text(index, index + 1), tokens.get_string(index)), index + 1
    if word[:1].isdigit() or word == "NULL":
        return Constant(tokens.get_text(index, index + 1), "" if word == "NULL" else word), index + 1
    if word == UNCLOSED:
        raise PlsqlSyntaxError("a quote or comment is not closed")
    if word == "(" and not is_supertype_cast(tokens, index):
        close_index = _require_closing_index(tokens, index, end)
        items = tuple(value for _, value in _parse_arguments(tokens, index, close_index, depth).entries)
        text = tokens.get_text(index, close_index + 1)
        return items[0] if len(items) == 1 else OperatorExpression(
            text, items, frozenset(",")
        ), close_index + 1
    if word == "AS" or tokens.matches_at(index, "OF", "("):  # a type, or an alias
        next_index = tokens.parse_dotted_name(index + 1)[1]
        return None, tokens.find_closing_index(next_index) + 1 if tokens.get_word(
            next_index
        ) == "(" else next_index
    if word == "CASE":
        return _parse_case(tokens, index, end, depth)
    is_operator = word in _OPERATORS or (
        word in _UNRESERVED
        and index + 1 < end
        and tokens.is_name(index + 1)
        and tokens.get_word(index + 1) not in _AFTER_OPERAND
    )
    if is_operator or not _starts_reference(tokens, index):
        return None, index + 1
    return _scan_reference(tokens, index, end, depth)


def is_supertype_cast(tokens: Tokens, index: int) -> bool:
    """Return whether `(SELF AS parent).method` starts at `index`."""
    return (
        tokens.matches_at(index, "(", "SELF", "AS")
        and tokens.get_word(tokens.find_closing_index(index) + 1) == "."
    )


def _starts_reference(tokens: Tokens, index: int) -> bool:
    if tokens.get_word(index) == ":":
        return tokens.is_name(index + 1) or tokens.get_word(index + 1).isdigit()
    return tokens.is_name(index) or is_supertype_cast(tokens, index)


def _scan_reference(tokens: Tokens, start: int, end: int, depth: int) -> tuple[ReferenceNode, int]:
    if tokens.words[start] == ":":
        parts, index = tokens.parse_dotted_name(start + 1) if tokens.is_name(start + 1) else ((), start + 2)
        name = (":" + tokens.get_name(start + 1), *parts[1:])
    elif tokens.words[start] == "(":
        method, index = tokens.parse_dotted_name(tokens.find_closing_index(start) + 2)
        name = (*tokens.parse_dotted_name(start + 3)[0], *method)
    else:
        name, index = tokens.parse_dotted_name(start)
    link = attribute = ""
    if tokens.get_word(index) == "@":
        parts, index = tokens.parse_dotted_name(index + 1)
        link = ".".join(parts)
    suffixes: list[Arguments | str] = []
    treat_type: tuple[str, ...] = ()
    if name == ("TREAT",) and tokens.get_word(index) == "(":
        treat_type = tokens.parse_dotted_name(
            tokens.find_word(("AS",), index + 1, tokens.find_closing_index(index)) + 1
        )[0]
    while index < end:
        word = tokens.words[index]
        if word == "(":
            close_index = _require_closing_index(tokens, index, end)
            suffixes.append(_parse_arguments(tokens, index, close_index, depth))
            index = close_index + 1
        elif word == "." and tokens.is_name(index + 1):
            suffixes.append(tokens.get_name(index + 1))
            index += 2
        elif word == "%" and tokens.is_name(index + 1):
            attribute = tokens.get_name(index + 1)
            index += 2
        else:
            break
    index = min(index, end)
    return ReferenceNode(
        tokens.get_text(start, index), name, tuple(suffixes), attribute, link, treat_type
    ), index


def _require_closing_index(tokens: Tokens, index: int, end: int) -> int:
    close_index = tokens.find_closing_index(index)
    if close_index >= end:
        raise PlsqlSyntaxError("a parenthesis is not closed")
    return close_index


def _parse_arguments(tokens: Tokens, start: int, close_index: int, depth: int) -> Arguments:
    if start + 1 == close_index:
        return Arguments(())
    if tokens.words[start + 1] in QUERY_WORDS:
        return Arguments((("", parse_expression(tokens, start + 1, close_index, depth)),))
    arguments = []
    while (start := start + 1) <= close_index:
        is_iterator = tokens.words[start] == "FOR"  # its header may contain commas
        end = tokens.find_word(
            (",",), tokens.find_word(("=>",), start, close_index) if is_iterator else start, close_index
        )
        arguments.append(_parse_argument(tokens, start, end, depth))
        start = end
    return Arguments(tuple(arguments))


def _parse_argument(tokens: Tokens, start: int, end: int, depth: int) -> tuple[str, PlsqlExpression]:
    arrow = tokens.find_word(("=>",), start, end)
    if arrow == end:
        return "", parse_expression(tokens, start, end, depth)
    value = parse_expression(tokens, arrow + 1, end, depth)
    if tokens.words[start] == "FOR":
        header = tokens.get_text(start, tokens.find_word(("SEQUENCE", "INDEX"), start, arrow))
        loop = f"{header} LOOP PIPE ROW ({value.text}); END LOOP;"
        return OTHERS, Iterator(tokens.get_text(start, end), tokens.get_line(start), loop)
    if arrow > start + 1:  # a range or a list of subscripts
        return OTHERS, value
    return tokens.get_text(start, arrow) if tokens.words[start] == STRING else tokens.get_name(start), value


def _parse_case(tokens: Tokens, start: int, end: int, depth: int) -> tuple[CaseExpression, int]:
    tests: list[PlsqlExpression] = []
    results: list[PlsqlExpression] = []
    subject = None
    index = start
    while tokens.words[index] != "END":
        next_word = find_keyword(tokens, ("WHEN", "THEN", "ELSE", "END"), index + 1, end)
        if next_word == end:
            raise PlsqlSyntaxError("a CASE has no END")
        if next_word > index + 1:
            part = parse_expression(tokens, index + 1, next_word, depth)
            if tokens.words[index] == "CASE":
                subject = part
            elif tokens.words[index] == "WHEN":
                tests.append(part)
            else:
                results.append(part)
        index = next_word
    return CaseExpression(tokens.get_text(start, index + 1), subject, tuple(tests), tuple(results)), index + 1
