"""Files in and out of the draft."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from interview.runtime import events
from interview.server import dispatcher
from interview.server.caller import NoResponseError
from interview.server.forms.requests import interview_of, translator_for
from interview.server.forms.updates import items_of
from interview.server.requests import body_of, hub_of
from interview.server.responses import reply
from interview.system import images
from interview.system.errors import Refusal


class _ByPath(Struct):
    page: str
    question: str
    path: str


async def upload(request: Request) -> Response:
    """Stream the request's body to disk. The page picks the id, so sending it again adds nothing."""
    interview, query = interview_of(request), request.query_params
    id, name = query.get("question", ""), re.split(r"[/\\]", query.get("name", ""))[-1][-200:] or "file"

    async def chunks() -> AsyncIterator[bytes]:
        reported = dispatcher.now()
        async for chunk in request.stream():
            # A slow upload must not run out the clock. One that has stalled may.
            if dispatcher.now() - reported > 0.1:
                reported = dispatcher.now()
                hub_of(request).dispatch(events.Active(interview.id))
            yield chunk

    await interview.draft.receive(id, name, request.path_params["id"], chunks())
    return reply({"items": items_of(request, [id])})


async def attach_by_path(request: Request) -> Response:
    """Have a caller upload a file from its machine, if that is in a folder which it allows."""
    interview, message = interview_of(request), await body_of(request, _ByPath)
    job = {"question": message.question, "path": message.path, "language": translator_for(request).language}
    for caller in list(interview.callers.values()):
        with suppress(NoResponseError), interview.busy():
            if reason := await caller.do("attach", **job):
                raise Refusal("refusal.rejected", reason=reason)
            return reply({"items": items_of(request, [message.question])})
    raise Refusal("refusal.no_caller")


async def remove(request: Request) -> Response:
    """Remove an upload."""
    draft, upload_id = interview_of(request).draft, request.path_params["id"]
    found = draft.find_upload(upload_id)
    await draft.detach(upload_id)
    return reply({"items": items_of(request, found[:1] if found else ())})


async def thumbnail(request: Request) -> Response:
    """An uploaded image. Other files are never served."""
    found = interview_of(request).draft.find_upload(request.path_params["id"])
    return image_file(found[1].path if found and found[1].image else None)


def image_file(path: str | None) -> Response:
    """The file, if its content is an image. The guard's policy keeps an SVG from running script."""
    if path is None or (kind := images.sniff(Path(path))) is None:
        raise HTTPException(404)
    return FileResponse(path, media_type=kind)
