"""Evaluate the lineage of an expression in a transformation: its ports, variables and calls."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from extractors.informatica.analysis.expressions import (
    PowerCenterCall,
    PowerCenterExpression,
    is_built_in,
    parse_expression,
)
from extractors.informatica.analysis.parameters import expand_parameters, find_unresolved_parameters
from extractors.informatica.analysis.planning import registry
from extractors.informatica.analysis.tracing.scope import (
    NULL,
    Node,
    RowLineage,
    mark_value_assumed,
    merge_row_lineage,
)
from extractors.informatica.tables import PortRow
from lineage.column_lineage import ColumnLineage, derive_value, merge_alternatives


class Callee(Node):
    """A transformation that `:LKP.name(...)`, `:SP.name(...)` or `:EXT.name(...)` can call."""

    def evaluate_call(self, arguments: Sequence[ColumnLineage]) -> ColumnLineage:
        raise NotImplementedError

    def get_output_arguments(self, arguments: Sequence[ColumnLineage]) -> dict[int, ColumnLineage]:
        """Return the values of the output arguments, by position."""
        return {}


class _Operands(NamedTuple):
    values: dict[str, ColumnLineage]
    variables: list[PortRow]


class ExpressionEvaluator:
    """Evaluates expressions in the scope of `node`.

    `get_port_value` returns a port's value, or None if the port's own expression computes it. `bound` has the
    values of a function's arguments, by upper-case name.
    """

    def __init__(
        self,
        node: Node,
        get_port_value: Callable[[PortRow], ColumnLineage | None],
        bound: Mapping[str, ColumnLineage] | None = None,
        call_stack: tuple[str, ...] = (),
    ) -> None:
        self._node, self._get_port_value, self._bound, self._call_stack = (
            node,
            get_port_value,
            bound or {},
            call_stack,
        )
        self._operands: dict[str, _Operands] = {}
        self._active_calls: set[PowerCenterCall] = set()

    def evaluate_text(self, text: str) -> ColumnLineage:
        return self._evaluate_expression(self._parse_text(text))

    def get_called_rows(self) -> RowLineage:
        """Return the tables that the ports' calls read, even if their results are unused."""
        row_lineages = []
        for call in self._calls:
            if isinstance(callee := self._node.scope.find_callee(call.name), Callee) and call.kind != "UDF":
                row_lineages.append(callee.get_rows(""))
        return merge_row_lineage(row_lineages)

    def call_procedures(self) -> None:
        """Trace every procedure call: a procedure may write even if its result is unused."""
        for call in self._calls:
            if call.kind == "SP":
                self._evaluate_call(call)

    def _parse_text(self, text: str) -> PowerCenterExpression:
        if "$$" in text:
            text = expand_parameters(text, self._get_expression_variable)
            variables = self._node.scope.mapping.variables
            names = [name for name in find_unresolved_parameters(text) if name.upper() in variables]
            if unresolved_names := [name for name in names if variables[name.upper()].is_expression]:
                self._node.session.report_parameters(
                    " ".join(unresolved_names), f"an expression of {self._node.name}"
                )
        return parse_expression(text)

    def _get_expression_variable(self, name: str) -> str | None:
        variable = self._node.scope.mapping.variables.get(name)
        return self._node.scope.get_parameter_value(name) if variable and variable.is_expression else None

    def _evaluate_expression(self, expression: PowerCenterExpression) -> ColumnLineage:
        """Variable references may be cyclic, so all reachable operands are collected iteratively."""
        direct_operands = self._resolve_operands(expression)
        if not direct_operands.variables:
            if len(direct_operands.values) == 1 and expression.text in expression.names:
                return direct_operands.values[expression.text]
            return derive_value(expression.text, direct_operands.values, is_aggregate=expression.aggregates)
        steps: dict[str, ColumnLineage] = {}
        values, aggregates, is_copy = (
            dict(direct_operands.values),
            expression.aggregates,
            _is_name(expression),
        )
        variables, seen = list(direct_operands.variables), {port.name for port in direct_operands.variables}
        for port in variables:
            formula = self._parse_text(port.expression)
            operands = self._resolve_operands(formula)
            steps[port.name] = merge_alternatives(
                [ColumnLineage(formula.text), *self._iter_procedure_outputs(port)]
            )
            values |= operands.values
            aggregates |= formula.aggregates
            is_copy &= _is_name(formula)
            variables += [operand for operand in operands.variables if operand.name not in seen]
            seen.update(operand.name for operand in operands.variables)
        if is_copy and len(values) == 1:
            return values.popitem()[1]
        return derive_value(expression.text, steps | values, is_aggregate=aggregates)

    def _resolve_operands(self, expression: PowerCenterExpression) -> _Operands:
        if cached := self._operands.get(expression.text):
            return cached
        operands, ports = _Operands({}, []), {} if self._call_stack else self._node.ports
        for name in expression.names:
            upper_name = name.upper()
            if upper_name in self._bound:
                operands.values[name] = self._bound[upper_name]
            elif port := ports.get(upper_name):
                if value := self._get_port_value(port):
                    operands.values[name] = value
                else:
                    operands.variables.append(port)
            elif not is_built_in(name):
                self._report_finding(
                    "unresolved name",
                    f"references {name}, which is not one of its ports",
                    code="unknown-port",
                    subject=name,
                )
        for call in expression.calls:
            operands.values[call.text] = self._evaluate_call(call)
        if not self._active_calls:
            self._operands[expression.text] = operands
        return operands

    def _evaluate_arguments(self, call: PowerCenterCall) -> list[ColumnLineage]:
        """A variable may be an argument of the call that sets it; it then has the previous row's value."""
        if call in self._active_calls:
            return [NULL] * len(call.arguments)
        self._active_calls.add(call)
        try:
            return [self._evaluate_expression(argument) for argument in call.arguments]
        finally:
            self._active_calls.remove(call)

    def _evaluate_call(self, call: PowerCenterCall) -> ColumnLineage:
        arguments, scope = self._evaluate_arguments(call), self._node.scope
        if call.kind == "UDF":
            function = registry.find_function(scope.session.catalog, scope.mapping.folder, call.name)
            if function and function.name not in self._call_stack:
                bound = dict(zip(function.arguments.upper().split(","), arguments, strict=False))
                body = ExpressionEvaluator(
                    self._node, self._get_port_value, bound, (*self._call_stack, function.name)
                )
                return body.evaluate_text(function.expression)
        elif isinstance(callee := scope.find_callee(call.name), Callee):
            return callee.evaluate_call(arguments)
        message = (
            f"calls :{call.kind}.{call.name}, which no source defines; it is assumed to use all its arguments"
        )
        self._report_finding(
            "missing definition", message, code="unknown-callee", subject=f":{call.kind}.{call.name}"
        )
        texts = (argument.text for argument in call.arguments)
        return mark_value_assumed(derive_value(call.text, dict(zip(texts, arguments, strict=True))))

    def _iter_procedure_outputs(self, variable: PortRow) -> Iterator[ColumnLineage]:
        """`:SP.name(a, PROC_RESULT, v)` puts an output into the variable v."""
        for call, index in self._procedure_arguments.get(variable.name.upper(), ()):
            callee = self._node.scope.find_callee(call.name)
            outputs = (
                callee.get_output_arguments(self._evaluate_arguments(call))
                if isinstance(callee, Callee)
                else {}
            )
            if index in outputs and call not in self._active_calls:
                yield outputs[index]

    @cached_property
    def _procedure_arguments(self) -> dict[str, list[tuple[PowerCenterCall, int]]]:
        calls_by_argument: dict[str, list[tuple[PowerCenterCall, int]]] = {}
        for call in self._calls:
            for index, argument in enumerate(call.arguments if call.kind == "SP" else ()):
                calls_by_argument.setdefault(argument.text.upper(), []).append((call, index))
        return calls_by_argument

    @cached_property
    def _calls(self) -> list[PowerCenterCall]:
        texts = [port.expression for port in self._node.port_list if ":" in port.expression]
        calls = [call for text in texts for call in self._parse_text(text).calls]
        for call in calls:
            calls += [nested_call for argument in call.arguments for nested_call in argument.calls]
        return calls

    def _report_finding(self, kind: str, message: str, *, code: str, subject: str) -> None:
        self._node.session.report_finding(
            kind,
            f"An expression of {self._node.name} {message}.",
            code=code,
            subject=f"{subject} in {self._node.name}",
        )


def _is_name(expression: PowerCenterExpression) -> bool:
    return expression.text in expression.names
