import re

import pytest
from playwright.sync_api import expect

from interview.rendering.assets import source
from tests.page.helpers import (
    DEMO,
    button,
    from_menu,
    group,
    pass_time,
    press,
    remaining,
    single,
    text,
    tool,
    upload,
)
from tests.support import ROOT, picture, until

EXAMPLES = sorted((ROOT / "docs" / "examples").glob("*.json"))
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
ALL_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
VISUAL_RULES = ["color-contrast", "link-in-text-block", "target-size", "scrollable-region-focusable"]
RUN = """async runOnly => {
  const {violations} = await axe.run({runOnly, iframes: false, resultTypes: ["violations"]});
  return violations.flatMap(({id, nodes}) => nodes.map(n => `${id}: ${n.target} ${n.failureSummary}`));
}"""


def assert_accessible(page, rules=ALL_RULES):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE.read_text("utf-8"))
    violations = page.evaluate(RUN, rules)
    assert not violations, "\n".join(violations)


@pytest.fixture(autouse=True)
def long_grace(monkeypatch):
    """Enough for any number of checks on the dialog at zero."""
    monkeypatch.setattr("interview.runtime.state.GRACE", 600)
    monkeypatch.setattr("interview.server.forms.updates.HEARTBEAT", 1)


def run_out(page, handle):
    """Brings the server's clock to zero."""
    pass_time(handle, remaining(handle))
    return page.get_by_role("dialog").count()


def in_every_look(page):
    """Every rule once, and in the other schemes and themes those that a stylesheet can break."""
    assert_accessible(page)
    for theme, scheme in (("default", "dark"), ("tufte", "light"), ("tufte", "dark")):
        style = page.add_style_tag(content=source("css/tufte.css")) if theme == "tufte" else None
        set_scheme(page, scheme)
        assert_accessible(page, VISUAL_RULES)
        if style:
            style.evaluate("style => style.remove()")
    set_scheme(page, "light")


def set_scheme(page, scheme):
    page.emulate_media(color_scheme=scheme)
    expect(page.locator("html")).to_have_attribute("data-scheme", scheme)


@pytest.mark.parametrize(
    "example",
    [DEMO, *(pytest.param(path, marks=pytest.mark.full) for path in EXAMPLES)],
    ids=lambda path: path.stem,
)
def test_axe_finds_nothing_on_an_example(ask, visit, example):
    page = visit(ask(example).url)
    expect(page.locator(".diagram pre")).to_have_count(0)
    in_every_look(page)


@pytest.mark.full
def test_axe_finds_nothing_with_panels_and_dialogs_open(ask, visit):
    ask([text("other")])
    questions = [single("colour", recommended="Blue"), text("name", required=True), single("left")]
    handle = ask({"thread": "looks", "from": "codex", "questions": questions})
    # Tall, since axe counts a button that is scrolled half under a bar as too small.
    page = visit(handle.url, viewport={"width": 1280, "height": 1600})
    press(page, "n", "a", "Control+Enter")
    upload(group(page, "colour"), "a.png", picture())
    from_menu(page, "Save")
    tool(group(page, "colour"), "Attach")
    tool(group(page, "left"), "You decide")
    tool(group(page, "left"), "Add note")
    page.keyboard.type("Either")
    button(group(page, "left"), "More").click()
    for shown in ("Not submitted yet", "Snapshot saved", "1 other interview"):
        expect(page.get_by_text(shown)).to_be_visible()
    in_every_look(page)
    for name in ("Keys", "Cancel", "Camera", "a.png"):
        if name == "Keys":
            button(page, "Menu").click()
            assert_accessible(page)
        button(page, name).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        in_every_look(page)
        page.get_by_role("dialog").get_by_role("button", name=re.compile("^(Close|Keep answering)")).click()
    page.route("**/active", lambda route: route.fulfill(json={}))
    until(lambda: run_out(page, handle))
    in_every_look(page)
    expect(page.get_by_role("dialog", name="Still there?")).to_be_visible()
    page.get_by_role("button", name="Close the form").click()
    expect(page.get_by_role("status").last).to_contain_text("cancelled")
    in_every_look(page)


# 640 by 360 is a 1280 by 720 window at 200% zoom.
@pytest.mark.parametrize(("width", "height"), [(320, 600), pytest.param(640, 360, marks=pytest.mark.full)])
def test_nothing_overflows_and_tab_reaches_the_end_with_nothing_under_a_bar(ask, visit, width, height):
    page = visit(ask(DEMO).url, viewport={"width": width, "height": height})
    expect(page.locator(".diagram svg")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    action_if_uncovered = """() => {
      const focus = document.activeElement, box = focus.getBoundingClientRect();
      const ys = [box.top + 2, (box.top + box.bottom) / 2, box.bottom - 2];
      const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
      const seen = ys.some(y => focus.contains(document.elementFromPoint(x, y)));
      if (!seen && !focus.matches("iframe")) throw new Error(focus.outerHTML.slice(0, 120));
      return focus.dataset.do;
    }"""
    for _ in range(90):
        press(page, "Tab")
        if page.evaluate(action_if_uncovered) == "submit":
            break
    expect(button(page, "Submit")).to_be_focused()
