"""Traces a call by substituting the caller's values for the symbols in the callee's summary."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lineage.control_flow import find_emptied_tables
from lineage.identity import Namespace, TableRef
from lineage.plsql.abstract_values import data, symbols, templates
from lineage.plsql.abstract_values.data import UNKNOWN_FIELDS, UNSET, AbstractValue
from lineage.plsql.abstract_values.templates import Templates
from lineage.plsql.expressions.substitution import Substitution
from lineage.plsql.program_index import types
from lineage.plsql.program_index.effects import Effect, Summary, UnresolvedDynamicSql
from lineage.plsql.program_index.scopes import Subprogram, Variable
from lineage.plsql.program_index.summaries import MAX_TEMPLATE_CALL_DEPTH, SummaryRequest
from lineage.plsql.statements.frame import Frame
from lineage.plsql.statements.row_context import add_call_context

MAX_CALL_DEPTH = 64  # calls through which a value propagates to a write
# A heavier routine is not traced again for each caller's literals. One that runs no SQL, such as a PDF
# writer, gains little from them.
_MAX_SPECIALIZED_WEIGHT, _MAX_SPECIALIZED_WEIGHT_WITHOUT_SQL = 20_000, 500


class CallArgument(NamedTuple):
    abstract_value: AbstractValue
    text: str = ""
    name: str = ""
    store: Callable[[AbstractValue], None] | None = None  # set if the argument is a variable
    is_literal: bool = False


Binding = dict[Variable, CallArgument]
_CallerInput = tuple[Variable, symbols.Origin]


def resolve_overloads(
    frame: Frame,
    candidates: Sequence[Subprogram],
    arguments: Sequence[CallArgument],
    receiver: CallArgument | None = None,
) -> list[tuple[Subprogram, Binding]]:
    """Return the `candidates` that best match `arguments`; several if the types are ambiguous."""
    matches = []
    for candidate in candidates:
        receiver_arguments = [receiver or CallArgument(UNSET)] if candidate.is_method else []
        if (binding := _bind_arguments(candidate, [*receiver_arguments, *arguments])) is not None:
            matches.append((candidate, binding))
    if len(matches) < 2:
        return matches
    scores = [sum(_score_argument(frame, *pair) for pair in binding.items()) for _, binding in matches]
    return [result for result, score in zip(matches, scores, strict=True) if score == max(scores)]


def trace_call(frame: Frame, callee: Subprogram, binding: Binding, site: Hashable) -> AbstractValue:
    actuals = {
        parameter: _get_actual_value(frame, parameter, binding, site) for parameter in callee.parameters
    }
    if on_assignment := frame.program_index.on_assignment:
        for parameter, actual in actuals.items():
            on_assignment(parameter, actual)

    def get_actual(key: str) -> AbstractValue | None:
        variable = frame.program_index.variables.get(key)
        if variable is None or variable in actuals:
            return actuals[variable] if variable else None
        if shared_value := frame.get_callee_value(variable):
            frame.indirect_sources.record_shared_value(callee, variable, shared_value)
        return shared_value

    substitution = Substitution(get_actual, site, frame.get_templates)
    summary = generic_summary = frame.program_index.get_summary(SummaryRequest(callee))
    invoker = _get_invoker_namespace(frame, callee)
    if frame.depth < MAX_TEMPLATE_CALL_DEPTH and (
        known := _collect_known_templates(frame, callee, generic_summary, substitution)
        or _collect_literals(frame, callee, generic_summary, substitution)
    ):
        summary = frame.program_index.get_summary(SummaryRequest(callee, known, frame.depth + 1, invoker))
    elif invoker:
        summary = frame.program_index.get_summary(SummaryRequest(callee, invoker=invoker))
    _SummaryApplication(frame, callee, site, substitution, generic_summary, {}).apply_summary(summary)
    outputs = [
        (variable, substitution.substitute_abstract_value(abstract_value))
        for variable, abstract_value in summary.outputs.items()
    ]
    result = substitution.substitute_abstract_value(summary.result)
    if _selects_or_edits_string(summary.result):
        result = _specialize_result(frame, callee, result, substitution)
    assignment_count = len(frame.assignments)
    for variable, abstract_value in outputs:
        if variable not in actuals:
            frame.assign_variable(variable, abstract_value)
        elif variable in binding and (store := binding[variable].store):
            store(abstract_value)
    frame.indirect_sources.record_call(callee, summary, frame.assignments[assignment_count:])
    return result


def evaluate_initial_value(frame: Frame, variable: Variable, site: Hashable) -> AbstractValue:
    """Evaluate a package constant or a parameter default."""
    if variable.initialiser is None:
        return frame.get_default_value(variable)
    return data.coerce_to_type(
        trace_call(frame, variable.initialiser, {}, (site, variable)), frame.get_default_value(variable)
    )


def _get_invoker_namespace(frame: Frame, callee: Subprogram) -> Namespace | None:
    """Return the caller's namespace if `callee` has invoker's rights and is in another schema."""
    unit, default_namespace = callee.outer.unit, frame.context.default_namespace
    return (
        default_namespace
        if unit.has_invokers_rights and not default_namespace.is_compatible_with(unit.namespace)
        else None
    )


def _get_actual_value(frame: Frame, parameter: Variable, binding: Binding, site: Hashable) -> AbstractValue:
    if parameter not in binding:
        return evaluate_initial_value(frame, parameter, site)
    return data.coerce_to_type(binding[parameter].abstract_value, frame.get_default_value(parameter))


def _bind_arguments(callee: Subprogram, arguments: Sequence[CallArgument]) -> Binding | None:
    parameters = callee.parameters
    binding: Binding = {}
    for position, argument in enumerate(arguments):
        named = [parameter for parameter in parameters if parameter.declared.name == argument.name]
        result = named if argument.name else parameters[position : position + 1]
        if not result:
            return None
        binding[result[0]] = argument
    return binding if all(p in binding or p.declared.initial for p in parameters) else None


def _score_argument(frame: Frame, parameter: Variable, argument: CallArgument) -> int:
    default_value, abstract_value = frame.get_default_value(parameter), argument.abstract_value
    family = abstract_value.type_family or types.infer_type_family(frame.program_index, abstract_value.value)
    if default_value.type_family and default_value.type_family == family:
        return 2
    if default_value.shape != abstract_value.shape:
        return -4
    # a cursor's row
    if default_value.shape == "record" and not (
        family or UNKNOWN_FIELDS in default_value.parts or UNKNOWN_FIELDS in abstract_value.parts
    ):
        return (
            1
            if default_value.parts.keys() == abstract_value.parts.keys()
            else -(len(default_value.parts) != len(abstract_value.parts))
        )
    return -1 if default_value.type_family and family else 0


def _collect_known_templates(
    frame: Frame, callee: Subprogram, summary: Summary, substitution: Substitution
) -> frozenset[tuple[TableRef, Templates]]:
    """Return the caller's templates if any may resolve dynamic SQL in `callee`."""
    required_symbols = {
        symbol
        for unresolved_sql in summary.unresolved_statements.values()
        for symbol in unresolved_sql.symbols
    }
    if not (required_symbols and (frame.has_templates or _collect_templates(required_symbols, substitution))):
        return frozenset()
    baseline = {
        symbol: frame.get_templates(symbol)
        for symbol in required_symbols
        if not substitution.get_actual(symbol)
    }
    known = {symbol: result for symbol, result in baseline.items() if result} | _collect_templates(
        required_symbols, substitution
    )
    other_symbols = (*_get_parameter_symbols(callee), *summary.literal_symbols)
    return frozenset((known | _collect_templates(other_symbols, substitution)).items() if known else ())


