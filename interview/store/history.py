"""What people have submitted, as text: one file of JSON lines a month, so a search reads few files."""

import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.model.response import How, Line
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.project import project_of
from interview.store.record import ID, Record
from interview.store.state_folder import StateFolder, state_folders
from interview.system.logs import log

RECORDED = "recorded"
"""The file in an interview's folder which says that the history has had it, even if it was then forgotten."""

_MONTH = re.compile(r"\d{4}-\d\d\.jsonl")
_PUNCTUATION = "\"'`“”‘’「」,;?、。"
"""What people and models put around the words of a query."""


class PastAnswer(Struct, frozen=True):
    """One question's summary, in English."""

    id: str
    question: str
    how: How
    answer: list[Line]
    remarks: list[Line]


class PastInterview(Stored, frozen=True):
    """One submitted interview. Its two long parts are decoded only for those that a search finds."""

    id: str
    created: Annotated[float, Meta(ge=0, lt=2**34)]
    project: str
    branch: str | None
    title: str
    thread: str | None
    asker: str | None
    comment: str | None
    searchable: str
    encoded_responses: Raw
    encoded_answers: Raw

    def responses(self) -> list[dict[str, Any]]:
        """As in its result, but without the path of any upload or secret."""
        return msgspec.json.decode(self.encoded_responses, type=list[dict[str, Any]])

    def answers(self) -> list[PastAnswer]:
        """The questions that were shown, with their answers in words."""
        return msgspec.json.decode(self.encoded_answers, type=list[PastAnswer])


def add(
    store: InterviewStore,
    record: Record,
    form: Form,
    outcome: Outcome,
    answers: Sequence[AnyAnswer],
    days: float,
) -> None:
    """Record a completed interview, unless it is older than `days`. A failure is mended by `catch_up`."""
    with suppress(OSError):
        if record.created > _cutoff(days):
            line = msgspec.json.encode(_past(record, form, outcome, answers))
            month = _month_of(record.created)
            with _locked(store.home), open(store.home.history / month, "a+b", opener=files.private) as file:
                # A line that a kill cut short must not take this one with it.
                is_torn = file.tell() > 0 and file.seek(-1, os.SEEK_END) >= 0 and file.read(1) != b"\n"
                file.write(b"\n" * is_torn + line + b"\n")
        files.create(store.path / RECORDED).close()


def catch_up(home: StateFolder, days: float) -> None:
    """Record the results that the history lacks: from earlier releases, or a kill after the submit."""
    for id in filter(ID.fullmatch, files.names(home.interviews)):
        if os.path.exists(f"{home.interviews}/{id}/{RECORDED}"):  # noqa: PTH110 - a Path for each is most of the time
            continue
        store = InterviewStore(home, id)
        with suppress(UnreadableError):  # `interview list` reports those.
            if (outcome := store.result()) and outcome.status == "completed":
                add(store, store.record(), store.form(), outcome, store.answers(), days)


def search(
    words: Iterable[str],
    homes: Iterable[StateFolder],
    *,
    days: float,
    project: str | None = None,
    with_origin: bool = False,
) -> list[PastInterview]:
    """The interviews that hold every word, newest first. With no `project`, those of all projects.

    `with_origin` looks in who asked, the project's name and the branch too.
    """
    wanted = [part.strip(_PUNCTUATION) or part for word in words for part in _fold(word).split()]
    cutoff, found = _cutoff(days), {}
    # Format version 2 recorded the working folder.
    is_wanted = cache(lambda recorded: project in (None, recorded) or project == project_of(recorded))
    for home in homes:
        catch_up(home, days)
        for path in _months(home):
            for _, past in _read(path):
                if past and past.created > cutoff and is_wanted(past.project):
                    origin = _origin(past.asker, past.project, past.branch) if with_origin else ""
                    if all(word in past.searchable or word in origin for word in wanted):
                        found[past.id] = past
    return sorted(found.values(), key=lambda past: past.created, reverse=True)


def forget(id: str, *, days: float) -> bool:
    """Delete one interview from the history. False if it isn't there."""
    deleted = False
    for home in state_folders():
        catch_up(home, days)
        for path in _months(home):
            deleted |= _delete(home, path, lambda past: past.id == id)
    return deleted


