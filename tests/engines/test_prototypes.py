"""A prototype in Firefox and in WebKit, which each have their own idea of a sandbox's origin."""

import json
import select
import socket
import time
from pathlib import Path

import pytest

from tests.review.test_own_page import REACH_OUT, site  # noqa: F401 (a fixture)
from tests.support import Client, until

pytestmark = pytest.mark.full


def test_a_prototype_gets_its_files_and_takes_a_comment(ask, browser, site):  # noqa: F811
    handle, driver = ask(site), browser.driver
    browser.visit(handle.url)
    browser.click("button", "Run scripts")
    time.sleep(1)  # WebKit's driver loses a frame that loads anew while it is inside.
    browser.click("button", "Point to comment")
    driver.switch_to.frame(browser.select("iframe")[0])
    until(lambda: browser.select("body[data-ready]") and browser.select("[data-pointing]"), 15)
    assert "1, 2, 3" in browser.select("h1")[0].value_of_css_property("color")
    driver.switch_to.default_content()
    browser.press("DOWN", "ENTER")
    until(lambda: browser.focused.accessible_name == "Comment", 15)
    browser.type("Rename")
    browser.click("button", "Approve")
    [comment] = handle.wait(30).responses[0]["comments"]
    assert (comment["selector"], comment["lines"], comment["text"]) == ("h1", [3, 3], "Rename")


def test_a_prototype_reaches_neither_the_form_nor_the_network(ask, browser, site):  # noqa: F811
    with socket.create_server(("127.0.0.1", 0)) as other:
        url = f"http://127.0.0.1:{other.getsockname()[1]}/"
        # As the page's own script, since a driver's may have other rights.
        script = f"document.body.dataset.got = JSON.stringify(await ({REACH_OUT})('{url}'));"
        script += f"document.body.onclick = () => {{ location = '{url}' }};"
        Path(site[0]["media"]["src"]).with_name("app.js").write_text(script)
        handle, driver = ask(site), browser.driver
        Client(handle.url).post("run-scripts")
        browser.visit(handle.url)
        driver.switch_to.frame(browser.select("iframe")[0])
        [body] = until(lambda: browser.select("body[data-got]"), 30)
        results, known = json.loads(body.get_attribute("data-got"))
        driver.execute_script("setTimeout(() => document.body.click())")
        driver.switch_to.default_content()
        assert set(results) == {"rejected"} and handle.url.split("/")[-2] not in known
        browser.click("button", "Approve")
        assert handle.wait(30).responses[0]["comments"] == []
        assert browser.leave().split() == ["frame-src"]  # The form has kept its frame from leaving.
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()


HINTS = """
<link rel=preconnect href=URL><LINK/rel="pre&#99;onnect"href=URL><link href=URL rel="stylesheet preconnect">
<link rel=prefetch href=URL><link rel=modulepreload href=URL><img src=URL><script src=URL></script>
<iframe srcdoc="&lt;link rel=preconnect href=URL>"></iframe><iframe src=URL></iframe><form action=URL></form>
<svg><style><img src=""><link rel=preconnect href=URL></style></svg><a href=URL>Out</a><video src=URL></video>
<script>document.head.innerHTML += "<li" + "nk rel=preconnect href=URL>"</script>
"""
SVG = """<svg xmlns="http://www.w3.org/2000/svg"><link xmlns="http://www.w3.org/1999/xhtml"
rel="preconnect" href="URL"/></svg>"""


def test_no_page_makes_a_connection_by_itself_in_the_form_or_its_snapshot(ask, browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        url = f"http://127.0.0.1:{other.getsockname()[1]}/"
        refresh = '<meta http-equiv="refresh" content="0; url={}">'.format
        pages = {
            "hints.html": f'<img src="hint.svg">{HINTS}',
            "away.html": refresh(url),
            "to-svg.html": f'<img src="hint.svg">{refresh("hint.svg")}',
        }
        for name, text in {**pages, "hint.svg": SVG}.items():
            (tmp_path / name).write_text(text.replace("URL", url))
        media = [{"type": "html", "src": str(tmp_path / name)} for name in pages]
        handle = ask(
            [{"question": "Fine?", "media": [*media, {"type": "html", "html": HINTS.replace("URL", url)}]}]
        )
        browser.driver.get(handle.url)
        browser.find("button", "Run scripts")
        time.sleep(2)
        browser.driver.get(Path(Client(handle.url).post("snapshot").json["path"]).as_uri())
        assert select.select([other], [], [], 2)[0] == []
