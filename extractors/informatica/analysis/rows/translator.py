"""Translates a PowerCenter expression to Oracle SQL."""

from collections.abc import Mapping

from extractors.informatica.analysis.expressions import AGGREGATES
from extractors.informatica.analysis.parameters import expand_parameters
from extractors.informatica.analysis.planning import registry
from extractors.informatica.analysis.rows import functions
from extractors.informatica.analysis.rows.syntax import Syntax, parse_references, parse_syntax
from extractors.informatica.analysis.rows.terms import (
    FALSE,
    NULL,
    TRUE,
    Term,
    UntraceableLoadError,
    build_unknown_term,
)
from extractors.informatica.analysis.tracing.scope import Node
from extractors.informatica.tables import PortRow

_MAX_SQL_LENGTH = 200_000  # nested conversions and user-defined functions repeat their operands
_CONSTANTS = {"TRUE": TRUE, "FALSE": FALSE, "NULL": NULL} | {
    name: Term(str(code), "number", 0)
    for code, name in enumerate(("DD_INSERT", "DD_UPDATE", "DD_DELETE", "DD_REJECT"))
}


def parse_node_expression(node: Node, text: str) -> Syntax:
    """An expression variable is replaced before parsing, and may have had another text at load time."""
    if "$$" in text:
        scope, variables = node.scope, node.scope.mapping.variables

        def get_expression_variable(name: str) -> str | None:
            return (
                scope.get_parameter_value(name)
                if name in variables and variables[name].is_expression
                else None
            )

        if (expanded_text := expand_parameters(text, get_expression_variable)) != text:
            return parse_references(expanded_text)
    return parse_syntax(text)


class Translator:
    """Subclasses define the values of the ports of `node`, and of its calls."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def read_port(self, port: PortRow) -> Term:
        raise NotImplementedError

    def call_transformation(self, name: str, arguments: list[Term]) -> Term:
        """Return the result of `:LKP.name(...)` or the like."""
        return build_unknown_term(f"the call of {name}", arguments)

    def translate_aggregate(self, tree: Syntax, bound: Mapping[str, Term]) -> Term:
        return build_unknown_term(
            f"the function {tree.text}", [self.translate_tree(t, bound) for t in tree.operands]
        )

    def translate_text(self, text: str) -> Term:
        return self.translate_tree(parse_node_expression(self.node, text))

    def translate_tree(self, tree: Syntax, bound: Mapping[str, Term] = {}) -> Term:
        """`bound` has the arguments of the user-defined function whose body holds `tree`."""
        kind, text, children = tree.kind, tree.text, tree.operands
        if kind == "name":
            return self._translate_name(text, bound)
        if kind == "string":
            return functions.translate_string(text)
        if kind == "number":
            return Term(text.removesuffix("."), "number", len(text.partition(".")[2]))
        if kind == "function" and text in AGGREGATES:
            return self.translate_aggregate(tree, bound)
        operands = [self.translate_tree(child, bound) for child in children]
        if sum([len(term.sql) for term in operands]) > _MAX_SQL_LENGTH:
            raise UntraceableLoadError(f"an expression of {self.node.name} is too large")
        if kind == "operator":
            return functions.translate_operator(text, operands)
        if kind == "function":
            return functions.translate_function(text, operands)
        if kind == "call":
            return self._translate_call(text, operands)
        return build_unknown_term(f"an expression of {self.node.name}", operands)

    def _translate_name(self, name: str, bound: Mapping[str, Term]) -> Term:
        if term := bound.get(name):
            return term
        if port := self.node.ports.get(name):
            return self.read_port(port)
        return _CONSTANTS.get(name) or build_unknown_term(f"the run-time value of {name}")

    def _translate_call(self, text: str, arguments: list[Term]) -> Term:
        kind, _, name = text.partition(".")
        if kind != "UDF":
            return self.call_transformation(name, arguments)
        scope = self.node.scope
        if function := registry.find_function(scope.session.catalog, scope.mapping.folder, name):
            bound = dict(zip(function.arguments.upper().split(","), arguments, strict=False))
            return self.translate_tree(parse_syntax(function.expression), bound)
        return build_unknown_term(f"the function {name}", arguments)
