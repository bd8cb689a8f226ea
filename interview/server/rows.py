"""The routes of single rows and of Away. Callers raise alerts, and only the inbox's secret answers one."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from anyio import to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from interview.model.alerts import Decision, Report
from interview.rendering.inbox import render_blocks, render_doorway
from interview.runtime import events
from interview.server import responses, urls
from interview.server.inbox import preferences_of
from interview.server.listing import Listing
from interview.server.machines.machine import Machine
from interview.server.protocol import Away
from interview.server.requests import body_of, hub_of, translator
from interview.server.responses import Stream, reply
from interview.store.addresses import new_secret
from interview.system.errors import Refusal


async def report(request: Request) -> Response:
    """A host's progress, an alert, or both. The stream lasts for as long as the hook is to wait."""
    hub, message = hub_of(request), await body_of(request, Report)

    async def messages() -> AsyncGenerator[dict[str, Any], None]:
        if message.progress:
            hub.dispatch(events.Progressed(message.progress))
        if (alert := message.alert) is None or not hub.alerts.add(alert, message.waits):
            yield {"type": "listed"}
            return
        saving, inbox = hub.spawn(hub.alerts.save(alert)), hub.address.inbox
        if alert.kind == "message":
            await asyncio.shield(saving)
        root, port = (inbox.public_url, inbox.port) if inbox else (None, hub.address.port)
        url = f"{urls.url(root, port, 'row')}#{alert.id}"
        first = {"type": "listed", "url": url, "is_away": hub.dispatcher.state.is_away}
        async with aclosing(hub.alerts.follow(alert.id, first)) as following:
            async for each in following:
                yield each

    return Stream(messages())


async def detail(request: Request) -> Response:
    """What a row shows once it is selected: as data, and as HTML that this server has made of that."""
    found = await _listing(request).detail(request.path_params["id"])
    if found is None:
        return reply({"detail": None})
    return reply({"detail": found, "html": str(await to_thread.run_sync(render_blocks, found.blocks))})


async def decide(request: Request) -> Response:
    """Answer or dismiss a row."""
    try:
        await _listing(request).decide(request.path_params["id"], await body_of(request, Decision))
    except Refusal as refusal:
        return reply({"message": translator(request, preferences_of(request).language).explain(refusal)}, 422)
    return reply()


async def away(request: Request) -> Response:
    """Turn Away on or off."""
    await hub_of(request).alerts.set_away((await body_of(request, Away)).is_on)
    return reply()


async def doorway(request: Request) -> Response:
    """A notification's address. It holds no secret, and leads on only in a browser with the list's keys."""
    t, nonce = translator(request, preferences_of(request).language), new_secret()
    return responses.page(await to_thread.run_sync(render_doorway, t, nonce), nonce)


def _listing(request: Request) -> Listing | Machine:
    """That of the machine whose row it is."""
    if name := request.query_params.get("machine"):
        machine: Machine | None = request.app.state.machines.by_name.get(name)
        if machine is None:
            raise HTTPException(404)
        return machine
    listing: Listing = request.app.state.listing
    return listing
