"""Short ways to read, and what must hold of every reading."""

import json
import math
from pathlib import Path

import msgspec
import pytest

from interview.model.form import Question
from interview.question_types import decode_form
from interview.reader import Reading, native, read
from interview.system.errors import QuestionsError

CASES = Path(__file__).parent / "cases"


def read_text(text: str) -> Reading:
    """Read text as stdin would bring it, so that it is never taken for a path."""
    return read(text.encode())


def one(**fields: object) -> Question:
    """The reading of one question."""
    return read({"questions": [{"question": "Which?", **fields}]}).form.questions[0]


def repairs_of(**fields: object) -> str:
    """The repairs of one question, as one text."""
    return "\n".join(read({"questions": [{"question": "Which?", **fields}]}).repairs)


def labels(question: Question) -> list[str]:
    return [option.label for option in getattr(question, "options", ())]


def refusal(questions: object) -> str:
    """The message with which the input is refused."""
    with pytest.raises(QuestionsError) as caught:
        read(questions)
    return str(caught.value)


def assert_sound(reading: Reading) -> None:
    """Check everything that the rest of the package relies on."""
    form = reading.form
    encoded = msgspec.json.encode(form)
    assert msgspec.json.encode(decode_form(json.loads(encoded))) == encoded
    printed = json.dumps(native(reading), ensure_ascii=False, allow_nan=False).encode()
    assert msgspec.json.encode(read(printed).form) == encoded
    assert form.questions
    earlier: dict[str, Question] = {}
    for question in form.questions:
        assert question.id.strip()
        assert question.id not in earlier
        _assert_sound_question(question)
        for id_, values in (question.when or {}).items():
            answers = [option.answer for option in getattr(earlier[id_], "options", ())]
            assert values
            assert not answers or all(value in answers for value in values)
        earlier[question.id] = question


def _assert_sound_question(question: Question) -> None:
    names, own = labels(question), msgspec.structs.asdict(question).get
    assert question.question.strip()
    assert bool(names) == hasattr(question, "options")
    assert len(set(names)) == len(names)
    assert all(name.strip() for name in names)
    assert set(own("recommended", ())) <= set(names)
    for option in own("options", ()):
        if option.conviction:
            assert option.label in question.recommended
            assert option.conviction != (question.conviction or "strong")
    low = -math.inf if own("min") is None else question.min
    high = math.inf if own("max") is None else question.max
    assert low <= high
    assert own("step") is None or question.step > 0
    if own("default") is not None:
        assert (
            isinstance(question.default, str) if question.type == "text" else low <= question.default <= high
        )
