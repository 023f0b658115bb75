"""The relationships of a graph pattern, and what the model allows them to match."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lineage.model import NODES, RELATIONSHIPS
from loaders.cypher_syntax import CypherTerm, render_terms

MAX_DEPTH = 30_000  # relationships; the bound is 16 bits wide

_ELEMENT = re.compile(
    r"\s*(?P<variable>`[^`]*`|\w*)\s*(?P<names>:[^*{]*)?"
    r"(?P<length>\*\s*(?P<lower>\d*)\s*(?P<dots>\.\.)?\s*(?P<upper>\d*))?\s*(?P<properties>\{.*)?",
    re.DOTALL,
)


@dataclass(eq=False)
class Hop:
    """One relationship of a pattern. `left` and `right` are its nodes in the order written."""

    term: CypherTerm
    parts: re.Match[str]
    left: re.Match[str]
    right: re.Match[str]
    arrows: tuple[str, str]
    path_variable: str
    pattern_index: int  # among the patterns of its clause
    position: int  # within its pattern
    variable: str

    @property
    def is_directed(self) -> bool:
        return self.arrows in (("-", "->"), ("<-", "-"))

    @property
    def bounds(self) -> tuple[int, int | None]:
        lower, dots, upper = self.parts["lower"], self.parts["dots"], self.parts["upper"]
        upper = upper if dots else lower
        return int(lower or 1), min(int(upper), MAX_DEPTH) if upper else None

    def name_relationship(self) -> None:
        self.variable = self.variable or f"hop_{id(self.term):x}"

    def render_pattern(self, length: str) -> str:
        names, properties = (self.parts["names"] or "").strip(), self.parts["properties"] or ""
        return f"[{self.variable}{names}{length}{properties and ' '}{properties}]"

    def replace_text(self, text: str) -> None:
        self.term.text, self.term.children, self.term.closer = text, [], ""


def find_hops(terms: Sequence[CypherTerm]) -> Iterator[Hop]:
    path_variable, pattern_index, position, previous_end = "", 0, 0, -1
    for index, term in enumerate(terms):
        if term.text in (",", "="):
            path_variable = terms[index - 1].text if term.text == "=" else ""
        elif term.text == "(" and index + 2 < len(terms):
            shape = "".join((following.text or " ")[0] for following in terms[index + 1 : index + 7])
            if match := re.match(r"(<?-)\[(->?)\(", shape):
                elements = term, terms[index + 1 + len(match[1])], terms[index + len(match[0])]
                left, parts, right = (_parse_element(element) for element in elements)
                if index != previous_end:
                    pattern_index, position = pattern_index + 1, 0
                position, previous_end = position + 1, index + len(match[0])
                if left and parts and right:
                    arrows = match[1], match[2]
                    yield Hop(
                        elements[1],
                        parts,
                        left,
                        right,
                        arrows,
                        path_variable,
                        pattern_index,
                        position,
                        parts["variable"],
                    )


def expand_bare_arrows(terms: list[CypherTerm]) -> None:
    """Write `-->` as `-[]->`, in place, so that every relationship has brackets."""
    for index in reversed(range(1, len(terms))):
        preceding = "".join(term.text[:1] for term in terms[max(0, index - 3) : index])
        following = "".join(term.text[:1] for term in terms[index : index + 3])
        if re.search(r"\(<?-$", preceding) and re.match(r"->?\(", following):
            terms.insert(index, CypherTerm("[", closer="]"))


def _parse_element(term: CypherTerm) -> re.Match[str] | None:
    return _ELEMENT.fullmatch(render_terms(term.children))


def _get_names(element: re.Match[str]) -> set[str]:
    return set(re.findall(r"\w+", element["names"] or ""))


def get_labels(node: re.Match[str]) -> set[str]:
    return _get_names(node) or set(NODES)


def get_candidate_frames(hop: Hop) -> set[str]:
    """The model's relationships that could join the hop's two nodes directly."""
    types, left, right = _get_names(hop.parts), get_labels(hop.left), get_labels(hop.right)
    directions = [(left, right)] * (hop.arrows[0] == "-") + [(right, left)] * (hop.arrows[1] == "-")
    return {
        frame
        for frame, declaration in RELATIONSHIPS.items()
        if not types or declaration.type in types
        if any(declaration.start in starts and declaration.end in ends for starts, ends in directions)
    }


def can_share_relationships(first: Hop, second: Hop) -> bool:
    return not _get_possible_frames(first).isdisjoint(_get_possible_frames(second))


def _get_possible_frames(hop: Hop) -> set[str]:
    if not hop.parts["length"]:
        return get_candidate_frames(hop)
    types = _get_names(hop.parts)
    return {frame for frame, declaration in RELATIONSHIPS.items() if not types or declaration.type in types}
