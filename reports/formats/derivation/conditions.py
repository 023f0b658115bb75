"""Selects the conditions that bear on a value, and explains the aliases that they use."""

import re
from collections import defaultdict

from lineage.graphs import find_reachable, iter_tree_edges
from reports.formats.derivation.steps import FlowStep

_QUALIFIED_NAME = re.compile(r"""'[^']*'|(?<![\w$#."])([^\W\d][\w$#]*)\."?([\w$#]+)"?(?![\w$#.(])""")


def select_conditions(steps: list[FlowStep]) -> dict[FlowStep, list[str]]:
    """Return the conditions that bear on the value. The others only decide whether its row exists."""
    sources_by_field: dict[str, list[str]] = defaultdict(list)
    for step in steps:
        sources_by_field[step.field_id] += step.sources
    combined_sources = [source for step in steps if step.combines_rows for source in step.sources]
    combined_fields = set(find_reachable(combined_sources, sources_by_field.__getitem__))
    selected = {}
    for step in steps:
        lookups = _find_lookup_conditions(step)
        selected[step] = [
            condition
            for condition in step.conditions
            if step.combines_rows
            or condition in lookups
            or condition not in step.condition_fields
            or (step.field_id in combined_fields and condition.startswith("filter"))
        ]
    return selected


def _find_lookup_conditions(step: FlowStep) -> set[str]:
    """Return the conditions that decide which row of a joined table supplies the value."""
    tables_by_condition = {
        text: _get_tables(fields)
        for text, fields in step.condition_fields.items()
        if not text.startswith(("group", "sort"))
    }
    neighbors: dict[str, set[str]] = defaultdict(set)
    for tables in tables_by_condition.values():
        for table in tables if len(tables) > 1 else ():
            neighbors[table] |= tables - {table}
    # The table that most others are joined to gives the row itself, and the joins lead from it to the rest.
    parents: dict[str, str] = {}
    roots = set()
    for table in sorted(neighbors, key=lambda table: (-len(neighbors[table]), table)):
        if table not in parents:
            parents |= {
                child: parent
                for parent, child in iter_tree_edges([table], lambda name: sorted(neighbors[name]))
            }
            rivals = [other for other in neighbors[table] if len(neighbors[other]) == len(neighbors[table])]
            roots |= set() if rivals else {table}
    sources = _get_tables(set(step.sources)) & (neighbors.keys() - roots)
    path = set(find_reachable(sources, lambda table: [parents[table]] if table in parents else ()))
    # In a tie either table may be the one that is looked up.
    path |= {other for table in sources - parents.keys() for other in neighbors[table]}
    return step.value_conditions | {
        text
        for text, tables in tables_by_condition.items()
        if tables <= path and (len(tables) > 1 or tables <= sources)
    }


def explain_aliases(step: FlowStep, conditions: list[str]) -> dict[str, list[str]]:
    """Return the tables behind each alias in the expression and in `conditions`."""
    texts = {step.expression: set(step.sources)} | {
        condition: step.condition_fields.get(condition, set()) for condition in conditions
    }
    candidates: dict[str, list[set[str]]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for text, fields in texts.items():
        for alias, column in _QUALIFIED_NAME.findall(text):
            suffix = f".{column.upper()}"
            if alias and (tables := _get_tables({name for name in fields if name.upper().endswith(suffix)})):
                candidates[spellings.setdefault(alias.upper(), alias)].append(tables)
    aliases = {}
    for alias, uses in candidates.items():
        is_certain = all(len(tables) == 1 for tables in uses)
        tables = set.intersection(*uses) or (set.union(*uses) if is_certain else set())
        if (len(tables) == 1 or (tables and is_certain)) and not any(
            f".{table.upper()}".endswith(f".{alias.upper()}") for table in tables
        ):
            aliases[alias] = sorted(tables)
    return aliases


def _get_tables(field_ids: set[str]) -> set[str]:
    return {field_id.rpartition(".")[0] for field_id in field_ids}
