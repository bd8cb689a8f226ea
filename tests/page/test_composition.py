"""An input method, through the browser's real events."""

from playwright.sync_api import expect

from tests.page.helpers import group, number, press, single, submit, tool


def compose(page, reading, result):
    """Types a reading, presses the keys that belong to the input method, and commits the result."""
    session = page.context.new_cdp_session(page)
    field = page.locator(":focus").element_handle()
    before = field.input_value()
    for end in range(1, len(reading) + 1):
        session.send(
            "Input.imeSetComposition", {"text": reading[:end], "selectionStart": end, "selectionEnd": end}
        )
        # The server's reply repaints the card, which must not end the composition.
        page.wait_for_selector("html:not([data-saving])", state="attached")
    for key, modifiers in [("ArrowDown", 0), ("Escape", 0), ("Escape", 0), ("Enter", 2), ("Enter", 0)]:
        session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "modifiers": modifiers})
    session.send("Input.insertText", {"text": result})
    # Safari sends the key that commits after the composition has ended.
    session.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    assert field.evaluate("field => [field.value, field === document.activeElement]") == [
        before + result,
        True,
    ]
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_composing_in_the_write_in_the_notes_and_a_number(ask, visit):
    handle = ask([single("place"), number("count")])
    page = visit(handle.url)
    press(page, "n")
    compose(page, "いや", "嫌")
    press(page, "Enter", "4")
    compose(page, "にほ", "日本")
    compose(page, "ご", "語")
    press(page, "Enter")
    compose(page, "１２", "１２")
    tool(group(page, "count"), "Add note")
    compose(page, "やく", "約")
    place, count = submit(page, handle).values()
    assert (place["value"], place["other_notes"]) == ("日本語", {"Red": "嫌"})
    assert (count["value"], count["note"]) == (12, "約")
