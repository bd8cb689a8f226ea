"""What the inbox says of a form before it is opened."""

from pathlib import PurePath
from typing import Literal

from interview.model.alerts import Block, Detail
from interview.model.form import Form
from interview.system.text import headline, one_line

MAX_GIST = 200
MAX_QUESTIONS = 20


def kind_of(form: Form) -> Literal["question", "review"]:
    """`review` if that is all that it asks for."""
    asked = {question.type for question in form.questions if question.takes_answer}
    return "review" if asked == {"review"} else "question"


def gist_of(form: Form, title: str) -> str | None:
    """Agents reuse titles, so this is what a review is of, or else the first question."""
    first = next((each for each in form.questions if each.takes_answer), form.questions[0])
    content, names = first.content, []
    if content and first.type == "review" and content.lang in ("md", "markdown"):
        names.append(headline(content.source))
    if content and first.type == "review":
        names.append(content.title or PurePath(content.file or "").name)
    names += [
        first.heading,
        headline(first.context or form.description or (content.source if content else "")),
    ]
    gists = (one_line(name[:MAX_GIST]) for name in names)
    return next((gist for gist in gists if gist and title.removesuffix("…") not in (gist, gist[:99])), None)


def preview_of(form: Form) -> Detail:
    """Its description and its questions."""
    asked = [one_line(each.heading[:MAX_GIST]) for each in form.questions if each.takes_answer]
    lines = [f"{number}. {heading}" for number, heading in enumerate(asked[:MAX_QUESTIONS], 1)]
    texts = (form.description, "\n".join(lines), "…" * (len(asked) > MAX_QUESTIONS))
    return Detail(tuple(Block("markdown", text) for text in texts if text))
