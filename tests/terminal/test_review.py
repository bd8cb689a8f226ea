"""A review in the picker."""

import pytest

from interview.question_types.review.subject import files_of
from interview.terminal.keys import Key
from tests.review.repositories import NUMBERED, WorkTree, asked, give, of_git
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


def test_enter_gives_a_verdict_only_after_the_cursor_has_moved(bench):
    form = bench([review()])
    assert "press its number" in form.press("enter")
    form.press(
        "x", "enter", "down", "up", "l", "enter", "a", "enter", "escape", "enter", "n", "enter", "enter"
    )
    assert form.client.state.status == "open"
    assert "✓" not in form.screen
    form.press("down", "enter")
    assert form.outcome.responses[0]["value"] == "changes"


def test_the_list_of_keys_has_those_of_the_lines_and_gives_no_letter_two_meanings(bench):
    form = bench([review()])
    form.press("l", "?")
    keys = [line[:13].split() for line in form.screen.split("\n")]
    assert [each for each in keys if {"a", "c", "v", "ctrl+t"} & set(each)] == [
        ["enter", "c"],
        ["v"],
        ["a"],
        ["ctrl+t"],
    ]


def test_keys_that_come_before_the_lines_are_drawn_act_on_them(bench):
    form = bench([review(PLAN, file="PLAN.md")])
    for name in ("l", "j", "j", "enter", *"fix", "enter", "escape", "2"):
        form.picker.press(Key(name, name if len(name) == 1 else ""))
    [comment] = form.outcome.responses[0]["comments"]
    assert (comment["quote"], comment["text"]) == ("## Design", "fix")


def test_a_suggestion_shows_and_keeps_what_cannot_be_seen(bench):
    form = bench([review("a\u202eb\x1b]c\x07 می\u200cروم", file="a.py")])
    form.press("l", "e", "!", *["left"] * 6)
    assert "> a<U+202E>b<U+001B>]c<U+0007> می\u200cروم!" in form.screen
    form.press("enter", "escape", "2")
    assert form.outcome.responses[0]["comments"][0]["suggestion"] == "a\u202eb\x1b]c\x07 می\u200cروم!"


def test_a_questions_own_words_hide_nothing_either(bench):
    sly = "a\u202eb\u200bc\x1b];d\x07\x1b[31me"
    form = bench([{"question": sly, "context": f"*{sly}*\r\nf", "options": [sly, "No"]}])
    assert form.screen.count("a<U+202E>b<U+200B>c<U+001B>];d<U+0007>e") == 3
    assert "U+000D" not in form.screen


def test_gits_changes_open_their_context_and_take_a_reply(ask, bench, tmp_path, monkeypatch):
    tree = WorkTree(tmp_path, {"a.txt": NUMBERED})
    tree.write({"a.txt": NUMBERED.replace("line 50", "fifty")})
    monkeypatch.chdir(tmp_path)
    first = ask(of_git(thread="t"))
    [at] = [row.at for row in files_of(asked(first).content)[0].rows if row.kind == "added"]
    give(first, comments=[{"id": "a", "rows": [at, at], "text": "Digits"}])
    tree.write({"a.txt": NUMBERED.replace("line 50", "50")})
    form = bench(of_git(thread="t", replies={"c1": "Done"}))
    form.sees("46 unchanged lines")
    form.press("l", "r")
    form.sees("Agent: Done")
    form.press("r")
    form.type("Thanks")
    form.press("enter", "f")
    form.type("Whole")
    form.press("enter", "a", "home", "enter")
    form.type("Top")
    form.press("enter", "escape", "1")
    comments = form.outcome.responses[0]["comments"]
    assert [(x["lines"], x["text"], x.get("reply_to")) for x in comments] == [
        (None, "Whole", None),
        ([1, 1], "Top", None),
        ([50, 50], "Thanks", "c1"),
    ]
