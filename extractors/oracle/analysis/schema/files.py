"""The SQL files of a source: their unique names, and which call each other with `@`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from posixpath import normpath
from typing import NamedTuple

from extractors.oracle import rows
from extractors.oracle.analysis.context import CALLER_SCHEMA
from extractors.oracle.analysis.paths import count_common_suffix
from extractors.oracle.readers.shell.programs import SHELL_SUFFIXES
from extractors.raw_extract import RawExtract
from lineage.catalog import Catalog
from lineage.digests import compute_digest

_FILES, _COPIES, _RUN_BY_NAME = "oracle file", "oracle file content", "oracle script call"
ALL_FILES = "*"
MAX_NESTING = 20  # SQL*Plus's own limit for scripts that start scripts


class ScriptFile(NamedTuple):
    path: PurePosixPath
    has_job: bool


def declare_objects(extracts: Sequence[RawExtract], catalog: Catalog) -> None:
    for extract in extracts:
        if extract.has_table(rows.SqlFile):
            path, statements = to_posix_path(extract.origin), extract.unpack_rows(rows.ScriptStatement)
            declare_file(extract, catalog)
            calls = [row for row in statements if row.kind == "script"]
            if statements and not calls:  # what a file starts depends on its directory
                content = compute_digest((extract.digest, extract.system, extract.schema))
                catalog.add_entry(_COPIES, path.name.lower(), (str(path), content))
    _declare_callers(extracts, catalog)


def declare_file(extract: RawExtract, catalog: Catalog) -> None:
    path = to_posix_path(extract.origin)
    entry = str(path), extract.has_table(rows.ScriptStatement) or has_table_rename(extract)
    catalog.add_entry(_FILES, path.name.lower(), entry)
    catalog.add_entry(_FILES, ALL_FILES, entry)


def _declare_callers(extracts: Sequence[RawExtract], catalog: Catalog) -> None:
    """A script runs in the schema that is current where it is started, if all its callers agree."""
    callers: dict[PurePosixPath, list[tuple[PurePosixPath, str]]] = defaultdict(list)
    for extract in extracts:
        for row in extract.unpack_rows(rows.ScriptStatement):
            if is_shell_call(row, extract, catalog):
                catalog.define_object(_RUN_BY_NAME, row.text.lower(), True)
            for started in resolve_script_call(row.text, extract, catalog) if row.kind == "script" else ():
                catalog.define_object(_RUN_BY_NAME, started.path.name.lower(), True)
                callers[started.path].append((to_posix_path(extract.origin), row.file_schema))
    schemas_by_path: dict[PurePosixPath, str] = {}
    for _ in range(MAX_NESTING):
        current = {
            path: {local or schemas_by_path.get(caller, "") for caller, local in calls}
            for path, calls in callers.items()
        }
        schemas_by_path = {path: schemas.pop() for path, schemas in current.items() if len(schemas) == 1}
    for extract in extracts if schemas_by_path else ():
        if schema := schemas_by_path.get(to_posix_path(extract.origin)):
            catalog.define_object(CALLER_SCHEMA, extract.origin, schema)


def is_shell_call(row: rows.ScriptStatement, extract: RawExtract, catalog: Catalog) -> bool:
    """Whether `row` runs or sources a shell script that is among the inputs."""
    is_shell = row.kind == "program" and to_posix_path(row.text).suffix.lower() in SHELL_SUFFIXES
    return is_shell and bool(resolve_script_call(row.text, extract, catalog))


def is_script_called(path: PurePosixPath, catalog: Catalog) -> bool:
    return bool(catalog.find_object(_RUN_BY_NAME, path.name.lower(), bool))


def has_table_rename(extract: RawExtract) -> bool:
    return any(row.action == "rename" for row in extract.unpack_rows(rows.Alteration))


@lru_cache(1 << 16)  # a run converts each file's path about ten times
def to_posix_path(text: str) -> PurePosixPath:
    return PurePosixPath(text.replace("\\", "/"))


def _parse_called_path(text: str) -> PurePosixPath:
    """Drop a variable that names the directory, so that the rest of the path identifies the file."""
    path = to_posix_path(
        text.rpartition("&")[2].partition(".")[2].lstrip("/") or text if "&" in text else text
    )
    return path if path.suffix or path.name in ("", ALL_FILES) else path.with_suffix(".sql")


def _find_files_by_name(name: str, catalog: Catalog) -> list[ScriptFile]:
    return [
        ScriptFile(PurePosixPath(path), has_job)
        for path, has_job in catalog.find_entries(_FILES, name.lower(), tuple)
    ]


def resolve_script_call(text: str, extract: RawExtract, catalog: Catalog) -> list[ScriptFile]:
    """Return the one file that `text` names, or for `directory/*` all files below it in path order."""
    called, caller = _parse_called_path(text), to_posix_path(extract.origin)
    files = _find_files_by_name(called.name, catalog)
    if called.name != ALL_FILES:
        path = _find_called_path(called, caller, {file.path for file in files})
        return [file for file in files if file.path == path]
    directories = {parent for file in files for parent in file.path.parents}
    directory = _find_called_path(called.parent, caller, directories)
    included = (file for file in files if directory in file.path.parents and file.path != caller)
    return sorted(included, key=lambda file: str(file.path))


def _find_called_path(
    called: PurePosixPath, caller: PurePosixPath, candidates: set[PurePosixPath]
) -> PurePosixPath | None:
    """The working directory is unknown: try the caller's directory, then the longest common suffix."""
    sibling_path = PurePosixPath(normpath(caller.parent / called))
    scores = {
        path: (
            count_common_suffix(path, sibling_path) == len(sibling_path.parts),
            count_common_suffix(path, called),
        )
        for path in candidates
    }
    best_score = max(scores.values(), default=(False, 0))
    best = [path for path, score in scores.items() if score == best_score]
    return best[0] if len(best) == 1 and any(best_score) else None


def get_unique_name(path: PurePosixPath, catalog: Catalog) -> str:
    """Return the file name with as many directories as make it unique. Exact copies share one name."""
    contents: dict[str, bytes] = dict(catalog.find_entries(_COPIES, path.name.lower(), tuple))
    local = contents.get(str(path))
    copies = {path, *(PurePosixPath(other) for other, content in contents.items() if content == local)}
    path = min(copies)
    others = [
        other for other, has_job in _find_files_by_name(path.name, catalog) if has_job and other not in copies
    ]
    return "/".join(path.parts[-1 - max((count_common_suffix(path, other) for other in others), default=0) :])
