"""Keeps data rows out of the workspace. Of many similar statements one is kept, with literals masked."""

from collections import Counter
from collections.abc import Iterator

from lineage.sql import build_word_set
from lineage.sql.tokens import QUOTED, STRING, Tokens, tokenize

DATA_ROW_THRESHOLD = (
    20  # statements that differ only in their literals are data, once there are more than this
)
_MASK = "'...'"
_CONSTANT = build_word_set("""
    ' ( ) , . + - * / || NULL DEFAULT TRUE FALSE DATE TIMESTAMP INTERVAL YEAR MONTH DAY HOUR MINUTE SECOND TO
    SYSDATE SYSTIMESTAMP CURRENT_DATE CURRENT_TIMESTAMP LOCALTIMESTAMP USER SYS_GUID NEXTVAL CURRVAL E F D N
    TO_DATE TO_TIMESTAMP TO_TIMESTAMP_TZ TO_NUMBER TO_CHAR TO_CLOB TO_NCLOB TO_BLOB TO_DSINTERVAL
    TO_YMINTERVAL
    EMPTY_CLOB EMPTY_BLOB HEXTORAW UNISTR CHR TRUNC UPPER LOWER CONCAT REPLACE XMLTYPE UTL_RAW CAST_TO_RAW
    MDSYS SDO_GEOMETRY SDO_POINT_TYPE SDO_ELEM_INFO_ARRAY SDO_ORDINATE_ARRAY SELECT AS FROM SYS DUAL UNION ALL
""")
_NO_NUMBERS = str.maketrans("", "", "0123456789.- \n")


def blank_repeated_rows(text: str, terminator: str) -> str:
    """Blank most of a long run of similar rows, to avoid tokenizing each. Line numbers are preserved."""
    counts: Counter[tuple[str, str]] = Counter()
    is_data: dict[tuple[str, str], bool] = {}
    retained: list[str] = []
    start = copied_offset = 0
    if text.lower().count("values") <= DATA_ROW_THRESHOLD:
        return text
    while (end := text.find(terminator, start)) >= 0:
        if text.count("'", start, end) % 2:  # the terminator may be in a string
            end = _find_unquoted_terminator(text, terminator, start, end)
        segment, after = text[start:end], end + len(terminator)
        if signature := _get_row_signature(segment):
            counts[signature] += 1
            if counts[signature] == DATA_ROW_THRESHOLD:
                is_data[signature] = bool(mask_constant_rows(tokenize(segment)))
            elif is_data.get(signature):
                retained.append(text[copied_offset:start] + "\n" * text.count("\n", start, after))
                copied_offset = after
        start = after
    return "".join((*retained, text[copied_offset:]))


def mask_constant_rows(tokens: Tokens) -> list[str]:
    """For an INSERT of constants only, return one masked INSERT per table; otherwise an empty list."""
    if not tokens.matches_at(0, "INSERT", "ALL"):
        row = _mask_row(tokens[1:]) if tokens.matches_at(0, "INSERT", "INTO") else ""
        return [row] if row else []
    query = tokens.find_word({"SELECT"})
    rows = [_mask_row(tokens[start - 1 : end]) for start, end in tokens.split_spans(2, query, "INTO")[1:]]
    return list(dict.fromkeys(rows)) if all(rows) and _is_constant(tokens[query:]) else []


def mask_insert_values(tokens: Tokens) -> tuple[str, str] | None:
    """An INSERT ... VALUES with no subquery, with constants masked: outside calls, and inside them too."""
    index = tokens.find_word({"VALUES"}) + 1
    is_row = (
        tokens.matches_at(0, "INSERT", "INTO")
        and tokens.get_word(index) == "("
        and tokens.find_closing_index(index) + 1 == len(tokens)
    )
    if not is_row or "SELECT" in tokens.words:
        return None
    values = [None if _is_constant(value) else value for value in tokens.get_enclosed(index).split()]
    outside = ", ".join(value.text if value else _MASK for value in values)
    inside = ", ".join(mask_literals(value) if value else _MASK for value in values)
    return (
        f"INSERT {_normalize_spacing(tokens[1:index])} ({outside})",
        f"INSERT {_normalize_spacing(tokens[1:index])} ({inside})",
    )


