"""Getting an interview its port and its folder, before anything opens."""

import os
import socket
import sys
import time
from collections.abc import Callable

from interview.errors import InterviewError
from interview.model.form import Form
from interview.runtime.access import new_secret
from interview.settings import Settings
from interview.store.folder import Folder, Record
from interview.store.home import homes
from interview.store.opening import Opening
from interview.store.project import branch_of, project_folder
from interview.text import printable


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
        raise InterviewError(f"The form can't be served on 127.0.0.1: {error.strerror}.") from None
    return listener


def address(settings: Settings, port: int, token: str) -> str:
    """The form's URL, as the person is told it."""
    root = (settings.public_url or "http://127.0.0.1:{port}").replace("{port}", str(port))
    return f"{root.rstrip('/')}/{token}/"


def new_record(opening: Opening, settings: Settings, port: int) -> Record:
    """The record of an interview that is asked for the first time."""
    project, token = project_folder(), new_secret()
    return Record(
        id=os.urandom(4).hex(),
        token=token,
        port=port,
        url=address(settings, port, token),
        title=_title(opening.form),
        project=project,
        branch=branch_of(project),
        created=time.time(),
        recovery_dir=settings.recovery_dir,
        repairs=opening.repairs,
    )


def new_folder(record: Record, form: Form, warn: Callable[[str], None]) -> Folder:
    """The interview's folder, in the first home that can be written. With none, it lives in memory."""
    failure = None
    for home in homes(create=True):
        folder = Folder(home, record.id)
        try:
            folder.create(record, form)
        except OSError as error:
            from interview.store.cleanup import erase

            folder.lock.release()
            erase(folder)
            failure = failure or f"{home.root} can't be written ({error.strerror})"
        else:
            if failure:
                warn(f"{failure}, so this interview is kept in {home.root}, which may not outlast a restart.")
            return folder
    warn(f"{failure}, so this interview is kept in memory: no draft, uploads or result can be saved.")
    return folder


def _title(form: Form) -> str:
    title = " ".join(printable((form.title or form.questions[0].question)[:400]).split())
    return title if len(title) <= 100 else f"{title[:99]}…"
