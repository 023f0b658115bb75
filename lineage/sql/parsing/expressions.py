"""Parses expressions and expression lists."""

from lineage.sql.context import Name
from lineage.sql.parsing.calls import NormalizedExpression
from lineage.sql.parsing.grammar import find_unqualified_names
from lineage.sql.parsing.state import ParseState
from lineage.sql.parsing.token_ranges import (
    build_syntax_error,
    ends_operand,
    iter_operand_spans,
    opens_query,
    require_closing_index,
    split_conjuncts,
)
from lineage.sql.syntax import Expr, ExprList, SelectItem, Star
from lineage.sql.tokens import STRING, Tokens, is_name
from lineage.sql.vocabulary import (
    AGGREGATES,
    FUNCTIONS,
    KEYWORD_SYNTAX_FUNCTIONS,
    OPERATORS,
    QUALIFIED_PSEUDO_COLUMNS,
    SESSION_FUNCTIONS,
    TIME_UNITS,
)
from lineage.words import build_word_set

_BINARY_OPERATORS = build_word_set("= <> != < > <= >= + - * / || AND BETWEEN IN LIKE OR")
_PLAIN_FUNCTIONS = FUNCTIONS - KEYWORD_SYNTAX_FUNCTIONS - SESSION_FUNCTIONS - {"REF", "VALUE"}
_NON_NAME_WORDS = OPERATORS | build_word_set("END SELECT SEL WITH")
_BEFORE_STRING = build_word_set("BINARY DATE ESCAPE INTERVAL N REGEXP RLIKE TIME TIMESTAMP ZONE")
_NON_ALIAS_WORDS = build_word_set("AS END NULL")


def parse_expression(state: ParseState, start: int, end: int) -> Expr:
    tokens = state.tokens
    if start >= end:
        raise build_syntax_error(tokens, start, "an expression")
    text = tokens.get_text(start, end)
    if simple := _parse_flat_expression(state, text, start, end):
        return simple
    if tokens.matches_at(start, "CAST", "(", "MULTISET") and _is_enclosed(state, start + 1, end):
        rows = parse_expression(state, start + 2, require_closing_index(tokens, start + 3) + 1)
        return Expr(text, (), True, rows.parts)
    if end - start == 4 and tokens.matches_at(start, "VALUE", "("):  # a whole row, as an object
        return Expr(text, [(text, (tokens.get_name(start + 2), "*"))], True)
    while _is_enclosed(state, start, end) and not opens_query(tokens, start):
        if len(tokens.split_spans(start + 1, end - 1)) > 1:
            break
        start, end = start + 1, end - 1
        if simple := _parse_flat_expression(state, text, start, end):
            return simple
    return _parse_normalized_tokens(state, text, NormalizedExpression(state, start, end, parse_expression))


def _is_enclosed(state: ParseState, start: int, end: int) -> bool:
    """Whether one pair of parentheses, which is not empty, spans the range."""
    return state.tokens.closing_offsets[start] == end - start - 1 > 1 and state.words[start] == "("


def _parse_flat_expression(state: ParseState, text: str, start: int, end: int) -> Expr | None:
    """Parse a flat expression without sqlglot: `a`, `a.x = b.x + 1`, `NVL(a, 0) IN (1, 2)`."""
    words, index, aggregates = state.words, start, False
    names: list[tuple[str, Name]] = []
    while index < end:
        is_call = index + 2 < end and words[index + 1] == "(" and words[index] in _PLAIN_FUNCTIONS
        if is_call:
            aggregates |= words[index] in AGGREGATES
            next_index = _scan_operand_list(state, index + 1, end, names)
        elif words[index] == "(" and index > start and words[index - 1] == "IN":
            next_index = _scan_operand_list(state, index, end, names)
        else:
            next_index = _scan_operand(state, index, end, names)
        if next_index == end:
            return Expr(text, names, index == start and not is_call and bool(names), (), aggregates)
        if not next_index or words[next_index] not in _BINARY_OPERATORS:
            break
        index = next_index + 1
    return None


def _scan_operand_list(state: ParseState, index: int, end: int, names: list[tuple[str, Name]]) -> int:
    """Apply `_scan_operand` to each entry in the parentheses at `index`."""
    while index + 2 < end and (index := _scan_operand(state, index + 1, end - 1, names)):
        if state.words[index] != ",":
            return index + 1 if state.words[index] == ")" else 0
    return 0


def _scan_operand(state: ParseState, start: int, end: int, names: list[tuple[str, Name]]) -> int:
    """Scan a literal, `name` or `alias.name` into `names`; return the next index, or else 0."""
    words, word = state.words, state.words[start]
    if not word[0].isalpha():
        return start + 1 if word == STRING or word[0].isdigit() else 0
    if start + 2 < end and words[start + 1] == ".":
        last = words[start + 2]
        if not last[0].isalpha() or last in QUALIFIED_PSEUDO_COLUMNS:
            return 0
        names.append((state.tokens.get_text(start, start + 3), (word, last)))
        return start + 3
    if word not in state.pseudo_columns:
        if word in _NON_NAME_WORDS:
            return 0
        names.append((state.tokens.get_text(start, start + 1), (word,)))
    return start + 1


