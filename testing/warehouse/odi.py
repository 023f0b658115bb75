"""The warehouse in ODI 12c's formats: XML exports and repository tables.

A group is a model, and an ODI folder of mappings with a package and its scenario.
A load plan runs them all.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from hashlib import blake2b
from itertools import count, groupby
from pathlib import Path

from testing.odi_export import OdiExport, OdiStudio
from testing.warehouse.design import LoadSpec, SyntheticWarehouse, TableGroup, TableSpec
from testing.warehouse.files import RowsByTable, write_groups, write_repository


def write_exports(directory: Path, warehouse: SyntheticWarehouse, padded: bool = False) -> None:
    """`padded` adds the fields of real exports that lineage ignores, which are most of their size."""
    write_groups(partial(_write_group, padded=padded), directory, warehouse.groups)
    for export in _build_common_exports(warehouse):
        export.write_file(directory)


def write_tables(directory: Path, warehouse: SyntheticWarehouse) -> None:
    common = _to_repository_rows(_build_common_exports(warehouse))
    write_repository(
        directory, "odi", _build_group_rows, warehouse.groups, common, deduplicated_tables={"SNP_PROJECT"}
    )


class _GroupStudio(OdiStudio):
    """Derives ids from keys, so that groups that are written separately agree on them."""

    def __init__(self, group: int, padded: bool = False) -> None:
        super().__init__("ESTATE", padded=padded)
        self._id_counter = count(group * 10**6)

    def get_id(self, kind: str, key: str = "") -> int:
        return (
            int.from_bytes(blake2b(key.encode(), digest_size=6).digest()) if key else next(self._id_counter)
        )


def _write_group(directory: Path, group: TableGroup, padded: bool) -> None:
    for export in _build_group_exports(group, padded):
        export.write_file(directory / group.name)


def _build_group_rows(group: TableGroup) -> RowsByTable:
    return _to_repository_rows(_build_group_exports(group, padded=False))


def _build_group_exports(group: TableGroup, padded: bool) -> Iterator[OdiExport]:
    studio = _GroupStudio(group.number, padded)
    tables = {
        table.name: "; ".join(f"{name} VARCHAR2(40)" for name in table.fields) for table in group.tables
    }
    yield studio.build_model(group.name, tables, group.schema)
    if group.loads:
        yield from (_build_mapping(studio, load, group.name) for load in group.loads)
        yield studio.build_package(
            group.name, [("Mapping", load.name, group.name) for load in group.loads], group.name
        )
        yield studio.build_scenario(group.name, of=("Package", group.name, group.name))


def _build_mapping(studio: OdiStudio, load: LoadSpec, folder_name: str) -> OdiExport:
    flow, last_component = studio.build_mapping(load.name, folder_name), "A"
    for alias, source in load.sources.items():
        flow.add_source(alias, _format_datastore_name(source), source.fields)
        if alias != "A":
            flow.add_join(f"JOIN_{alias}", [last_component, alias], f"A.C1 = {alias}.ID")
            last_component = f"JOIN_{alias}"
    flow.add_filter("FILTER", last_component, "A.C2 IS NOT NULL")
    values = {field: formula.sql for field, formula in load.generate_formulas().items()}
    return flow.add_target(
        "T", _format_datastore_name(load.target), "FILTER", values, "TRUNCATE" if load.replaces_rows else ""
    )


def _format_datastore_name(table: TableSpec) -> str:
    return f"{table.group}.{table.name}"


def _build_common_exports(warehouse: SyntheticWarehouse) -> list[OdiExport]:
    studio = _GroupStudio(0)
    topology = studio.build_topology({"GLOBAL": {schema: f"DWH.{schema}" for schema in warehouse.schemas}})
    export = OdiExport(studio, "LP_NIGHT")
    plan, positions = export.add_row("LoadPlan", "NIGHT", LoadPlanName="NIGHT"), count()

    def add_step(parent: int | None, kind: str, name: str, **extra: str) -> int:
        position_fields = {"ILoadPlan": plan, "ParILpStep": parent, "StepOrder": next(positions)}
        return export.add_row("LpStep", "", LpStepType=kind, LpStepName=name, **position_fields, **extra)

    root = add_step(None, "SE", "root")
    for schema, groups in groupby(
        (group for group in warehouse.groups if group.loads), lambda group: group.schema
    ):
        layer = add_step(root, "PA", schema)
        for group in groups:
            add_step(layer, "RS", group.name, ScenName=group.name, ScenVersion="001")
    return [topology, export]


def _to_repository_rows(exports: Iterable[OdiExport]) -> RowsByTable:
    tables: dict[str, list[Mapping[str, object]]] = defaultdict(list)
    for export in exports:
        for kind, fields in export.rows:
            row = {_to_column_name(name): value for name, value in fields.items()}
            if "LAST_DATE" in row:
                row["LAST_DATE"] = export.studio.last_modified.removesuffix(".0")
            tables[f"SNP_{_to_column_name(kind)}"].append(row)
    return tables


@cache
def _to_column_name(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).upper()
