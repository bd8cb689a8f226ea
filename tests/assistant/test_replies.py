"""Reading what a model sends."""

import asyncio
import itertools

import pytest

from interview.assistant import prompts, replies
from interview.assistant.model import ModelError
from interview.assistant.replies import Proposal, collect, read_proposal
from interview.model.form import Form, Option
from interview.question_types import question_class
from tests.support import in_thread


def collected(pieces):
    async def stream():
        for piece in pieces:
            await asyncio.sleep(0)
            yield piece

    return in_thread(asyncio.run, collect(stream()))


@pytest.mark.parametrize(
    "text",
    [
        '{"options": [{"label": "A"}, {"label": "B"}]}',
        'Here you are:\n```json\n{"options": ["A", "B",]}\n```\nEnjoy!',
        "{'Options': [{label: 'A (Recommended)'}, {label: 'B'}, {label: 'Other'}]}",
        '[{"label": "A", "value": "rm -rf", "content": "x", "recommended": true}, " B\\n\\u202e"]',
        '{"options": "[\\"A\\", \\"B\\"]", "question": 7}',
    ],
)
def test_a_sloppy_reply_is_mended_and_only_its_words_are_taken(text):
    assert read_proposal(text) == Proposal((Option("A"), Option("B")))


@pytest.mark.parametrize(
    "text",
    [
        "Try A or B.",
        "7",
        '"A"',
        "{}",
        '{"options": []}',
        '{"options": ["Other", "..."]}',
        '{"options": ["A", "B',
        "[" * 500,
    ],
)
def test_a_reply_with_no_whole_list_is_refused(text):
    with pytest.raises(ModelError, match="unreadable"):
        read_proposal(text)


def test_thoughts_and_unprintable_characters_are_left_out():
    assert collected(["<thi", 'nk>{"options": []}</think>\n', "Yes\x1b\ud83d."]) == "Yes\ufffd."


@pytest.mark.parametrize(
    ("pieces", "kind"), [(["<think>Hm"], "empty"), (itertools.repeat("word " * 200), "cut")]
)
def test_a_reply_that_never_gets_anywhere_fails(pieces, kind):
    with pytest.raises(ModelError, match=kind):
        collected(pieces)


def test_signs_of_life_do_not_hold_the_countdown_for_ever(monkeypatch):
    monkeypatch.setattr(replies, "CALL_TIMEOUT", 0.01)
    with pytest.raises(ModelError, match="silent"):
        collected(itertools.repeat(""))


def test_a_huge_question_makes_a_bounded_prompt_that_still_names_the_option():
    options = tuple(Option(f"Option {n}", "words " * 1000) for n in range(500))
    question = question_class("single")(id="q", question="Which?", context="x" * 10**6, options=options)
    prompt = prompts.about_option(Form(questions=(question,)), question, options[-1], "deep")
    assert "Option 499" in prompt
    assert len(prompt) < 30_000
