"""Reads one SQL file, statement by statement, as SQL*Plus would run it."""

from collections import defaultdict
from collections.abc import Callable, Container
from io import TextIOWrapper
from itertools import pairwise
from pathlib import PurePath
from typing import IO

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.readers.script import data, embedded_ddl, object_ddl, table_ddl, untraced
from extractors.oracle.readers.script.boundaries import parse_stored_code_header
from extractors.oracle.readers.script.copy_command import rewrite_copy_command
from extractors.oracle.readers.script.grants import record_grant
from extractors.oracle.readers.script.keywords import DML_KEYWORDS, NEVER_IN_PLSQL
from extractors.oracle.readers.script.scheduler_calls import evaluate_literal, read_scheduler_calls
from extractors.oracle.readers.script.schema_statements import (
    record_schema_statement,
    record_unapplied_statement,
)
from extractors.oracle.readers.script.session import OwnedName, ScriptSession
from extractors.oracle.readers.script.splitter import SplitStatement, SqlPlusCommand, split_script
from extractors.oracle.readers.script.variables import (
    CONNECTED_USER,
    SubstitutionVariables,
    convert_placeholders,
    normalize_placeholder_name,
    parse_script_call,
)
from extractors.oracle.secrets import without_secrets
from extractors.raw_extract import RawTables, Row
from lineage.errors import UnreadableInputError
from lineage.identity import fold_identifier
from lineage.sql import Tokens, build_word_set, tokenize
from lineage.sql.vocabulary import CREATE_WORDS

_CREATORS: dict[tuple[str, ...], Callable[[ScriptSession, Tokens, int], None]] = {
    ("VIEW",): object_ddl.create_view,
    ("MATERIALIZED", "VIEW"): object_ddl.create_view,
    ("SNAPSHOT",): object_ddl.create_view,
    ("SYNONYM",): object_ddl.create_synonym,
    ("DATABASE", "LINK"): object_ddl.create_link,
    ("DIRECTORY",): object_ddl.create_directory,
    ("ANALYTIC", "VIEW"): object_ddl.create_analytic_view,
    ("ATTRIBUTE", "DIMENSION"): object_ddl.create_attribute_dimension,
}
_SQL_INDICATORS = build_word_set("INTO SELECT FROM WHERE TABLE VIEW")
_NO_OPERAND = build_word_set(", ) || VALUES SELECT FROM WHERE AND OR SET INTO")
_INVISIBLE = "\0\x1a\ufeff"  # left by exports, by DOS, and by files that were joined
_ZERO_WIDTH = "\u200b\u2060\u00ad"  # left by web pages and word processors


def decode_script(origin: str, stream: IO[bytes]) -> str:
    text = TextIOWrapper(stream, "utf-8", errors="replace").read()
    if text.count("\0", 0, 200) > 2:
        raise UnreadableInputError(f"{origin}, line 1: it holds NUL bytes, so it is not a SQL script")
    for character in _INVISIBLE:
        text = text.replace(character, " ")
    for character in _ZERO_WIDTH:
        text = text.replace(character, "")
    return text


def read_script(origin: str, text: str) -> RawTables:
    reader = ScriptReader()
    reader.read_text(text)
    if reader.session.order == 1 and reader.last_query:
        query, names = object_ddl.read_query(reader.last_query)
        reader.session.add_row(without_secrets(rows.FileQuery(text=query, file_columns=names)))
    return reader.finalize_tables(rows.SqlFile(PurePath(origin).name))


