"""What a `Renderer` makes of a form. Each function takes the form first, and blocks."""

from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec
from msgspec import Struct

from interview.languages import Translator
from interview.model.draft import Draft, Item, comment_of
from interview.model.evaluation import as_reported
from interview.model.form import Form
from interview.model.last_time import Reminder
from interview.model.rounds import EarlierRound, FoldedRound
from interview.model.text import describe_answers
from interview.question_types import answerable
from interview.rendering import page as rendering
from interview.rendering import questions
from interview.rendering.media import Addresses, served_image
from interview.rendering.snapshot import render_snapshot
from interview.store import rounds, snapshots
from interview.store.history.last_time import last_times
from interview.store.record import Preferences, Record
from interview.store.state_folder import StateFolder
from interview.system.loopback import alias
from interview.system.text import printable


class Context(Struct, frozen=True):
    """The interview that the form belongs to, and the language to speak."""

    home: StateFolder
    record: Record
    preferences: Preferences
    language: str

    def earlier(self) -> list[EarlierRound]:
        """Its thread's earlier rounds."""
        return rounds.earlier_rounds(self.home, self.record)

    def reminders(self, form: Form) -> dict[str, Reminder]:
        """What its questions were answered last time, by their ids."""
        t = Translator(self.language)
        return {id: each.reminder(t) for id, each in last_times(self.home, self.record, form).items()}

    def addresses(self) -> Addresses:
        """Each names the interview, since a later round has the same token."""
        query = f"?interview={self.record.id}"
        return Addresses(
            lambda place, src: (address := served_image(place, src)) and address + query,
            lambda place: f"../frame/{alias(self.record.token)}/{place}{query}",
            lambda place, page: f"../frame/{alias(self.record.token)}-{self.record.id}/{place}/{quote(page)}",
        )


def page(form: Form, context: Context, draft: Draft, data: dict[str, Any], nonce: str) -> bytes:
    """The whole form."""
    record = context.record
    return rendering.render_page(
        form,
        draft,
        Translator(context.language),
        context.addresses(),
        theme=context.preferences.theme,
        status_line=rendering.StatusLine(record.project, record.branch, record.id),
        data=data,
        nonce=nonce,
        round=record.round,
        earlier=context.earlier(),
        reminders=context.reminders(form),
    ).encode()


def card(form: Form, context: Context, position: int, item: Item) -> str:
    """One question."""
    answer, t = form.questions[position].answer(item), Translator(context.language)
    return rendering.render_card(form, position, answer, t, context.addresses(), context.reminders(form))


def part(form: Form, id: str, item: Item, name: str) -> bytes | None:
    """JSON that a question's script fetches late."""
    data = questions.part(answerable(form)[id].answer(item), name)
    return None if data is None else msgspec.json.encode(data)


def words(form: Form, draft: Draft) -> str:
    """The answers as an agent would be told them."""
    answers = [answer for answer in as_reported(form, draft) if answer.question.takes_answer]
    return printable("\n\n".join(describe_answers(answers, comment_of(draft), "Answer")))


def earlier(form: Form, context: Context) -> list[FoldedRound]:
    """The earlier rounds, for the picker."""
    return [each.folded(Translator(context.language)) for each in context.earlier()]


def reminders(form: Form, context: Context) -> dict[str, Reminder]:
    """Last time's answers, for the picker."""
    return context.reminders(form)


def snapshot(form: Form, context: Context, draft: Draft, folder: Path) -> str | None:
    """Write the snapshot. Returns the reason if the disk refuses it."""
    record = context.record
    render = partial(
        render_snapshot, language=context.language, created=record.created, project=record.project
    )
    try:
        snapshots.write(folder, record.id, form, draft, render)
    except OSError as error:
        return str(error.strerror)
    return None
