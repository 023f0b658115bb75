"""The abstract value of a variable: scalar, record or collection. A cursor is a collection."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lineage.column_lineage import ALTERNATIVE_SEPARATOR, ColumnLineage
from lineage.column_lineage import merge_alternatives as merge_lineage
from lineage.identity import FieldRef, TableRef
from lineage.plsql.abstract_values import symbols, templates
from lineage.plsql.abstract_values.conditions import (
    collect_condition_fields,
    condense_conditions,
    unite_conditions,
)
from lineage.plsql.abstract_values.symbols import ELEMENT, KEYS, is_symbol
from lineage.plsql.abstract_values.templates import KnownRows, Templates
from lineage.requirements import UNCONDITIONAL, Requirement, require_any

UNKNOWN_FIELDS = "*"  # key of a record's undefined fields; as a field name, all fields of its table
MAX_STEPS = 40
MAX_WEIGHT = 100_000
# a value with more unknown sources is not split, as its parts would grow without bound
MAX_DERIVED = 12

Shape = Literal["scalar", "record", "collection"]


class AbstractValue(Struct, frozen=True, eq=False):
    """The possible contents of a variable. An unknown shape is represented as "scalar"."""

    value: ColumnLineage  # for a record or collection, its row dependencies; for a collection, also its keys
    shape: Shape = "scalar"
    # A record's fields in order, or elements by literal subscript and ELEMENT for any other.
    parts: dict[str, AbstractValue] = {}
    templates: Templates = ()
    type_family: str = ""  # "text", "number", "date" or a type's name: enough to tell overloads apart
    object_unit: object = None  # the unit that defines an object's type
    weight: int = 1  # doubles with each level, so that one limit bounds both size and depth
    known_rows: KnownRows | None = None  # of a cursor or collection
    requirement: Requirement = UNCONDITIONAL  # for a cursor or collection to have any row

    @property
    def effective_templates(self) -> Templates:
        if self.templates or self.value is UNSET.value:
            return self.templates or templates.build_literal("")
        return templates.build_placeholder(self.value, self.type_family in ("number", "date"))


UNSET = AbstractValue(ColumnLineage("NULL"))


def build_composite(
    prototype: AbstractValue, parts: dict[str, AbstractValue], value: ColumnLineage | None = None
) -> AbstractValue:
    weight = 1 + 2 * sum([part.weight for part in parts.values()])
    result = replace(prototype, value=value or prototype.value, parts=parts, weight=weight, known_rows=None)
    return result if weight < MAX_WEIGHT else AbstractValue(collapse_value(result))


def build_record(parts: dict[str, AbstractValue], value: ColumnLineage = UNSET.value) -> AbstractValue:
    return build_composite(AbstractValue(value, "record"), parts)


def build_collection(parts: dict[str, AbstractValue], value: ColumnLineage = UNSET.value) -> AbstractValue:
    return build_composite(AbstractValue(value, "collection"), parts)


def truncate_value(value: ColumnLineage) -> ColumnLineage:
    """Limit the conditions and keep the `MAX_STEPS` steps nearest to the result."""
    if (conditions := condense_conditions(value.conditions)) is not value.conditions:
        value = replace(value, conditions=conditions)
    return replace(value, steps=(*value.steps[:MAX_STEPS], "...")) if len(value.steps) > MAX_STEPS else value


def merge_values(values: Iterable[ColumnLineage]) -> ColumnLineage:
    assigned = tuple(dict.fromkeys([value for value in values if value is not UNSET.value]))
    return _merge_distinct_values(assigned) if assigned else UNSET.value


@lru_cache(maxsize=8192)  # later passes over a loop, and later calls, merge the same values
def _merge_distinct_values(values: tuple[ColumnLineage, ...]) -> ColumnLineage:
    value = merge_lineage(values)
    if value.text.count(ALTERNATIVE_SEPARATOR) >= MAX_STEPS:
        lines = value.text.split(ALTERNATIVE_SEPARATOR, MAX_STEPS)
        value = replace(value, text=ALTERNATIVE_SEPARATOR.join((*lines[:MAX_STEPS], "...")))
    return truncate_value(value)


def iter_leaves(abstract_value: AbstractValue) -> Iterator[AbstractValue]:
    if abstract_value.shape == "scalar":
        yield abstract_value
    for part in abstract_value.parts.values():
        yield from iter_leaves(part)


def collapse_value(abstract_value: AbstractValue) -> ColumnLineage:
    """Merge all parts of `abstract_value` into one lineage value."""
    if abstract_value.shape == "scalar":
        return abstract_value.value
    value = merge_values(leaf.value for leaf in iter_leaves(abstract_value))
    return add_row_dependencies(value, get_row_dependencies(abstract_value))


def limit_depth(abstract_value: AbstractValue, depth: int = 2) -> AbstractValue:
    """Collapse the parts nested deeper than `depth`."""
    if abstract_value.shape == "scalar" or not depth:
        return AbstractValue(collapse_value(abstract_value)) if abstract_value.parts else abstract_value
    return build_composite(
        abstract_value, {name: limit_depth(part, depth - 1) for name, part in abstract_value.parts.items()}
    )


def get_row_dependencies(abstract_value: AbstractValue) -> ColumnLineage:
    """Return the conditions and tables that determine the number of rows or elements."""
    value = abstract_value.value
    symbol_tables = symbols.collect_field_symbols(value.sources)
    tables = value.tables.union(symbol_tables) if symbol_tables else value.tables
    return symbols.build_row_dependencies(value.conditions, tables)


def add_row_dependencies(value: ColumnLineage, rows: ColumnLineage) -> ColumnLineage:
    if rows.conditions <= value.conditions and rows.tables <= value.tables:
        return value
    tables = value.tables if rows.tables <= value.tables else value.tables | rows.tables
    return replace(value, conditions=unite_conditions(value.conditions, rows.conditions), tables=tables)


def map_values(
    abstract_value: AbstractValue, transform: Callable[[ColumnLineage], ColumnLineage]
) -> AbstractValue:
    parts = {name: map_values(part, transform) for name, part in abstract_value.parts.items()}
    return replace(abstract_value, value=transform(abstract_value.value), parts=parts or abstract_value.parts)


def apply_row_dependencies(abstract_value: AbstractValue, rows: ColumnLineage) -> AbstractValue:
    return (
        map_values(abstract_value, lambda value: add_row_dependencies(value, rows))
        if rows.conditions or rows.tables
        else abstract_value
    )


def get_member(abstract_value: AbstractValue, name: str) -> AbstractValue:
    if abstract_value.shape == "collection":
        return get_member(get_element(abstract_value), name)
    if abstract_value.shape == "record":
        return abstract_value.parts.get(name) or get_member(
            abstract_value.parts.get(UNKNOWN_FIELDS, UNSET), name
        )
    return _derive_part(abstract_value, name)


def get_member_at(abstract_value: AbstractValue, position: int, name: str) -> AbstractValue:
    """Return the member at `position` if the position is certain, otherwise the member `name`."""
    if abstract_value.shape == "collection":
        return get_member_at(get_element(abstract_value), position, name)
    if abstract_value.shape == "scalar":
        return _derive_part(abstract_value, f"{position}\t{name}")
    names = list(abstract_value.parts)
    if UNKNOWN_FIELDS not in names[: position + 1]:
        return abstract_value.parts[names[position]] if position < len(names) else UNSET
    return abstract_value.parts.get(name) or _derive_part(
        abstract_value.parts[UNKNOWN_FIELDS], f"{position}\t{name}"
    )


def get_element(
    abstract_value: AbstractValue, subscript: str | None = None, point: Hashable | None = None
) -> AbstractValue:
    """Return the element at the literal `subscript`, or the merge of all elements.

    `point` identifies the subscript, so that templates of the same element stay correlated.
    """
    if abstract_value.shape == "scalar":
        return _derive_part(abstract_value, ELEMENT)
    if abstract_value.shape == "record":
        return abstract_value
    parts = {
        key: part
        for key, part in abstract_value.parts.items()
        if subscript in (None, key) or not (key[0] == "'" or key[0].isdigit())
    }
    if len(parts) > 1 and all(leaf.value is UNSET.value for leaf in iter_leaves(parts.get(ELEMENT, UNSET))):
        parts.pop(ELEMENT, None)
    return merge_alternatives(list(parts.values()) or [UNSET], point, list(parts))


def find_entry_symbol(collection: AbstractValue) -> TableRef | None:
    """Return the symbol of an input collection that has been assigned at literal subscripts only."""
    keys = symbols.get_bare_symbol(collection.value) if collection.shape == "collection" else None
    if keys is None or symbols.get_path(keys)[-1:] != [KEYS]:
        return None
    entry = symbols.get_parent_symbol(keys)
    path = [*symbols.get_path(entry), ELEMENT]
    for leaf in iter_leaves(collection.parts.get(ELEMENT, UNSET)):
        symbol = symbols.get_bare_symbol(leaf.value)
        if not symbol or (symbols.get_key(symbol), symbols.get_path(symbol)[: len(path)]) != (
            symbols.get_key(entry),
            path,
        ):
            return None
    return entry


def get_keys(abstract_value: AbstractValue) -> ColumnLineage:
    return (
        _derive_part(abstract_value, KEYS).value if abstract_value.shape == "scalar" else abstract_value.value
    )


def apply_path_step(abstract_value: AbstractValue, step: str) -> AbstractValue:
    """Apply one `step` of a symbol's path to `abstract_value`."""
    if step == ELEMENT:
        return get_element(abstract_value)
    if step == KEYS:
        return AbstractValue(get_keys(abstract_value))
    if step.startswith("("):
        return get_element(abstract_value, step[1:-1])
    position, tab, name = step.rpartition("\t")
    return (
        get_member_at(abstract_value, int(position), name)
        if tab and position.isdigit()
        else get_member(abstract_value, step)
    )


