"""The ways to put a form in front of the person, and the choice among them."""

from interview.launchers.base import LaunchError, Target, Viewer
from interview.launchers.choice import Plan, launch, outlives_caller, plan
from interview.launchers.diagnosis import diagnose
from interview.launchers.notification import notify
from interview.launchers.remote import hints, inbox_hints

__all__ = [
    "LaunchError",
    "Plan",
    "Target",
    "Viewer",
    "diagnose",
    "hints",
    "inbox_hints",
    "launch",
    "notify",
    "outlives_caller",
    "plan",
]