def expire(home: StateFolder, days: float) -> None:
    """Delete what is older than `days`. The months since then aren't read."""
    cutoff = _cutoff(days)
    for path in _months(home):
        with suppress(OSError):
            if path.name < _month_of(cutoff):
                path.unlink()  # With its damaged lines, which hold answers too.
            elif path.name == _month_of(cutoff):
                _delete(home, path, lambda past: past.created <= cutoff)


def _past(record: Record, form: Form, outcome: Outcome, answers: Sequence[AnyAnswer]) -> PastInterview:
    paths = {path for a in answers for path in (*(f.path for f in a.item.files), *a.item.outputs.values())}

    def without_paths(value: object) -> object:
        if isinstance(value, list):
            return [each for each in value if without_paths(each) == each]
        return None if isinstance(value, str) and value in paths else value

    def lines(given: Sequence[Line]) -> list[Line]:
        return [
            Line(each.text, each.label, "" if any(path in each.detail for path in paths) else each.detail)
            for each in given
        ]

    t, shown = Translator("en"), []
    for answer in answers:
        if answer.visible and answer.question.takes_answer:
            summary, question = answer.summary(t), answer.question
            shown.append(PastAnswer(question.id, question.question, answer.how, *map(lines, summary)))
    texts = [record.title, form.thread, outcome.comment]
    for each in shown:
        texts += [
            each.id,
            each.question,
            *(f"{x.label} {x.text} {x.detail}" for x in each.answer + each.remarks),
        ]
    responses = [
        {**each, "value": without_paths(each["value"]), "attachments": []} for each in outcome.responses
    ]
    return PastInterview(
        id=record.id,
        created=record.created,
        project=record.scope,
        branch=record.branch,
        title=record.title,
        thread=form.thread,
        asker=form.asker,
        comment=outcome.comment,
        searchable=" ".join(dict.fromkeys(_fold(" ".join(filter(None, texts))).split())),
        encoded_responses=Raw(msgspec.json.encode(responses)),
        encoded_answers=Raw(msgspec.json.encode(shown)),
    )


@lru_cache(maxsize=256)
def _origin(asker: str | None, project: str, branch: str | None) -> str:
    return _fold(" ".join(filter(None, [asker, Path(project).name, branch])))


def _fold(text: str) -> str:
    """Without case, width or accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()


def _cutoff(days: float) -> float:
    return max(time.time() - days * 86400, 0)


def _month_of(moment: float) -> str:
    return time.strftime("%Y-%m.jsonl", time.gmtime(moment))


def _months(home: StateFolder) -> list[Path]:
    return [home.history / name for name in files.names(home.history) if _MONTH.fullmatch(name)]


def _read(path: Path) -> Iterator[tuple[bytes, PastInterview | None]]:
    """Each line, with None for one that is damaged or was written by a later release."""
    decode, unreadable = msgspec.json.Decoder(PastInterview).decode, 0
    with suppress(FileNotFoundError):
        for line in filter(None, path.read_bytes().split(b"\n")):
            try:
                past = decode(line)
            except ValueError:
                past = None
            is_readable = past is not None and past.version <= files.VERSION
            unreadable += not is_readable
            yield line, past if is_readable else None
    if unreadable:
        log.warning(f"{path} has {unreadable} damaged or newer line(s), which were left alone.")


def _delete(home: StateFolder, path: Path, which: Callable[[PastInterview], bool]) -> bool:
    with _locked(home):
        lines = list(_read(path))
        kept = [line for line, past in lines if not (past and which(past))]
        if not kept:
            path.unlink(missing_ok=True)
        elif len(kept) < len(lines):
            files.write(path, b"\n".join(kept) + b"\n")
        return len(kept) < len(lines)


def _locked(home: StateFolder) -> AbstractContextManager[object]:
    from interview.store.locks import lock_on  # A search is a caller's start, and seldom writes.

    return lock_on(files.make_folder(home.history) / "lock").acquire(timeout=1)
