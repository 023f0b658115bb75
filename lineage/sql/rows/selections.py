"""A selection: the rows of a relation that contributed, given as the values that they have."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from lineage.sql.rows.data_types import find_conversion
from lineage.sql.rows.relations import Value
from lineage.sql.rows.script import QueryScript, format_select, format_subquery

SELECTION_ALIAS = "HW_S"
_MAX_SELECTION_COUNT = 4  # per relation; more are merged on their common columns


class SelectedColumn(Struct, frozen=True):
    identifier: str  # in the selection's CTE
    type: str = ""
    is_nullable: bool = True


class Selection(Struct, frozen=True):
    """The rows whose `columns` equal those of some row of the CTE `reference`."""

    reference: str  # empty if no row contributed
    columns: dict[str, SelectedColumn] = {}  # by the relation's column
    presence_column: str = ""  # the CTE's rows count only where it is not NULL
    loosened_by: tuple[str, ...] = ()  # why it may select more rows
    value_columns: frozenset[str] = frozenset()  # those whose values reach the traced rows
    # By column, the (table id, column) in loops, or of the chosen rows, whose value it must equal.
    invariants: dict[str, frozenset[tuple[str, str]]] = {}
    rows_sql: str = ""  # for a table, an equivalent query that is simpler
    is_narrowed: bool = True  # the values of the chosen rows restrict it

    def loosen_precision(self, *reasons: str) -> Selection:
        return replace(self, loosened_by=merge_reasons([reasons, self.loosened_by]))

    @property
    def is_whole_table(self) -> bool:
        """Whether it may as well select all rows. Otherwise it would select none if its CTE were empty."""
        return bool(self.reference and self.loosened_by and not (self.columns or self.rows_sql))

    def record_matches(self, matches: Sequence[str]) -> Selection:
        """Return this selection as applied by the conditions `matches`."""
        return self if matches else replace(self, is_narrowed=False)

    def keep_columns(self, names: Iterable[str]) -> Selection:
        return replace(self, columns={name: self.columns[name] for name in names}, rows_sql="")

    def format_source(self) -> tuple[str, list[str]]:
        """Return an entry for FROM, and the conditions on it."""
        conditions = [f"{SELECTION_ALIAS}.{self.presence_column} IS NOT NULL"] if self.presence_column else []
        return f"{self.reference} {SELECTION_ALIAS}", conditions

    def format_exists(self, matches: Sequence[str]) -> str:
        source, conditions = self.format_source()
        return f"EXISTS {format_subquery(format_select(['1'], source, [*conditions, *matches]))}"


def merge_reasons(groups: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(reason for group in groups for reason in group if reason))[:3]


def format_match(script: QueryScript, value: Value, column: SelectedColumn) -> str:
    """Return the condition that `value` is the selected one, or '' if they cannot be compared."""
    conversion, sql = find_conversion(value.type, column.type), value.sql or value.weak_sql
    if not (sql and conversion):
        return ""
    left = conversion.stored.format(f"{SELECTION_ALIAS}.{column.identifier}")
    right = conversion.expression.format(sql)
    if not value.sql:
        return (
            f"({left} = {right} OR {left} IS NULL)"
            if column.is_nullable or "RTRIM" in left
            else f"{left} = {right}"
        )
    is_nullable = (value.is_nullable and column.is_nullable) or "RTRIM" in left
    return script.format_equality(left, right, is_nullable=is_nullable)


def merge_attributes(
    selections: Sequence[Selection], reference: str, columns: dict[str, SelectedColumn]
) -> Selection:
    """Return a selection of the CTE `reference`, which holds the rows of all `selections`."""
    traced = [selection for selection in selections if selection.reference]
    invariants = {
        name: frozenset.intersection(*(selection.invariants.get(name, frozenset()) for selection in traced))
        for name in (traced[0].invariants if traced else ())
    }
    return Selection(
        reference,
        columns,
        loosened_by=merge_reasons(selection.loosened_by for selection in traced),
        value_columns=frozenset().union(*(selection.value_columns for selection in selections)),
        invariants=invariants,
        is_narrowed=all(selection.is_narrowed for selection in traced),
    )


def merge_selections(script: QueryScript, title: str, selections: Sequence[Selection]) -> list[Selection]:
    """Return few selections that cover `selections`, so that a diamond is followed once."""
    groups: dict[object, list[Selection]] = defaultdict(list)
    for selection in selections:
        signature = frozenset((name, column.type) for name, column in selection.columns.items())
        groups[signature if selection.reference else None].append(selection)
    merged = [merge_attributes(untraced, "", {})] if (untraced := groups.pop(None, [])) else []
    traced = list(groups.values())
    if len(traced) > _MAX_SELECTION_COUNT:
        traced[_MAX_SELECTION_COUNT - 1 :] = [
            [item for group in traced[_MAX_SELECTION_COUNT - 1 :] for item in group]
        ]
    return merged + [
        group[0] if len(group) == 1 else _unite_selections(script, title, group) for group in traced
    ]


def _unite_selections(script: QueryScript, title: str, selections: list[Selection]) -> Selection:
    columns: dict[str, SelectedColumn] = {}
    for name, column in selections[0].columns.items():
        others = [selection.columns.get(name) for selection in selections]
        if all(other and other.type == column.type for other in others):
            is_nullable = any(other and other.is_nullable for other in others)
            columns[name] = SelectedColumn(f"C{len(columns) + 1}", column.type, is_nullable)
    arms = [
        format_select(
            [
                f"{selection.columns[name].identifier} AS {column.identifier}"
                for name, column in columns.items()
            ],
            *selection.format_source(),
        )
        for selection in selections
    ]
    merged = merge_attributes(
        selections, script.add_cte(f"{title}_VALUES", "\nUNION\n".join(dict.fromkeys(arms))), columns
    )
    is_loosened = any(len(selection.columns) > len(columns) for selection in selections)
    return merged.loosen_precision("several paths that match on different columns") if is_loosened else merged
