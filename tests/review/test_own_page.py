"""A form that is only a review, in the page: git's changes over two rounds, an image, and a prototype."""

import re
import socket
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.helpers import OLDER_CHROMIUM, button, press, reload
from tests.page.test_accessibility import in_every_look
from tests.review.repositories import NUMBERED, WorkTree, asked, give, of_git
from tests.review.support import review
from tests.review.test_page import PHONE, SELECT, fields, number, pictured, write
from tests.rounds.support import arrive
from tests.support import Client, picture

PAGE = """\
<!doctype html>
<link rel="stylesheet" href="/css/site.css">
<h1>Shop</h1>
<ul><li>Tea</li>
<li>Cake
  and more</li></ul>
<button id="add">Add</button> <a href="cart.html">Cart</a>
<img alt="" src="../outside.svg">
<script type="module" src="app.js"></script>
"""
SITE = {
    "index.html": PAGE,
    "cart.html": "<p>Empty",
    "css/site.css": '@import "more.css"; /* ".env" "link.txt" "../../outside.svg" */',
    "css/more.css": "h1 { color: rgb(1, 2, 3) }",
    "app.js": """import { word } from "./word.js";
        localStorage.setItem("n", (await (await fetch("data.json")).json()).n);
        const made = Object.assign(document.createElement("p"), { textContent: word + localStorage.n });
        add.onclick = () => document.body.append(made);
        document.body.dataset.ready = "";""",
    "word.js": 'export const word = "Added ";',
    "data.json": '{"n": 7}',
    "unnamed.txt": "Not named",
    ".env": "KEY=1",
}
REACH_OUT = """async (url) => {
  const until = (name, target, more) => new Promise((resolve, onerror) =>
    Object.assign(target, {[name]: resolve, onerror, ...more}));
  const tries = [
    () => parent.document.title, () => top.location.href, () => document.cookie, () => fetch(url),
    () => import(url), () => new RTCPeerConnection(), () => open(url).name,
    () => until("onload", new Image(), {src: url}),
    () => until("onopen", new WebSocket(url.replace("http", "ws"))),
  ];
  const results = await Promise.allSettled(tries.map(async (each) => each()));
  await Promise.allSettled([(async () => navigator.sendBeacon(url))()]);
  parent.postMessage({selector: "h1", quote: "Nobody pointed"}, "*");
  const known = [location.href, document.referrer, name, ...(location.ancestorOrigins ?? [])];
  return [results.map(({status}) => status), known.join()];
}"""


def file(page, name):
    return page.locator(f".diff-file[data-name='{name}']:visible")


def row(within, text):
    return within.locator(".diff-row:visible").filter(has=within.page.get_by_text(text, exact=True))


def told(handle):
    return [[*x.values()] for x in handle.wait(30).responses[0]["comments"]]


def test_two_rounds_of_gits_changes(ask, visit, tmp_path, monkeypatch):
    tree = WorkTree(
        tmp_path, {"src/a.txt": NUMBERED, "src/same.txt": "1\n", "doc.md": "# Title\n\nOld **words**.\n"}
    )
    first_edit = NUMBERED.replace("line 50\n", "fifty\nextra\n")
    tree.write(
        {
            "src/a.txt": first_edit,
            "src/same.txt": "2\n",
            "doc.md": "# Title\n\nNew **words** here.\n",
            "uv.lock": "pinned\n",
        }
    )
    monkeypatch.chdir(tmp_path)
    first = ask({**of_git(thread="t", required=True), "title": "First"})
    page = visit(first.url)
    assert not re.search(r"Required|0 of 1|Submit", page.locator("body").inner_text(), re.IGNORECASE)
    expect(page.get_by_role("radio")).to_have_count(0)
    press(page, "Space", "Enter", "1", "Control+Enter", "Control+Enter", "Space", "Enter")
    expect(page.get_by_text("pinned")).to_be_hidden()

    a = file(page, "src/a.txt")
    expect(row(a, "line 30")).to_have_count(0)
    button(a, "Show 20 more above").click()
    row(a, "line 30").locator(".new").click()
    write(page, "In context")
    row(a, "fifty").locator(".new").click()
    write(page, "Spell it")
    button(file(page, "src/same.txt"), "Comment on file").click()
    write(page, "Whole")
    file(page, "doc.md").get_by_role("switch", name="Source").click()
    expect(page.locator(".rendered .heading")).to_have_text("1Title")
    page.evaluate(SELECT, ["here", "here"])
    press(page, "c")
    write(page, "Where?")
    for _ in range(2):
        button(a, "Delete").first.click()
    for _ in range(2):
        button(a, "Undo").first.click()
    reload(page)
    expect(fields(page)).to_have_count(4)
    button(page, "Side by side").click()
    for name in ("src/a.txt", "src/same.txt", "uv.lock"):
        file(page, name).get_by_role("checkbox", name="Viewed").click(click_count=1 + (name == "uv.lock"))
    expect(page.locator("#bar")).to_contain_text("3 / 4 viewed · 4 comments")
    assert first.wait(0) is None
    button(page, "Request changes").click()
    assert told(first) == [
        ["c1", "doc.md", "new", [3, 3], "here", "Where?"],
        ["c2", "src/a.txt", "new", [30, 30], "line 30", "In context"],
        ["c3", "src/a.txt", "new", [50, 50], "fifty", "Spell it"],
        ["c4", "src/same.txt", None, "Whole"],
    ]

    tree.write({"src/a.txt": "top\n" + first_edit.replace("fifty\nextra\n", "half\n")})
    second = ask({**of_git(thread="t", replies={"c3": "Used *digits*."}), "title": "Second"})
    arrive(page, "Second")
    since = page.get_by_role("switch", name="Since last round")
    expect(since).to_be_checked()
    expect(button(page, "Side by side")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".removed:visible > code")).to_have_text(["fifty", "extra"])
    expect(file(page, "uv.lock")).to_have_count(0)
    expect(row(a, "line 30")).to_contain_text("In context")
    expect(row(a, "half").locator("em")).to_have_text("digits")
    button(row(a, "half"), "Reply").dblclick()
    write(page, "Thanks")
    row(a, "extra").locator(".old").click()
    write(page, "Put it back")
    row(a, "top").locator(".new").click()
    press(page, "Escape", "j", "c")
    write(page, "By key")
    in_every_look(page)
    since.click()
    expect(fields(a)).to_have_count(3)
    ticks = page.get_by_role("checkbox", name="Viewed").evaluate_all("all => all.map(x => x.checked)")
    assert ticks == [False, False, True, True]
    button(page, "Approve").click()
    assert told(second) == [
        ["c5", "src/a.txt", "old", None, "extra", "Put it back"],
        ["c6", "src/a.txt", "new", [2, 2], "line 1", "By key"],
        ["c7", "src/a.txt", "new", [51, 51], "half", "Thanks", "c3"],
    ]


