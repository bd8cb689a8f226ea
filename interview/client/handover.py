"""What a caller reads with its own rights and sends with a call: its settings, images and saved uploads."""

import hashlib
import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from interview.forms.loading import Questionnaire
from interview.model.draft import Item
from interview.model.form import Media
from interview.server import protocol
from interview.server.protocol import Asking
from interview.store import files
from interview.store.project import branch_of, project_of, working_folder
from interview.store.record import Preferences
from interview.system import images, loopback
from interview.system.errors import UsageError
from interview.system.logs import log
from interview.system.settings import Settings, state_folder
from interview.system.text import well_formed

FOR_EVER = 1e6
"""In days, since JSON has no infinity."""


def preferences_of(settings: Settings) -> Preferences:
    """Raises `UsageError` for what would otherwise fail once the person has answered."""
    for folder in map(str, filter(None, (state_folder(), settings.recovery_dir, settings.snapshot_dir))):
        if well_formed(folder) != folder:
            raise UsageError(
                f"The name of the folder {well_formed(folder)} isn't valid in this locale's encoding, so "
                "a result couldn't give its paths. Choose another folder, or a UTF-8 locale."
            )
    theme, styles = settings.theme, {}
    for scheme, path in (("light", theme.light_path), ("dark", theme.dark_path)):
        try:
            if path:
                styles[scheme] = Path(path).read_text("utf-8-sig", errors="replace")
        except OSError:
            log.warning(f"The theme file {path} is missing, so the built-in theme is used.")
    return Preferences(
        timeout=settings.timeout if 0 < settings.timeout < math.inf else 0,
        port=settings.port,
        public_url=settings.public_url,
        recovery_dir=settings.recovery_dir,
        snapshot_dir=settings.snapshot_dir,
        keep_days=min(settings.keep_days, FOR_EVER),
        history_days=min(settings.history_days, FOR_EVER),
        save_on_submit=settings.save_on_submit,
        language=settings.language,
        notify=settings.notify,
        unattended=settings.unattended,
        theme=replace(theme, light_path=theme.light_path and "light", dark_path=theme.dark_path and "dark"),
        styles=styles,
    )


@contextmanager
def proving_access(settings: Settings, id: str) -> Iterator[None]:
    """The server writes to a folder of the settings only if it finds there that we could ourselves."""
    proofs = [
        Path(each, protocol.proof_name(id)) for each in {settings.recovery_dir, settings.snapshot_dir} if each
    ]
    for proof in proofs:
        with suppress(OSError):
            files.make_folder(proof.parent)
            files.create(proof).close()
    try:
        yield
    finally:
        for proof in proofs:
            files.remove(proof)


def asking_of(
    questionnaire: Questionnaire, *, key: str | None, hosted: bool
) -> tuple[Asking, dict[str, Path]]:
    """The message, and the files to stage under the names that it has for them."""
    staged: dict[str, Path] = {}

    def name_image(media: Media) -> Media:
        if not (media.src and media.is_local):
            return media
        # A copy, since the agent may overwrite its file while it waits. Named by its content, so that two
        # interviews can tell whether they ask about the same image.
        name, path = "missing", Path(media.src)
        if kind := images.sniff(path):
            with suppress(OSError), path.open("rb") as file:
                name = hashlib.file_digest(file, "sha256").hexdigest()[:32] + images.suffix(kind)
                staged[name] = path
        return replace(media, src=name, origin=media.origin or media.src)

    def name_uploads(item: Item) -> Item:
        named = {os.urandom(16).hex(): file for file in item.files}
        staged.update({name: Path(file.path) for name, file in named.items() if Path(file.path).is_file()})
        return replace(item, files=tuple(replace(file, path=name) for name, file in named.items()))

    form = questionnaire.form
    form = replace(form, questions=tuple(question.map_media(name_image) for question in form.questions))
    asking = Asking(
        form=msgspec.to_builtins(form),
        draft=msgspec.to_builtins({id: name_uploads(item) for id, item in questionnaire.draft.items()}),
        created=time.time(),
        project=working_folder(),
        repository=project_of(),
        branch=branch_of(Path()),
        key=key,
        repairs=questionnaire.repairs,
        hosted=hosted,
        continues=questionnaire.continues,
        approval=questionnaire.approval,
        audience=questionnaire.audience,
    )
    return asking, staged


def stage(root: str, id: str, staged: dict[str, Path], headers: dict[str, str]) -> None:
    """Send the files. One that can't be sent is reported, and the form opens without it."""
    for name, path in staged.items():
        try:
            url = f"{root}interviews/{id}/files/{name}"
            loopback.upload(url, path, limit=protocol.MAX_STAGED_MB * 2**20, headers=headers)
        except (OSError, loopback.RejectedError) as error:
            log.warning(f"{path} can't be copied, so the form lacks it: {getattr(error, 'strerror', error)}.")
