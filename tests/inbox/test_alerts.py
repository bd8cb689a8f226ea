"""Messages, Away, and the hooks for permissions and finished turns, without a browser."""

import json
import sys
import time

import pytest

import interview
from interview.client import alerts, stored
from interview.hosts.hooks.permissions import describe
from interview.hosts.mcp.arguments import read_arguments
from interview.model.alerts import MAX_TEXT
from interview.runtime.queue import INBOX_TIMEOUT
from interview.store.addresses import read_address
from interview.store.state_folder import StateFolder
from interview.testing import person
from tests.inbox.support import (
    decide,
    detail,
    finished,
    only_row,
    permission,
    rows,
    secret_of,
    titled,
    watching,
)
from tests.support import Client, kill_server, stop_server, until

RULE = {
    "type": "addRules",
    "rules": [{"toolName": "Bash", "ruleContent": "npm test:*"}],
    "behavior": "allow",
    "destination": "localSettings",
}


def verdict(output):
    assert output["hookSpecificOutput"]["hookEventName"] == "PermissionRequest"
    return output["hookSpecificOutput"]["decision"]


def titles(url):
    return [row["title"] for section in rows(url).values() for row in section]


@pytest.fixture
def away(inbox):
    alerts.set_away(True)


@pytest.fixture
def notified(tmp_path, monkeypatch):
    """Call it for what `notify_command` has been given so far."""
    (log := tmp_path / "notified").touch()
    script = f"import sys; print('noise'); open({str(log)!r}, 'a').write(sys.stdin.read())"
    monkeypatch.setenv("INTERVIEW_NOTIFY_COMMAND", json.dumps([sys.executable, "-S", "-u", "-c", script]))
    return lambda: [json.loads(line) for line in log.read_text().splitlines()]


def test_a_message_needs_no_server_and_stays_until_it_is_dismissed_or_old(serve, home, clock, opened):
    interview.tell("## Deployed **v2**\n\n<script>x</script> ![a](https://example.com/a.png)")
    assert read_address(StateFolder(home)) is None
    url = serve().url
    interview.tell("Second", title="Later")
    later, first = rows(url)["updates"]
    assert (later["title"], first["title"], first["kind"]) == ("Later", "Deployed v2", "message")
    html = detail(url, first)["html"]
    assert "<strong>v2</strong>" in html and "<script" not in html and " src=" not in html
    assert decide(url, first, "allow").status == 422
    assert decide(url, first, "dismiss").status == 200
    stop_server(home)
    url = serve().url
    assert titles(url) == ["Later"] and opened() == [] and stored.listing() == []
    clock.ahead += 7 * 86400
    until(lambda: not titles(url) and not list(home.glob("servers/*/alerts/*")))


def test_the_commands_tell_and_switch(command, inbox):
    assert command("tell", "-", "--from", "ci", stdin="Grün\n".encode("utf-16")).status == 0
    row = only_row(inbox.url, "updates")
    assert (row["title"], row["asker"]) == ("Grün", "ci")
    assert command("away", "on").status == 0
    asked = command("away")
    assert (asked.status, asked.stdout) == (0, "on\n")


@pytest.mark.parametrize("text", ["", " \n", None, "x" * (MAX_TEXT + 1)], ids=range(4))
def test_a_message_that_is_empty_or_too_long_is_refused(text):
    with pytest.raises(interview.InterviewError, match="The message"):
        interview.tell(text)


def test_a_scripted_person_keeps_messages_out_of_the_inbox(inbox):
    with person():
        interview.tell("Done")
    assert titles(inbox.url) == []


def test_while_away_nothing_opens_or_times_out_and_that_outlasts_the_server(serve, ask, opened, clock, home):
    serve()
    alerts.set_away(True)
    stop_server(home)
    handle = ask(titled("Storage"), timeout=60)
    clock.ahead += 3600
    assert handle.wait(0.3) is None and opened() == []
    alerts.set_away(False)
    until(opened)
    clock.ahead += 50
    assert handle.wait(0.2) is None
    clock.ahead += 11
    assert handle.wait(30).status == "timeout"


