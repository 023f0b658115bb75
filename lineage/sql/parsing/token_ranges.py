"""Finds the boundaries of constructs in a token list. A `Span` is a start and an end index."""

from collections.abc import Iterable, Iterator

from lineage.sql.context import TableName
from lineage.sql.limits import MAX_NESTING, SqlAnalysisError, format_excerpt
from lineage.sql.tokens import QUOTED, STRING, Tokens, is_name
from lineage.sql.vocabulary import OPERATORS, SET_OPERATORS, TERADATA_COMPATIBLE_DIALECTS, TIME_UNITS
from lineage.words import build_word_set

Span = tuple[int, int]

_OPERAND_END_TOKENS = frozenset((")", "]", "(+)", "?", STRING, QUOTED))
_INFIXES = (
    OPERATORS - build_word_set("AS BY FROM")
    | TIME_UNITS
    | build_word_set("END MEMBER MULTISET SUBMULTISET ZONE F D")
)
_BEFORE_OPERAND = build_word_set(
    ", : AND BETWEEN BY DEFAULT EVALNAME FROM GROUPS IS PASSING RANGE ROWS USING VALUE"
)
_NON_OPERAND_WORDS = build_word_set(", BETWEEN CHAR_CS CURRENT NCHAR_CS UNBOUNDED")
_PREFIXES = build_word_set("ALL BOTH DEFAULT DISTINCT EVALNAME LEADING TRAILING UNIQUE")
_BEFORE_STRING = OPERATORS | build_word_set("DATE INTERVAL TIME TIMESTAMP")
_AFTER_QUERY = SET_OPERATORS | build_word_set(") ORDER FETCH")
CALL_SUFFIX_KEYWORDS = build_word_set("FILTER FROM IGNORE KEEP OVER RESPECT WITHIN")


def build_syntax_error(tokens: Tokens, index: int, expected: str = "") -> SqlAnalysisError:
    result = format_excerpt(tokens.get_text(index, min(index + 6, len(tokens))), 40)
    location = f'at "{result}"' if result else "at the end of the statement"
    return SqlAnalysisError(
        f"{expected} is missing {location}" if expected else f"unexpected text {location}"
    )


def require_closing_index(tokens: Tokens, index: int) -> int:
    """Return the index of the ")" that matches the "(" at `index`; raise if either is missing."""
    if tokens.get_word(index) != "(":
        raise build_syntax_error(tokens, index, '"("')
    if not 0 < tokens.closing_offsets[index] < len(tokens.words) - index:
        raise build_syntax_error(tokens, index, 'the ")" for the "("')
    return index + tokens.closing_offsets[index]


def opens_query(tokens: Tokens, index: int) -> bool:
    """Return whether the "(" at `index` encloses exactly one query."""
    if tokens.get_word(index) != "(":
        return False
    limit = index + MAX_NESTING
    while (word := tokens.get_word(index + 1)) == "(":
        index += 1
        if index > limit:
            raise SqlAnalysisError(f"the statement is nested more than {MAX_NESTING} levels deep")
        if tokens.get_word(index + tokens.closing_offsets[index] + 1) not in _AFTER_QUERY:
            return False
    is_verb = word in ("SELECT", "WITH") or (word == "SEL" and tokens.dialect in TERADATA_COMPATIBLE_DIALECTS)
    return is_verb and not is_in_name(tokens, index + 1)


def ends_operand(tokens: Tokens, index: int) -> bool:
    word = tokens.words[index]
    if word == "AT":
        return tokens.get_word(index + 1) not in ("TIME", "LOCAL")
    if word in OPERATORS:
        return tokens.get_word(index - 1) == "."
    if word == "ZONE":
        return not tokens.matches_at(index - 2, "AT", "TIME")
    return word in _OPERAND_END_TOKENS or word[0].isdigit() or is_name(word)


def is_in_name(tokens: Tokens, index: int) -> bool:
    """Return whether the keyword at `index` is part of a name, as in `t.order` or `:from`."""
    return tokens.get_word(index - 1) in (".", ":", "@") or (
        tokens.get_word(index + 1) == "." and tokens.is_name(index + 2)
    )


def parse_table_name(tokens: Tokens, index: int) -> tuple[TableName | None, int]:
    """Parse the `schema.name@link` at `index`; return it and the next index."""
    parts, index = tokens.parse_dotted_name(index)
    if not parts:
        return None, index
    if len(parts) == 1 and tokens.get_word(index) not in (".", "..", "@"):
        return TableName(parts[0]), index
    dots = 2 if tokens.matches_at(index, ".", ".") else tokens.get_word(index) == ".."
    if dots and tokens.is_name(index + dots):  # database..table
        parts, index = (*parts, "", tokens.get_name(index + dots)), index + dots + 1
    link = ""
    # a second @ is a connection qualifier
    while tokens.get_word(index) == "@" and tokens.is_name(index + 1):
        domain, index = tokens.parse_dotted_name(index + 1)
        link = link or ".".join(domain).upper()
    database, schema, name = ("", "", *parts)[-3:]
    return TableName(name, "" if "&" in schema else schema, link, database), index


def parse_name_list(tokens: Tokens, index: int) -> list[str]:
    """Return the unqualified names in the parentheses at `index`."""
    names = []
    for start, end in tokens.split_spans(index + 1, require_closing_index(tokens, index)):
        if end - start == 1 and tokens.words[start][0].isalpha():
            names.append(tokens.words[start])
            continue
        parts, next_index = tokens.parse_dotted_name(start)
        if not parts or next_index != end:
            raise build_syntax_error(tokens, next_index, "" if parts else "a column's name")
        names.append(parts[-1])
    return names


