"""What our own programs on this machine ask of the interview: the window, the commands and the picker."""

from starlette.requests import Request
from starlette.responses import Response

from interview.model.report import Ending
from interview.runtime import events
from interview.web import rounds
from interview.web.requests import interview_of, translator_for
from interview.web.responses import reply
from interview.web.state import state_of


async def closed(request: Request) -> Response:
    """The person closed a window."""
    interview_of(request).dispatch(events.ViewerClosed(request.query_params.get("viewer", "other")))
    await interview_of(request).settled()
    return reply()


async def abort(request: Request) -> Response:
    """`interview cancel`."""
    interview_of(request).dispatch(events.Ended(Ending("aborted")))
    await interview_of(request).settled()
    return reply()


async def link(request: Request) -> Response:
    """A one-time link, for `interview open`."""
    return reply({"link": request.app.state.access.one_time_link()})


async def status(request: Request) -> Response:
    """The state as a page gets it, and what shows the form."""
    interview = interview_of(request)
    state = interview.state
    shown = {"visits": state.visits, "pages": len(state.connections), "launcher": state.launcher}
    return reply({"state": state_of(interview), **shown, "queued": state.queued})


async def document(request: Request) -> Response:
    """The form as data, for the picker."""
    interview = interview_of(request)
    language, notify = interview.settings.language, interview.settings.notify
    return reply(
        {
            "id": interview.record.id,
            "form": interview.form,
            "language": language,
            "notify": notify,
            "earlier": [each.folded(translator_for(request)) for each in await rounds.earlier(request)],
        }
    )
