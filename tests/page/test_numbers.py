from playwright.sync_api import expect

from tests.number_cases import CASES, QUESTIONS
from tests.page.helpers import button, group, number, press, reload, submit, text
from tests.page.test_accessibility import assert_accessible


def test_what_is_typed_stays_and_the_servers_parser_reads_it(ask, visit):
    typed = {"comma": "1,5", "grouped": "1.000,5", "minus": "−5", "doubtful": "1,500", "half": "5e"}
    handle = ask([*(number(id, default=10) for id in typed), text("why", when={"comma": 1.5})])
    page = visit(handle.url)
    fields = {id: group(page, id).get_by_role("spinbutton") for id in typed}
    for value in typed.values():
        page.keyboard.type(value)
        press(page, "Enter")
    expect(group(page, "comma")).to_contain_text("Read as 1.5")
    expect(group(page, "why")).to_be_visible()
    expect(group(page, "doubtful").get_by_role("alert")).to_contain_text("could be 1500 or 1.5")
    expect(page.get_by_role("status").first).to_have_text("3 unanswered")

    reload(page)
    fields["minus"].click()
    page.mouse.wheel(0, 100)
    assert {id: field.input_value() for id, field in fields.items()} == typed
    button(page, "Submit").click()
    expect(page.get_by_role("link", name="Enter a number")).to_be_visible()
    fields["half"].press("ArrowUp")
    expect(fields["half"]).to_have_value("5e")
    fields["half"].fill("5")
    fields["half"].press("ArrowUp")
    fields["doubtful"].fill("1 500")
    submit(page, handle)
    expected = {"comma": 1.5, "grouped": 1000.5, "minus": -5, "doubtful": 1500, "half": 6, "why": None}
    assert handle.wait().answers == expected


def test_a_digit_records_no_other_number_than_the_one_typed(ask, visit):
    handle = ask(QUESTIONS)
    page = visit(handle.url, viewport={"width": 600, "height": 500})
    session = page.context.new_cdp_session(page)
    for at, (_, keys, _) in enumerate(CASES):
        page.locator(f"#q{at} .answer :is(input, li)").first.focus()
        for key in keys:  # With times of their own, since a pause would part two numbers.
            for kind in ("keyDown", "keyUp"):
                session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "timestamp": 2e9 + at * 9})
    expect(page.get_by_text("No option is 3.")).to_be_attached()
    assert [response["value"] for response in submit(page, handle).values()] == [case[2] for case in CASES]


def test_a_date_is_typed_freely_or_picked_and_a_doubtful_one_is_refused(ask, visit):
    handle = ask([text("start", format="date"), text("end", format="date")])
    page = visit(handle.url)
    page.keyboard.type("3/4/2030\n")
    expect(page.get_by_text("could be 2030-03-04 or 2030-04-03")).to_be_visible()
    page.get_by_role("textbox", name="Which start?").fill("3 apr 2030")
    expect(page.get_by_text("Wednesday, April 3, 2030")).to_be_visible()
    page.locator("[type=date]").last.fill("2031-01-02")
    assert_accessible(page)
    submit(page, handle)
    assert handle.wait().answers == {"start": "2030-04-03", "end": "2031-01-02"}
