"""Variable-length patterns of which only the ends matter. `* SHORTEST` visits each node once for them."""

import re

from lineage.model import RELATIONSHIPS
from loaders.cypher_syntax import (
    CypherTerm,
    find_calls,
    find_variables,
    render_terms,
    split_conjuncts,
    walk_terms,
)
from loaders.embedded.hops import MAX_DEPTH, Hop, get_candidate_frames, get_labels

_COUNTING_AGGREGATES = {"count", "sum", "avg", "collect", "count_if", "histogram"}
_COUNTING_AGGREGATES |= {"percentilecont", "percentiledisc"}


def needs_only_reachability(
    hop: Hop, clause: list[CypherTerm], later_clauses: list[list[CypherTerm]], is_existence_test: bool
) -> bool:
    """Whether the result depends only on which nodes are connected, and on their shortest distance."""
    if hop.parts["variable"]:
        return False
    scope = [term for term in clause if term.text != hop.path_variable]
    for following in later_clauses:
        scope += following
        if following and following[0].keyword in ("WITH", "RETURN"):
            return _ignores_duplicates(following) and _uses_only_distance(hop.path_variable, scope, following)
    return is_existence_test and not hop.path_variable


def _ignores_duplicates(projection: list[CypherTerm]) -> bool:
    has_aggregate = False
    for name, arguments in find_calls(projection):
        is_distinct = any(term.keyword == "DISTINCT" for term in arguments.children[:1])
        if name.text.lower() in _COUNTING_AGGREGATES and not is_distinct:
            return False
        has_aggregate |= is_distinct or name.text.lower() in ("min", "max")
    return has_aggregate or any(term.keyword == "DISTINCT" for term in projection[1:2])


def _uses_only_distance(path_variable: str, scope: list[CypherTerm], projection: list[CypherTerm]) -> bool:
    if not path_variable:
        return True
    distance_count = sum(
        name.text.lower() == "min"
        and "".join(render_terms(arguments.children).lower().split()) == f"length({path_variable.lower()})"
        for name, arguments in find_calls(projection)
    )
    use_count = sum(term.text.strip("`") == path_variable.strip("`") for term in walk_terms(scope))
    return use_count == distance_count and not any(term.text == "*" for term in projection[1:3])


def rewrite_between_distinct_nodes(hop: Hop, where: list[CypherTerm]) -> bool:
    """SHORTEST never returns to its start, so alone it serves where the ends of `hop` can't be one node."""
    lower, upper = hop.bounds
    if lower > 1 or upper in (0, 1):
        return False
    if not get_labels(hop.left).isdisjoint(get_labels(hop.right)) and not _remove_inequality(hop, where):
        return False
    hop.replace_text(hop.render_pattern(f"* SHORTEST 1..{upper or MAX_DEPTH}"))
    return True


def rewrite_with_last_step(hop: Hop) -> bool:
    """Follow SHORTEST with one more relationship, which may close a cycle."""
    lower, upper = hop.bounds
    direct = [RELATIONSHIPS[frame] for frame in get_candidate_frames(hop)]
    if lower != 1 or upper in (0, 1):
        return False
    if not hop.is_directed or any(declaration.start == declaration.end for declaration in direct):
        return False  # the extra step could reuse a relationship, and would miss a self-loop
    last_length = "*0..1" if direct else ""
    search = hop.render_pattern(f"* SHORTEST 1..{(upper or MAX_DEPTH) - 1}")
    hop.replace_text(f"{search}{hop.arrows[1]}(){hop.arrows[0]}{hop.render_pattern(last_length)}")
    return True


def rewrite_including_start(
    hop: Hop, clauses: list[list[CypherTerm]], index: int, where: list[CypherTerm], bound_variables: set[str]
) -> bool:
    """Replace `clauses[index]`, a MATCH of only `hop`, with a search that also returns its start.

    That is `*0..`. One more relationship makes it `*1..`, self-loops included.
    """
    lower, upper = hop.bounds
    if lower > 1 or upper in (0, 1) or not hop.is_directed:
        return False
    conjuncts = split_conjuncts(where)

    def is_selected(node: re.Match[str]) -> bool:
        variable = node["variable"].strip("`")
        is_filtered = any(find_variables(conjunct) == {variable} for conjunct in conjuncts)
        return bool(node["properties"]) or variable in bound_variables or is_filtered

    near, far, (tail, head) = hop.left, hop.right, hop.arrows
    if is_selected(far) and not is_selected(near):
        near, far, (tail, head) = far, near, ("<-", "-") if head == "->" else ("-", "->")
    path, searches, reached, last = (f"reach_{index}_{name}" for name in ("path", "searches", "node", "last"))
    start, end = near["variable"] or f"reach_{index}_start", far["variable"] or f"reach_{index}_end"
    early = [terms for terms in conjuncts if end.strip("`") not in find_variables(terms)]
    late = [f"({render_terms(terms)})" for terms in conjuncts if terms not in early]
    search = hop.render_pattern(f"* SHORTEST 1..{(upper or MAX_DEPTH) - lower}")
    node = last if lower else end
    late += [
        f"{key.format(node)} = CASE WHEN {searches} THEN {key.format(reached)} ELSE {key.format(start)} END"
        for key in ("{}.id", "label({})")
    ]
    last_step = f"({last}){tail}{hop.render_pattern('')}{head}" if lower else ""
    text = (
        f"MATCH {_render_node(near, start)} {'WHERE ' * bool(early)}{' AND '.join(map(render_terms, early))} "
        f"UNWIND [false, true] AS {searches} "
        f"OPTIONAL MATCH {path} = ({start}){tail}{search}{head}({reached}) WHERE {searches} "
        f"MATCH {last_step}{_render_node(far, end)} WHERE {' AND '.join(late)}"
    )
    clauses[index][:] = [CypherTerm(text, "rewritten", clauses[index][0].indent)]
    where.clear()
    projection = next(c for c in clauses[index + 1 :] if c and c[0].keyword in ("WITH", "RETURN"))
    for name, arguments in find_calls(projection):
        if name.text.lower() == "length" and render_terms(arguments.children) == hop.path_variable:
            name.text = ""
            arguments.children = [
                CypherTerm(f"CASE WHEN {searches} THEN length({path}) ELSE 0 END + {lower}")
            ]
    return True


def _render_node(node: re.Match[str], variable: str) -> str:
    return f"({variable}{node['names'] or ''}{node['properties'] or ''})"


def _remove_inequality(hop: Hop, where: list[CypherTerm]) -> bool:
    """Whether WHERE requires the hop's ends to differ. SHORTEST implies that, so the test is dropped."""
    left, right = hop.left["variable"], hop.right["variable"]
    tests = {f"{a}{key}<>{b}{key}" for a, b in ((left, right), (right, left)) for key in ("", ".id")}
    conjuncts = split_conjuncts(where)
    remaining = [terms for terms in conjuncts if "".join(render_terms(terms).split()) not in tests]
    if len(remaining) == len(conjuncts):
        return False
    del where[bool(remaining) :]
    for index, terms in enumerate(remaining):
        where += [CypherTerm("AND", "keyword", " ")] * bool(index) + terms
    return True
