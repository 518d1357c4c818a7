"""The web server of `knight play`. It serves the page and answers its questions, on loopback only.

A question is a POST to /answer. The reply is lines of JSON: any progress, and then the answer. The
page stops a search by closing the connection, which makes the next line of progress fail.
"""

import json
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from knight.play.answers import answer

MAX_QUESTION_BYTES = 500_000

_PAGE = Path(__file__).with_name("page")
# Windows takes these from its registry, where the type of a script is often wrong.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class Server(ThreadingHTTPServer):
    """Listens on a port of 127.0.0.1. Port 0 is any free port."""

    # On Windows, this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64  # A browser asks for all of the page's modules at once.

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        suffix = "" if self.server_port == 80 else f":{self.server_port}"
        self.hosts = [name + suffix for name in ("127.0.0.1", "localhost")]
        self.files = {
            f"/{file.relative_to(_PAGE).as_posix()}": file
            for file in _PAGE.rglob("*")
            if file.suffix in _TYPES
        }
        self.files["/"] = self.files["/index.html"]


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10  # seconds to wait for a client that has gone silent
    disable_nagle_algorithm = True  # Otherwise a short answer may wait 40 ms to be sent.
    _has_begun = False

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        if self._is_foreign():
            return self._refuse(HTTPStatus.FORBIDDEN, f"open the playground at {self.server.url}")
        if (file := self.server.files.get(self.path.partition("?")[0])) is None:
            return self._refuse(HTTPStatus.NOT_FOUND, "the playground has no such file")
        self._begin(HTTPStatus.OK, _TYPES[file.suffix])
        self.wfile.write(file.read_bytes())

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 20):
            return self._refuse(HTTPStatus.LENGTH_REQUIRED, "a question needs a Content-Length")
        if int(length) > MAX_QUESTION_BYTES:
            why = f"a question may have at most {MAX_QUESTION_BYTES:,} bytes"
            return self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, why)
        question = self.rfile.read(int(length)).decode(errors="replace")
        if self._is_foreign():
            return self._refuse(HTTPStatus.FORBIDDEN, "only the playground's own page may ask")
        if self.path != "/answer":
            return self._refuse(HTTPStatus.NOT_FOUND, "questions go to /answer")
        try:
            reply = answer(question, self._send_line)
        except Exception as error:
            # If the page has only stopped the search, then this fails too, and `handle` is silent.
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"a fault in knight itself: {error!r}")
            raise
        is_error = reply.startswith('{"error"')
        self._send_line(reply, HTTPStatus.UNPROCESSABLE_ENTITY if is_error else HTTPStatus.OK)

    def _is_foreign(self) -> bool:
        """Tell whether the request is from another site, or calls this server by another name."""
        host = self.headers.get("Host")
        own_origin = f"http://{host}"
        return host not in self.server.hosts or self.headers.get("Origin", own_origin) != own_origin

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send_line(json.dumps({"error": why}), status)

    def _send_line(self, line: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        if not self._has_begun:
            self._begin(status, "application/x-ndjson")
        self.wfile.write(f"{line}\n".encode())

    def _begin(self, status: HTTPStatus, content_type: str) -> None:
        self._has_begun = True
        self.send_response(status)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet: each click on the page is a request."""
