"""Cypher as written for Neo4j, rewritten to give the same rows in LadybugDB, with a good plan."""

import re
from itertools import pairwise

from loaders.cypher_syntax import CypherTerm, parse_terms, render_terms, split_clauses, split_terms
from loaders.cypher_text import TOKEN, require_read_only, strip_comments
from loaders.embedded.expressions import rewrite_expressions
from loaders.embedded.hops import MAX_DEPTH as MAX_DEPTH
from loaders.embedded.patterns import RelationshipCounter, rewrite_patterns
from loaders.embedded.planner_hints import add_planner_hints


def rewrite_for_ladybug(query: str, count_relationships: RelationshipCounter = lambda _: MAX_DEPTH) -> str:
    require_read_only(query)
    # Comments are dropped, so that what runs is exactly what was checked.
    text = TOKEN.sub(_quote_label, strip_comments(query)).strip().removesuffix(";")
    terms = parse_terms(text)
    rewrite_patterns(terms, count_relationships)
    terms = parse_terms(add_planner_hints(parse_terms(render_terms(terms))))
    rewrite_expressions(terms)
    _allow_inner_sorts(terms)
    return render_terms(terms)


def split_union(query: str) -> list[str]:
    """Return the parts of a UNION ALL, or `query` alone. LadybugDB would interleave the parts' rows."""
    first, *others = split_terms(parse_terms(query), "UNION") if "UNION" in query.upper() else [[]]
    if not others or any([term.text.upper() for term in part[:1]] != ["ALL"] for part in others):
        return [query]
    prefix = "EXPLAIN " * (first[0].text.upper() == "EXPLAIN")
    return [render_terms(first), *(prefix + render_terms(part[1:]) for part in others)]


def _allow_inner_sorts(terms: list[CypherTerm]) -> None:
    """LadybugDB requires SKIP or LIMIT after the ORDER BY of a WITH."""
    for clause, following in pairwise(split_clauses(terms)):
        if clause[0].keyword == "ORDER" and following[0].keyword not in ("SKIP", "LIMIT", "UNION"):
            following[0].indent = f" SKIP 0{following[0].indent or ' '}"


def _quote_label(token: re.Match[str]) -> str:
    """`Table` is the one name of the model that is a keyword in LadybugDB."""
    return "`Table`" if token["word"] == "Table" else token[0]
