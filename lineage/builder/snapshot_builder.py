"""Accumulates the rows of a snapshot."""

from collections import Counter, defaultdict

import pyarrow as pa

from lineage.builder.fields import FieldFrameBuilder
from lineage.builder.mappings import MappingFrameBuilder
from lineage.model import FRAMES
from lineage.snapshot import Snapshot, build_frame, from_arrow

_CONTROL_COLUMNS = ("start", "end", "role", "expression")


class SnapshotBuilder(dict[str, list[dict[str, object]]]):
    """Rows by frame. Fields, mappings and controls are numerous, so they are kept more compactly."""

    def __init__(self) -> None:
        super().__init__({frame: [] for frame in FRAMES})
        self.fields = FieldFrameBuilder()
        self.mappings = MappingFrameBuilder()
        # By frame: the field, what it controls, its role and the expression.
        self.controls: dict[str, list[tuple[str, str, str, str]]] = defaultdict(list)
        self._id_counts: Counter[tuple[str, str]] = Counter()

    def add_relationship(self, frame: str, start: str, end: str, **properties: object) -> None:
        self[frame].append({"start": start, "end": end, **properties})

    def allocate_id(self, label: str, base_id: str) -> str:
        """Return `base_id`, with a sequence number appended if it is already allocated."""
        self._id_counts[label, base_id] += 1
        count = self._id_counts[label, base_id]
        return base_id if count == 1 else self.allocate_id(label, f"{base_id} #{count}")

    def build_snapshot(self) -> Snapshot:
        snapshot = {frame: build_frame(frame, self.pop(frame)) for frame in FRAMES}
        for frame, rows in self.controls.items():
            columns = {
                name: pa.array([row[index] for row in rows], pa.string())
                for index, name in enumerate(_CONTROL_COLUMNS)
            }
            snapshot[frame] = from_arrow(frame, pa.table(columns))
        return snapshot | self.fields.build_frames() | self.mappings.build_frames()
