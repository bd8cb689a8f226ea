"""Finding things in the page as a person does."""

import json

from playwright.sync_api import expect

from interview.server import dispatcher
from tests.support import ROOT, Client, stop_server

REVIEW = ROOT / "docs" / "examples" / "architecture-review.json"
DEMO = ROOT / "interview" / "demo" / "questions.json"
OLDER_CHROMIUM = {"sec-ch-ua": '"Chromium";v="151"'}
"""The headers of a browser in which a frame's scripts wait for a click."""
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}

IS_SHOWN = """() => {
  const card = document.querySelector(".card");
  return card?.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}"""


def single(id, options=("Red", "Green", "Blue"), **fields):
    return {"id": id, "type": "single", "question": f"Which {id}?", "options": list(options), **fields}


def multi(id, **fields):
    return single(id, **{"type": "multi", **fields})


def text(id, **fields):
    return {"id": id, "type": "text", "question": f"Which {id}?", **fields}


def number(id, **fields):
    return text(id, type="number", **fields)


def group(page, name):
    return page.get_by_role("group", name=name)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def wait_until_ready(page):
    page.wait_for_selector("html[data-connected]:not([data-guarded])", state="attached")


def open_slowly(page, url):
    """On a slow CPU and link. Returns at the first frame that shows the form, with the DevTools session."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    link = {"offline": False, "latency": 40, "downloadThroughput": 500_000, "uploadThroughput": 100_000}
    session.send("Network.emulateNetworkConditions", link)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(url, wait_until="commit")
    page.wait_for_function(IS_SHOWN)
    return session


def reload(page):
    page.reload()
    wait_until_ready(page)


def copied(page):
    """What "Copy answers" gives."""
    button(page, "Copy answers").click()
    expect(page.locator("#copied")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def go_down(home, running, page):
    """Ends a command and then its server, so that nobody starts that again."""
    running.kill()
    stop_server(home)
    page.wait_for_selector("html:not([data-connected])", state="attached")


def wait_until_saved(page):
    page.wait_for_selector("html[data-connected]:not([data-saving])", state="attached")


def upload(question, name, data):
    question.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})


def tool(question, name):
    """Uses one of the tools behind a card's More button."""
    button(question, "More").click()
    button(question.locator(".menu"), name).click()


def from_menu(page, name):
    """Uses one of the header's tools."""
    button(page, "Menu").click()
    button(page, name).click()


def submit(page, handle, *, empty=False):
    """Submits, and returns the responses by id. An `empty` form takes a second click."""
    button(page, "Submit").click()
    if empty:
        expect(page.get_by_role("alert").filter(has_text="Nothing is answered")).to_be_visible()
        button(page, "Submit").click()
    outcome = handle.wait(30)
    assert outcome is not None and outcome.status == "completed"
    return {response["id"]: response for response in outcome.responses}


def on_disk(home, id):
    """The entries that the server has written, by question id."""
    stored = (json.loads(path.read_bytes()) for path in (home / "interviews" / id / "draft").glob("*.json"))
    return {item["id"]: item["item"].get("entry", {}) for item in stored}


def pass_time(handle, seconds):
    """Moves the clock on, and has the server look at it."""
    dispatcher.now.ahead += seconds
    Client(handle.url).post("claim")


def remaining(handle):
    """The seconds until the server's deadline."""
    return Client(handle.url).status["state"]["remaining"]
