"""A review that comes again: what has changed, and the conversation about it."""

import base64
from difflib import unified_diff

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interview import InterviewError
from interview.markup import line_changes
from interview.model.form import Content
from interview.question_types.review.changes import pair_files
from tests.review.repositories import asked, give
from tests.rounds.support import form
from tests.support import Client, picture

LINES = st.lists(st.sampled_from("abcde"), min_size=1, max_size=12)
EDITS = st.dictionaries(st.integers(0, 39), st.sampled_from(["", "x\n", "y\nz\n"]), min_size=1, max_size=4)


def changed(before, after, lang="md"):
    [pair] = pair_files(Content(before, lang), Content(after, lang)).values()
    return () if pair.is_same else pair.change().lines


@settings(max_examples=150)
@given(LINES, LINES)
def test_the_changes_turn_the_old_text_into_the_new(old, new):
    lines = changed("\n".join(old), "\n".join(new))
    assert bool(lines) == (old != new)
    if lines:
        assert [(x.old, x.text) for x in lines if x.old] == list(enumerate(old, 1))
        assert [(x.new, x.text) for x in lines if x.new] == list(enumerate(new, 1))


@settings(max_examples=150)
@given(EDITS, EDITS, st.integers(1, 3))
def test_two_piped_diffs_of_one_base_give_the_lines_that_differ_between_their_results(first, second, context):
    base = [f"line {number}\n" for number in range(40)]
    old, new = ("".join(edits.get(n, line) for n, line in enumerate(base)) for edits in (first, second))
    diffs = ("".join(unified_diff(base, x.splitlines(True), "a/f", "b/f", n=context)) for x in (old, new))
    lines, old, new = changed(*diffs, "diff"), old.splitlines(), new.splitlines()
    assert bool(lines) == (old != new)
    assert all(x.text == old[x.old - 1] for x in lines if x.old)
    assert all(x.text == new[x.new - 1] for x in lines if x.new)
    removed, added = {x.old for x in lines if not x.new}, {x.new for x in lines if not x.old}
    kept = [line for number, line in enumerate(old, 1) if number not in removed]
    assert kept == [line for number, line in enumerate(new, 1) if number not in added]


def test_one_change_in_a_very_long_text_is_found():
    text = "".join(f"line {number}\n" for number in range(2 * line_changes.MAX_LINES))
    lines = changed(text, text.replace("line 4000\n", "new\n"))
    assert [x for x in lines if None in x] == [(4001, None, "line 4000"), (None, 4001, "new")]


def review(source, id="plan", replies=None, lang="md", **content):
    question = {"id": id, "type": "review", "question": "Right?", "replies": replies}
    return form("A plan", questions=[{**question, "content": {"source": source, "lang": lang, **content}}])


def on(row, text, **fields):
    return {"id": text, "rows": [row, row], "text": text, **fields}


HEAD, HUNK = "diff --git a/f b/f\n", "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n"
BINARY = "Binary files a/f and b/f differ\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (HEAD + HUNK, f"{HEAD}old mode 100644\nnew mode 100755\n{HUNK}"),
        (HEAD + HUNK, f"diff --git a/f b/g\nrename from f\nrename to g\n{HUNK.replace('b/f', 'b/g')}"),
        (f"{HEAD}index 1..2 100644\n{BINARY}", f"{HEAD}index 1..3 100644\n{BINARY}"),
        (HEAD + BINARY, HEAD + BINARY),
        (HEAD + HUNK, f"{HEAD}{HUNK}\\ No newline at end of file\n"),
    ],
)
def test_a_change_that_no_line_shows_is_never_called_unchanged(ask, before, after):
    give(ask(review(before, lang="diff")), id="plan", viewed=[0])
    again = ask(review(after, lang="diff"))
    assert b"Changes since round 1" in Client(again.url).request("GET").body
    assert (asked(again).previous.is_same, asked(again).previous.viewed) == (False, ())


def test_a_review_is_paired_with_the_last_of_its_subject_or_with_none(ask):
    def paired(id="review", **subject):
        handle = ask(form("A", questions=[{"id": id, "type": "review", "question": "Right?", **subject}]))
        previous = asked(handle).previous
        give(handle, id=id)
        return previous and (previous.round, previous.is_same)

    def image(colour):
        return {"src": f"data:image/png;base64,{base64.b64encode(picture(colour=colour)).decode()}"}

    assert paired(content={"source": "# Plan\n\nPoll.\n", "file": "PLAN.md"}) is None
    assert paired(content={"source": "# Notes\n\nNone yet.\n", "file": "NOTES.md"}) is None
    assert paired(content={"source": "# All new\n\nPush.\n", "file": "PLAN.md"}) == (1, False)
    assert paired(content={"source": "# Notes\n\nSome.\n", "file": "NOTES-2.md"}) == (2, False)
    assert paired(content={"source": HUNK}) is None
    assert paired(content={"source": HUNK.replace("/f", "/other")}) is None
    assert paired(content={"source": HUNK}) == (5, True)
    assert paired("another", content={"source": HUNK}) is None
    assert paired(media=image("red")) is None
    assert paired(media=image("blue")) is None
    assert paired(content={"source": "Piped, and like nothing else.\n"}) is None


