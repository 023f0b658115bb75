"""Rewrites that change no row, with which LadybugDB reads only what a question about one name needs."""

from itertools import pairwise

from loaders.cypher_syntax import (
    CypherTerm,
    find_name_lookup_variable,
    iter_clauses_with_conditions,
    render_terms,
    split_terms,
)


def add_planner_hints(terms: list[CypherTerm]) -> str:
    """Return the text of `terms`. A query that looks up no name is left to the planner."""
    clauses = list(iter_clauses_with_conditions(terms))
    if not any(find_name_lookup_variable(where) for _, where in clauses):
        return render_terms(terms)
    parts: list[str] = []
    found_nodes: set[str] = set()  # variables in scope whose node was found by name or key, and is not null
    for (clause, where), (following, _) in pairwise([*clauses, ([CypherTerm("")], [])]):
        text, condition = "".join(map(str, clause)), "".join(map(str, where))
        keywords = [term.keyword for term in clause[:2]]
        if "MATCH" in keywords and (node := find_name_lookup_variable(where)):
            # The planner otherwise estimates that a name matches a tenth of all nodes, and plans full scans.
            condition = f" WHERE {_format_one_row_test(node)} AND ({render_terms(where[1:])})"
            found_nodes.update([node] * (keywords[0] == "MATCH"))
        elif keywords == ["OPTIONAL", "MATCH"]:
            text = _split_key_lookup(clause, f"keyed_{len(parts)}") or text
            first_node = next((render_terms(term.children) for term in clause if term.text == "("), "")
            if first_node in found_nodes:
                # The estimate grows with each clause, until a pattern is expanded from every node.
                text = f" WITH * WHERE {_format_one_row_test(first_node)}{text}"
        elif keywords[0] == "MATCH" and len(clause) == 2 and not where and _is_key_lookup(clause[1]):
            # Without this estimate of one row, what follows reads all relationships of its type.
            variable = clause[1].children[0]
            if variable.kind == "word" and following[0].keyword in ("OPTIONAL", "WITH"):
                condition = f" WHERE {_format_one_row_test(variable.text)}"
                found_nodes.add(variable.text)
        elif keywords[0] in ("WITH", "UNION"):
            items = split_terms(clause[1 + (keywords[-1] == "DISTINCT") :], ",")
            found_nodes &= set(map(render_terms, items))
        parts.append(text + condition)
    return "".join(parts)


def _format_one_row_test(node: str) -> str:
    """The planner estimates that one row passes a test of a primary key."""
    return f"{node}.id = {node}.id"


def _is_key_lookup(node: CypherTerm) -> bool:
    """Whether `node` has a label and ends with `{id: variable}`."""
    if node.text != "(" or len(split_terms(node.children, ":")) < 2:
        return False
    properties = node.children[-1].children
    return [term.text for term in properties[:-1]] == ["id", ":"] and properties[-1].kind == "word"


def _split_key_lookup(clause: list[CypherTerm], variable: str) -> str:
    """Only a node in a clause of its own is looked up by its key. Otherwise all of its label are read."""
    if len(clause) < 5 or not _is_key_lookup(clause[2]) or clause[3].text not in ("-", "<"):
        return ""
    node = render_terms(clause[2].children)
    if not node.startswith(":") or "|" in node:
        return ""
    rest = "".join(map(str, clause[3:]))
    return f"{clause[0].indent}OPTIONAL MATCH ({variable}{node}) OPTIONAL MATCH ({variable}){rest}"
