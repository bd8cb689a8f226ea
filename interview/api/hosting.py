"""All that the commands and the hosts need of the layers below, to ask and to report."""

from interview.api.handle import HostHandle
from interview.api.launching import plan_for_new as launcher_plan
from interview.api.runner import abort_all
from interview.api.starting import Options, begin, resume
from interview.forms.loading import Questionnaire, load
from interview.model.outcome import Outcome
from interview.model.response import Line, Summary
from interview.runtime.caller import Caller
from interview.system.settings import Theme

__all__ = [
    "Caller",
    "HostHandle",
    "Line",
    "Options",
    "Outcome",
    "Questionnaire",
    "Summary",
    "abort_all",
    "begin",
    "launcher_plan",
    "load",
    "preload",
    "resume",
]


def preload() -> None:
    """For a host that has time before its first call: load what a first page needs."""
    import interview.api.serving  # noqa: F401
    from interview.rendering.page import warm_up

    asked = [{"type": name, "question": "*?*", "options": ["a", "b"]} for name in ("single", "multi")]
    warm_up(load([*asked, {"question": "?"}]).form, Theme())
