"""The keys that a browser has and pywebview leaves out: reload and zoom."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

import webview

from interview.launchers.window.native import web_view

Actions = dict[str, Callable[[], None]]
"""What Ctrl, or ⌘, does with each key."""

# For WebView2, which zooms with Ctrl and the wheel.
_RELOAD_SCRIPT = """
addEventListener("keydown", (event) => {
  if ((event.ctrlKey && !event.altKey && event.key === "r") || event.key === "F5") {
    event.preventDefault();
    fetch(location.href, { method: "OPTIONS" }).then(() => location.reload(), () => {});
  }
}, true);
"""
_COCOA_F5 = "\uf708"


def bind(window: webview.Window, can_reload: Callable[[], bool]) -> None:
    """Add the keys to a window that is about to be shown. Call it on the toolkit's thread.

    A reload with no server would swap the person's answers for an error page, so `can_reload` is asked first.
    """
    view = web_view(window)

    def actions(zoom: Callable[[], float], set_zoom: Callable[[float], None]) -> Actions:
        def reload() -> None:
            if can_reload():
                view.reload()

        def scale(by: float) -> None:
            set_zoom(min(3, max(0.5, zoom() * by)))

        larger, smaller = partial(scale, 1.1), partial(scale, 1 / 1.1)
        return {"r": reload, "+": larger, "=": larger, "-": smaller, "0": partial(set_zoom, 1)}

    if webview.renderer == "qtwebengine":
        _bind_qt(window.native, actions(view.zoomFactor, view.setZoomFactor))
    elif webview.renderer == "gtkwebkit2":
        _bind_gtk(window.native, actions(view.get_zoom_level, view.set_zoom_level))
    elif webview.renderer == "wkwebview":
        # Looked up at the key press: before macOS 11 there is no page zoom, but the window still works.
        _bind_cocoa(actions(lambda: view.pageZoom(), lambda zoom: view.setPageZoom_(zoom)))
    else:
        window.events.loaded += lambda: window.run_js(_RELOAD_SCRIPT)


def _bind_qt(native_window: Any, actions: Actions) -> None:
    shortcut = importlib.import_module("qtpy.QtWidgets").QShortcut
    sequence = importlib.import_module("qtpy.QtGui").QKeySequence
    for keys, action in [("F5", actions["r"]), *((f"Ctrl+{key}", each) for key, each in actions.items())]:
        shortcut(sequence(keys), native_window).activated.connect(action)


def _bind_gtk(native_window: Any, actions: Actions) -> None:
    gdk = importlib.import_module("gi.repository.Gdk")

    def on_key(_: object, event: Any) -> bool:
        action = actions["r"] if event.keyval == gdk.KEY_F5 else None
        if event.state & gdk.ModifierType.CONTROL_MASK:
            action = actions.get(chr(gdk.keyval_to_unicode(event.keyval)), action)
        if action:
            action()
        return action is not None

    native_window.connect("key-press-event", on_key)


def _bind_cocoa(actions: Actions) -> None:
    appkit = importlib.import_module("AppKit")

    def on_key(event: Any) -> Any:
        key = event.charactersIgnoringModifiers()
        action = actions["r"] if key == _COCOA_F5 else None
        if event.modifierFlags() & appkit.NSEventModifierFlagCommand:
            action = actions.get(key, action)
        if action is None:
            return event
        action()
        return None  # The key goes no further.

    appkit.NSEvent.addLocalMonitorForEventsMatchingMask_handler_(appkit.NSEventMaskKeyDown, on_key)
