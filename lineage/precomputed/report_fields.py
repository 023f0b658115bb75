"""Links each report to the nearest fields behind it that are in neither a data set nor another report."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import pandas as pd

from lineage.graphs import find_reachable
from lineage.snapshot import Snapshot, build_frame, filter_rows, get_column_values, iter_rows

_FRAME = "Field-REPORTED_IN-Table"
_PATH_SEPARATOR = " / "


def derive_report_fields(snapshot: Snapshot) -> Snapshot:
    tables = filter_rows(snapshot["Table"], "kind", ["report", "data set"])
    reports = dict(iter_rows(filter_rows(tables, "kind", ["report"]), "id", "name"))
    rows = set(_BiGraph(snapshot, get_column_values(tables, "id")).iter_uses(reports)) if reports else set()
    records: list[dict[str, object]] = [
        {"start": field, "end": report, "item": item, "used_as": used_as}
        for field, report, item, used_as in sorted(rows)
        if used_as == "value" or (field, report, item, "value") not in rows
    ]
    return {_FRAME: build_frame(_FRAME, records)}


class _BiGraph:
    """The interfaces and mappings that fill reports and data sets."""

    def __init__(self, snapshot: Snapshot, tables: Collection[str]) -> None:
        self._interfaces = _group_starts(snapshot["Interface-FILLS-Table"], tables)
        interfaces = [interface for group in self._interfaces.values() for interface in group]
        self._interface_mappings = _group_starts(snapshot["Mapping-BELONGS_TO-Interface"], interfaces)
        self._owners = {item: owner for owner, group in self._interface_mappings.items() for item in group}
        mappings = list(self._owners)
        self._fields = set(get_column_values(filter_rows(snapshot["Field"], "table_id", tables), "id"))
        self._field_mappings = _group_starts(snapshot["Mapping-FILLS-Field"], list(self._fields))
        self._sources = _group_starts(snapshot["Field-USED_IN-Mapping"], mappings)
        self._controls = _group_starts(snapshot["Field-CONTROLS-Mapping"], mappings)
        self._controls |= _group_starts(snapshot["Field-CONTROLS-Interface"], interfaces)
        self._source_tables = _group_starts(snapshot["Table-USED_IN-Interface"], interfaces)
        self._names = dict(iter_rows(filter_rows(snapshot["Interface"], "id", interfaces), "id", "name"))
        self._names |= iter_rows(filter_rows(snapshot["Mapping"], "id", mappings), "id", "name")

    def iter_uses(self, reports: dict[str, str]) -> Iterator[tuple[str, str, str, str]]:
        """Yield (field id, report id, item, used_as), given the reports' names by id."""
        for report, report_name in reports.items():
            for interface in self._interfaces[report]:
                # An item that only counts rows reaches its data set through no field.
                row_steps = {interface}.union(
                    *map(self._interfaces.__getitem__, self._source_tables[interface])
                )
                for mapping in self._interface_mappings[interface]:
                    values, steps = self._find_upstream_fields({mapping}, follows_controls=False)
                    yield from ((field, report, self._names[mapping], "value") for field in values)
                    filters, steps = self._find_upstream_fields(steps, follows_controls=True)
                    yield from ((field, report, self._names[mapping], "filter") for field in filters)
                    row_steps.update(map(self._owners.__getitem__, steps))
                item = self._names[interface].removeprefix(report_name + _PATH_SEPARATOR)
                yield from ((field, report, item, "filter") for field in self._find_row_filters(row_steps))

    def _find_row_filters(self, interfaces: set[str]) -> set[str]:
        fields: set[str] = set()
        visited: set[str] = set()
        while interfaces:
            visited |= interfaces
            filters, steps = self._find_upstream_fields(interfaces, follows_controls=True)
            fields |= filters
            interfaces = {self._owners.get(step, step) for step in steps} - visited
        return fields

    def _find_upstream_fields(self, start: set[str], *, follows_controls: bool) -> tuple[set[str], set[str]]:
        """Return the nearest database fields behind the steps `start`, and the steps on the way."""
        fields = set()

        def iter_earlier_steps(step: str) -> Iterator[str]:
            for field in self._sources[step] + (self._controls[step] if follows_controls else []):
                if field in self._fields:
                    yield from self._field_mappings[field]
                else:
                    fields.add(field)

        return fields, set(find_reachable(start, iter_earlier_steps))


def _group_starts(relationships: pd.DataFrame, ends: Collection[str]) -> dict[str, list[str]]:
    starts = defaultdict(list)
    for start, end in iter_rows(filter_rows(relationships, "end", ends), "start", "end"):
        starts[end].append(start)
    return starts
