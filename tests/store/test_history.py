import json
import shutil
import time
from pathlib import Path

import pytest

from interview.cli import main
from interview.client import history
from interview.store import history as stored
from interview.store.cleanup import clean
from interview.store.record import Preferences
from interview.store.state_folder import StateFolder
from tests.support import Client, picture, stop_server

SAMPLES = Path(__file__).parent / "samples"
FORM = {
    "title": "Job queue",
    "questions": [
        {"id": "store", "question": "Where do jobs go?", "options": ["Redis", "SQLite"]},
        {"id": "retry", "question": "Retry?", "options": ["Yes", "No"], "recommended": "Yes"},
        {"id": "city", "question": "City?"},
        {"id": "shot", "type": "image", "question": "Shot?"},
    ],
}


@pytest.fixture
def submit(ask):
    def submit(entries, form=FORM):
        handle = ask(form)
        Client(handle.url).submit(entries)
        return handle.wait(30).id

    return submit


@pytest.fixture
def run(capfd):
    def run(*arguments, status=0):
        assert main(["history", *arguments]) == status
        return capfd.readouterr()

    return run


def ids(*words, **options):
    return [past.id for past in history.search(words, **options)]


def test_every_word_must_be_there_and_the_newest_comes_first(submit):
    first = submit({"store": {"picks": ["Redis"]}, "city": {"text": "São Paulo 東京都"}})
    second = submit({"store": {"picks": ["SQLite"], "notes": {"Redis": "too heavy"}}, "": {"text": "Thanks"}})
    assert ids() == ids("JOBS") == ids("redis") == [second, first]
    assert ids("redis sao") == ids("paulo", "東京") == [first]
    assert ids("heavy") == ids("thanks") == [second]
    assert ids('"são paulo",', "“jobs”?") == [first]
    assert ids("redis", "postgres") == ids("attachments") == []


def test_only_what_was_submitted_and_only_this_project(ask, submit, tmp_path, monkeypatch):
    here, cancelled = submit({"city": {"text": "Oslo"}}), ask(FORM)
    Client(cancelled.url).post("cancel", {"city": {"text": "Oslo"}})
    monkeypatch.chdir(tmp_path)
    there = submit({"city": {"text": "Oslo"}})
    assert (ids("oslo"), ids("oslo", all_projects=True)) == ([there], [there, here])


def test_it_says_how_and_when_and_holds_no_upload(ask, run, home):
    handle = ask(FORM)
    Client(handle.url).upload("shot", "a.png", picture())
    Client(handle.url).upload("store", "log.txt", b"the log's content")
    Client(handle.url).submit({"store": {"picks": ["Redis"]}, "city": {"text": "x\n[retry] \x1b[2J"}})
    handle.wait(30)
    (row,) = json.loads(run("--format", "json").out)
    assert list(row) == ["id", "created", "project", "branch", "title", "thread", "responses", "comment"]
    assert [(each["value"], each["how"]) for each in row["responses"]] == [
        *(("Redis", "answered"), ("Yes", "default"), ("x\n[retry] \x1b[2J", "answered"), ([], "answered"))
    ]
    kept = b"".join(path.read_bytes() for path in (home / "history").iterdir())
    assert b"uploads" not in kept and b"the log's content" not in kept
    told = history.describe(history.search([]))
    assert run().out.strip() in told and "\x1b" not in told and told.count("\n  [retry]") == 1
    for said in (
        time.strftime("%Y-%m-%d"),
        "no approval now",
        "Default, left untouched: Yes",
        "Answer: Redis",
    ):
        assert said in told


def test_a_model_gets_the_newest_that_fit(submit):
    for _ in range(3):
        newest = submit({"city": {"text": "word " * 2000}})
    told = history.describe(history.search([]))
    assert newest in told and "2 older ones" in told and len(told) < history.MAX_FOR_MODEL + 300


def test_a_forgotten_interview_stays_forgotten_though_its_result_is_still_on_disk(submit, run, home):
    kept, forgotten = submit({}), submit({"city": {"text": "Atlantis"}})
    run("--forget", forgotten)
    assert ids() == [kept] and b"tlantis" not in next((home / "history").glob("*.jsonl")).read_bytes()
    assert "no interview with the id" in run("--forget", forgotten, status=2).err


def test_it_outlasts_the_result_until_history_days_have_passed(submit, home, monkeypatch):
    id, began = submit({}), time.time()
    stop_server(home)  # What it has in memory isn't cleaned up.
    (home / "history" / "2001-01.jsonl").write_text('{"title": "Cut sho')
    for days, expected in ((8, [id]), (364, [id]), (366, [])):
        monkeypatch.setattr(time, "time", lambda days=days: began + days * 86400)
        clean(StateFolder(home), Preferences(keep_days=7, history_days=365))
        assert not (home / "interviews" / id).exists() and ids() == expected
    assert list((home / "history").glob("*.jsonl")) == []


def test_with_no_days_nothing_is_kept(submit, home, monkeypatch):
    monkeypatch.setenv("INTERVIEW_HISTORY_DAYS", "0")
    submit({})
    monkeypatch.delenv("INTERVIEW_HISTORY_DAYS")
    assert ids() == [] and not (home / "history").exists()


def test_a_result_of_format_version_1_gets_in_before_its_folder_is_cleaned_up(home, monkeypatch):
    shutil.copytree(SAMPLES / "v1" / "completed", home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (folder,) = (home / "interviews").iterdir()
    created = json.loads((folder / "record.json").read_bytes())["created"]
    later = max(created, time.time()) + 8 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    clean(StateFolder(home), Preferences(keep_days=7, history_days=36500))
    assert not folder.exists()
    (past,) = stored.search(["redis", "fast"], [StateFolder(home)], days=36500)
    assert [each["how"] for each in past.responses()] == ["answered", "default", "answered"]


def test_a_torn_or_newer_line_is_reported_and_takes_no_other_with_it(submit, home, capfd):
    first = submit({})
    (path,) = (home / "history").glob("*.jsonl")
    line = path.read_bytes()
    odd = line.replace(b'"version":2', b'"version":99').replace(first.encode(), b"00000000") + line[:40]
    path.write_bytes(line + odd)
    second = submit({})
    history.forget(first)
    assert ids() == [second] and odd in path.read_bytes() and "2 damaged or newer" in capfd.readouterr().err
