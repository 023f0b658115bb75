"""Computes each routine's summary once; mutually recursive routines iterate to a fixpoint."""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from lineage.analysis import Finding
from lineage.catalog import Catalog, CatalogKey
from lineage.identity import Namespace, TableRef
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.abstract_values.templates import Templates
from lineage.plsql.program_index.effects import Summary
from lineage.plsql.program_index.registry import UnitRegistry
from lineage.plsql.program_index.scopes import PlsqlUnit, Subprogram, Variable
from lineage.plsql.program_index.summary_codec import SummaryCodec
from lineage.plsql.program_index.text_inputs import TextInputs

MAX_ROUNDS = 8
_ROUND_LIMIT = Finding(
    "limit",
    f"Values are followed through {MAX_ROUNDS + 1} passes over routines that call each other only.",
    code="recursion-pass-limit",
    subject="",
)
MAX_TEMPLATE_CALL_DEPTH = 6  # calls through which a template propagates to dynamic SQL
_MAX_STORED_CALLS = 100  # the summary of a larger driver is slow to encode, and almost any edit outdates it
_MAX_STACK_DEPTH = 200  # Python frames


class SummaryRequest(NamedTuple):
    subprogram: Subprogram
    # A routine that builds SQL from its inputs is traced again for each set of known templates.
    known_templates: frozenset[tuple[TableRef, Templates]] = frozenset()
    depth: int = 0  # depth of such specialized calls
    invoker: Namespace | None = None  # the namespace for invoker's rights SQL


class _CompletedSummary(NamedTuple):
    summary: Summary
    keys: set[CatalogKey]
    height: int = 0  # levels of specialized calls below it


@dataclass
class _PendingSummary:
    request: SummaryRequest
    low_link: int  # the lowest stack index reached by a recursive call
    keys: set[CatalogKey] = field(default_factory=set)
    members: list[SummaryRequest] = field(default_factory=list)  # other routines of the cycle
    has_changed: bool = False
    round_count: int = 0
    height: int = 0


class _StackUnwind(BaseException):
    """Unwinds the Python stack so that call chains have no length limit. Callers are retraced."""


