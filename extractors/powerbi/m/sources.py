"""Creates the inline data sets that stand for M's sources and calculated columns."""

from collections.abc import Iterable, Sequence
from functools import cache

from extractors.bi.model import DataSet, DataSource, Field, FileSource, Problem, TableSource
from extractors.powerbi.m.values import (
    UNKNOWN_TEXT,
    Content,
    MRow,
    MTable,
    Navigator,
    RowConditions,
    Scalar,
    Value,
    get_usage,
    merge_rows,
)
from extractors.powerbi.usage import merge_usages, read_reference


class SourceRegistry:
    """The inline data sets of one model."""

    def __init__(self) -> None:
        self.data_sets: list[DataSet] = []
        self._sources: dict[str, tuple[DataSource, ...]] = {}
        self._names: dict[tuple[tuple[DataSource, ...], bool], str] = {}

    def open_source(self, source: DataSource) -> MTable:
        name = self._add_sources((source,), is_join=False)
        return MTable(
            {}, lambda column: Scalar(read_reference(name, column)), rows=RowConditions(read_reference(name))
        )

    def define_column(self, name: str, text: str, value: Value) -> Value:
        """Return a reference to the formula `text`. Nested tables and records are kept for later steps."""
        if not isinstance(value, Scalar | tuple) or (isinstance(value, Scalar) and value.usage.is_copy):
            return value
        data_set = f"step #{len(self.data_sets)}"
        field = Field(name or "value", (get_usage(value).to_expression(text),))
        self.data_sets.append(DataSet(data_set, fields=(field,), is_inline=True))
        return Scalar(read_reference(data_set, field.name))

    def find_sources(self, value: Value | None) -> tuple[str, tuple[DataSource, ...]]:
        """Return the name of the column that `value` copies unchanged, and that column's sources."""
        if isinstance(value, Scalar) and value.usage.is_copy:
            [reference] = value.usage.values
            return reference.field, self._sources.get(reference.data_set, ())
        return "", ()

    def to_table(self, value: Value | None) -> MTable:
        match value:
            case MTable():
                return value
            case MRow():
                return value.table
            case dict():
                return MTable(value)
            case Content(is_directory=True):
                return MTable(
                    {"Content": Content(f"{value.path}/*"), "Name": Scalar(file_name="*")}, lambda _: Scalar()
                )
            case Content():
                return self.open_source(FileSource(value.path))
            case Navigator() if value.name and UNKNOWN_TEXT not in value.name:
                return self.open_source(TableSource(value.connection, value.name, value.schema))
            case Navigator():
                return build_unknown_table(["its table is not selected by a constant name"])
        usage = get_usage(value)
        if usage.errors and not usage.values:
            return build_unknown_table(usage.errors)
        return MTable({}, lambda _: Scalar(usage), rows=RowConditions(usage.to_filter()))

    def combine_tables(self, tables: Sequence[MTable], *, is_join: bool = False) -> MTable:
        @cache
        def read_column(name: str) -> Value | None:
            has_name = [table for table in tables if name in table.columns] if is_join else []
            values = [table.find_column(name) for table in has_name or tables]
            return self._merge_columns(name, [value for value in values if value is not None], is_join)

        names = dict.fromkeys(name for table in tables for name in table.columns)
        return MTable(
            {name: value for name in names if (value := read_column(name)) is not None},
            read_column if any(table.read_unlisted for table in tables) else None,
            rows=merge_rows([table.rows for table in tables]),
        )

    def _merge_columns(self, name: str, values: Sequence[Value], is_join: bool) -> Value | None:
        if len(values) < 2:
            return values[0] if values else None
        if not all(isinstance(value, Scalar) for value in values):
            return self.combine_tables([self.to_table(value) for value in values])
        # The analyzer knows the tables' definitions, so it decides which of them have the column.
        origins = [self.find_sources(value) for value in values]
        if all(column == name and sources for column, sources in origins):
            sources = tuple(dict.fromkeys(source for _, sources in origins for source in sources))
            return Scalar(read_reference(self._add_sources(sources, is_join), name))
        usages = dict.fromkeys(value.usage for value in values if isinstance(value, Scalar))
        data_set = f"step #{len(self.data_sets)}"
        field = Field(name, tuple(usage.to_expression(name) for usage in usages))
        self.data_sets.append(DataSet(data_set, fields=(field,), is_inline=True))
        return Scalar(read_reference(data_set, name) if name else merge_usages(usages))

    def _add_sources(self, sources: tuple[DataSource, ...], is_join: bool) -> str:
        if (sources, is_join) not in self._names:
            name = self._names[sources, is_join] = f"source #{len(self.data_sets)}"
            self._sources[name] = sources
            title = ", ".join(getattr(item, "name", "") or getattr(item, "path", "query") for item in sources)
            self.data_sets.append(DataSet(name, sources, is_join=is_join, is_inline=True, title=title))
        return self._names[sources, is_join]


def build_unknown_table(causes: Iterable[str]) -> MTable:
    problems = (
        Problem(cause, f"The source of a Power Query table is not known: {cause}.", hides_tables=True)
        for cause in causes
    )
    return MTable({}, lambda _: Scalar(), rows=RowConditions(problems=frozenset(problems)))
