"""A file that the person names by its path in the page. Whoever has the form's URL can type one."""

import os
from pathlib import Path

from interview.languages import Translator
from interview.model.draft import MAX_FILE_MB
from interview.reader.fields.files import temporary_folders
from interview.server.protocol import Status
from interview.store.state_folder import state_folders
from interview.system import typed_paths
from interview.system.errors import InterviewError, Refusal


def attach(status: Status, question: str, path: str, language: str) -> str | None:
    """Upload it if it is in the project or the temporary folder. Otherwise says why not, for the person."""
    t = Translator(language)
    try:
        found = typed_paths.locate(path)
        if not _is_allowed(real := Path(os.path.realpath(found)), status):
            raise Refusal("refusal.no_such_file")
    except Refusal:  # The same words either way, or they would tell what exists.
        return t("refusal.not_attachable", name=path.strip()[:300])
    headers = {"accept-language": language, "x-interview": status.id}
    try:
        typed_paths.upload(
            status.local_url, question, real, found.name, limit=MAX_FILE_MB * 2**20, headers=headers
        )
    except InterviewError as error:
        return t.explain(error) if isinstance(error, Refusal) else str(error)
    return None


def _is_allowed(path: Path, status: Status) -> bool:
    # The state folder has other forms' tokens and secrets, and may lie within the project.
    if any(path.is_relative_to(os.path.realpath(home.root)) for home in state_folders()):
        return False
    if any(map(path.is_relative_to, temporary_folders())):
        return True
    # This caller may have attached from a wider folder, and the asker may claim any. So both must agree.
    return all(path.is_relative_to(os.path.realpath(folder)) for folder in (os.curdir, status.project))
