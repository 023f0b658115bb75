"""Converts the analyses and dashboards of a web catalog to reports."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from urllib.parse import unquote_plus

from msgspec.structs import replace

from extractors.bi.model import (
    Connection,
    DataSet,
    Expression,
    Field,
    Item,
    Model,
    Page,
    Problem,
    Report,
    SqlSource,
    copy_field,
)
from extractors.obiee.documents import CatalogObject, Criteria, DashboardPart, Document, ObieeColumn
from extractors.obiee.queries import build_expression
from extractors.oracle.analysis.paths import find_nearest_by_path

_CATALOG_SCOPE = "obiee catalog"
_PATH_PART = re.compile(r"(?:\\.|[^/\\])+")
# A long name is stored as its first 30 characters, which may end inside an escape, and a digest.
_SHORTENED_NAME = re.compile(r"(?=.{56}$)(.{28,30}?)(?:%.?)?[0-9a-v]{26}")
_RESULT_COLUMN = re.compile(r"saw_(\d{1,4})", re.IGNORECASE)

type _Path = tuple[str, ...]  # decoded, in lower case


def link_catalog(
    documents: Sequence[tuple[str, Document]], pools: Mapping[str, Connection]
) -> Iterator[Model]:
    """`pools` has the connection of each connection pool's name, in lower case."""
    index = _CatalogIndex({origin: item for origin, item in documents if isinstance(item, CatalogObject)})
    dashboards: dict[PurePath, list[tuple[str, DashboardPart]]] = defaultdict(list)
    for origin, item in documents:
        if isinstance(item, DashboardPart):
            dashboards[PurePath(origin).parent].append((origin, item))
        elif isinstance(item, CatalogObject) and item.is_report:
            yield _AnalysisBuilder(index, origin).build_analysis(item.criteria, pools)
    for parts in dashboards.values():
        yield _AnalysisBuilder(index, parts[0][0]).build_dashboard(parts)


class _CatalogIndex:
    """Finds files by catalog path. The directory that holds the files may be `shared` under any name."""

    def __init__(self, objects: dict[str, CatalogObject]) -> None:
        self.objects = objects
        self._origins: dict[_Path, list[str]] = defaultdict(list)
        for origin in objects:
            path = _decode_path(origin)
            for start in range(len(path)):
                self._origins[path[start:]].append(origin)

    def find_origin(self, catalog_path: str, referrer: str) -> str:
        parts = tuple(part.lower() for part in _split_catalog_path(catalog_path))
        if not catalog_path.startswith("/"):
            parts = _decode_path(referrer)[:-1] + parts
        name = parts[-1] if parts else ""
        names = (name, *(f"{name[:length]}..." for length in range(min(30, len(name)), 0, -1)))
        paths = ((*parts[start:-1], candidate) for candidate in names for start in (0, 1))
        origins = next(filter(None, map(self._origins.get, paths)), list[str]())
        nearest = find_nearest_by_path(referrer, [(origin, origin) for origin in origins])
        return min(nearest, key=len, default="")


