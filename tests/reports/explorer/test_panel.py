"""The panel's runs, late loads and history, from a graph that has them."""

from contextlib import closing

from playwright.sync_api import expect

from lineage.analysis import AnalysisResult, JobRun
from lineage.assemble import assemble_snapshot
from lineage.catalog import Catalog
from lineage.snapshot import build_frame
from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from pipelines.record import derive_properties
from reports.explorer.sessions import SessionProvider
from tests.cypher.warehouse import build_shop_result
from tests.reports.explorer.support import XSS_TEXT, serve_explorer

RUNS = [
    JobRun("t:STAGE", "1", "2026-03-09T01:00:00", "2026-03-09T01:00:05", "failed", message=XSS_TEXT),
    *(
        JobRun("t:LOAD_SALES", str(day), f"2026-03-0{day}T02:00:00", f"2026-03-0{day}T02:10:00", rows=1200)
        for day in range(1, 9)
    ),
]
CHANGE = {
    **{"id": "1", "name": "change", "version": 2, "at": "2026-03-05T00:00:00Z", "change": "altered"},
    **{
        "what": "Mapping",
        "subject": "DB.DW.SALES.EUR",
        "table_id": "DB.DW.SALES",
        "before": "1",
        "after": "2",
    },
}


def test_the_panel_shows_runs_freshness_and_history(safe_page, tmp_path):
    snapshot = assemble_snapshot(
        Catalog(), {"shop": AnalysisResult(jobs=build_shop_result().jobs, runs=RUNS)}
    )
    build_store(
        derive_properties(snapshot | {"Change": build_frame("Change", [CHANGE])}),
        path := tmp_path / "graph.lbug",
    )
    with serve_explorer(session_provider=SessionProvider(lambda: closing(EmbeddedStore(path)), str)) as site:
        safe_page.goto(f"{site.login_address}#table=sales")
        safe_page.wait_for_selector("#panel[aria-busy=false]")
    runs, freshness, history = (
        safe_page.locator(f"[data-question={question}] .entry")
        for question in ("runs", "freshness", "own-history")
    )
    expect(runs).to_have_count(5)
    expect(runs.first).to_have_text("succeeded2026-03-08 02:00LOAD_SALES · 10 min · 1,200 rows")
    safe_page.get_by_role("button", name="Show more (3 left)").click()
    expect(runs).to_have_count(8)
    expect(freshness.filter(has_text="failed")).to_have_text(f"failedDB.STG.ORDERSSTAGE · {XSS_TEXT}")
    expect(history.locator("code")).to_have_text(["1", "2"])
