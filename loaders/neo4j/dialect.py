"""Cypher as the questions write it, made quicker for Neo4j."""

from loaders.cypher_syntax import (
    CypherTerm,
    find_name_lookup_variable,
    find_variables,
    iter_clauses_with_conditions,
    parse_terms,
    render_terms,
)
from loaders.cypher_text import require_read_only, strip_comments


def rewrite_for_neo4j(query: str) -> str:
    require_read_only(query)
    terms: list[CypherTerm] = []
    used_variables: set[str] = set()
    for clause, where in iter_clauses_with_conditions(parse_terms(strip_comments(query))):
        node = find_name_lookup_variable(where)
        # A subquery can't bind a variable again.
        if node and node not in used_variables and _matches_table_or_field(clause, node):
            terms += _split_label_union(clause, node, render_terms(where))
        else:
            terms += clause + where
        used_variables = set() if clause[0].keyword == "UNION" else used_variables | find_variables(clause)
    return "".join(map(str, terms))


def _matches_table_or_field(clause: list[CypherTerm], node: str) -> bool:
    """Whether `clause` is `MATCH (node:Table|Field)` or its OPTIONAL form."""
    pattern = [term.text.strip("`") for term in clause[-1].children]
    return [term.keyword for term in clause[:-1]] in (["MATCH"], ["OPTIONAL", "MATCH"]) and pattern in (
        [node, ":", "Table", "|", "Field"],
        [node, ":", "Field", "|", "Table"],
    )


def _split_label_union(clause: list[CypherTerm], node: str, where: str) -> list[CypherTerm]:
    """Given two labels, the planner reads every field. Given one, it finds a name through the indexes."""
    parts = (f"MATCH ({node}:{label}) {where} RETURN {node}" for label in ("`Table`", "Field"))
    return [
        *clause[:-2],
        CypherTerm(f"CALL () {{ {' UNION '.join(parts)} }}", "rewritten", clause[-2].indent),
    ]
