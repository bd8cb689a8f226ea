"""Which open interview a token or a frame's key belongs to, and its port."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from interview.runtime.access import frame_key
from interview.store.files import UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.queue import entry_names
from interview.store.state_folder import state_folders
from interview.web.guard import is_same


@dataclass
class Upstream:
    """An interview's own server."""

    store: InterviewStore
    token: str
    frame_key: str
    port: int = 0

    def locate(self) -> bool:
        """Find its port, which a resume may have changed. False once any program might be listening there."""
        with suppress(UnreadableError):
            if self.store.lock.is_held() and not self.store.has_result():
                self.port = self.store.record().port
                return True
        return False


class Upstreams:
    """The open interviews. The one that is wanted is checked again at every request."""

    def __init__(self) -> None:
        self._known: dict[str, Upstream] = {}

    def by_token(self, given: str) -> Upstream | None:
        """The open interview with this token, which the rounds of a thread share."""
        return self._find(lambda upstream: is_same(given, upstream.token))

    def by_frame_key(self, given: str) -> Upstream | None:
        """The open interview whose HTML frames have this key."""
        return self._find(lambda upstream: is_same(given, upstream.frame_key))

    def _find(self, matches: Callable[[Upstream], bool]) -> Upstream | None:
        def look() -> Upstream | None:
            return next((each for each in self._known.values() if matches(each) and each.locate()), None)

        if found := look():
            return found
        self._read()
        return look()

    def _read(self) -> None:
        known = {}
        for home in state_folders():
            for id in entry_names(home).values():
                with suppress(UnreadableError):
                    known[id] = self._known.get(id) or _upstream(InterviewStore(home, id))
        self._known = known


def _upstream(store: InterviewStore) -> Upstream:
    token = store.record().token
    return Upstream(store, token, frame_key(token))