def test_a_click_that_was_meant_for_the_last_review_gives_no_verdict_on_the_next(ask, visit):
    first = ask({"thread": "t", "questions": [review("One")]})
    page = visit(first.url)
    page.add_init_script("performance.now = () => 0")
    button(page, "Approve").click()
    assert first.wait(30).answers == {"r": "approve"}
    second = ask({"thread": "t", "title": "Second", "questions": [review("Two")]})
    arrive(page, "Second")
    button(page, "Approve").click()
    expect(page.get_by_text("This is the next form")).to_be_visible()
    page.evaluate("() => { performance.now = () => 2000 }")
    button(page, "Request changes").click()
    assert second.wait(30).answers == {"r": "changes"}


def test_later_files_are_drawn_only_once_the_page_has_been_read(ask, visit):
    patch = "".join(f"--- a/{n}\n+++ b/{n}\n@@ -1 +1 @@\n-a\n+b\n" for n in range(40))
    page = visit(ask([review(patch, lang="diff")]).url)
    expect(page.locator(".diff-file:visible")).to_have_count(40)
    page.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()
    drawn = page.locator(".diff-file").evaluate_all("all => all.filter(x => x.offsetHeight).length")
    assert drawn == 30


def test_a_documents_changes_take_comments_on_their_own_lines(ask, visit):
    def plan(source):
        return ask({"thread": "t", "questions": [review(source, file="PLAN.md")]})

    Client(plan("# Plan\n\nOne\n\nTwo\n").url).submit({"r": {"picks": ["Request changes"]}})
    again = plan("# Plan\n\nZero\n\nOne\n\nTwo!\n")
    page = visit(again.url)
    page.locator(".added:visible", has_text="Two!").locator(".new").click()
    write(page, "Loud")
    page.get_by_role("switch", name="Since last round").click()
    expect(page.locator("p.commented:visible")).to_have_text("7Two!")
    button(page, "Approve").click()
    assert told(again) == [["c1", "PLAN.md", [7, 7], "Two!", "Loud"]]


def test_a_mark_on_a_zoomed_image_stays_in_sight_and_needs_no_words(ask, visit, tmp_path):
    question = pictured(tmp_path)
    (tmp_path / "home.png").write_bytes(picture(colour="white", size=(400, 2000)))
    handle = ask([question])
    page = visit(handle.url, **PHONE)
    image = page.get_by_role("application")
    width = image.bounding_box()["width"]
    image.tap(position={"x": width / 4, "y": width / 4})
    expect(fields(page)).to_be_in_viewport()
    expect(page.locator(".spot[data-label]")).to_have_count(1)
    assert page.evaluate("scrollY") == 0
    button(page, "Done").tap()
    button(page, "Zoom in").tap()
    assert image.bounding_box()["width"] == pytest.approx(2 * width, abs=2)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    button(page, "Request changes").tap()
    assert told(handle) == [["c1", "home.png", pytest.approx([100, 100, 0, 0], abs=2), ""]]