def _parse_normalized_tokens(state: ParseState, text: str, normalized: NormalizedExpression) -> Expr:
    output, names, parts = normalized.output, normalized.names, normalized.parts
    result, parse_error = find_unqualified_names(output, state.tokens.dialect)
    for written, quoted in result:
        if quoted:
            names.append((f'"{written}"', (written if state.is_oracle else written.upper(),)))
        elif (folded := written.upper()) not in state.pseudo_columns:
            names.append((written, (folded,)))
    plain = (
        not parse_error
        and len(output) <= 3
        and len(names) + len(parts) == 1
        and _is_single_operand(state, text, normalized)
    )
    return Expr(text, names, plain, parts, normalized.aggregates, parse_error)


def _is_single_operand(state: ParseState, text: str, normalized: NormalizedExpression) -> bool:
    operand_text = normalized.names[0][0] if normalized.names else normalized.parts[0].text
    surrounding_text = text.replace(operand_text, "", 1).upper()
    return surrounding_text.strip("()+ \t\r\n") in ("", "CURSOR", "MULTISET")


def parse_conditions(state: ParseState, start: int, end: int) -> list[Expr]:
    return [parse_expression(state, first, last) for first, last in split_conjuncts(state.tokens, start, end)]


def parse_expression_list(state: ParseState, start: int, end: int) -> ExprList:
    """The keys of GROUP BY or ORDER BY."""
    tokens, exprs = state.tokens, []
    for first, last in tokens.split_spans(start, end):
        if last - first == 1 or (last - first == 3 and state.words[first + 1] == "."):
            exprs.append(parse_expression(state, first, last))
        else:
            first += tokens.matches_at(first, "GROUPING", "SETS")
            exprs += [parse_expression(state, *span) for span in iter_operand_spans(tokens, first, last)]
    return ExprList(tokens.get_text(start, end), exprs)


def parse_select_list(state: ParseState, start: int, end: int) -> list[SelectItem | Star]:
    return [
        Star(state.tokens.parse_dotted_name(first)[0])
        if _is_star(state, first, last)
        else parse_item(state, first, last)
        for first, last in state.tokens.split_spans(start, end)
    ]


def _is_star(state: ParseState, start: int, end: int) -> bool:
    return start < end and state.words[end - 1] == "*" and (end - start == 1 or state.words[end - 2] == ".")


def parse_items(state: ParseState, start: int, end: int) -> list[SelectItem]:
    return [parse_item(state, first, last) for first, last in state.tokens.split_spans(start, end)]


def list_item_names(state: ParseState, start: int, end: int) -> list[str] | None:
    """Return the names that a select list gives its columns, or None if an item has none or is a `*`."""
    names = []
    for first, last in state.tokens.split_spans(start, end):
        if _is_star(state, first, last):
            return None
        names.append(_split_alias(state, first, last)[2] or parse_item(state, first, last).name)
    return names if all(names) else None


def parse_item(state: ParseState, start: int, end: int) -> SelectItem:
    """Parse an expression with its alias, or else its implicit column name."""
    tokens, last = state.tokens, end - 1
    first, after, alias = _split_alias(state, start, end)
    if (first, after) != (start, end):
        return SelectItem(parse_expression(state, first, after), alias)
    expr = parse_expression(state, start, end)
    if expr.is_single_operand and expr.names:
        return SelectItem(expr, expr.names[0][1][-1].removesuffix("*"))
    is_pseudo_column = tokens.is_name(last) and tokens.parse_dotted_name(start)[1] == end
    return SelectItem(expr, tokens.get_name(last) if is_pseudo_column else "")


def _split_alias(state: ParseState, start: int, end: int) -> tuple[int, int, str]:
    """Return the start and end of a select item's expression, and its alias if it has one."""
    tokens, words, last = state.tokens, state.words, end - 1
    if last > start:
        if words[last - 1] == "AS":
            alias = tokens.get_string(last).upper() if words[last] == STRING else tokens.get_name(last)
            return start, last - 1, alias
        if words[start + 1] == "=" and tokens.dialect == "tsql":
            return start + 2, end, tokens.get_string(start).upper()
        if (
            words[last] == STRING
            and tokens.dialect in ("tsql", "mysql")
            and _may_precede_alias(tokens, last - 1)
        ):
            return start, last, tokens.get_string(last).upper()
        if words[last - 1] != "." and _is_alias(state, last):
            return start, last, tokens.get_name(last)
    return start, end, ""


def _may_precede_alias(tokens: Tokens, index: int) -> bool:
    """Unlike a name that makes the next string a typed literal or an operand."""
    return ends_operand(tokens, index) and tokens.words[index] not in _BEFORE_STRING


def _is_alias(state: ParseState, index: int) -> bool:
    tokens, word, before = state.tokens, state.words[index], state.words[index - 1]
    if not is_name(word) or word in _NON_ALIAS_WORDS or not ends_operand(tokens, index - 1):
        return False
    if word in TIME_UNITS and tokens.get_word(index - 2) == "INTERVAL":
        return False
    return state.is_oracle or before not in ("CONCAT", "CURRENT", "FOR")
