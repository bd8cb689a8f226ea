"""A review that comes again."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from interview.model.form import Content
from interview.question_types.review import changes
from tests.page.helpers import button
from tests.page.test_accessibility import in_every_look
from tests.rounds.support import form
from tests.support import Client

LINES = st.lists(st.sampled_from("abcde"), min_size=1, max_size=12)


def compared(before, after, lang="md"):
    files = changes.compare(Content(before, lang), Content(after, lang))
    return {file.name: [(row.kind, row.text) for row in file.rows if row.kind != "context"] for file in files}


@settings(max_examples=150)
@given(LINES, LINES)
def test_the_changes_turn_the_old_text_into_the_new(old, new):
    files = changes.compare(Content("\n".join(old), "md"), Content("\n".join(new), "md"))
    rows = [row for file in files for row in file.rows if row.kind != "hunk"]
    removed, added = (
        {row.old or row.new for row in rows if row.kind == kind} for kind in ("removed", "added")
    )

    kept = [line for number, line in enumerate(old, 1) if number not in removed]
    assert kept == [line for number, line in enumerate(new, 1) if number not in added]
    assert all(row.text == (new[row.new - 1] if row.new else old[row.old - 1]) for row in rows)
    numbers = [row.new for row in rows if row.new]
    assert numbers == sorted(set(numbers))


def test_two_diffs_are_compared_file_by_file_whatever_their_line_numbers():
    def diff(name, start, line):
        return f"--- a/{name}\n+++ b/{name}\n@@ -{start},1 +{start},2 @@\n kept\n+{line}\n"

    before = diff("db.py", 1, "retries = 0") + diff("same.py", 1, "x") + diff("dropped.py", 1, "y")
    after = diff("same.py", 40, "x") + diff("db.py", 1, "retries = 3")

    assert compared(before, after, "diff") == {
        "db.py": [("removed", "+ retries = 0"), ("added", "+ retries = 3")],
        "dropped.py": [("removed", "  kept"), ("removed", "+ y")],
    }


def test_one_change_in_a_very_long_text_is_found():
    lines = "".join(f"line {number}\n" for number in range(3 * changes.MAX_LINES))
    assert compared(lines, lines.replace("line 4000\n", "new\n")) == {
        None: [("removed", "line 4000"), ("added", "new")]
    }


def review(source, id="plan", **content):
    content = {"source": source, "lang": "md", **content}
    return form("A plan", questions=[{"id": id, "type": "review", "question": "Right?", "content": content}])


def comment_on(handle):
    comment = {"id": "a", "rows": [3, 3], "columns": [5, 17], "text": "Why <b>poll</b>?"}
    Client(handle.url).submit({"plan": {"picks": ["Request changes"], "comments": [comment]}})
    handle.wait(30)


def test_the_page_shows_the_earlier_comments_and_what_changed(ask, visit):
    comment_on(ask(review("# Plan\n\nPoll every 200 ms.\n")))
    ask(review("# A draft that was never submitted\n")).cancel()
    again = ask(review("# Plan\n\nPoll every 5 s.\n"))
    page = visit(again.url)

    since = page.locator("details", has_text="Changes since round 1")
    expect(since.get_by_role("listitem")).to_have_text("line 3every 200 msWhy <b>poll</b>?", ignore_case=True)
    expect(since.locator(".removed code")).to_have_text("Poll every 200 ms.")
    expect(since.locator(".added code")).to_have_text("Poll every 5 s.")
    in_every_look(page)
    page.get_by_role("radio", name="Approve").check()
    button(page, "Submit").click()
    assert again.wait(30).responses[0]["comments"] == []


def test_an_unchanged_review_says_so_and_another_id_is_not_compared(ask):
    plan = "# Plan\n\nPoll every 200 ms.\n"
    comment_on(ask(review(plan)))

    assert b"Unchanged since round 1" in Client(ask(review(plan)).url).request("GET").body
    assert b'class="since"' not in Client(ask(review(plan, "other")).url).request("GET").body


def test_a_file_is_compared_with_itself_even_if_renamed_and_with_no_other(ask):
    def since(file, source):
        client = Client((handle := ask(review(source, file=file))).url)
        found = re.search(rb"since round (\d)", client.request("GET").body)
        client.submit({"plan": {"picks": ["Approve"]}})
        handle.wait(30)
        return found and int(found[1])

    assert since("PLAN.md", "# Plan\n\nPoll.\n") is None
    assert since("NOTES.md", "# Notes\n\nNone yet.\n") is None
    assert since("PLAN.md", "# All new\n\nPush.\n") == 1
    assert since("NOTES-2.md", "# Notes\n\nSome.\n") == 2


def test_the_review_and_confirm_commands_are_rounds_of_one_thread(command, tmp_path):
    def round(*arguments, id, pick):
        running = command(*arguments, "--thread", "plan", "--from", "codex")
        client = Client(running.url)
        page = client.request("GET").body.decode()
        assert client.post("submit", {id: {"delegated": True}}).json["problems"]  # It takes a verdict.
        assert client.submit({id: {"picks": [pick]}})["asker"] == "codex"
        return running, page

    (tmp_path / "PLAN.md").write_text("Poll every 200 ms.\n")
    first, _ = round("review", "PLAN.md", id="review", pick="Request changes")
    assert (first.status, first.result["round"]) == (6, 1)

    (tmp_path / "PLAN.md").write_text("Poll every 5 s.\n")
    second, page = round("review", "PLAN.md", id="review", pick="Approve")
    assert (second.status, second.result["round"]) == (0, 2) and "Changes since round 1" in page

    third, page = round("confirm", "Start?", "--last", id="confirm", pick="No")
    assert (third.status, third.result["round"]) == (6, 3) and "Request changes" in page
    assert "To ask more" in second.result["text"] and "To ask more" not in third.result["text"]
    assert first.url == second.url == third.url
