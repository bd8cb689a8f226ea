"""`image`: the files so far, above a field for one more path."""

from interview.terminal.screens.files import FileScreen


class ImageScreen(FileScreen):
    """It says so when a file is no image, and so no answer."""

    def add(self) -> None:
        before = len(self.answer.attachments())
        super().add()
        if others := self.answer.attachments()[before:]:
            self.flow.message = self.t("script.attached_as_file", name=others[0].name)
