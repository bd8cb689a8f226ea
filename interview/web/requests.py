"""What a route takes from its request."""

from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

from interview import languages
from interview.languages import Translator
from interview.runtime.interview import Interview

MAX_BODY_MB = 32

T = TypeVar("T")


def interview_of(request: Request) -> Interview:
    """The interview that this server is for."""
    interview: Interview = request.app.state.interview
    return interview


def translator_for(request: Request) -> Translator:
    """Our own words, in the language of the settings or else of the browser."""
    wished = request.headers.get("accept-language", "").split(",")
    return languages.choose([interview_of(request).settings.language, *wished])


async def body_of(request: Request, kind: type[T]) -> T:
    """The request's JSON, checked against `kind`."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_MB * 2**20:
            raise HTTPException(413, f"A request may hold {MAX_BODY_MB} MB at most.")
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, str(error)) from None