@pytest.fixture
def site(tmp_path):
    WorkTree(tmp_path / "site").write(SITE)
    (tmp_path / "outside.svg").write_text("<svg/>")
    (tmp_path / "site" / "css" / "link.txt").symlink_to(tmp_path / "outside.svg")
    media = {"type": "html", "src": str(tmp_path / "site" / "index.html")}
    return [{"id": "r", "type": "review", "question": "Right?", "media": media}]


@pytest.mark.posix
def test_a_prototype_has_its_width_while_its_scripts_wait(ask, visit, site):
    allowed = ["404", "403", "Content Security Policy"]
    page = visit(ask(site).url, allow=allowed, extra_http_headers=OLDER_CHROMIUM)
    expect(button(page, "Run scripts")).to_be_visible()
    stage, comments = (page.locator(each).bounding_box() for each in (".stage", ".spot-comments"))
    assert stage["width"] > 2 * comments["width"] and stage["y"] == comments["y"]


@pytest.mark.posix
def test_a_prototype_works_and_its_elements_take_comments(ask, visit, site):
    handle = ask(site)
    page = visit(handle.url, allow=["404", "403"], viewport={"width": 1000, "height": 720})
    frame = page.frame_locator("iframe")
    expect(page.locator("iframe")).to_have_css("width", "1024px")
    expect(frame.get_by_role("heading")).to_have_css("color", "rgb(1, 2, 3)")
    expect(page.get_by_text("Shown without")).to_contain_text("../outside.svg")
    button(page, "Phone").click()
    expect(page.locator("iframe")).to_have_css("width", "390px")
    expect(frame.locator("body[data-ready]")).to_be_attached()
    frame.get_by_role("button", name="Add").click()

    def point_at(target, text):
        button(page, "Point to comment").click()
        expect(frame.locator("interview-marks[data-pointing]")).to_be_attached()
        target.click()
        write(page, text)

    point_at(frame.get_by_text("Cake"), "Which?")
    point_at(frame.get_by_text("Added 7"), "Made by the script")
    point_at(frame.get_by_role("button", name="Add"), "Bigger")
    expect(frame.get_by_text("Added 7")).to_have_count(1)
    frame.get_by_role("link", name="Cart").click()
    point_at(frame.get_by_text("Empty"), "Say more")
    page.get_by_role("switch", name="Source").click()
    number(page, "<h1>").click()
    write(page, "In the source")
    button(page, "Request changes").click()
    name = site[0]["media"]["src"]
    assert told(handle) == [
        ["c1", name, [3, 3], "<h1>Shop</h1>", "In the source"],
        ["c2", name, "p", None, "Added 7", "Made by the script"],
        ["c3", name.replace("index", "cart"), "p", [1, 1], "Empty", "Say more"],
        ["c4", name, "ul > li:nth-of-type(2)", [5, 6], "Cake and more", "Which?"],
        ["c5", name, "#add", [7, 7], "Add", "Bigger"],
    ]


@pytest.mark.posix
def test_a_prototype_reaches_neither_the_form_nor_the_network_nor_other_files(ask, chromium, site):
    handle = ask(site)
    with socket.create_server(("127.0.0.1", 0)) as other, chromium.new_context() as context:
        page = context.new_page()
        page.goto(handle.url)
        expect(page.frame_locator("iframe").locator("body[data-ready]")).to_be_attached()
        frame = page.frames[1]
        got = frame.evaluate(
            REACH_OUT,
            url := f"http://127.0.0.1:{other.getsockname()[1]}/",
        )
        assert set(got[0]) == {"rejected"} and handle.url.split("/")[-2] not in got[1]
        files = Client(frame.url)
        frame.evaluate("url => { location = url }", url)
        expect(page.frame_locator("iframe").locator("body[data-ready]")).to_have_count(0)
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
        expect(fields(page)).to_have_count(0)
    assert files.request("GET", "css/more.css").status == 200
    for name in (
        "unnamed.txt",
        ".env",
        "css/link.txt",
        "%2e%2e/outside.svg",
        "..%2foutside.svg",
        "../outside.svg",
    ):
        assert files.request("GET", name).status in (403, 404)


@pytest.mark.posix
def test_a_snapshot_has_a_prototypes_styles_and_opens_again_with_its_files(ask, site, monkeypatch):
    monkeypatch.setenv("INTERVIEW_SAVE_ON_SUBMIT", "true")
    Path(site[0]["media"]["src"]).with_name("css").joinpath("site.css").write_text("h1 { color: teal }")
    first = ask(site)
    give(first, comments=[{"id": "a", "element": {"selector": "h1"}, "quote": "Shop", "text": "Rename"}])
    snapshot = first.wait(0).snapshot
    assert re.search(r'srcdoc="[^"]*h1 { color: teal }', Path(snapshot).read_text("utf-8"))
    again = ask(snapshot)
    assert asked(again).media == asked(first).media
    Client(again.url).submit()
    assert again.wait(30).responses[0]["comments"][0]["selector"] == "h1"
