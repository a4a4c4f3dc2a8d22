"""Serves a room on 127.0.0.1, to whoever has its address."""

from __future__ import annotations

import asyncio
import contextlib
import errno
import functools
import json
import re
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from importlib.resources import files
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

import meeplekit as mk
from meeplekit._table.web.room import Room, Stale

HOST = "127.0.0.1"
MAX_BODY_BYTES = 4096

_POLL_SECONDS = 25
_STOP_SECONDS = 2
_GLANCE_SECONDS = 0.1
# With any port, as one may be forwarded under another number. Another site has another name.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
_STATIC = {file.name: file for file in (files(__package__) / "static").iterdir()}
_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "frame-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# A document forbids all but its own script and style itself, as it does when it is a file.
_FRAMED_HEADERS = _HEADERS | {"Content-Security-Policy": "frame-ancestors 'self'"}


@contextlib.contextmanager
def serving(room: Room, port: int = 0) -> Iterator[str]:
    """Serve in another thread while the block lasts, and give the address. Port 0 is a free one."""
    with _listen(port) as listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(16)
        config = uvicorn.Config(
            application(room, token),
            workers=1,  # or uvicorn reads WEB_CONCURRENCY, which is meant for other servers
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://{HOST}:{port}/{token}/"
        finally:
            room.close()
            server.should_exit = True
            thread.join()


def application(room: Room, token: str) -> Starlette:
    """The page and its requests, all under `/token/`."""
    routes = [
        Route(f"/{token}/", functools.partial(_file, "index.html")),
        Route(f"/{token}/page", functools.partial(_page, room)),
        Route(f"/{token}/document", functools.partial(_document, room)),
        Route(f"/{token}/style.css", _style),
        *(Route(f"/{token}/{name}", functools.partial(_file, name)) for name in _STATIC),
        Route(f"/{token}/{{name}}", functools.partial(_call, room), methods=["POST"]),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(_Guard, token)],
        exception_handlers={mk.Error: _refuse, ClientDisconnect: _refuse},
        max_body_size=MAX_BODY_BYTES,
    )


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise mk.InvalidInput(
            f"port {port} {cause}; give another, or leave out --port to get a free one"
        ) from None
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Guard:
    """Any site that the user visits can send requests to this machine; these checks stop them."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, token = Headers(scope=scope), scope["path"][1:].partition("/")[0]
        host, reply = headers.get("host", ""), self._app
        if not _OWN_HOST.fullmatch(host):
            reply = _text(f"this table answers only at {HOST} or localhost", 403)
        elif any(origin != f"http://{host}" for origin in headers.getlist("origin")):
            reply = _text("this table answers only its own page", 403)
        elif not secrets.compare_digest(token.encode(errors="replace"), self._token):
            reply = _text("open the whole address that meeplekit play printed", 403)
        await reply(scope, receive, send)


async def _file(name: str, request: Request) -> Response:
    media_type = _MEDIA_TYPES[name.rpartition(".")[2]]
    return Response(_STATIC[name].read_bytes(), headers=_HEADERS, media_type=media_type)


async def _style(request: Request) -> Response:
    """The sheets of all screens in one, `app.css` first."""
    sheets = [_STATIC[name].read_bytes() for name in sorted(_STATIC) if name.endswith(".css")]
    return Response(b"".join(sheets), headers=_HEADERS, media_type="text/css")


async def _document(room: Room, request: Request) -> Response:
    content = await run_in_threadpool(room.document)
    return Response(content, headers=_FRAMED_HEADERS, media_type="text/html")


async def _page(room: Room, request: Request) -> Response:
    """The page; with `?after=VERSION`, once that version is no longer the latest."""
    changed = asyncio.Event()
    watcher = functools.partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    room.watchers.add(watcher)
    try:
        if request.query_params.get("after") == str(room.version) and not room.closed:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _POLL_SECONDS)
    finally:
        room.watchers.discard(watcher)
    return await _json(room.page)


async def _call(room: Room, request: Request) -> Response:
    fields = _fields(await _body(room, request))
    return await _json(functools.partial(room.call, request.path_params["name"], fields))


async def _body(room: Room, request: Request) -> bytes:
    """A request that was only half sent must not hold up the server's end."""
    reading = asyncio.ensure_future(request.body())
    while not reading.done():
        await asyncio.wait([reading], timeout=_GLANCE_SECONDS)
        if room.closed and reading.cancel():
            raise Stale("the table is closed")
    return reading.result()


def _fields(body: bytes) -> dict[str, Any]:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError):
        raise mk.InvalidInput("the request is not JSON") from None
    if not isinstance(given, dict):
        raise mk.InvalidInput("the request must be a JSON object")
    return given


async def _json(call: Callable[[], str]) -> Response:
    return Response(await run_in_threadpool(call), headers=_HEADERS, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    return _text(str(error), 409 if isinstance(error, Stale) else 400)


def _text(reason: str, status: int) -> Response:
    return PlainTextResponse(reason, status, _HEADERS)
