"""Resolves a name that a user typed, in a sheet or a command, to objects in memory.

`lineage.precomputed.names` stores the same names in the graph, for questions in Cypher.
"""

from collections import defaultdict
from collections.abc import Iterable

from lineage.typed_names import iter_name_variants


class NameIndex[T]:
    def __init__(self) -> None:
        self._entries: dict[str, list[tuple[str, T]]] = defaultdict(list)

    def add_item(self, item: T, item_id: str, names: Iterable[str] = ()) -> None:
        for name in dict.fromkeys(name.lower() for name in (item_id, *names)):
            self._entries[name].append((item_id, item))

    def get_items(self, name: str) -> list[T]:
        """Return every item that has exactly `name`, ignoring case."""
        return [item for _, item in self._entries.get(name.lower(), ())]

    def find_items(self, raw_name: str) -> list[T]:
        """Return the best matches of `raw_name`: a whole id comes first, and then the same letter case."""
        for name in iter_name_variants(raw_name):
            if entries := self._entries.get(name.lower()):
                entries = [entry for entry in entries if entry[0].lower() == name.lower()] or entries
                entries = [entry for entry in entries if entry[0].endswith(name)] or entries
                return [item for _, item in entries]
        return []


def list_table_names(table_id: str, schema: str | None, name: str | None, aliases: str | None) -> list[str]:
    """Return every name of a table, its id first."""
    name = name or table_id
    names = (
        _list_name_suffixes(table_id.removesuffix(name), name)
        if table_id.endswith(name)
        else _list_name_suffixes(table_id, "")
    )
    names += _list_name_suffixes(f"{schema}." if schema else "", name)
    names.append(name.replace("\\", "/").rpartition("/")[2])  # a file without its directory
    for alias in (aliases or "").splitlines():
        names += _list_name_suffixes(alias, "")
    return list({name.lower(): name for name in names if name}.values())


def _list_name_suffixes(qualifiers: str, name: str) -> list[str]:
    parts = qualifiers.split(".")
    return [".".join(parts[start:]) + name for start in range(len(parts))]
