"""The page, and everything that it loads."""

import traceback

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from interview.model.report import Ending
from interview.rendering.media import image_origins
from interview.runtime import events
from interview.server import installation, responses, views
from interview.server.forms import assistant
from interview.server.forms.requests import interview_of, media_of, translator_for
from interview.server.forms.updates import challenge_of, items_of, state_of
from interview.server.forms.uploads import image_file
from interview.server.requests import hub_of
from interview.store.addresses import new_secret
from interview.system.logs import log


async def page(request: Request) -> Response:
    """The whole form. One that can't be rendered is aborted, so that its caller doesn't wait in vain."""
    hub, interview, t, nonce = hub_of(request), interview_of(request), translator_for(request), new_secret()
    hub.dispatch(events.PageServed(interview.id))
    interview.language = t.language
    data = {
        "state": state_of(request),
        "items": items_of(request),
        "predecessors": interview.record.predecessors,
        "storageSecret": interview.record.storage_secret,
        "challenge": challenge_of(request),
        "assistant": assistant.setup(request),
    }
    draft = {id: item.shared() for id, item in interview.draft.items().items()}
    try:
        html = await interview.renderer.run(views.page, interview.context(t.language), draft, data, nonce)
    except Exception:
        if installation.has_changed():  # No fault of the form's, and the next server can show it.
            hub.stop()
            return PlainTextResponse(t("page.server_changed", id=interview.id), 503)
        log.warning(f"The form can't be shown:\n{traceback.format_exc()}")
        interview.end(Ending("aborted", failed=True))
        return PlainTextResponse(t("page.failed"), 500)
    return responses.page(html, nonce, frames="'self'", images=["blob:", *image_origins(html)])


async def card(request: Request) -> Response:
    """One question again, after the assistant has changed it. With `part`, data that its script asks for."""
    interview, id = interview_of(request), request.query_params.get("id", "")
    item = interview.draft.answer(id).item.shared()
    if (name := request.query_params.get("part")) is not None:
        if (data := await interview.renderer.run(views.part, id, item, name)) is None:
            raise HTTPException(404)
        return Response(data, media_type="application/json")
    position = next((at for at, question in enumerate(interview.form.questions) if question.id == id), None)
    if position is None:
        raise HTTPException(404)
    context = interview.context(translator_for(request).language)
    return HTMLResponse(await interview.renderer.run(views.card, context, position, item))


async def document(request: Request) -> Response:
    """The form as data, for the picker."""
    interview = interview_of(request)
    preferences, context = interview.attempt.preferences, interview.context(translator_for(request).language)
    earlier = await interview.renderer.run(views.earlier, context) if interview.record.earlier else []
    facts = {"id": interview.id, "language": preferences.language, "notify": preferences.notify}
    reminders = await interview.renderer.run(views.reminders, context)
    return responses.reply({**facts, "form": interview.form, "earlier": earlier, "reminders": reminders})


async def words(request: Request) -> Response:
    """The text for "Copy answers"."""
    interview = interview_of(request)
    draft = interview.final_draft if interview.status == "completed" else interview.draft.items()
    shared = {id: item.shared() for id, item in draft.items()}
    return PlainTextResponse(await interview.renderer.run(views.words, shared))


async def media(request: Request) -> Response:
    """An image that the author named."""
    found = media_of(request)
    return image_file(found.src if found.is_local else None)


async def theme(request: Request) -> Response:
    """A custom theme file."""
    return responses.theme_file(interview_of(request).attempt.preferences, request.path_params["scheme"])
