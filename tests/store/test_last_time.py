"""A question that comes again says what it was answered, and the result says if that has changed."""

import html
import re
import shutil
import time
from pathlib import Path

import pytest

from interview.client import history
from interview.store.history import expire, index
from interview.store.state_folder import StateFolder
from tests.support import Client, picture

STORE = {"id": "store", "question": "Where do jobs go?", "options": ["Redis", "SQLite"]}
TODAY = time.strftime("%Y-%m-%d")
CHANGED = "Changed since the person last answered"


@pytest.fixture
def answer(ask):
    """Asks, submits, and gives what the page said of last time, and the outcome."""

    def answer(questions, entries=None, title=None):
        handle = ask({"title": title or "Jobs", "questions": questions})
        page = Client(handle.url).request("GET").body.decode()
        said = re.findall(r'<p class="last-time".*?>(.*?)</p>', page)
        Client(handle.url).submit(entries)
        return [html.unescape(re.sub("<.*?>", "", each)) for each in said], handle.wait(30)

    return answer


def test_it_gives_the_latest_answer_and_preselects_nothing(answer):
    said, first = answer([STORE], {"store": {"picks": ["Redis"]}})
    assert said == [] and CHANGED not in first.text
    said, skipped = answer([{**STORE, "id": "again", "question": " where do  jobs go"}], title="Mail")
    assert said == [f"Last time: Redis · {TODAY} · Jobs"]
    assert (skipped.answers, skipped.responses[0]["how"]) == ({"again": None}, "skipped")
    assert CHANGED not in skipped.text + answer([STORE], {"store": {"picks": ["Redis"]}})[1].text
    _, changed = answer([STORE], {"store": {"picks": ["SQLite"]}})
    assert CHANGED in changed.text and f"[store] On {TODAY} it was: Redis" in changed.text
    assert answer([STORE])[0] == [f"Last time: SQLite · {TODAY}"]
    history.forget(changed.id)
    assert answer([STORE])[0] == [f"Last time: Redis · {TODAY}"]


def test_a_default_is_never_last_times_answer_but_may_differ_from_it(answer):
    recommending = {**STORE, "recommended": "SQLite"}
    answer([recommending], {"store": {"picks": ["SQLite"], "touched": False, "note": "Hm"}})
    assert answer([STORE], {"store": {"picks": ["Redis"]}})[0] == []
    assert "Today's is an untouched default. On" in answer([recommending])[1].text
    assert answer([STORE])[0] == [f"Last time: Redis · {TODAY}"]


def test_of_a_grid_only_the_rows_that_the_person_marked(answer):
    rows = ["Timeout", {"label": "Typo", "recommended": "Ignore"}]
    grid = {"id": "g", "type": "grid", "question": "Each?", "rows": rows, "options": ["Fix", "Ignore"]}
    entries = {"g": {"marks": {"Timeout": "Fix"}}}
    assert answer([grid], entries)[1].answers == {"g": {"Timeout": "Fix", "Typo": "Ignore"}}
    said, same = answer([grid], entries)
    assert said == [f"Last time: Fix: Timeout · {TODAY}"] and CHANGED not in same.text
    assert answer([{**grid, "rows": ["Leak", "Race"]}])[0] == []


def test_the_order_of_options_is_no_change_and_choosing_none_is_one(answer):
    multi, both = {**STORE, "type": "multi"}, {"store": {"picks": ["Redis", "SQLite"]}}
    answer([multi], both)
    assert CHANGED not in answer([{**multi, "options": ["SQLite", "Redis"]}], both)[1].text
    assert "it was: SQLite, Redis" in answer([multi], {"store": {"picks": []}})[1].text
    assert answer([multi])[0] == [f"Last time: None of them · {TODAY}"]


def test_never_for_a_secret(answer):
    text, typed = {"id": "key", "question": "Key?"}, {"key": {"text": "hunter2"}}
    answer([secret := {**text, "type": "secret"}], typed)
    assert answer([secret], typed)[0] == answer([text], typed)[0] == []
    said, outcome = answer([secret], {"key": {"text": "other"}})
    assert said == [] and "hunter2" not in outcome.text


def test_the_same_words_about_something_else_are_another_question(answer, tmp_path, monkeypatch):
    def review(source, colour="red"):
        (shot := tmp_path / "shot.png").write_bytes(picture(colour=colour))
        shown = {"content": {"source": source}} if source else {"media": {"type": "image", "src": str(shot)}}
        return answer([{"type": "review", "question": "Right?", **shown}], {"q1": {"picks": ["Approve"]}})[0]

    assert review("# Keep") == review("# Drop") == review(None) == review(None, "blue") == []
    assert review("# Keep") == review(None) == [f"Last time: Approve · {TODAY}"]
    read, drop = ({"type": "confirm", "question": "Go ahead?", "context": x} for x in ("Reads", "Drops"))
    answer([read], {"q1": {"picks": ["Yes"]}})
    assert answer([drop])[0] == [] and answer([read])[0] == [f"Last time: Yes · {TODAY}"]
    whys = [{"id": id, "question": "Why?"} for id in "ab"]
    answer(whys, {"b": {"text": "<b>Speed</b>"}})
    assert answer(whys)[0] == [f"Last time: <b>Speed</b> · {TODAY}"] and answer(["Why?"])[0] == []
    monkeypatch.chdir(tmp_path)
    assert answer(whys)[0] == []


def test_not_beyond_history_days(answer, monkeypatch):
    answer([STORE], {"store": {"picks": ["Redis"]}})
    monkeypatch.setenv("INTERVIEW_HISTORY_DAYS", "0")
    said, outcome = answer([STORE], {"store": {"picks": ["SQLite"]}})
    assert said == [] and CHANGED not in outcome.text


def test_a_form_does_not_wait_for_a_long_history_to_be_indexed(answer, ask, home):
    answer([STORE], {"store": {"picks": ["Redis"]}})
    (month,) = (home / "history").glob("*.jsonl")
    month.write_bytes(month.read_bytes() * 1500)
    index._loaded.clear()
    page = Client(ask([STORE]).url)
    assert b"Last time" not in page.request("GET").body
    expire(StateFolder(home), 365)
    assert b"Last time: <bdi>Redis" in page.request("GET").body
    assert len(history.search([])) == 1


def test_from_the_history_of_an_earlier_release(answer, home, tmp_path, monkeypatch):
    sample = Path(__file__).parent / "samples" / "v2" / "history"
    shutil.copytree(sample, home / "history", copy_function=shutil.copyfile)
    (month,) = (home / "history").iterdir()
    month.write_bytes(month.read_bytes().replace(b"/srv/project", tmp_path.as_posix().encode()))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("INTERVIEW_HISTORY_DAYS", "36500")
    said, _ = answer(["Which database?", "Deploy?", "Logo?", "API key?", "Is this right?", "Region?"])
    assert [each.split(" · ")[::2] for each in said] == [["Last time: Redis", "Completed"]]
