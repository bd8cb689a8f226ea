"""A grid's reading, rules and words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interview import QuestionsError
from interview.question_types.grid import GridEntry
from interview.question_types.grid_names import abbreviate
from interview.reader import read
from interview.system.errors import Refusal
from tests.model.support import answer_of, outcome_of, problems_of
from tests.reader.helpers import assert_sound, refusal

FINDINGS = [
    "SQL injection in the order search, which builds its WHERE clause by hand",
    "The session cookie lacks the Secure and SameSite attributes",
    "Password reset tokens never expire and can be used twice",
    "The webhook handler doesn't verify the payment provider's signature",
    "Uploads are served from the app's own origin, with no content type",
    "No timeout on the call to the mail service in notifications/send.py",
    "No timeout on the call to the tax service in checkout/totals.py",
    "A retry after a network error can charge the customer twice",
    "The outbox relay swallows every exception, and logs nothing",
    "Race between the stock check and the reservation in cart.reserve()",
    "N+1 queries on the admin's order list: 412 for one page",
    "orders.created_at has no index, so the daily report scans the table",
    "The product cache is never invalidated after a price change",
    "Thumbnails are made during the request instead of in a worker",
    "The CSV export loads all rows into memory before it writes any",
    "Money is held in floats throughout billing/invoice.py",
    "Dates are compared without time zones in the subscription renewal",
    "Unused import of requests in src/app/services/billing/client.py",
    "Unused import of requests in src/app/services/shipping/client.py",
    "Three copies of the address validation have drifted apart",
    "The feature flag new_checkout has been on everywhere since March",
    "test_refund_flow sleeps for five seconds and still fails at times",
    "No test covers the partial refund of a discounted order",
    "The README's setup steps name a script that no longer exists",
    "A typo in the German confirmation mail: 'Bestelung'",
]
COLUMNS = ["Fix now", "Later", "Won't fix", "Not a bug"]
GRID = {
    "id": "q",
    "type": "grid",
    "question": "What should happen to each?",
    "options": [{"label": "Fix", "value": True}, "Skip"],
    "rows": [
        {"id": "a", "label": "One", "recommended": "Fix"},
        {"label": "Two", "recommended": "Skip"},
        "Three",
    ],
}


def triage(*, ids=False, recommended=False):
    rows = [
        {
            "label": label,
            "id": f"finding-{n}" if ids else None,
            "recommended": COLUMNS[n % 4] if recommended else None,
        }
        for n, label in enumerate(FINDINGS)
    ]
    return GRID | {
        "question": "What should happen to each of the review's findings?",
        "options": COLUMNS,
        "rows": rows,
    }


def response_of(entry=None, **fields):
    return outcome_of([GRID | fields], {"q": entry}).responses[0]


def test_the_value_has_every_row_and_says_which_were_left_at_their_recommendation():
    response = response_of({"marks": {"Two": "Skip"}, "notes": {"Three": "Which line?", "a": " "}})
    assert response["value"] == {"a": True, "Two": "Skip", "Three": None}
    assert (response["how"], response["untouched"], response["notes"]) == (
        "answered",
        ["a"],
        {"Three": "Which line?"},
    )
    cleared = response_of({"marks": {"a": "", "Two": "Fix"}})
    assert cleared["value"] == {"a": None, "Two": True, "Three": None} and "untouched" not in cleared


def test_with_no_mark_it_is_a_default_or_skipped_and_a_note_leaves_it_so():
    noted = response_of({"touched": False, "at": 1, "notes": {"a": "Hm"}})
    assert (noted["how"], noted["untouched"]) == ("default", ["a", "Two"])
    skipped = response_of(rows=["One"])
    assert (skipped["how"], skipped["value"]) == ("skipped", {"One": None})


def test_passed_back_it_has_no_value():
    response = response_of({"marks": {"Two": "Fix"}, "delegated": True})
    assert (response["how"], response["value"], "untouched" in response) == ("skipped", None, False)


def test_the_question_recommends_for_rows_that_do_not():
    assert response_of(recommended="Skip")["value"] == {"a": True, "Two": "Skip", "Three": "Skip"}


def test_it_is_open_while_a_row_has_nothing_and_a_required_one_is_refused():
    entries = [{"marks": {"a": "Fix"}}, {"marks": {"Three": "Fix"}}, {"notes": {"Three": "Unsure"}}]
    assert [answer_of(GRID, entry).progress for entry in entries] == ["open", "answered", "answered"]
    refused = [problems_of([GRID | {"required": True}], {"q": entry}) for entry in entries]
    assert refused == [{"q": "refusal.rows_left"}, {}, {"q": "refusal.rows_left"}]


@pytest.mark.parametrize("entry", [{"marks": {"One": "Fix"}}, {"marks": {"a": "No"}}, {"notes": {"b": "x"}}])
def test_an_entry_that_the_controls_could_not_make_is_refused(entry):
    with pytest.raises(Refusal):
        answer_of(GRID).accept(GridEntry(**entry))


def test_the_text_tells_marks_from_recommendations_and_gaps():
    text = outcome_of([GRID], {"q": {"marks": {"a": "Fix"}, "notes": {"a": "Today"}}}).text
    assert text.splitlines()[3:] == [
        "  Answer:",
        "  - Fix: a (value: true)",
        "  - Skip (default, untouched): Two",
        "  - No mark: Three",
        "  Note on One: Today (id: a)",
    ]


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("marked", [25, 13, 0])
def test_a_triage_of_25_rows_takes_the_model_under_1200_characters(ids, marked):
    question = triage(ids=ids, recommended=True)
    keys = [row["id"] or row["label"] for row in question["rows"]]
    marks = {key: COLUMNS[n % 4] for n, key in enumerate(keys[:marked])}
    text = outcome_of([question], {"q": {"marks": marks} if marks else None}).text
    assert len(text) < 1200
    names = keys if ids else abbreviate(FINDINGS).values()
    assert [name for name in names if name not in text] == []


def test_labels_that_start_alike_keep_the_part_that_differs():
    names = abbreviate(FINDINGS)
    assert [names[FINDINGS[n]] for n in (0, 5, 6, 17, 18)] == [
        "SQL injection in the order…",
        "No timeout…mail service in…",
        "No timeout…tax service in…",
        "Unused imp…billing/client.py",
        "Unused imp…shipping/client.py",
    ]


@given(st.lists(st.text("ab /", min_size=1, max_size=90), min_size=20, unique=True))
def test_short_names_are_distinct_and_made_of_their_labels(labels):
    names = abbreviate(labels)
    assert len(set(names.values())) == len(labels)
    assert all(part in label for label, name in names.items() for part in name.split("…"))


def test_rows_are_read_as_authors_write_them():
    rows = ["Same", "Same", "Same (2)", {"id": 7}, {"title": "T", "group": "G", "default": "skip"}]
    reading = read([{"question": "Q", "options": ["Fix", "Skip"], "rows": rows}])
    assert_sound(reading)
    [question] = reading.form.questions
    assert [row.key for row in question.rows] == ["Same", "Same (3)", "Same (2)", "7", "T"]
    assert (question.rows[-1].header, question.rows[-1].recommended) == ("G", "Skip")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"rows": []}, 'Add "rows"'),
        ({"options": []}, 'Add "options"'),
        ({"rows": [{"description": "x"}]}, "rows[0]: this row has no text"),
        ({"rows": list(range(2000)), "options": list("abcdefghijk")}, "20,000"),
    ],
)
def test_what_cannot_be_asked_is_refused(fields, said):
    assert said in refusal([GRID | fields])


@pytest.mark.parametrize("shared", [{}, {"recommended": "Skip"}])
def test_a_slight_conviction_preselects_no_row(shared):
    reading = read([GRID | shared | {"conviction": "slight"}])
    [question] = reading.form.questions
    assert not reading.repairs and question.recommendation(question.rows[0]) == "Fix"
    response = response_of(conviction="slight", **shared)
    assert (response["how"], set(response["value"].values())) == ("skipped", {None})


def test_a_column_that_is_only_badged_leaves_the_rows_own_recommendations_preselected():
    response = response_of(options=["Fix", "Skip (Recommended)"])
    assert (response["value"]["a"], response["value"]["Three"]) == ("Fix", None)


def test_too_many_rows_are_refused_for_that_alone():
    with pytest.raises(QuestionsError) as caught:
        read([GRID | {"rows": [f"Row {n}" for n in range(2001)]}])
    assert list(caught.value.problems) == ["questions[0].rows: more than the limit of 2,000 rows."]
