"""Converts a routine's summary to bytes and back, so that a later run need not trace the routine.

A summary refers to syntax nodes, scopes and variables by identity. Each is written as the path that leads to
it from its stored unit, and read as the object at that path in the current run.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, cast

from msgspec.structs import astuple, replace

from lineage.column_lineage import ColumnLineage
from lineage.identity import Namespace, TableRef
from lineage.pickling import (
    DataUnpickler,
    NoPathError,
    Reduction,
    build_step,
    pickle_data,
)
from lineage.plsql.abstract_values import symbols
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.program_index.effects import Summary
from lineage.plsql.program_index.registry import CONTEXT_PACKAGE, UnitRegistry
from lineage.plsql.program_index.scopes import PlsqlScope, PlsqlUnit, Subprogram, Variable
from lineage.plsql.syntax import tree


class SummaryCodec:
    def __init__(self, registry: UnitRegistry) -> None:
        self._registry = registry
        self._nodes_by_unit: dict[PlsqlUnit, list[tree.SyntaxNode]] = {}
        self._node_paths: dict[tree.SyntaxNode, tuple[PlsqlUnit, int]] = {}
        self._indexed_unit_count = 0
        self._unpickler = DataUnpickler(self._resolve_step)
        self._reducers: dict[type, Callable[[Any], Any]] = {
            **dict.fromkeys(_iter_subclasses(tree.SyntaxNode), self._reduce_node),
            PlsqlUnit: _reduce_unit,
            PlsqlScope: _reduce_scope,
            Variable: _reduce_variable,
            Subprogram: _reduce_subprogram,
            Namespace: self._reduce_namespace,
            AbstractValue: _reduce_value,
            ColumnLineage: _reduce_value,
        }

    def encode_summary(self, summary: Summary) -> bytes | None:
        """Return None if `summary` refers to an object that has no path."""
        return pickle_data(summary, self._reducers)

    def decode_summary(self, packed: bytes) -> Summary | None:
        """Return None if `packed` refers to a unit that is no longer declared."""
        with self._registry.catalog.ignore_dependencies():
            return cast("Summary | None", self._unpickler.load_data(packed))

    def _resolve_step(self, *step: Any) -> object:
        match step:
            case "unit", name, digest:
                if found := self._registry.find_unit_by_digest(name, digest):
                    return found
            case "context variable", name:
                return self._registry.get_context_variable(name)
            case "node", unit, index:
                return self._list_nodes(unit)[index]
            case "scope", owner:
                return owner.scope
            case "block scope", parent, block:
                return parent.get_child_scope(block, block.declarations, block.label)
            case "variable", scope, name:
                return scope.names[name]
            case "subprogram", scope, name, index:
                return _list_subprograms(scope, name)[index]
            case "symbol", variable, alias:
                self._registry.variables[variable.key] = variable
                return replace(symbols.build_symbolic_table(variable.key, "").namespace, alias=alias)
            case "unset", is_abstract:
                return UNSET if is_abstract else UNSET.value
        raise NoPathError

    def _reduce_node(self, node: tree.SyntaxNode) -> Reduction:
        units = self._registry.units.values()
        for unit in islice(reversed(units), len(units) - self._indexed_unit_count):
            self._list_nodes(unit)
        self._indexed_unit_count = len(units)
        if node not in self._node_paths:
            raise NoPathError
        return build_step("node", *self._node_paths[node])

    def _list_nodes(self, unit: PlsqlUnit) -> list[tree.SyntaxNode]:
        if unit not in self._nodes_by_unit:
            routines = (item.routine for item in (*unit.routines, unit.initialization) if item)
            pending: list[object] = [unit.specification, unit.body, *routines]
            nodes: dict[tree.SyntaxNode, None] = {}
            for item in pending:
                if isinstance(item, tuple):
                    pending += item
                elif isinstance(item, tree.TypeName):
                    continue  # only freshly parsed trees share the default one, so indexes would vary
                elif isinstance(item, tree.SyntaxNode) and item not in nodes:
                    self._node_paths[item], nodes[item] = (unit, len(nodes)), None
                    pending += astuple(item)
            self._nodes_by_unit[unit] = list(nodes)
        return self._nodes_by_unit[unit]

    def _reduce_namespace(self, namespace: Namespace) -> Reduction:
        table = TableRef(namespace, "")
        # Only a variable's key is a number. That of an unknown table in dynamic SQL is a constant.
        if not (symbols.is_symbol(table) and symbols.get_key(table).isdecimal()):
            return Namespace, astuple(namespace)
        if not (variable := self._registry.variables.get(symbols.get_key(table))):
            raise NoPathError
        return build_step("symbol", variable, namespace.alias)


def _reduce_unit(unit: PlsqlUnit) -> Reduction:
    if not unit.digest:
        raise NoPathError
    return build_step("unit", unit.name, unit.digest)


def _reduce_scope(scope: PlsqlScope) -> Reduction:
    if scope is scope.unit.scope:
        return build_step("scope", scope.unit)
    if scope.owner and scope is scope.owner.scope:
        return build_step("scope", scope.owner)
    if isinstance(scope.node, tree.Block):
        return build_step("block scope", scope.parent, scope.node)
    raise NoPathError


def _reduce_variable(variable: Variable) -> Reduction:
    scope, name = variable.scope, variable.declared.name
    if scope.names.get(name) is not variable:
        raise NoPathError
    if scope.unit.name == CONTEXT_PACKAGE and not scope.unit.digest:
        return build_step("context variable", name)
    return build_step("variable", scope, name)


def _reduce_subprogram(subprogram: Subprogram) -> Reduction:
    scope, name = subprogram.outer, subprogram.routine.name
    if subprogram not in (candidates := _list_subprograms(scope, name)):
        raise NoPathError
    return build_step("subprogram", scope, name, candidates.index(subprogram))


def _list_subprograms(scope: PlsqlScope, name: str) -> list[Subprogram | None]:
    entity = scope.names.get(name)
    if isinstance(entity, Variable):
        return [entity.cursor, entity.initialiser]
    return [scope.unit.initialization, *(entity if isinstance(entity, list) else ())]


def _reduce_value(value: AbstractValue | ColumnLineage) -> Reduction:
    if value is UNSET or value is UNSET.value:
        return build_step("unset", value is UNSET)
    return type(value), astuple(value)


def _iter_subclasses(base: type[tree.SyntaxNode]) -> Iterator[type]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from _iter_subclasses(subclass)
