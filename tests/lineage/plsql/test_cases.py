"""The cases in cases/*.sql, which are model-labelled. The tables are those of program.py.

== a case's name
its code
=> t.x: s.a s.b     all the sources of a field; a field that is not listed has none
=> t: r             tables that only decide its rows
=> finding: kind
"""

import pytest

from tests.lineage.plsql.case_files import CASES, get_case_code
from tests.lineage.plsql.program import (
    TracedProgram,
    collect_field_links,
    collect_source_tables,
    collect_table_links,
)


@pytest.mark.parametrize("name", CASES)
def test_links_and_findings_are_exact(name):
    fields, tables, findings = set(), set(), set()
    for label in CASES[name].split("\n=> ")[1:]:
        target, sources = label.strip().upper().split(": ")
        if target == "FINDING":
            findings.add(sources)
            continue
        fields |= {(source, target) for source in sources.split() if "." in target}
        tables |= {(source.split(".")[0], target.split(".")[0]) for source in sources.split()}
    program = TracedProgram(get_case_code(CASES[name]))
    assert {finding.kind.upper() for finding in program.findings} == findings, program.findings
    assert collect_field_links(program.writes) == fields
    assert collect_table_links(program.writes) == {
        (source, target) for source, target in tables if source != target
    }
    assert all(
        table.namespace.schema and not table.namespace.system
        for w in program.writes
        for table in collect_source_tables(w)
    )


@pytest.mark.parametrize("name", CASES)
def test_the_order_of_units_changes_nothing(name):
    code = get_case_code(CASES[name])
    assert TracedProgram(code).jobs == TracedProgram(code, order=lambda units: units[::-1]).jobs
