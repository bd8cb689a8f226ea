"""The caller's hold on an interview."""

import math
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

from interview.api import addresses
from interview.api.runner import Runner
from interview.languages import Translator
from interview.model.evaluation import as_reported
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.model.response import Summary
from interview.system.errors import InterviewError

POLL = 0.25


class Handle:
    """An interview that has been started. `await handle` gives its `Outcome`."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.id: str = runner.setup.record.id
        self.url: str = addresses.url_of(runner.setup.record)

    def cancel(self) -> None:
        """End the interview as `aborted`, unless it has ended."""
        self._runner.abort()

    def wait(self, timeout: float | None = None) -> Outcome | None:
        """The outcome, or None if the form is still open after `timeout` seconds. That ends nothing."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while True:
            # Once the form isn't open any more, only the tidying up is left to wait for.
            left = math.inf if self._runner.setup.channel.state.ending else deadline - time.monotonic()
            with suppress(TimeoutError):  # In slices, since on Windows a wait doesn't notice Ctrl+C.
                return self._runner.done.result(max(0, min(POLL, left)))
            if left <= 0:
                return None

    def __await__(self) -> Generator[Any, None, Outcome]:
        import asyncio

        return asyncio.wrap_future(self._runner.done).__await__()

    def __repr__(self) -> str:
        ending = self._runner.setup.channel.state.ending
        return f"<Handle {self.id} {ending.status if ending else 'open'}>"


class HostHandle(Handle):
    """A handle with what the commands and the hosts need too. It isn't public."""

    def public(self) -> Handle:
        """The same interview, with only the documented names."""
        return Handle(self._runner)

    @property
    def title(self) -> str:
        """One line."""
        return self._runner.setup.record.title

    @property
    def form(self) -> Form:
        """What is asked."""
        return self._runner.setup.form

    @property
    def folder(self) -> Path | None:
        """Where it is stored, or None if it lives in memory."""
        store = self._runner.setup.store
        return store.path if store.exists() else None

    @property
    def is_open(self) -> bool:
        """Whether it can still be answered."""
        return self._runner.setup.channel.state.ending is None and not self.is_done

    @property
    def was_visited(self) -> bool:
        """Whether its page has been served."""
        return self._runner.setup.channel.state.visits > 0

    @property
    def is_done(self) -> bool:
        """Whether `wait` would return at once."""
        return self._runner.done.done()

    @property
    def has_stored_result(self) -> bool:
        """Whether its result can be had by its id."""
        with suppress(InterviewError):
            return self._runner.setup.store.result() is not None
        return False

    @property
    def only_url(self) -> bool:
        """Whether it is clear that nothing opens, so that only the URL leads to the form."""
        setup = self._runner.setup
        return self.is_unseen or setup.settings.launcher == "none"

    @property
    def is_unseen(self) -> bool:
        """Whether nothing opens, and it isn't left to an open inbox either."""
        return self._runner.setup.channel.state.launcher == "none"

    def notice(self) -> str:
        """The URL, with what the person needs to reach it."""
        return self._runner.launcher.notice()

    def details(self) -> str:
        """For `--verbose`: the choice of launcher, the folder and the repairs."""
        setup = self._runner.setup
        lines = [f"Launcher: {self._runner.launcher.plan.reason}", f"Files: {setup.store.path}"]
        return "\n".join([*lines, *(f"Repair: {repair}" for repair in setup.record.repairs)])

    def wait_for_launcher(self, timeout: float) -> None:
        """Wait until what was launched has opened or failed."""
        self._runner.launcher.wait(timeout)

    def finish(self, interrupted: Callable[[], object]) -> Outcome:
        """Wait for the end, and bring it about once `interrupted()` is true."""
        while (outcome := self.wait(POLL)) is None:
            if interrupted():
                self.cancel()
        return outcome

    def when_done(self, callback: Callable[[], object]) -> None:
        """Call back once it is done, in any thread."""
        self._runner.done.add_done_callback(lambda _: callback())

    def summaries(self) -> dict[str, Summary]:
        """Once it is done: each answer in English words, by question id."""
        answers = as_reported(self.form, self._runner.final_draft)
        return {a.original.id: a.summary(Translator("en")) for a in answers if a.question.takes_answer}
