"""Classifies a file by its text: a SQL script whatever its name, or the output of a failed export."""

import re
from pathlib import PurePath

from extractors.oracle.readers.script.keywords import START_KEYWORDS, read_first_word
from extractors.oracle.readers.script.splitter import SqlPlusCommand, split_script
from lineage.sql import build_word_set

# Files of these types may quote SQL, or hold an outdated copy of it.
_EXCLUDED_SUFFIXES = build_word_set("""
    .md .markdown .rst .adoc .tex .rtf .htm .html .xml .json .yaml .yml .toml .ini .cfg .properties .csv .tsv
    .log .out .err .trc .bad .diff .patch .rej .orig .bak .old .swp .tmp
    .py .ipynb .java .groovy .scala .kt .cs .vb .js .ts .php .pl .rb .go .rs .c .h .cpp .pc .r .sas
    .bat .cmd .ps1 .mk .cypher .cql .hql
""")
_DOCUMENTATION_NAME = re.compile(r"(read_?me|change_?log|licen[cs]e)(?![^\W_])", re.IGNORECASE)
_SQL_KEYWORD = re.compile(
    r"create|insert|merge|update|delete|truncate|alter|drop|grant|comment|begin|package|procedure|function",
    re.IGNORECASE,
)

_NAME = r"""(?: (?:"[^"\n]+"|[\w$#&]+) (?:[.@]+ (?:"[^"\n]+"|[\w$#&]+))* )"""
_ALIAS = r"(?: \s+ \w+ )?"
# Enough of each statement's grammar to reject a sentence that begins with the same verb.
_STATEMENT_START = re.compile(
    rf"""
      CREATE \s+ OR \s+ REPLACE \s+ (?:(?:NON)?EDITIONABLE|(?:NO\s*)?FORCE|VIEW|PACKAGE|PROCEDURE|FUNCTION
                                      |TRIGGER|TYPE|PUBLIC|SYNONYM|EDITIONING|ANALYTIC|ATTRIBUTE) \b
    | CREATE \s+ (?:\w+\s+){{0,3}} (?:TABLE|VIEW|SYNONYM|LINK|TRIGGER) \s+ (?:IF\s+NOT\s+EXISTS\s+)?
      {_NAME} \s*
      (?: \( | AS \s* (?:\(|SELECT\b|WITH\b) | FOR \s+ {_NAME} \s* (?:;|/|$) | CONNECT \s+ TO \b
        | (?:BUILD|REFRESH|NOLOGGING|TABLESPACE|PARALLEL|COMPRESS|SHARING|BEQUEATH) \b
        | (?:BEFORE|AFTER|INSTEAD\s+OF) \s+ (?:INSERT|UPDATE|DELETE) \b )
    | (?: CREATE \s+ (?:\w+\s+)? )? (?:PACKAGE(?:\s+BODY)?|TYPE\s+BODY|PROCEDURE|FUNCTION) \s+ {_NAME} \s*
      (?: \( | (?:IS|AS|RETURN|AUTHID|WRAPPED) \b ) .* \b END \b
    | INSERT \s+ (?: INTO \s+ {_NAME} {_ALIAS} \s* (?: \( | (?:SELECT|WITH|VALUES) \b )
                   | (?:ALL|FIRST) \s+ (?:INTO|WHEN) \b )
    | MERGE \s+ INTO \s+ {_NAME} {_ALIAS} \s+ USING \b
    | UPDATE \s+ {_NAME} {_ALIAS} \s+ SET \s* (?: \( | {_NAME} \s* = )
    | CREATE \s+ (?:(?:UNIQUE|BITMAP)\s+)? INDEX \s+ {_NAME} \s+ ON \s+ {_NAME} {_ALIAS} \s* \(
    | (?:CREATE|ALTER) \s+ SEQUENCE \s+ {_NAME} \s*
      (?: $ | (?:START|INCREMENT|(?:NO)?(?:MINVALUE|MAXVALUE|CACHE|CYCLE|ORDER)) \b )
    | ALTER \s+ INDEX \s+ {_NAME} \s+ (?:REBUILD|RENAME|UNUSABLE) \b
    | (?:DROP|TRUNCATE) \s+ (?:TABLE|VIEW|INDEX|SEQUENCE) \s+ {_NAME} (?: \s* $ | \s+ (?:CASCADE|PURGE) \b )
    | DELETE \s+ FROM \s+ {_NAME} (?: \s* $ | {_ALIAS} \s+ WHERE \b )
    | GRANT \s+ (?:SELECT|INSERT|UPDATE|DELETE|EXECUTE|ALL) (?: \s* , \s* \w+ )* \s+ ON \s+ {_NAME} \s+ TO \b
    | ALTER \s+ TABLE \s+ {_NAME} \s+ (?:ADD|DROP|MODIFY|RENAME|EXCHANGE) \b
    | COMMENT \s+ ON \s+ (?:TABLE|COLUMN) \s+ {_NAME} \s+ IS \s* '
    | (?:DECLARE|BEGIN) \b .* ; \s* END \b
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
# Before the first statement, these mark another language, markup or a log.
_FOREIGN_LINE = re.compile(r"""^[\w.$]+\s*=|<<|"{3}|'{3}|```|^<[\w?!]|[{}]$|^\[?\d{4}-\d\d-\d\d[ T]\d\d:""")
# SQL*Plus's response to a statement marks the log of an installation, as opposed to spooled DDL.
_FEEDBACK_LINE = re.compile(r"[\w ]+ (?:created|merged|updated)\.")
_MAX_PROSE_RATIO = 0.25  # characters of other text per character of SQL

