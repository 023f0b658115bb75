"""Traces control flow: blocks, branches, loops, jumps and exception handlers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from weakref import proxy

from msgspec.structs import replace

from lineage.analysis import Finding
from lineage.plsql.abstract_values import data, symbols, templates
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.dynamic.execution import DynamicSqlExecution
from lineage.plsql.expressions.calls import evaluate_initial_value
from lineage.plsql.expressions.evaluation import evaluate_constant_condition, evaluate_expression
from lineage.plsql.expressions.variables import Slot
from lineage.plsql.program_index import types
from lineage.plsql.program_index.scopes import Variable
from lineage.plsql.statements import iteration, unrolling
from lineage.plsql.statements.actions import SimpleStatementTracer
from lineage.plsql.statements.frame import Frame, TraceRecord
from lineage.plsql.statements.state import (
    Guard,
    State,
    combine_guards,
    has_dependencies,
    limit_guards,
    merge_states,
)
from lineage.plsql.syntax import tree
from lineage.requirements import require_all_inputs

MAX_PASSES = 25  # per loop


@dataclass
class _LoopContext:
    label: str
    head: State
    exits: list[State] = field(default_factory=list)
    continues: list[State] = field(default_factory=list)


class ControlFlowTracer:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        # Without a reference cycle, a trace's states are freed at once instead of by the garbage collector.
        self.actions = SimpleStatementTracer(frame, partial(ControlFlowTracer.trace_statements, proxy(self)))
        self.returns: list[tuple[State, AbstractValue | None]] = []
        self.piped: dict[tree.Pipe, AbstractValue] = {}
        self._prior_assignment_count = 0  # assignments before the latest simple statement
        self._loops: list[_LoopContext] = []
        self._gotos: dict[str, list[State]] = defaultdict(list)
        self._label_states: dict[tree.Statement, State] = {}
        self._loop_carried_values: dict[
            object, dict[Variable, AbstractValue]
        ] = {}  # per loop, from its last trace

    def trace_statements(self, statements: tree.Statements) -> None:
        self._trace_single_pass(statements)
        labels = {index: node.name for index, node in enumerate(statements) if isinstance(node, tree.Label)}
        if backward_targets := [index for index, label in labels.items() if self._gotos[label]]:
            self._trace_backward_goto(statements[backward_targets[0] :], list(labels.values()))

    def _trace_single_pass(self, statements: tree.Statements) -> None:
        frame = self.frame
        for node in statements:
            if not frame.dynamic_sql_stack:
                frame.statement = node
            if frame.state.termination and not isinstance(node, tree.Label):
                self._report_unreachable_code((node,))
                continue
            match node:
                case tree.Block():
                    self._trace_block(node)
                case tree.Branch():
                    self._trace_branch(node)
                case tree.Loop():
                    self._trace_loop(node)
                case tree.Jump():
                    self._trace_jump(node)
                case tree.Label():
                    frame.state = merge_states(
                        [frame.state, *self._gotos.pop(node.name, ())], frame.get_initial_value
                    )
                    self._label_states[node] = frame.state.copy()
                case tree.Return():
                    self._trace_return(node)
                case tree.Pipe():
                    self._trace_pipe(node)
                case _:
                    self._prior_assignment_count = len(frame.assignments)
                    self.actions.trace_statement(node)

    def _report_unreachable_code(self, statements: tree.Statements) -> None:
        """Report the tables of `statements`, which never run but must still compile."""
        frame = self.frame
        if frame.depth or frame.has_known_row:
            return
        outer = frame.record, frame.state, frame.assignments, frame.created_tables
        record = frame.record = TraceRecord()
        frame.state, frame.assignments, frame.created_tables = State(frame.state.values.copy()), [], {}
        ControlFlowTracer(frame).trace_statements(statements)
        frame.record, frame.state, frame.assignments, frame.created_tables = outer
        for write in (effect.write for effect in record.effects.values() if effect.origin is None):
            frame.record_finding(
                Finding(
                    "unreachable code",
                    f"A statement that writes {write.target.name} can never run, so it gives no links.",
                    hides="nothing",
                    tables=frozenset(
                        t for t in symbols.collect_write_tables(write) if not symbols.is_symbol(t)
                    ),
                    line=write.line,
                    code="unreachable-write",
                    subject=write.target.name,
                )
            )

    def _trace_block(self, node: tree.Block) -> None:
        frame = self.frame
        is_outermost, frame.body = frame.body is None, frame.body or node
        scope = frame.scope.get_child_scope(node, node.declarations, node.label)
        with frame.enter_scope(scope):
            for declaration in node.declarations:
                if isinstance(declaration, tree.Unparsed):
                    self.actions.trace_unparsed_statement(declaration)
            for variable in scope.variables:
                self._initialize_variable(variable)
            if node.handlers:
                self._trace_with_handlers(node)
            else:
                self.trace_statements(node.body)
        if is_outermost:
            frame.body = frame.row_contexts = None

    def _initialize_variable(self, variable: Variable) -> None:
        frame, declared, default_value = self.frame, variable.declared, self.frame.get_default_value(variable)
        frame.state.values.pop(variable, None)
        if declared.initial:
            frame.assign_variable(
                variable, data.coerce_to_type(evaluate_expression(frame, declared.initial), default_value)
            )
        elif default_value.shape == "record":
            for part in types.get_fields_with_defaults(frame.program_index, variable):
                Slot(frame, variable, (part.declared.name,)).store_value(
                    evaluate_initial_value(frame, part, variable)
                )

    def _trace_with_handlers(self, node: tree.Block) -> None:
        """Trace a block and its handlers, which may see any value assigned in the block."""
        frame, lookups = self.frame, self.actions.lookups
        handler_state, assignment_count, lookup_count = (
            frame.state.copy(),
            len(frame.assignments),
            len(lookups),
        )
        self.trace_statements(node.body)
        end_states = [frame.state]
        values: dict[Variable, list[AbstractValue]] = defaultdict(list)
        # If the last statement had set its variables, it would not have failed.
        is_atomic = node.body and isinstance(node.body[-1], tree.EmbeddedSql | tree.Assignment | tree.Fetch)
        for variable, abstract_value in frame.assignments[
            assignment_count : self._prior_assignment_count if is_atomic else None
        ]:
            values[variable].append(abstract_value)
        for variable, result in values.items():
            before = handler_state.values.get(variable) or frame.get_initial_value(variable)
            handler_state.values[variable] = data.merge_alternatives([before, *result])
        no_data_guards = [Guard(rows) for rows in lookups[lookup_count:]]
        for handler in node.handlers:
            frame.state = (
                handler_state.copy(*no_data_guards)
                if "NO_DATA_FOUND" in handler.exceptions
                else handler_state.copy()
            )
            self.trace_statements(handler.body)
            end_states.append(frame.state)
        if any({"NO_DATA_FOUND", "OTHERS"} & set(handler.exceptions) for handler in node.handlers):
            del lookups[lookup_count:]
        frame.state = merge_states(end_states, frame.get_initial_value)

    def _trace_branch(self, node: tree.Branch) -> None:
        frame = self.frame
        entry, choices = frame.state, frame.choices
        tests: list[Guard] = []
        negated_guards: tuple[Guard, ...] = ()
        end_states, unreachable = [], list[tree.Arm]()
        for number, arm in enumerate(node.arms):
            frame.state, frame.statement = entry, frame.statement if frame.dynamic_sql_stack else node
            guards = list(filter(has_dependencies, [self._build_guard(arm.test)])) if arm.test else []
            entry = frame.state
            if (taken := evaluate_constant_condition(frame, arm.test) if arm.test else None) is False:
                unreachable.append(arm)
                continue
            frame.state, frame.choices = entry.copy(*negated_guards, *guards), choices | {(node, number)}
            self.trace_statements(arm.body)
            end_states.append(frame.state)
            tests += guards
            negated_guards = limit_guards((*negated_guards, *map(_negate_guard, guards)))
            if taken:
                unreachable += node.arms[number + 1 :]
                break
        for arm in unreachable:
            frame.state = entry
            self._report_unreachable_code(arm.body)
        end_states = end_states or [entry]
        frame.choices = choices
        live = [end for end in end_states if not end.termination]
        frame.state = merge_states(
            end_states,
            frame.get_initial_value,
            tests,
            node,
            lambda variable: self._is_accumulator(variable, entry, end_states),
        )
        if not any(end.termination == "jump" for end in end_states):
            frame.state.guards = entry.guards
        elif len(live) == 1:
            frame.state.guards = live[0].guards
        else:
            frame.state.guards = entry.guards + tuple(tests)
        if not self._loops:  # a loop identifies its guards by index
            frame.state.guards = limit_guards(frame.state.guards)

    def _build_guard(self, test: tree.PlsqlExpression) -> Guard:
        abstract_value = evaluate_expression(self.frame, test)
        value = data.collapse_value(abstract_value)
        is_null_test = _tests_for_null(test)
        # Logging procedures test their message for NULL, and would be traced again for each message.
        if not is_null_test or self.frame.owner.routine.kind == "function":
            self.frame.record_literal_symbols(value)
        return Guard(replace(value, text=test.text), "constants" if is_null_test else "always")

    def _is_accumulator(self, variable: Variable, entry: State, end_states: Sequence[State]) -> bool:
        """Return whether exactly one arm updates a collection or a loop-carried accumulator."""
        before = entry.values.get(variable)
        if sum(end.values.get(variable) is not before for end in end_states) > 1:
            return False
        if self.frame.get_default_value(variable).shape == "collection":
            return True
        return bool(self._loops) and self._loops[-1].head.values.get(variable) is before

    def _trace_loop(self, node: tree.Loop) -> None:
        if iteration.is_empty_range(node) or (
            node.test
            and not self.frame.has_known_row
            and evaluate_constant_condition(self.frame, node.test) is False
        ):
            self._report_unreachable_code(node.body)
            return
        loop_bindings = iteration.bind_loop_variables(self.actions, node)
        outer_requirement = self.frame.loop_requirement
        self.frame.loop_requirement = require_all_inputs((outer_requirement, loop_bindings.requirement))
        if row_loop := unrolling.find_row_loop(self.frame, node, loop_bindings):
            row_loop.trace_loop(partial(self._trace_generic_loop, node), partial(self._trace_row, node))
        else:
            self._trace_generic_loop(node, loop_bindings)
        self.frame.loop_requirement = outer_requirement

    def _trace_row(
        self, node: tree.Loop, loop_bindings: iteration.LoopBindings, fetch: tree.Statements
    ) -> State:
        """Trace `fetch` and the body of `node` once, and return the state for the next row."""
        frame, head = self.frame, self.frame.state
        loop_context = _LoopContext(node.label, head)
        frame.state = head.copy(*loop_bindings.guards)
        frame.state.values.update(loop_bindings.variables)
        with frame.enter_scope(loop_bindings.scope):
            self._loops.append(loop_context)
            self.trace_statements((*fetch, *node.body))
            self._loops.pop()
            exits = [
                end
                for end in loop_context.exits
                if frame.state.termination
                or any(guard.test.sources for guard in end.guards[len(head.guards) :])
            ]
            frame.state = merge_states(
                [frame.state, *loop_context.continues, *exits], frame.get_initial_value
            )
        return State(frame.state.values, head.guards)

    def _trace_generic_loop(self, node: tree.Loop, loop_bindings: iteration.LoopBindings) -> None:
        frame = self.frame
        entry, full_scans = frame.state, frame.full_scans
        frame.full_scans |= loop_bindings.full_scans
        end_states: list[State] = []
        loop_guards = list(loop_bindings.guards)

        def trace_pass(head: State) -> State:
            loop_context = _LoopContext(node.label, head)
            frame.state = head.copy(*loop_bindings.guards)
            with frame.enter_scope(loop_bindings.scope):
                frame.state.values.update(loop_bindings.variables)
                if node.test:
                    loop_guards[len(loop_bindings.guards) :] = [Guard(self._build_guard(node.test).test)]
                    frame.state = frame.state.copy(loop_guards[-1])
                self._loops.append(loop_context)
                self.trace_statements(node.body)
                self._loops.pop()
                frame.state = merge_states([frame.state, *loop_context.continues], frame.get_initial_value)
            end_states[:] = [frame.state, *loop_context.exits]
            return frame.state

        head = self._iterate_to_fixpoint(node, entry, trace_pass)
        may_finish = node.test or node.iteration or len(end_states) == 1
        frame.state = merge_states(
            [head, *end_states[1:]] if may_finish else end_states[1:], frame.get_initial_value
        )
        frame.state.guards, frame.state.termination, frame.full_scans = (
            entry.guards,
            entry.termination,
            full_scans,
        )
        exits = [guard for end in end_states[1:] for guard in _get_row_guards(end, entry)]
        self._exit_loop(entry, end_states[0], loop_bindings, loop_guards + exits)

    def _exit_loop(
        self, entry: State, last: State, loop_bindings: iteration.LoopBindings, guards: Sequence[Guard]
    ) -> None:
        """Make the variables assigned in a loop depend on the rows that it iterated over."""
        values, rows = self.frame.state.values, combine_guards(guards)
        for variable in loop_bindings.scope.variables:
            values.pop(variable, None)
        for variable, _ in loop_bindings.full_scans:
            if variable in last.values and not last.termination:
                values[variable] = last.values[variable]
        for variable, abstract_value in values.items() - entry.values.items():
            values[variable] = data.apply_row_dependencies(abstract_value, rows)

    def _iterate_to_fixpoint(self, node: object, entry: State, trace_pass: Callable[[State], State]) -> State:
        """Return the state at the loop head once another pass adds nothing."""
        frame = self.frame
        head = entry.copy()
        for variable, abstract_value in self._loop_carried_values.get(node, {}).items():
            head.values[variable] = data.merge_alternatives(
                [head.values.get(variable) or frame.get_initial_value(variable), abstract_value]
            )
        frame.loop_depth += 1
        for number in range(MAX_PASSES):
            before, end = head, trace_pass(head)
            head = merge_states([before, end], frame.get_initial_value) if not before.termination else before
            has_changed = False
            for variable, new in head.values.items() - before.values.items():
                old = before.values.get(variable) or frame.get_initial_value(variable)
                has_changed |= data.has_new_origins(old, new)
                if templates.get_literal_patterns(new.templates) - templates.get_literal_patterns(
                    old.templates
                ) and not templates.is_incomplete(old.templates):
                    has_changed = True
                    if number > 1:
                        head.values[variable] = replace(
                            new, templates=templates.mark_incomplete(old.templates)
                        )
            if not has_changed:
                break
        else:
            frame.report_finding(
                "limit",
                f"Values in a loop are followed through {MAX_PASSES} passes only.",
                code="loop-pass-limit",
                subject="",
            )
        frame.loop_depth -= 1
        self._loop_carried_values[node] = dict(head.values.items() - entry.values.items())
        return head

    def _trace_backward_goto(self, statements: tree.Statements, labels: list[str]) -> None:
        """Trace a GOTO to an earlier label as a loop."""
        frame = self.frame

        def pop_goto_states() -> list[State]:
            return [state for label in labels for state in self._gotos.pop(label, ())]

        def trace_pass(head: State) -> State:
            frame.state = head.copy()
            self._trace_single_pass(statements)
            end_states.append(frame.state)
            return merge_states([head, *pop_goto_states()], frame.get_initial_value)

        end_states = [frame.state]
        self._iterate_to_fixpoint(
            statements[0],
            merge_states([self._label_states[statements[0]], *pop_goto_states()], frame.get_initial_value),
            trace_pass,
        )
        frame.state = merge_states(end_states, frame.get_initial_value)

    def _trace_jump(self, node: tree.Jump) -> None:
        state = self.frame.state
        loops = [
            loop_context for loop_context in self._loops if loop_context.label == node.label
        ] or self._loops
        if node.kind == "GOTO":
            self._gotos[node.label].append(state.copy())
        elif node.kind != "RAISE" and loops:
            loop_context = loops[-1] if node.label else self._loops[-1]
            (loop_context.exits if node.kind == "EXIT" else loop_context.continues).append(state.copy())
        state.termination = state.termination or ("raise" if node.kind == "RAISE" else "jump")

    def _trace_pipe(self, node: tree.Pipe) -> None:
        """A later pass over a loop replaces the row, but each known row adds one."""
        row = data.apply_row_dependencies(evaluate_expression(self.frame, node.row), self.frame.state.rows)
        earlier = self.piped.get(node) if self.frame.has_known_row else None
        self.piped[node] = data.merge_alternatives([earlier or row, row])

    def _trace_return(self, node: tree.Return) -> None:
        frame = self.frame
        result = evaluate_expression(frame, node.value) if node.value else None
        if result and "SQL_MACRO" in frame.owner.routine.traits and not frame.dynamic_sql_stack:
            result = self._expand_sql_macro(node, result)
        end = frame.state.copy()
        if self._loops:  # a RETURN in a loop acts as a lookup
            end.guards = tuple(Guard(guard.test) for guard in end.guards)
        if not frame.dynamic_sql_stack:
            self.returns.append((end, result))
            frame.state.termination = frame.state.termination or "jump"

    def _expand_sql_macro(self, site: tree.Return, text: AbstractValue) -> AbstractValue:
        """Trace the SQL `text` that a macro returns, and return its result."""
        frame = self.frame
        if any(parameter.type.name[-1:] == ("TABLE_T",) for parameter in frame.owner.routine.parameters):
            frame.report_finding(
                "dynamic SQL",
                "A SQL macro that takes a table is not traced.",
                hides="tables",
                code="table-macro",
                subject=frame.owner.routine.name,
            )
            return AbstractValue(replace(text.value, assumed=True))
        execution = DynamicSqlExecution(frame, site, self.trace_statements, scope=frame.scope)
        if "SCALAR" not in frame.owner.routine.traits:
            return execution.trace_rows(text)
        query = templates.concatenate_templates(
            (
                templates.build_literal("SELECT "),
                text.effective_templates,
                templates.build_literal(" FROM dual"),
            )
        )
        return data.get_member_at(execution.trace_rows(replace(text, templates=query)), 0, "")


def _negate_guard(guard: Guard) -> Guard:
    return Guard(replace(guard.test, text=f"NOT ({guard.test.text})"), guard.source_policy)


def _get_row_guards(end: State, entry: State) -> list[Guard]:
    """Return the guards before an EXIT that only test for more rows, such as `c%NOTFOUND`."""
    return [guard for guard in end.guards[len(entry.guards) :] if not guard.test.sources]


def _tests_for_null(test: tree.PlsqlExpression) -> bool:
    if not isinstance(test, tree.OperatorExpression):
        return False
    if "IS" in test.operators:
        return test.operators <= {"IS", "NOT", "OF"}
    return test.operators <= {"NOT", "AND", "OR"} and all(map(_tests_for_null, test.operands))
