"""Which rows of a table a load selects through a view of that table alone."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from lineage.sharing.accesses import Access, TableAccesses
from lineage.sharing.row_selection import Keys, RowSelection
from lineage.sharing.views import find_view_readers

_WINDOW = re.compile(r"(?is)\bOVER\s*\((.*?)(?:\)|\bORDER\b)")


class ViewSelection(NamedTuple):
    """Like `RowSelection`, in the column names of the table."""

    access: Access
    read_keys: Keys
    used_columns: set[str]
    value_columns: set[str]


def iter_view_selections(
    table: TableAccesses,
    tables: Mapping[str, TableAccesses],
    select_rows: Callable[[str, Access], RowSelection],
) -> Iterator[ViewSelection]:
    """Yield those of the loads that read `table` in no other way."""
    views = [
        reader
        for reader in table.readers
        if reader.write.operation == "view" and reader.source_ids == {table.table_id}
        if len(reader.write.scans) == len(tables[reader.target_id].writers) == 1
    ]
    read_ids = {table.table_id, *find_view_readers(table, tables).view_ids} if views else set()
    for view in views:
        values = {name.upper(): value for name, value in view.write.values.items()}
        sources = {name: {field.name.upper() for field in value.sources} for name, value in values.items()}
        texts = [value.expression for value in values.values()]
        texts += (condition.expression for condition in view.write.conditions)
        windows = [window.upper() for text in texts for window in _WINDOW.findall(text)]
        # A window that a key does not partition mixes the rows of several keys.
        key_columns = {
            name: column
            for name, value in values.items()
            for column in sources[name]
            if value.kind == "identity" and len(sources[name]) == 1 and all(column in w for w in windows)
        }
        for load in tables[view.target_id].readers:
            if load.write.operation != "view" and load.source_ids & read_ids == {view.target_id}:
                rows = select_rows(view.target_id, load)
                yield ViewSelection(
                    load,
                    {key_columns[name]: keys for name, keys in rows.read_keys.items() if name in key_columns},
                    {column for name in rows.used_columns for column in sources.get(name, ())},
                    {column for name in rows.value_columns for column in sources.get(name, ())},
                )
