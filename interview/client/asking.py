"""The three ways into a session: asking, resuming, and joining an interview that is there."""

import os
from collections.abc import Callable
from importlib.util import find_spec

from msgspec import Struct
from msgspec.structs import replace

from interview import languages, launchers
from interview.assistant.relay import Relay
from interview.client import handover, notifying
from interview.client.connection import HEADERS, Server
from interview.client.presenter import plan_for
from interview.client.session import Session
from interview.forms.loading import Questionnaire, Validate
from interview.runtime.state import Role
from interview.server.protocol import Asking, Attach
from interview.store.interviews import check_id
from interview.store.record import Attempt
from interview.system import console
from interview.system.errors import UsageError
from interview.system.logs import log
from interview.system.settings import Settings
from interview.system.text import one_line

MAX_KEY = 1000


class Options(Struct, frozen=True):
    """How the one who asks differs from a program that prints the notice and blocks."""

    role: Role = "receiver"
    key: str | None = None
    quiet: bool = False
    """The caller passes the URL on itself, so no notice goes to stderr."""
    hosted: bool = False
    """A model asks through a host."""
    collects_later: bool = False
    """The agent will ask for the result by its id."""
    is_detached: bool = False
    """This process is about to leave the interview open."""
    wants_answers: bool = False
    relay: Relay | None = None
    """The assistant's models, in place of those in the settings."""


def ask(questionnaire: Questionnaire, settings: Settings, options: Options = Options()) -> Session:  # noqa: B008
    """Open a new interview, or find the one that has the key."""
    check_key(options.key)
    asking, staged = handover.asking_of(questionnaire, key=options.key, hosted=options.hosted)
    id = os.urandom(4).hex()
    return _open(
        Server.for_new(),
        id,
        settings,
        replace(options, wants_answers=options.wants_answers or bool(questionnaire.validate)),
        asking,
        lambda root: handover.stage(root, id, staged, HEADERS),
        questionnaire.validate,
    )


def resume(id: str, settings: Settings, options: Options) -> Session:
    """Ask an unfinished interview again, at the same address, so that a page which is open goes on."""
    return _open(Server.of(id), check_id(id), settings, options)


def join(id: str, settings: Settings, role: Role, plan: launchers.Plan | None = None) -> Session:
    """Attach to any interview, which may have ended. This caller can then launch, and call the assistant."""
    relay = _library(settings) if settings.model and find_spec("any_llm") else None
    session = Session(Server.of(id), settings, plan or plan_for(settings), relay=relay)
    request = Attach(id=check_id(id), caller=os.urandom(8).hex(), role=role)
    session.open(request, may_detach=not settings.unattended)
    session.follow()
    return session


def check_key(key: object) -> None:
    """Raises `UsageError` unless it is None or can be a key."""
    if key is not None and not (
        isinstance(key, str) and key.strip() and key.isprintable() and len(key) <= MAX_KEY
    ):
        raise UsageError(
            f"The key is {one_line(repr(key))[:80]}, but must be one line of 1 to {MAX_KEY} characters."
        )


def _open(
    server: Server,
    id: str,
    settings: Settings,
    options: Options,
    asking: Asking | None = None,
    prepare: Callable[[str], object] = bool,
    validate: Validate | None = None,
) -> Session:
    uses_picker = settings.launcher == "terminal" and not settings.unattended
    if uses_picker:
        from interview import terminal

        terminal.check()
    plan, relay = plan_for(settings), options.relay or _library(settings)
    attempt = Attempt(
        handover.preferences_of(settings),
        "picker" if uses_picker else "screen" if plan.local else "elsewhere" if plan.launchers else "nothing",
        prefers_inbox=settings.launcher in ("auto", "none"),
        collects_later=options.collects_later,
        is_detached=options.is_detached,
        models=tuple(relay.names) if relay else (),
    )
    if options.is_detached and not launchers.outlives_caller(plan):
        plan = replace(plan, launchers=())  # That is for a helper.
    can_add_flags = not (options.hosted or options.collects_later)
    session = Session(server, settings, plan, can_add_flags=can_add_flags, validate=validate, relay=relay)
    request = Attach(
        id=id,
        caller=os.urandom(8).hex(),
        role=options.role,
        wants_answers=options.wants_answers,
        attempt=attempt,
        asking=asking,
    )
    with handover.proving_access(settings, id):
        # With nobody there, as in CI, no process is to be left behind.
        session.open(request, prepare, may_detach=not settings.unattended)
    session.owns_interview = not (session.status.has_key or options.is_detached)
    if settings.unattended:
        log.info(f"Interview {session.id} was not shown, since the setting `unattended` is on.")
    elif session.status.is_open and not options.quiet:
        log.info(session.presenter.notice())
        if attempt.opens in ("nothing", "picker") and settings.notify:
            console.ring()
    if uses_picker and session.status.is_open:
        session.start_picker()
    session.follow()
    if session.status.is_open:
        _notify(session, settings)
    return session


def _notify(session: Session, settings: Settings) -> None:
    status = session.status
    if settings.notify_command:
        notifying.run_command(settings.notify_command, status)
    if settings.notify and (status.wants_screen or status.stage == "inbox"):
        t = languages.choose([settings.language, *languages.locale_languages()])
        body = ": ".join(filter(None, [status.asker, status.title]))
        launchers.notify(t("notice.queued" if status.is_queued else "notice.open"), body)


def _library(settings: Settings) -> Relay | None:
    if not settings.model:
        return None
    if find_spec("any_llm") is None:
        log.warning(
            "A model is set, but the assistant isn't installed. `interview doctor` says how to add it."
        )
        return None
    from interview.assistant.library import LibraryRelay

    return LibraryRelay(settings.model, settings.base_url)