class _AnalysisBuilder:
    def __init__(self, index: _CatalogIndex, origin: str) -> None:
        self._index, self._origin = index, origin
        self._problems: list[Problem] = []
        self._visited: set[tuple[str, str]] = set()

    def build_analysis(self, criteria: Criteria, pools: Mapping[str, Connection]) -> Model:
        data_sets: tuple[DataSet, ...] = ()
        if criteria.sql:
            connection = pools.get(criteria.connection_pool.lower(), Connection(criteria.connection_pool))
            name = f"query of {self._origin}"
            data_sets = (DataSet(name, (SqlSource(connection, criteria.sql),), is_inline=True, title="SQL"),)
            item = Item(data_sets=copy_field(name, "").values)  # headings may rename the query's columns
        else:
            columns, filters = self._convert_criteria(criteria, self._origin)
            name_counts, fields = Counter[str](), []
            for index, (name, expressions) in enumerate(columns, 1):
                name_counts[key := (name := name or f"Column {index}").lower()] += 1
                fields.append(
                    Field(
                        f"{name} ({name_counts[key]})" if name_counts[key] > 1 else name, tuple(expressions)
                    )
                )
            item = Item(fields=tuple(fields), filters=tuple(filters))
        report = Report(_decode_name(PurePath(self._origin)), (Page(items=(item,)),), key=self._origin)
        return self._build_model(report, data_sets)

    def build_dashboard(self, parts: list[tuple[str, DashboardPart]]) -> Model:
        pages = []
        for origin, part in parts:
            items = [
                Item(_decode_name(PurePath(target)), reports=(target,))
                for path in part.analyses
                if (target := self._find_origin(path, origin))
            ]
            for path in part.prompts:
                if filters := self._list_saved_filters(path, origin, ""):
                    items.append(Item(_split_catalog_path(path)[-1], filters=tuple(filters)))
                self._visited.clear()
            self._problems += (
                Problem(
                    path, f"The embedded object {path} is not linked to the dashboard.", hides_tables=True
                )
                for path in part.unsupported
            )
            pages.append(Page(_decode_name(PurePath(origin)), tuple(items)))
        return self._build_model(Report(_decode_name(PurePath(self._origin).parent), tuple(pages)))

    def _build_model(self, report: Report, data_sets: tuple[DataSet, ...] = ()) -> Model:
        report = replace(report, problems=tuple(self._problems))
        return Model("", data_sets, (report,), scope=_CATALOG_SCOPE, origin=self._origin)

    def _convert_criteria(
        self, criteria: Criteria, origin: str
    ) -> tuple[list[tuple[str, list[Expression]]], list[Expression]]:
        """Return the columns, each with its alternatives, and the filters."""
        filters = self._list_filters(criteria, origin, criteria.subject_area)
        arm_columns: list[tuple[str, list[Expression]]] = []
        for arm in criteria.arms:
            columns, arm_filters = self._convert_criteria(arm, origin)
            filters += arm_filters
            for index, (name, expressions) in enumerate(columns):
                if arm.is_subtracted:
                    filters += expressions
                elif index < len(arm_columns):
                    arm_columns[index][1].extend(expressions)
                else:
                    arm_columns.append((name, expressions))
        columns, remaining = [], iter(arm_columns)
        for column in criteria.columns:
            if column.formulas or column.saved_path:
                columns.append(self._convert_column(column, criteria.subject_area, origin, arm_columns))
            else:
                name, expressions = next(remaining, ("", []))
                columns.append((column.name or name, expressions))
        return [*columns, *remaining], filters

    def _convert_column(
        self,
        column: ObieeColumn,
        subject_area: str,
        origin: str,
        arm_columns: Sequence[tuple[str, list[Expression]]] = (),
    ) -> tuple[str, list[Expression]]:
        if column.saved_path and (target := self._find_origin(column.saved_path, origin)):
            for saved in self._index.objects[target].criteria.columns:
                column = replace(saved, name=column.name or saved.name)
        expressions = []
        for formula in column.formulas:
            matches = {
                name: match
                for name in formula.values
                if (match := _RESULT_COLUMN.fullmatch(name[-1])) and arm_columns
            }
            indexes = (int(match[1]) for match in matches.values())
            inputs = [item for index in indexes if index < len(arm_columns) for item in arm_columns[index][1]]
            names = tuple(name for name in formula.values if name not in matches)
            expression = build_expression(replace(formula, values=names), subject_area)
            values = expression.values + tuple(reference for item in inputs for reference in item.values)
            filters = expression.filters + tuple(reference for item in inputs for reference in item.filters)
            expressions.append(
                replace(expression, values=values, filters=filters, is_copy=formula.is_copy and not inputs)
            )
        return column.name, expressions

    def _list_filters(self, criteria: Criteria, origin: str, subject_area: str) -> list[Expression]:
        subject_area = criteria.subject_area or subject_area
        filters = [build_expression(formula, subject_area) for formula in criteria.filters]
        for path in criteria.saved_filters:
            filters += self._list_saved_filters(path, origin, subject_area)
        for path, column_id in criteria.filter_columns:
            if target := self._find_origin(path, origin):
                other = self._index.objects[target].criteria
                for column in other.columns:
                    if column.id == column_id:
                        filters += self._convert_column(column, other.subject_area, target)[1]
                filters += self._list_saved_filters(path, origin, subject_area)
        return filters

    def _list_saved_filters(self, path: str, referrer: str, subject_area: str) -> list[Expression]:
        target = self._find_origin(path, referrer)
        if not target or (target, subject_area) in self._visited:
            return []
        self._visited.add((target, subject_area))
        return self._list_filters(self._index.objects[target].criteria, target, subject_area)

    def _find_origin(self, path: str, referrer: str) -> str:
        if not (origin := self._index.find_origin(path, referrer)):
            self._problems.append(
                Problem(path, f"No input holds the catalog object {path}.", hides_tables=True)
            )
        return origin


def _split_catalog_path(path: str) -> list[str]:
    return [re.sub(r"\\(.)", r"\1", part) for part in _PATH_PART.findall(path)]


def _decode_name(path: PurePath) -> str:
    match = _SHORTENED_NAME.fullmatch(name := path.name.removesuffix(".xml"))
    return f"{unquote_plus(match[1])}..." if match else unquote_plus(name)


def _decode_path(origin: str) -> _Path:
    path = PurePath(origin)
    return (*(unquote_plus(part).lower() for part in path.parent.parts), _decode_name(path).lower())
