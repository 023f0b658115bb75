"""Reads a Liquibase changelog as the script that it would run. An include becomes a script call."""

import re
from pathlib import PurePath

from extractors.oracle import rows
from extractors.oracle.readers.migrations.changelog_tree import ROOT_TAG, Element, parse_changelog
from extractors.oracle.readers.migrations.changes import translate_change
from extractors.oracle.readers.script.reader import ScriptReader
from extractors.oracle.readers.script.splitter import SqlPlusCommand
from extractors.oracle.readers.script.variables import convert_placeholders, normalize_placeholder_name
from extractors.raw_extract import RawTables
from extractors.readers.xml import read_root_name

_FORMATTED_SQL_HEADER = re.compile(r"\s*--\s*liquibase formatted sql", re.IGNORECASE)
_JSON_HEADER = re.compile(rf'\s*\{{\s*"{ROOT_TAG}"')
_CHANGESET_LINE = re.compile(r"^(?=[ \t]*--[ \t]*changeset\b)", re.IGNORECASE | re.MULTILINE)
_PROPERTY_LINE = re.compile(r"^[ \t]*--[ \t]*property\b.*", re.IGNORECASE | re.MULTILINE)
_REMOVAL = re.compile(
    r"^(?!\s*--).*\b(?:DROP\s+(?:TABLE|VIEW|COLUMN|\()|RENAME\b)", re.IGNORECASE | re.MULTILINE
)
_INLINE_ATTRIBUTE = re.compile(r'(\w+)[:=]("[^"]*"|\S+)')


def is_changelog(file_name: str, head: bytes) -> bool:
    text, suffix = head.decode(errors="ignore"), PurePath(file_name).suffix.lower()
    if suffix in (".yaml", ".yml"):
        return any(line.startswith(f"{ROOT_TAG}:") for line in text.splitlines())
    if suffix == ".xml":
        return read_root_name(head) == ROOT_TAG
    return bool((_JSON_HEADER if suffix == ".json" else _FORMATTED_SQL_HEADER).match(text))


def read_changelog(origin: str, text: str) -> RawTables:
    reader = ScriptReader()
    root = _parse_formatted_sql(text) if _FORMATTED_SQL_HEADER.match(text) else parse_changelog(origin, text)
    for element in filter(_applies_to_oracle, root.children):
        if element.tag == "property":
            name = element.get_attribute("name")
            if name and normalize_placeholder_name(name).upper() not in reader.variables.values:  # first wins
                reader.define_placeholder(name, element.get_attribute("value"), element.line)
        elif element.tag == "include":
            _read_call(reader, element.get_attribute("file"), element.line)
        elif element.tag == "includeAll":
            _read_call(reader, f"{element.get_attribute('path').rstrip('/') or '.'}/*", element.line)
        elif element.tag == "changeSet" and not element.is_set("ignore"):
            for change in filter(_applies_to_oracle, element.children):
                _read_change(reader, change)
                is_conditional = any(map(element.get_attribute, ("context", "contextFilter", "labels")))
                if is_conditional and _REMOVAL.search(translate_change(change) or ""):
                    reader.add_statement_at(rows.ScriptStatement(kind="conditional"), change.line)
    return reader.finalize_tables(rows.SqlFile(PurePath(origin).name, "liquibase"))


def _parse_formatted_sql(text: str) -> Element:
    elements: list[Element] = []
    line = 1
    for block in _CHANGESET_LINE.split(text):
        elements += (
            Element("property", _parse_inline_attributes(comment), [], line=line)
            for comment in _PROPERTY_LINE.findall(block)
        )
        attributes = _parse_inline_attributes(block.partition("\n")[0])
        elements.append(Element("changeSet", attributes, [Element("sql", {}, [], block, line)]))
        line += block.count("\n")
    return Element(ROOT_TAG, {}, elements)


def _parse_inline_attributes(comment: str) -> dict[str, str]:
    return {name: value.strip('"') for name, value in _INLINE_ATTRIBUTE.findall(comment)}


def _applies_to_oracle(element: Element) -> bool:
    names = element.get_attribute("dbms").lower().replace(",", " ").split()
    included = {name for name in names if not name.startswith("!")}
    return "!oracle" not in names and (not included or not included.isdisjoint(("oracle", "all")))


def _read_change(reader: ScriptReader, change: Element) -> None:
    text = translate_change(change)
    path = change.get_attribute("path")
    if text is None:
        reader.add_unknown_statement(change.line)
    elif path and change.tag == "createView" and not change.is_set("fullDefinition"):
        names = (change.get_attribute(name) for name in ("schemaName", "viewName"))
        reader.add_view_file(".".join(filter(None, names)), _normalize_path(path), change.line)
    elif path:
        _read_call(reader, path, change.line)
    else:
        reader.read_text(text, change.line)


def _read_call(reader: ScriptReader, path: str, line: int) -> None:
    reader.read_segment(SqlPlusCommand("START", f'"{_normalize_path(path)}"', line))


def _normalize_path(path: str) -> str:
    return convert_placeholders(path).removeprefix("classpath*:").removeprefix("classpath:").lstrip("/")
