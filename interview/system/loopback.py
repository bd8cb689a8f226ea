"""The HTTP client for an interview's server on this machine. Unlike urllib, it never uses a proxy."""

import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any
from urllib.parse import urlsplit

import msgspec

from interview.system.errors import InterviewError

OnConnect = Callable[[socket.socket], object]


class UnreachableError(InterviewError):
    """The server has gone, or doesn't respond."""


class RejectedError(InterviewError):
    """The server said no. With the status 410 or 422, the message is for the person."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def request(
    method: str,
    url: str,
    body: object = None,
    *,
    headers: Mapping[str, str] | None = None,
    timeout: float = 10,
) -> Any:
    """Send `body` as JSON, and return the reply's JSON."""
    with _response(method, url, body, headers, timeout) as response:
        return msgspec.json.decode(response.read())


def events(
    url: str, *, headers: Mapping[str, str] | None = None, on_connect: OnConnect | None = None
) -> Iterator[Any]:
    """The JSON of each server-sent event, until the stream ends. `on_connect` is given the socket,
    which another thread can shut down to hang up.
    """
    with _response("GET", url, None, headers, None, on_connect) as response:
        for line in response:
            if line.startswith(b"data:"):
                yield msgspec.json.decode(line[5:])


@contextmanager
def _response(
    method: str,
    url: str,
    body: object,
    headers: Mapping[str, str] | None,
    timeout: float | None,
    on_connect: OnConnect | None = None,
) -> Iterator[HTTPResponse]:
    parts = urlsplit(url)
    target = f"{parts.path}?{parts.query}" if parts.query else parts.path
    try:
        with closing(HTTPConnection("127.0.0.1", parts.port, timeout=timeout)) as connection:
            connection.request(
                method, target, None if body is None else msgspec.json.encode(body), headers or {}
            )
            if on_connect and connection.sock:
                on_connect(connection.sock)
            with connection.getresponse() as response:
                if response.status in (410, 422):
                    raise RejectedError(response.status, msgspec.json.decode(response.read())["message"])
                if response.status >= 400:
                    raise RejectedError(response.status, response.read().decode(errors="replace"))
                yield response
    except (OSError, HTTPException, msgspec.DecodeError) as error:
        raise UnreachableError(f"The interview on port {parts.port} can't be reached: {error}") from None
