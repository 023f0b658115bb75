"""The explorer while runs record new versions, on either store."""

import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.reports.explorer.support import locate_column, serve_explorer
from tests.support import scripts

REPORT_SQL = "create view mart.kpi as select sum(revenue) as total from dw.sales;"
DYNAMIC_SQL = "create procedure dw.p(t varchar2) is begin execute immediate t; end;\n/\n"


def write_first_version(directory):
    return scripts.write_scripts(scripts.write_warehouse(directory), kpi=REPORT_SQL, dynamic=DYNAMIC_SQL)


def write_second_version(directory):
    """Changes the formula of DW.SALES.REVENUE, and removes STG.ORDERS_CLEAN.NOTE."""
    return scripts.write_scripts(
        directory,
        tables=scripts.TABLES_SQL.replace(", note varchar2(20));", ");"),
        stage=scripts.STAGE_SQL.replace(", note", ""),
        load=scripts.LOAD_SQL.replace("* 2", "* 3"),
    )


@contextmanager
def start_serve_command(*arguments):
    """Yields the address that `headwater serve` prints."""
    command = [sys.executable, "-c", "from pipelines.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen([*command, *map(str, arguments)], stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            address = re.search(r"http://\S+", line)
            assert address, line
            yield address[0]
        finally:
            process.terminate()


def check_pages_across_a_run(page, address, record_second_version):
    page.goto(f"{address}#table=DW.SALES&field=DW.SALES.REVENUE")
    page.wait_for_selector("#panel[aria-busy=false] [data-question=flow] code")
    expect(page.locator(".expression").first).to_have_text("amount * 2")
    page.get_by_role("link", name="1 finding may hide links anywhere").click()
    expect(page.locator("#panel .note")).to_contain_text(["dynamic SQL in P"])
    expect(page.locator(".row[aria-current]")).to_have_text("REVENUE")

    record_second_version()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#notice")).to_contain_text("This page still shows version 1")
    page.get_by_role("link", name="Close").click()  # changes only the panel
    expect(page.locator(".expression").first).to_have_text("amount * 3")
    expect(page.locator("#version")).to_contain_text("version 2")
    expect(page.locator("#notice")).to_contain_text("now shows version 2")
    expect(page.get_by_role("region", name="STG.ORDERS_CLEAN").locator(".foot")).to_have_text("2 fields")

    page.goto(f"{address}#field=STG.ORDERS_CLEAN.NOTE")
    expect(page.locator("#page > .note")).to_contain_text("This field was removed in version 2, of ")
    expect(locate_column(page, "what")).to_have_text(["Field", "Mapping"])

    page.goto(f"{address}#field=MART.KPI.TOTAL")
    expect(page.locator("[data-question=own-history]")).to_contain_text("No change to it is recorded.")
    first_change = page.locator("[data-question=upstream-history] .entry").first
    expect(first_change.locator("code")).to_have_text(["amount * 2", "amount * 3"])
    page.get_by_role("link", name="History", exact=True).click()
    expect(locate_column(page, "after")).to_contain_text(["amount * 3"])

    page.goto(address)
    expect(page.locator(".layer b")).to_have_text(["source", "staging", "core", "mart"])
    expect(page.locator(".item", has_text="links that may be missing").locator("span")).to_have_text(
        "unknown"
    )


def test_a_page_shows_one_version_and_what_changed(safe_page, headwater, tmp_path):
    headwater("run", write_first_version(etl := tmp_path / "etl"))
    with serve_explorer(tmp_path / ".headwater") as site:
        old_session = site.get_json("api/status")["session"]
        check_pages_across_a_run(
            safe_page, site.login_address, lambda: headwater("run", write_second_version(etl))
        )
        for path in ("api/answer", "download/answer"):
            site.get_json(path, 409, question="tables", session=old_session)


def test_serve_with_neo4j_shows_every_page(safe_page, headwater, neo4j, tmp_path):
    headwater("run", write_first_version(etl := tmp_path / "etl"), "--neo4j", neo4j.uri)
    with start_serve_command("--neo4j", neo4j.uri) as address:
        check_pages_across_a_run(
            safe_page, address, lambda: headwater("run", write_second_version(etl), "--neo4j", neo4j.uri)
        )
        safe_page.goto(f"{address}#job=load.sql")
        expect(locate_column(safe_page, "source")).to_have_text(["STG.ORDERS_CLEAN"])
        safe_page.wait_for_selector("#panel[aria-busy=false]")
        expect(safe_page.locator("#panel .note")).to_have_count(0)
        safe_page.goto(f"{address}#table=DW.SALES&tab=impact")
        # An aggregate without GROUP BY keeps its one row.
        expect(safe_page.locator(".card.severity-incomplete strong")).to_have_text(["KPI"])
        safe_page.goto(f"{address}#search=orders+clean")
        expect(locate_column(safe_page, "object").first).to_have_text("STG.ORDERS_CLEAN")
        safe_page.goto(f"{address}#table=DW.SALES&tab=rows&where=id%3D1")
        expect(safe_page.locator(".trace-step")).to_have_count(3)