_COMMENT_OR_STRING = re.compile(r"--[^\n]*|/\*.*?(?:\*/|\Z)|('[^']*')", re.DOTALL)
_ERROR_LINE = re.compile(
    r"^[ \t]*(?:(?:SQL )?Error(?: report)?[ :-]*)?((?:ORA|TNS)-\d{5}|SP2-\d{4})\b(?!\s*[,)])", re.I | re.M
)
_SQLPLUS_REMARK = re.compile(r"^[ \t]*(?:REM(?:ARK)?|PRO(?:MPT)?)\b.*", re.IGNORECASE | re.MULTILINE)


def may_be_script(file_name: str) -> bool:
    """Whether `file_name` leaves it open that the file is a SQL script."""
    suffixes = [suffix.lower() for suffix in PurePath(file_name).suffixes if not suffix[1:].isdigit()]
    is_excluded = not _EXCLUDED_SUFFIXES.isdisjoint(suffixes[-1:]) or file_name.endswith("~")
    return not (is_excluded or _DOCUMENTATION_NAME.match(file_name))


def is_script(head: str, *, allow_title: bool) -> bool:
    """Whether `head` has statements that define or load something.

    With `allow_title`, lines of other text may precede the first statement, if `head` is mostly SQL.
    """
    if head.startswith("#!") or "\0" in head[:200] or not _SQL_KEYWORD.search(head):
        return False
    sql_length, prose_length, has_title = 0, 0, False
    for segment in split_script(head.replace("\r\n", "\n")):
        if not isinstance(segment, SqlPlusCommand):
            if _STATEMENT_START.match(text := _strip_comments(segment.tokens.text)):
                sql_length += len(text)
            elif segment.kind == "stored" and ";" in text:  # its END may lie beyond `head`
                sql_length += len(text) * text.upper().startswith("CREATE")
        elif _FEEDBACK_LINE.fullmatch(segment.argument) and not segment.name:
            return False
        elif not (segment.name or segment.argument.startswith("SQL>")):
            has_title |= not sql_length
            if not sql_length and (not allow_title or _FOREIGN_LINE.search(segment.argument)):
                return False
            prose_length += len(segment.argument)
    return sql_length > 0 and not (has_title and prose_length > _MAX_PROSE_RATIO * sql_length)


def find_error_line(text: str) -> str:
    """The line and code of the first ORA-, SP2- or TNS- error outside comments and strings, or ''."""
    if not any(prefix in text for prefix in ("ORA-", "SP2-", "TNS-")) or not _ERROR_LINE.search(text):
        return ""
    code = _COMMENT_OR_STRING.sub(lambda result: "\n" * result[0].count("\n"), _SQLPLUS_REMARK.sub("", text))
    if (error := _ERROR_LINE.search(code)) is None:
        return ""
    return f"line {code.count('\n', 0, error.start()) + 1}: Oracle wrote the error {error[1]} in place of SQL"


def is_blank_or_foreign(text: str) -> bool:
    """Whether `text` is white space, or begins with neither SQL nor SQL*Plus. Comments alone are neither."""
    if not text.strip(" \t\r\n\0\x1a\ufeff"):
        return True
    code = _strip_comments(text).strip()
    return bool(code) and read_first_word(code, 0) not in START_KEYWORDS | {"/", "#", "!", ";"}


def _strip_comments(text: str) -> str:
    return _COMMENT_OR_STRING.sub(lambda result: result[1] or " ", text)
