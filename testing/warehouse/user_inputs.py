"""User-supplied inputs for the warehouse: annotation sheets and query logs."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from testing.warehouse.design import SyntheticWarehouse, TableSpec, format_marker
from testing.warehouse.files import format_csv

TAG = "personal data"
_AREA_COUNT, _USER_COUNT = 20, 20
_FIRST_DAY = datetime(2026, 3, 1)


def write_sheets(directory: Path, warehouse: SyntheticWarehouse) -> None:
    """Annotate the fields of the first and last layers, and report on a quarter of the last."""
    outer_schemas = (warehouse.schemas[0], warehouse.schemas[-1])
    reported_tables = [table for table in warehouse.tables if table.schema == outer_schemas[-1]][::4]
    sheets: dict[str, Iterable[tuple[str, ...]]] = {
        "fields": generate_field_sheet_rows(
            [table for table in warehouse.tables if table.schema in outer_schemas]
        ),
        "layers": [
            ("Layer", "Tables"),
            *((f"Layer {schema}", f"{schema}.*") for schema in warehouse.schemas),
        ],
        "areas": [("Area", "Tables"), *((f"Area {n}", f"T*{n:02}") for n in range(_AREA_COUNT))],
        "reports": [
            ("Report", "KPI", "Fields"),
            *((f"On {table.name}", "Total", f"{table.id}.C1") for table in reported_tables),
        ],
    }
    directory.mkdir(parents=True, exist_ok=True)
    for name, rows in sheets.items():
        (directory / f"{name}.csv").write_text(format_csv(rows))


def generate_field_sheet_rows(tables: list[TableSpec]) -> Iterator[tuple[str, ...]]:
    yield "Table", "Field", "Business name", "Definition", "Steward", "Tags"
    for number, table in enumerate(tables):
        for index, field in enumerate(table.fields):
            definition = (
                f"What {field} of {table.name} holds, as of {format_marker(number, 0)}." if index % 3 else ""
            )
            tags = TAG if index == 2 and number % 8 == 0 else ""
            yield table.id, field, f"Name {index}", definition, f"Team {number % 40}", tags


def write_log(
    directory: Path, warehouse: SyntheticWarehouse, query_count: int, days: range = range(30)
) -> None:
    """Write `query_count` queries over `days`. Each reads one table and has a unique literal."""
    random, tables = Random(days.start), warehouse.tables
    rows: list[tuple[object, ...]] = [("start_time", "user", "duration_ms", "rows", "sql_text")]
    for number in range(query_count):
        table = random.choice(tables)
        field = f"C{random.randrange(1, min(table.column_count, 5))}"
        text = f"SELECT {field}, COUNT(*) FROM {table.id} WHERE ID = '{number}' GROUP BY {field}"
        start = _FIRST_DAY + timedelta(days.start, number * len(days) * 86400 // query_count)
        rows.append(
            (start, f"USER_{random.randrange(_USER_COUNT)}", random.randrange(9000), number % 500, text)
        )
    directory.mkdir(parents=True, exist_ok=True)
    (directory / f"queries-{days.start}.csv").write_text(format_csv(rows))
