"""Serving the app on the running event loop, on a socket that is already listening."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

LAST_REPLIES_TIMEOUT = 0.5
"""How long the end waits for replies that are under way."""

# Outside logging's tree, so the caller's configuration neither changes nor hears of malformed requests.
_errors = logging.Logger("interview", logging.ERROR)


@asynccontextmanager
async def serving(app: ASGIApp, listener: socket.socket) -> AsyncIterator[Callable[[], list[int]]]:
    """Serve until the block is left. It is given a function that lists the connections' descriptors.

    This is uvicorn's protocol without its `Server`, which wakes ten times a second and pauses at its end.
    """
    config = Config(
        app, http="h11", ws="none", lifespan="off", log_config=None, proxy_headers=False, server_header=False
    )
    config.load()
    state = ServerState()

    def protocol() -> H11Protocol:
        made = H11Protocol(config, state, {})
        made.logger, made.access_log = _errors, False  # Every path holds the token.
        return made

    def descriptors() -> list[int]:
        return [each.transport.get_extra_info("socket").fileno() for each in list(state.connections)]

    async def replies() -> None:
        if state.tasks:
            await asyncio.wait(set(state.tasks), timeout=LAST_REPLIES_TIMEOUT)

    server = await asyncio.get_running_loop().create_server(protocol, sock=listener)
    try:
        yield descriptors
    finally:
        server.close()
        await replies()
        for connection in list(state.connections):
            connection.transport.abort()
        await replies()
        await asyncio.sleep(0)
