"""The window, for real, with a page that does what the test tells it."""

import os
import re
import subprocess
import sys
import threading
import time

import psutil
import pytest

from interview.launchers import window
from interview.launchers.window.profile import Profile
from tests.launchers.support import PAGE, TOKEN
from tests.support import until

pytestmark = pytest.mark.slow


def show(site, **changes):
    viewer = site.launch("window", **changes)
    assert site.said == []
    until(lambda: site.count("POST", "loaded"))
    return viewer


@pytest.fixture
def pywebview(monkeypatch, tmp_path):
    """Puts a module of the test's in pywebview's place, in the window's process alone."""

    def replace(source):
        (tmp_path / "webview.py").write_text(source)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        monkeypatch.setenv("DISPLAY", "unused")

    return replace


def test_it_is_a_usable_browser_until_the_page_is_finished(
    toolkit, desktop, site, make_site, install, monkeypatch
):
    outside = install("outside", "exits")
    monkeypatch.setenv("http_proxy", site.origin)
    assert show(site, browser="outside", floating=True).follows_page
    process = psutil.Process(desktop.pid())

    viewer = site.evaluate("location.search")
    assert site.count("GET", viewer) == 1  # A request by proxy would have the whole URL.
    assert ("QtWebEngine" in site.evaluate("navigator.userAgent")) == (toolkit == "qt")
    for each in [process, *process.children(recursive=True)]:
        assert TOKEN not in " ".join([*each.cmdline(), *each.environ().values()])
    assert os.getsid(process.pid) != os.getsid(0)
    until(lambda: "The page's title" in desktop.property("_NET_WM_NAME"))
    assert "ABOVE" in desktop.property("_NET_WM_STATE")
    assert site.evaluate("[innerWidth, innerHeight]") == [900, 680]
    assert site.evaluate("getComputedStyle(document.body).webkitUserSelect") != "none"

    site.evaluate("localStorage.kept = 'yes'")
    for loads, key in enumerate(["F5", "ctrl+r"], 2):
        desktop.press(key)
        until(lambda: site.count("POST", "loaded") == loads)  # noqa: B023
        assert site.evaluate("localStorage.kept") == "yes"

    desktop.press("ctrl+equal")
    until(lambda: site.evaluate("innerWidth") < 900)
    desktop.press("ctrl+0")
    until(lambda: site.evaluate("innerWidth") == 900)

    # A request for a permission is answered, where it might leave the page waiting for ever.
    position = (
        "new Promise((end) => navigator.geolocation.getCurrentPosition(end, (error) => end(error.code)))"
    )
    assert site.evaluate(position) == 1

    # A link to the form itself must not put the token in a browser's arguments.
    for links, href in enumerate(["/elsewhere", site.url], 1):
        link = f"<a target=_blank rel=noreferrer href={href}>link</a>"
        site.evaluate(f"document.body.innerHTML = '{link}'; document.links[0].focus()")
        desktop.press("Return")
        until(lambda: len(outside.seen("arguments")) == links)  # noqa: B023
    assert outside.seen("arguments") == [[site.origin + "/elsewhere"], [site.origin + "/once"]]

    stranger = make_site(host="127.0.0.2")
    site.scripts.put(f"location.assign('{stranger.url}'); new Promise(() => {{}})")
    until(lambda: site.count("POST", "loaded") == 4 and len(outside.seen("arguments")) == 3)
    assert outside.seen("arguments")[2] == [stranger.url]

    site.scripts.put("location.hash = 'finished'")
    until(lambda: not psutil.pid_exists(process.pid))
    assert site.count("POST", "closed" + viewer.partition("&")[0]) == 0
    assert not site.closed.is_set()


