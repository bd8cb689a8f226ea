"""A type that the reader has never heard of reads its own fields, and gets into the schema."""

import sys
from types import SimpleNamespace
from typing import ClassVar

import pytest
from jsonschema import Draft202012Validator
from msgspec import Struct

from interview import question_types
from interview.model.form import Content, Media
from interview.question_types.options import WithOptions
from interview.reader import json_schema, native, read, schema
from interview.reader.dialects import type_names
from interview.reader.fields import question
from tests.reader.helpers import assert_sound, labels, one, refusal, repairs_of


class Guest(Struct, frozen=True, omit_defaults=True):
    label: str
    content: Content | None = None
    media: tuple[Media, ...] = ()
    recommended: str | None = None


class Seating(WithOptions, frozen=True, kw_only=True, tag="seating"):
    guests: tuple[Guest, ...] = ()
    title: str | None = None

    descriptions: ClassVar = {**WithOptions.descriptions, "guests": "Who is seated."}

    @classmethod
    def read(cls, fields):
        own = fields.options(write_in=False, default=[{"label": "Inside", "value": "in"}, {"label": "Other"}])
        guests = []
        for guest in fields.objects("guests", Guest.__struct_encode_fields__):
            seat = guest.option("recommended")
            guests.append(Guest(guest.text("label"), guest.content(), guest.media(), seat and seat.label))
        if fields.media() and fields.content():
            fields.problem("give content or media.")
        return {**own, "guests": tuple(guests), "title": fields.text("title")}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(sys.modules, "interview.question_types.seating", SimpleNamespace(Seating=Seating))
    names = (*question_types.NAMES, "seating")
    for module in (question_types, question, type_names, json_schema):
        monkeypatch.setattr(module, "NAMES", names)


def test_nested_objects_have_their_own_keys_and_find_the_questions_options():
    guests = ["Ada", 7, {"name": "Bo", "recommended": " INSIDE", "content": "x", "age": 3}, ""]
    reading = read([{"type": "seating", "question": "Where?", "guests": guests}])
    assert reading.form.questions[0].guests == (
        Guest("Ada"),
        Guest("7"),
        Guest("Bo", Content("x"), (), "Inside"),
    )
    assert 'questions[0].guests[2]: ignored the unknown field "age".' in "\n".join(reading.repairs)
    assert_sound(reading)


def test_a_list_that_is_none_is_refused_with_its_place():
    message = refusal([{"type": "seating", "question": "?", "guests": each} for each in ("a, b", [["a"]])])
    assert "questions[0].guests: must be a list" in message
    assert "questions[1].guests[0]: must be a string or" in message


def test_default_options_yield_to_the_authors():
    assert labels(one(type="seating")) == labels(one(type="seating", options=[])) == ["Inside", "Other"]
    assert one(type="seating", recommended="in").recommended == ("Inside",)
    assert labels(one(type="seating", options=["Bar"])) == ["Bar"]


def test_a_type_can_look_at_its_content_and_media():
    block = {"type": "html", "html": "<p>"}
    assert "give content or" in refusal(
        [{"type": "seating", "question": "?", "content": "x", "media": block}]
    )
    assert one(type="seating", media=block).media == (Media("html", html="<p>"),)


def test_another_type_has_no_use_for_its_keys():
    assert 'ignored the unknown field "guests"' in repairs_of(type="text", guests=["Ada"])


def test_a_field_without_a_description_is_kept_but_not_published():
    given = {
        "questions": [{"type": "seating", "question": "?", "title": "T", "guests": ["A", {"label": "B"}]}]
    }
    printed, published = native(read(given)), schema()
    assert read(printed).form.questions[0].title == "T"
    assert {"guests", "title"} & set(published["$defs"]["Question"]["properties"]) == {"guests"}
    Draft202012Validator(published).validate(given)
    Draft202012Validator(published).validate(printed)
