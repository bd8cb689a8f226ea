"""All that the commands and the hosts need of the layers below, to ask and to report."""

from interview.api.handle import HostHandle
from interview.api.launching import plan_for_new as launcher_plan
from interview.api.loading import Questionnaire, load
from interview.api.runner import abort_all
from interview.api.starting import Options, begin, resume
from interview.model.outcome import Outcome
from interview.model.response import Line, Summary
from interview.runtime.caller import Caller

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
    "resume",
]
