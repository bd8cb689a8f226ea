"""A real plan in the browser: all of it shows, fits a phone, and takes comments in both of its views."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from tests.page.helpers import DEMO, button, from_menu, press, single, wait_until_saved
from tests.page.test_accessibility import assert_accessible
from tests.page.test_media import LABEL_SIZE, scrolls_sideways
from tests.rendering.test_blocks import CASES
from tests.review.support import review
from tests.support import picture, until

NARROW = {"width": 320, "height": 640}
SELECT = """(root, [from, to]) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const [start, end] = [from, to].map(text => nodes.find(node => node.data.includes(text)));
  getSelection().setBaseAndExtent(start, start.data.indexOf(from), end, end.data.indexOf(to) + to.length);
}"""
LEFT_OF_ROWS = """line => {
  const range = document.createRange();
  range.selectNodeContents(line);
  const boxes = [...range.getClientRects()].filter(box => box.width);
  const { left } = line.getBoundingClientRect();
  return boxes.filter(box => box.top > boxes[0].bottom + 2).map(box => box.left - left);
}"""


@pytest.fixture
def plan(tmp_path):
    shutil.copy(CASES / "plan.md", tmp_path)
    (tmp_path / "shots").mkdir()
    (tmp_path / "shots" / "page.png").write_bytes(picture(size=(600, 90)))
    return [
        {"id": "r", "type": "review", "question": "Right?", "content": {"file": str(tmp_path / "plan.md")}}
    ]


def width_of(image):
    return image.evaluate("image => image.naturalWidth")


def test_a_plan_shows_whole_on_a_phone(ask, visit, plan):
    page = visit(ask(plan).url, viewport=NARROW)
    expect(page.locator(".diagram svg")).to_have_count(2)
    expect(page.locator(".undrawn pre")).to_have_text(
        "%% The ledger is written twice during the rollout\nAPI --> F[Fraud review by hand]"
    )
    expect(page.locator("math")).to_have_count(3)
    for text in ("$x % and drop the table$", "costs $5 to $10", "Then restart", "Only for staff"):
        expect(page.get_by_text(text).first).to_be_visible()
    until(lambda: width_of(page.locator(".picture img").first) == 600)
    assert not scrolls_sideways(page.locator("html"))
    assert_accessible(page)

    assert button(page, "Cancel").bounding_box()["y"] == button(page, "Approve").bounding_box()["y"]

    root = page.locator(".diagram svg").get_by_text("Refund API").bounding_box()
    assert 0 < root["x"] < root["x"] + root["width"] < 320
    number = page.locator(".sequenceNumber").first
    assert number.evaluate(LABEL_SIZE) >= 11.5
    expect(number).to_have_css("fill", "rgb(255, 255, 255)")
    assert min(page.locator(".line", has_text="queue.put").evaluate(LEFT_OF_ROWS)) > 60

    table = page.locator(".prose .table")
    assert "linear-gradient" in table.evaluate("box => getComputedStyle(box).backgroundImage")
    table.focus()
    press(page, "ArrowRight")
    until(lambda: table.evaluate("box => box.scrollLeft") > 0)
    expect(table).to_be_focused()

    page.get_by_role("switch", name="Source").click()
    expect(page.get_by_text("> [!WARNING]")).to_be_visible()
    assert not scrolls_sideways(page.locator("html"))
    assert_accessible(page)


def test_the_demo_fits_a_phone_and_its_chart_is_lower_there(ask, visit):
    page = visit(ask(DEMO).url, viewport=NARROW)
    expect(page.locator(".diagram svg")).to_be_attached()
    chart = page.locator(".chart").first
    until(lambda: chart.locator("canvas").evaluate("canvas => Boolean(window.Chart?.getChart(canvas))"))
    assert not scrolls_sideways(page.locator("html"))
    assert_accessible(page)
    low = chart.bounding_box()["height"]
    page.set_viewport_size({"width": 1000, "height": 640})
    until(lambda: chart.bounding_box()["height"] > 1.3 * low)


def test_quotes_have_both_marks_and_comments_hold_in_both_views(ask, visit):
    lines = ["# Plan", "", "Drop **the *old* table** at noon, `then rest` well.", "", "---", ""]
    lines.append("Ask R&amp;D and [the owner](https://a.test/x) of $a_i$ again.")
    handle = ask([review("\n".join(lines), lang="md")])
    page = visit(handle.url)
    expect(page.locator("math")).to_be_visible()
    source, fields = (
        page.get_by_role("switch", name="Source"),
        page.locator(".review-comment textarea:visible"),
    )

    def comment(start, end):
        page.locator(".lines .prose").evaluate(SELECT, [start, end])
        press(page, "c")
        page.keyboard.type("x")
        press(page, "Escape")

    for ends in (("able", "noon"), ("well", "."), ("noon", "then"), ("D and", "own"), ("aga", "ain")):
        comment(*ends)
    source.click()
    expect(source).to_be_checked()
    expect(fields).to_have_count(5)
    comment("---", "---")
    comment("*old", "old*")
    source.click()
    expect(page.locator(".lines strong")).to_be_visible()
    expect(fields).to_have_count(7)
    wait_until_saved(page)
    handle.cancel()
    assert [(each["lines"][0], each["quote"]) for each in handle.wait(30).draft[0]["comments"]] == [
        (3, "**the *old* table** at noon"),
        (3, "*old*"),
        (3, "noon, `then rest`"),
        (3, "well."),
        (5, "---"),
        (7, "D and [the owner](https://a.test/x)"),
        (7, "again"),
    ]


def test_a_document_outside_a_review_has_its_source_too(ask, visit):
    page = visit(ask([single("a", content={"source": "**Bold**\n\u200bmove", "lang": "md"})]).url)
    source = page.get_by_role("switch", name="Source")
    source.focus()
    press(page, "Space")
    expect(page.locator(".preview pre")).to_contain_text("**Bold**")
    expect(page.locator(".preview .control")).to_have_attribute("data-code", "U+200B")
    press(page, "Enter")
    expect(page.locator(".preview strong")).to_be_visible()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)


@pytest.fixture
def host():
    """Another origin, which serves a picture at any path and notes the paths."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(picture(size=(40, 40)))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.name = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def test_a_remote_image_is_fetched_only_on_a_click(ask, visit, host, home, plan):
    url = f"http://{host.name}"
    diagrams = [f'graph LR\nA@{{ img: "{url}/diagram" }}', "graph LR\nShop"]
    media = [{"type": "image", "src": f"{url}/media"}, *({"type": "mermaid", "mermaid": x} for x in diagrams)]
    marked = {
        "id": "m",
        "type": "review",
        "question": "?",
        "media": {"type": "image", "src": f"{url}/review"},
    }
    page = visit(ask([single("a", media=media, context=f"![Errors]({url}/markdown)"), marked, *plan]).url)
    expect(page.locator(".media .diagram svg")).to_contain_text("Shop")
    from_menu(page, "Save")
    saved = until(lambda: next(home.glob("snapshots/*/index.html"), None))
    snapshot = visit(saved.as_uri())
    expect(snapshot.get_by_role("link", name=host.name)).to_have_count(3)
    assert width_of(snapshot.locator(".picture img[src]")) == 600
    assert host.asked == []

    for count, path in enumerate(["/markdown", "/media", "/review"], 1):
        button(page, f"Load image from {host.name}").first.click()
        image = page.locator(f'img[src$="{path}"]')
        expect(image).to_be_visible()
        until(lambda image=image: width_of(image) == 40)
        assert host.asked[count - 1 :] == [path]

    shutil.rmtree(plan[0]["content"]["file"].replace("plan.md", "shots"))
    reopened = visit(ask(saved).url)
    until(lambda: width_of(reopened.locator(".picture img[src]")) == 600)
