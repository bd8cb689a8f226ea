"""What a form's route takes from its request."""

from starlette.exceptions import HTTPException
from starlette.requests import Request

from interview.languages import Translator
from interview.model.form import Media
from interview.rendering.media import media_at
from interview.runtime.state import Page
from interview.server.access import is_same
from interview.server.interview import Interview
from interview.server.requests import hub_of, port_of, translator


def interview_of(request: Request) -> Interview:
    """The interview that the guard found by its token."""
    interview: Interview = request.scope["interview"]
    return interview


def translator_for(request: Request) -> Translator:
    """Our own words, for this form's page."""
    return translator(request, interview_of(request).attempt.preferences.language)


def page_of(request: Request, id: str, viewer: str) -> Page:
    """The page that sent it."""
    inbox = hub_of(request).address.inbox
    in_inbox = "is_bridged" in request.scope or (inbox is not None and inbox.port == port_of(request))
    return Page(id[:64], viewer[:64], in_inbox=in_inbox)


def holds(request: Request, key: str) -> bool:
    """Whether its browser has this key. An EventSource can't send a header."""
    keys = request.headers.get("x-interview-keys") or request.query_params.get("keys", "")
    return any(is_same(each, key) for each in keys.split(",")[:2])


def media_of(request: Request) -> Media:
    """The block at the place that the path names."""
    found = media_at(interview_of(request).form, request.path_params["place"])
    if found is None:
        raise HTTPException(404)
    return found
