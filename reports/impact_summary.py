"""Summarizes the rows of `impact` or `change-impact` for the first screen of any format."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

NO_LAYER = "(no layer)"
# The most severe first. The impact of a field has no severity, so its `effect` is used.
SEVERITY_DESCRIPTIONS = {
    "fails": "a statement no longer runs, or the view is invalid",
    "empty": "a view or full reload gets no rows",
    "stale": "it keeps its rows, and misses new ones",
    "incomplete": "at least some rows or values go",
    "changed": "its values or types may differ",
    "rows": "the field decides its rows",
    "value": "the field's value flows into it",
    "condition": "the field decides which value it gets",
}
SEVERITY_RANKS = {severity: rank for rank, severity in enumerate(SEVERITY_DESCRIPTIONS)}


class AffectedObject(NamedTuple):
    id: str
    severity: str


@dataclass(frozen=True)
class ImpactSummary:
    """Nothing is truncated. Each collection has its most important entry first."""

    severity_counts: dict[str, int]
    layer_counts: dict[str, dict[str, int]]  # by layer, nearest first, and then by severity
    reports: list[AffectedObject]
    end_products: list[AffectedObject]  # those that feed nothing, except reports
    loads: list[str]  # the statements to edit, or else the interfaces that read the start
    workflows: dict[str, int]  # the count of affected objects that each one loads
    stewards: dict[str, int]  # the count of affected objects that each one is responsible for
    finding_count: int  # of affected objects whose downstream links a finding may hide

    @property
    def object_count(self) -> int:
        return sum(self.severity_counts.values())


def get_row_severity(row: Mapping[str, Any]) -> str:
    """Return the severity of `row`, or an empty string if it is only the start."""
    return next((row[key] for key in ("severity", "effect") if row.get(key) in SEVERITY_RANKS), "")


def summarize_impact(records: Iterable[Mapping[str, Any]]) -> ImpactSummary:
    """`records` are rows by column name, nearest first, as from `QueryResult.to_records`."""
    records = list(records)
    rows = [(row, severity) for row in records if (severity := get_row_severity(row))]
    layers: dict[str, Counter[str]] = defaultdict(Counter)
    distances = defaultdict(list)
    for row, severity in rows:
        layers[layer := _get_layer(row)][severity] += 1
        distances[layer].append(row.get("distance") or 0)
    ordered_layers = sorted(layers, key=lambda name: (name == NO_LAYER, fmean(distances[name])))
    rows.sort(key=lambda item: (SEVERITY_RANKS[item[1]], -(item[0].get("recent_reads") or 0)))
    ends = [(row.get("end_product"), AffectedObject(row["object"], severity)) for row, severity in rows]
    stewards = (name.strip() for row, _ in rows for name in (row.get("stewards") or "").split(";"))
    return ImpactSummary(
        severity_counts=dict(Counter(severity for _, severity in rows)),
        layer_counts={layer: dict(layers[layer]) for layer in ordered_layers},
        reports=[item for kind, item in ends if kind == "report"],
        end_products=[item for kind, item in ends if kind and kind != "report"],
        loads=list(dict.fromkeys(load for row in records for load in _get_loads(row))),
        workflows=_count_names(name for row, _ in rows for name in row.get("workflows") or ()),
        stewards=_count_names(filter(None, stewards)),
        finding_count=sum(bool(row.get("findings")) for row, _ in rows),
    )


def _get_layer(row: Mapping[str, Any]) -> str:
    inferred = row.get("inferred_layer")
    if inferred == "report":  # a data set belongs with the reports, whose layer is certain
        return row.get("layer") or "report"
    return row.get("layer") or (f"{inferred} (inferred)" if inferred else NO_LAYER)


def _get_loads(row: Mapping[str, Any]) -> list[str]:
    if "statements" in row:
        return row["statements"] or []
    return (row.get("reads_start") or []) if row.get("distance") == 1 else []


def _count_names(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())