def mask_block_rows(block: Tokens, seen: set[str]) -> str:
    """A block's text, with its rows of data masked, and only once for each table."""
    source, retained, copied_offset = block.source, [], block.get_span(0)[0]
    for start, end in _iter_insert_ranges(block):
        if rows := mask_constant_rows(block[start:end]):
            first, after = block.get_span(start)[0], block.get_span(end)[1]
            follows_statement = block.get_word(start - 1) == ";"
            new = "".join(f"{row};" for row in rows if row not in seen) or (
                "" if follows_statement else "NULL;"
            )
            retained += [source[copied_offset:first], new, "\n" * source.count("\n", first, after)]
            seen.update(rows)
            copied_offset = after
    return "".join((*retained, source[copied_offset : block.get_span(len(block) - 1)[1]]))


def mask_literals(tokens: Tokens) -> str:
    """Return a text that is equal for all statements that differ only in their literals."""
    literals = (
        (index, word) for index, word in enumerate(tokens.words) if word == STRING or word[0].isdigit()
    )
    return tokens.apply_edits({index: _MASK if word == STRING else "1" for index, word in literals})


def _find_unquoted_terminator(text: str, terminator: str, start: int, end: int) -> int:
    """The first terminator of the next few that is outside quotes, or else `end`."""
    later = end
    for _ in range(DATA_ROW_THRESHOLD):
        later = text.find(terminator, later + 1, end + 4000)
        if later < 0:
            break
        if text.count("'", start, later) % 2 == 0:
            return later
    return end


def _get_row_signature(segment: str) -> tuple[str, str] | None:
    """The text before VALUES, and what is left of the rest without its literals."""
    parts = segment.split("'")
    head, _, values = "".join(parts[::2]).lower().partition("values")
    if not values or len(parts) % 2 == 0 or "--" in values or "/*" in values:
        return None
    return head.lstrip(), values.translate(_NO_NUMBERS).replace("null", "")


def _iter_insert_ranges(block: Tokens) -> Iterator[tuple[int, int]]:
    start = None
    for index, word in enumerate(block.words):
        if word == "INSERT" and block.get_word(index - 1) in (";", "BEGIN", "THEN", "ELSE", "LOOP"):
            start = index
        elif word == ";" and start is not None:
            yield start, index
            start = None


def _mask_row(into: Tokens) -> str:
    values = into.find_word({"VALUES", "SELECT"})
    if values + 1 >= len(into) or not _is_constant(into[values + 1 :]):
        return ""
    if into.get_word(values) == "VALUES":
        count = len(into.get_enclosed(values + 1).split())
    elif "SELECT" in into.words[:values]:  # an earlier arm or CTE in parentheses may read tables
        return ""
    else:
        count = len(into.split_spans(values, into.find_word({"FROM"}, values)))
    return f"INSERT {_normalize_spacing(into[:values])} VALUES ({', '.join([_MASK] * count)})"


def _normalize_spacing(tokens: Tokens) -> str:
    """Return the tokens' text with single spaces between them."""
    return " ".join(tokens.get_text(index, index + 1) for index in range(len(tokens)))


def _is_constant(tokens: Tokens) -> bool:
    """A word such as N or DAY may be a variable, and so counts only beside a literal."""
    words = tokens.words
    for index, word in enumerate(words):
        before = words[index - 1] if index else ""
        if word in ("E", "F", "D", "N", "YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"):
            if before not in (STRING, "TO") and not before[:1].isdigit():
                return False
        elif word not in _CONSTANT and not word[0].isdigit():
            is_alias = before in ("AS", STRING) or before[:1].isdigit()
            is_sequence = any(
                words[index + offset : index + offset + 2] == [".", "NEXTVAL"] for offset in (1, 3)
            )
            if not (is_sequence or (is_alias and (word == QUOTED or word.isidentifier()))):
                return False
    return True
