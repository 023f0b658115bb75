"""The steps that set variables before a statement, and the choice of those on which it depends."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from lineage.row_logic import CONDITIONAL_EXECUTION, Binding

_WORD = re.compile(r":?[\w$#]+")
_SUBSCRIPTED_NAME = re.compile(r"([\w$#]+)\s*(?=\(([^()]*))")
_STATE_ATTRIBUTE = re.compile(r"[\w$#]+\s*(?:%\s*\w+|\.\s*COUNT\b)")  # of a cursor or collection
MAX_STEP_COUNT = 200  # searched for each statement
_MAX_BINDING_COUNT = 40  # of one statement; earlier variables are unknown
_SKIPPED_ROWS = "PL/SQL logic that may skip rows of a loop"


class BindingStep(Struct, frozen=True, gc=False):
    binding: Binding
    variables: frozenset[str]  # the names of `binding`, without record fields
    words: frozenset[str] = frozenset()  # that it reads, also in the conditions under which it runs
    is_bulk: bool = False
    is_opaque: bool = False  # the new value may come from anywhere
    is_reset: bool = False  # not a binding: the steps that follow do not depend on the earlier value


class BindingPath(NamedTuple):
    """What holds where a statement starts."""

    steps: tuple[BindingStep, ...] = ()
    is_in_loop: bool = False
    caveat: str = ""
    tested_words: frozenset[str] = frozenset()  # in the conditions under which it is reached


class _SelectedBindings(NamedTuple):
    bindings: list[Binding]
    words: set[str]
    opaque_words: set[str]
    unbound_words: set[str]  # read before any step sets them


def select_bindings(text: str, path: BindingPath) -> _SelectedBindings:
    """Walk `path` backwards, and keep the steps that set a variable which is read afterwards."""
    words = set(collect_words(text) | path.tested_words)
    live_words, opaque_words = set(words), set[str]()
    overwritten_fields: set[str] = set()  # of live records
    texts, bindings = [text], list[Binding]()
    for step in reversed(path.steps):
        binding = step.binding
        if live_words.isdisjoint(step.variables) and (step.is_bulk or binding.kind != "rows"):
            continue
        if binding.kind != "rows" and overwritten_fields.issuperset(binding.names):
            continue
        if (step.is_bulk and not _has_one_subscript(step.variables, texts)) or (
            len(bindings) >= _MAX_BINDING_COUNT and binding.kind != "rows"
        ):
            binding = Binding("unknown", binding.names)
        if step.is_opaque or (binding is not step.binding and not step.is_reset):
            opaque_words |= step.variables
        elif not binding.is_optional:
            live_words.difference_update(binding.names)
            overwritten_fields.update(name for name in binding.names if "." in name)
        if step.is_reset:
            continue
        bindings.append(binding)
        texts.append(binding.sql)
        words |= step.words
        live_words |= step.words
        if overwritten_fields:
            overwritten_fields = {n for n in overwritten_fields if n.partition(".")[0] not in step.words}
    return _SelectedBindings(bindings[::-1], words, opaque_words, live_words)


def _has_one_subscript(collections: frozenset[str], texts: list[str]) -> bool:
    """Whether `texts` read only one element of `collections` at a time, which is then one fetched row."""
    uses = (use for text in texts for use in _SUBSCRIPTED_NAME.findall(text.upper()))
    subscripts = {subscript.strip() for name, subscript in uses if name in collections}
    return len(subscripts) == 1 and subscripts.pop().isidentifier()


def build_step(binding: Binding, *, is_bulk: bool = False, has_into: bool = False) -> BindingStep:
    """`has_into` says that the SQL of `binding` lists its variables, which is not a read."""
    variables, words = frozenset(_get_variable_names(binding)), collect_words(binding.sql)
    if has_into:
        counts = Counter(word for word in _WORD.findall(binding.sql.upper()) if word in variables)
        words -= variables.difference(counts - Counter(name.partition(".")[0] for name in binding.names))
    return BindingStep(binding, variables, words, is_bulk)


def is_shared_change(step: BindingStep) -> bool:
    return step.binding.kind == "unknown" and not step.is_opaque


@lru_cache(maxsize=4096)
def forget_name(name: str) -> BindingStep:
    return replace(build_step(Binding("unknown", (name,))), is_opaque=True)


def forget_names(names: list[str]) -> list[BindingStep]:
    return list(map(forget_name, sorted(set(names))))


def forget_steps(steps: list[BindingStep]) -> list[BindingStep]:
    return forget_names([name for step in steps for name in step.binding.names])


def make_optional(steps: list[BindingStep]) -> list[BindingStep]:
    """Return `steps` as later code sees them, if they may not have run."""
    return [
        step
        if step.is_opaque or step.binding.is_optional
        else replace(step, binding=_make_binding_optional(step.binding), is_bulk=False)
        for step in steps[-MAX_STEP_COUNT:]
        if not step.is_reset
    ] + forget_steps(steps[:-MAX_STEP_COUNT])


def _make_binding_optional(binding: Binding) -> Binding:
    return replace(binding, kind="lookup" if binding.kind == "rows" else binding.kind, is_optional=True)


def extend_path(path: BindingPath, steps: list[BindingStep]) -> BindingPath:
    extended = (*path.steps, *steps) if steps else path.steps
    if len(extended) > MAX_STEP_COUNT and path.is_in_loop:  # the loop's cursor may be dropped
        path = restrict_path(path)
    return path._replace(steps=extended[-MAX_STEP_COUNT:])


def restrict_path(path: BindingPath) -> BindingPath:
    return path._replace(caveat=_SKIPPED_ROWS if path.is_in_loop else path.caveat or CONDITIONAL_EXECUTION)


def drop_redundant_bindings(bindings: list[Binding], parameter_names: frozenset[str]) -> Iterator[Binding]:
    """Only a variable that is bound, here or by a caller, needs to be forgotten."""
    bound_names = set(parameter_names)
    for binding in bindings:
        if binding.kind != "unknown":
            bound_names |= _get_variable_names(binding)
        elif bound_names.isdisjoint(_get_variable_names(binding)):
            continue
        else:
            bound_names -= set(binding.names)
        yield binding


def _get_variable_names(binding: Binding) -> set[str]:
    return {name.partition(".")[0] for name in binding.names}


@lru_cache(maxsize=1024)
def collect_words(text: str) -> frozenset[str]:
    text = text.upper()
    return frozenset(
        _WORD.findall(_STATE_ATTRIBUTE.sub("", text) if "%" in text or ".COUNT" in text else text)
    )
