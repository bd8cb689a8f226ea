"""Labels, values, recommendations and catch-alls."""

import json

import pytest

from interview.model.draft import Item
from interview.model.form import Option
from interview.question_types.choice import ChoiceEntry
from interview.reader import read, read_options
from interview.system.errors import QuestionsError
from tests.reader.helpers import assert_sound, labels, one, repairs_of


@pytest.mark.parametrize(
    "label",
    [
        *("Keep (Recommended)", "(Recommended) Keep", "Keep(RECOMMENDED)", "[recommended]: Keep"),
        *("Keep *(Recommended)*", "Keep - (Recommended).", "⭐ (Recommended) Keep (Recommended)"),
        *("Keep（推荐）", "【推薦】Keep", "Keep（推奨）", "Keep (おすすめ)", "Keep (권장)", "Keep (추천)"),
        *("Keep (Recomendado)", "Keep (recomendada)", "Keep (Recommandé)", "Keep (Empfohlen)"),
        *("Keep (Consigliato)", "Keep (Рекомендуется)", "Keep (Önerilen)", "Keep (Khuyến nghị)"),
        *("Keep (推荐 Recommended)", "Keep (Recommended/推奨)", "Keep (موصى به)", "Keep (แนะนำ)"),
        *("**Keep (Recommended)**", "**(Recommended) Keep**", "*Keep (推荐)*", "Keep (**Recommended**)"),
    ],
)
def test_a_mark_becomes_a_badge_that_preselects_nothing(label):
    question = one(options=[label, "Drop"])
    assert question.options[0] == Option("Keep")
    assert (question.recommended, question.preselected) == (("Keep",), ())


@pytest.mark.parametrize(
    ("label", "option"),
    [
        ("Keep (RECOMMENDED - easy to review)", Option("Keep", "easy to review")),
        (
            "Keep (Recommended: it calls f() once, and that is all that it has to do)",
            Option("Keep", "it calls f() once, and that is all that it has to do"),
        ),
        ("[Recommended, fast] Keep", Option("Keep", "fast")),
        ("**Keep（推荐：简单）**", Option("Keep", "简单")),
        (
            {"label": "Keep (recommended — fast)", "description": "As it is."},
            Option("Keep", "As it is.\nfast"),
        ),
        ("Keep (Recommended) - as it is", Option("Keep - as it is")),
        ("Keep (Recommended) (slow)", Option("Keep (slow)")),
    ],
)
def test_a_marks_reason_becomes_the_description(label, option):
    question = one(options=[label])
    assert (question.options, question.recommended) == ((option,), (option.label,))


@pytest.mark.parametrize("wrap", [lambda given: given, lambda given: [given], json.dumps])
def test_a_recommendation_may_be_an_object(wrap):
    given = {"option": "B", "context": "Safer.", "conviction": "slight"}
    question = one(options=["A", "B"], recommended=wrap(given))
    assert (question.recommended, question.conviction, question.options[1]) == (
        ("B",),
        "slight",
        Option("B", "Safer."),
    )


def test_each_recommended_object_has_its_own_conviction():
    given = [{"option": "A"}, {"option": "B", "conviction": "slight"}]
    question = one(type="multi", options=["A", "B"], recommended=given)
    assert (question.recommended, question.preselected) == (("A", "B"), ("A",))


@pytest.mark.parametrize("rest", ["*.*", "**bold**", "src/*", "-f", "Keep (fast)", "[x] Done"])
def test_the_rest_of_a_marked_label_is_kept(rest):
    assert labels(one(options=[f"{rest} (Recommended)"])) == [rest]
    assert labels(one(options=[f"(Recommended) {rest}"])) == [rest]


@pytest.mark.parametrize(
    "label",
    [
        "A (not recommended)",
        "A (not recommended - slow)",
        "**A (fast)**",
        "A（不推荐）",
        "A (非推奨)",
        "A (Recommended for tests)",
        "Recommended settings",
        "(Recommended)",
        "f()",
    ],
)
def test_other_words_are_no_mark(label):
    question = one(options=[label])
    assert (labels(question), question.recommended) == ([label], ())


@pytest.mark.parametrize(
    "label",
    [
        *("Other", "other...", "Other:", "Other (please specify)", "Other, please describe below"),
        *("Other (I'll specify)", "Other (type your own)", "Something else", "Other — write-in"),
        *("Others (please specify)", "Other please specify", "Write-in", "Please specify", "✏️ Other"),
        *("其他", "其他 (Other)", "其它（请说明）", "其他請註明", "その他（自由入力）", "기타 (직접 입력)"),
        *("Otro (especificar)", "Autre (précisez)", "Sonstiges (bitte angeben)", "Другое (укажите)", "Diğer"),
        *("Other (tell me which format)", "其他（请写出你想要的格式）", "Other: I'll paste a link", "Anders"),
    ],
)
def test_a_catch_all_is_folded_into_the_write_in(label):
    question = one(options=["a", {"label": label, "description": "Tell me."}])
    assert (labels(question), question.write_in, question.placeholder) == (["a"], label, "Tell me.")
    assert "write-in" in repairs_of(options=["a", label])


@pytest.mark.parametrize(
    "label",
    [
        "Other database",
        "Other type",
        "Other (OpenAI-compatible)",
        "Others",
        "Custom",
        "None of the above",
        "其他数据库",
        "その他の設定",
        "Otro servidor",
        "Otherwise",
    ],
)
def test_a_real_option_is_not_folded(label):
    assert labels(one(options=["a", label])) == ["a", label]


@pytest.mark.parametrize("names", [["Other", "a"], ["Anders", "Maria"], ["Maria", "Inna", "Anders"]])
def test_only_the_last_option_is_folded_and_not_from_among_its_like(names):
    assert (labels(one(options=names)), one(options=names).write_in) == (names, True)


@pytest.mark.parametrize(
    "more",
    [
        {"value": "other"},
        {"value": 0},
        {"description": "Long. " * 30},
        {"content": "x"},
        {"media": {"html": "<p>"}},
    ],
)
def test_a_catch_all_with_more_than_a_write_in_can_hold_stays(more):
    assert labels(one(options=["a", {"label": "Other", **more}])) == ["a", "Other"]


def test_the_authors_own_hint_and_name_are_not_overwritten():
    options = ["a", {"label": "Other", "description": "Say."}]
    assert labels(one(options=options, placeholder="Mine")) == ["a", "Other"]
    assert (
        one(options=options, write_in="Custom").write_in,
        one(options=options, write_in="no").write_in,
    ) == ("Custom", False)


def test_picking_a_folded_option_yields_its_label():
    reading = read([{"question": "Who?", "options": ["Maria", "Anders"]}])
    assert reading.form.questions[0].answer(Item(ChoiceEntry(write_in_picked=True))).value() == "Anders"
    assert_sound(reading)


@pytest.mark.parametrize(
    "fields", [{"recommended": {"option": "Other"}}, {"write_in": False}, {"recommended": "Other"}]
)
def test_a_catch_all_that_does_something_stays(fields):
    assert labels(one(options=["a", "Other"], **fields)) == ["a", "Other"]


def test_a_catch_all_stays_when_it_is_the_only_option_or_a_condition_names_it():
    assert labels(one(options=["Other"])) == ["Other"]
    reading = read(
        [{"question": "Which?", "options": ["a", "Other"]}, {"question": "So?", "when": {"q1": "Other"}}]
    )
    assert labels(reading.form.questions[0]) == ["a", "Other"]
    assert_sound(reading)


@pytest.mark.parametrize(
    "recommended", ["B", ["B"], " b ", "B (Recommended)", 2, '["B"]', {"label": "B"}, ["B", "B", "nothing"]]
)
def test_a_recommendation_finds_its_option(recommended):
    assert one(options=["A", {"label": "B", "value": 2}], recommended=recommended).preselected == ("B",)


def test_a_recommendation_that_matches_nothing_is_dropped_and_listed():
    fields = {"options": ["A", "B"], "recommended": 1, "conviction": "slight"}
    assert (one(**fields).recommended, one(**fields).conviction) == ((), None)
    assert "matches no option" in repairs_of(**fields)


def test_naming_a_marked_label_preselects_it():
    assert one(options=["A (Recommended)"], recommended="A (Recommended)").preselected == ("A",)


def test_a_shared_conviction_moves_to_the_question():
    question = one(options=[{"label": "A", "recommended": True, "conviction": "slight"}])
    assert (question.conviction, question.options[0].conviction) == ("slight", None)


def test_only_an_option_that_differs_keeps_a_conviction():
    question = one(type="multi", options=["A", "B (Recommended)", "C"], recommended="A")
    assert [option.conviction for option in question.options] == [None, "slight", None]
    assert (question.recommended, question.preselected) == (("A", "B"), ("A",))


def test_a_default_on_a_choice_preselects():
    assert one(options=["A", "B"], default="B").preselected == ("B",)
    assert one(type="confirm", default=False).preselected == ("No",)


def test_labels_are_made_unique():
    options = ["A", "A", {"label": "A", "description": "d"}, "A (2)", {"label": "A", "value": 1}, "", None]
    assert one(options=options).options == (
        Option("A"),
        Option("A (3)", "d", "A"),
        Option("A (2)"),
        Option("A (4)", value=1),
    )


def test_true_and_one_are_different_values():
    question = one(options=[{"label": "A", "value": 1}, {"label": "A", "value": True}])
    assert [repr(option.answer) for option in question.options] == ["1", "True"]


@pytest.mark.parametrize(
    ("values", "answers"), [((None, None), ["A", "B"]), ((None, 0), [None, 0]), ((False, ""), [False, ""])]
)
def test_null_is_a_value_only_among_other_values(values, answers):
    question = one(options=[{"label": "A", "value": values[0]}, {"label": "B", "value": values[1]}])
    assert [option.answer for option in question.options] == answers


def test_json_in_labels_is_unpacked_only_if_every_option_is_so():
    assert labels(one(options=['{"label": "A"}', '{"label": "B"}'])) == ["A", "B"]
    assert labels(one(options=['{"label": "A"}', '{"name": "A"}'])) == ['{"label": "A"}', '{"name": "A"}']


def test_options_can_be_read_alone():
    raw = ["A (Recommended)", {"Label": "B", "description": "d", "conviction": "slight"}, "A", 3, "Other"]
    assert read_options(raw) == (Option("A"), Option("B", "d"), Option("3"))
    assert read_options('["A",]') == (Option("A"),)
    with pytest.raises(QuestionsError, match="must be a list"):
        read_options("A, B")
