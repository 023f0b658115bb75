"""Dynamic DDL that moves rows or creates code."""

from typing import cast

from lineage.identity import join_name_parts
from lineage.plsql.abstract_values.data import UNSET
from lineage.plsql.expressions.substitution import Substitution
from lineage.plsql.program_index.effects import build_unresolved_findings
from lineage.plsql.program_index.summaries import SummaryRequest
from lineage.plsql.results import CodeKind, StoredCode
from lineage.plsql.statements.frame import Frame
from lineage.sql import Tokens, parse_table_name
from lineage.sql.parsing.definitions import parse_create_header, parse_definition
from lineage.sql.vocabulary import CREATE_WORDS

_CODE_WORDS = ("PACKAGE", "PROCEDURE", "FUNCTION", "TRIGGER")


def rewrite_rename(tokens: Tokens) -> str:
    """Return the CREATE TABLE AS that has the lineage of a table's rename, or "" for another statement."""
    start = 2 if tokens.matches_at(0, "ALTER", "TABLE") else 1 if tokens.get_word(0) == "RENAME" else 0
    old, end = parse_table_name(tokens, start)
    keywords = ("RENAME", "TO") if start == 2 else ("TO",)
    if not (start and old and tokens.matches_at(end, *keywords) and tokens.is_name(end + len(keywords))):
        return ""
    schema = tokens.get_text(start, start + 1) if old.schema else ""
    new = join_name_parts(schema, tokens.get_text(end + len(keywords), end + len(keywords) + 1))
    return f"CREATE TABLE {new} AS SELECT * FROM {tokens.get_text(start, end)}"


def rewrite_exchange_table(tokens: Tokens) -> str:
    """Return the empty copy that equals CREATE TABLE ... FOR EXCHANGE, or "" for another statement."""
    if tokens.get_word(0) != "CREATE" or not (header := parse_create_header(tokens)):
        return ""
    start = tokens.find_index_after("FOR", "EXCHANGE", "WITH", "TABLE")
    source, end = parse_table_name(tokens, start)
    return (
        f"{tokens.get_text(0, header[2])} AS SELECT * FROM {tokens.get_text(start, end)} WHERE 1 = 0"
        if source
        else ""
    )


def is_declared_view(tokens: Tokens, frame: Frame) -> bool:
    """Whether `tokens` create a view whose definition is declared, and so has its own job.

    Later statements then see that definition, instead of one that `frame` has created before.
    """
    if not (view := parse_definition(tokens)) or view.kind != "view":
        return False
    declared = frame.context.catalog.find_definition(frame.context.resolve_created_table(view.name))
    if declared is None or declared.kind != "view":
        return False
    if is_declared := declared.query.rpartition("\n--")[0] == view.query.text:  # a digest follows the query
        frame.record_created_table(frame.context.resolve_table(view.name), [])
    return is_declared


def parse_created_code(tokens: Tokens, frame: Frame) -> StoredCode | None:
    index = tokens.skip_words(CREATE_WORDS)
    if tokens.get_word(0) != "CREATE" or tokens.get_word(index) not in _CODE_WORDS:
        return None
    is_body = tokens.get_word(index + 1) == "BODY"
    name, _ = parse_table_name(tokens, index + 1 + is_body)
    if name is None:
        return None
    kind = cast(CodeKind, tokens.get_word(index).lower() + " body" * is_body)
    return StoredCode(frame.scope.unit.namespace.replace_schema(name.schema), name.name, kind, tokens.text)


def trace_created_code(code: StoredCode, frame: Frame) -> None:
    """Record the writes of `code` as the creator's, unless `code` is declared and so has its own jobs."""
    if frame.program_index.is_declared(code):
        return
    unit, substitution = frame.program_index.get_unit(code), Substitution(lambda _: UNSET)
    for subprogram in filter(None, (*unit.routines, unit.initialization)):
        summary = frame.program_index.get_summary(SummaryRequest(subprogram))
        for effect in summary.effects.values():
            if effect.origin is None or effect.caller_inputs:
                frame.record_write(effect.key, substitution.substitute_write(effect.write))
        for job in summary.calls:
            frame.record_call(job, is_step=False)
        for finding in (
            *summary.findings,
            *build_unresolved_findings(summary.unresolved_statements.values()),
        ):
            frame.record_finding(finding)
