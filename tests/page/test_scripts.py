"""How the scripts load, and what happens before they do or when one fails."""

import re

from interview.web import streaming
from playwright.sync_api import expect

from interview.question_types import NAMES, question_class
from interview.rendering import assets
from interview.rendering.assets import STATIC, source
from tests.page.helpers import button, group, held_scripts, multi, number, reload, single, submit, text
from tests.support import Client


def test_a_page_brings_only_what_its_types_need(ask):
    def load(questions):
        html = Client(ask(questions).url).request("GET").body.decode()
        return html, set(re.findall(r'"#js/([^"]+)":"data:', html))

    html, modules = load([text("name"), {"type": "info", "question": "A panel"}])
    assert {name for name in modules if "/" in name and "later/" not in name} == {"questions/text.js"}
    assert ".write-in > textarea {" not in html and "Filter a long list" not in html

    html, _ = load([single("a"), multi("b"), number("c")])
    assert html.count(".write-in > textarea {") == 1 and html.count("Filter a long list") == 1

    # An import that the page doesn't bring would cost a round trip before the first key.
    for name in NAMES:
        _, modules = load([{"type": name, **question_class(name).example}])
        for module in modules:
            script = (STATIC / "js" / module).read_text("utf-8")
            assert set(re.findall(r'^(?:import|export|}).* from "#js/(.+)";$', script, re.M)) <= modules


def test_a_page_needs_no_request_for_its_scripts(ask, visit):
    page = visit(ask([single(f"q{n}") for n in range(10)]).url)
    expect(page.get_by_role("navigation")).to_contain_text("q9")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert not [name for name in fetched if name.startswith("http") and name.endswith(".js")]


def test_a_wide_card_far_down_a_long_form_brings_its_style(ask):
    diagram = {"question": "Right?", "media": {"type": "mermaid", "mermaid": "graph LR; a-->b"}}
    plain = [text(f"q{n}") for n in range(45)]
    for questions, count in ((plain, 0), ([*plain, diagram, diagram], 1), ([diagram, *plain, diagram], 1)):
        html = Client(ask(questions).url).request("GET").body.decode()
        assert (html.count(source("css/wide.css")), html.count("<fieldset")) == (count, len(questions))


def test_input_that_comes_before_the_scripts_counts(ask, visit):
    picked = [single(id, recommended="Red") for id in ("other", "confirmed", "written", "left")]
    handle = ask(
        [*picked, multi("ticks", recommended="Red"), text("why", when={"other": "Blue"}), text("name")]
    )
    page = visit(handle.url)
    with held_scripts(page):
        group(page, "other").get_by_label("Blue").check()
        group(page, "confirmed").get_by_label("Red").click()
        group(page, "written").get_by_label("Write-in").fill("teal")
        group(page, "ticks").get_by_label("Red").uncheck()
        page.get_by_label("Comment on the whole form").fill("Thanks")
        page.get_by_role("textbox", name="Which name?").fill("Ad")
    page.keyboard.type("a 2")
    assert {id: (r["value"], r["how"]) for id, r in submit(page, handle).items()} == {
        "other": ("Blue", "answered"),
        "confirmed": ("Red", "answered"),
        "written": ("teal", "answered"),
        "left": ("Red", "default"),
        "ticks": ([], "answered"),
        "why": (None, "skipped"),
        "name": ("Ada 2", "answered"),
    }
    assert handle.wait().comment == "Thanks"


def test_a_page_that_was_cut_off_says_so_and_a_reload_keeps_its_input(ask, visit, monkeypatch):
    secret = {"id": "key", "type": "secret", "question": "Which key?"}
    handle = ask([text("name"), single("colour", recommended="Red"), single("own"), secret])
    page = visit(handle.url)
    whole = streaming._gathered
    monkeypatch.setattr(streaming, "_gathered", lambda pieces: ["".join(pieces).split('"importmap"')[0]])
    page.reload()
    page.get_by_role("textbox", name="Which name?").fill("Ada")
    for label in ("Green", "Blue", "Green"):
        group(page, "colour").get_by_label(label).check()
    page.locator("[type=password]").fill("hunter2")
    page.reload()
    group(page, "own").get_by_label("Write-in").fill("teal")
    button(page, "Submit").click()
    expect(page.get_by_role("alert")).to_contain_text("hasn't finished loading")
    assert "hunter2" not in page.evaluate("JSON.stringify(sessionStorage)")

    monkeypatch.setattr(streaming, "_gathered", whole)
    reload(page)
    page.get_by_role("textbox", name="Which name?").fill(f"{page.locator('#q0 .typed').input_value()} L")
    reload(page)
    assert [each["value"] for each in submit(page, handle).values()] == ["Ada L", "Green", "teal", None]


def test_a_script_that_fails_stops_no_other_and_its_card_takes_no_answer(ask, visit, monkeypatch):
    handle = ask([number("size"), text("name"), single("colour")])
    page = visit(handle.url)
    throws = "export const blank = {}; export function mount() { throw new Error('broken') }"
    broken = {"questions/number.js": throws, "later/countdown.js": throws, "questions/text.js": "no script"}
    whole = assets._data_url
    monkeypatch.setattr(
        assets,
        "_data_url",
        lambda name: f"data:text/javascript,{broken[name]}" if name in broken else whole(name),
    )
    page.add_init_script(
        "window.errors = []; addEventListener('error', e => (errors.push(e), e.preventDefault()))"
    )
    reload(page)
    assert page.evaluate("errors.length") >= 3
    expect(page.get_by_role("alert")).to_contain_text(["controls didn't load"] * 2)
    expect(page.locator(".answer[inert]")).to_have_count(2)
    page.get_by_label("Blue").check()
    assert submit(page, handle)["colour"]["value"] == "Blue"
