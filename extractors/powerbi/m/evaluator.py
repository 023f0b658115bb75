"""Evaluates the M queries of one model to abstract values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from extractors.powerbi.m.calls import MCall, apply_function
from extractors.powerbi.m.connectors import navigate_to_item
from extractors.powerbi.m.library import call_library, concatenate_texts
from extractors.powerbi.m.parser import parse_m
from extractors.powerbi.m.sources import SourceRegistry, build_unknown_table
from extractors.powerbi.m.steps import select_field
from extractors.powerbi.m.values import (
    UNKNOWN_TEXT,
    Content,
    Function,
    MRow,
    MTable,
    Navigator,
    Scalar,
    Value,
    get_text,
    get_usage,
)
from extractors.powerbi.syntax import FormulaError, FormulaNode
from extractors.powerbi.usage import build_error, merge_usages

_MAX_NODE_COUNT = 200_000  # evaluated for one table; functions can make the count exponential
_MAX_LIST_LENGTH = 10_000
_LITERALS: dict[str, Value] = {
    "true": Scalar(constant=True),
    "false": Scalar(constant=False),
    "null": Scalar(),
}


class _LimitError(Exception):
    pass


@dataclass
class _LetScope:
    text: str  # of the query
    parent: _LetScope | None = None
    pending: dict[str, Callable[[], Value]] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)
    active: set[str] = field(default_factory=set)

    def find_value(self, name: str) -> Value | None:
        """A binding does not see itself, so `Sales = Sales` reads the query of that name."""
        scope: _LetScope | None = self
        while scope:
            if name in scope.pending and name not in scope.active and name not in scope.values:
                scope.active.add(name)
                try:
                    scope.values[name] = scope.pending[name]()
                finally:
                    scope.active.remove(name)
            if name in scope.values:
                return scope.values[name]
            scope = scope.parent
        return None


class MEvaluator:
    def __init__(self, queries: Mapping[str, str], data_sources: Mapping[str, Value]) -> None:
        self.registry = SourceRegistry()
        pending = {name: partial(self._evaluate_query, text) for name, text in queries.items()}
        self._globals = _LetScope("", None, dict(pending), _LITERALS | dict(data_sources))
        self._node_count = 0

    def evaluate_table(self, text: str, columns: Sequence[str]) -> MTable:
        """Return the table that the query `text` produces, with those of `columns` that it may have."""
        self._node_count = 0
        try:
            table = self.registry.to_table(self._evaluate_query(text))
            return MTable({name: table.read_column(name) for name in columns}, rows=table.rows)
        except _LimitError, RecursionError:
            return build_unknown_table(["its query is recursive or too complex"])

    def evaluate_value(self, text: str) -> Value:
        self._node_count = 0
        try:
            return self._evaluate_query(text)
        except _LimitError, RecursionError:
            return Scalar()

    def _evaluate_query(self, text: str) -> Value:
        try:
            node = parse_m(text)
        except FormulaError as error:
            return Scalar(build_error(f"invalid M, {error}"))
        return self._evaluate_node(node, _LetScope(text, self._globals))

    def _evaluate_node(self, node: FormulaNode, scope: _LetScope) -> Value:
        self._node_count += 1
        if self._node_count > _MAX_NODE_COUNT:
            raise _LimitError
        match node.kind:
            case "string":
                return Scalar(constant=node.value)
            case "number":
                return Scalar(constant=None if "x" in node.value.lower() else float(node.value))
            case "name":
                return self._resolve_name(node.value, scope)
            case "let" | "record":
                inner = _LetScope(scope.text, scope)
                for name, child in zip(node.names, node.children, strict=False):
                    inner.pending[name] = partial(self._evaluate_node, child, inner)
                # In written order, so that a long chain of steps needs no deep recursion.
                record = {name: self._resolve_name(name, inner) for name in node.names}
                return self._evaluate_node(node.children[-1], inner) if node.kind == "let" else record
            case "function":
                return Function(partial(self._call_function, node, scope), scope.text[node.start : node.end])
            case "call":
                return self._evaluate_call(node, scope)
            case "if":
                return self._evaluate_conditional(node, scope)
            case "error":
                return Scalar()
        values = [self._evaluate_node(child, scope) for child in node.children]
        match node.kind:
            case "list":
                has_range = any(child.kind == "range" for child in node.children)
                return Scalar(get_usage(*values)) if has_range else tuple(values)
            case "field":
                return self._select_field(values[0], node.value)
            case "projection":
                table = self.registry.to_table(values[0])
                table = MTable({name: table.read_column(name) for name in node.names}, rows=table.rows)
                return MRow(table) if isinstance(values[0], MRow | dict) else table
            case "item" if len(values) == 2:
                return self._select_item(*values)
            case "operation":
                return self._apply_operators(node.names, values)
            case "try":
                return self._merge_branches([apply_function(value) for value in values], [])
        return Scalar(get_usage(*values))

    def _resolve_name(self, name: str, scope: _LetScope) -> Value:
        if (value := scope.find_value(name)) is not None:
            return value
        if "." in name or name.startswith("#"):  # a library function, or a constant such as JoinKind.Inner
            return Function(
                lambda arguments: call_library(MCall(name, arguments, name, self.registry)), name, True
            )
        return Scalar(build_error(f"{name} is undefined or refers to itself"))

    def _call_function(self, node: FormulaNode, scope: _LetScope, arguments: Sequence[Value]) -> Value:
        values = dict.fromkeys(node.names, _LITERALS["null"]) | dict(zip(node.names, arguments, strict=False))
        if (marker := f"call {node.start}") in scope.active:  # a recursive call adds no other source
            return Scalar(get_usage(*arguments))
        scope.active.add(marker)
        try:
            return self._evaluate_node(node.children[0], _LetScope(scope.text, scope, values=values))
        finally:
            scope.active.remove(marker)

    def _evaluate_call(self, node: FormulaNode, scope: _LetScope) -> Value:
        callee, *arguments = (self._evaluate_node(child, scope) for child in node.children)
        if not isinstance(callee, Function):
            return self._merge_branches([*arguments[:1], callee], arguments[1:])
        if not callee.is_library:
            return callee.call(arguments)
        return call_library(MCall(callee.text, arguments, scope.text[node.start : node.end], self.registry))

    def _evaluate_conditional(self, node: FormulaNode, scope: _LetScope) -> Value:
        conditions: list[Value] = []
        branches: list[Value] = []
        for index in range(0, len(node.children) - 1, 2):
            condition = self._evaluate_node(node.children[index], scope)
            constant = condition.constant if isinstance(condition, Scalar) else None
            if constant is not False:
                branches.append(self._evaluate_node(node.children[index + 1], scope))
            if constant is True:
                return self._merge_branches(branches, conditions)
            conditions.append(condition)
        return self._merge_branches([*branches, self._evaluate_node(node.children[-1], scope)], conditions)

    def _merge_branches(self, branches: Sequence[Value], conditions: Sequence[Value]) -> Value:
        usage = get_usage(*conditions)
        if len(branches) == 1 and not usage.values:
            return branches[0]
        sources = [branch for branch in branches if isinstance(branch, MTable | Navigator | Content)]
        if len(sources) == 1:
            return sources[0]
        if sources:
            return self.registry.combine_tables([*map(self.registry.to_table, sources)])
        if records := [branch for branch in branches if isinstance(branch, dict | MRow)]:
            return MRow(self.registry.combine_tables([*map(self.registry.to_table, records)]))
        return Scalar(merge_usages([usage, get_usage(*branches)]))

    def _select_field(self, target: Value, name: str) -> Value:
        if isinstance(target, Content) and not target.is_directory:  # a part of a JSON document or workbook
            return target
        if isinstance(target, Scalar | tuple):
            return Scalar(get_usage(target))
        return select_field(self.registry.to_table(target), name)

    def _select_item(self, target: Value, key: Value) -> Value:
        if isinstance(key, dict) and isinstance(target, Navigator | Content):
            return navigate_to_item(target, key)
        if isinstance(target, Content) and not target.is_directory:
            return target
        if isinstance(target, tuple) and isinstance(key, Scalar) and isinstance(key.constant, float):
            return target[int(key.constant)] if key.constant < len(target) else Scalar()
        if isinstance(target, Scalar | tuple):
            return Scalar(get_usage(target, key))
        table = self.registry.to_table(target)
        usage = get_usage(key, *map(table.find_column, key if isinstance(key, dict) else ()))
        return MRow(table.add_rows(table.rows._replace(sources=usage.to_filter())))

    def _apply_operators(self, operators: Sequence[str], values: list[Value]) -> Value:
        if set(operators) == {"&"}:
            if any(isinstance(value, MTable | Navigator | Content) for value in values):
                return self.registry.combine_tables([*map(self.registry.to_table, values)])
            if len(lists := [value for value in values if isinstance(value, tuple)]) == len(values):
                if sum(map(len, lists)) > _MAX_LIST_LENGTH:
                    raise _LimitError
                return tuple(item for items in lists for item in items)
            if records := [value for value in values if isinstance(value, dict)]:
                return {name: value for record in records for name, value in record.items()}
            return concatenate_texts(values)
        if operators == ("=",) and isinstance(values[0], Scalar) and values[0].file_name:
            return Scalar(file_name=get_text(values[1]).replace(UNKNOWN_TEXT, "*"))
        constants = [value.constant for value in values if isinstance(value, Scalar)]
        is_known = len(constants) == 2 and None not in constants
        if (
            is_known
            and operators in (("=",), ("<>",))
            and not any(UNKNOWN_TEXT in get_text(item) for item in values)
        ):
            return Scalar(constant=(constants[0] == constants[1]) == (operators[0] == "="))
        return Scalar(get_usage(*values))
