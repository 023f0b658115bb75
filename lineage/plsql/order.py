"""Builds the step graph of a routine that calls other jobs."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from lineage.analysis import Step, StepLink
from lineage.plsql.syntax import tree
from lineage.sql.limits import format_excerpt

MAX_INCOMING_EDGES = 64  # per step; beyond this, only the latest are kept

_START = Step("BEGIN", "start")


class _IncomingEdge(NamedTuple):
    """An edge to the next step."""

    after: str
    on: Literal["success", "failure", "always"] = "success"
    condition: str = ""


def build_step_graph(
    statements: tree.Statements, jobs_by_statement: Mapping[tree.Statement, tuple[str, ...]]
) -> tuple[tuple[Step, ...], tuple[StepLink, ...]]:
    """Return steps and links. A start step is added only to carry a first call's condition."""
    builder = _StepGraphBuilder(jobs_by_statement)
    if jobs_by_statement:
        builder.visit_statements(statements, [_IncomingEdge(_START.name)])
    links = tuple(dict.fromkeys(builder.links))
    if any(link.before == _START.name and link.condition for link in links):
        return (_START, *builder.steps), links
    return tuple(builder.steps), tuple(link for link in links if link.before != _START.name)


class _StepGraphBuilder:
    def __init__(self, jobs_by_statement: Mapping[tree.Statement, tuple[str, ...]]) -> None:
        self.steps: list[Step] = []
        self.links: list[StepLink] = []
        self._jobs_by_statement = jobs_by_statement
        self._name_counts: Counter[str] = Counter()

    def visit_statements(
        self, statements: tree.Statements, edges: list[_IncomingEdge]
    ) -> list[_IncomingEdge]:
        for node in statements:
            for job in self._jobs_by_statement.get(node, ()):
                edges = [self._add_step(job, node.line, edges)]
            match node:
                case tree.Block():
                    edges = self._visit_block(node, edges)
                case tree.Branch():
                    edges = self._visit_branch(node, edges)
                case tree.Loop():
                    edges = self._visit_conditional_block("loop", node.body, edges) or edges
                case tree.Return() | tree.Jump(kind="RAISE"):
                    edges = []
                case tree.Invocation(routine=tree.ReferenceNode(name=("RAISE_APPLICATION_ERROR",))):
                    edges = []
        return edges

    def _add_step(self, job: str, line: int, edges: list[_IncomingEdge]) -> _IncomingEdge:
        name = job.partition(":")[2]
        self._name_counts[name] += 1
        name += f" ({self._name_counts[name]})" if self._name_counts[name] > 1 else ""
        self.steps.append(Step(name, "call", job, line=line))
        self.links += [StepLink(edge.after, name, edge.on, edge.condition) for edge in edges]
        return _IncomingEdge(name)

    def _visit_branch(self, node: tree.Branch, edges: list[_IncomingEdge]) -> list[_IncomingEdge]:
        outgoing: list[_IncomingEdge] = []
        for arm in node.arms:
            test = format_excerpt(arm.test.text) if arm.test else "otherwise"
            outgoing += self._visit_conditional_block(test, arm.body, edges)
        returning = (arm for arm in node.arms if arm.body and isinstance(arm.body[-1], tree.Return))
        if return_test := next((arm.test for arm in returning if arm.test), None):
            continue_condition = f"NOT ({format_excerpt(return_test.text)})"
            outgoing = [edge._replace(condition=edge.condition or continue_condition) for edge in outgoing]
        return list(dict.fromkeys(outgoing))[-MAX_INCOMING_EDGES:]

    def _visit_conditional_block(
        self, condition: str, statements: tree.Statements, edges: list[_IncomingEdge]
    ) -> list[_IncomingEdge]:
        entry_edges = {edge._replace(condition=condition): edge for edge in edges}
        return [entry_edges.get(edge, edge) for edge in self.visit_statements(statements, list(entry_edges))]

    def _visit_block(self, node: tree.Block, edges: list[_IncomingEdge]) -> list[_IncomingEdge]:
        first = len(self.steps)
        outgoing = self.visit_statements(node.body, edges)
        block_steps = dict.fromkeys(step.name for step in self.steps[first:]) if node.handlers else {}
        failing = block_steps or [edge.after for edge in edges]
        for handler in node.handlers:
            condition = " OR ".join(handler.exceptions)
            failures = dict.fromkeys(_IncomingEdge(name, "failure", condition) for name in failing)
            handler_edges = self.visit_statements(handler.body, list(failures))
            outgoing = outgoing + [edge for edge in handler_edges if edge not in failures]
            if any(edge in failures for edge in handler_edges):  # the handler swallows the failure
                outgoing = [
                    edge._replace(on="always") if edge.after in block_steps and edge.on == "success" else edge
                    for edge in outgoing
                ]
        return list(dict.fromkeys(outgoing))[-MAX_INCOMING_EDGES:]
