"""Starting an interview: its port, its folder and its place in the queue, before anything opens."""

import os
import socket
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from interview.api import addresses, launching
from interview.api.handle import HostHandle
from interview.api.runner import Runner
from interview.forms.loading import Questionnaire
from interview.model.draft import Draft
from interview.model.form import Form
from interview.runtime import clock, events, rounds
from interview.runtime.access import new_secret
from interview.runtime.caller import Caller
from interview.runtime.channel import Channel
from interview.runtime.setup import Setup
from interview.runtime.state import HANDOVER_TIMEOUT, initial, step
from interview.store.interviews import InterviewStore, Record
from interview.store.project import branch_of, project_folder
from interview.store.queue import Queue, QueueEntry
from interview.store.state_folder import state_folders
from interview.system import console
from interview.system.errors import UsageError
from interview.system.logs import log
from interview.system.settings import Settings, state_folder
from interview.system.text import one_line, well_formed

if TYPE_CHECKING:
    from interview.assistant.model import Model


class Options(Struct, frozen=True):
    """How the one who asks differs from a program that prints the notice and blocks."""

    caller: Caller = Caller()
    quiet: bool = False
    """The caller passes the URL on itself, so no notice goes to stderr."""
    hosted: bool = False
    """A model asks through a host."""
    model: "Model | None" = None
    """The assistant's model, in place of the one in the settings."""


def begin(questionnaire: Questionnaire, settings: Settings, options: Options = Options()) -> HostHandle:  # noqa: B008
    """Start a new interview."""
    form = questionnaire.form
    _check(settings)
    with ExitStack() as undo:
        with rounds.joining(form, project_folder()) as place:
            listener = undo.enter_context(addresses.listen(settings.port or place.port))
            record = _new_record(
                questionnaire, settings, listener.getsockname()[1], place, hosted=options.hosted
            )
            store = _new_store(record, form)
            undo.callback(store.lock.release)
            place.register(record.id)
        form, draft = _keep_images(store, form), _import_draft(store, questionnaire)
        delay = place.launch_delay if record.port == place.port else 0
        handle = _run(store, record, form, draft, settings, options, listener, settings.port, delay)
        undo.pop_all()
    return handle


def resume(id: str, settings: Settings, options: Options) -> HostHandle:
    """Ask an unfinished interview again, on its port and with its token, so an open tab comes back."""
    store = InterviewStore.find(id)
    _check(settings)
    with ExitStack() as undo:
        if not store.lock.acquire(timeout=0.5):
            raise UsageError(f"Interview {id} is still open. `interview open {id}` shows it.")
        undo.callback(store.lock.release)
        if (result := store.result()) and result.status == "completed":
            raise UsageError(f"Interview {id} is completed. `interview wait {id}` prints its result.")
        if other := store.successor():
            raise UsageError(
                f"Interview {id} was finished as {other}. `interview wait {other}` prints its result."
            )
        record, form = store.record(), store.form()
        draft, wanted = store.draft(form), settings.port or record.port
        listener = undo.enter_context(addresses.listen(wanted))
        port = listener.getsockname()[1]
        token = new_secret() if rounds.is_token_taken(record, form) else record.token
        record = replace(record, port=port, token=token, url=addresses.form_url(settings, port, token))
        try:
            store.write_record(record)
        except OSError as error:
            log.warning(f"{store.path} can't be written ({error.strerror}). The form still works.")
        store.forget_result()
        delay = HANDOVER_TIMEOUT  # Its tab may still be open.
        handle = _run(store, record, form, draft, settings, options, listener, wanted, delay, resumed=True)
        undo.pop_all()
    return handle


