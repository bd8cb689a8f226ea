from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.page.helpers import DEMO, OLDER_CHROMIUM, button, from_menu, group, press, single, submit
from tests.support import picture, until

AS_WRITTEN = "List<T> <div> __init__.py *.py or *.pyi $' {{ x }} C:\\Users\\_x </script> &lt; <img src=x>"
CHART = {"type": "chart", "chart": {"type": "bar", "data": {"labels": ["a"], "datasets": [{"data": [1]}]}}}
DIAGRAM = {"type": "mermaid", "mermaid": "graph LR\n  Shop --> Depot"}


def test_text_about_code_shows_as_written_everywhere(ask, visit):
    option = {
        "label": AS_WRITTEN,
        "description": AS_WRITTEN,
        "content": {"source": AS_WRITTEN, "lang": "html"},
    }
    table = {
        "type": "table",
        "table": {"headers": [AS_WRITTEN], "rows": [[AS_WRITTEN]]},
        "caption": AS_WRITTEN,
    }
    fields = dict.fromkeys(("id", "question", "header", "context", "placeholder"), AS_WRITTEN)
    question = {**fields, "options": [option, "b"], "media": table}
    handle = ask({"title": AS_WRITTEN, "description": AS_WRITTEN, "questions": [question]})
    page = visit(handle.url)
    assert page.locator("body").inner_text().count(AS_WRITTEN) == 11
    expect(page).to_have_title(AS_WRITTEN)
    press(page, "1", "Control+Enter")
    assert handle.wait(30).answers == {AS_WRITTEN: AS_WRITTEN}


def test_a_chip_copies_its_path_and_a_link_opens_outside(ask, visit):
    handle = ask(["See [app.py](file:///repo/my%20app.py#L10) and [docs](https://example.com/a)"])
    page = visit(handle.url, permissions=["clipboard-read", "clipboard-write"])
    button(page, "app.py").click()
    until(lambda: page.evaluate("navigator.clipboard.readText()") == "/repo/my app.py")
    expect(page.get_by_role("link", name="docs")).to_have_attribute("target", "_blank")


def test_media_sit_where_they_are_put_and_an_image_enlarges(ask, visit, tmp_path):
    (tmp_path / "a.png").write_bytes(picture(size=(300, 200)))
    image = {"type": "image", "src": str(tmp_path / "a.png"), "maxHeight": 50}
    page = visit(
        ask([single("a", media=[{**image, "position": p, "alt": p} for p in ("below", "side", "above")])]).url
    )
    box = {name: page.get_by_role("img", name=name).bounding_box() for name in ("above", "side", "below")}
    row = page.locator(".answer").bounding_box()
    assert box["above"]["y"] < row["y"] == box["side"]["y"] < box["below"]["y"]
    assert box["side"]["x"] > row["x"] + row["width"] and box["side"]["height"] == 50
    page.get_by_role("img", name="side").click()
    assert page.get_by_role("dialog").get_by_role("img").bounding_box()["height"] > 200


def test_a_broken_block_shows_its_source_and_spoils_nothing(ask, visit):
    broken = [
        {"type": "chart", "chart": {"type": "hologram", "data": {"datasets": [{"data": [1]}]}}},
        {"type": "mermaid", "mermaid": "graph ??? -->"},
        {"type": "image", "src": "/no/such.png"},
        {"type": "video", "src": "a.mp4"},
    ]
    handle = ask([single("a", media=[*broken, CHART, DIAGRAM])])
    page = visit(handle.url)
    expect(page.locator(".diagram svg")).to_contain_text("Depot")
    expect(page.locator(".broken")).to_contain_text(["hologram", "graph ???", "/no/such.png", "a.mp4"])
    assert page.locator(".chart canvas").evaluate("canvas => Chart.getChart(canvas).data.labels") == ["a"]
    press(page, "ArrowRight")
    page.get_by_label("Red").check()
    assert submit(page, handle)["a"]["value"] == "Red"


SNOOP = """<p id=out></p><script>
const tried = (f) => { try { return String(f()) } catch (e) { return e.name } };
fetch("/").then(() => "fetched", () => "no network").then(net => out.textContent = [net, origin,
  tried(() => parent.location.href), location.href, document.referrer, document.baseURI].join(" "));
</script>"""


def test_html_runs_in_a_sandbox_with_no_network_and_no_token(ask, visit):
    handle = ask([single("a", media={"type": "html", "html": SNOOP})])
    page = visit(handle.url, allow=["Content Security Policy"], color_scheme="dark")
    said = page.frame_locator("iframe").locator("#out")
    expect(said).to_contain_text("no network null SecurityError")
    assert urlsplit(handle.url).path.strip("/") not in said.inner_text()
    expect(said).to_have_css("color", "rgb(0, 0, 0)")


