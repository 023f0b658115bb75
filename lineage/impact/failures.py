"""What else fails when a statement no longer runs. `check` and `change-impact` both traverse this graph."""

from collections import defaultdict
from collections.abc import Collection

from lineage.graphs import find_reachable, group_pairs
from lineage.precomputed.frames import iter_endpoints
from lineage.precomputed.slices import add_slices
from lineage.snapshot import Snapshot, iter_rows

_VIEW_KINDS = ("view", "data set")
_DEFINING_OPERATIONS = ("view", "create")


def format_citations(snapshot: Snapshot, label: str = "Interface") -> dict[str, str]:
    """Return where each interface or job is defined, by id."""
    return {
        node_id: f"{location or node_id}{f':{line}' if line else ''} ({name})"
        for node_id, name, location, line in iter_rows(snapshot[label], "id", "name", "location", "line")
    }


class FailureGraph:
    """A unit is what fails as a whole: a job, a package, or an interface alone.

    A script goes on to its next statement, and a statement that configuration rows give is a load of its own.
    Static SQL that does not compile invalidates its package body, which fails all its routines. A unit's
    other writes to control tables do not count, or every failure would reach all readers of the log.
    An invalid view or data set fails its users, whereas a table whose load fails can still be read.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        """`snapshot` must have its slices."""
        tables = list(iter_rows(snapshot["Table"], "id", "base_id", "kind", "role"))
        self.base_ids = {table: base_id or table for table, base_id, _, _ in tables}
        self.targets = dict(iter_endpoints(snapshot["Interface-FILLS-Table"]))
        self.run_units: dict[str, str] = {}  # by interface, the unit that fails if it raises an error
        self.compile_units: dict[str, str] = {}  # the same, if it does not compile
        self.unit_tables: dict[str, set[str]] = defaultdict(set)  # the tables that a unit leaves unloaded
        self.unit_views: dict[str, set[str]] = defaultdict(set)  # the views that it leaves invalid
        self.definitions: dict[str, str] = {}  # by interface, the view or table that it creates
        views = {table for table, _, kind, _ in tables if kind in _VIEW_KINDS}
        self._add_units(snapshot, views, {table for table, _, _, role in tables if role == "control"} - views)
        writes = ((table, item) for item, table in self.targets.items() if item not in self.definitions)
        uses = (*iter_endpoints(snapshot["Table-USED_IN-Interface"]), *writes)
        pairs = dict.fromkeys((self.base_ids.get(table, table), item) for table, item in uses)
        # By table, the interfaces that read or write it, except those that define it.
        self.users = group_pairs(pair for pair in pairs if self.definitions.get(pair[1]) != pair[0])

    def _add_units(self, snapshot: Snapshot, views: set[str], controls: set[str]) -> None:
        scripts = {job for job, kind in iter_rows(snapshot["Job"], "id", "kind") if kind == "script"}
        memberships = iter_endpoints(snapshot["Interface-BELONGS_TO-Job"])
        jobs = {interface: job for interface, job in memberships if job not in scripts}
        rows = iter_rows(snapshot["Interface"], "id", "operation", "configured", "package", "static")
        for interface, operation, is_configured, package, is_static in rows:
            job = jobs.get(interface)
            unit = self.run_units[interface] = job if job and not is_configured else interface
            self.compile_units[interface] = package if is_static else unit
            if not (target := self.targets.get(interface)):
                continue
            if operation in _DEFINING_OPERATIONS:
                self.definitions[interface] = self.base_ids.get(target, target)
            if target not in controls:
                for owner in filter(None, {unit, job, package}):
                    self.unit_tables[owner].add(target)
                    if target in views:
                        self.unit_views[owner].add(self.base_ids[target])


class FailureAnalyzer:
    def __init__(self, snapshot: Snapshot) -> None:
        sliced = add_slices(snapshot)
        graph = self._graph = FailureGraph(sliced)
        reads = iter_endpoints(sliced["Table-USED_IN-Interface"])
        self._readers = group_pairs((table, graph.targets[interface]) for table, interface in reads)

    def compute_severities(self, failing_ids: Collection[str], *, compiles: bool = False) -> dict[str, str]:
        """Return "fails" or "stale" by table id, given the ids of the interfaces or jobs that fail.

        With `compiles`, they fail only when they run.
        """
        graph = self._graph
        first_units = graph.run_units if compiles else graph.compile_units
        interfaces = set(failing_ids)

        def list_invalidated_units(unit: str) -> list[str]:
            users = [item for view in graph.unit_views.get(unit, ()) for item in graph.users.get(view, ())]
            interfaces.update(users)
            return [graph.compile_units[interface] for interface in users]

        units = find_reachable((first_units.get(item, item) for item in failing_ids), list_invalidated_units)
        failed = [graph.targets[interface] for interface in interfaces if interface in graph.targets]
        failed += (table for unit in units for table in graph.unit_tables.get(unit, ()))
        return {
            graph.base_ids[table]: severity
            for severity, tables in (("stale", find_reachable(failed, self._readers.get)), ("fails", failed))
            for table in tables
        }
