"""The rows of `ask overview`. Each section has a limit, and its last row counts what it omits."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from lineage.annotations.derived.links import get_table_links, get_values_by_id
from lineage.graphs import compute_distances, group_pairs
from lineage.orientation.table_flow import TableFlow
from lineage.precomputed.frames import iter_endpoints
from lineage.snapshot import Snapshot, build_frame, get_column_values, iter_rows

_MAX_EXAMPLES = 3
_MAX_TRAVERSALS = 60  # per section; a traversal from every table would take quadratic time


class _OverviewRow(NamedTuple):
    name: str
    tables: int | None
    detail: str
    inferred: bool = False


def build_overview(snapshot: Snapshot, flow: TableFlow) -> pd.DataFrame:
    sections = {
        "source system": _truncate_rows(_list_source_systems(snapshot, flow), 15),
        "layer": _truncate_rows(_list_layers(snapshot, flow), 20),
        "area": _truncate_rows(_list_areas(snapshot, flow), 30),
        "most depended on": _list_hubs(flow),
        "end product": _list_end_products(flow),
        "control table": _truncate_rows(_list_control_tables(snapshot, flow), 10),
        "coverage": list(_iter_coverage(snapshot, flow)) if flow.tables else [],
    }
    rows = [{"section": section, **row._asdict()} for section, items in sections.items() for row in items]
    return build_frame(
        "OverviewRow", [{**row, "id": str(number), "position": number} for number, row in enumerate(rows, 1)]
    )


def _truncate_rows(rows: list[_OverviewRow], max_rows: int) -> list[_OverviewRow]:
    if len(rows) <= max_rows:
        return rows
    omitted = rows[max_rows - 1 :]
    table_count = sum(row.tables or 0 for row in omitted)
    return [*rows[: max_rows - 1], _OverviewRow(f"({len(omitted):,} more)", table_count, "")]


def _summarize_groups(
    groups: Mapping[str, list[str]], flow: TableFlow, is_inferred: Callable[[str], bool] = lambda _: False
) -> list[_OverviewRow]:
    rows = []
    for name, tables in groups.items():
        names = list(dict.fromkeys(flow.tables[table].name for table in flow.sort_by_degree(tables)))
        detail = ", ".join(names[:_MAX_EXAMPLES]) + ", ..." * (len(names) > _MAX_EXAMPLES)
        inferred_count = sum(map(is_inferred, tables))
        if 0 < inferred_count < len(tables):
            detail += f" ({inferred_count:,} inferred)"
        rows.append(_OverviewRow(name, len(tables), detail, inferred_count > 0))
    return rows


def _sort_rows(rows: Iterable[_OverviewRow]) -> list[_OverviewRow]:
    return sorted(rows, key=lambda row: (-(row.tables or 0), row.name))


def _list_source_systems(snapshot: Snapshot, flow: TableFlow) -> list[_OverviewRow]:
    """Group the tables at which data enters by the system that a sheet gives, or else by namespace."""
    systems = get_values_by_id(snapshot["Table"], "source_system")
    for table in map(flow.tables.__getitem__, flow.targets.keys() - flow.sources.keys() - systems.keys()):
        if table.kind == "data set" or "&" in table.name:  # constants, or a script's unknown argument
            continue
        # A file's id is a path, which may not end with its name, or else the tool's folder and its name.
        namespace = table.id.removesuffix(table.name).removesuffix(".")
        has_directory = namespace != table.id and any(separator in namespace for separator in "/\\")
        if table.kind == "file" and not has_directory:
            namespace = "(files)"
        systems[table.id] = "(unknown schema)" if namespace in ("", table.id) else namespace
    return _sort_rows(_summarize_groups(group_pairs((name, table) for table, name in systems.items()), flow))


def _list_layers(snapshot: Snapshot, flow: TableFlow) -> list[_OverviewRow]:
    ranked = iter_rows(snapshot["Table"], "layer_rank", "inferred_layer", "layer", "id")
    rows = sorted((rank, given or inferred, table) for rank, inferred, given, table in ranked if rank)
    groups = group_pairs((layer, table) for _, layer, table in rows)
    return _summarize_groups(groups, flow, lambda table: not flow.tables[table].layer)


def _list_areas(snapshot: Snapshot, flow: TableFlow) -> list[_OverviewRow]:
    inferred = get_values_by_id(snapshot["Table"], "inferred_area")
    pairs = [(area, table) for table, areas in flow.areas.items() for area in areas]
    groups = group_pairs((*pairs, *((area, table) for table, area in inferred.items())))
    return _sort_rows(_summarize_groups(groups, flow, inferred.__contains__))


def _list_hubs(flow: TableFlow) -> list[_OverviewRow]:
    """List the tables with the most direct dependents: the total alone would favor their sources."""
    hubs = sorted(flow.targets, key=lambda table: (-len(flow.targets[table]), table))[:15]
    return _sort_rows(
        _OverviewRow(
            table,
            len(flow.find_downstream_tables(table)),
            f"downstream, {len(flow.targets[table]):,} directly",
        )
        for table in hubs
    )


def _list_end_products(flow: TableFlow) -> list[_OverviewRow]:
    products = flow.sort_by_degree(flow.sources.keys() - flow.targets.keys())
    depths = compute_distances(flow.targets.keys() - flow.sources.keys(), flow.targets)
    deepest = sorted(products, key=lambda table: -depths.get(table, 0))
    rows = _sort_rows(
        _OverviewRow(
            table, len(flow.find_upstream_tables(table)), f"upstream of this {flow.tables[table].kind}"
        )
        for table in {*products[:_MAX_TRAVERSALS], *deepest[:_MAX_TRAVERSALS]}
    )[:20]
    omitted_count = len(products) - len(rows)
    return [*rows, _OverviewRow(f"({omitted_count:,} more)", None, "")] if omitted_count else rows


def _list_control_tables(snapshot: Snapshot, flow: TableFlow) -> list[_OverviewRow]:
    evidence = get_values_by_id(snapshot["Table"], "role_evidence")
    links = get_table_links(snapshot) if flow.controls else []
    neighbors = group_pairs({pair for link in links for pair in (link, (link[1], link[0]))})
    return _sort_rows(
        _OverviewRow(table, len(neighbors[table]), f"linked to it; {evidence.get(table, 'configured')}")
        for table in flow.controls
    )


def _iter_coverage(snapshot: Snapshot, flow: TableFlow) -> Iterator[_OverviewRow]:
    tables = snapshot["Table"]
    yield _OverviewRow("tables, views and files", len(flow.tables), f"with {len(snapshot['Field']):,} fields")
    yield _OverviewRow(
        "with no links", len(flow.tables) - len(flow.linked), "no load or view reads or fills them"
    )
    undeclared_count = sum(not table.declared for table in flow.tables.values())
    yield _OverviewRow("with no definition", undeclared_count, "code uses them, but no source defines them")
    affected = get_values_by_id(tables, "findings_in") | get_values_by_id(tables, "findings_out")
    hiding = {key for key, hides in iter_rows(snapshot["Finding"], "id", "hides") if hides != "nothing"}
    jobs = {job for finding, job in iter_endpoints(snapshot["Finding-ABOUT-Job"]) if finding in hiding}
    job_count = sum(map(bool, get_column_values(snapshot["Job"], "declared")))
    detail = f"findings that may hide links: {len(hiding):,}, in {len(jobs):,} of {job_count:,} jobs"
    if hiding and not affected:  # a count of 0 would be an all-clear
        yield _OverviewRow("with links that may be missing", None, f"{detail}; they may affect any table")
    else:
        yield _OverviewRow("with links that may be missing", len(affected), detail)
    described = get_values_by_id(tables, "definition") | get_values_by_id(tables, "comment")
    yield _OverviewRow("with a description", len(described), "from a sheet or a comment")
