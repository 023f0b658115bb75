"""Routine summaries: effects in terms of symbols, and how they are merged."""

from collections.abc import Hashable, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from lineage.analysis import Finding, Write, rank_hidden_links
from lineage.identity import TableRef
from lineage.plsql.abstract_values import data
from lineage.plsql.abstract_values.conditions import condense_conditions
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.abstract_values.symbols import Origin, collect_physical_origins
from lineage.plsql.abstract_values.templates import BranchChoices, are_compatible
from lineage.plsql.control_flow import TracedFlow
from lineage.plsql.program_index.scopes import Subprogram, Variable
from lineage.plsql.syntax import tree
from lineage.requirements import require_any
from lineage.row_logic import FunctionQuery, merge_logic


class Effect(Struct, frozen=True):
    """A write. If it has symbols, it propagates to the callers, which may supply their values."""

    key: Hashable  # identifies the originating statement
    write: Write
    symbols: frozenset[TableRef]
    origin: Subprogram | None = None  # None for the routine's own write
    caller_inputs: frozenset[tuple[Variable, Origin]] = frozenset()  # this caller's inputs, by variable
    deletes_all_rows: bool = False
    choices: BranchChoices = frozenset()  # the enclosing branches
    sql_texts: frozenset[str] = frozenset()  # the dynamic SQL texts
    call_depth: int = 0

    def has_new_origins(self, generic: Effect | None) -> bool:
        """Whether it reads more than `generic`, which is the same write without the known texts of SQL."""
        known = collect_physical_origins(generic.write) if generic else set()
        return not collect_physical_origins(self.write) <= known


class UnresolvedDynamicSql(Struct, frozen=True):
    """Dynamic SQL with partly unknown text. A caller that knows `symbols` may resolve it."""

    key: Hashable
    finding: Finding
    symbols: frozenset[TableRef]
    is_own: bool = True
    cause: Hashable = None  # the statement or, in a caller, the callee


class FunctionReads(Struct, frozen=True, cache_hash=True):
    """What a function reads for its result, as in `RowLogic`."""

    queries: tuple[FunctionQuery, ...] = ()
    tables: tuple[tuple[str, TableRef], ...] = ()  # those of `queries`, with their keys
    indirect_tables: frozenset[TableRef] = frozenset()

    def list_tables(self) -> frozenset[TableRef]:
        return self.indirect_tables.union(table for _, table in self.tables)


class Summary(Struct, frozen=True):
    result: AbstractValue = data.UNSET
    outputs: dict[Variable, AbstractValue] = {}  # OUT parameters, and the outer variables that it sets
    effects: dict[Hashable, Effect] = {}
    unresolved_statements: dict[Hashable, UnresolvedDynamicSql] = {}
    calls: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    writes_tables: bool = False  # writes a table, directly or through a callee
    jobs_by_statement: Mapping[tree.Statement, tuple[str, ...]] = {}  # the jobs that each statement starts
    assigned_origins: Mapping[Variable, frozenset[object]] = {}  # source sets per package variable
    flow: TracedFlow = TracedFlow()
    literal_symbols: frozenset[TableRef] = frozenset()  # inputs that select a branch or known rows
    created_tables: Mapping[TableRef, list[str]] = {}  # by dynamic SQL, with their columns
    reads: FunctionReads = FunctionReads()
    cursor_functions: tuple[tuple[str, FunctionReads], ...] = ()  # those in a cursor's query, by name
    attribute_symbols: frozenset[TableRef] = frozenset()  # inputs that name a context attribute
    assigned_weight: int = 0  # of all values that it assigns, a measure of the cost of tracing it

    def to_provisional(self) -> Summary:
        """Return a depth-limited copy for recursive calls, so nested values cannot grow each round."""
        outputs = {
            variable: data.limit_depth(abstract_value) for variable, abstract_value in self.outputs.items()
        }
        return replace(self, result=data.limit_depth(self.result), outputs=outputs)

    def has_changed_from(self, old: Summary) -> bool:
        """Return whether this summary adds anything to `old`; recursion iterates until it does not."""
        return (
            data.has_new_origins(old.result, self.result)
            or not self.unresolved_statements.keys() <= old.unresolved_statements.keys()
            or any(
                data.has_new_origins(old.outputs.get(name, data.UNSET), new)
                for name, new in self.outputs.items()
            )
            or any(_has_effect_changed(old.effects.get(key), new) for key, new in self.effects.items())
        )


