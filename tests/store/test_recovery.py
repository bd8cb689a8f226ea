import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from interview import QuestionsError
from interview.client import history
from interview.store.cleanup import clean
from interview.store.locks import lock_on
from interview.store.project import branch_of, project_of
from interview.store.record import Preferences
from interview.store.state_folder import StateFolder
from tests.support import Client, picture, stop_server, until

SAMPLES = Path(__file__).parent / "samples"
FORM = [
    {"id": "name", "question": "Name?"},
    {"id": "ok", "question": "OK?", "options": ["Yes"], "recommended": "Yes"},
]


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return subprocess.check_output(["git", "-C", folder, *identity, *arguments], text=True).strip()


def is_locked(home, id):
    try:
        with lock_on(home / "interviews" / id / "lock"):
            return False
    except TimeoutError:
        return True


def submitted(handle):
    Client(handle.url).submit()
    return {r["id"]: (r["value"], r["how"]) for r in handle.wait(30).responses}


def test_a_killed_callers_form_gets_a_recovery_file_at_its_timeout(command, ask, clock, home, tmp_path):
    (project := tmp_path / "我的 專案").mkdir()
    (project / ".git").mkdir()
    (project / ".git" / "HEAD").write_text("ref: refs/heads/feat/x\n")
    killed = command(FORM, cwd=project)
    assert "feat/x" in Client(killed.url).request("GET").body.decode()
    Client(killed.url).post("change", {"name": {"text": "half"}})
    Client(killed.url).upload("name", "a.png", picture())
    killed.kill()
    clock.ahead += 601
    (file,) = until(lambda: list(home.glob("recovery/*.json")))
    assert re.fullmatch(rf"\d{{4}}-\d\d-\d\d_\d{{6}}_我的-專案_feat-x_{killed.id}\.json", file.name)
    again = ask(file)
    assert submitted(again) == {"name": ("half", "answered"), "ok": ("Yes", "default")}
    assert Path(again.wait().responses[0]["attachments"][0]).read_bytes() == picture()


@pytest.mark.posix  # There is no git under Wine.
def test_the_branch_of_a_detached_head_a_worktree_and_no_git(tmp_path):
    assert branch_of(str(tmp_path)) is None
    git(tmp_path, "init", "-q")
    git(tmp_path, "commit", "-q", "--allow-empty", "-m", "First")
    git(tmp_path, "worktree", "add", "-q", "-b", "side", "tree")
    git(tmp_path, "checkout", "-q", "--detach")
    assert branch_of(str(tmp_path / "deep" / "down")) == git(tmp_path, "rev-parse", "HEAD")[:7]
    assert branch_of(str(tmp_path / "tree")) == "side"


@pytest.mark.posix
def test_a_repositorys_folders_and_worktrees_are_one_project(ask, home, tmp_path, monkeypatch):
    main, tree, other = tmp_path / "main", tmp_path / "tree", tmp_path / "main" / "nested"
    for folder in (main, other):
        (folder / "src").mkdir(parents=True)
        git(folder, "init", "-q")
    git(main, "commit", "-q", "--allow-empty", "-m", "First")
    git(main, "worktree", "add", "-q", tree)
    assert [project_of(each) for each in (main / "src", main / "gone", tree, other / "src", tmp_path)] == [
        str(each) for each in (main, main, main, other, tmp_path)
    ]

    monkeypatch.chdir(main / "src")
    first = ask({"thread": "t", "questions": FORM}, key="k")
    Client(first.url).submit({"name": {"text": "narwhal"}})
    first.wait(30)
    monkeypatch.chdir(tree)
    assert ask({"thread": "t", "questions": FORM}, key="k").id == first.id
    second = ask({"thread": "t", "questions": ["More?"]})
    Client(second.url).submit()
    assert second.wait(30).round == 2
    assert [(each.id, each.project) for each in history.search(["narwhal"])] == [(first.id, str(main))]

    # As the release before recorded it.
    [month] = (home / "history").glob("*.jsonl")
    month.write_text(month.read_text().replace(f'"{main}"', f'"{main / "src"}"'))
    assert [each.id for each in history.search(["narwhal"])] == [first.id]
    monkeypatch.chdir(other)
    assert not history.search(["narwhal"])


@pytest.mark.parametrize(
    ("change", "hows"),
    [
        (("", ""), ["answered", "answered"]),
        (('"half"', '"forged"'), ["default", "answered"]),
        (("OK?", "Wipe the disk?"), ["default", "default"]),
        (("{id}", "00000000"), ["default", "default"]),
    ],
)
def test_a_recovery_file_is_the_persons_own_only_where_the_store_agrees(ask, tmp_path, change, hows):
    earlier = ask(FORM)
    Client(earlier.url).post("cancel", {"name": {"text": "half"}, "ok": {"picks": ["Yes"]}})
    text = Path(earlier.wait(30).recovery).read_text()
    (tmp_path / "copy.json").write_text(text.replace(change[0].format(id=earlier.id), change[1]))
    assert [how for _, how in submitted(ask(tmp_path / "copy.json")).values()] == hows


