"""The warehouse as tables, views and packages: in SQL files, and in Oracle's dictionary."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from testing.warehouse.design import LoadSpec, SyntheticWarehouse, TableGroup, TableSpec
from testing.warehouse.files import RowsByTable, write_groups, write_repository

_REMARK = "Остаток по счёту, 账户余额"


def write_files(directory: Path, warehouse: SyntheticWarehouse) -> None:
    write_groups(_write_group, directory, warehouse.groups)
    (directory / "night.prc").write_text(f"CREATE {_format_main_procedure(warehouse)}\n/\n")


def write_dictionary(directory: Path, warehouse: SyntheticWarehouse) -> None:
    common = _build_source_rows(warehouse.schemas[0], "NIGHT", "PROCEDURE", _format_main_procedure(warehouse))
    common["DBA_USERS"] = [{"USERNAME": schema, "ORACLE_MAINTAINED": "N"} for schema in warehouse.schemas]
    write_repository(directory, "oracle", _build_dictionary_rows, warehouse.groups, common)


def _write_group(directory: Path, group: TableGroup) -> None:
    tables = (table for table in group.tables if not table.is_view)
    views = (load for load in group.loads if load.target.is_view)
    files = {
        "tab": "".join(f"CREATE TABLE {table.id} ({_format_columns(table)});\n" for table in tables),
        "vw": "".join(map(_format_view, views)),
        "pkb": f"CREATE {_format_package_body(group)}\n/\n" if _list_procedure_loads(group) else "",
    }
    for extension, text in files.items():
        if text:
            (directory / f"{group.name}.{extension}").write_text(text, encoding="utf-8")


def _build_dictionary_rows(group: TableGroup) -> RowsByTable:
    rows = _build_source_rows(
        group.schema,
        group.name,
        "PACKAGE BODY",
        _format_package_body(group) if _list_procedure_loads(group) else "",
    )
    owner = {"OWNER": group.schema}
    for table in group.tables:
        kind = "VIEW" if table.is_view else "TABLE"
        rows["DBA_OBJECTS"].append(owner | {"OBJECT_NAME": table.name, "OBJECT_TYPE": kind})
        table_key = owner | {"TABLE_NAME": table.name}
        if not table.is_view:
            rows["DBA_TABLES"].append(table_key)
        for position, field in enumerate(table.fields, 1):
            length = _get_column_length(table, position)
            type_columns = {
                "DATA_TYPE": "VARCHAR2",
                "DATA_LENGTH": length,
                "CHAR_LENGTH": length,
                "NULLABLE": "Y",
            }
            rows["DBA_TAB_COLS"].append(
                {**table_key, "COLUMN_NAME": field, "COLUMN_ID": position, **type_columns}
            )
    for load in group.loads:
        if load.target.is_view:
            query = _format_query(load)
            view = {"VIEW_NAME": load.target.name, "TEXT": query, "TEXT_LENGTH": len(query)}
            rows["DBA_VIEWS"].append({**owner, **view})
    return rows


def _build_source_rows(owner: str, name: str, kind: str, code: str) -> dict[str, list[Mapping[str, object]]]:
    rows: dict[str, list[Mapping[str, object]]] = defaultdict(list)
    for number, line in enumerate(code.replace(f"{owner}.{name}", name, 1).splitlines(keepends=True), 1):
        rows["DBA_SOURCE"].append({"OWNER": owner, "NAME": name, "TYPE": kind, "LINE": number, "TEXT": line})
    if code:
        rows["DBA_OBJECTS"].append({"OWNER": owner, "OBJECT_NAME": name, "OBJECT_TYPE": kind})
    return rows


def _get_column_length(table: TableSpec, position: int) -> int:
    return 20 if (table.column_count + position) % 10 == 0 else 40


def _format_columns(table: TableSpec) -> str:
    return ", ".join(
        f"{field} VARCHAR2({_get_column_length(table, index)})" for index, field in enumerate(table.fields, 1)
    )


def _list_procedure_loads(group: TableGroup) -> list[LoadSpec]:
    return [load for load in group.loads if not load.target.is_view]


def _format_view(load: LoadSpec) -> str:
    """As people write them: with remarks that are not ASCII, a comment on each column, and grants."""
    view = load.target
    query = _format_query(load).replace(",\n", f", -- {_REMARK}\n")
    comments = "".join(
        f"COMMENT ON COLUMN {view.id}.{field} IS '{_REMARK} {field}';\n" for field in view.fields
    )
    grants = "".join(f"GRANT SELECT ON {view.id} TO {role};\n" for role in ("ANALYST", "AUDITOR"))
    return f"CREATE OR REPLACE FORCE VIEW {view.id} AS\n{query};\n{comments}{grants}"


def _format_main_procedure(warehouse: SyntheticWarehouse) -> str:
    calls = "".join(
        f"  {group.schema}.{group.name}.RUN;\n" for group in warehouse.groups if _list_procedure_loads(group)
    )
    return f"PROCEDURE {warehouse.schemas[0]}.NIGHT IS BEGIN\n{calls}END;"


def _format_package_body(group: TableGroup) -> str:
    loads = _list_procedure_loads(group)
    routines = "".join(
        f"PROCEDURE {load.name} IS BEGIN\n{_format_statements(load)}\nEND;\n" for load in loads
    )
    calls = "".join(f"  {load.name};\n" for load in loads)
    return f"PACKAGE BODY {group.schema}.{group.name} AS\n{routines}PROCEDURE RUN IS BEGIN\n{calls}END;\nEND;"


def _format_statements(load: LoadSpec) -> str:
    table, query = load.target, _format_query(load)
    delete_statement = f"DELETE FROM {table.id};\n" if load.replaces_rows else ""
    if load.seed % 3 == 0:
        return f"{delete_statement}INSERT INTO {table.id} {query};"
    values = ",\n  ".join(f"S.{field}" for field in table.fields)
    if load.seed % 3 == 1:
        return (
            f"{delete_statement}FOR S IN ({query}) LOOP\nINSERT INTO {table.id} VALUES ({values});\nEND LOOP;"
        )
    updates = ",\n  ".join(f"T.{field} = S.{field}" for field in table.fields[1:])
    return (
        f"MERGE INTO {table.id} T USING ({query}) S ON (T.ID = S.ID)\nWHEN MATCHED THEN UPDATE SET {updates};"
    )


def _format_query(load: LoadSpec) -> str:
    items = ",\n  ".join(f"{formula.sql} {field}" for field, formula in load.generate_formulas().items())
    (_, driver), *joined_sources = load.sources.items()
    joins = "".join(f"\nLEFT JOIN {table.id} {alias} ON {alias}.ID = A.C1" for alias, table in joined_sources)
    return f"SELECT {items}\nFROM {driver.id} A{joins}\nWHERE A.C2 IS NOT NULL"
