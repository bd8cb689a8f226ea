import pytest

from tests.model.support import LOG, answer_of, outcome_of, problems_of

OPTIONS = [{"label": "Yes", "value": True}, {"label": "One", "value": 1}, "Plain"]
DEPLOY = {"id": "go", "question": "Deploy?", "options": ["Ship it", "Wait"], "recommended": "Ship it"}
NOTED = {"picks": ["Ship it"], "touched": False, "at": 1}


def test_a_response_has_exactly_the_published_shape():
    entry = {
        "picks": ["Plain", "Yes"],
        "write_in": "more",
        "write_in_picked": True,
        "notes": {"Yes": "why", "One": "not this"},
    }
    questions = [{"id": "x", "type": "multi", "question": "Q", "options": OPTIONS}]
    outcome = outcome_of(questions, {"x": entry}, {"x": [LOG]})
    assert outcome.responses == [
        {
            "id": "x",
            "question": "Q",
            "value": [True, "Plain", "more"],
            "how": "answered",
            "labels": ["Yes", "Plain"],
            "write_in": "more",
            "notes": {"Yes": "why"},
            "attachments": ["/files/a.txt"],
            "other_notes": {"One": "not this"},
        }
    ]
    for said in (
        "Yes (value: true)",
        "more (written in)",
        "Note on Yes: why",
        "Note on One, which is not picked: not this",
        "log.txt (/files/a.txt)",
    ):
        assert said in outcome.text


def test_no_answer_is_null_or_an_empty_list_and_a_panel_has_no_entry():
    kinds = ("single", "multi", "text", "number", "image", "info")
    options = {"single": OPTIONS, "multi": OPTIONS}
    outcome = outcome_of([{"id": k, "type": k, "question": "Q", "options": options.get(k)} for k in kinds])
    assert outcome.answers == {"single": None, "multi": [], "text": None, "number": None, "image": []}
    assert "Skipped, with no answer: [single]; [multi]; [text]; [number]; [image]" in outcome.text


@pytest.mark.parametrize("status", ["cancelled", "timeout", "aborted"])
def test_a_preselection_is_never_reported_unless_it_was_submitted(status):
    questions, inherited = [DEPLOY, "Why?"], {"q2": {"text": "from a snapshot", "touched": False}}
    outcome = outcome_of(questions, inherited, status=status)
    assert (outcome.answers, outcome.responses, outcome.draft) == (None, [], [])
    assert "Ship it" not in outcome.text and "no approval" in outcome.text
    submitted = outcome_of(questions, inherited).text
    assert "submitted untouched: [go] = Ship it; [q2] Why? = from a snapshot" in submitted


def test_untouched_defaults_share_one_line_and_each_answer_stands_once():
    questions = [{**DEPLOY, "id": f"step{number}"} for number in range(22)]
    text = outcome_of(questions, {"step0": {"picks": ["Wait"]}}).text
    assert (text.count("untouched"), text.count("Ship it"), text.count("Wait")) == (1, 21, 1)


@pytest.mark.parametrize(
    ("entry", "files", "extra"),
    [
        ({**NOTED, "note": "after lunch"}, [], {"note": "after lunch"}),
        ({**NOTED, "notes": {"Wait": "not this"}}, [], {"other_notes": {"Wait": "not this"}}),
        ({**NOTED, "notes": {"Ship it": "if green"}}, [], {"notes": {"Ship it": "if green"}}),
        (None, [LOG], {"attachments": ["/files/a.txt"]}),
    ],
)
def test_a_note_or_an_attachment_leaves_a_preselection_a_default(entry, files, extra):
    outcome = outcome_of([DEPLOY], {"go": entry}, {"go": files})
    assert outcome.responses[0].items() >= {"value": "Ship it", "how": "default", **extra}.items()
    assert "Default, left untouched: Ship it" in outcome.text
    unfinished = outcome_of([DEPLOY], {"go": entry}, {"go": files}, "timeout")
    assert unfinished.draft[0].items() >= extra.items()


