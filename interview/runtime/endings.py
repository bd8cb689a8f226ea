"""How an interview ends, and what its pages wait for afterwards."""

import math

from msgspec.structs import replace

from interview.model.report import Ending
from interview.runtime import queue
from interview.runtime.pages import RETURN_TIMEOUT
from interview.runtime.state import InterviewState, State


def end(state: State, interview: InterviewState, ending: Ending, now: float) -> InterviewState:
    """The first ending releases the callers. After that only the person's own submit or cancel counts."""
    is_late = interview.ending is not None
    if interview.is_completed or (is_late and (ending.closed or ending.status in ("timeout", "aborted"))):
        return interview
    ended = replace(interview, ending=ending, is_late=is_late, store_at=now, left_at=None, launch_at=None)
    if ending.status != "completed" or is_late:
        return ended
    ended = collect(replace(ended, next_in_queue=queue.following(state, interview)), now)
    return await_round(ended, now) if interview.terms.collects_later else ended


def collect(interview: InterviewState, now: float) -> InterviewState:
    """Note it if a caller is there to hand the submitted answers to the agent."""
    has_receiver = any(caller.role == "receiver" for caller in interview.callers)
    if not (interview.is_completed and has_receiver) or interview.is_collected:
        return interview
    return await_round(replace(interview, is_collected=True), now)


def await_round(interview: InterviewState, now: float) -> InterviewState:
    """Have its pages stay for the next round, unless none can come or they are going elsewhere."""
    terms, ending = interview.terms, interview.ending
    stays = interview.follows_page and not (interview.next_in_queue or interview.next_round)
    if not (terms.thread and ending and stays) or ending.enough or ending.is_last or terms.is_last:
        return interview
    return replace(interview, round_until=now + (terms.timeout or math.inf))


def expiries(state: State, interview: InterviewState) -> list[tuple[float, Ending]]:
    """When an open interview ends by itself, and how."""
    found = []
    if interview.left_at is not None:
        found.append((interview.left_at + RETURN_TIMEOUT, Ending("cancelled", closed=True)))
    if (zero := state.zero(interview)) is not None:
        # Only a form that somebody may be looking at gets the grace.
        found.append((zero + (interview.grace if interview.pages else 0), Ending("timeout")))
    if interview.alone_since is not None:
        found.append((interview.alone_since + interview.terms.lifetime, Ending("timeout")))
    return found
