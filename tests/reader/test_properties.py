"""What holds of every valid form."""

import json
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from jsonschema import Draft202012Validator

from interview.reader import native, read, schema
from interview.reader.diagnostics import Diagnostics
from interview.reader.repair import parse
from interview.reader.repair.surroundings import extract
from interview.system.errors import QuestionsError
from tests.reader.helpers import assert_sound, labels, read_text
from tests.reader.strategies import forms, sloppy

VALIDATOR = Draft202012Validator(schema())


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@seeded(80)
@given(forms())
def test_a_valid_form_survives_check_twice(form):
    reading = read(json.dumps(form))
    once = native(reading)
    assert once["repairs"] == []
    assert json.dumps(native(read(json.dumps(once)))) == json.dumps(once)
    assert read(form) == reading
    assert_sound(reading)
    for question, written in zip(reading.form.questions, form["questions"], strict=True):
        assert question.question == written["question"]
        assert labels(question) == [
            o if isinstance(o, str) else o["label"] for o in written.get("options", [])
        ]
    VALIDATOR.validate(form)
    VALIDATOR.validate(once)


@seeded(80)
@given(forms())
def test_syntax_repairs_alter_no_string_and_drop_no_question(form):
    for seed in range(5):
        text = sloppy(form, Random(seed))
        assert json.dumps(parse(text)[0]) == json.dumps(form), text
    assert read_text(text).form == read(form).form


@seeded(40)
@given(forms())
def test_the_tolerant_parser_reads_valid_json_as_it_is(form):
    # Input with very many values goes to it without a strict attempt.
    diagnostics = Diagnostics()
    assert json.dumps(
        extract(json.dumps(form, ensure_ascii=False), diagnostics, "", "questions")
    ) == json.dumps(form)
    assert diagnostics.conclude() == ()


@seeded(25)
@given(forms())
def test_a_valid_file_cut_off_inside_its_list_is_refused(form):
    for text in (json.dumps(form, ensure_ascii=False), json.dumps(form["questions"], indent=1)):
        # A cut behind a closer is the likeliest to pass for a whole file; the others are sampled.
        ends = range(text.rindex("]") + 1)
        for end in (end for end in ends if text[end - 1] in "]}" or end % 23 == 0):
            with pytest.raises(QuestionsError):
                read_text(text[:end])


def test_the_schema_is_one_and_takes_the_shorthands():
    Draft202012Validator.check_schema(schema())
    option = {"label": "b", "recommended": True, "code": {"code": "x"}}
    VALIDATOR.validate(
        {"questions": [{"question": "?", "options": ["a", option], "codeBlock": {"code": "x"}}]}
    )


@pytest.mark.parametrize(
    "question",
    [
        {},
        {"question": "?", "type": "hologram"},
        {"question": "?", "options": "a, b"},
        {"question": "?", "options": [{}]},
    ],
)
def test_the_schema_rejects_what_the_reader_refuses(question):
    assert not VALIDATOR.is_valid({"questions": [question]})
