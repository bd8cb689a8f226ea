"""Taking in a model's reply, which may be slow, endless or hostile."""

import asyncio
import re
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from msgspec import Struct

from interview.assistant.model import ModelError
from interview.errors import QuestionsError
from interview.model.form import Option
from interview.reader import is_catch_all, parse, read_options

PATIENCE = 60.0
"""Seconds without a sign of life, after which a call is given up."""
LONGEST_CALL = 900.0
"""The countdown waits for a call, so even one that shows life has to end."""
MAX_REPLY = 60_000
MAX_LABEL, MAX_DESCRIPTION, MAX_QUESTION, MAX_OPTIONS = 200, 600, 4_000, 200

# Local reasoning models put their thoughts in front of the reply.
_THOUGHTS = re.compile(r"\A\s*<(think(?:ing)?)>.*?(?:</\1>|\Z)", re.DOTALL)
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class Proposal(Struct, frozen=True):
    """What a model offered for a question."""

    options: tuple[Option, ...]
    question: str = ""


async def collect(pieces: AsyncGenerator[str, None], so_far: Callable[[str], object] = len) -> str:
    """The whole reply. `so_far` is given it each time that it grows. Raises `ModelError`."""
    raw = text = ""
    loop = asyncio.get_running_loop()
    try:
        async with aclosing(pieces), asyncio.timeout(LONGEST_CALL), asyncio.timeout(PATIENCE) as silence:
            async for piece in pieces:
                silence.reschedule(loop.time() + PATIENCE)
                raw += printable(piece)
                if len(raw) > MAX_REPLY:
                    raise ModelError("cut")
                if piece and (text := _THOUGHTS.sub("", raw).strip()):
                    so_far(text)
    except TimeoutError:
        raise ModelError("silent") from None
    if not text:
        raise ModelError("empty")
    return text


def printable(text: str) -> str:
    """The text without control characters, direction overrides or halves of a surrogate pair."""
    return _UNPRINTABLE.sub("", text)


def read_proposal(text: str) -> Proposal:
    """The options in a reply, mended as an author's are. Raises `ModelError`."""
    try:
        data, _ = parse(text)
        fields = {key.lower(): v for key, v in data.items()} if isinstance(data, dict) else {"options": data}
        options = read_options(fields.get("options") or fields.get("choices"))
    except QuestionsError:
        raise ModelError("unreadable") from None
    question = fields.get("question")
    proposal = tame(Proposal(options, question if isinstance(question, str) else ""))
    if not proposal.options:
        raise ModelError("unreadable")
    return proposal


def tame(proposal: Proposal) -> Proposal:
    """Only words, of a bounded length. A model sets no `value`, so what is picked is what was read."""
    options = (
        Option(_line(option.label, MAX_LABEL), _line(option.description or "", MAX_DESCRIPTION) or None)
        for option in proposal.options[:MAX_OPTIONS]
    )
    return Proposal(
        tuple(option for option in options if option.label.strip(".… ") and not is_catch_all(option.label)),
        printable(proposal.question).strip()[:MAX_QUESTION],
    )


def _line(text: str, most: int) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= most else f"{line[: most - 1]}…"
