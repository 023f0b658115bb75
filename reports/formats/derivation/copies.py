"""The plain copies and constants of a derivation, as chains."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from reports.formats.derivation.steps import FlowStep

_MAX_INLINE_CONSTANT_LENGTH = 60


class CopyLink(NamedTuple):
    step: FlowStep
    source: str  # empty for a constant

    def format_citation(self) -> str:
        # A repository path names its interface, but an export file may hold many.
        step = self.step
        is_script = all(location.rpartition(":")[2].isdigit() for location in step.locations)
        notes = [*([] if is_script and step.locations else [step.interface]), *step.locations]
        return ", ".join(notes + [step.kind] * (step.kind in ("inferred", "assumed")))


def is_plain_copy(step: FlowStep) -> bool:
    if step.mapping_kind == "constant":
        is_short = len(step.expression) <= _MAX_INLINE_CONSTANT_LENGTH and "\n" not in step.expression
        return is_short and step.kind != "assumed"
    return step.mapping_kind == "identity" and bool(step.sources)


class CopyIndex:
    """A chain ends at `head_ids`, and at any field with several inputs or several readers."""

    def __init__(self, steps: list[FlowStep], head_ids: Collection[str]) -> None:
        self.links: dict[str, list[CopyLink]] = defaultdict(list)
        for step in filter(is_plain_copy, steps):
            self.links[step.field_id] += [CopyLink(step, source) for source in step.sources or [""]]
        self._reader_counts = Counter(source for step in steps for source in step.sources)
        self._head_ids = head_ids

    def iter_chains(self) -> Iterator[list[CopyLink]]:
        visited: set[str] = set()
        for field in sorted(self.links, key=self._is_inner_field):  # a loop of copies has no head
            if field in visited:
                continue
            visited.add(field)
            for link in self.links[field]:
                chain = [link]
                while (source := chain[-1].source) not in visited and self._is_inner_field(source):
                    visited.add(source)
                    chain += self.links[source]
                yield chain

    def _is_inner_field(self, field: str) -> bool:
        has_one_input = len(self.links.get(field, ())) == 1
        return has_one_input and self._reader_counts[field] == 1 and field not in self._head_ids
