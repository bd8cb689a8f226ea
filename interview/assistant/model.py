"""How a call to a language model is asked for, and how it can fail."""

from typing import Literal

from interview.system.errors import InterviewError

Depth = Literal["quick", "standard", "deep"]
"""How much thought a reply deserves. The prompt says so already; a model may also reason more or less."""
Failure = Literal["key", "rate", "unreachable", "silent", "cut", "empty", "unreadable", "other"]
"""A missing or refused key, a rate limit, no connection, no reply in time, a reply that broke off,
an empty one, one with no options in it, or anything else."""


class ModelError(InterviewError):
    """A call that failed. The person sees `detail`, so it must hold no key."""

    def __init__(self, kind: Failure, detail: str = "") -> None:
        super().__init__(detail or kind)
        self.kind: Failure = kind
        self.detail = detail
