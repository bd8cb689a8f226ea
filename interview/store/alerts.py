"""The alerts of this machine's inbox, one file each, and its Away switch.

The server writes them. Where none can be reached the caller does, and the next server takes them up.
"""

from collections.abc import Container, Iterator
from contextlib import suppress

from interview.model.alerts import Alert, Progress
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.state_folder import StateFolder


class _StoredAlert(Stored, frozen=True):
    alert: Alert


class AlertStore:
    """Its methods block."""

    def __init__(self, home: StateFolder) -> None:
        self._folder, self._away = home.server / "alerts", home.server / "away"

    def add(self, alert: Alert) -> None:
        """Raises `OSError`. A hook's alert only mirrors its terminal, so that doesn't wait for the disk."""
        path = files.make_folder(self._folder) / file_name(alert)
        files.write(path, _StoredAlert(alert), durable=alert.source is None)

    def remove(self, alert: Alert) -> None:
        """Delete it, if it is there."""
        files.remove(self._folder / file_name(alert))

    def read(self, *, but: Container[str] = (), prefix: str = "") -> Iterator[Alert]:
        """Those that can be read, `but` for the files of these names."""
        for name in files.names(self._folder):
            if name.startswith(prefix) and name not in but:
                with suppress(UnreadableError):
                    found = files.read(self._folder / name, _StoredAlert)
                    if found and file_name(found.alert) == name:
                        yield found.alert

    def remove_outdated(self, progress: Progress) -> None:
        """Delete the alerts that a host has gone past."""
        for alert in filter(progress.outdates, self.read(prefix=progress.source.session)):
            self.remove(alert)

    def is_away(self) -> bool:
        """Whether Away is on."""
        return self._away.name in files.names(self._away.parent)

    def set_away(self, is_on: bool) -> None:
        """Raises `OSError`."""
        if is_on:
            files.write(self._away, b"")
        else:
            self._away.unlink(missing_ok=True)


def file_name(alert: Alert) -> str:
    """It starts with the session, so that a hook reads only its own."""
    return f"{alert.source.session if alert.source else 'message'}-{alert.id}.json"
