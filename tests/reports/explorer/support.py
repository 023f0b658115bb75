"""A warehouse with a wide table, a hub, a cycle and XSS payloads as names; and its server."""

import json
import threading
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from pipelines.commands.serve import create_session_provider
from pipelines.config import Config
from reports.explorer.server import ExplorerServer
from tests.support import scripts

XSS_TABLE = "<img src=x onerror=window.hit=1>&#a=b"
XSS_FIELD = "=1+1</script><svg onload=window.hit=1>.'x"
XSS_TEXT = '</td><script>window.hit=1</script>"<!--'
READER_COUNT = 60
WIDE_FIELDS = [f"F{n}" for n in range(500)]

_EXTRA_SQL = f"""
create table dw."{XSS_TABLE}" ("{XSS_FIELD}" varchar2(99));
comment on table dw."{XSS_TABLE}" is '{XSS_TEXT}';
insert into dw."{XSS_TABLE}" select revenue || '{XSS_TEXT}' from dw.sales;
create table mart.totals (total number);
insert into mart.totals select sum(revenue) from dw.sales;
create table mart.carried (total number);
insert into mart.carried select total from mart.totals;
insert into mart.totals select total from mart.carried;
create table src.lonely (id number);
create table src.wide ({", ".join(f"{name} number" for name in WIDE_FIELDS)});
create view dw.wide as select * from src.wide;
create view dw.hub as select f499 as code from dw.wide;
"""
_READER_VIEWS_SQL = "".join(
    f"create view r{n % 2}.reader_{n} as select code from dw.hub;\n" for n in range(READER_COUNT)
)
_DYNAMIC_SQL = """
create procedure dw.purge(p varchar2) is begin
  insert into src.orders (id) select id from src.feed;
  execute immediate p;
end;
/
"""


def write_warehouse(directory):
    return scripts.write_scripts(
        scripts.write_warehouse(directory), more=_EXTRA_SQL, readers=_READER_VIEWS_SQL, purge=_DYNAMIC_SQL
    )


class ExplorerClient:
    def __init__(self, explorer):
        self.address, self.login_address, self.token = (
            explorer.address,
            explorer.login_address,
            explorer.token,
        )

    def log_in(self, page):
        page.request.get(self.login_address)  # shares the page's cookies

    def send_request(self, path, query=(), headers=None, method="GET"):
        """Sends the token's cookie, unless `headers` has a "Cookie"."""
        headers = headers or {}
        port = headers.get("Host", self.address).rstrip("/").rpartition(":")[2]
        headers = {"Cookie": f"headwater-token-{port}={self.token}"} | headers
        request = Request(f"{self.address}{path}?{urlencode(query, True)}", None, headers, method=method)
        try:
            response = build_opener(ProxyHandler({})).open(request)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    def get_json(self, path, status=200, **query):
        actual_status, _, body = self.send_request(path, query)
        assert actual_status == status, body
        return json.loads(body)


@contextmanager
def serve_explorer(workspace=None, session_provider=None, **options):
    with ExplorerServer(
        session_provider or create_session_provider(workspace, Config(), **options), 0
    ) as explorer:
        threading.Thread(target=explorer.serve_forever, args=(0.02,)).start()
        try:
            yield ExplorerClient(explorer)
        finally:
            explorer.shutdown()


def read_report_table(page):
    """Return the rendered rows of a report's first table."""
    columns = page.locator("#table-0 thead").first.locator("th").all_text_contents()
    cells = page.locator("#table-0 td").all_text_contents()
    return [dict(zip(columns, cells[n:], strict=False)) for n in range(0, len(cells), len(columns))]


def normalize_records(records):
    """Drop the empty cells of `records`, and replace spaces in keys with underscores."""
    return [{key.replace(" ", "_"): cell for key, cell in record.items() if cell} for record in records]


def download_file(page, label, group="Only this diagram"):
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download_info:
        page.get_by_role("group", name=group).get_by_role("button", name=label).click()
    return download_info.value


def locate_column(page, name):
    """Return the cells of the grid's column `name`."""
    header = page.locator(f"th:has([data-key='sort {name}'])")
    return page.locator(f"td:nth-child({header.evaluate('cell => cell.cellIndex') + 1})")
