"""A snapshot's page: readable anywhere, with no script."""

from datetime import datetime
from pathlib import PurePath

from markupsafe import Markup

from interview.languages import Translator
from interview.model.draft import Draft, comment_of
from interview.model.evaluation import as_reported
from interview.model.form import Form
from interview.rendering import assets, questions
from interview.rendering.environment import environment
from interview.rendering.media import Addresses


def render_snapshot(
    form: Form, draft: Draft, data: str, *, language: str, created: float, project: str
) -> str:
    """The document, with `data` inside it for opening it again. Paths are relative to its folder."""
    answers = as_reported(form, draft)
    drawn = (each for each in answers if questions.has_subject(each) or questions.snapshot_macro(each))
    types = dict.fromkeys(answer.question.type for answer in drawn)
    own = [name for part in questions.with_shared(list(types)) for name in assets.type_styles(part)]
    return (
        environment()
        .get_template("snapshot.html")
        .render(
            t=Translator(language),
            form=form,
            answers=answers,
            subject=questions.subject,
            snapshot_macro=questions.snapshot_macro,
            comment=comment_of(draft),
            addresses=Addresses(lambda _, src: src if src.startswith("files/") else None, None),
            styles=assets.styles("theme", "base", "cards", "content", "media", *own, "snapshot"),
            # In the page, a script sets this attribute.
            dark_theme=assets.styles("theme").replace(Markup('[data-scheme="dark"]'), ""),
            data=data,
            asked=datetime.fromtimestamp(created).astimezone(),
            project=PurePath(project).name,
        )
    )
