"""The ASGI application."""

import asyncio
import logging
import time
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from insult.serve import documents
from insult.serve.access import check_key, check_local
from insult.serve.bodies import json_response, read_message
from insult.serve.methods import METHODS, PERSPECTIVE_VERSION, Method
from insult.serve.refusal import Refusal
from insult.serve.state import State

Handler = Callable[[Request], Awaitable[Response]]

_OWN, _SWAGGER = Path(__file__).parent / "static", Path(str(files("swagger_ui"))) / "static"
_FILES = {
    "/": _OWN / "page.html",
    "/docs": _OWN / "docs.html",
    **{f"/static/{name}": _OWN / name for name in ("page.css", "page.js", "docs.js")},
    **{f"/static/{name}": _SWAGGER / name for name in ("swagger-ui.css", "swagger-ui-bundle.js")},
}
_PAGE_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}
log = logging.getLogger("insult")


def create_app(state: State) -> Starlette:
    def route(path: str, handler: Handler, verb: str = "GET") -> Route:
        async def endpoint(request: Request) -> Response:
            return await _answer(state, path, handler, request)

        return Route(path, endpoint, methods=[verb])

    async def unrouted(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        response = Refusal(
            f"{error.detail}. /docs lists the methods.", error.status_code
        ).response()
        response.headers.update(error.headers or {})
        state.metrics.count_request("other", error.status_code, 0)
        return response

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(state.slot.watch())
        yield
        watching.cancel()

    routes = [
        *(route(method.path, partial(_call, state, method), method.verb) for method in METHODS),
        route("/$discovery/rest", partial(_discovery, state)),
        route("/openapi.json", partial(_openapi, state)),
        *(route(path, partial(_file, file)) for path, file in _FILES.items()),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: unrouted}, lifespan=lifespan)
    app.router.redirect_slashes = False  # A redirect would repeat the key to a host of any name.
    return app


async def _answer(state: State, route: str, handler: Handler, request: Request) -> Response:
    began = time.perf_counter()
    try:
        if not state.settings.key:
            check_local(request.headers.get("host", "localhost"), request.headers.get("origin"))
        response = await handler(request)
    except Refusal as refusal:
        response = refusal.response()
    except Exception as error:
        # An error's own message may quote the comment.
        frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
        log.error("%s failed with %s:\n%s", route, type(error).__name__, frames)
        response = Refusal("The server failed. Its log says where.", 500).response()
    state.metrics.count_request(route, response.status_code, time.perf_counter() - began)
    return response


async def _call(state: State, method: Method, request: Request) -> Response:
    if state.settings.key and method.needs_key:
        check_key(request, state.settings.key)
    if method.request is None:
        return await method.handler(state, request)
    message = await read_message(request, method.request, method.most_bytes)
    return await method.handler(state, message)


async def _discovery(state: State, request: Request) -> Response:
    if request.query_params.get("version", PERSPECTIVE_VERSION) != PERSPECTIVE_VERSION:
        raise Refusal(f"The only version is {PERSPECTIVE_VERSION}.", 404)
    root = state.settings.public_url or str(request.base_url)
    return json_response(documents.discovery(root.rstrip("/") + "/"))


async def _openapi(state: State, request: Request) -> Response:
    return json_response(documents.openapi(bool(state.settings.key), state.settings.public_url))


async def _file(file: Path, request: Request) -> Response:
    return FileResponse(file, headers=_PAGE_HEADERS)
