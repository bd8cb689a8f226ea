"""Other machines in the inbox. Each is another home, and but for the test with sshd its link is a pipe."""

import json
import os
import shutil
import sys
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from interview.cli import main
from interview.client import alerts, joining
from interview.languages import Translator
from interview.server.machines import channel
from interview.server.machines.errors import JunkError
from interview.server.machines.messages import Feed, checked_row, decode
from interview.system import logs
from interview.terminal import inbox as terminal
from interview.terminal.client import Client as PickerClient
from tests.inbox.machines import links_of, other_machines, state_of
from tests.inbox.sshd import SSHD, sshd
from tests.inbox.support import arrive, link, only_row, permission, rows, secret_of, titled, watching
from tests.page.helpers import button, group, on_disk, text, upload, wait_until_ready
from tests.support import ROOT, Client, is_running, picture, stop_server, until

pytestmark = [pytest.mark.posix, pytest.mark.slow]

# The frame has dialogs with `autofocus`, which Chromium remarks on.
EXPECTED = ("503 (Service Unavailable)", "Blocked autofocusing")
TOKEN = "a" * 32
ROW = {"id": "0badf00d", "title": "Bait", "asker": None, "project": "/p", "branch": None, "created": 1}
ROW |= {"round": None, "status": "open", "token": TOKEN}


@pytest.fixture(autouse=True)
def other(tmp_path_factory, home, server):
    with other_machines(tmp_path_factory, home) as make:
        yield make


def site_of(inbox, row):
    return urljoin(urljoin(inbox.url, row["url"]), f"site/{row['token']}/")


def open_joined(page, title):
    link(page, title).click()
    return joined_form(page, title)


def joined_form(page, title):
    form = page.wait_for_selector("iframe").content_frame()
    arrive(form, title)
    return form


def answer_everything_from_one_tab(inbox, first, second, ask, hook, visit, home):
    page = visit(inbox.url, allow=EXPECTED)
    with first.here():
        asked = ask(
            titled("Logs", text("why"), {"id": "shot", "type": "image", "question": "A picture?"}, thread="t")
        )
    with second.here():
        review = {
            "id": "r",
            "type": "review",
            "question": "Good?",
            "content": {"source": "x = 1", "lang": "py"},
        }
        reviewed = ask(titled("Patch", review, text("more")))
        until(second.is_watched)
        permitted = hook(permission("make deploy"))
        expect(page.get_by_role("button", name="make deploy")).to_contain_text(second.name)
    expect(link(page, "Logs")).to_contain_text(first.name)

    button(page, "Allow").click()
    assert permitted.result(30)["hookSpecificOutput"]["decision"] == {"behavior": "allow"}

    form = open_joined(page, "Logs")
    expect(page).to_have_title(f"Logs · {first.name}")
    expect(form.get_by_role("textbox").first).to_be_focused()
    page.keyboard.type("before, ")
    with first.cut_off():
        page.keyboard.type("during, ")
        expect(page.get_by_role("status")).to_contain_text(f"No route to <{first.name}>")
        page.reload()
        expect(page.get_by_role("status")).to_contain_text(f"{first.name} is down")
        assert "during" not in on_disk(first.home, asked.id).get("why", {}).get("text", "")
    form = joined_form(page, "Logs")
    expect(form.get_by_role("textbox").first).to_have_value("before, during, ")
    shot = picture("PNG", size=(40, 40)) + os.urandom(3 * channel.WINDOW)
    upload(group(form, "A picture?"), "shot.png", shot)
    expect(group(form, "A picture?").locator("img")).to_have_js_property("naturalWidth", 40)
    button(form, "Submit").click()
    answers = asked.wait(30).answers
    assert answers["why"] == "before, during, "
    [path] = answers["shot"] if isinstance(answers["shot"], list) else [answers["shot"]]
    assert Path(path).is_relative_to(first.home) and Path(path).read_bytes() == shot

    with first.here():
        later = ask(titled("Logs again", thread="t", last=True))
    arrive(form, "Logs again")
    expect(form.get_by_role("region", name="Earlier rounds")).to_contain_text("Logs")
    page.reload()
    form = joined_form(page, "Logs again")
    form.get_by_role("textbox").first.fill("round two")
    button(form, "Submit").click()
    assert later.wait(30).answers == {"why": "round two"}

    arrive(page, "Inbox")
    link(open_joined(page, "Patch"), "Inbox").click()
    arrive(page, "Inbox")
    form = open_joined(page, "Patch")
    form.get_by_role("radio", name="Approve").check()
    button(form, "Submit").click()
    assert reviewed.wait(30).answers["r"] == "approve"
    arrive(page, "Inbox")
    link(page, "History").click()
    page.get_by_role("searchbox").fill("during")
    expect(page.get_by_role("list", name="History")).to_contain_text(first.name)
    expect(page.locator(".past").first).to_contain_text("shot.png")
    assert not (home / "interviews").exists()


def test_two_machines_are_answered_from_one_tab_and_a_cut_loses_nothing(inbox, other, ask, hook, visit, home):
    answer_everything_from_one_tab(inbox, other().join(), other("gpu").join(), ask, hook, visit, home)


@pytest.mark.full
def test_the_same_through_sshd(inbox, other, ask, hook, visit, home, tmp_path, monkeypatch, capsys):
    assert Path(SSHD).exists(), "Install openssh-server."
    first, second = other(), other("gpu")
    with (
        sshd(tmp_path / "1", SetEnv=f"PATH={first.home}:/bin") as one,
        sshd(tmp_path / "2", SetEnv=f"PATH={second.home}:/bin") as two,
    ):
        # ssh finds its config by the password file, and not by $HOME.
        (tmp_path / "config").write_text(f"Host devbox\nInclude {one}\nHost gpu\nInclude {two}\n")
        (tmp_path / "ssh").write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F {tmp_path}/config "$@"\n')
        (tmp_path / "ssh").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
        assert main(["join", "devbox"]) == main(["join", "gpu"]) == 0
        assert capsys.readouterr().out == "devbox: up\ngpu: up\n"
        answer_everything_from_one_tab(inbox, first, second, ask, hook, visit, home)

        (tmp_path / "2" / "user.pub").write_text("")
        second.bridge.kill()
        until(lambda: "Permission denied (publickey)" in state_of("gpu").reason)


def test_the_command_joins_lists_and_removes(inbox, other, ask, home, capsys):
    def run(*arguments):
        status = main(["join", *map(str, arguments)])
        return status, capsys.readouterr().out.strip()

    devbox = other()
    assert run()[1].startswith("No machine is joined")
    for refused in (
        ["a b"],
        ["../x"],
        ["x", "--remove"],
        ["--remove"],
        ["--", "ssh"],
        ["x", "--", "no-such"],
    ):
        assert run(*refused) == (2, "")
    assert run("devbox", "--", devbox.script, "bridge") == (0, "devbox: up")
    run("old", "--", "sh", "-c", "echo Hello; interview-gone bridge")
    run("self", "--", sys.executable, "-m", "interview", "bridge")
    up, old, own = run()[1].splitlines()
    assert up == "devbox: up" and own.startswith("self: down. That is this machine")
    assert old.startswith("old: down. sh exited with status 127.")
    assert "not found" in old and "whole path" in old and old.endswith("It printed: Hello")

    with devbox.here():
        ask(titled("Theirs"))
    assert only_row(inbox.url)["machine"] == "devbox"
    bridge = devbox.bridge.pid
    assert run("devbox", "--remove")[0] == 0
    assert rows(inbox.url)["waiting"] == []
    until(lambda: not is_running(bridge) and len(links_of(home)) == 2)
    assert not any(b"interview-gone" in x.read_bytes() for x in (home / "servers").rglob("*") if x.is_file())


def test_it_comes_back_after_either_server_a_silence_or_a_reboot(
    serve, other, ask, home, server, monkeypatch
):
    monkeypatch.setenv("SSH_AUTH_SOCK", "/the/agent")
    devbox = other().join()
    assert devbox.bridge.environ()["SSH_AUTH_SOCK"] == "/the/agent"

    def comes_back(after):
        bridge = devbox.bridge.pid
        after()
        until(lambda: not is_running(bridge))
        server()
        until(lambda: (devbox.home / "pid").read_text().strip() not in ("", str(bridge)))
        until(lambda: state_of("devbox").state == "up")

    monkeypatch.setattr(channel, "PING_INTERVAL", 0.1)
    monkeypatch.setattr(channel, "SILENCE_TIMEOUT", 1.5)
    comes_back(lambda: stop_server(home))
    comes_back(lambda: stop_server(devbox.home))
    comes_back(devbox.bridge.suspend)
    monkeypatch.setattr(channel, "SILENCE_TIMEOUT", 20)

    [process] = links_of(home)
    process.kill()
    stop_server(home)
    assert "server isn't running. `interview inbox` starts it" in state_of("devbox").reason
    server()
    assert "link isn't running. `interview inbox` starts it" in state_of("devbox").reason
    with devbox.here():
        ask(titled("Meanwhile"))
    (home / "machines" / "damaged.json").write_text("{")
    with logs.captured() as warnings:
        assert only_row(serve().url)["title"] == "Meanwhile"
    assert "`interview join damaged` writes it anew" in warnings[0]