class ScriptReader:
    def __init__(self) -> None:
        self.session = ScriptSession()
        self.variables = SubstitutionVariables(self.session)
        self.masked_rows: set[str] = set()  # the masked rows that have been kept
        # statements, by their masked text
        self.similar_statements: dict[tuple[str, str], list[int]] = defaultdict(list)
        self.links: set[str] = set()
        self.last_unknown = -1
        self.is_spooling_data = False
        self.has_exited = False
        self.last_query: Tokens | None = None

    def read_text(self, text: str, first_line: int = 1) -> None:
        text = data.blank_repeated_rows(data.blank_repeated_rows(convert_placeholders(text), ";"), "\n/\n")
        for segment in split_script(text, first_line):
            self.read_segment(segment)
        self.has_exited = False

    def define_placeholder(self, name: str, value: str, line: int) -> None:
        self.session.order, self.session.line = self.session.order + 1, line
        value = self.variables.substitute_values(convert_placeholders(value))
        self.variables.assign_variable(normalize_placeholder_name(name), value)

    def add_unknown_statement(self, line: int) -> None:
        self.add_statement_at(rows.ScriptStatement(kind="unknown"), line)

    def add_view_file(self, name: str, path: str, line: int) -> None:
        self.session.order, self.session.line = self.session.order + 1, line
        tokens = tokenize(self.variables.substitute_values(convert_placeholders(name)))
        owner, view_name = self.session.parse_name(tokens, 0)[0]
        self.session.add_row(
            rows.ViewFile(owner, view_name=view_name, path=self.variables.substitute_values(path))
        )

    def add_statement_at(self, row: rows.ScriptStatement, line: int) -> None:
        self.session.order, self.session.line = self.session.order + 1, line
        self._add_statement(row)

    def read_segment(self, segment: SqlPlusCommand | SplitStatement) -> None:
        self.session.order += 1
        if isinstance(segment, SqlPlusCommand):
            self.session.line = segment.line
            self.variables.record_secret_variables(f"{segment.name} {segment.argument}")
            self._read_command(segment.name, self.variables.substitute_values(segment.argument))
            return
        kind, tokens = segment
        self.session.line, text = tokens.get_line(), tokens.text
        self.variables.record_secret_variables(text)
        if (substituted := self.variables.substitute_values(text)) != text:
            tokens = tokenize(substituted, first_line=self.session.line)
        try:
            self._read_statement(SplitStatement(kind, tokens))
        except LookupError, ValueError:  # one malformed statement must not cost its file
            self._add_statement(rows.ScriptStatement(kind="unknown", text=_get_text_before_values(tokens)))

    def finalize_tables(self, file: rows.SqlFile) -> dict[str, list[Row]]:
        tables = self.session.tables
        statements, dropped = tables[rows.ScriptStatement.TABLE], set[int]()
        for (_, masked), (first, *others) in self.similar_statements.items():
            if len(others) >= data.DATA_ROW_THRESHOLD:
                statements[first] = without_secrets(replace(statements[first], text=masked))
                dropped.update(others)
        statements[:] = (row for position, row in enumerate(statements) if position not in dropped)
        tables[rows.DatabaseLink.TABLE] += (rows.DatabaseLink(db_link=link) for link in sorted(self.links))
        tables[rows.SecretVariable.TABLE] += map(rows.SecretVariable, sorted(self.variables.secret_names))
        if named_columns := object_ddl.list_named_columns(self.session):
            tables[rows.NamedColumn.TABLE] = list(named_columns)
        else:
            tables.pop(rows.NamedColumn.TABLE, None)
        tables[file.TABLE].append(file)
        return tables

    def _read_command(self, name: str, argument: str) -> None:
        words = argument.split()
        for row in untraced.list_command_statements(name, argument):
            self._add_statement(row)
        if name == "SPOOL":
            self.is_spooling_data = untraced.is_data_spool(argument)
        elif name == "EXECUTE" and words:
            tokens = tokenize(f"BEGIN {argument}", first_line=self.session.line)
            self._read_statement(
                SplitStatement(
                    "block", tokenize(f"{tokens.text.rstrip(';')}; END;", first_line=tokens.get_line())
                )
            )
        elif name in ("START", "GET") and words:
            self._add_statement(parse_script_call(argument))
        elif name in ("EXIT", "QUIT"):
            self.has_exited = not {"WHEN", "LOOP"} & set(argument.upper().split())  # unless it is PL/SQL's
        elif name == "CONNECT" and words:
            self.has_exited = False  # another script was appended to the file
            user = words[0].partition("/")[0].partition("@")[0].rstrip(";")
            user = user.partition("[")[2].rstrip("]") or user  # proxy[schema]
            self.variables.export_variable(CONNECTED_USER, fold_identifier(user))
            self.masked_rows.clear()
            self.session.schema = (
                fold_identifier(user) if user.strip('"').replace("$", "").isidentifier() else ""
            )
        elif name == "COPY" and (statement := rewrite_copy_command(argument)):
            self._read_statement(SplitStatement("sql", tokenize(statement, first_line=self.session.line)))
        elif name == "DEFINE":
            self.variables.define_variable(argument)
        elif name == "COLUMN":
            self.variables.read_column_command(words)
        elif name == "UNDEFINE" or (name == "ACCEPT" and words):
            for variable in words if name == "UNDEFINE" else words[:1]:
                self.variables.undefine_variable(variable)
        elif name == "SET":
            for setting, value in pairwise(words):
                if setting.upper() in ("DEF", "DEFINE", "SCAN"):
                    self.variables.set_prefix(value)
        elif name in ("", "COPY") and _SQL_INDICATORS.intersection(argument.upper().split()):
            if self.last_unknown != self.session.order - 1:
                self._add_statement(rows.ScriptStatement(kind="unknown"))
            self.last_unknown = self.session.order
        elif not name and any(word.isalpha() for word in words):
            record_unapplied_statement(self.session)

    def _read_statement(self, statement: SplitStatement) -> None:
        kind, tokens = statement
        if not (verb := tokens.get_word(0)):
            return
        if "@" in tokens.words and verb not in ("GRANT", "ALTER"):
            self.links.update(_find_database_links(tokens))
        if kind == "stored":
            self._read_stored_code(tokens)
        elif kind == "block":
            self._read_block(self.variables.replace_with_binds(tokens))
        elif kind == "unclosed":
            self._add_statement(rows.ScriptStatement(kind="unclosed", text=_get_text_before_values(tokens)))
        elif verb in DML_KEYWORDS or verb == "CALL":
            self._read_dml(self.variables.replace_with_binds(tokens))
        elif verb in ("SELECT", "WITH"):
            self.last_query = tokens
            if block := self.variables.build_assignment_block(tokens):
                self._add_statement(rows.ScriptStatement(kind="code", text=block))
            elif row := untraced.build_query_statement(tokens, is_spooled=self.is_spooling_data):
                self._add_statement(row)
        else:
            record_schema_statement(self.session, tokens)
            if self._read_ddl(tokens):
                self._add_statement(rows.ScriptStatement(kind="code", text=tokens.text))

    def _read_stored_code(self, tokens: Tokens) -> None:
        kind, index = parse_stored_code_header(tokens) or ("", 0)
        owner, name = self.session.parse_name(tokens, index)[0]
        if not name:
            self._add_statement(rows.ScriptStatement(kind="unknown"))
            return
        code = rows.DbaSource(owner, name=name, type=kind, text=tokens.text)
        self.session.replace_row(OwnedName(owner, f"{kind} {name}"), without_secrets(code))
        self._read_created_objects(tokens, owner="" if "&" in owner else owner)

    def _read_created_objects(self, code: Tokens, already_read: Container[str] = (), owner: str = "") -> None:
        """`owner` is that of stored code, whose dynamic DDL runs in its schema and not in the script's."""
        script_schema = self.session.schema
        for statement in embedded_ddl.iter_created_objects(code):
            runs_as_owner = owner and not embedded_ddl.reads_created_name(statement, owner)
            self.session.schema = owner if runs_as_owner else script_schema
            self.session.order, self.session.line = self.session.order + 1, statement.get_line()
            if parse_stored_code_header(statement):
                self._read_stored_code(statement)
            elif statement.text not in already_read:
                self._read_ddl(statement)
        self.session.schema = script_schema

    def _read_block(self, tokens: Tokens) -> None:
        text = data.mask_block_rows(tokens, self.masked_rows) if "INSERT" in tokens.words else tokens.text
        self._add_statement(rows.ScriptStatement(kind="code", text=text))
        literal_statements = set()
        for index in tokens.iter_indexes({"IMMEDIATE"}):
            literal = evaluate_literal(tokens[index + 1 : tokens.find_word({";"}, index)])
            for ddl in [literal] if literal else embedded_ddl.list_loop_drops(tokens, index):
                inner = tokenize(ddl)
                renames_table = "RENAME" in inner.words and "COLUMN" not in inner.words
                if renames_table:
                    record_unapplied_statement(self.session, "RENAME in EXECUTE IMMEDIATE")
                elif inner.get_word(0) in NEVER_IN_PLSQL:
                    record_schema_statement(self.session, inner)
                is_view_definition = "VIEW" in inner.words[:6] and inner.get_word(0) != "DROP"
                if not (is_view_definition or renames_table or "SESSION" in inner.words):
                    self._read_ddl(inner)
                    literal_statements.add(inner.text)
        read_scheduler_calls(self.session, tokens)
        self._read_created_objects(tokens, literal_statements)

    def _read_dml(self, tokens: Tokens) -> None:
        tokens = _remove_line_continuations(tokens)
        if data_rows := data.mask_constant_rows(tokens):
            for row in data_rows:
                if row not in self.masked_rows:
                    self.masked_rows.add(row)
                    self._add_statement(rows.ScriptStatement(kind="code", text=row))
            return
        text, key = data.mask_insert_values(tokens) or (tokens.text, data.mask_literals(tokens))
        if tokens.get_word(0) == "CALL":
            read_scheduler_calls(self.session, tokens)
        elif tokens.get_word(0) != "TRUNCATE":
            similar = self.similar_statements[self.session.schema, key]
            if len(similar) > data.DATA_ROW_THRESHOLD:
                return
            similar.append(len(self.session.tables[rows.ScriptStatement.TABLE]))
        self._add_statement(rows.ScriptStatement(kind="code", text=text))

    def _read_ddl(self, tokens: Tokens) -> bool:
        """Read DDL. Returns whether it moves rows as well."""
        session, verb, noun = self.session, tokens.get_word(0), tokens.get_word(1)
        if verb == "CREATE":
            return self._read_create(tokens)
        if verb == "ALTER" and noun == "TABLE":
            table_ddl.alter_table(session, tokens, 2)
            index = session.parse_name(tokens, 2)[1]
            drops_rows = any(tokens.matches_at(index, "DROP", part) for part in ("PARTITION", "SUBPARTITION"))
            return drops_rows or tokens.get_word(index) in ("EXCHANGE", "TRUNCATE")
        if verb == "ALTER" and noun == "SESSION" and "CURRENT_SCHEMA" in tokens.words:
            schema = tokens.get_name(tokens.find_index_after("CURRENT_SCHEMA", "="))
            self.masked_rows.clear()
            session.schema = "" if "&" in schema else schema
            self.variables.export_variable(CONNECTED_USER, schema)
        elif verb == "ALTER" and noun == "TRIGGER" and tokens.words[-1] in ("ENABLE", "DISABLE"):
            trigger = session.parse_name(tokens, 2)[0]
            session.replace_row(
                trigger,
                rows.DbaTrigger(trigger.owner, trigger_name=trigger.name, status=f"{tokens.words[-1]}D"),
            )
        elif verb == "DROP" and noun in ("TABLE", "VIEW", "MATERIALIZED"):
            owner, name = session.parse_name(tokens, 2 + (tokens.get_word(2) == "VIEW"))[0]
            session.add_row(rows.Alteration(owner, table_name=name, action="drop"))
        elif verb == "GRANT":
            record_grant(session, tokens)
        elif verb == "COMMENT" and noun == "ON":
            object_ddl.read_comment(session, tokens)
        elif verb == "RENAME" and tokens.get_word(2) == "TO" and tokens.is_name(3):
            change = rows.Alteration(session.schema, table_name=tokens.get_name(1), action="rename")
            session.add_row(replace(change, new_name=tokens.get_name(3)))
        return False

    def _read_create(self, tokens: Tokens) -> bool:
        index = tokens.skip_words(CREATE_WORDS)
        if tokens.get_word(index) == "TABLE":
            return table_ddl.create_table(self.session, tokens, index + 1)
        if "INDEX" in tokens.words[1:3]:
            object_ddl.read_index(self.session, tokens)
        for words, creator in _CREATORS.items():
            if tokens.matches_at(index, *words):
                creator(self.session, tokens, index + len(words))
        return False

    def _add_statement(self, row: rows.ScriptStatement) -> None:
        if self.has_exited and row.kind == "code":
            row = replace(row, kind="unreachable")
        self.session.add_row(without_secrets(row))


