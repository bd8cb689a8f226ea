"""The assistant's routes, and its part of the page. Only `more`, `review` and `ask` reach the model."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from interview.assistant import prompts
from interview.assistant.model import Depth
from interview.assistant.replies import Proposal, collect, read_proposal, sanitize
from interview.assistant.revisions import Reviser, can_change
from interview.model.answer import AnyAnswer
from interview.model.draft import Item, Turn, normalize_text
from interview.question_types.choice import Choice, ChoiceAnswer
from interview.rendering.environment import environment
from interview.runtime import events
from interview.server.draft_editor import stamped
from interview.server.forms.model_calls import call, shown
from interview.server.forms.requests import interview_of, translator_for
from interview.server.requests import body_of, hub_of
from interview.server.responses import reply
from interview.system.errors import Refusal

REMEMBERED_TURNS = 20


class _Message(Struct, forbid_unknown_fields=True):
    page: str
    id: str
    model: str | None = None
    proposal: Proposal = Proposal(())
    label: str = ""
    text: str = ""
    depth: Depth = "standard"


def setup(request: Request) -> dict[str, Any] | None:
    """The data of the page's script. None if the interview has no model."""
    interview, words = interview_of(request), translator_for(request)
    if not interview.attempt.models:
        return None
    return {
        "models": interview.attempt.models,
        "fixed": [q.id for q in interview.form.questions if isinstance(q, Choice) and not can_change(q)],
        "threads": [[id, list(item.threads)] for id, item in interview.draft.items().items() if item.threads],
        "words": {key: text for key, text in words.messages.items() if key.startswith("assistant.")},
    }


async def more(request: Request) -> Response:
    """Ask for further options, and add them."""
    message, _ = await _about_options(request)

    async def work(_: object) -> dict[str, Any]:
        proposal = await _propose(request, message, prompts.MORE)
        before = len(_question(request, message).options)
        _revise(request, message, lambda reviser: reviser.extend(proposal))
        return {"count": len(_question(request, message).options) - before}

    return call(request, work)


async def review(request: Request) -> Response:
    """Ask for a better question. The page holds the proposal until the person decides."""
    message, _ = await _about_options(request)

    async def work(_: object) -> dict[str, Any]:
        proposal = await _propose(request, message, prompts.REVIEW)
        return {"proposal": proposal, "html": _preview(request, message, proposal)}

    return call(request, work)


async def preview(request: Request) -> Response:
    """Show a proposal again, after the question or its answer has changed."""
    message, proposal = await _about_options(request)
    return reply({"html": _preview(request, message, proposal)})


async def accept(request: Request) -> Response:
    """Apply a proposal."""
    message, proposal = await _about_options(request)
    if not proposal.options:
        raise Refusal("refusal.does_not_fit")
    _revise(request, message, lambda reviser: reviser.review(proposal))
    await interview_of(request).settled()
    return reply()


async def undo(request: Request) -> Response:
    """Take back the latest change."""
    message, _ = await _about_options(request)
    _revise(request, message, Reviser.undo)
    await interview_of(request).settled()
    return reply()


async def thread(request: Request) -> Response:
    """What has been said about an option."""
    message = await body_of(request, _Message)
    turns = interview_of(request).draft.answer(message.id).item.threads.get(message.label, ())
    return reply({"turns": [{"text": t.text} if t.role == "user" else shown(t.text) for t in turns]})


async def ask(request: Request) -> Response:
    """Ask about an option. The thread gains a whole reply or a stopped one, never a failed one."""
    message, interview = await body_of(request, _Message), interview_of(request)
    answer = _choice(interview.draft.answer(message.id))
    asked = Turn("user", normalize_text(message.text).strip())
    option = next((each for each in answer.question.options if each.label == message.label), None)
    if option is None or not asked.text:
        raise Refusal("refusal.does_not_fit")
    system = prompts.about_option(interview.form, answer.question, option, message.depth)
    turns = [*answer.item.threads.get(option.label, ())[-REMEMBERED_TURNS:], asked]

    def keep(text: str) -> None:
        def change(now: AnyAnswer) -> Item:
            thread = (*now.item.threads.get(option.label, ()), asked, Turn("assistant", text))
            return replace(now.item, threads={**now.item.threads, option.label: thread})

        interview.draft.update(message.id, change)

    async def work(show: Callable[[str], None]) -> dict[str, Any]:
        partial = ""

        def grow(text: str) -> None:
            nonlocal partial
            show(partial := text)

        try:
            text = await collect(_stream(request, message, system, turns, message.depth), grow)
        except asyncio.CancelledError:
            if partial:
                with suppress(Refusal):
                    keep(f"{partial} …")
            raise
        keep(text)
        return shown(text)

    return call(request, work)


async def _propose(request: Request, message: _Message, task: prompts.Task) -> Proposal:
    turns = task.messages(interview_of(request).form, _question(request, message))
    return read_proposal(await collect(_stream(request, message, task.system, turns, "standard")))


def _stream(
    request: Request, message: _Message, system: str, turns: Sequence[Turn], depth: Depth
) -> AsyncGenerator[str, None]:
    """A caller calls the model, so its keys never come here."""
    interview = interview_of(request)
    name = message.model or next(iter(interview.attempt.models), "")
    if name not in interview.attempt.models:  # A page left open through a resume may name an earlier one.
        raise Refusal("assistant.no_such_model")
    caller = next((each for each in interview.callers.values() if name in each.models), None)
    if caller is None:
        raise Refusal("assistant.no_caller")
    return caller.model_calls.stream(system=system, messages=turns, model=name, depth=depth)


async def _about_options(request: Request) -> tuple[_Message, Proposal]:
    message = await body_of(request, _Message)
    if not can_change(_question(request, message)):
        raise Refusal("refusal.does_not_fit")
    return message, sanitize(message.proposal)


def _question(request: Request, message: _Message) -> Choice:
    return _choice(interview_of(request).draft.answer(message.id)).question


def _choice(answer: AnyAnswer) -> ChoiceAnswer[Choice]:
    if not isinstance(answer, ChoiceAnswer):
        raise Refusal("refusal.does_not_fit")
    return answer


def _revise(request: Request, message: _Message, step: Callable[[Reviser], Item]) -> None:
    interview = interview_of(request)

    def change(answer: AnyAnswer) -> Item:
        item = step(Reviser(interview.form, _choice(answer)))
        if item.entry is None or item.entry == answer.item.entry:
            return item
        return replace(item, entry=stamped(item.entry, answer))

    interview.draft.update(message.id, change)
    hub_of(request).dispatch(events.Active(interview.id))


def _preview(request: Request, message: _Message, proposal: Proposal) -> str | None:
    """The proposal against the question as it stands, or None if it would change nothing."""
    interview = interview_of(request)
    answer = interview.draft.answer(message.id)
    reviser = Reviser(interview.form, _choice(answer))
    if reviser.review(proposal) == answer.item:
        return None
    return (
        environment()
        .get_template("assistant-review.html")
        .render(
            t=translator_for(request),
            old=answer.question.question,
            new=reviser.wording(proposal),
            changes=reviser.changes(proposal),
        )
    )


ENDPOINTS = (more, review, preview, accept, undo, thread, ask)
