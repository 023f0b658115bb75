"""Finds upstream and downstream objects from Oracle's dependencies and the analyzer's results."""

import re
from collections.abc import Collection, Iterable, Iterator

from extractors.extractor import AnalysisSettings, get_extractor
from extractors.feeds.objects import SCHEDULED_CODE_COLUMNS, DictionaryCache, ObjectName
from extractors.feeds.rows import FetchedCode
from extractors.oracle import rows
from extractors.oracle.readers.dictionary.queries import CODE_TYPES
from extractors.raw_extract import RawExtract, Row, build_extract
from extractors.readers.table_queries import TextRows, quote_literal
from lineage.analysis import Job, Write
from lineage.catalog import Catalog
from lineage.identity import TableRef
from lineage.sql import tokenize
from lineage.sql.tokens import STRING

# Objects that name what they read, but may have no dependency on it: where they name it, and their own name.
_DEPENDENT_VIEWS = (
    (rows.DbaSynonym, "TABLE_OWNER", "TABLE_NAME", "SYNONYM_NAME"),
    (rows.AnalyticView, "TABLE_OWNER", "TABLE_NAME", "ANALYTIC_VIEW_NAME"),
    (rows.AnalyticDimension, "DIMENSION_OWNER", "DIMENSION_NAME", "ANALYTIC_VIEW_NAME"),
    (rows.DimensionTable, "TABLE_OWNER", "TABLE_NAME", "DIMENSION_NAME"),
    (rows.CubeViewColumn, "OWNER", "CUBE_NAME", "VIEW_NAME"),
)
_DYNAMIC_CODE_MARKERS = ("IMMEDIATE", "DBMS_SQL.PARSE", " WRAPPED")
# Not a statement that is one literal, since the search for table names finds that.
_DYNAMIC_CODE = re.compile(
    r"EXECUTE\s+IMMEDIATE(?!\s*'(?:[^']|'')*+'\s*(?:;|INTO|USING))|DBMS_SQL\.PARSE|\bWRAPPED\s*$",
    re.IGNORECASE | re.MULTILINE,
)


class FeedTraversal:
    def __init__(self, dictionary: DictionaryCache, origin: str) -> None:
        self.dictionary, self._origin = dictionary, origin
        self.code: list[FetchedCode] = []
        self.jobs: list[Job] = []  # of all that has been fetched
        self.catalog = Catalog()

    def fetch_objects(self, names: Iterable[ObjectName]) -> None:
        """Fetch `names` and their transitive dependencies in the dictionary."""
        dictionary = self.dictionary
        while names := set(names) - dictionary.requested_names:
            new_rows = dictionary.fetch_objects(names)
            dependencies = dictionary.query_dependencies(names & dictionary.existing_names)
            cubes = dictionary.query_by_names(
                rows.CubeViewColumn, names & dictionary.existing_names, "OWNER", "VIEW_NAME"
            )
            names = [
                *(ObjectName("PUBLIC", item.name) for item in names - dictionary.existing_names),
                *(_get_referenced_name(row) for row in dependencies if not row["REFERENCED_LINK_NAME"]),
                *(_get_synonym_target(row) for row in new_rows[rows.DbaSynonym] if not row["DB_LINK"]),
                *(ObjectName(row["OWNER"], row["CONTAINER_NAME"]) for row in new_rows[rows.MaterializedView]),
                *(ObjectName(row["OWNER"], row["CUBE_NAME"]) for row in cubes),
            ]

    def fetch_upstream_objects(self, names: Iterable[ObjectName]) -> None:
        """Also fetch the objects that only code refers to, as in dynamic SQL or a cube's mapping."""
        self.fetch_objects(names)
        while True:
            self._analyze_jobs()
            previous_count = len(self.dictionary.existing_names)
            mentioned = {table for job in self.jobs for finding in job.findings for table in finding.tables}
            for write in self.iter_writes():
                mentioned |= {write.target, *get_source_tables(write)}
            self.fetch_objects(to_local_names(mentioned))
            if len(self.dictionary.existing_names) == previous_count:
                return

    def find_downstream_objects(self, start: ObjectName) -> set[ObjectName]:
        """Return the objects downstream of `start`. Their other sources are fetched for analysis."""
        reached, frontier, searched = {start}, {start}, set[ObjectName]()
        scheduled_code = self.dictionary.query_scheduled_code()
        while frontier:
            while frontier := self._find_dependents(frontier) - reached:
                reached |= frontier
            called = self._fetch_scheduled_code(scheduled_code, reached)
            self.fetch_upstream_objects(reached | called | self._find_code_mentioning(reached - searched))
            searched |= reached
            frontier = self._find_written_tables(reached) - reached
            reached |= frontier
        return reached

    def find_unread_dynamic_code(self) -> list[ObjectName]:
        """Return the stored code outside the feed that may use any table without naming it."""
        conditions = [f"INSTR(UPPER(TEXT), {quote_literal(text)}) > 0" for text in _DYNAMIC_CODE_MARKERS]
        lines = self.dictionary.query_by_conditions(rows.DbaSource, conditions)
        units = {ObjectName(row["OWNER"], row["NAME"]) for row in lines if _DYNAMIC_CODE.search(row["TEXT"])}
        return sorted(units - self.dictionary.existing_names)

    def find_called_routines(self, code: Collection[FetchedCode]) -> set[ObjectName]:
        """The stored code that the texts may call."""
        names = {name for row in code for name in _iter_names(row.fetched_text, row.run_as)}
        seen: set[ObjectName] = set()
        synonym_targets: dict[ObjectName, ObjectName] = {}
        query_by_names, frontier = (
            self.dictionary.query_by_names,
            names | {ObjectName("PUBLIC", item.name) for item in names},
        )
        while frontier:
            seen |= frontier
            for row in query_by_names(rows.DbaSynonym, frontier, "OWNER", "SYNONYM_NAME"):
                synonym_targets[ObjectName(row["OWNER"], row["SYNONYM_NAME"])] = _get_synonym_target(row)
            frontier = set(synonym_targets.values()) - seen
        objects = query_by_names(rows.DbaObject, seen, "OWNER", "OBJECT_NAME")
        routines = {
            ObjectName(r["OWNER"], r["OBJECT_NAME"]) for r in objects if r["OBJECT_TYPE"] in CODE_TYPES
        }
        while synonyms := {name for name, target in synonym_targets.items() if target in routines} - routines:
            routines |= synonyms
        return routines

    def find_triggers(self, table: ObjectName) -> set[ObjectName]:
        dependents = self.dictionary.query_by_names(
            rows.DbaDependency, [table], "REFERENCED_OWNER", "REFERENCED_NAME"
        )
        return {ObjectName(row["OWNER"], row["NAME"]) for row in dependents if row["TYPE"] == "TRIGGER"}

    def resolve_synonym(self, name: ObjectName) -> ObjectName:
        """Return the base object of a fetched `name`, which may be a synonym."""
        synonyms = self.dictionary.cached_rows[rows.DbaSynonym]
        synonym_targets = {
            ObjectName(row["OWNER"], row["SYNONYM_NAME"]): _get_synonym_target(row)
            for row in synonyms
            if not row["DB_LINK"]
        }
        while (
            candidate := name if name in self.dictionary.existing_names else ObjectName("PUBLIC", name.name)
        ) in synonym_targets:
            name = synonym_targets.pop(candidate)
        return name

    def iter_writes(self) -> Iterator[Write]:
        return (write for job in self.jobs for write in job.writes)

    def build_extracts(self) -> list[RawExtract]:
        tables = get_extractor("oracle").from_repository(
            self.dictionary.build_tables(), self.dictionary.source
        )
        return [
            build_extract("oracle", self._origin, tables),
            build_extract("feeds", self._origin, {FetchedCode.TABLE: self.code}),
        ]

    def _analyze_jobs(self) -> None:
        extracts, self.catalog = self.build_extracts(), Catalog()
        get_extractor("oracle").declare_objects(extracts[:1], self.catalog, AnalysisSettings())
        units = (
            unit
            for item in extracts
            for unit in get_extractor(item.tool).iter_units(item, AnalysisSettings())
        )
        self.jobs = []
        for unit in units:
            try:
                self.jobs += unit.trace(self.catalog).jobs
            except Exception:  # the run analyzes this unit again, and reports the error
                continue

    def _find_dependents(self, names: set[ObjectName]) -> set[ObjectName]:
        query_by_names = self.dictionary.query_by_names
        dependents = query_by_names(rows.DbaDependency, names, "REFERENCED_OWNER", "REFERENCED_NAME")
        dependent_names = {
            ObjectName(row["OWNER"], row["NAME"]) for row in dependents if not row["REFERENCED_LINK_NAME"]
        }
        for row_type, owner, column, name_column in _DEPENDENT_VIEWS:
            matching_rows = query_by_names(row_type, names, owner, column)
            dependent_names |= {
                ObjectName(row["OWNER"], row[name_column]) for row in matching_rows if not row.get("DB_LINK")
            }
        return dependent_names | self._find_dependent_cubes({name.name for name in names})

    def _find_code_mentioning(self, names: set[ObjectName]) -> set[ObjectName]:
        """Oracle records no dependency for dynamic SQL, so stored code is searched for the tables' names."""
        self.fetch_objects(names)
        cached_rows = self.dictionary.cached_rows
        bare_names = {name.name.upper() for name in names} & {
            *(row["TABLE_NAME"].upper() for row in cached_rows[rows.TableColumn]),
            *(row["SYNONYM_NAME"].upper() for row in cached_rows[rows.DbaSynonym]),
        }
        conditions = [f"INSTR(UPPER(TEXT), {quote_literal(name)}) > 0" for name in bare_names]
        pattern = re.compile(rf"(?<![\w$#])(?:{'|'.join(map(re.escape, bare_names))})(?![\w$#])")
        lines = self.dictionary.query_by_conditions(rows.DbaSource, conditions)
        return {ObjectName(row["OWNER"], row["NAME"]) for row in lines if pattern.search(row["TEXT"].upper())}

    def _fetch_scheduled_code(
        self, scheduled_code: dict[type[Row], TextRows], reached: set[ObjectName]
    ) -> set[ObjectName]:
        """Cache the jobs and programs that name one of `reached`, and return the routines that they call."""
        names, code = {item.name for item in reached}, list[FetchedCode]()
        for row_type, (owner, _, text) in SCHEDULED_CODE_COLUMNS.items():
            matching = self.dictionary.cached_rows[row_type] = [
                row
                for row in scheduled_code[row_type]
                if any(item.name in names for item in _iter_names(row[text], row[owner]))
            ]
            code += (FetchedCode(run_as=row[owner], fetched_text=row[text]) for row in matching)
        return self.find_called_routines(code)

    def _find_dependent_cubes(self, tables: set[str]) -> set[ObjectName]:
        """A cube's mapping is text without recorded dependencies, so it is searched for `tables`."""
        dependent_names = set()
        for row in self.dictionary.query_by_conditions(rows.CubeMapping, ["MAP_NAME IS NOT NULL"]):
            tokens = tokenize(f"{row['FROM_CLAUSE']} {row['QUERY']}")
            if not tables.isdisjoint(map(tokens.get_name, range(len(tokens)))):
                dependent_names.add(ObjectName(row["OWNER"], row["CUBE_NAME"]))
        return dependent_names

    def _find_written_tables(self, reached: set[ObjectName]) -> set[ObjectName]:
        """Untraced code is assumed to write every table that it refers to."""
        written_tables = {
            w.target
            for w in self.iter_writes()
            if not reached.isdisjoint(to_local_names(get_source_tables(w)))
        }
        for finding in (finding for job in self.jobs for finding in job.findings):
            if finding.hides == "tables" and not reached.isdisjoint(to_local_names(finding.tables)):
                written_tables |= finding.tables
        return to_local_names(written_tables)


