"""The files that no form may name, since an error or a result may quote what was read."""

import os
from contextlib import suppress
from pathlib import Path

from interview.system.errors import QuestionsError
from interview.system.settings import state_folder


def refuse_private(path: Path, name: str) -> None:
    """Raises `QuestionsError` for the inbox's keys, a server's, and the answer to a `secret`."""
    state, real = state_folder(), Path(os.path.realpath(path))
    answers = state / "interviews" / real.parent.parent.name / "secrets"
    # By identity, since a disk may know one folder in any case.
    for folder in (state / "inbox", state / "servers" / real.parent.name, answers):
        with suppress(OSError):
            if folder.samefile(real.parent):
                raise QuestionsError(f"{name} holds a secret, so no form can read it.")
