"""A review in WebKitGTK. Qt's engine is Chromium, which the page's tests have."""

import pytest

from tests.review.support import PLAN, review
from tests.support import picture

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("toolkit", ["gtk"], indirect=True)
def test_a_diff_a_document_and_an_image_take_comments_and_verdicts(toolkit, desktop, ask, pick, tmp_path):
    (tmp_path / "home.png").write_bytes(picture(size=(400, 100)))
    image = {"type": "image", "src": str(tmp_path / "home.png")}
    looks = [{"label": "Photo", "media": image}, {"label": "Mock", "media": {"html": "<p>Mock"}}]
    questions = [
        {"id": "look", "question": "Which?", "options": [{"label": x, "media": image} for x in "ABCD"]},
        review(),
        review(PLAN[: PLAN.index("| Store")], file="PLAN.md", id="plan"),
        {"id": "shot", "type": "review", "question": "Right?", "media": image},
        {"id": "enlarged", "question": "And which?", "options": looks},
    ]
    handle = ask(questions, launcher="window")
    pick("4", "D")
    desktop.press(*"jjjj", "shift+j", "c", "a", "Escape", "Escape", "2")
    desktop.press(*"jjj", "c", "b", "Escape", "Escape", "1")
    desktop.press("c", "shift+Right", "shift+Down", "Return", "c", "Escape", "Escape", "2")
    # Enlarge the photo, flip to the mock-up, and go back past "Close" to "Pick this".
    desktop.press("Tab", "Return", "Right", "shift+Tab", "shift+Tab", "Return", "ctrl+Return")

    outcome = handle.wait(30)
    verdicts = {"r": "changes", "plan": "approve", "shot": "changes"}
    assert outcome.answers == {"look": "D", **verdicts, "enlarged": "Mock"}
    [diff], [plan], [shot] = (response["comments"] for response in outcome.responses[1:4])
    assert (diff["quote"], list(diff["lines"]), diff["text"]) == (
        "    retries = 0\n    pause = 1",
        [14, 15],
        "a",
    )
    assert (list(plan["lines"]), plan["text"]) == ([5, 6], "b")
    assert (list(shot["box"][2:]), shot["text"], len(outcome.responses[3]["attachments"])) == ([8, 8], "c", 1)
