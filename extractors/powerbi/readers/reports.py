"""Reads reports: the single-file layout (`Report/Layout`, `report.json`) and the files of PBIR."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

from msgspec.structs import replace

from extractors.powerbi.connection_strings import parse_connection_string
from extractors.powerbi.documents import (
    FieldUse,
    ModelFormula,
    ModelTable,
    ReportPage,
    ReportPart,
    Visual,
    VisualProjection,
)
from extractors.powerbi.readers.json_values import (
    decode_json,
    get_mapping,
    get_text,
    get_value,
    list_mappings,
)
from extractors.powerbi.readers.queries import index_sources, list_uses, read_projection
from lineage.errors import UnreadableInputError


def read_report_file(origin: str, content: Any) -> ReportPart:
    """Read a file by its name. The page of a `visual.json` has no name until `merge_report_parts`."""
    match PurePath(origin).name:
        case "visual.json":
            return ReportPart(pages=(ReportPage(visuals=(_read_visual(content),)),))
        case "page.json":
            name = get_text(content, "displayName") or get_text(content, "name")
            return ReportPart(pages=(ReportPage(name, filters=_read_filter_config(content)),))
        case "reportExtensions.json":
            return ReportPart(extensions=_read_extensions([content]))
    if reference := get_mapping(content, "datasetReference"):
        catalog = get_catalog_name(get_text(reference, "byConnection", "connectionString"))
        return ReportPart(model_path=get_text(reference, "byPath", "path"), model_name=catalog)
    if list_mappings(content, "sections"):
        return _LayoutReader(origin).read_report(content)
    return ReportPart(filters=_read_filter_config(content))


def get_catalog_name(connection_string: str) -> str:
    return parse_connection_string(connection_string).get("initial catalog", "")


def merge_report_parts(parts: Iterable[tuple[str, ReportPart]]) -> ReportPart:
    """Merge the (path, part) pairs of one report."""
    files = list(parts)
    pages: dict[tuple[PurePath, int], list[ReportPage]] = defaultdict(list)
    for origin, part in files:
        path = PurePath(origin)
        directory = path.parent.parent.parent if path.name == "visual.json" else path.parent
        for index, page in enumerate(part.pages):
            pages[directory, index].append(page)
    return ReportPart(
        max(part.name for _, part in files),
        tuple(
            ReportPage(
                max(page.name for page in group),
                tuple(visual for page in group for visual in page.visuals),
                tuple(use for page in group for use in page.filters),
            )
            for group in pages.values()
        ),
        tuple(use for _, part in files for use in part.filters),
        tuple(table for _, part in files for table in part.extensions),
        max(part.model_path for _, part in files),
        max(part.model_name for _, part in files),
        tuple(error for _, part in files for error in part.errors),
    )


def _read_filter_config(owner: Any) -> tuple[FieldUse, ...]:
    return _read_filters(list_mappings(owner, "filterConfig", "filters"))


def _read_filters(filters: Iterable[Any]) -> tuple[FieldUse, ...]:
    """A filter card without a condition counts too: readers set it, and drill-through fills it."""
    return list_uses(
        [[get_value(item, key) for key in ("field", "expression", "filter")] for item in filters], {}
    )


def _read_visual_filters(
    filters: list[dict[str, Any]], projections: list[VisualProjection]
) -> tuple[FieldUse, ...]:
    """Every shown field has a filter card, so those count only with a condition."""
    shown = {use for projection in projections for use in projection.uses}
    return _read_filters(
        item for item in filters if "filter" in item or not shown.issuperset(_read_filters([item]))
    )


def _read_extensions(extensions: Iterable[Any]) -> tuple[ModelTable, ...]:
    return tuple(
        ModelTable(
            get_text(entity, "name"),
            measures=tuple(
                ModelFormula(get_text(measure, "name"), get_text(measure, "expression"))
                for measure in list_mappings(entity, "measures")
            ),
        )
        for extension in extensions
        for entity in list_mappings(extension, "entities")
    )


def _read_visual(container: Any) -> Visual:
    visual = get_mapping(container, "visual")
    projections: list[Any] = []
    for role in get_mapping(visual, "query", "queryState").values():
        projections += (
            read_projection(
                item.get("field"), {}, get_text(item, "displayName"), get_text(item, "nativeQueryRef")
            )
            for item in list_mappings(role, "projections")
        )
        projections += _iter_parameters(
            item.get("parameterExpr") for item in list_mappings(role, "fieldParameters")
        )
    filters = _read_visual_filters(list_mappings(container, "filterConfig", "filters"), projections)
    return _build_visual(visual, get_mapping(visual, "visualContainerObjects"), projections, filters)


def _iter_parameters(expressions: Iterable[Any]) -> Iterator[VisualProjection]:
    return (VisualProjection(uses=list_uses(expression, {}), is_parameter=True) for expression in expressions)


def _build_visual(
    visual: dict[str, Any],
    frame: dict[str, Any],
    projections: list[VisualProjection],
    filters: tuple[FieldUse, ...],
) -> Visual:
    """`frame` has the title. Fields in it and in `objects` are dynamic text or conditional formatting."""
    shown = {use for projection in projections for use in projection.uses}
    for use in list_uses([frame, visual.get("objects")], {}):
        if use.is_filter:
            filters += (use,)
        elif use not in shown:
            projections.append(VisualProjection(uses=(use,)))
    titles = (
        get_text(item, "properties", "text", "expr", "Literal", "Value")
        for item in list_mappings(frame, "title")
    )
    title, kind = next(titles, "")[1:-1].replace("''", "'").strip(), get_text(visual, "visualType")
    is_slicer = "slicer" in kind.lower()
    filters = tuple(dict.fromkeys(replace(use, is_filter=False) for use in filters))
    return Visual(title or kind, tuple(projections), filters, is_slicer)


class _LayoutReader:
    """In a layout, `config` and `filters` are JSON within strings. An invalid one costs only itself."""

    def __init__(self, origin: str) -> None:
        self._name = PurePath(origin).name
        self._errors: list[str] = []

    def read_report(self, layout: Any) -> ReportPart:
        pages = tuple(
            ReportPage(
                get_text(section, "displayName") or get_text(section, "name"),
                tuple(map(self._read_visual, list_mappings(section, "visualContainers"))),
                self._read_filters(section),
            )
            for section in list_mappings(layout, "sections")
        )
        extensions = _read_extensions(list_mappings(self._decode_member(layout, "config"), "modelExtensions"))
        return ReportPart("", pages, self._read_filters(layout), extensions, errors=tuple(self._errors))

    def _decode_member(self, owner: Any, key: str) -> Any:
        value = get_value(owner, key)
        try:
            return (
                decode_json(f"A `{key}` in {self._name}", value)
                if value and isinstance(value, str)
                else value
            )
        except UnreadableInputError as error:
            self._errors.append(str(error))
            return None

    def _read_filters(self, owner: Any) -> tuple[FieldUse, ...]:
        return _read_filters(list_mappings(self._decode_member(owner, "filters")))

    def _read_visual(self, container: Any) -> Visual:
        visual = get_mapping(self._decode_member(container, "config"), "singleVisual")
        query = get_mapping(visual, "prototypeQuery")
        sources = index_sources(query)
        projections = [
            read_projection(
                item,
                sources,
                get_text(visual, "columnProperties", get_text(item, "Name"), "displayName"),
                get_text(item, "NativeReferenceName"),
            )
            for item in list_mappings(query, "Select")
        ]
        # The inputs of a transform, such as a forecast, are shown through its outputs.
        projections += (VisualProjection(uses=(use,)) for use in list_uses(query.get("Transform"), sources))
        roles = get_mapping(visual, "queryFieldParametersByRole")
        projections += _iter_parameters(
            item.get("expr") for role in roles for item in list_mappings(roles, role)
        )
        filters = _read_visual_filters(list_mappings(self._decode_member(container, "filters")), projections)
        filters += list_uses(query.get("Where"), sources)
        return _build_visual(visual, get_mapping(visual, "vcObjects"), projections, filters)
