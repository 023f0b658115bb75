"""The explorer accepts only requests with the token from its printed URL."""

from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from reports.explorer.routes import ROUTES, load_static_files
from tests.reports.explorer.support import serve_explorer


@pytest.mark.parametrize(
    "cookie", ["", "headwater-token-{port}=", "headwater-token-{port}=é", "headwater-token-9={token}"]
)
def test_every_route_refuses_a_request_without_the_token(site, cookie):
    headers = {"Cookie": cookie.format(port=urlsplit(site.address).port, token=site.token)}
    for path in [*ROUTES, *load_static_files(), "/unknown"]:
        status, response_headers, body = site.send_request(path[1:], {"token": "incorrect"}, headers)
        assert (status, b"needs its token" in body) == (403, True), path
        assert site.token not in f"{response_headers}{body}"


def test_the_response_to_a_rejected_host_omits_the_token(site):
    assert site.token.encode() not in site.send_request("", headers={"Host": "example.test"})[2]


def test_the_printed_address_sets_a_cookie_and_redirects(site):
    url = urlsplit(site.login_address)
    connection = HTTPConnection(url.netloc)
    connection.request("GET", f"/?{url.query}")
    response = connection.getresponse()
    connection.close()
    cookie = f"headwater-token-{url.port}={site.token}"
    assert (response.status, response.headers["Location"]) == (303, "/")
    assert response.headers["Set-Cookie"] == f"{cookie}; Path=/; HttpOnly; SameSite=Lax"
    assert site.send_request("api/view", headers={"Cookie": f'other={{"a": 1}}; {cookie}'})[0] == 200


def test_a_browser_stays_logged_in_to_two_explorers(safe_page, site, workspace):
    with serve_explorer(workspace) as second_site:
        assert second_site.token != site.token
        for address in (site.login_address, second_site.login_address, site.address):
            safe_page.goto(f"{address}#table=sales")
            safe_page.wait_for_selector("main[aria-busy=false] .card")
            assert safe_page.url == f"{address.partition('?')[0]}#table=sales"
        assert safe_page.evaluate("document.cookie") == ""


def test_a_browsers_cookie_gives_no_lineage(page, site):
    """The browser also sends that cookie to the other ports of 127.0.0.1."""
    page.goto(f"{site.login_address}#table=sales")
    page.wait_for_selector("main[aria-busy=false] .card")
    (cookie,) = page.context.cookies()
    headers = {"Cookie": f"{cookie['name']}={cookie['value']}"}
    assert {site.send_request(path[1:], headers=headers)[0] for path in ROUTES} == {403}
    assert site.send_request("", {"token": cookie["value"]}, {"Cookie": ""})[0] == 403
