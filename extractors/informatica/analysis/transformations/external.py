"""Transformations that run code outside the mapping: SQL, stored procedures, Java and the like."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from extractors.informatica import attributes
from extractors.informatica.analysis.tracing.evaluator import Callee
from extractors.informatica.analysis.tracing.scope import RowLineage, build_unknown_value, mark_value_assumed
from extractors.informatica.analysis.tracing.session import is_parameter
from extractors.informatica.analysis.tracing.sql_text import replace_port_binds
from extractors.informatica.analysis.transformations.database import ConnectedNode, assign_stage
from extractors.informatica.tables import PortRow
from lineage.analysis import Write
from lineage.column_lineage import ColumnLineage, derive_value
from lineage.plsql import CallResult, call_routine
from lineage.sql import Name, StatementResult, find_accessed_tables, tokenize, trace_outcome

_NO_RESULT = ("SQLERROR", "NUMROWSAFFECTED", "SCRIPTRESULT", "SCRIPTERROR")
_ASSUMPTION = "Each output is assumed to come from all inputs."


class Opaque(Callee):
    """Code that cannot be analyzed. An output depends on its declared inputs, or else on all inputs."""

    def compute_output(self, port: str) -> ColumnLineage:
        self.report_opaque()
        if port in self.links:
            return mark_value_assumed(self.get_input(port))
        input_names = [
            dependency.input for dependency in self.design.dependencies if dependency.output == port
        ]
        if "Masking" in self.design.template and port.removeprefix("out_") in self.links:
            input_names = [port.removeprefix("out_")]
        return self.combine_inputs(
            port, {name: self.get_input(name) for name in input_names or sorted(self.links)}
        )

    def evaluate_call(self, arguments: Sequence[ColumnLineage]) -> ColumnLineage:
        self.report_opaque()
        names = [port.name for port in self.port_list if "INPUT" in port.port_type]
        names += [f"argument {index + 1}" for index in range(len(names), len(arguments))]
        return self.combine_inputs("result", dict(zip(names, arguments, strict=False)))

    def compute_rows(self, group: str) -> RowLineage:
        self.report_opaque()
        return RowLineage()

    def combine_inputs(self, port: str, inputs: dict[str, ColumnLineage]) -> ColumnLineage:
        text = f"{self.instance.row.name}({', '.join(inputs)}).{port}"
        return replace(derive_value(text, inputs), kind="transformation", assumed=True)

    def report_opaque(self) -> None:
        kind = self.design.template or self.design.type
        self.session.report_finding(
            "opaque transformation",
            f"{self.name} ({kind}) cannot be read. {_ASSUMPTION}",
            code="opaque-transformation",
            subject=self.name,
        )


class Missing(Opaque):
    """A reusable transformation or mapplet that no source defines."""

    def report_opaque(self) -> None:
        row = self.instance.row
        message = f"No source defines {row.definition} ({row.type}), used as {self.name}. {_ASSUMPTION}"
        remedy = "Export it too, or the shared folder that its shortcut references."
        self.session.report_finding(
            "missing definition", message, remedy, "tables", code="missing-transformation", subject=self.name
        )


class Procedure(ConnectedNode, Opaque):
    """Its ports are the routine's parameters in order, and its result."""

    def compute_output(self, port: str) -> ColumnLineage:
        port_definition, call_result = self.ports.get(port.upper()), self._connected_call
        if port_definition is None or call_result is None:
            return super().compute_output(port)
        return self._get_port_result(port_definition, call_result) or self.get_input(port)

    def evaluate_call(self, arguments: Sequence[ColumnLineage]) -> ColumnLineage:
        """The result is the parameter that PROC_RESULT stands for, or else the function's."""
        call_result = self._trace_call(arguments)
        if call_result is None:
            bound_arguments = zip(self._parameters, arguments, strict=False)
            return super().evaluate_call(
                [value for port, value in bound_arguments if "INPUT" in port.port_type]
            )
        result_indexes = [
            index for index, value in enumerate(arguments) if value.text.upper() == "PROC_RESULT"
        ]
        result = self.get_output_arguments(arguments).get(result_indexes[0]) if result_indexes else None
        return result or call_result.result or build_unknown_value(self.name)

    def get_output_arguments(self, arguments: Sequence[ColumnLineage]) -> dict[int, ColumnLineage]:
        call_result = self._trace_call(arguments)
        return {
            index: (self._get_port_result(port, call_result) or build_unknown_value(port.name))
            if call_result
            else self.evaluate_call(arguments)
            for index, port in enumerate(self._parameters)
            if "OUTPUT" in port.port_type
        }

    def compute_rows(self, group: str) -> RowLineage:
        return RowLineage()

    def trace_writes(self) -> Iterable[Write]:
        procedure_type, text = (
            self.get_attribute(attributes.PROCEDURE_TYPE),
            self.get_attribute(attributes.CALL_TEXT),
        )
        if "Load" in procedure_type:
            code = f"EXEC {text or self._routine}"
            writes = self.session.trace_sql(code, self.database, f"the call of {self.name}")
            last_load_order = max(self.scope.outermost.mapping.load_order.values(), default=0)
            stage = 0 if "Pre" in procedure_type else last_load_order * 3 + 2
            return [replace(write, stage=stage) for write in assign_stage(writes, self, "call", 0)]
        if self.links and self._connected_call is None:
            self.report_opaque()
        rows = self.get_input_rows()
        writes = [
            write for call_result in self._calls.values() if call_result for write in call_result.writes
        ]
        return assign_stage((rows.apply_to_write(write) for write in writes), self, "call", 0)

    def report_opaque(self) -> None:
        message = f"{self.name} calls {self._routine}, which no source defines. {_ASSUMPTION}"
        self.session.report_finding(
            "missing routine",
            message,
            "Add the routine's database or script.",
            "tables",
            code="missing-routine",
            subject=self._routine,
        )

    def _get_port_result(self, port: PortRow, call_result: CallResult) -> ColumnLineage | None:
        if "RETURN" in port.port_type:
            return call_result.result
        index = self._parameters.index(port)
        return (
            call_result.outputs.get(call_result.parameters[index])
            if index < len(call_result.parameters)
            else None
        )

    def _trace_call(self, arguments: Sequence[ColumnLineage]) -> CallResult | None:
        bound_arguments = zip(self._parameters, arguments, strict=False)
        key = tuple(value if "INPUT" in port.port_type else None for port, value in bound_arguments)
        if key not in self._calls:
            call_result = self._calls[key] = call_routine(
                self._routine, key, self.session.get_context(self.database)
            )
            self.session.calls += [call_result.job] if call_result else []
        return self._calls[key]

    @cached_property
    def _calls(self) -> dict[tuple[ColumnLineage | None, ...], CallResult | None]:
        return {}

    @cached_property
    def _connected_call(self) -> CallResult | None:
        return self._trace_call([self.get_input(port.name) for port in self._parameters])

    @cached_property
    def _parameters(self) -> list[PortRow]:
        return [port for port in self.port_list if "RETURN" not in port.port_type]

    @cached_property
    def _routine(self) -> str:
        return self.get_attribute(attributes.PROCEDURE) or self.design.name


