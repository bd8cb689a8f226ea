"""Every word and number of the source is shown, in order."""

import random
import re
import sysconfig
from itertools import count

import pytest

from tests.rendering.test_blocks import CASES
from tests.rendering.words import VIEWS, faults_in, files_under, missing
from tests.support import ROOT

# Each W becomes a word that occurs once, and each N a number.
INLINE = [
    *("W", "W W", "*W*", "**W**", "__W__", "_W_", "~~W~~", "~W~", "`W`", "`W|W`", "``W ` W``", "W^*(W)"),
    *("N*W*W", 'W["W"](W.W)', "[W](W.py)", '[W](https://W.test/W "W W")', "[W](#W)", "[W](W)"),
    *("[W](javascript:W)", "![W](W.png)", '![W *W*](https://W.test/W.png "W")'),
    *("[![W](https://W.test/W)](https://W.test)", "![](W/W)", "[W ![W](W.png) W](W.md)"),
    *("[<https://W.test>](W.md)", "[W][ref]", "[ref]", "![W][ref]", "[^note]", "[^W]"),
    *("https://W.test/W_W%20W", "www.W.test", "W@W.test", "xmpp:W@W.test", "<https://W.test>", "<W:W>"),
    *("$W$", "$$W$$", "$`W`$", "$N and $N", r"$\W{W} % W$", r"\*W\*", r"C:\W\_W", r"\W", "&amp;", "&W;"),
    *(r"W\|W", "<br>", "<kbd>W</kbd>", "<W W='W'>", "<!-- W -->", "<script>W</script>"),
    *('<img src="W.png" alt="W">', '<img src="W" onerror="W">', "</details>", "|", "[", "]", "(", ")", "*"),
    *("![W](data:image/png,W)", "![](data:image/png;W=W,W-W)"),
    *("`", "$", "\\", "日本W", "W\u202eW"),
]
BLOCKS = [
    *("I", "I\nI", "# I", "## I ##", "I\n===", "I\n---", "---", "    W W", "- I\n- I", "- [ ] I\n- [x] I"),
    *("-", "N. I\nN. I", "N) [ ] I", "N.", "> I", "> [!NOTE]\n> I", "> [!W]\n> I", "> [!TIP] I", "> N W"),
    *("```W W=W\nW\n```", "~~~W\nW", "```W\n```", "```mermaid W\nW\n```", "```math\nW\n```", "$$\nW\n$$"),
    *("$$W$$ (W)", "| I | I |\n|-|-|\n| I | I | I |\n| I |", "I | I\n-|-\nI", "| `W|W` |\n|-|\n| W |"),
    *("| | W |\n|-|-|\n|W|`W|W`|", "[ref]: https://W.test/W", '[W]: W.md "W"', "[//]: # (W W)"),
    *("[W]:\n  W/W\n  'W'", "[W]: W", "[^note]: I", "[^W]: I\n\n    I", "---\nW: W\n---", "---\nW: W\n..."),
    *("┌W┐\n└W┘", "</details>", "<details>", "<details><summary>I</summary>"),
    *("<details open>\n<summary>\nI\n</summary>", "<details><summary>I</summary>I</details>"),
]
AROUND = [("", "")] * 5 + [("> ", "> "), ("- ", "  "), ("7. ", "   "), ("> ", ""), ("[^x]: ", "    ")]


def awkward(chance):
    def block():
        first, rest = chance.choice(AROUND)
        text = block() + "\n" + block() if chance.random() < 0.15 else chance.choice(BLOCKS)
        return first + text.replace("\n", "\n" + rest)

    def inline(_):
        return "".join(
            chance.choice(INLINE) + chance.choice(["", " ", " "]) for _ in range(chance.randint(1, 3))
        )

    text = re.sub(r"\bI\b", inline, "".join(block() + chance.choice(["\n", "\n\n"]) for _ in range(6)))
    numbers = count(1000, 7)
    return re.sub(r"W(?!ARN)|N(?!OTE)", lambda found: f"{'w' * (found[0] == 'W')}{next(numbers)}", text)


@pytest.mark.parametrize("seed", range(5))
def test_awkward_markdown_loses_no_word(seed):
    chance = random.Random(seed)
    for _ in range(40):
        source = awkward(chance)
        for name, view in VIEWS.items():
            assert missing(source, view(source)) is None, f"In the {name}:\n{source}"


def test_the_check_notices_a_lost_word_and_a_changed_order():
    assert missing("a `b|c` 5. d", "a b c 3. d")[0] == "5"
    assert missing("one two", "two one")[0] == "two"


def test_the_cases_and_our_own_docs_lose_no_word():
    assert list(faults_in([*files_under(CASES), ROOT / "README.md"])) == []


@pytest.mark.full
@pytest.mark.timeout(900)
def test_no_installed_file_loses_a_word():
    found = files_under(sysconfig.get_path("purelib"), ROOT / "node_modules", ROOT / "docs")
    assert len(found) > 100
    assert list(faults_in(found)) == []
