"""The part of a snapshot that load order needs, as plain objects."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from lineage.snapshot import Snapshot, iter_rows

FRAMES = (
    *("Table", "Job", "Interface", "Step", "Run", "Finding"),
    *("Interface-BELONGS_TO-Job", "Interface-FILLS-Table", "Table-USED_IN-Interface"),
    *("Step-BELONGS_TO-Job", "Step-RUNS-Job", "Step-PRECEDES-Step", "Job-CALLS-Job"),
    *("Table-REFERENCES-Table", "Table-FIRES-Job", "Run-BELONGS_TO-Job", "Finding-ABOUT-Job"),
    *("Mapping-BELONGS_TO-Interface", "Mapping-FILLS-Field", "Field-USED_IN-Mapping"),
    *("Field-CONTROLS-Mapping", "Field-CONTROLS-Interface"),
)


class JobWrite(NamedTuple):
    interface: str
    target: str
    operation: str
    stage: int
    sources: list[str]
    line: int | None


@dataclass(slots=True, eq=False)
class JobStep:
    name: str
    kind: str
    enabled: bool
    line: int | None
    runs: JobNode | None = None
    links: list[Link] = field(default_factory=list)  # outgoing


class Link(NamedTuple):
    to: JobStep
    outcome: str
    condition: str


@dataclass(slots=True, eq=False)
class JobNode:
    id: str
    name: str
    kind: str
    tool: str
    source: str
    start_with: str
    assumed_start_with: str
    is_database_code: bool
    scheduled: bool
    has_unknown_tables: bool  # its lineage may omit tables
    has_unknown_fields: bool  # its lineage may omit tables or fields
    label: str = ""  # its name or, if another load has that name too, its id
    writes: list[JobWrite] = field(default_factory=list)
    steps: list[JobStep] = field(default_factory=list)
    calls: list[JobNode] = field(default_factory=list)


class JobGraph:
    def __init__(self, snapshot: Snapshot) -> None:
        self.jobs = _read_jobs(snapshot)
        self.views: dict[str, list[str]] = defaultdict(list)  # source tables by view
        self.parents: dict[str, list[str]] = defaultdict(list)  # by foreign key
        self.triggers: dict[str, list[tuple[JobNode, str]]] = defaultdict(list)  # with their events
        self.table_names: dict[str, str] = dict(iter_rows(snapshot["Table"], "id", "name"))
        roles = list(iter_rows(snapshot["Table"], "id", "role", "role_evidence"))
        self.control_tables: set[str] = {table for table, role, _ in roles if role == "control"}
        # Configured as data: only these have evidence, and no control role.
        self.data_tables: set[str] = {table for table, _, text in roles if text} - self.control_tables
        self._add_writes(snapshot)
        self._add_steps(snapshot)
        name_counts = Counter(job.name for job in self.jobs.values() if job.writes)
        for job in self.jobs.values():
            job.label = job.id if job.writes and name_counts[job.name] > 1 else job.name
        for caller, callee in iter_rows(snapshot["Job-CALLS-Job"], "start", "end"):
            self.jobs[caller].calls.append(self.jobs[callee])
        for child, parent in sorted(set(iter_rows(snapshot["Table-REFERENCES-Table"], "start", "end"))):
            self.parents[child].append(parent)
        for table, trigger, events in iter_rows(snapshot["Table-FIRES-Job"], "start", "end", "events"):
            self.triggers[table].append((self.jobs[trigger], events or "insert update delete"))

    def _add_writes(self, snapshot: Snapshot) -> None:
        owners = dict(iter_rows(snapshot["Interface-BELONGS_TO-Job"], "start", "end"))
        targets = dict(iter_rows(snapshot["Interface-FILLS-Table"], "start", "end"))
        sources = defaultdict(list)
        for table, interface in iter_rows(snapshot["Table-USED_IN-Interface"], "start", "end"):
            sources[interface].append(table)
        interfaces = sorted(iter_rows(snapshot["Interface"], "id", "operation", "stage", "basis", "line"))
        views = {targets[interface] for interface, operation, *_ in interfaces if operation == "view"}
        for interface, operation, stage, basis, line in interfaces:
            owner = self.jobs[owners[interface]]
            # A manual link into a view defines a source of that view.
            if operation == "view" or (basis == "manual" and targets[interface] in views):
                self.views[targets[interface]] += sources[interface]
            elif basis == "dependency" and owner.kind != "materialized view":
                owner.has_unknown_tables = (
                    True  # dictionary dependencies do not distinguish reads from writes
                )
            else:
                write = JobWrite(
                    interface, targets[interface], operation, stage or 0, sources[interface], line
                )
                owner.writes.append(write)

    def _add_steps(self, snapshot: Snapshot) -> None:
        steps = {
            step: JobStep(name, kind or "", enabled is not False, line)
            for step, name, kind, enabled, line in iter_rows(
                snapshot["Step"], "id", "name", "kind", "enabled", "line"
            )
        }
        for step, owner in iter_rows(snapshot["Step-BELONGS_TO-Job"], "start", "end"):
            self.jobs[owner].steps.append(steps[step])
        for step, job in iter_rows(snapshot["Step-RUNS-Job"], "start", "end"):
            steps[step].runs = self.jobs[job]
        links = iter_rows(snapshot["Step-PRECEDES-Step"], "start", "end", "outcome", "condition")
        for from_step, to_step, outcome, condition in links:
            steps[from_step].links.append(Link(steps[to_step], outcome, condition or ""))


def _read_jobs(snapshot: Snapshot) -> dict[str, JobNode]:
    hides = dict(iter_rows(snapshot["Finding"], "id", "hides"))
    hidden_lineage = {
        (job, hides[finding]) for finding, job in iter_rows(snapshot["Finding-ABOUT-Job"], "start", "end")
    }
    columns = (
        "id",
        "declared",
        "scheduled",
        "is_database_code",
        "name",
        "kind",
        "tool",
        "source",
        "start_with",
        "assumed_start_with",
    )
    jobs = {}
    for job, declared, scheduled, is_database_code, *texts in sorted(iter_rows(snapshot["Job"], *columns)):
        name, kind, tool, source, start_with, assumed_start_with = (text or "" for text in texts)
        has_unknown_tables = (job, "tables") in hidden_lineage or declared is False
        has_unknown_fields = has_unknown_tables or (job, "fields") in hidden_lineage
        jobs[job] = JobNode(
            job,
            name,
            kind,
            tool,
            source,
            start_with,
            assumed_start_with,
            bool(is_database_code),
            bool(scheduled),
            has_unknown_tables,
            has_unknown_fields,
        )
    return jobs
