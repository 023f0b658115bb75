"""Changes of length, precision, scale and type family, at either end of a load."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from lineage.analysis import PROPOSED
from lineage.annotations.derived.truncation import is_length_preserving
from lineage.assemble import Assembly, Load
from lineage.column_lineage import ColumnLineage
from lineage.history.checks.comparison import Break, Comparison, is_definition, iter_expressions
from lineage.history.checks.data_types import DataType, FieldKey, parse_data_type
from lineage.history.checks.result_operands import find_result_sources
from lineage.identity import FieldRef
from lineage.snapshot import iter_rows


class _FieldAssignment(NamedTuple):
    load: Load
    target: FieldKey
    value: ColumnLineage


class TypedFields:
    """One state's field types, and the assignments to each field."""

    def __init__(self, comparison: Comparison, state: Assembly, loads: Sequence[Load]) -> None:
        self._state = state
        self._table_ids = {node.id: comparison.get_stable_id(node) for node in state.tables.nodes}
        self.assignments: dict[FieldKey, list[_FieldAssignment]] = defaultdict(list)
        for load in loads:
            for name, value in load.write.values.items():
                target = self.get_key(FieldRef(load.write.target, name))
                self.assignments[target].append(_FieldAssignment(load, target, value))
        self.dropped_keys: set[FieldKey] = set()  # still in use, but no copy passes them
        self.types: dict[FieldKey, DataType] = {}  # without those that follow the type of a copied field
        self.inferred_types: dict[FieldKey, DataType] = {}
        fields = iter_rows(
            state.snapshot["Field"], "table_id", "name", "type_inferred", "type", "length", "scale"
        )
        for table_id, name, is_inferred, type_name, *size in fields:
            if type_name:
                key = FieldKey(self._table_ids.get(table_id, table_id), name.upper())
                (self.inferred_types if is_inferred else self.types)[key] = parse_data_type(type_name, *size)
        for key, data_type in self.inferred_types.items():
            if all(item.value.kind != "identity" for item in self.get_definitions(key)):  # such as a CAST
                self.types[key] = data_type

    def get_definitions(self, key: FieldKey) -> list[_FieldAssignment]:
        return [item for item in self.assignments.get(key, ()) if is_definition(item.load)]

    def get_key(self, field: FieldRef) -> FieldKey:
        return FieldKey(self._table_ids[self._state.tables[field.table].id], field.name.upper())

    def trace_copies(self, value: ColumnLineage) -> tuple[set[FieldKey], list[ColumnLineage]]:
        """The typed fields that `value` copies, through untyped ones, and the values that are no copies.

        A calculation is no copy, but the text fields that it can return at full length count as copied.
        """
        visited: set[tuple[FieldKey, bool]] = set()
        calculated: list[ColumnLineage] = []
        origins, pending = set(), [(value, False)]
        while pending:
            current, is_operand = pending.pop()
            if is_length_preserving(current):
                fields = set(current.sources)
                calculated += (ColumnLineage(f"'{text}'") for text in current.expression.split("'")[1::2])
            else:
                fields, is_operand = find_result_sources(current), True
                calculated.append(current)
            for source, _ in {(self.get_key(field), is_operand) for field in fields} - visited:
                visited.add((source, is_operand))
                if source in self.types:
                    if not is_operand or self.types[source].family == "text":
                        origins.add(source)
                elif source in self.assignments and source not in self.dropped_keys:
                    pending += ((item.value, is_operand) for item in self.assignments[source])
                else:
                    calculated.append(current)
        return origins, calculated


def find_type_breaks(comparison: Comparison, old: TypedFields, new: TypedFields) -> Iterator[Break]:
    for target, assignments in new.assignments.items():
        old_type = old.types.get(target) or old.inferred_types.get(target)
        if inferred_type := new.inferred_types.get(target):
            # CREATE TABLE AS fixes the type, which other jobs must fit until the table is created again.
            creators = {item.load.job.id: item.load.job for item in new.get_definitions(target)}
            is_existing = all(job.kind == "script" and job.changed != PROPOSED for job in creators.values())
            other_assignments = [item for item in assignments if item.load.job.id not in creators]
            target_type = old_type if is_existing and old_type else inferred_type
            yield from _check_target(old, new, target, other_assignments, old_type, target_type)
        elif target in new.types:
            yield from _check_target(old, new, target, assignments, old.types.get(target), new.types[target])
    yield from _check_readers(comparison, old, new)