def coerce_to_type(abstract_value: AbstractValue, default_value: AbstractValue) -> AbstractValue:
    """Coerce to the type of `default_value`; record fields are renamed by position."""
    if default_value.shape == "scalar" or abstract_value.object_unit is not None:
        return (
            replace(abstract_value, type_family=default_value.type_family)
            if default_value.type_family not in ("", abstract_value.type_family)
            else abstract_value
        )
    if abstract_value is UNSET or abstract_value is default_value:
        return default_value
    if UNKNOWN_FIELDS in default_value.parts:
        return get_element(abstract_value) if abstract_value.shape == "collection" else abstract_value
    if default_value.shape == "collection":
        parts = (
            abstract_value.parts
            if abstract_value.shape == "collection"
            else {ELEMENT: get_element(abstract_value)}
        )
        parts = {key: coerce_to_type(part, default_value.parts[ELEMENT]) for key, part in parts.items()}
        collection = build_composite(default_value, parts, get_keys(abstract_value))
        return replace(
            collection, known_rows=abstract_value.known_rows, requirement=abstract_value.requirement
        )
    if abstract_value.shape == "scalar" and not abstract_value.value.sources:
        return apply_row_dependencies(default_value, abstract_value.value)
    is_certain = (
        abstract_value.shape == "record"
        and UNKNOWN_FIELDS not in abstract_value.parts
        and len(abstract_value.parts) >= len(default_value.parts)
    )
    fields = (
        abstract_value.parts.values()
        if is_certain
        else (get_member_at(abstract_value, *field) for field in enumerate(default_value.parts))
    )
    parts = {
        name: coerce_to_type(field, part)
        for (name, part), field in zip(default_value.parts.items(), fields, strict=False)
    }
    return build_composite(default_value, parts, get_row_dependencies(abstract_value))


