"""GitHub's markdown is drawn, and what only looks like it stays as typed."""

import re
import subprocess
import sys

import pytest
from markdown_it.parser_inline import ParserInline

from interview.forms.loading import check, load
from interview.forms.reviewing import of_files, questionnaire
from interview.markup.markdown import MAX_LENGTH, MAX_PARAGRAPH, parse
from interview.model.form import Content
from interview.question_types.review.subject import kind_of
from interview.rendering.code import highlight
from interview.rendering.document import document
from interview.rendering.markdown import inline, markdown, preview
from interview.terminal.drawing.blocks import content_lines
from interview.terminal.drawing.lines import plain
from tests.rendering.test_blocks import CASES
from tests.rendering.test_markdown import shown
from tests.review.support import answer_of, in_words, review
from tests.support import picture

EXPECTED = {
    "table-cells": ["read|write", "drops the audit log", "needs a restart"],
    "fence-words": ["billing/refund.py", "replaces the old handler"],
    "stars-and-calls": ["V^*(s)", "Q^*(s,a)", "2*rows*cols", 'handlers["save"](req.body)'],
    "github-markup": ["draft", "downtime & a backup", "About four minutes", "__init__.py", "Rollback"],
}


def page(source):
    return preview(Content(source))


def picker(source):
    return "\n".join(map(plain, content_lines(Content(source, "md"), 200)))


def case(name):
    return (CASES / f"{name}.md").read_text("utf-8")


@pytest.mark.parametrize("name", EXPECTED)
def test_the_cases_show_their_words_and_not_their_marks(name):
    for text in (shown(document(case(name).split("\n"), 1, "").html), picker(case(name))):
        assert [each for each in EXPECTED[name] if each not in text] == []
        assert not re.search(r"=======|\[!WARNING|&amp;|\[book]|<summary>|<br>|\[\^1]", text)


def test_an_item_keeps_its_number_and_only_ones_count_up():
    assert re.findall(r'value="(\d+)"', page(case("list-numbers"))) == ["1", "2", "5"]
    assert " 5 Drop the old table" in picker(case("list-numbers"))
    assert re.findall(r'value="(\d+)"', markdown("1. a\n1. b\n   7. c\n1. d\n\n* x\n\n2. e\n2. f")) == [
        *"12322"
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("V^*(s) or Q^*(s)", "π*(s) and V*(s)", '"*" or "*"', "*_test.go and foo-*", "src/*.py, lib/*.js"),
        *("2*n*m", "__init__ and __tests__", "__my_hook__", "edit __init__.py", "_layout.tsx or name_"),
        *("self._a + b_", "snake_case_name", r"C:\Users\_x\*", r"\\server\share", r"\d+\.\d+", r"src\*.py"),
        *("$HOME/$USER", "$5 to $10", "$5 or 10$", "${a}${b}", '"$@" "$#"', "~/a and ~/b", "~5 or 6~"),
        *("a[0](b.c)", "f()[0](b.c)", "vec![a](b.c)", "use <br> here", "<b> or <i>", "<details> is a tag"),
        *("List<T>", "<!-- note -->", '<img src="a.png" onerror="x">', "<script>x</script>", "AT&T; a & b"),
    ],
)
def test_text_about_code_reads_as_typed(text):
    assert shown(page(text)) == shown(markdown(text)) == picker(text) == text
    assert 'class="math"' not in page(text)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("__bold__ _slanted_.", "<strong>bold</strong> <em>slanted</em>."),
        (r"\*a\* snake\_case", ">*a* snake_case<"),
        ("1\\. a\\\nb", ">1. a<br>b<"),
        ("a<br>b <kbd>C</kbd>", "a<br>b <kbd>C</kbd>"),
        ("Title\n=====", 'class="heading h1"'),
        ("---\na: b\n---", 'data-lang="yaml"'),
        ("---\nProse\n\n---", "<hr>"),
        ("[a][b]\n\n[b]: https://b.test", '<a href="https://b.test"'),
        ("See https://b.test/x.", '<a href="https://b.test/x"'),
        ("> [!TIP]\n> a", "markdown-alert-tip"),
        ("<details>\n<summary>A</summary>\n\nb\n</details>", '<details open><summary dir="auto">A</summary>'),
        ("$a_i$", '<span class="math"'),
        ("$$\na\n$$", '<div class="math"'),
    ],
)
def test_a_document_is_drawn(text, part):
    assert part in page(text)


