"""Derivation steps that reuse their last output while their inputs are unchanged."""

from collections.abc import Callable, Mapping
from functools import update_wrapper

import pandas as pd

from lineage.snapshot import Snapshot, are_columns_equal

ALL_COLUMNS = ""
# By frame, its column names separated by spaces, or ALL_COLUMNS.
type ColumnsByFrame = Mapping[str, str]


def select_frames(*frames: str) -> dict[str, str]:
    return dict.fromkeys(frames, ALL_COLUMNS)


TABLE_LINK_FRAMES = select_frames("Table-USED_IN-Interface", "Interface-FILLS-Table")
FIELD_LINK_FRAMES = select_frames("Field-USED_IN-Mapping", "Mapping-FILLS-Field")


class DerivationStep:
    """A function that returns the frames that it replaces, with the columns that it reads and writes.

    It receives only `inputs`, so an undeclared input raises KeyError instead of making its output stale.
    """

    def __init__(
        self, derive: Callable[[Snapshot], Snapshot], inputs: ColumnsByFrame, outputs: ColumnsByFrame
    ) -> None:
        self._derive = derive
        self._inputs = {frame: columns.split() for frame, columns in inputs.items()}
        self._outputs = {frame: columns.split() for frame, columns in outputs.items()}
        update_wrapper(self, derive)

    def __call__(self, snapshot: Snapshot, previous: Snapshot | None = None) -> Snapshot:
        """Return `snapshot` with the outputs. `previous` is one to which the same code applied this step."""
        if previous and self.has_same_inputs(snapshot, previous):
            return self.apply_outputs(snapshot, previous)
        return self.apply_outputs(snapshot, self.derive_outputs(snapshot))

    def apply_outputs(self, snapshot: Snapshot, derived: Snapshot) -> Snapshot:
        return snapshot | {
            frame: _copy_columns(derived[frame], snapshot[frame], columns) if columns else derived[frame]
            for frame, columns in self._outputs.items()
        }

    def has_same_inputs(self, snapshot: Snapshot, previous: Snapshot) -> bool:
        return all(
            are_columns_equal(snapshot[frame], previous[frame], columns or list(snapshot[frame].columns))
            for frame, columns in self._inputs.items()
        )

    def derive_outputs(self, snapshot: Snapshot) -> Snapshot:
        inputs = {
            frame: snapshot[frame][columns] if columns else snapshot[frame]
            for frame, columns in self._inputs.items()
        }
        derived = self._derive(inputs)
        for frame, rows in derived.items():
            columns = rows is not inputs.get(frame) and self._outputs[frame]
            if columns and (undeclared := set(rows.columns).difference(columns, self._inputs[frame])):
                raise KeyError(f"Undeclared output columns of {frame}: {sorted(undeclared)}")
        return {
            frame: derived[frame][columns] if columns else derived[frame]
            for frame, columns in self._outputs.items()
        }


def declare_step(
    *, inputs: ColumnsByFrame, outputs: ColumnsByFrame
) -> Callable[[Callable[[Snapshot], Snapshot]], DerivationStep]:
    """A frame that has columns in `outputs` must have `id` in `inputs`, and must keep its row order."""
    return lambda derive: DerivationStep(derive, inputs, outputs)


def _copy_columns(source: pd.DataFrame, target: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    return target.assign(**{column: source[column].array for column in columns})
