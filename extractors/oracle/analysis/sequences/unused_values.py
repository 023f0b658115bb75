"""Finds the script arguments and DEFINE values that no input uses.

A script that is not among the inputs may use any of them as a password, so they are withheld from storage.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.analysis.sequences.binding import find_variable_names
from extractors.oracle.analysis.sequences.execution import run_scripts
from extractors.oracle.readers.script.variables import CONNECTED_USER
from extractors.raw_extract import RawExtract, compute_tables_digest, replace_rows
from lineage.graphs import find_reachable

_MAX_INHERITED_POSITION = 20

# An argument, as its caller's origin, the call's order and its position; a DEFINE has the position 0.
_ValueKey = tuple[str, int, int]
# A variable, as the origin of a script that reads it, and its name.
_VariableKey = tuple[str, str]


class ValueUsage:
    def __init__(self, scripts: Sequence[RawExtract]) -> None:
        self._scripts = scripts
        self._values = {script.origin: dict(_iter_values(script)) for script in scripts}

    @cached_property
    def _used(self) -> set[_ValueKey | _VariableKey]:
        return _find_used_values(self._scripts)

    def needs_withheld_value(self, origin: str) -> bool:
        values = self._values[origin].items()
        return any(value == rows.WITHHELD_VALUE and key in self._used for key, value in values)

    def withhold_unused_values(self, script: RawExtract) -> RawExtract:
        unused = {
            key[1:]
            for key, value in self._values[script.origin].items()
            if value != rows.WITHHELD_VALUE and key not in self._used
        }
        if not unused:
            return script
        statements = [
            replace(
                row,
                arguments=" ".join(
                    rows.WITHHELD_VALUE if (row.order, position) in unused else value
                    for position, value in enumerate(row.arguments.split(), 1)
                ),
            )
            for row in script.unpack_rows(rows.ScriptStatement)
        ]
        variables = [
            replace(row, value=rows.WITHHELD_VALUE) if (row.order, 0) in unused else row
            for row in script.unpack_rows(rows.ScriptVariable)
        ]
        script = replace_rows(
            replace_rows(script, rows.ScriptStatement, statements), rows.ScriptVariable, variables
        )
        # As if it had been read so: the digest must not depend on how many runs withheld its values.
        return replace(script, digest=compute_tables_digest(script.tables))


def _iter_values(script: RawExtract) -> Iterator[tuple[_ValueKey, str]]:
    for call in script.unpack_rows(rows.ScriptStatement):
        for position, value in enumerate(call.arguments.split(), 1):
            if value != rows.UNKNOWN_ARGUMENT:
                yield (script.origin, call.order, position), value
    for row in script.unpack_rows(rows.ScriptVariable):
        if row.value and row.name != CONNECTED_USER:
            yield (script.origin, row.order, 0), row.value


def _find_used_values(scripts: Sequence[RawExtract]) -> set[_ValueKey | _VariableKey]:
    """Search backwards from each variable in a statement, through the values that it may take."""
    executor = run_scripts(scripts)
    suppliers: dict[_ValueKey | _VariableKey, list[_ValueKey | _VariableKey]] = defaultdict(list)
    used: list[_ValueKey | _VariableKey] = []
    for script in scripts:
        origin, statements = script.origin, script.unpack_rows(rows.ScriptStatement)
        sequences = {f"sequence {segment.sequence}" for segment in executor.segments[origin]}
        variable_names = find_variable_names(script)
        for name in variable_names:
            suppliers[origin, name] += ((sequence, name) for sequence in sequences)
        for row in script.unpack_rows(rows.ScriptVariable):
            for sequence in sequences:
                suppliers[sequence, row.name].append((origin, row.order, 0))
        for key, value in _iter_values(script):
            suppliers[key] += ((origin, name) for name in re.findall(r"&(\w+)", value.upper()))
        for call in statements:
            count = len(call.arguments.split())
            for callee in executor.callees.get((origin, call.order), ()):
                for position in range(1, max(count, _MAX_INHERITED_POSITION) + 1):
                    # SQL*Plus keeps the caller's argument where a call passes none.
                    supplier = (
                        (origin, call.order, position) if position <= count else (origin, str(position))
                    )
                    suppliers[callee, str(position)].append(supplier)
        if variable_names:
            code = replace_rows(script, rows.ScriptStatement, [replace(r, arguments="") for r in statements])
            code = replace_rows(code, rows.ScriptVariable, [])
            used += ((origin, name) for name in find_variable_names(code))
    return set(find_reachable(used, suppliers.get))
