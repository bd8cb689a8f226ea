"""What the history's page makes of its route's data, which a joined machine may have sent."""

from playwright.sync_api import expect


def test_whatever_a_row_holds_is_only_text_inside_it(inbox, visit):
    deep = "too deep"
    for _ in range(200):
        deep = {"tag": "div", "children": [deep]}
    odd = [
        "<img src=x>",
        {"tag": "script", "children": ["document.title = 'ran'"]},
        {"tag": "button", "look": "primary approval pick", "onclick": "x", "children": ["Allow"]},
        *(None, 7, {"children": 7}, deep),
    ]
    row = {"id": "x", "created": 0, "project": "p", "title": odd, "gist": odd, "origin": [odd], "detail": odd}
    page = visit(inbox.url)
    page.route("**/history?*", lambda route: route.fulfill(json={"total": 1, "found": [row]}))
    page.get_by_role("link", name="History").click()
    page.locator("#history summary").click()
    expect(page.locator(".past")).to_contain_text("<img src=x>document.title = 'ran'Allow7")
    expect(
        page.locator("#history").locator("img, script, button, .primary, .approval, [onclick]")
    ).to_have_count(0)
    expect(page.locator("#history")).not_to_contain_text("too deep")
