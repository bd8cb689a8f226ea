"""The window's process: shows the page until it is finished, or the person closes it.

The window is only a viewer. It reads the page's URL, title and height, so the page needs no bridge.
"""

import contextlib
import json
import os
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from typing import Any, NoReturn
from urllib.parse import parse_qs, urlsplit

import webview

from interview.launchers import browser
from interview.launchers.window import CLOSED_STATUS, keys, native
from interview.launchers.window.profile import Profile
from interview.launchers.window.sizing import MIN_SIZE, Layout, Size, Sizer
from interview.system import loopback
from interview.system.errors import InterviewError

_POLL_INTERVAL = 0.15
"""Seconds between checks of what the toolkit doesn't announce."""

# The toolkit's own error page has no origin.
_IS_ERROR_PAGE = "String(location.origin === 'null')"
_DESCRIBE_PAGE = """
(() => {
  if (location.origin === "null" || !document.body) return "";
  const root = document.documentElement;
  // What is positioned may stick out of the root, and one pixel of it would bring a scroll bar.
  const height = root.scrollHeight > innerHeight ? root.scrollHeight : root.getBoundingClientRect().height;
  const layout = ["compact" in root.dataset, height, innerWidth, innerHeight];
  return JSON.stringify([document.title, document.readyState === "complete" && layout]);
})()
"""