def _remove_line_continuations(tokens: Tokens) -> Tokens:
    """SQL*Plus drops a hyphen that ends a line. Other tools don't, so it goes only where it is no minus."""
    if "-\n" not in tokens.source:
        return tokens
    hyphens = [
        index
        for index, word in enumerate(tokens.words)
        if word == "-"
        and (tokens.get_word(index + 1) in _NO_OPERAND or tokens.get_word(index - 1) == "VALUES")
    ]
    return tokenize(tokens.apply_edits(dict.fromkeys(hyphens, " ")), first_line=tokens.get_line())


def _find_database_links(tokens: Tokens) -> set[str]:
    indexes = (index for index in tokens.iter_indexes({"@"}) if tokens.is_name(index + 1))
    return {".".join(tokens.parse_dotted_name(index + 1)[0]).upper() for index in indexes}


def _get_text_before_values(tokens: Tokens) -> str:
    """What can be kept of a statement with an open quote. Its quotes go, since they can't be paired."""
    if tokens.get_word(0) not in DML_KEYWORDS and not {"TABLE", "VIEW", "BEGIN"} & {*tokens.words}:
        return ""
    return (
        tokens.get_text(0, tokens.find_word({"VALUES"}))
        if "SELECT" not in tokens.text.upper()
        else tokens.text
    )
