"""A first run and an incremental run through each reader."""

import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks import settings
from benchmarks.processes import Measurement, run_headwater
from testing.warehouse import odi, oracle, powercenter, user_inputs
from testing.warehouse.design import SyntheticWarehouse
from testing.warehouse.files import apply_daily_changes

Timings = Iterator[tuple[str, Measurement]]
NOT_RUN = "not run"
_QUERIES_PER_TABLE, _DAY_COUNT = 10, 30


class ReaderBenchmark(NamedTuple):
    write_inputs: Callable[[Path, SyntheticWarehouse], None]
    apply_changes: Callable[[Path, SyntheticWarehouse], None] = lambda directory, _: apply_daily_changes(
        directory
    )
    live_kind: str = ""  # the kind of source, if the files are served as a database


def _write_month_of_queries(directory: Path, warehouse: SyntheticWarehouse) -> None:
    user_inputs.write_log(directory, warehouse, _QUERIES_PER_TABLE * len(warehouse.tables), range(_DAY_COUNT))


def _write_day_of_queries(directory: Path, warehouse: SyntheticWarehouse) -> None:
    user_inputs.write_log(
        directory,
        warehouse,
        _QUERIES_PER_TABLE * len(warehouse.tables) // _DAY_COUNT,
        range(_DAY_COUNT, _DAY_COUNT + 1),
    )


# These fill one workspace in turn, and the commands and questions are timed on it.
SHARED_READERS = {
    "sql": ReaderBenchmark(oracle.write_files),
    "sheets": ReaderBenchmark(user_inputs.write_sheets),
    "usage": ReaderBenchmark(_write_month_of_queries, _write_day_of_queries),
}
ISOLATED_READERS = {
    "oracle-csv": ReaderBenchmark(oracle.write_dictionary),
    "oracle-live": ReaderBenchmark(oracle.write_dictionary, live_kind="oracle"),
    "odi-xml": ReaderBenchmark(odi.write_exports),
    "odi-csv": ReaderBenchmark(odi.write_tables),
    "odi-live": ReaderBenchmark(odi.write_tables, live_kind="odi"),
    "powercenter-xml": ReaderBenchmark(powercenter.write_exports),
    "powercenter-csv": ReaderBenchmark(powercenter.write_tables),
    "powercenter-live": ReaderBenchmark(powercenter.write_tables, live_kind="informatica"),
}


def get_skip_result(part: str, warehouse: SyntheticWarehouse) -> Measurement | None:
    if len(warehouse.tables) <= settings.MAX_TABLES_BY_PART[part]:
        return None
    return Measurement(failure=f"{NOT_RUN}, as it takes long; see {part}_UP_TO")


def measure_shared_reader(name: str, directory: Path, warehouse: SyntheticWarehouse) -> Timings:
    yield from _measure_runs(name, SHARED_READERS[name], directory, warehouse)
    if name == "sql":
        yield f"{name}: incremental run, nothing changed", run_headwater(directory, "run", name)


def measure_isolated_reader(name: str, directory: Path, warehouse: SyntheticWarehouse) -> Timings:
    reader = ISOLATED_READERS[name]
    if reader.live_kind and (measurement := get_skip_result("LIVE", warehouse)):
        yield f"{name}: first run", measurement
        return
    yield from _measure_runs(name, reader, directory, warehouse)
    if not settings.KEEP_DIRECTORY:
        shutil.rmtree(directory)


def _measure_runs(
    name: str, reader: ReaderBenchmark, directory: Path, warehouse: SyntheticWarehouse
) -> Timings:
    input_directory = directory / name

    def run_reader() -> Measurement:
        return (
            _run_on_live_database(reader, input_directory, directory)
            if reader.live_kind
            else run_headwater(directory, "run", name)
        )

    reader.write_inputs(input_directory, warehouse)
    yield f"{name}: first run", (first := run_reader())
    if name != "sql" and (measurement := get_skip_result("NIGHTS", warehouse)):
        yield f"{name}: incremental run", measurement
    elif not first.failure:
        reader.apply_changes(input_directory, warehouse)
        yield f"{name}: incremental run", run_reader()


def _run_on_live_database(reader: ReaderBenchmark, input_directory: Path, directory: Path) -> Measurement:
    """Wall time is omitted, because the fake Oracle server accounts for most of it."""
    server = import_module("testing.oracle_server")  # it has no types
    logging.getLogger("seerdb").setLevel(logging.ERROR)  # silences its start-up warning
    with closing(server.FakeOracle()) as database, patch.dict(os.environ, {"PASSWORD": server.PASSWORD}):
        for file in input_directory.iterdir():
            _import_csv_table(database, server.USER, file)
        keys = {
            "kind": reader.live_kind,
            "dsn": database.dsn,
            "user": server.USER,
            "password_env": "PASSWORD",
        }
        lines = ["[sources.live]", *(f'{key} = "{value}"' for key, value in keys.items())]
        (directory / "headwater.toml").write_text("\n".join(lines))
        return run_headwater(directory, "run")._replace(seconds=0)


def _import_csv_table(database: Any, owner: str, file: Path) -> None:
    options = "header = true, delim = ',', quote = '\"', sample_size = -1, auto_type_candidates = ['BIGINT']"
    database.db.execute(f"CREATE TABLE {owner}.{file.stem} AS FROM read_csv(?, {options})", [str(file)])
    database.text_types["DBA_VIEWS", "TEXT"] = "LONG"
