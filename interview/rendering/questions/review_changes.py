"""Above a review that comes again in a thread: the person's earlier comments, and what has changed."""

from markupsafe import Markup

from interview.languages import Translator
from interview.model.form import Content
from interview.question_types.review import ReviewAnswer, changes, comments
from interview.question_types.review.subject import kind_of
from interview.rendering import diff
from interview.rendering.environment import environment
from interview.rendering.questions.review import ShownFile, shown_file

MAX_OPEN_ROWS = 40
"""More would push what is to be reviewed out of sight, so they start folded."""
MAX_COLOURED_ROWS = 1000


def render(answer: ReviewAnswer, earlier: ReviewAnswer, round: int, position: int, t: Translator) -> Markup:
    """Nothing if there is nothing to say. Images aren't compared."""
    before, after = earlier.question.content, answer.question.content
    files = _files(before, after) if before and after and kind_of(before) == kind_of(after) else None
    remarks = [(comments.where(reported, t), reported) for _, reported in earlier.comments]
    if files is None and not remarks:
        return Markup()
    is_open = sum(len(each.file.rows) for each in files or ()) + 3 * len(remarks) <= MAX_OPEN_ROWS
    template = environment().get_template("review/changes.html")
    return Markup(
        template.render(files=files, remarks=remarks, round=round, position=position, is_open=is_open, t=t)
    )


def _files(before: Content, after: Content) -> list[ShownFile]:
    files = changes.compare(before, after)
    is_coloured = sum(len(file.rows) for file in files) <= MAX_COLOURED_ROWS
    # Only the changed words are marked: scattered lines are too little to lex.
    return [shown_file(file, diff.colour(file, "text") if is_coloured else {}) for file in files]
