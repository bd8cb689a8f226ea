"""The window's process: shows a page until it is finished, or the person closes it."""

import contextlib
import http.client
import json
import os
import sys
import threading
import time
from urllib.parse import urlsplit

import webview

from interview.launchers.window import CLOSED


def main() -> None:
    """Show the page that stdin names."""
    order = json.loads(sys.stdin.readline())
    window = webview.create_window(
        order["title"], order["url"], width=900, height=900, on_top=order["floating"], text_select=True
    )
    assert window
    url = order["url"]

    def watch() -> None:
        nonlocal url
        while not url.endswith("#finished"):
            time.sleep(0.2)
            url = window.get_current_url() or url
        os._exit(0)

    def closing() -> None:
        parts = urlsplit(url)
        with contextlib.suppress(OSError):
            connection = http.client.HTTPConnection(parts.netloc, timeout=2)
            connection.request("POST", parts.path + "closed")
            connection.getresponse()
        os._exit(CLOSED)

    window.events.closing += closing
    threading.Thread(target=lambda: sys.stdin.readline() or os._exit(0), daemon=True).start()
    webview.start(watch, private_mode=False, storage_path=order["storage"])
