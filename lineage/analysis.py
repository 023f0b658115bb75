"""The tool-independent results of an analyzer. `lineage.assemble` builds the graph from them.

Timestamps are ISO strings in the source's own clock (`2026-03-01T02:15:00`), so that they sort.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from lineage.column_lineage import ColumnLineage, Condition
from lineage.control_flow import ControlFlow, TableScan
from lineage.identity import FieldRef, Namespace, TableRef
from lineage.profiles import JobProfile, TableUse
from lineage.requirements import Requirement, require_any_table
from lineage.row_logic import RowLogic

TableKind = Literal[
    "table", "view", "materialized view", "external table", "file", "cube", "data set", "report"
]
# "create" (CTAS) and "view" also define their target's fields; "replace" empties it first.
WriteOperation = Literal["insert", "replace", "merge", "update", "delete", "create", "view"]
# How a write's table links are known: from its code, or only from the dictionary's dependencies.
LinkBasis = Literal["code", "dependency", "manual"]
# The links that may be missing from the graph because of a finding.
HiddenLinks = Literal["tables", "fields", "nothing"]
SheetKind = Literal["dictionary", "systems", "jobs", "codes", "code maps", "groups", "reports", "links"]
# The `changed` of what `headwater check` lays over the present state: later than any date.
PROPOSED = "proposed"


def rank_hidden_links(hides: HiddenLinks) -> int:
    return ("nothing", "fields", "tables").index(hides)


class DefinitionAuthority(IntEnum):
    """The precedence of a table definition. The highest wins."""

    TOOL = 0  # an ODI model or a PowerCenter source: a copy that may be stale or partial
    SCRIPT = 1
    DICTIONARY = 2
    PROPOSAL = 3  # a changed file that `headwater check` lays over the rest


class ColumnDefinition(Struct, frozen=True, array_like=True, gc=False):
    name: str
    type: str = ""  # as it would be declared: VARCHAR2(30), NUMBER(10,2)
    length: int | None = None  # characters, or a number's precision
    scale: int | None = None
    comment: str = ""
    is_key: bool = False  # part of the primary key
    nullable: bool = True
    invisible: bool = False  # outside `*` and positional INSERT
    virtual: bool = False
    has_default: bool | None = None  # DEFAULT or identity; None if the definition does not record it
    is_type_inferred: bool = False  # the type follows from the query that defines the column


class ForeignKey(Struct, frozen=True):
    name: str
    parent: TableRef
    columns: tuple[str, ...] = ()
    parent_columns: tuple[str, ...] = ()


class TableDefinition(Struct, frozen=True):
    ref: TableRef
    kind: TableKind = "table"
    columns: tuple[ColumnDefinition, ...] = ()
    comment: str = ""
    foreign_keys: tuple[ForeignKey, ...] = ()
    title: str = ""  # the name to show, where that is not `ref.name`
    aliases: tuple[str, ...] = ()  # other names to find it by
    authority: DefinitionAuthority = DefinitionAuthority.TOOL
    changed: str = ""  # among equals, the newest definition wins
    query: str = ""  # gives the columns, where a view or CTAS lists none
    is_transient: bool = False  # only lists columns that a script sees before they are dropped or replaced
    added_columns: tuple[ColumnDefinition, ...] = ()  # by ALTER TABLE, to those that `query` gives
    is_temporary: bool = False  # its rows are private to a database session
    base_names: tuple[str, ...] = ()  # if `ref.name` is only assumed, the names that it may stand for


class Synonym(Struct, frozen=True):
    namespace: Namespace
    name: str
    target: TableRef  # may be another synonym, or stored code
    public: bool = False


class StarCopy(Struct, frozen=True, omit_defaults=True):
    """The columns that a write copies with `*`, where the source or the target has no definition."""

    tables: tuple[TableRef, ...]
    # "name": the target takes the names. "position": it is presumed to have the same names. "known names":
    # only a column that the source is known to have is presumed to keep its name.
    match: Literal["name", "position", "known names"]
    target_columns: tuple[str, ...] = ()  # those that the `*` fills, if they are known
    union_tables: tuple[TableRef, ...] = ()  # behind the `*` of later UNION arms
    dropped_columns: frozenset[str] = frozenset()


class Write(Struct, frozen=True, omit_defaults=True):
    """One write to one table: an Interface, with a Mapping per entry of `values`.

    Its sources are `tables` and every table behind its values and conditions.
    """

    target: TableRef
    operation: WriteOperation
    values: dict[str, ColumnLineage] = {}  # by target field, in the order written
    conditions: frozenset[Condition] = frozenset()
    tables: frozenset[TableRef] = frozenset()
    name: str = ""  # what its author calls it, where that is not the job's name
    key: str = ""  # distinguishes the job's writes to one table; by default their content does
    line: int | None = None
    basis: LinkBasis = "code"
    stage: int = 0  # a job's writes of a lower stage end before those of a higher one begin
    location: str = ""  # by default its job's
    inserted_fields: frozenset[str] | None = None  # those in a MERGE's INSERT branch; None means `values`
    stars: tuple[StarCopy, ...] = ()  # `lineage.inference` adds their columns to `values`
    is_empty: bool = False  # it can move no row, so its sources give types but no links
    partition: str = ""  # the one that an insert exchanges or a delete drops
    scans: frozenset[TableScan] = frozenset()  # in its own statement, if that is SQL
    deletes_all_rows: bool = False
    is_dynamic: bool = False  # PL/SQL parses its text only at run time
    routine: str = ""  # the job that holds its statement, if this job only passes values to it
    flow_nodes: tuple[int, ...] = ()  # the indexes in its job's `flow` at which it runs
    requirement: Requirement | None = None  # to write any row; None if that is not known
    unnamed_fields: frozenset[FieldRef] = frozenset()  # used only through `*` or by position
    positional_values: tuple[ColumnLineage, ...] = ()  # in place of `values`, if the target has no definition
    configuration_tables: frozenset[TableRef] = frozenset()  # their rows give its text, and none of its data
    emptying_guards: frozenset[TableRef] = frozenset()  # of a replace: they decide if the target is emptied
    logic: tuple[RowLogic, ...] = ()  # alternatives; without any, its rows cannot be traced

    def get_requirement(self) -> Requirement:
        """If `requirement` is not known, any one source is assumed to suffice."""
        if self.requirement is not None:
            return self.requirement
        sources = (field.table for value in self.values.values() for field in value.sources)
        return require_any_table(self.tables.union(sources))


def iter_read_fields(write: Write) -> Iterator[FieldRef]:
    conditions = set(write.conditions)
    for value in write.values.values():
        yield from value.sources
        conditions |= value.conditions
    for condition in conditions:
        yield from condition.fields


class _FindingKey(Struct, frozen=True, kw_only=True):
    """The keyword-only fields of `Finding`. With its job they identify it, whatever the message says."""

    code: str  # the cause, more specific than the kind and never renamed: "unexpanded-star"
    subject: str  # the name or source text that the finding is about; "" for the job as a whole


class Finding(_FindingKey, frozen=True, omit_defaults=True):
    """Something that was not understood. No text of it holds a line number or a repository id."""

    kind: str  # a few words that many findings share: "dynamic SQL", "unresolved name"
    message: str
    remedy: str = ""
    hides: HiddenLinks = "fields"
    tables: frozenset[TableRef] = frozenset()  # those that it does or may touch
    location: str = ""  # by default its job's
    line: int | None = None
    ambiguous_field: FieldRef | None = None  # the finding is dropped if other code shows this field's owner


class Step(Struct, frozen=True, omit_defaults=True):
    name: str  # unique in its job
    kind: str  # "session", "command", "decision", ...
    runs: str = ""  # a job's id
    enabled: bool = True
    line: int | None = None  # of a call in code


class StepLink(Struct, frozen=True, omit_defaults=True):
    """Step `before` ends before step `after` begins. Steps that no links order run in parallel."""

    before: str
    after: str
    on: Literal["success", "failure", "always"] = "success"
    condition: str = ""


class Job(Struct, frozen=True, omit_defaults=True):
    """A design object that writes tables or runs other jobs."""

    id: str  # readable and stable: "odi:SALES/Staging/Load orders", "oracle:DW.PKG_LOAD.RUN"
    name: str
    kind: str  # "mapping", "session", "workflow", "procedure", "view", ...
    tool: str
    location: str = ""  # a file, or a path in a repository
    line: int | None = None
    comment: str = ""
    global_id: str = ""  # copies share this, or else their id; the newest `changed` wins whole
    changed: str = ""
    writes: tuple[Write, ...] = ()
    calls: tuple[str, ...] = ()  # ids of jobs
    steps: tuple[Step, ...] = ()
    links: tuple[StepLink, ...] = ()
    findings: tuple[Finding, ...] = ()
    # What a command needs to start it: {"folder", "workflow"}, {"scenario", "version"} or {"routine"}.
    start: dict[str, str] = {}
    assumed_start: dict[str, str] = {}  # the same by the tool's naming convention, if `start` is empty
    is_database_code: bool = False  # without `start`, only its caller can run it
    scheduled: bool = False  # a timer or an event starts it: an enabled scheduler job, a trigger
    fired_by: TableRef | None = None  # a trigger's table
    fired_on: str = ""  # and its events
    flow: ControlFlow = ()  # if empty, the stages of its writes or its steps give the order
    is_superseded: bool = False  # a script used this definition and then replaced it, so its writes stay
    queries: frozenset[TableScan] = frozenset()  # what a tool selects, whether or not it reaches a write
    package: str = ""  # the id of a routine's package
    is_private: bool = False  # a routine that its package's specification does not declare
    profile: JobProfile = JobProfile()


class JobRun(Struct, frozen=True, omit_defaults=True):
    """One execution of a job, from its tool's log."""

    job: str
    key: str  # unique among the job's runs
    started: str
    ended: str = ""
    status: Literal["succeeded", "failed", "running"] = "succeeded"
    cpu_seconds: float | None = None
    rows: int | None = None
    code: str = ""
    message: str = ""
    batch: str = ""  # the run of the workflow, load plan or chain that it was part of


class SheetEntry(Struct, frozen=True, omit_defaults=True):
    """A row of a user-maintained sheet. Its names stay as typed until the graph is assembled."""

    kind: SheetKind
    cells: dict[str, str]  # by column; none is empty
    source: str = ""
    location: str = ""  # its file and tab
    line: int | None = None
    title: str = ""  # its tab's name, or else its file's
    query: Write | None = None  # what a report's SQL reads
    findings: tuple[Finding, ...] = ()  # of that SQL

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


class GuessedInput(NamedTuple):
    """A document whose text was decoded with a guessed encoding."""

    location: str
    encodings: dict[str, str]  # by file name
    words: set[str]  # its non-ASCII words, in upper case


class AnalysisResult(Struct, omit_defaults=True):
    jobs: list[Job] = []
    tables: list[TableDefinition] = []  # those that only tracing reveals; others are declared to the catalog
    findings: list[Finding] = []  # those that belong to no job
    runs: list[JobRun] = []
    entries: list[SheetEntry] = []
    guessed_inputs: list[GuessedInput] = []
    table_uses: list[TableUse] = []
    named_fields: list[FieldRef] = []  # of undefined tables, including those that fill nothing
    unqualified_ids: list[str] = []  # of the undefined tables that code names without their schema
