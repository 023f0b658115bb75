"""The relational form of a query, as it can be evaluated today.

A relation over-approximates its rows at load time: for each of those, it has a row that agrees on the known
columns. If `uncertainty` is empty, it has exactly those rows.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal

from msgspec import Struct

type ColumnRef = tuple[str, str]  # a source's alias and a column's name
ALL_ROWS = "*"  # in place of a column's name: the existence of the rows, as COUNT(*) uses it
PRESENCE_COLUMN = "HW_PRESENT"

_sequence = count()


class Column(Struct, frozen=True):
    name: str
    identifier: str  # as written in SQL
    type: str = ""
    unknown_reason: str = ""  # why its value at load time cannot be reproduced
    is_nullable: bool = True
    is_positional: bool = True


class SubqueryUse(Struct, frozen=True):
    block: SelectBlock
    operands: tuple[Value, ...] = ()  # the left side of IN
    is_excluding: bool = False  # NOT EXISTS or NOT IN, which no row satisfies


class Value(Struct, frozen=True):
    """An expression or condition."""

    sql: str = ""  # empty if it is unknown
    unknown_reason: str = ""  # a condition with both has been loosened
    type: str = ""
    column: ColumnRef | None = None  # if it is a plain column
    is_nullable: bool = True
    weak_sql: str = ""  # for an unknown value that was either this or NULL
    references: frozenset[ColumnRef] = frozenset()
    subqueries: tuple[SubqueryUse, ...] = ()
    partitions: tuple[tuple[Value, ...], ...] = ()  # of each analytic function
    is_aggregate: bool = False
    equality: tuple[Value, Value] | None = None  # the operands of `a = b`
    null_tests: frozenset[ColumnRef] = frozenset()  # those of `references` that are only tested for NULL


@dataclass(eq=False, kw_only=True)
class Relation:
    columns: list[Column]
    reference: str = ""  # a table's or a CTE's name; empty if it cannot be queried
    uncertainty: str = ""  # why it may have more rows than at load time
    has_unknown_columns: bool = False
    key: frozenset[str] | None = None
    number: int = field(default_factory=lambda: next(_sequence))  # higher than those of its inputs

    @cached_property
    def columns_by_name(self) -> dict[str, Column]:
        return {column.name: column for column in reversed(self.columns)}

    def is_unique_on(self, names: set[str]) -> bool:
        return self.key is not None and self.key <= names


@dataclass(eq=False, kw_only=True)
class TableRelation(Relation):
    table_id: str
    is_stored: bool  # `reference` is the table itself, and its rows are still there
    is_row_being_updated: bool = False


@dataclass(eq=False, kw_only=True)
class OpaqueRelation(Relation):
    """Any row of `inputs` may have contributed to any of its rows."""

    inputs: list[Relation] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class SetOperation(Relation):
    operator: Literal["UNION ALL", "UNION", "INTERSECT", "MINUS"]
    arms: list[Relation]


@dataclass(eq=False)
class BlockSource:
    """An entry of FROM."""

    name: str  # by which the original SQL refers to it
    alias: str  # in generated SQL; unique among the enclosing blocks
    relation: Relation
    join: Literal["", "COMMA", "LEFT", "RIGHT", "FULL"] = ""
    conditions: list[Value] = field(default_factory=list)  # of its ON
    is_optional: bool = False  # an outer join may fill it with NULLs
    null_fill_reason: str = (
        ""  # why it may have been filled with NULLs at load time, though it has a match today
    )
    is_excluding: bool = False  # an anti-join
    certain_columns: frozenset[str] = (
        frozenset()
    )  # exempt from `null_fill_reason`: they are in every grouping set

    @cached_property
    def presence_column(self) -> str:
        """The identifier of a column that is NULL only if an outer join found no row."""
        names = [c.name for c in self.relation.columns if not c.is_nullable]
        if self.join == "LEFT":
            operands = (value for condition in self.conditions for value in condition.equality or ())
            names += [value.column[1] for value in operands if value.column and value.column[0] == self.alias]
        columns = (self.relation.columns_by_name[name] for name in names)
        return next((column.identifier for column in columns if not column.unknown_reason), PRESENCE_COLUMN)

    def format_reference(self) -> str:
        reference = self.relation.reference
        if reference and self.is_optional and self.presence_column == PRESENCE_COLUMN:
            reference = f"(SELECT HW_T.*, 1 AS {PRESENCE_COLUMN} FROM {reference} HW_T)"
        return reference if reference == self.alias else f"{reference or 'DUAL'} {self.alias}"


@dataclass(eq=False, kw_only=True)
class SelectBlock(Relation):
    """One SELECT."""

    sources: list[BlockSource] = field(default_factory=list)
    conditions: list[Value] = field(default_factory=list)
    group_keys: list[Value] | None = None  # empty for an aggregate without GROUP BY
    having: list[Value] = field(default_factory=list)
    outputs: list[Value] = field(default_factory=list)  # parallel to `columns`
    input_uncertainty: str = ""  # of the rows before grouping
    is_distinct: bool = False
    outer_references: frozenset[ColumnRef] = frozenset()
    has_ordered_window: bool = False
    # Each level asks its sources several times, which would be exponential in the depth.
    _uniqueness: dict[frozenset[str], bool] = field(default_factory=dict)

    @property
    def all_conditions(self) -> list[Value]:
        return [*(value for source in self.sources for value in source.conditions), *self.conditions]

    def list_values(self) -> list[Value]:
        return [*self.all_conditions, *self.having, *self.outputs, *(self.group_keys or ())]

    def list_unused_sources(self, texts: Iterable[str]) -> list[BlockSource]:
        """Return the sources that only multiply the rows of an uncertain block, if it evaluates `texts`.

        Their join conditions are unknown, so they would be Cartesian products.
        """
        if not self.input_uncertainty or any(source.join in ("RIGHT", "FULL") for source in self.sources):
            return []
        text = " ".join((*texts, *(value.sql for value in self.all_conditions)))
        return [
            source
            for source in self.sources[1:]
            if f"{source.alias}." not in text and not any(value.sql for value in source.conditions)
        ]

    def format_sources(self, outer_sources: str = "", omitted: Collection[BlockSource] = ()) -> str:
        has_outer_join = any(source.is_optional for source in self.sources)
        needs_comma = any(source.join in ("RIGHT", "FULL") for source in self.sources)
        text = outer_sources
        for source in self.sources:
            on = "\n  AND ".join(condition.sql for condition in source.conditions if condition.sql)
            if source in omitted or not (source.relation.reference or has_outer_join or on):
                continue
            if text and source.join == "LEFT" and not source.relation.reference:  # it adds no row or value
                continue
            if (
                text
                and source.relation.reference == "DUAL"
                and not (source.is_optional or on or self._is_referenced(source))
            ):
                continue
            if not text:
                text = (
                    source.format_reference()
                    if not on
                    else f"DUAL HW_D\nJOIN {source.format_reference()} ON {on}"
                )
            elif source.join == "COMMA" and needs_comma:
                text += f", {source.format_reference()}"
            elif source.join in ("", "COMMA"):
                text += (
                    f"\nJOIN {source.format_reference()} ON {on}"
                    if on
                    else f"\nCROSS JOIN {source.format_reference()}"
                )
            else:
                text += f"\n{source.join} JOIN {source.format_reference()} ON {on or '1 = 1'}"
        return text or "DUAL"

    def _is_referenced(self, source: BlockSource) -> bool:
        return any(
            (source.alias, column.name) in value.references
            for value in self.list_values()
            for column in source.relation.columns
        )

    def iter_equalities(self) -> list[tuple[Value, Value]]:
        """Return (a, b) where each row has a = b, unless the source of the plain column `a` is absent."""
        pairs = [value.equality for value in self.conditions if value.equality]
        pairs += [(right, left) for left, right in pairs]
        for source in self.sources:
            for left, right in filter(None, (value.equality for value in source.conditions)):
                for first, second in ((left, right), (right, left)):
                    is_own = first.column is not None and first.column[0] == source.alias
                    if source.join in ("", "COMMA") or (source.join == "LEFT" and is_own):
                        pairs.append((first, second))
        return [pair for pair in pairs if pair[0].column]

    def is_unique_on(self, names: set[str]) -> bool:
        if self.group_keys is not None or super().is_unique_on(names):
            return super().is_unique_on(names)
        if (key := frozenset(names)) not in self._uniqueness:
            pairs = zip(self.columns, self.outputs, strict=True)
            self._uniqueness[key] = self.is_input_unique_on([value for c, value in pairs if c.name in names])
        return self._uniqueness[key]

    def is_input_unique_on(self, values: list[Value]) -> bool:
        """Whether no two joined rows agree on all of `values`."""
        if any(source.join in ("RIGHT", "FULL") for source in self.sources):
            return False
        determined = {value.column for value in values if value.column and value.sql}
        equalities, pending, previous_count = self.iter_equalities(), list(self.sources), -1
        while pending and len(determined) + len(self.sources) - len(pending) > previous_count:
            previous_count = len(determined) + len(self.sources) - len(pending)
            determined |= {
                a.column for a, b in equalities if a.column and a.sql and b.sql and b.references <= determined
            }
            for source in list(pending):
                if source.relation.is_unique_on(
                    {name for alias, name in determined if alias == source.alias}
                ):
                    pending.remove(source)
                    determined |= {(source.alias, column.name) for column in source.relation.columns}
        return not pending
