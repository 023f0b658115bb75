"""Builds the findings of the SQL analyzer."""

from collections.abc import Iterable

from lineage.analysis import Finding
from lineage.identity import TableRef
from lineage.sql.limits import format_excerpt

_ADD_DEFINITION_REMEDY = "Add the definition, from the dictionary or a CREATE script, to the sources."


def _format_tables(tables: Iterable[TableRef]) -> str:
    return ", ".join(sorted({table.id for table in tables}))


def build_unparsed_statement(text: str, cause: str, tables: frozenset[TableRef]) -> Finding:
    message = f'Only the tables of "{format_excerpt(text)}" are linked: {cause}.'
    return Finding(
        "unparsed SQL",
        message,
        "If it is valid, add its field links in a sheet.",
        tables=tables,
        code="unparsed-statement",
        subject=format_excerpt(text),
    )


def build_unparsed_expression(text: str, cause: str) -> Finding:
    message = f'The sources of "{format_excerpt(text)}" are assumed from the names in it: {cause}.'
    return Finding(
        "unparsed SQL",
        message,
        "Check its field links against the code.",
        code="unparsed-expression",
        subject=format_excerpt(text),
    )


def build_unresolved_name(text: str, tables: Iterable[TableRef]) -> Finding:
    message = f"{format_excerpt(text)} is not a known column, variable or function."
    remedy = "Check the name, and that the sources hold current definitions of its table or package."
    return Finding(
        "unresolved name",
        message,
        remedy,
        tables=frozenset(tables),
        code="unresolved-name",
        subject=format_excerpt(text),
    )


def build_unsubstituted_variable(table: TableRef) -> Finding:
    message = f"The name {table.id} contains a substitution variable that its file does not define."
    remedy = "DEFINE the variable in that file, or say which table it is under [same_tables]."
    return Finding(
        "unresolved name",
        message,
        remedy,
        "tables",
        frozenset((table,)),
        code="substitution-variable",
        subject=table.id,
    )


def build_ambiguous_column(text: str, tables: Iterable[TableRef]) -> Finding:
    tables = frozenset(tables)
    message = f"{text} may be a column of more than one source" + (
        f": {_format_tables(tables)}." if tables else "."
    )
    return Finding(
        "ambiguous column",
        message,
        "Qualify the column, or add the tables' definitions to the sources.",
        tables=tables,
        code="ambiguous-column",
        subject=text,
    )


def build_unknown_function(name: Iterable[str]) -> Finding:
    message = (
        f"The code of {'.'.join(name)} is not known, so its result is assumed to come from its arguments."
    )
    return Finding(
        "unknown function",
        message,
        "Add its code to the sources.",
        code="unknown-function",
        subject=".".join(name),
    )


def build_unexpanded_star(tables: Iterable[TableRef]) -> Finding:
    tables = frozenset(tables)
    message = f"Cannot expand *: no source defines {_format_tables(tables)}."
    return Finding(
        "missing definition",
        message,
        _ADD_DEFINITION_REMEDY,
        tables=tables,
        code="unexpanded-star",
        subject=_format_tables(tables),
    )


def build_undefined_target(table: TableRef) -> Finding:
    message = f"{table.id} is written by position, but no source defines its columns."
    return Finding(
        "missing definition",
        message,
        _ADD_DEFINITION_REMEDY,
        tables=frozenset((table,)),
        code="undefined-target",
        subject=table.id,
    )


def build_column_count_mismatch(table: TableRef, column_count: int, value_count: int) -> Finding:
    message = f"{column_count} columns of {table.id} are given {value_count} values, so they are not linked."
    remedy = "Check the statement, and that the definitions in the sources are current."
    return Finding(
        "column count", message, remedy, tables=frozenset((table,)), code="column-count", subject=table.id
    )


def build_set_operand_mismatch(tables: Iterable[TableRef]) -> Finding:
    message = "The queries of a UNION, INTERSECT or MINUS differ in their number of columns."
    remedy = "Check the statement, and that the definitions in the sources are current."
    return Finding(
        "column count",
        message,
        remedy,
        tables=frozenset(tables),
        code="set-operand-count",
        subject=_format_tables(tables),
    )


def build_unknown_record(text: str, table: TableRef) -> Finding:
    message = f"The fields of {format_excerpt(text)}, which is written to {table.id}, are not known."
    return Finding(
        "missing definition",
        message,
        "Add the record's type to the sources.",
        tables=frozenset((table,)),
        code="unknown-record",
        subject=format_excerpt(text),
    )
