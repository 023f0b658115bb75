"""A Cypher query as a tree of tokens: enough structure to find operands, arguments and clauses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from loaders.cypher_text import TOKEN

_LEXEME = re.compile(rf"(?P<indent>\s*) (?P<text> {TOKEN.pattern} | <> | \.\. | \S )", TOKEN.flags)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "CASE": "END"}
_CLAUSE_KEYWORDS = {
    "OPTIONAL",
    "MATCH",
    "WHERE",
    "UNWIND",
    "WITH",
    "RETURN",
    "ORDER",
    "SKIP",
    "LIMIT",
    "UNION",
}
_KEYWORDS = {
    *_CLAUSE_KEYWORDS,
    *("AND", "OR", "XOR", "NOT", "IN", "IS", "AS", "BY", "DISTINCT", "CONTAINS", "STARTS", "ENDS"),
    *("CASE", "WHEN", "THEN", "ELSE", "END"),
}


@dataclass(eq=False)
class CypherTerm:
    """A token. An opening bracket or CASE also holds the terms up to its closing token."""

    text: str
    kind: str = "symbol"  # or "keyword", or a group name of `TOKEN`
    indent: str = ""
    children: list[CypherTerm] = field(default_factory=list)
    closer: str = ""

    @property
    def keyword(self) -> str:
        return self.text.upper() if self.kind == "keyword" else ""

    def __str__(self) -> str:
        return self.indent + self.text + "".join(map(str, self.children)) + self.closer


def parse_terms(query: str) -> list[CypherTerm]:
    """Invalid Cypher is passed through, so that the engine reports the error."""
    stack = [CypherTerm("")]
    for lexeme in _LEXEME.finditer(query):
        parent, text = stack[-1], lexeme["text"]
        kind = next((name for name in TOKEN.groupindex if lexeme[name]), "symbol")
        previous = parent.children[-1].text if parent.children else ""
        if kind == "word" and text.upper() in _KEYWORDS and previous != ".":
            kind = "keyword"
        term = CypherTerm(text, kind, lexeme["indent"])
        token = text if kind == "symbol" else term.keyword
        if token == _CLOSERS.get(parent.text.upper()):
            stack.pop().closer = str(term)
            continue
        parent.children.append(term)
        if token in _CLOSERS:
            stack.append(term)
    return stack[0].children


def render_terms(terms: Sequence[CypherTerm]) -> str:
    return "".join(map(str, terms)).strip()


def walk_terms(terms: Sequence[CypherTerm]) -> Iterator[CypherTerm]:
    for term in terms:
        yield term
        yield from walk_terms(term.children)


def split_terms(terms: Sequence[CypherTerm], separator: str) -> list[list[CypherTerm]]:
    parts: list[list[CypherTerm]] = [[]]
    for term in terms:
        if (term.keyword or term.text) == separator:
            parts.append([])
        else:
            parts[-1].append(term)
    return parts


def split_clauses(terms: Sequence[CypherTerm]) -> list[list[CypherTerm]]:
    """Each clause starts with its keyword. WHERE, ORDER BY, SKIP and LIMIT count as clauses."""
    clauses: list[list[CypherTerm]] = []
    for term in terms:
        is_operator = bool(clauses) and clauses[-1][-1].keyword in ("STARTS", "ENDS")
        if not clauses or (term.keyword in _CLAUSE_KEYWORDS and not is_operator):
            clauses.append([])
        clauses[-1].append(term)
    return clauses


def find_calls(terms: Sequence[CypherTerm]) -> Iterator[tuple[CypherTerm, CypherTerm]]:
    """Yield the name and the argument list of each function call, inner calls first."""
    for index, term in enumerate(terms):
        yield from find_calls(term.children)
        if index and term.text == "(" and terms[index - 1].kind == "word":
            yield terms[index - 1], term


def iter_clauses_with_conditions(
    terms: Sequence[CypherTerm],
) -> Iterator[tuple[list[CypherTerm], list[CypherTerm]]]:
    """Yield each clause with the WHERE that follows it, or an empty list. OPTIONAL stays with its MATCH."""
    clauses = split_clauses(terms)
    while clauses:
        clause = clauses.pop(0)
        if clause[0].keyword == "OPTIONAL" and clauses:
            clause += clauses.pop(0)
        yield clause, clauses.pop(0) if clauses and clauses[0][0].keyword == "WHERE" else []


def split_conjuncts(where: Sequence[CypherTerm]) -> list[list[CypherTerm]]:
    """Return the conditions of a WHERE clause that must all be true."""
    if any(term.keyword in ("OR", "XOR") for term in where):
        return [list(where[1:])]
    return split_terms(where[1:], "AND") if where else []


def find_variables(terms: Sequence[CypherTerm]) -> set[str]:
    """Return the words of an expression that are not properties or functions."""
    variables = set()
    for index, term in enumerate(terms):
        is_property = index > 0 and terms[index - 1].text == "."
        is_function = index + 1 < len(terms) and terms[index + 1].text == "("
        if (term.kind == "word" or term.text.startswith("`")) and not is_property and not is_function:
            variables.add(term.text.strip("`"))
        variables |= find_variables(term.children)
    return variables


def find_name_lookup_variable(where: Sequence[CypherTerm]) -> str:
    """Return the node that `where` finds by a name as typed, if that is its whole condition.

    It joins tests of `id`, `called` and `shared_names` with OR. Both planners need help with it.
    """
    condition = where[1:]
    while [term.text for term in condition] == ["("]:
        condition = condition[0].children
    tests = {tuple(term.text.lower() for term in test[1:4]) for test in split_terms(condition, "OR")}
    name_tests = {(".", "called", "contains"), (".", "shared_names", "contains")}
    variables = find_variables(condition)
    is_lookup = tests & name_tests and tests <= {*name_tests, (".", "id", "=")} and len(variables) == 1
    return variables.pop() if is_lookup else ""