class FormWindow:
    """One window, through all the interviews and rounds that its page goes on to."""

    def __init__(
        self, url: str, title: str, storage: str | None, floating: bool, compact: bool, browser: str | None
    ) -> None:
        self._form_url = url
        [self._viewer] = parse_qs(urlsplit(url).query)["viewer"]
        self._browser = browser
        self._starts_compact = compact
        self._has_loaded = False
        self._url_changed, self._page_changed = threading.Event(), threading.Event()
        self._announces_changes = False
        self._profile = Profile(storage)
        window = webview.create_window(
            title,
            url,
            min_size=(MIN_SIZE, MIN_SIZE),
            on_top=floating,
            text_select=True,
            zoomable=True,
            draggable=True,
        )
        assert window is not None  # None is for windows that are made after the start.
        self._window = window

    def run(self) -> NoReturn:
        """Show the window, and end the process with it."""
        events = self._window.events
        events.initialized += self._on_initialized
        events.before_show += self._on_before_show
        events.loaded += self._on_loaded
        events.closing += self._on_closing
        webview.settings["ALLOW_FILE_URLS"] = False
        # pywebview gives every link to this function, which would also start text browsers and open files.
        webbrowser.open = lambda url, *_, **__: self._open_outside(url)
        for watch in (self._watch_url, self._watch_page):
            _in_background(watch)
        try:
            webview.start(private_mode=False, storage_path=self._profile.path)
        except Exception as error:
            self._exit(1, f"{type(error).__name__}: {error}")
        self._report_closed()  # ⌘Q stops the loop with no `closing` event.

    def _on_initialized(self, renderer: str) -> None:
        if renderer in ("mshtml", "qtwebkit"):
            self._exit(1, f"only {renderer} is installed, which is too old for the form")
        # Asked for any sooner, the screens would make Qt settle on its default storage folder.
        screen, window = webview.screens[0], self._window
        self._sizer = Sizer(Size(screen.width, screen.height), compact=self._starts_compact)
        # Qt alone moves a window in the coordinates of the whole desktop.
        self._screen_origin = (screen.x, screen.y) if renderer == "qtwebengine" else (0, 0)
        window.initial_width, window.initial_height = self._sizer.initial
        if self._sizer.compact:
            window.initial_x, window.initial_y = self._sizer.position(self._sizer.initial)

    def _on_before_show(self) -> None:
        # In order of need: pywebview logs an error here and goes on, without what comes after it.
        self._announces_changes = native.on_change(
            self._window, url=self._url_changed.set, title=self._page_changed.set
        )
        keys.bind(self._window, can_reload=self._server_is_up)
        native.adjust(self._window, _is_loopback)

    def _on_loaded(self) -> None:
        if not self._shows_error_page():
            self._has_loaded = True
            self._sizer.page_loaded()
            self._url_changed.set()
            self._page_changed.set()
        elif self._has_loaded:
            self._reload_when_server_returns()
        else:
            self._exit(1, "the page could not be loaded")

    def _on_closing(self) -> bool:
        # Keep the loop running for a moment: it has to tell us which interview the page is on.
        def close() -> None:
            self._window.hide()
            self._check_url()
            self._report_closed()

        _in_background(close)
        return False

    def _watch_url(self) -> None:
        self._window.events.shown.wait()
        while True:
            self._url_changed.wait(None if self._announces_changes else _POLL_INTERVAL)
            self._url_changed.clear()
            url = self._check_url()
            if url.startswith(("http:", "https:", "file:")) and not _is_loopback(url):
                # A link or a dropped file took the form's place, and there is no Back button.
                self._window.load_url(self._form_url)
                self._open_outside(url)
                time.sleep(1)  # The URL is slow to change back, and the link should open only once.

    def _watch_page(self) -> None:
        """Follow the page's title, and while it is compact its height."""
        self._window.events.loaded.wait()
        while True:
            polls = self._sizer.compact or not self._announces_changes
            self._page_changed.wait(2 * _POLL_INTERVAL if polls else None)
            self._page_changed.clear()
            if described := self._evaluate(_DESCRIBE_PAGE):
                title, layout = json.loads(described)
                if title and title != self._window.title:
                    self._window.set_title(title)
                if layout and self._sizer.compact:
                    self._fit(Layout(*layout))

    def _fit(self, layout: Layout) -> None:
        if size := self._sizer.resize_to(Size(self._window.width, self._window.height), layout):
            self._window.resize(*size)
            if not self._sizer.compact:
                (left, top), (x, y) = self._screen_origin, self._sizer.position(size)
                self._window.move(left + x, top + y)

    def _check_url(self) -> str:
        """Note which interview is showing, and go if that is finished."""
        # The window's own method of this name waits for every image on the page.
        url = str(self._window.gui.get_current_url(self._window.uid))  # type: ignore[attr-defined]
        if _is_loopback(url):
            parts = urlsplit(url)
            if parts.fragment == "finished":
                self._exit(0)
            if parse_qs(parts.query).get("viewer") == [self._viewer]:
                self._form_url = url.partition("#")[0]
        return url

    def _evaluate(self, script: str) -> str:
        # `run_js` raises if a page is slow to load.
        return self._window.gui.evaluate_js(script, self._window.uid, False) or ""  # type: ignore[attr-defined]

    def _shows_error_page(self) -> bool:
        return self._evaluate(_IS_ERROR_PAGE) == "true"

    def _server_is_up(self) -> bool:
        """The client has the server prove itself, so another program on its port gets no token."""
        return self._request("GET", "status") is not None

    def _reload_when_server_returns(self) -> None:
        """An error page has no script that could wait for it."""
        time.sleep(1)
        while self._shows_error_page():
            if self._server_is_up():
                self._window.load_url(self._form_url)
                return
            time.sleep(1)

    def _open_outside(self, url: str) -> bool:
        def open_link() -> None:
            if not url.startswith(self._form_url.partition("?")[0]):
                browser.open_link(url, self._browser)
            # The form's own address holds the token, which must stay out of a browser's arguments.
            elif reply := self._request("POST", "link"):
                browser.open_link(reply["link"], self._browser)

        wanted = url.startswith(("http://", "https://", "mailto:"))
        if wanted:
            _in_background(open_link)
        return wanted

    def _report_closed(self) -> NoReturn:
        try:
            self._request("POST", f"closed?viewer={self._viewer}")
        finally:
            self._exit(CLOSED_STATUS)

    def _request(self, method: str, route: str) -> Any:
        """The reply about the interview that is showing, or None if the server gives none."""
        with contextlib.suppress(InterviewError):
            return loopback.request(method, self._form_url.partition("?")[0] + route, timeout=2)
        return None

    def _exit(self, status: int, reason: str = "") -> NoReturn:
        """End at once, from any thread. The toolkits are slow to shut down, and Qt can crash at it."""
        try:
            if reason:
                print(reason, file=sys.stderr, flush=True)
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
    if options := sys.stdin.readline():
        FormWindow(**json.loads(options)).run()


if __name__ == "__main__":
    main()
