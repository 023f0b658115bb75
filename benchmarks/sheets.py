"""A sheet of 150,000 fields relative to a quarter of it, and the overhead when there is none."""

from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook

from benchmarks.processes import run_headwater
from benchmarks.ratios import Ratio, measure_cpu_seconds
from benchmarks.settings import TABLE_COUNT
from lineage import precomputed
from lineage.annotations.derived import FIELD_STEPS, classify_tables
from testing import graph
from testing.warehouse.design import generate_warehouse
from testing.warehouse.files import format_csv
from testing.warehouse.oracle import write_files
from testing.warehouse.user_inputs import generate_field_sheet_rows


def run_benchmarks() -> list[Ratio]:
    snapshot = graph.generate_snapshot(TABLE_COUNT)
    measured, baseline = (
        measure_cpu_seconds(lambda: [step(snapshot) for step in (classify_tables, *FIELD_STEPS)]),
        measure_cpu_seconds(lambda: precomputed.derive_question_properties(snapshot)),
    )
    ratios = [
        Ratio(
            "What follows from sheets, with none", measured, baseline, "all else that is derived", 1, "s CPU"
        )
    ]
    for suffix in (".csv", ".xlsx"):
        full, quarter = _run_with_sheet(TABLE_COUNT, suffix), _run_with_sheet(TABLE_COUNT // 4, suffix)
        label = f"A run that adds a {suffix} sheet of every field of {TABLE_COUNT:,} tables"
        ratios.append(Ratio(label, full, 4 * quarter, "four times a quarter of them", 1.5, "s CPU"))
    return ratios


def _run_with_sheet(table_count: int, suffix: str) -> float:
    warehouse = generate_warehouse(table_count)
    rows = list(generate_field_sheet_rows(warehouse.tables))
    with TemporaryDirectory() as name:
        directory, sheet = Path(name), Path(name, f"fields{suffix}")
        write_files(directory / "sql", warehouse)
        run_headwater(directory, "run", "sql").require_success()
        if suffix == ".csv":
            sheet.write_text(format_csv(rows))
        else:
            with Workbook(sheet) as workbook:
                worksheet = workbook.add_worksheet()
                for number, row in enumerate(rows):
                    worksheet.write_row(number, 0, row)
        return run_headwater(directory, "run", sheet).require_success().cpu_seconds
