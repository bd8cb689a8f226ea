"""The page that the person answers in."""

from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.draft import Draft, comment_of
from interview.model.evaluation import evaluate
from interview.model.form import Form, Question
from interview.question_types.options import FILTER_FROM, WithOptions
from interview.rendering import assets
from interview.rendering.environment import environment
from interview.rendering.media import Addresses
from interview.settings import Theme

_STYLES = ("theme", "base", "cards", "content", "frame")
OUTLINE_FROM = 8
LAZY_FROM = 40
"""From this many questions on, the browser lays out only those near the screen."""


class StatusLine(NamedTuple):
    """Who is asking."""

    project: str
    branch: str | None
    id: str


def render_page(
    form: Form,
    draft: Draft,
    words: Translator,
    addresses: Addresses,
    *,
    theme: Theme,
    status_line: StatusLine,
    data: dict[str, Any],
    assistant: Markup | None = None,
) -> str:
    """The whole document. `data` is handed to its scripts, and `assistant` goes in its head."""
    shown = evaluate(form, draft)
    cards, number = [], 0
    for position, row in enumerate(shown):
        number += row.question.takes_answer and row.visible
        cards.append(
            _card(
                position,
                max(number, 1) if row.question.takes_answer else None,
                row,
                row.visible,
                words,
                addresses,
            )
        )
    spoken = {key: text for key, text in words.messages.items() if key.startswith("script.")}
    return (
        environment()
        .get_template("page.html")
        .render(
            t=words,
            form=form,
            cards=cards,
            comment=comment_of(draft),
            theme=theme,
            assistant=assistant,
            status_line=status_line._replace(project=_abbreviate(status_line.project)),
            outline=sum(row.question.takes_answer for row in shown) >= OUTLINE_FROM,
            lazy=len(cards) >= LAZY_FROM,
            modules=assets.eager_modules(),
            styles=assets.styles(*_STYLES, *([] if theme.name == "default" else [theme.name])),
            data={**data, "id": status_line.id, "words": spoken, "hotkey": theme.toggle_hotkey},
        )
    )


def warm_up(form: Form, theme: Theme) -> None:
    """Render the form's start and drop it, to load the templates and libraries while a window opens."""
    start = Form(description=form.description, questions=form.questions[:20])
    nowhere = Addresses(lambda place, src: None, None)
    render_page(
        start, {}, Translator("en"), nowhere, theme=theme, status_line=StatusLine("", None, ""), data={}
    )


def render_card(form: Form, position: int, answer: AnyAnswer, words: Translator, addresses: Addresses) -> str:
    """One question of the page."""
    number = sum(question.takes_answer for question in form.questions[: position + 1])
    return _card(position, number, answer, True, words, addresses)


def render_frame(html: str) -> str:
    """The author's HTML, with the script that reports its height and follows the theme."""
    script = assets.source("js/inside-frame.js")
    return environment().get_template("frame.html").render(html=Markup(html), script=Markup(script))


def _card(
    position: int, number: int | None, answer: AnyAnswer, visible: bool, t: Translator, addresses: Addresses
) -> Markup:
    question = answer.question
    options = question.options if isinstance(question, WithOptions) else ()
    values = [option.answer for option in options]
    labels = [option.label for option in options]
    # What the scripts need to work out an answer as the server does.
    facts = {
        "id": question.id,
        "type": question.type,
        "labels": labels,
        "values": values != labels and values,
        "when": question.when and list(question.when.items()),
        "entry": answer.entry if answer.item.entry is None else None,
        "revision": answer.item.revision_checksum,
    }
    macros: Any = environment().get_template("card.html").module
    card: Markup = macros.card(
        _Card(
            question, answer, position, number, visible, {k: v for k, v in facts.items() if v}, t, addresses
        )
    )
    return card


class _Card(NamedTuple):
    question: Question
    answer: AnyAnswer
    position: int
    number: int | None
    visible: bool
    facts: dict[str, Any]
    t: Translator
    addresses: Addresses
    filter_from: int = FILTER_FROM


def _abbreviate(project: str) -> str:
    try:
        return str("~" / Path(project).relative_to(Path.home()))
    except (ValueError, RuntimeError):
        return project
