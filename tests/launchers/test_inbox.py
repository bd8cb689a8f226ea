"""The inbox in WebKitGTK. The tests in `tests/inbox/` use Chromium."""

import time
from contextlib import closing

import pytest

from interview.client.inbox import Inbox
from interview.server import inbox
from interview.system import settings
from tests.inbox.support import titled
from tests.page.helpers import single
from tests.support import until

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("toolkit", ["gtk"], indirect=True)
def test_two_forms_are_answered_from_the_list_and_found_in_the_history(
    toolkit, desktop, ask, pick, monkeypatch
):
    searches, hub_of = [], inbox.hub_of

    def noted(request):
        if request.url.path.endswith("/history"):
            searches.append((request.query_params.get("q", ""), int(request.query_params.get("skip", 0))))
        return hub_of(request)

    monkeypatch.setattr(inbox, "hub_of", noted)
    monkeypatch.setattr(inbox, "PAGE_SIZE", 1)

    def sees(words):
        until(lambda: words in desktop.property("_NET_WM_NAME"), 60)

    chosen = settings.load(launcher="window", inbox_port=0)
    with closing(Inbox(chosen)) as found:
        walls = ask(titled("Walls", single("colour")))
        viewer = found.show(bool)
        try:
            sees("(1) Inbox")
            doors = ask(titled("Doors", single("size", ["Small", "Large"])))
            sees("(2) Inbox")
            desktop.press("j", "Return")
            for handle, title, label in ((doors, "Doors", "Large"), (walls, "Walls", "Green")):
                sees(title)
                pick("2", label)
                desktop.press("ctrl+Return")
                assert list(handle.wait(30).answers.values()) == [label]
            sees('"Inbox"')
            # The title comes before the scripts, and a page takes keys only once they have paused.
            until(lambda: desktop.press("slash") or time.sleep(0.5) or searches)
            desktop.press("ctrl+a", *"which")
            # "Show more" follows the first row, and asks for what comes after the rows that were drawn.
            until(lambda: ("which", 0) in searches)
            until(lambda: desktop.press("Down", "Tab", "Return") or ("which", 1) in searches)
        finally:
            viewer.close()
