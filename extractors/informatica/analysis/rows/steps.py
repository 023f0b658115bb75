"""The steps of active transformations."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from extractors.informatica import attributes
from extractors.informatica.analysis.expressions import AGGREGATES
from extractors.informatica.analysis.rows import functions, readers
from extractors.informatica.analysis.rows.ports import convert_port_value, is_enabled
from extractors.informatica.analysis.rows.query import QueryStep, format_optional_sources, format_select
from extractors.informatica.analysis.rows.row_sets import Dataflow, RowSet, RowTranslator, apply_default_value
from extractors.informatica.analysis.rows.syntax import Syntax, list_nodes, parse_syntax, split_conjuncts
from extractors.informatica.analysis.rows.terms import (
    NULL,
    Term,
    are_comparable,
    build_unknown_term,
    convert_to_condition,
    format_unknown_condition,
    merge_terms,
)
from extractors.informatica.analysis.rows.translator import Translator
from extractors.informatica.analysis.tracing.scope import Node
from extractors.informatica.analysis.transformations import calculating, structural
from extractors.informatica.analysis.transformations.external import SqlTransformation
from extractors.informatica.analysis.transformations.lookups import Lookup
from extractors.informatica.analysis.transformations.sources import Qualifier, SourceNode
from extractors.informatica.tables import PortRow

# By the first word of a Joiner's type, with the detail on the left. Master Outer keeps all detail rows.
_JOIN_KEYWORDS = {
    "": "JOIN",
    "NORMAL": "JOIN",
    "MASTER": "LEFT JOIN",
    "DETAIL": "RIGHT JOIN",
    "FULL": "FULL JOIN",
}


def build_step(flow: Dataflow, node: Node, group: str) -> QueryStep:
    """Return the rows that leave the active transformation or source `node` by `group`."""
    match node:
        case SourceNode():
            return readers.SourceStep(flow, node)
        case Qualifier():
            return readers.build_qualifier_step(flow, node)
        case calculating.Joiner() if _has_join_sides(node) and not _is_partitioned(node):
            return _JoinerStep(flow, node)
        case calculating.UpdateStrategy() | calculating.TransactionControl():
            return _RowFlagStep(flow, node)
        case calculating.Filter() if not isinstance(node, calculating.Joiner):
            return _FilterStep(flow, node)
        case calculating.Router():
            return _RouterStep(flow, node, group)
        case structural.Normalizer():
            return _NormalizerStep(flow, node)
        case structural.Union():
            return _UnionStep(flow, node)
        case Lookup():
            return _AllMatchesStep(flow, node)
    kind = node.design.type.lower()
    if kind == "sorter":
        return _SorterStep(flow, node)
    if kind == "rank":
        return _RankStep(flow, node)
    if kind == "aggregator" and not _has_nested_aggregates(node):
        return _AggregatorStep(flow, node)
    return _OpaqueStep(flow, node)


def _is_partitioned(node: Node) -> bool:
    """Each partition has its own logic, but rows may move between partitions."""
    return len({row.partition for row in node.session.load.overrides if row.partition}) > 1


def _has_join_sides(node: Node) -> bool:
    return len({"MASTER" in port.port_type for port in node.port_list if port.name in node.links}) == 2


def _has_nested_aggregates(node: Node) -> bool:
    """They return one row for all groups."""

    def list_aggregates(trees: Iterable[Syntax]) -> list[Syntax]:
        return [
            n for tree in trees for n in list_nodes(tree) if n.kind == "function" and n.text in AGGREGATES
        ]

    trees = (parse_syntax(port.expression) for port in node.port_list if "(" in port.expression)
    return any(list_aggregates(aggregate.operands) for aggregate in list_aggregates(trees))


class _SingleInputStep(QueryStep):
    def __init__(self, flow: Dataflow, node: Node, title: str = "") -> None:
        super().__init__(flow, title or node.name)
        self.node, self.rows = node, RowSet(flow, node, list(node.get_input_streams("")))
        self.inputs = [self.rows.layers]

    def compute_column(self, port: str) -> Term:
        definition = self.node.ports.get(port.upper())
        if definition is None:
            return build_unknown_term(f"the unlinked port {self.node.name}.{port}")
        return self.rows.read_port(self.node, definition)

    def translate_condition(self, text: str) -> Term:
        return convert_to_condition(self.rows.translate_text(self.node, text))

    def list_ports(self, expression_type: str) -> list[PortRow]:
        return [port for port in self.node.port_list if expression_type in port.expression_type]


class _FilterStep(_SingleInputStep):
    def __init__(self, flow: Dataflow, node: Node) -> None:
        super().__init__(flow, node)
        self.conditions.append(
            self.translate_condition(node.attributes.get(attributes.FILTER_CONDITION, "")).sql
        )


class _RowFlagStep(_SingleInputStep):
    """An update strategy may reject or delete rows, and a transaction control may roll them back."""

    def __init__(self, flow: Dataflow, node: calculating.Filter) -> None:
        super().__init__(flow, node)
        flag = self.rows.translate_text(node, node.attributes.get(node.setting) or "0")
        if isinstance(node, calculating.TransactionControl) or flag.sql not in ("0", "1"):
            self.add_uncertainty(f"the rows that {node.name} rejects", [flag])


class _RouterStep(_SingleInputStep):
    def __init__(self, flow: Dataflow, node: Node, group: str) -> None:
        super().__init__(flow, node, f"{node.name}_{group}")
        groups = [item for item in node.design.groups if "OUTPUT" in item.type or item.expression]
        own_group = next((item for item in groups if item.name == group), None)
        if own_group is None or "DEFAULT" not in own_group.type:
            self.conditions.append(self.translate_condition(own_group.expression if own_group else "").sql)
            return
        for item in groups:  # the default group also takes the rows whose conditions are NULL
            if item is not own_group:
                self.conditions.append(
                    f"CASE WHEN {self.translate_condition(item.expression).sql} THEN 1 ELSE 0 END = 0"
                )

    def compute_column(self, port: str) -> Term:
        definition = self.node.ports.get(port.upper())
        return super().compute_column(definition.ref_field or port if definition else port)


class _SorterStep(_SingleInputStep):
    def __init__(self, flow: Dataflow, node: Node) -> None:
        super().__init__(flow, node)
        if is_enabled(node, attributes.DISTINCT):
            self.is_distinct = True
            columns = [self.get_column(port) for port in node.links]
            ignores_case = not is_enabled(node, attributes.CASE_SENSITIVE_SORT, default=True)
            if _is_partitioned(node) or any(
                _is_inexact_key(column) or (ignores_case and column.family == "text") for column in columns
            ):
                self.add_uncertainty(f"the duplicates that {node.name} removes")


def _is_inexact_key(term: Term) -> bool:
    return term.is_null_ambiguous or term.is_approximate


class _RankStep(_SingleInputStep):
    """Ties make the choice unknown. The whole group contributes, as an analytic function's partition does."""

    def __init__(self, flow: Dataflow, node: Node) -> None:
        super().__init__(flow, node)
        keys, ranked = (
            [self.rows.read_port(node, port) for port in self.list_ports(kind)]
            for kind in ("GROUPBY", "RANKPORT")
        )
        reason = f"the rank in {node.name}"
        self._rank = self.rows.layers.read_other_rows(reason, ranked, keys)
        self.add_uncertainty(reason, [self._rank])

    def compute_column(self, port: str) -> Term:
        is_index = any(item.name == port for item in self.list_ports("RANKINDEX"))
        return self._rank if is_index else super().compute_column(port)


