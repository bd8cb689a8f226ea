"""How the scripts load, and what happens before they do or when one fails."""

import re

from playwright.sync_api import expect

from interview.question_types import NAMES, question_class
from interview.rendering.assets import STATIC, source
from tests.page.helpers import multi, number, reload, single, submit, text
from tests.support import Client


def test_a_page_brings_only_what_its_types_need(ask):
    def load(questions):
        html = Client(ask(questions).url).request("GET").body.decode()
        return html, set(re.findall(r'"modulepreload" href="[^"]+?/js/([^"]+)"', html))

    html, modules = load([text("name"), {"type": "info", "question": "A panel"}])
    assert {name for name in modules if name.startswith("questions/")} == {"questions/text.js"}
    assert ".write-in > textarea {" not in html and "Filter a long list" not in html

    html, _ = load([single("a"), multi("b"), number("c")])
    assert html.count(".write-in > textarea {") == 1 and html.count("Filter a long list") == 1

    # An import that the page doesn't bring would cost a round trip before the first key.
    for name in NAMES:
        _, modules = load([{"type": name, **question_class(name).example}])
        for module in modules:
            script = (STATIC / "js" / module).read_text("utf-8")
            assert set(re.findall(r'^(?:import|export|}).* from "#js/(.+)";$', script, re.M)) <= modules


def test_a_second_form_takes_its_scripts_from_the_browsers_cache(ask, visit):
    first = visit(ask([single("first")]).url)
    page = visit(ask([single("second")]).url, beside=first)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.toJSON())")
    assert {each["transferSize"] for each in fetched if each["name"].endswith(".js")} == {0}


def test_a_wide_card_far_down_a_long_form_brings_its_style(ask):
    diagram = {"question": "Right?", "media": {"type": "mermaid", "mermaid": "graph LR; a-->b"}}
    plain = [text(f"q{n}") for n in range(45)]
    for questions, count in ((plain, 0), ([*plain, diagram, diagram], 1), ([diagram, *plain, diagram], 1)):
        html = Client(ask(questions).url).request("GET").body.decode()
        assert (html.count(source("css/wide.css")), html.count("<fieldset")) == (count, len(questions))


def test_a_page_whose_script_never_came_says_so_and_shows_no_form(ask, visit):
    handle = ask([single("colour")])
    page = visit(handle.url, allow=["ERR_FAILED"])
    page.route("**/js/page.js", lambda route: route.abort())
    page.reload()
    expect(page.get_by_text("reload the page")).to_be_visible()
    expect(page.locator(".columns")).to_have_css("opacity", "0")
    page.keyboard.press("1")
    page.unroute("**/js/page.js")
    reload(page)
    expect(page.get_by_text("reload the page")).to_be_hidden()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)


def test_a_script_that_fails_stops_no_other_and_its_card_takes_no_answer(ask, visit):
    handle = ask([number("size"), text("name"), single("colour")])
    page = visit(handle.url)
    throws = "export const blank = {}; export function mount() { throw new Error('broken') }"
    broken = {"questions/number.js": throws, "countdown.js": throws, "questions/text.js": "no script"}
    for name, body in broken.items():
        page.route(
            f"**/js/{name}",
            lambda route, _, body=body: route.fulfill(body=body, content_type="text/javascript"),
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
