"""The files that a submit makes of answers, such as a secret's."""

import os
from pathlib import Path

from msgspec.structs import replace

from interview.model.draft import Draft
from interview.model.evaluation import evaluate
from interview.model.form import Form
from interview.store import files
from interview.store.interviews import InterviewStore
from interview.system.errors import Refusal


def write(store: InterviewStore, form: Form, draft: Draft) -> Draft:
    """The draft with the paths of those files. If one can't be written, none stays, and it is refused."""
    done = dict(draft)
    for answer in evaluate(form, draft):
        id = answer.original.id
        for output in answer.outputs() if answer.visible else ():
            folder = store.secrets if output.secret else store.uploads
            path = folder / (os.urandom(16).hex() + Path(output.name).suffix)
            try:
                if (data := output.make()) is None:
                    continue
                files.make_folder(folder)
                files.write(path, data)
            except OSError as error:
                remove(done)
                key = "refusal.secret_not_stored" if output.secret else "refusal.not_stored"
                raise Refusal(key, name=output.name, reason=error.strerror or error) from None
            item = done.get(id, answer.item)
            done[id] = replace(item, outputs={**item.outputs, output.name: str(path)})
    return done


def remove(draft: Draft) -> None:
    """Delete what `write` wrote."""
    for item in draft.values():
        for path in item.outputs.values():
            files.remove(Path(path))
