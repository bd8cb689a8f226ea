"""What a recovery file or a snapshot may bring with it, and what becomes of the interview that left it."""

import json
import shutil
from pathlib import Path

import pytest

from interview.cli import main
from interview.client import stored
from interview.store import saved
from tests.support import Client, stop_server

SAMPLES = Path(__file__).parent / "samples"
FORM = [{"id": "go", "type": "single", "question": "Deploy?", "options": ["Yes", "No"]}]


def saved_with(path):
    file = {"id": "a" * 32, "name": "notes.txt", "path": str(path), "size": 1}
    draft = {"go": {"entry": {"picks": ["Yes"], "at": 1}, "files": [file]}}
    return json.dumps(
        {"format": saved.FORMAT, "version": 1, "id": "65bec3f4", "questions": FORM, "draft": draft}
    )


def response_to(handle):
    Client(handle.url).submit()
    return handle.wait(30).responses[0]


@pytest.fixture
def private(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private").write_text("not for the agent")
    return tmp_path / "private"


@pytest.mark.parametrize("page", ["{}", '<!doctype html><template id="interview-data">{}</template>'])
def test_inline_text_speaks_for_nobody_and_brings_no_file(ask, private, page):
    response = response_to(ask(page.replace("{}", saved_with(private))))
    assert (response["value"], response["how"], response["attachments"]) == ("Yes", "default", [])


def test_a_recovery_file_brings_only_its_interviews_uploads(ask, private, tmp_path):
    (uploads := tmp_path / "interviews" / "65bec3f4" / "uploads").mkdir(parents=True)
    (uploads / ("a" * 32)).symlink_to(private)
    (uploads / f"{'b' * 32}.txt").write_text("an upload")
    brought = []
    for path in (private, uploads / ("a" * 32), uploads / f"{'b' * 32}.txt"):
        (tmp_path / "recovery.json").write_text(saved_with(path))
        response = response_to(ask(tmp_path / "recovery.json"))
        assert response["how"] == "default"  # No store bears it out.
        brought.append([Path(each).read_text() for each in response["attachments"]])
    assert brought == [[], [], ["an upload"]]


@pytest.mark.parametrize("path", [r"\.\./private", "../private", "link", "link ", "'link'", "~/private"])
def test_a_snapshot_brings_no_file_from_outside_its_folder(ask, private, tmp_path, monkeypatch, path):
    monkeypatch.setenv("HOME", str(tmp_path))
    (folder := tmp_path / "snapshot").mkdir()
    (folder / "link").symlink_to(private)
    (folder / "index.html").write_text(
        f'<!doctype html><template id="interview-data">{saved_with(path)}</template>'
    )
    assert response_to(ask(folder / "index.html"))["attachments"] == []


@pytest.mark.parametrize("way", ["same questions", "recovery file", "both"])
def test_an_interview_that_was_finished_in_another_is_no_longer_unfinished(ask, capfd, way):
    ids, source = [], FORM
    for action in ("cancel", "cancel", "submit"):
        handle = ask(source)
        Client(handle.url).post(action, {} if ids else {"go": {"picks": ["No"]}})
        source = handle.wait(30).recovery if way == "recovery file" or (way == "both" and not ids) else FORM
        ids.append(handle.id)
    assert handle.wait().answers == {"go": "No"} and stored.listing() == []
    assert main(["resume", ids[0]]) == 2 and f"`interview wait {ids[2]}`" in capfd.readouterr().err


def test_one_bad_record_takes_no_other_out_of_the_list(ask, home, capfd):
    good, *bad = (ask(FORM) for _ in range(4))
    for handle in bad:
        handle.cancel()
    good.cancel()
    stop_server(home)
    for handle, (name, change) in zip(
        bad,
        [("record.json", {"created": 1e300}), ("result.json", {"result": []}), ("form.json", {"form": {}})],
        strict=True,
    ):
        path = home / "interviews" / handle.id / name
        path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    assert [row["id"] for row in stored.listing()] == [good.id]
    assert capfd.readouterr().err.count("is damaged") == 3


@pytest.mark.parametrize("folded", [[], ["Other"]])
def test_an_unfinished_draft_of_format_version_1_comes_back_with_its_defaults_still_defaults(
    ask, home, monkeypatch, folded
):
    shutil.copytree(SAMPLES / "v1" / "unfinished", home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (folder,) = (home / "interviews").iterdir()
    item = folder / "draft" / "0000.json"
    item.write_text(item.read_text().replace("/srv/state", home.as_posix()))
    for name in ("working_folder", "project_of"):
        monkeypatch.setattr(f"interview.client.handover.{name}", lambda: "/srv/project")
    form = json.loads((folder / "form.json").read_bytes())["form"]
    form["questions"][0]["options"] += folded
    handle = ask(form)
    Client(handle.url).submit()
    responses = handle.wait(30).responses
    assert [(r["value"], r["how"]) for r in responses] == [
        ("Redis", "default"),
        ("Yes", "default"),
        (3, "answered"),
    ]
    assert Path(responses[0]["attachments"][0]).read_text() == "log\n"
