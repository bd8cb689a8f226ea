"""What pywebview has no setting for: the page's permissions, Qt's cache, and news of the URL.

The form needs the camera, which it only starts on a click, and the clipboard, for its Copy buttons.
"""

import importlib
from collections.abc import Callable
from typing import Any

import webview


def adjust(window: webview.Window, is_form: Callable[[str], bool]) -> None:
    """Call it on the toolkit's thread. `is_form` says whether a URL is one of ours."""
    if webview.renderer == "qtwebengine":
        _adjust_qt(window.native, is_form)
    elif webview.renderer == "gtkwebkit2":
        _adjust_gtk(gtk_view(window.native), is_form)


def on_url_change(window: webview.Window, changed: Callable[[], None]) -> bool:
    """Have `changed` called whenever the URL does, even in its fragment alone. False if it can't be."""
    if webview.renderer == "qtwebengine":
        frame: Any = window.native
        frame.webview.urlChanged.connect(lambda _: changed())
    elif webview.renderer == "gtkwebkit2":
        gtk_view(window.native).connect("notify::uri", lambda *_: changed())
    else:
        return False
    return True


def gtk_view(frame: Any) -> Any:
    """The WebKit widget inside a GTK window."""
    return frame if hasattr(frame, "reload") else gtk_view(frame.get_child())


def _adjust_qt(frame: Any, is_form: Callable[[str], bool]) -> None:
    page = frame.webview.page()

    def answer(url: Any, feature: Any) -> None:
        wanted = feature == page.Feature.MediaVideoCapture and is_form(url.toString())
        policy = page.PermissionPolicy
        verdict = policy.PermissionGrantedByUser if wanted else policy.PermissionDeniedByUser
        page.setFeaturePermission(url, feature, verdict)

    # pywebview's own handler passes a plain number, which PySide6 rejects, so the page waits for ever.
    page.featurePermissionRequested.disconnect()
    page.featurePermissionRequested.connect(answer)
    page.settings().setAttribute(page.settings().WebAttribute.JavascriptCanAccessClipboard, True)
    # On disk the cache would be outside the storage folder, and shared with every other window.
    page.profile().setHttpCacheType(page.profile().HttpCacheType.MemoryHttpCache)


def _adjust_gtk(view: Any, is_form: Callable[[str], bool]) -> None:
    webkit = importlib.import_module("gi.repository.WebKit2")

    def answer(_: object, request: Any) -> bool:
        if isinstance(request, webkit.UserMediaPermissionRequest):
            screen = webkit.user_media_permission_is_for_display_device(request)
            wanted = not screen and not request.props.is_for_audio_device
        else:
            wanted = isinstance(request, webkit.DeviceInfoPermissionRequest)
        if wanted and is_form(view.get_uri()):
            request.allow()
        else:
            request.deny()
        return True

    view.connect("permission-request", answer)