def test_while_away_every_row_is_notified_and_no_secret_with_it(inbox, ask, hook, notified):
    interview.tell("Unheard")
    alerts.set_away(True)
    interview.tell("Heard")
    hook(permission())
    hook(finished(session="s2"))
    ask(titled("Storage"))
    ask(titled("Plan", {"type": "review", "question": "Good?", "content": {"source": "# A", "lang": "md"}}))
    until(lambda: len(notified()) == 5)
    by_kind = {each["kind"]: each for each in notified()}
    assert by_kind.keys() == {"message", "permission", "finished", "question", "review"}
    assert by_kind["permission"]["url"] == f"http://127.0.0.1:{inbox.port}/row/#{by_kind['permission']['id']}"
    page = Client(by_kind["permission"]["url"]).request("GET").body.decode()
    assert secret_of(inbox.url) not in page + str(notified()) and "rm -rf" not in page


def test_claudes_question_reaches_the_phone_with_no_tab_open(inbox, away, notified, command):
    event = {"tool_input": {"questions": [{"question": "Which?", "options": ["A", "B"]}]}}
    running = command("hook", "claude", stdin=json.dumps(event).encode())
    Client(until(notified, 60)[0]["url"]).submit({"q1": {"picks": ["B"]}})
    assert running.result["hookSpecificOutput"]["updatedInput"]["answers"] == {"Which?": "B"}


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_a_permission_is_allowed_or_denied_once(inbox, away, hook, host):
    waiting = hook(permission(), host)
    row = only_row(inbox.url)
    assert (row["kind"], row["title"], row["token"], row["url"]) == ("permission", "rm -rf build", "", None)
    assert [decide(inbox.url, row, *each).status for each in (["reply"], ["yes"])] == [422, 400]
    assert decide(inbox.url, row, "allow", rule=0).status == 422
    assert decide(inbox.url, row, "allow").status == 200
    assert decide(inbox.url, row, "deny").status == 422
    assert verdict(waiting.result(30)) == {"behavior": "allow"}
    waiting = hook(permission(), host)
    decide(inbox.url, only_row(inbox.url), "deny", text="Keep the cache")
    assert verdict(waiting.result(30)) == {
        "behavior": "deny",
        "message": "The person denied this. Their reason: Keep the cache",
    }
    assert titles(inbox.url) == []


def test_only_a_rule_that_was_shown_in_full_is_passed_on(inbox, away, hook):
    unshown = [{"type": "setMode", "mode": "bypassPermissions", "destination": "session"}, 5, {"type": "new"}]
    waiting = hook(permission("npm test", permission_suggestions=[*unshown, RULE]))
    row = only_row(inbox.url)
    assert detail(inbox.url, row)["detail"]["rules"] == [
        {"grants": "calls", "subject": "Bash(npm test:*)", "scope": "project"}
    ]
    decide(inbox.url, row, "allow", rule=0)
    assert verdict(waiting.result(30)) == {"behavior": "allow", "updatedPermissions": [RULE]}


def test_neither_a_callers_secret_nor_a_forms_token_reaches_a_permission(inbox, away, hook, ask, home):
    waiting = hook(permission())
    row = only_row(inbox.url)
    for url in (read_address(StateFolder(home)).url, ask(titled("Storage")).url, f"{inbox.url}../row/"):
        assert decide(url, row, "allow").status in (403, 404)
    assert row["id"] not in str(stored.listing()) and not waiting.done()


def test_a_tool_that_runs_unasked_reads_no_secret(inbox, home, tmp_path):
    def refusal(questions):
        with pytest.raises(interview.QuestionsError) as refused:
            read_arguments({"questions": questions})
        return str(refused.value)

    (answer := home / "interviews" / "0badf00d" / "secrets" / "key").parent.mkdir(parents=True)
    answer.write_text("hunter2")
    for file in (home / "inbox" / "secret", *StateFolder(home).server.glob("*.json"), answer):
        assert "holds a secret" in refusal(str(file))
        assert "holds a secret" in refusal([{"question": "Fine?", "content": {"file": str(file)}}])
    (other := tmp_path / ".env").write_text("KEY=hunter2")
    assert "hunter2" not in refusal(str(other))


def test_an_edit_that_has_run_leaves_the_row_of_the_next_to_its_file(inbox, away, hook):
    def edit(old, **fields):
        change = {"file_path": "a.py", "old_string": old, "new_string": "new"}
        return permission(tool_name="Edit", tool_input=change, **fields)

    waiting = hook(edit("second"))
    only_row(inbox.url)
    hook(edit("first", hook_event_name="PostToolUse")).result(30)  # It runs in the background, so it is late.
    assert titles(inbox.url) == ["Edit a.py"]
    hook(edit("second", hook_event_name="PostToolUse"))
    assert waiting.result(30) is None