def test_a_compact_window_fits_its_card_and_grows_for_the_next_interview(toolkit, desktop, site, make_site):
    site.page = PAGE.replace(b"<title>", b'<html data-compact style="height: 410px"><title>')
    show(site, compact=True)
    pid = desktop.pid()
    assert "ABOVE" not in desktop.property("_NET_WM_STATE")
    until(lambda: site.evaluate("[innerWidth, innerHeight]") == [560, 410])
    site.evaluate("document.body.style = 'position: absolute; top: 0; margin: 0; height: 450px'")
    until(lambda: site.evaluate("[innerWidth, innerHeight]") == [560, 450])

    following, viewer = make_site(), site.evaluate("location.search")
    site.scripts.put(f"location.replace('{following.url}{viewer}')")
    until(lambda: following.evaluate("[innerWidth, innerHeight]") == [900, 680])
    until(lambda: abs(desktop.geometry()[0] - (desktop.width - 900) // 2) < 10)
    assert desktop.geometry()[1] + 680 <= desktop.height

    desktop.close_window()
    until(lambda: not psutil.pid_exists(pid))
    assert [each.count("POST", "closed" + viewer.partition("&")[0]) for each in (site, following)] == [0, 1]


def test_it_waits_for_a_server_that_has_gone(toolkit, desktop, site, make_site):
    show(site)
    pid, window_id = desktop.pid(), desktop.window()

    def title():
        return desktop.xdotool("getwindowname", window_id)

    # The page counts its keys in the title, where they can be read with no server.
    site.evaluate(
        "let keys = 0; onkeydown = (event) => { if (event.key === 'x') document.title = ++keys; }; 0"
    )
    site.stop()
    desktop.press("F5", "x")
    until(lambda: title() == "1")
    desktop.press("x")
    until(lambda: title() == "2")

    # The next server, and a new page, come while the person is elsewhere.
    desktop.xdotool("windowminimize", "--sync", window_id)
    second = make_site(port=site.server_port)
    assert second.evaluate("document.title") == "2"
    second.scripts.put("location.replace(location.href.split('#')[0]); new Promise(() => {})")
    until(lambda: second.count("POST", "loaded"))
    second.evaluate("focus(); document.body.appendChild(document.createElement('input')).focus()")
    until(lambda: title() == "The page's title")
    assert desktop.xdotool("getactivewindow") != window_id
    desktop.xdotool("windowactivate", "--sync", window_id)

    # A page that reloads just as its server goes is brought back once there is another.
    second.evaluate("onkeydown = () => location.reload(); 0")
    second.stop()
    desktop.press("x")
    time.sleep(1)  # The toolkit's error page gives no sign.
    third = make_site(port=site.server_port)
    until(lambda: third.count("POST", "loaded"))

    third.stop()
    desktop.close_window()
    until(lambda: not psutil.pid_exists(pid))


def test_each_window_has_a_name_of_its_own(site, pywebview):
    pywebview("import json, sys; sys.exit(json.loads(input())['url'])")
    for _ in range(2):
        site.launch("window")
    assert len({re.search(r"\?viewer=(window-[0-9a-f]+)&", line)[1] for line in site.said}) == 2


def test_a_window_that_cannot_load_the_page_is_a_failure(toolkit, desktop, site, make_site):
    gone = make_site()
    gone.end()
    assert site.launch("window", url=gone.url) is None
    assert "the page could not be loaded" in site.said[0]


def test_closing_it_before_a_page_has_come_is_not_a_failure(desktop, site, install):
    browser = install("firefox")
    site.serves_pages.clear()
    launching = threading.Thread(target=site.launch, args=("window", "browser"))
    launching.start()
    assert '"A title"' in desktop.property("_NET_WM_NAME")

    desktop.close_window()

    launching.join()
    assert site.closed.is_set()
    assert (site.said, browser.seen("arguments")) == ([], [])


def test_it_outlives_a_caller_that_dies_before_a_page_has_come(desktop, site, tmp_path):
    site.serves_pages.clear()
    for name in ("interview.py", "webview.py", "json.py"):
        (tmp_path / name).write_text("raise SystemExit('found in the working folder')")
    program = (
        "import os; from interview.launchers import *; os.environ['PYTHONPATH'] = ':.';"
        f"launch(plan('window'), Target({site.url!r}, str, 'Title', None, bool, bool))"
    )
    with subprocess.Popen([sys.executable, "-P", "-c", program], cwd=tmp_path) as caller:
        try:
            pid = desktop.pid()
        finally:
            caller.kill()
    site.serves_pages.set()
    until(lambda: site.count("POST", "loaded"))
    assert desktop.pid() == pid


def test_a_toolkit_that_aborts_is_explained(site, monkeypatch):
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setenv("PYWEBVIEW_GUI", "qt")
    monkeypatch.setenv("QT_QPA_PLATFORM", "no-such-plugin")
    assert site.launch("window") is None
    assert "no-such-plugin" in site.said[0]


@pytest.mark.parametrize(
    ("source", "reason"),
    [("raise ImportError('no libfoo')", "no libfoo"), ("raise SystemExit(0)", "exited with status 0")],
)
def test_a_process_that_ends_early_is_a_failure(site, pywebview, source, reason):
    pywebview(source)
    assert site.launch("window") is None
    assert reason in site.said[0]
    assert not site.closed.is_set()


def test_a_process_that_hangs_is_killed(site, pywebview, monkeypatch):
    pywebview("import time; time.sleep(120)")
    monkeypatch.setattr(window, "START_TIMEOUT", 0.2)
    before = set(psutil.Process().children())
    assert site.launch("window") is None
    assert "showed nothing" in site.said[0]
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(("user", "sandbox"), [(0, "1"), (1000, "None")])
def test_the_sandbox_is_off_for_root_alone(site, pywebview, monkeypatch, user, sandbox):
    pywebview("import os; raise SystemExit(f\"off={os.environ.get('QTWEBENGINE_DISABLE_SANDBOX')}\")")
    monkeypatch.setattr(os, "geteuid", lambda: user)
    site.launch("window")
    assert f"(off={sandbox})" in site.said[0]


def test_a_storage_folder_is_used_by_one_window_at_a_time(tmp_path):
    program = (
        f"from {Profile.__module__} import Profile; print((p := Profile({str(tmp_path)!r})).path); input()"
    )

    def claim():
        return subprocess.Popen([sys.executable, "-uc", program], stdin=-1, stdout=-1, stderr=-1, text=True)

    with claim() as first:
        taken = first.stdout.readline()
        with claim() as second:
            assert second.stdout.readline() not in (taken, "")
    with claim() as later:
        assert later.stdout.readline() == taken


def test_a_storage_folder_that_cannot_be_made_gives_way_to_a_temporary_one(tmp_path):
    (tmp_path / "file").touch()
    profile = Profile(str(tmp_path / "file/storage"))
    assert os.listdir(profile.path) == []  # noqa: PTH208
    profile.release()
    assert not os.access(profile.path, os.F_OK)
