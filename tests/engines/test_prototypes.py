"""A prototype in Firefox and in WebKit, which each have their own idea of a sandbox's origin."""

import json
import socket
from pathlib import Path

import pytest

from tests.review.test_own_page import REACH_OUT, site  # noqa: F401 (a fixture)
from tests.support import until

pytestmark = pytest.mark.full


def test_a_prototype_gets_its_files_and_takes_a_comment(ask, browser, site):  # noqa: F811
    handle, driver = ask(site), browser.driver
    browser.visit(handle.url)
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
