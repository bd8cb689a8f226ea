"""The errors, split by whose fault they are."""

from collections.abc import Iterable


class InterviewError(Exception):
    """The base of every error that this package raises."""


class QuestionsError(InterviewError):
    """The questions can't be understood. `problems` lists every reason, each with its place."""

    def __init__(self, problems: str | Iterable[str]) -> None:
        self.problems: list[str] = [problems] if isinstance(problems, str) else list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return "\n- ".join([f"The questions have {len(self.problems)} problems:", *self.problems])


class UsageError(InterviewError):
    """The caller asked for something that can't be: a bad setting, an unknown id, a missing extra."""


class Refusal(InterviewError):
    """Something that the person did can't be accepted. `key` names its message in the catalogues."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key)
        self.key = key
        self.details = details