def merge_alternatives(
    alternatives: Sequence[AbstractValue],
    point: Hashable | None = None,
    arms: Sequence[Hashable] | None = None,
    mark_selection: Callable[[ColumnLineage], ColumnLineage] | None = None,
) -> AbstractValue:
    """Merge alternative values. `mark_selection` is applied to each value in which they differ."""
    first = alternatives[0]
    if alternatives.count(first) == len(alternatives):
        return first
    if point is None:  # the arms are then not told apart
        alternatives, arms = list(dict.fromkeys(alternatives)), None
    arms = range(len(alternatives)) if arms is None else arms
    composites = [abstract_value for abstract_value in alternatives if abstract_value.shape != "scalar"]
    if not composites:
        value = merge_values([abstract_value.value for abstract_value in alternatives])
        result: Templates = ()
        if any(abstract_value.templates for abstract_value in alternatives):
            string_templates = [abstract_value.effective_templates for abstract_value in alternatives]
            result = templates.merge_alternatives(zip(arms, string_templates, strict=True), point)
        return AbstractValue(
            mark_selection(value) if mark_selection else value,
            templates=result,
            type_family=first.type_family,
        )
    prototype = composites[0]
    if prototype.shape == "record":
        prototype = (
            max(alternatives, key=lambda abstract_value: len(abstract_value.parts))
            if prototype.object_unit
            else prototype
        )  # a subtype's methods
        alternatives = _align_records(alternatives)
    shape = prototype.shape
    names = dict.fromkeys(chain(*[item.parts for item in alternatives if item.shape == shape]))
    parts_by_arm = [item.parts if item.shape == shape else {} for item in alternatives]
    parts = {}
    for name in names:
        named_parts = [
            arm_parts.get(name) or _get_missing_part(item, shape, name)
            for item, arm_parts in zip(alternatives, parts_by_arm, strict=True)
        ]
        parts[name] = merge_alternatives(named_parts, point, arms, mark_selection)
    value = merge_values(
        get_keys(abstract_value) if prototype.shape == "collection" else get_row_dependencies(abstract_value)
        for abstract_value in alternatives
    )
    merged = build_composite(prototype, parts, value)
    if prototype.requirement != UNCONDITIONAL:
        requirements = (item.requirement for item in alternatives if item is not UNSET)
        merged = replace(merged, requirement=require_any(requirements))
    return replace(merged, known_rows=_merge_known_rows(alternatives)) if prototype.known_rows else merged


