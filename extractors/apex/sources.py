"""The data set behind a region, a chart's series, a map's layer or a list of values."""

import re

from extractors.apex.calls import ApiCall
from extractors.bi.lexicals import replace_lexicals
from extractors.bi.model import Connection, DataSet, Problem, SqlSource
from lineage.sql import tokenize

_QUERY_START = re.compile(r"(?:\s|\(|--[^\n]*\n|/\*.*?\*/)*+(?:SELECT|WITH)\b", re.IGNORECASE | re.DOTALL)
_SUBSTITUTION = re.compile(r"&([A-Za-z_][\w$#]*)(?:!\w+)?\.")
_SQL_ARGUMENTS = ("plug_source", "source", "data_source", "layer_source", "lov_query", "lov")
_TYPE_ARGUMENTS = ("query_type", "data_source_type", "source_type", "plug_source_type")
_QUERY_REGION_TYPE = re.compile(r"SQL|QUERY|NATIVE_I[RG]$|TABFORM|CALENDAR|LIST_VIEW|TREE|CARDS")


def build_data_set(call: ApiCall, name: str, connection: Connection) -> DataSet | None:
    """Return None if `call` reads no rows of its own."""
    source_type, text = call.get_argument(*_TYPE_ARGUMENTS), call.get_argument(*_SQL_ARGUMENTS)
    table = call.get_argument("query_table", "table_name")
    problem = ""
    if call.get_argument("location") in ("WEB_SOURCE", "REMOTE"):
        text, problem = "", "reads a REST service"
    elif table and (source_type == "TABLE" or not text):
        qualifier = f'"{owner}".' if (owner := call.get_argument("query_owner", "table_owner")) else ""
        condition = call.get_argument("query_where", "where_clause")
        text = f'SELECT * FROM {qualifier}"{table}"' + (f" WHERE {condition}" if condition else "")
    elif "FUNC" in source_type and re.search("SQL|QUERY", source_type):
        text, is_complete = _extract_query(text)
        problem = "" if is_complete else "builds its query at run time"
    elif not _QUERY_START.match(text):
        # Exports before release 5 build the query in a variable.
        if not (text.isidentifier() and _QUERY_REGION_TYPE.search(source_type)):
            return None
        text, problem = "", "has a query that is not in the call itself"
    return build_query_data_set(name, text, connection, problem)


def build_query_data_set(name: str, text: str, connection: Connection, problem: str = "") -> DataSet:
    text = (
        _SUBSTITUTION.sub(r":\1", text.replace('"#OWNER#".', "").replace("#OWNER#.", "")).strip().rstrip(";")
    )
    message = f"{name} {problem}, so its sources may be missing."
    return DataSet(
        name,
        (SqlSource(connection, text),) if text else (),
        problems=(Problem(name, message, hides_tables=True),) if problem else (),
    )


def _extract_query(function_body: str) -> tuple[str, bool]:
    """Return the first query that the body builds from literals, and whether it has no other part."""
    tokens = tokenize(function_body)
    literals = list(tokens.iter_indexes({"'"}))
    start = next((index for index in literals if _QUERY_START.match(tokens.get_string(index))), None)
    if start is None:
        return "", False
    parts = tokens[start : tokens.find_word({";"}, start)].split("||")
    texts = [
        part.get_string(0) if part.words == ["'"] else " " if "CHR" in part.words else "&value "
        for part in parts
    ]
    return replace_lexicals("".join(texts), r"&(value) ")[0].replace(":value", "NULL "), len(parts) == len(
        literals
    )