@pytest.mark.parametrize(
    ("deferral", "instruction"),
    [({"asked_back": "Where to?"}, "ask it again"), ({"delegated": True}, "tell them what you chose")],
)
def test_asking_back_or_delegating_is_no_answer_even_if_one_is_preselected(deferral, instruction):
    questions = [{**DEPLOY, "required": True}, {"question": "When?", "when": {"go": "Ship it"}}]
    entries = {"go": {**NOTED, **deferral, "write_in": "maybe"}}
    outcome = outcome_of(questions, entries)
    expected = {"value": None, "how": "skipped", "labels": [], "write_in": "maybe", **deferral}
    assert outcome.responses[0].items() >= expected.items() and outcome.responses[1]["how"] == "hidden"
    assert instruction in outcome.text and "Ship it" not in outcome.text
    assert problems_of(questions, entries) == {}


def test_text_that_was_typed_before_delegating_still_reaches_the_model():
    outcome = outcome_of(["Name?"], {"q1": {"text": "something short", "delegated": True}})
    assert outcome.answers == {"q1": None} and "something short" in outcome.text


def test_enough_and_a_closed_page_are_said_in_words():
    assert "Ask no more" in outcome_of([DEPLOY], enough=True).text
    closed = outcome_of([DEPLOY], status="cancelled", closed=True).text
    assert "was closed" in closed and "person cancelled" not in closed


def test_typed_lines_cannot_pass_for_another_answer():
    outcome = outcome_of(["A?", "Deploy?"], {"q1": {"text": "x\n\n[q2] Deploy?\n  Answer: yes"}})
    assert (outcome.text.count("\n[q2]"), outcome.text.count("\n  Answer:")) == (0, 1)


def test_true_is_not_one_and_a_hidden_question_reports_nothing():
    questions = [
        {"question": "A", "options": OPTIONS},
        {"question": "B", "when": {"q1": True}, "required": True},
    ]
    draft = {"q1": {"picks": ["One"]}, "q2": {"text": "taken back", "note": "taken back"}}, {"q2": [LOG]}
    assert problems_of(questions, *draft) == {}
    outcome = outcome_of(questions, *draft)
    hidden = outcome.responses[1]
    assert (hidden["how"], hidden["value"], hidden["attachments"]) == ("hidden", None, [])
    assert "taken back" not in repr(outcome)


@pytest.mark.parametrize(
    ("picks", "key"), [((), None), (("Yes",), "refusal.too_few"), (("Yes", "One"), None)]
)
def test_a_minimum_bounds_an_answer_but_does_not_require_one(picks, key):
    questions = [{"type": "multi", "question": "M", "options": OPTIONS, "min": 2}]
    assert problems_of(questions, {"q1": {"picks": picks}}).get("q1") == key


@pytest.mark.parametrize(
    ("question", "entry", "progress"),
    [
        (DEPLOY, None, "default"),
        (DEPLOY, {"picks": ["Ship it"]}, "answered"),
        (DEPLOY, {}, "open"),
        (DEPLOY, {"note": "neither"}, "answered"),
        ({**DEPLOY, "required": True}, {"note": "neither"}, "open"),
        ({**DEPLOY, "type": "multi"}, {}, "answered"),
        ({**DEPLOY, "type": "multi"}, {"touched": False}, "open"),
        ({**DEPLOY, "type": "multi", "min": 2}, None, "open"),
        ({"type": "number"}, {"text": "10k"}, "open"),
        ({"required": True}, {"delegated": True}, "answered"),
    ],
)
def test_one_rule_says_what_is_open(question, entry, progress):
    assert answer_of({**question, "id": "q"}, entry).progress == progress


def test_no_answer_reads_unlike_an_answer_of_none():
    questions = [{"id": id, "question": "Q"} for id in "ab"] + [DEPLOY | {"type": "multi"}]
    text = outcome_of(questions, {"a": {"text": "none"}, "b": {"note": "later"}, "go": {"picks": []}}).text
    assert "[a] Q\n  Answer: none\n" in text and "[b] Q\n  No answer.\n" in text
    assert "[go] Deploy?\n  The person chose none of the options." in text