def test_in_a_browser_that_cannot_forbid_hints_they_and_the_scripts_wait_for_a_click(ask, visit):
    sources = {
        "Plain": "<link rel=preconnect href=//example.com><p>Still",
        "Script": "<p>Still<script>document.body.append('Ran')</script>",
        "Handler": "<button onclick='this.remove()'>Go</button>",
        "Nested": "<iframe srcdoc='<p>Inner'></iframe>",
    }
    options = [{"label": name, "media": {"type": "html", "html": html}} for name, html in sources.items()]
    page = visit(
        ask([single("a", options)]).url, allow=["Content Security Policy"], extra_http_headers=OLDER_CHROMIUM
    )
    plain, script, _, nested = (page.locator("iframe").nth(at).content_frame for at in range(4))
    expect(button(page, "Run scripts")).to_have_count(3)
    expect(plain.locator("link")).to_have_attribute("rel", "none")
    expect(script.locator("body")).to_have_text("Still", use_inner_text=True)

    button(page, "Run scripts").first.click()

    expect(script.locator("body")).to_contain_text("Ran", use_inner_text=True)
    expect(nested.frame_locator("iframe").locator("p")).to_have_text("Inner")
    expect(button(page, "Run scripts")).to_have_count(0)
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)


def test_no_key_answers_from_behind_the_viewer_wherever_the_focus_is(ask, visit):
    media = {"type": "html", "html": "<script>document.write('Ran')</script>"}
    questions = [single("a", [{"label": name, "media": media} for name in "AB"]), single("b")]
    page = visit(ask(questions).url, allow=["Content Security Policy"], extra_http_headers=OLDER_CHROMIUM)
    button(page, "Enlarge").first.click()
    viewer = page.get_by_role("dialog")
    button(viewer, "Run scripts").click()
    expect(button(page, "Run scripts")).to_have_count(0)
    press(page, "ArrowRight")
    expect(viewer.get_by_role("heading")).to_have_text("B")

    page.evaluate("document.activeElement.blur()")
    press(page, "ArrowRight", "1", "Escape")
    expect(viewer).to_have_count(0)
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)


def test_html_has_no_webrtc(ask, visit):
    source = (
        "<p id=out></p><script>out.textContent = [typeof RTCPeerConnection, typeof webkitRTCPeerConnection]"
    )
    page = visit(ask([single("a", media={"type": "html", "html": f"{source}</script>"})]).url)
    expect(page.frame_locator("iframe").locator("#out")).to_have_text("undefined,undefined")
    # For a frame within the frame, which that doesn't reach.
    assert page.request.get(page.frames[1].url).headers["connection-allowlist"] == "(response-origin)"


def test_a_plain_page_is_light_and_loads_no_chart_or_diagram_code(ask, visit):
    page = visit(ask([single(f"q{n}") for n in range(10)]).url)
    expect(page.locator("nav a")).to_have_count(10)
    loaded = page.evaluate(
        "performance.getEntries().filter(e => e.decodedBodySize).map(e => [e.name, e.decodedBodySize])"
    )
    assert not [name for name, _ in loaded if "vendor" in name]
    # The browser keeps the static files from one form to the next.
    assert 20_000 < sum(size for name, size in loaded if "/static/" not in name) < 80_000
    assert sum(size for _, size in loaded) < 220_000


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_toggle_redraws_charts_and_diagrams_and_lasts_a_reload(ask, visit):
    page = visit(ask([single("a", media=[CHART, DIAGRAM])]).url, color_scheme="dark")
    node = page.locator(".diagram .node rect").first
    expect(node).to_have_css("fill", "rgb(33, 41, 67)")
    dark = background(page)
    press(page, "Control+Shift+L")
    expect(node).to_have_css("fill", "rgb(237, 241, 254)")
    bar = "canvas => Chart.getChart(canvas).data.datasets[0].backgroundColor"
    assert page.locator(".chart canvas").evaluate(bar) == "#3451c9"
    page.reload()
    assert background(page) != dark
    from_menu(page, "Theme")
    assert background(page) == dark


@pytest.mark.parametrize(("mode", "colour"), [("light", "rgb(1, 2, 3)"), ("dark", "rgb(4, 5, 6)")])
def test_a_custom_theme_is_in_force_before_the_body_is_drawn(ask, visit, tmp_path, mode, colour):
    (tmp_path / "light.css").write_text(":root { --bg-body: #010203 }")
    (tmp_path / "dark.css").write_text(":root { --bg-body: #040506 }")
    paths = {"light_path": tmp_path / "light.css", "dark_path": tmp_path / "dark.css"}
    handle = ask([single("a")], theme={"mode": mode, "name": "tufte", "toggle_hotkey": "alt+t", **paths})
    page = visit(handle.url, color_scheme="dark" if mode == "light" else "light")
    page.add_init_script(
        """new MutationObserver(() => document.body &&
             (window.first ??= getComputedStyle(document.body).backgroundColor))
             .observe(document, {childList: true, subtree: true})"""
    )
    page.reload()
    assert page.evaluate("first") == colour
    press(page, "Alt+t")
    assert background(page) != colour


def test_the_demo_draws_everything_with_no_network(ask, visit):
    page = visit(ask(DEMO).url)
    expect(page.locator(".diagram svg")).to_contain_text("Relay")
    expect(page.locator(".broken")).to_have_count(0)
    expect(group(page, "Apply this change").locator(".added")).to_have_count(2)
    expect(group(page, "relay retry").locator(".marked")).to_have_attribute("data-number", "16")
