"""Everything fits, and nothing is cut off."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interview.languages import LANGUAGES
from interview.terminal.drawing import tables
from interview.terminal.drawing.lines import clean, width_of, wrap
from interview.terminal.drawing.markdown import prose
from interview.terminal.drawing.tables import table
from tests.support import ROOT
from tests.terminal.support import EVERYTHING


def texts(lines):
    return ["".join(text for _, text in line).rstrip() for line in lines]


@given(
    st.lists(st.text("ab 字。（\n\te\u0301😀", max_size=30), max_size=4), st.integers(2, 20), st.booleans()
)
def test_wrapping_fits_and_loses_nothing_but_spaces(parts, width, exact):
    lines = wrap([(str(at), part) for at, part in enumerate(parts)], width, exact=exact)
    assert all(width_of(line) <= width for line in lines)
    dropped = "\n" if exact else "\n "
    drawn = [(style, char) for line in lines for style, text in line for char in text if char not in dropped]
    assert drawn == [
        (str(at), char) for at, part in enumerate(parts) for char in clean(part) if char not in dropped
    ]


def test_lines_break_between_words_and_never_before_a_full_stop():
    assert texts(wrap([("", "one two three")], 7)) == ["one two", "three"]
    assert texts(wrap([("", "现在套用。好")], 8)) == ["现在套", "用。好"]


@pytest.mark.parametrize(
    "text", ["List<T> & <div>", "__init__.py", "*.py or *.pyi", "C:\\Users\\_x", "</script> &amp; {{ x }}"]
)
def test_text_about_code_shows_as_written(text):
    assert texts(prose(text, 80)) == [text]


def test_markdown_is_drawn():
    source = "# Plan\n**a**\n[b](https://b.example)\n\n3. x\n   - y\n\n```\n  z\n```\n\n|p|q|\n|-|-|\n|1|2|"
    assert [line for line in texts(prose(source, 30)) if line] == [
        *["Plan", "a", "b (https://b.example)", " 3 x", "    • y", "│   z"],
        *["  p  │ q", "  ───┼───", "  1  │ 2"],
    ]


@pytest.mark.parametrize("text", ["*" * 3000 + "a" + "*" * 3000, "> " * 15 + "a"])
def test_odd_markdown_is_drawn_too(text):
    assert re.sub(r"[\s*>▌]", "", "".join(texts(prose(text, 60)))) == "a"


def test_a_table_too_wide_for_columns_becomes_a_list():
    head = [[("", f"Column {at}")] for at in range(5)]
    rows = [[[("", f"value {at}")] for at in range(5)]]
    assert texts(table(head, rows, 39)) == [f"  Column {at}: value {at}" for at in range(5)]


def test_a_ragged_table_takes_linear_work(monkeypatch):
    wrapped = []
    monkeypatch.setattr(tables, "wrap", lambda cell, width: wrapped.append(cell) or wrap(cell, width))
    lines = table([], [[[("", "x")]] * 300, *[[[("", "y")]]] * 300], 80)
    assert texts(lines).count("  y") == 300
    assert len(wrapped) <= 2 * 600


@pytest.mark.parametrize("text", ["> 100 users?", "# of replicas?", "1. or 2.?", "- or +?", "---"])
def test_a_question_of_one_line_keeps_every_character(bench, text):
    form = bench([text, "Why?"])
    assert f"Question 1/2: {text}" in form.lines
    assert f"  1. {text}" in form.press("c-s")


def test_only_the_first_line_of_a_question_is_its_heading(bench):
    form = bench(["## Which way?\nThe first is slow.\nThe second is new."])
    assert "bold" in form.style_of("Which way?") and "bold" not in form.style_of("The first")
    assert "  The second is new." in form.lines and "#" not in form.screen
    assert "Keep it?" in bench(["Keep\u2028it?"]).screen
    assert "  │ x = 1" in bench(["```py\nx = 1\n```\nIs that right?"]).lines


def test_descriptions_cells_and_tasks_are_rendered(bench):
    media = {"type": "table", "table": {"headers": ["a"], "rows": [["**cell** [doc](https://d.example)"]]}}
    option = {"label": "**As is**", "description": "**Fast**, see `x` and src/*.py"}
    form = bench(
        [{"question": "?", "context": "- [x] done\n- [ ] not", "media": media, "options": [option, "b"]}]
    )
    for text in (
        "cell doc (https://d.example)",
        "**As is**",
        "Fast, see x and src/*.py",
        "[x] done",
        "[ ] not",
    ):
        assert text in form.screen
    assert "bold" in form.style_of("Fast")


@pytest.mark.parametrize("field", ["content", "context"])
def test_a_removed_comment_in_a_diff_is_red(bench, field):
    diff = "--- a/q.sql\n+++ b/q.sql\n@@ -1,2 +1 @@\n--- keep this\n select 1"
    shown = {"content": {"source": diff, "lang": "diff"}, "context": f"```diff\n{diff}\n```"}
    form = bench([{"question": "Merge?", field: shown[field]}])
    assert (form.style_of("keep this"), form.style_of("a/q.sql")) == (["red"], ["cyan"])


@pytest.mark.parametrize("indent", ["", "  "], ids=["alone", "in a list"])
def test_a_box_drawing_keeps_its_shape_and_scrolls(bench, indent):
    box = ["┌" + "─" * 60 + "┐", "│ 标题" + " " * 52 + "end│", "└" + "─" * 60 + "┘", "short"]
    fenced = "\n".join(indent + line for line in ["```", *box, "```"])
    form = bench([{"question": "Like so?", "context": ("- A\n" if indent else "") + fenced}], columns=40)
    top = next(at for at, line in enumerate(form.lines) if "┌" in line)
    assert [mark in line for mark, line in zip("┌标└s", form.lines[top:], strict=False)] == [True] * 4
    assert "shift+←/→ Scroll" in form.screen and "┐" not in form.screen
    assert "Like so?" in form.press(*["s-right"] * 3)
    ends = [line.index(mark) for mark, line in zip(("┐", "│ │", "┘"), form.lines[top:], strict=False)]
    assert len(set(ends)) == 1


@pytest.mark.slow
def test_code_that_would_freeze_the_highlighter_is_drawn_plain():
    source = "int" + " " * 20_000 + "x"
    lines = prose(f"```c\n{source}\n```", 80)
    assert texts(lines)[-1].endswith("x") and not any("magenta" in style for style, _ in lines[0])


def test_page_keys_reach_all_of_long_content_while_the_options_stay(bench):
    def numbered(name):
        return "\n".join(f"{name}{at}." for at in range(60))

    option = {"label": "Yes", "description": numbered("d"), "content": {"source": numbered("p")}}
    form = bench([{"question": "Merge?", "content": {"source": numbered("c")}, "options": [option, "No"]}])
    assert "Merge?" in form.screen and "> 1. Yes" in form.screen
    seen = form.screen + "".join(form.press("pagedown") for _ in range(80))
    assert len(set(re.findall(r"\b[cdp]\d+\.", seen))) == 180
    screen = form.press(*["pageup"] * 80)
    assert "Merge?" in screen and "> 1. Yes" in screen


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "questions", [EVERYTHING, ROOT / "interview" / "demo" / "questions.json"], ids=["all", "demo"]
)
def test_any_keys_at_any_size_draw_within_the_terminal(bench, questions, language):
    keys = [
        *"12349xnacuso?/字 mNADE",
        "up",
        "down",
        "left",
        "pageup",
        "pagedown",
        "home",
        "end",
        "backspace",
        "c-j",
    ]
    keys += ["enter", "escape", "tab", "s-tab", "c-f", "c-t", "c-n", "c-o", "c-w", "f1", "c-x", "s-right"] + [
        "enter",
        "escape",
    ] * 3
    chance, form = random.Random(language), bench(questions, language)
    for _ in range(250):
        form.columns, form.rows = chance.choice([(40, 12), (40, 24), (30, 20), (80, 24), (200, 60)])
        assert form.press(chance.choice(keys))
        if form.picker.is_finished:
            form = bench(questions, language)


def test_no_screen_has_words_outside_the_catalogue(bench):
    content = {
        "question": "？",
        "required": True,
        "weight": "critical",
        "media": {"type": "html", "html": "."},
    }
    options = [f"第{at}" for at in range(15)]
    questions = [
        content | {"type": "multi", "options": options, "recommended": options[:1], "max": 2},
        *({"question": "？", "type": type, "required": True} for type in ("text", "number", "image")),
    ]
    form = bench(questions, "zh-Hans", rows=60)
    keys = "? escape m escape N enter / escape n enter a enter c enter"
    keys += " up enter escape tab enter tab enter tab enter tab enter"
    words = set(re.findall("[A-Za-z]{2,}", "\n".join(form.press(key) for key in keys.split())))
    assert words == {"enter", "esc", "ctrl", "shift", "tab", "space", "pgup", "pgdn"}
