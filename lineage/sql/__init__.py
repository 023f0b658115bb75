"""The SQL analyzer shared by all extractors. Its entry points are in `trace.py`.

Each accepts text or `Tokens`. Parsing is cached per `Tokens` object, so keep the slice to trace it again.
Invalid SQL raises no exception: it adds a finding to `context.findings`, and its tables are still linked.
"""

from lineage.sql.context import Argument, Call, Context, Name, Query, StatementResult, TableName
from lineage.sql.literals import is_query, mask_literals
from lineage.sql.parsing.definitions import find_query_start
from lineage.sql.parsing.token_ranges import find_keyword, parse_table_name
from lineage.sql.predicates import PredicateAnalyzer, infer_filter_requirement
from lineage.sql.tables import AccessedTables
from lineage.sql.tokens import Tokens, tokenize
from lineage.sql.trace import (
    extend_recursion_limit,
    find_accessed_tables,
    infer_columns,
    list_selected_names,
    trace_expression,
    trace_outcome,
    trace_query,
    trace_statement,
    trace_view,
)
from lineage.words import build_word_set

__all__ = [
    "AccessedTables",
    "Argument",
    "Call",
    "Context",
    "Name",
    "PredicateAnalyzer",
    "Query",
    "StatementResult",
    "TableName",
    "Tokens",
    "build_word_set",
    "extend_recursion_limit",
    "find_accessed_tables",
    "find_keyword",
    "find_query_start",
    "infer_columns",
    "infer_filter_requirement",
    "is_query",
    "list_selected_names",
    "mask_literals",
    "parse_table_name",
    "tokenize",
    "trace_expression",
    "trace_outcome",
    "trace_query",
    "trace_statement",
    "trace_view",
]
