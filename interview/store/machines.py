"""The joined machines and their commands.

They are kept beside the settings, which can name commands too. A sandbox may be let into the state folder.
"""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from interview.store import files
from interview.store.addresses import MACHINE_NAME
from interview.store.files import Stored
from interview.system.errors import UsageError
from interview.system.settings import settings_file


class Joined(Stored, frozen=True):
    """One machine."""

    command: Annotated[tuple[str, ...], Meta(min_length=1)]


def names() -> list[str]:
    """In order."""
    found = (name.removesuffix(".json") for name in files.names(_folder()) if name.endswith(".json"))
    return [name for name in found if re.match(MACHINE_NAME, name)]


def read(name: str) -> Joined | None:
    """None if it isn't joined."""
    return files.read(_file(name), Joined)


def write(name: str, joined: Joined) -> None:
    """Raises `OSError`."""
    file = _file(name)
    files.make_folder(file.parent)
    files.write(file, joined)


def remove(name: str) -> None:
    """Raises `OSError`."""
    _file(name).unlink()


def _folder() -> Path:
    return settings_file().with_name("machines")


def _file(name: str) -> Path:
    if not re.match(MACHINE_NAME, name):
        raise UsageError(
            f"{name!r} can't name a machine. Use up to 64 letters, digits and _ . @ -, as in devbox. "
            "Any other address goes in a command: interview join NAME -- ssh ADDRESS interview bridge"
        )
    return _folder() / f"{name}.json"
