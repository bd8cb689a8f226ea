"""Everything that format version 2 stored opens whole."""

import json
import re
import shutil
from pathlib import Path

import pytest

import interview
from interview.client import asking, history, stored
from interview.forms import loading
from interview.store import addresses, files
from interview.store.history.words import Query
from interview.store.interviews import InterviewStore
from interview.store.state_folder import StateFolder
from interview.system import settings
from tests.store.make_samples import HOST, SAMPLES, rewrite_paths
from tests.support import Client

ANSWERS = {
    "db": "Redis",
    "checks": [2, "spelling"],
    "name": "李\n</template>",
    "size": 1.5,
    "findings": {"No timeout": "Fix", "typo": "Ignore"},
    "order": ["Cost", "Speed"],
}
DETAILS = {
    "db": {"generated": ["Redis"], "notes": {"Redis": "fast"}, "write_in": "or not"},
    "name": {"note": "for now"},
    "deploy": {"value": "Yes", "how": "default"},
    "findings": {"notes": {"typo": "harmless"}},
    "order": {"notes": {"Cost": "above all"}},
}
KEY = {"key": {"text": "typed again"}}


@pytest.fixture(autouse=True, params=["v2", "v2-server"])
def ids(request, home, monkeypatch, capfd):
    """Makes the sample the state folder, and gives an id for each title. No file may be reported."""
    shutil.copytree(SAMPLES / request.param, home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    rewrite_paths(home, "/srv/state", home.as_posix())
    monkeypatch.setenv("INTERVIEW_HISTORY_DAYS", "1e6")
    for name in ("working_folder", "project_of"):
        monkeypatch.setattr(f"interview.client.handover.{name}", lambda: "/srv/project")
    monkeypatch.setattr("interview.store.state_folder.machine_name", lambda: HOST)
    for path in home.glob("servers/*/address.json"):  # Its ports may be anybody's here.
        path.write_text(re.sub(r'"port":\d+', '"port":0', path.read_text()))
    records = [json.loads(path.read_bytes()) for path in home.glob("interviews/*/record.json")]
    yield {each["title"]: each["id"] for each in sorted(records, key=lambda each: -each["created"])}
    assert "left alone" not in capfd.readouterr().err


def assert_values(responses, how):
    by_id = {response["id"]: response for response in responses}
    assert {id: (by_id[id]["value"], by_id[id]["how"]) for id in ANSWERS} == {
        id: (value, how) for id, value in ANSWERS.items()
    }
    assert {id: {key: by_id[id][key] for key in keys} for id, keys in DETAILS.items()} == DETAILS
    return by_id


def assert_own_words(by_id):
    """What only the person's own draft carries, and no snapshot."""
    (comment,) = by_id["plan"]["comments"]
    assert by_id["plan"]["value"] == "changes" and by_id["findings"]["untouched"] == ["typo"]
    assert {"Why?", "every 200 ms", "never"} <= set(map(str, comment.values()))
    assert by_id["region"]["asked_back"] == "Which are there?" and by_id["colour"]["delegated"]


def assert_files(by_id):
    (logo,), (log,) = by_id["logo"]["value"], by_id["deploy"]["attachments"]
    assert Path(logo).read_bytes().startswith(b"\x89PNG") and Path(log).read_bytes() == b"ok"


def assert_whole(responses):
    by_id = assert_values(responses, "answered")
    assert_own_words(by_id)
    assert_files(by_id)
    return by_id


def submitted(handle, entries=None):
    Client(handle.url).submit(entries)
    outcome = handle.wait(30)
    assert outcome.comment == "Thanks"
    return outcome


def test_the_current_version_has_a_sample():
    assert (SAMPLES / f"v{files.VERSION}").is_dir()


def test_a_result_is_reported_with_its_files_and_its_secret(ids):
    outcome = interview.wait(ids["Completed"])
    assert (outcome.status, outcome.round, outcome.comment) == ("completed", 1, "Thanks")
    assert Path(assert_whole(outcome.responses)["key"]["value"]).read_text() == "sample"
    mockup = outcome.responses[-1]
    assert (mockup["value"], mockup["comments"][0]["text"]) == ("approve", "Bigger")
    (image,) = InterviewStore.find(ids["Completed"]).form().all_media()
    assert (
        image.origin == "/srv/m.png" and Path(image.src).is_file() and Path(*mockup["attachments"]).is_file()
    )
    # The folder alone gives the same.
    answers = InterviewStore.find(ids["Completed"]).answers()
    assert {a.question.id: a.value() for a in answers if a.question.takes_answer} == outcome.answers


@pytest.mark.parametrize(("title", "status"), [("Cancelled", "cancelled"), ("Killed", "aborted")])
def test_a_draft_is_reported_and_resumed(ids, title, status):
    outcome = stored.cancel(ids[title])
    assert outcome.status == status
    assert_whole(outcome.draft)
    store = InterviewStore.find(ids[title])
    assert [turn.text for turn in store.draft(store.form())["db"].threads["Redis"]] == [
        "Is it durable?",
        "It can be.",
    ]

    resumed = interview.Handle(asking.resume(ids[title], settings.load(), asking.Options(quiet=True)))
    assert [id for id, _ in Client(resumed.url).post("submit").json["problems"]] == ["key"]
    assert_whole(submitted(resumed, KEY).responses)


def test_a_recovery_file_is_asked_again(ask, home, ids):
    (path,) = (home / "recovery").glob(f"*{ids['Cancelled']}.json")
    assert_whole(submitted(ask(path), KEY).responses)


def test_an_unfinished_draft_comes_back_for_the_same_questions(ask, home, ids):
    handle = ask(json.loads((home / "interviews" / ids["Cancelled"] / "form.json").read_bytes())["form"])
    assert_whole(submitted(handle, KEY).responses)


def test_a_snapshot_is_asked_again_with_defaults(ask, home):
    (page,) = home.glob("snapshots/*/index.html")
    by_id = assert_values(submitted(ask(page)).responses, "default")
    assert_files(by_id)
    assert by_id["key"]["value"] is by_id["plan"]["value"] is None


def test_the_history_is_searched_without_the_interviews_folders(home, ids):
    shutil.rmtree(home / "interviews")
    (past,) = history.search(["harmless", "李"], all_projects=True)
    assert (past.id, past.thread, past.asker, past.comment) == (
        ids["Completed"],
        "queue",
        "planner",
        "Thanks",
    )
    assert_own_words(assert_values(past.responses(), "answered"))
    assert "Answer: 1.5 MB" in history.as_text(past, Query([]))


def test_a_thread_goes_on_and_shows_its_earlier_round(ask):
    handle = ask({"thread": "queue", "questions": ["More?"]})
    assert "harmless" in Client(handle.url).request("GET").body.decode()
    Client(handle.url).submit()
    assert handle.wait(30).round == 2


def test_what_another_interview_finished_is_not_listed(ids):
    assert InterviewStore.find(ids["Taken over"]).successor()
    assert [row["title"] for row in stored.listing()] == ["Cancelled", "Killed"]


def test_the_inbox_keeps_its_secret(home):
    assert addresses.read_inbox_secret(StateFolder(home)) == "0" * 32


@pytest.mark.parametrize("ids", ["v2-server"], indirect=True)
def test_keys_and_an_open_form_and_the_address_outlast_their_server(ask, home, ids):
    assert addresses.read_address(StateFolder(home)).inbox is not None
    killed = InterviewStore.find(ids["Killed"])
    assert interview.wait(killed.id, 0) is None
    again = ask(loading.check(loading.Questionnaire(killed.form())), key="open")
    assert again.id == killed.id and killed.record().token in again.url
    assert_whole(submitted(again, KEY).responses)
    with pytest.raises(interview.InterviewError, match=f"belongs to interview {ids['Completed']}"):
        ask(["Other?"], key="design")
    assert InterviewStore.find(InterviewStore.find(ids["Taken over"]).successor()).record().restored
