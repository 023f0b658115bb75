"""The routines of a PL/SQL text and the names that each declares. It accepts any text, valid or not."""

from bisect import bisect_right
from dataclasses import dataclass, field

from lineage.sql import Tokens, build_word_set

_BLOCK_WORDS = build_word_set("PROCEDURE FUNCTION CURSOR BEGIN CASE IF LOOP END EXCEPTION")


@dataclass(eq=False)
class RoutineScope:
    name: str = ""
    parent: RoutineScope | None = None
    parameters: list[str] = field(default_factory=list)
    variables: set[str] = field(default_factory=set)
    start: int = 0
    end: int = 0
    has_body: bool = False


class DeclarationIndex:
    def __init__(self, tokens: Tokens) -> None:
        self.root = RoutineScope(end=len(tokens))
        self.routines: list[RoutineScope] = []
        # From each token index in `_starts`: the routine, and whether a branch or loop of it is open.
        self._starts, self._states = [0], [(self.root, False)]
        stack = [(self.root, False)]
        for index in tokens.iter_indexes(_BLOCK_WORDS):
            word, (routine, is_conditional) = tokens.words[index], stack[-1]
            if tokens.get_word(index - 1) == "END":
                continue
            if word in ("PROCEDURE", "FUNCTION", "CURSOR"):
                self._add_routine(tokens, index, stack)
            elif word == "BEGIN" and routine.parent and not routine.has_body:
                routine.has_body = True
                routine.variables |= _get_declared_names(tokens, routine.start, index)
            elif word == "EXCEPTION":
                stack[-1] = (routine, is_conditional or tokens.get_word(index + 1) == "WHEN")
            elif word != "END":
                stack.append((routine, is_conditional or word != "BEGIN"))
            elif len(stack) > 1:
                stack.pop()
                routine.end = max(routine.end, index) if routine is self.root else index
            self._starts.append(index)
            self._states.append(stack[-1])

    def get_routine(self, index: int) -> RoutineScope:
        return self._states[bisect_right(self._starts, index) - 1][0]

    def is_conditional(self, index: int) -> bool:
        return self._states[bisect_right(self._starts, index) - 1][1]

    def find_owner(self, name: str, index: int) -> RoutineScope:
        """The innermost routine around the token at `index` that declares `name`, or else the root."""
        routine = self.get_routine(index)
        while routine.parent and name not in routine.variables:
            routine = routine.parent
        return routine

    def _add_routine(self, tokens: Tokens, index: int, stack: list[tuple[RoutineScope, bool]]) -> None:
        name_parts, after_name = tokens.parse_dotted_name(index + 1)
        if not name_parts:
            return
        parameters = [parameter.get_name(0) for parameter in tokens.split_list(after_name)]
        header_end = tokens.find_word({"IS", "AS", ";", ")", "PROCEDURE", "FUNCTION"}, after_name)
        routine = RoutineScope(
            name_parts[-1], stack[-1][0], parameters, set(parameters), header_end, header_end
        )
        self.routines.append(routine)
        is_external = tokens.get_word(header_end + 1) in ("LANGUAGE", "EXTERNAL")
        if (
            tokens.get_word(header_end) in ("IS", "AS")
            and not is_external
            and tokens.get_word(index) != "CURSOR"
        ):
            stack.append((routine, False))


def _get_declared_names(tokens: Tokens, header_end: int, body_start: int) -> set[str]:
    declarations = tokens.split_spans(header_end + 1, body_start, ";")
    return {tokens.get_name(start) for start, _ in declarations if tokens.is_name(start + 1)}
