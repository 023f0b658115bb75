"""Gives graph patterns the meaning that they have in Neo4j.

LadybugDB's plain `*1..` repeats relationships and stops silently at 30. `* TRAIL` has Neo4j's meaning, but
lists every path. `* SHORTEST` visits each node once, so it is used wherever the result is the same.
"""

from collections.abc import Callable, Sequence
from itertools import combinations

from lineage.errors import HeadwaterError
from loaders.cypher_syntax import (
    CypherTerm,
    find_variables,
    render_terms,
    split_clauses,
    split_terms,
    walk_terms,
)
from loaders.embedded.hops import MAX_DEPTH, Hop, can_share_relationships, expand_bare_arrows, find_hops
from loaders.embedded.reachability import (
    needs_only_reachability,
    rewrite_between_distinct_nodes,
    rewrite_including_start,
    rewrite_with_last_step,
)

type RelationshipCounter = Callable[[str], int]  # takes types as written in a pattern, such as ":A|B"

_SHORTEST_MODES = {"shortestpath": "SHORTEST", "allshortestpaths": "ALL SHORTEST"}


def rewrite_patterns(
    terms: list[CypherTerm],
    count_relationships: RelationshipCounter,
    is_subquery: bool = False,
    is_existence_test: bool = False,
) -> None:
    """In place. `is_existence_test` means the body of EXISTS, where duplicates don't matter."""
    for index, term in enumerate(terms):
        if term.children and not _is_shortest_call(terms, index):
            is_test = term.text == "{" and terms[index - 1].text.upper() == "EXISTS"
            rewrite_patterns(term.children, count_relationships, True, is_test)
    expand_bare_arrows(terms)
    clauses = split_clauses(terms)
    bound_variables: set[str] = set()
    for index, clause in enumerate(clauses):
        if not clause:  # a WHERE whose condition has been moved or dropped
            continue
        later_clauses, variables = clauses[index + 1 :], find_variables(clause)
        where = later_clauses[0] if later_clauses and later_clauses[0][0].keyword == "WHERE" else []
        is_match = clause[0].keyword == "MATCH"
        is_optional = index > 0 and [term.keyword for term in clauses[index - 1]] == ["OPTIONAL"]
        _rewrite_shortest_calls(clause, where)
        hops = list(find_hops(clause))
        pairs = [pair for pair in combinations(hops, 2) if can_share_relationships(*pair)]
        if is_match:
            _reject_label_conjunctions(clause)
        is_alone = len(hops) == 1 and sum(term.text == "(" for term in clause) == 2
        for hop in (hop for hop in hops if hop.parts["length"]):
            overlapping = [other for pair in pairs if hop in pair for other in pair if other is not hop]
            if is_match and needs_only_reachability(hop, clause, later_clauses, is_existence_test):
                # A shortest path has no relationship into its start or out of its end.
                if all(
                    _is_continuation(hop, other) for other in overlapping
                ) and rewrite_between_distinct_nodes(hop, where):
                    pairs = [pair for pair in pairs if hop not in pair]
                    continue
                if not overlapping and rewrite_with_last_step(hop):
                    continue
                if (
                    is_alone
                    and not (is_optional or is_subquery)
                    and rewrite_including_start(hop, clauses, index, where, bound_variables)
                ):
                    continue
            if overlapping:
                hop.name_relationship()
            _rewrite_trail(hop, count_relationships)
        if is_match:
            _keep_relationships_distinct(pairs, clause, where)
        else:
            _reject_shared_relationships(pairs)
        bound_variables = set() if clause[0].keyword == "UNION" else bound_variables | variables
    terms[:] = [term for clause in clauses for term in clause]


def _is_shortest_call(terms: Sequence[CypherTerm], index: int) -> bool:
    return index > 0 and terms[index - 1].text.lower() in _SHORTEST_MODES


def _reject_label_conjunctions(clause: list[CypherTerm]) -> None:
    """LadybugDB reads `(n:A:B)` as either label."""
    for term in clause:
        if term.text == "(" and len(split_terms(term.children, ":")) > 2 and "|" not in str(term):
            raise HeadwaterError(f"A node has one label, so {str(term).strip()} matches nothing. Use `|`.")


def _rewrite_shortest_calls(clause: list[CypherTerm], where: list[CypherTerm]) -> None:
    for index, term in enumerate(clause):
        if term.text != "(" or not _is_shortest_call(clause, index):
            continue
        name = clause[index - 1]
        path_variable = clause[index - 3].text if index > 2 and clause[index - 2].text == "=" else ""
        for hop in find_hops(term.children):
            if {path_variable, hop.parts["variable"]} & {used.text for used in walk_terms(where)}:
                raise HeadwaterError(
                    f"The embedded store can't apply a WHERE condition on the path of {name.text}. "
                    "Filter by relationship type or inline properties, or ask Neo4j."
                )
            if hop.parts["length"]:
                lower, upper = hop.bounds
                hop.replace_text(
                    hop.render_pattern(
                        f"* {_SHORTEST_MODES[name.text.lower()]} {lower}..{upper or MAX_DEPTH}"
                    )
                )
        name.text = ""


def _rewrite_trail(hop: Hop, count_relationships: RelationshipCounter) -> None:
    """No trail is longer than the number of relationships. Each level of depth costs memory on a cycle."""
    lower, upper = hop.bounds
    if upper is None:
        upper = min(max(lower, 1, count_relationships(hop.parts["names"] or "")), MAX_DEPTH)
    hop.replace_text(hop.render_pattern(f"* TRAIL {lower}..{upper}"))


def _is_continuation(hop: Hop, other: Hop) -> bool:
    """Whether `other` is one relationship that precedes or follows `hop` in the same direction."""
    is_adjacent = abs(hop.position - other.position) == 1 and hop.pattern_index == other.pattern_index
    return is_adjacent and hop.is_directed and hop.arrows == other.arrows and not other.parts["length"]


def _keep_relationships_distinct(
    pairs: list[tuple[Hop, Hop]], clause: list[CypherTerm], where: list[CypherTerm]
) -> None:
    """In Neo4j, one MATCH binds a relationship once. In LadybugDB, `(a)-->(i)<--(b)` also gives b = a."""
    tests = []
    for pair in pairs:
        single, other = sorted(pair, key=lambda hop: bool(hop.parts["length"]))
        if single.parts["length"]:
            raise _build_shared_relationship_error(*pair)
        for hop in pair:
            if not hop.parts["length"]:
                hop.name_relationship()
                hop.replace_text(hop.render_pattern(""))
        tests.append(
            f"NOT list_contains(properties(rels({other.variable}), '_id'), id({single.variable}))"
            if other.parts["length"]
            else f"id({single.variable}) <> id({other.variable})"
        )
    if tests:
        conditions = [*tests, f"({render_terms(where[1:])})"] if where else tests
        clause.append(CypherTerm(f"WHERE {' AND '.join(conditions)}", "rewritten", " "))
        where.clear()


def _reject_shared_relationships(pairs: list[tuple[Hop, Hop]]) -> None:
    """A pattern in an expression has no WHERE to which a test could be added."""
    for first, second in pairs:
        if first.pattern_index == second.pattern_index:
            raise _build_shared_relationship_error(first, second)


def _build_shared_relationship_error(first: Hop, second: Hop) -> HeadwaterError:
    return HeadwaterError(
        f"The embedded store can't keep [{first.parts[0]}] and [{second.parts[0]}] from matching the same "
        "relationship, as Neo4j does within one pattern. Give each a MATCH of its own, or ask Neo4j."
    )
