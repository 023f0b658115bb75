"""Gives a view of a shared table a slice for each set of the table's slices that loads read through it.

A copy of the view's Interface and Mappings, with `base_id`, fills each slice. The originals fill one more,
for the readers that get all writes.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from lineage.precomputed.frames import assign_string_columns, iter_endpoints
from lineage.snapshot import Snapshot, filter_rows, get_column_values, iter_rows

_COPIED_FRAMES = (
    *("Interface", "Interface-BELONGS_TO-Job", "Interface-RUN_BY-Job", "Interface-FILLS-Table"),
    *("Table-USED_IN-Interface", "Field-CONTROLS-Interface"),
    *("Mapping", "Mapping-BELONGS_TO-Interface", "Mapping-FILLS-Field"),
    *("Field-USED_IN-Mapping", "Field-CONTROLS-Mapping"),
)


def copy_view_interfaces(snapshot: Snapshot) -> Snapshot:
    """Return `snapshot` with the copies, and with `fills_slice` and `reads_slices` set for the views."""
    tables, interfaces = snapshot["Table"], snapshot["Interface"]
    restricted = interfaces[interfaces["reads_slices"].notna()]
    if restricted.empty:
        return snapshot
    slicer = _ViewSlicer(snapshot, dict(iter_rows(tables[tables["role"].notna()], "id", "role")))
    for interface, name, operation, text in iter_rows(restricted, "id", "name", "operation", "reads_slices"):
        if operation != "view":
            slicer.restrict_reader(interface, interface, name, text.split("\n"))
    if not slicer.suffixes:
        return snapshot
    copies = {i: [i + suffix for suffix in suffixes] for i, suffixes in slicer.suffixes.items()}
    owned = filter_rows(snapshot["Mapping-BELONGS_TO-Interface"], "end", list(copies))
    copies |= {m: [copy + m[len(i) :] for copy in copies[i]] for m, i in iter_endpoints(owned)}
    copied = snapshot | {frame: _append_copies(frame, snapshot[frame], copies) for frame in _COPIED_FRAMES}
    marks = list(iter_rows(copied["Interface"], "id", "fills_slice", "reads_slices"))
    copied["Interface"] = assign_string_columns(
        copied["Interface"],
        fills_slice=[slicer.filled_slices.get(interface, filled) for interface, filled, _ in marks],
        reads_slices=[slicer.read_slices.get(interface, read) for interface, _, read in marks],
    )
    return copied


class _ViewSlicer:
    def __init__(self, snapshot: Snapshot, roles: Mapping[str, str]) -> None:
        self._roles = roles
        self.suffixes: dict[str, list[str]] = defaultdict(list)  # of the ids of each interface's copies
        self.filled_slices: dict[str, str] = {}
        self.read_slices: dict[str, str] = {}
        self._slice_ids: dict[tuple[str, tuple[str, ...]], str] = {}
        self._name_counts: Counter[tuple[str, str]] = Counter()
        self._sources: dict[str, list[str]] = defaultdict(list)
        for table, interface in iter_endpoints(snapshot["Table-USED_IN-Interface"]):
            self._sources[interface].append(table)
        targets = dict(iter_endpoints(snapshot["Interface-FILLS-Table"]))
        self._base_ids = {table: table for table in roles}
        self._definitions: dict[str, list[str]] = defaultdict(list)  # by view, its interfaces
        other_targets = set()
        for interface, operation, filled in iter_rows(
            snapshot["Interface"], "id", "operation", "fills_slice"
        ):
            if filled and targets[interface] in self._base_ids:
                self._base_ids[filled] = targets[interface]
            if operation == "view" and not filled:
                self._definitions[targets[interface]].append(interface)
            else:
                other_targets.add(targets[interface])
        for table in other_targets:
            self._definitions.pop(table, None)
        self._upstream_tables: dict[str, set[str]] = {}

    def restrict_reader(self, reader: str, original: str, name: str, listed: Sequence[str]) -> None:
        """Let `reader` read only the slices `listed`, also through the views that `original` reads."""
        view_entries: list[str] = []
        for view in sorted(self._definitions.keys() & self._sources[original]):
            # The key by which a load reads a control table says nothing about the rows of its views.
            upstream = self._find_upstream_tables(view).difference(
                table for table in self._sources[reader] if self._roles.get(table) == "control"
            )
            if entries := tuple(entry for entry in listed if self._base_ids.get(entry) in upstream):
                view_entries += (view, self._get_slice(view, entries, name))
        self.read_slices[reader] = "\n".join((*listed, *view_entries))

    def _get_slice(self, view: str, entries: tuple[str, ...], name: str) -> str:
        if (view, entries) not in self._slice_ids:
            self._name_counts[view, name] += 1
            count = self._name_counts[view, name]
            suffix = f" [{name}]" + f" #{count}" * (count > 1)
            self._slice_ids[view, entries] = view + suffix
            for interface in self._definitions[view]:
                self.suffixes[interface].append(suffix)
                self.filled_slices |= {interface: f"{view} [*]", interface + suffix: view + suffix}
                self.restrict_reader(interface + suffix, interface, name, entries)
        return self._slice_ids[view, entries]

    def _find_upstream_tables(self, view: str) -> set[str]:
        """Return what `view` reads, directly or through other views."""
        if view not in self._upstream_tables:
            queue = list(found := {view})
            for table in queue:
                sources = {
                    s for interface in self._definitions.get(table, ()) for s in self._sources[interface]
                }
                queue += sources - found
                found |= sources
            self._upstream_tables[view] = found
        return self._upstream_tables[view]


def _append_copies(frame: str, rows: pd.DataFrame, copies: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """Append each row that has a key of `copies` once per copy. All its keys have equally many."""
    labels = (
        dict(zip(("start", "end"), frame.split("-")[::2], strict=True)) if "-" in frame else {"id": frame}
    )
    columns = [column for column, label in labels.items() if label in ("Interface", "Mapping")]
    originals = filter_rows(rows, columns[0], list(copies))
    ids = {column: get_column_values(originals, column) for column in columns}
    repeated = originals.iloc[[row for row, key in enumerate(ids[columns[0]]) for _ in copies[key]]]
    values = {column: [copy for key in keys for copy in copies[key]] for column, keys in ids.items()}
    if "id" in values:
        values["base_id"] = get_column_values(repeated, "id")
    return pd.concat([rows, assign_string_columns(repeated, **values)], ignore_index=True)
