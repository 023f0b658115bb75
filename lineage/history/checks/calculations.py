"""Values that a change makes too large for a field or a PL/SQL variable, or NULL in a NOT NULL field."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from math import inf

from lineage.assemble import Assembly, Load
from lineage.column_lineage import ColumnLineage
from lineage.graphs import find_reachable
from lineage.history.checks.comparison import Break, Comparison, is_definition
from lineage.history.checks.data_types import DataType, FieldKey, parse_data_type
from lineage.history.checks.findings import FindingResults
from lineage.history.checks.type_changes import TypedFields
from lineage.history.checks.value_bounds import (
    UNKNOWN_BOUND,
    Bound,
    build_type_bound,
    estimate_bound,
    get_capacity,
    merge_bounds,
)
from lineage.identity import FieldRef
from lineage.plsql import VariableFlows
from lineage.sql import tokenize

# Traces a state's proposed code, the code that depends on the named tables, and the further named code.
VariableTracer = Callable[[Assembly, set[str], Sequence[str]], VariableFlows]
_MAX_DEPTH = 30  # of untyped fields and parameters that a value is followed through


class _StateBounds:
    """The bounds of values in one state."""

    def __init__(self, comparison: Comparison, state: Assembly, fields: TypedFields, flows: VariableFlows):
        self._comparison, self._state, self._fields, self._flows = comparison, state, fields, flows
        self._bounds: dict[FieldRef, Bound] = {}
        self._depth = 0
        self.variables: dict[tuple[str, str], tuple[DataType, list[ColumnLineage]]] = {}
        for job_id, name, column, value in flows.iter_assignments():
            data_type = parse_data_type(column.type, column.length, column.scale)
            self.variables.setdefault((job_id, name), (data_type, []))[1].append(value)

    def estimate_values(self, values: Sequence[ColumnLineage], family: str = "") -> Bound:
        return merge_bounds([estimate_bound(value, self._get_field_bound) for value in values], family=family)

    def _get_field_bound(self, field: FieldRef) -> Bound:
        if field not in self._bounds:
            self._bounds[field] = UNKNOWN_BOUND  # ends a cycle
            self._depth += 1
            self._bounds[field] = self._compute_field_bound(field)
            self._depth -= 1
        return self._bounds[field]

    def _compute_field_bound(self, field: FieldRef) -> Bound:
        if len(nodes := self._state.tables.find_candidates(field.table)) != 1:
            return self._estimate_upstream_bound(self._flows.get_input_values(field))
        node = nodes[0]
        key = FieldKey(self._comparison.get_stable_id(node), field.name.upper())
        data_type, column = self._fields.types.get(key), node.columns.get(field.name)
        is_derived = bool(self._fields.get_definitions(key))
        assignments = self._fields.assignments.get(key, ()) if is_derived or not data_type else ()
        upstream = self._estimate_upstream_bound([item.value for item in assignments])
        if data_type is None:
            return upstream
        bound = build_type_bound(key, data_type)
        if is_derived:  # the dictionary's type of a view's column is stale once its source changes
            is_calculated = upstream.family == bound.family and (upstream.is_known or not bound.is_known)
            is_cast = any(item.value.text.upper().startswith("CAST") for item in assignments)
            return (
                upstream
                if is_calculated and not is_cast
                else bound._replace(null_fields=upstream.null_fields)
            )
        # A tool's model may not record NOT NULL, and a proposal's ALTER TABLE builds on that model.
        recorded = self._comparison.get_old_node(node) or node
        is_nullable = column and column.nullable and any(table.authority for table in recorded.definitions)
        return bound._replace(null_fields=bound.fields) if is_nullable else bound

    def _estimate_upstream_bound(self, values: Sequence[ColumnLineage]) -> Bound:
        return self.estimate_values(values) if values and self._depth < _MAX_DEPTH else UNKNOWN_BOUND


def check_calculations(
    comparison: Comparison,
    old_fields: TypedFields,
    new_fields: TypedFields,
    trace_variables: VariableTracer,
    known_breaks: Collection[Break],
) -> FindingResults:
    resized = {key for key, item in new_fields.types.items() if old_fields.types.get(key, item) != item}
    table_names = _find_dependent_table_names(comparison, new_fields, resized)
    new_flows = trace_variables(comparison.new, table_names, ())
    # The same code in both states, or an overflow that it has always had would count as new.
    old_flows = trace_variables(comparison.old, table_names, new_flows.traced_names)
    old = _StateBounds(comparison, comparison.old, old_fields, old_flows)
    new = _StateBounds(comparison, comparison.new, new_fields, new_flows)
    widened = {key for key in resized if new_fields.types[key].width > old_fields.types[key].width}
    rules = _CalculationRules(
        old, new, widened, {user_id for item in known_breaks for user_id in item.interfaces}
    )
    for (job_id, name), (data_type, values) in new.variables.items():
        old_type, old_values = old.variables.get((job_id, name), (data_type, []))
        is_narrowed = data_type.width < old_type.width
        rules.check_size(job_id, f"the variable {name}", data_type, [] if is_narrowed else old_values, values)
    old_not_null, new_not_null = (
        _find_not_null_fields(comparison, state) for state in (comparison.old, comparison.new)
    )
    for target, assignments in new_fields.assignments.items():
        old_loads = defaultdict(list)
        for item in old_fields.assignments.get(target, ()):
            old_loads[item.load.job.name].append((item.load, item.value))
        is_set_by_trigger = any(item.load.job.fired_by == item.load.write.target for item in assignments)
        for load, _, value in assignments:
            previous = old_loads[load.job.name]
            old_values = [old_value for _, old_value in previous]
            if is_definition(load):
                continue
            target_type = new_fields.types.get(target)
            if target_type and previous and (widened or value not in old_values):
                rules.check_size(load.interface_id, target.id, target_type, old_values, [value])
            if target in new_not_null and not is_set_by_trigger:
                rules.check_nulls(load, target, value, previous, was_required=target in old_not_null)
    return rules.results


class _CalculationRules:
    def __init__(self, old: _StateBounds, new: _StateBounds, widened: set[FieldKey], broken_ids: set[str]):
        self._old, self._new, self._widened, self._broken_ids = old, new, widened, broken_ids
        self.results = FindingResults([], [])

    def check_size(
        self,
        user_id: str,
        target_name: str,
        target_type: DataType,
        old_values: Sequence[ColumnLineage],
        values: Sequence[ColumnLineage],
    ) -> None:
        family, capacity = target_type.family, get_capacity(target_type)
        if family not in ("text", "number") or capacity == inf or user_id in self._broken_ids:
            return
        old_limits = {value: self._old.estimate_values([value], family).limit for value in old_values}
        for value in values:
            bound = self._new.estimate_values([value], family)
            causes = bound.fields & self._widened
            old_limit = old_limits.get(value, max(old_limits.values(), default=0))
            # The product of two sizes is rarely reached, so an edited formula alone is no break.
            if bound.limit > max(capacity, old_limit) and (causes or family == "text"):
                detail = f"A value from it may not fit {target_name}, {target_type.declared}."
                self.results.breaks.extend(
                    Break("too long", key.id, key.table_id, detail, [user_id])
                    for key in causes or bound.fields
                )
            elif not bound.is_known:
                self.results.unchecked.extend(
                    f"{user_id}: the wider {key.id} reaches {target_name}, {target_type.declared}, "
                    "through a calculation whose size is not known."
                    for key in causes
                )

    def check_nulls(
        self,
        load: Load,
        target: FieldKey,
        value: ColumnLineage,
        previous: Sequence[tuple[Load, ColumnLineage]],
        *,
        was_required: bool,
    ) -> None:
        null_fields = _find_null_fields(self._new, load, value)
        for old_load, old_value in previous if was_required and null_fields else ():
            null_fields -= _find_null_fields(self._old, old_load, old_value)
        for key in null_fields if load.interface_id not in self._broken_ids else ():
            detail = f"It is NOT NULL, but is filled from {key.id}, which may be NULL."
            if previous:
                problem = Break("nullable source", target.id, target.table_id, detail, [load.interface_id])
                self.results.breaks.append(problem)
            else:  # most columns are declared nullable, so only their rows can tell
                self.results.unchecked.append(
                    f"{load.interface_id}: {target.id} is NOT NULL, but its source {key.id} is nullable."
                )


def _find_null_fields(bounds: _StateBounds, load: Load, value: ColumnLineage) -> set[FieldKey]:
    """A filter or a join on a field is presumed to exclude its NULLs, unless it tests for them."""
    null_fields = set(bounds.estimate_values([value]).null_fields)
    for condition in load.write.conditions | value.conditions if null_fields else ():
        tokens = tokenize(condition.expression)
        admits_null = any(tokens.matches_at(index, "IS", "NULL") for index in tokens.iter_indexes({"IS"}))
        if condition.role in ("filter", "join") and not admits_null:
            operands = ColumnLineage("", "identity", condition.fields)
            null_fields -= bounds.estimate_values([operands]).null_fields
    return null_fields


def _find_not_null_fields(comparison: Comparison, state: Assembly) -> set[FieldKey]:
    return {
        FieldKey(comparison.get_stable_id(node), name.upper())
        for node in state.tables.nodes
        for name, column in node.columns.items()
        if not (column.nullable or node.ref.is_file)
    }


def _find_dependent_table_names(comparison: Comparison, fields: TypedFields, keys: set[FieldKey]) -> set[str]:
    """Return the names of the tables of `keys`, and of the views and untyped tables that they fill."""
    readers: dict[FieldKey, list[FieldKey]] = defaultdict(list)
    for target, assignments in fields.assignments.items() if keys else ():
        for load, _, value in assignments:
            for source in value.sources if is_definition(load) or target not in fields.types else ():
                readers[fields.get_key(source)].append(target)
    table_ids = {key.table_id for key in find_reachable(keys, readers.get)}
    return {
        node.ref.name for node in comparison.new.tables.nodes if comparison.get_stable_id(node) in table_ids
    }
