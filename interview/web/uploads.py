"""Files in and out of the draft."""

import asyncio
import re
from pathlib import Path

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from interview import images
from interview.store.typed_paths import locate
from interview.web.messages import body_of, interview_of, reply
from interview.web.state import items_of


class _ByPath(Struct):
    page: str
    question: str
    path: str


async def upload(request: Request) -> Response:
    """Stream the request's body to disk. The page picks the id, so sending it again adds nothing."""
    interview, query = interview_of(request), request.query_params
    id, upload_id = query.get("question", ""), request.path_params["id"]
    name = re.split(r"[/\\]", query.get("name", ""))[-1][-200:] or "file"
    if not interview.draft.upload(upload_id):
        with interview.draft.receive(id, name, upload_id) as incoming:
            async for chunk in request.stream():
                incoming.write(chunk)
                # A slow upload must not run out the clock. One that has stalled may.
                interview.clock.reset()
            await asyncio.to_thread(interview.draft.keep, id, incoming)
    return reply({"items": items_of(interview, [id])})


async def attach_by_path(request: Request) -> Response:
    """Add a file that is on the agent's machine."""
    interview, message = interview_of(request), await body_of(request, _ByPath)
    with interview.busy():
        await asyncio.to_thread(lambda: interview.draft.attach(message.question, locate(message.path)))
    return reply({"items": items_of(interview, [message.question])})


async def remove(request: Request) -> Response:
    """Remove an upload."""
    interview_of(request).draft.detach(request.path_params["id"])
    return reply()


async def thumbnail(request: Request) -> Response:
    """An uploaded image. Other files are never served."""
    found = interview_of(request).draft.upload(request.path_params["id"])
    return image_file(found[1].path if found and found[1].image else None)


def image_file(path: str | None) -> Response:
    """The file, if its content is an image. The guard's policy keeps an SVG from running script."""
    if path is None or (kind := images.sniff(Path(path))) is None:
        raise HTTPException(404)
    return FileResponse(path, media_type=kind)
