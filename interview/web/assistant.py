"""The assistant's routes, and its part of the page. Imported only for an interview that has a model."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from interview.assistant import prompts
from interview.assistant.model import Depth, Model
from interview.assistant.replies import Proposal, collect, read_proposal, sanitize
from interview.assistant.revisions import Reviser, can_change
from interview.model.answer import AnyAnswer
from interview.model.draft import Item, Turn, normalize_text
from interview.question_types.choice import Choice, ChoiceAnswer
from interview.rendering.environment import environment
from interview.runtime import events
from interview.runtime.draft_editor import stamped
from interview.system.errors import Refusal
from interview.web.calls import call, shown
from interview.web.requests import body_of, interview_of, translator_for
from interview.web.responses import reply

REMEMBERED_TURNS = 20


class _Message(Struct, forbid_unknown_fields=True):
    page: str
    id: str
    model: str | None = None
    proposal: Proposal = Proposal(())
    label: str = ""
    text: str = ""
    depth: Depth = "standard"


class Assistant:
    """Serves one model to one interview's page."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def routes(self) -> list[Route]:
        """Only `more`, `review` and `ask` reach the model."""
        endpoints = (self.more, self.review, self.preview, self.accept, self.undo, self.thread, self.ask)
        return [Route(f"/form/assistant/{each.__name__}", each, methods=["POST"]) for each in endpoints]

    def head(self, request: Request) -> Markup:
        """The style, the script and its data."""
        interview, words = interview_of(request), translator_for(request)
        data = {
            "models": list(self._model.names),
            "fixed": [q.id for q in interview.form.questions if isinstance(q, Choice) and not can_change(q)],
            "threads": [
                [id, list(item.threads)] for id, item in interview.draft.items().items() if item.threads
            ],
            "words": {key: text for key, text in words.messages.items() if key.startswith("assistant.")},
        }
        return Markup(environment().get_template("assistant.html").render(data=data))

    async def more(self, request: Request) -> Response:
        """Ask for further options, and add them."""
        message, _ = await _about_options(request)

        async def work(_: object) -> dict[str, Any]:
            proposal = await self._propose(request, message, prompts.MORE)
            before = len(_question(request, message).options)
            _revise(request, message, lambda reviser: reviser.extend(proposal))
            return {"count": len(_question(request, message).options) - before}

        return call(interview_of(request), translator_for(request), work)

    async def review(self, request: Request) -> Response:
        """Ask for a better question. The page holds the proposal until the person decides."""
        message, _ = await _about_options(request)

        async def work(_: object) -> dict[str, Any]:
            proposal = await self._propose(request, message, prompts.REVIEW)
            return {"proposal": proposal, "html": _preview(request, message, proposal)}

        return call(interview_of(request), translator_for(request), work)

    async def preview(self, request: Request) -> Response:
        """Show a proposal again, after the question or its answer has changed."""
        message, proposal = await _about_options(request)
        return reply({"html": _preview(request, message, proposal)})

    async def accept(self, request: Request) -> Response:
        """Apply a proposal."""
        message, proposal = await _about_options(request)
        if not proposal.options:
            raise Refusal("refusal.does_not_fit")
        _revise(request, message, lambda reviser: reviser.review(proposal))
        await interview_of(request).settled()
        return reply()

    async def undo(self, request: Request) -> Response:
        """Take back the latest change."""
        message, _ = await _about_options(request)
        _revise(request, message, Reviser.undo)
        await interview_of(request).settled()
        return reply()

    async def thread(self, request: Request) -> Response:
        """What has been said about an option."""
        message = await body_of(request, _Message)
        turns = interview_of(request).draft.answer(message.id).item.threads.get(message.label, ())
        return reply({"turns": [{"text": t.text} if t.role == "user" else shown(t.text) for t in turns]})

    async def ask(self, request: Request) -> Response:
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
                text = await collect(
                    self._model.stream(system, turns, self._name(message), message.depth), grow
                )
            except asyncio.CancelledError:
                if partial:
                    with suppress(Refusal):
                        keep(f"{partial} …")
                raise
            keep(text)
            return shown(text)

        return call(interview, translator_for(request), work)

    async def _propose(self, request: Request, message: _Message, task: prompts.Task) -> Proposal:
        turns = task.messages(interview_of(request).form, _question(request, message))
        return read_proposal(
            await collect(self._model.stream(task.system, turns, self._name(message), "standard"))
        )

    def _name(self, message: _Message) -> str:
        """A page left open through a resume may name a model that is no longer on offer."""
        if message.model is not None and message.model not in self._model.names:
            raise Refusal("assistant.no_such_model")
        return message.model or self._model.names[0]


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
    interview.dispatch(events.Active())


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
