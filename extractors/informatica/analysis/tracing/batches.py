"""Rewrites a SQL Server batch, which needs no semicolons, as the one query that produces its rows."""

from extractors.informatica.analysis.tracing.batch_statements import split_batch
from lineage.sql import Tokens, build_word_set, tokenize

_MAX_VALUE_LENGTH = 20_000  # a chain of variables may double the text at every step
_UNTRACED_STATEMENTS = build_word_set("BULK DELETE EXEC EXECUTE INSERT MERGE UPDATE")


def merge_batch(batch: Tokens) -> Tokens | None:
    """Return None if `batch` has no query, or a statement that may change what the query reads.

    A temporary table becomes a CTE, a variable becomes a subquery, and alternative queries become a UNION.
    """
    ctes, queries = [], []
    variables: dict[str, str] = {}
    for statement in (statements := split_batch(batch)):
        verb = statement.get_word(0)
        if verb in _UNTRACED_STATEMENTS or (
            verb == "WITH" and statement.find_word(_UNTRACED_STATEMENTS) < len(statement)
        ):
            return None
        if statement.get_word(1) == "@":
            variables |= parse_assignments(statement, variables)
        if verb not in ("SELECT", "WITH") or statement.words[1:4:2] == ["@", "="]:
            continue
        statement = tokenize(substitute_variables(statement, variables), batch.dialect)
        if (into := statement.find_word(("INTO",))) == len(statement):
            queries.append(statement.text)
        elif (name := statement.get_word(into + 1)).startswith("#"):
            ctes.append(f"{name} AS ({statement.apply_edits({into: '', into + 1: ''})})")
        else:
            return None
    text = " UNION ALL ".join(queries if "ELSE" in (s.get_word(0) for s in statements) else queries[:1])
    if ctes:
        has_ctes = text[:4].upper() == "WITH"
        text = f"WITH {', '.join(ctes)}{', ' + text[4:] if has_ctes else ' ' + text}"
    return tokenize(text, batch.dialect) if queries else None


def parse_assignments(statement: Tokens, variables: dict[str, str]) -> dict[str, str]:
    """Return the expression of each variable that a DECLARE, SET or SELECT takes from a table."""
    end = statement.find_word(("FROM",))
    assignments = {}
    for item in statement[1:end].split():
        if item.get_word(0) == "@" and (equals := item.find_word(("=",))) < len(item):
            value, clauses = (
                substitute_variables(part, variables) for part in (item[equals + 1 :], statement[end:])
            )
            if "FROM" in (text := f"(SELECT {value} {clauses})" if clauses else f"({value})").upper():
                assignments[item.get_word(1)] = text
    return assignments


def substitute_variables(tokens: Tokens, variables: dict[str, str]) -> str:
    edits: dict[int, str] = {}
    for index in tokens.iter_indexes(("@",)):
        if (value := variables.get(tokens.get_word(index + 1))) and len(value) <= _MAX_VALUE_LENGTH:
            edits |= {index: value, index + 1: ""}
    return tokens.apply_edits(edits) if tokens.words else ""
