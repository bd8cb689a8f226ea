"""Whose turn it is on the screen, and when a caller is to open a window or a tab."""

from msgspec.structs import replace

from interview.runtime.events import Effect, Launch
from interview.runtime.state import InterviewState, Stage, State

HANDOVER_TIMEOUT = 3.0
"""How long an interview whose turn has come waits for a page that is open, before it opens its own."""
LOAD_TIMEOUT = 10.0
"""How long a page that has been asked for may take to load."""
INBOX_LINGER = 2.0
"""How long the inbox still counts as open after its last page, as a tab goes from the list to a form."""
INBOX_TIMEOUT = 15.0
"""How long a form waits for somebody to come back to the inbox. A tab tries again within ten seconds."""

_FIRST_STAGES: dict[str, Stage] = {"screen": "due", "elsewhere": "due", "picker": "picker", "nothing": "none"}


def join(interview: InterviewState, *, in_inbox: bool, delay: float) -> InterviewState:
    """An interview that starts to wait."""
    stage = "inbox" if in_inbox and interview.terms.prefers_inbox else _FIRST_STAGES[interview.terms.opens]
    return replace(
        interview,
        stage="opened" if stage == "due" and interview.pages else stage,
        wants_screen=stage == "due" and interview.terms.opens == "screen",
        launch_delay=delay,
    )


def following(state: State, submitted: InterviewState) -> str | None:
    """The interview that a page goes on to after its submit."""
    waiting = next((each for each in state.open if each.wants_screen and each.id != submitted.id), None)
    if waiting is None or not (submitted.wants_screen and submitted.follows_page):
        return None
    # A thread keeps a page of its own, so going on would show the same form in two.
    return None if waiting.pages and (waiting.terms.thread or submitted.terms.thread) else waiting.id


def advance(state: State, now: float) -> tuple[State, list[Effect]]:
    """Give the screen to the first in line, and launch whatever is due."""
    interviews = state.interviews | {each.id: _leave_inbox(state, each, now) for each in state.open}
    state, effects = replace(state, interviews=interviews), list[Effect]()
    while True:
        line = [each.id for each in state.open if each.wants_screen and not each.is_passed_over]
        state = replace(state, front=state.front if state.front in line else next(iter(line), None))
        for each in state.open:
            interviews[each.id] = _launch_if_due(state, each, now, effects)
        if state.front is None or not interviews[state.front].is_passed_over:
            return state, effects


def _leave_inbox(state: State, interview: InterviewState, now: float) -> InterviewState:
    """Start over as with no inbox. Not once the form has been opened: a phone may only be asleep.

    While Away is on it goes the other way: what has yet to open is left to the inbox.
    """
    if state.is_away:
        is_unopened = interview.stage == "due"
        return replace(interview, stage="inbox", wants_screen=False) if is_unopened else interview
    is_expected = interview.terms.prefers_inbox and now < state.watched_at + INBOX_TIMEOUT
    if interview.stage != "inbox" or interview.known_pages or is_expected:
        return interview
    clock = None if interview.terms.opens == "screen" else interview.last_activity
    return join(replace(interview, last_activity=clock), in_inbox=False, delay=0)


def _launch_if_due(
    state: State, interview: InterviewState, now: float, effects: list[Effect]
) -> InterviewState:
    if state.is_queued(interview):
        delay = max(interview.launch_delay, HANDOVER_TIMEOUT)
        is_settled = interview.launch_at is None and interview.launch_delay == delay
        return interview if is_settled else replace(interview, launch_at=None, launch_delay=delay)
    # A picker may have to wait for its terminal.
    if interview.last_activity is None and (interview.stage != "picker" or not interview.is_awaited):
        interview = replace(interview, last_activity=now - interview.idle)
    # Nothing shows it if the interview that the person switched to is over. And with neither a page nor
    # anybody who waits for it, it must not keep the screen.
    other = state.interviews.get(interview.left_for or "")
    is_left = interview.left_for and (other is None or other.ending)
    is_unshown = interview.stage == "opened" and (is_left or not (interview.pages or interview.is_awaited))
    if is_unshown and not state.is_away:
        interview = replace(interview, stage="due", left_for=None, launch_delay=HANDOVER_TIMEOUT)
    if interview.stage != "due" or interview.is_passed_over:
        return interview if interview.launch_at is None else replace(interview, launch_at=None)

    launch_at = now + interview.launch_delay if interview.launch_at is None else interview.launch_at
    caller = next((each for each in interview.callers if each.can_launch), None)
    if now < launch_at or (caller is None and interview.caller_due is not None):
        return replace(interview, launch_at=launch_at)
    if caller is None:
        return replace(interview, is_passed_over=True, launch_at=None, launch_delay=0)
    effects.append(Launch(interview.id, caller.id))
    return replace(interview, stage="opening", launch_at=None)
