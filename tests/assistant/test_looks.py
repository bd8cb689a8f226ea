"""The panels are accessible in every theme, and fit a narrow window."""

import pytest
from playwright.sync_api import expect

from tests.assistant.forms import MORE, REVIEW, button, card, open_panel, option
from tests.assistant.scripted import Refuse
from tests.support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async () => {
  const values = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const options = { runOnly: { type: "tag", values }, resultTypes: ["violations"] };
  const { violations } = await axe.run("#q0", options);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


@pytest.mark.parametrize("theme", ["default", "tufte"])
@pytest.mark.full
def test_open_panels_pass_axe_and_fit(begin, provider, visit, theme):
    page = visit(begin(theme={"name": theme}).url, viewport={"width": 900, "height": 1600})
    provider.will(MORE, REVIEW, f"- `{'long' * 30}`\n\n| a | b |\n|-|-|\n| 1 | 2 |", Refuse(500, "word" * 40))
    button(card(page), "Generate more").click()
    option(page, "DuckDB").check()
    button(card(page), "Review options").click()
    expect(button(page, "Accept")).to_be_visible()
    panel = open_panel(page, "SQLite")
    button(panel, "Explain this").click()
    expect(button(panel, "Use as note")).to_be_visible()
    button(panel, "Trade-offs").click()
    expect(panel.get_by_role("alert")).to_be_visible()

    page.evaluate(AXE.read_text("utf-8"))
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-scheme", scheme)
        assert page.evaluate(RUN) == []

    page.set_viewport_size({"width": 320, "height": 2400})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    for each in page.locator(".assistant-panel:visible").all():
        assert each.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert page.evaluate(RUN) == []
