"""Limits the conditions that accumulate along call chains, eliding their text but no fields."""

from collections import defaultdict
from functools import lru_cache

from lineage.column_lineage import Condition, ConditionRole, unite_sets
from lineage.graphs import group_pairs
from lineage.identity import FieldRef

MAX_CONDITIONS = 40
ELIDED_CONDITIONS_TEXT = "further conditions on the way"

# Equal conditions are then one object, and sets of them compare without comparing their fields.
build_condition = lru_cache(maxsize=16384)(Condition)


def condense_conditions(conditions: frozenset[Condition]) -> frozenset[Condition]:
    return conditions if len(conditions) <= MAX_CONDITIONS else _condense_condition_set(conditions)


@lru_cache(maxsize=4096)  # the fields of a row share their conditions, and then share the result
def unite_conditions(first: frozenset[Condition], second: frozenset[Condition]) -> frozenset[Condition]:
    return condense_conditions(first | second)


@lru_cache(maxsize=4096)
def collect_condition_fields(conditions: frozenset[Condition]) -> frozenset[FieldRef]:
    return frozenset[FieldRef]().union(*[condition.fields for condition in conditions])


@lru_cache(maxsize=4096)
def _condense_condition_set(conditions: frozenset[Condition]) -> frozenset[Condition]:
    """Keep the text of the shortest conditions, which passed through the fewest variables."""
    if any(condition.arguments for condition in conditions):
        by_test = group_pairs(((c.role, c.expression, c.fields), c.arguments) for c in conditions)
        if len(by_test) <= MAX_CONDITIONS:
            return frozenset(
                build_condition(*test, frozenset().union(*arguments)) for test, arguments in by_test.items()
            )
    texts = sorted({condition.expression for condition in conditions} - {ELIDED_CONDITIONS_TEXT})
    retained = set(sorted(texts, key=len)[: MAX_CONDITIONS // 2])
    field_sets: dict[tuple[ConditionRole, str], list[frozenset[FieldRef]]] = defaultdict(list)
    for condition in conditions:
        text = condition.expression if condition.expression in retained else ELIDED_CONDITIONS_TEXT
        field_sets[condition.role, text].append(condition.fields)
    return frozenset(
        [build_condition(*key, unite_sets(sets), frozenset()) for key, sets in field_sets.items()]
    )
