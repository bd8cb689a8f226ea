"""`testing.person`, and through it `confirm`, `check` and `ask_person`."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

import interview
from interview import InterviewError, QuestionsError
from interview.model.draft import EMPTY, Item
from interview.question_types import NAMES, decode_entry, question_class
from interview.reader import read
from interview.testing import person
from interview.tools import ask_person
from tests.support import Client, in_thread

FORM = [
    {"id": "db", "question": "Which?", "options": ["SQLite", {"label": "Postgres", "value": "pg"}]},
    {
        "id": "mode",
        "question": "Mode?",
        "options": ["Fast", "Safe"],
        "recommended": "Safe",
        "write_in": False,
    },
    {"id": "extras", "type": "multi", "question": "Extras?", "options": ["A", "B"], "max": 2},
    {"id": "size", "type": "number", "question": "Size?", "min": 1, "when": {"db": "pg"}},
    {"id": "why", "type": "text", "question": "Why?"},
]


def test_replies_go_through_the_real_rules_and_report_and_touch_nothing(home, monkeypatch):
    monkeypatch.setenv("INTERVIEW_UNATTENDED", "true")
    urls = []
    with person({"db": "Postgres", "extras": ["mine", "A"], "size": 1.5}, None) as scripted:
        answers = interview.interview(FORM, on_url=urls.append)
        assert interview.interview(["Again?"]) is None
    assert answers == {"db": "pg", "mode": "Safe", "extras": ["A", "mine"], "size": 1.5, "why": None}
    assert [each.how for each in answers.responses] == ["answered", "default", *["answered"] * 2, "skipped"]
    assert "Answer: Postgres (value: pg)" in str(answers)
    assert scripted.asked == [interview.check(FORM), interview.check(["Again?"])]
    assert urls == [] and list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"dbs": "pg"}, "dbs: No such question"),
        ({"mode": "Slow"}, "can't give 'Slow'"),
        ({"db": ["pg"]}, "can't give"),
        ({"db": True}, "can't give"),
        ({"extras": "A"}, "can't give"),
        ({"extras": ["x", "y"]}, "can't give"),
        ({"extras": ["A", "B", "x"]}, "no more than 2"),
        ({"db": "SQLite", "size": 2}, "size: Its condition doesn't hold"),
        ({"db": "pg", "size": 0}, "1 or more"),
        ({"db": "pg", "size": True}, "Enter a number"),
        ({"why": 3}, "can't give 3"),
    ],
)
def test_an_answer_that_nobody_could_give_raises(reply, message):
    with person(reply), pytest.raises(InterviewError, match=message):
        interview.interview(FORM)


def test_a_bad_form_a_missing_reply_and_a_bad_reply_raise():
    with person():
        with pytest.raises(QuestionsError):
            interview.interview([{"options": ["A"]}])
        with pytest.raises(InterviewError, match="no reply left for interview 1, 'Which"):
            interview.interview(FORM)
    with pytest.raises(InterviewError, match="must be a dict"), person("Yes"):
        pass
    with pytest.raises(QuestionsError):
        interview.check([])


@pytest.mark.parametrize("name", [name for name in NAMES if question_class(name).takes_answer])
def test_every_type_takes_the_value_that_its_result_gives(name, tmp_path):
    kind = question_class(name)
    questions = [{"id": "x", "type": name, **kind.example}]
    [question] = read(questions).form.questions
    answer = question.answer(Item(decode_entry(question, kind.example_entry)))
    value = answer.value()
    if answer.wants_images:
        value = [str(tmp_path / "a.png")]
    elif not value:
        assert answer.outputs()
        value = __file__
    with person({"x": value}, {"x": None}):
        [response] = interview.interview(questions).responses
        assert (response.value, response.how) == (value, "answered")
        assert interview.interview(questions).responses[0].value != value
    assert question.answer(EMPTY).item_for(value).entry.touched


def test_a_secret_that_is_typed_comes_back_as_a_private_file():
    with person({"key": "sk-123"}):
        answers = interview.interview([{"id": "key", "type": "secret", "question": "Key?"}])
    path = Path(answers["key"])
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("sk-123", 0o600)
    assert "sk-123" not in str(answers)


def test_it_serves_every_function_from_any_thread_and_ends_with_its_block():
    async def main():
        return [
            (await interview.interview_async(["Why?"]))["q1"],
            (await interview.start(["Why?"])).answers["q1"],
            await ask_person([{"question": "Why?", "id": None}]),
        ]

    with person(*({"q1": text} for text in "abcd")):
        assert in_thread(interview.start, ["Why?"]).wait().answers == {"q1": "a"}
        assert in_thread(asyncio.run, main()) == [
            "b",
            "c",
            "The person submitted the form.\n\n[q1] Why?\n  Answer: d",
        ]
    real = interview.interview(["Why?"], on_url=lambda url: Client(url).submit({"q1": {"text": "e"}}))
    assert real == {"q1": "e"}


def test_tests_that_run_side_by_side_keep_their_own_replies():
    async def one(text):
        with person({"q1": text}):
            await asyncio.sleep(0)
            return (await interview.interview_async(["Why?"]))["q1"]

    async def main():
        return await asyncio.gather(*map(one, "abc"))

    assert in_thread(asyncio.run, main()) == ["a", "b", "c"]


def test_rounds_are_counted_by_thread():
    with person({}, {}, {}, {}):
        rounds = [interview.interview({"thread": name, "questions": ["Why?"]}).round for name in "aab"]
        assert [*rounds, interview.interview(["Why?"]).round] == [1, 2, 1, None]


def test_confirm_is_true_only_for_yes():
    with person({"confirm": True}, {"confirm": "Yes"}, {"confirm": "No"}, None, {}) as scripted:
        assert [interview.confirm("Go?", context="Why.") for _ in range(4)] == [True, True, False, False]
        with pytest.raises(InterviewError, match="needs an answer"):
            interview.confirm("Go?")
    assert scripted.asked[0]["questions"][0]["context"] == "Why." and scripted.asked[4]["repairs"] == []


def test_the_tool_tells_the_model_what_to_mend():
    text = in_thread(asyncio.run, ask_person([{"options": ["A"]}]))
    assert text.startswith("Nothing was asked") and "has no text" in text


def test_the_tool_does_not_quote_a_file_to_the_model(tmp_path):
    (tmp_path / "key").write_text("mk_live_4f9a")
    text = in_thread(asyncio.run, ask_person(str(tmp_path / "key")))
    assert text.startswith("Nothing was asked") and "mk_live" not in text


@pytest.mark.slow
def test_importing_is_lazy_and_a_scripted_interview_needs_no_server():
    program = """
import sys, interview
loaded = [name for name in sys.modules if name.startswith(("interview.", "msgspec"))]
assert loaded == ["interview.system", "interview.system.errors"]
with interview.testing.person({}):
    interview.interview(["Why?"]), interview.tools.ask_person
assert not {"uvicorn", "pydantic", "regex", "asyncio"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