class _AllMatchesStep(_SingleInputStep):
    def __init__(self, flow: Dataflow, node: Lookup) -> None:
        super().__init__(flow, node)
        self.rows.get_match(node)  # it multiplies the rows, even if the load uses none of its columns


class _NormalizerStep(_SingleInputStep):
    """Each input row gives a row per occurrence, which repeats the columns that occur once."""

    def __init__(self, flow: Dataflow, node: structural.Normalizer) -> None:
        super().__init__(flow, node)
        self._inputs_by_output = node.inputs_by_output
        self._reason = f"the occurrences in {node.name}"
        self.add_uncertainty(self._reason)

    def compute_column(self, port: str) -> Term:
        node, definition = self.node, self.node.ports.get(port.upper())
        if definition is None or "GENERATED" in definition.port_type:
            return build_unknown_term(f"the generated port {node.name}.{port}")
        names = self._inputs_by_output.get(port, [port])
        terms = list(dict.fromkeys(self.rows.read_input(node, name) for name in names))
        return (
            convert_port_value(terms[0], node, port)
            if len(terms) == 1
            else build_unknown_term(self._reason, terms)
        )


class _AggregatorStep(_SingleInputStep):
    def __init__(self, flow: Dataflow, node: Node) -> None:
        super().__init__(flow, node)
        self._keys = {
            port.name: self.rows.layers.materialize_term(self.rows.read_port(node, port), port.name)
            for port in self.list_ports("GROUPBY")
        }
        if (
            _is_partitioned(node)
            or any(map(_is_inexact_key, self._keys.values()))
            or node.attributes.get(attributes.TRANSFORMATION_SCOPE, "").upper() == "TRANSACTION"
            or node.session.get_attribute(attributes.INCREMENTAL_AGGREGATION).upper() in ("YES", "1")
        ):
            self.add_uncertainty(f"the groups of {node.name}")

    def compute_column(self, port: str) -> Term:
        definition, translator = (
            self.node.ports.get(port.upper()),
            _GroupTranslator(self.node, self.rows, self._keys),
        )
        if definition is None:
            return super().compute_column(port)
        if "INPUT" in definition.port_type or port in self._keys:
            return translator.read_port(definition)
        return convert_port_value(translator.translate_text(definition.expression or "NULL"), self.node, port)

    def format_query(self) -> str:
        """Without input, an Aggregator returns no row."""
        keys = ", ".join(dict.fromkeys(key.sql for key in self._keys.values()))
        return super().format_query() + (f" GROUP BY {keys}" if keys else " HAVING COUNT(*) > 0")


