"""What all parts of one reading share."""

from pathlib import Path
from typing import Any

import msgspec

from interview.model.form import Watch
from interview.reader.diagnostics import Diagnostics


class Context:
    """Where relative paths start, and how much the reading may change.

    The questions of a `saved` interview have a draft that refers to their options by label, and the
    file may come from anybody. So no option is folded, and no file is read.
    """

    def __init__(
        self,
        diagnostics: Diagnostics,
        folder: Path | None = None,
        *,
        saved: bool = False,
        splits_marks: bool = True,
    ) -> None:
        self.diagnostics = diagnostics
        self.folder = folder
        self.saved = saved
        self.splits_marks = splits_marks
        """Whether "(Recommended)" moves from a label to a badge."""
        self.included = 0
        """The bytes that files have added to the form."""
        self.watches: list[Watch] = []
        """What has been read from disk."""

    def stored(self, value: object, kind: Any, place: str) -> Any:
        """A field that we wrote ourselves, as that type. None unless the interview is `saved`."""
        try:
            return msgspec.convert(value, kind) if self.saved and value is not None else None
        except msgspec.ValidationError as error:
            self.diagnostics.problem(place, f"this part of the saved interview is damaged: {error}.")
            return None