def get_source_tables(write: Write) -> set[TableRef]:
    values = write.values.values()
    conditions = write.conditions.union(*(value.conditions for value in values))
    fields = frozenset().union(*(value.sources for value in values), *(item.fields for item in conditions))
    return {field.table for field in fields}.union(write.tables, *(value.tables for value in values))


def to_local_names(tables: Iterable[TableRef]) -> set[ObjectName]:
    """Exclude files and remote tables, because a feed never reads across a database link."""
    return {
        ObjectName(t.namespace.schema or "PUBLIC", t.name)
        for t in tables
        if not (t.is_file or t.namespace.alias)
    }


def _get_referenced_name(dependency: dict[str, str]) -> ObjectName:
    return ObjectName(dependency["REFERENCED_OWNER"], dependency["REFERENCED_NAME"])


def _get_synonym_target(synonym: dict[str, str]) -> ObjectName:
    return ObjectName(synonym["TABLE_OWNER"], synonym["TABLE_NAME"])


def _iter_names(text: str, schema: str) -> Iterator[ObjectName]:
    tokens, index = tokenize(text), 0
    while index < len(tokens):
        parts, after = tokens.parse_dotted_name(index)
        if parts:
            yield ObjectName(schema, parts[0])
        if len(parts) > 1:
            yield ObjectName(*parts[:2])
        if tokens.get_word(index) == STRING:  # dynamic SQL
            yield from _iter_names(tokens.get_string(index), schema)
        index = max(after, index + 1)
