"""The window's process: shows the page until it is finished, or the person closes it.

The window is only a viewer. All that it knows of the page is its URL, so the page needs no bridge.
"""

import contextlib
import http.client
import json
import os
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from typing import NoReturn
from urllib.parse import parse_qs, urlsplit

import webview

from interview.launchers import browser
from interview.launchers.window import CLOSED, keys, native
from interview.launchers.window.profile import Profile

_SIZE = 900
_LOOK_EVERY = 0.15
"""Seconds between looks at the URL, with the toolkits that don't tell us when it changes."""


class Frame:
    """One window, through all the interviews that its page goes on to."""

    def __init__(
        self, url: str, title: str, storage: str | None, floating: bool, browser: str | None
    ) -> None:
        self._page = self._titled = url
        [self._viewer] = parse_qs(urlsplit(url).query)["viewer"]
        self._browser = browser
        self._has_loaded = False
        self._moved = threading.Event()
        self._told_of_moves = False
        self._profile = Profile(storage)
        window = webview.create_window(
            title, url, min_size=(320, 320), on_top=floating, text_select=True, zoomable=True, draggable=True
        )
        assert window is not None  # None is for windows that are made after the start.
        self._window = window

    def run(self) -> NoReturn:
        """Show the window, and end the process with it."""
        events = self._window.events
        events.initialized += self._on_initialized
        events.before_show += self._on_before_show
        events.shown += lambda: _in_background(self._watch_page)
        events.loaded += self._on_loaded
        events.closing += self._on_closing
        webview.settings["ALLOW_FILE_URLS"] = False
        # pywebview gives every link to this function, which would also start text browsers and open files.
        webbrowser.open = lambda url, *_, **__: self._open_outside(url)
        _in_background(self._watch_caller)
        try:
            webview.start(private_mode=False, storage_path=self._profile.path)
        except Exception as error:
            self._leave(1, f"{type(error).__name__}: {error}")
        self._report_closed()  # ⌘Q stops the loop with no `closing` event.

    def _on_initialized(self, renderer: str) -> None:
        if renderer in ("mshtml", "qtwebkit"):
            self._leave(1, f"only {renderer} is installed, which is too old for the form")
        # Asked for any sooner, the screens would make Qt settle on its default storage folder.
        screen = webview.screens[0]
        self._window.initial_width = min(_SIZE, screen.width * 9 // 10)
        self._window.initial_height = min(_SIZE, screen.height * 17 // 20)

    def _on_before_show(self) -> None:
        # In order of need: pywebview logs an error here and goes on, without what comes after it.
        self._told_of_moves = native.on_url_change(self._window, self._moved.set)
        keys.bind(self._window)
        native.adjust(self._window, _is_loopback)

    def _on_loaded(self) -> None:
        # This also fires for the toolkit's own error page, which has no origin.
        if self._window.run_js("location.origin") == "null":
            if not self._has_loaded:
                self._leave(1, "the page could not be loaded")
            return
        self._has_loaded = True
        self._look()
        if self._page != self._titled and (title := self._window.run_js("document.title")):
            self._titled = self._page
            self._window.set_title(title)

    def _on_closing(self) -> bool:
        # Keep the loop running for a moment: it has to tell us which interview the page is on.
        def close() -> None:
            self._window.hide()
            self._look()
            self._report_closed()

        _in_background(close)
        return False

    def _watch_caller(self) -> None:
        """Go if the caller does before any page has come, since none will come now."""
        if not sys.stdin.readline() and not self._has_loaded:
            self._leave(0)

    def _watch_page(self) -> None:
        while True:
            self._moved.wait(None if self._told_of_moves else _LOOK_EVERY)
            self._moved.clear()
            url = self._look()
            if url.startswith(("http:", "https:", "file:")) and not _is_loopback(url):
                # A link or a dropped file took the form's place, and there is no Back button.
                self._window.load_url(self._page)
                self._open_outside(url)
                time.sleep(1)  # The URL is slow to change back, and the link should open only once.

    def _look(self) -> str:
        """Note which interview is showing, and go if its page is finished."""
        # The window's own method of this name waits for every image on the page.
        url = str(self._window.gui.get_current_url(self._window.uid))  # type: ignore[attr-defined]
        if _is_loopback(url):
            parts = urlsplit(url)
            if parts.fragment == "finished":
                self._leave(0)
            if parse_qs(parts.query).get("viewer") == [self._viewer]:
                self._page = url.partition("#")[0]
        return url

    def _open_outside(self, url: str) -> bool:
        def open_link() -> None:
            if not url.startswith(self._page.partition("?")[0]):
                browser.open_link(url, self._browser)
                return
            # The form's own address holds the token, which must stay out of a browser's arguments.
            with contextlib.suppress(ValueError):
                browser.open_link(json.loads(self._post("link"))["link"], self._browser)

        wanted = url.startswith(("http://", "https://", "mailto:"))
        if wanted:
            _in_background(open_link)
        return wanted

    def _report_closed(self) -> NoReturn:
        self._post(f"closed?viewer={self._viewer}")
        self._leave(CLOSED)

    def _post(self, action: str) -> bytes:
        """The reply of the interview that is showing, or nothing if it has gone. No proxy is used."""
        page = urlsplit(self._page)
        try:
            with contextlib.closing(http.client.HTTPConnection(page.netloc, timeout=2)) as connection:
                connection.request("POST", page.path + action)
                return connection.getresponse().read()
        except (OSError, http.client.HTTPException):
            return b""

    def _leave(self, status: int, why: str = "") -> NoReturn:
        """End at once, from any thread. The toolkits are slow to shut down, and Qt can crash at it."""
        try:
            if why:
                print(why, file=sys.stderr, flush=True)
            self._profile.release()
        finally:
            os._exit(status)


def _is_loopback(url: str) -> bool:
    return url.startswith(("http://127.0.0.1:", "http://localhost:", "http://[::1]:"))


def _in_background(job: Callable[[], object]) -> None:
    threading.Thread(target=job, daemon=True).start()


def main() -> None:
    """Show the page that the first line of stdin describes."""
    sys.argv[:] = ["interview"]  # The desktop names the window's application after this.
    if order := sys.stdin.readline():
        Frame(**json.loads(order)).run()


if __name__ == "__main__":
    main()
