"""The inbox: its page, what that asks for, and the stream of the `interview inbox` command."""

import time
from collections.abc import AsyncGenerator
from functools import partial
from typing import Any

from anyio import to_thread
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from interview.rendering.inbox import render_inbox
from interview.runtime import events
from interview.server import history, responses, urls
from interview.server.access import challenge_for
from interview.server.callers import make_way_if_outdated
from interview.server.machines.history import search_all
from interview.server.protocol import InboxStatus, Keep
from interview.server.requests import body_of, hub_of, port_of, translator
from interview.server.responses import HEARTBEAT, Stream, reply
from interview.store.addresses import InboxSettings, inbox_storage_secret, new_secret
from interview.store.record import Preferences
from interview.system.errors import UsageError

COOKIE = "interview-return"
COOKIE_DAYS = 400
"""The longest that browsers keep one."""
PAGE_SIZE = 30


async def keep(request: Request) -> Response:
    """Listen on the inbox's port, and keep the server running, for as long as the command does."""
    hub, message = hub_of(request), await body_of(request, Keep)
    make_way_if_outdated(request)
    is_first, settings = not hub.dispatcher.state.keepers, hub.address.inbox
    if is_first or settings is None:
        settings = _listen(request, message.settings)
    try:
        hub.access.store_inbox_secret(renew=message.new_link)
    except OSError as error:
        raise UsageError(
            f"The inbox needs {hub.home.inbox}, which can't be written: {error.strerror}."
        ) from None

    async def messages(inbox: InboxSettings) -> AsyncGenerator[dict[str, Any], None]:
        kept = hub.dispatcher.between(events.InboxKept(1), events.InboxKept(-1))
        with kept, hub.dispatcher.watching() as change:
            sent, is_news = None, True
            while not hub.dispatcher.is_stopping:
                secret, port = hub.access.inbox_secret, inbox.port
                addresses = urls.url(inbox.public_url, port, secret), urls.url(None, port, secret)
                status = InboxStatus(*addresses, port, request.app.state.visits, is_first)
                if status != sent or not is_news:
                    yield {"type": "status", "status": (sent := status)}
                is_news = await change.wait(HEARTBEAT)
        yield {"type": "stopped" if hub.releases_callers else "replaced"}

    return Stream(messages(settings))


async def link(request: Request) -> Response:
    """A one-time link to the list, for a launcher."""
    hub = hub_of(request)
    port = hub.address.inbox.port if hub.address.inbox else hub.address.port
    key = hub.access.new_link(f"{hub.access.inbox_secret}/")
    return reply({"link": f"http://127.0.0.1:{port}/launch/{key}"})


async def page(request: Request) -> Response:
    """The list. It leaves in the browser the two keys by which a form gets back to it."""
    hub, preferences, nonce = hub_of(request), preferences_of(request), new_secret()
    request.app.state.visits += 1
    hub.dispatcher.wake()
    secret = await to_thread.run_sync(inbox_storage_secret, hub.home)
    data = {"returnKey": hub.access.return_key, "storageSecret": secret, **await _update(request)}
    t = translator(request, preferences.language)
    response = responses.page(
        await to_thread.run_sync(render_inbox, t, preferences.theme, data, nonce), nonce
    )
    # Forms share the list's origin, and must have no hold on its window, whose address is the secret.
    response.headers["cross-origin-opener-policy"] = "same-origin"
    for prefix in request.app.state.prefixes():
        response.set_cookie(
            COOKIE,
            hub.access.return_cookie,
            max_age=COOKIE_DAYS * 86400,
            path=f"{prefix}/return/{hub.access.return_key}",
            httponly=True,
            samesite="strict",
        )
    return response


async def theme(request: Request) -> Response:
    """A custom theme file."""
    return responses.theme_file(preferences_of(request), request.path_params["scheme"])


async def updates(request: Request) -> Response:
    """The whole list whenever it has changed, until the page goes or the secret is replaced."""
    hub = hub_of(request)
    dispatcher, secret = hub.dispatcher, hub.access.inbox_secret

    async def messages() -> AsyncGenerator[dict[str, Any], None]:
        opened = dispatcher.between(events.ListOpened(1), events.ListOpened(-1))
        with opened, dispatcher.watching() as change, request.app.state.streams.hold(request) as must_poll:
            shown, is_news = None, True
            while not dispatcher.is_stopping:
                if hub.access.inbox_secret != secret:
                    yield {"replaced": True}
                    return
                now = request.app.state.listing.version(), request.app.state.machines.version()
                if now != shown or not is_news or must_poll():
                    shown = now
                    yield {**await _update(request), "poll": (is_last := must_poll())}
                    if is_last:
                        return
                is_news = await change.wait(HEARTBEAT)

    return Stream(messages())


async def past(request: Request) -> Response:
    """Past answers of every project that hold the words in `q`, from the `skip`th on; or the one of `id`."""
    words, skip = request.query_params.get("q", ""), request.query_params.get("skip", "")
    start = int(skip[:9]) if skip.isascii() and skip.isdecimal() else 0
    home, preferences = hub_of(request).home, preferences_of(request)
    t, id = translator(request, preferences.language), request.query_params.get("id")
    stop = start + PAGE_SIZE
    search = partial(history.page_of, home, words, t, days=preferences.history_days, stop=stop, id=id)
    return reply(await search_all(request, search, start, stop))


def _listen(request: Request, wanted: InboxSettings) -> InboxSettings:
    hub = hub_of(request)
    if (port := hub.listeners.open(wanted.port)) is None:
        raise UsageError(
            f"The inbox can't have port {wanted.port}: another program has it, or it is "
            "reserved. Choose another with --port, or for good with the setting inbox_port."
        )
    public_url = wanted.public_url and wanted.public_url.replace("{port}", str(port)).rstrip("/")
    hub.remember(inbox=(settings := replace(wanted, port=port, public_url=public_url)))
    return settings


def preferences_of(request: Request) -> Preferences:
    """Those of the latest `interview inbox`."""
    inbox = hub_of(request).address.inbox
    return inbox.preferences if inbox else Preferences()


async def _update(request: Request) -> dict[str, Any]:
    challenge = challenge_for(hub_of(request).access.inbox_secret, port_of(request))
    rows, is_away = await request.app.state.listing.rows(), hub_of(request).dispatcher.state.is_away
    machines = request.app.state.machines
    joined = {"rows": machines.beside(rows), "machines": machines.states()}
    return {**joined, "is_away": is_away, "now": time.time(), "challenge": challenge}
