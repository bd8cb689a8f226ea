"""A form for an AI agent to ask a person questions."""

from importlib import import_module
from typing import TYPE_CHECKING

from interview.system.errors import InterviewError, QuestionsError

__all__ = [
    "Answers",
    "Handle",
    "InterviewError",
    "Outcome",
    "QuestionsError",
    "ask",
    "ask_async",
    "check",
    "confirm",
    "interview",
    "interview_async",
    "start",
    "tell",
    "wait",
]

if TYPE_CHECKING:
    from interview import testing as testing
    from interview import tools as tools
    from interview.api.asking import (
        Answers,
        Handle,
        Outcome,
        ask,
        ask_async,
        check,
        confirm,
        interview,
        interview_async,
        start,
        tell,
        wait,
    )
else:

    def __getattr__(name: str) -> object:
        # On first use, so that child processes which need one small module don't pay for the rest.
        if name in __all__:
            return getattr(import_module("interview.api.asking"), name)
        if name in ("testing", "tools"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
