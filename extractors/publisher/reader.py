"""Reads a data model, a report, or the data template of release 10g and E-Business Suite."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import cast

from lxml.etree import QName, _Element
from msgspec.structs import replace

from extractors.bi.lexicals import replace_lexicals
from extractors.bi.model import (
    Connection,
    DataSet,
    Expression,
    Field,
    FileSource,
    Item,
    Problem,
    Reference,
    SqlSource,
    copy_field,
)
from extractors.obiee.queries import build_query_data_set
from extractors.publisher.documents import Document
from extractors.readers.xml import parse_document

_BI_SERVER = re.compile(r"(?:Oracle |O)?BI ?EE", re.IGNORECASE)
_GROUP_ELEMENT = re.compile(r"'[^']*'|(?<![\w$#])([\w$#]+)\.([\w$#]+)")
_ROOT_GROUP = "DATA_DS"


def read_document(origin: str, name: str, data: bytes) -> Document:
    root = parse_document(origin, data)
    if (reference := root.find("{*}dataModel[@url]")) is not None:
        return Document(name, reference.get("url", ""))
    default_source = root.get("defaultDataSourceRef") or root.get("dataSourceRef", "")
    data_sets = list(_iter_data_sets(root, default_source))
    groups = {group.get("name", _ROOT_GROUP): group for group in root.iter("{*}dataStructure", "{*}group")}
    groups = {key: group for key, group in groups.items() if group.find("{*}element") is not None}
    filters = _collect_filters(root, groups)
    grouped_names = {group.get("source", "").casefold() for group in groups.values()}
    items = [
        Item(
            key, filters=(*filters[key], *filters[group.get("source", "")]), data_sets=(_refer_to_group(key),)
        )
        for key, group in groups.items()
    ]
    # Without a structure, every column is output.
    items += (
        Item(data_set.name, filters=tuple(filters[data_set.name]), data_sets=(Reference(data_set.name),))
        for data_set in data_sets
        if data_set.name.casefold() not in grouped_names
    )
    data_sets += (
        DataSet(
            _refer_to_group(key).data_set, fields=tuple(_iter_group_fields(group, groups)), is_inline=True
        )
        for key, group in groups.items()
    )
    # These queries are no content of the report, but it fails without them.
    for owner in root.iter("{*}valueSet", "{*}burst"):
        for query in owner.iter("{*}sql"):
            title = f"{QName(owner).localname} {owner.get('id') or owner.get('name')}"
            data_sets.append(_read_query(title, query, default_source))
    problems = tuple(
        Problem(trigger_name, f"The event trigger {trigger_name} calls PL/SQL, which is not linked to it.")
        for trigger in root.iter("{*}eventTrigger", "{*}dataTrigger")
        if (trigger_name := trigger.get("name", "")) and not _is_after_event(trigger)
    )
    return Document(name, data_sets=tuple(data_sets), items=tuple(items), problems=problems)


def _is_after_event(trigger: _Element) -> bool:
    """A trigger that runs after the queries can't fill their tables."""
    return (trigger.get("type") or trigger.get("name", "")).lower().startswith(("after-data", "afterreport"))


def _iter_data_sets(root: _Element, default_source: str) -> Iterator[DataSet]:
    for statement in root.iter("{*}sqlStatement"):
        yield _read_query(statement.get("name", ""), statement, default_source)
    for element in (*root.iterfind("{*}dataSets/{*}dataSet"), *root.iterfind("{*}dataModel/{*}dataSet")):
        name = element.get("name") or element.get("id", "")
        if (query := element.find("{*}sql")) is not None:
            yield _read_query(name, query, default_source)
        elif path := element.findtext(".//{*}file", "").strip():
            yield DataSet(name, (FileSource(path),))
        elif element.find("{*}dataTemplate") is None:
            kind = next((QName(child).localname for child in element.iterchildren("{*}*")), "")
            message = f"The data set {name} is of the kind `{kind}`, whose source is not traced."
            elements = root.xpath("//*[@source = $name]/*[@value and not(@function)]", name=name)
            columns = dict.fromkeys(item.get("value", "") for item in cast("list[_Element]", elements))
            fields = tuple(Field(column, (Expression(column),)) for column in columns)
            yield DataSet(name, fields=fields, problems=(Problem(name, message, hides_tables=True),))


def _read_query(name: str, query: _Element, default_source: str) -> DataSet:
    source = query.get("dataSourceRef") or default_source
    sql, problems = replace_lexicals((query.text or "").strip().rstrip(";"), r"&(\w+)")
    if _BI_SERVER.fullmatch(source):
        data_set = build_query_data_set(name, sql)
        return replace(data_set, problems=data_set.problems + problems)
    return DataSet(name, (SqlSource(Connection(source), sql),), problems=problems)


def _iter_group_fields(group: _Element, groups: dict[str, _Element]) -> Iterator[Field]:
    for element in group.iterchildren("{*}element"):
        name, function = element.get("name", ""), element.get("function", "").removesuffix("()")
        value = element.get("value") or name
        if function or value.startswith("${") or not group.get("source"):
            expression = _parse_expression(f"{function}({value})" if function else value, groups)
            yield Field(name, (replace(expression, is_aggregate=bool(function)),))
        else:
            yield Field(name, (copy_field(group.get("source", ""), value),))


def _collect_filters(root: _Element, groups: dict[str, _Element]) -> dict[str, list[Expression]]:
    """Return the conditions by the name of the group or the data set whose rows they select."""
    filters: dict[str, list[Expression]] = defaultdict(list)
    for key, group in groups.items():
        if text := group.get("groupFilter") or group.findtext("{*}groupFilter"):
            filters[key].append(_parse_expression(text.strip(), groups))
    for link in root.iterfind(".//{*}link[@childQuery]"):
        child, parent_column = link.get("childQuery", ""), link.get("parentColumn", "")
        column = link.get("childColumnAlias") or link.get("childColumn", "").rpartition(".")[2].strip('"')
        parent = _refer_to_group(link.get("parentGroup", ""), parent_column)
        references = (
            Reference(child, column),
            Reference(link.get("parentQuery") or parent.data_set, parent_column),
        )
        filters[child].append(Expression(f"{column} = {parent_column}", references))
    return filters


def _parse_expression(text: str, groups: dict[str, _Element]) -> Expression:
    """Its operands are GROUP.ELEMENT. Other dotted names are PL/SQL functions."""
    names = [name for name in dict.fromkeys(_GROUP_ELEMENT.findall(text)) if name[0]]
    keys = {key.casefold() for key in groups}
    references = tuple(_refer_to_group(*name) for name in names if name[0].casefold() in keys)
    return Expression(text, references, error="it calls PL/SQL" if len(references) < len(names) else "")


def _refer_to_group(name: str, element: str = "") -> Reference:
    return Reference(f"group {name}", element)
