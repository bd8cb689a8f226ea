"""`Answers` as a value, and `interview_async` as a guest on its caller's loop."""

import asyncio
import copy
import json
import pickle
import threading
from collections import UserDict
from collections.abc import Mapping

import pytest

import interview
from interview import Answers
from tests.support import Client, in_thread

ANSWERS = Answers({"a": [1]}, responses=[{"id": "a"}], comment="Hi", text="Text", round=2, enough=True)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_is_whole(clone):
    it = clone(ANSWERS)
    assert (type(it), it, str(it), it.responses[0].id) == (Answers, {"a": [1]}, "Text", "a")
    assert (it.comment, it.round, it.enough) == ("Hi", 2, True)


def test_it_is_json_and_still_a_truthy_mapping():
    assert json.dumps({"state": ANSWERS}) == '{"state": {"a": [1]}}' and json.dumps(Answers({})) == "{}"
    assert isinstance(ANSWERS, Mapping) and Answers({}) and UserDict(a=[1]) == ANSWERS != {"a": [2]}
    assert (repr(ANSWERS), f"{ANSWERS}", {**ANSWERS}) == ("Answers({'a': [1]})", "Text", {"a": [1]})


@pytest.mark.parametrize(
    "change",
    [
        *[("__setitem__", "a", 1), ("__delitem__", "a"), ("__ior__", {"b": 1}), ("update", {"b": 1})],
        *[("pop", "a"), ("popitem",), ("clear",), ("setdefault", "b")],
    ],
)
def test_it_cannot_be_changed(change):
    with pytest.raises(TypeError, match="read-only"):
        getattr(ANSWERS, change[0])(*change[1:])
    assert ANSWERS == {"a": [1]}


def test_the_loop_runs_while_an_interview_starts():
    reading, ticked = threading.Event(), threading.Event()

    class SlowQuestions(UserDict):
        def __getitem__(self, key):
            reading.set()
            assert ticked.wait(10), "The loop stood still."
            return super().__getitem__(key)

    async def main():
        asking = asyncio.create_task(
            interview.interview_async(
                SlowQuestions(questions=["Why?"]), on_url=lambda url: Client(url).submit()
            )
        )
        await asyncio.to_thread(reading.wait, 10)
        ticked.set()
        return await asking

    assert in_thread(asyncio.run, main()) == {"q1": None} and reading.is_set()
