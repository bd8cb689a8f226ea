"""Wiring an interview to its server on one event loop. Importing this is most of the time of a start."""

import asyncio
import threading
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from interview import languages, launchers
from interview.api.runner import Runner
from interview.model.outcome import Outcome
from interview.rendering.page import warm_up
from interview.runtime import lookup
from interview.runtime.interview import Interview
from interview.store import recovery
from interview.system.logs import log
from interview.system.settings import Settings
from interview.web.app import create_app
from interview.web.server import serving

if TYPE_CHECKING:
    from interview.assistant.model import Model

WAITING_REQUEST_DELAY = 0.02
"""By then a browser that was already waiting has been heard, and its page needs no warming up."""
CLEAN_UP_DELAY = 2.0
"""A look at every old interview would take turns with the first page for the interpreter."""


def serve(runner: Runner) -> Outcome:
    """Block until the interview has ended, and the pages have been told."""
    setup, ended = runner.setup, threading.Event()
    lookup.end_killed(setup.store.home)
    is_blank = not (setup.resumed or setup.draft)
    offer = recovery.find_offer(setup.store.home, setup.record, setup.form) if is_blank else None
    background = threading.Thread(
        target=_background, args=[runner, ended], name="interview-background", daemon=True
    )

    async def main(model: "Model | None") -> Outcome:
        interview = Interview(setup, offer, runner.launcher.launch)
        async with serving(
            create_app(interview, runner.launcher.access, model), runner.listener
        ) as connections:
            runner.connections = connections
            if interview.state.launcher == "picker":
                runner.launcher.start_picker()
            background.start()
            outcome = await interview.run()
            ended.set()
        runner.final_draft = {id: item.redacted() for id, item in interview.final_draft.items()}
        return outcome

    with ExitStack() as last:
        last.callback(ended.set)
        model = runner.model or _model_of(setup.settings, last)
        # On Windows the default loop logs each reset connection, and can close its listener on one.
        outcome = last.enter_context(asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)).run(main(model))
    background.join(0.2)
    return outcome


def _model_of(settings: Settings, last: ExitStack) -> "Model | None":
    if not settings.model:
        return None
    if find_spec("any_llm") is None:
        log.warning(
            "A model is set, but the assistant isn't installed. `interview doctor` says how to add it."
        )
        return None
    from interview.assistant.library import LibraryModel

    return last.enter_context(closing(LibraryModel(settings.model, settings.base_url)))


def _background(runner: Runner, ended: threading.Event) -> None:
    """What can wait until the form is being served: get the first page ready, notify, and clean up."""
    setup, in_inbox = runner.setup, runner.launcher.plan.in_inbox
    settings, state = setup.settings, setup.channel.state
    if settings.notify_command and not state.ending:
        from interview.api.notifying import run_command

        run_command(settings.notify_command, setup.record, setup.form.asker)
    if not ended.wait(WAITING_REQUEST_DELAY) and not setup.channel.state.visits:
        warm_up(setup.form, settings.theme)
    if settings.notify and (state.entry.screen or in_inbox):
        t = languages.choose([settings.language, *languages.locale_languages()])
        body = ": ".join(filter(None, [setup.form.asker, setup.record.title]))
        launchers.notify(t("notice.queued" if state.queued else "notice.open"), body)
    for path in (settings.theme.light_path, settings.theme.dark_path):
        if path and not Path(path).is_file():
            log.warning(f"The theme file {path} is missing, so the built-in theme is used.")
    ended.wait(CLEAN_UP_DELAY)
    from interview.store.cleanup import clean

    clean(setup.store.home, settings.recovery_dir, settings.keep_days, settings.history_days)
