"""A round that is only for a page which waits for it, served by a process that outlives the caller."""

import pickle
import sys
from pathlib import Path

from msgspec.structs import replace

from interview.api.starting import Options, begin
from interview.forms.loading import Questionnaire
from interview.runtime import rounds
from interview.runtime.caller import Caller
from interview.store import cleanup, files
from interview.store.interviews import InterviewStore
from interview.store.project import project_folder
from interview.system import processes
from interview.system.settings import Settings

PAGE_TIMEOUT = rounds.REMOTE_INTERVAL + rounds.POLL_MARGIN
"""Seconds after which a page that hasn't come must have been closed."""


def offer(questionnaire: Questionnaire, settings: Settings) -> None:
    """Start the process, unless no page waits in the form's thread. `interview wait` gets the result."""
    with rounds.joining(questionnaire.form, project_folder()) as place:
        if not place.launch_delay:
            return
    child = processes.start_module(__name__, stdin=processes.PIPE)
    child.send(pickle.dumps((questionnaire, settings)))
    child.close_stdin()


def serve(questionnaire: Questionnaire, settings: Settings) -> None:
    """Ask without opening or announcing anything. A round that no page came for leaves no files."""
    silent = replace(settings, launcher="none", notify=False, notify_command=())
    caller = Caller(is_waiting=lambda: False, collects_later=True)
    handle = begin(questionnaire, silent, Options(caller, quiet=True))
    handle.wait(PAGE_TIMEOUT)
    outcome = handle.finish(lambda: not handle.was_visited)
    if not handle.was_visited and handle.folder:
        if outcome.recovery:
            files.remove(Path(outcome.recovery))
        cleanup.erase(InterviewStore.find(handle.id))


if __name__ == "__main__":
    serve(*pickle.load(sys.stdin.buffer))
