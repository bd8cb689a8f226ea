"""`--async`: a child process serves the interview, and the command returns."""

import pickle
import sys
from typing import Any

import msgspec

from interview.api import hosting
from interview.api.hosting import Caller, Options, Questionnaire
from interview.api.stored import still_open
from interview.cli.output import catch_signals
from interview.system import logs, processes
from interview.system.console import write
from interview.system.errors import InterviewError, UsageError
from interview.system.logs import log
from interview.system.settings import Settings

LAUNCHER_TIMEOUT = 2
"""How long the command waits to hear of a launcher's failure. `interview wait` tells of a later one."""


class _Reply(msgspec.Struct):
    messages: list[str]
    result: dict[str, Any] | None = None
    error: str | None = None
    is_usage_error: bool = False


def detach(subject: Questionnaire | str, settings: Settings, *, verbose: bool) -> dict[str, Any]:
    """Ask a form or resume an id in a process of its own, and return the `open` result."""
    if settings.launcher == "terminal":
        raise UsageError("--async gives the terminal back, so it can't be used with the terminal launcher.")
    child = processes.start_module(__name__, stdin=processes.PIPE, stdout=processes.PIPE)
    child.send(pickle.dumps((subject, settings, verbose)))
    child.close_stdin()
    assert child.stdout
    with child.stdout:
        line = child.stdout.readline()
    if not line:
        raise InterviewError("The interview's process failed to start. Run it without --async to see why.")
    reply = msgspec.json.decode(line, type=_Reply)
    for message in reply.messages:
        log.info(message)
    if reply.result is None:
        raise (UsageError if reply.is_usage_error else InterviewError)(reply.error)
    return reply.result


def _serve() -> None:
    subject, settings, verbose = pickle.load(sys.stdin.buffer)
    signals, handle = catch_signals(), None
    options = Options(Caller(is_waiting=lambda: False, collects_later=True))
    with logs.captured() as messages:
        reply = _Reply(messages)
        try:
            start = hosting.resume if isinstance(subject, str) else hosting.begin
            handle = start(subject, settings, options)
            if handle.folder is None:
                handle.cancel()
                raise UsageError(
                    "--async needs a folder for the result. Leave it out, or set INTERVIEW_HOME."
                )
            if verbose:
                log.info(handle.details())
            handle.wait_for_launcher(LAUNCHER_TIMEOUT)
            reply.result = still_open(handle.id, handle.url)
        except InterviewError as error:
            reply.error, reply.is_usage_error = str(error), isinstance(error, UsageError)
    # If the command was interrupted meanwhile, nobody has the id by which to collect the result.
    is_unheard = write(sys.stdout, msgspec.json.encode(reply).decode()) is not None
    if handle:
        handle.finish(lambda: signals or is_unheard)


if __name__ == "__main__":
    _serve()
