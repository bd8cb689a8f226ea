import pytest
from playwright.sync_api import expect

from tests.page.helpers import DEMO, button, group, pass_time, press, single, text, tool, upload
from tests.support import ROOT, picture, until

EXAMPLES = sorted((ROOT / "docs" / "examples").glob("*.json"))
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const {violations} = await axe.run({runOnly: tags, iframes: false, resultTypes: ["violations"]});
  return violations.flatMap(({id, nodes}) => nodes.map(n => `${id}: ${n.target} ${n.failureSummary}`));
}"""


def assert_accessible(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE.read_text("utf-8"))
    violations = page.evaluate(RUN)
    assert not violations, "\n".join(violations)


def run_out(page, handle):
    """Holds the server's clock at zero, with grace enough for any number of checks."""
    clock = pass_time(handle, 0).clock
    clock.grace = 600
    pass_time(handle, clock.remaining())
    return page.get_by_role("dialog").count()


def in_both_schemes(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-scheme", scheme)
        assert_accessible(page)


@pytest.mark.parametrize("theme", ["default", "tufte"])
@pytest.mark.parametrize("example", [DEMO, *EXAMPLES], ids=lambda path: path.stem)
def test_axe_finds_nothing_on_an_example(ask, visit, example, theme):
    page = visit(ask(example, theme={"name": theme}).url)
    expect(page.locator(".diagram pre")).to_have_count(0)
    in_both_schemes(page)


@pytest.mark.parametrize("theme", ["default", "tufte"])
def test_axe_finds_nothing_with_panels_and_dialogs_open(ask, visit, theme):
    ask([text("other")])
    handle = ask([single("colour"), text("name", required=True)], theme={"name": theme})
    # Tall, since axe counts a button that is scrolled half under a bar as too small.
    page = visit(handle.url, viewport={"width": 1280, "height": 1200})
    press(page, "n", "a", "Control+Enter")
    upload(group(page, "colour"), "a.png", picture())
    button(page, "Save").click()
    tool(group(page, "colour"), "Attach")
    for shown in ("Not submitted yet", "Snapshot saved", "1 other interview"):
        expect(page.get_by_text(shown)).to_be_visible()
    in_both_schemes(page)
    for name in ("Keys", "Cancel", "Camera", "a.png"):
        button(page, name).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        in_both_schemes(page)
        page.get_by_role("dialog").locator("[data-do=close]").click()
    page.route("**/active", lambda route: route.fulfill(json={}))
    until(lambda: run_out(page, handle))
    in_both_schemes(page)
    expect(page.get_by_role("dialog", name="Still there?")).to_be_visible()
    page.get_by_role("button", name="Close the form").click()
    expect(page.get_by_role("status").last).to_contain_text("cancelled")
    in_both_schemes(page)


# 640 by 360 is a 1280 by 720 window at 200% zoom.
@pytest.mark.parametrize(("width", "height"), [(320, 600), (640, 360)])
def test_nothing_overflows_and_tab_reaches_the_end_with_nothing_under_a_bar(ask, visit, width, height):
    page = visit(ask(DEMO).url, viewport={"width": width, "height": height})
    expect(page.locator(".diagram svg")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    covered = """() => {
      const focus = document.activeElement, box = focus.getBoundingClientRect();
      const ys = [box.top + 2, (box.top + box.bottom) / 2, box.bottom - 2];
      const seen = ys.some(y => focus.contains(document.elementFromPoint((box.left + box.right) / 2, y)));
      return seen || focus.matches("iframe") ? null : focus.outerHTML.slice(0, 120);
    }"""
    for _ in range(90):
        press(page, "Tab")
        assert page.evaluate(covered) is None
        if page.evaluate("document.activeElement.dataset.do") == "submit":
            break
    expect(button(page, "Submit")).to_be_focused()
