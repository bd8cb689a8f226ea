"""The form of `interview review`. What it shows may be anywhere. All of this raises `QuestionsError`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from interview import languages, reader
from interview.forms.loading import Questionnaire, load
from interview.model.form import Content, Media, Watch
from interview.question_types.review.subject import has_sides, source_of, with_language
from interview.reader.disk import git
from interview.reader.disk.listing import listing
from interview.reader.disk.pictures import as_uri
from interview.reader.disk.site import describe_missing, read_page
from interview.reader.disk.watching import watch_of
from interview.reader.fields.paths import local_path
from interview.system import images, settings
from interview.system.errors import QuestionsError
from interview.system.text import digest, well_formed


class Subject(NamedTuple):
    """What is to be reviewed. `name` is for the title."""

    name: str | None
    content: Content | None = None
    media: tuple[Media, ...] = ()
    watches: tuple[Watch, ...] = ()


def of_git(wanted: str | None) -> Subject:
    """All that is uncommitted, or the index for "staged", or a range."""
    content, watch = git.changes(Path.cwd(), True if wanted is None else wanted, whole=True)
    return Subject(Path(watch.path).name if wanted in (None, "staged") else wanted, content, (), (watch,))


def of_files(names: Sequence[str]) -> Subject:
    """A document, a diff, code, an image or a page; or several files and folders."""
    name, path = names[0], Path(names[0])
    if names[1:] or path.is_dir() or images.sniff(path):
        content, pictures, watch = listing(Path.cwd(), names)
        media = tuple(Media("image", str(each)) for each in pictures)
        title = ", ".join(Path(each).resolve().name for each in names[:3]) + ", …" * bool(names[3:])
        return Subject(title, content, media, (watch, *filter(None, map(watch_of, pictures))))
    if path.suffix.lower() in (".html", ".htm"):
        page, watches = read_page(name, None, anywhere=True)
        return Subject(path.name, _checked(source_of(page), f'"{name}"'), (page,), tuple(watches))
    content = reader.read_content_file(name, anywhere=True)
    watch = Watch("text", local_path(name, None) or name, digest(content.source.encode()))
    content = _checked(content, f'"{name}"')
    beside = (watch_of(Path(each.src or "")) for each in content.pictures)
    return Subject(path.name, content, (), (watch, *filter(None, beside)))


def of_input(data: bytes) -> Subject:
    """What came on stdin."""
    if picture := as_uri(data):
        return Subject(None, None, (Media("image", picture),))
    return Subject(None, _checked(Content(reader.decode_file(data, "The input")), "The input"))


def questionnaire(subject: Subject, replies: str | None = None) -> Questionnaire:
    """No agent wrote this form, so it is in the person's language. `replies` is JSON."""
    t = languages.choose([settings.load().language, *languages.locale_languages()])
    name, content, media, watches = subject
    key = (
        "review.ask_picture"
        if media
        else "review.ask_diff"
        if content and has_sides(content)
        else "review.ask"
    )
    verdicts = [
        {"label": t("review.approve"), "value": "approve"},
        {"label": t("review.request_changes"), "value": "changes"},
    ]
    question = {"id": "review", "type": "review", "question": t(key), "options": verdicts, "required": True}
    question |= {"content": {"source": "-"}, "replies": _parsed(replies)}
    title = t("review.title_of", name=well_formed(name)) if name else t("review.title")
    loaded = load({"title": title, "questions": [question]})
    # Past the reader, which mends what a model may have escaped twice. These are files, and stay as they are.
    asked = replace(loaded.form.questions[0], content=content, media=media, watched=watches)
    repairs = (*loaded.repairs, *(f"{name}: {each}" for page in media for each in describe_missing(page)))
    return Questionnaire(replace(loaded.form, questions=(asked,)), repairs, approval="approve")


def _parsed(replies: str | None) -> object:
    try:
        return {} if replies is None else json.loads(replies, strict=False)
    except (ValueError, RecursionError) as error:
        raise QuestionsError(f'--replies must be JSON such as {{"c1": "Done."}}: {error}.') from None


def _checked(content: Content, name: str) -> Content:
    if not content.source.strip():
        raise QuestionsError(f"{name} is empty, so there is nothing to review.")
    if "\n" not in content.source:
        content = replace(content, source=content.source.replace("\r", "\n"))
    return reader.illustrated(with_language(content), anywhere=True)
