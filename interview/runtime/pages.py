"""The pages that show an interview: who edits, and what it means when one goes."""

from collections.abc import Iterable

from msgspec.structs import replace

from interview.model.report import Ending
from interview.runtime.state import InterviewState, Page

RETURN_TIMEOUT = 15.0
"""How long after a goodbye a page may take to come back, as it does after a reload."""
POLL_TIMEOUT = 75.0
"""How long a page that polls may stay silent. A hidden tab's timers may fire only once a minute."""


def connect(interview: InterviewState, page: Page, now: float) -> InterviewState:
    """A new page takes over the editing. One that only reconnects is no activity."""
    if page.id not in interview.known_pages:
        known = interview.known_pages | {page.id}
        interview = replace(interview, known_pages=known, editor=page.id, last_activity=now)
    streams = sum(each.streams for each in interview.pages if each.id == page.id)
    others = (each for each in interview.pages if each.id != page.id)
    return replace(
        interview,
        pages=(*others, replace(page, streams=streams + 1)),
        editor=interview.editor or page.id,
        stage="opened" if interview.stage == "due" else interview.stage,
        is_passed_over=False,
        left_at=None,
        left_for=None,
    )


def disconnect(interview: InterviewState, page: str, now: float, *, will_poll: bool) -> InterviewState:
    """The page is gone with its last stream, unless it goes on by polling."""

    def without_stream(each: Page) -> Page:
        expires = now + POLL_TIMEOUT if will_poll else None
        return replace(each, streams=max(each.streams - 1, 0), expires=expires) if each.id == page else each

    return expire(replace(interview, pages=tuple(map(without_stream, interview.pages))), now)


def leave(interview: InterviewState, page: str, to: str | None, now: float) -> InterviewState:
    """The last page's goodbye cancels after a while, unless it went on to another interview."""
    interview = _keep(interview, (each for each in interview.pages if each.id != page))
    if interview.pages or interview.ending:
        return interview
    return replace(interview, left_for=to, left_at=None if to else now)


def close_viewer(interview: InterviewState, viewer: str, now: float) -> tuple[InterviewState, Ending | None]:
    """Closing the only window cancels."""
    if interview.stage == "due" and interview.terms.thread and not interview.ending:
        # That window still showed an earlier round, so the person hasn't seen this one.
        return replace(interview, launch_at=now), None
    interview = _keep(interview, (each for each in interview.pages if each.viewer != viewer))
    return interview, None if interview.pages or interview.ending else Ending("cancelled", closed=True)


def claim(interview: InterviewState, page: str) -> InterviewState:
    """Make a page the editor, if it is there."""
    return replace(interview, editor=page) if any(each.id == page for each in interview.pages) else interview


def expire(interview: InterviewState, now: float) -> InterviewState:
    """Without the pages that neither hold a stream nor poll."""
    live = [page for page in interview.pages if page.streams or (page.expires and page.expires > now)]
    return interview if len(live) == len(interview.pages) else _keep(interview, live)


def _keep(interview: InterviewState, kept: Iterable[Page]) -> InterviewState:
    """If the editor is no longer among them, the latest other page takes over."""
    pages = tuple(kept)
    ids = [page.id for page in pages]
    editor = interview.editor if interview.editor in ids else next(reversed(ids), None)
    return replace(interview, pages=pages, editor=editor)
