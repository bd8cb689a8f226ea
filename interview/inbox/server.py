"""Serving the inbox, in a thread of its own."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from urllib.parse import urlsplit

from interview.inbox.access import InboxAccess
from interview.inbox.feed import Presence
from interview.inbox.guard import InboxGuard
from interview.inbox.proxy import Proxy
from interview.inbox.routes import ListRoutes
from interview.store.inbox import InboxAddress, InboxStore
from interview.system.settings import Settings
from interview.web.server import serving


@contextmanager
def running(
    store: InboxStore, address: InboxAddress, listener: socket.socket, settings: Settings
) -> Iterator[None]:
    """Serve until the block is left."""
    stop: Future[None] = Future()

    async def main() -> None:
        public = urlsplit(address.public_url or f"http://127.0.0.1:{address.port}")
        access, presence = InboxAccess(store), Presence(lock)
        proxy = Proxy(presence)
        app = ListRoutes(settings, access, presence, public.path).app()
        async with serving(InboxGuard(app, access, proxy, public), listener):
            await asyncio.wrap_future(stop)
        await proxy.close()

    def work() -> None:
        # On Windows the default loop logs each reset connection, and can close its listener on one.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(main())

    lock, thread = store.viewer_lock("tabs"), threading.Thread(target=work, name="inbox", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set_result(None)
        thread.join(5)
        lock.release()
