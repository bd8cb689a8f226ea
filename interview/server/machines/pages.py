"""A joined machine's forms in the browser.

They are that machine's own pages and scripts, so every response is sandboxed: it gets an opaque origin, and
reaches that machine's path and nothing else. A page of ours holds the form in a frame.
"""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from anyio import to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from interview.rendering.inbox import render_joined
from interview.runtime import events
from interview.server import responses
from interview.server.access import challenge_for
from interview.server.inbox import preferences_of
from interview.server.machines.errors import JunkError, LinkError
from interview.server.machines.machine import Machine
from interview.server.requests import hub_of, port_of, translator
from interview.server.responses import Stream
from interview.store.addresses import new_secret

if TYPE_CHECKING:
    from interview.server.machines.channel import Exchange

METHODS = ("GET", "POST", "PUT", "DELETE", "OPTIONS")
SANDBOX = "allow-scripts allow-forms allow-modals allow-popups allow-popups-to-escape-sandbox"
HEADERS_TIMEOUT = 120.0
"""A submit may wait for the caller's validation."""
MAX_CACHE_MB = 20
MAX_CACHED_FILES = 500

_FORWARDED = ("accept-language", "content-type", "sec-ch-ua", "x-interview")
"""Never a cookie or a key."""
_DIRECTIVE = re.compile(r"([a-z]+-src|base-uri|form-action|sandbox)( [!-+\--~]+)*")
"""Those that only forbid. A report, for one, would be a request to anywhere."""
_OPEN_TO_FRAMES = {"access-control-allow-origin": "*", "x-accel-buffering": "no"}


async def page(request: Request) -> Response:
    """Our page around the form. It names the machine, and lends the form some storage and the way back."""
    preferences, nonce = preferences_of(request), new_secret()
    t = translator(request, preferences.language)
    html = await to_thread.run_sync(render_joined, t, preferences.theme, _state(request), SANDBOX, nonce)
    return responses.page(html, nonce, frames=_own(request))


async def updates(request: Request) -> Response:
    """The machine's state. The page polls for it, since its form holds the tab's one stream."""

    async def once() -> AsyncGenerator[dict[str, Any], None]:
        yield {**_state(request), "poll": True}

    return Stream(once())


async def site(request: Request) -> Response:
    """Pass a request on to the machine."""
    if request.method == "OPTIONS":
        allowed = {"methods": ", ".join(METHODS), "headers": "*"}
        headers = {f"access-control-allow-{name}": value for name, value in allowed.items()}
        return Response(None, 204, {**_OPEN_TO_FRAMES, **headers, "access-control-max-age": "7200"})
    if request.method == "HEAD":
        raise HTTPException(405)
    return _Relayed(request)


class _Relayed(Response):
    def __init__(self, request: Request) -> None:
        super().__init__()
        self._request, self._machine = request, _machine_of(request)
        self._path: str = request.path_params["path"]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as stack:
            try:
                response = await self._response(stack)
            except (LinkError, TimeoutError):
                response = Response(None, 503, _OPEN_TO_FRAMES)
            # Left incomplete, so that the browser doesn't take a part for the whole.
            with suppress(LinkError):
                await response(scope, receive, send)

    async def _response(self, stack: ExitStack) -> Response:
        request, machine = self._request, self._machine
        if cached := machine.cache.get(self._path):
            return Response(cached[1], 200, self._guarded(cached[0]))
        query = request.scope["query_string"].decode("latin-1")
        headers = {name: request.headers[name] for name in _FORWARDED if name in request.headers}
        target = f"/site/{quote(self._path)}?{query}"
        exchange = stack.enter_context(machine.request(request.method, target, headers))
        with suppress(LinkError):  # It may refuse an upload before it has all of it.
            async for chunk in request.stream():
                await exchange.write(chunk)
            await exchange.write(b"", is_last=True)
        await asyncio.wait_for(exchange.until(lambda: exchange.headers), HEADERS_TIMEOUT)
        if not re.fullmatch(r"200|[45]\d\d", status := exchange.headers.get(":status", "")):
            raise JunkError
        body = exchange.chunks()
        if status == "200" and exchange.headers.get("content-type", "").startswith("text/event-stream"):
            # A form that is open through the inbox keeps that open, for every machine.
            stack.enter_context(
                hub_of(request).dispatcher.between(events.ListOpened(1), events.ListOpened(-1))
            )
            body = _until_closed(exchange)
        elif _is_lasting(exchange.headers):
            body = self._caching(exchange)
        return StreamingResponse(body, int(status), self._guarded(exchange.headers))

    async def _caching(self, exchange: "Exchange") -> AsyncIterator[bytes]:
        cache, whole, limit = self._machine.cache, bytearray(), MAX_CACHE_MB * 2**20
        async for chunk in exchange.chunks():
            whole += chunk if len(whole) < limit else b""
            yield chunk
        if len(cache) < MAX_CACHED_FILES and len(whole) + sum(len(x) for _, x in cache.values()) < limit:
            cache[self._path] = exchange.headers, bytes(whole)

    def _guarded(self, given: dict[str, str]) -> dict[str, str]:
        """Its own policy still guards its page against its agents. Ours, beside it, guards us."""
        own, kind = _own(self._request), given.get("content-type", "")
        ours = (
            f"sandbox {SANDBOX}; default-src {own} data: blob: 'unsafe-inline' 'unsafe-eval'; "
            f"img-src {own} data: blob: https:; form-action 'none'"
        )
        directives = (each.strip() for each in given.get("content-security-policy", "")[:8000].split(";"))
        # Not every browser lets 'self' match in a sandbox.
        theirs = "; ".join(filter(_DIRECTIVE.fullmatch, directives)).replace("'self'", own)
        return {
            **_OPEN_TO_FRAMES,
            **(
                {"content-disposition": "attachment"}
                if given.get("content-disposition") == "attachment"
                else {}
            ),
            "cache-control": "max-age=31536000, immutable" if _is_lasting(given) else "no-store",
            "content-type": kind if re.fullmatch(r"[!-~][ -~]{0,98}[!-~]", kind) else "text/plain",
            "content-security-policy": ", ".join(filter(None, [ours, theirs])),
        }


async def _until_closed(exchange: "Exchange") -> AsyncIterator[bytes]:
    with suppress(LinkError):
        async for chunk in exchange.chunks():
            yield chunk


def _is_lasting(headers: dict[str, str]) -> bool:
    return headers.get(":status") == "200" and "immutable" in headers.get("cache-control", "")


def _machine_of(request: Request) -> Machine:
    machine: Machine = request.scope["machine"]
    return machine


def _own(request: Request) -> str:
    """The addresses of the machine's path, for a policy."""
    key = request.app.state.machines.key(_machine_of(request))
    roots = dict.fromkeys([f"http://{request.headers['host']}", *request.app.state.public_urls()])
    return " ".join(f"{root}/{key}/site/" for root in roots)


def _state(request: Request) -> dict[str, Any]:
    machine = _machine_of(request)
    challenge = challenge_for(request.app.state.machines.key(machine), port_of(request))
    return {"machine": machine.state, "connection": machine.connected_at, "challenge": challenge}
