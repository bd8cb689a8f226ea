"""Which forms are shown as a small card. The page and its window both go by this."""

from interview.model.form import Form
from interview.question_types.options import WithOptions

MAX_CHARACTERS = 600
MAX_LINES = 12
"""Each option counts as one."""


def is_compact(form: Form) -> bool:
    """Whether the form is one short question. A round is not, since its page gathers the whole thread."""
    question = form.questions[0]
    if len(form.questions) > 1 or form.thread or not question.fits_card:
        return False
    options = question.options if isinstance(question, WithOptions) else ()
    if question.content or question.media or any(option.content or option.media for option in options):
        return False
    texts = [form.title, form.description, question.question, question.context]
    texts += [f"{option.label} {option.description or ''}" for option in options]
    text = "\n".join(filter(None, texts))
    return len(text) <= MAX_CHARACTERS and text.count("\n") < MAX_LINES and "```" not in text
