"""A review in the page."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.page.helpers import (
    CLIPBOARD,
    button,
    copied,
    from_menu,
    go_down,
    on_disk,
    press,
    reload,
    single,
    submit,
)
from tests.page.test_accessibility import assert_accessible, in_every_look
from tests.review.support import DIFF, PLAN, Repository, assert_found, random_markdown, review
from tests.support import Client, picture, until

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# Drawing without a GPU takes most of a test's time, and goes by the window's area.
SMALL = {"viewport": {"width": 600, "height": 400}}
PANEL = {"type": "info", "question": "So the form is more than a review."}
SHORT_PLAN = PLAN[: PLAN.index("Paragraph 3")]
SEEDS = [
    *((seed, 4) for seed in range(5)),
    *(pytest.param(x, 10, marks=pytest.mark.full) for x in range(5, 10)),
]
"""Each with how many comments are made."""
SELECT = """([first, last]) => {
  document.activeElement.blur();
  const walker = document.createTreeWalker(document.querySelector(".lines"), NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  // Syntax colours may cut a word into several nodes.
  const text = nodes.map((node) => node.data).join("");
  const point = (at, after) => {
    for (const node of nodes) {
      if (at < node.length) return [node, at + after];
      at -= node.length;
    }
  };
  const end = text.indexOf(last) + last.length;
  getSelection().setBaseAndExtent(...point(text.indexOf(first), 0), ...point(end - 1, 1));
}"""


def long_diff(count):
    added = "".join(f"+x{n} = {n}\n" for n in range(1, count + 1))
    return f"{DIFF}--- /dev/null\n+++ b/long.py\n@@ -0,0 +1,{count} @@\n{added}"


def fields(page):
    return page.get_by_role("textbox", name="Comment", exact=True)


def number(page, text, side="new"):
    """The number beside the first line that has this text."""
    return page.locator("[data-at]", has_text=text).first.locator(f".{side}").first


def write(page, text):
    expect(fields(page).and_(page.locator(":focus"))).to_have_value("")
    page.keyboard.insert_text(text)


def places(response):
    return [(x["file"], x.get("side"), *x["lines"], x["quote"], x["text"]) for x in response["comments"]]


def pictured(tmp_path):
    (tmp_path / "home.png").write_bytes(picture(colour="white", size=(2000, 600)))
    return {"id": "p", "type": "review", "question": "Right?", "media": {"src": str(tmp_path / "home.png")}}


def test_a_diff_by_mouse(ask, visit):
    handle = ask([review(long_diff(30)), PANEL])
    page = visit(handle.url)
    expect(page.locator("ins")).to_have_text(["0"])
    number(page, "kept").click()  # Left empty, so it goes.
    number(page, "retries = 5", "old").click()
    write(page, "Was fine")
    number(page, "size = 4").drag_to(number(page, "pool.close()"))
    write(page, "To the end of the hunk")
    number(page, "x1 =").click()
    number(page, "x2 =").click(modifiers=["Shift"])
    write(page, "Two")
    button(page.locator(".review-comment:focus-within"), "Suggest a change").click()
    page.keyboard.type("0")
    button(page, "Side by side").click()
    number(page, "def close():", "old").click()
    write(page, "Left")
    left, right = (page.locator(f".{kind}").first.bounding_box() for kind in ("removed", "added"))
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"] + 1
    button(page.locator(".review-comment:focus-within"), "Delete").click()
    expect(fields(page)).to_have_count(3)
    button(page, "Undo").click()
    page.locator(".context > code:not(.twin)", has_text="kept").dblclick(position={"x": 35, "y": 10})
    button(page, "Add comment").click()
    write(page, "A word")

    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    button(page, "Finish review 5").click()
    expect(page.get_by_role("radio", name="Approve")).to_be_in_viewport()
    page.get_by_role("list", name="Comments").get_by_role("button", name="Was fine").click()
    expect(page.locator(":focus")).to_have_value("Was fine")
    response = submit(page, handle)["r"]
    hunk = "    size = 4\n    retries = 0\n    pause = 1\n    return Pool(size)"
    assert places(response) == [
        ("src/db.py", "new", 13, 16, hunk, "To the end of the hunk"),
        ("src/db.py", "old", 14, 14, "    retries = 5", "Was fine"),
        ("src/db.py", "old", 40, 40, "def close():", "Left"),
        ("new.txt", "new", 1, 1, "kept", "A word"),
        ("long.py", "new", 1, 2, "x1 = 1\nx2 = 2", "Two"),
    ]
    assert (response["value"], response["comments"][-1]["suggestion"]) == (None, "x1 = 1\nx2 = 20")


def test_a_diff_by_keyboard_alone(ask, visit):
    handle = ask([review(long_diff(400), required=True), PANEL])
    page = visit(handle.url)
    press(page, "j", "j", "j", "j", "Shift+J", "c")
    write(page, "Too few")
    press(page, "Control+Enter", "v")
    expect(page.get_by_text("def open_pool")).to_be_hidden()
    press(page, "ArrowDown", "Enter")
    write(page, "Keep")
    press(page, "Escape", "]", "Escape", "Enter")
    expect(page.get_by_role("radio", name="Approve")).to_be_in_viewport()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    press(page, "Control+Enter")
    expect(page.get_by_text("This question needs an answer.", exact=True)).to_be_in_viewport()
    reload(page)
    expect(page.get_by_role("checkbox", name="Viewed").first).to_be_checked()
    press(page, "j", "2", "Control+Enter")
    [response] = handle.wait(30).responses
    assert response["value"] == "changes"
    assert places(response) == [
        ("src/db.py", "new", 14, 15, "    retries = 0\n    pause = 1", "Too few"),
        ("old.txt", "old", 2, 2, "before", "Keep"),
    ]


def test_a_jump_lands_on_its_target_though_the_lines_that_it_passes_wrap(ask, visit):
    added = "@@ -0,0 +1,60 @@\n" + f"+{'word ' * 25}\n" * 60
    diff = "".join(f"--- /dev/null\n+++ b/{name}.txt\n{added}" for name in "abcdefgh")
    page = visit(ask([review(diff), single("colour")]).url, **PHONE)

    def lands_on(target):
        page.evaluate("async () => { for (let n = 0; n < 8; n++) await new Promise(requestAnimationFrame) }")
        expect(target).to_be_in_viewport()

    button(page, "Files").tap()
    page.get_by_role("link", name="c.txt").tap()
    lands_on(page.locator("[data-name='c.txt'] .hunk"))
    button(page, "Finish review").tap()
    lands_on(page.get_by_role("radio", name="Request changes"))
    reload(page)
    press(page, "ArrowRight")  # The first shows what it would pass over.
    lands_on(page.get_by_role("radio", name="Approve"))
    reload(page)
    press(page, "j", "ArrowRight")
    lands_on(page.get_by_role("radio", name="Red"))


def test_a_path_may_break_after_each_folder(ask):
    page = Client(ask([review(DIFF.replace("src/db", "src/<i>/db"))]).url).request("GET").body
    assert b"src/<wbr>&lt;i&gt;/<wbr>db.py" in page


def test_a_files_name_cannot_be_reordered(ask, visit):
    code = review("x = 1\n", file="g\u202e.py", id="code", question="And this?")
    page = visit(ask([review(DIFF.replace("src/db.py", "src/f\u202eyp.txt")), code]).url)
    expect(page.locator(".file-name").first).to_have_text("src/f<U+202E>yp.txt")
    expect(page.get_by_role("link", name="f<U+202E>yp.txt")).to_be_visible()
    expect(page.locator(".file-name").last).to_have_text("g<U+202E>.py")
    number(page, "size = 4").click()
    write(page, "Why?")
    expect(page.locator("bdi.where")).to_contain_text("f<U+202E>yp.txt, line")


def test_a_document_and_an_image_by_touch(ask, visit, tmp_path):
    handle = ask([review(SHORT_PLAN, file="PLAN.md"), pictured(tmp_path)])
    page = visit(handle.url, **PHONE)
    expect(page.locator(".diagram svg")).to_be_visible()
    page.evaluate(SELECT, ["every", "ms"])
    button(page, "Add comment").tap()
    write(page, "Why poll?")
    button(page, "Contents").tap()
    page.get_by_role("link", name="Steps").tap()
    number(page, "Add the table").tap()
    number(page, "先に").tap()
    write(page, "Order?")
    number(page, "Redis").tap()
    write(page, "Measured?")
    image = page.get_by_role("application")
    image.tap()
    write(page, "Middle")
    image.scroll_into_view_if_needed()
    box, devtools = image.bounding_box(), page.context.new_cdp_session(page)
    for kind, x, y in (("Start", 0.1, 0.2), ("Move", 0.2, 0.2), ("Move", 0.3, 0.7), ("End", 0, 0)):
        points = [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}] if x else []
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    write(page, "Box")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    responses = submit(page, handle)
    assert places(responses["r"]) == [
        ("PLAN.md", None, 6, 6, "every 200 ms", "Why poll?"),
        ("PLAN.md", None, 10, 10, "| Redis | yes |", "Measured?"),
        ("PLAN.md", None, 24, 26, "- [x] Add the table\n- [ ] Backfill\n  1. 先に古い行を写す", "Order?"),
    ]
    boxes = [list(each["box"]) for each in responses["p"]["comments"]]
    assert boxes == [pytest.approx([200, 120, 400, 300], abs=8), pytest.approx([1000, 300, 0, 0], abs=8)]


def test_an_image_by_mouse_and_by_keys_and_its_snapshot(ask, visit, tmp_path):
    (tmp_path / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 200"/>')
    logo = {"id": "s", "type": "review", "question": "Logo?", "media": {"src": str(tmp_path / "logo.svg")}}
    handle = ask([pictured(tmp_path), logo, review(DIFF)])
    page = visit(handle.url)
    image, vector = page.get_by_role("application").all()
    expect(image.get_by_role("img")).to_have_js_property("naturalWidth", 2000)
    press(page, "c", "ArrowUp", "Shift+ArrowRight", "Shift+ArrowDown", "Enter")
    write(page, "By keys")
    width = image.bounding_box()["width"]
    image.drag_to(
        image,
        source_position={"x": width / 4, "y": width / 20},
        target_position={"x": width / 10, "y": width / 10},
    )
    write(page, "Dragged")
    vector.click()
    write(page, "Middle")
    number(page, "retries = 0").click()
    write(page, "<b>Too few</b>")
    from_menu(page, "Save")
    expect(page.locator("#notices")).to_contain_text("index.html")
    response, on_logo, _ = submit(page, handle).values()
    assert list(on_logo["comments"][0]["box"]) == pytest.approx([400, 100, 0, 0], abs=2)
    boxes = [list(each["box"]) for each in response["comments"]]
    assert boxes == [pytest.approx([200, 100, 300, 100], abs=4), pytest.approx([1000, 260, 40, 40], abs=4)]
    assert len(response["attachments"]) == 1

    snapshot = handle.wait(0).snapshot
    saved = visit(f"file://{snapshot}")
    expect(saved.locator(".spot")).to_have_count(3)
    assert saved.locator(".spots").last.bounding_box()["width"] > 300
    expect(saved.locator(".given").last).to_contain_text(
        "src/db.py, line 14 (new)\n>     retries = 0\n<b>Too few</b>"
    )
    expect(saved.locator("ins")).to_have_text(["0"])
    expect(fields(visit(ask(snapshot).url))).to_have_count(4)


@pytest.mark.parametrize(("seed", "count"), SEEDS)
def test_each_comment_in_random_markdown_has_its_quote_at_its_lines(ask, visit, seed, count):
    chance = Random(seed)
    text, words = random_markdown(chance)
    handle = ask([review(text, file="doc.md"), PANEL])
    page, wanted = visit(handle.url, **SMALL), {}
    for at in chance.sample(range(len(words)), count):
        first, last = words[at], words[min(at + chance.choice([0, 0, 1, 5]), len(words) - 1)]
        page.evaluate(SELECT, [first, last])
        press(page, "c")
        page.keyboard.insert_text(f"On {first}")
        start, end = text.index(first), text.index(last) + len(last)
        if first != last:  # The quote has both marks of a word whose edge it crosses.
            start = len(text[:start].rstrip("*`~["))
            end += len(re.match(r"[*`~]+|\]\(.*?\)|", text[end:])[0])
        wanted[f"On {first}"] = text[start:end].replace("\r", "")
    shown = page.locator(".lines [data-at]").evaluate_all(
        "all => all.map(block => [block.querySelector('.new').textContent, block.innerText])"
    )
    for line, block in shown:
        word = min((word for word in words if word in block), key=block.index, default="")
        assert word in text.split("\n")[int(line) - 1]
    comments = submit(page, handle)["r"]["comments"]
    assert {comment["text"]: comment["quote"] for comment in comments} == wanted
    for comment in comments:
        assert_found(comment, text)


@pytest.mark.parametrize(("seed", "count"), SEEDS)
def test_each_comment_made_in_a_real_diff_has_its_quote_at_its_file_side_and_lines(
    ask, visit, tmp_path, seed, count
):
    chance = Random(seed)
    repository = Repository(tmp_path, chance)
    handle = ask([review(repository.git("diff", "HEAD~")), PANEL])
    page = visit(handle.url, viewport={"width": 980, "height": 500})
    rows = page.locator(".diff-row:not(.hunk, .no_newline)")
    for turn, at in enumerate(chance.sample(range(rows.count()), count)):
        if turn == count // 2:
            button(page, "Side by side").click()
        cells = rows.nth(at).locator("> :is(.old, .new):not(:empty)")
        cell = cells.nth(chance.randrange(cells.count()))
        cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")  # Clear of the bars.
        cell.click()
        if turn % 2:
            press(page, "Escape", *["Shift+J"] * chance.randint(1, 4), "c")
        page.keyboard.insert_text(f"<{turn}>")
    comments = submit(page, handle)["r"]["comments"]
    assert len(re.findall("<", "".join(comment["text"] for comment in comments))) == count
    for comment in comments:
        repository.assert_found(comment)


@pytest.mark.full
def test_forty_comments_survive_a_reload_a_kill_and_a_second_tab(command, visit, tmp_path, home):
    (tmp_path / "notes.txt").write_text("".join(f"Line {n}\n" for n in range(1, 51)))
    running = command("review", "notes.txt")
    texts = [f"Remark {n}\n二行目" for n in range(40)]
    earlier = [{"id": str(n), "rows": [n, n], "text": text} for n, text in enumerate(texts[:34], 1)]
    Client(running.url).post("change", {"review": {"at": 1, "touched": False, "comments": earlier}})
    page = visit(running.url, **CLIPBOARD, **SMALL)

    def shows(page, count):
        expect(fields(page)).to_have_count(count)
        assert fields(page).evaluate_all("all => all.map(field => field.value)") == texts[:count]

    number(page, "Line 35").click()
    for text in texts[34:38]:
        write(page, text)
        press(page, "Escape", "j", "c")
    reload(page)
    shows(page, 38)
    second = visit(running.url, beside=page)
    shows(second, 38)
    number(second, "Line 39").click()
    write(second, texts[38])
    shows(page, 39)
    page.close()
    until(lambda: len(on_disk(home, running.id)["review"]["comments"]) == 39)
    go_down(home, running, second)
    number(second, "Line 40").click()
    write(second, texts[39])
    raw = copied(second)
    assert all(f"quote: Line {n + 1}\n      text: Remark {n}\n" in raw for n in range(40))
    assert raw.count("二行目") == raw.count("file: notes.txt") == 40
    resumed = command("resume", running.id)
    assert resumed.url == running.url
    second.wait_for_selector("html[data-connected]:not([data-saving])", state="attached")
    second.close()
    fresh = visit(resumed.url, **CLIPBOARD, **SMALL)
    shows(fresh, 40)
    button(fresh, "Request changes").click()
    assert resumed.status == 6
    told, words = resumed.result["text"], copied(fresh)
    assert words[words.index("  Comment 1 ") :] == told[told.index("  Comment 1 ") :]
    comments = resumed.result["responses"][0]["comments"]
    assert [(x["quote"], x["text"]) for x in comments] == [(f"Line {n}", x) for n, x in enumerate(texts, 1)]


def commented_views(ask, visit, tmp_path, **options):
    """A page with a diff in each layout, a document, an image and pictured options, and comments on them."""
    # Just long enough to have the bar and the contents.
    diff = DIFF + "--- a/c.py\n+++ b/c.py\n@@ -1,9 +1,9 @@\n-def f(a):  # 'x' 1\n+def f(b):  # 'y' 1\n"
    diff += " a\n" * 8 + "diff --git a/x b/x\nBinary files a/x and b/x differ\n--- a/y\n+++ b/y\n"
    diff += "@@ -1 +1,9 @@\n-a\n+b\n\\ No newline at end of file\n"
    image = pictured(tmp_path)
    looks = [{"label": "Photo", "media": image["media"]}, {"label": "Mock", "media": {"html": "<p>Mock"}}]
    questions = [
        review(diff),
        review(diff, id="split", question="And so?"),
        review(SHORT_PLAN, file="PLAN.md", id="d", question="Plan?"),
        image,
        {"question": "Which look?", "options": looks, "recommended": "Photo"},
    ]
    handle = ask(questions)
    comments = {
        "r": [{"rows": [8, 8], "suggestion": "retries = 3"}, {"rows": [7, 7], "side": "old"}],
        "split": [{"rows": [8, 8], "columns": [4, 11]}, {"rows": [6, 6], "side": "old"}],
        "d": [{"rows": [at, at]} for at in (10, 18, 25)],
        "p": [{"box": [400, 100, 200, 100], "size": [2000, 600]}],
    }
    entries = {
        id: {"at": 1, "comments": [{"id": f"{id}{n}", "text": "Why?", **x} for n, x in enumerate(some)]}
        for id, some in comments.items()
    }
    Client(handle.url).post("change", entries)
    page = visit(handle.url, **options)
    expect(fields(page)).to_have_count(8)
    page.get_by_role("checkbox", name="Viewed").nth(1).check()
    button(page, "Delete").nth(1).click()
    page.locator(".diagram").scroll_into_view_if_needed()
    expect(page.locator(".diagram svg")).to_be_attached()
    expect(page.locator(".diff-row .k").last).to_be_attached()
    return handle, page


@pytest.mark.full
def test_axe_finds_nothing(ask, visit, tmp_path):
    _, page = commented_views(ask, visit, tmp_path)
    button(page, "Side by side").last.click()
    page.evaluate("scrollTo(0, 0)")
    in_every_look(page)
    button(page, "Enlarge").last.click()
    in_every_look(page)


@pytest.mark.full
def test_axe_finds_nothing_on_a_phone_or_in_a_snapshot(ask, visit, tmp_path):
    handle, page = commented_views(ask, visit, tmp_path, **PHONE)
    page.evaluate(SELECT, ["pause", "pause"])
    expect(button(page, "Add comment")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    in_every_look(page)
    button(page, "Files").first.tap()
    in_every_look(page)
    from_menu(page, "Save")
    expect(page.locator("#notices")).to_contain_text("index.html")
    submit(page, handle)
    saved = visit(f"file://{handle.wait(0).snapshot}")
    for scheme in ("light", "dark"):
        saved.emulate_media(color_scheme=scheme)
        assert_accessible(saved)
