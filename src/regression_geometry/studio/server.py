"""The studio's web server. It is read-only, and no address names a file on disk."""

import asyncio
import errno
import socket
import wave
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from importlib.resources import files
from io import BytesIO
from pathlib import Path, PurePath

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from regression_geometry.pipeline.settings import PRELOAD, Settings
from regression_geometry.problems import LectureError
from regression_geometry.studio.background import Yielding
from regression_geometry.studio.session import Session
from regression_geometry.workers import workers

HOST = "127.0.0.1"
USUAL_PORT = 8765

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_ASSETS = {file.name: file for file in (files(__package__) / "web").iterdir()}
_ASSETS["base.css"] = files("regression_geometry.page") / "web" / "base.css"
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
]
_PRELOAD = (
    *PRELOAD,
    "regression_geometry.pipeline.checking",
    "regression_geometry.studio.background",
)


def serve(
    script: Path, settings: Settings, port: int | None, on_listening: Callable[[str], None]
) -> None:
    """Runs until Ctrl-C. `on_listening` is given the page's address."""
    # With one job, `workers` would use this process, which the picture needs.
    with _listen(port) as listener, workers(max(settings.jobs, 2), preload=_PRELOAD) as processes:
        server = _Server(Session(script, settings, Yielding(processes)))
        on_listening(f"http://{HOST}:{listener.getsockname()[1]}/")
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        message = f"cannot listen on port {port}: {cause}"
        raise LectureError.of(message, "give another --port, or none") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply may wait 40 ms
    return listener


class _Server(uvicorn.Server):
    def __init__(self, session: Session) -> None:
        config = uvicorn.Config(
            _application(session),
            headers=_HEADERS,
            log_level="error",
            lifespan="off",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._session = session

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self._session.run())
            await super().main_loop()
            self._session.close()  # ends the event streams, which shutting down waits for
            watching.cancel()


def _application(session: Session) -> Starlette:
    async def asset(request: Request) -> Response:
        name = request.path_params.get("name", "studio.html")
        if name not in _ASSETS:
            return Response(status_code=404)
        return Response(_ASSETS[name].read_bytes(), media_type=_TYPES[PurePath(name).suffix])

    async def events(_: Request) -> Response:
        async def stream() -> AsyncIterator[str]:
            yield "retry: 500\n\n"
            async for kind, content in session.messages():
                yield f"event: {kind}\ndata: {content}\n\n"

        return StreamingResponse(stream(), media_type="text/event-stream")

    async def frame(request: Request) -> Response:
        if not (shot := await session.shot(**request.path_params)):
            return Response(status_code=204)
        held = {"Frames": f"{shot.key} {shot.frames.start} {shot.frames.stop}"}
        return Response(shot.jpeg, headers=held, media_type="image/jpeg")

    async def sound(request: Request) -> Response:
        if not (speech := session.speech(request.path_params["key"])):
            return Response(status_code=404)
        content = BytesIO()
        with wave.open(content, "wb") as file:
            file.setparams((1, 2, speech.rate, 0, "NONE", ""))
            file.writeframes(speech.pcm)
        return Response(content.getvalue(), media_type="audio/wav")

    return Starlette(
        routes=[
            Route("/", asset),
            Route("/web/{name}", asset),
            Route("/events", events),
            Route("/frame/{chapter:int}/{frame:int}", frame),
            Route("/sound/{key}", sound),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, [HOST, "localhost"], www_redirect=False),
            Middleware(_own_page_only),
        ],
    )


def _own_page_only(app: ASGIApp) -> ASGIApp:
    """Refuses what another site's page asks for. A link to the studio may come from anywhere."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        own = f"http://{headers['host']}"
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if headers.get("origin", own) != own or (is_foreign and scope["path"] != "/"):
            await PlainTextResponse("Only the studio's own page may ask", 403)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded
