"""The value of a package variable that no caller has set: the merge of all its assignments."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from lineage.analysis import Finding
from lineage.graphs import iter_tree_edges
from lineage.identity import TableRef
from lineage.plsql.abstract_values import data, symbols, templates
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.abstract_values.templates import Templates
from lineage.plsql.expressions.substitution import Substitution
from lineage.plsql.program_index import types
from lineage.plsql.program_index.effects import Effect, Summary
from lineage.plsql.program_index.registry import CONTEXT_PACKAGE
from lineage.plsql.program_index.scopes import PlsqlUnit, Variable
from lineage.plsql.program_index.summaries import ProgramIndex, SummaryRequest

MAX_OTHER_UNITS = 30  # above this, a package is a utility and its callers' values are not merged
MAX_ASSIGNMENT_DEPTH = 4  # depth of assignments between variables


class PackageVariableState(NamedTuple):
    abstract_value: AbstractValue
    is_reused: bool  # assigned from different fields at different times
    dependent_writes: frozenset[Hashable]  # the writes that its setters call afterwards
    is_partial: bool  # too many units may set it, so they were not searched


def get_variable_state(program_index: ProgramIndex, variable: Variable) -> PackageVariableState:
    return program_index.get_or_compute(
        (PackageVariableState, variable), lambda: _compute_variable_state(program_index, variable)
    )


def build_final_substitution(
    program_index: ProgramIndex, effect: Effect | None = None, depth: int = 0
) -> Substitution:
    """Return a substitution that resolves every symbol. A parameter resolves to its default."""

    def get_value(key: str) -> AbstractValue:
        variable = program_index.variables[key]
        if depth >= MAX_ASSIGNMENT_DEPTH:
            return UNSET
        if not variable.is_package_level:
            default = build_final_substitution(program_index, None, depth + 1).substitute_abstract_value(
                _get_initial_value(program_index, variable)
            )
            is_plain = default.shape == "scalar" and not symbols.collect_origins(default.value)
            # it keeps its name
            return AbstractValue(UNSET.value, templates=default.templates) if is_plain else default
        index, variable = _get_shared_variable(program_index, variable)
        result = get_variable_state(index, variable)
        if effect and result.is_reused and effect.key in result.dependent_writes:
            return UNSET  # each setter has an interface of its own
        return index.get_or_compute(
            (variable, depth),
            lambda: build_final_substitution(index, None, depth + 1).substitute_abstract_value(
                result.abstract_value
            ),
        )

    return Substitution(get_value)


def _get_shared_variable(program_index: ProgramIndex, variable: Variable) -> tuple[ProgramIndex, Variable]:
    """Look up a context attribute in the base index, so that no script traces all its setters again."""
    base = program_index.base
    if base and not program_index.text_inputs and variable.scope.unit.name == CONTEXT_PACKAGE:
        return base, base.get_context_variable(variable.declared.name)
    return program_index, variable


def get_symbol_templates(program_index: ProgramIndex, symbol: TableRef) -> Templates:
    actual = build_final_substitution(program_index).get_actual(symbol)
    return actual.templates if actual and templates.has_literal_text(actual.templates) else ()


def has_new_inputs(program_index: ProgramIndex, effect: Effect) -> bool:
    """Return whether the caller supplies an input to `effect` that the callee's job lacks."""
    for input_variable, origin in effect.caller_inputs:
        table = symbols.get_origin_table(origin)
        origins = {origin}
        if symbols.is_symbol(table):
            origins = symbols.collect_origins(
                data.collapse_value(build_final_substitution(program_index).get_actual(table) or UNSET)
            )
        if origins and not input_variable.is_package_level:
            return True
        if origins:
            result = get_variable_state(program_index, input_variable)
            if result.is_reused or not origins <= symbols.collect_origins(
                data.collapse_value(result.abstract_value)
            ):
                return True
    return False


def build_limit_findings(program_index: ProgramIndex, effects: Iterable[Effect]) -> tuple[Finding, ...]:
    """Report the package variables behind a routine's own `effects` whose sources may be incomplete."""
    if program_index.text_inputs:
        return ()
    states: dict[Variable, PackageVariableState] = {}

    def iter_variables(tables: Iterable[TableRef]) -> Iterator[Variable]:
        variables = (
            program_index.variables[symbols.get_key(table)] for table in filter(symbols.is_symbol, tables)
        )
        return (variable for variable in variables if variable.is_package_level)

    def iter_inputs(variable: Variable) -> Iterator[Variable]:
        index, shared_variable = _get_shared_variable(program_index, variable)
        state = states[variable] = get_variable_state(index, shared_variable)
        tables = symbols.collect_tables(data.collapse_value(state.abstract_value))
        return iter_variables(tables if index is program_index else ())

    used = iter_variables(symbol for effect in effects if not effect.origin for symbol in effect.symbols)
    depths = dict.fromkeys(used, 0)
    for parent, variable in iter_tree_edges(depths, iter_inputs):
        depths[variable] = depths[parent] + 1
    names = {
        f"{variable.scope.unit.name}.{variable.declared.name}"
        for variable, state in states.items()
        if state.is_partial or depths[variable] == MAX_ASSIGNMENT_DEPTH
    }
    return tuple(
        Finding(
            "limit",
            f"{name} may have more sources: over {MAX_OTHER_UNITS} units may set it, or its value passes "
            f"through over {MAX_ASSIGNMENT_DEPTH} package variables.",
            code="package-variable-limit",
            subject=name,
        )
        for name in sorted(names)
    )


