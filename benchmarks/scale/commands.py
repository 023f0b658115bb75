"""Each command, question and format, on the workspace that the shared readers have filled."""

import asyncio
import re
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener

from mcp import Client, StdioServerParameters

from benchmarks.processes import Measurement, MonitoredProcess, run_headwater, start_neo4j
from benchmarks.scale.readers import Timings, get_skip_result
from benchmarks.settings import PROGRAM
from cypher.questions import Question, load_questions
from testing.warehouse.design import SyntheticWarehouse
from testing.warehouse.files import apply_daily_changes
from testing.warehouse.user_inputs import TAG

_FORMATS = ("tree", "csv", "json", "markdown", "xlsx", "html", "mermaid")
_MAX_EXCEL_TABLES = 30_000  # more have too many fields for a workbook
_CONFIGURATION = """
[sources.sql]
path = "sql"

[reports.impact]
question = "impact"
arguments = ["{first}"]
formats = ["html", "csv"]
"""


def measure_commands(directory: Path, warehouse: SyntheticWarehouse) -> Timings:
    first, last = warehouse.main_chain[0].id, warehouse.main_chain[-1].id
    (directory / "more.toml").write_text(_CONFIGURATION.format(first=first))
    apply_daily_changes(directory / "sql", day=1)  # for `check`
    arguments_by_command = {
        "--help": "",
        "demo": "--workspace demo",
        "spool": "odi",
        "doctor": "--config more.toml",
        "init": "--config init/headwater.toml"
        + (" --csv" if len(warehouse.tables) > _MAX_EXCEL_TABLES else ""),
        "status": "",
        "join": "",
        "diff": "1 2",
        "check": "sql",
        "order loops": "",
        "order check": "",
        "order plan": "",
        "order plan --format make": "",
        "report": "--config more.toml",
        "extract": "--to raw",
        "export csv": "--to graph",
        "export openlineage": "",
        "export browser": "--to browser",
        "trace-rows": f"{last} --where ID=1",
        "ask origin --as-of": f"1 {last}",
        **{f"ask impact --format {name}": f"{first} --output answer.{name}" for name in _FORMATS},
    }
    (directory / "init").mkdir()
    for command, arguments in arguments_by_command.items():
        yield command, run_headwater(directory, *command.split(), *arguments.split())
    yield from _measure_explorer(directory, warehouse)
    yield from asyncio.run(_measure_mcp_tools(directory, warehouse))


def measure_questions(directory: Path, warehouse: SyntheticWarehouse, *options: str) -> Timings:
    label_suffix = " on Neo4j" if options else ""
    for question in load_questions():
        arguments = _pick_arguments(question, warehouse)
        yield (
            f"ask {question.name}{label_suffix}",
            run_headwater(directory, "ask", question.name, *arguments, *options),
        )
    yield (
        f"ask impact of a field{label_suffix}",
        run_headwater(directory, "ask", "impact", _pick_field_id(warehouse, 0), *options),
    )
    yield (
        f"ask origin of a field{label_suffix}",
        run_headwater(directory, "ask", "origin", _pick_field_id(warehouse, -1), *options),
    )


def measure_neo4j(directory: Path, warehouse: SyntheticWarehouse) -> Timings:
    """The server's own memory and CPU time are not counted."""
    load_label = "sql: incremental run, and a first load of Neo4j"
    if measurement := get_skip_result("NEO4J", warehouse):
        yield load_label, measurement
        return
    with start_neo4j("2g" if len(warehouse.tables) <= 5000 else "4g") as server:
        apply_daily_changes(directory / "sql", day=2)
        run = ("run", "sql", "--neo4j", server.uri)
        yield load_label, (first := run_headwater(directory, *run))
        if not first.failure:
            # text indexes fill after a first load, and are not timed
            server.run_query("CALL db.awaitIndexes()")
            apply_daily_changes(directory / "sql", day=3)
            yield "sql: incremental run, with Neo4j", run_headwater(directory, *run)
            yield from measure_questions(directory, warehouse, "--neo4j", server.uri)


