"""The HTTP client for our server on this machine. Unlike urllib, it never uses a proxy.

Every URL starts with a secret, and a port that our server has left may be anybody's. So on each connection
the server first has to prove that it knows that secret.
"""

import hmac
import os
import socket
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from interview.system.errors import InterviewError

CONNECT_TIMEOUT = 0.3
"""On loopback the system itself accepts at once. Windows takes two seconds to refuse."""
PROOF_TIMEOUT = 10
OnConnect = Callable[[socket.socket], object]


class UnreachableError(InterviewError):
    """The server has gone, or doesn't respond."""


class RejectedError(InterviewError):
    """The server said no. With the status 410 or 422, the message is for the person."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def derive(secret: str, purpose: str) -> str:
    """A key that the secret gives, and that doesn't give the secret."""
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")[:16].hex()


def alias(secret: str) -> str:
    """Names a secret in a place that must not learn it."""
    return derive(secret, "alias")


def proof(secret: str, port: int, challenge: str) -> str:
    """The server's answer to a challenge. With its port in it, one that is relayed from there is no use."""
    return derive(secret, f"proof {port} {challenge}")


def request(
    method: str,
    url: str,
    body: object = None,
    *,
    headers: Mapping[str, str] | None = None,
    timeout: float = 10,
) -> Any:
    """Send `body` as JSON, or an iterator's bytes as they are, and return the reply's JSON."""
    with _response(method, url, body, headers, timeout) as response:
        return msgspec.json.decode(response.read())


def upload(url: str, path: Path, *, limit: int, headers: Mapping[str, str] | None = None) -> Any:
    """Send a file. Of one that is larger than `limit` bytes, only enough for it to be refused."""

    def chunks() -> Iterator[bytes]:
        while file.tell() <= limit and (chunk := file.read(2**18)):
            yield chunk

    with path.open("rb") as file:
        return request("PUT", url, chunks(), headers=headers, timeout=60)


def events(
    url: str,
    body: object = None,
    *,
    headers: Mapping[str, str] | None = None,
    on_connect: OnConnect | None = None,
    patience: float = PROOF_TIMEOUT,
) -> Generator[Any, None, None]:
    """The JSON of each server-sent event, until the stream ends. With a `body` it is a POST.

    `on_connect` is given the socket, which another thread can shut down to hang up. The server has
    `patience` seconds for its proof.
    """
    method = "GET" if body is None else "POST"
    with _response(method, url, body, headers, None, on_connect, patience) as response:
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
    patience: float = PROOF_TIMEOUT,
) -> Iterator[HTTPResponse]:
    parts = urlsplit(url)
    target = f"{parts.path}?{parts.query}" if parts.query else parts.path
    data = body if body is None or isinstance(body, Iterator) else msgspec.json.encode(body)
    try:
        with closing(HTTPConnection("127.0.0.1", parts.port, CONNECT_TIMEOUT)) as connection:
            connection.connect()
            connection.sock.settimeout(min(timeout or patience, patience))
            _check(connection, parts.path.split("/")[1]).settimeout(timeout)
            if on_connect:
                on_connect(connection.sock)
            connection.request(method, target, data, headers or {})
            with connection.getresponse() as response:
                if response.status in (410, 422):
                    raise RejectedError(response.status, msgspec.json.decode(response.read())["message"])
                if response.status == 503:
                    raise ConnectionError("it is stopping")
                if response.status >= 400:
                    raise RejectedError(response.status, response.read().decode(errors="replace"))
                yield response
    except (OSError, HTTPException, msgspec.DecodeError) as error:
        raise UnreachableError(f"The server on port {parts.port} can't be reached: {error}") from error


def _check(connection: HTTPConnection, secret: str) -> socket.socket:
    challenge = os.urandom(16).hex()
    connection.request("GET", f"/proof/{alias(secret)}/{challenge}")
    answer = connection.getresponse().read(64)
    # With no socket left, the next request would connect anew.
    if answer != proof(secret, connection.port, challenge).encode() or connection.sock is None:
        raise ConnectionError("another program has the port")
    checked: socket.socket = connection.sock
    return checked
