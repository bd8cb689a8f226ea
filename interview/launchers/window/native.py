"""What pywebview has no setting for: the page's permissions, Qt's cache, and the page's changes.

The form needs the camera, which it only starts on a click, and the clipboard, for its Copy buttons.
"""

import importlib
from collections.abc import Callable
from typing import Any

import webview


def adjust(window: webview.Window, is_form: Callable[[str], bool]) -> None:
    """Call it on the toolkit's thread. `is_form` says whether a URL is one of ours."""
    if webview.renderer == "qtwebengine":
        _adjust_qt(web_view(window), is_form)
    elif webview.renderer == "gtkwebkit2":
        _adjust_gtk(web_view(window), is_form)
    elif webview.renderer == "wkwebview":
        _adjust_cocoa(window.native, web_view(window))


def on_change(window: webview.Window, url: Callable[[], None], title: Callable[[], None]) -> bool:
    """Have these called when the page's URL (even its fragment) or title changes. False if they can't be."""
    view = web_view(window)
    if webview.renderer == "qtwebengine":
        view.urlChanged.connect(lambda _: url())
        view.titleChanged.connect(lambda _: title())
    elif webview.renderer == "gtkwebkit2":
        view.connect("notify::uri", lambda *_: url())
        view.connect("notify::title", lambda *_: title())
    else:
        return False
    return True


def web_view(window: Any) -> Any:
    """The toolkit's own widget that shows the page. None on Windows, where nothing needs it."""
    if webview.renderer in ("qtwebengine", "gtkwebkit2", "wkwebview"):
        return window.gui.BrowserView.instances[window.uid].webview
    return None


def _adjust_cocoa(native_window: Any, view: Any) -> None:
    # pywebview does this only once the page has loaded, which waits for every remote image.
    native_window.setContentView_(view)
    native_window.makeFirstResponder_(view)
    view.setAllowsMagnification_(True)


def _adjust_qt(view: Any, is_form: Callable[[str], bool]) -> None:
    page = view.page()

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
