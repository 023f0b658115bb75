"""Reads MDS XML: one repository object per file, which refers to others by id."""

from collections.abc import Iterator
from typing import Any

from lxml.etree import _Element as Element
from msgspec.structs import replace

from extractors.obiee import documents
from extractors.obiee.documents import Container, Formula, Name, ObieeColumn, copy_column
from extractors.obiee.logical_sql import parse_formula, resolve_names

NAMESPACE = "{http://www.oracle.com/obis/repository}"
_CONTAINER_KINDS: dict[str, Any] = {
    "Database": "database",
    "PhysicalCatalog": "catalog",
    "Schema": "schema",
    "BusinessModel": "business model",
    "PresentationCatalog": "subject area",
}
_PARENT_ATTRIBUTES = ("containerRef", "logicalTableRef", "databaseRef", "subjectAreaRef")
_NON_COLUMN_DIRECTORIES = ("/Dimension/", "/Variable/", "/InitBlock/")


def read_mds(root: Element) -> Iterator[documents.Document]:
    tag, header = str(root.tag).removeprefix(NAMESPACE), _read_header(root)
    if tag in _CONTAINER_KINDS:
        header["parent"] = _get_id(root, "containerRef")
        yield Container(**header, kind=_CONTAINER_KINDS[tag], database_type=root.get("type", ""))
    elif tag == "ConnectionPool":
        qualifies_names = root.get("reqQualifedTableName") == "true"
        yield documents.ConnectionPool(
            header["name"], parent=header["parent"], qualifies_names=qualifies_names
        )
    elif tag == "PhysicalTable":
        yield from _read_physical_table(root)
    elif tag == "LogicalTable":
        yield documents.LogicalTable(
            **header, columns=tuple(map(_read_logical_column, root.iterfind("{*}LogicalColumn")))
        )
    elif tag == "LogicalTableSource" and root.get("isActive") != "false":
        yield _read_logical_source(root)
    elif tag == "PresentationTable":
        columns = (
            replace(
                _read_column(column),
                formulas=tuple(map(copy_column, _list_columns(column, ".", "logicalColumnRef"))),
            )
            for column in root.iterfind("{*}PresentationColumn")
        )
        yield documents.PresentationTable(**header, columns=tuple(columns))
    elif tag == "PresentationHierarchy":
        yield documents.Hierarchy(
            **header, columns=_list_columns(root, ".//{*}RefPresentationColumn", "presentationColumnRef")
        )
    elif tag.endswith("Join"):
        yield from (documents.Join("", condition=formula) for formula in _parse_expressions(root, "{*}Expr"))


def _read_header(element: Element) -> dict[str, Any]:
    return {
        "name": element.get("name", ""),
        "id": element.get("mdsid", ""),
        "parent": next(filter(None, (_get_id(element, name) for name in _PARENT_ATTRIBUTES)), ""),
        "aliases": tuple(alias.get("name", "") for alias in element.iterfind("{*}Alias")),
        "comment": element.findtext("{*}Description", ""),
    }


def _read_column(element: Element) -> ObieeColumn:
    header = _read_header(element)
    return ObieeColumn(header["name"], header["id"], aliases=header["aliases"], comment=header["comment"])


def _read_physical_table(root: Element) -> Iterator[documents.Document]:
    values = root.iterfind("{*}DBMapItem/{*}Value") if root.get("type") == "select" else ()
    yield documents.PhysicalTable(
        root.get("name", ""),
        root.get("mdsid", ""),
        _get_id(root, "containerRef"),
        columns=tuple(
            ObieeColumn(item.get("name", ""), item.get("mdsid", ""))
            for item in root.iterfind("{*}PhysicalColumn")
        ),
        queries=tuple(value.text or "" for value in values),
        source_table=_get_id(root, "sourceTableRef"),
    )
    for key in root.iterchildren("{*}PhysicalKey", "{*}PhysicalForeignKey"):
        columns = _list_columns(key, ".//{*}RefColumn", "columnRef")
        if parent_key := _get_id(key, "counterPartKeyRef"):
            yield documents.Join("", condition=Formula("", columns), key=parent_key)
        else:
            yield documents.Key("", key.get("mdsid", ""), columns=columns)


def _read_logical_column(element: Element) -> ObieeColumn:
    formulas = _parse_expressions(element, "{*}Expr") if element.get("isDerived") == "true" else ()
    rule = element.findtext("{*}MeasureDefn/{*}AggrRule/{*}Expr/{*}ExprText", "")
    return replace(_read_column(element), formulas=formulas, aggregation=documents.get_function_name(rule))


def _read_logical_source(root: Element) -> documents.LogicalSource:
    mappings = (
        (column, formula)
        for mapping in root.iterfind("{*}ColumnMapping")
        for column in _list_columns(mapping, "{*}LogicalColumnExpr//{*}RefObject", "objectRef")
        for formula in _parse_expressions(mapping, "{*}Expr")
    )
    return documents.LogicalSource(
        **_read_header(root),
        tables=tuple(_get_id(link, "startNodeTableRef") for link in root.iterfind("{*}Link")),
        mappings=tuple(mappings),
        filters=_parse_expressions(root, "{*}WhereClause"),
    )


def _parse_expressions(parent: Element, path: str) -> tuple[Formula, ...]:
    elements = parent.iterfind(path)
    return tuple(_parse_expression(item) for item in elements if item.findtext("{*}ExprText", "").strip())


def _parse_expression(element: Element) -> Formula:
    columns = {
        f"%{index}": copy_column((_get_id(reference, "objectRef"),))
        for index, reference in enumerate(element.iterfind("{*}ObjectRefList/{*}RefObject"), 1)
        if not any(directory in reference.get("objectRef", "") for directory in _NON_COLUMN_DIRECTORIES)
    }
    formula = resolve_names(
        parse_formula(element.findtext("{*}ExprText", "")), lambda name: columns.get(name[0])
    )
    return replace(formula, text=element.findtext("{*}ExprTextDesc", "").strip() or formula.text)


def _list_columns(parent: Element, path: str, attribute: str) -> tuple[Name, ...]:
    return tuple((column_id,) for item in parent.iterfind(path) if (column_id := _get_id(item, attribute)))


def _get_id(element: Element, attribute: str) -> str:
    return element.get(attribute, "").rpartition("#")[2]
