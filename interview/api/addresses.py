"""A form's port and its URL, and what a person needs to reach them."""

import socket
import sys

from interview import launchers
from interview.store.inbox import InboxAddress, InboxStore
from interview.store.interviews import InterviewStore, Record
from interview.store.state_folder import state_folders
from interview.system.errors import InterviewError
from interview.system.settings import Settings


def listen(port: int) -> socket.socket:
    """A socket on loopback, on this port if it is free. Connections wait in its backlog for the server."""
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if sys.platform == "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        # A resumed interview wants its port back while old connections are still winding down.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(("127.0.0.1", port))
        listener.listen(128)
    except OSError as error:
        listener.close()
        if port:
            return listen(0)
        message = f"The form can't be served on 127.0.0.1: {error.strerror}."
        if isinstance(error, PermissionError):
            message += (
                " A sandbox, such as the one that Codex runs commands in, forbids listening on a port."
                " Ask through the MCP server, which runs outside it: `interview setup --write` connects that."
            )
        raise InterviewError(message) from None
    return listener


def form_url(settings: Settings, port: int, token: str) -> str:
    """The form's own URL, which needs no inbox."""
    root = (settings.public_url or "http://127.0.0.1:{port}").replace("{port}", str(port))
    return f"{root.rstrip('/')}/{token}/"


def url_of(record: Record) -> str:
    """The form's URL, as the person is told it now: through the inbox, while one runs."""
    inbox = _inbox_for(record)
    return inbox.url(record.token) if inbox else record.url


def announcement(record: Record) -> list[str]:
    """The lines that give the URL. The space after it keeps terminals from linking what follows."""
    return [f"Interview {record.id}: {record.title}", f"  Answer at {url_of(record)} "]


def hints(record: Record, *, can_add_flags: bool) -> list[str]:
    """How to reach a form that opens on no screen here. A tunnel's address needs no such help."""
    inbox = _inbox_for(record)
    if inbox.public_url if inbox else record.url != record.local_url:
        return []
    lines = launchers.hints(
        inbox.port if inbox else record.port,
        interview_id=None if can_add_flags else record.id,
        suggest_inbox=not inbox,
    )
    return [f"  {line}" for line in lines]


def _inbox_for(record: Record) -> InboxAddress | None:
    """The running inbox, unless only the form's own address is behind a tunnel, or it can't find the form."""
    inbox = InboxStore().address()
    if inbox is None or not (inbox.public_url or record.url == record.local_url):
        return None
    is_stored = any(InterviewStore(home, record.id).exists() for home in state_folders())
    return inbox if is_stored else None
