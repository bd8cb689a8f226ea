"""A plain socket between the server and a caller that copies it to and from a pair of pipes."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from interview.server.access import is_same
from interview.server.machines.errors import ClosedError
from interview.server.protocol import Socket
from interview.server.sockets import listen
from interview.store.addresses import new_secret

if TYPE_CHECKING:
    from interview.server.machines.channel import Channel, Exchange

ACCEPT_TIMEOUT = 20

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def accept(tell: Callable[[Socket], object]) -> Streams:
    """Listen for one connection, which has to start with the key. Raises `ClosedError` if none comes."""
    key, listener = new_secret(), listen(0)
    accepted: asyncio.Future[Streams] = asyncio.get_running_loop().create_future()

    async def check(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with ExitStack() as unless_taken, suppress(OSError, EOFError):
            unless_taken.callback(writer.close)
            given = await asyncio.wait_for(reader.readexactly(len(key)), ACCEPT_TIMEOUT)
            if is_same(given.decode("latin-1"), key) and not accepted.done():
                accepted.set_result((reader, writer))
                unless_taken.pop_all()

    server = await asyncio.start_server(check, sock=listener, start_serving=False)
    try:
        await server.start_serving()
        tell(Socket(listener.getsockname()[1], key))
        return await asyncio.wait_for(accepted, ACCEPT_TIMEOUT)
    except TimeoutError:
        raise ClosedError from None
    finally:
        server.close()


def open_channel(streams: Streams, on_request: "Callable[[Exchange], object] | None" = None) -> "Channel":
    """Only here is h2 imported, so that a server with no link starts without it."""
    from interview.server.machines.channel import Channel

    return Channel(*streams, on_request)
