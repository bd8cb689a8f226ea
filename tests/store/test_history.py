import json
import re
import shutil
import time
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from interview.cli import main
from interview.client import history
from interview.languages import Translator
from interview.server.history import page_of
from interview.store import history as stored
from interview.store.cleanup import clean
from interview.store.history import index, months
from interview.store.history.words import Query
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


PLAN = {
    "type": "review",
    "question": "Is this right?",
    "content": {"source": "# Plan\n\nWorkers poll.\n\n- Failed jobs are **retried** twice.\n", "lang": "md"},
}


@pytest.fixture(autouse=True)
def stored_index(monkeypatch):
    """Any month is long enough to have its index written."""
    monkeypatch.setattr(index, "MAX_UNINDEXED", 0)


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


def test_every_slice_is_in_the_order_of_the_answers_whatever_the_month_and_holds_each_once(submit, home):
    first, chance, day = submit({"city": {"text": "Oslo"}}), Random(0), 86400
    [past] = history.search([])
    answered = {first: past.answered}
    for number in range(40):
        created = past.created - chance.uniform(40, 200) * day
        copy = replace(
            past, id=f"{number:08x}", created=created, submitted=created + chance.uniform(0, 39) * day
        )
        for _ in range(1 + number % 2):
            months.append(StateFolder(home), copy)
        answered[copy.id] = copy.answered
    found, newest_first = history.search(["oslo"]), sorted(answered, key=answered.get, reverse=True)
    assert len(found) == 41
    for start in range(41):
        assert [each.id for each in found.read(start, start + 3)] == newest_first[start : start + 3]


def test_a_model_gets_the_newest_that_fit(submit):
    for _ in range(3):
        newest = submit({"city": {"text": "word " * 2000}})
    told = history.describe(history.search([]))
    assert newest in told and "2 older ones" in told and len(told) < history.MAX_FOR_MODEL + 300


def test_a_forgotten_interview_stays_forgotten_though_its_result_is_still_on_disk(submit, run, home):
    kept, forgotten = submit({}), submit({"city": {"text": "Atlantis"}})
    run("--forget", forgotten)
    assert not any(b"tlantis" in path.read_bytes() for path in (home / "history").iterdir())
    assert ids() == [kept]
    assert "no interview with the id" in run("--forget", forgotten, status=2).err


def test_it_outlasts_the_result_until_history_days_have_passed(submit, home, monkeypatch):
    id, began = submit({}), time.time()
    stop_server(home)  # What it has in memory isn't cleaned up.
    (home / "history" / "2001-01.jsonl").write_text('{"title": "Cut sho')
    for days, expected in ((8, [id]), (364, [id]), (366, [])):
        monkeypatch.setattr(time, "time", lambda days=days: began + days * 86400)
        clean(StateFolder(home), Preferences(keep_days=7, history_days=365))
        assert not (home / "interviews" / id).exists() and ids() == expected
    assert list((home / "history").glob("*.*")) == []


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
    (past,) = stored.search(Query(["redis", "fast"]), [StateFolder(home)], days=36500)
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


@pytest.mark.parametrize(
    ("words", "text", "marked"),
    [
        ("retry", "Retries, retried; max_retries; a retreat", ["Retries", "retried", "retries"]),
        ("retries", "Retry it, 再retry", ["Retry", "retry"]),
        ("caching policies", "Cache policy", ["Cache", "policy"]),
        ("postgr", "PostgreSQL", ["Postgr"]),
        ("京 キュー", "東京都のｷｭｰ", ["京", "ｷｭｰ"]),
        ("데이터", "그 데이터를", ["데이터"]),
        ("cafe strasse", "😀 ﬁne Cafe\u0301 Straße", ["Cafe\u0301", "Straße"]),
        ("c++ (a", "C++ (a) c", ["C++", "(a"]),
    ],
)
def test_a_word_is_found_in_its_other_forms_and_marked_as_it_was_written(submit, words, text, marked):
    assert [text[start:end] for start, end in Query([words]).marks(text)] == marked
    id = submit({"q1": {"text": text}}, ["Well?"])
    assert ids(words) == [id] and ids(words, "zebra") == []


