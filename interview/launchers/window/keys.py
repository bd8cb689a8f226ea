"""The keys that a browser has and pywebview leaves out: reload and zoom."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

import webview

from interview.launchers.window.native import gtk_view

# For WebKit on macOS and WebView2. It talks to nothing but the page.
_RELOAD_SCRIPT = """
addEventListener("keydown", (event) => {
  const chord = (event.ctrlKey || event.metaKey) && !event.altKey && event.key === "r";
  if (chord || event.key === "F5") {
    event.preventDefault();
    location.reload();
  }
}, true);
"""


def bind(window: webview.Window) -> None:
    """Add the keys to a window that is about to be shown. Call it on the toolkit's thread."""
    if webview.renderer == "qtwebengine":
        _bind_qt(window.native)
    elif webview.renderer == "gtkwebkit2":
        _bind_gtk(window.native)
    else:
        window.events.loaded += lambda: window.run_js(_RELOAD_SCRIPT)


def _chords(
    reload: Callable[[], None], zoom: Callable[[], float], set_zoom: Callable[[float], None]
) -> dict[str, Callable[[], None]]:
    """What Ctrl does with each key."""

    def scale(by: float) -> None:
        set_zoom(min(3, max(0.5, zoom() * by)))

    larger, smaller = partial(scale, 1.1), partial(scale, 1 / 1.1)
    return {"r": reload, "+": larger, "=": larger, "-": smaller, "0": partial(set_zoom, 1)}


def _bind_qt(frame: Any) -> None:
    shortcut = importlib.import_module("qtpy.QtWidgets").QShortcut
    sequence = importlib.import_module("qtpy.QtGui").QKeySequence
    view = frame.webview
    chords = _chords(view.reload, view.zoomFactor, view.setZoomFactor)
    for keys, action in [("F5", view.reload), *((f"Ctrl+{key}", each) for key, each in chords.items())]:
        shortcut(sequence(keys), frame).activated.connect(action)


def _bind_gtk(frame: Any) -> None:
    gdk = importlib.import_module("gi.repository.Gdk")
    view = gtk_view(frame)
    chords = _chords(view.reload, view.get_zoom_level, view.set_zoom_level)

    def on_key(_: object, event: Any) -> bool:
        action = view.reload if event.keyval == gdk.KEY_F5 else None
        if event.state & gdk.ModifierType.CONTROL_MASK:
            action = chords.get(chr(gdk.keyval_to_unicode(event.keyval)), action)
        if action:
            action()
        return action is not None

    frame.connect("key-press-event", on_key)
