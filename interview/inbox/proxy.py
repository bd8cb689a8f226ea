"""Passing a page's requests on to its interview's own server, and the replies back."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress

import httpcore
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from interview.inbox.feed import Presence
from interview.inbox.upstreams import Upstream
from interview.web.guard import INBOX_HEADER

MAX_BUFFERED = 2**20
"""A reply up to this size is read whole, so that a server which dies in its middle gives a clean error."""

_TIMEOUTS = {"connect": 5.0, "read": 120.0, "write": 120.0}
# The inbox's guard has checked Host and Origin, and cookies are for no interview to see.
_REQUEST_HEADERS = {
    b"accept",
    b"accept-language",
    b"content-length",
    b"content-type",
    b"if-range",
    b"range",
    b"x-interview",
}
_HOP_HEADERS = {b"connection", b"transfer-encoding"}
_FAILURES = (httpcore.NetworkError, httpcore.ProtocolError, httpcore.TimeoutException)


class Proxy:
    """Keeps connections to the interviews, and streams in both directions."""

    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        # An interview's server hangs up after five idle seconds, and a request must not cross with that.
        self._pool = httpcore.AsyncConnectionPool(max_connections=None, keepalive_expiry=2)

    async def close(self) -> None:
        """Hang up."""
        await self._pool.aclose()

    async def forward(
        self, upstream: Upstream, path: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """Answer a request with what the interview's server says to it at `path`."""
        try:
            reply = await self._pool.handle_async_request(_request(upstream, path, Request(scope, receive)))
        except (*_FAILURES, ClientDisconnect):
            return await _unreachable()(scope, receive, send)
        try:
            with ExitStack() as stack:
                headers = {name.lower(): value for name, value in reply.headers}
                if headers.get(b"content-type", b"").startswith(b"text/event-stream"):
                    stack.enter_context(self._presence.viewer())
                await (await _response(reply, headers))(scope, receive, send)
        finally:
            await reply.aclose()


def _request(upstream: Upstream, path: str, request: Request) -> httpcore.Request:
    headers = [(name, value) for name, value in request.headers.raw if name in _REQUEST_HEADERS]
    if is_chunked := "transfer-encoding" in request.headers:
        headers = [(b"transfer-encoding", b"chunked"), *(h for h in headers if h[0] != b"content-length")]
    headers += [(b"host", b"127.0.0.1:%d" % upstream.port), (INBOX_HEADER.encode(), b"1")]
    target = b"?".join(filter(None, [path.encode(), request.scope["query_string"]]))
    return httpcore.Request(
        request.method,
        httpcore.URL(scheme=b"http", host=b"127.0.0.1", port=upstream.port, target=target),
        headers=headers,
        content=request.stream() if is_chunked or "content-length" in request.headers else None,
        extensions={"timeout": _TIMEOUTS},
    )


async def _response(reply: httpcore.Response, headers: dict[bytes, bytes]) -> Response:
    if int(headers.get(b"content-length", MAX_BUFFERED + 1)) > MAX_BUFFERED:
        response: Response = StreamingResponse(_chunks(reply), reply.status)
    else:
        try:
            response = Response(await reply.aread(), reply.status)
        except _FAILURES:
            return _unreachable()
    response.raw_headers = [(name, value) for name, value in headers.items() if name not in _HOP_HEADERS]
    return response


async def _chunks(reply: httpcore.Response) -> AsyncIterator[bytes]:
    with suppress(*_FAILURES):  # A page takes the end of a stream for a lost connection, which it is.
        async for chunk in reply.aiter_stream():
            yield chunk


def _unreachable() -> Response:
    return PlainTextResponse("The process that serves this interview doesn't respond.", 502)
