"""The native format, as frozen values. Everything after reading works on these alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from msgspec import UNSET, Struct, UnsetType, field, structs

if TYPE_CHECKING:
    from interview.model.answer import Answer
    from interview.model.draft import Item
    from interview.model.fields import FieldReader
    from interview.model.rounds import EarlierRound

Scalar = str | int | float | bool | None
Conviction = Literal["strong", "slight"]
Audience = Literal["agent", "program", "demo"]
"""Who gets the answers. A `program` gets the values alone, so its form takes no notes, files or comment."""


class Watch(Struct, frozen=True, omit_defaults=True):
    """Something that was read from disk, by which a caller can later tell whether it has changed."""

    kind: Literal["bytes", "text", "files", "git"]
    path: str
    digest: str
    arguments: tuple[str, ...] = ()
    """A text's range of lines, the names of the files, or git's range."""


class Version(Struct, frozen=True, omit_defaults=True):
    """What a diff's rows don't tell of one file. An image's two sides are `data:` URIs."""

    digest: str
    is_generated: bool = False
    is_too_large: bool = False
    old_image: str | None = None
    new_image: str | None = None
    pictures: tuple[tuple[str, str], ...] = ()
    """Those of a markdown file: each one's address as written, and its `data:` URI."""


class Site(Struct, frozen=True, omit_defaults=True):
    """What a page names beside itself, by paths from its folder. `page` is its own."""

    name: str
    """The page's file, as the author wrote it."""
    page: str
    files: dict[str, bytes] = {}
    missing: tuple[str, ...] = ()
    """The styles, scripts and images that aren't in that folder."""


class Content(Struct, frozen=True, omit_defaults=True, weakref=True):
    """Highlighted code, a diff, or markdown to render."""

    source: str
    lang: str | None = None
    file: str | None = None
    lines: str | None = None
    highlights: tuple[int, ...] = ()
    title: str | None = None
    show_source: bool = field(default=False, name="showSource")
    pictures: "tuple[Media, ...]" = ()
    """The images beside a document. The `origin` of each is its path as the document has it."""
    git: bool | str | None = None
    versions: tuple[Version, ...] = ()
    """One for each file of a diff that we made, which holds them whole. With no `git`, no line changes."""

    def map_media(self, change: "Callable[[Media], Media]") -> Self:
        """With each of its `pictures` replaced."""
        return structs.replace(self, pictures=tuple(map(change, self.pictures))) if self.pictures else self


class Table(Struct, frozen=True, omit_defaults=True):
    """Rows of cells. `highlights` counts rows from 0."""

    headers: tuple[Scalar, ...]
    rows: tuple[tuple[Scalar, ...], ...]
    highlights: tuple[int, ...] = ()


class Media(Struct, frozen=True, omit_defaults=True):
    """An image, a table, a chart, a diagram or a piece of HTML. Its `type` says which field holds it."""

    type: Literal["image", "table", "chart", "mermaid", "html"]
    src: str | None = None
    alt: str | None = None
    table: Table | None = None
    chart: dict[str, Any] | None = None
    mermaid: str | None = None
    html: str | None = None
    caption: str | None = None
    position: Literal["above", "below", "side"] | None = None
    max_height: str | None = field(default=None, name="maxHeight")
    origin: str | None = None
    """Where `src` is a copy that an interview keeps: the author's file."""
    site: Site | None = None

    @property
    def is_local(self) -> bool:
        """Whether it is an image whose `src` is a path."""
        return bool(self.src) and not str(self.src).startswith(("http:", "https:", "data:"))


class Option(Struct, frozen=True, omit_defaults=True):
    """One choice. Its label is unique within its question."""

    label: str
    description: str | None = None
    value: Scalar | UnsetType = UNSET
    content: Content | None = None
    conviction: Conviction | None = None
    media: tuple[Media, ...] = ()

    @property
    def answer(self) -> Scalar:
        """What picking this option yields."""
        return self.label if self.value is UNSET else self.value


class Question(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="type"):
    """What all types of question have. Each type is a subclass in `question_types/`, tagged with its name."""

    id: str
    question: str
    header: str | None = None
    context: str | None = None
    weight: Literal["critical", "minor"] | None = None
    content: Content | None = None
    media: tuple[Media, ...] = ()
    required: bool = False
    when: dict[str, tuple[Scalar, ...]] | None = None

    takes_answer: ClassVar[bool] = True
    fits_card: ClassVar[bool] = False
    """Whether its controls are small enough for a compact page."""
    keeps_images: ClassVar[bool] = False
    """Whether its images count by their content alone, under whatever path they are given."""
    recalls: ClassVar[bool] = False
    """Whether it needs `following`."""
    compared_as: ClassVar[Literal["option", "text", "number"] | None] = None
    """What a later question's `when` compares the answer with. None if it can't name this type."""
    descriptions: ClassVar[Mapping[str, str]] = {}
    """For the JSON Schema: a sentence on each key that the type reads, beyond those above."""
    example: ClassVar[Mapping[str, Any]] = {}
    """The fields of a sample question, but for `type` and `id`. The tests take it through every part."""
    example_entry: ClassVar[Mapping[str, Any]] = {}
    """An entry that answers the example."""

    @classmethod
    def read(cls, fields: "FieldReader") -> dict[str, Any]:
        """The values of the type's own fields, from what the author wrote."""
        return {}

    def answer(self, item: "Item") -> "Answer[Any, Any]":
        """The question with its part of the draft applied."""
        raise NotImplementedError

    def following(self, rounds: "Sequence[EarlierRound]") -> Self:
        """The question with what it takes over from its thread's earlier rounds. Raises `UsageError`."""
        return self

    def as_asked(self) -> Self:
        """The question without that, and without its `watches`."""
        return self

    def watches(self) -> Sequence[Watch]:
        """What has to stay as it is on disk for its answer to hold."""
        return ()

    def all_media(self) -> Iterator[Media]:
        """Every media block that the question shows."""
        yield from self.media
        yield from self.content.pictures if self.content else ()

    def map_media(self, change: Callable[[Media], Media]) -> Self:
        """The question with each of `all_media` replaced."""
        return structs.replace(
            self,
            media=tuple(map(change, self.media)),
            content=self.content and self.content.map_media(change),
        )

    @property
    def type(self) -> str:
        """The name of its type."""
        return str(self.__struct_config__.tag)

    @property
    def heading(self) -> str:
        """The first line of its text."""
        return self.question.strip().partition("\n")[0].rstrip()

    @property
    def body(self) -> str:
        """The rest of its text."""
        return self.question.strip().partition("\n")[2].strip("\r\n")


class Form(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Everything that an agent asks in one interview. `question_types.decode_form` makes one of JSON data."""

    title: str | None = None
    description: str | None = None
    thread: str | None = None
    last: bool = False
    asker: str | None = field(default=None, name="from")
    questions: tuple[Question, ...]
    last_if: tuple[Scalar, ...] = ()
    """Set by a host that threads the rounds itself: the first question's values that end the thread."""

    def all_media(self) -> Iterator[Media]:
        """Every media block that the form shows."""
        for question in self.questions:
            yield from question.all_media()
