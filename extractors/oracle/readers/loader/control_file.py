"""Rewrites each INTO TABLE clause as an INSERT whose bind variables are the data file's fields."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import NamedTuple

from extractors.oracle import rows
from extractors.oracle.readers.loader.syntax import Token, split_tokens, tokenize_control_file
from extractors.oracle.readers.script.reader import ScriptReader
from extractors.oracle.readers.script.variables import convert_placeholders
from extractors.raw_extract import RawTables
from lineage.identity import fold_identifier
from lineage.sql import build_word_set

_METHODS = build_word_set("APPEND INSERT REPLACE TRUNCATE")
_COMPARISONS = build_word_set("= != <> ^= ¬=")
_FILLERS = build_word_set("FILLER BOUNDFILLER")
_GENERATORS = build_word_set("CONSTANT EXPRESSION RECNUM SEQUENCE SYSDATE")
_COMPOSITES = build_word_set("OBJECT VARRAY TABLE")
# After these, a double-quoted string is a delimiter, a mask or a literal instead of a SQL expression.
_BEFORE_LITERAL = _COMPARISONS | build_word_set(
    "AND BY CONSTANT DATE DEFAULTIF ENCLOSED NULLIF TERMINATED TIMESTAMP ZONE"
)
_NAME = re.compile(r'"[^"]+"|[^\W\d][\w$#]*')


class _LoaderField(NamedTuple):
    name: str  # as written
    expression: str  # the column's value; empty for a filler
    is_in_file: bool = True


def read_control_file(origin: str, text: str) -> RawTables:
    reader, name = ScriptReader(), PureWindowsPath(origin).name
    read_loads(reader, name, text)
    return reader.finalize_tables(rows.SqlFile(name))


def read_loads(
    reader: ScriptReader, file_name: str, text: str, first_line: int = 1, data_file: str = ""
) -> None:
    """Add a statement per INTO TABLE clause of `text`. `data_file` replaces the first INFILE."""
    header, *clauses = split_tokens(tokenize_control_file(convert_placeholders(text), first_line), {"INTO"})
    files = [path.value for keyword, path in pairwise(header) if keyword.word in ("INFILE", "INDDN")]
    files = [data_file, *files[1:]] if data_file else files or [PureWindowsPath(file_name).stem + ".dat"]
    if not clauses:
        reader.add_unknown_statement(first_line)
    for clause in clauses:
        table, options = _parse_table_name(clause[1:])
        field_list = next((token.children for token in reversed(options) if token.children), ())
        fields = list(_iter_fields(field_list))
        line = clause[0].line if clause else first_line
        if not (table and any(field.expression for field in fields)):
            reader.add_unknown_statement(line)
            continue
        method = next((token.word for token in (*options, *header) if token.word in _METHODS), "")
        statement = rows.ScriptStatement(
            kind="load",
            text=_format_insert(table, fields, _format_condition(options, "WHEN"), method),
            data_files="\n".join((files == ["*"] and _find_lob_files(field_list)) or files),
            data_fields="\n".join(fold_identifier(field.name) for field in fields if field.is_in_file),
        )
        reader.add_statement_at(statement, line)


def _parse_table_name(tokens: Sequence[Token]) -> tuple[str, Sequence[Token]]:
    """Return the name at the start of `tokens`, whose quoted parts are separate tokens, and the rest."""
    name = ""
    for index, token in enumerate(tokens):
        if name and not (name.endswith(".") and "&" not in name) and not token.text.startswith("."):
            return name, tokens[index:]
        name += f'"{token.value}"' if token.is_quoted else token.text
    return name, ()


def _iter_fields(field_list: Sequence[Token]) -> Iterator[_LoaderField]:
    for name, *options in filter(None, split_tokens(field_list, {","})):
        words = [token.word for token in options]
        written = f'"{name.value}"' if name.is_quoted else name.text
        members = [
            member
            for token in options[-1:]
            if not _COMPOSITES.isdisjoint(words)
            for member in _iter_fields(token.children)
        ]
        if not _FILLERS.isdisjoint(words):
            yield _LoaderField(written, "")
        elif members:  # the column is built from the nested field list
            yield from (member._replace(expression="") for member in members)
            values = " || ".join(member.expression for member in members if member.expression)
            yield _LoaderField(written, values or "NULL", is_in_file=False)
        elif words and words[0] in _GENERATORS:
            yield _LoaderField(
                written, _find_sql_string(options) or _format_generator(options), is_in_file=False
            )
        elif path_fields := _find_path_fields(options):
            yield _LoaderField(written, " || ".join(f":{field}" for field in path_fields), is_in_file=False)
        else:
            value = _find_sql_string(options) or f":{written}"
            for keyword, default in (("DEFAULTIF", "0"), ("NULLIF", "NULL")):
                if condition := _format_condition(options, keyword, own_field=written):
                    value = f"CASE WHEN {condition} THEN {default} ELSE {value} END"
            yield _LoaderField(written, value)


def _find_sql_string(options: Sequence[Token]) -> str:
    previous_word = ""
    for token in options:
        if token.text.startswith('"') and previous_word not in _BEFORE_LITERAL:
            return re.sub(r'\\(["\\\'])', r"\1", token.value).strip()
        previous_word = previous_word if token.text == "(" else token.word
    return ""


def _find_path_fields(options: Sequence[Token]) -> list[str]:
    """Return the fields that name the file of a LOBFILE or BFILE column."""
    groups = (group for keyword, group in pairwise(options) if keyword.word in ("LOBFILE", "BFILE"))
    arguments = (argument for group in groups for argument in split_tokens(group.children, {","}))
    return [argument[0].text for argument in arguments if argument and argument[0].word != "CONSTANT"]


def _find_lob_files(field_list: Sequence[Token]) -> list[str]:
    """Return the path of each `LOBFILE (CONSTANT path)`. With inline data, these are the real input."""
    groups = (group.children for keyword, group in pairwise(field_list) if keyword.word == "LOBFILE")
    return [group[1].value for group in groups if len(group) > 1 and group[0].word == "CONSTANT"]


def _format_generator(options: Sequence[Token]) -> str:
    if options[0].word == "CONSTANT":
        return _format_literal(options[-1])
    return "SYSDATE" if options[0].word == "SYSDATE" else "ROWNUM"


def _format_literal(token: Token) -> str:
    return "' '" if token.word == "BLANKS" else "'" + token.value.replace("'", "''") + "'"


def _format_condition(options: Sequence[Token], keyword: str, own_field: str = "") -> str:
    """Return the comparisons after `keyword` as SQL, except those of byte positions and of `own_field`."""
    following = split_tokens(options, {keyword})[1:2]
    tokens = list(_flatten_comparisons(following[0])) if following else []
    comparisons = []
    for index in range(0, len(tokens) - 2, 4):
        field, operator, literal = tokens[index : index + 3]
        if operator.text not in _COMPARISONS or (index and tokens[index - 1].word != "AND"):
            break
        if _NAME.fullmatch(field.text) and field.word != own_field.upper():
            comparisons.append(
                f":{field.text} {'=' if operator.text == '=' else '<>'} {_format_literal(literal)}"
            )
    return " AND ".join(comparisons)


def _flatten_comparisons(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        is_comparison = any(child.text in _COMPARISONS for child in token.children)
        yield from token.children if is_comparison else (token,)


def _format_insert(table: str, fields: Sequence[_LoaderField], condition: str, method: str) -> str:
    columns = [field for field in fields if field.expression]
    return (
        f"TRUNCATE TABLE {table}; " * (method in ("REPLACE", "TRUNCATE"))
        + f"INSERT INTO {table} ({', '.join(field.name for field in columns)}) "
        + f"SELECT {', '.join(field.expression for field in columns)} FROM dual"
        + f" WHERE {condition}" * bool(condition)
    )
