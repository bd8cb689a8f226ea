"""What the window adds on macOS, against stand-ins for AppKit and WKWebView."""

import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import webview

from interview.launchers.window import keys, native

COMMAND = 1 << 20


@pytest.fixture
def view():
    return Mock(spec=["reload", "pageZoom", "setPageZoom_", "setAllowsMagnification_"])


@pytest.fixture
def window(view, monkeypatch):
    monkeypatch.setattr(webview, "renderer", "wkwebview")
    window = Mock(uid="master")
    window.gui.BrowserView.instances = {"master": SimpleNamespace(webview=view)}
    return window


def test_the_page_is_in_the_window_before_it_has_loaded(window, view):
    native.adjust(window, bool)
    window.native.setContentView_.assert_called_once_with(view)
    window.native.makeFirstResponder_.assert_called_once_with(view)


def test_command_keys_zoom_and_reload_and_others_reach_the_page(window, view, monkeypatch):
    appkit = Mock(NSEventModifierFlagCommand=COMMAND)
    monkeypatch.setitem(sys.modules, "AppKit", appkit)
    keys.bind(window, can_reload=lambda: True)
    _, on_key = appkit.NSEvent.addLocalMonitorForEventsMatchingMask_handler_.call_args.args

    def reaches_page(key, flags=0):
        event = SimpleNamespace(charactersIgnoringModifiers=lambda: key, modifierFlags=lambda: flags)
        return on_key(event) is event

    view.pageZoom.return_value = 1
    assert [reaches_page("="), reaches_page("v", COMMAND), reaches_page("=", COMMAND)] == [True, True, False]
    view.setPageZoom_.assert_called_once_with(1.1)
    assert [reaches_page("r", COMMAND), reaches_page("\uf708")] == [False, False]
    assert view.reload.call_count == 2
