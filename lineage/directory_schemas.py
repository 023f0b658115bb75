"""The schema that a directory's scripts probably run in, as evidence about the names that they leave bare."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import takewhile

from lineage.analysis import Job
from lineage.identity import TableRef
from lineage.script_layout import Creation, Directory, get_directory

_MIN_SHARED_NAME_COUNT = 3  # of tables, to assume that two schemas each have their own copies


class DirectorySchemas:
    def __init__(
        self, refs: Collection[TableRef] = (), creations: Sequence[Creation] = (), jobs: Sequence[Job] = ()
    ) -> None:
        """`refs` are all references to tables."""
        self._refs, self._creations, self._jobs = refs, creations, jobs

    def find_schemas(self, ref: TableRef) -> set[str]:
        """Return the schemas of the directories that create `ref` or, if none does, of those that use it.

        A directory that creates it and is named after no schema has the only one that it creates tables in.
        """
        if directories := self._creating_directories.get(ref):
            schemas = {self._find_named_schema(d) or self._find_created_schema(d) for d in directories}
        else:
            schemas = set(map(self._find_named_schema, self._using_directories.get(ref, ())))
        return schemas - {""}

    def is_in_other_schema(self, ref: TableRef, other: TableRef) -> bool:
        """Whether `ref` is created only for schemas that have their own copies of tables of `other`'s."""
        if not (other.namespace.schema and ref in self._creating_directories):
            return False
        names = self._names_by_schema
        return all(
            schema not in ("", other.namespace.schema)
            and len(names[schema] & names[other.namespace.schema]) >= _MIN_SHARED_NAME_COUNT
            for schema in map(self._find_named_schema, self._creating_directories[ref])
        )

    def _find_named_schema(self, directory: Directory) -> str:
        names = map(str.upper, reversed(directory[self._root_depth :]))
        return next((name for name in names if name in self._names_by_schema), "")

    def _find_created_schema(self, directory: Directory) -> str:
        schemas = self._created_schemas.get(directory, set())
        return min(schemas) if len(schemas) == 1 else ""

    @cached_property
    def _root_depth(self) -> int:
        """The depth of the directory that holds all files. Where that is must not affect the result."""
        items: list[Creation | Job] = [*self._creations, *(job for job in self._jobs if job.writes)]
        directories = {get_directory(item.location) for item in items} - {()}
        return sum(takewhile(bool, (len(set(names)) == 1 for names in zip(*directories, strict=False))))

    @cached_property
    def _names_by_schema(self) -> dict[str, set[str]]:
        names = defaultdict(set)
        for ref in self._refs:
            if ref.namespace.schema and not ref.is_file:
                names[ref.namespace.schema].add(ref.name)
        return dict(names)

    @cached_property
    def _creating_directories(self) -> dict[TableRef, set[Directory]]:
        directories = defaultdict(set)
        for location, table in self._creations:
            if not table.ref.namespace.id:
                directories[table.ref].add(get_directory(location))
        return dict(directories)

    @cached_property
    def _created_schemas(self) -> dict[Directory, set[str]]:
        schemas = defaultdict(set)
        for location, table in self._creations:
            if table.ref.namespace.schema and table.kind == "table":
                schemas[get_directory(location)].add(table.ref.namespace.schema)
        return dict(schemas)

    @cached_property
    def _using_directories(self) -> dict[TableRef, set[Directory]]:
        directories = defaultdict(set)
        for job in self._jobs:
            for write in job.writes:
                for ref in (write.target, *write.tables):
                    if not ref.namespace.id:
                        directories[ref].add(get_directory(write.location or job.location))
        return dict(directories)
