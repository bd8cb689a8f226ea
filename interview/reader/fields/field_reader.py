"""The `FieldReader` from which a question type reads its own fields."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from interview.model.form import Content, Media, Option, Watch
from interview.reader.diagnostics import show
from interview.reader.fields.catch_all import fold_catch_all
from interview.reader.fields.content import read_content
from interview.reader.fields.context import Context
from interview.reader.fields.option_index import OptionIndex
from interview.reader.fields.options import read_entries
from interview.reader.fields.recommendations import find_option, recommend
from interview.reader.keys import item_keys
from interview.reader.limits import MAX_ITEMS
from interview.reader.objects import Fields, Keys
from interview.reader.repair import unquote
from interview.reader.scalars import as_flag, as_text
from interview.system.errors import QuestionsError

T = TypeVar("T")


class QuestionFields(Fields):
    """The fields of a question, or of an object in one of its lists. `model.fields` has the protocol."""

    def __init__(
        self,
        raw: Mapping[str, Any],
        keys: Keys,
        place: str,
        context: Context,
        question: "QuestionFields | None" = None,
    ) -> None:
        super().__init__(raw, keys, place, context.diagnostics)
        self.context = context
        self.named: Collection[str] = ()
        """The values that later conditions ask of this question, loosened."""
        self.index: OptionIndex | None = None
        self._question = question
        self._is_whole, self._first_watch = False, len(context.watches)

    @property
    def saved(self) -> bool:
        """Whether it comes from a recovery file or a snapshot."""
        return self.context.saved

    def option_index(self, *, write_in: bool) -> OptionIndex:
        """The options, which are read only once."""
        if self.index is None:
            entries = read_entries(self.get("options"), self.at("options"), self.context)
            if write_in and self._write_in() is True and not self.context.saved:
                entries = fold_catch_all(entries, self, self.named)
            self.index = OptionIndex(entries)
        return self.index

    def options(
        self, *, write_in: bool, default: Sequence[Mapping[str, Any]] = (), items_recommend: bool = False
    ) -> dict[str, Any]:
        """The values of `options`, `recommended` and `conviction`, and of `write_in` if the type has one."""
        if default and not self.option_index(write_in=write_in).entries:
            self.put("options", [dict(option) for option in default])
            self.index = None
        options, labels, conviction = recommend(self, self.option_index(write_in=write_in), items_recommend)
        values = {"options": options, "recommended": labels, "conviction": conviction}
        return {**values, "write_in": self._write_in()} if write_in else values

    def option(self, name: str) -> Option | None:
        """The question's option that a field refers to."""
        reference = self.get(name)
        if isinstance(reference, list) and len(reference) < 2:
            reference = next(iter(reference), None)
        if isinstance(reference, dict):
            reference = reference.get("option", reference)
        if reference in (None, ""):
            return None
        return find_option(reference, self, (self._question or self).option_index(write_in=False))

    def objects(self, name: str, keys: Collection[str]) -> list["QuestionFields"]:
        """The items of a list. One that is no object stands for its `label`."""
        place = self.at(name)
        items = unquote(self.get(name), self.diagnostics, place)
        if items in (None, ""):
            return []
        if not isinstance(items, list):
            self.diagnostics.problem(place, f'must be a list such as ["First", "Second"], not {show(items)}.')
            return []
        if len(items) > MAX_ITEMS["options"]:
            raise QuestionsError(f"{place}: more than the limit of {MAX_ITEMS['options']:,} {name}.")
        known, found = item_keys(tuple(keys)), []
        for index, item in enumerate(items):
            at = f"{place}[{index}]"
            if isinstance(item, list):
                self.diagnostics.problem(at, 'must be a string or {"label": "..."}, not a list.')
            elif isinstance(item, dict) or (as_text(item) or "").strip():
                raw = item if isinstance(item, dict) else {"label": item}
                found.append(QuestionFields(raw, known, at, self.context, self._question or self))
            else:
                self.diagnostics.repair(at, "dropped an empty item.")
        return found

    def texts(self, name: str) -> dict[str, str]:
        """An object whose values are texts."""
        given = unquote(self.get(name), self.diagnostics, self.at(name)) or {}
        texts = {key: as_text(x, "\n\n") for key, x in given.items()} if isinstance(given, dict) else None
        if texts is None or None in texts.values():
            self.diagnostics.problem(self.at(name), f"must be an object of strings, not {show(given)}.")
        return {key: text for key, text in (texts or {}).items() if text}

    def stored(self, name: str, kind: type[T]) -> T | None:
        """A field that only a saved question has."""
        found: T | None = self.context.stored(self.get(name), kind, self.at(name))
        return found

    def content(self, *, whole: bool = False) -> Content | None:
        """The `content`, with its file read."""
        self._is_whole |= whole
        return self._content

    def watches(self) -> tuple[Watch, ...]:
        """What `content` and `media` have read from disk."""
        from interview.reader.disk.watching import watch_of

        shown = (*self.media(), *(self._content.pictures if self._content else ()))
        images = (watch_of(Path(each.src or "")) for each in shown if each.is_local)
        return (*self.context.watches[self._first_watch :], *filter(None, images))

    def media(self) -> tuple[Media, ...]:
        """The blocks of `media`."""
        return self._media

    def problem(self, sentence: str) -> None:
        """Refuse the form for this object."""
        self.diagnostics.problem(self.place, sentence)

    @cached_property
    def _content(self) -> Content | None:
        return read_content(self, self.context, whole=self._is_whole)

    @cached_property
    def _media(self) -> tuple[Media, ...]:
        if "media" not in self:
            return ()
        from interview.reader.fields.media import read_media

        return read_media(self, self.context)

    def _write_in(self) -> bool | str:
        name = self.get("write_in")
        # Other formats' flags name no row, and a saved name may be any word.
        if isinstance(name, str) and name.strip() and self.keys["write_in"] == "write_in":
            return name if self.context.saved or as_flag(name) is None else bool(self.flag("write_in"))
        return self.flag("write_in") is not False
