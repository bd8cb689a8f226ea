"""uvicorn in a background thread, on a socket that is already listening."""

import asyncio
import logging
import socket
import threading
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

LAST_REPLIES = 0.5
"""How long the end waits for replies that are under way."""

# Outside logging's tree, so the caller's configuration neither changes nor hears of malformed requests.
_logger = logging.Logger("interview", logging.ERROR)


class _Config(uvicorn.Config):
    def configure_logging(self) -> None:
        """Leave the caller's logging as it is."""


class _Protocol(H11Protocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.logger = _logger
        self.access_log = False  # Every path holds the token.


class Server(uvicorn.Server):
    """Serves from construction until `finish`."""

    def __init__(self, app: ASGIApp, listener: socket.socket) -> None:
        super().__init__(
            _Config(
                app,
                http=_Protocol,
                ws="none",
                lifespan="off",
                proxy_headers=False,
                server_header=False,
                workers=1,
            )
        )
        self._answered = threading.Event()
        self._finishing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._work, args=[listener], name="interview-server", daemon=True).start()

    def finish(self) -> None:
        """Return once the port is free and the pages have been told. The thread ends by itself soon after."""
        if not self._answered.is_set():
            self._loop.call_soon_threadsafe(self._finishing.set)
            self._answered.wait(LAST_REPLIES + 2)

    async def main_loop(self) -> None:
        """Sleep until the end, where uvicorn's own loop would wake ten times a second."""
        await self._finishing.wait()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stop at once, without uvicorn's fixed pauses."""
        for server in self.servers:
            server.close()
        if tasks := set(self.server_state.tasks):
            await asyncio.wait(tasks, timeout=LAST_REPLIES)
        self._answered.set()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        if tasks := set(self.server_state.tasks):
            await asyncio.wait(tasks, timeout=LAST_REPLIES)
        await asyncio.sleep(0)

    def _work(self, listener: socket.socket) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self.serve([listener]))
        finally:
            self._answered.set()
