"""Binds the variables of a FOR or FORALL loop and the rows that it iterates over."""

from typing import NamedTuple

from msgspec.structs import replace

from lineage.column_lineage import derive_value
from lineage.plsql.abstract_values import data
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.abstract_values.templates import Templates, build_literal, merge_alternatives
from lineage.plsql.program_index.scopes import PlsqlScope, Variable
from lineage.plsql.statements.actions import SimpleStatementTracer
from lineage.plsql.statements.state import Guard
from lineage.plsql.syntax import tree
from lineage.requirements import UNCONDITIONAL, Requirement, require_all_inputs

MAX_ENUMERATED_RANGE = 32


class LoopBindings(NamedTuple):
    scope: PlsqlScope
    variables: dict[Variable, AbstractValue]
    guards: tuple[Guard, ...] = ()
    full_scans: frozenset[tuple[Variable, str]] = frozenset()
    source: AbstractValue | None = None  # the rows that the loop variable takes
    requirement: Requirement = UNCONDITIONAL  # for the body to run


def bind_loop_variables(actions: SimpleStatementTracer, loop: tree.Loop) -> LoopBindings:
    frame, iteration = actions.frame, loop.iteration
    scope = frame.scope.get_child_scope(loop, iteration.variables if iteration else (), loop.label)
    if iteration is None:
        return LoopBindings(scope, {}, requirement=_find_fetch_requirement(actions, loop))
    sources = [actions.trace_rows(source) for source in iteration.sources]
    rows, name = data.get_row_dependencies(sources[0]), iteration.variables[0].name
    full_scans: frozenset[tuple[Variable, str]] = frozenset()
    if iteration.kind == "range":
        text = " .. ".join(
            bound.text for bound in iteration.sources if isinstance(bound, tree.PlsqlExpression)
        )
        rows = data.truncate_value(
            derive_value(text, {bound.value.text: data.collapse_value(bound) for bound in sources})
        )
        # A count only determines the number of rows; a range between two fields derives from them.
        index = rows if sources[0].value.sources else replace(data.UNSET.value, text=name)
        values = [
            AbstractValue(
                index, templates=_enumerate_range(sources[0], sources[1], loop), type_family="number"
            )
        ]
        full_scans = frozenset(
            (collection, name) for collection in _find_scanned_collections(actions, iteration.sources[1])
        )
    else:
        key, element = AbstractValue(data.get_keys(sources[0])), data.get_element(sources[0], point=loop)
        values = {"indices": [key], "pairs": [key, element]}.get(iteration.kind, [element])
        if iteration.kind == "indices":
            full_scans = frozenset(
                (collection, name) for collection in _find_scanned_collections(actions, iteration.sources[0])
            )
    pairs = zip(scope.variables, values, strict=False)
    variables = {
        variable: data.coerce_to_type(abstract_value, frame.get_default_value(variable))
        for variable, abstract_value in pairs
    }
    source = sources[0] if iteration.kind in ("rows", "values") else None
    iterated = [source] if source else [frame.read_variable(collection) for collection, _ in full_scans]
    requirement = require_all_inputs(item.requirement for item in iterated)
    return LoopBindings(scope, variables, (Guard(rows),), full_scans, source, requirement)


def is_empty_range(loop: tree.Loop) -> bool:
    """Whether `loop` is like `FOR i IN 1 .. 0`. The lower bound comes first, also after REVERSE."""
    if not (loop.iteration and loop.iteration.kind == "range" and len(loop.iteration.sources) == 2):
        return False
    bounds = [bound.text for bound in loop.iteration.sources if isinstance(bound, tree.Constant)]
    numbers = [int(bound) for bound in bounds if bound.isdecimal() and len(bound) < 10]
    return len(numbers) == 2 and numbers[0] > numbers[1]


def _find_fetch_requirement(actions: SimpleStatementTracer, loop: tree.Loop) -> Requirement:
    """A loop is driven by the first cursor that it fetches from and does not open itself."""
    frame, opened = actions.frame, {node.cursor.name for node in loop.body if isinstance(node, tree.Open)}
    for node in loop.body:
        if isinstance(node, tree.Fetch) and node.cursor.name not in opened:
            result = frame.program_index.resolve_name(node.cursor.name, frame.scope)
            if result and isinstance(result.entity, Variable):
                return frame.read_variable(result.entity).requirement
    return UNCONDITIONAL


def _find_scanned_collections(
    actions: SimpleStatementTracer, bound: tree.PlsqlExpression | tree.DynamicSql
) -> list[Variable]:
    """Return the collection in `.. l.COUNT`, `.. l.LAST` or `INDICES OF l`."""
    if isinstance(bound, tree.ReferenceNode) and not bound.suffixes:
        result = actions.frame.program_index.resolve_name(bound.name, actions.frame.scope)
        if (
            result
            and isinstance(result.entity, Variable)
            and result.remaining_parts in ((), ("COUNT",), ("LAST",))
        ):
            return [result.entity]
    return []


def _enumerate_range(low: AbstractValue, high: AbstractValue, loop: tree.Loop) -> Templates:
    """Return a template for each number of a short range, as in `'sales_q' || i`."""
    bounds = [bound.templates[0].literal or "" for bound in (low, high) if len(bound.templates) == 1]
    if len(bounds) < 2 or not all(bound.isdecimal() and len(bound) < 10 for bound in bounds):
        return ()
    numbers = range(int(bounds[0]), int(bounds[1]) + 1)
    if len(numbers) > MAX_ENUMERATED_RANGE:
        return ()
    return merge_alternatives(((number, build_literal(str(number))) for number in numbers), loop)
