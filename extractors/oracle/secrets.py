"""Which columns of the raw tables may hold a password."""

import re
from collections import defaultdict
from pathlib import PureWindowsPath

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.raw_extract import Row
from extractors.readers.secrets import (
    Evidence,
    SecretSymbol,
    classify_name,
    redact_shell_command,
    redact_text,
    split_words,
)
from extractors.redaction import ExtractRedactor, mentions_any_name

_CODE = ("text", "query", "file_query", "data_default", "what", "job_action", "program_action")
_PROSE = ("comments", "additional_info", "location")
_EXPRESSIONS = (
    "expression",
    "measure_expression",
    "meas_expression",
    "where_clause",
    "condition",
    "directory_path",
)
_SQL_COLUMNS = {
    row_type: columns
    for row_type in rows.RAW_TABLES
    if (columns := [name for name in row_type.__struct_fields__ if name in (*_CODE, *_EXPRESSIONS)])
}
_SQLPLUS_SCOPE = "@"  # the `package` of substitution variables, which no PL/SQL name matches
_PLSQL_TYPES = ("PLSQL_BLOCK", "STORED_PROCEDURE", "CHAIN")


def without_secrets[R: Row](row: R) -> R:
    kind = getattr(row, "job_type", None) or getattr(row, "program_type", None)
    clean = redact_shell_command if kind and kind not in _PLSQL_TYPES else redact_text
    changes = {name: clean(text) for name in (*_CODE, *_PROSE) if (text := getattr(row, name, ""))}
    return replace(row, **changes) if changes else row


def redact_extract(redactor: ExtractRedactor) -> None:
    """Mask the secrets that column lists and other program units reveal."""
    if redactor.extract.has_table(rows.SqlFile):
        _redact_script_variables(redactor)
    code_names = {symbol.name for symbol in redactor.new_symbols if symbol.package != _SQLPLUS_SCOPE}
    if redactor.new_symbols and not mentions_any_name(redactor.extract, code_names):
        return
    if redactor.mentions_secret(rows.TableColumn):
        _redact_secret_columns(redactor)
    for row_type, columns in _SQL_COLUMNS.items():
        redactor.redact_columns(row_type, *columns)


def _redact_script_variables(redactor: ExtractRedactor) -> None:
    """Remove the arguments and DEFINE values that any script uses as passwords."""
    context, own_name = redactor.context, redactor.extract.unpack_rows(rows.SqlFile)[0].name
    for variable in redactor.extract.unpack_rows(rows.SecretVariable):
        context.found_symbols.add(_build_variable_symbol(own_name, variable.name))

    if not context.known_symbols:
        return
    assignments = [
        *(
            (_build_variable_symbol("", row.name), row.known_value)
            for row in redactor.extract.unpack_rows(rows.ScriptVariable)
        ),
        *(
            (_build_variable_symbol(row.text, str(position)), value)
            for row in redactor.extract.unpack_rows(rows.ScriptStatement)
            for position, value in enumerate(row.list_arguments(), 1)
        ),
    ]
    secret_values = set()
    for symbol, value in assignments:
        if value and symbol in context.known_symbols.get(symbol.name, ()):
            if names := re.findall(r"&(\w+)", value.upper()):  # the value comes from a further file
                context.found_symbols.update(_build_variable_symbol(own_name, name) for name in names)
            else:
                secret_values.add(value)

    def redact_call(row: rows.ScriptStatement) -> rows.ScriptStatement:
        values = (
            rows.UNKNOWN_ARGUMENT if value in secret_values else value for value in row.arguments.split()
        )
        return replace(row, arguments=" ".join(values))

    if secret_values:
        redactor.update_rows(rows.ScriptStatement, redact_call)
        redactor.update_rows(
            rows.ScriptVariable, lambda row: replace(row, value="") if row.value in secret_values else row
        )


def _build_variable_symbol(script_path: str, variable: str) -> SecretSymbol:
    """An argument's symbol is named by one word of its script's name, since extracts are searched by word."""
    if not variable.isdecimal():
        return SecretSymbol("variable", variable, _SQLPLUS_SCOPE)
    stem = PureWindowsPath(script_path).stem.upper()
    word = max(sorted(split_words(stem)), key=len, default=stem)
    return SecretSymbol("parameter", word, _SQLPLUS_SCOPE, int(variable[:9]))


def _redact_secret_columns(redactor: ExtractRedactor) -> None:
    columns_by_table = defaultdict(list)
    for column in sorted(
        redactor.extract.unpack_rows(rows.TableColumn), key=lambda row: row.column_id.zfill(9)
    ):
        if column.hidden_column != "YES":
            columns_by_table[column.owner, column.table_name].append(column.column_name)
    secret_tables = {key: names for key, names in columns_by_table.items() if any(map(classify_name, names))}

    def redact_query(owner: str, name: str, query: str) -> str:
        if not query or (owner, name) not in secret_tables:
            return query
        head = "(" + ", ".join(f'"{column}"' for column in secret_tables[owner, name]) + ") AS "
        return redact_text(head + query, redactor.context).removeprefix(head)

    redactor.update_rows(
        rows.DbaView, lambda row: replace(row, text=redact_query(row.owner, row.view_name, row.text))
    )
    redactor.update_rows(
        rows.MaterializedView,
        lambda row: replace(row, query=redact_query(row.owner, row.mview_name, row.query)),
    )
    redactor.update_rows(
        rows.DbaTable,
        lambda row: replace(row, file_query=redact_query(row.owner, row.table_name, row.file_query)),
    )
    redactor.update_rows(
        rows.TableColumn,
        lambda row: replace(
            row, data_default=redactor.redact_text(row.data_default, classify_name(row.column_name))
        ),
    )
    for table in redactor.extract.unpack_rows(rows.DbaTable):  # for an INSERT without a column list
        for position, name in enumerate(secret_tables.get((table.owner, table.table_name), ())):
            if classify_name(name) is Evidence.STRONG:
                redactor.context.found_symbols.add(
                    SecretSymbol("column", table.table_name, position=position)
                )
