"""Transformations that compute ports, or choose rows, with expressions."""

from collections.abc import Iterable
from functools import cached_property

from extractors.informatica import attributes
from extractors.informatica.analysis.expressions import parse_expression
from extractors.informatica.analysis.tracing.evaluator import ExpressionEvaluator
from extractors.informatica.analysis.tracing.scope import (
    Node,
    RowLineage,
    build_row_lineage,
    merge_row_lineage,
    require_streams,
)
from extractors.informatica.tables import PortRow
from lineage.analysis import Write
from lineage.column_lineage import ColumnLineage, ConditionRole, derive_value
from lineage.requirements import Requirement, require_all_inputs, require_any, require_join, require_not_null
from lineage.sql import Name, PredicateAnalyzer, tokenize

_KEYS: dict[str, tuple[ConditionRole, str]] = {
    "GROUPBY": ("group", "GROUP BY"),
    "RANKPORT": ("sort", "RANK BY"),
    "SORTKEY": ("sort", "ORDER BY"),
}
# By the first word of a Joiner's type, with the master on the left. Master Outer keeps all detail rows.
_PRESERVED_SIDES = {"MASTER": "RIGHT", "DETAIL": "LEFT", "FULL": "FULL"}


class EvaluatingNode(Node):
    """A pass-through node that can evaluate expressions over its ports."""

    @cached_property
    def evaluator(self) -> ExpressionEvaluator:
        return ExpressionEvaluator(self, self._get_port_value)

    def _get_port_value(self, port: PortRow) -> ColumnLineage | None:
        return self.get_input(port.name) if "INPUT" in port.port_type else None

    def compute_filter_requirement(self, condition: str) -> Requirement:
        """A `condition` that rejects NULL undoes an outer join or a lookup."""

        def resolve_port(name: Name) -> Requirement:
            port = self.ports.get(name[-1].upper())
            return require_not_null(self._get_port_value(port) if port else None)

        tokens = tokenize(parse_expression(condition).text)
        rejected = PredicateAnalyzer(tokens, resolve_port).compute_requirement()
        return require_all_inputs((require_streams(self.get_input_streams("")), rejected))


class ExpressionNode(EvaluatingNode):
    """An Expression, Aggregator, Rank or Sorter."""

    def compute_output(self, port: str) -> ColumnLineage:
        definition = self._computed_ports.get(port)
        if definition is None:
            is_port = port in self.links or port.upper() in self.ports
            return self.get_input(port) if is_port else self.report_broken_link(port)
        if definition.expression_type == "RANKINDEX":
            return ColumnLineage("RANKINDEX")
        return self.evaluator.evaluate_text(definition.expression or "NULL")

    def compute_rows(self, group: str) -> RowLineage:
        key_ports = [port for port in self.port_list if port.expression_type]
        row_lineages = [self.evaluator.get_called_rows()]
        for key_type, (role, keyword) in _KEYS.items():
            keys = {
                port.name: self.get_output(port.name)
                for port in key_ports
                if key_type in port.expression_type
            }
            if keys:
                row_lineages.append(
                    build_row_lineage(role, derive_value(f"{keyword} {', '.join(keys)}", keys))
                )
        return merge_row_lineage(row_lineages)

    def trace_writes(self) -> Iterable[Write]:
        self.evaluator.call_procedures()
        return ()

    @cached_property
    def _computed_ports(self) -> dict[str, PortRow]:
        return {port.name: port for port in self.port_list if "INPUT" not in port.port_type}


class Filter(EvaluatingNode):
    role: ConditionRole = "filter"
    setting = attributes.FILTER_CONDITION

    def compute_rows(self, group: str) -> RowLineage:
        return build_row_lineage(
            self.role, self.evaluator.evaluate_text(self.attributes.get(self.setting, ""))
        )

    def compute_requirement(self, group: str) -> Requirement:
        return self.compute_filter_requirement(self.attributes.get(attributes.FILTER_CONDITION, ""))


class Joiner(Filter):
    role = "join"
    setting = attributes.JOIN_CONDITION

    def compute_requirement(self, group: str) -> Requirement:
        side = _PRESERVED_SIDES.get(self.get_attribute(attributes.JOIN_TYPE).upper().partition(" ")[0], "")
        master_ports = [port.name for port in self.port_list if "MASTER" in port.port_type]
        detail_ports = [port.name for port in self.port_list if "MASTER" not in port.port_type]
        if side and not master_ports:
            return require_any(require_streams((stream,)) for stream in self.get_input_streams(group))
        master, detail = (require_streams(self.get_streams_into(p)) for p in (master_ports, detail_ports))
        return require_join(master, detail, side)


class UpdateStrategy(Filter):
    setting = attributes.UPDATE_STRATEGY


class TransactionControl(Filter):
    """Treated as a filter, since it can roll back rows."""

    setting = attributes.TRANSACTION_CONTROL


class Router(EvaluatingNode):
    def compute_output(self, port: str) -> ColumnLineage:
        definition = self.ports.get(port.upper())
        name = definition.ref_field if definition and definition.ref_field else port
        return self.get_input(name) if self.is_input(name) else self.report_broken_link(port)

    def get_port_group(self, port: str) -> str:
        definition = self.ports.get(port.upper())
        return definition.group if definition else ""

    def compute_requirement(self, group: str) -> Requirement:
        return self.compute_filter_requirement(
            next((item.expression for item in self.design.groups if item.name == group), "")
        )

    def compute_rows(self, group: str) -> RowLineage:
        conditions = {
            definition.name: definition.expression
            for definition in self.design.groups
            if definition.expression
        }
        if group in conditions:
            return build_row_lineage("filter", self.evaluator.evaluate_text(conditions[group]))
        if not any(
            definition.name == group and "DEFAULT" in definition.type for definition in self.design.groups
        ):
            return RowLineage()
        any_condition = " OR ".join(f"({parse_expression(text).text})" for text in conditions.values())
        return build_row_lineage("filter", self.evaluator.evaluate_text(f"NOT ({any_condition})"))
