"""Many requests at once over one pair of streams, as HTTP/2. Neither end trusts the other."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.errors import ErrorCodes
from h2.exceptions import H2Error
from h2.settings import SettingCodes

from interview.server.machines.errors import ClosedError, JunkError, LinkError

PING_INTERVAL = 5.0
SILENCE_TIMEOUT = 20.0
"""A network that has gone closes nothing."""
WINDOW = 2**19
"""How many bytes of one exchange may be on their way, or unread."""
MAX_EXCHANGES = 100
MAX_UNSENT = 2 * WINDOW * MAX_EXCHANGES
"""Only a peer that asks for more than it reads gets this far."""


class Exchange:
    """One request and its response. Whatever waits raises `ClosedError` once the other end has let go."""

    def __init__(self, channel: "Channel", id: int) -> None:
        self._channel, self.id = channel, id
        self.headers: dict[str, str] = {}
        """Those that the other end sent."""
        self.unread = bytearray()
        self.has_ended = self.is_closed = False
        self.changed = asyncio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for something that the other end brings about."""
        while not condition():
            if self.is_closed:
                raise ClosedError
            self.changed.clear()
            await self.changed.wait()

    async def read(self) -> bytes:
        """The next part of the body, or nothing at its end."""
        await self.until(lambda: self.unread or self.has_ended)
        data = bytes(self.unread)
        self.unread.clear()
        if not self.has_ended:
            with suppress(ClosedError), self._channel.sending() as h2:
                h2.increment_flow_control_window(len(data), self.id)
        return data

    async def chunks(self) -> AsyncIterator[bytes]:
        """The rest of the body."""
        while chunk := await self.read():
            yield chunk

    def start(self, headers: Mapping[str, str]) -> None:
        """Send the headers."""
        with self._channel.sending() as h2:
            h2.send_headers(self.id, [(name, value.encode("latin-1")) for name, value in headers.items()])

    async def write(self, data: bytes, *, is_last: bool = False) -> None:
        """Send a part of the body, as fast as the other end reads it."""
        rest = memoryview(data)
        while rest:
            await self.until(self._room)
            size = self._room()
            with self._channel.sending() as h2:
                h2.send_data(self.id, bytes(rest[:size]))
            rest = rest[size:]
        if is_last:
            with self._channel.sending() as h2:
                h2.end_stream(self.id)

    def close(self) -> None:
        """Let go, whether or not it is complete."""
        self._channel.exchanges.pop(self.id, None)
        self.is_closed = True
        self.changed.set()
        with suppress(ClosedError), self._channel.sending() as h2:
            h2.reset_stream(self.id, ErrorCodes.CANCEL)

    def _room(self) -> int:
        with self._channel.sending() as h2:
            return max(0, min(h2.local_flow_control_window(self.id), h2.max_outbound_frame_size))


class Channel:
    """The end that has `on_request` responds, and the other asks. Nothing is heard unless `run` runs."""

    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        on_request: Callable[[Exchange], object] | None = None,
    ) -> None:
        self._reader, self._writer, self._on_request = reader, writer, on_request
        self.exchanges: dict[int, Exchange] = {}
        self._h2 = H2Connection(H2Configuration(client_side=on_request is None))
        with self.sending() as h2:
            h2.initiate_connection()
            h2.update_settings({SettingCodes.INITIAL_WINDOW_SIZE: WINDOW, SettingCodes.ENABLE_PUSH: 0})
            h2.increment_flow_control_window(WINDOW * MAX_EXCHANGES)

    @contextmanager
    def sending(self) -> Iterator[H2Connection]:
        """Writes whatever the block has the connection say."""
        if self._writer.is_closing():
            raise ClosedError
        try:
            yield self._h2
        except (H2Error, KeyError) as error:  # The latter is for a stream that h2 has forgotten.
            raise ClosedError from error
        self._writer.write(self._h2.data_to_send())

    @contextmanager
    def request(self, method: str, path: str, headers: Mapping[str, str]) -> Iterator[Exchange]:
        """An exchange whose body is yet to be written."""
        if len(self.exchanges) >= MAX_EXCHANGES:
            raise ClosedError
        with self.sending() as h2:
            exchange = Exchange(self, h2.get_next_available_stream_id())
        self.exchanges[exchange.id] = exchange
        try:
            target = {":method": method, ":scheme": "http", ":authority": "127.0.0.1", ":path": path}
            exchange.start({**target, **headers})
            yield exchange
        finally:
            exchange.close()

    async def run(self) -> None:
        """Until the connection ends, which raises `LinkError`."""
        pinging = asyncio.create_task(self._ping())
        try:
            while True:
                async with asyncio.timeout(SILENCE_TIMEOUT):
                    data = await self._reader.read(2**14)
                if not data:
                    raise ClosedError
                started = time.thread_time()
                self._receive(data)
                # However much it sends, half of our time is left for others.
                await asyncio.sleep(busy if (busy := time.thread_time() - started) > 0.002 else 0)
        except TimeoutError:
            raise LinkError(f"It has been silent for {SILENCE_TIMEOUT:.0f} seconds.") from None
        except OSError:
            raise ClosedError from None
        finally:
            pinging.cancel()
            self._writer.transport.abort()
            for exchange in list(self.exchanges.values()):
                exchange.close()

    def _receive(self, data: bytes) -> None:
        try:
            received = self._h2.receive_data(data)
        except (H2Error, ValueError):
            raise JunkError from None
        for event in received:
            self._take(event)
        with self.sending():
            if self._writer.transport.get_write_buffer_size() > MAX_UNSENT:
                raise JunkError

    def _take(self, event: events.Event) -> None:
        if isinstance(event, events.ConnectionTerminated):
            raise ClosedError
        if isinstance(event, events.RequestReceived) and self._on_request:
            self.exchanges[event.stream_id] = Exchange(self, event.stream_id)
        # Only an exchange's own window holds its sender back, so one that isn't read stops no other.
        if isinstance(event, events.DataReceived) and event.flow_controlled_length:
            with self.sending() as h2:
                h2.increment_flow_control_window(event.flow_controlled_length)
        if isinstance(event, events.WindowUpdated | events.RemoteSettingsChanged):
            for each in self.exchanges.values():
                each.changed.set()
        if (exchange := self.exchanges.get(getattr(event, "stream_id", 0))) is None:
            return
        match event:
            case events.RequestReceived() | events.ResponseReceived():
                exchange.headers = {name.decode("latin-1"): x.decode("latin-1") for name, x in event.headers}
                if self._on_request:
                    self._on_request(exchange)
            case events.DataReceived():
                exchange.unread += event.data
            case events.StreamEnded():
                exchange.has_ended = True
            case events.StreamReset():
                exchange.is_closed = True
        exchange.changed.set()

    async def _ping(self) -> None:
        with suppress(ClosedError):
            while True:
                await asyncio.sleep(PING_INTERVAL)
                with self.sending() as h2:
                    h2.ping(bytes(8))