def test_a_plan_is_searched_and_of_code_only_the_names_are_kept(submit, run, home):
    diff = "--- a/pay.py\n+++ b/pay.py\n@@ -1 +1 @@\n-old\n+TOKEN = 'hunter2'\n"
    code = {**PLAN, "content": {"source": diff}}
    plan, change = submit({}, {"from": "planner", "questions": [PLAN]}), submit({}, [code])
    assert (ids("retry worker"), ids("pay.py"), ids("planner")) == ([plan], [change], [plan])
    told = run("retry").out
    assert "asked by planner" in told and "> - Failed jobs are **retried** twice." in told
    assert "Workers" not in told and "About: pay.py" in run().out
    assert not any(b"hunter2" in path.read_bytes() for path in (home / "history").iterdir())
    assert "up to 100 words" in run(*map(str, range(101)), status=2).err


def test_the_index_follows_its_month_and_is_made_again_when_it_is_damaged(submit, home, monkeypatch):
    first = submit({"city": {"text": "Oslo"}})
    (path,) = (home / "history").glob("*.index")
    whole, month = path.read_bytes(), path.with_suffix(".jsonl")
    monkeypatch.setattr(index, "MAX_UNINDEXED", 64_000)
    second = submit({"city": {"text": "Lima"}})
    assert path.read_bytes() == whole and (ids("city"), ids("lima")) == ([second, first], [second])
    for damaged in (b"", whole[:50], whole.replace(b"oslo", b"lima")):
        path.write_bytes(damaged)
        index._loaded.clear()
        assert (ids("oslo"), ids("lima")) == ([first], [second])
    # An earlier release forgets an interview, and knows of no index.
    path.write_bytes(whole)
    month.write_bytes(month.read_bytes().split(b"\n")[1] + b"\n" * 500)
    assert (ids("oslo"), ids("lima")) == ([], [second]) and b"oslo" not in path.read_bytes()


def text_of(nodes):
    return "".join(x if isinstance(x, str) else text_of(x.children) + " " * (x.tag != "mark") for x in nodes)


@pytest.mark.parametrize("sample", ["v2", "v2-server"])
def test_the_history_of_an_earlier_release_is_searched_and_shown_whole(home, sample):
    shutil.copytree(SAMPLES / sample / "history", home / "history", copy_function=shutil.copyfile)
    (month,) = (home / "history").iterdir()
    before = month.read_bytes()

    def page(words, id=None, language="en"):
        return page_of(StateFolder(home), words, Translator(language), days=36500, start=0, stop=9, id=id)

    (row,) = page("databases deployed").found
    shown = text_of(page("", row.id).found[0].detail)
    (kept,) = (each for each in map(json.loads, before.splitlines()) if each["id"] == row.id)
    for answer in kept["encoded_answers"]:
        lines = [line for each in answer["answer"] + answer["remarks"] for line in each["text"].split("\n")]
        assert all(re.sub("^[>+] ", "", text) in shown for text in (answer["question"], *lines))
    assert "Yes  Default, left untouched" in shown and month.read_bytes() == before
    assert "Comment 1 · PLAN.md, line 3" in shown and "> every" not in shown
    assert "Attachment" in shown and "Attachment" not in text_of(page("", row.id, "ja").found[0].detail)


def test_a_row_says_where_the_match_is(submit, home):
    submit({"q1": {"picks": ["Approve"]}}, [PLAN])
    for words, gist in (
        ("", ["Approve"]),
        ("retry", ["Failed jobs are ", {"tag": "mark", "children": ["retried"]}, " twice."]),
    ):
        (row,) = page_of(StateFolder(home), words, Translator("en"), days=1, start=0, stop=9).found
        assert msgspec.to_builtins(row.gist) == gist
