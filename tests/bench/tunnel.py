"""A stand-in for `ssh -L` to a far machine: a relay on loopback that delays what it passes on."""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def tunnel(url, latency):
    """The URL through a relay whose round trip takes `latency` seconds. A new connection takes one more."""
    port = urlsplit(url).port

    def accept():
        with suppress(OSError):
            while True:
                _in_background(_relay, listener.accept()[0], port, latency)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        _in_background(accept)
        try:
            yield url.replace(f":{port}/", f":{listener.getsockname()[1]}/")
        finally:
            listener.shutdown(socket.SHUT_RDWR)


def _relay(near, port, latency):
    time.sleep(latency)
    with near, suppress(OSError), socket.create_connection(("127.0.0.1", port)) as far:
        outward = _in_background(_delay, near, far, latency / 2)
        _delay(far, near, latency / 2)
        outward.join()


def _delay(source, sink, seconds):
    under_way = queue.SimpleQueue()

    def read():
        with suppress(OSError):
            while data := source.recv(2**20):
                under_way.put((time.monotonic() + seconds, data))
        under_way.put(None)

    _in_background(read)
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for due, data in iter(under_way.get, None):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


def _in_background(function, *arguments):
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread
