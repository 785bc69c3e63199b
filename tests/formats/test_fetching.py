"""Short SudokuPad links, against a server of our own. It is set as the proxy, and answers in the site's place."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from calling import call
from support import make

import deducer
from deducer import PuzzleError, loads

PUZZLE = make("sudoku", ". 1 . ./. . . 2/3 . . ./. . 3 4")
PAYLOAD = deducer.dumps(PUZZLE, "sudokupad").removeprefix("https://sudokupad.app/")
LINK = "https://sudokupad.app/abc123"
ROWS = [".1..", "...2", "3...", "..34"]
BOXES = [[[top + r, left + c] for r in (0, 1) for c in (0, 1)] for top in (0, 2) for left in (0, 2)]
BARE = json.dumps({"cells": [[{} if it == "." else {"value": it} for it in row] for row in ROWS], "regions": BOXES})


class Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.server.hosts.add(self.path)
        self.send_response(200)
        self.end_headers()
        with self.server.context.wrap_socket(self.connection, server_side=True) as tunnel:
            Handler(tunnel, self.client_address, self.server)

    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = self.server.replies.get(self.path.removeprefix("/api/puzzle/"), (404, {}, "Not found"))
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        while "Trickle" in headers and not self.server.is_done.wait(0.02):
            self.wfile.write(b" ")
        self.wfile.write(body.encode())


class Site(ThreadingHTTPServer):
    def handle_error(self, request, address):
        """A client that hangs up is no fault."""


@pytest.fixture
def site(monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("sudokupad.app").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setattr(Handler, "log_message", lambda *_: None)
    with Site(("127.0.0.1", 0), Handler) as server:
        server.context, server.hosts = context, set()
        server.asked, server.replies, server.is_done = [], {"abc123": (200, {}, PAYLOAD)}, threading.Event()
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.is_done.set()
        server.shutdown()


@pytest.mark.parametrize("reply", [PAYLOAD, f"{PAYLOAD}\n", BARE])
def test_a_short_link_is_the_puzzle_that_it_names(site, reply):
    site.replies["a%20setter/a-title"] = 200, {}, reply
    link = "https://app.crackingthecryptic.com/sudoku/a%20setter/a-title?setting-nogrid=1"
    assert loads(link, fetch=True).clues == PUZZLE.clues


def test_nothing_is_fetched_unasked(site, tmp_path):
    file = tmp_path / "links.txt"
    file.write_text(f"{LINK}\n")
    for read in (lambda: loads(LINK), lambda: deducer.load(file)):
        with pytest.raises(PuzzleError, match="fetch=True"):
            read()
    assert [rating.status for rating in deducer.rate_many([LINK, file])] == ["error", "error"]
    for arguments in (["show", file], ["show", "-"], ["rate", file, "--csv"], ["show", "giuk6t4rfg"]):
        done = call(*arguments, stdin=LINK)
        assert "--fetch" in done.stdout + done.stderr
    assert site.asked == []


@pytest.mark.parametrize("arguments", [["solve", LINK], ["rate", LINK], ["check", "abc123", "--fetch"]])
def test_the_command_fetches_its_argument_once_and_says_so(site, arguments):
    done = call(*arguments, "--json")
    assert json.loads(done.stdout)["status"] == "unique"
    assert done.stderr == "Fetching 'abc123' from https://sudokupad.app.\n"
    assert site.asked == ["/api/puzzle/abc123"]


def test_files_and_batches_fetch_when_asked(site, tmp_path):
    file = tmp_path / "links.txt"
    file.write_text(f"{LINK}\nhttps://sudokupad.app/gone\n")
    rows = call("rate", file, "--json", "--fetch").stdout.splitlines()
    assert [json.loads(row)["status"] for row in rows] == ["unique", "error"]
    assert [rating.status for rating in deducer.rate_many([LINK], fetch=True)] == ["unique"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, "Not found"), "it has no such id"),
        ((503, {}, "Later"), "status 503"),
        ((200, {}, "<html>\x1b[2J</html>"), "the reply is no puzzle"),
        ((200, {}, ""), "the reply is no puzzle"),
        ((200, {}, '{"error": "none"}'), "the reply is no puzzle"),
        ((200, {}, "another-id"), "the reply is no puzzle"),
        ((200, {}, "scl" + "A" * 1_000_000), "over 1 MB"),
        ((200, {"Content-Length": 9999}, PAYLOAD), "cut off"),
        ((302, {"Location": "/api/puzzle/abc123"}, ""), "status 302"),
        ((200, {"Content-Length": 10**6, "Trickle": "yes"}, ""), "in time"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_odd_reply_gets_one_line(site, reply, cause):
    site.replies["abc123"] = reply
    done = call("solve", LINK, "--timeout", 0.3 if "Trickle" in reply[1] else 60)
    _, refusal = done.stderr.splitlines()
    assert done.returncode == 2
    assert refusal.startswith("deducer: could not fetch 'abc123' from SudokuPad: ")
    assert cause in refusal


def test_a_redirect_is_followed_only_within_the_site(site):
    site.replies["moved"] = 301, {"Location": "/api/puzzle/abc123"}, ""
    assert loads("sudokupad.app/moved", fetch=True).clues == PUZZLE.clues
    for elsewhere in (f"http://127.0.0.1:{site.server_port}", "https://sudokupad.app.invalid"):
        site.replies["moved"] = 302, {"Location": f"{elsewhere}/api/puzzle/abc123"}, ""
        with pytest.raises(PuzzleError, match="another site"):
            loads("sudokupad.app/moved", fetch=True)
    assert site.hosts == {"sudokupad.app:443"}


@pytest.mark.parametrize("name", ["../../admin", "a/%2e%2e/b", "a//b", "a%0db", "x" * 300])
def test_an_id_cannot_name_another_page(site, name):
    with pytest.raises(PuzzleError, match="no puzzle's id"):
        loads(f"https://sudokupad.app/{name}", fetch=True)
    assert site.asked == []


def test_a_site_that_is_not_trusted_or_not_there(site, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(PuzzleError, match="certificate is not trusted"):
        loads(LINK, fetch=True)
    site.shutdown()
    site.server_close()
    with pytest.raises(PuzzleError, match="cannot be reached"):
        loads(LINK, fetch=True)
