"""The abstract values of M expressions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from extractors.bi.model import Connection, Expression, Problem, Reference
from extractors.powerbi.usage import FieldUsage, merge_usages

UNKNOWN_TEXT = ":parameter"  # a bind, so that SQL with a calculated part can still be parsed


@dataclass(frozen=True)
class Scalar:
    usage: FieldUsage = field(default_factory=FieldUsage)
    constant: str | float | bool | None = None  # a text may contain `UNKNOWN_TEXT`
    file_name: str = ""  # "*" for the names of a directory's files; for a comparison with them, the name


@dataclass(frozen=True)
class Function:
    call: Callable[[Sequence[Value]], Value]
    text: str = ""
    is_library: bool = False  # `text` is its name; it may be a constant such as JoinKind.Inner


@dataclass(frozen=True)
class Navigator:
    """A position in the hierarchy of a database. It is a table once it has a `name`."""

    connection: Connection
    schema: str = ""
    name: str = ""
    lists_databases: bool = False


@dataclass(frozen=True)
class Content:
    """A file, a directory or a web resource."""

    path: str
    is_directory: bool = False


class RowConditions(NamedTuple):
    """What decides the rows of a table."""

    sources: FieldUsage = FieldUsage()
    filters: frozenset[Expression] = frozenset()
    joins: frozenset[Expression] = frozenset()
    problems: frozenset[Problem] = frozenset()
    named_fields: frozenset[Reference] = frozenset()  # see `DataSet.named_fields`

    def to_usage(self) -> FieldUsage:
        conditions = self.filters | self.joins
        references = frozenset(
            item for condition in conditions for item in condition.values + condition.filters
        )
        errors = frozenset(problem.subject for problem in self.problems)
        return merge_usages([self.sources, FieldUsage(filters=references, errors=errors)]).to_filter()


@dataclass(frozen=True)
class MTable:
    """M does not declare columns, so `columns` has only those that a step has named."""

    columns: Mapping[str, Value] = field(default_factory=dict)
    read_unlisted: Callable[[str], Value | None] | None = None  # None if `columns` is complete
    removed: frozenset[str] = frozenset()
    rows: RowConditions = field(default_factory=RowConditions)

    def find_column(self, name: str) -> Value | None:
        if name in self.columns:
            return self.columns[name]
        return self.read_unlisted(name) if self.read_unlisted and name not in self.removed else None

    def read_column(self, name: str) -> Value:
        value = self.find_column(name)
        return (
            Scalar(FieldUsage(errors=frozenset((f"no step has the column {name}",))))
            if value is None
            else value
        )

    def set_columns(self, columns: Mapping[str, Value]) -> MTable:
        return replace(self, columns={**self.columns, **columns})

    def remove_columns(self, names: Iterable[str]) -> MTable:
        removed = frozenset(names)
        columns = {name: value for name, value in self.columns.items() if name not in removed}
        return replace(self, columns=columns, removed=self.removed | removed)

    def add_rows(self, *others: RowConditions) -> MTable:
        return replace(self, rows=merge_rows([self.rows, *others]))

    def clear_rows(self) -> MTable:
        """Return the table as the functions of its own steps see it; its conditions apply already."""
        return replace(self, rows=RowConditions())


@dataclass(frozen=True)
class MRow:
    table: MTable


type Value = Scalar | Function | Navigator | Content | MTable | MRow | tuple[Value, ...] | dict[str, Value]


def merge_rows(parts: Sequence[RowConditions]) -> RowConditions:
    return RowConditions(
        merge_usages(part.sources for part in parts),
        frozenset().union(*(part.filters for part in parts)),
        frozenset().union(*(part.joins for part in parts)),
        frozenset().union(*(part.problems for part in parts)),
        frozenset().union(*(part.named_fields for part in parts)),
    )


def get_usage(*values: Value | None) -> FieldUsage:
    """Return what a scalar that is calculated from `values` reads."""
    usages, pending, visited = [], list(values), set()
    while pending:
        if id(value := pending.pop()) in visited:
            continue
        visited.add(id(value))
        match value:
            case Scalar():
                usages.append(value.usage)
            case MTable():
                usages.append(value.rows.to_usage())
            case MRow():
                pending += (value.table, *value.table.columns.values())
            case tuple():
                pending += value
            case dict():
                pending += value.values()
    return merge_usages(usages)


def get_text(value: Value | None) -> str:
    return value.constant if isinstance(value, Scalar) and isinstance(value.constant, str) else ""


def list_items(value: Value | None) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else ()
