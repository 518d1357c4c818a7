"""`knight play` and its server, on a port of this computer."""

import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from queue import SimpleQueue
from threading import Thread
from urllib.parse import urlsplit

import pytest
from command import knight

from knight.play import server as serving

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="WebAssembly has no sockets")


@pytest.fixture(scope="module")
def server():
    with serving.Server(0) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def send(url, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET" if body is None else "POST", path, body, headers)
    return connection.getresponse()


def test_it_serves_the_page_and_answers_on_loopback(server):
    assert server.server_address[0] == "127.0.0.1"
    assert b"playground" in send(server.url, "/?from=a-letter").read()
    with send(server.url, "/views/play.js", Host=f"localhost:{server.server_port}") as script:
        assert script.headers["Content-Type"].startswith("text/javascript")
    reply = send(server.url, "/answer", '{"ask": "tour"}', Origin=server.url.rstrip("/"))
    assert len(json.loads(reply.readlines()[-1])["route"]) == 64


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "cause"),
    [
        ("/", None, {"Host": "example.test"}, 403, "open the playground at"),
        ("/answer", "{}", {"Host": "example.test"}, 403, "own page"),
        ("/answer", "{}", {"Origin": "http://example.test"}, 403, "own page"),
        ("/answer", "{}", {"Origin": "null"}, 403, "own page"),
        ("/../server.py", None, {}, 404, "no such file"),
        ("/views/", None, {}, 404, "no such file"),
        ("/other", "{}", {}, 404, "/answer"),
        ("/answer", "", {"Content-Length": "500001"}, 413, "500,000 bytes"),
        ("/answer", "", {"Content-Length": "-1"}, 411, "Content-Length"),
        ("/answer", b"\xff", {}, 422, "not JSON"),
        ("/answer", '{"cols": 0}', {}, 422, "from 1 to 100"),
    ],
)
def test_a_bad_request_gets_its_cause_and_the_server_goes_on(
    server, path, body, headers, status, cause
):
    reply = send(server.url, path, body, **headers)
    assert reply.status == status
    assert cause in json.load(reply)["error"]
    assert b"route" in send(server.url, "/answer", "{}").read()


def test_closing_the_connection_stops_the_search(server, monkeypatch, capsys):
    endings = SimpleQueue()

    def watched(question, report, answer=serving.answer):
        try:
            endings.put(answer(question, report))
        except ConnectionError:
            endings.put("stopped")
            raise

    monkeypatch.setattr(serving, "answer", watched)
    endless = {"ask": "puzzle", "rows": 32, "cols": 32, "difficulty": "expert"}
    with send(server.url, "/answer", json.dumps(endless)) as reply:
        assert "progress" in json.loads(reply.readline())
    assert endings.get() == "stopped"
    assert capsys.readouterr().err == ""


def test_a_port_in_use_is_explained(server, monkeypatch):
    monkeypatch.setattr(serving.Server, "serve_forever", pytest.fail)
    result = knight(f"play --port {server.server_port} --no-browser")
    assert result.status == 2
    assert "--port 0" in result.err


def test_the_command_opens_the_browser(monkeypatch):
    opened, urls = SimpleQueue(), []
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(
        serving.Server, "serve_forever", lambda _: urls.append(opened.get(timeout=9))
    )
    assert knight("play --port 0").out.split() == urls


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_ends_the_command_quietly():
    command = sys.executable, "-m", "knight", "play", "--port", "0", "--no-browser"
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert b"playground" in send(process.stdout.readline().decode(), "/").read()
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait() == 0
        assert b"Traceback" not in process.stderr.read()
