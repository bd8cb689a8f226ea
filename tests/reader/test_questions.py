"""A question's fields, its conditions, and the refusals."""

import pytest

import interview
from interview.model.form import Content
from interview.reader import read
from interview.system.errors import QuestionsError
from interview.testing import person
from tests.reader.helpers import assert_sound, labels, one, refusal, repairs_of


@pytest.mark.parametrize(
    ("names", "options", "kind"),
    [
        ("select radio choice single-select SINGLE", ["a"], "single"),
        ("checkbox multiple multiselect Multi-Select multi_select", ["a"], "multi"),
        ("textarea string input Text single multi choice", None, "text"),
        ("number integer", None, "number"),
    ],
)
def test_types_have_other_names(names, options, kind):
    assert {one(type=f" {name} ", options=options).type for name in names.split()} == {kind}


def test_geminis_yesno_answers_in_words():
    assert [option.answer for option in one(type="yesno").options] == ["Yes", "No"]


@pytest.mark.parametrize("name", ["confirm", "boolean", "Bool"])
@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {"Yes": True, "No": False}),
        ({"write_in": True}, {"Yes": True, "No": False}),
        ({"options": ["No, keep it", "Yes, drop it"]}, {"No, keep it": False, "Yes, drop it": True}),
        ({"options": [{"label": "Go", "value": "yes"}, "No"]}, {"Go": True, "No": False}),
        ({"options": ["Cancel", "OK"]}, {"Cancel": "Cancel", "OK": "OK"}),
    ],
)
def test_a_confirmation_is_true_or_false_with_no_write_in(name, fields, expected):
    question = one(type=name, **fields)
    assert ({option.label: option.answer for option in question.options}, question.write_in) == (
        expected,
        False,
    )


@pytest.mark.parametrize("no", [False, "No", "no"])
def test_a_confirmation_is_named_by_value_or_label(no):
    asked = [
        {"id": "drop", "type": "confirm", "question": "Drop?", "recommended": no},
        {"id": "why", "question": "Why not?", "when": {"drop": no}},
    ]
    drop, why = read(asked).form.questions
    assert (drop.preselected, why.when) == (("No",), {"drop": (False,)})
    with person({"drop": no, "why": "Needed"} if no != "no" else {"why": "Needed"}, {"drop": "Yes"}):
        assert dict(interview.interview(asked)) == {"drop": False, "why": "Needed"}
        assert interview.interview(asked)["drop"] is True


def test_a_password_is_a_secret_in_any_format():
    assert one(type="text", format="password").type == one(format="password").type == "secret"


@pytest.mark.parametrize("key", ["label", "prompt", "text", "title", " QUESTION "])
def test_the_text_has_other_names(key):
    reading = read({"questions": [{key: "Why?", "Choices": ["a"]}]})
    assert (reading.form.questions[0].question, labels(reading.form.questions[0])) == ("Why?", ["a"])
    assert len(reading.repairs) == (1 if key in ("prompt", "title") else 2)  # Cursor's and Codex's own.


def test_a_second_text_is_still_shown():
    question = one(title="Tag", description="Help")
    assert (question.question, question.header, question.context) == ("Which?", "Tag", "Help")


def test_a_bare_question_leaves_its_title_to_the_form():
    assert read({"title": "T", "question": "Why?"}).form.title == "T"
    assert read({"title": "Why?", "options": ["a"]}).form.questions[0].question == "Why?"


def test_an_unknown_field_is_listed_with_the_nearest_name():
    assert '"recomended". The nearest known one is "recommended"' in repairs_of(recomended="a")


@pytest.mark.parametrize("key", ["isHidden", "colour", "x", "priority"])
def test_there_is_no_hint_where_nothing_is_near(key):
    assert repairs_of(**{key: 1}) == f'questions[0]: ignored the unknown field "{key}".'


def test_the_root_says_who_asks_and_in_which_round():
    reading = read({"thread": " plan ", "last": "true", "from": "codex: billing", "question": "Why?"})
    assert (reading.form.thread, reading.form.last, reading.form.asker) == ("plan", True, "codex: billing")
    assert_sound(reading)


@pytest.mark.parametrize(
    "fields", [{"secret": True}, {"isSecret": "true", "type": "text"}, {"type": "password"}]
)
def test_a_secret_is_never_asked_as_plain_text(fields):
    assert one(**fields).type == "secret"
    assert (one(isSecret=False).type, repairs_of(isSecret=False)) == ("text", "")


def test_a_repair_in_many_places_is_one_sentence():
    (repair,) = read({"questions": ["Why?"] * 50}).repairs
    assert repair.startswith("questions[0]; questions[1]; questions[2] and 47 more:")


def test_the_list_of_repairs_is_bounded():
    repairs = read({"questions": [{"question": "Why?", f"field{n}": 1} for n in range(300)]}).repairs
    assert (len(repairs), repairs[-1]) == (201, "Made 100 more repairs.")


def test_given_ids_never_yield_to_made_ones():
    ids = [None, "q1", "name", "name", "name-2", 7, " ", "name"]
    form = read([{"id": id_, "question": "Why?"} for id_ in ids]).form
    assert [q.id for q in form.questions] == ["q1-2", "q1", "name", "name-3", "name-2", "7", "q7", "name-4"]


