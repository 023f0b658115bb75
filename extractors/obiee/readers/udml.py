"""Reads UDML: a whole repository as one text of DECLARE statements."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from extractors.obiee import documents
from extractors.obiee.documents import (
    Container,
    Formula,
    Name,
    ObieeColumn,
    build_id,
    copy_column,
    quote_name,
)
from extractors.obiee.logical_sql import parse_formula, resolve_names
from extractors.obiee.readers.udml_syntax import Clauses, iter_statements

_CONTAINERS: dict[str, tuple[str, Any]] = {
    "DATABASE": ("physical", "database"),
    "CATALOG": ("physical", "catalog"),
    "SCHEMA": ("physical", "schema"),
    "SUBJECT AREA": ("logical", "business model"),
    "CATALOG FOLDER": ("presentation", "subject area"),
}


def read_udml(origin: str, text: str) -> Iterator[documents.Document]:
    statements: dict[str, list[Clauses]] = defaultdict(list)
    for statement in iter_statements(origin, text):
        if statement.names:
            statements[statement.names[0][0].removeprefix("DECLARE ")].append(statement)
    for keyword, (layer, kind) in _CONTAINERS.items():
        for item in statements[keyword]:
            database_type = (
                next(iter(item.words[item.words.index("TYPE") + 1 :]), "") if "TYPE" in item.words else ""
            )
            yield Container(**_read_header(layer, item), kind=kind, database_type=database_type)
    yield from _read_physical_layer(statements)
    yield from _read_logical_layer(statements)
    yield from _read_presentation_layer(statements)


def _read_header(layer: str, statement: Clauses) -> dict[str, Any]:
    return {
        "name": statement.name[-1],
        "id": build_id(layer, statement.name),
        "parent": build_id(layer, statement.name[:-1]),
        "aliases": tuple(alias.name[-1] for alias in statement.find_list("ALIASES")),
        # those of connection pools and databases tend to name accounts
        "comment": "" if layer == "physical" else statement.find_text("DESCRIPTION"),
    }


def _read_physical_layer(statements: dict[str, list[Clauses]]) -> Iterator[documents.Document]:
    for item in statements["CONNECTION POOL"]:
        yield documents.ConnectionPool(
            **_read_header("physical", item), qualifies_names="QUALIFIED" in item.words
        )
    for item in statements["TABLE"]:
        source_table = item.find_name("SOURCE")
        yield documents.PhysicalTable(
            **_read_header("physical", item),
            queries=tuple(entry.find_text("AS") for entry in item.find_list("SELECT DATABASE MAP")),
            source_table=build_id("physical", source_table) if source_table else "",
        )
    for item in statements["TABLE KEY"]:
        yield documents.Key(
            "", build_id("physical", item.name), columns=_list_columns("physical", item, "HAVING")
        )
    for item in statements["FOREIGN KEY"]:
        condition = Formula("", _list_columns("physical", item, "HAVING"))
        yield documents.Join("", condition=condition, key=build_id("physical", item.find_name("REFERENCES")))
    for item in statements["JOIN"]:
        yield from (
            documents.Join("", condition=formula)
            for formula in _parse_formulas("physical", item.find_text("AS"))
        )


def _read_logical_layer(statements: dict[str, list[Clauses]]) -> Iterator[documents.Document]:
    rules = {item.name[:3]: item.find_text("EXPRESSION") for item in reversed(statements["AGGREGATE RULE"])}
    filters: dict[Name, list[Formula]] = defaultdict(list)
    for item in (item for group in statements.values() for item in group):
        for entry in item.find_list("FILTER CONDITION"):
            if "ENABLE" in entry.words:
                filters[entry.find_name("LOGICAL TABLE")] += _parse_formulas("logical", entry.find_text(""))
    for item in statements["LOGICAL TABLE"]:
        columns = tuple(
            ObieeColumn(
                entry.name[-1],
                formulas=_parse_formulas("logical", entry.find_text("")) if "DERIVED" in entry.words else (),
                aggregation=documents.get_function_name(rules.get(entry.name, "")),
                comment=entry.find_text("DESCRIPTION"),
            )
            for entry in item.find_list("HAVING")
        )
        yield documents.LogicalTable(
            **_read_header("logical", item), columns=columns, filters=tuple(filters[item.name])
        )
    for item in statements["LOGICAL TABLE SOURCE"]:
        if {"INACTIVE", "DISABLED"}.isdisjoint(item.words):
            yield _read_logical_source(item)


def _read_logical_source(statement: Clauses) -> documents.LogicalSource:
    mappings = (
        (column, formula)
        for entry in statement.find_list("PROJECT") or statement.find_list("PROJECT DISTINCT")
        for target in _parse_formulas("logical", entry.find_text(""))
        for column in target.values
        for formula in _parse_formulas("physical", entry.find_text("AS"))
    )
    links = (link for entry in statement.find_list("FROM") for link in entry.find_list("") if link.names)
    return documents.LogicalSource(
        **_read_header("logical", statement),
        tables=tuple(build_id("physical", link.name) for link in links),
        mappings=tuple(mappings),
        filters=_parse_formulas("physical", statement.find_text("DETAIL FILTER")),
    )


def _read_presentation_layer(statements: dict[str, list[Clauses]]) -> Iterator[documents.Document]:
    columns: dict[Name, list[ObieeColumn]] = defaultdict(list)
    for item in statements["FOLDER ATTRIBUTE"]:
        header, source = _read_header("presentation", item), item.find_name("LOGICAL ATTRIBUTE")
        formulas = (
            (copy_column(_convert_column("logical", source), quote_name(*source[1:])),) if source else ()
        )
        columns[item.name[:-1]].append(
            ObieeColumn(header["name"], "", formulas, "", header["aliases"], header["comment"])
        )
    for item in statements["ENTITY FOLDER"]:
        yield documents.PresentationTable(
            **_read_header("presentation", item), columns=tuple(columns[item.name])
        )
    display_columns: dict[Name, list[Name]] = defaultdict(list)
    for item in statements["PRESENTATION LEVEL"]:
        display_columns[item.name[:-1]] += _list_columns("presentation", item, "DISPLAY ATTRIBUTES")
    for item in statements["PRESENTATION HIERARCHY"]:
        names = (*_list_columns("presentation", item, "DISPLAY ATTRIBUTES"), *display_columns[item.name])
        yield documents.Hierarchy(**_read_header("presentation", item), columns=names)


def _parse_formulas(layer: str, text: str) -> tuple[Formula, ...]:
    if not text.strip():
        return ()
    formula = parse_formula(text)
    resolved = resolve_names(
        formula, lambda name: copy_column(_convert_column(layer, name)) if name[2:] else None
    )
    return (replace(resolved, text=quote_name(*formula.values[0][-2:])) if resolved.is_copy else resolved,)


def _list_columns(layer: str, statement: Clauses, keyword: str) -> tuple[Name, ...]:
    return tuple(_convert_column(layer, entry.name) for entry in statement.find_list(keyword))


def _convert_column(layer: str, name: Name) -> Name:
    return build_id(layer, name[:-1]), name[-1]
