"""The form of `interview review`."""

import base64
import io
from pathlib import Path

from msgspec.structs import replace

from interview import languages, reader
from interview.forms.loading import Questionnaire, load
from interview.model.form import Content
from interview.question_types.review.subject import kind_of, with_language
from interview.system import images, settings
from interview.system.errors import QuestionsError


def review_of_file(file: str) -> Questionnaire:
    """A review of a document, a diff, code or an image, which may be anywhere. Raises `QuestionsError`."""
    if images.sniff(path := Path(file)):
        return _of_image(str(path.absolute()), path.name)
    return _of_text(reader.read_content_file(file, anywhere=True), f'"{file}"')


def review_of_input(data: bytes) -> Questionnaire:
    """The same for what came on stdin."""
    if media_type := images.media_type_of(io.BytesIO(data)):
        return _of_image(f"data:{media_type};base64,{base64.b64encode(data).decode()}", None)
    return _of_text(Content(reader.decode_file(data, "The input")), "The input")


def _of_text(content: Content, name: str) -> Questionnaire:
    if not content.source.strip():
        raise QuestionsError(f"{name} is empty, so there is nothing to review.")
    if "\n" not in content.source:
        content = replace(content, source=content.source.replace("\r", "\n"))
    content = reader.illustrated(with_language(content), anywhere=True)
    key = "review.ask_diff" if kind_of(content) == "diff" else "review.ask"
    loaded = _questionnaire(key, content.file and Path(content.file).name, {"content": {"source": "-"}})
    # Past the reader, which mends what a model may have escaped twice. This is a file, and stays as it is.
    question = replace(loaded.form.questions[0], content=content)
    return replace(loaded, form=replace(loaded.form, questions=(question,)))


def _of_image(src: str, name: str | None) -> Questionnaire:
    return _questionnaire("review.ask_picture", name, {"media": {"type": "image", "src": src}})


def _questionnaire(key: str, name: str | None, subject: dict[str, object]) -> Questionnaire:
    """No agent wrote this form, so it is in the person's language. `key` is its question's message."""
    t = languages.choose([settings.load().language, *languages.locale_languages()])
    verdicts = [
        {"label": t("review.approve"), "value": "approve"},
        {"label": t("review.request_changes"), "value": "changes"},
    ]
    question = {"id": "review", "type": "review", "question": t(key), "options": verdicts, "required": True}
    title = t("review.title_of", name=name) if name else t("review.title")
    return replace(load({"title": title, "questions": [question | subject]}), approval="approve")
