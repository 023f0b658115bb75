"""Finds where a statement ends. Each result is the index after its last token."""

import re

from extractors.oracle.readers.script.keywords import NEVER_IN_PLSQL, START_KEYWORDS, STORED_CODE_KEYWORDS
from lineage.sql import build_word_set
from lineage.sql.parsing.token_ranges import ends_operand
from lineage.sql.tokens import QUOTED, STRING, UNCLOSED, Tokens
from lineage.sql.vocabulary import CREATE_WORDS

_AFTER_NAME = build_word_set(
    "( IS AS RETURN WRAPPED AUTHID ACCESSIBLE BEFORE AFTER INSTEAD FOR FORCE UNDER OID"
)
# What can only begin a statement, and so ends one that lacks its terminator.
_STATEMENT_STARTS = {
    "CREATE": "",
    "GRANT": "",
    "COMMIT": ";",
    "INSERT": "INTO",
    "MERGE": "INTO",
    "DELETE": "FROM",
}
_STATEMENT_STARTS |= {"ALTER": "TABLE", "DROP": "TABLE", "COMMENT": "ON", "UPDATE": "name SET"}
# These may also be names, so they begin something only after `_ENDING_GAP`.
_COMMAND_STARTS = build_word_set("PROMPT REM SPOOL SHOW WHENEVER EXEC EXECUTE BEGIN DECLARE EXIT QUIT @")
# A blank line, or a terminator in a comment, which is where DBMS_METADATA puts it if a view ends in one.
_ENDING_GAP = re.compile(r"[;\n][ \t]*\n")
_ENDING_WORDS = frozenset(_STATEMENT_STARTS) | _COMMAND_STARTS
_CLAUSE_WORDS = build_word_set("SELECT DISTINCT FROM JOIN ON WHERE BY HAVING INTO SET AS")
_NAME_STATEMENTS = build_word_set("AUDIT NOAUDIT EXPLAIN")
_STRUCTURE = build_word_set("; PROCEDURE FUNCTION PACKAGE BODY IS AS DECLARE TRIGGER BEGIN CASE END")


def parse_stored_code_header(tokens: Tokens) -> tuple[str, int] | None:
    """The type of the stored code that begins here, and the index of its name."""
    index = tokens.skip_words(CREATE_WORDS)
    kind = tokens.get_word(index)
    if tokens.get_word(0) == "ALTER" or (kind not in STORED_CODE_KEYWORDS and kind != "JAVA"):
        return None
    if tokens.get_word(index + 1) == "BODY":
        kind, index = f"{kind} BODY", index + 1
    index += 4 if tokens.matches_at(index + 1, "IF", "NOT", "EXISTS") else 1
    is_prose = (
        tokens.get_word(0) != "CREATE"
        and tokens.get_word(tokens.parse_dotted_name(index)[1]) not in _AFTER_NAME
    )
    return None if is_prose else (kind, index)


def is_wrapped(tokens: Tokens, name: int) -> bool:
    return tokens.get_word(tokens.parse_dotted_name(name)[1]) == "WRAPPED"


def find_sql_end(tokens: Tokens) -> int | None:
    words = tokens.words
    end = words.index(";") if ";" in words else len(words)
    head = words[:end]
    if ("FUNCTION" in head or "PROCEDURE" in head) and _has_with_routine(tokens, end):
        closings = (
            index for index in _list_top_level_semicolons(tokens) if not _is_routine_end(tokens, index)
        )
        return next(closings, None)
    if not _ENDING_WORDS.isdisjoint(head[1:]):
        # Privileges are named like statements, so the search starts at the grantee.
        start = tokens.find_word({"TO", "FROM"}, 0, end) if words[0] in ("GRANT", "REVOKE") else 0
        for index in () if words[0] in _NAME_STATEMENTS else tokens[:end].iter_indexes(_ENDING_WORDS):
            if (
                index > start
                and tokens.get_word(index + 1) != "OPTION"
                and _is_statement_start(tokens, index)
            ):
                return index
    return end if end < len(words) else None


def find_block_end(tokens: Tokens) -> int | None:
    """Find the end of PL/SQL that the next statement follows with no `/` in between."""
    outer = set(_list_top_level_semicolons(tokens))
    for index in tokens.iter_indexes({";"}):
        if index + 2 < len(tokens):
            following = tokens.get_word(index + 1)
            if following in NEVER_IN_PLSQL and tokens.is_name(index + 2):
                return index + 1
            if index in outer and (following in START_KEYWORDS or following == "/"):
                return index + 1
    return None


