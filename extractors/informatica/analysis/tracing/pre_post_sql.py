"""Rewrites pre SQL and post SQL for databases other than Oracle as statements that the tracer reads."""

import re
from collections.abc import Iterator

from extractors.informatica.analysis.tracing.batch_statements import split_batch
from extractors.informatica.analysis.tracing.batches import parse_assignments, substitute_variables
from lineage.sql import Tokens, build_word_set, tokenize
from lineage.sql.tokens import STRING

_SQL_SERVER_SYNTAX = re.compile(
    r"\b(?:BEGIN (?:TRAN|TRY)\b|SET NOCOUNT|DECLARE @|BULK INSERT|EXEC(?:UTE)? (?!IMMEDIATE)\S+(?: \. \S+)* "
    r"[^ (.;]|TRUNCATE TABLE \S+(?: \. \S+)* (?:INSERT|UPDATE|DELETE|MERGE|TRUNCATE)\b)|(?:^|; )USE |^IF "
)
_PLSQL_BLOCK = re.compile(r"(?:^|; )(?:BEGIN|DECLARE) .*; END(?: ;|$)")
_TRACED_VERBS = build_word_set("""
    ( / ALTER CALL CREATE DEL DELETE DROP EXEC EXECUTE INS INSERT LOCKING MERGE RENAME SEL SELECT TRUNCATE UPD
    UPDATE WITH
""")
# Statements that move no data. Any verb that is in neither set is reported.
_IGNORED_VERBS = build_word_set("""
    ANALYZE BEGIN BT CHECKPOINT COLLECT COMMENT COMMIT DATABASE DBCC DECLARE END ET FLUSH GENERATE GRANT GROOM
    LOCK OPTIMIZE PRINT RAISERROR REINDEX RELEASE REORG RETURN REVOKE ROLLBACK RUNSTATS SAVEPOINT SET START
    UNLOCK USE VACUUM WAITFOR
""")
_NESTED_STATEMENT_WORDS = build_word_set("( CALL DEL DELETE EXEC EXECUTE INS INSERT MERGE UPD UPDATE")
_CONDITIONS = build_word_set("IF ELSE WHILE")
_TRANSACTION_WORDS = build_word_set("TRAN TRANSACTION DISTRIBUTED")


def infer_database_type(code: str) -> str:
    """Return the database whose syntax `code` has, or ''. A connection variable does not tell it."""
    words = " ".join(tokenize(code, "odbc").words)
    if _SQL_SERVER_SYNTAX.search(words):
        return "Microsoft SQL Server"
    return "Oracle" if _PLSQL_BLOCK.search(words) else ""


def extract_statements(code: str, dialect: str) -> tuple[str, list[Tokens]]:
    """Return the statements of `code` that are traced, and those that may move data but are not."""
    tokens = tokenize(code, dialect)
    traced, untraced = [], []
    for statement in _iter_batch_statements(tokens) if dialect == "tsql" else tokens.split(";"):
        verb = statement.get_word(0)
        has_other_statement = statement.find_word(_NESTED_STATEMENT_WORDS) < len(statement)
        if (
            verb in _TRACED_VERBS
            or (verb == "LOCK" and has_other_statement)  # Teradata's LOCK ROW FOR ACCESS INSERT ...
            or statement.matches_at(0, "REPLACE", "VIEW")
        ):
            traced.append(statement.text)
        elif verb not in _IGNORED_VERBS or (verb == "BEGIN" and has_other_statement):
            untraced.append(statement)
    return ";\n".join(traced), untraced


def _iter_batch_statements(batch: Tokens) -> Iterator[Tokens]:
    """Yield the statements of every branch, with each variable replaced by the query that assigns it."""
    variables: dict[str, str] = {}
    conditional_blocks = [False]
    follows_condition = False
    for statement in split_batch(batch):
        verb, second_word = statement.get_word(0), statement.get_word(1)
        is_conditional = follows_condition or conditional_blocks[-1]
        follows_condition = verb in _CONDITIONS and "OBJECT_ID" not in statement.words
        if verb == "BEGIN" and second_word not in _TRANSACTION_WORDS:
            conditional_blocks.append(is_conditional or second_word == "CATCH")
        elif verb == "END" and len(conditional_blocks) > 1:
            conditional_blocks.pop()
        if verb in ("EXEC", "EXECUTE"):
            yield from _iter_executed_statements(statement)
        elif second_word == "@" and (verb in ("DECLARE", "SET") or statement.words[:4:3] == ["SELECT", "="]):
            variables |= parse_assignments(statement, variables)
        elif verb in _CONDITIONS or (verb, second_word) == ("UPDATE", "STATISTICS"):
            continue
        elif not (is_conditional and _empties_table(statement)):  # earlier rows may remain
            yield tokenize(substitute_variables(statement, variables), "tsql") if variables else statement


def _empties_table(statement: Tokens) -> bool:
    verb = statement.get_word(0)
    return verb in ("TRUNCATE", "DROP") or (
        verb == "DELETE" and {"WHERE", "JOIN"}.isdisjoint(statement.words)
    )


def _iter_executed_statements(statement: Tokens) -> Iterator[Tokens]:
    """Yield the statements of a literal that EXEC runs, or else the call without its arguments."""
    name_index = 4 if statement.words[1:4:2] == ["@", "="] else 1  # after the variable for the status
    name, end = statement.parse_dotted_name(name_index)
    while name and statement.matches_at(end, ".", "."):  # database..procedure
        name, end = statement.parse_dotted_name(name_index := end + 2)
    is_dynamic = name[-1:] == ("SP_EXECUTESQL",)
    if statement.words[1:] == ["(", STRING, ")"]:
        yield from _iter_batch_statements(tokenize(statement.get_string(2), "tsql"))
    elif is_dynamic and statement.get_word(end) == STRING:
        yield from _iter_batch_statements(tokenize(statement.get_string(end), "tsql"))
    elif name and not is_dynamic:
        yield tokenize(f"EXEC {statement.get_text(name_index, end)}", "tsql")
    else:
        yield statement
