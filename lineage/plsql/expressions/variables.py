"""Reads and assigns the parts of a variable."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lineage.column_lineage import Condition, read_field
from lineage.identity import FieldRef
from lineage.plsql.abstract_values import data, known_rows, symbols, templates
from lineage.plsql.abstract_values.data import UNKNOWN_FIELDS, UNSET, AbstractValue
from lineage.plsql.abstract_values.symbols import ELEMENT
from lineage.plsql.expressions.calls import CallArgument
from lineage.plsql.program_index import types
from lineage.plsql.program_index.scopes import Variable
from lineage.plsql.statements.frame import Frame

AccessStep = str | Sequence[CallArgument]  # a member name or an argument list


class Slot(NamedTuple):
    """An assignment target: a variable and a path into it."""

    frame: Frame
    variable: Variable
    path: tuple[AccessStep, ...] = ()

    @property
    def default_value(self) -> AbstractValue:
        default_value = self.frame.get_default_value(self.variable)
        for step in self.path:
            default_value = _get_part_default(default_value, step)
        return default_value

    def store_value(self, abstract_value: AbstractValue) -> None:
        frame, variable = self.frame, self.variable
        frame.assign_variable(
            variable,
            self._update_path(
                frame.read_variable(variable), frame.get_default_value(variable), self.path, abstract_value
            ),
        )

    def _update_path(
        self,
        current: AbstractValue,
        default_value: AbstractValue,
        path: tuple[AccessStep, ...],
        new: AbstractValue,
    ) -> AbstractValue:
        if not path:
            return data.coerce_to_type(new, default_value)
        step, rest, inner = path[0], path[1:], _get_part_default(default_value, path[0])
        if isinstance(step, str):
            record_rowtype_field(self.frame, default_value, step)
            current = current if current.shape == "record" else data.build_record({UNKNOWN_FIELDS: current})
            field = self._update_path(data.get_member(current, step), inner, rest, new)
            return data.build_composite(current, current.parts | {step: field})
        if current.shape != "collection":
            current = data.build_collection({ELEMENT: data.get_element(current)}, data.get_keys(current))
        subscript = step[0] if step else CallArgument(UNSET)
        keys = subscript.abstract_value.value
        keys = data.merge_values((current.value, keys)) if keys.sources else current.value
        if key := _get_literal_subscript(subscript):
            parts = current.parts | {key: self._update_path(data.get_element(current, key), inner, rest, new)}
        elif (self.variable, subscript.text.upper()) in self.frame.full_scans and path is self.path:
            parts = {ELEMENT: self._update_path(data.get_element(current), inner, rest, new)}
        else:
            old = current.parts.get(ELEMENT, inner)
            parts = current.parts | {
                ELEMENT: data.merge_alternatives([old, self._update_path(old, inner, rest, new)])
            }
        return data.build_composite(current, parts, keys)


def record_rowtype_field(frame: Frame, default_value: AbstractValue, name: str) -> None:
    """Record the field `name` as a column, if `default_value` is the %ROWTYPE of an undefined table."""
    if default_value.type_family and UNKNOWN_FIELDS in default_value.parts:
        column = (default_value.type_family, name)
        types.record_type_anchor(frame.program_index.catalog, column, frame.scope.unit.namespace)


def add_undeclared_column(frame: Frame, record: AbstractValue, name: str) -> AbstractValue:
    """If `record` holds all columns of one table alone, `name` is one that its outdated definition lacks."""
    values = (part.value for part in record.parts.values())
    copied_fields = {field for value in values if value.kind == "identity" for field in value.sources}
    catalog = frame.program_index.catalog
    tables = [
        table
        for table in {field.table for field in copied_fields}
        if (columns := catalog.get_columns(table))
        and all(FieldRef(table, column.name) in copied_fields for column in columns if not column.invisible)
    ]
    if len(tables) != 1 or UNKNOWN_FIELDS in record.parts:
        return record
    value = data.add_row_dependencies(read_field(FieldRef(tables[0], name), name), record.value)
    return data.build_composite(record, record.parts | {name: AbstractValue(value)})


def build_key_templates(collection: AbstractValue) -> templates.Templates:
    """Return a template for each key of an associative array that was assigned at string literals only."""
    keys = tuple(key for key in collection.parts if key != ELEMENT)
    others = data.iter_leaves(collection.parts.get(ELEMENT, UNSET))
    if not all(key[0] == "'" for key in keys) or any(leaf.value is not UNSET.value for leaf in others):
        return ()
    arms = ((key, templates.build_literal(key[1:-1].replace("''", "'"))) for key in keys)
    return templates.merge_alternatives(arms, _get_key_point(collection))


def _get_key_point(collection: AbstractValue) -> templates.RowKey:
    """Return the branch point that correlates a key from FIRST or NEXT with its element."""
    return templates.RowKey(frozenset(collection.parts.keys() - {ELEMENT}))


def apply_subscript(abstract_value: AbstractValue, subscript: CallArgument, text: str) -> AbstractValue:
    """Return the element at `subscript`, which becomes a lookup condition."""
    key = _get_literal_subscript(subscript)
    if key and (entry := data.find_entry_symbol(abstract_value)):
        field = symbols.derive_part_symbol(FieldRef(entry, entry.name), f"({key})")
        element = data.coerce_to_type(
            AbstractValue(read_field(field, field.name)), abstract_value.parts[ELEMENT]
        )
        abstract_value = data.build_composite(abstract_value, abstract_value.parts | {ELEMENT: element})
    points = {point for template in subscript.abstract_value.templates for point, _ in template.choices}
    is_key = bool(points) and _get_key_point(abstract_value) in points
    result = data.get_element(
        abstract_value, key, _get_key_point(abstract_value) if is_key else subscript.text.upper()
    )
    index = subscript.abstract_value.value
    conditions = index.conditions
    if index.sources:
        conditions |= {Condition("lookup", text, index.sources | data.get_keys(abstract_value).sources)}
    return data.apply_row_dependencies(result, symbols.build_row_dependencies(conditions, index.tables))


def assign_into_targets(slots: Sequence[Slot | None], rows: AbstractValue, *, bulk: bool) -> None:
    """Assign `rows` to the targets of INTO or BULK COLLECT INTO."""
    row = data.get_element(rows)
    for position, slot in enumerate(slots):
        if slot:
            default_value = _get_part_default(slot.default_value, ()) if bulk else slot.default_value
            takes_row = len(slots) == 1 and _accepts_row(default_value, row)
            is_by_name = takes_row and (
                default_value.shape == "scalar" or UNKNOWN_FIELDS in default_value.parts
            )
            if not is_by_name and _has_unknown_position(row, len(row.parts) if takes_row else position):
                message = (
                    "A * over a table with no definition is read by position, so its fields are not linked."
                )
                slot.frame.report_finding(
                    "missing definition",
                    message,
                    "Add the table's definition.",
                    code="unexpanded-star-into",
                    subject="",
                )
            assigned = row if takes_row else data.get_member_at(row, position, "")
            if bulk:
                assigned = replace(
                    data.build_collection({ELEMENT: assigned}, data.get_row_dependencies(rows)),
                    requirement=rows.requirement,
                    known_rows=rows.known_rows
                    if takes_row
                    else known_rows.select_column(rows.known_rows, position),
                )
            slot.store_value(assigned)


def report_count_mismatch(slots: Sequence[Slot | None], rows: AbstractValue, *, bulk: bool) -> None:
    """Report an INTO whose variables or record fields differ in number from the columns of `rows`."""
    row = data.get_element(rows)
    if (
        not slots
        or not (slot := slots[0])
        or row.shape != "record"
        or UNKNOWN_FIELDS in row.parts
        or slot.frame.dynamic_sql_stack
    ):
        return
    default_value, expected_count = (
        _get_part_default(slot.default_value, ()) if bulk else slot.default_value,
        len(slots),
    )
    if expected_count == 1 and _accepts_row(default_value, row):
        if (
            default_value.shape != "record"
            or UNKNOWN_FIELDS in default_value.parts
            or default_value.object_unit is not None
        ):
            return
        expected_count = len(default_value.parts)
    if expected_count != len(row.parts):
        message = f"INTO takes {expected_count} values, but its query has {len(row.parts)} columns."
        remedy = "Check the statement, and that the definitions in the sources are current."
        slot.frame.report_finding(
            "column count",
            message,
            remedy,
            "nothing",
            code="into-column-count",
            subject=f"{expected_count}/{len(row.parts)}",
        )


def _has_unknown_position(row: AbstractValue, position: int) -> bool:
    """Return whether an unexpanded `*` occurs at or before `position`."""
    return (
        UNKNOWN_FIELDS in list(row.parts)[: position + 1]
        and row.parts[UNKNOWN_FIELDS].value.text == UNKNOWN_FIELDS
    )


def _accepts_row(default_value: AbstractValue, row: AbstractValue) -> bool:
    if row.shape != "record":
        return default_value.shape == "record" or not default_value.type_family
    if len(row.parts) == 1 and UNKNOWN_FIELDS not in row.parts:
        (only,) = row.parts.values()
        return (
            default_value.shape == "record" and only.shape == "scalar" and default_value.object_unit is None
        )
    return default_value.shape == "record" or not default_value.type_family


def _get_part_default(default_value: AbstractValue, step: AccessStep) -> AbstractValue:
    return default_value.parts.get(step if isinstance(step, str) else ELEMENT, UNSET)


def _get_literal_subscript(subscript: CallArgument) -> str | None:
    """Return the literal that `subscript` is or, as a constant or a variable set from one, holds."""
    if subscript.is_literal:
        return subscript.text
    index = subscript.abstract_value
    if index.value.sources or not (literal := templates.get_single_literal(index.templates)):
        return None
    return literal if literal.isdecimal() and index.type_family != "text" else f"'{literal}'"
