"""One caller can't hurt the others, and borrows none of the server's rights."""

import sys
import time
from contextlib import closing, suppress

import msgspec
import psutil
import pytest

import interview
from interview.client.connection import Subscription
from interview.forms import loading
from interview.server import views
from interview.server.protocol import Asking, Attach
from interview.store.record import Attempt, Preferences
from interview.system.settings import Theme
from tests.client.helpers import FORM, HALF, TYPED
from tests.support import Client, is_running, picture, server_pid, until

DIFF = "--- a/x.py\n+++ b/x.py\n@@ -0,0 +1,6000 @@\n" + "".join(f"+{n} {'x' * 70}\n" for n in range(6000))
LARGE = [{"id": "diff", "type": "review", "question": "Right?", "content": {"source": DIFF, "lang": "diff"}}]


def renderers(server):
    """Its children, but for the console that Windows gives it."""
    found = []
    for each in server.children():
        with suppress(psutil.Error):
            found += [each] * ("interview.server.renderer" in each.cmdline())
    return found


def test_a_form_that_cannot_be_rendered_ends_only_itself(ask, monkeypatch, capfd):
    def page(form, *arguments, render=views.page):
        return 1 / 0 if form.title == "Broken" else render(form, *arguments)

    monkeypatch.setattr(views, "page", page)
    broken, other = ask({"title": "Broken", "questions": FORM}), ask(FORM)
    assert Client(broken.url).request("GET").status == 500
    assert broken.wait(30).status == "aborted" and "ZeroDivisionError" in capfd.readouterr().err
    assert Client(other.url).request("GET").status == 200
    Client(other.url).submit(TYPED)
    assert other.wait(30).answers == {"name": "Ada"}


@pytest.mark.detached
@pytest.mark.slow
def test_a_large_form_has_a_process_of_its_own_which_may_die_and_goes_with_the_form(ask, home):
    large, small = ask(LARGE), ask(FORM)
    server = psutil.Process(server_pid(home))
    assert Client(small.url).request("GET").status == 200 and renderers(server) == []
    assert Client(large.url).request("GET").status == 200
    (child,) = renderers(server)
    child.kill()
    assert Client(large.url).request("GET").status == 200 and large.wait(0) is small.wait(0) is None
    Client(large.url).submit({"diff": {"picks": ["Approve"]}})
    assert large.wait(30).answers == {"diff": "approve"}
    until(lambda: renderers(server) == [])


@pytest.mark.detached
@pytest.mark.slow
def test_that_process_does_not_outlast_a_killed_server(ask, home):
    assert Client(ask(LARGE).url).request("GET").status == 200
    (child,) = renderers(server := psutil.Process(server_pid(home)))
    server.kill()
    until(lambda: not is_running(child.pid))


@pytest.fixture(scope="module")
def touched():
    """The paths that this process opens, makes, moves or deletes while the list isn't empty."""
    paths = []
    events = ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir")
    sys.addaudithook(lambda event, arguments: paths and event in events and paths.append(str(arguments[0])))
    yield paths
    paths.clear()


def test_the_server_opens_no_path_and_writes_to_no_folder_that_only_a_message_names(
    ask, server, home, tmp_path, touched
):
    (private := tmp_path / "private").mkdir()
    (image := private / "a.png").write_bytes(picture())
    theme = Theme(light_path=str(image), dark_path=str(image))
    preferences = Preferences(
        recovery_dir=str(private), snapshot_dir=str(private), save_on_submit=True, theme=theme
    )
    media = {"type": "image", "src": str(image)}
    form = msgspec.to_builtins(loading.load([{**FORM[0], "media": media}]).form)
    form["questions"][0]["media"][0]["origin"] = str(image)
    upload = {"id": "a" * 32, "name": "a.png", "path": str(image), "size": 1}
    asking = Asking(
        form=form,
        draft={"name": {"files": [upload], "outputs": {"a": str(image)}}},
        created=time.time(),
        project=str(private),
        continues=str(private),
    )
    attach = Attach(id="0" * 8, caller="a", role="receiver", attempt=Attempt(preferences), asking=asking)

    touched.append("")
    with closing(Subscription(server(), "attach")) as subscription:
        messages = subscription.open(attach)
        client = Client(next(messages)["status"]["url"])
        assert client.request("GET").status == 200
        assert client.request("GET", "media/0-0").status == 404
        assert picture() not in client.request("GET", "theme/light").body
        client.post("cancel", HALF)
        assert [*messages][-1]["outcome"]["recovery"].startswith(str(home))
    client.submit()
    outcome = interview.wait(attach.id)
    assert outcome.snapshot.startswith(str(home)) and outcome.responses[0]["attachments"] == []
    assert len(touched) > 10 and [path for path in touched if str(private) in path] == []
    assert list(private.iterdir()) == [image]


def test_folders_that_the_caller_can_write_are_used_and_keep_no_proof(ask, tmp_path, monkeypatch):
    monkeypatch.setenv("INTERVIEW_RECOVERY_DIR", str(tmp_path / "recovery"))
    handle = ask(FORM)
    handle.cancel()
    assert [str(path) for path in (tmp_path / "recovery").iterdir()] == [handle.wait().recovery]


def test_a_caller_in_a_wider_folder_attaches_only_the_projects_files(ask, tmp_path, monkeypatch):
    for name in ("project", "temporary"):
        (tmp_path / name).mkdir()
    for name in ("project/a.txt", "temporary/b.txt", "private.txt"):
        (tmp_path / name).write_text("text")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    monkeypatch.chdir(tmp_path / "project")
    client = Client(ask(FORM).url)
    monkeypatch.chdir(tmp_path)  # As with `interview wait` or `interview open` in the home folder.

    def attach(name):
        body = {"page": "test", "question": "name", "path": str(tmp_path / name)}
        return client.request("POST", "files", body).status

    assert [attach(name) for name in ("project/a.txt", "temporary/b.txt", "private.txt")] == [200, 200, 422]
