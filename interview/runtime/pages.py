"""The pages that show an interview: which are there, which one edits, and whether the last has left."""

from collections.abc import Callable

RETURN_WITHIN = 15.0
"""How long after a goodbye a page may take to come back, as it does after a reload."""


class Connection:
    """A page's line to the interview. `viewer` is "window" in our own window."""

    def __init__(self, page: str, viewer: str) -> None:
        self.page = page
        self.viewer = viewer


class Pages:
    """A connection that only drops means nothing: laptops sleep, and tunnels break."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.connections: list[Connection] = []
        self.editor: str | None = None
        self.left_for: str | None = None
        """The id of the interview that the last page went to."""
        self._now = now
        self._known: set[str] = set()
        self._gone_at: float | None = None

    def connect(self, connection: Connection) -> bool:
        """Add a connection, and say whether its page is new. A new page takes over the editing."""
        new = connection.page not in self._known
        self._known.add(connection.page)
        self.connections.append(connection)
        self._gone_at = self.left_for = None
        if new or self.editor is None:
            self.editor = connection.page
        return new

    def drop(self, which: Callable[[Connection], bool]) -> None:
        """Forget some connections. If the editor was among them, the latest other page takes over."""
        self.connections = [connection for connection in self.connections if not which(connection)]
        if all(connection.page != self.editor for connection in self.connections):
            self.editor = self.connections[-1].page if self.connections else None

    def goodbye(self, page: str, to: str | None) -> None:
        """A page is going away, perhaps `to` another interview."""
        self.drop(lambda connection: connection.page == page)
        if not self.connections:
            self.left_for = to
            self._gone_at = None if to else self._now() + RETURN_WITHIN

    def abandoned(self) -> bool:
        """Whether the last page said goodbye, and none came back."""
        return self._gone_at is not None and self._now() >= self._gone_at
