"""Text that is escaped twice, and text that only looks so."""

import json

import pytest

from interview.reader import load, read, understand
from tests.reader.helpers import assert_sound


def twice(value, *, ascii=True):
    if isinstance(value, dict):
        return {key: twice(item, ascii=ascii) for key, item in value.items()}
    if isinstance(value, list):
        return [twice(item, ascii=ascii) for item in value]
    return json.dumps(value, ensure_ascii=ascii)[1:-1]


@pytest.mark.parametrize("ascii", [True, False])
@pytest.mark.parametrize(
    "question",
    [
        {"question": "Welche Größe?", "options": ["Groß 🙂", "Klein"], "recommended": "Groß 🙂"},
        {"question": "Welche Farbe?", "options": ["Grün", "Weiß"]},
        {"question": "Unicode の正規化はどちらにしますか?", "options": ["NFC", "NFD"]},
        {"question": 'Step 2.\n\nKeep "it"?', "content": {"source": 'printf("a\\n");\nreturn;'}},
        {"question": "Go on?", "context": "We have:\n- one\n- two"},
        {"question": "これは？\n次の行"},
    ],
)
def test_a_form_that_is_escaped_twice_is_decoded(question, ascii):
    form = {"title": "T", "questions": [question]}
    reading = read(twice(form, ascii=ascii))
    assert reading.form == read(form).form
    assert len(reading.repairs) == (twice(form, ascii=ascii) != form)
    assert_sound(reading)


@pytest.mark.parametrize(
    "question",
    [
        {"question": r"Is \u00e9 valid here?"},
        {"question": r"Is caf\u00e9 the right way to escape it?"},
        {"question": r"Keep `caf\u00e9` in the file?"},
        {"question": r"Is \ud83d\ude42 one character?"},
        {"question": r"Store caf\u00e9 or café?"},
        {"question": "Which line end?", "options": [r"\n", r"\r\n"]},
        {"question": "Which space?", "options": [r"\u00a0", r"\u202f"]},
        {"question": "How is it stored?", "options": [r"caf\u00e9", "cafe"]},
        {"question": r"Split on \n\n or on \n?"},
        {"question": r"Use C:\new\table or docs\notes?"},
        {"question": r"Open D:\nData\Users?"},
        {"question": "Fine?", "content": {"source": r'print("a.\nB")'}},
        {"question": "Is this the output?\n" + r"Done.\nNext"},
    ],
)
def test_a_question_about_an_escape_stays_as_it_is(question):
    source = load({"questions": [question]})
    assert understand(source) == understand(source, saved=True)


def test_options_in_a_json_string_keep_their_own_escapes():
    options = json.dumps(['Say "né"', "b"])
    (question,) = read([{"question": r"Gr\u00f6\u00dfe?", "options": options}]).form.questions
    assert (question.question, question.options[0].label) == ("Größe?", 'Say "né"')
