"""The rows that enter one group of ports, and the values that passive transformations compute for them.

All ports of a group carry the rows of one source or active transformation, however the links branch.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache

from extractors.informatica import attributes
from extractors.informatica.analysis.rows.lookups import LookupMatch, returns_all_matches
from extractors.informatica.analysis.rows.ports import convert_port_value
from extractors.informatica.analysis.rows.query import Layers, QueryNames, QueryStep, format_optional_sources
from extractors.informatica.analysis.rows.state import find_partition_keys
from extractors.informatica.analysis.rows.syntax import Syntax, list_nodes, parse_syntax
from extractors.informatica.analysis.rows.terms import (
    NULL,
    Term,
    build_unknown_term,
    convert_to_port,
    merge_terms,
)
from extractors.informatica.analysis.rows.translator import Translator, parse_node_expression
from extractors.informatica.analysis.tracing.scope import Node, Stream
from extractors.informatica.analysis.transformations.calculating import ExpressionNode
from extractors.informatica.analysis.transformations.external import Procedure
from extractors.informatica.analysis.transformations.lookups import Lookup
from extractors.informatica.analysis.transformations.mapplets import Mapplet, MappletInput
from extractors.informatica.analysis.transformations.structural import Sequence as SequenceGenerator
from extractors.informatica.tables import PortRow
from lineage.graphs import find_reachable

_MAX_INLINED_LENGTH = 200  # a longer term becomes a column, so that it is written once
# ERROR, an invalid date and a division by zero make the Integration Service skip the row.
_ROW_ERROR = re.compile(r"\bERROR\s*\(|\bTO_DATE\s*\(\s*[^'\s]|/\s*[A-Z(]")
_LITERAL_OR_COMMENT = re.compile(r"'[^']*'|--.*|//.*")


class Dataflow(QueryNames):
    """The steps of one query. `build_step` creates that of an active transformation."""

    def __init__(self, build_step: Callable[[Dataflow, Node, str], QueryStep]) -> None:
        super().__init__()
        self._build_step = build_step
        self._steps: dict[Stream, QueryStep] = {}

    def get_step(self, stream: Stream) -> QueryStep:
        if stream not in self._steps:
            self._steps[stream] = self._build_step(self, *stream)
        return self._steps[stream]


def is_passive(node: Node) -> bool:
    if isinstance(node, Lookup):
        return not returns_all_matches(node)
    if isinstance(node, ExpressionNode):
        return node.design.type.lower() == "expression"
    if type(node) is Node:  # a mapplet's output, or an XML source qualifier
        return not node.design.type.lower().endswith("qualifier")
    return isinstance(node, SequenceGenerator | Mapplet | MappletInput | Procedure)


def may_skip_rows(node: Node) -> bool:
    """Return whether a row error in `node` may skip rows, even if the load does not use the port."""
    if "ERROR" in node.attributes.get(attributes.MULTIPLE_MATCH_POLICY, "").upper():
        return True
    texts = [port.expression for port in node.port_list if port.expression]
    texts += [
        port.default_value for port in node.port_list if port.default_value and "INPUT" in port.port_type
    ]
    return any(map(_may_raise_error, texts))


@lru_cache(maxsize=4096)
def _may_raise_error(text: str) -> bool:
    text = text.upper()
    has_keyword = "/" in text or "ERROR" in text or "TO_DATE" in text
    return has_keyword and bool(_ROW_ERROR.search(_LITERAL_OR_COMMENT.sub("''", text)))


class RowSet:
    """The rows of `streams`, which enter `consumer`."""

    def __init__(self, flow: Dataflow, consumer: Node, streams: Sequence[Stream], alias: str = "R") -> None:
        upstream = find_reachable(streams, lambda s: s[0].get_input_streams(s[1]) if is_passive(s[0]) else ())
        origins = [stream for stream in upstream if not is_passive(stream[0])]
        nodes = [consumer, *(node for node, _ in upstream if is_passive(node))]
        uncertainty = next((f"the rows that errors skip in {n.name}" for n in nodes if may_skip_rows(n)), "")
        origin = flow.get_step(origins[0]) if len(origins) == 1 else _MergedOrigins(flow, consumer, origins)
        self.layers = Layers(flow, origin, alias, uncertainty)
        self._passive_nodes = set(nodes[1:])
        self._outputs: dict[tuple[Node, str], Term] = {}
        self._matches: dict[object, LookupMatch] = {}

    @cached_property
    def get_partition_keys(self) -> Callable[[Node], list[PortRow]]:
        return cache(find_partition_keys)

    def read_input(self, node: Node, port: str) -> Term:
        """Return the value of the input `port`, converted to its type and with its default value."""
        definition = node.ports.get(port.upper())
        term = self._follow_link(node, port, definition.datatype if definition else "")
        if definition is None:  # a target's field
            return term
        term = convert_to_port(term, definition.datatype, port)
        return apply_default_value(term, node, definition) if definition.default_value else term

    def _follow_link(self, node: Node, port: str, datatype: str) -> Term:
        """Most ports only pass a value on, so those that have the same `datatype` are skipped."""
        for _ in range(len(self._passive_nodes) + 1):
            link = node.links.get(port)
            if link is None:
                return NULL
            origin, port = node.scope.get_origin(link), link.from_field
            if origin is None:
                break
            if origin not in self._passive_nodes or type(origin) is not ExpressionNode:
                return self.read_output(origin, port)
            output = origin.ports.get(port.upper())
            if (
                not output
                or output.datatype != datatype
                or output.default_value
                or "INPUT" not in output.port_type
            ):
                return self.read_output(origin, port)
            node = origin
        return build_unknown_term(f"the unlinked port {node.name}.{port}")

    def read_output(self, node: Node, port: str) -> Term:
        term = self._outputs.get((node, port))
        if term is None:
            term = self._compute_output(node, port)
            if len(term.sql) > _MAX_INLINED_LENGTH:
                term = self.layers.materialize_term(term, port)
            self._outputs[node, port] = term
        return term

    def read_linked_inputs(self, node: Node) -> list[Term]:
        return [self.read_input(node, port) for port in node.links]

    def translate_text(self, node: Node, text: str) -> Term:
        return RowTranslator(node, self).translate_text(text)

    def call_transformation(self, caller: Node, name: str, arguments: list[Term]) -> Term:
        callee = caller.scope.find_callee(name)
        if not isinstance(callee, Lookup):
            return build_unknown_term(f"the call of {name}", arguments)
        key = callee, *arguments
        if key not in self._matches:
            ports = [port for port in callee.port_list if "INPUT" in port.port_type]
            inputs = {
                port.name: apply_default_value(convert_to_port(term, port.datatype, port.name), callee, port)
                for port, term in zip(ports, [*arguments, *[NULL] * len(ports)], strict=False)
            }
            self._matches[key] = LookupMatch(callee, self.layers, inputs.__getitem__)
        return self._matches[key].get_result()

    def get_match(self, node: Lookup) -> LookupMatch:
        if node not in self._matches:
            self._matches[node] = LookupMatch(node, self.layers, lambda port: self.read_input(node, port))
        return self._matches[node]

    def compute_port(self, node: Node, port: PortRow) -> Term:
        """Return the value of a port that has an expression."""
        term = RowTranslator(node, self, port).translate_text(port.expression or "NULL")
        if port.default_value and _may_raise_error(port.expression):  # it replaces the result of an error
            return build_unknown_term(f"the default value of {node.name}.{port.name}", [term])
        return convert_to_port(term, port.datatype, port.name)

    def read_variable(self, node: Node, port: PortRow) -> Term:
        key = node, port.name
        if key not in self._outputs:
            term = self.compute_port(node, port)
            is_long = len(term.sql) > _MAX_INLINED_LENGTH
            self._outputs[key] = self.layers.materialize_term(term, port.name) if is_long else term
        return self._outputs[key]

    def _compute_output(self, node: Node, port: str) -> Term:
        if node not in self._passive_nodes:
            origin = self.layers.origin
            key = origin.get_key(node, port) if isinstance(origin, _MergedOrigins) else port
            return self.layers.qualify_column(origin.get_column(key))
        definition = node.ports.get(port.upper())
        if definition and isinstance(node, (ExpressionNode, Lookup)):
            return self.read_port(node, definition)
        if isinstance(node, SequenceGenerator):
            return build_unknown_term(f"the sequence {node.name}")
        if isinstance(node, Procedure):
            return build_unknown_term(f"the stored procedure {node.name}", self.read_linked_inputs(node))
        if isinstance(node, Mapplet):
            outer_port = node.outputs_by_name.get(port)
            if outer_port and (inner_node := node.inner.transformations.get(outer_port.group)):
                return self.read_input(inner_node, outer_port.ref_field or port)
        elif isinstance(node, MappletInput):
            if node.scope.outer and (name := node.outer_names.get(port)):
                return convert_port_value(self.read_input(node.scope.outer, name), node, port)
        elif definition:
            return self.read_port(node, definition)
        return build_unknown_term(f"the unlinked port {node.name}.{port}")

    def read_port(self, node: Node, port: PortRow) -> Term:
        if "INPUT" in port.port_type:
            return self.read_input(node, port.name)
        return (
            self.get_match(node).get_output(port)
            if isinstance(node, Lookup)
            else self.compute_port(node, port)
        )


def apply_default_value(term: Term, node: Node, port: PortRow) -> Term:
    """The default value of an input port replaces NULL."""
    if not port.default_value or "INPUT" not in port.port_type:
        return term
    default = convert_to_port(
        _ConstantTranslator(node).translate_text(port.default_value), port.datatype, port.name
    )
    if default.family == "null":
        return term
    if term.is_null_ambiguous:
        return build_unknown_term(f"the default value of {node.name}.{port.name}", [term])
    return merge_terms(f"NVL({term.sql}, {default.sql})", (term, default))


class _ConstantTranslator(Translator):
    def read_port(self, port: PortRow) -> Term:
        return build_unknown_term(f"the port {port.name}")


class RowTranslator(Translator):
    """Translates an expression for one row. `owner` is the port that has the expression."""

    def __init__(self, node: Node, rows: RowSet, owner: PortRow | None = None) -> None:
        super().__init__(node)
        self._rows, self._owner = rows, owner

    def read_port(self, port: PortRow) -> Term:
        if "INPUT" in port.port_type:
            return self._rows.read_input(self.node, port.name)
        if "VARIABLE" not in port.port_type:
            return build_unknown_term(
                f"the output port {port.name}", self._rows.read_linked_inputs(self.node)
            )
        if self._is_set_by_procedure(port):
            return self._read_previous_value(port, self._rows.read_linked_inputs(self.node))
        ports, owner = self.node.port_list, self._owner
        # Variables are evaluated in port order, so a later one still has its value for the previous row.
        if owner and "VARIABLE" in owner.port_type and ports.index(port) >= ports.index(owner):
            return self._read_previous_value(port, self._list_state_inputs(port))
        return self._rows.read_variable(self.node, port)

    def call_transformation(self, name: str, arguments: list[Term]) -> Term:
        return self._rows.call_transformation(self.node, name, arguments)

    def _is_set_by_procedure(self, port: PortRow) -> bool:
        return port.name.upper() in self._procedure_arguments

    @cached_property
    def _procedure_arguments(self) -> set[str]:
        texts = [port.expression for port in self.node.port_list if ":" in port.expression]
        calls = [tree for text in texts for tree in list_nodes(parse_syntax(text)) if tree.kind == "call"]
        return {argument.text for call in calls if call.text.startswith("SP.") for argument in call.operands}

    def _read_previous_value(self, port: PortRow, inputs: list[Term]) -> Term:
        """The earlier rows contribute, unless the variable only counts them."""
        reason = f"the variable port {port.name}, which keeps a value between rows"
        keys = [
            self._rows.read_input(self.node, key.name) for key in self._rows.get_partition_keys(self.node)
        ]
        return self._rows.layers.read_other_rows(reason, inputs, keys if inputs else ())

    def _list_state_inputs(self, variable: PortRow) -> list[Term]:
        """Return the input ports and lookup results from which `variable` derives."""
        ports, calls = self.node.ports, list[Syntax]()

        def list_operands(name: str) -> Iterable[str]:
            if "INPUT" in ports[name].port_type:
                return ()
            trees = list_nodes(parse_node_expression(self.node, ports[name].expression))
            calls.extend(tree for tree in trees if tree.kind == "call" and not tree.text.startswith("UDF."))
            return [tree.text for tree in trees if tree.kind == "name" and tree.text in ports]

        operands = [ports[name] for name in find_reachable([variable.name.upper()], list_operands)]
        unknown = build_unknown_term(f"the variable port {variable.name}")
        return [
            *(self._rows.read_input(self.node, port.name) for port in operands if "INPUT" in port.port_type),
            *(self.call_transformation(c.text.partition(".")[2], [unknown] * len(c.operands)) for c in calls),
        ]


class _MergedOrigins(QueryStep):
    """Rows from several origins, or none: a custom transformation may be passive, or the mapping invalid."""

    def __init__(self, flow: Dataflow, consumer: Node, origins: Sequence[Stream]) -> None:
        super().__init__(flow, f"{consumer.name}_INPUT")
        self._reason = f"the input of {consumer.name}"
        self._layers = {s: Layers(flow, flow.get_step(s), f"I{index}") for index, s in enumerate(origins)}
        self._ports: dict[str, tuple[Node, str]] = {}
        self.inputs = list(self._layers.values())
        self.add_uncertainty(self._reason)

    def get_key(self, node: Node, port: str) -> str:
        key = f"{node.name}_{len(node.name)}_{port}"
        self._ports[key] = node, port
        return key

    def compute_column(self, port: str) -> Term:
        node, name = self._ports[port]
        layers = self._layers[node, node.get_port_group(name)]
        return build_unknown_term(self._reason, [layers.qualify_column(layers.origin.get_column(name))])

    def format_sources(self) -> str:
        return format_optional_sources((layers.format_reference() for layers in self.inputs), self._reason)
