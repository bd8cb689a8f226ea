"""`image`: uploaded images."""

from pathlib import PurePath
from typing import Any, ClassVar

from interview.model.answer import Answer
from interview.model.draft import Entry, Item, Upload
from interview.model.form import Question, Scalar
from interview.model.response import Line, Summary, Translate
from interview.system.errors import Refusal


class Image(Question, frozen=True, kw_only=True, tag="image"):
    """The value is a list of paths."""

    example: ClassVar = {"question": "What does it look like?"}

    def answer(self, item: Item) -> "ImageAnswer":
        return ImageAnswer(self, item)


class ImageAnswer(Answer[Image, Entry]):
    """Any other kind of file goes along as an attachment."""

    is_list = True
    wants_images = True

    def is_value(self, upload: Upload) -> bool:
        return upload.image is not None

    def values(self) -> list[Scalar]:
        return [file.path for file in self.item.files if file.image]

    def item_for(self, value: Any) -> Item:
        import mimetypes

        if value is None:
            return super().item_for(None)
        if not isinstance(value, list | tuple) or not all(isinstance(each, str | PurePath) for each in value):
            raise Refusal("refusal.does_not_fit")
        files = tuple(
            Upload(str(number), PurePath(path).name, str(path), 0, mimetypes.guess_type(path)[0])
            for number, path in enumerate(value)
        )
        if not all((file.image or "").startswith("image/") for file in files):
            raise Refusal("refusal.does_not_fit")
        return Item(Entry(), files)

    def summary(self, t: Translate) -> Summary:
        given = self.given()
        return self.summarize(t, [Line(f.name, detail=f.path) for f in self.item.files if f.path in given])