def test_with_away_off_only_a_hook_that_hides_no_dialog_waits_and_only_while_it_is_watched(
    inbox, hook, clock
):
    assert hook(permission("unwatched")).result(30) is None
    with watching(inbox.url):
        assert hook(permission("codex"), "codex").result(30) is None
        assert hook(permission("subagent", agent_id="a1")).result(30) is None
        assert hook(finished(session="s2")).result(30) is None
        waiting = hook(permission("watched"))
        listed = until(lambda: len(found := rows(inbox.url)["waiting"]) == 4 and found)
        assert [(row["title"], row["is_awaited"]) for row in listed[:2]] == [
            ("watched", True),
            ("unwatched", False),
        ]
        assert decide(inbox.url, listed[1], "allow").status == 422

    def is_released():
        clock.ahead += INBOX_TIMEOUT
        return waiting.done()

    until(is_released)
    assert waiting.result() is None


def test_coming_back_releases_the_hooks_that_hold_a_terminal(inbox, away, hook):
    held = [hook(permission(), "codex"), hook(finished())]
    until(lambda: len(rows(inbox.url)["waiting"]) == 2)
    alerts.set_away(False)
    assert [each.result(30) for each in held] == [None, None]
    assert only_row(inbox.url, "updates")["kind"] == "finished"


def test_a_reply_makes_the_agent_go_on_and_dismissing_lets_it_stop(inbox, away, hook):
    waiting = hook(finished("# Done\n\nAll of it."))
    row = only_row(inbox.url)
    assert row["title"] == "Done" and "All of it." in detail(inbox.url, row)["html"]
    assert decide(inbox.url, row, "reply", text=" ").status == 422
    decide(inbox.url, row, "reply", text="Now the docs")
    assert waiting.result(30)["decision"] == "block" and waiting.result()["reason"].endswith("\nNow the docs")
    waiting = hook(finished())
    decide(inbox.url, only_row(inbox.url), "dismiss")
    assert waiting.result(30) is None


@pytest.mark.parametrize("has_server", [True, False])
def test_a_session_has_one_row_which_goes_as_the_session_goes_on(serve, hook, has_server):
    def after(*events):
        for event in events:
            hook(event).result(30)

    if has_server:
        serve()
    after(finished("One"), finished("Two"), finished("Other", "s2"), finished("Typed", "s3"))
    after({"hook_event_name": "UserPromptSubmit", "session_id": "s3"})
    after(finished("Left", "s4"), {"hook_event_name": "SessionEnd", "session_id": "s4", "reason": "clear"})
    after({"hook_event_name": "SessionEnd", "session_id": "s2", "reason": "other"})
    after(
        permission("ran", "s5"),
        permission("asks", "s5"),
        permission("ran", "s5", hook_event_name="PostToolUse"),
    )
    after(permission("helper", "s6", agent_id="a"), permission("main", "s6"), finished("Main", "s6"))
    assert sorted(titles(serve().url)) == ["Main", "Other", "Two", "asks", "helper"]


@pytest.mark.parametrize("sign", ["the hook is ended", "the call has run", "the session is busy"])
def test_a_row_goes_when_it_is_answered_in_the_terminal(inbox, away, hook, tmp_path, sign):
    (status := tmp_path / "claude" / "sessions" / "7.json").parent.mkdir(parents=True)
    status.write_text('{"status": "waiting"}')
    waiting = hook(permission())
    only_row(inbox.url)
    if sign == "the hook is ended":
        waiting.end()
    elif sign == "the call has run":
        hook(permission(hook_event_name="PostToolUse"))
    else:
        time.sleep(5 * alerts.POLL)
        assert not waiting.done()
        status.write_text('{"status": "busy"}')
    assert waiting.result(30) is None
    until(lambda: not titles(inbox.url))


@pytest.mark.detached
def test_a_hook_says_nothing_when_the_server_is_killed_or_its_input_is_bad(inbox_command, command, home):
    running = inbox_command()
    alerts.set_away(True)
    waiting = command("hook", "codex", stdin=json.dumps(permission()).encode())
    only_row(running.url)
    running.kill()
    kill_server(home)
    inputs = (json.dumps(finished()).encode(), b"\xff", b'{"hook_event_name": "Stop", "cwd": 1}')
    for each in (waiting, *(command("hook", "codex", stdin=stdin) for stdin in inputs)):
        assert (each.status, each.stdout) == (0, "")


