"""The page, and everything that it loads."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from interview.model.form import Media
from interview.rendering import page as rendering
from interview.rendering import questions
from interview.rendering.media import Addresses, image_origins, media_at, served_image
from interview.runtime import events
from interview.runtime.access import new_secret
from interview.web import rounds
from interview.web.guard import INBOX_HEADER, page_policy
from interview.web.requests import interview_of, translator_for
from interview.web.responses import theme_file
from interview.web.state import items_of, state_of
from interview.web.streaming import StreamedPage
from interview.web.uploads import image_file

_FRAME_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
)


async def page(request: Request) -> Response:
    """The whole form."""
    interview, words = interview_of(request), translator_for(request)
    interview.dispatch(events.PageServed())
    interview.language = words.language
    record, assistant = interview.record, request.app.state.assistant
    via_inbox, nonce = INBOX_HEADER in request.headers, new_secret()
    pieces = rendering.render_page(
        interview.form,
        interview.draft.items(),
        words,
        _addresses(request),
        theme=interview.settings.theme,
        status_line=rendering.StatusLine(record.project, record.branch, record.id),
        data={"state": state_of(interview), "items": items_of(request), "viaInbox": via_inbox},
        nonce=nonce,
        assistant=assistant and assistant.head(request),
        round=record.round,
        earlier=await rounds.earlier(request),
    )
    policy = page_policy(nonce, frames=True, images=["blob:", *image_origins(interview.form)])
    return StreamedPage(pieces, {"content-security-policy": policy})


async def card(request: Request) -> Response:
    """One question again, after the assistant has changed it. With `part`, data that its script asks for."""
    interview = interview_of(request)
    answer = interview.draft.answer(request.query_params.get("id", ""))
    if (name := request.query_params.get("part")) is not None:
        if (data := await run_in_threadpool(questions.part, answer, name)) is None:
            raise HTTPException(404)
        return JSONResponse(data)
    position = next((at for at, q in enumerate(interview.form.questions) if q.id == answer.question.id), None)
    if position is None:
        raise HTTPException(404)
    t, earlier = translator_for(request), await rounds.earlier(request)
    return HTMLResponse(
        rendering.render_card(interview.form, position, answer, t, _addresses(request), earlier)
    )


async def media(request: Request) -> Response:
    """An image that the author named."""
    return image_file(_media_at(request).src)


async def frame(request: Request) -> Response:
    """The author's HTML, at an address that doesn't hold the token."""
    html = _media_at(request).html
    if html is None:
        raise HTTPException(404)
    return HTMLResponse(rendering.render_frame(html), headers={"content-security-policy": _FRAME_POLICY})


async def theme(request: Request) -> Response:
    """A custom theme file."""
    return theme_file(interview_of(request).settings.theme, request.path_params["scheme"])


def _addresses(request: Request) -> Addresses:
    frame_key = request.app.state.access.frame_key
    return Addresses(served_image, lambda place: f"../frame/{frame_key}/{place}")


def _media_at(request: Request) -> Media:
    found = media_at(interview_of(request).form, request.path_params["place"])
    if found is None:
        raise HTTPException(404)
    return found
