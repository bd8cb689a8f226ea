"""What `interview doctor` needs to know of the layers below."""

import os
from pathlib import Path
from typing import NamedTuple

from interview import launchers
from interview.store.state_folder import state_folders
from interview.system.settings import Settings


class Folders(NamedTuple):
    """Where interviews are kept."""

    state: Path
    is_writable: bool
    recovery: Path
    snapshots: Path


def folders(settings: Settings) -> Folders:
    """The folders in force. None of them is made."""
    home = next(state_folders())
    existing = next(folder for folder in (home.root, *home.root.parents) if os.path.exists(folder))  # noqa: PTH110
    recovery, snapshots = settings.recovery_dir or home.recovery, settings.snapshot_dir or home.snapshots
    return Folders(home.root, os.access(existing, os.W_OK), Path(recovery), Path(snapshots))


def launcher_choice(settings: Settings) -> str:
    """The launchers that would be tried, in order, and why."""
    if settings.launcher == "terminal":
        return "terminal. The settings name it."
    plan = launchers.plan(settings.launcher, settings.browser)
    return f"{', then '.join(plan.launchers) or 'none'}. {plan.reason}"


def launcher_details(settings: Settings) -> list[str]:
    """A line for each launcher: what was found, or what is missing."""
    return launchers.diagnose(settings.browser)
