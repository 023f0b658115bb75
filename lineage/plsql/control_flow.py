"""Builds the control-flow graph of traced statements from what each of them did."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from lineage.control_flow import ControlFlow, FlowNode, TableScan
from lineage.identity import TableRef
from lineage.plsql.syntax import tree


@dataclass(slots=True)
class StatementEvents:
    effect_keys: set[Hashable] = field(default_factory=set)
    emptied: set[TableRef] = field(default_factory=set)
    queries: set[TableScan] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    optional_calls: set[str] = field(default_factory=set)
    has_alternatives: bool = False  # it runs one of several SQL texts, so none of its events is certain


class TracedFlow(NamedTuple):
    nodes: ControlFlow = ()
    indexes_by_effect: Mapping[Hashable, tuple[int, ...]] = {}  # the nodes that perform each write


def build_control_flow(
    statements: tree.Statements, events: Mapping[tree.Statement, StatementEvents]
) -> TracedFlow:
    return _FlowBuilder(events).build_flow(statements) if events else TracedFlow()


def is_straight_line(statement: tree.Statement) -> bool:
    """Whether every part of `statement` runs, unless an error occurs."""
    if isinstance(statement, tree.Block):
        return all(map(is_straight_line, statement.body)) and not any(
            isinstance(node, tree.EmbeddedSql | tree.Execute) for h in statement.handlers for node in h.body
        )
    return not isinstance(statement, tree.Branch | tree.Loop | tree.Jump | tree.Return)


class _LoopEdges(NamedTuple):
    label: str
    head: int
    exits: list[int]


class _FlowBuilder:
    """Each visit takes the nodes that precede a statement and returns those that precede the next."""

    def __init__(self, events: Mapping[tree.Statement, StatementEvents]) -> None:
        self._events = events
        self._predecessors: list[list[int]] = []
        self._node_events: list[StatementEvents] = []
        self._returns: list[int] = []
        self._raises: list[int] = []
        self._loops: list[_LoopEdges] = []
        self._label_predecessors: dict[str, list[int]] = defaultdict(list)

    def build_flow(self, statements: tree.Statements) -> TracedFlow:
        last_nodes = self._visit_statements(statements, [self._add_node([])])
        self._add_node(last_nodes + self._returns or self._raises)
        indexes_by_effect: dict[Hashable, tuple[int, ...]] = {}
        for index, events in enumerate(self._node_events):
            for key in events.effect_keys:
                indexes_by_effect[key] = (*indexes_by_effect.get(key, ()), index)
        return TracedFlow(
            tuple(map(_build_node, self._predecessors, self._node_events, strict=True)), indexes_by_effect
        )

    def _add_node(self, predecessors: list[int], events: StatementEvents | None = None) -> int:
        self._predecessors.append(predecessors)
        self._node_events.append(events or _NO_EVENTS)
        return len(self._predecessors) - 1

    def _visit_statements(self, statements: tree.Statements, previous: list[int]) -> list[int]:
        for node in statements:
            events = self._events.get(node)
            if events or len(previous := list(dict.fromkeys(previous))) > 1:
                previous = [self._add_node(previous, events)]
            match node:
                case tree.Block():
                    previous = self._visit_block(node, previous)
                case tree.Branch():
                    previous = [
                        end for arm in node.arms for end in self._visit_statements(arm.body, previous)
                    ]
                case tree.Loop():
                    previous = self._visit_loop(node, previous)
                case tree.Label():
                    self._label_predecessors[node.name] += previous
                    previous = [self._add_node(self._label_predecessors[node.name])]
                case tree.Return():
                    self._returns += previous
                    previous = []
                case tree.Jump():
                    self._get_jump_sources(node).extend(previous)
                    previous = []
                case tree.Invocation(routine=tree.ReferenceNode(name=("RAISE_APPLICATION_ERROR",))):
                    self._raises += previous
                    previous = []
        return previous

    def _visit_block(self, node: tree.Block, previous: list[int]) -> list[int]:
        first_index, raise_count = len(self._predecessors), len(self._raises)
        last_nodes = self._visit_statements(node.body, previous)
        if not node.handlers:
            return last_nodes
        failing_nodes = [*range(first_index, len(self._predecessors)), *self._raises[raise_count:]]
        handler_entry = [self._add_node(failing_nodes or list(previous))]
        return last_nodes + [
            end for handler in node.handlers for end in self._visit_statements(handler.body, handler_entry)
        ]

    def _visit_loop(self, node: tree.Loop, previous: list[int]) -> list[int]:
        loop = _LoopEdges(node.label, self._add_node(list(previous)), [])
        self._loops.append(loop)
        self._predecessors[loop.head] += self._visit_statements(node.body, [loop.head])
        self._loops.pop()
        return [loop.head, *loop.exits]

    def _get_jump_sources(self, node: tree.Jump) -> list[int]:
        """Return the list that collects the predecessors of the target of `node`."""
        if node.kind == "GOTO":
            return self._label_predecessors[node.label]
        if node.kind == "RAISE" or not self._loops:
            return self._raises
        loop = ([loop for loop in self._loops if node.label and loop.label == node.label] or self._loops)[-1]
        return loop.exits if node.kind == "EXIT" else self._predecessors[loop.head]


_NO_EVENTS = StatementEvents()


def _build_node(predecessors: list[int], events: StatementEvents) -> FlowNode:
    certain = _NO_EVENTS if events.has_alternatives else events
    return FlowNode(
        tuple(dict.fromkeys(predecessors)),
        frozenset(certain.emptied),
        frozenset(events.queries),
        tuple(sorted(certain.calls)),
        tuple(sorted((events.calls | events.optional_calls) - certain.calls)),
    )
