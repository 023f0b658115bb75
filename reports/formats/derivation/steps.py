"""The calculations in an answer of `flow`, with where each is written."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from cypher.execution import GraphStore

_MAPPINGS_QUERY = """
    MATCH (f:Field)<-[:FILLS]-(m:Mapping)-[:BELONGS_TO]->(i:Interface)
    WHERE (f.id IN $ids OR f.base_id IN $ids) AND m.base_id IS NULL
    OPTIONAL MATCH (s:Field)-[:USED_IN]->(m)
    RETURN coalesce(f.base_id, f.id) AS field, i.name AS interface, m.expression AS expression,
      m.id AS mapping, i.id AS interface_id, m.kind AS kind, i.location AS location, i.line AS line,
      collect(coalesce(s.base_id, s.id)) AS sources
"""
_CONDITIONS_QUERY = """
    MATCH (f:Field)-[c:CONTROLS]->(n:Interface|Mapping) WHERE n.id IN $ids
    RETURN n.id, c.role + ': ' + coalesce(c.expression, f.id), coalesce(f.base_id, f.id)
"""
_COMMENTS_QUERY = """
    MATCH (f:Field) WHERE f.id IN $ids AND coalesce(f.definition, f.comment) IS NOT NULL
    RETURN f.id, coalesce(f.definition, f.comment)
"""
_UNDEFINED_TABLES_QUERY = """
    MATCH (f:Field)-[:BELONGS_TO]->(t:`Table`) WHERE f.id IN $ids AND t.declared = false AND t.kind <> 'file'
    RETURN DISTINCT t.id
"""
_ANALYTIC = re.compile(r"\bOVER\s*\(", re.IGNORECASE)


@dataclass(eq=False)
class FlowStep:
    """One row of `flow`. The fields from `locations` on are known only if there is a store to ask."""

    field_id: str
    kind: str  # as in the row: "assumed" and "inferred" hide the mapping's kind
    interface: str
    operation: str
    expression: str
    sources: list[str]
    conditions: list[str]  # "role: text"
    mapping_kind: str
    locations: list[str] = field(default_factory=list)
    condition_fields: dict[str, set[str]] = field(default_factory=dict)  # by item of `conditions`
    value_conditions: set[str] = field(default_factory=set)  # those of this mapping alone

    @property
    def combines_rows(self) -> bool:
        return self.mapping_kind == "aggregation" or bool(_ANALYTIC.search(self.expression))


def build_steps(rows: list[dict[str, Any]]) -> list[FlowStep]:
    columns = ("field", "kind", "interface", "operation", "expression")
    steps: dict[tuple[Any, ...], None] = {
        (*(row[column] or "" for column in columns), tuple(row["sources"]), tuple(row["conditions"])): None
        for row in rows
        if row["interface"]
    }
    return [
        FlowStep(field_id, kind, interface, operation, text, list(sources), list(conditions), kind)
        for field_id, kind, interface, operation, text, sources, conditions in steps
    ]


def add_details(store: GraphStore, steps: list[FlowStep]) -> str:
    """Set the fields of `steps` that the rows lack. Return the directory that their files are relative to."""
    mappings = store.run_query(_MAPPINGS_QUERY, {"ids": sorted({step.field_id for step in steps})})
    mappings_by_key: dict[object, list[Any]] = defaultdict(list)
    rows: list[Any] = mappings.rows
    for field_id, interface, text, *details, sources in sorted(rows, key=lambda row: row[3]):
        mappings_by_key[field_id, interface, text or "", frozenset(sources or ())].append(details)
    ids = sorted({node_id for row in rows for node_id in row[3:5]})
    conditions: dict[object, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for node_id, text, field_id in store.run_query(_CONDITIONS_QUERY, {"ids": ids}).rows if ids else ():
        conditions[node_id][str(text)].add(str(field_id))
    paths = [PurePath(row[6]).parent for row in rows if row[6] and PurePath(row[6]).is_absolute()]
    directory = os.path.commonpath(paths) if len({path.anchor for path in paths}) == 1 else ""
    for step in steps:
        key = (step.field_id, step.interface, step.expression, frozenset(step.sources))
        for mapping, interface, kind, location, line in mappings_by_key[key]:
            step.mapping_kind = kind
            step.condition_fields |= conditions[interface] | conditions[mapping]
            step.value_conditions.update(conditions[mapping])
            if location:
                path = location.removeprefix(directory + os.sep) if directory else location
                if (citation := f"{path}:{line}" if line else path) not in step.locations:
                    step.locations.append(citation)
    return directory


def load_undefined_tables(store: GraphStore, field_ids: list[str]) -> list[str]:
    return sorted(str(row[0]) for row in store.run_query(_UNDEFINED_TABLES_QUERY, {"ids": field_ids}).rows)


def load_comments(store: GraphStore, field_ids: list[str]) -> dict[str, str]:
    return {str(key): str(text) for key, text in store.run_query(_COMMENTS_QUERY, {"ids": field_ids}).rows}
