"""The server's ports. Each has uvicorn's `Server`, and all of them serve the same app."""

import asyncio
import contextvars
import socket
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from interview.server.sockets import listen

LAST_REPLIES_TIMEOUT = 1


class _Server(uvicorn.Server):
    """Sleeps until it is stopped, where uvicorn's would wake ten times a second to look."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._stopped = asyncio.Event()

    async def main_loop(self) -> None:
        await self._stopped.wait()

    def stop(self) -> None:
        self.should_exit = True
        self._stopped.set()


class Listeners:
    """`app` has to be set before the first is added."""

    app: ASGIApp

    def __init__(self) -> None:
        self._servers: dict[int, _Server] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._requests: Counter[int] = Counter()

    def __contains__(self, port: int) -> bool:
        return port in self._servers

    def add(self, listener: socket.socket) -> int:
        """Serve on a socket that is listening, and return its port."""
        port: int = listener.getsockname()[1]

        async def counted(scope: Scope, receive: Receive, send: Send) -> None:
            self._requests[port] += 1
            try:
                await self.app(scope, receive, send)
            finally:
                self._requests[port] -= 1

        config = uvicorn.Config(
            counted,
            http="h11",
            ws="none",
            lifespan="off",
            workers=1,  # Or it reads WEB_CONCURRENCY, which in a caller's thread may be anything.
            log_config=None,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=LAST_REPLIES_TIMEOUT,
        )
        self._servers[port] = _Server(config)
        self._tasks.add(
            task := asyncio.create_task(self._servers[port].serve([listener]), context=contextvars.Context())
        )
        task.add_done_callback(self._tasks.discard)
        return port

    def open(self, port: int) -> int | None:
        """Serve on this port too, or with 0 on a free one. None if another program has it."""
        with suppress(OSError):
            return port if port in self else self.add(listen(port))
        return None

    def close_all_but(self, wanted: Collection[int]) -> None:
        """One that is in use stays."""
        for port in [port for port in self._servers if port not in wanted and not self._requests[port]]:
            self._servers.pop(port).stop()
            del self._requests[port]

    async def close(self) -> None:
        """Return once every port is free."""
        for server in self._servers.values():
            server.stop()
        await asyncio.gather(*self._tasks)
