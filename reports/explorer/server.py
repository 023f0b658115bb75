"""HTTP: on loopback only, for GET only, for the explorer's own page only, and with its token only."""

import errno
import re
import secrets
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from lineage.errors import HeadwaterError, UsageError
from reports.explorer.parameters import QueryParameters, get_parameter
from reports.explorer.routes import ROUTES, Response, build_json_response, load_static_files
from reports.explorer.sessions import SessionProvider

# Any port is allowed, for SSH tunnels. Any other host name indicates DNS rebinding.
_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:(?P<port>\d+))?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_LOGIN_PAGE = b'<!doctype html><title>Headwater</title><script src="/explorer/static/login.js"></script>'
_TOKEN_REQUIRED = (
    "The explorer needs its token. Open the address that `headwater serve` printed, then this one again."
)


class ExplorerServer(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would share a busy port
    request_queue_size = 64

    def __init__(self, sessions: SessionProvider, port: int) -> None:
        self.sessions, self.files = sessions, load_static_files()
        self.token = secrets.token_hex(24)
        # A browser sends its cookies to every port of the host, so its cookie opens only the static files.
        # The page keeps `token` in local storage, which is private to the port, and sends it as a header.
        self.page_token = secrets.token_hex(24)
        try:
            super().__init__(("127.0.0.1", port), _RequestHandler)
        except OSError as error:
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
            raise HeadwaterError(
                f"Could not listen on port {port}: {cause}. Name another with --port."
            ) from error

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    @property
    def login_address(self) -> str:
        """Opening it sets the cookie, so no other address contains the token."""
        return f"{self.address}?token={self.token}"


class _RequestHandler(BaseHTTPRequestHandler):
    server: ExplorerServer
    timeout = 60

    def do_GET(self) -> None:
        try:
            status, response = self._build_response()
        except UsageError as error:
            status, response = _build_error_response(HTTPStatus.BAD_REQUEST, str(error))
        except HeadwaterError as error:
            status, response = _build_error_response(HTTPStatus.SERVICE_UNAVAILABLE, str(error))
        except Exception as error:
            cause = f"Headwater failed ({type(error).__name__}: {error})."
            status, response = _build_error_response(HTTPStatus.INTERNAL_SERVER_ERROR, cause)
        self._write_response(status, response)

    def handle(self) -> None:
        with suppress(ConnectionError):  # the client disconnected
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Errors go to the page."""

    def _build_response(self) -> tuple[HTTPStatus, Response]:
        path, _, query = self.path.partition("?")
        if not (host := _LOOPBACK_HOST.fullmatch(self.headers.get("Host", ""))):
            return _build_error_response(
                HTTPStatus.FORBIDDEN, f"The explorer answers only at {self.server.address}"
            )
        # Browsers share cookies between ports. The name has the port that the browser sees, as in a tunnel.
        cookie_name = f"headwater-token-{host['port'] or 80}"
        if path == "/" and _has_token(parse_qs(query).get("token", []), self.server.token):
            return self._log_in(cookie_name)
        credentials = [*self._get_cookie_values(cookie_name), self.headers.get("Headwater-Token", "")]
        if not (
            _has_token(credentials, self.server.token)
            or (path not in ROUTES and _has_token(credentials, self.server.page_token))
        ):
            if path == "/":
                return HTTPStatus.FORBIDDEN, Response(_TOKEN_REQUIRED.encode(), "text/plain")
            return _build_error_response(HTTPStatus.FORBIDDEN, _TOKEN_REQUIRED)
        if path in self.server.files:
            return HTTPStatus.OK, self.server.files[path]
        if path not in ROUTES:
            return _build_error_response(HTTPStatus.NOT_FOUND, "There is no such page.")
        if self.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
            return _build_error_response(HTTPStatus.FORBIDDEN, "Only the explorer's own page may ask this.")
        return self._call_route(path, parse_qs(query))

    def _log_in(self, cookie_name: str) -> tuple[HTTPStatus, Response]:
        is_browser = self.headers.get("Sec-Fetch-Dest", "empty") != "empty"
        token = self.server.page_token if is_browser else self.server.token
        cookie = ("Set-Cookie", f"{cookie_name}={token}; Path=/; HttpOnly; SameSite=Lax")
        if is_browser:
            return HTTPStatus.OK, Response(_LOGIN_PAGE, "text/html", headers=(cookie,))
        return HTTPStatus.SEE_OTHER, Response(b"", headers=(("Location", "/"), cookie))

    def _call_route(self, path: str, query: QueryParameters) -> tuple[HTTPStatus, Response]:
        """A request that names its `session` is answered from that session, or not at all."""
        session, expected_id = self.server.sessions.get_session(), get_parameter(query, "session")
        if expected_id in ("", session.id):
            response = ROUTES[path](session, query)
            # Neo4j and the workspace are updated in place, so a run may have ended during the request.
            if not expected_id or self.server.sessions.get_session() is session:
                return HTTPStatus.OK, response
        return _build_error_response(HTTPStatus.CONFLICT, "A run has changed the lineage.")

    def _get_cookie_values(self, name: str) -> list[str]:
        """`SimpleCookie` would discard the whole header for one malformed cookie of another local program."""
        cookies = (cookie.strip().partition("=") for cookie in self.headers.get("Cookie", "").split(";"))
        return [value for cookie_name, _, value in cookies if cookie_name == name]

    def _write_response(self, status: HTTPStatus, response: Response) -> None:
        self.send_response(status)
        headers = {
            "Content-Type": f"{response.content_type}; charset=utf-8",
            "Content-Length": str(len(response.content)),
        }
        if response.file_name:
            headers["Content-Disposition"] = f'attachment; filename="{response.file_name}"'
        for name, value in (_HEADERS | headers | dict(response.headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.content)


def _has_token(candidates: list[str], token: str) -> bool:
    return any(secrets.compare_digest(candidate.encode(), token.encode()) for candidate in candidates)


def _build_error_response(status: HTTPStatus, message: str) -> tuple[HTTPStatus, Response]:
    return status, build_json_response({"error": message})
