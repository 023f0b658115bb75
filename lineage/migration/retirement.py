"""Candidates for removal, with the evidence for and against each. Absence of evidence is never a verdict."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import rustworkx as rx

from lineage.annotations.derived.links import assign_values_by_id, get_table_links
from lineage.formatting import format_names
from lineage.graphs import find_reachable, group_pairs
from lineage.migration.job_names import map_job_names
from lineage.precomputed.frames import assign_integer_columns, build_relationship_frame, iter_endpoints
from lineage.snapshot import Snapshot, iter_rows
from lineage.usage.store import SourceUsage
from lineage.usage.table_resolver import EXTERNAL_KINDS
from lineage.usage.unused import describe_limits, format_period

_STATUSES = UNREAD, CONTESTED, UNKNOWN, IN_USE = (
    "unread",
    "unread with objections",
    "usage unknown",
    "in use",
)
_MAX_NAMES = 3


class _TableFacts(NamedTuple):
    id: str
    kind: str
    schema: str | None
    declared: bool | None
    aliases: str | None
    grantees: str | None
    named_by: str | None
    reads: int | None  # None if no query is recorded for its system
    last_read: str | None
    findings_out: str | None


def derive_retirement(snapshot: Snapshot, source_usages: Collection[SourceUsage] = ()) -> Snapshot:
    """`snapshot` must already have the usage of `source_usages`."""
    evidence = _RetirementEvidence(snapshot, source_usages)
    tables, sources = evidence.tables, evidence.sources
    used = [table.id for table in tables.values() if evidence.is_used_directly(table)]
    needed = set(find_reachable(used, sources.get))
    # Anyone may read a table whose usage is unknown, so it is a candidate only if it feeds nothing.
    unmonitored = [table.id for table in tables.values() if table.reads is None]
    maybe_needed = set(find_reachable((s for t in unmonitored for s in sources.get(t, ())), sources.get))
    candidates = {
        table
        for table in tables.keys() - needed - maybe_needed
        if tables[table].reads is not None or table not in evidence.targets
    }
    objections = {table.id: list(evidence.iter_objections(table)) for table in tables.values()}
    contested = [table for table in candidates if objections[table]]
    for table in find_reachable(contested, sources.get):
        if table in candidates and not objections[table]:
            objections[table].append("It feeds a table that has objections.")

    def get_status(table: str) -> str:
        if table in needed:
            return IN_USE
        if table not in candidates or tables[table].reads is None:
            return UNKNOWN
        return CONTESTED if objections[table] else UNREAD

    statuses = {table: get_status(table) for table in tables}
    only_feeds = _find_post_dominators(evidence, used)
    dominated = group_pairs((reader, table) for table, reader in only_feeds.items())
    freed_counts = {
        table: len(find_reachable([table], dominated.get)) - 1
        for table in candidates - evidence.targets.keys()
    }
    chains = _find_chains(candidates, evidence)

    def get_rank_key(table: str) -> tuple[object, ...]:
        chain = chains.get(table, table)
        is_linked = table in sources or table in evidence.targets
        status_index = _STATUSES.index(statuses[table])
        return status_index, len(objections[table]), is_linked, -freed_counts.get(chain, 0), chain, table

    ranks = {table: rank for rank, table in enumerate(sorted(candidates, key=get_rank_key), 1)}
    frame = assign_values_by_id(
        snapshot["Table"],
        retire_status=statuses,
        retire_evidence={
            table.id: " ".join(evidence.iter_facts(table, freed_counts.get(table.id, 0)))
            for table in tables.values()
        },
        retire_objections={table: " ".join(items) for table, items in objections.items()},
        retire_limits={table.id: " ".join(evidence.iter_limits(table)) for table in tables.values()},
        retire_chain=chains,
        retire_loads={table: "\n".join(jobs) for table, jobs in evidence.writers.items()},
    )
    return snapshot | {
        "Table": assign_integer_columns(frame, retire_rank=map(ranks.get, tables)),
        **build_relationship_frame("Table-ONLY_FEEDS-Table", only_feeds.items()),
    }


class _RetirementEvidence:
    def __init__(self, snapshot: Snapshot, source_usages: Collection[SourceUsage]) -> None:
        self.tables = {
            row[0]: _TableFacts(*row) for row in iter_rows(snapshot["Table"], *_TableFacts._fields)
        }
        if any(usage.missing_trails for usage in source_usages):  # the absence of a read is then no evidence
            self.tables = {
                key: table._replace(reads=table.reads or None) for key, table in self.tables.items()
            }
        links = get_table_links(snapshot)
        self.targets = dict(group_pairs(links))
        self.sources = dict(group_pairs((target, source) for source, target in links))
        job_ids, names = dict(iter_endpoints(snapshot["Interface-BELONGS_TO-Job"])), map_job_names(snapshot)
        writes = {
            (table, names[job_ids[i]]) for i, table in iter_endpoints(snapshot["Interface-FILLS-Table"])
        }
        self.writers = dict(group_pairs(sorted(writes)))
        self._target_counts = Counter(job for _, job in writes)
        keys = iter_endpoints(snapshot["Table-REFERENCES-Table"])
        self._children = group_pairs({(parent, child) for child, parent in keys if child != parent})
        self._triggers = group_pairs(
            (t, names[job]) for t, job in iter_endpoints(snapshot["Table-FIRES-Job"])
        )
        findings = {row[0]: row[1:] for row in iter_rows(snapshot["Finding"], "id", "name", "hides")}
        about = iter_endpoints(snapshot["Finding-ABOUT-Table"])
        self._findings = group_pairs({(table, findings[finding][0]) for finding, table in about})
        self._hiding_count = sum(hides == "tables" for _, hides in findings.values())
        self._granted_schemas = {table.schema for table in self.tables.values() if table.grantees}
        self._queried_schemas = {table.schema for table in self.tables.values() if table.reads}
        self._usage_period = format_period(source_usages)
        self._usage_limits = list(describe_limits(source_usages))
        self._ambiguous = {table for usage in source_usages for table in usage.ambiguous_counts}

    def is_used_directly(self, table: _TableFacts) -> bool:
        return bool(table.reads or table.named_by) or self._is_delivered(table)

    def iter_facts(self, table: _TableFacts, freed_count: int) -> Iterator[str]:
        if targets := self.targets.get(table.id):
            yield f"It feeds {_format_names(targets)}."
        elif self._is_delivered(table):
            yield f"It is a {table.kind}, so its readers are outside the warehouse."
        elif table.id in self.writers:
            yield "No load, view or report reads it."
        else:
            yield "It has no links: no load, view or report reads or fills it."
        if table.named_by:
            yield f"The code of {_format_names(table.named_by.splitlines())} names it."
        if table.reads:
            yield f"Recorded reads: {table.reads:,}, the last at {table.last_read or 'an unknown time'}."
        elif table.reads == 0:
            yield f"None of {self._usage_period} read it."
        if not table.grantees and table.schema in self._granted_schemas:
            yield "No source has a grant on it."
        if freed_count:
            yield f"Tables that feed only it, directly or not: {freed_count:,}."

    def iter_objections(self, table: _TableFacts) -> Iterator[str]:
        if table.grantees:
            yield f"It is granted to {_format_names(table.grantees.splitlines())}."
        if table.id in self._ambiguous:
            yield "A recorded query named a table like it that could not be placed."
        if table.aliases:
            yield f"It is also called {_format_names(table.aliases.splitlines())}."
        if children := self._children.get(table.id):
            yield f"A foreign key of {_format_names(children)} refers to it."
        if triggers := self._triggers.get(table.id):
            yield f"It fires {_format_names(triggers)}."
        if shared := [job for job in self.writers.get(table.id, ()) if self._target_counts[job] > 1]:
            yield f"Other tables are written with it, by {_format_names(shared)}."
        if not table.declared:
            yield "No source defines it, so it may belong to another application."
        elif table.id in self.targets and table.id not in self.writers:
            yield "No known load fills it, so another application may."
        if findings := table.findings_out or _format_names(self._findings.get(table.id, ())):
            yield f"Findings touch it: {findings}."

    def iter_limits(self, table: _TableFacts) -> Iterator[str]:
        if table.reads is None:
            yield "Queries by people and applications: its system has no complete log."
        else:
            yield from self._usage_limits
            if table.schema not in self._queried_schemas:
                yield "No recorded query read anything in its schema."
        if table.schema not in self._granted_schemas:
            yield "Grants: no source has any for its schema."
        if self._hiding_count:
            yield f"Code that was not understood ({self._hiding_count:,} in `ask findings`)."

    def _is_delivered(self, table: _TableFacts) -> bool:
        return table.kind in EXTERNAL_KINDS and (table.id in self.writers or table.kind != "file")


def _find_post_dominators(evidence: _RetirementEvidence, used: list[str]) -> dict[str, str]:
    """Return, by table, the nearest table that every path to a use or to the end of the flow passes."""
    tables = sorted(evidence.tables)
    ends = {*used, *(evidence.tables.keys() - evidence.targets.keys())}
    ends |= evidence.tables.keys() - set(find_reachable(ends, evidence.sources.get))  # cycles with no exit
    indexes, root = {table: index for index, table in enumerate(tables)}, len(tables)
    graph: rx.PyDiGraph[int, None] = rx.PyDiGraph()
    graph.add_nodes_from(range(root + 1))
    graph.add_edges_from_no_data([(root, indexes[table]) for table in ends])
    graph.add_edges_from_no_data(
        [(indexes[table], indexes[source]) for table, items in evidence.sources.items() for source in items]
    )
    dominators = rx.immediate_dominators(graph, root)
    return {tables[table]: tables[reader] for table, reader in dominators.items() if reader != root}


def _find_chains(candidates: set[str], evidence: _RetirementEvidence) -> dict[str, str]:
    """Name each connected set of several `candidates` after a member that feeds nothing."""

    def iter_neighbors(table: str) -> Iterable[str]:
        return candidates.intersection((*evidence.sources.get(table, ()), *evidence.targets.get(table, ())))

    chains: dict[str, str] = {}
    for table in sorted(candidates, key=lambda table: (table in evidence.targets, table)):
        if table not in chains and len(members := find_reachable([table], iter_neighbors)) > 1:
            chains |= dict.fromkeys(members, table)
    return chains


def _format_names(names: Collection[str]) -> str:
    return format_names(sorted(names), _MAX_NAMES)