class _GroupTranslator(Translator):
    """Outside an aggregate function, a port has its value in the last row of the group."""

    def __init__(self, node: Node, rows: RowSet, keys: Mapping[str, Term]) -> None:
        super().__init__(node)
        self._keys, self._row_translator = keys, RowTranslator(node, rows)

    def read_port(self, port: PortRow) -> Term:
        if key := self._keys.get(port.name):
            return key
        reason = f"{self.node.name}.{port.name}, which comes from the last row of a group"
        return functions.build_unknown_aggregate(reason, [self._row_translator.read_port(port)])

    def call_transformation(self, name: str, arguments: list[Term]) -> Term:
        reason = f"the call of {name} for a group"
        result = self._row_translator.call_transformation(name, [build_unknown_term(reason)] * len(arguments))
        return build_unknown_term(reason, [functions.build_unknown_aggregate(reason, [result]), *arguments])

    def translate_aggregate(self, tree: Syntax, bound: Mapping[str, Term]) -> Term:
        if bound:
            return build_unknown_term("an aggregate in a user-defined function", bound.values())
        return functions.translate_aggregate(
            tree.text, [self._row_translator.translate_tree(t) for t in tree.operands]
        )


class _JoinerStep(QueryStep):
    def __init__(self, flow: Dataflow, node: Node) -> None:
        super().__init__(flow, node.name)
        self._node = node
        self._detail, self._master = (
            RowSet(flow, node, node.get_streams_into(_list_side_ports(node, is_master=alias == "M")), alias)
            for alias in ("D", "M")
        )
        self.inputs = [self._detail.layers, self._master.layers]
        self._columns_by_port: dict[str, Term] = {}
        tree = parse_syntax(node.attributes.get(attributes.JOIN_CONDITION, ""))
        conditions = [self._format_equality(conjunct) for conjunct in split_conjuncts(tree)]
        join_type = node.get_attribute(attributes.JOIN_TYPE).upper().partition(" ")[0]
        if join_type not in _JOIN_KEYWORDS:
            conditions.append(format_unknown_condition(f"the join type of {node.name}"))
        self._keyword, self._condition = _JOIN_KEYWORDS.get(join_type, "FULL JOIN"), " AND ".join(conditions)

    def compute_column(self, port: str) -> Term:
        """A default value also replaces the NULL of an outer join."""
        definition = self._node.ports.get(port.upper())
        if definition is None:
            return build_unknown_term(f"the unlinked port {self._node.name}.{port}")
        return apply_default_value(self._read_column(definition), self._node, definition)

    def format_sources(self) -> str:
        detail, master = (layers.format_reference() for layers in self.inputs)
        return f"{detail} {self._keyword} {master} ON {self._condition}"

    def _read_column(self, port: PortRow) -> Term:
        """An expression is evaluated before the join, which may then make it NULL."""
        if port.name not in self._columns_by_port:
            rows = self._master if "MASTER" in port.port_type else self._detail
            self._columns_by_port[port.name] = rows.layers.materialize_term(
                rows.read_input(self._node, port.name), port.name
            )
        return self._columns_by_port[port.name]

    def _format_equality(self, tree: Syntax) -> str:
        node, reason = self._node, f"the condition of {self._node.name}"
        ports = [
            node.ports[item.text]
            for item in list_nodes(tree)
            if item.kind == "name" and item.text in node.ports
        ]
        terms = list(map(self._read_column, ports))
        is_equality = (
            tree.text == "=" and len(terms) == 2 and all(item.kind == "name" for item in tree.operands)
        )
        if not (is_equality and are_comparable(*terms)) or all(term.is_null_ambiguous for term in terms):
            return format_unknown_condition(reason, terms)
        left, right = terms
        if left.family == "text" and not is_enabled(node, attributes.CASE_SENSITIVE_COMPARISON, default=True):
            return f"UPPER({left.sql}) = UPPER({right.sql})"
        return f"{left.sql} = {right.sql}"


