"""Column-level lineage of a value. Every analyzer builds its mappings from these operations."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from lineage.identity import FieldRef, TableRef

ConditionRole = Literal["join", "filter", "lookup", "group", "sort"]
MappingKind = Literal["constant", "identity", "transformation", "aggregation"]
ALTERNATIVE_SEPARATOR = "\n  or "
_KINDS: tuple[MappingKind, ...] = get_args(MappingKind)  # in order of precedence, lowest first


class Condition(Struct, frozen=True, array_like=True, cache_hash=True, gc=False):
    """The fields that decide which rows flow, and the expression that uses them."""

    role: ConditionRole
    expression: str
    fields: frozenset[FieldRef]
    # Each parameter that `expression` compares, with what a caller passes. See `lineage.row_keys`.
    arguments: frozenset[tuple[str, str]] = frozenset()


class ColumnLineage(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    """An expression, traced back to the fields of physical tables."""

    text: str  # the last step, as its author wrote it
    kind: MappingKind = "constant"
    sources: frozenset[FieldRef] = frozenset()
    steps: tuple[str, ...] = ()  # "name = text" for each port, inline column or variable on the way
    conditions: frozenset[Condition] = frozenset()  # those that apply to this value only
    tables: frozenset[TableRef] = frozenset()  # read without naming a field, as by COUNT(*)
    assumed: bool = False  # it passed through code that could not be read
    inferred: bool = False  # set at assembly: other code, not a definition, shows that a source exists

    @property
    def expression(self) -> str:
        return "\n  where ".join((self.text, *self.steps))

    @property
    def certain_sources(self) -> list[FieldRef]:
        """The sources that are not one of several candidate owners of a column."""
        return [field for field in self.sources if not field.candidates]

    def add_conditions(
        self, conditions: Iterable[Condition], tables: Iterable[TableRef] = ()
    ) -> ColumnLineage:
        """Return a copy that also depends on the `conditions` and `tables` of a lookup, subquery or
        cursor.
        """
        return replace(self, conditions=self.conditions.union(conditions), tables=self.tables.union(tables))


def read_field(field: FieldRef, text: str) -> ColumnLineage:
    """Return the lineage of an unchanged field. To copy a value through a port or alias, reuse it."""
    return ColumnLineage(text, "identity", frozenset((field,)))


def derive_value(
    text: str, inputs: Mapping[str, ColumnLineage], *, is_aggregate: bool = False
) -> ColumnLineage:
    """Return the lineage of the expression `text`, given the lineage of each name in it."""
    steps: list[str] = []
    kind: MappingKind = "aggregation" if is_aggregate else "constant"
    for name, value in inputs.items():
        if name != value.text and not _is_copy(name, value):
            steps.append(f"{name} = {value.text}")
        steps += value.steps
        if kind != "aggregation" and value.kind != "constant":
            kind = "aggregation" if value.kind == "aggregation" else "transformation"
    return _combine_values(text, kind, inputs.values(), dict.fromkeys(steps) if steps else ())


def merge_alternatives(alternatives: Iterable[ColumnLineage]) -> ColumnLineage:
    """Return the lineage of a value with alternatives: the arms of a UNION, the branches of an IF."""
    values = list(dict.fromkeys(alternatives))
    if len(values) == 1:
        return values[0]
    kind = _KINDS[max([_KINDS.index(value.kind) for value in values], default=0)]
    texts = ALTERNATIVE_SEPARATOR.join([value.text for value in values]).split(ALTERNATIVE_SEPARATOR)
    steps = dict.fromkeys(chain(*[value.steps for value in values]))
    return _combine_values(ALTERNATIVE_SEPARATOR.join(dict.fromkeys(texts)), kind, values, steps)


def build_conditions(role: ConditionRole, value: ColumnLineage) -> frozenset[Condition]:
    """Return the conditions that apply when `value` selects rows: the value itself, and its conditions."""
    if not value.sources:
        return value.conditions
    return value.conditions | {Condition(role, value.expression, value.sources)}


def _is_copy(name: str, value: ColumnLineage) -> bool:
    """A field that keeps its name needs no step to explain it."""
    return (
        value.kind == "identity"
        and len(value.sources) == 1
        and _get_unqualified_name(name) == _get_unqualified_name(value.text)
    )


def _get_unqualified_name(name: str) -> str:
    return name.rpartition(".")[2].upper()


def _combine_values(
    text: str, kind: MappingKind, values: Iterable[ColumnLineage], steps: Iterable[str]
) -> ColumnLineage:
    sources, conditions, tables, assumed = [], [], [], False
    for value in values:
        sources.append(value.sources)
        if value.conditions or value.tables or value.assumed:
            conditions.append(value.conditions)
            tables.append(value.tables)
            assumed |= value.assumed
    if not conditions:
        return ColumnLineage(text, kind, unite_sets(sources), tuple(steps))
    return ColumnLineage(
        text, kind, unite_sets(sources), tuple(steps), unite_sets(conditions), unite_sets(tables), assumed
    )


def unite_sets[T](sets: list[frozenset[T]]) -> frozenset[T]:
    """Return one of `sets` if it holds the others, since equal sets that are one object compare at once."""
    if len(sets) < 2:
        return sets[0] if sets else frozenset()
    largest = max(sets, key=len)
    others = [other for other in sets if other is not largest and not other <= largest]
    return largest.union(*others) if others else largest
