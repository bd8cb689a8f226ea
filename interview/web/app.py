"""The routes, behind the guard."""

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from interview.assistant.model import Model
from interview.rendering.assets import STATIC
from interview.runtime.access import Access
from interview.runtime.interview import Interview
from interview.system.errors import Refusal
from interview.web import actions, control, documents, events, rounds, uploads
from interview.web.guard import Guard
from interview.web.requests import translator_for
from interview.web.responses import reply
from interview.web.static import Static

ROUTES = (
    ("GET", "/form/", documents.page),
    ("GET", "/form/card", documents.card),
    ("GET", "/form/media/{place}", documents.media),
    ("GET", "/form/theme/{scheme}", documents.theme),
    ("GET", "/frame/{place}", documents.frame),
    ("GET", "/form/events", events.events),
    ("GET", "/form/round", rounds.poll),
    ("POST", "/form/change", actions.change),
    ("POST", "/form/submit", actions.submit),
    ("POST", "/form/cancel", actions.cancel),
    ("POST", "/form/goodbye", actions.goodbye),
    ("POST", "/form/active", actions.active),
    ("POST", "/form/claim", actions.claim),
    ("POST", "/form/restore", actions.restore),
    ("POST", "/form/snapshot", actions.snapshot),
    ("POST", "/form/closed", control.closed),
    ("POST", "/form/abort", control.abort),
    ("POST", "/form/link", control.link),
    ("GET", "/form/status", control.status),
    ("GET", "/form/document", control.document),
    ("POST", "/form/files", uploads.attach_by_path),
    ("PUT", "/form/files/{id}", uploads.upload),
    ("GET", "/form/files/{id}", uploads.thumbnail),
    ("DELETE", "/form/files/{id}", uploads.remove),
)


def create_app(interview: Interview, access: Access, model: Model | None = None) -> ASGIApp:
    """The server's whole behaviour, for one interview."""
    app = Starlette(
        routes=[
            Mount("/form/static", Static(directory=STATIC)),
            *(Route(path, endpoint, methods=[method]) for method, path, endpoint in ROUTES),
        ],
        exception_handlers={Refusal: _refused, ClientDisconnect: _cut_off},
    )
    app.router.redirect_slashes = False
    app.state.interview = interview
    app.state.access = access
    app.state.assistant = None
    if model:
        from interview.web.assistant import Assistant

        app.state.assistant = Assistant(model)
        app.router.routes += app.state.assistant.routes()
    return Guard(rounds.SameInterview(app, interview.record.id), access)


async def _refused(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    # 410 tells the page to keep what it sent, for when the interview is resumed.
    return reply(
        {"message": translator_for(request).explain(refusal)}, 410 if refusal.key == "refusal.ended" else 422
    )


async def _cut_off(request: Request, error: Exception) -> Response:
    return Response(status_code=400)
