"""A question together with its part of the draft. Each type subclasses this for its rules and its value."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from interview.model.draft import Entry, Item, TextEntry, Upload, normalize_text
from interview.model.form import Question, Scalar
from interview.model.response import How, Line, Response, Summary, Translate
from interview.system.errors import Refusal

Q = TypeVar("Q", bound=Question)
E = TypeVar("E", bound=Entry)
Progress = Literal["open", "default", "answered"]


class Output(Struct, frozen=True):
    """A file that the submit makes of an answer. `make` runs off the event loop, and may give None."""

    name: str
    make: Callable[[], bytes | None]
    secret: bool = False
    """A secret file is kept apart from the uploads, is in no snapshot, and lasts a day."""


class Answer(Generic[Q, E]):
    """`original` is the question as it was asked, and `question` as the person sees it."""

    entry_type: ClassVar[type[Entry]] = Entry
    is_list: ClassVar[bool] = False
    """Whether the value is a list of `values()`, and not the only one."""
    empty_is_answer: ClassVar[bool] = False
    """Whether a person who leaves it empty on purpose has answered it."""
    wants_images: ClassVar[bool] = False
    """Whether an upload that only claims to be an image is refused."""

    def __init__(self, question: Q, item: Item) -> None:
        self.original = self.question = question
        self.item = item
        self.visible = True
        """False where its `when` doesn't hold. `evaluation.evaluate` settles that."""
        self.entry = (
            replace(self.initial_entry(), touched=False) if item.entry is None else cast(E, item.entry)
        )

    # What a type may override.

    def initial_entry(self) -> E:
        """The controls before the person touches them."""
        return cast(E, self.entry_type())

    def accept(self, entry: E) -> E:
        """A new entry, as it is kept. Refuses one that this question's controls could not have made."""
        return replace(entry, note=normalize_text(entry.note), asked_back=normalize_text(entry.asked_back))

    def values(self) -> list[Scalar]:
        """What the controls hold: no value, one, or for a list several."""
        return []

    def value(self) -> Any:
        """The response's `value`."""
        given = self.given()
        return given if self.is_list else next(iter(given), None)

    def item_for(self, value: Any) -> Item:
        """The item of a person who gave this `value`, or cleared the question if it is None. For tests.

        Refuses a value that the controls can't give. This one suits a type with one text field.
        """
        if value is None:
            return Item(self.entry_type())
        if not (isinstance(value, str) and issubclass(self.entry_type, TextEntry)):
            raise Refusal("refusal.does_not_fit")
        return Item(self.entry_type(text=value))

    def violation(self) -> Refusal | None:
        """The type's own rule that the controls break, if any."""
        return None

    def is_value(self, upload: Upload) -> bool:
        """Whether an upload is part of the answer, and no attachment."""
        return False

    def has_remarks(self) -> bool:
        """Whether the person wrote or attached anything beside the answer."""
        return bool(self.entry.note.strip() or self.attachments())

    def with_remarks(self, entry: E) -> E:
        """An earlier draft's entry, with what the person has written here added to it."""
        own = self.entry
        note = "\n\n".join(dict.fromkeys(filter(None, (entry.note, own.note))))
        deferral = own if self.deferred else entry
        return replace(entry, note=note, asked_back=deferral.asked_back, delegated=deferral.delegated)

    def outputs(self) -> Sequence[Output]:
        """The files to make at the submit. Their paths are then in `item.outputs`."""
        return ()

    def take_ids(self, first: int) -> range:
        """Number the comments that need an id, from `first` or later. Returns the numbers that they have."""
        return range(first, first)

    def advice(self) -> str | None:
        """What the agent can do in the thread's next round, in English."""
        return None

    def response(self) -> Response:
        """The answer as data."""
        entry = self.entry
        return Response(
            id=self.original.id,
            question=self.question.question,
            value=self.value(),
            how=self.how,
            labels=[],
            write_in=None,
            notes={},
            attachments=[file.path for file in self.attachments()],
            note=entry.note if entry.note.strip() else None,
            asked_back=entry.asked_back if entry.asked_back.strip() else None,
            delegated=entry.delegated,
        )

    def summary(self, t: Translate) -> Summary:
        """The answer in words, for every place that prints one."""
        return self.summarize(t, [Line(str(value)) for value in self.given()])

    # What is the same for every type.

    def summarize(self, t: Translate, answer: Sequence[Line], remarks: Sequence[Line] = ()) -> Summary:
        """A type's own lines, with the remarks that any question can have. What replaces an answer leads."""
        entry, instead, shared = self.entry, [], []
        if entry.asked_back.strip():
            instead.append(Line(entry.asked_back, t("summary.asked_back")))
        if entry.delegated:
            instead.append(Line(t("summary.delegated")))
        if entry.note.strip():
            shared.append(Line(entry.note, t("summary.note")))
        shared += [Line(file.name, t("summary.attachment"), file.path) for file in self.attachments()]
        return Summary(answer, [*instead, *remarks, *shared])

    @property
    def deferred(self) -> bool:
        """Whether the person asked the agent something, or left the decision to it."""
        return self.entry.delegated or bool(self.entry.asked_back.strip())

    @property
    def touched(self) -> bool:
        """Whether the person acted on the answer itself in this interview."""
        return self.entry.touched or any(
            self.is_value(file) and not file.inherited for file in self.item.files
        )

    def given(self) -> list[Scalar]:
        """The values that count as the answer."""
        return self.values() if self.visible and not self.deferred else []

    def attachments(self) -> list[Upload]:
        """The files that aren't themselves the answer."""
        return [file for file in self.item.files if self.deferred or not self.is_value(file)]

    def problem(self) -> Refusal | None:
        """Why this answer can't be submitted."""
        if self.deferred or not self.visible:
            return None
        missing = self.question.required and not self.given()
        return self.violation() or (Refusal("refusal.required") if missing else None)

    @property
    def how(self) -> How:
        """How the answer came about."""
        if not self.visible:
            return "hidden"
        if self.deferred:
            return "skipped"
        if self.touched:
            return "answered"
        if self.given():
            return "default"
        if self.has_remarks():
            return "answered" if self.item.edited else "default"
        return "skipped"

    @property
    def progress(self) -> Progress:
        """Whether the question still needs the person. The page and the picker both count by this."""
        if self.deferred:
            return "answered"
        is_empty = not (self.given() or self.has_remarks() or (self.empty_is_answer and self.touched))
        if is_empty or self.problem():
            return "open"
        return "answered" if self.how == "answered" else "default"


AnyAnswer = Answer[Any, Any]