def _list_side_ports(node: Node, *, is_master: bool) -> list[str]:
    return [port.name for port in node.port_list if ("MASTER" in port.port_type) == is_master]


def _build_input_groups(flow: Dataflow, node: Node) -> dict[str, RowSet]:
    """Return the rows that enter each linked port. Ports without a group are grouped by their origin."""
    groups: dict[object, list[str]] = defaultdict(list)
    for name in node.links:
        port = node.ports.get(name.upper())
        groups[port.group if port and port.group else tuple(node.get_streams_into([name]))].append(name)
    row_sets = (
        RowSet(flow, node, node.get_streams_into(ports), f"I{i}") for i, ports in enumerate(groups.values())
    )
    return {name: rows for ports, rows in zip(groups.values(), row_sets, strict=True) for name in ports}


class _UnionStep(QueryStep):
    def __init__(self, flow: Dataflow, node: structural.Union) -> None:
        super().__init__(flow, node.name)
        self._node, self._rows_by_port = node, _build_input_groups(flow, node)
        self._items_by_arm: dict[RowSet, list[str]] = {rows: [] for rows in self._rows_by_port.values()}
        self.inputs = [rows.layers for rows in self._items_by_arm]

    def get_column(self, port: str) -> Term:
        if port not in self.columns:
            node, identifier = self._node, self.column_names.allocate_identifier(port)
            terms = dict.fromkeys(self._items_by_arm, NULL)
            for name in node.inputs_by_output.get(port, [port]):
                if rows := self._rows_by_port.get(name):
                    terms[rows] = convert_port_value(rows.read_input(node, name), node, port)
            for rows, term in terms.items():
                self._items_by_arm[rows].append(f"{term.sql} {identifier}")
            self.columns[port] = merge_terms(identifier, list(terms.values()))
        return self.columns[port]

    def format_query(self) -> str:
        arms = [
            format_select(items, rows.layers.format_reference()) for rows, items in self._items_by_arm.items()
        ]
        return " UNION ALL ".join(arms) or format_select(self.items, "DUAL", ["1 = 0"])


class _OpaqueStep(QueryStep):
    """Code that cannot be reproduced. Any input row may have produced any of its rows."""

    def __init__(self, flow: Dataflow, node: Node) -> None:
        super().__init__(flow, node.name)
        self._node, self._reason = node, f"the transformation {node.name}"
        inputs: dict[RowSet, list[Term]] = defaultdict(list)
        for port, rows in _build_input_groups(flow, node).items():
            inputs[rows].append(rows.read_input(node, port))
        self._inputs = [
            rows.layers.materialize_term(build_unknown_term(self._reason, terms), "INPUTS")
            for rows, terms in inputs.items()
        ]
        self.inputs = [rows.layers for rows in inputs]
        tables = node.get_rows("").tables if isinstance(node, SqlTransformation) else ()
        self._table_sources, self._aliases = readers.join_opaque_tables(flow, tables, self._reason)
        self.add_uncertainty(self._reason)

    def compute_column(self, port: str) -> Term:
        fields = (
            readers.list_source_fields(self._node.get_output(port), self._aliases) if self._aliases else []
        )
        return build_unknown_term(self._reason, [*self._inputs, *fields])

    def format_sources(self) -> str:
        references = (layers.format_reference() for layers in self.inputs)
        return self._table_sources + format_optional_sources(references, self._reason).removeprefix("DUAL")
