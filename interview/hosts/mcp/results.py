"""Reports as tool results."""

from collections.abc import Iterable
from typing import Any

from mcp.types import CallToolResult, ImageContent, TextContent

from interview.hosts import pictures
from interview.hosts.mcp import parts
from interview.model.outcome import Outcome
from interview.model.report import still_open

LONGEST_WHOLE = 96_000
"""Bytes. Beside an image, Claude Code keeps 100,000 characters whatever a tool asks for."""
_ROOMY_CLIENTS = ("claude-code", "codex")
"""Their limit is raised: the one's by our tools' `_meta`, and the other's by `setup`."""


def ended(outcome: Outcome, client: str | None, part: int | None = None) -> CallToolResult:
    """The result of an interview that has ended, or a part of it. Scaling its images may take a while."""
    shown, remark = pictures.for_model(outcome)
    text = f"{outcome.text}\n\n{remark}" if remark else outcome.text
    report = {**outcome.to_dict(), "text": text}
    if part is not None:
        return _result(parts.part(outcome.id, text, part))
    if not parts.is_long(text):
        return _result(text, report, shown)
    if client not in _ROOMY_CLIENTS:
        return _result(parts.part(outcome.id, text, 1), report, shown)
    # With no report, since these clients would show the model that in place of the text, and cut it.
    fits = len(text.encode()) <= LONGEST_WHOLE
    return _result(parts.whole(outcome.id, text) if fits else parts.part(outcome.id, text, 1), None, shown)


def unfinished(id: str, url: str, attempt: int, unopened_notice: str | None) -> CallToolResult:
    """The result while the form is open. With a notice, the model has to pass the URL on.

    `attempt` makes the next call unlike the last: Gemini CLI takes five identical ones for a loop.
    """
    where = (
        f"Nothing could be opened on the person's screen, so show them this first:\n\n{unopened_notice}\n"
        if unopened_notice
        else f"The person can answer at {url} "
    )
    text = (
        f"The form is still open, and nothing has been submitted yet. {where}\n"
        f'Call interview_wait with {{"id": "{id}", "attempt": {attempt}}} for the result. '
        "Don't ask the questions anew."
    )
    return _result(text, {**still_open(id, url), "text": text})


def _result(
    text: str, report: dict[str, Any] | None = None, shown: Iterable[pictures.Picture] = ()
) -> CallToolResult:
    images = (ImageContent(type="image", data=each.data, mime_type=each.media_type) for each in shown)
    return CallToolResult(content=[TextContent(type="text", text=text), *images], structured_content=report)
