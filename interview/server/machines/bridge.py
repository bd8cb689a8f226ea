"""The end of a link on the machine that is joined: it offers its own rows and forms, and nobody else's."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message

from interview.runtime import events
from interview.server.callers import make_way_if_outdated
from interview.server.hub import Hub
from interview.server.machines import sockets
from interview.server.machines.errors import ClosedError, LinkError
from interview.server.machines.messages import GREETING, MAX_ROWS, Feed
from interview.server.protocol import Socket
from interview.server.requests import hub_of
from interview.server.responses import HEARTBEAT, Stream, reply
from interview.system.loopback import alias

if TYPE_CHECKING:
    from interview.server.machines.channel import Exchange


async def open_bridge(request: Request) -> Response:
    """For `interview bridge`: the socket that it is to copy its stdin and stdout to and from."""
    make_way_if_outdated(request)
    hub, offered = hub_of(request), asyncio.Queue[Socket]()
    hub.spawn(_serve(hub, offered.put_nowait))
    return reply(await asyncio.wait_for(offered.get(), sockets.ACCEPT_TIMEOUT))


async def feed(request: Request) -> Response:
    """This machine's rows, whenever they have changed. Reading them is not yet watching."""
    dispatcher, listing = hub_of(request).dispatcher, request.app.state.listing

    async def messages() -> AsyncGenerator[Feed, None]:
        with dispatcher.watching() as change:
            shown = None
            while not dispatcher.is_stopping:
                if shown != (shown := listing.version()):
                    rows = await listing.rows()
                    listed = chain(rows.waiting, rows.updates, rows.unfinished)
                    yield Feed(tuple(islice(listed, MAX_ROWS)), time.time())
                if not await change.wait(HEARTBEAT):
                    shown = None  # Some rows come by way of the disk.

    return Stream(messages(), as_events=False)


async def watch(request: Request) -> Response:
    """For as long as this is held, the inbox counts as open."""
    dispatcher, machines = hub_of(request).dispatcher, request.app.state.machines

    async def messages() -> AsyncGenerator[object, None]:
        machines.watchers += 1
        try:
            with dispatcher.between(events.ListOpened(1), events.ListOpened(-1)):
                yield {}
                await asyncio.Future()
        finally:
            machines.watchers -= 1

    return Stream(messages(), as_events=False)


async def _serve(hub: Hub, tell: Callable[[Socket], object]) -> None:
    with suppress(LinkError), hub.dispatcher.between(events.Bridged(1), events.Bridged(-1)):
        streams = await sockets.accept(tell)
        streams[1].write(GREETING + alias(hub.address.secret).encode() + b"\n")
        await sockets.open_channel(streams, lambda exchange: hub.spawn(_respond(hub, exchange))).run()


async def _respond(hub: Hub, exchange: "Exchange") -> None:
    """Have the app respond. `/inbox/…` needs no secret here, and `/site/…` is all that a browser reaches."""
    target, _, query = exchange.headers.get(":path", "").partition("?")
    area, _, rest = target[1:].partition("/")
    path = f"/{hub.access.inbox_secret}/{rest}" if area == "inbox" else f"/{rest}"
    headers = {name: value for name, value in exchange.headers.items() if not name.startswith(":")}
    headers["host"] = "127.0.0.1"
    scope = {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.3"},
        "method": exchange.headers.get(":method"),
        "path": unquote(path),
        "query_string": query.encode("latin-1"),
        "headers": [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers.items()],
        "server": ("127.0.0.1", hub.address.port),
        "is_bridged": True,
    }
    has_body = True

    async def receive() -> Message:
        nonlocal has_body
        with suppress(ClosedError):
            await exchange.until(lambda: has_body)
            has_body = bool(body := await exchange.read())
            return {"type": "http.request", "body": body, "more_body": has_body}
        return {"type": "http.disconnect"}

    async def send(message: Message) -> None:
        with suppress(ClosedError):
            if message["type"] == "http.response.start":
                sent = {name.decode(): value.decode("latin-1") for name, value in message["headers"]}
                exchange.start({":status": str(message["status"]), **sent})
            else:
                body = b"" if scope["method"] == "HEAD" else message.get("body", b"")
                await exchange.write(body, is_last=not message.get("more_body"))

    try:
        await hub.listeners.app(scope, receive, send)
    finally:
        exchange.close()
