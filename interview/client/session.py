"""A caller's time with one interview: it follows the status, does the jobs, and takes the outcome."""

import atexit
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from interview.assistant.relay import Message, Relay
from interview.client import attachments
from interview.client.connection import Server, Subscription
from interview.client.presenter import Presenter
from interview.forms.loading import Validate
from interview.launchers import Plan
from interview.model.answer import AnyAnswer
from interview.model.evaluation import as_reported
from interview.model.form import Watch
from interview.model.outcome import Outcome
from interview.model.report import with_stale
from interview.question_types import answerable, decode_form, decode_item
from interview.server.protocol import Attach, Status
from interview.system.errors import InterviewError, UsageError
from interview.system.logs import log
from interview.system.settings import Settings

POLL = 0.25
HEARTBEAT = 0.5
"""Seconds between two signs that a job goes on."""
ABORT_TIMEOUT = 15

_sessions: set["Session"] = set()


class StoppedError(InterviewError):
    """`interview stop` has ended the server. The interview is still open, for the next to take up."""


class Session:
    """`done` has the outcome once the server's future has, and the terminal and any viewer are tidied up."""

    status: Status
    """The latest."""

    def __init__(
        self,
        server: Server,
        settings: Settings,
        plan: Plan,
        *,
        can_add_flags: bool = False,
        validate: Validate | None = None,
        relay: Relay | None = None,
    ) -> None:
        self.server = server
        self.presenter = Presenter(server, settings, plan, lambda: self.status, can_add_flags=can_add_flags)
        self.done: Future[Outcome] = Future()
        self.done.set_running_or_notify_cancel()  # So that one who gives up waiting can't cancel it for all.
        self.owns_interview = False
        """Whether the interview is to end when this process does, or is interrupted."""
        self.answers: dict[str, AnyAnswer] = {}
        """Once it is done, if it asked for them: what the outcome was made of, by question id."""
        self.awaits_round = False
        """Once it is done: whether a page stays for the thread's next round."""
        self._is_shown = False
        self._validate, self._relay = validate, relay
        self._subscription = Subscription(server, "attach")
        self._threads: list[threading.Thread] = []
        self._failure: Exception | None = None
        self._has_left = False

    def open(
        self, request: Attach, prepare: Callable[[str], object] = bool, *, may_detach: bool = True
    ) -> None:
        """Attach, and learn the status. `follow` has to come next. Raises `InterviewError`."""
        models = tuple(self._relay.names) if self._relay else ()
        can_launch = bool(self.presenter.plan.launchers)
        request = replace(request, can_launch=can_launch, validates=bool(self._validate), models=models)
        self._messages = self._subscription.open(request, prepare, may_detach=may_detach)
        try:
            self._take(next(self._messages))
        except InterviewError:
            self._subscription.close()
            raise
        self._request = replace(request, id=self.status.id, attempt=None, asking=None)

    def follow(self) -> None:
        """From now on, take the server's messages in a thread."""
        _sessions.add(self)
        if self._relay:
            self._relay.deliver = self._send
        threading.Thread(target=self._run, name="interview", daemon=True).start()

    @property
    def id(self) -> str:
        """With a key, that may be an earlier call's."""
        return self.status.id

    def wait(self, timeout: float | None = None) -> Outcome | None:
        """The outcome, or None if the form is still open after `timeout` seconds. That ends nothing."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while True:
            # Once the form isn't open any more, only the tidying up is left to wait for.
            left = deadline - time.monotonic() if self.status.is_open else math.inf
            with suppress(TimeoutError):  # In slices, since on Windows a wait doesn't notice Ctrl+C.
                return self.done.result(max(0, min(POLL, left)))
            if left <= 0:
                return None

    def finish(self, interrupted: Callable[[], object], timeout: float | None = None) -> Outcome | None:
        """Wait for the end, or `release` it at `timeout` or once `interrupted()`. None if it stays open."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while (outcome := self.wait(min(POLL, deadline - time.monotonic()))) is None:
            if interrupted() or time.monotonic() >= deadline:
                self.release()
                return None if self._has_left and self.done.exception() else self.wait()
        return outcome

    def abort(self) -> None:
        """End the interview as `aborted` unless it has ended, and wait until it is tidied up."""
        if not self.done.done():
            try:
                self.server.request("POST", f"interviews/{self.id}/abort")
                self.done.exception(ABORT_TIMEOUT)
            except (
                InterviewError,
                TimeoutError,
                RuntimeError,
            ):  # The last, if Python is too far into its exit.
                self.leave()

    def leave(self) -> None:
        """Detach, and leave the interview as it is."""
        if not self.done.done():
            self._has_left = True
            self._subscription.close()
            with suppress(TimeoutError):
                self.done.exception(ABORT_TIMEOUT)

    def release(self) -> None:
        """The caller is going: abort the interview if it is this caller's alone, and otherwise leave it."""
        self.abort() if self.owns_interview else self.leave()

    def start_picker(self) -> None:
        """Take the terminal, as soon as no other picker has it."""

        def pick() -> None:
            try:
                self.presenter.pick()
            except Exception as error:
                self._failure = error
            # A terminal that has gone ends nothing: the URL still works.
            with suppress(InterviewError):
                if self.status.is_open and not self._has_left:
                    self.server.request(
                        "POST", f"interviews/{self.id}/{'abort' if self._failure else 'picker-gone'}"
                    )

        self._in_thread(pick, is_awaited=True)

    def _run(self) -> None:
        try:
            try:
                outcome = self._until_result(self._subscription.follow(self._messages, self._request))
            finally:
                self._tidy_up()
            if self._failure and outcome.status == "aborted":
                raise self._failure
        except InterviewError as error:
            self.done.set_exception(error)
        except Exception as error:
            failure = InterviewError(f"The interview failed: {error!r}")
            failure.__cause__ = error
            self.done.set_exception(failure)
        else:
            self.done.set_result(outcome)

    def _until_result(self, messages: Iterator[Message]) -> Outcome:
        for message in messages:
            if message["type"] == "result":
                self.status = replace(self.status, is_open=False)
                self._is_shown, self.awaits_round = (
                    message.get("is_shown", False),
                    message.get("awaits_round", False),
                )
                self.answers = _answers_in(message["answers"]) if message.get("answers") else {}
                outcome = msgspec.convert(message["outcome"], Outcome)
                return self._checked(outcome, message["watches"]) if message.get("watches") else outcome
            self._take(message)
        raise InterviewError(f"This process no longer waits for interview {self.id}, which is still open.")

    def _checked(self, outcome: Outcome, watches: object) -> Outcome:
        """Only a caller may look at the disk. The server keeps the first one's finding, for all to get."""
        from interview.reader.disk.watching import has_changed

        by_id = msgspec.convert(watches, dict[str, list[Watch]])
        shown = (each["id"] for each in outcome.responses if each["how"] != "hidden")
        ids = [id for id in shown if any(map(has_changed, by_id[id]))]
        try:
            return msgspec.convert(self.server.request("POST", f"interviews/{self.id}/stale", ids), Outcome)
        except InterviewError:
            return with_stale(outcome, ids)

    def _take(self, message: Message) -> None:
        match message:
            case {"type": "status"}:
                self.status = msgspec.convert(message["status"], Status)
            case {"type": "warning"}:
                log.warning(message["text"])
            case {"type": "error"}:
                raise (UsageError if message.get("is_usage") else InterviewError)(message["text"])
            case {"type": "stopped"}:
                raise StoppedError(f"The server was stopped. `interview wait {self.id}` starts it again.")
            case {"type": "launch"}:
                self._do(message, self.presenter.launch)
            case {"type": "validate"} if validate := self._validate:
                self._do(message, lambda: validate(_answers_in(message)))
            case {"type": "attach", "question": question, "path": path, "language": language}:
                self._do(message, lambda: attachments.attach(self.status, question, path, language))
            case {"type": "call" | "stop"} if self._relay:
                self._relay.send(message)

    def _do(self, job: Message, work: Callable[[], object]) -> None:
        def show_life() -> None:
            while worker.is_alive():
                self._send({"job": job["job"]})
                worker.join(HEARTBEAT)

        worker = self._in_thread(
            lambda: self._send({"job": job["job"], "result": work()}), is_awaited=job["type"] == "launch"
        )
        self._in_thread(show_life, is_awaited=False)

    def _send(self, message: Message) -> None:
        with suppress(InterviewError):  # Whatever it was about has ended with that server.
            self.server.request(
                "POST", f"interviews/{self.id}/callers/{self._request.caller}", message, start=False
            )

    def _in_thread(self, work: Callable[[], object], *, is_awaited: bool) -> threading.Thread:
        thread = threading.Thread(target=work, name="interview-job", daemon=True)
        thread.start()
        self._threads += [thread] * is_awaited
        return thread

    def _tidy_up(self) -> None:
        _sessions.discard(self)
        self._subscription.close()
        self.presenter.finished.set()
        for thread in self._threads:
            thread.join(10)
        self.presenter.close(is_shown=self._is_shown or self.status.is_open)
        if self._relay:
            self._relay.close()


def _answers_in(message: dict[str, Any]) -> dict[str, AnyAnswer]:
    form = decode_form(message["form"])
    questions = answerable(form)
    draft = {id: decode_item(questions[id], item) for id, item in message["draft"].items()}
    return {each.original.id: each for each in as_reported(form, draft) if each.question.takes_answer}


@atexit.register
def release_all() -> None:
    """This process is ending. Each interview that was its alone gets a result and a recovery file."""
    for session in list(_sessions):
        session.release()


def _disown_in_child() -> None:
    """A forked child has none of the threads, and must not end the interviews."""
    for session in _sessions:
        session._subscription.disown()
    _sessions.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_in_child)
