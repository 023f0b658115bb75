"""The trace state of one routine or script: its variables and recorded effects."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from msgspec.structs import replace

from lineage.analysis import Finding, HiddenLinks, Write
from lineage.column_lineage import ColumnLineage
from lineage.identity import TableRef
from lineage.plsql.abstract_values import data, symbols
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.abstract_values.templates import BranchChoices, Templates
from lineage.plsql.control_flow import StatementEvents
from lineage.plsql.indirect_sources import IndirectSources
from lineage.plsql.program_index import types
from lineage.plsql.program_index.effects import Effect, UnresolvedDynamicSql
from lineage.plsql.program_index.scopes import PlsqlScope, Subprogram, Variable
from lineage.plsql.program_index.summaries import ProgramIndex
from lineage.plsql.row_bindings import RowContextFinder
from lineage.plsql.statements.state import State
from lineage.plsql.syntax import tree
from lineage.requirements import UNCONDITIONAL, Requirement, require_all_inputs
from lineage.sql import Context

_INVALID_TEXT_CODES = ("unparsed-statement", "unparsed-expression", "column-count")


@dataclass
class TraceRecord:
    """Effects are keyed by site, so that a later loop pass replaces the earlier one."""

    effects: dict[Hashable, Effect] = field(default_factory=dict)
    unresolved_statements: dict[Hashable, UnresolvedDynamicSql] = field(default_factory=dict)
    calls: dict[str, None] = field(default_factory=dict)
    jobs_by_statement: dict[tree.Statement, tuple[str, ...]] = field(default_factory=dict)
    findings: dict[Finding, int | None] = field(default_factory=dict)  # each with its first line
    writes_tables: bool = False
    statement_events: dict[tree.Statement, StatementEvents] = field(
        default_factory=lambda: defaultdict(StatementEvents)
    )
    literal_symbols: set[TableRef] = field(default_factory=set)  # see `Summary`
    attribute_symbols: set[TableRef] = field(default_factory=set)  # see `Summary`

    def fork_record(self) -> TraceRecord:
        """Return a record that has its own effects and unresolved statements, and shares the rest."""
        return TraceRecord(
            {},
            {},
            self.calls,
            self.jobs_by_statement,
            self.findings,
            False,
            self.statement_events,
            self.literal_symbols,
            self.attribute_symbols,
        )

    def get_findings(self) -> tuple[Finding, ...]:
        return tuple(replace(finding, line=line) for finding, line in self.findings.items())


@dataclass
class Frame:
    program_index: ProgramIndex
    owner: Subprogram
    scope: PlsqlScope
    context: Context  # the SQL namespace, and hooks for names undeclared in PL/SQL
    get_templates: Callable[[TableRef], Templates] = lambda _: ()  # the templates of a symbol
    depth: int = 0  # depth of the calls that passed the templates; 0 in a routine's own job
    has_templates: bool = False
    is_partial: bool = False  # in unresolved dynamic SQL, whose finding suppresses others
    has_known_row: bool = False  # in a loop pass or a query for one known row
    is_provisional: bool = False  # in the pass for an unknown row, which precedes those for known rows
    resolve_column: Callable[[tree.PlsqlExpression], AbstractValue | None] | None = None  # in such a query
    unnamed_view: str = ""  # the query of the last view that was created under an unknown name
    unnamed_view_key: Hashable = None  # in `record.unresolved_statements`, if only its name is unknown
    loop_depth: int = 0  # loops enclosing the current statement
    loop_requirement: Requirement = UNCONDITIONAL  # for those loops to run
    state: State = field(default_factory=State)
    record: TraceRecord = field(default_factory=TraceRecord)
    assignments: list[tuple[Variable, AbstractValue]] = field(default_factory=list)
    statement: tree.Statement = field(default_factory=lambda: tree.Statement(0))
    choices: BranchChoices = frozenset()  # the branches being traced
    dynamic_sql_stack: tuple[Hashable, ...] = ()  # each site and text of the dynamic SQL being traced
    full_scans: frozenset[tuple[Variable, str]] = frozenset()  # collections that a loop fully scans
    # by dynamic SQL, with their columns
    created_tables: dict[TableRef, list[str]] = field(default_factory=dict)
    body: tree.Block | None = None  # the outermost block being traced
    row_contexts: RowContextFinder | None = None  # of `body`, once a statement needs them
    indirect_sources: IndirectSources = field(default_factory=IndirectSources)
    _invalid_text_findings: dict[Hashable, Finding] = field(default_factory=dict)
    _initial_values: dict[Variable, AbstractValue] = field(default_factory=dict)

    @property
    def statement_events(self) -> StatementEvents:
        return self.record.statement_events[self.statement]

    def read_variable(self, variable: Variable) -> AbstractValue:
        return self.state.values.get(variable) or self.get_initial_value(variable)

    def assign_variable(self, variable: Variable, abstract_value: AbstractValue) -> None:
        self.state.values[variable] = abstract_value
        self.assignments.append((variable, abstract_value))
        self.indirect_sources.record_assignment(variable, abstract_value)
        if on_assignment := self.program_index.on_assignment:
            on_assignment(variable, abstract_value)

    def get_default_value(self, variable: Variable) -> AbstractValue:
        return types.get_default_value(self.program_index, variable)

    def get_initial_value(self, variable: Variable) -> AbstractValue:
        """Return the value of `variable` before the routine assigns it."""
        if variable not in self._initial_values:
            abstract_value = self.get_default_value(variable)
            if variable.scope.owner is not self.owner or variable.declared.mode in ("in", "in out"):
                self.program_index.variables[variable.key] = variable
                symbol = AbstractValue(symbols.build_symbol(variable.key, variable.declared.name))
                abstract_value = self._attach_templates(data.coerce_to_type(symbol, abstract_value))
            self._initial_values[variable] = abstract_value
        return self._initial_values[variable]

    def get_callee_value(self, variable: Variable) -> AbstractValue | None:
        """Return the value of `variable` that a callee sees, or None if outer callers determine it."""
        return (
            self.read_variable(variable)
            if variable.scope.owner is self.owner
            else self.state.values.get(variable)
        )

    def record_write(self, site: Hashable, write: Write, *, empties: bool = False) -> None:
        deletes_all_rows = empties and not self.is_partial  # the unresolved text may be a WHERE clause
        write = self.apply_guards(replace(write, line=self.statement.line, deletes_all_rows=deletes_all_rows))
        key = (
            (self.dynamic_sql_stack[0], write.target, write.operation, empties)
            if self.dynamic_sql_stack
            else site
        )
        sql_texts = frozenset(map(str, self.dynamic_sql_stack[1::2]))
        effect = Effect(
            key,
            write,
            symbols.collect_write_symbols(write),
            deletes_all_rows=empties,
            choices=self.choices,
            sql_texts=sql_texts,
        )
        self.record.effects[self.dynamic_sql_stack, site] = effect
        self.record.writes_tables = True
        self.statement_events.effect_keys.add(key)
        if (empties or write.operation in ("create", "replace")) and not self.is_partial:
            self.statement_events.emptied.add(write.target)

    def record_literal_symbols(self, value: ColumnLineage) -> None:
        """Request a specialized trace from callers that pass literals for the inputs of `value`."""
        self.record.literal_symbols.update(symbols.collect_field_symbols(value.sources))
        if inputs := self.program_index.text_inputs:
            inputs.add_test_fields(value.sources)

    def record_unknown_attribute(self, name: ColumnLineage | None) -> None:
        """Leave a context attribute to the callers if they supply its `name`, and otherwise report it."""
        if name and (inputs := symbols.collect_field_symbols(name.sources)):
            self.record.attribute_symbols.update(inputs)
        else:
            message = "A context attribute's name is known only at run time, so its value is not followed."
            self.report_finding("unresolved name", message, code="dynamic-context-attribute", subject="")

    def record_created_table(self, table: TableRef, columns: list[str]) -> None:
        if columns and columns != [column.name for column in self.program_index.catalog.get_columns(table)]:
            self.created_tables[table] = columns
        else:
            self.created_tables.pop(table, None)

    def apply_guards(self, write: Write, rows: ColumnLineage | None = None) -> Write:
        if self.loop_requirement != UNCONDITIONAL:
            write = replace(
                write, requirement=require_all_inputs((write.get_requirement(), self.loop_requirement))
            )
        if not self.state.guards:
            return write
        rows = rows or self.state.rows
        if write.operation in ("replace", "create"):
            write = replace(write, emptying_guards=write.emptying_guards | rows.tables)
        return replace(
            write, conditions=write.conditions | rows.conditions, tables=write.tables | rows.tables
        )

    def record_call(self, job: str, *, is_step: bool) -> None:
        self.record.calls[job] = None
        self.statement_events.optional_calls.add(job)
        started = self.record.jobs_by_statement.get(self.statement, ())
        if is_step and job not in started:
            self.record.jobs_by_statement[self.statement] = (*started, job)

    def report_finding(
        self,
        kind: str,
        message: str,
        remedy: str = "",
        hides: HiddenLinks = "fields",
        *,
        code: str,
        subject: str,
    ) -> None:
        self.record_finding(Finding(kind, message, remedy, hides, code=code, subject=subject))

    def record_finding(self, finding: Finding) -> None:
        line = finding.line if finding.line and not self.dynamic_sql_stack else self.statement.line
        finding = replace(finding, line=None)
        if self.is_partial:
            return
        # Branches that exclude each other give many invalid texts of one statement, and one finding suffices.
        if self.dynamic_sql_stack and finding.code in _INVALID_TEXT_CODES and not self.has_known_row:
            key = self.dynamic_sql_stack[0], finding.code, finding.tables
            finding = self._invalid_text_findings.setdefault(key, finding)
        self.record.findings.setdefault(finding, line)

    @contextmanager
    def enter_scope(self, scope: PlsqlScope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = outer
            for variable in scope.variables:
                self.state.values.pop(variable, None)

    def _attach_templates(self, abstract_value: AbstractValue) -> AbstractValue:
        if abstract_value.parts:
            return replace(
                abstract_value,
                parts={name: self._attach_templates(part) for name, part in abstract_value.parts.items()},
            )
        symbol = symbols.get_bare_symbol(abstract_value.value)
        return replace(abstract_value, templates=self.get_templates(symbol)) if symbol else abstract_value
