"""Copies of the images that a form asks about, since the agent may overwrite its files while it waits."""

import hashlib
from pathlib import Path

from msgspec.structs import replace

from interview.model.form import Form, Media
from interview.store import files
from interview.store.interviews import InterviewStore
from interview.system import images
from interview.system.logs import log


def keep(store: InterviewStore, form: Form) -> Form:
    """The form with those images among the interview's files."""

    def copy(media: Media) -> Media:
        if not (media.src and (kind := images.sniff(Path(media.src)))):
            return media
        data = Path(media.src).read_bytes()
        # Named by its content, so that two interviews can tell whether they ask about the same image.
        path = files.make_folder(store.uploads) / (
            hashlib.sha256(data).hexdigest()[:32] + images.suffix(kind)
        )
        files.write(path, data)
        return replace(media, src=str(path), origin=media.origin or media.src)

    try:
        questions = tuple(each.map_media(copy) if each.keeps_images else each for each in form.questions)
        store.write_form(kept := replace(form, questions=questions))
    except OSError as error:
        log.warning(f"An image can't be copied ({error.strerror}), so the form shows its file as it changes.")
        return form
    return kept
