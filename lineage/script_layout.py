"""What only the SQL files show: which of them create a table or view, and which run one after another."""

from collections.abc import Iterable
from typing import NamedTuple

from lineage.analysis import TableDefinition
from lineage.catalog import Catalog

_CREATIONS, _SEQUENCES = ("script table creations", ""), ("script sequences", "")

Directory = tuple[str, ...]  # the components of its path


class Creation(NamedTuple):
    location: str
    table: TableDefinition


def declare_creation(catalog: Catalog, location: str, table: TableDefinition) -> None:
    catalog.add_entry(*_CREATIONS, Creation(location, table))


def list_creations(catalog: Catalog) -> list[Creation]:
    return catalog.find_entries(*_CREATIONS, Creation)


def declare_sequence(catalog: Catalog, locations: Iterable[str]) -> None:
    catalog.add_entry(*_SEQUENCES, tuple(dict.fromkeys(locations)))


def list_sequences(catalog: Catalog) -> list[tuple[str, ...]]:
    """Return the locations of each sequence's files, in the order in which they start."""
    return catalog.find_entries(*_SEQUENCES, tuple)


def get_directory(location: str) -> Directory:
    return tuple(location.replace("\\", "/").split("/")[:-1])
