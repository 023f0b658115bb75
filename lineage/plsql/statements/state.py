"""Variable state at one program point, and the merging of control-flow paths."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Literal

from msgspec.structs import replace

from lineage.column_lineage import ALTERNATIVE_SEPARATOR, ColumnLineage, build_conditions
from lineage.plsql.abstract_values import data
from lineage.plsql.abstract_values.conditions import ELIDED_CONDITIONS_TEXT, MAX_CONDITIONS
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.abstract_values.symbols import build_row_dependencies
from lineage.plsql.program_index.scopes import Variable


@dataclass(eq=False)
class Guard:
    """A condition, or a loop's rows, that determines whether statements execute."""

    test: ColumnLineage
    # As in CASE, a condition that selects between values is one of their sources. A NULL test is a source
    # only of a value that has no other.
    source_policy: Literal["always", "constants", "never"] = "never"

    @cached_property
    def rows(self) -> ColumnLineage:
        return build_row_dependencies(build_conditions("filter", self.test), self.test.tables)


@dataclass
class State:
    values: dict[Variable, AbstractValue] = field(default_factory=dict)
    guards: tuple[Guard, ...] = ()
    termination: Literal["", "jump", "raise"] = ""

    def copy(self, *guards: Guard) -> State:
        return State(
            self.values.copy(), self.guards + tuple(filter(has_dependencies, guards)), self.termination
        )

    @property
    def rows(self) -> ColumnLineage:
        """The conditions and tables that determine whether this point is reached."""
        return combine_guards(self.guards)


def has_dependencies(guard: Guard) -> bool:
    return bool(guard.test.sources or guard.test.conditions or guard.test.tables)


def limit_guards(guards: tuple[Guard, ...]) -> tuple[Guard, ...]:
    """Above `MAX_CONDITIONS`, fold the earlier `guards` into one per source policy."""
    if len(guards) <= MAX_CONDITIONS:
        return guards
    earlier, folded = guards[: -MAX_CONDITIONS // 2], []
    for source_policy in dict.fromkeys(guard.source_policy for guard in earlier):
        test = data.merge_values(guard.test for guard in earlier if guard.source_policy == source_policy)
        folded.append(Guard(replace(test, text=ELIDED_CONDITIONS_TEXT, steps=()), source_policy))
    return (*folded, *guards[len(earlier) :])


def combine_guards(guards: Sequence[Guard]) -> ColumnLineage:
    result = [guard.rows for guard in guards]
    empty = build_row_dependencies(frozenset(), frozenset())
    return build_row_dependencies(
        empty.conditions.union(*(part.conditions for part in result)),
        empty.tables.union(*(part.tables for part in result)),
    )


def merge_states(
    states: Sequence[State],
    initial: Callable[[Variable], AbstractValue],
    guards: Sequence[Guard] = (),
    point: Hashable | None = None,
    is_accumulator: Callable[[Variable], bool] = lambda _: False,
) -> State:
    """Merge `states` at a control-flow join, keeping the guards of the first.

    `guards` selected the path. For a variable where `is_accumulator` is true, they act only as filters.
    """
    arms = [arm for arm, state in enumerate(states) if not state.termination] or list(range(len(states)))
    live = [states[arm] for arm in arms]
    values = live[0].values.copy()
    differing: set[Variable] = set()
    for state in live[1:]:
        differing.update(variable for variable, _ in state.values.items() ^ values.items())
    for variable in differing:
        result = [state.values.get(variable) or initial(variable) for state in live]
        mark_selection = None
        if guards:
            assigned = [value for state in live if (value := state.values.get(variable))]
            only_filters = is_accumulator(variable) or _has_same_elements(assigned)
            mark_selection = build_selection_marker(guards, only_filters=only_filters)
        values[variable] = data.merge_alternatives(result, point, arms, mark_selection)
        if mark_selection and values[variable].shape == "collection":
            values[variable] = replace(
                values[variable],
                value=data.add_row_dependencies(values[variable].value, combine_guards(guards)),
            )
    termination = "jump" if any(state.termination == "jump" for state in live) else live[0].termination
    return State(values, states[0].guards, termination)


def _has_same_elements(collections: Sequence[AbstractValue]) -> bool:
    """Whether one of `collections` has the elements of all, so that a choice only adds or omits some."""
    if any(collection.shape != "collection" for collection in collections):
        return False
    element_sets = [set(_iter_element_parts(collection)) for collection in dict.fromkeys(collections)]
    return set().union(*element_sets) in element_sets


def _iter_element_parts(abstract_value: AbstractValue, path: str = "") -> Iterator[tuple[str, object]]:
    """Yield each expression and each source of each member, with the member's path."""
    if abstract_value.shape == "scalar" and (value := abstract_value.value) is not data.UNSET.value:
        yield from zip(repeat(path), (*value.text.split(ALTERNATIVE_SEPARATOR), *value.sources))
    for name, part in abstract_value.parts.items():
        yield from _iter_element_parts(part, f"{path}.{name}")


def build_selection_marker(
    guards: Sequence[Guard], *, only_filters: bool = False
) -> Callable[[ColumnLineage], ColumnLineage]:
    def mark_selection(value: ColumnLineage) -> ColumnLineage:
        source_policies = () if only_filters else ("always",) if value.sources else ("always", "constants")
        for guard in guards:
            test = guard.test
            if guard.source_policy in source_policies and test.sources:
                value = replace(
                    data.add_row_dependencies(value, test),
                    kind="aggregation" if value.kind == "aggregation" else "transformation",
                    sources=value.sources | test.sources,
                    steps=tuple(
                        dict.fromkeys((*value.steps, f"the choice depends on {test.text}", *test.steps))
                    ),
                )
            else:
                value = data.add_row_dependencies(value, guard.rows)
        return data.truncate_value(value)

    return mark_selection
