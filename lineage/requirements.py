"""Which tables must have rows for a query or a write to give any: a formula in disjunctive normal form.

A requirement is a set of branches, such as the arms of a UNION. A branch gives rows only if all its tables
have rows. Where the code is not understood, the weaker requirement is used, so "gives no rows" is certain.
"""

from collections.abc import Callable, Collection, Iterable, Mapping

from lineage.column_lineage import ALTERNATIVE_SEPARATOR, ColumnLineage
from lineage.identity import TableRef

Requirement = frozenset[frozenset[TableRef]]

UNCONDITIONAL: Requirement = frozenset((frozenset(),))  # rows are possible even if every table is empty
_MAX_PRODUCT_BRANCHES = 256


def require_table(table: TableRef) -> Requirement:
    return frozenset((frozenset((table,)),))


def require_any_table(tables: Iterable[TableRef]) -> Requirement:
    """Return the requirement that is assumed of code that reads `tables` in an unknown way."""
    return frozenset(frozenset((table,)) for table in tables) or UNCONDITIONAL


def require_any(requirements: Iterable[Requirement]) -> Requirement:
    """Return the requirement of a UNION or a full outer join of `requirements`."""
    branches = frozenset[frozenset[TableRef]]().union(*requirements)
    return UNCONDITIONAL if not branches or frozenset() in branches else branches


def require_all_inputs(requirements: Iterable[Requirement]) -> Requirement:
    """Return the requirement of an inner join of `requirements`."""
    result = UNCONDITIONAL
    for requirement in requirements:
        if result == UNCONDITIONAL:
            result = requirement
        elif len(result) == len(requirement) == 1:  # the common case
            (left,), (right,) = result, requirement
            result = result if right <= left else frozenset((left | right,))
        elif requirement != UNCONDITIONAL and requirement != result:
            smaller, larger = sorted((result, requirement), key=_get_size_key)
            if len(smaller) * len(larger) > _MAX_PRODUCT_BRANCHES:
                smaller = frozenset((frozenset.intersection(*smaller),))
            result = frozenset(left | right for left in smaller for right in larger)
    return result


def _get_size_key(requirement: Requirement) -> tuple[int, list[list[TableRef]]]:
    return len(requirement), sorted(map(sorted, requirement)) if len(requirement) > 1 else []


def require_join(left: Requirement, right: Requirement, side: str) -> Requirement:
    """`side` is LEFT, RIGHT or FULL for an outer join: the input whose rows are all preserved."""
    if side == "FULL":
        return require_any((left, right))
    return left if side == "LEFT" else right if side == "RIGHT" else require_all_inputs((left, right))


def require_joined_sources(
    sources: Mapping[str, Requirement], joins: Iterable[tuple[Collection[str], Collection[str]]]
) -> Requirement:
    """Each of the unordered `joins` has the keys of its sources, and of those that it preserves."""
    optional: set[str] = set()
    full_joins = []
    for keys, preserved in joins:
        if len(preserved) > 1:
            full_joins.append(keys)
        elif preserved:
            optional.update(key for key in keys if key not in preserved)
    alternatives = {key for keys in full_joins for key in keys} & sources.keys()
    required = (sources[key] for key in sorted(sources.keys() - optional - alternatives))
    return require_all_inputs((*required, require_any(sources[key] for key in alternatives)))


def require_set_operation(left: Requirement, operator: str, right: Requirement) -> Requirement:
    if operator.upper().startswith(("MINUS", "EXCEPT")):
        return left
    return (require_all_inputs if operator.upper().startswith("INTERSECT") else require_any)((left, right))


def require_not_null(value: ColumnLineage | None) -> Requirement:
    """A plain copy of a field is NULL unless the field's table has rows."""
    if value is None or value.kind != "identity" or value.assumed or ALTERNATIVE_SEPARATOR in value.text:
        return UNCONDITIONAL
    return require_any_table(field.table for field in value.sources)


def substitute_tables(requirement: Requirement, substitute: Callable[[TableRef], Requirement]) -> Requirement:
    return require_any(require_all_inputs(map(substitute, sorted(branch))) for branch in requirement)
