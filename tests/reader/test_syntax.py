"""Broken JSON: what is mended, and what never is."""

import json

import pytest

from interview.reader import read
from interview.reader.repair import parse
from interview.system.errors import QuestionsError
from tests.reader.helpers import CASES, labels, read_text, refusal

DATA = {"questions": [{"question": "A?", "options": ["x", "y"]}, {"question": "B?"}]}
GOOD = json.dumps(DATA)


def test_strict_json_needs_no_repair():
    assert parse(GOOD) == (DATA, [])


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        (f"```json\n{GOOD}\n```", "fence"),
        (f"Here's what I'd ask [see below], for {{name}}: {GOOD} That's all [1].", "around"),
        (f'Lists like ["a", "b"] are fine:\n```\n{GOOD}\n```\nNote: pick "one".', "around"),
        (f"[Questions](file.md) 如下：\n{GOOD}\n请回答。", "around"),
        (f"<tool_call>\n{GOOD}\n</tool_call>", "around"),
        (f"Sure, questions:\n{GOOD}\nWell, question: is that all?", "around"),
        (f"const form = {GOOD};", "around"),
        (f'// {{"question": "old"}}\n/* it\'s */ {GOOD} # done', "comment"),
        (GOOD.replace('"x",', '"x" /* first */, // it\'s "x"\n'), "comment"),
        (GOOD.replace("]", ",]").replace("}", ",}"), "comma"),
        (GOOD.replace(", ", "，").replace(": ", "："), "full-width"),
        (GOOD.replace(" ", "\u00a0"), "space"),
        (repr(DATA), "quotes"),
        ("{“questions”: [{“question”: “A?”, “options”: [‘x’, ”y”]}, {“question“: „B?“}]}", "quotes"),
        ('{questions: [{question: "A?", options: ["x", "y"]}, {question: "B?"}]}', "key"),
        (GOOD.replace('"x"', "x"), "word"),
        (GOOD[:-1], "last brace"),
        (f"```json\n{GOOD[:-1]}\n```\nThanks!", "last brace"),
        (f"{GOOD[:-1]}\nTell me soon.", "last brace"),
        (GOOD + "}", "bracket"),
        (GOOD.replace("{", "{{").replace("}", "}}"), "bracket"),
        (GOOD.replace("}, {", "} {"), "missing comma"),
        (GOOD.replace("}, {", "}]}, {"), "bracket"),
        (GOOD.replace("}, {", "}, [{"), "bracket"),
        (GOOD.replace("]}, {", "}, {"), "bracket"),
        (GOOD.replace("}, {", ", {"), "bracket"),
        (GOOD.replace("}, {", "}, "), "bracket"),
        (GOOD.replace('"x",', '"x"],'), "bracket"),
        (GOOD.replace('"A?"', '"A?'), "missing quote"),
        (GOOD.replace('"A?"', 'A?"'), "missing quote"),
        (GOOD.replace('"y"', '"y'), "missing quote"),
        (GOOD.replace('"options"', '"options'), "missing quote"),
        (GOOD.replace('"options"', 'options"'), "missing quote"),
    ],
)
def test_a_plain_mistake_is_mended_and_listed(text, listed):
    data, repairs = parse(text)
    assert data == DATA
    assert listed in " ".join(repairs)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"Keep [1, 2,] // and /* this */ True?"', "Keep [1, 2,] // and /* this */ True?"),
        ('"One\r\n\ttwo"', "One\n\ttwo"),
        ('"Use "fast" mode?"', 'Use "fast" mode?'),
        ('"Pick "a", "b" or "c"?"', 'Pick "a", "b" or "c"?'),
        ('""Save" or not"', '"Save" or not'),
        ('"Use "//" or "#" comments?"', 'Use "//" or "#" comments?'),
        ('"点击"确定"，还是"取消"？"', '点击"确定"，还是"取消"？'),
        ('"Nehmen wir „schnell", oder nicht?"', 'Nehmen wir „schnell", oder nicht?'),
        ('"A 27" screen?"', 'A 27" screen?'),
        ("'What's the users' \"plan\"?'", "What's the users' \"plan\"?"),
        ("'The users' #1 wish?'", "The users' #1 wish?"),
        ("'Use 'a', or 'b'?'", "Use 'a', or 'b'?"),
        (r"'It\'s\xa0\U0001f642'", "It's\xa0🙂"),
        ("“Pick “a”, “b” or not?”", "Pick “a”, “b” or not?"),
        ("‘What’s this?’", "What’s this?"),
        (r'"Match \d+\.py?\nOr not?"', "Match \\d+\\.py?\nOr not?"),
        (r'"Open C:\Users\new\file.txt?"', r"Open C:\Users\new\file.txt?"),
        (r'"\ud83d\ude42 \u00e9 \\n"', "🙂 é \\n"),
    ],
)
def test_the_text_of_a_string_is_kept(written, meant):
    data, _ = parse(f'{{"question": {written}, "options": [{written}, "z",], "context": {written}}}')
    assert data == {"question": meant, "options": [meant, "z"], "context": meant}


