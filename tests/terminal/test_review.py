"""A review in the picker."""

import pytest

from tests.review.support import PLAN, review


def test_lines_take_comments_and_suggestions_and_then_comes_the_verdict(bench):
    form = bench([review()])
    form.sees("retries = 5")
    form.press("l", "down", "down")
    assert "> 14    -     retries = 5" in form.screen
    form.press("enter")
    form.type("Was fine")
    form.press("enter", "v", "down", "down", "e")
    form.type("0")
    form.press("enter", "]", "down", "down", "c")
    form.type("gone")
    form.press(*["backspace"] * 4, "enter", "[", "[")
    assert "✎ line 14 (old): Was fine" in form.screen
    form.press("escape")
    assert "✎ src/db.py, line 14 (old): Was fine" in form.screen
    form.press("2")
    [response] = form.outcome.responses
    assert response["value"] == "changes"
    assert [(x["side"], list(x["lines"]), x["text"], x.get("suggestion")) for x in response["comments"]] == [
        ("old", [14, 14], "Was fine", None),
        ("new", [14, 15], "", "    retries = 0\n    pause = 10"),
    ]


def test_a_range_stays_in_its_hunk(bench):
    form = bench([review()])
    form.press("l", "v", "end", "enter")
    form.sees("must all be in one hunk")


def test_a_comment_is_edited_where_it_stands_and_picks_nothing(bench):
    form = bench([review(PLAN, file="PLAN.md"), {"id": "t", "question": "More?"}])
    form.press("l", "j", "j", "enter")
    form.type("Wh")
    form.press("enter", "enter")
    form.type("y?")
    form.press("escape", "escape")
    response = form.submit()["r"]
    assert response["value"] is None
    assert [(x["file"], list(x["lines"]), x["quote"], x["text"]) for x in response["comments"]] == [
        ("PLAN.md", [3, 3], "## Design", "Why?")
    ]


@pytest.mark.parametrize(("start", "file"), [("@@ -0,0 +1 @@\n+", "a.diff"), ("", "a.py"), ("", "a.md")])
def test_nothing_under_review_is_hidden(bench, start, file):
    form = bench([review(start + "b\x1b]; hidden()\x07c\u202ed\r\n", file=file)])
    for keys in ((), ("l",), ("enter",)):  # The verdict, the lines, and a comment's quote.
        form.press(*keys)
        form.sees("b<U+001B>]; hidden()<U+0007>c<U+202E>d")
        assert "U+000D" not in form.screen


def test_space_only_ever_turns_the_page(bench):
    form = bench([review("One line."), {"id": "t", "question": "More?", "default": "x"}])
    form.press(" ")
    assert form.submit()["r"]["value"] is None
