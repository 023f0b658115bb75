"""Signs of a failed or shrunken export, found without analyzing its code."""

import re
from collections.abc import Iterator

from extractors.inputs import InputContents
from extractors.oracle.readers.script import detection
from extractors.oracle.rows import SchemaStatement, ScriptStatement, SqlFile
from extractors.packing import unpack_column
from extractors.raw_extract import RawExtract, RawTables
from lineage.errors import UnreadableInputError

CODE_TABLES = ("DBA_SOURCE", "HEADWATER_STATEMENTS")
# A write with the start of its text. An INSERT of VALUES counts too: in PL/SQL it may copy a cursor's row.
# Each alternative starts with its verb, not with `\b`, so that the search skips to it.
_WRITE = re.compile(
    r"(?:insert(?<!\winsert)\s+(?:/\*[^/]*/\s*)?(?:into|all|first)|create(?<!\wcreate)\s+table"
    r"|merge(?<!\wmerge)\s+(?:/\*[^/]*/\s*)?into|update(?<!\wupdate)(?=\s+\S+\s+(?:\w+\s+)?set\b))\s[^;]{0,300}"
)
_READ = re.compile(r"\b(?:select|using)\b")


def inspect_script(origin: str, text: str, tables: RawTables) -> InputContents:
    """Raises `UnreadableInputError` if `text` has an error message and no recognized statement."""
    error_line = detection.find_error_line(text)
    rows = (row for name, table in tables.items() if name != SqlFile.TABLE for row in table)
    if not all(map(_is_unrecognized_statement, rows)):
        return InputContents(error_line=error_line)
    if error_line:
        raise UnreadableInputError(f"{origin}, {error_line}.")
    return InputContents(is_blank_or_foreign=detection.is_blank_or_foreign(text))


def iter_code_writes(extract: RawExtract) -> Iterator[str]:
    for table in CODE_TABLES:
        for text in map(str.lower, unpack_column(extract.tables.get(table, b""), "TEXT")):
            if table == "DBA_SOURCE" or _READ.search(text):  # a script's literal rows are no lineage
                yield from _WRITE.findall(text)


def _is_unrecognized_statement(row: object) -> bool:
    match row:
        case ScriptStatement(kind="unknown") | SchemaStatement(action="unapplied"):
            return True
    return False