def _collect_literals(
    frame: Frame, callee: Subprogram, summary: Summary, substitution: Substitution
) -> frozenset[tuple[TableRef, Templates]]:
    """Return the caller's literals that select a branch or known rows in `callee`."""
    runs_sql = summary.effects or summary.unresolved_statements
    if summary.assigned_weight > (
        _MAX_SPECIALIZED_WEIGHT if runs_sql else _MAX_SPECIALIZED_WEIGHT_WITHOUT_SQL
    ):
        return frozenset()
    has_output = (
        summary.result is not UNSET
        or summary.outputs
        or not summary.writes_tables  # it may create a table instead
        or any(effect.symbols or effect.sql_texts or not callee.job for effect in summary.effects.values())
    )
    literals = set()
    for symbol in summary.literal_symbols if has_output else ():
        if not (actual := substitution.get_actual(symbol)):
            continue
        frame.record_literal_symbols(actual.value)
        # In a routine's own job, a parameter's template is only its default.
        is_default = not frame.depth and symbols.collect_field_symbols(actual.value.sources)
        if not is_default and templates.get_single_literal(actual.templates) is not None:
            literals.add((symbol, templates.build_literal(actual.templates[0].literal or "")))
    # Each recursive call passes other literals, so their combinations would grow exponentially.
    return frozenset(
        () if literals and frame.program_index.is_recursive_call(frame.owner, callee) else literals
    )


