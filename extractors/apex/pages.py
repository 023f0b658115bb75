"""Builds a report from each page, with an item for each region that reads rows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from extractors.apex.blocks import SQL_TEXT, has_untraced_sql, iter_block_queries, list_called_routines
from extractors.apex.calls import ApiCall
from extractors.apex.sources import build_data_set, build_query_data_set
from extractors.bi.model import (
    Connection,
    DataSet,
    Expression,
    Field,
    Item,
    Model,
    Page,
    Problem,
    Reference,
    Report,
    copy_field,
    join_path,
)

_REGION_CALLS = ("page_plug", "report_region")
_COLUMN_NAMES = {
    "worksheet_column": "db_column_name",
    "report_columns": "column_alias",
    "region_column": "source_expression",
}
# The arguments in which a chart, a map or a card names the columns that it shows.
_COLUMN_ARGUMENT = re.compile(r"(?!pk_).*_column(?:_name)?|gantt_(?:task|row)_name")
_PLACEHOLDER = re.compile(r"#([\w$]+)#|&([\w$]+)(?:!\w+)?\.")
_TEMPLATE_ARGUMENT = re.compile(r"html_expr|link(?:text|_target|_text)?$")
# The arguments that hold the code of a condition, a computation, a validation or a plug-in.
_CODE_ARGUMENT = re.compile(r".*(?:when|condition)\d?|computation|validation|attribute_\d+")


@dataclass
class _Region:
    title: str
    data_set: DataSet | None
    is_shown_by_column: dict[str, bool] = field(default_factory=dict)
    placeholders: set[str] = field(default_factory=set)  # the names in its links and HTML expressions
    filters: list[str] = field(default_factory=list)
    shows_all_columns: bool = False

    def build_item(self, data_set: DataSet) -> Item:
        shown = [
            name
            for name, is_shown in self.is_shown_by_column.items()
            if is_shown or name in self.placeholders
        ]
        return Item(
            self.title,
            tuple(Field(name, (copy_field(data_set.name, name),)) for name in shown),
            (
                Expression("", (Reference(data_set.name),)),
                *(copy_field(data_set.name, name) for name in self.filters),
            ),
            data_sets=()
            if self.is_shown_by_column and not self.shows_all_columns
            else (Reference(data_set.name),),
        )


class _PageBuilder:
    def __init__(self, name: str, connection: Connection) -> None:
        self.name, self._connection = name, connection
        self._data_sets: dict[str, DataSet] = {}
        self._regions: list[_Region] = []
        self._regions_by_id: dict[str, _Region] = {}  # also by the id of a chart or a map in the region
        self._current = _Region("", None)  # the owner of the columns that follow
        self._problems: list[Problem] = []

    def add_call(self, call: ApiCall) -> None:
        get = call.get_argument
        if call.name in _REGION_CALLS:
            title = get("plug_name", "name")
            self._current = self._regions_by_id[get("id")] = self._add_region(
                title, self.add_data_set(call, title)
            )
        elif call.name in ("jet_chart", "map_region"):
            self._regions_by_id[get("id")] = self._regions_by_id.get(get("region_id"), self._current)
        elif call.name in ("jet_chart_series", "map_region_layer"):
            parent = self._regions_by_id.get(get("chart_id", "map_region_id"), self._current)
            title = join_path(parent.title, get("name"))
            if data_set := self.add_data_set(call, title):
                self._add_named_columns(self._add_region(title, data_set), call)
            else:
                self._add_named_columns(parent, call)
        elif call.name == "card":
            self._add_named_columns(self._regions_by_id.get(get("region_id"), self._current), call)
        elif call.name in _COLUMN_NAMES:
            self._add_column(call)
        elif call.name == "worksheet_condition" and get("column_name"):
            self._current.filters.append(get("column_name"))
        elif call.name == "page_item":
            self._add_page_item(call)
        is_code = call.name == "page_process" or re.search("PLSQL|DYNAMIC_CONTENT", get("plug_source_type"))
        if is_code and (block := get("process_sql_clob", "plug_source")):
            self._add_block(get("process_name", "plug_name"), block, is_shown=call.name != "page_process")
        for name, code in call.arguments.items():
            if _CODE_ARGUMENT.fullmatch(name) and SQL_TEXT.search(code):
                self._add_block(name.replace("_", " "), code, is_shown=False)

    def add_data_set(self, call: ApiCall, title: str) -> DataSet | None:
        name = self._allocate_name(title)
        if data_set := build_data_set(call, name, self._connection):
            self._data_sets[name.casefold()] = data_set
        return data_set

    def list_data_sets(self) -> list[DataSet]:
        """The regions name the columns that a `*` would hide."""
        columns = {
            region.data_set.name: region.is_shown_by_column for region in self._regions if region.data_set
        }
        return [
            replace(data_set, fields=tuple(map(Field, columns.get(data_set.name, ()))))
            for data_set in self._data_sets.values()
        ]

    def iter_reports(self, application: str) -> Iterator[Report]:
        items = tuple(region.build_item(region.data_set) for region in self._regions if region.data_set)
        if items or self._problems:
            yield Report(
                join_path(application, self.name), (Page(items=items),), problems=tuple(self._problems)
            )

    def _allocate_name(self, title: str) -> str:
        name = join_path(self.name, title)
        return f"{name} ({len(self._data_sets) + 1})" if name.casefold() in self._data_sets else name

    def _add_block(self, title: str, block: str, *, is_shown: bool) -> None:
        """A region is assumed to show all that its PL/SQL selects."""
        for query in iter_block_queries(block):
            data_set = build_query_data_set(self._allocate_name(title), query, self._connection)
            self._data_sets[data_set.name.casefold()] = data_set
            if is_shown:
                self._add_region(title, data_set)
        if has_untraced_sql(block):
            message = f"Only the static queries in the PL/SQL of {title} are traced."
            self._problems.append(Problem(title, message, hides_tables=True))
        elif routines := list_called_routines(block):
            message = f"{title} calls {', '.join(routines)}, whose tables are not linked to the page."
            self._problems.append(Problem(title, message, hides_tables=True))

    def _add_region(self, title: str, data_set: DataSet | None) -> _Region:
        self._regions.append(_Region(title, data_set))
        return self._regions[-1]

    def _add_column(self, call: ApiCall) -> None:
        get = call.get_argument
        is_hidden = (
            get("hidden_column") == "Y"
            or "HIDDEN" in get("display_text_as", "item_type", "display_as")
            or get("display_when_cond_type", "display_condition_type") == "NEVER"
        )
        is_derived = get("derived_column") == "Y" or (
            call.name == "region_column" and get("source_type") != "DB_COLUMN"
        )
        if (name := get(_COLUMN_NAMES[call.name])) and not is_derived:
            self._current.is_shown_by_column[name] = not is_hidden
        if not is_hidden:
            self._current.placeholders.update(_iter_placeholders(call))

    def _add_named_columns(self, region: _Region, call: ApiCall) -> None:
        names = [
            value for name, value in call.arguments.items() if value and _COLUMN_ARGUMENT.fullmatch(name)
        ]
        region.is_shown_by_column |= dict.fromkeys(names, True)
        # Only the query shows which placeholders are columns.
        region.shows_all_columns |= any(_iter_placeholders(call))

    def _add_page_item(self, call: ApiCall) -> None:
        get = call.get_argument
        region = self._regions_by_id.get(get("item_source_plug_id", "item_plug_id"))
        if get("source_type") == "REGION_SOURCE_COLUMN" and region:
            is_shown = get("display_as") != "NATIVE_HIDDEN" or region.is_shown_by_column.get(get("source"))
            region.is_shown_by_column[get("source")] = bool(is_shown)
        elif get("source_type") == "QUERY" and get("display_as") != "NATIVE_HIDDEN":
            self._add_region(get("name"), self.add_data_set(call, get("name")))
        else:  # a list of values or a hidden item: it is loaded, but is no content of the report
            self.add_data_set(call, get("name"))


def build_model(calls: Iterable[ApiCall]) -> Model:
    application, connection = "APEX", Connection()
    pages = [_PageBuilder("Shared components", connection)]
    for call in calls:
        get = call.get_argument
        if call.name.endswith("_begin"):
            application, connection = (
                f"f{get('default_application_id')}",
                Connection(schema=get("default_owner")),
            )
            pages.append(_PageBuilder("Shared components", connection))
        elif call.name == "list_of_values":
            pages[-1].add_data_set(call, get("lov_name"))
        elif call.name == "page":
            pages.append(_PageBuilder(f"{get('id')} {get('name')}".strip(), connection))
        else:
            pages[-1].add_call(call)
    data_sets = tuple(data_set for page in pages for data_set in page.list_data_sets())
    return Model(
        application, data_sets, tuple(report for page in pages for report in page.iter_reports(application))
    )


def _iter_placeholders(call: ApiCall) -> Iterator[str]:
    for name, value in call.arguments.items():
        if _TEMPLATE_ARGUMENT.search(name):
            yield from ("".join(groups) for groups in _PLACEHOLDER.findall(value))
