"""Taking in a model's reply, which may be slow, endless or hostile."""

import asyncio
import re
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from msgspec import Struct

from interview.assistant.model import ModelError
from interview.model.form import Option
from interview.reader import is_catch_all, parse, read_options
from interview.system.errors import QuestionsError
from interview.system.text import printable, well_formed

SILENCE_TIMEOUT = 60.0
"""Seconds without a sign of life, after which a call is given up."""
CALL_TIMEOUT = 900.0
"""The countdown waits for a call, so even one that shows life has to end."""
MAX_REPLY = 60_000
MAX_OPTIONS = 2_000

# Local reasoning models put their thoughts in front of the reply.
_THOUGHTS = re.compile(r"\A\s*<(think(?:ing)?)>.*?(?:</\1>|\Z)", re.DOTALL)
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Proposal(Struct, frozen=True):
    """What a model offered for a question."""

    options: tuple[Option, ...]
    question: str = ""


async def collect(pieces: AsyncGenerator[str, None], on_text: Callable[[str], object] | None = None) -> str:
    """The whole reply. `on_text` is given it each time that it grows. Raises `ModelError`."""
    raw = text = ""
    loop = asyncio.get_running_loop()
    try:
        async with (
            aclosing(pieces),
            asyncio.timeout(CALL_TIMEOUT),
            asyncio.timeout(SILENCE_TIMEOUT) as silence,
        ):
            async for piece in pieces:
                silence.reschedule(loop.time() + SILENCE_TIMEOUT)
                raw += visible_text(piece)
                if len(raw) > MAX_REPLY:
                    raise ModelError("cut")
                if piece and (text := _THOUGHTS.sub("", raw).strip()) and on_text:
                    on_text(text)
    except TimeoutError:
        raise ModelError("silent") from None
    if not text:
        raise ModelError("empty")
    return text


def visible_text(text: str) -> str:
    """The text without control characters, direction overrides or halves of a surrogate pair."""
    return _DIRECTION_OVERRIDES.sub("", printable(well_formed(text)))


def read_proposal(text: str) -> Proposal:
    """The options in a reply, mended as an author's are. Raises `ModelError`."""
    try:
        data, _ = parse(text)
        fields = {key.lower(): v for key, v in data.items()} if isinstance(data, dict) else {"options": data}
        options = read_options(fields.get("options") or fields.get("choices"))
    except QuestionsError:
        raise ModelError("unreadable") from None
    question = fields.get("question")
    proposal = sanitize(Proposal(options, question if isinstance(question, str) else ""))
    if not proposal.options:
        raise ModelError("unreadable")
    return proposal


def sanitize(proposal: Proposal) -> Proposal:
    """Only words. A model sets no `value`, so what is picked is what was read.

    Nothing is shortened here, since some of it may be the author's own text.
    """
    options = [
        Option(one_line(option.label), one_line(option.description or "") or None)
        for option in proposal.options[:MAX_OPTIONS]
    ]
    real = tuple(option for option in options if option.label.strip(".… "))
    is_empty = len(real) == 1 and is_catch_all(real[0].label)
    return Proposal(() if is_empty else real, visible_text(proposal.question).strip())


def one_line(text: str) -> str:
    """The text as a label or a description holds it."""
    return " ".join(visible_text(text).split())