class SqlTransformation(ConnectedNode, Opaque):
    """Runs SQL for each row. `?port?` binds an input, and the columns fill the output ports in order."""

    def compute_output(self, port: str) -> ColumnLineage:
        if input_name := self._get_pass_through_input(port):
            return self.get_input(input_name)
        if port.upper() in _NO_RESULT:
            return ColumnLineage(port)
        return self._results.get(port) or super().compute_output(port)

    def compute_rows(self, group: str) -> RowLineage:
        queries = [outcome.rows for outcome in self._outcomes if outcome.rows]
        return RowLineage(queries[-1].conditions, queries[-1].tables) if queries else RowLineage()

    def trace_writes(self) -> Iterable[Write]:
        writes = [write for outcome in self._outcomes for write in outcome.writes]
        return assign_stage((self.get_input_rows().apply_to_write(write) for write in writes), self, "SQL", 0)

    def _get_pass_through_input(self, port: str) -> str:
        """Return the input that `port` passes through, or ''. The output for X is named X_output."""
        inputs = (self.ports.get(name.upper()) for name in (port, port.removesuffix("_output")))
        return next(
            (
                port_definition.name
                for port_definition in inputs
                if port_definition and "INPUT" in port_definition.port_type
            ),
            "",
        )

    @cached_property
    def _results(self) -> dict[str, ColumnLineage]:
        queries = [outcome.rows for outcome in self._outcomes if outcome.rows]
        outputs = [port.name for port in self.port_list if not self._get_pass_through_input(port.name)]
        outputs = [name for name in outputs if name.upper() not in _NO_RESULT]
        return {
            name: value for query in queries for name, (_, value) in zip(outputs, query.columns, strict=False)
        }

    @cached_property
    def _outcomes(self) -> list[StatementResult]:
        text = self.get_attribute(attributes.SQL_TRANSFORM_QUERY)
        inputs = [port.name for port in self.port_list if "INPUT" in port.port_type]
        if is_parameter(text):
            self.session.report_parameters(text, f"the query of {self.name}")
            return []
        is_script = self.get_attribute(attributes.SQL_TRANSFORM_MODE) == "1"
        bound_text = replace_port_binds(text, "?", inputs)
        sql = replace_port_binds(bound_text, "~", inputs)
        if is_script or not text or sql != bound_text:
            message = f"{self.name} builds its SQL dynamically from row values."
            self.session.report_finding(
                "dynamic SQL", message, hides="tables", code="dynamic-sql-transformation", subject=self.name
            )
        if is_script or not text or sql.startswith("#"):
            return []
        self.session.record_value_parameters(text)
        binds: dict[Name, ColumnLineage] = {(f"#{name.upper()}",): self.get_input(name) for name in inputs}
        context = self.session.bind_context(self.database, binds)
        statements = tokenize(sql, self.database.dialect).split(";")
        table_accesses = (
            [find_accessed_tables(statement, context) for statement in statements]
            if sql != bound_text
            else []
        )
        if any("#" in table.name for access in table_accesses for table in (*access.read, *access.written)):
            return []
        outcomes = [trace_outcome(statement, context) for statement in statements]
        context.queries.update(*(outcome.scans for outcome in outcomes if not outcome.writes))
        return outcomes
