"""Where an interview and the inbox are served, as the person and as a caller is told it."""

from interview.question_types.compact import is_compact
from interview.server.hub import Hub
from interview.server.interview import Interview
from interview.server.previews import kind_of
from interview.server.protocol import Status
from interview.system.text import one_line

LOCAL = "http://127.0.0.1:{port}"


def url(root: str | None, port: int, secret: str) -> str:
    """The address of a token or the inbox's secret. `root` is a tunnel's, in which `{port}` is replaced."""
    return f"{(root or LOCAL).replace('{port}', str(port)).rstrip('/')}/{secret}/"


def status_of(hub: Hub, interview: Interview) -> Status:
    """What its callers are told."""
    record, state, preferences = interview.record, interview.state, interview.attempt.preferences
    own_port = port = preferences.port if preferences.port in hub.listeners else hub.address.port
    root, inbox = preferences.public_url, hub.address.inbox if hub.dispatcher.state.keepers else None
    # Not where only the form's own address is behind a tunnel.
    via_inbox = inbox is not None and bool(inbox.public_url or not root)
    if inbox and via_inbox:
        root, port = inbox.public_url, inbox.port
    return Status(
        id=record.id,
        title=record.title,
        url=url(root, port, record.token),
        local_url=url(None, own_port, record.token),
        tunnel_port=None if root else port,
        via_inbox=via_inbox,
        folder=str(interview.store.path) if interview.is_on_disk else None,
        project=record.project,
        asker=interview.form.asker and one_line(interview.form.asker),
        approval=record.approval,
        repairs=record.repairs,
        has_key=record.key is not None,
        kind=kind_of(interview.form),
        is_watched=record.is_watched,
        is_compact=is_compact(interview.form),
        is_open=state.ending is None,
        stage=state.stage,
        wants_screen=state.wants_screen,
        is_queued=hub.dispatcher.state.is_queued(state),
        visits=state.visits,
        pages=len(state.pages),
    )
