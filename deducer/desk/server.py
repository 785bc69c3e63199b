"""The desk's server. It listens on loopback, and answers only the page that has the token of the printed address."""

import asyncio
import json
import secrets
import socket
import time
from collections.abc import AsyncIterator, Callable
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from watchfiles import awatch

from deducer.basics.clock import Job, Progress
from deducer.desk import actions, answers
from deducer.desk.draft_file import DraftFile, NewerSave, Save
from deducer.desk.editor import Part
from deducer.errors import PuzzleError, where_and_what
from deducer.render.svg import template

T = TypeVar("T")
HOST = "127.0.0.1"
_QUIET_MS, _LONGEST_WAIT_MS = 30, 1000
"""A save has ended when the file is quiet for the first. It is read anyway after the second, as on a network drive."""
_SECONDS_A_REPORT = 0.4
_SCRIPTS = ("page", "choosing", "board", "tools", "settings", "answers", "desk")
_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "


class Desk:
    def __init__(self, path: Path, port: int, timeout: float | None) -> None:
        self.file, self.timeout, self.token = DraftFile(path), timeout, secrets.token_urlsafe(18)
        self.file.read()
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            raise PuzzleError(f"cannot listen on port {port}: {error.strerror}") from None
        self._hosts = [f"{name}:{self._socket.getsockname()[1]}" for name in (HOST, "localhost")]
        self._save: Save | None = None
        self._serial = 0
        self._view: Part = {}
        """All that the page shows. After a save that cannot be read, it is the last good one's, and an error."""
        self._walkthrough = ""
        self._pages: set[asyncio.Event] = set()
        self._jobs: dict[str, Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def address(self) -> str:
        return f"http://{self._hosts[0]}/?token={self.token}"

    def run(self) -> None:
        """Until Ctrl-C."""
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/", self._page)
        app.router.add_get("/events", self._events)
        app.router.add_get("/steps", self._steps)
        app.router.add_post("/suggest", self._suggest)
        app.router.add_post("/edit", self._edit)
        app.router.add_post("/undo", self._undo)
        app.router.add_post("/redo", self._redo)
        app.cleanup_ctx.append(self._following)
        web.run_app(app, sock=self._socket, print=None, shutdown_timeout=0.1, handler_cancellation=True)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """The host is checked since another site can make its own name lead here."""
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in self._hosts or origin not in (None, f"http://{host}"):
            raise web.HTTPForbidden(text="The desk answers only its own page.")
        if not secrets.compare_digest(request.query.get("token", "").encode(errors="replace"), self.token.encode()):
            raise web.HTTPForbidden(text="Open the whole address that `deducer desk` printed, with its token.")
        try:
            return await handler(request)
        except PuzzleError as error:
            status = 409 if isinstance(error, NewerSave) else 400
            return web.json_response({"error": answers.sentence(error)}, status=status, headers=_HEADERS)
        except web.HTTPException:
            raise
        except Exception as error:  # a plug-in's field may raise anything
            fault = answers.sentence(f"that could not be done: {where_and_what(error, '')}")
            return web.json_response({"error": fault}, status=500, headers=_HEADERS)

    async def _following(self, _: web.Application) -> AsyncIterator[None]:
        stop = asyncio.Event()

        async def follow() -> None:
            # The folder, since many editors save by moving a new file over the old.
            path = self.file.path.resolve()
            async for _ in awatch(
                path.parent,
                watch_filter=lambda _, changed: Path(changed).name == path.name,
                recursive=False,
                step=_QUIET_MS,
                rust_timeout=_LONGEST_WAIT_MS,
                yield_on_timeout=True,
                stop_event=stop,
            ):
                self._look()

        self._look()
        following = asyncio.create_task(follow())
        yield
        stop.set()
        self._call_off()
        await following

    def _look(self) -> None:
        try:
            save = self.file.read()
        except PuzzleError as error:
            self._save = None
            self._call_off()
            self._show({"error": str(error), "working": ""})
            return
        if save != self._save:
            self._save = save
            self._serial += 1
            self._call_off()
            task = asyncio.create_task(self._study(save))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _study(self, save: Save) -> None:
        if save is not self._save:
            return
        job, history = self._start("study"), {"undo": self.file.can_undo(save), "redo": self.file.can_redo(save)}
        try:
            first, puzzle = await self._in_thread(job, lambda: answers.first_look(save))
            self._view = self._stamp(save) | history
            self._show(first)
            parts = answers.findings(puzzle, self.timeout, self._reporter(job)) if puzzle else iter(())
            while part := await self._in_thread(job, lambda: next(parts, None)):
                if "walkthrough" in part:
                    self._walkthrough = part["walkthrough"]
                    part["walkthrough"] = True  # the page fetches it by itself
                self._show(part | {"share": None})
        except NewerSave:
            pass
        except Exception as error:  # a plug-in's rule may raise anything, and the next save may mend it
            self._show({"error": f"{self.file.path.name}: {where_and_what(error, '')}", "working": ""} | history)

    def _stamp(self, save: Save) -> Part:
        """The serial number lets the page tell which of two versions is the newer."""
        return {"version": save.version, "serial": self._serial}

    def _reporter(self, job: Job) -> Progress:
        """For the thread of a job, to tell the page how far it is."""
        loop, last = asyncio.get_running_loop(), time.monotonic()

        def show(share: float) -> None:
            if not job.is_off:
                self._show({"share": share})

        def report(_: str, share: float) -> None:
            nonlocal last
            if time.monotonic() - last > _SECONDS_A_REPORT and not job.is_off:
                last = time.monotonic()
                loop.call_soon_threadsafe(show, share)

        return report

    def _start(self, kind: str) -> Job:
        """There is one job of each kind, and it is the newest."""
        if kind in self._jobs:
            self._jobs[kind].call_off()
        self._jobs[kind] = job = Job()
        return job

    def _call_off(self) -> None:
        for job in self._jobs.values():
            job.call_off()

    @staticmethod
    async def _in_thread(job: Job, work: Callable[[], T]) -> T:
        """Whatever comes of a job that was called off is about an older save."""
        try:
            return await asyncio.to_thread(job.run, work)
        finally:
            if job.is_off:
                raise NewerSave

    def _show(self, part: Part) -> None:
        self._view |= part
        for page in self._pages:
            page.set()

    async def _page(self, _: web.Request) -> web.Response:
        nonce = secrets.token_urlsafe(12)
        page, style = _template("desk.html"), _template("desk.css")
        script = "".join(_template(f"{name}.js") for name in _SCRIPTS)
        page += f'<style>{template("board.css")}{style}</style><script nonce="{nonce}">{script}</script>'
        return _html(page, f"script-src 'nonce-{nonce}'; connect-src 'self'; frame-src 'self'; frame-ancestors 'none'")

    async def _steps(self, _: web.Request) -> web.Response:
        return _html(self._walkthrough, "script-src 'unsafe-inline'; frame-ancestors 'self'")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        await response.prepare(request)
        changed = asyncio.Event()
        self._pages.add(changed)
        try:
            while True:
                await response.write(f"data: {json.dumps(self._view)}\n\n".encode())
                await changed.wait()
                changed.clear()
        except ConnectionError:
            return response
        finally:
            self._pages.remove(changed)

    async def _suggest(self, request: web.Request) -> web.Response:
        asked, save = await _body(request, version=str, place=str, keys=list), self.file.read()
        if save.version != asked["version"]:
            raise NewerSave
        self._look()
        job, place, keys = self._start("suggest"), asked["place"], list(map(str, asked["keys"]))
        try:
            found = await self._in_thread(job, lambda: answers.options_at(save.puzzle(), place, keys, self.timeout))
        finally:
            job.call_off()  # the page may have stopped waiting for it
        return web.json_response(found, headers=_HEADERS)

    async def _edit(self, request: web.Request) -> web.Response:
        asked = await _body(request, version=str)
        return self._written(lambda: self.file.change(asked["version"], lambda text: actions.done(text, asked)))

    async def _undo(self, _: web.Request) -> web.Response:
        return self._written(self.file.undo)

    async def _redo(self, _: web.Request) -> web.Response:
        return self._written(self.file.redo)

    def _written(self, write: Callable[[], None]) -> web.Response:
        write()
        self._look()
        # Not the file as it is now, which may be a save that the page has yet to show.
        stamp = self._stamp(self._save) if self._save and self.file.is_ours(self._save) else {}
        return web.json_response(stamp, headers=_HEADERS)


def _template(name: str) -> str:
    return (files("deducer.desk") / "templates" / name).read_text(encoding="utf-8")


def _html(text: str, policy: str) -> web.Response:
    headers = _HEADERS | {"Content-Security-Policy": _POLICY + policy}
    return web.Response(text=text, content_type="text/html", headers=headers)


async def _body(request: web.Request, **kinds: type) -> Part:
    try:
        body = await request.json()
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict) or not all(isinstance(body.get(key), kind) for key, kind in kinds.items()):
        raise PuzzleError(f"expected JSON with {', '.join(kinds)}")
    return body
