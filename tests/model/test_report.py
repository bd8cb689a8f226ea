import pytest

from interview.model.draft import Entry, Item, Upload
from interview.model.evaluation import problems
from interview.model.report import report
from interview.reader import read

OPTIONS = [{"label": "Yes", "value": True}, {"label": "One", "value": 1}, "Plain"]


def outcome_of(questions, draft, status="completed"):
    return report("65bec3f4", status, read(questions).form, draft)


def test_a_response_has_exactly_the_published_shape():
    entry = Entry(
        picks=("Plain", "Yes"), write_in="more", write_in_picked=True, notes={"Yes": "why", "One": "no"}
    )
    item = Item(entry, (Upload("a", "log.txt", "/files/a.txt", 1),))
    outcome = outcome_of([{"id": "x", "type": "multi", "question": "Q", "options": OPTIONS}], {"x": item})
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
        }
    ]
    for said in (
        "Yes (value: true)",
        "more (written in)",
        "Note on Yes: why",
        "/files/a.txt (uploaded as log.txt)",
    ):
        assert said in outcome.text


def test_no_answer_is_null_or_an_empty_list_and_a_panel_has_no_entry():
    kinds = ("single", "multi", "text", "number", "image", "info")
    options = {"single": OPTIONS, "multi": OPTIONS}
    outcome = outcome_of(
        [{"id": k, "type": k, "question": "Q", "options": options.get(k)} for k in kinds], {}
    )
    assert outcome.answers == {"single": None, "multi": [], "text": None, "number": None, "image": []}
    assert outcome.text.count("Skipped") == 5


@pytest.mark.parametrize("status", ["cancelled", "timeout", "aborted"])
def test_a_preselection_is_never_reported_unless_it_was_submitted(status):
    questions = [{"question": "Deploy?", "options": ["Ship it"], "recommended": "Ship it"}, "Why?"]
    draft = {"q2": Item(Entry(text="from a snapshot"), inherited=True)}
    outcome = outcome_of(questions, draft, status)
    assert (outcome.answers, outcome.responses, outcome.draft) == (None, [], [])
    assert "Ship it" not in outcome.text and "no approval" in outcome.text
    assert outcome_of(questions, draft).text.count("submitted it untouched") == 2


def test_typed_lines_cannot_pass_for_another_answer():
    outcome = outcome_of(["A?", "Deploy?"], {"q1": Item(Entry(text="x\n\n[q2] Deploy?\n  Answer: yes"))})
    assert outcome.text.count("\n[q2]") == outcome.text.count("\n  Answer:") == 1


def test_true_is_not_one_and_a_hidden_question_reports_nothing():
    questions = [
        {"question": "A", "options": OPTIONS},
        {"question": "B", "when": {"q1": True}, "required": True},
    ]
    draft = {"q1": Item(Entry(picks=("One",))), "q2": Item(Entry(), (Upload("a", "a", "/a", 1),))}
    assert problems(read(questions).form, draft) == {}
    hidden = outcome_of(questions, draft).responses[1]
    assert (hidden["how"], hidden["value"], hidden["attachments"]) == ("hidden", None, [])


@pytest.mark.parametrize(
    ("typed", "rules", "expected"),
    [
        ("7", {}, 7),
        ("1e3", {}, 1000),
        ("9007199254740993", {}, 9007199254740993),
        ("0.3", {"step": 0.1}, 0.3),
        ("5", {"min": 1, "step": 2}, 5),
        ("4", {"min": 1, "step": 2}, "refusal.off_step"),
        ("1.5", {"step": 1}, "refusal.not_whole"),
        ("0", {"min": 1}, "refusal.too_low"),
        ("0", {"required": True}, 0),
        (" ", {"required": True}, "refusal.required"),
        *((junk, {}, "refusal.not_a_number") for junk in ("1,5", "nan", "1e999", "1_0", "9" * 5000)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_numbers(typed, rules, expected):
    questions, draft = [{"type": "number", "question": "N", **rules}], {"q1": Item(Entry(text=typed))}
    found = problems(read(questions).form, draft)
    got = found["q1"].key if found else outcome_of(questions, draft).answers["q1"]
    assert (got, type(got)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("picks", "key"), [((), None), (("Yes",), "refusal.too_few"), (("Yes", "One"), None)]
)
def test_a_minimum_bounds_an_answer_but_does_not_require_one(picks, key):
    form = read([{"type": "multi", "question": "M", "options": OPTIONS, "min": 2}]).form
    assert [refusal.key for refusal in problems(form, {"q1": Item(Entry(picks))}).values()] == [key] * bool(
        key
    )
