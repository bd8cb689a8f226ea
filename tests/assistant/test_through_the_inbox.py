"""The assistant's streams, on the inbox's port."""

import threading
from contextlib import closing

from playwright.sync_api import expect

from interview.client.inbox import Inbox
from interview.system import settings
from tests.assistant.forms import button, open_panel
from tests.assistant.scripted import Stream


def test_a_reply_streams_in_through_the_inbox(begin, provider, visit):
    with closing(Inbox(settings.load(inbox_port=0))) as inbox:
        handle, go_on = begin(), threading.Event()
        assert f":{inbox.status.port}/" in handle.url
        panel = open_panel(visit(handle.url), "SQLite")
        provider.will(Stream(["It is **one file**", go_on, ", with no server."]))
        button(panel, "Trade-offs").click()
        expect(panel.locator("strong")).to_have_text("one file")
        go_on.set()
        expect(panel).to_contain_text("no server")
