"""The page that the person answers in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.draft import Draft, comment_of
from interview.model.evaluation import evaluate
from interview.model.form import Form, Question
from interview.model.last_time import Reminder
from interview.model.rounds import EarlierRound
from interview.question_types.compact import is_compact
from interview.question_types.options import FILTER_FROM, WithOptions
from interview.rendering import assets, questions
from interview.rendering.environment import environment
from interview.rendering.markdown import markdown
from interview.rendering.media import Addresses
from interview.rendering.rounds import render_rounds
from interview.system.settings import Theme

_STYLES = ("theme", "base", "cards", "content", "media", "frame")
_WIDE_CLASS = re.compile(r'class="[^"]*\b(?:wide|diagram)\b')
_SCRIPTED = re.compile(r'class="(?:media|diagram|math|picture|preview|table|drawing)[" ]')
_WIDE_CARD = re.compile(r'\s*<div class="card [^"]*\bwide\b')
OUTLINE_FROM = 8
LAZY_FROM = 40
"""From this many questions on, the browser lays out only those near the screen."""


class StatusLine(Struct, frozen=True):
    """Who is asking."""

    project: str
    branch: str | None
    id: str


class Card(Struct, frozen=True):
    """What a type's partial gets as `c`. The ids in it start with `q` and its position."""

    question: Question
    answer: AnyAnswer
    view: Any
    subject: Markup | None
    position: int
    number: int | None
    visible: bool
    facts: dict[str, Any]
    t: Translator
    addresses: Addresses
    filter_from: int = FILTER_FROM
    reminder: Reminder | None = None


def render_page(
    form: Form,
    draft: Draft,
    words: Translator,
    addresses: Addresses,
    *,
    theme: Theme,
    status_line: StatusLine,
    data: dict[str, Any],
    nonce: str,
    round: int | None = None,
    earlier: Sequence[EarlierRound] = (),
    reminders: Mapping[str, Reminder] = {},
) -> str:
    """The whole document. `data` is handed to its scripts."""
    cards = list(_cards(form, draft, words, addresses, reminders))
    content = [*cards, markdown(form.description or "")]
    asked = [question for question in form.questions if question.takes_answer]
    types = list(dict.fromkeys(question.type for question in asked))
    parts = questions.with_shared(types)
    compact, outline, has_assistant = (
        is_compact(form),
        len(asked) >= OUTLINE_FROM,
        bool(data.get("assistant")),
    )
    optional_styles = {
        # Its selectors have the browser search the whole form at every change, so other pages do without.
        "wide": any(map(_may_be_wide, content)),
        "rounds": round,
        "last-time": reminders,
        "compact": compact,
        "assistant": has_assistant,
        theme.name: theme.name != "default",
    }
    optional_scripts = {
        "assistant/main.js": has_assistant,
        "rounds.js": round,
        "outline.js": outline,
        "media/main.js": any(map(_SCRIPTED.search, content)),
    }
    styles = [*_STYLES, *(name for part in parts for name in assets.type_styles(part))]
    features = [name for name, is_needed in optional_scripts.items() if is_needed]
    spoken = {key: text for key, text in words.messages.items() if key.startswith("script.")}
    own = {
        "id": status_line.id,
        "words": spoken,
        "hotkey": theme.toggle_hotkey,
        "types": types,
        "features": features,
    }
    return (
        environment()
        .get_template("page.html")
        .render(
            t=words,
            form=form,
            cards=cards,
            has_wide_card=any(map(_WIDE_CARD.match, cards)),
            comment=comment_of(draft),
            theme=theme,
            round=round,
            earlier=render_rounds(earlier, words),
            status_line=replace(status_line, project=_abbreviate(status_line.project)),
            project_name=Path(status_line.project).name or status_line.project,
            outline=outline,
            compact=compact,
            own_buttons=questions.own_buttons(form, words),
            lazy=len(cards) >= LAZY_FROM,
            key_rows=questions.key_rows(parts),
            nonce=nonce,
            entries=["main.js", *features, *(f"questions/{name}.js" for name in types)],
            styles=assets.styles(
                *styles, *(name for name, is_needed in optional_styles.items() if is_needed)
            ),
            data=data | own,
        )
    )


def render_card(
    form: Form,
    position: int,
    answer: AnyAnswer,
    words: Translator,
    addresses: Addresses,
    reminders: Mapping[str, Reminder] = {},
) -> str:
    """One question of the page."""
    number = sum(question.takes_answer for question in form.questions[: position + 1])
    return _card(position, number, answer, words, addresses, reminders)


def render_frame(html: str, nonce: str) -> str:
    """The author's HTML, with the script that reports its height and follows the theme."""
    script = assets.source("js/media/inside-frame.js")
    return (
        environment().get_template("frame.html").render(html=Markup(html), script=Markup(script), nonce=nonce)
    )


def _cards(
    form: Form,
    draft: Draft,
    t: Translator,
    addresses: Addresses,
    reminders: Mapping[str, Reminder],
) -> Iterator[Markup]:
    number = 0
    for position, answer in enumerate(evaluate(form, draft)):
        number += answer.question.takes_answer and answer.visible
        yield _card(position, max(number, 1), answer, t, addresses, reminders)


def _may_be_wide(html: str) -> bool:
    """A diagram's script may make it wide."""
    return ("wide" in html or "diagram" in html) and bool(_WIDE_CLASS.search(html))


def _card(
    position: int,
    number: int,
    answer: AnyAnswer,
    t: Translator,
    addresses: Addresses,
    reminders: Mapping[str, Reminder],
) -> Markup:
    visible = answer.visible
    if not visible:
        # Its card is ready for the moment when its condition comes to hold.
        answer = answer.original.answer(answer.item)
    question = answer.question
    options = question.options if isinstance(question, WithOptions) else ()
    values = [option.answer for option in options]
    labels = [option.label for option in options]
    # `Facts` in `question.js`.
    facts = {
        "type": question.type,
        "required": question.required,
        "labels": labels,
        "values": values != labels and values,
        "when": question.when and list(question.when.items()),
        "entry": answer.entry if answer.item.entry is None else None,
        "given": answer.given() if answer.item.entry is None else None,
        "revision": answer.item.revision_checksum,
        "data": questions.script_data(answer),
    }
    card = Card(
        question=question,
        answer=answer,
        view=questions.view(answer),
        subject=questions.subject(answer, position, t, addresses),
        position=position,
        number=number if question.takes_answer else None,
        visible=visible,
        facts={"id": question.id, **{name: fact for name, fact in facts.items() if fact}},
        t=t,
        addresses=addresses,
        reminder=reminders.get(question.id),
    )
    macros: Any = environment().get_template("card.html").module
    html: Markup = macros.card(card, questions.partial(question.type) if question.takes_answer else None)
    return html


def _abbreviate(project: str) -> str:
    try:
        return str("~" / Path(project).relative_to(Path.home()))
    except (ValueError, RuntimeError):
        return project