def test_a_draft_comes_back_only_within_its_project(ask, tmp_path, monkeypatch):
    earlier = ask(FORM)
    Client(earlier.url).post("change", {"name": {"text": "half"}})
    earlier.cancel()
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        assert submitted(ask(FORM))["name"] == (None, "skipped")
    assert submitted(ask(FORM))["name"] == ("half", "answered")


def test_everything_stored_is_private_and_versioned(ask, home, monkeypatch):
    monkeypatch.setenv("INTERVIEW_SAVE_ON_SUBMIT", "1")
    for end in ("cancel", "submit"):
        handle = ask(FORM)
        Client(handle.url).upload("name", "a.png", picture())
        Client(handle.url).post(end, {"name": {"text": "x"}})
    assert Path(handle.wait(30).snapshot).is_file()
    for path in home.rglob("*") if os.name == "posix" else ():  # Windows has no permission bits.
        assert path.stat().st_mode & 0o777 == (0o700 if path.is_dir() else 0o600), path
    assert {json.loads(path.read_bytes())["version"] for path in home.rglob("*.json")} == {2}


def test_saving_a_change_writes_only_its_own_question(ask, home):
    handle = ask([f"Question {n}?" for n in range(1000)])
    Client(handle.url).post("change", {"q1": {"text": "a"}})
    before = {path: path.stat().st_ino for path in home.rglob("*.json")}
    Client(handle.url).post("change", {"q1000": {"text": "b"}})
    (written,) = [path for path in home.rglob("*.json") if before.get(path) != path.stat().st_ino]
    assert written.stat().st_size < 200


@pytest.mark.parametrize(("content", "said"), [("{broken", "damaged"), ('{"version": 99}', "version 99")])
@pytest.mark.parametrize("name", ["record.json", "form.json", "result.json", "draft/0000.json"])
def test_a_damaged_or_newer_file_is_reported_left_alone_and_blocks_nothing(
    ask, command, home, name, content, said
):
    old = ask(FORM)
    Client(old.url).post("change", {"name": {"text": "x"}})
    old.cancel()
    stop_server(home)
    (path := home / "interviews" / old.id / name).write_text(content)
    resumed = command("resume", old.id)
    if name.startswith("draft"):
        Client(resumed.url).submit({"name": {"text": "y"}})
    assert resumed.status == (0 if name.startswith("draft") else 2) and said in resumed.stderr
    assert submitted(ask(FORM))["ok"] == ("Yes", "default")
    assert path.read_text() == content


def test_a_newer_recovery_file_is_refused_by_its_version(ask):
    with pytest.raises(QuestionsError, match="version 99"):
        ask('{"format": "agent-interview/saved", "version": 99, "questions": ["Why?"]}')


def test_clean_up_deletes_only_our_own_old_files(ask, clock, home, monkeypatch):
    monkeypatch.setenv("INTERVIEW_SAVE_ON_SUBMIT", "1")
    old, shared, newer, saved, still_open = (ask(FORM) for _ in range(5))
    Client(old.url).upload("name", "a.png", picture())
    submitted(saved)
    for handle in (old, shared, newer):
        handle.cancel()
    while any(is_locked(home, each.id) for each in (old, shared, newer, saved)):
        clock.ahead += 1  # Until the server has dropped them from its memory.
        time.sleep(0.01)
    theirs = [
        home / "interviews" / shared.id / "mine.txt",
        home / "recovery" / "2020-01-01_000000_a_b_00000000.json",
    ]
    for path in theirs:
        path.write_text('{"questions": ["Why?"]}')
    (home / "interviews" / newer.id / "record.json").write_text('{"version": 99}')
    for path in home.rglob("*"):
        os.utime(path, (time.time() - 8 * 86400,) * 2)
    clean(StateFolder(home), Preferences(keep_days=9, history_days=9))
    assert (home / "interviews" / old.id).exists()

    recent = ask(["Something else?"])
    clock.ahead += 61
    until(
        lambda: not any((home / "interviews" / h.id / "record.json").exists() for h in (old, shared, saved))
    )
    left = {h.id for h in (shared, newer, still_open, recent)}
    until(lambda: {path.name for path in (home / "interviews").iterdir()} == left)
    assert list((home / "recovery").iterdir()) == theirs[1:] and theirs[0].exists()
    assert Path(saved.wait().snapshot).is_file()