def _selects_or_edits_string(result: AbstractValue) -> bool:
    return result.type_family == "text" and (
        len(result.templates) > 1 or "REPLACE" in result.value.text.upper()
    )


def _specialize_result(
    frame: Frame, callee: Subprogram, result: AbstractValue, substitution: Substitution
) -> AbstractValue:
    """Specialize a string function's `result` to the templates that the caller's literals yield."""
    if frame.depth < MAX_TEMPLATE_CALL_DEPTH and (
        known := _collect_templates(_get_parameter_symbols(callee), substitution)
    ):
        specialized = frame.program_index.get_summary(
            SummaryRequest(callee, frozenset(known.items()), frame.depth + 1)
        )
        return replace(result, templates=substitution.substitute_abstract_value(specialized.result).templates)
    return result


def _get_parameter_symbols(callee: Subprogram) -> list[TableRef]:
    return [
        symbols.build_symbolic_table(parameter.key, parameter.declared.name)
        for parameter in callee.parameters
    ]


def _collect_templates(
    required_symbols: Iterable[TableRef], substitution: Substitution
) -> dict[TableRef, Templates]:
    actuals = ((symbol, substitution.get_actual(symbol)) for symbol in required_symbols)
    return {
        symbol: actual.templates
        for symbol, actual in actuals
        if actual and templates.has_literal_text(actual.templates)
    }


