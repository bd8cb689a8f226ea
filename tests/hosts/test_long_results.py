"""A result that a client would cut."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interview.hosts.mcp import parts, results
from interview.system.errors import UsageError
from tests.support import Client

RUNS = st.tuples(st.sampled_from(["a", "word ", "\n", "答", "😀", "line\n\n"]), st.integers(1, 20_000))


def following(first, read):
    """The texts that a model gets, if it makes each call that it is told to."""
    texts = [first]
    while call := re.match(r'\[.*call interview_wait with \{"id": "(.*)"\}', texts[-1]):
        texts.append(read(*parts.read_id(call[1])))
    return texts


def joined(texts):
    return "".join(text.partition("]\n\n")[2] for text in texts)


@given(st.lists(RUNS, max_size=5))
def test_the_parts_fit_every_client_and_add_up_to_the_text(runs):
    text = "".join(piece * times for piece, times in runs)
    texts = following(parts.part("id", text, 1), lambda id, number: parts.part(id, text, number))
    assert joined(texts) == text
    assert all(len(each.encode()) < 40_000 and each.count("\n") < 2000 for each in texts)
    assert parts.is_long(text) == (len(texts) > 1)
    for number in (0, len(texts) + 1):
        with pytest.raises(UsageError, match=f"no part {number}"):
            parts.part("id", text, number)


@pytest.mark.parametrize(
    ("client", "letter", "is_whole"), [("opencode", "a", False), ("codex", "a", True), ("codex", "答", False)]
)
def test_a_long_result_first_says_how_to_get_all_of_it(ask, client, letter, is_whole):
    handle = ask([{"id": f"q{n}", "type": "text", "question": f"And {n}?"} for n in range(30)])
    Client(handle.url).submit({f"q{n}": {"text": letter * 2000} for n in range(30)})
    outcome = handle.wait(30)
    first = results.ended(outcome, client)
    texts = following(first.content[0].text, lambda _, n: results.ended(outcome, client, n).content[0].text)
    assert (outcome.text in texts[0]) == is_whole
    assert joined(texts[is_whole:]) == outcome.text
    assert sum(text.count(letter * 2000) for text in texts[is_whole:]) == 30
    assert first.structured_content == (outcome.to_dict() if client == "opencode" else None)