# Past this limit every write fails, as on a full disk. Root ignores permissions, so the state folder is
# made unusable by putting a file in its way.
NO_ROOM = """import resource, signal, sys
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
import interview
sys.frozen = True  # So that the server is in this process, and has its limit.
def answer(url):
    from tests.support import Client
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    print(Client(url).upload("q1", "a.txt", b"a").json["message"])
    print(Client(url).submit({"q1": {"text": "precious"}})["delivery"])
if sys.argv[1] == "from the start":
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print(dict(interview.interview(["Why?"], on_url=answer)))
"""


@pytest.mark.parametrize("when", ["from the start", "midway"])
@pytest.mark.posix
def test_with_a_full_disk_the_answers_still_reach_the_caller(when):
    done = subprocess.run(
        [sys.executable, "-B", "-c", NO_ROOM, when], cwd=SAMPLES.parents[2], capture_output=True, text=True
    )
    assert done.stdout.splitlines()[1:] == ["handed", "{'q1': 'precious'}"], done.stderr
    assert "couldn't be stored" in done.stdout and "can't be kept on disk" in done.stderr


@pytest.mark.detached
def test_with_an_unwritable_state_folder_a_temporary_one_stands_in(command, tmp_path):
    (tmp_path / "file").touch()
    env = {"INTERVIEW_HOME": str(tmp_path / "file" / "state"), "TMPDIR": str(tmp_path)}
    asked = command(FORM, env=env)
    Client(asked.url).upload("name", "a.png", picture())
    Client(asked.url).submit({"name": {"text": "precious"}})
    assert asked.result["answers"]["name"] == "precious" and "can't be written" in asked.stderr
    assert Path(asked.result["responses"][0]["attachments"][0]).read_bytes() == picture()
    assert command("wait", asked.id, env=env).result == asked.result
    stopped = command("stop", env=env)
    assert stopped.status == 0 and "has stopped" in stopped.stderr
    assert command("wait", asked.id, env=env).result == asked.result


def test_pi_interviews_snapshot_opens_with_its_answers(ask, tmp_path):
    (tmp_path / "saved" / "images").mkdir(parents=True)
    for path in ("saved/images/a.png", "outside.png"):
        (tmp_path / path).write_bytes(picture())
    questions = [
        {"id": "one", "type": "single", "question": "One", "options": ["A (Recommended)", "B"]},
        {"id": "many", "type": "multi", "question": "Many", "options": ["A", "B"]},
        {"id": "text", "type": "text", "question": "Text"},
        {"id": "shot", "type": "image", "question": "Shot"},
    ]
    answers = [
        {"id": "one", "value": {"option": "A (Recommended)", "note": "why"}},
        {"id": "many", "value": ["B", {"option": "mine"}], "attachments": ["../outside.png"]},
        {"id": "text", "value": "<b>"},
        {"id": "shot", "value": ["images/a.png"]},
    ]
    data = json.dumps({"title": "T", "questions": questions, "savedAnswers": answers}).replace("<", "\\u003c")
    page = f'<!DOCTYPE html><script type="application/json" id="pi-interview-data">{data}</script>'
    (tmp_path / "saved" / "index.html").write_text(page)
    handle = ask(tmp_path / "saved" / "index.html")
    values = submitted(handle)
    (shot,), _ = values.pop("shot")
    assert values == {"one": ("A", "default"), "many": (["B", "mine"], "default"), "text": ("<b>", "default")}
    assert Path(shot).read_bytes() == picture()
    one, many, *_ = handle.wait().responses
    assert (one["notes"], many["attachments"]) == ({"A": "why"}, [])


VERSION_1 = {"name": "Ada\nL.", "db": "Redis", "size": 3}


@pytest.mark.parametrize(
    ("sample", "how"),
    [("recovery.json", "answered"), ("recovery.json", "default"), ("snapshot/index.html", "default")],
)
def test_the_samples_of_format_version_1_open_whole(ask, home, sample, how):
    if how == "answered":
        shutil.copytree(
            SAMPLES / "v1" / "65bec3f4", home / "interviews" / "65bec3f4", copy_function=shutil.copyfile
        )
    handle = ask(SAMPLES / "v1" / sample)
    assert submitted(handle) == {id: (value, how) for id, value in VERSION_1.items()}
    db = handle.wait().responses[1]
    assert (db["generated"], db["notes"], db["write_in"]) == (["Redis"], {"Redis": "fast"}, "or not")
    assert handle.wait().comment == "Thanks"


def test_an_interview_folder_of_format_version_1_is_reported_and_resumed(command, home):
    shutil.copytree(
        SAMPLES / "v1" / "65bec3f4", home / "interviews" / "65bec3f4", copy_function=shutil.copyfile
    )
    assert command("wait", "65bec3f4").result["draft"][0]["value"] == VERSION_1["name"]
    resumed = command("resume", "65bec3f4")
    Client(resumed.url).submit()
    assert resumed.result["answers"] == VERSION_1