class _SummaryApplication(NamedTuple):
    """Applies a callee's summary to the caller's frame."""

    frame: Frame
    callee: Subprogram
    site: Hashable
    substitution: Substitution
    generic_summary: Summary  # the summary of the callee's own job
    inputs_by_symbol: dict[TableRef, frozenset[_CallerInput]]  # a cache, since effects share symbols

    def apply_summary(self, summary: Summary) -> None:
        frame, callee = self.frame, self.callee
        frame.record.writes_tables |= summary.writes_tables
        frame.created_tables.update(summary.created_tables)
        if callee.job:
            frame.record_call(callee.job, is_step=callee.routine.kind == "procedure" or summary.writes_tables)
            frame.statement_events.calls.add(callee.job)
        else:
            for job in (job for jobs in summary.jobs_by_statement.values() for job in jobs):
                frame.record_call(job, is_step=True)
        if summary is not self.generic_summary or not callee.job:
            self._record_new_calls_and_findings(summary)
            self._record_inlined_flow(summary)
        for symbol in summary.attribute_symbols:
            actual = self.substitution.get_actual(symbol)
            frame.record_unknown_attribute(actual.value if actual else None)
        for effect in summary.effects.values():
            if propagated := self._propagate_effect(effect):
                frame.record.effects[frame.dynamic_sql_stack, self.site, effect.key] = propagated
                frame.statement_events.effect_keys.add(propagated.key)
        for unresolved_sql in summary.unresolved_statements.values():
            if remaining := self._propagate_unresolved_sql(unresolved_sql):
                frame.record.unresolved_statements[frame.dynamic_sql_stack, remaining.key] = remaining

    def _record_inlined_flow(self, summary: Summary) -> None:
        """Record what the callee empties and queries, since no job's own flow may show it."""
        if emptied := find_emptied_tables(summary.flow.nodes):
            self.frame.statement_events.emptied |= emptied
        if queries := {scan for node in summary.flow.nodes for scan in node.queries}:
            self.frame.statement_events.queries |= queries

    def _record_new_calls_and_findings(self, summary: Summary) -> None:
        """Record the calls and findings of `summary` that no other job reports."""
        reported = self.generic_summary if self.callee.job else Summary()
        for job in summary.calls:
            if job not in reported.calls:
                self.frame.record_call(job, is_step=bool(self.callee.job))
        for finding in summary.findings:
            if finding not in reported.findings:
                self.frame.record_finding(finding if self._is_nested else replace(finding, line=None))

    @property
    def _is_nested(self) -> bool:
        return self.callee.outer.owner is not None

    def _propagate_effect(self, effect: Effect) -> Effect | None:
        frame, inlined = self.frame, not self.callee.job
        baseline = self.generic_summary.effects.get(effect.key)
        has_new_origins = effect is not baseline and effect.has_new_origins(baseline)
        is_new = (
            baseline is None
            or has_new_origins
            or baseline.sql_texts != effect.sql_texts
            or self._resolves_to_other_tables(effect, baseline)
        )
        becomes_own = effect.origin is None and (inlined or is_new)
        if not (becomes_own or inlined or effect.symbols or has_new_origins):
            return None
        caller_inputs = self._collect_caller_inputs(effect) | (
            effect.caller_inputs if inlined or is_new else frozenset()
        )
        write, remaining = effect.write, effect.symbols
        if any(map(self.substitution.get_actual, remaining)):
            write = self.substitution.substitute_write(write)
            remaining = symbols.collect_write_symbols(write)
        if not (becomes_own or caller_inputs or remaining):
            return None
        if effect.call_depth >= MAX_CALL_DEPTH:
            message = f"Inputs of {write.target.name} are traced through {MAX_CALL_DEPTH} calls only."
            frame.report_finding(
                "limit", message, hides="tables", code="call-depth-limit", subject=write.target.name
            )
            return None
        if frame.state.guards and (becomes_own or inlined):
            write = frame.apply_guards(write)
            remaining = symbols.collect_write_symbols(write)
        # guards on the caller's parameters would never stop propagating
        elif frame.state.guards and caller_inputs:
            write = frame.apply_guards(
                write, Substitution(lambda _: UNSET).substitute_value(frame.state.rows)
            )
        if write.logic:
            logic = add_call_context(
                frame, self.callee, write.logic, caller_inputs, is_static=not effect.sql_texts
            )
            write = replace(write, logic=logic)
        return replace(
            effect,
            key=(self.site, effect.key) if becomes_own and is_new and not self._is_recursive else effect.key,
            write=write if self._is_nested else replace(write, line=frame.statement.line),
            symbols=remaining,
            origin=None if becomes_own else effect.origin or self.callee,
            caller_inputs=frozenset() if becomes_own else caller_inputs,
            choices=frame.choices,
            call_depth=0 if becomes_own else effect.call_depth + 1,
        )

    def _resolves_to_other_tables(self, effect: Effect, baseline: Effect) -> bool:
        """Return whether the write resolves to different tables for the caller than for the owner."""
        if not _get_invoker_namespace(self.frame, self.callee):
            return False
        return symbols.collect_write_tables(effect.write) != symbols.collect_write_tables(baseline.write)

    @property
    def _is_recursive(self) -> bool:
        return self.callee is self.frame.owner

    def _collect_caller_inputs(self, effect: Effect) -> frozenset[_CallerInput]:
        for symbol in effect.symbols - self.inputs_by_symbol.keys():
            self.inputs_by_symbol[symbol] = frozenset(self._iter_caller_inputs(symbol))
        return frozenset().union(*map(self.inputs_by_symbol.__getitem__, effect.symbols))

    def _iter_caller_inputs(self, symbol: TableRef) -> Iterator[_CallerInput]:
        variables = self.frame.program_index.variables
        if self.substitution.get_actual(symbol):
            input_variable = variables[symbols.get_key(symbol)]
            for origin in self.substitution.get_origins(symbol):
                table = symbols.get_origin_table(origin)
                variable = variables[symbols.get_key(table)] if symbols.is_symbol(table) else None
                if variable is None or (variable.is_package_level and variable is not input_variable):
                    yield input_variable, origin

    def _propagate_unresolved_sql(self, unresolved_sql: UnresolvedDynamicSql) -> UnresolvedDynamicSql | None:
        baseline = self.generic_summary.unresolved_statements.get(unresolved_sql.key)
        actuals = {symbol: self.substitution.get_actual(symbol) for symbol in unresolved_sql.symbols}
        is_own = any(actuals.values()) or (
            unresolved_sql.is_own and (baseline is None or not self.callee.job)
        )
        remaining = {symbol for symbol, actual in actuals.items() if not actual}
        for actual in filter(None, actuals.values()):
            if inputs := self.frame.program_index.text_inputs:
                inputs.add_placeholder(data.collapse_value(actual))
            remaining.update(
                filter(symbols.is_symbol, (field.table for field in data.collapse_value(actual).sources))
            )
        if not (is_own or remaining):
            return None
        finding = (
            unresolved_sql.finding
            if self._is_nested
            else replace(unresolved_sql.finding, line=self.frame.statement.line)
        )
        return UnresolvedDynamicSql(
            unresolved_sql.key,
            finding,
            frozenset(remaining),
            is_own,
            self.callee if self.callee.job else unresolved_sql.cause,
        )
