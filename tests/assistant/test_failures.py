"""Whatever a model does, the person is told in place, can try again, and loses nothing."""

import threading

import pytest
from playwright.sync_api import expect

from interview.assistant import replies
from interview.assistant.relay import Relay
from interview.client import asking
from interview.forms.loading import load
from interview.system import settings
from tests.assistant.forms import KEY, MORE, QUESTIONS, REVIEW, button, call, card, open_panel, option, submit
from tests.assistant.scripted import DROP, END, HANG, Refuse, Stream
from tests.support import Client, until

FAILURES = [
    (Refuse(401, f"Incorrect API key: {KEY}"), "API key is missing or was refused. OPENAI_API_KEY"),
    (Refuse(403, f"Not in your region, {KEY}"), "couldn't answer. Not in your region, …"),
    (Refuse(429, "Slow down"), "rate limit"),
    (Refuse(500, f"Broken <b>for</b> {KEY}"), "couldn't answer. Broken <b>for</b> …"),
    (Stream(['{"options": ["Duck'], DROP), "cut off"),
    (Stream(['{"options": ["Duck'], END), "cut off"),
    (Stream(['{"options": ["Duck'], "length"), "cut off"),
    (Stream([" \n"]), "empty"),
]
PROSE = ("You could try DuckDB [1], or MariaDB.", "no list of options")


@pytest.mark.parametrize(
    ("start", "failures", "reply", "success"),
    [
        ("Generate more", [*FAILURES, PROSE, ('["sqlite"]', "only repeated")], MORE, "For analytics"),
        ("Review options", [*FAILURES, PROSE], REVIEW, "Proposed changes"),
        ("Explain this", FAILURES, "It is small.", "It is small."),
    ],
    ids=["more", "review", "ask"],
)
def test_each_failure_has_a_message_and_a_retry(
    begin, provider, visit, monkeypatch, start, failures, reply, success
):
    handle = begin()
    page = visit(handle.url)
    card(page).get_by_role("textbox", name="Write-in").fill("Mine")
    option(page, "SQLite").check()
    open_panel(page, "SQLite")
    for at, (failure, message) in enumerate(failures):
        provider.will(failure)
        button(card(page), "Try again" if at else start).click()
        until(lambda: not provider.replies)
        expect(card(page).get_by_role("alert")).to_contain_text(message)
        assert KEY not in page.content()

    last_sign = threading.Event()
    provider.will(Stream([last_sign, ""], HANG))
    button(card(page), "Try again").click()
    until(lambda: not provider.replies)
    with monkeypatch.context() as shortened:
        shortened.setattr(replies, "SILENCE_TIMEOUT", 0.05)
        last_sign.set()
        expect(card(page).get_by_role("alert")).to_contain_text("didn't answer in time")
    until(provider.calls[-1].hung_up.is_set)
    assert call(handle.url, "thread", label="SQLite") == {"turns": []}
    expect(card(page).get_by_role("radio")).to_have_count(4)

    provider.will(reply)
    button(card(page), "Try again").click()
    expect(card(page)).to_contain_text(success)
    expect(card(page).get_by_role("alert")).to_have_count(0)
    response = submit(page, handle)[0]["db"]
    assert (response["value"], response["write_in"]) == ("SQLite", "Mine")


def test_html_from_the_model_stays_text(begin, provider, visit):
    html = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
    page = visit(begin().url)
    provider.will(
        {"options": [{"label": html, "description": html}]},
        {"question": html, "options": [{"label": f"2{html}", "description": html}]},
        f"{html} ![x](http://127.0.0.1/x.png) [go](javascript:document.title=1)",
    )
    button(card(page), "Generate more").click()
    expect(option(page, html)).to_be_visible()
    button(card(page), "Review options").click()
    expect(page.get_by_role("group", name="Proposed changes")).to_contain_text(f"2{html}")
    panel = open_panel(page, html)
    button(panel, "Explain this").click()
    expect(panel).to_contain_text("[go](javascript:")
    expect(card(page).locator("img[src], [onerror], script, [href^=javascript]")).to_have_count(0)
    assert "Storage" in page.title()


def test_a_caller_that_goes_in_the_middle_of_a_reply_fails_the_call():
    class Leaving(Relay):
        names = ("host/model",)

        def send(self, message):
            threading.Thread(target=session.leave).start()

    session = asking.ask(load(QUESTIONS), settings.load(), asking.Options(quiet=True, relay=Leaving()))
    result = call(session.status.url, "more")
    assert result == {"error": "The model couldn't answer.", "detail": "The agent's process has ended."}
    assert "isn't there just now" in call(session.status.url, "more")["error"]


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("more", {"id": "why"}),
        ("more", {"id": "unknown"}),
        ("accept", {"id": "db"}),
        ("undo", {"id": "db"}),
        ("ask", {"id": "db", "label": "Unknown", "text": "Why?"}),
        ("ask", {"id": "db", "label": "SQLite", "text": " "}),
    ],
)
def test_a_request_that_does_not_fit_is_refused(begin, provider, action, fields):
    reply = Client(begin().url).request("POST", f"assistant/{action}", {"page": "test", **fields})
    assert (reply.status, provider.calls) == (422, [])


def test_only_a_model_on_offer_is_called(begin, provider):
    assert "no longer on offer" in call(begin().url, "more", model="openai/dear")["error"]
    assert provider.calls == []
