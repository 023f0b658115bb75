"""Splits a SQL Server batch, which needs no semicolons, into its statements."""

from itertools import pairwise

from lineage.sql import Tokens, build_word_set

_STATEMENT_STARTS = build_word_set("""
    ; ALTER BEGIN BULK COMMIT CREATE DBCC DECLARE DELETE DROP ELSE END EXEC EXECUTE GO GRANT IF INSERT MERGE
    PRINT RAISERROR RETURN REVOKE ROLLBACK SELECT SET TRUNCATE UPDATE USE WAITFOR WHILE WITH
""")
_SEARCH_WORDS = frozenset((*_STATEMENT_STARTS, "CASE", "VALUES"))
_BEFORE_OPERAND = build_word_set(". @ ALL AS EXCEPT FOR INTERSECT THEN UNION")
# The keywords of which the first occurrence continues a statement with that verb.
_CONTINUATIONS = {
    "BULK": ("INSERT",),
    "INSERT": ("SELECT", "VALUES", "EXEC", "EXECUTE"),
    "UPDATE": ("SET",),
    "WITH": ("SELECT", "INSERT", "UPDATE", "DELETE", "MERGE"),
}
_STORED_CODE = build_word_set("PROC PROCEDURE FUNCTION TRIGGER")


def split_batch(batch: Tokens) -> list[Tokens]:
    """A keyword of control flow, such as BEGIN or IF with its condition, is a statement of its own."""
    starts, case_depth, index = [0], 0, -1
    verb = ""
    continuations: tuple[str, ...] = ()
    while (index := batch.find_word(_SEARCH_WORDS, index + 1)) < len(batch):
        word = batch.words[index]
        if word == "CASE" or case_depth:
            case_depth += (word == "CASE") - (word == "END")
        elif word in continuations:
            verb, continuations = (word, _CONTINUATIONS.get(word, ())) if verb == "WITH" else (verb, ())
        elif word == ";" or _starts_statement(batch, index, verb):
            starts += (index, index + 1) if word in (";", "GO") else (index,)
            verb, continuations = word, _CONTINUATIONS.get(word, ())
            if word in ("CREATE", "ALTER") and batch.get_word(index + 1) in _STORED_CODE:
                break
    statements = (batch[start:end] for start, end in pairwise((*starts, len(batch))) if start < end)
    return [statement for statement in statements if statement.words not in ([";"], ["GO"])]


def _starts_statement(batch: Tokens, index: int, verb: str) -> bool:
    """`verb` is that of the preceding statement, which the keyword at `index` may instead continue."""
    word, previous_word, next_word = (batch.get_word(index + offset) for offset in (0, -1, 1))
    if word == "VALUES" or previous_word in _BEFORE_OPERAND or next_word == "JOIN":
        return False
    if word == "GO":
        others = (other for other in (index - 1, index + 1) if 0 <= other < len(batch))
        return all(batch.get_line(other) != batch.get_line(index) for other in others)
    if word == "WITH":  # unless it is a table hint or the like
        return not index or (batch.is_name(index + 1) and batch.get_word(index + 2) in ("AS", "("))
    match verb:
        case "MERGE":
            return word == "END"
        case "GRANT" | "REVOKE":
            return previous_word not in (verb, ",")
        case "ALTER":
            return word != "SET" and previous_word != "ON" and next_word not in ("COLUMN", "CONSTRAINT")
        case "DROP":
            return not (word == "IF" and batch.get_word(index - 2) == "DROP")
    return True
