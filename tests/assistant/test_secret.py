"""A secret is in none of the assistant's prompts."""

import json

from tests.assistant.forms import MORE, QUESTIONS, REVIEW, call
from tests.question_types.test_secret import FORM, KEY, TYPED
from tests.support import Client


def test_no_prompt_holds_a_secret(begin, provider):
    handle = begin([*QUESTIONS["questions"][:1], *FORM])
    Client(handle.url).post("change", TYPED)
    provider.will(MORE, REVIEW, "It is one file.")
    call(handle.url, "more")
    call(handle.url, "review")
    call(handle.url, "ask", label="SQLite", text="Why?")
    prompts = [json.dumps(each.body) for each in provider.calls]
    assert len(prompts) == 3 and all("Which database?" in prompt for prompt in prompts)
    assert [prompt for prompt in prompts if KEY in prompt] == []
