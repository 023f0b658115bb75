"""Lays out the steps of a derivation. What several steps have in common is written once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from lineage.graphs import find_reachable, group_pairs
from reports.cells import format_single_line
from reports.formats.derivation.conditions import explain_aliases, select_conditions
from reports.formats.derivation.copies import CopyIndex, CopyLink, is_plain_copy
from reports.formats.derivation.expressions import format_expression
from reports.formats.derivation.steps import FlowStep
from reports.formats.wrapping import pack_items, wrap_with_label

_VERBS = {"identity": "copied", "aggregation": "aggregated", "constant": "set"}
_KIND_NOTES = {
    "assumed": ", through code that is not fully known, so its sources are assumed",
    "inferred": "; a source has no definition, so its fields are inferred from other code",
}
_DEFAULT_WIDTH, _LABEL_INDENT = 120, 12
_MAX_UNPACKED_COUNT = 3  # a longer list has several items on each line


class StepLayout:
    def __init__(self, start: str, steps: list[FlowStep], width: int | None) -> None:
        self._width, self._code_width = width, (width or _DEFAULT_WIDTH) - _LABEL_INDENT
        self._conditions = select_conditions(steps)
        # Several loads may calculate a field alike.
        formulas = group_pairs(
            ((step.field_id, step.kind, step.expression, *step.sources, *self._conditions[step]), step)
            for step in steps
            if not is_plain_copy(step)
        )
        self._formulas = dict(enumerate(formulas.values(), 1))
        self._numbers = group_pairs((step.field_id, number) for number, (step, *_) in self._formulas.items())
        self._copies = CopyIndex(steps, {start, *self._numbers})
        routes = group_pairs((self._get_route(links), links) for links in self._copies.iter_chains())
        self._chain_groups = [
            group
            for chains in routes.values()
            for group in ([chains] if len(chains) > 2 else [[links] for links in chains])
        ]
        shown_steps = [group[0] for group in self._formulas.values()]
        shown_steps += (link.step for chains in self._chain_groups for link in chains[0])
        self._use_counts = Counter(condition for step in shown_steps for condition in self._conditions[step])
        self._condition_numbers: dict[str, int] = {}  # of those that have been shown and are used again
        self._shown_definitions: dict[str, set[str]] = defaultdict(set)  # by interface

    def iter_formulas(self) -> Iterator[str]:
        for number, steps in self._formulas.items():
            step, indent = steps[0], " " * len(f"{number}. ")
            loads = "; and by ".join(dict.fromkeys(map(_format_load, steps)))
            description = f"is {_VERBS.get(step.mapping_kind, 'calculated')} by {loads}"
            yield from ("", f"{number}. {format_single_line(step.field_id)}")
            yield from wrap_with_label("", description + _KIND_NOTES.get(step.kind, ""), indent, self._width)
            code = self._format_code(step, step.expression or "(no expression is known)")
            yield from self._wrap_lines("as", code, indent)
            yield from self._wrap_lines("from", self._format_sources(step.sources), indent)
            references = self._format_references(step)
            yield from self._format_new_conditions(step, indent)
            yield from self._wrap_lines("under", [references] if references else [], indent)
            aliases = explain_aliases(step, self._conditions[step]).items()
            text = "; ".join(f"{alias} reads {' and '.join(tables)}" for alias, tables in aliases)
            yield from self._wrap_lines("alias", [text] if text else [], indent)

    def iter_copies(self) -> Iterator[str]:
        """Yield a line for each chain, or for the tables that several pass. Conditions follow it."""
        for chains in self._chain_groups:
            links, is_group = chains[0], len(chains) > 1
            names = [links[0].step.field_id, *(link.source for link in links)]
            first, *sources = [name.rpartition(".")[0] for name in names] if is_group else names
            text = first + "".join(map(self._format_link, links, sources, strict=True))
            text += "" if is_group else self._format_origin_steps(links[-1].source, ", {}")
            first_line, *rest = wrap_with_label("", format_single_line(text), "    ", self._width)
            yield from (first_line[2:], *rest)
            if is_group:
                fields = pack_items(map(self._format_field_chain, chains), ", ", self._code_width)
                yield from self._wrap_lines("fields", fields, "      ")
            for link in links:
                yield from self._format_new_conditions(link.step, "      ")

    def count_omitted_conditions(self) -> int:
        steps = self._conditions
        shown = {(step.interface, text) for step in steps for text in steps[step]}
        return len({(step.interface, text) for step in steps for text in step.conditions} - shown)

    def _get_route(self, links: list[CopyLink]) -> tuple[object, ...]:
        """Chains with one route differ only in their fields."""
        return tuple(
            (
                link.step.field_id.rpartition(".")[0],
                link.source.rpartition(".")[0] or link.step.expression,
                link.format_citation(),
                *self._conditions[link.step],
            )
            for link in links
        )

    def _format_link(self, link: CopyLink, source: str) -> str:
        references = self._format_references(link.step)
        notes = link.format_citation() + (references and f", under {references}")
        return f" <- {source or link.step.expression} ({notes})"

    def _format_field_chain(self, links: list[CopyLink]) -> str:
        """A name that stays the same all the way is written once."""
        ids = [links[0].step.field_id, *(link.source for link in links if link.source)]
        names = [field_id.rpartition(".")[2] for field_id in ids]
        text = " <- ".join(names if len(set(names)) > 1 else names[:1])
        return format_single_line(text) + self._format_origin_steps(links[-1].source, " ({})")

    def _format_sources(self, sources: list[str]) -> list[str]:
        if len(sources) <= _MAX_UNPACKED_COUNT:
            return [source + self._format_origin(source) for source in sources]
        items = ((source, self._format_origin_steps(source, " ({})")) for source in sources)
        return pack_fields(items, self._code_width)

    def _format_origin_steps(self, field: str, template: str) -> str:
        return template.format(_format_steps(self._numbers[field])) if field in self._numbers else ""

    def _format_origin(self, field: str) -> str:
        """Say where `field` is explained, looking through its copies."""
        copies = self._copies.links
        if field not in copies:
            return self._format_origin_steps(field, " ({})")
        fields = find_reachable([field], lambda name: [link.source for link in copies.get(name, ())])
        numbers = sorted(number for name in fields for number in self._numbers.get(name, ()))
        ends = [name for name in fields if name not in copies and name not in self._numbers]
        if numbers and not ends:
            return f" (copied from {_format_steps(numbers)})"
        return f" (copied from {ends[0]})" if len(ends) == 1 and ends[0] and not numbers else " (see below)"

    def _format_references(self, step: FlowStep) -> str:
        """Refer to the conditions of `step` that have been shown."""
        numbers = sorted(filter(None, map(self._condition_numbers.get, self._conditions[step])))
        return f"[{_format_ranges(numbers)}]" if numbers else ""

    def _format_new_conditions(self, step: FlowStep, indent: str) -> Iterator[str]:
        blocks = defaultdict(list)  # the lines of each condition, by role
        for condition in self._conditions[step]:
            if condition not in self._condition_numbers:
                role, _, text = condition.partition(": ")
                first, *rest = self._format_code(step, text)
                if self._use_counts[condition] > 1:
                    self._condition_numbers[condition] = len(self._condition_numbers) + 1
                    first = f"[{len(self._condition_numbers)}] {first}"
                blocks[role].append([first, *rest])
        for role, conditions in blocks.items():
            if len(conditions) > _MAX_UNPACKED_COUNT:
                short = pack_items(
                    (lines[0] for lines in conditions if len(lines) == 1), "; ", self._code_width
                )
                conditions = [*([line] for line in short), *(lines for lines in conditions if len(lines) > 1)]
            for lines in conditions:
                yield from self._wrap_lines(role, lines, indent)

    def _format_code(self, step: FlowStep, text: str) -> list[str]:
        return format_expression(text, self._code_width, self._shown_definitions[step.interface])

    def _wrap_lines(self, label: str, lines: list[str], indent: str) -> list[str]:
        return wrap_with_label(label, "\n".join(lines), indent, self._width) if lines else []


def pack_fields(fields: Iterable[tuple[str, str]], width: int | None) -> list[str]:
    """Return lines for pairs of a field id and a suffix. A table with several fields is named once."""
    tables = group_pairs((field.rpartition(".")[0], (field, suffix)) for field, suffix in fields)
    lines = []
    for table, items in tables.items():
        if len(items) == 1:
            lines.append("".join(items[0]))
            continue
        names = [field.removeprefix(f"{table}.") + suffix for field, suffix in items]
        first, *rest = pack_items([f"{table}: {names[0]}", *names[1:]], ", ", width or _DEFAULT_WIDTH)
        lines += [first, *(f"  {line}" for line in rest)]
    return lines


def _format_load(step: FlowStep) -> str:
    return ", ".join([step.interface + (step.operation and f" ({step.operation})"), *step.locations])


def _format_steps(numbers: list[int]) -> str:
    return f"step{'s' * (len(numbers) > 1)} {_format_ranges(numbers)}"


def _format_ranges(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    parts = ([f"{run[0]}-{run[-1]}"] if len(run) > 2 else map(str, run) for run in runs)
    return ", ".join(chain(*parts))