@pytest.mark.parametrize(
    ("fields", "name", "value"),
    [
        ({"weight": " Critical"}, "weight", "critical"),
        ({"weight": "high"}, "weight", None),
        ({"required": "true"}, "required", True),
        ({"required": True, "type": "info"}, "required", False),
        ({"context": ["One.", "Two."]}, "context", "One.\n\nTwo."),
        ({"context": {"a": 1}}, "context", None),
        ({"context": None}, "context", None),
        ({"default": 8080}, "default", "8080"),
        ({"type": "single", "options": ["a"], "multiSelect": True}, "type", "single"),
        ({"type": "number", "default": "2.5"}, "default", 2.5),
        ({"type": "number", "default": True}, "default", None),
        ({"type": "number", "default": 9, "max": 5}, "default", None),
        ({"type": "number", "default": 4, "min": 1, "step": 2}, "default", None),
        ({"type": "number", "min": 5, "max": 1}, "min", None),
        ({"type": "number", "step": 0}, "step", None),
        ({"type": "multi", "options": ["a", "b"], "min": 9}, "min", 3),
        ({"type": "multi", "options": ["a", "b"], "max": 0}, "max", None),
        ({"type": "multi", "options": ["a", "b"], "max": 1.5}, "max", None),
        ({"content": "x = 1"}, "content", Content("x = 1")),
        ({"content": {"source": ["a", "b"], "lines": [3, 4]}}, "content", Content("a\nb", lines="3-4")),
        ({"content": {"source": "a", "lang": "MD"}}, "content", Content("a", "md")),
        ({"content": {"source": "a", "highlights": "1"}}, "content", Content("a", highlights=(1,))),
        ({"content": {"lang": "py"}}, "content", None),
    ],
)
def test_a_field_is_mended_or_ignored_and_listed(fields, name, value):
    assert getattr(one(**fields), name) == value
    assert repairs_of(**fields)


@pytest.mark.parametrize(("name", "value"), [("min", 3), ("options", ["a"])])
def test_a_field_of_another_type_is_ignored_and_listed(name, value):
    assert one(type="text", **{name: value}) == one(type="text")
    assert f'ignored "{name}": it does nothing on the type "text"' in repairs_of(type="text", **{name: value})


def test_a_decimal_step_allows_its_multiples():
    assert one(type="number", step=0.1, default=0.3).default == 0.3


EARLIER = [
    {
        "id": "pick",
        "question": "?",
        "options": [{"label": "One", "value": 1}, {"label": "On", "value": True}, "Plain (Recommended)"],
    },
    {"id": "sure", "question": "?", "type": "confirm"},
    {"id": "name", "question": "?"},
    {"id": "size", "question": "?", "type": "number"},
    {"id": "note", "question": "?", "type": "info"},
]


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ({"pick": "One"}, {"pick": (1,)}),
        ({"pick": True}, {"pick": (True,)}),
        ({"pick": [1, "On", "One"]}, {"pick": (1, True)}),
        ({"Pick": "Plain (Recommended)"}, {"pick": ("Plain",)}),
        ({"sure": True, "name": 5, "size": "5"}, {"sure": (True,), "name": ("5",), "size": (5,)}),
        ({}, None),
    ],
)
def test_a_condition_holds_what_picking_yields(when, expected):
    form = read([*EARLIER, {"question": "Then?", "when": when}]).form
    assert repr(form.questions[-1].when) == repr(expected)


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ({"nobody": 1}, 'when.nobody: no earlier question has the id "nobody". Use one of "pick"'),
        ({"self": "x"}, "no earlier question"),
        ({"later": "x"}, "no earlier question"),
        ({"pick": "Two"}, '"Two" is no option of that question. Use one of "One", "On", "Plain"'),
        ({"pick": []}, "never show"),
        ({"size": "big"}, 'never "big"'),
        ({"note": "x"}, "no value to compare"),
        ("pick == 1", "must be like"),
    ],
)
def test_a_condition_that_can_never_hold_is_refused(when, words):
    questions = [*EARLIER, {"id": "self", "question": "?", "when": when}, {"id": "later", "question": "?"}]
    assert words in refusal(questions)


def test_every_problem_is_listed_once_with_its_place():
    questions = [
        {"id": "a", "type": "hologram", "options": "x, y"},
        {"question": " ", "header": "Tag", "when": {"a": "x"}},
        {"question": "?", "choices": [["x"], {"recommended": True}, {"label": "x", "value": [1]}]},
        None,
        {"title": "Part two", "questions": ["Why?"]},
    ]
    with pytest.raises(QuestionsError) as caught:
        read({"questions": questions})
    assert [problem.partition(":")[0] for problem in caught.value.problems] == [
        *("questions[0]", "questions[0].type", "questions[0].options", "questions[1]"),
        *("questions[2].choices[0]", "questions[2].choices[1]", "questions[2].choices[2].value"),
        *("questions[3]", "questions[4]"),
    ]


@pytest.mark.parametrize(
    "given", [[], "[]", {"questions": []}, {"questions": None}, {"title": "T"}, {"items": 1}, b"42", b"null"]
)
def test_no_questions_is_refused_with_an_example(given):
    assert '{"questions": [' in refusal(given)


def test_a_question_beside_the_list_is_not_dropped():
    assert "beside the list" in refusal({"questions": ["A?"], "question": "B?", "options": ["x"]})
