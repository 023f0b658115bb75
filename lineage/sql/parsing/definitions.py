"""Parses CREATE and ALTER statements."""

from lineage.analysis import TableKind
from lineage.sql.context import TableName
from lineage.sql.limits import SqlAnalysisError
from lineage.sql.parsing.expressions import parse_expression
from lineage.sql.parsing.queries import parse_query
from lineage.sql.parsing.state import ParseState
from lineage.sql.parsing.token_ranges import build_syntax_error, parse_table_name, require_closing_index
from lineage.sql.syntax import Create, CreateDefinition, Exchange, SelectItem, VirtualColumns
from lineage.sql.tokens import Tokens
from lineage.sql.vocabulary import CREATE_WORDS, TERADATA_COMPATIBLE_DIALECTS
from lineage.words import build_word_set

_VERBS = build_word_set("SELECT INSERT UPDATE DELETE MERGE WITH SEL INS UPD DEL")
_CONSTRAINTS = (("CONSTRAINT",), ("PRIMARY", "KEY"), ("FOREIGN", "KEY"), ("UNIQUE", "("), ("CHECK", "("))


def parse_create_header(tokens: Tokens) -> tuple[TableKind, TableName, int] | None:
    """Return the kind and name of a created table or view, and the index after the name."""
    index = tokens.skip_words(CREATE_WORDS)
    index += tokens.get_word(index) == "MATERIALIZED"
    word = tokens.get_word(index)
    if tokens.get_word(0) not in ("CREATE", "REPLACE") or word not in ("TABLE", "VIEW", "SNAPSHOT"):
        return None
    kind: TableKind = "table" if word == "TABLE" else "view"
    if word == "SNAPSHOT" or tokens.get_word(index - 1) == "MATERIALIZED":
        kind = "materialized view"
    if tokens.matches_at(index + 1, "LOG", "ON"):
        return None
    name, index = parse_table_name(
        tokens, index + (4 if tokens.matches_at(index + 1, "IF", "NOT", "EXISTS") else 1)
    )
    return (kind, name, index) if name else None


def parse_column_list(tokens: Tokens, index: int) -> list[str]:
    """Return the column names in the list of columns and constraints at `index`."""
    entries = tokens.split_list(index)
    return [
        part.get_name(0) for part in entries if not any(part.matches_at(0, *words) for words in _CONSTRAINTS)
    ]


def find_query_start(tokens: Tokens, index: int) -> int:
    """Return the index of the query after AS, or else `len(tokens)`. Skips `STORE AS (...)`."""
    while (index := tokens.find_word(("AS",), index) + 1) < len(tokens):
        if tokens.get_word(tokens.skip_words(("(",), index)) in ("SELECT", "SEL", "WITH", "LOCKING"):
            return index
    return len(tokens)


def parse_definition(tokens: Tokens) -> CreateDefinition | None:
    head = parse_create_header(tokens)
    if head is None:
        return None
    kind, name, index = head
    if (start := find_query_start(tokens, index)) == len(tokens):
        return None
    index += 3 if tokens.get_word(index) == "SHARING" else 0
    end = len(tokens)
    # WITH DATA ...
    if tokens.get_word(start) == "(" and tokens.get_word(tokens.find_closing_index(start) + 1) == "WITH":
        end = tokens.find_closing_index(start) + 1
    return CreateDefinition(name, kind, tuple(parse_column_list(tokens, index)), tokens[start:end])


def skip_locking_clause(state: ParseState, index: int) -> int:
    """Return the index after Teradata's LOCKING ROW FOR ACCESS."""
    is_locking = state.tokens.dialect in TERADATA_COMPATIBLE_DIALECTS and state.tokens.get_word(index) in (
        "LOCK",
        "LOCKING",
    )
    return state.tokens.find_word(_VERBS, index) if is_locking else index


def parse_create(state: ParseState, end: int) -> Create | VirtualColumns | None:
    tokens = state.tokens
    if head := parse_definition(tokens):
        start = tokens.starts.index(head.query.starts[0])
        query = parse_query(state, skip_locking_clause(state, start), start + len(head.query))
        return Create(head.name, "create" if head.kind == "table" else "view", head.columns, query)
    if (header := parse_create_header(tokens)) is None:
        return None
    kind, name, index = header
    if kind != "table":
        raise SqlAnalysisError("the view has no query")
    columns = _parse_virtual_columns(state, index, end) if tokens.get_word(index) == "(" else []
    return VirtualColumns(name, columns) if columns else None


def parse_alter(state: ParseState, index: int, end: int) -> Exchange | VirtualColumns | None:
    tokens = state.tokens
    name, index = parse_table_name(tokens, index)
    if name and tokens.get_word(index) == "EXCHANGE":
        partition = _parse_partition(tokens, index + 1, tokens.find_word(("WITH",), index))
        other, index = parse_table_name(tokens, tokens.find_word(("TABLE",), index) + 1)
        if other is None:
            raise build_syntax_error(tokens, min(index, end), "WITH TABLE")
        return Exchange(name, other, partition)
    if (
        name
        and tokens.get_word(index) == "DROP"
        and tokens.get_word(index + 1) in ("PARTITION", "SUBPARTITION")
    ):
        return Exchange(name, None, _parse_partition(tokens, index + 1, tokens.find_word(("UPDATE",), index)))
    columns = (
        _parse_virtual_columns(state, index + 1, end) if tokens.get_word(index) in ("ADD", "MODIFY") else []
    )
    return VirtualColumns(name, columns) if name and columns else None


def _parse_partition(tokens: Tokens, start: int, end: int) -> str:
    """Return `PARTITION name` or `PARTITION FOR (...)`, normalized for comparison."""
    return " ".join(tokens.get_text(index, index + 1) for index in range(start, end)).upper() or "PARTITION"


def _parse_virtual_columns(state: ParseState, start: int, end: int) -> list[SelectItem]:
    tokens, columns = state.tokens, []
    if tokens.get_word(start) == "(":
        start, end = start + 1, tokens.find_closing_index(start)
    for first, last in tokens.split_spans(start, end):
        index = tokens.find_word(("AS",), first, last)
        if tokens.matches_at(index, "AS", "(") and index < last and tokens.get_word(index - 1) != "STORE":
            columns.append(
                SelectItem(
                    parse_expression(state, index + 2, require_closing_index(tokens, index + 1)),
                    tokens.get_name(first),
                )
            )
    return columns
