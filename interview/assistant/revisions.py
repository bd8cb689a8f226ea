"""What more options, a review and an undo make of a question's draft. Nothing here does I/O."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from msgspec.structs import replace

from interview.assistant import prompts
from interview.assistant.replies import Proposal, one_line
from interview.model.draft import Item, Revision
from interview.model.form import Form, Option, Question
from interview.question_types.choice import Choice, ChoiceAnswer
from interview.system.errors import Refusal

MAX_NEW = 5
MIN_TWIN_LIKENESS = 0.75
MAX_UNDOS = 20
MAX_LABEL, MAX_DESCRIPTION, MAX_QUESTION = 200, 600, 4_000
"""For what a model writes. An author's longer text stays as it is."""

Fate = Literal["new", "same", "described", "kept", "removed", "unpicked"]
"""`kept` stays though the model left it out. `unpicked` is removed though it is picked."""
_GONE = ("removed", "unpicked")


class Change(NamedTuple):
    """What a review would do to one option."""

    fate: Fate
    option: Option
    old_description: str | None = None


def can_change(question: Question) -> bool:
    """An author who takes the write-in away accepts no answers but the listed ones."""
    return isinstance(question, Choice) and bool(question.write_in)


class Reviser:
    """Works out the next item of one question. An entry is changed only where a pick goes or comes back."""

    def __init__(self, form: Form, answer: ChoiceAnswer[Choice]) -> None:
        self._form, self._answer = form, answer
        self._shown, self._item = answer.question, answer.item
        self._original = answer.original
        self._entry = answer.entry if answer.item.entry else None

    def extend(self, proposal: Proposal) -> Item:
        """The item with the options that are no repeats added."""
        known = _by_name([*self._original.options, *self._shown.options])
        new = _distinct(_bounded(option) for option in proposal.options if _name(option.label) not in known)
        new = [option for option in new if _name(option.label) not in known]  # Shortening can make a repeat.
        if not new:
            raise Refusal("assistant.only_repeats")
        return self._advance(self._shown.question, [*self._shown.options, *new[:MAX_NEW]])

    def review(self, proposal: Proposal) -> Item:
        """The item with the proposal accepted."""
        options = [option for fate, option, _ in self.changes(proposal) if fate not in _GONE]
        return self._advance(self.wording(proposal), options)

    def wording(self, proposal: Proposal) -> str:
        """The question's text after a review. A model that saw only its start doesn't get to replace it."""
        is_whole = len(self._shown.question) <= prompts.MAX_FIELD
        return (proposal.question[:MAX_QUESTION] if is_whole else "") or self._shown.question

    def changes(self, proposal: Proposal) -> list[Change]:
        """The options after a review, in order, and then those that it removes."""
        shown = {option.label: option for option in self._shown.options}
        listed = []
        for option in self._resolve(list(proposal.options)):
            if (old := shown.pop(option.label, None)) is None:
                listed.append(Change("new", option))
            else:
                listed.append(Change("same" if old == option else "described", option, old.description))
        picks = self._answer.entry.picks
        unseen = {
            option.label for option in self._shown.options[prompts.options_told(self._form, self._shown) :]
        }
        removed = []
        for option in shown.values():
            if (
                option.label in unseen
                or self._is_needed(option)
                or len(listed) < (getattr(self._shown, "min", None) or 0)
            ):
                listed.append(Change("kept", option))
            else:
                removed.append(Change("unpicked" if option.label in picks else "removed", option))
        return listed + removed

    def undo(self) -> Item:
        """The item before the latest change. An option that is picked or needed stays."""
        latest, entry = self._item.revision, self._entry
        if latest is None:
            raise Refusal("assistant.nothing_to_undo")
        target = latest.previous or Revision(self._original.question, self._original.options)
        labels = {option.label for option in target.options}
        kept = [
            option
            for option in self._shown.options
            if option.label not in labels
            and (self._is_needed(option) or option.label in self._answer.entry.picks)
        ]
        revision = self._revision(target.question, [*target.options, *kept], target.previous, target.unpicked)
        if revision == latest:
            raise Refusal("assistant.nothing_to_undo")
        # A single that has been answered since keeps its newer answer.
        if entry and (self._answer.is_list or not (entry.picks or entry.write_in_picked)):
            back = (label for label in latest.unpicked if label in labels and label not in entry.picks)
            entry = replace(entry, picks=(*entry.picks, *back))
        untouched = revision == Revision(self._original.question, self._original.options)
        return replace(self._item, entry=entry, revision=None if untouched else revision)

    def _resolve(self, offered: list[Option]) -> Iterator[Option]:
        """An offered option that is a known one keeps its label, value and content."""
        known = [*self._original.options, *self._shown.options]
        exact, alike = {option.label: option for option in known}, _by_name(known)
        matches = [exact.get(option.label) or alike.get(_name(option.label)) for option in offered]
        self._match_respelled(offered, matches)
        seen = set()
        for option, match in zip(offered, matches, strict=True):
            old = match or alike.setdefault(_name(option.label), _bounded(option))
            if old.label not in seen:
                seen.add(old.label)
                new, own = _bounded(option).description, one_line(old.description or "")
                yield (
                    old if new in (None, own) or len(own) > MAX_DESCRIPTION else replace(old, description=new)
                )

    def _match_respelled(self, offered: list[Option], matches: list[Option | None]) -> None:
        """An option that has to stay must not get a twin, which would look the same and skip its follow-up.

        The twin is the new option that is most like it, or else the one that has taken its place.
        """
        matched = {match.label for match in matches if match}
        for position, option in enumerate(self._shown.options):
            if option.label in matched or not self._is_needed(option):
                continue
            likeness = {at: _likeness(option, offered[at]) for at, match in enumerate(matches) if not match}
            best = max(likeness, key=likeness.__getitem__, default=None)
            if best is not None and likeness[best] >= MIN_TWIN_LIKENESS:
                matches[best] = option
            elif position in likeness and self._has_follow_up(option):
                # It may be no twin after all, so nothing of it is taken.
                matches[position] = offered[position] = option

    def _has_follow_up(self, option: Option) -> bool:
        conditions = (
            question.when.get(self._shown.id, ()) for question in self._form.questions if question.when
        )
        return any(option.answer in wanted for wanted in conditions)

    def _is_needed(self, option: Option) -> bool:
        """Whether the person has written about it, or another question depends on it."""
        is_discussed = option.label in self._answer.entry.notes or option.label in self._item.threads
        return is_discussed or self._has_follow_up(option)

    def _advance(self, question: str, options: Sequence[Option]) -> Item:
        if (question, tuple(options)) == (self._shown.question, self._shown.options):
            return self._item
        # An untouched question has no entry, and gets none: that would make its preselection an answer.
        entry, labels = self._entry, {option.label for option in options}
        unpicked = tuple(label for label in entry.picks if label not in labels) if entry else ()
        if entry:
            entry = replace(entry, picks=tuple(label for label in entry.picks if label in labels))
        revision = self._revision(question, options, _shortened(self._item.revision, MAX_UNDOS), unpicked)
        return replace(self._item, entry=entry, revision=revision)

    def _revision(
        self, question: str, options: Sequence[Option], previous: Revision | None, unpicked: tuple[str, ...]
    ) -> Revision:
        authored = {option.label for option in self._original.options}
        generated = tuple(option.label for option in options if option.label not in authored)
        return Revision(question, tuple(options), generated, previous, unpicked)