class ProgramIndex(UnitRegistry):
    def __init__(self, catalog: Catalog, trace: Callable[[ProgramIndex, SummaryRequest], Summary]) -> None:
        super().__init__(catalog)
        self.resolving: set[Hashable] = set()  # types being resolved
        self.text_inputs: TextInputs | None = None  # set by `find_text_inputs` only
        # Set by `find_variable_flows` only. It also receives the arguments of calls.
        self.on_assignment: Callable[[Variable, AbstractValue], None] | None = None
        self.base: ProgramIndex | None = None  # the index of `catalog.base`
        self._trace = trace
        self._completed: dict[SummaryRequest, _CompletedSummary] = {}
        self._stack: list[_PendingSummary] = []
        self._pending_indexes: dict[SummaryRequest, int] = {}
        self._provisional_summaries: dict[SummaryRequest, Summary] = {}
        self._cycle_members: set[SummaryRequest] = set()
        self._requests_by_unit: dict[PlsqlUnit, list[SummaryRequest]] = defaultdict(list)
        self._discarded_units: set[PlsqlUnit] = set()
        self._codec = SummaryCodec(self)

    def get_summary(self, request: SummaryRequest) -> Summary:
        if request not in self._completed and request not in self._pending_indexes:
            self._requests_by_unit[request.subprogram.outer.unit].append(request)
            self._load_summary(request)
        while request not in self._completed:
            if request in self._pending_indexes:
                caller = self._stack[-1]
                caller.low_link = min(caller.low_link, self._pending_indexes[request])
                return self._provisional_summaries.get(request, Summary()).to_provisional()
            self._push_request(request)
            if len(self._stack) == 1:
                self._finish_all_summaries()
            elif _is_stack_deep():
                raise _StackUnwind
            else:
                self._finish_top_summary()
        summary, keys, height = self._completed[request]
        if request.depth and self._stack:
            self._stack[-1].height = max(self._stack[-1].height, height + 1)
        self.catalog.add_dependencies(keys)
        return summary

    def is_recursive_call(self, caller: Subprogram, callee: Subprogram) -> bool:
        request = SummaryRequest(callee)
        return request in self._pending_indexes or {request, SummaryRequest(caller)} <= self._cycle_members

    def store_summary(self, subprogram: Subprogram) -> None:
        """Add the generic summary of `subprogram`, which must be complete, to the result cache."""
        request = SummaryRequest(subprogram)
        # A cycle's members are computed together, so none of them is loaded alone.
        if (content := self._get_cache_content(request)) and request not in self._cycle_members:
            summary, keys, _ = self._completed[request]
            if len(summary.calls) <= _MAX_STORED_CALLS and (packed := self._codec.encode_summary(summary)):
                self.catalog.result_cache.add_result(self.catalog, content, packed, keys)

    def discard_summaries(self, unit: PlsqlUnit) -> None:
        """Have the routines of `unit` traced again, for the side effects of tracing."""
        if unit not in self._discarded_units:
            self._discarded_units.add(unit)
            for request in self._requests_by_unit.pop(unit, ()):
                self._completed.pop(request, None)

    def _load_summary(self, request: SummaryRequest) -> None:
        if content := self._get_cache_content(request):
            with self.catalog.track_dependencies() as keys:
                packed = self.catalog.result_cache.find_result(self.catalog, content)
            if packed and (summary := self._codec.decode_summary(packed)):
                self._completed[request] = _CompletedSummary(summary, keys)

    def _get_cache_content(self, request: SummaryRequest) -> object:
        """Return what identifies `request` across runs, or None if its summary is never stored."""
        subprogram = request.subprogram
        # A local view's tables change while it is open, and a probe needs the side effects of tracing.
        if self.base or not subprogram.job or request != SummaryRequest(subprogram):
            return None
        unit = subprogram.outer.unit
        if unit.kind == "trigger" or unit in self._discarded_units:
            return None
        return unit.digest, unit.routine_indexes.get(subprogram)

    def _push_request(self, request: SummaryRequest, round_count: int = 0) -> None:
        self._pending_indexes[request] = len(self._stack)
        self._stack.append(_PendingSummary(request, sys.maxsize, round_count=round_count))

    def _finish_all_summaries(self) -> None:
        try:
            while self._stack:
                try:
                    self._finish_top_summary()
                except _StackUnwind:
                    continue
        finally:
            self._stack.clear()
            self._pending_indexes.clear()
            self._provisional_summaries.clear()

    def _finish_top_summary(self) -> None:
        stack_index = len(self._stack) - 1
        while len(self._stack) > stack_index:
            pending = self._stack[stack_index]
            with self.catalog.track_dependencies() as keys:
                summary = self._trace(self, pending.request)
            pending.keys |= keys
            if pending.low_link <= stack_index:
                earlier = self._provisional_summaries.get(pending.request)
                pending.has_changed |= earlier is None or summary.has_changed_from(earlier)
            self._provisional_summaries[pending.request] = summary
            self._stack.pop()
            if pending.low_link < stack_index:
                self._merge_into_caller(pending)
            else:
                self._end_round(pending)

    def _merge_into_caller(self, pending: _PendingSummary) -> None:
        caller = self._stack[-1]
        for member in (pending.request, *pending.members):
            self._pending_indexes[member] = pending.low_link
            caller.members.append(member)
        caller.low_link = min(caller.low_link, pending.low_link)
        caller.keys |= pending.keys
        caller.has_changed |= pending.has_changed

    def _end_round(self, head: _PendingSummary) -> None:
        cycle = [head.request, *head.members]
        for member in cycle:
            del self._pending_indexes[member]
        if not head.has_changed or head.round_count >= MAX_ROUNDS:
            for member in cycle if head.has_changed else ():
                summary = self._provisional_summaries[member]
                self._provisional_summaries[member] = replace(
                    summary, findings=(*summary.findings, _ROUND_LIMIT)
                )
            is_cyclic = head.low_link != sys.maxsize
            height = MAX_TEMPLATE_CALL_DEPTH if is_cyclic else head.height
            self._completed.update(
                (member, _CompletedSummary(self._provisional_summaries.pop(member), head.keys, height))
                for member in cycle
            )
            if is_cyclic:
                self._cycle_members.update(cycle)
            elif 0 < head.request.depth < MAX_TEMPLATE_CALL_DEPTH - height:
                self._share_between_depths(head.request)
            return
        # A cycle is always entered at the same routine, whichever was called first.
        first = head.request if head.round_count else min(cycle, key=_get_sort_key)
        if first != head.request:
            for member in cycle:
                del self._provisional_summaries[member]
        self._push_request(first, head.round_count + 1)

    def _share_between_depths(self, request: SummaryRequest) -> None:
        """A specialized summary is the same at each depth at which no call below it reaches the limit."""
        completed = self._completed[request]
        for depth in range(1, MAX_TEMPLATE_CALL_DEPTH - completed.height):
            self._completed.setdefault(request._replace(depth=depth), completed)


def _get_sort_key(request: SummaryRequest) -> tuple[int, int, bool, str]:
    return request.depth, len(request.known_templates), not request.subprogram.job, request.subprogram.job


def _is_stack_deep() -> bool:
    try:
        sys._getframe(_MAX_STACK_DEPTH)
    except ValueError:
        return False
    return True