def _run(
    store: InterviewStore,
    record: Record,
    form: Form,
    draft: Draft,
    settings: Settings,
    options: Options,
    listener: socket.socket,
    wanted_port: int,
    launch_delay: float,
    *,
    resumed: bool = False,
) -> HostHandle:
    """Take the first step here, so that the launcher starts while the web stack is imported."""
    if settings.unattended:
        from interview.api.unattended import end_at_once

        return end_at_once(store, record, form, draft, settings, listener)
    plan, queue = launching.plan_for_new(settings), Queue(store.home)
    state = initial(
        QueueEntry.of(record, form.asker, screen=plan.local),
        launching.first_state(settings, plan),
        settings.timeout,
        launch_delay=launch_delay,
    )
    state, effects = step(state, events.QueueRead(state.entry, queue.exchange(state.entry)), clock.now())
    setup = Setup(store, record, form, draft, settings, options.caller, queue, Channel(state), resumed)
    launcher = launching.Launcher(
        setup, plan, can_add_flags=not (options.hosted or options.caller.collects_later)
    )
    if events.Launch() in effects:
        launcher.launch()
    if plan.in_inbox:
        launcher.watch_inbox()
    if wanted_port not in (0, record.port):
        log.warning(f"Port {wanted_port} is taken, so the form is on port {record.port}.")
    if not options.quiet:
        log.info(launcher.notice())
        if not plan.launchers and settings.notify:
            console.ring()
    runner = Runner(setup, launcher, listener, options.model)
    runner.start()
    return HostHandle(runner)


def _check(settings: Settings) -> None:
    """Refuse now what would otherwise fail once the person has answered."""
    for folder in map(str, filter(None, (state_folder(), settings.recovery_dir, settings.snapshot_dir))):
        if well_formed(folder) != folder:
            raise UsageError(
                f"The name of the folder {well_formed(folder)} isn't valid in this locale's encoding, so "
                "a result couldn't give its paths. Choose another folder, or a UTF-8 locale."
            )
    if settings.launcher == "terminal" and not settings.unattended:
        from interview import terminal

        terminal.check()


def _new_record(
    questionnaire: Questionnaire, settings: Settings, port: int, place: rounds.NextRound, *, hosted: bool
) -> Record:
    form, token = questionnaire.form, place.token_on(port) or new_secret()
    title = one_line((form.title or form.questions[0].heading)[:400])
    return Record(
        id=os.urandom(4).hex(),
        token=token,
        port=port,
        url=addresses.form_url(settings, port, token),
        title=title if len(title) <= 100 else f"{title[:99]}…",
        project=project_folder(),
        branch=branch_of(Path()),
        created=time.time(),
        recovery_dir=settings.recovery_dir,
        repairs=questionnaire.repairs,
        hosted=hosted,
        round=place.number,
        earlier=place.earlier,
        continues=questionnaire.continues,
        approval=questionnaire.approval,
    )


def _new_store(record: Record, form: Form) -> InterviewStore:
    """In the first state folder that can be written. With none, the interview lives in memory."""
    failure = None
    for home in state_folders(create=True):
        store = InterviewStore(home, record.id)
        try:
            store.create(record, form)
        except OSError as error:
            from interview.store.cleanup import erase

            store.lock.release()
            erase(store)
            failure = failure or f"{home.root} can't be written ({error.strerror})"
        else:
            if failure:
                log.warning(
                    f"{failure}, so this interview is kept in {home.root}, which may not outlast a restart."
                )
            return store
    log.warning(f"{failure}, so this interview is kept in memory: no draft, uploads or result can be saved.")
    return store


def _keep_images(store: InterviewStore, form: Form) -> Form:
    if not (any(question.keeps_images and question.media for question in form.questions) and store.exists()):
        return form
    from interview.store import kept_images

    return kept_images.keep(store, form)


def _import_draft(store: InterviewStore, questionnaire: Questionnaire) -> Draft:
    """Before the call returns, since the caller may then delete what it passed."""
    if not questionnaire.draft:
        return {}
    from interview.store.uploads import Uploads

    return Uploads(store.uploads).copy_all(questionnaire.draft)
