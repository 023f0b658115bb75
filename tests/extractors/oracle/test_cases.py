"""Whole scripts, from the file to the graph. The cases in cases/*.sql are model-labelled.

== a case's name
its script, which follows a CREATE TABLE for each of TABLES that it names
>> t<ord cus: a=id v.k; b=     all the tables that fill T, and all the sources of some of its fields
"""

import io
import re

import pytest

from extractors.oracle import TOOL
from extractors.raw_extract import build_extract
from tests.extractors.oracle.case_files import CASES, TABLES
from tests.support.lineage import resolve_graph

FIELDS = {column: f"{table}.{column}" for table, columns in TABLES.items() for column in columns.split()}


def find_sources(links, target):
    return {source.upper() for source, end in links if end.upper() == target and source != end}


@pytest.mark.parametrize("name", CASES)
def test_links_are_exact(name):
    script, *labels = CASES[name].split("\n>> ")
    used_tables = TABLES.keys() & re.findall(r"\w+", CASES[name].upper())
    created = [f"CREATE TABLE {t} ({TABLES[t].replace(' ', ' CHAR, ')} CHAR);" for t in sorted(used_tables)]
    stream = io.BytesIO("\n".join((*created, script)).encode())

    graph = resolve_graph(build_extract("oracle", "a.sql", TOOL.read_file("a.sql", stream)))

    tables, fields = graph.get_table_links(), graph.get_field_links()
    for label in labels:
        head, _, field_labels = label.strip().upper().partition(":")
        target, read = head.split("<")
        assert find_sources(tables, target) == set(read.split())
        for field, expected_sources in (part.strip().split("=") for part in field_labels.split(";")):
            assert find_sources(fields, f"{target}.{field}") == {
                FIELDS.get(column, column) for column in expected_sources.split()
            }
    assert {kind for kind, _ in graph.get_findings()} <= {"dynamic SQL"}