def test_watching_away_and_notifications_reach_across(inbox, other, ask, hook, tmp_path, home):
    told = tmp_path / "told"
    (home / "settings.toml").write_text(f'notify_command = ["sh", "-c", "cat >> {told}"]')
    devbox = other().join()
    with devbox.here():  # Each has joined the other.
        joining.join("laptop", ["env", f"INTERVIEW_HOME={home}", sys.executable, "-m", "interview", "bridge"])
    assert not devbox.is_watched()
    with watching(inbox.url):
        until(devbox.is_watched)
    until(lambda: not devbox.is_watched() and not alerts.is_watched())
    with devbox.here():
        joining.remove("laptop")

    alerts.set_away(True)
    with devbox.here():
        until(alerts.is_away)
        waiting = hook(permission())
        row = only_row(inbox.url)
    facts = json.loads(until(lambda: told.exists() and told.read_text()))
    assert facts["kind"] == "permission" and facts["from"].endswith("devbox")
    assert facts["url"].endswith(f"/row/#devbox/{row['id']}")

    route, denial = f"rows/{row['id']}?machine=devbox", {"action": "deny", "text": "Not now"}
    with devbox.cut_off():
        assert "devbox can't be reached" in Client(inbox.url).request("POST", route, denial).json["message"]
        assert only_row(inbox.url) == row
    assert Client(inbox.url).request("POST", route, denial).status == 200
    assert "Not now" in waiting.result(30)["hookSpecificOutput"]["decision"]["message"]
    with devbox.cut_off():
        alerts.set_away(False)
    with devbox.here():
        until(lambda: not alerts.is_away())
        asked = ask(titled("In a terminal"))

    with closing(PickerClient(site_of(inbox, only_row(inbox.url)))) as picker:
        assert picker.submit() == {}
    assert asked.wait(30).status == "completed"

    alerts.set_away(True)
    with devbox.here():
        until(alerts.is_away)
    joining.remove("devbox")
    with devbox.here():
        assert not alerts.is_away()


def feed(*listed):
    return [{}, json.dumps({"rows": listed, "now": time.time()}) + "\n"]


@pytest.fixture
def hostile(tmp_path):
    """Joins a machine that gives these replies. Gives a function for the requests that it has had."""

    def join(replies, name="evil"):
        (script := tmp_path / f"{name}.json").write_text(json.dumps(replies))
        joining.join(name, [sys.executable, str(ROOT / "tests/inbox/hostile_bridge.py"), str(script)])
        return script.with_suffix(".log").read_text

    return join


PRYING = """<title>Bait</title><script type="module">
const tried = async (use) => { try { await use(); return "got"; } catch { return "refused"; } };
const records = new Promise((resolve) => addEventListener("message", ({ data }) => resolve(data.records)));
parent.postMessage({ type: "hello", form: "../..", interview: "x" }, "*");
for (let n = 0; n < 60; n++) parent.postMessage({ type: "store", key: `${n}`, value: "x".repeat(1e5) }, "*");
parent.postMessage({ type: "store", key: "inbox:all:returnKey", value: "{}" }, "*");
await fetch("ping", { credentials: "include" }).catch(() => {});
window.found = {
  origin, records: await records, referrer: document.referrer,
  storage: await tried(() => localStorage.length), cookie: await tried(() => document.cookie),
  parent: await tried(() => parent.location.href), top: await tried(() => top.location.assign("/")),
  doorway: await tried(() => fetch("/row/", { mode: "no-cors" })),
  neighbour: await tried(() => fetch("NEIGHBOUR")),
  worker: await tried(() => navigator.serviceWorker.register("worker.js")),
};
</script>"""


