"""Reads the fields from the JSON expressions of visuals and filters."""

from collections.abc import Iterator, Mapping
from typing import Any

from extractors.powerbi.documents import FieldUse, VisualProjection
from extractors.powerbi.readers.json_values import get_mapping, get_text, get_value, list_mappings

_AGGREGATIONS = ("Sum", "Average", "Count", "Min", "Max", "Count", "Median", "StandardDeviation", "Variance")
_FILTER_KEYS = frozenset(("Where", "OrderBy", "Filters", "Scope"))
_IGNORED_KEYS = frozenset(("selector", "From"))  # a selector names data points, often of removed fields

type Sources = Mapping[str, Any]  # the entries of the enclosing `From` lists, by alias


def index_sources(query: Any) -> dict[str, Any]:
    return {get_text(source, "Name"): source for source in list_mappings(query, "From")}


def list_uses(node: Any, sources: Sources) -> tuple[FieldUse, ...]:
    return tuple(dict.fromkeys(_iter_uses(node, sources, is_filter=False)))


def read_projection(node: Any, sources: Sources, name: str, native_name: str = "") -> VisualProjection:
    uses = list_uses(node, sources)
    function = next(
        (key for key in ("Arithmetic", "SparklineData", "Percentile") if get_value(node, key)), ""
    )
    if (code := get_value(node, "Aggregation", "Function")) in range(len(_AGGREGATIONS)):
        function = _AGGREGATIONS[int(code)]
    calculation = get_mapping(node, "NativeVisualCalculation") or get_mapping(node, "NativeMeasure")
    name = name or get_text(calculation, "Name")
    return VisualProjection(name, uses, function, get_text(calculation, "Expression"), native_name)


def _iter_uses(node: Any, sources: Sources, *, is_filter: bool) -> Iterator[FieldUse]:
    if isinstance(node, list):
        for item in node:
            yield from _iter_uses(item, sources, is_filter=is_filter)
    if not isinstance(node, dict):
        return
    if "From" in node:
        # A subquery among the sources, as in a top-N filter, sees only the outer aliases.
        subqueries = [source.get("Expression") for source in list_mappings(node, "From")]
        yield from _iter_uses(subqueries, sources, is_filter=is_filter)
        sources = {**sources, **index_sources(node)}
    for key, value in node.items():
        if key in ("Column", "Measure", "HierarchyLevel", "Hierarchy") and (
            use := _read_field(key, value, sources, is_filter)
        ):
            yield use
        elif key not in _IGNORED_KEYS:
            yield from _iter_uses(value, sources, is_filter=is_filter or key in _FILTER_KEYS)


def _read_field(kind: str, node: Any, sources: Sources, is_filter: bool) -> FieldUse | None:
    name, hierarchy = get_text(node, "Property"), ""
    if kind == "HierarchyLevel":
        name, node = get_text(node, "Level"), get_mapping(node, "Expression", "Hierarchy")
    if kind.startswith("Hierarchy"):
        hierarchy = get_text(node, "Hierarchy")
    if variation := get_mapping(node, "Expression", "PropertyVariationSource"):  # a part of a date column
        name, hierarchy, node = get_text(variation, "Property"), "", variation
    reference = get_mapping(node, "Expression", "SourceRef")
    source = reference if "Entity" in reference else sources.get(get_text(reference, "Source"))
    table, is_extension = get_text(source, "Entity"), bool(get_text(source, "Schema"))
    return FieldUse(table, name, hierarchy, is_filter, is_extension) if table else None