def _check_target(
    old: TypedFields,
    new: TypedFields,
    target: FieldKey,
    assignments: list[_FieldAssignment],
    old_type: DataType | None,
    target_type: DataType,
) -> Iterator[Break]:
    old_values = [assignment.value for assignment in old.assignments.get(target, ())]
    old_origins = None
    is_retyped = old_type is not None and old_type.family != target_type.family
    is_narrowed = old_type is not None and not is_retyped and old_type.exceeds_capacity(target_type)
    for load, _, value in assignments:
        origins, calculated = new.trace_copies(value)
        for origin in origins:
            origin_type = new.types[origin]
            if origin_type.family == target_type.family and not origin_type.exceeds_capacity(target_type):
                continue
            if old_origins is None:
                old_origins = {key for item in old_values for key in old.trace_copies(item)[0]}
            old_pair = (old.types[origin], old_type) if origin in old_origins and old_type else None
            detail = f"{origin_type.declared} is copied into {target.id}, {target_type.declared}."
            if _is_new_mismatch(origin_type, target_type, old_pair, has_old_origins=bool(old_origins)):
                subject = target if is_retyped else origin
                yield Break("changed type", subject.id, subject.table_id, detail, [load.interface_id])
            elif _is_new_overflow(origin_type, target_type, old_pair):
                yield Break("too long", origin.id, origin.table_id, detail, [load.interface_id])
            elif origin_type.family != target_type.family:
                calculated.append(value)  # the length of an implicit conversion is not known
        is_affected = is_narrowed or (
            is_retyped and any(value.expression == item.expression for item in old_values)
        )
        if old_type and is_affected and not all(target_type.can_store(item.text) for item in calculated):
            detail = f"{old_type.declared} becomes {target_type.declared}, and a value may no longer fit."
            problem = "changed type" if is_retyped else "narrowed field"
            yield Break(problem, target.id, target.table_id, detail, [load.interface_id])


def _is_new_mismatch(
    source: DataType, target: DataType, old_pair: tuple[DataType, DataType] | None, *, has_old_origins: bool
) -> bool:
    if source.family == target.family:
        return False
    if old_pair is None:
        return has_old_origins
    return (old_pair[0].family, old_pair[1].family) != (source.family, target.family)


def _is_new_overflow(source: DataType, target: DataType, old_pair: tuple[DataType, DataType] | None) -> bool:
    if source.family != target.family and inf in (source.width, target.width):
        return False
    if old_pair is None or old_pair[0].family != source.family or old_pair[1].family != target.family:
        # A new copy of an unconstrained NUMBER or a timestamp says nothing about its values.
        is_unsized = source.family == "datetime" or (source.family == "number" and source.width == inf)
        return source.family == target.family and source.exceeds_capacity(target) and not is_unsized
    old_source, old_target = old_pair
    is_width_worse = source.width > old_source.width or target.width < old_target.width
    is_scale_worse = source.scale > old_source.scale or target.scale < old_target.scale
    return (is_width_worse and source.width > target.width) or (
        is_scale_worse and source.scale > target.scale
    )


def _check_readers(comparison: Comparison, old: TypedFields, new: TypedFields) -> Iterator[Break]:
    """Calculations, conditions and final views that read a field of a new family, and were not edited."""
    pending = [
        (key, key)
        for key, data_type in new.types.items()
        if old.types.get(key, data_type).family != data_type.family
    ]
    if not pending:
        return
    retyped = {key for key, _ in pending}
    readers, conditions = defaultdict(list), defaultdict(list)
    for assignments in new.assignments.values():
        for assignment in assignments:
            for field in assignment.value.sources:
                readers[new.get_key(field)].append(assignment)
    for load in comparison.loads:
        for condition in load.write.conditions.union(*(v.conditions for v in load.write.values.values())):
            for field in condition.fields:
                conditions[new.get_key(field)].append((load, condition))
    old_expressions = {
        expression for load in comparison.old.loads for expression in iter_expressions(load.write)
    }
    visited = set(pending)
    while pending:
        changed, key = pending.pop()
        loads = []
        for load, target, value in readers[key]:
            if value.kind != "identity":
                if value.expression in old_expressions:
                    loads.append(load)
            elif target not in new.types:  # a typed target is compared by `_check_target`
                if not (readers[target] or conditions[target]):
                    loads.append(load)
                elif (changed, target) not in visited:
                    visited.add((changed, target))
                    pending.append((changed, target))
        for load, condition in conditions[key]:
            operands = {new.get_key(field) for field in condition.fields} & retyped
            is_changed_together = (
                len(operands) > 1 and len({new.types[item].family for item in operands}) == 1
            )
            if condition.expression in old_expressions and not is_changed_together:
                loads.append(load)
        before, after = old.types[changed].declared, new.types[changed].declared
        detail = f"{before} becomes {after}, and code reads it as before."
        yield from (
            Break("changed type", changed.id, changed.table_id, detail, [item.interface_id]) for item in loads
        )
