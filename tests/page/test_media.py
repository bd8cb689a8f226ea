"""What is shown can be read: sizes, colours and shapes, as the browser has them."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.page.helpers import button, from_menu, group, press, single, submit
from tests.page.test_accessibility import assert_accessible
from tests.rendering.test_blocks import CASES
from tests.support import ROOT, picture, until

DESIGN = ROOT / "docs" / "examples" / "design-review.json"
PHONE = {"width": 375, "height": 700}
DESKTOP = {"width": 1440, "height": 900}
WHITE = (255, 255, 255)
LABEL_SIZE = """label => parseFloat(getComputedStyle(label).fontSize)
  * label.closest("svg").getScreenCTM().a"""


def pixel(element, x, y):
    return Image.open(io.BytesIO(element.screenshot())).convert("RGB").getpixel((x, y))


def boxes(elements):
    return [element.bounding_box() for element in elements.all()]


def scrolls_sideways(element):
    return element.evaluate("box => box.scrollWidth > box.clientWidth")


def test_the_design_review_can_be_read_on_a_phone_in_the_dark(ask, visit):
    page = visit(ask(DESIGN).url, color_scheme="dark", viewport=PHONE)
    label = page.locator(".diagram svg").get_by_text("Fraud score")
    assert label.evaluate(LABEL_SIZE) >= 11
    assert scrolls_sideways(page.locator(".diagram")) and not scrolls_sideways(page.locator("html"))

    assert pixel(page.get_by_role("img", name="The logo"), 4, 30) == WHITE
    assert pixel(page.locator("iframe").nth(2), 4, 30) == WHITE
    expect(page.locator("iframe").nth(1).content_frame.locator("h2")).to_have_css("color", "rgb(0, 0, 0)")

    bars, pie = page.locator(".chart canvas").all()
    assert bars.evaluate("canvas => Chart.getChart(canvas).scales.x.ticks.length") == 14
    slices = "canvas => Chart.getChart(canvas).getDatasetMeta(0).data.map(s => s.options.backgroundColor)"
    assert len(set(pie.evaluate(slices))) == 8

    assert page.get_by_role("columnheader", name="お届け日数").bounding_box()["height"] < 40
    assert page.get_by_role("cell", name="冷蔵と冷凍").bounding_box()["width"] > 150
    assert scrolls_sideways(page.locator(".table"))

    label.click()
    viewer = page.get_by_role("dialog")
    large = viewer.get_by_text("Fraud score")
    first = large.evaluate(LABEL_SIZE)
    assert first > label.evaluate(LABEL_SIZE)
    assert viewer.locator(".node rect").first.evaluate("n => getComputedStyle(n).fill") == "rgb(33, 41, 67)"
    button(viewer, "Zoom in").click()
    assert large.evaluate(LABEL_SIZE) == pytest.approx(first * 1.5, rel=0.01)
    before, stage = large.bounding_box(), viewer.locator(".stage").bounding_box()
    middle = stage["y"] + stage["height"] / 2
    page.mouse.move(300, middle)
    page.mouse.down()
    page.mouse.move(100, middle)
    page.mouse.up()
    assert large.bounding_box()["x"] == pytest.approx(before["x"] - 200, abs=1)
    press(page, "0")
    assert not scrolls_sideways(viewer.locator(".stage"))
    fitted, touch = large.evaluate(LABEL_SIZE), page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 80)):
        fingers = [{"id": n, "x": 180 + side * apart, "y": middle} for n, side in enumerate((-1, 1))]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    until(lambda: large.evaluate(LABEL_SIZE) == pytest.approx(fitted * 4, rel=0.05))


def test_what_has_colours_of_its_own_gets_a_light_backing(ask, visit):
    line = {"type": "line", "data": {"labels": ["a"], "datasets": [{"data": [1], "borderColor": "#000"}]}}
    media = [
        {"type": "chart", "chart": line},
        {"type": "mermaid", "mermaid": 'pie\n"Cats": 1\n"Dogs": 2'},
        {"type": "mermaid", "mermaid": "graph LR\nShop\nstyle Shop fill:#ffd"},
    ]
    page = visit(
        ask([single("a", media=media, context="```mermaid\ngraph LR\nDepot\n```")]).url, color_scheme="dark"
    )
    expect(page.locator(".diagram svg")).to_contain_text(["Depot", "Cats", "Shop"])
    expect(page.locator(".context .node rect").first).to_have_css("fill", "rgb(33, 41, 67)")
    for block in page.locator(".media > :is(.chart, .diagram)").all():
        expect(block).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_list_of_bars_grows_to_name_each_and_obeys_a_larger_height(ask, visit):
    def bars(count, **fields):
        data = {"labels": [f"src/file{n}.py" for n in range(count)], "datasets": [{"data": [1] * count}]}
        return {
            "type": "chart",
            "chart": {"type": "bar", "data": data, "options": {"indexAxis": "y"}},
            **fields,
        }

    page = visit(ask([single("a", media=[bars(30), bars(14, maxHeight=600), bars(14, maxHeight=100)])]).url)
    rows = "all => all.map(c => window.Chart?.getChart(c)).map(c => c && [c.scales.y.ticks.length, c.height])"
    until(lambda: all(page.locator(".chart canvas").evaluate_all(rows)))
    (many, tall), given, (few, least) = page.locator(".chart canvas").evaluate_all(rows)
    assert (many, given, few) == (30, [14, 600], 14)
    assert tall > 30 * 16 and least > 14 * 16
    assert not page.locator(".chart canvas").last.evaluate("c => Chart.getChart(c).legend.options.display")
    assert page.locator(".chart").last.bounding_box()["height"] == 100


def test_mockups_are_cards_across_the_window_and_flip_when_enlarged(ask, visit):
    look = "Which look should the pricing card have?"
    names = ["Plain", "Wide", "Tall", "Full"]
    html = [
        "<p>Plain",
        "<p style='width: 900px'>Wide",
        "<p style='height: 900px'>Tall",
        "<p style='height: 100vh'>Full",
    ]
    options = [{"label": n, "media": {"type": "html", "html": h}} for n, h in zip(names, html, strict=True)]
    handle = ask([single("a", options, question=look)])
    page = visit(handle.url, viewport=DESKTOP)
    frames = group(page, look).locator("iframe")
    until(lambda: frames.nth(2).bounding_box()["height"] > 900)
    until(lambda: not scrolls_sideways(frames.nth(1).content_frame.locator("html")))
    cards = boxes(frames)
    assert len({card["y"] for card in cards}) == 1
    assert cards[3]["x"] + cards[3]["width"] - cards[0]["x"] > 1200
    assert cards[1]["width"] == pytest.approx(cards[0]["width"], abs=2)

    button(page, "Enlarge").first.click()
    viewer = page.get_by_role("dialog")
    assert_accessible(page)
    press(page, "ArrowLeft")
    expect(viewer.get_by_role("heading")).to_have_text("Full")
    press(page, "ArrowRight", "ArrowRight", "3")
    viewer.locator("iframe").content_frame.get_by_text("Wide").click()
    expect(page.get_by_role("radio", checked=True, include_hidden=True)).to_have_count(0)
    press(page, "ArrowRight")  # With the focus inside the frame.
    expect(viewer.get_by_role("heading")).to_have_text("Tall")
    button(viewer, "Pick this").click()
    assert frames.nth(3).bounding_box()["height"] < 500
    expect(page.get_by_role("radio", name="Tall")).to_be_checked()
    page.locator(".option").first.click(position={"x": 50, "y": 600})  # The card's empty space.
    assert submit(page, handle)["a"]["value"] == "Plain"


def test_pictures_are_cards_in_the_page_and_in_a_snapshot(ask, visit, tmp_path, home):
    options = []
    for colour in ("red", "blue"):
        (tmp_path / f"{colour}.png").write_bytes(picture(colour=colour, size=(200, 100)))
        options.append({"label": colour, "media": {"type": "image", "src": str(tmp_path / f"{colour}.png")}})
    page = visit(ask([single("a", options)]).url)
    from_menu(page, "Save")
    saved = until(lambda: next(home.glob("snapshots/*/index.html"), None))
    snapshot = visit(saved.as_uri(), color_scheme="dark")
    expect(snapshot.locator("body")).to_have_css("background-color", "rgb(17, 19, 24)")
    for shown in (page, snapshot):
        red, blue = shown.get_by_role("img", name="Image").all()
        assert red.bounding_box()["y"] == blue.bounding_box()["y"]
        assert (pixel(red, 50, 50), pixel(blue, 50, 50)) == ((255, 0, 0), (0, 0, 255))


RIGHT_EDGES = """pre => [...pre.querySelectorAll(".line")].map(line => {
  const range = document.createRange();
  range.selectNodeContents(line);
  return range.getBoundingClientRect().right;
})"""


def test_drawings_keep_their_shape_and_long_code_scrolls_with_the_page(ask, visit):
    (boxed,) = json.loads((CASES / "cjk-box.json").read_bytes())["questions"]
    wide = "\n".join([f"+{'-' * 98}+", f"| 次へ → e\u0301{' ' * 89}|", f"+{'-' * 98}+"])
    diff = {"lang": "diff", "source": "@@ -1 +1,1200 @@\n--- keep this\n" + "+added\n" * 1200}
    questions = [boxed, single("b", context=wide), single("c", content=diff)]
    page = visit(ask(questions).url, viewport=PHONE, locale="ja")
    cjk, long, changes = page.locator("pre").all()
    for drawing in (cjk, long):
        edges = drawing.evaluate(RIGHT_EDGES)
        assert max(edges) - min(edges) < 1
    assert long.bounding_box()["height"] < 90 and scrolls_sideways(long)
    assert changes.bounding_box()["height"] > 1200 * 15
    expect(changes.get_by_text("--- keep this")).to_have_css("color", "rgb(184, 37, 37)")


def test_a_long_question_has_one_bold_line(ask, visit):
    page = visit(ask(CASES / "long-question.json").url)
    heading = "Step 2: keep the nightly export, or stream the rows?"
    question = page.get_by_role("group", name=heading, exact=True)
    expect(question.get_by_text("Where we are")).to_have_css("font-weight", "400")
    expect(question).to_have_accessible_description(re.compile("^Where we are"))


def test_side_images_share_one_column_and_descriptions_are_formatted(ask, visit, tmp_path):
    (tmp_path / "a.png").write_bytes(picture(size=(200, 100)))
    side = {"type": "image", "src": str(tmp_path / "a.png"), "position": "side"}
    options = [{"label": "a", "description": "**Fast**, see [docs](https://example.com)"}, "b"]
    page = visit(ask([single("a", options, media=[side] * 3)]).url)
    images, answer = boxes(page.locator(".media img")), page.locator(".answer").bounding_box()
    assert len({image["x"] for image in images}) == 1 and images[0]["x"] > answer["x"] + answer["width"]
    expect(page.locator(".description strong")).to_have_text("Fast")
    expect(page.get_by_role("link", name="docs")).to_be_visible()
    page.set_viewport_size(PHONE)
    assert boxes(page.locator(".media img"))[-1]["y"] < page.locator(".answer").bounding_box()["y"]
