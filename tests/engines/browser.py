"""The system's own Firefox and WebKitGTK, through WebDriver. Playwright can drive only its own builds."""

import os
import shutil
import warnings
from contextlib import suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.engines.install import GECKODRIVER
from tests.support import until

# Where to look for each role. The engine then says which role and name an element has.
CANDIDATES = {
    "button": "button",
    "checkbox": "input",
    "dialog": "dialog",
    "group": "fieldset",
    "link": "a",
    "radio": "input",
    "textbox": "input, textarea",
}
NOTE_FAULTS = """
const note = (text) => { sessionStorage.faults = `${sessionStorage.faults ?? ""}${text}\\n`; };
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
"""
WORDS_BOX = """
const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
for (const [words, scrolls] = arguments; walker.nextNode(); ) {
  const node = walker.currentNode, at = node.data.indexOf(words), range = new Range();
  if (at < 0 || !node.parentElement.checkVisibility()) continue;
  if (scrolls) node.parentElement.scrollIntoView({ block: "center", behavior: "instant" });
  range.setStart(node, at);
  range.setEnd(node, at + words.length);
  return range.getBoundingClientRect().toJSON();
}
"""


def start_firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    assert options.binary_location and GECKODRIVER.exists(), "Run: scripts/check --full"
    options.set_preference("network.dns.disabled", True)  # So that it reaches nothing but 127.0.0.1.
    return webdriver.Firefox(options, webdriver.FirefoxService(str(GECKODRIVER), env=environment))


def start_webkit(environment):
    options, driver = webdriver.WebKitGTKOptions(), shutil.which("WebKitWebDriver")
    assert driver, "Run: scripts/check --full"
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    environment = {**environment, "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with warnings.catch_warnings():  # Selenium's class for it uses what Selenium has deprecated.
        warnings.filterwarnings("ignore", "setting remote_server_addr")
        return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


ENGINES = {"firefox": start_firefox, "webkit": start_webkit}


class Browser:
    """One window, and a person's hands on it."""

    def __init__(self, engine, display, home):
        environment = {"DISPLAY": display, "HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8"}
        self.driver = ENGINES[engine](environment)
        self.driver.maximize_window()

    def visit(self, url):
        self.driver.get(url)
        self.wait_until_ready()

    def reload(self):
        self.driver.refresh()
        self.wait_until_ready()

    def wait_until_ready(self):
        until(lambda: self.select("html[data-connected]:not([data-guarded])"))
        self.driver.execute_script(NOTE_FAULTS)

    def leave(self):
        """Gives what the page's scripts have thrown since it was ready."""
        faults = self.driver.execute_script("return location.host && sessionStorage.faults")
        self.driver.get("about:blank")
        return faults

    def select(self, selector, within=None):
        return (within or self.driver).find_elements(By.CSS_SELECTOR, selector)

    def find_all(self, role, name="", within=None):
        """Those with the role, whose names hold `name`. An exact name comes first."""
        while True:
            with suppress(StaleElementReferenceException):
                candidates = self.select(f"{CANDIDATES[role]}, [role={role}]", within)
                shown = self.driver.execute_script(
                    "return [...arguments].filter((each) => each.checkVisibility())", *candidates
                )
                named = [(each.accessible_name, each) for each in shown]
                named.sort(key=lambda pair: pair[0] != name)
                return [each for its, each in named if name in its and each.aria_role == role]

    def find(self, role, name="", within=None):
        return until(lambda: self.find_all(role, name, within))[0]

    def click(self, role, name="", within=None):
        element = self.find(role, name, within)
        # WebDriver would scroll it only as far as the bar at the bottom.
        self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element
        )
        element.click()

    def shows(self, words):
        until(lambda: words in (self.driver.execute_script("return document.body?.innerText") or ""))

    @property
    def focused(self):
        return self.driver.switch_to.active_element

    def press(self, *keys):
        """Each is a character, or a name of `Keys` with any modifier, as in "CONTROL+ENTER"."""
        for key in keys:
            *held, last = (getattr(Keys, name, name) for name in key.split("+"))
            actions = ActionChains(self.driver)
            for modifier in held:
                actions.key_down(modifier)
            actions.send_keys(last)
            for modifier in held:
                actions.key_up(modifier)
            actions.perform()

    def type(self, text):
        ActionChains(self.driver).send_keys(text).perform()

    def drag_over(self, first, last):
        """Selects with the mouse, from the start of some words to the end of others."""
        start = self.driver.execute_script(WORDS_BOX, first, True)
        end = self.driver.execute_script(WORDS_BOX, last, False)
        actions = ActionChains(self.driver)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(start["left"] + 1, start["top"] + start["height"] / 2).pointer_down()
        mouse.move_to_location(end["right"] - 9, end["top"] + end["height"] / 2)
        mouse.move_to_location(end["right"] - 1, end["top"] + end["height"] / 2).pointer_up()
        actions.perform()
