"""The routes, and running them until the server stops."""

import asyncio
import socket

from anyio import to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from interview.rendering import assets
from interview.rendering.environment import load_templates
from interview.server import callers, inbox, rows
from interview.server.forms import actions, assistant, documents, frames, updates, uploads
from interview.server.forms.requests import translator_for
from interview.server.guard import Guard
from interview.server.hub import Hub
from interview.server.listing import Listing
from interview.server.machines import bridge, links, pages
from interview.server.machines.joined import Machines
from interview.server.responses import reply
from interview.server.streams import Streams
from interview.store.addresses import Address
from interview.store.state_folder import StateFolder
from interview.system.errors import InterviewError, Refusal
from interview.system.installation import version

WARM_UP_DELAY = 1.0
"""The first page comes first."""


async def static(request: Request) -> Response:
    """One of our own scripts, styles and pictures. Its address changes with the installation."""
    found = assets.file(request.path_params["name"])
    if found is None:
        raise HTTPException(404)
    is_current = request.path_params["stamp"] == assets.stamp()
    headers = {"cache-control": "max-age=31536000, immutable"} if is_current else {}
    return Response(found.content, headers=headers, media_type=found.media_type)


ROUTES = (
    ("GET", "/static/{stamp}/{name:path}", static),
    ("GET", "/form/", documents.page),
    ("GET", "/form/card", documents.card),
    ("GET", "/form/media/{place}", documents.media),
    ("GET", "/form/theme/{scheme}", documents.theme),
    ("GET", "/form/document", documents.document),
    ("GET", "/form/words", documents.words),
    ("GET", "/frame/{place}", frames.frame),
    ("GET", "/frame/{place}/{name:path}", frames.site_file),
    ("POST", "/form/run-scripts", frames.run_scripts),
    ("GET", "/form/events", updates.stream),
    ("GET", "/form/status", updates.status),
    ("POST", "/form/change", actions.change),
    ("POST", "/form/submit", actions.submit),
    ("POST", "/form/cancel", actions.cancel),
    ("POST", "/form/goodbye", actions.goodbye),
    ("POST", "/form/active", actions.active),
    ("POST", "/form/claim", actions.claim),
    ("POST", "/form/snapshot", actions.snapshot),
    ("POST", "/form/closed", actions.closed),
    ("POST", "/form/link", actions.link),
    ("POST", "/form/files", uploads.attach_by_path),
    ("PUT", "/form/files/{id}", uploads.upload),
    ("GET", "/form/files/{id}", uploads.thumbnail),
    ("DELETE", "/form/files/{id}", uploads.remove),
    *(("POST", f"/form/assistant/{each.__name__}", each) for each in assistant.ENDPOINTS),
    ("GET", "/inbox/", inbox.page),
    ("GET", "/inbox/theme/{scheme}", inbox.theme),
    ("GET", "/inbox/events", inbox.updates),
    ("GET", "/inbox/history", inbox.past),
    ("GET", "/inbox/rows/{id}", rows.detail),
    ("POST", "/inbox/rows/{id}", rows.decide),
    ("POST", "/inbox/away", rows.away),
    ("GET", "/row/", rows.doorway),
    ("POST", "/caller/alerts", rows.report),
    ("POST", "/caller/inbox/away", rows.away),
    ("POST", "/caller/attach", callers.attach),
    ("PUT", "/caller/interviews/{id}/files/{name}", callers.stage),
    ("POST", "/caller/interviews/{id}/callers/{caller}", callers.receive),
    ("POST", "/caller/interviews/{id}/abort", callers.abort),
    ("POST", "/caller/interviews/{id}/stale", callers.stale),
    ("POST", "/caller/interviews/{id}/picker-gone", callers.picker_gone),
    ("POST", "/caller/interviews/{id}/link", callers.link),
    ("GET", "/caller/interviews", callers.rows),
    ("GET", "/caller/about", callers.about),
    ("POST", "/caller/stop", callers.stop),
    ("POST", "/caller/inbox", inbox.keep),
    ("POST", "/caller/inbox/link", inbox.link),
    *((method, "/caller/machines", links.listed) for method in ("GET", "PUT")),
    ("POST", "/caller/machines/link", links.attach),
    ("POST", "/caller/machines/ended", links.ended),
    ("POST", "/caller/bridge", bridge.open_bridge),
    ("GET", "/inbox/bridge/feed", bridge.feed),
    ("GET", "/inbox/bridge/watch", bridge.watch),
    ("GET", "/machine/", pages.page),
    ("GET", "/machine/events", pages.updates),
    *((method, "/machine/site/{path:path}", pages.site) for method in pages.METHODS),
)


def create_app(hub: Hub) -> Guard:
    """The server's whole behaviour."""
    app = Starlette(
        routes=[Route(path, endpoint, methods=[method]) for method, path, endpoint in ROUTES],
        exception_handlers={InterviewError: _refused, ClientDisconnect: _cut_off},
    )
    app.router.redirect_slashes = False
    app.state.machines, app.state.links = Machines(hub), {}
    guard = Guard(app, hub, app.state.machines)
    app.state.public_urls = guard.public_urls
    app.state.hub, app.state.listing, app.state.streams = hub, Listing(hub), Streams()
    app.state.prefixes, app.state.visits = guard.prefixes, 0
    return guard


def run(home: StateFolder, listener: socket.socket, address: Address, *, is_private: bool) -> None:
    """Block until the server stops."""

    async def main() -> None:
        hub = Hub(home, address, is_private=is_private)
        hub.listeners.app = create_app(hub)
        await hub.restore()
        hub.listeners.add(listener)
        warming = hub.spawn(_warm_up())
        await hub.stopped.wait()
        warming.cancel()
        await hub.close()

    # On Windows the default loop logs each reset connection, and can close its listener on one.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(main())


async def _warm_up() -> None:
    """Read what later pages need. That also lets open forms outlast the deletion of the package."""
    await asyncio.sleep(WARM_UP_DELAY)
    for job in (load_templates, assets.load, version):
        await to_thread.run_sync(job)


async def _refused(request: Request, error: Exception) -> Response:
    if not isinstance(error, Refusal):
        return reply({"message": str(error)}, 422)
    # 410 tells the page to keep what it sent.
    return reply(
        {"message": translator_for(request).explain(error)}, 410 if error.key == "refusal.ended" else 422
    )


async def _cut_off(request: Request, error: Exception) -> Response:
    return Response(status_code=400)
