"""The warehouse in PowerCenter's formats: XML exports and repository tables.

A group is a folder, with its own copies of the definitions that it uses, and one workflow.
"""

from functools import cache
from importlib import import_module
from io import BytesIO
from itertools import count, pairwise
from pathlib import Path
from unittest.mock import patch
from zlib import crc32

from extractors.informatica import TOOL
from extractors.raw_extract import build_extract
from testing import powercenter_export as xml
from testing.warehouse.design import LoadSpec, SyntheticWarehouse, TableGroup
from testing.warehouse.files import RowsByTable, write_groups, write_repository

_REAL_CHUNK_SIZE = 2000  # characters of long text in one row
_LOOKUP_TABLES = {
    *("OPB_REPOSIT", "OPB_OBJECT_TYPE", "OPB_MMD_DBTYPE", "REP_FLD_DATATYPE"),
    *("OPB_ATTR", "OPB_MMD_TASK_ATTR", "OPB_MMD_EXTN_ATTR"),
}


def write_exports(directory: Path, warehouse: SyntheticWarehouse) -> None:
    write_groups(_write_group, directory, _list_groups_with_loads(warehouse))


def write_tables(directory: Path, warehouse: SyntheticWarehouse) -> None:
    write_repository(
        directory, TOOL.name, _build_group_rows, _list_groups_with_loads(warehouse), {}, _LOOKUP_TABLES
    )


def _build_folder(group: TableGroup) -> str:
    sources = dict.fromkeys(source for load in group.loads for source in load.sources.values())
    objects = [xml.build_source(table.name, " ".join(table.fields)) for table in sources]
    objects += (xml.build_target(table.name, " ".join(table.fields)) for table in group.tables)
    objects += map(_build_mapping, group.loads)
    sessions = [f"s_{load.name}" for load in group.loads]
    tasks = [*map(_build_session, group.loads), *map(xml.build_task_instance, sessions)]
    tasks += (xml.build_task_link(before, after) for before, after in pairwise(("Start", *sessions)))
    return xml.build_folder(group.name, *objects, xml.build_workflow(f"wf_{group.name}", *tasks))


def _list_groups_with_loads(warehouse: SyntheticWarehouse) -> list[TableGroup]:
    return [group for group in warehouse.groups if group.loads]


def _write_group(directory: Path, group: TableGroup) -> None:
    (directory / f"{group.name}.xml").write_text(xml.build_export(_build_folder(group)))


def _build_mapping(load: LoadSpec) -> str:
    formulas, driver = load.generate_formulas(), load.sources["A"].name
    input_fields = dict.fromkeys(pair for formula in formulas.values() for pair in formula.inputs)
    ports = " ".join(map("_".join, input_fields))
    output_ports = [
        f">{field}={formula.powercenter}" for field, formula in formulas.items() if not formula.is_copy
    ]
    joins = (f"{driver}.C1 = {table.name}.ID" for alias, table in load.sources.items() if alias != "A")
    clauses = {"User Defined Join": " AND ".join(joins), "Source Filter": f"{driver}.C2 IS NOT NULL"}
    names = [table.name for table in load.sources.values()]
    instances = [
        *(xml.build_instance(name, xml.SOURCE, dbdname="DB") for name in names),
        xml.build_inline_instance("SQ", "Source Qualifier", ports, reads=" ".join(names), set=clauses),
        xml.build_inline_instance("EXP", "Expression", ports, *output_ports),
        xml.build_instance("TARGET", xml.TARGET, load.target.name),
    ]
    target_links = (
        f"{formula.powercenter if formula.is_copy else field}>{field}" for field, formula in formulas.items()
    )
    links = [f"{load.sources[alias].name} SQ {field}>{alias}_{field}" for alias, field in input_fields]
    return xml.build_mapping(
        f"m_{load.name}", instances, [*links, f"SQ EXP {ports}", f"EXP TARGET {' '.join(target_links)}"]
    )


def _build_session(load: LoadSpec) -> str:
    truncate_option = {"Truncate target table option": "YES" if load.replaces_rows else "NO"}
    connections = xml.build_reader("SQ", "DW"), xml.build_writer("TARGET", "DW", truncate_option)
    return xml.build_session(f"s_{load.name}", f"m_{load.name}", *connections)


def _build_group_rows(group: TableGroup) -> RowsByTable:
    export = BytesIO(xml.build_export(_build_folder(group)).encode())
    extract = build_extract(TOOL.name, group.name, TOOL.read_file(group.name, export))
    opb = import_module("testing.opb")  # it has no types
    layout = opb.RepositoryBuilder(extract)
    layout.counter = count(group.number * 10**6)

    def get_lookup_id(table: str, id_column: str, name_column: str, name: str) -> int:
        """Return an id that depends only on `name`, so that all folders agree on it."""
        number = crc32(name.encode())
        layout.add_row(table, **{id_column: number, name_column: name})
        return number

    layout.get_lookup_id = cache(get_lookup_id)
    with patch.object(opb, "CHUNK_SIZE", _REAL_CHUNK_SIZE):
        for step in (
            layout.add_folders,
            layout.add_definitions,
            layout.add_widgets,
            layout.add_mappings,
            layout.add_tasks,
        ):
            step()
    tables: RowsByTable = layout.tables
    return tables