def split_conjuncts(tokens: Tokens, start: int, end: int) -> list[Span]:
    """Return the spans of the top-level AND operands of a condition."""
    words, closing_offsets, result = tokens.words, tokens.closing_offsets, []
    index, first, in_between = start, start, False
    while index < end:
        word = words[index]
        if word == "AND":
            if not in_between:
                result.append((first, index))
                first = index + 1
            in_between = False
        elif word == "OR":
            return [(start, end)]
        elif word == "BETWEEN":
            in_between = True
        elif word == "CASE":
            index = find_case_end(tokens, index, end)
            continue
        index += closing_offsets[index] + 1
    result.append((first, end))
    return result


def find_keyword(tokens: Tokens, expected: Iterable[str], index: int, end: int) -> int:
    """Return the index of the first keyword outside parentheses, names and CASE, or else `end`."""
    stops = {*expected, "CASE"}
    while (index := tokens.find_word(stops, index, end)) < end:
        if is_in_name(tokens, index):
            index += 1
        elif tokens.words[index] == "CASE":
            index = find_case_end(tokens, index, end)
        else:
            return index
    return end


def find_case_end(tokens: Tokens, index: int, end: int) -> int:
    """Return the index after the END of the CASE at `index`."""
    depth = 0
    while (index := tokens.find_word(("CASE", "END"), index, end)) < end:
        if not is_in_name(tokens, index):
            depth += 1 if tokens.words[index] == "CASE" else -1
        index += 1
        if not depth:
            break
    return index


def parse_call_suffix(tokens: Tokens, index: int, end: int) -> tuple[list[tuple[str, int]], int]:
    """Return each KEEP, WITHIN GROUP, FILTER or OVER after a call, with its "(" or name index."""
    clauses = []
    while index + 1 < end and (word := tokens.words[index]) in CALL_SUFFIX_KEYWORDS:
        next_word = tokens.words[index + 1]
        if word == "FROM":
            if not is_nth_value_from(tokens, index):
                break
            index += 2
        elif next_word == "NULLS":
            index += 2
        elif word == "OVER" or next_word == "(" or (word, next_word) == ("WITHIN", "GROUP"):
            index += 2 if word == "WITHIN" else 1
            clauses.append((word, index))
            index += 1 + (tokens.closing_offsets[index] if index < end else 0)
        else:
            break
    return clauses, index


def is_nth_value_from(tokens: Tokens, index: int) -> bool:
    """Return whether the FROM at `index` belongs to NTH_VALUE."""
    end, next_word = tokens.get_word(index + 1), tokens.get_word(index + 2)
    return end in ("FIRST", "LAST") and next_word in ("OVER", "IGNORE", "RESPECT")


def iter_operand_spans(
    tokens: Tokens, index: int, end: int, *, after_keywords: bool = False
) -> Iterator[Span]:
    """Yield the spans of the expressions between keywords, as in `a DESC NULLS LAST, b`."""
    has_json_keys = tokens.get_word(index - 2) in ("JSON_OBJECT", "JSON_OBJECTAGG")
    if after_keywords:
        index = _find_next_operand(tokens, index, end)
    while index < end:
        if index + 1 < end and _is_prefix(tokens, index, has_json_keys):
            index += 1
        is_keyword = tokens.words[index] in ("FROM", "STANDALONE") and tokens.get_word(index + 1) != "."
        next_index = index if is_keyword else _find_operand_end(tokens, index, end)
        if next_index > index:
            yield index, next_index
        index = _find_next_operand(tokens, next_index, end)


def _is_prefix(tokens: Tokens, index: int, has_json_keys: bool) -> bool:
    word, next_word = tokens.words[index : index + 2]
    if word in _PREFIXES:
        return next_word != "."
    if word == "KEY" and has_json_keys:
        return next_word in (STRING, "(", ":") or (is_name(next_word) and next_word not in ("VALUE", "IS"))
    return next_word == STRING and word[0].isalpha() and word not in _BEFORE_STRING


def _find_operand_end(tokens: Tokens, start: int, end: int) -> int:
    words, index = tokens.words, start
    while index < end:
        word = words[index]
        if word == ",":
            break
        if word == "(":
            _, index = parse_call_suffix(tokens, index + tokens.closing_offsets[index] + 1, end)
        elif word == "CASE":
            index = find_case_end(tokens, index, end)
        elif index > start and _is_keyword(tokens, index) and ends_operand(tokens, index - 1):
            break
        else:
            index += tokens.closing_offsets[index] + 1
    return min(index, end)


def _is_keyword(tokens: Tokens, index: int) -> bool:
    word = tokens.words[index]
    if word == "IS":  # JSON_OBJECT('name' IS value)
        return tokens.get_word(index + 1) not in ("NULL", "NOT")
    return word == ":" or (word[0].isalpha() and word not in _INFIXES)


def _find_next_operand(tokens: Tokens, index: int, end: int) -> int:
    words = tokens.words
    while index < end:
        word = words[index]
        if word == "PASSING" and tokens.get_word(index + 1) == "BY":
            return index + 3
        if word == "SEQUENCE":  # BY REF
            index += 3
            continue
        if word == "," or (word in _BEFORE_OPERAND and tokens.get_word(index + 1) not in _NON_OPERAND_WORDS):
            return index + 1
        is_alias = word == "AS" and tokens.get_word(index + 1) != "EVALNAME"
        index += 2 if is_alias else tokens.closing_offsets[index] + 1
    return end
