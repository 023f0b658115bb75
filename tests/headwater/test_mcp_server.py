"""`headwater mcp`, through the SDK's own client over stdio."""

import asyncio
import json
import sys
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from mcp import Client, StdioServerParameters

from headwater.mcp_server.pages import Answer, render_page
from testing.warehouse.design import generate_warehouse
from testing.warehouse.oracle import write_files

CODE = """
create table src.orders (id number, amount number);
create table dw.orders (id number);
create view dw.sales as select id, amount * 2 as gross from src.orders;
create procedure dw.purge(p varchar2) is begin execute immediate p; end;
/
"""


def run_session(directory, scenario):
    async def run_client():
        command = str(Path(sys.executable).with_name("headwater"))
        async with Client(StdioServerParameters(command=command, args=["mcp"], cwd=directory)) as client:

            async def call_tool(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                [content] = result.content
                assert len(content.text) < 30_000
                return content.text if result.is_error else json.loads(content.text)

            await scenario(client, call_tool)

    asyncio.run(run_client())


def get_column(page, name):
    return [row.get(name) for row in page["rows"]]


def test_each_tool_answers_and_follows_a_new_version(headwater, tmp_path):
    (tmp_path / "a.sql").write_text(CODE)
    (tmp_path / "own.cypher").write_text("RETURN 1 AS one")

    async def scenario(client, call_tool):
        tools = (await client.list_tools()).tools
        assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
        assert "headwater run" in await call_tool("get_impact", name="sales")
        headwater("run", "a.sql")

        impact = await call_tool("get_impact", name="src.orders")
        assert get_column(impact, "object") == ["SRC.ORDERS", "DW.SALES"]
        assert [finding["kind"] for finding in impact["findings"]] == ["dynamic SQL"]
        assert get_column(await call_tool("get_origin", name="sales"), "object") == ["DW.SALES", "SRC.ORDERS"]
        assert "amount * 2" in get_column(await call_tool("get_field_flow", name="sales.gross"), "expression")
        assert "DW.SALES.GROSS" in str(await call_tool("search_objects", text="gross"))
        assert "GROSS" in str(await call_tool("describe_object", name="sales"))
        assert get_column(await call_tool("get_impact", name="orders"), "candidate") == [
            "DW.ORDERS",
            "SRC.ORDERS",
        ]
        assert "DW.SALES" in await call_tool("get_impact", name="salse")

        check = await call_tool("check_change", sql="alter table src.orders drop column amount;")
        assert get_column(check, "name") == ["SRC.ORDERS.AMOUNT"]
        check = await call_tool("check_change", name="src.orders.amount", change="rename")
        assert ("DW.SALES", "fails") in zip(
            get_column(check, "object"), get_column(check, "severity"), strict=True
        )
        assert impact["summary"]["severity"] == {"empty": 1}
        assert impact["summary"]["end_products"] == {"count": 1, "first": ["DW.SALES"]}
        trace = await call_tool("trace_rows", name="sales", where="gross > 10")
        assert (get_column(trace, "table")[-1], get_column(trace, "precision")[-1]) == ("SRC.ORDERS", "exact")
        assert "impact" in get_column(await call_tool("ask_question"), "question")
        links = await call_tool("ask_question", question="table-links")
        assert get_column(links, "target_table") == ["SALES"]
        for path in ("own.cypher", "./OWN.CYPHER", "own", "../own"):
            assert isinstance(await call_tool("ask_question", question=path), str)

        views = "".join(f"create view dw.view_number_{n} as select id from dw.sales;\n" for n in range(400))
        (tmp_path / "a.sql").write_text(CODE + views)
        headwater("run", "a.sql")
        objects, offsets = [], [0]
        while offsets[-1] is not None:
            page = await call_tool("get_impact", name="src.orders", offset=offsets[-1])
            objects += get_column(page, "object")
            offsets.append(page["next_offset"])
        assert len(offsets) > 2
        assert objects == [row["object"] for row in headwater.get_rows("ask", "impact", "src.orders")]
        assert page["total_rows"] == 402
        assert (await call_tool("get_changes"))["total_rows"] == len(headwater.get_rows("diff"))
        assert set(get_column(await call_tool("get_changes", name="view_number_7"), "change")) == {"added"}

    run_session(tmp_path, scenario)


def test_each_tool_answers_in_one_page_at_5000_tables(headwater, tmp_path):
    warehouse = generate_warehouse(5000, "hubs", 3)
    write_files(tmp_path / "sql", warehouse)
    headwater("run", "sql")
    first, last = warehouse.main_chain[0].id, warehouse.main_chain[-1].id
    calls = [
        ("ask_question", {"question": "overview"}),
        ("search_objects", {"text": "t12"}),
        ("describe_object", {"name": first}),
        ("get_impact", {"name": first}),
        ("get_impact", {"name": f"{first}.ID"}),
        ("get_origin", {"name": last}),
        ("get_field_flow", {"name": f"{last}.C2"}),
        ("get_changes", {"name": last}),
        ("check_change", {"name": first}),
        ("trace_rows", {"name": last, "where": "ID = 1"}),
    ]

    async def scenario(client, call_tool):
        pages = [await call_tool(tool, **arguments) for tool, arguments in calls]
        assert [tool for (tool, _), page in zip(calls, pages, strict=True) if not page["rows"]] == [
            "get_changes"
        ]
        impact = pages[calls.index(("get_impact", {"name": first}))]
        assert len(impact["rows"]) < impact["total_rows"] == len(headwater.get_rows("ask", "impact", first))

    run_session(tmp_path, scenario)


TEXTS = st.builds(str.__mul__, st.sampled_from(["x", '"', "\x01", "é"]), st.sampled_from([1, 900, 40_000]))
CELLS = TEXTS | st.builds(list.__mul__, st.lists(TEXTS, max_size=2), st.sampled_from([1, 20]))
ROWS = st.lists(st.dictionaries(st.sampled_from(["kind", "layer", "via"]), CELLS), max_size=6)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(ROWS, st.lists(TEXTS, max_size=5), ROWS)
def test_pages_fit_the_limit_and_skip_no_row(rows, notes, findings):
    offset, row_count = 0, 0
    while offset is not None:
        text = render_page(Answer(rows, notes, findings), offset)
        page = json.loads(text)
        assert len(text) < 30_000
        assert page["rows"] or not rows
        offset, row_count = page["next_offset"], row_count + len(page["rows"])
    assert row_count == len(rows)