def measure_forget(directory: Path) -> Timings:
    yield "forget", run_headwater(directory, "forget", directory / "sheets")


def _pick_field_id(warehouse: SyntheticWarehouse, layer: int) -> str:
    """Return the join key of the first layer's table, or a calculated field of a later `layer`."""
    return f"{warehouse.main_chain[layer].id}.{'C2' if layer else 'ID'}"


def _pick_arguments(question: Question, warehouse: SyntheticWarehouse) -> list[str]:
    """The most-read table where a question looks downstream, and else the deepest one."""
    required = [parameter for parameter in question.parameters if parameter.default is None]
    if question.name == "tagged":
        return [TAG]
    if choices := required and required[-1].choices:
        return [warehouse.main_chain[0].id, choices[0]]
    if len(required) == 2:
        return [warehouse.main_chain[0].id, warehouse.main_chain[-1].id]
    layer = 0 if question.name.startswith(("impact", "reports")) else -1
    return [
        _pick_field_id(warehouse, layer) if parameter.kind == "field" else warehouse.main_chain[layer].id
        for parameter in required
    ]


def _measure_explorer(directory: Path, warehouse: SyntheticWarehouse) -> Timings:
    """The first figure includes the server's start."""
    hub = warehouse.main_chain[0].id
    requests = {
        "start and first view": ("view", {}),
        "view of the most-read table": ("view", {"table": hub}),
        "view of a field": ("view", {"field": _pick_field_id(warehouse, -1)}),
        "first suggestions": ("suggestions", {"text": "t12.c"}),
        "impact": ("answer", {"question": "impact", "argument": hub}),
    }
    server = MonitoredProcess(PROGRAM, "serve", "--port", 0, directory=directory)
    try:
        before = server.sample_usage()
        while (
            not (address := re.search(r"(http://127\.0\.0\.1:\d+/)\S+", server.read_stderr()))
            and server.is_running()
        ):
            time.sleep(0.01)
        opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        login_failure = _fetch_url(opener, address[0]) if address else server.read_stderr()
        for label, (path, query) in requests.items():
            failure = (
                _fetch_url(opener, f"{address[1]}api/{path}?{urlencode(query)}") if address else login_failure
            )
            now = server.sample_usage()
            elapsed = now.seconds - before.seconds, now.cpu_seconds - before.cpu_seconds
            yield f"serve: {label}", Measurement(*elapsed, now.megabytes, failure)
            before = server.sample_usage()
    finally:
        server.kill_group()
        server.wait_for_exit()


async def _measure_mcp_tools(directory: Path, warehouse: SyntheticWarehouse) -> list[tuple[str, Measurement]]:
    """Wall time, through the SDK's client. The first figure includes opening the store."""
    first, last = warehouse.main_chain[0].id, warehouse.main_chain[-1].id
    calls: dict[str, dict[str, str]] = {
        "ask_question": {"question": "overview"},
        "search_objects": {"text": "t12"},
        "describe_object": {"name": first},
        "get_impact": {"name": first},
        "get_origin": {"name": last},
        "get_field_flow": {"name": _pick_field_id(warehouse, -1)},
        "get_changes": {"name": last},
        "check_change": {"name": first},
        "trace_rows": {"name": last, "where": "ID = 1"},
    }
    timings = []
    async with Client(StdioServerParameters(command=str(PROGRAM), args=["mcp"], cwd=directory)) as client:
        for tool, arguments in calls.items():
            start = time.perf_counter()
            result = await client.call_tool(tool, arguments)
            failure = str(result.content) if result.is_error else ""
            timings.append((f"mcp: {tool}", Measurement(time.perf_counter() - start, failure=failure)))
    return timings


def _fetch_url(opener: OpenerDirector, url: str) -> str:
    """Return the error message, or an empty string on success."""
    try:
        with opener.open(url) as response:
            response.read()
    except OSError as error:
        return str(error)
    return ""
