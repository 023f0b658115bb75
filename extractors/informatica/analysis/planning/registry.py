"""Look up a folder's objects by name across all extracts, following shortcuts."""

from collections.abc import Iterable
from typing import NamedTuple

from extractors.informatica.analysis.planning.designs import Design, Folder
from extractors.informatica.tables import FunctionRow, ShortcutRow
from lineage.catalog import Catalog
from lineage.precedence import Precedence

_KIND = "powercenter"
_MAX_SHORTCUT_DEPTH = 8


class LookupResult[T](NamedTuple):
    """The resolved folder and name. `body` is None if no document defines the object."""

    folder: Folder
    name: str
    body: T | None


def build_key(kind: str, folder: Folder, name: str, dbd_name: str = "") -> str:
    return "\t".join((kind, folder.repository, folder.name, dbd_name, name)).upper()


def _get_precedence(design: Design) -> Precedence:
    return Precedence(changed=design.changed, tiebreaker=(design.folder, design.dbd_name, design.name))


def index_designs(designs: Iterable[Design]) -> dict[str, Design]:
    """Return each design by its key, also without its repository, and a source also without its database."""
    designs_by_key: dict[str, Design] = {}
    for design in sorted(designs, key=_get_precedence):
        for folder in (design.folder, Folder("", design.folder.name)):
            for dbd_name in {design.dbd_name, ""}:
                designs_by_key[build_key(design.kind, folder, design.name, dbd_name)] = design
        if isinstance(design.body, FunctionRow):
            designs_by_key[build_key(design.kind, Folder("", ""), design.name)] = design
    return designs_by_key


def register_designs(designs: Iterable[Design], catalog: Catalog) -> None:
    for key, design in index_designs(designs).items():
        catalog.define_object(_KIND, key, (design.folder, design.body))


def find_design[T](
    catalog: Catalog, kind: str, folder: Folder, name: str, expected_type: type[T], dbd_name: str = ""
) -> LookupResult[T]:
    for _ in range(_MAX_SHORTCUT_DEPTH):
        folder, body = _find_registered_design(catalog, kind, folder, name, dbd_name)
        if not isinstance(body, ShortcutRow):
            return LookupResult(folder, name, body if isinstance(body, expected_type) else None)
        folder = Folder(body.to_repository or folder.repository, body.to_folder or folder.name)
        name, dbd_name = body.to_name, body.to_dbd_name
    return LookupResult(folder, name, None)


def find_function(catalog: Catalog, folder: Folder, name: str) -> FunctionRow | None:
    """Look up `name` in `folder`, then in any folder: a shortcut's target calls functions of its own
    folder.
    """
    local_function = find_design(catalog, "FUNCTION", folder, name, FunctionRow).body
    return local_function or find_design(catalog, "FUNCTION", Folder("", ""), name, FunctionRow).body


def _find_registered_design(
    catalog: Catalog, kind: str, folder: Folder, name: str, dbd_name: str
) -> tuple[Folder, object]:
    for candidate_folder in (folder, Folder("", folder.name)):
        for database in (dbd_name, "") if dbd_name else ("",):
            if entry := catalog.find_object(_KIND, build_key(kind, candidate_folder, name, database), tuple):
                return entry[0], entry[1]
    return folder, None
