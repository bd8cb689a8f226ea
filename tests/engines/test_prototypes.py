"""A prototype in Firefox and in WebKit, which each have their own idea of a sandbox's origin."""

import pytest

from tests.review.test_own_page import site  # noqa: F401 (a fixture)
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
