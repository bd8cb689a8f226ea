"""What all parts of one reading share."""

from pathlib import Path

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
