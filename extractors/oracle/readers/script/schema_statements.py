"""DDL that adds no lineage, but that `headwater check` must apply or report as unchecked."""

from extractors.oracle import rows
from extractors.oracle.readers.script.session import ScriptSession
from lineage.sql import Tokens, build_word_set
from lineage.sql.vocabulary import CREATE_WORDS

_DROPPED_TYPES = (
    *("PACKAGE BODY", "TYPE BODY", "DATABASE LINK"),
    *("PACKAGE", "TYPE", "PROCEDURE", "FUNCTION", "TRIGGER", "SYNONYM", "SEQUENCE"),
)
# To create one of these cannot make existing code fail.
_ADDITIVE_TYPES = build_word_set("""
    INDEX UNIQUE BITMAP USER ROLE TABLESPACE BIGFILE SMALLFILE PROFILE CONTEXT CLUSTER DIMENSION HIERARCHY
    VIEW MATERIALIZED SNAPSHOT SYNONYM DATABASE DIRECTORY ANALYTIC ATTRIBUTE TABLE
""")
_HARMLESS_VERBS = build_word_set("GRANT COMMENT ANALYZE AUDIT NOAUDIT EXPLAIN LOCK SAVEPOINT PURGE ASSOCIATE")
_HARMLESS_TABLE_ACTIONS = build_word_set("""
    ADD MODIFY RENAME EXCHANGE TRUNCATE MOVE SHRINK SPLIT MERGE COALESCE COMPRESS NOCOMPRESS LOGGING NOLOGGING
    PARALLEL NOPARALLEL CACHE NOCACHE PCTFREE INITRANS STORAGE ENABLE ALLOCATE DEALLOCATE INMEMORY NO LOCATION
    DEFAULT
""")


def record_schema_statement(session: ScriptSession, tokens: Tokens) -> None:
    if (verb := tokens.get_word(0)) in _HARMLESS_VERBS:
        return
    index = tokens.skip_words(CREATE_WORDS) if verb == "CREATE" else tokens.skip_words({"PUBLIC"}, 1)
    if verb == "CREATE" and tokens.get_word(index) == "SEQUENCE":
        owner, name = session.parse_name(tokens, index + 1)[0]
        session.add_row(
            rows.SchemaStatement(owner, action="create", object_type="SEQUENCE", object_name=name)
        )
        return
    object_types = (item for item in _DROPPED_TYPES if tokens.matches_at(index, *item.split()))
    if verb == "DROP" and (object_type := next(object_types, "")):
        name_index = index + len(object_type.split())
        owner, name = session.parse_name(tokens, name_index)[0]
        if object_type == "DATABASE LINK":  # its dots separate a domain, not a schema
            owner, name = (
                session.schema,
                tokens.get_name(name_index + 2 * tokens.matches_at(name_index, "IF", "EXISTS")),
            )
        owner = "PUBLIC" if tokens.get_word(1) == "PUBLIC" else owner
        session.add_row(rows.SchemaStatement(owner, action="drop", object_type=object_type, object_name=name))
    elif not _is_applied_or_harmless(session, tokens, index):
        record_unapplied_statement(session, " ".join(word for word in tokens.words[:2] if word.isalpha()))


def record_unapplied_statement(session: ScriptSession, keywords: str = "") -> None:
    """Only `keywords` are kept of the statement, since the rest may hold a password."""
    session.add_row(rows.SchemaStatement(action="unapplied", object_type=keywords))


def _is_applied_or_harmless(session: ScriptSession, tokens: Tokens, index: int) -> bool:
    verb, object_word = tokens.get_word(0), tokens.get_word(index)
    if verb == "CREATE":
        return object_word in _ADDITIVE_TYPES
    if verb == "DROP":
        return object_word in ("TABLE", "VIEW", "MATERIALIZED", "INDEX")
    if verb == "RENAME":
        return tokens.get_word(2) == "TO"
    if verb == "ALTER" and object_word == "TABLE":
        return _is_table_action_known(tokens[session.parse_name(tokens, 2)[1] :])
    if verb == "ALTER":
        return (
            object_word in ("SESSION", "INDEX") or "COMPILE" in tokens.words or tokens.words[-1] == "ENABLE"
        )
    return False


def _is_table_action_known(action: Tokens) -> bool:
    first, second = action.get_word(0), action.get_word(1)
    if first == "DROP":
        return second in ("COLUMN", "(", "CONSTRAINT", "PRIMARY", "UNIQUE", "UNUSED")
    if first == "RENAME":
        return second in ("TO", "COLUMN", "CONSTRAINT", "PARTITION", "SUBPARTITION")
    if first == "DISABLE":
        return second != "ALL"  # ALL TRIGGERS
    return (
        first in _HARMLESS_TABLE_ACTIONS and (len(action) > 1 or first not in ("ADD", "MODIFY"))
    ) or action.matches_at(0, "SET", "UNUSED")