def _has_effect_changed(old: Effect | None, new: Effect) -> bool:
    if old is None or not (new.symbols <= old.symbols and new.caller_inputs <= old.caller_inputs):
        return True
    before = old.write.values
    return any(
        data.has_new_dependencies(value, before.get(name, data.UNSET.value))
        for name, value in new.write.values.items()
    )


def build_unresolved_findings(unresolved_statements: Iterable[UnresolvedDynamicSql]) -> tuple[Finding, ...]:
    """Return one finding per statement of the job and one per callee that receives SQL text."""
    by_cause: dict[Hashable, list[Finding]] = {}
    for unresolved_sql in unresolved_statements:
        if unresolved_sql.is_own:
            by_cause.setdefault(unresolved_sql.cause, []).append(unresolved_sql.finding)
    findings: dict[str, Finding] = {}
    for cause, matches in by_cause.items():
        most_severe = max(
            matches, key=lambda finding: (rank_hidden_links(finding.hides), len(finding.tables))
        )
        tables = (finding.tables for finding in matches if finding.hides == most_severe.hides)
        if isinstance(cause, Subprogram):
            most_severe = replace(
                most_severe,
                message=f"The job calls {cause.name}, which builds SQL. {most_severe.message}",
                subject=f"{cause.name}: {most_severe.subject}",
            )
        first = findings.get(most_severe.subject, most_severe)
        findings[most_severe.subject] = replace(first, tables=first.tables.union(*tables))
    return tuple(findings.values())


def merge_by_statement(effects: Iterable[Effect]) -> dict[Hashable, Effect]:
    """Merge `effects` into one effect per originating statement."""
    by_key: dict[Hashable, list[Effect]] = {}
    for effect in effects:
        by_key.setdefault(effect.key, []).append(effect)
    return _detect_replace_operations({key: _merge_effects(matches) for key, matches in by_key.items()})


def _merge_effects(matches: list[Effect]) -> Effect:
    first = min(matches, key=lambda effect: effect.origin is not None)
    if len(matches) == 1:
        return first
    writes = [effect.write for effect in matches]
    names = dict.fromkeys(name for write in writes for name in write.values)
    write = replace(
        first.write,
        values={
            name: data.merge_values(w.values[name] for w in writes if name in w.values) for name in names
        },
        conditions=condense_conditions(first.write.conditions.union(*(write.conditions for write in writes))),
        tables=first.write.tables.union(*(write.tables for write in writes)),
        scans=first.write.scans.union(*(write.scans for write in writes)),
        stars=tuple(dict.fromkeys(star for write in writes for star in write.stars)),
        emptying_guards=first.write.emptying_guards.intersection(*(w.emptying_guards for w in writes)),
        positional_values=first.write.positional_values
        if len({write.positional_values for write in writes}) == 1
        else (),
        is_empty=all(write.is_empty for write in writes),
        requirement=require_any(write.get_requirement() for write in writes),
        logic=merge_logic([write.logic for write in writes]),
    )
    return replace(
        first,
        write=write,
        symbols=first.symbols.union(*(effect.symbols for effect in matches)),
        caller_inputs=first.caller_inputs.union(*(effect.caller_inputs for effect in matches)),
        sql_texts=first.sql_texts.union(*(effect.sql_texts for effect in matches)),
        call_depth=min(effect.call_depth for effect in matches),
    )


def _detect_replace_operations(effects: dict[Hashable, Effect]) -> dict[Hashable, Effect]:
    """Convert an INSERT into a table that the routine has just emptied to a replace operation."""
    deletes_by_table: dict[TableRef, list[Effect]] = {}
    inserts_by_table: dict[TableRef, list[BranchChoices]] = {}
    for effect in list(effects.values()):
        target = effect.write.target
        if effect.origin is not None:
            continue
        if effect.deletes_all_rows:
            deletes_by_table.setdefault(target, []).append(effect)
            inserts_by_table[target] = []
        elif effect.write.operation == "insert":
            before = [
                other
                for other in deletes_by_table.get(target, ())
                if are_compatible(other.choices, effect.choices)
            ]
            if before and not any(
                are_compatible(choices, effect.choices) for choices in inserts_by_table[target]
            ):
                inserts_by_table[target].append(effect.choices)
                guards = frozenset.intersection(*(other.write.tables for other in before))
                write = replace(effect.write, operation="replace", emptying_guards=guards)
                effects[effect.key] = replace(effect, write=write)
                for other in before:
                    effects.pop(other.key, None)
    return effects