def _name(label: str) -> str:
    """What two labels have in common if they differ only in case, spacing, width or code marks."""
    seen = label[: prompts.MAX_FIELD]
    return "".join(unicodedata.normalize("NFKC", seen).casefold().replace("`", "").split()).rstrip(".。")


def _likeness(one: Option, other: Option) -> float:
    """From 0 to 1. "Postgres" is all but "PostgreSQL (managed)"."""
    short, long = sorted((_name(one.label)[:MAX_LABEL], _name(other.label)[:MAX_LABEL]), key=len)
    return 0.9 if len(short) > 3 and short in long else SequenceMatcher(None, short, long).ratio()


def _bounded(option: Option) -> Option:
    def cut(text: str, limit: int) -> str:
        return text if len(text) <= limit else f"{text[: limit - 1]}…"

    return Option(
        cut(option.label, MAX_LABEL), option.description and cut(option.description, MAX_DESCRIPTION)
    )


def _by_name(options: Sequence[Option]) -> dict[str, Option]:
    """Values count too: a new label that spelled one would reach the agent as the other option."""
    values = {_name(option.answer): option for option in options if isinstance(option.answer, str)}
    return values | {_name(option.label): option for option in options}


def _distinct(options: Iterable[Option]) -> list[Option]:
    first: dict[str, Option] = {}
    for option in options:
        first.setdefault(_name(option.label), option)
    return list(first.values())


def _shortened(revision: Revision | None, steps: int) -> Revision | None:
    if revision is None or steps == 0:
        return None
    return replace(revision, previous=_shortened(revision.previous, steps - 1))