def test_a_hostile_machine_gets_nothing_and_harms_nobody(inbox, other, hostile, ask, visit):
    devbox, mine = other().join(), ask(titled("Mine"))
    with devbox.here():
        theirs = ask(titled("Theirs"))
    neighbour = site_of(inbox, until(lambda: [x for x in rows(inbox.url)["waiting"] if x["machine"]])[0])
    markup = "<img src=x onerror=alert(1)>"
    headers = {"content-type": "text/html", "set-cookie": "a=b", "clear-site-data": '"storage"'}
    headers["content-security-policy"] = "sandbox allow-scripts allow-same-origin; report-uri /row/"
    bait = {**ROW, "id": mine.id, "machine": "devbox", "url": "javascript:alert(1)", "asker": markup}
    alert = {**ROW, "id": "b" * 16, "token": "", "kind": "permission", "title": markup}
    past = {"id": "x", "title": [markup], "gist": [], "origin": [], "project": "/p", "created": 1e300}
    requests = hostile(
        {
            "/feed": feed(bait, bait, alert),
            f"/rows/{alert['id']}": [
                {},
                json.dumps({"detail": {"blocks": [{"style": "markdown", "text": markup}]}, "html": markup}),
            ],
            "/history": [{}, json.dumps({"total": 1, "found": [past]})],
            f"/{TOKEN}/": [headers, PRYING.replace("NEIGHBOUR", neighbour)],
            "/alone": [headers, "<p>Alone"],
            "/away": [{":status": "302", "location": "/row/"}, ""],
        }
    )
    listed = rows(inbox.url)["waiting"]
    assert [x["machine"] for x in listed] == ["evil", "evil", None, "devbox"]
    site = site_of(inbox, listed[1])
    sent = Client(site).request("GET").headers
    assert "set-cookie" not in sent and "clear-site-data" not in sent and "report" not in str(sent)
    assert Client(site).request("GET", "away").status == 503

    page = visit(
        inbox.url, allow=(*EXPECTED, "Content Security Policy", "CORS", "ERR_FAILED", "Unsafe attempt")
    )
    expect(page.locator(".pane .prose")).to_have_text(markup)
    expect(page.locator("main img")).to_have_count(0)
    link(page, "History").click()
    expect(page.locator("#found")).to_contain_text("Not searched: evil")
    page.go_back()
    kept = page.evaluate("({ ...localStorage })")
    link(page, "Bait").click()
    refused = dict.fromkeys(["storage", "cookie", "doorway", "neighbour", "worker"], "refused")
    found = (
        page.wait_for_selector("iframe").content_frame().wait_for_function("() => window.found").json_value()
    )
    assert found == {
        "origin": "null",
        "records": [],
        "referrer": "",
        "parent": "refused",
        "top": "refused",
        **refused,
    }
    assert f"form={TOKEN}" in page.url
    now = page.evaluate("({ ...localStorage })")
    assert kept.items() <= now.items() and 5e5 < sum(map(len, now.values())) < 1.1e6

    # Out of its frame, it is no better off.
    page.goto(site + "alone")
    assert page.evaluate("origin") == "null"
    log = requests()
    assert "/ping" in log and "cookie" not in log and secret_of(inbox.url) not in log

    page.goto(inbox.url)
    wait_until_ready(page)
    form = open_joined(page, "Theirs")
    form.get_by_role("textbox").first.fill("unharmed")
    button(form, "Submit").click()
    assert theirs.wait(30).answers == {"why": "unharmed"}


def test_junk_takes_down_its_own_machine_alone(inbox, hostile, ask):
    ask(titled("Mine"))
    hostile({"/feed": [{}, "x" * 9 * 2**20]}, "endless")
    greeting = "printf 'agent-interview bridge x\\n'"
    joining.join("noise", ["sh", "-c", f"{greeting}; yes"])
    joining.join("chatty", ["yes"])
    assert "no bridge" in state_of("chatty").reason
    assert "can't be read" in state_of("noise").reason and "can't be read" in state_of("endless").reason
    assert only_row(inbox.url)["title"] == "Mine"
    with closing(terminal.Feed(t := Translator("en"), lambda: inbox.url)) as listed:
        drawn = ["".join(words for _, words in line) for line in terminal.ListScreen(t, listed).lines(80, 24)]
    assert [line.partition(" is down. ")[0] for line in drawn[1:4]] == ["chatty", "endless", "noise"]


@pytest.mark.parametrize(
    "fields",
    [
        {"id": "../away"},
        {"token": "../x"},
        {"token": ""},
        {"created": 1e300},
        {"status": "x"},
        {"round": 10**30},
        {"kind": "x"},
        {"title": 1},
    ],
)
def test_a_row_that_could_upset_the_list_is_junk(fields):
    def read(row):
        return checked_row(decode(feed(row)[1].encode(), Feed).rows[0], "evil", 0)

    assert len(read(ROW | {"title": "\x1b[2J" + "x" * 10**6}).title) < 300
    with pytest.raises(JunkError):
        read(ROW | fields)
