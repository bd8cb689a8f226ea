"""An interview with nobody there. It is stored like any other, so somebody can resume it later."""

import socket
from contextlib import suppress

from msgspec.structs import replace

from interview import launchers
from interview.api.handle import HostHandle
from interview.api.launching import Launcher
from interview.api.runner import Runner
from interview.model.draft import Draft
from interview.model.form import Form
from interview.model.report import Ending
from interview.runtime.caller import Caller
from interview.runtime.channel import Channel
from interview.runtime.ending import conclude
from interview.runtime.setup import Setup
from interview.runtime.state import initial
from interview.store.cleanup import clean
from interview.store.interviews import InterviewStore, Record
from interview.store.queue import Queue, QueueEntry
from interview.system.logs import log
from interview.system.settings import Settings


def end_at_once(
    store: InterviewStore,
    record: Record,
    form: Form,
    draft: Draft,
    settings: Settings,
    listener: socket.socket,
) -> HostHandle:
    """A handle that is done. Nothing is served, launched, queued or notified."""
    ending = Ending("timeout", unattended=True)
    state = replace(initial(QueueEntry.of(record, form.asker, screen=False), "none", 0), ending=ending)
    setup = Setup(store, record, form, draft, settings, Caller(), Queue(store.home), Channel(state), False)
    launcher = Launcher(setup, launchers.Plan((), "The setting `unattended` is on."), can_add_flags=False)
    runner = Runner(setup, launcher, listener, None)
    listener.close()
    positions = {question.id: position for position, question in enumerate(form.questions)}
    with suppress(OSError):  # The recovery file has the draft too.
        for id, item in draft.items():
            store.write_item(positions.get(id, -1), id, item)
    runner.done.set_result(conclude(store, record, form, draft, ending)[0])
    store.lock.release()
    log.info(f"Interview {record.id} was not shown, since the setting `unattended` is on.")
    clean(store.home, settings.recovery_dir, settings.keep_days, settings.history_days)
    return HostHandle(runner)
