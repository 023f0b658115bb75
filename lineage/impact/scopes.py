"""Jobs, schemas and systems as the start of an impact question: their names, and the tables they cover."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lineage.graphs import group_pairs
from lineage.precomputed.frames import build_relationship_frame, iter_endpoints
from lineage.precomputed.names import lowercase_names
from lineage.snapshot import Snapshot, build_frame, iter_rows

_QUALIFIER_END = re.compile(r"[:/.]")


class ScopeIndex:
    """A scope's id is its kind and the id of what it stands for: `schema:DWH.SALES`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._names: dict[str, str] = {}
        self.by_table: dict[str, list[str]] = defaultdict(list)  # its schema and system
        self.by_interface: dict[str, list[str]] = defaultdict(list)  # its job, and those that run it
        self._add_namespaces()
        self._add_jobs()

    def _add_scope(self, kind: str, node_id: str, name: str) -> str:
        self._names[scope := f"{kind}:{node_id}"] = name
        return scope

    def _add_namespaces(self) -> None:
        snapshot = self._snapshot
        schemas, systems = (dict(iter_rows(snapshot[label], "id", "name")) for label in ("Schema", "System"))
        system_ids = dict(iter_endpoints(snapshot["Schema-BELONGS_TO-System"]))
        for table, schema in iter_endpoints(snapshot["Table-BELONGS_TO-Schema"]):
            self.by_table[table].append(self._add_scope("schema", schema, schemas[schema]))
            if system := system_ids.get(schema):
                self.by_table[table].append(self._add_scope("system", system, systems[system]))

    def _add_jobs(self) -> None:
        snapshot = self._snapshot
        jobs = {job: (name, kind) for job, name, kind in iter_rows(snapshot["Job"], "id", "name", "kind")}
        names = dict(iter_rows(snapshot["Interface"], "id", "name"))
        packages = dict(iter_rows(snapshot["Interface"], "id", "package"))
        workflows = group_pairs(iter_endpoints(snapshot["Interface-RUN_BY-Job"]))
        for interface, owner in iter_endpoints(snapshot["Interface-BELONGS_TO-Job"]):
            if jobs[owner][1] == "view":  # the view's own name stands for it
                continue
            scopes = self.by_interface[interface]
            scopes += (self._add_scope("job", job, jobs[job][0]) for job in (owner, *workflows[interface]))
            if (package := packages[interface]) and package != owner:
                scopes.append(self._add_scope("job", package, _QUALIFIER_END.split(package)[-1]))
            if jobs[owner][1] == "session":  # its interfaces have the name of its mapping
                scopes.append(self._add_scope("mapping", names[interface], names[interface]))

    def build_frames(self) -> Snapshot:
        targets = dict(iter_endpoints(self._snapshot["Interface-FILLS-Table"]))
        slices = dict(iter_rows(self._snapshot["Interface"], "id", "fills_slice"))
        covered = {(scope, table) for table, scopes in self.by_table.items() for scope in scopes}
        for interface, scopes in self.by_interface.items():
            covered.update((scope, slices[interface] or targets[interface]) for scope in scopes)
        nodes = build_frame("Scope", self._build_nodes(Counter(scope for scope, _ in covered)))
        return {"Scope": nodes} | build_relationship_frame("Scope-COVERS-Table", covered)

    def _build_nodes(self, table_counts: Counter[str]) -> list[dict[str, object]]:
        """A name of a table or field keeps that meaning. A whole id comes before the end of another."""
        ranks = _rank_lowercase_names(self._names)
        counts = Counter(item for names in ranks.values() for item in names.items())
        reserved = self._find_object_names({name for name, _ in counts})
        nodes: list[dict[str, object]] = []
        for scope, names in ranks.items():
            texts = {"called": "", "shared_names": ""}
            for name, rank in names.items():
                if name not in reserved and not (rank and counts[name, 0]):
                    texts["called" if counts[name, rank] == 1 else "shared_names"] += f"{name};"
            lists = {key: text and f";{text}" for key, text in texts.items()}
            nodes.append(
                {
                    "id": scope,
                    "name": self._names[scope],
                    "covers": table_counts[scope],
                    "kind": scope.partition(":")[0],
                    **lists,
                }
            )
        return nodes

    def _find_object_names(self, names: Collection[str]) -> set[str]:
        """Return those of `names` that fit a table or a field."""
        candidates, matches = pa.array(list(names), pa.string()), set()
        for label in ("Table", "Field"):
            for column in ("called", "shared_names"):
                texts: Any = pa.array(self._snapshot[label][column], pa.string())
                object_names: Any = pc.list_flatten(pc.split_pattern(texts, ";"))
                matches.update(object_names.filter(pc.is_in(object_names, value_set=candidates)).to_pylist())
        return matches


def _rank_lowercase_names(scope_names: dict[str, str]) -> dict[str, dict[str, int]]:
    rows = [
        (scope, *item)
        for scope, name in sorted(scope_names.items())
        for item in _rank_names(scope, name).items()
    ]
    indexes, names = lowercase_names(pa.array([name for _, name, _ in rows], pa.string()))
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    for index, name in zip(indexes.tolist(), names.to_pylist(), strict=True):
        scope, _, rank = rows[index]
        ranks[scope][name] = min(rank, ranks[scope].get(name, rank))  # a whole id prevails over an equal name
    return ranks


def _rank_names(scope: str, name: str) -> dict[str, int]:
    """Return each name of `scope`, with 0 for a whole id and 1 for any other."""
    kind, _, node_id = scope.partition(":")
    suffixes = [node_id[match.end() :] for match in _QUALIFIER_END.finditer(node_id)]
    ranks = dict.fromkeys(filter(None, (*suffixes, name)), 1) | {node_id: 0}
    return ranks | {f"{kind}:{text}": rank for text, rank in ranks.items()}
