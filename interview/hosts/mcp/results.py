"""Reports as tool results."""

from collections.abc import Iterable
from typing import Any

from mcp.types import CallToolResult, ImageContent, TextContent

from interview.hosts import pictures
from interview.model.outcome import Outcome
from interview.model.report import still_open


def ended(outcome: Outcome) -> CallToolResult:
    """The result of an interview that has ended. Scaling its images may take a while."""
    shown, remark = pictures.for_model(outcome)
    text = f"{outcome.text}\n\n{remark}" if remark else outcome.text
    return _result({**outcome.to_dict(), "text": text}, shown)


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
    return _result({**still_open(id, url), "text": text})


def _result(report: dict[str, Any], shown: Iterable[pictures.Picture] = ()) -> CallToolResult:
    images = (ImageContent(type="image", data=each.data, mime_type=each.media_type) for each in shown)
    text = TextContent(type="text", text=report["text"])
    return CallToolResult(content=[text, *images], structured_content=report)