def test_comments_follow_their_lines_and_go_on_as_a_conversation(ask):
    first = ask(review("One\nTwo\nThree\nFour\n"))
    comments = [
        on(1, "Keep", columns=[0, 2]),
        on(2, "Reword"),
        on(4, "Drop"),
        {"id": "f", "file": 0, "text": "All"},
    ]
    assert [x["id"] for x in give(first, id="plan", comments=comments)["comments"]] == [
        "c1",
        "c2",
        "c3",
        "c4",
    ]
    assert '"replies": {"c1"' in first.wait(0).text
    with pytest.raises(InterviewError, match=r"'c9', which is no earlier comment.* c1, c2, c3, c4"):
        ask(review("One\n", replies={"c9": "Done"}))
    ask(review("A draft that was never submitted\n")).cancel()

    second = ask(review("Zero\nOne\n2\nThree\n", replies={"c3": "Reworded."}))
    stands = [(x.place.rows, x.place.columns, x.is_changed) for x in asked(second).previous.conversations]
    assert stands == [(None, None, True), ((2, 2), (0, 2), False), ((3, 3), None, True), ((4, 4), None, True)]
    assert (
        Client(second.url)
        .post("submit", {"plan": {"comments": [on(3, "?", reply_to="c8")]}})
        .json["problems"]
    )
    assert give(second, id="plan", comments=[on(3, "Not so", reply_to="c3")])["comments"] == [
        {"id": "c5", "file": None, "lines": [3, 3], "quote": "2", "text": "Not so", "reply_to": "c3"}
    ]
    assert second.wait(0).round == 3 and "in reply to c3" in second.wait(0).text

    [current] = [
        x
        for x in asked(ask(review("One\nTwo!\n", replies={"c5": "So?"}))).previous.conversations
        if x.is_current
    ]
    assert [(x.id, x.text, x.reply) for x in current.messages] == [
        ("c3", "Reword", "Reworded."),
        ("c5", "Not so", "So?"),
    ]


def test_ids_are_unique_among_a_forms_reviews_and_among_rounds_that_are_open_at_once(ask):
    both = form("Two", questions=[*review("a\n", "a")["questions"], *review("b\n", "b")["questions"]])
    first, second = ask(both), ask(review("c\n"))
    assert give(second, id="plan", comments=[on(1, "On c")])["comments"][0]["id"] == "c1"
    Client(first.url).submit({id: {"comments": [on(1, f"On {id}")]} for id in "ab"})
    assert [x["comments"][0]["id"] for x in first.wait(30).responses] == ["c2", "c3"]
    page = Client(ask(review("c\n", replies={"c1": "To c", "c3": "To b"})).url).request("GET").body.decode()
    page = page[page.index('class="conversations"') :]
    assert page.index("On c") < page.index("To c") < page.index("On b") < page.index("To b")


def test_the_review_and_confirm_commands_are_rounds_of_one_thread(command, tmp_path):
    def round(*arguments, id, pick, **entry):
        running = command(*arguments, "--thread", "plan", "--from", "codex")
        client = Client(running.url)
        page = client.request("GET").body.decode()
        assert client.post("submit", {id: {"delegated": True}}).json["problems"]  # It takes a verdict.
        assert client.submit({id: {"picks": [pick], **entry}})["asker"] == "codex"
        return running, page

    (tmp_path / "PLAN.md").write_text("Poll every 200 ms.\n")
    first, _ = round("review", "PLAN.md", id="review", pick="Request changes", comments=[on(1, "Why?")])
    assert (first.status, first.result["round"]) == (6, 1)

    (tmp_path / "PLAN.md").write_text("Poll every 5 s.\n")
    second, page = round("review", "PLAN.md", "--replies", {"c1": "Slower now."}, id="review", pick="Approve")
    assert (second.status, second.result["round"]) == (0, 2)
    assert "Changes since round 1" in page and "Slower now." in page

    third, page = round("confirm", "Start?", "--last", id="confirm", pick="No")
    assert (third.status, third.result["round"]) == (6, 3) and "Request changes" in page
    assert "To ask more" in second.result["text"] and "To ask more" not in third.result["text"]
    assert first.url == second.url == third.url