def has_new_origins(old: AbstractValue, new: AbstractValue) -> bool:
    """Return whether any part of `new` has an origin that `old` lacks, ignoring expression text."""
    if new is old:
        return False
    return has_new_dependencies(new.value, old.value) or any(
        has_new_origins(old.parts.get(name, UNSET), part) for name, part in new.parts.items()
    )


def has_new_dependencies(new: ColumnLineage, old: ColumnLineage) -> bool:
    return new is not old and not (
        new.sources <= old.sources
        and new.tables <= old.tables
        and collect_condition_fields(new.conditions) <= collect_condition_fields(old.conditions)
    )


def _merge_known_rows(alternatives: Sequence[AbstractValue]) -> KnownRows | None:
    """Return the rows of all `alternatives`, if each of them that is not empty has known rows."""
    known = list(dict.fromkeys(value.known_rows for value in alternatives if value.known_rows))
    if any(not value.known_rows and collapse_value(value) is not UNSET.value for value in alternatives):
        return None
    cells = tuple(dict.fromkeys(row for rows in known for row in rows.cells))
    return known[0] if len(known) == 1 else KnownRows(known[0].query, cells, is_exact=False)


def _align_records(alternatives: Sequence[AbstractValue]) -> list[AbstractValue]:
    """Align the records of different queries by position, ignoring column names."""
    known_records = [
        abstract_value
        for abstract_value in alternatives
        if abstract_value.shape == "record" and UNKNOWN_FIELDS not in abstract_value.parts
    ]
    names = max((list(abstract_value.parts) for abstract_value in known_records), key=len, default=[])
    renamed = {
        abstract_value: replace(
            abstract_value, parts=dict(zip(names, abstract_value.parts.values(), strict=False))
        )
        for abstract_value in known_records
        if list(abstract_value.parts) != names
    }
    return [renamed.get(abstract_value, abstract_value) for abstract_value in alternatives]


def _get_missing_part(abstract_value: AbstractValue, shape: Shape, name: str) -> AbstractValue:
    if shape == "record":
        return (
            abstract_value
            if name == UNKNOWN_FIELDS and abstract_value.shape == "scalar"
            else get_member(abstract_value, name)
        )
    return get_element(abstract_value) if name == ELEMENT and abstract_value.shape != shape else UNSET


def _derive_part(abstract_value: AbstractValue, step: str) -> AbstractValue:
    """Derive a part of a value of unknown shape: a symbol or a row of an undefined table."""
    value = abstract_value.value
    if (
        not 0
        < sum(field.name == UNKNOWN_FIELDS or is_symbol(field.table) for field in value.sources)
        <= MAX_DERIVED
    ):
        return abstract_value
    sources, tables = set(), set(value.tables)
    for field in value.sources:
        if is_symbol(field.table):
            sources.add(symbols.derive_part_symbol(field, step))
        elif field.name != UNKNOWN_FIELDS or step == ELEMENT:
            sources.add(field)
        elif "\t" in step or step == KEYS:  # the field at a position is unknown
            tables.add(field.table)
        else:
            sources.add(FieldRef(field.table, step))
    names = {field.name for field in sources}
    text = names.pop() if len(names) == 1 and value.kind == "identity" else value.text
    kind = value.kind if sources else "constant"
    return AbstractValue(
        replace(value, text=text, kind=kind, sources=frozenset(sources), tables=frozenset(tables))
    )
