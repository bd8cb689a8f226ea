"""The assistant's streams, by way of the inbox's proxy."""

import threading

from interview.api.inbox import opened
from playwright.sync_api import expect

from interview.system import settings
from tests.assistant.forms import button, open_panel
from tests.assistant.scripted import Stream


def test_a_reply_streams_in_through_the_inbox(begin, server, visit):
    with opened(settings.load(inbox_port=0), new_link=False) as inbox:
        handle, go_on = begin(), threading.Event()
        assert f":{inbox.address.port}/" in handle.url
        panel = open_panel(visit(handle.url), "SQLite")
        server.will(Stream(["It is **one file**", go_on, ", with no server."]))
        button(panel, "Trade-offs").click()
        expect(panel.locator("strong")).to_have_text("one file")
        go_on.set()
        expect(panel).to_contain_text("no server")
