"""A snapshot's page: readable anywhere, with no script."""

from markupsafe import Markup

from interview.answers.draft import Draft, comment_of
from interview.answers.sheet import rows
from interview.languages import Words
from interview.questions import Form
from interview.rendering.environment import PACKAGE, environment
from interview.rendering.media import Addresses, image_origins

_STYLES = ("theme.css", "base.css", "cards.css", "content.css", "snapshot.css")


def render_snapshot(form: Form, draft: Draft, data: str, language: str) -> str:
    """The document, with `data` inside it for opening it again. Paths are relative to its folder."""
    styles = "".join((PACKAGE / "static" / "css" / name).read_text("utf-8") for name in _STYLES)
    return (
        environment()
        .get_template("snapshot.html")
        .render(
            t=Words(language),
            form=form,
            rows=list(rows(form, draft)),
            comment=comment_of(draft),
            addresses=Addresses(lambda _, src: src if src.startswith("files/") else None, None),
            origins=" ".join(image_origins(form)),
            styles=Markup(styles),
            data=data,
        )
    )