def _get_initial_value(program_index: ProgramIndex, variable: Variable) -> AbstractValue:
    default_value = types.get_default_value(program_index, variable)
    if variable.initialiser is None:
        return default_value
    return data.coerce_to_type(
        program_index.get_summary(SummaryRequest(variable.initialiser)).result, default_value
    )


def _compute_variable_state(program_index: ProgramIndex, variable: Variable) -> PackageVariableState:
    package = variable.scope.unit
    summaries = _find_setters(program_index, [package], variable)
    is_public = any(node is variable.declared for node in package.specification.declarations)
    is_partial = False
    if package.name == CONTEXT_PACKAGE:
        units, is_partial = _find_context_units(program_index)
        summaries += _find_setters(program_index, units, variable)
    elif is_public or any(
        _is_passed_in(program_index, summary.outputs.get(variable, UNSET)) for summary in summaries
    ):
        others = [
            code for code in program_index.find_referencing_units(package.name) if code.name != package.name
        ]
        if len(others) > MAX_OTHER_UNITS:
            is_partial = any(
                _is_passed_in(program_index, item.outputs.get(variable, UNSET)) for item in summaries
            )
            name = variable.declared.name
            others = [
                code
                for code in program_index.find_referencing_units(f"{package.name}.{name}")
                if code.name != package.name
            ]
        is_partial |= len(others) > MAX_OTHER_UNITS and variable.declared.mode != "constant"
        if len(others) <= MAX_OTHER_UNITS:
            summaries += _find_setters(
                program_index, list(dict.fromkeys(map(program_index.get_unit, others))), variable
            )
    outputs = [summary.outputs[variable] for summary in summaries if variable in summary.outputs]
    merged_value = _merge_outputs(variable, _get_initial_value(program_index, variable), outputs)
    if len(outputs) > 1:  # one routine may read another's output
        merged_value = _merge_outputs(variable, merged_value, outputs)
    origin_sets = {origin_set for summary in summaries for origin_set in summary.assigned_origins[variable]}
    is_reused = len(origin_sets) > 1
    setter_effects = (effect for summary in summaries if is_reused for effect in summary.effects.values())
    dependent_writes = (
        effect.key
        for effect in setter_effects
        if any(input_variable is variable for input_variable, _ in effect.caller_inputs)
    )
    return PackageVariableState(merged_value, is_reused, frozenset(dependent_writes), is_partial)


def _find_context_units(program_index: ProgramIndex) -> tuple[list[PlsqlUnit], bool]:
    """Return the units that call SET_CONTEXT with their callers, and whether a utility's were left out."""
    setters = program_index.find_referencing_units(f"{CONTEXT_PACKAGE}.SET_CONTEXT")
    groups = [program_index.find_referencing_units(setter.name) for setter in setters]
    callers = (code for group in groups if len(group) <= MAX_OTHER_UNITS for code in group)
    units = list(dict.fromkeys(map(program_index.get_unit, (*setters, *callers))))
    return units, any(len(group) > MAX_OTHER_UNITS for group in groups)


def _merge_outputs(variable: Variable, before: AbstractValue, outputs: list[AbstractValue]) -> AbstractValue:
    substitution = Substitution(lambda key: before if key == variable.key else None)
    return data.merge_alternatives([before, *map(substitution.substitute_abstract_value, outputs)])


def _find_setters(program_index: ProgramIndex, units: list[PlsqlUnit], variable: Variable) -> list[Summary]:
    by_unit = (
        program_index.get_or_compute(unit, partial(_index_setters, program_index, unit)) for unit in units
    )
    return [summary for setters in by_unit for summary in setters.get(variable, ())]


def _index_setters(program_index: ProgramIndex, unit: PlsqlUnit) -> dict[Variable, list[Summary]]:
    result: dict[Variable, list[Summary]] = defaultdict(list)
    for subprogram in filter(None, (*unit.routines, unit.initialization)):
        summary = program_index.get_summary(SummaryRequest(subprogram))
        for variable in summary.assigned_origins:
            result[variable].append(summary)
    return result


def _is_passed_in(program_index: ProgramIndex, abstract_value: AbstractValue) -> bool:
    tables = filter(symbols.is_symbol, symbols.collect_tables(data.collapse_value(abstract_value)))
    return any(not program_index.variables[symbols.get_key(table)].is_package_level for table in tables)
