"""Links the columns of a generic loader by name, if its column list is read from a dictionary at run time."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from lineage.analysis import StarCopy, Write
from lineage.column_lineage import ColumnLineage
from lineage.plsql.expressions.embedded import PLACEHOLDER_MARKER
from lineage.plsql.syntax.expressions import QUERY_WORDS
from lineage.sql import Context, Tokens, find_accessed_tables, parse_table_name, trace_query


def match_columns_by_name(
    tokens: Tokens,
    placeholders: Sequence[ColumnLineage],
    resolve_source: Callable[[str], str],
    context: Context,
) -> Write | None:
    """Return the write of an INSERT or MERGE whose column list is a placeholder.

    If the source has a placeholder too, `resolve_source` returns its table or parenthesized query, or "".
    """
    lists_columns = any(field.name == "COLUMN_NAME" for value in placeholders for field in value.sources)
    if not (lists_columns and tokens.get_word(0) in ("INSERT", "MERGE") and _has_unknown_column_list(tokens)):
        return None
    written, source = find_accessed_tables(tokens, context).written, _find_source(tokens)
    source = resolve_source(source) if PLACEHOLDER_MARKER in source else source
    if len(written) != 1 or not source:
        return None
    ((target, operation),) = written.items()
    if PLACEHOLDER_MARKER in target.id:
        return None
    rows = trace_query(f"SELECT * FROM {source}", context)
    names = [column.name for column in context.catalog.get_columns(target) if not column.virtual]
    values = {
        name: replace(value, assumed=True)
        for name in names or [name for name, _ in rows.columns]
        if (value := rows.get_column(name))
    }
    star = StarCopy(rows.unexpanded_tables, "position", tuple(name for name in names if name not in values))
    stars = (star,) if rows.unexpanded_tables else ()
    return Write(target, operation, values, rows.conditions, rows.tables, stars=stars)


def _has_unknown_column_list(tokens: Tokens) -> bool:
    """Whether the inserted columns, or else the select list, are one placeholder."""
    start = tokens.find_word(("INSERT",))
    index = tokens.find_word(("(", "SELECT"), start) + 1
    return PLACEHOLDER_MARKER in tokens.get_word(index) and tokens.get_word(index + 1) in (")", ",", "FROM")


def _find_source(tokens: Tokens) -> str:
    """Return the text of the only table or subquery that the statement reads, or ""."""
    start = tokens.find_word(("USING", "FROM")) + 1
    if tokens.get_word(start) in QUERY_WORDS:  # a template for a table name, with a caller's query in it
        return ""
    end = (
        tokens.find_closing_index(start) + 1
        if tokens.get_word(start) == "("
        else parse_table_name(tokens, start)[1]
    )
    if tokens.matches_at(start, "(", "SELECT") and PLACEHOLDER_MARKER in tokens.get_word(start + 2):
        return _find_source(tokens.get_enclosed(start))
    is_joined = tokens.get_word(tokens.find_word((",", "JOIN", "WHERE", "ON", "LOG"), end)) in (",", "JOIN")
    return "" if is_joined else tokens.get_text(start, min(end, len(tokens)))