def test_python_words_are_read():
    assert parse("{'a': True, 'b': False, 'c': None}")[0] == {"a": True, "b": False, "c": None}


def test_json_that_is_escaped_once_too_often_opens():
    assert read(json.dumps(GOOD)[1:-1]).form == read(GOOD).form


@pytest.mark.parametrize(
    "text",
    ['[{"question": "?", "options": [3.9, 3.10, 1e3]}]', "[{question: '?', options: [3.9, 3.10, 1e3]}]"],
)
def test_a_number_keeps_its_spelling_as_a_label(text):
    assert labels(read(text).form.questions[0]) == ["3.9", "3.10", "1e3"]


@pytest.mark.parametrize(
    "text",
    [
        GOOD[:-2],
        GOOD[:-2] + "}",
        GOOD[:-2] + ",",
        f"```json\n{GOOD[:-2]}\n```",
        f"Here you are: {GOOD[:-3]}",
        GOOD[:-1] + ', "title": "Dele',
        '{"question": "A?", "options": ["x", "y"]',
        '[{"question": "A?"}',
        json.dumps({"questions": json.dumps(DATA["questions"])[:-1]}),
        json.dumps({"arguments": GOOD[:-2]}),
        json.dumps([{"question": "A?", "options": '["x", "y"'}]),
        "<ask_followup_question><question>A?</question><follow_up><suggest>x</suggest>",
    ],
)
def test_input_that_is_cut_off_is_refused(text):
    message = refusal(text.encode())
    assert "cut off" in message
    assert "line " in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{GOOD}\n{GOOD}", "line 2, column 1: more data"),
        (f"```\n{GOOD}\n```\nAnd:\n```\n{GOOD}\n```", "more data"),
        ('{"question": "A?"}, {"question": "B?"}', "Send one"),
        ('[{"question": "A?", "question": "B?"}]', '"question" appears twice'),
        ('{"questions": ["A?"], "questions": ["B?"]}', '"questions" appears twice'),
        ('{"questions": [{"question": "A?"}], "context": "x"}]}', "may lose text"),
        ('{"questions": [{"question": "A?"}, ...]}', "line 1, column 36"),
        ('{"questions": [{"question": "A?", "context" "x"}]}', 'expected ":"'),
        ("{'question': 'A?', 'options': ['x, 'y', 'z']}", "isn't closed"),
        ("Which database should we use?", "found no JSON"),
    ],
)
def test_what_could_lose_a_question_is_refused(text, words):
    assert words in refusal(text.encode())


def test_a_repeated_key_of_less_weight_keeps_its_last_value():
    reading = read('[{"question": "A?", "context": "old", "context": "new"}]')
    assert reading.form.questions[0].context == "new"
    assert any('"context"' in repair for repair in reading.repairs)


FORM = {
    "title": "Plan",
    "questions": [
        {"id": "a", "question": "Which port?", "options": ["80", "Any other"], "recommended": "80"},
        {
            "id": "b",
            "question": "How, then?",
            "options": [
                {"label": "Fast", "content": {"source": "go()"}},
                {"label": "Slow", "description": "Safe."},
            ],
            "required": True,
        },
        {"question": "Anything else?"},
    ],
}


def single_faults(text):
    """The text with each bracket, comma or quote lost in turn, and with each bracket added anywhere."""
    in_string = False
    for at, character in enumerate(text):
        if character == '"' or (not in_string and character in "[]{},:"):
            yield text[:at] + text[at + 1 :]
            if not in_string:
                yield from (text[:at] + stray + text[at:] for stray in "[]{}")
        in_string ^= character == '"'


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_a_cut_at_any_character_of_the_list_is_refused(write):
    text = write(FORM)
    for end in range(text.rindex("]") + 1):
        assert refusal(text[:end].encode())


@pytest.mark.parametrize(
    "good",
    [
        json.dumps(FORM),
        json.dumps(FORM["questions"], indent=1),
        *((CASES / f"{name}.json").read_text("utf-8") for name in ("cursor", "antigravity", "elicitation")),
    ],
    ids=["form", "list", "cursor", "antigravity", "elicitation"],
)
def test_any_single_fault_is_mended_rightly_or_refused(good):
    right, mended, texts = read(good).form, 0, set(single_faults(good))
    for text in sorted(texts):
        try:
            form = read_text(text).form
        except QuestionsError:
            continue
        assert form == right, text
        mended += 1
    assert mended > len(texts) / 4
