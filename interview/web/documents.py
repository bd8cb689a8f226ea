"""The page, and everything that it loads."""

from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response

from interview.model.form import Media
from interview.rendering import assets
from interview.rendering import page as rendering
from interview.rendering.media import Addresses, image_origins, media_at, served_image
from interview.web.messages import interview_of, translator_for
from interview.web.state import items_of, state_of
from interview.web.uploads import image_file

# Ours, since Windows' registry may call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; "
    "frame-src 'self'; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "img-src 'self' data: blob:"
)
_FRAME_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
)


async def page(request: Request) -> Response:
    """The whole form."""
    interview, words = interview_of(request), translator_for(request)
    interview.visits += 1
    interview.language = words.language
    record, assistant = interview.record, request.app.state.assistant
    html = rendering.render_page(
        interview.form,
        interview.draft.items(),
        words,
        _addresses(request),
        theme=interview.settings.theme,
        status_line=rendering.StatusLine(record.project, record.branch, record.id),
        data={"state": state_of(interview), "items": items_of(interview)},
        assistant=assistant and assistant.head(request),
    )
    policy = " ".join([_PAGE_POLICY, *image_origins(interview.form)])
    return HTMLResponse(html, headers={"content-security-policy": policy})


async def card(request: Request) -> Response:
    """One question again, after the assistant has changed it."""
    interview = interview_of(request)
    answer = interview.draft.answer(request.query_params.get("id", ""))
    position = next((at for at, q in enumerate(interview.form.questions) if q.id == answer.question.id), None)
    if position is None:
        raise HTTPException(404)
    return HTMLResponse(
        rendering.render_card(interview.form, position, answer, translator_for(request), _addresses(request))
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
    chosen = interview_of(request).settings.theme
    path = {"light": chosen.light_path, "dark": chosen.dark_path}.get(request.path_params["scheme"])
    try:
        return Response(Path(path).read_bytes() if path else b"", media_type="text/css")
    except OSError:  # The caller was warned at the start, and the built-in theme stands.
        return Response(media_type="text/css")


async def static(request: Request) -> Response:
    """One of the package's own files."""
    name = request.path_params["name"]
    if name not in _static_names():
        raise HTTPException(404)
    media_type, headers = _TYPES[Path(name).suffix], {"cache-control": "private, max-age=600"}
    if name.startswith("vendor/"):
        return FileResponse(assets.STATIC / name, media_type=media_type, headers=headers)
    return Response(assets.source(name), media_type=media_type, headers=headers)


@cache
def _static_names() -> set[str]:
    """Every file that `static` serves. No other text of a request ever becomes a path."""
    paths = (path for path in assets.STATIC.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(assets.STATIC).as_posix() for path in paths}


def _addresses(request: Request) -> Addresses:
    frame_key = request.app.state.access.frame_key
    return Addresses(served_image, lambda place: f"../frame/{frame_key}/{place}")


def _media_at(request: Request) -> Media:
    found = media_at(interview_of(request).form, request.path_params["place"])
    if found is None:
        raise HTTPException(404)
    return found
