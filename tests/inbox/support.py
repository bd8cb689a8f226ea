"""Reaching interviews as somebody at the inbox does."""

import socket
from contextlib import closing, contextmanager
from urllib.parse import urljoin, urlsplit

from interview.store.interviews import InterviewStore
from interview.system import loopback
from tests.page.helpers import text, wait_until_ready
from tests.support import Client, until

OVER_SSH = {"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22", "INTERVIEW_LAUNCHER": "auto"}


def titled(title, *questions, **fields):
    return {"title": title, "questions": list(questions) or [text("why")], **fields}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def port_of(url):
    return urlsplit(url).port


def secret_of(url):
    return url.split("/")[-2]


def own_url(id):
    record = InterviewStore.find(id).record()
    return f"http://127.0.0.1:{record.port}/{record.token}/"


@contextmanager
def watching(url):
    """Has the list open as a tab does. Gives its rows, one set after another."""
    with closing(loopback.events(url + "events")) as updates:
        next(updates)
        yield (update["rows"] for update in updates)


def rows(url):
    with closing(loopback.events(url + "events")) as updates:
        return next(updates)["rows"]


def client_for(url, row):
    return Client(urljoin(url, f"../{row['token']}/"))


def link(page, title):
    return page.get_by_role("link", name=title)


def arrive(page, title):
    """Waits for the form with this title, or for the list."""
    page.get_by_role("heading", name=title, level=1, exact=True).wait_for()
    wait_until_ready(page)


def open_from_list(page, title):
    link(page, title).click()
    arrive(page, title)


def decide(url, row, action, **fields):
    return Client(url).request("POST", f"rows/{row['id']}", {"action": action, **fields})


def detail(url, row):
    return Client(url).request("GET", f"rows/{row['id']}").json


def only_row(url, section="waiting"):
    [row] = until(lambda: rows(url)[section])
    return row


def permission(command="rm -rf build", session="s1", **fields):
    """A hook's event, as Claude Code and Codex both send it."""
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    return {"hook_event_name": "PermissionRequest", "session_id": session, **call, **fields}


def finished(message="All tests pass.", session="s1"):
    return {"hook_event_name": "Stop", "session_id": session, "last_assistant_message": message}