def test_links_within_a_document_lead_to_its_headings_and_notes():
    html = document(["[a](#two-words) [b](#finished)[^n]", "# Two words!", "[^n]: c"], 1, "line").html
    assert re.findall(r'href="#(.*?)"', html) == re.findall(r'id="(.*?)"', html) == ["line2", "line3-note"]


@pytest.mark.parametrize("hidden", ["\u202e", "\u200b", "\u200d", "\U000e0041", "\ufe01"])
def test_what_cannot_be_seen_is_marked(hidden):
    code, text = f"U+{ord(hidden):04X}", f"a{hidden}b"
    for source in (text, f"`{text}`", f"```\n{text}\n```", f"| {text} |\n|-|", f"a&#{ord(hidden)};"):
        assert f'data-code="{code}"' in page(source)
        assert code in picker(source) or source.startswith("a&")
    assert all(code in html for html in (markdown(text), inline(text), highlight(Content(text))))
    comment = {"id": "a", "rows": [1, 1], "text": "Why?"}
    answer = answer_of(review(text, lang="md"), comments=[comment])
    assert f"> a<{code}>b" in in_words(answer) and answer.comments[0][1]["quote"] == text


def test_emoji_and_persian_keep_their_joiners_unmarked():
    assert "control" not in page("👩\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 می\u200cخواهم")


def test_markdown_past_the_limit_is_its_source():
    long = "# a\n" * (MAX_LENGTH // 4 + 1)
    assert parse(long) is None and kind_of(Content(long, "md")) == "code"


def test_a_paragraph_past_the_limit_is_its_source_and_the_rest_is_drawn():
    long = "word *a* [b `c` <kbd>d</kbd> &amp; " * (MAX_PARAGRAPH // 30)
    source = f"*first*\n\n{long}\n*next* line\n\n*last*"
    for html in (markdown(source), document(source.split("\n"), 1, "r").html):
        assert html.count("<em>") == 2 and long in shown(html) and "*next* line" in shown(html)


def test_an_embedded_picture_does_not_make_its_paragraph_too_long():
    tokens = parse(f"*a* ![b](data:image/png;base64,{'A' * 2 * MAX_PARAGRAPH})", is_document=True)
    assert {"em_open", "image"} <= {child.type for child in tokens[1].children}


def test_brackets_that_never_close_are_not_searched_for_their_ends(monkeypatch):
    steps, skip = [], ParserInline.skipToken
    monkeypatch.setattr(ParserInline, "skipToken", lambda *both: steps.append(1) or skip(*both))
    assert markdown("word *a* [b `c` " * 500).count("<em>") == 500
    assert not steps


def test_a_very_long_paragraph_states_its_direction():
    assert markdown("1 *a* " * 200).startswith('<p dir="auto"><span dir="ltr">')
    assert inline("1 *ש* a " * 200).startswith('<span dir="rtl">')


def test_pictures_are_found_beside_the_document_and_only_in_allowed_folders(tmp_path, monkeypatch):
    project, private = tmp_path / "project", tmp_path / "private"
    for path in (project / "docs" / "my shot.png", project / "logo.png", private / "scan.png"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture())
    (project / "docs" / "notes.png").write_text("no image")
    names = ["my%20shot.png", "/logo.png", "../../private/scan.png", "notes.png", "gone.png"]
    (project / "docs" / "plan.md").write_text("".join(f"![]({name}) " for name in names))
    (private / "own.md").write_text('<img src="scan.png" width="9">')
    monkeypatch.chdir(project)
    monkeypatch.setattr("tempfile.tempdir", str(project))

    def found(questionnaire):
        return [each.origin for each in questionnaire.form.all_media()]

    asked = load([{"question": "?", "content": {"file": "docs/plan.md"}}])
    assert found(asked) == found(questionnaire(of_files(["docs/plan.md"]))) == names[:2]
    assert "pictures" not in str(check(asked)) and found(load(check(asked))) == names[:2]
    assert found(questionnaire(of_files([str(private / "own.md")]))) == ["scan.png"]
    claimed = {"source": "![](a.png)", "lang": "md", "pictures": [{"src": str(private / "scan.png")}]}
    assert found(load([{"question": "?", "content": claimed}])) == []


@pytest.mark.slow
def test_a_plain_form_imports_no_parser():
    code = "import sys, interview.api.asking, interview.server.app; sys.exit('markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
