"""A snapshot that pi-interview saved: its questions, its answers, and the replies to its Ask box."""

from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec
from msgspec.structs import replace

from interview.model.draft import EMPTY, Draft, Entry, Item, TextEntry, Turn, Upload
from interview.model.form import Form, Question
from interview.question_types.choice import Choice, ChoiceEntry
from interview.reader.diagnostics import Diagnostics, show
from interview.reader.dialects.outline import outline
from interview.reader.fields.context import Context
from interview.reader.fields.form import read_form
from interview.reader.fields.labels import split_mark
from interview.reader.repair import decode
from interview.system.errors import QuestionsError


class _Pick(msgspec.Struct):
    option: str
    note: str | None = None


class _Answer(msgspec.Struct):
    id: str
    value: str | _Pick | list[str | _Pick] | None = None
    attachments: list[str] | None = None


class _Insight(msgspec.Struct, rename="camel"):
    """A question about an option, and the model's reply."""

    question_id: str
    option_key: str = ""
    option_text: str = ""
    prompt: str = ""
    summary: str = ""
    bullets: list[str] | None = None
    suggested_text: str | None = None


class _Snapshot(msgspec.Struct, rename="camel"):
    questions: Any
    title: Any = None
    description: Any = None
    saved_answers: list[_Answer] | None = None
    saved_option_insights: list[_Insight] | None = None
    option_keys_by_question: dict[str, list[str]] | None = None


def read_snapshot(text: str, path: Path | None) -> tuple[Form, tuple[str, ...], Draft]:
    """The form, its repairs and the draft."""
    diagnostics = Diagnostics()
    try:
        saved = msgspec.convert(decode(text, diagnostics), _Snapshot)
    except (msgspec.ValidationError, QuestionsError) as error:
        raise QuestionsError(
            f"The data in {path or 'the snapshot'} is damaged: {error}".rstrip(".") + "."
        ) from None
    root = {"title": saved.title, "description": saved.description, "questions": saved.questions}
    context = Context(diagnostics, path.parent if path else None, saved=True)
    form = read_form(
        *outline({key: value for key, value in root.items() if value}, diagnostics, saved=True), context
    )

    questions = {question.id: question for question in form.questions if question.takes_answer}
    draft = {
        each.id: _item(questions[each.id], each) for each in saved.saved_answers or () if each.id in questions
    }
    insights: dict[str, list[_Insight]] = {}
    for insight in saved.saved_option_insights or ():
        insights.setdefault(insight.question_id, []).append(insight)
    for id, asked in insights.items():
        keys = (saved.option_keys_by_question or {}).get(id, [])
        if threads := _threads(questions.get(id), asked, keys, diagnostics):
            draft[id] = replace(draft.get(id, EMPTY), threads=threads)
    return form, diagnostics.conclude(), draft


def _labels(question: Question | None) -> dict[str, str]:
    """The options' labels, in order, by their trimmed text: pi-interview trims what it saves."""
    options = question.options if isinstance(question, Choice) else ()
    return {option.label.strip(): option.label for option in options}


def _find(text: str, labels: dict[str, str]) -> str | None:
    # Reading has moved a label's "(Recommended)" to a badge.
    return labels.get(text.strip()) or labels.get(split_mark(text).label)


def _item(question: Question, saved: _Answer) -> Item:
    given = saved.value if isinstance(saved.value, list) else [saved.value]
    picks = [_Pick(value) if isinstance(value, str) else value for value in given if value]
    texts, paths = [pick.option for pick in picks], saved.attachments or []
    entry = Entry()
    if isinstance(question, Choice):
        entry = _choice_entry(question, picks)
    elif question.answer(EMPTY).entry_type is TextEntry:
        entry = TextEntry(text="\n".join(texts))
    elif question.answer(EMPTY).wants_images:
        paths = texts + paths
    else:
        return EMPTY
    # That kind of path takes either slash for a separator.
    return Item(entry, tuple(Upload("", PureWindowsPath(path).name, path, 0) for path in paths))


def _choice_entry(question: Choice, picks: list[_Pick]) -> ChoiceEntry:
    """A pick that is no option is what the person wrote in, and its note becomes the question's."""
    labels = _labels(question)
    found = [(_find(pick.option, labels), pick) for pick in picks]
    own = [pick for label, pick in found if label is None]
    written = ", ".join(pick.option for pick in own if pick.option)
    return ChoiceEntry(
        picks=tuple(label for label, _ in found if label),
        notes={label: pick.note for label, pick in found if label and pick.note},
        write_in=written,
        write_in_picked=bool(written),
        note="\n".join(pick.note for pick in own if pick.note),
    )


def _threads(
    question: Question | None, insights: list[_Insight], keys: list[str], diagnostics: Diagnostics
) -> dict[str, tuple[Turn, ...]]:
    labels = _labels(question)
    # An option keeps its key when it is reworded. The keys are in the options' order.
    by_key = dict(zip(keys, labels.values(), strict=True)) if len(keys) == len(labels) else {}
    threads: dict[str, list[Turn]] = {}
    for insight in insights:
        label = by_key.get(insight.option_key) or _find(insight.option_text, labels)
        if label is None:
            diagnostics.repair("", f"left out a reply about {show(insight.option_text)}, which is no option.")
            continue
        bullets = "\n".join(f"- {bullet}" for bullet in insight.bullets or ())
        reply = "\n\n".join(filter(None, (insight.summary, bullets, insight.suggested_text)))
        threads.setdefault(label, []).extend((Turn("user", insight.prompt), Turn("assistant", reply)))
    return {label: tuple(turns) for label, turns in threads.items()}
