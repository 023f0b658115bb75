"""Finds the joins that a tool adds to an item's query from the relationships of its model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from extractors.bi.model import DerivedSource, Reference, Relationship
from extractors.bi.registry import find_data_sets, find_relationships
from extractors.bi.tracer import DataSetRows, Tracer, merge_rows
from lineage.graphs import find_reachable

type _DataSetKey = tuple[str, str]  # scope and case-folded name


def trace_joins(tracer: Tracer, references: Iterable[Reference], scope: str) -> DataSetRows:
    """Return the conditions that join the data sets behind `references`."""
    used = frozenset[_DataSetKey]().union(
        *(
            tracer.compute_cached_result(
                ("used", scope, reference),
                partial(_find_used_data_sets, tracer, reference, scope),
                frozenset[_DataSetKey](),
            )
            for reference in set(references)
        )
    )
    with tracer.collect_findings():  # they are reported once, with the model that holds the relationship
        return tracer.compute_cached_result(
            ("joins", used), partial(_trace_paths, tracer, used), DataSetRows()
        )


def _find_used_data_sets(tracer: Tracer, start: Reference, scope: str) -> frozenset[_DataSetKey]:
    used = set()

    def iter_inputs(key: tuple[str, str, str]) -> Iterator[tuple[str, str, str]]:
        scope, data_set, name = key
        for entry in find_data_sets(tracer.catalog, scope, data_set):
            used.add((scope, entry.data_set.name.casefold()))
            if (field := tracer.find_field(entry, name)) and field.expressions:
                yield from {
                    (reference.scope or scope, reference.data_set, reference.field)
                    for expression in field.expressions
                    for reference in expression.values + expression.filters
                }
            else:
                column = (field.column or field.name) if field else name
                sources = (source for source in entry.data_set.sources if isinstance(source, DerivedSource))
                # A data set in the graph has its own rows, so the joins of its sources do not apply to it.
                yield from {
                    (source.scope or scope, source.data_set, column)
                    for source in sources
                    if entry.data_set.is_inline
                }

    find_reachable([(start.scope or scope, start.data_set, start.field)], iter_inputs)
    return frozenset(used)


def _trace_paths(tracer: Tracer, used: frozenset[_DataSetKey]) -> DataSetRows:
    """Trace the relationships on the shortest paths from each of `used` to its ancestors among them."""
    relationships: dict[str, set[Relationship]] = defaultdict(set)
    for start in used if len(used) > 1 else ():
        scope = start[0]
        paths: dict[_DataSetKey, set[Relationship]] = {start: set()}
        level = dict(paths)
        while level:
            next_level: dict[_DataSetKey, set[Relationship]] = defaultdict(set)
            for child, path in level.items():
                for relationship in find_relationships(tracer.catalog, *child):
                    if (parent := (scope, relationship.parent.casefold())) not in paths:
                        next_level[parent] |= path | {relationship}
            paths |= next_level
            level = next_level
        relationships[scope].update(*(paths[key] for key in used if key in paths))
    return merge_rows(
        tracer.trace_conditions("join", (item.condition for item in items), scope)
        for scope, items in relationships.items()
    )
