"""Finds the tables, views, synonyms and code that PL/SQL creates with dynamic SQL whose text is constant."""

import re
from collections.abc import Iterator

from extractors.oracle.readers.script.boundaries import parse_stored_code_header
from extractors.oracle.readers.script.scheduler_calls import evaluate_literal
from lineage.sql import Tokens, parse_table_name, tokenize
from lineage.sql.parsing.definitions import parse_create_header
from lineage.sql.tokens import STRING

_EXPRESSION_ENDS = (";", ",", ")")
_DICTIONARY_LOOP = re.compile(
    r"(?is)FOR\s+(\w+)\s+IN\s*\(\s*SELECT\b[^;']*?\bFROM\s+USER_\w+(?:\s+\w+)?\s+WHERE\b([^;]*?)\)\s*LOOP\b"
)


def iter_created_objects(code: Tokens) -> Iterator[Tokens]:
    """Yield the statements in strings of `code` that create an object that has lineage, or add columns."""
    for index in code.iter_indexes((STRING,)):
        if (
            code.get_string(index).lstrip()[:6].upper() not in ("CREATE", "ALTER ")
            or code.get_word(index - 1) == "||"
        ):
            continue
        if code.get_word(index - 2) == "PUT_LINE" or not (text := _evaluate_statement(code, index)):
            continue
        statement = tokenize(text, first_line=code.get_line(index))
        if (header := parse_create_header(statement)) and header[0] != "materialized view":
            has_columns = statement.get_word(header[2]) == "(" and statement.find_closing_index(
                header[2]
            ) < len(statement)
            if has_columns or {"AS", "SELECT", "FROM"} <= {*statement.words}:
                yield statement
        elif statement.matches_at(0, "ALTER", "TABLE"):
            if statement.get_word(parse_table_name(statement, 2)[1]) == "ADD":
                yield statement
        elif "SYNONYM" in statement.words[1:5]:
            if "FOR" in statement.words[:-1]:
                yield statement
        elif parse_stored_code_header(statement) and "END" in statement.words[-3:]:
            yield statement


def list_loop_drops(code: Tokens, index: int) -> list[str]:
    """Return the DROP statements that IMMEDIATE at `index` runs for the names which its loop lists.

    The loop is like `FOR r IN (SELECT ... FROM user_tables WHERE table_name IN ('A', 'B'))`.
    """
    if not (code.matches_at(index + 1, STRING, "||") and code.get_word(index + 4) == "."):
        return []
    prefix, record, column = code.get_string(index + 1), code.words[index + 3], code.get_word(index + 5)
    if not re.fullmatch(r"(?i)\s*DROP(?:\s+\w+){1,2}\s+", prefix) or not column.endswith("_NAME"):
        return []
    loops = [loop for loop in _DICTIONARY_LOOP.finditer(code.get_text(0, index)) if loop[1].upper() == record]
    if not loops or re.search(r"(?i)\b(?:OR|NOT)\b", condition := loops[-1][2]):
        return []
    names = re.search(
        rf"(?i)\b{re.escape(column)}\s*(?:=\s*('\w+')(?!\s*\|)|IN\s*\(([\s\w',]+)\))", condition
    )
    return [prefix + name for name in re.findall(r"'(\w+)'", names[1] or names[2])] if names else []


def reads_created_name(statement: Tokens, owner: str) -> bool:
    """Whether `statement` creates `t` from `owner.t`, which it can do only in another schema."""
    if not (header := parse_create_header(statement)):
        return False
    sources = (
        parse_table_name(statement, index + 1)[0] for index in statement.iter_indexes(("FROM", "JOIN"))
    )
    return any(
        source and not source.link and (source.schema, source.name) == (owner, header[1].name)
        for source in sources
    )


def _evaluate_statement(code: Tokens, start: int) -> str | None:
    """Return the value of the expression at `start`, with what `v := v || ...;` appends right after it."""
    end = code.find_word(_EXPRESSION_ENDS, start)
    operands = code[start:end].split("||")
    variable = code.get_word(start - 2) if code.get_word(start - 1) == ":=" else ""
    while variable and code.matches_at(end, ";", variable, ":=", variable, "||"):
        start, end = end + 5, code.find_word((";",), end + 1)
        operands += code[start:end].split("||")
    values = [
        evaluate_literal(operand)
        if len(operand) > 1 or not operand.is_name(0)
        else _find_constant(code, operand.words[0])
        for operand in operands
    ]
    return None if None in values else "".join(filter(None, values))


def _find_constant(code: Tokens, name: str) -> str | None:
    """Return the literal with which `name` is declared, if it is declared once and never assigned."""
    uses = [(code.get_word(index + 1), index) for index in code.iter_indexes((name,))]
    declarations = [
        index for word, index in uses if word in ("CONSTANT", "VARCHAR2", "VARCHAR", "CHAR", "IN")
    ]
    is_assigned = any(word == ":=" or code.get_word(index - 1) == "INTO" for word, index in uses)
    if is_assigned or len(declarations) != 1 or code.get_word(declarations[0] - 1) in ("(", ","):
        return None
    end = code.find_word((";",), declarations[0])
    start = code.find_word((":=", "DEFAULT"), declarations[0], end) + 1
    return evaluate_literal(code[start:end]) if start < end else None
