"""What any route takes from its request."""

from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

from interview import languages
from interview.languages import Translator
from interview.server.hub import Hub

MAX_BODY_MB = 32

T = TypeVar("T")


def hub_of(request: Request) -> Hub:
    """The server's."""
    hub: Hub = request.app.state.hub
    return hub


def port_of(request: Request) -> int:
    """The port that it came to on this machine, whatever a tunnel calls that."""
    port: int = request.scope["server"][1]
    return port


def translator(request: Request, setting: str | None) -> Translator:
    """Our own words, in the language of the settings or else of the browser."""
    return languages.choose([setting, *request.headers.get("accept-language", "").split(",")])


async def body_of(request: Request, kind: type[T], limit_mb: int = MAX_BODY_MB) -> T:
    """The request's JSON, checked against `kind`."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit_mb * 2**20:
            raise HTTPException(413, f"A request may hold {limit_mb} MB at most.")
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, str(error)) from None