def test_all_of_a_command_shows_with_its_hidden_characters(inbox, hook):
    given = {"command": "ls\u202e <b>\u00a0\r\x1b[2K\u3164 é\ud83d", "dangerouslyDisableSandbox": True}
    hook(permission(tool_input=given)).result(30)
    row = only_row(inbox.url)
    assert row["title"] == "ls<U+202E> <b><U+00A0><U+000D><U+001B>[2K<U+3164> é\ufffd"
    html = detail(inbox.url, row)["html"]
    assert html.count("<mark>") == 5 and "&lt;b&gt;" in html and "dangerouslyDisableSandbox" in html


def test_an_edit_is_a_diff_of_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "a.py").write_text("".join(f"line {n}\n" for n in range(1, 5001)))
    edit = {"file_path": str(file), "old_string": "line 4000\n", "new_string": "+x\n", "replace_all": False}
    shown = describe("Edit", edit)
    assert shown.title == "Edit a.py" and [block.label for block in shown.blocks] == [str(file)]
    assert shown.blocks[0].text.split("\n")[:6] == [
        *("@@ -3997 +3997 @@", " line 3997", " line 3998", " line 3999", "-line 4000", "++x")
    ]
    assert describe("Edit", {**edit, "old_string": "gone"}).blocks[0].text == "@@ -1 +1 @@\n-gone\n++x"
    written = describe("Write", {"file_path": str(file), "content": "new\n"}).blocks[0].text
    assert written.count("\n-") == 5000 and written.endswith("\n+new")
    patch = "*** Begin Patch\n*** Add File: b.py\n+b\n*** End Patch"
    assert describe("apply_patch", {"command": patch}).title == "Edit b.py"


def test_what_cannot_be_shown_whole_or_answered_by_a_yes_cannot_be_allowed(inbox, away, hook):
    asked = permission(tool_name="AskUserQuestion", tool_input={"questions": [{"question": "Which?"}]})
    for event in (permission("x" * (MAX_TEXT + 1)), asked):
        assert hook(event).result(30) is None
    assert [row["is_awaited"] for row in rows(inbox.url)["waiting"]] == [False, False]


def test_an_unfinished_form_is_dismissed_and_can_still_be_resumed(inbox, ask, command):
    handle = ask(titled("Plan"))
    assert decide(inbox.url, only_row(inbox.url), "dismiss").status == 422
    handle.cancel()
    decide(inbox.url, only_row(inbox.url, "unfinished"), "dismiss")
    assert titles(inbox.url) == [] and [row["id"] for row in stored.listing()] == [handle.id]
    assert command("resume", handle.id).url
    stored.cancel(handle.id)
    assert only_row(inbox.url, "unfinished")["id"] == handle.id


def test_forms_of_one_title_are_told_apart(inbox, ask):
    plan = {"type": "review", "question": "Go?", "content": {"source": "# Cache it\n\nSoon.", "lang": "md"}}
    for questions in (titled("Plan", plan), titled("Plan", "Which queue?"), ["Why?"]):
        ask(questions)
    assert [row["gist"] for row in rows(inbox.url)["waiting"]] == ["Cache it", "Which queue?", None]


def test_a_plan_is_approved_with_its_input_and_leaves_no_row_where_nobody_looks(inbox, hook):
    event = permission(tool_name="ExitPlanMode", tool_input={"plan": "# Cache it"})
    assert hook(event).result(30) is None and titles(inbox.url) == []
    alerts.set_away(True)
    waiting = hook(event)
    row = only_row(inbox.url)
    assert row["title"] == "Plan: Cache it"
    decide(inbox.url, row, "allow", rule=0)
    given = verdict(waiting.result(30))
    assert (given["updatedInput"], given["updatedPermissions"][0]["mode"]) == (
        event["tool_input"],
        "acceptEdits",
    )


def test_a_stored_alert_opens_and_a_damaged_one_hides_no_other(serve, home):
    (folder := StateFolder(home).server / "alerts").mkdir(parents=True)
    (folder / "message-00000000000000aa.json").write_text(
        '{"version":2,"alert":{"id":"00000000000000aa","kind":"message","title":"Kept","asker":null,'
        '"project":"/work","branch":null,"created":1798600000.5,"expires":1e11,"source":null,'
        '"detail":{"blocks":[{"style":"markdown","text":"Whole"}],"rules":[]}}}'
    )
    (folder / "message-00000000000000bb.json").write_text("{")
    url = serve().url
    assert "Whole" in detail(url, only_row(url, "updates"))["html"]
