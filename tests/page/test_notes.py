"""What the person says beside an answer, or in its place."""

from playwright.sync_api import expect

from tests.page.helpers import (
    CLIPBOARD,
    button,
    group,
    multi,
    press,
    reload,
    single,
    submit,
    text,
    tool,
    upload,
)


def test_a_note_picks_nothing_stays_in_view_and_leaves_a_default_one(ask, visit):
    handle = ask(
        [
            single("against"),
            single("moved", ["constructor", "__proto__"]),
            single("neither", write_in=False),
            single("deploy", recommended="Red"),
        ]
    )
    page = visit(handle.url)
    press(page, "n", *"no", "Shift+Enter", "!", "Enter")
    expect(group(page, "against").get_by_role("radio", name="Red")).to_be_focused()

    moved = group(page, "moved")
    moved.get_by_label("__proto__").check()
    button(moved, "Add note").click()
    page.keyboard.type("darker")
    moved.get_by_role("radio", name="constructor").check()
    expect(moved.get_by_role("textbox", name="Note on __proto__")).to_have_value("darker")

    press(page, "ArrowRight", "Shift+N", *"none", "Enter", "m", "Enter", *"late")
    deploy = group(page, "deploy")
    deploy.get_by_text("Green").hover()
    button(deploy, "Note").click()
    page.keyboard.type("slow")
    upload(deploy, "plan.txt", b"plan")
    expect(deploy).to_contain_text("1 kB")
    page.get_by_label("Comment on the whole form").fill("Thanks")
    reload(page)
    expect(deploy.get_by_role("textbox", name="Note", exact=True)).to_have_value("late")
    button(deploy, "More").click()
    expect(deploy.locator(".menu").get_by_role("button")).to_have_text(["Add note", "Attach"])
    expect(button(page, "Enough")).to_have_count(0)

    said = {id: (r["value"], r.get("note"), r.get("other_notes")) for id, r in submit(page, handle).items()}
    assert said == {
        "against": (None, None, {"Red": "no\n!"}),
        "moved": ("constructor", None, {"__proto__": "darker"}),
        "neither": (None, "none", None),
        "deploy": ("Red", "late", {"Green": "slow"}),
    }
    assert (handle.wait().responses[3]["how"], handle.wait().comment) == ("default", "Thanks")


def test_the_write_in_has_lines_a_name_and_outlives_another_pick(ask, visit):
    named = {"write_in": "Another colour"}
    handle = ask(
        [single("lines", recommended="Red"), single("named", **named), single("changed"), multi("both")]
    )
    page = visit(handle.url, **CLIPBOARD)
    page.evaluate("navigator.clipboard.writeText('a\\r\\nb')")
    press(page, "4", "Control+v", "Shift+Enter", "c", "ArrowUp", "!", "Enter", "4", "Enter")
    expect(page.get_by_role("radio", name="Another colour")).to_be_checked()
    press(page, "4", "t")
    group(page, "changed").get_by_label("Blue").check()
    press(page, "ArrowRight", "3", "1", "4", "t")
    assert [(r["value"], r["write_in"]) for r in submit(page, handle).values()] == [
        ("a\nb!\nc", "a\nb!\nc"),
        ("Another colour", None),
        ("Blue", "t"),
        (["Red", "Blue", "t"], "t"),
    ]


def test_in_a_round_a_question_can_be_passed_back_and_enough_ends_the_asking(ask, visit):
    questions = [single(id, recommended="Red") for id in ("asked", "left", "back", "after")]
    handle = ask(
        {
            "thread": "billing",
            "from": "codex: billing",
            "questions": [*questions, text("must", required=True)],
        }
    )
    page = visit(handle.url)
    expect(page.get_by_role("banner")).to_contain_text("codex: billing")
    for id in ("asked", "after"):
        tool(group(page, f"Which {id}"), "Ask the agent")
        page.keyboard.type("Cost?")
    for id in ("left", "back", "must"):
        tool(group(page, f"Which {id}"), "You decide")
    reload(page)
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    expect(page.get_by_role("status").first).to_have_text("All answered")
    button(group(page, "back"), "Decide myself").click()
    group(page, "after").get_by_label("Blue").check()
    button(page, "Enough").click()

    outcome = handle.wait(30)
    keys = ("value", "how", "asked_back", "delegated", "note")
    assert outcome.to_dict()["enough"] is True
    assert [tuple(map(response.get, keys)) for response in outcome.responses] == [
        (None, "skipped", "Cost?", None, None),
        (None, "skipped", None, True, None),
        ("Red", "default", None, None, None),
        ("Blue", "answered", None, None, "Cost?"),
        (None, "skipped", None, True, None),
    ]
