"""The native format, as frozen values. Everything after reading works on these alone."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType, field

Scalar = str | int | float | bool | None
QuestionType = Literal["single", "multi", "text", "number", "image", "info"]
Conviction = Literal["strong", "slight"]


class Content(Struct, frozen=True, omit_defaults=True):
    """Highlighted code, a diff, or markdown to render."""

    source: str
    lang: str | None = None
    file: str | None = None
    lines: str | None = None
    highlights: tuple[int, ...] = ()
    title: str | None = None
    show_source: bool = field(default=False, name="showSource")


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


class Option(Struct, frozen=True, omit_defaults=True):
    """One choice. Its label is unique within its question."""

    label: str
    description: str | None = None
    value: Scalar | UnsetType = UNSET
    content: Content | None = None
    conviction: Conviction | None = None

    @property
    def answer(self) -> Scalar:
        """What picking this option yields."""
        return self.label if self.value is UNSET else self.value


class Question(Struct, frozen=True, omit_defaults=True):
    """One question, or an `info` panel."""

    id: str
    type: QuestionType
    question: str
    header: str | None = None
    context: str | None = None
    options: tuple[Option, ...] = ()
    recommended: tuple[str, ...] = ()
    conviction: Conviction | None = None
    weight: Literal["critical", "minor"] | None = None
    content: Content | None = None
    media: tuple[Media, ...] = ()
    placeholder: str | None = None
    default: str | int | float | None = None
    write_in: bool = True
    required: bool = False
    when: dict[str, tuple[Scalar, ...]] | None = None
    min: int | float | None = None
    max: int | float | None = None
    step: int | float | None = None
    unit: str | None = None

    def conviction_for(self, option: Option) -> Conviction | None:
        """How strongly the option is recommended, or None if it isn't."""
        if option.label not in self.recommended:
            return None
        return option.conviction or self.conviction or "strong"

    @property
    def preselected(self) -> tuple[str, ...]:
        """The labels that are picked before the person does anything."""
        strong = tuple(o.label for o in self.options if self.conviction_for(o) == "strong")
        return strong[:1] if self.type == "single" else strong


class Form(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Everything that an agent asks in one interview."""

    title: str | None = None
    description: str | None = None
    questions: tuple[Question, ...]
