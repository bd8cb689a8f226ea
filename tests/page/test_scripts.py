"""How the scripts load, and what happens before they do or when one fails."""

import re

from playwright.sync_api import expect

from interview.rendering.assets import STATIC
from tests.page.helpers import group, held_scripts, multi, number, reload, single, submit, text
from tests.support import Client


def test_a_page_brings_only_what_its_types_need_and_names_it_all_at_once(ask):
    def load(questions):
        html = Client(ask(questions).url).request("GET").body.decode()
        return html, set(re.findall(r'modulepreload" href="static/js/(.+?)"', html))

    html, modules = load([text("name"), {"type": "info", "question": "A panel"}])
    assert {name for name in modules if "/" in name} == {"questions/text.js"}
    assert ".write-in > textarea {" not in html and "Filter a long list" not in html

    html, modules = load([single("a"), multi("b"), number("c")])
    assert html.count(".write-in > textarea {") == 1 and html.count("Filter a long list") == 1
    # An import that the head doesn't list would cost a round trip more before the first key.
    for name in modules:
        script = STATIC / "js" / name
        for imported in re.findall(r'^(?:import|export|}).* from "(.+)";$', script.read_text("utf-8"), re.M):
            assert (script.parent / imported).resolve().relative_to(
                STATIC.resolve() / "js"
            ).as_posix() in modules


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


def test_a_script_that_fails_stops_no_other_and_its_card_takes_no_answer(ask, visit):
    handle = ask([number("size"), text("name"), single("colour")])
    page = visit(handle.url)
    broken = "export const blank = {}; export function mount() { throw new Error('broken') }"
    for name in ("questions/number", "later/countdown"):
        page.route(
            f"**/js/{name}.js", lambda route: route.fulfill(body=broken, content_type="text/javascript")
        )
    page.route("**/js/questions/text.js", lambda route: route.abort("connectionrefused"))
    page.add_init_script(
        "window.errors = []; addEventListener('error', e => (errors.push(e), e.preventDefault()))"
    )
    reload(page)
    assert page.evaluate("errors.length") >= 3
    expect(page.get_by_role("alert")).to_contain_text(["controls didn't load"] * 2)
    expect(page.locator(".answer[inert]")).to_have_count(2)
    page.get_by_label("Blue").check()
    assert submit(page, handle)["colour"]["value"] == "Blue"
