"""The rules that an elicitation request brings belong to its questions, so they are stored with them."""

import json

import msgspec
import pytest

from interview.model.draft import EMPTY
from interview.question_types import decode_form
from interview.question_types.text_rules import EXAMPLES
from interview.reader import native, read, schema


def reading(**field):
    return read({"requestedSchema": {"properties": {"x": {"type": "string", **field}}}})


def problem(field, value):
    """The refusal's key, which has to be the same once the form is stored, or printed by `check`."""
    first = reading(**field)
    forms = [first.form, decode_form(json.loads(msgspec.json.encode(first.form))), read(native(first)).form]
    assert first.repairs == () and forms[0] == forms[1] == forms[2]
    [question] = forms[1].questions
    refusal = question.answer(question.answer(EMPTY).item_for(value)).problem()
    return refusal and refusal.key.removeprefix("refusal.")


@pytest.mark.parametrize(
    ("field", "good", "bad", "key"),
    [
        ({"minLength": 2}, "😀😀", "😀", "too_short"),
        ({"maxLength": 2}, "😀😀", "abc", "too_long"),
        ({"pattern": r"\d"}, "a1b", "ab", "no_match"),
        ({"pattern": r"^(?=.*\d)\p{L}\w+$"}, "é1\n", "éa", "no_match"),
        ({"pattern": r"^(?<part>[a-f\d]{2}:){5}[a-f\d]{2}$"}, "00:11:22:33:44:ff", "00:11", "no_match"),
        ({"pattern": r"^(a|aa)+$"}, "aaa", "a" * 200 + "!", "match_too_slow"),
        ({"format": "email"}, " zoë+x@例え.jp\n", "a@b", "wrong_format"),
        ({"format": "uri"}, "mailto:a@example.com", "example.com", "wrong_format"),
        ({"format": "date"}, "2028-02-29", "2030-02-29", "no_such_day"),
        ({"format": "date-time"}, "2030-01-02t03:04:05.6+09:00", "2030-01-02T03:04:05", "wrong_format"),
        *[
            ({"format": name}, example, "x" * 200_000, "not_a_date" if name == "date" else "wrong_format")
            for name, example in EXAMPLES.items()
        ],
        ({"type": "number", "exclusiveMinimum": 0}, 0.001, 0, "not_above"),
        ({"type": "number", "exclusiveMaximum": 1}, 0.999, 1, "not_below"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_rule_is_enforced_and_an_empty_field_breaks_none(field, good, bad, key):
    assert [problem(field, value) for value in (good, bad, None)] == [None, key, None]


@pytest.mark.parametrize(
    "pattern",
    [
        "(",
        "(" * 900 + ")" * 900,
        "((a{9999}){9999}){9999}",
        "(" * 40 + "a" + ")+" * 40,
        "(?x)(a{9}) {9}",
        "a" * 9999,
    ],
    ids=lambda pattern: pattern[:20],
)
def test_a_pattern_that_cannot_be_checked_is_named_and_the_form_opens(pattern):
    form, repairs, _ = reading(pattern=pattern)
    assert form.questions[0].pattern is None and '"pattern"' in repairs[0]


def test_the_rules_are_no_part_of_the_native_schema():
    assert not {"pattern", "format", "minLength", "exclusiveMinimum"} & set(
        schema()["$defs"]["Question"]["properties"]
    )