def find_unclosed_quote_end(tokens: Tokens, end: int, *, is_complete: bool) -> int | None:
    """Where in the source a statement ends whose quote was left open: at the next line that ends in `;`.

    A string may hold such lines too. But after an open quote, strings and code change places, so that
    words touch closing quotes, or the last quote never closes.
    """
    source, split_offset = tokens.source, None
    if source.find(";", 0, len(source) - 1) < 0:
        return None
    for index, word in enumerate(tokens.words[:end]):
        if word not in (STRING, QUOTED, UNCLOSED):
            continue
        start, after = tokens.get_span(index)
        if split_offset is None:
            split_offset = _find_line_ending_semicolon(source, start, after)
        is_broken = is_complete if word == UNCLOSED else source[after : after + 1].isalnum()
        if split_offset is not None and (is_broken or (word == QUOTED and "\n" in source[start:after])):
            return split_offset
    is_paired = tokens.words[:end].count("(") == tokens.words[:end].count(")")
    return None if is_paired or end == len(tokens) else split_offset


def _find_line_ending_semicolon(source: str, start: int, end: int) -> int | None:
    """Return the offset of the first semicolon that ends its line."""
    for line in source[start:end].split("\n")[:-1]:
        if (code := line.partition("--")[0].rstrip()).endswith(";"):
            return start + len(code) - 1
        start += len(line) + 1
    return None


def _is_statement_start(tokens: Tokens, index: int) -> bool:
    if tokens.words[index] in _COMMAND_STARTS:
        is_operand = tokens.words[index - 1] in _CLAUSE_WORDS or tokens.get_word(index + 1) in (",", "FROM")
        gap = _ENDING_GAP.search(tokens.source, tokens.ends[index - 1], tokens.starts[index])
        return bool(gap) and ends_operand(tokens, index - 1) and not is_operand
    second = _STATEMENT_STARTS.get(tokens.get_word(index))
    is_update = tokens.get_word(index) == "UPDATE" and tokens.get_word(index + 2) == "SET" != tokens.get_word(
        index + 1
    )
    begins_line = tokens.get_line(index) > tokens.get_line(index - 1)
    return begins_line and (is_update or second in ("", tokens.get_word(index + 1)))


def _has_with_routine(tokens: Tokens, end: int) -> bool:
    return any(
        tokens.get_word(index) == "WITH" and tokens.get_word(index + 1) in ("FUNCTION", "PROCEDURE")
        for index in range(end)
    )


def _is_routine_end(tokens: Tokens, semicolon: int) -> bool:
    following = tokens.get_word(semicolon + 1)
    is_closed = "END" in (tokens.get_word(semicolon - 1), tokens.get_word(semicolon - 2))
    return is_closed and (
        following in ("SELECT", "FUNCTION", "PROCEDURE", "") or following not in START_KEYWORDS
    )


def _list_top_level_semicolons(tokens: Tokens) -> list[int]:
    """List the semicolons outside every block. An entry of `opened` is True until its BEGIN is read."""
    semicolons: list[int] = []
    opened: list[bool] = []
    words, in_heading = tokens.words, False
    for index in tokens.iter_indexes(_STRUCTURE):
        word, before = words[index], words[index - 1] if index else ""
        if word == ";":
            in_heading = False
            if not opened:
                semicolons.append(index)
        elif before == ".":
            continue
        elif word in ("PROCEDURE", "FUNCTION", "PACKAGE") or (word, before) == ("BODY", "TYPE"):
            in_heading = True
        elif word in ("IS", "AS") and in_heading and before != "SELF":
            in_heading = False
            if tokens.get_word(index + 1) not in ("LANGUAGE", "EXTERNAL"):
                opened.append(True)
        elif (
            word == "DECLARE" or (word, before) == ("TRIGGER", "COMPOUND") or _is_timing_point(tokens, index)
        ):
            opened.append(True)
        elif word == "BEGIN" and opened and opened[-1]:
            opened[-1] = False
        elif word == "BEGIN" or (word == "CASE" and before != "END"):
            opened.append(False)
        elif word == "END" and opened and tokens.get_word(index + 1) not in ("IF", "LOOP"):
            opened.pop()
    return semicolons


def _is_timing_point(tokens: Tokens, index: int) -> bool:
    return tokens.words[index] == "IS" and (
        tokens.get_word(index - 1) == "STATEMENT" or tokens.matches_at(index - 2, "EACH", "ROW")
    )
