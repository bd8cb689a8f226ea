"""How a link fails."""


class LinkError(Exception):
    """The message says why, for the person."""


class ClosedError(LinkError):
    """The other end has let go of a request, or of the whole connection."""

    def __init__(self) -> None:
        super().__init__("The connection was closed.")


class JunkError(LinkError):
    """The other end doesn't keep to the protocol, or to its limits."""

    def __init__(self) -> None:
        super().__init__("It sent what can't be read. Its agent-interview may be a later version than this.")
