import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from interview.markup.markdown import parse
from interview.model.form import Content, Table
from interview.rendering.code import highlight
from interview.rendering.markdown import inline, label, markdown
from interview.rendering.tables import cell, table_rows


def shown(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


@pytest.mark.parametrize(
    "text",
    [
        *("List<T> and *", "__init__.py *", "*.py or *.pyi", "src/*.py and lib/*.js", "**/*.ts or **/*.js"),
        *("a*b*c", "2 * 3 * 4", "f(*args, **kwargs)", "char *a, *b", r"C:\Users\_x\*", r"\\server\share *"),
        *("&lt; &copy; *", "items[0](x)", "[x](javascript:alert(1))", "[a]: b", "<T:Clone>", "_a_ *"),
    ],
)
def test_text_about_code_is_not_markup(text):
    assert markdown(text) == f'<p dir="auto">{html.escape(text, quote=False)}</p>'


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("a *b* **c**", "<em>b</em> <strong>c</strong>"),
        ("這是**重點。**好", "<strong>重點。</strong>"),
        ("**`x`**: y", "<strong><code>x</code></strong>"),
        ("- a\n- b", "<li>b</li>"),
        ("[a](src/a.py#L3)", 'data-path="src/a.py"'),
        ("[a](file:///C:/a.py)", 'data-path="C:/a.py"'),
        ("[a](README.md)", 'data-path="README.md"'),
        ("```py\nif x: 1\n```", '<span class="k">if</span>'),
    ],
)
def test_markup(text, part):
    assert part in markdown(text)


def test_a_label_is_plain_but_for_code_spans():
    assert label("*a* `<b>` ` [c](d)") == "*a* <code>&lt;b&gt;</code> ` [c](d)"


@given(
    st.text("ab <>&\"'\n\t#/*\\{}字│é\u0301", max_size=40),
    st.sampled_from(["py", "html", "diff", "console", "?", None]),
)
def test_highlighting_changes_no_character(source, lang):
    assert shown(highlight(Content(source, lang))) == source.removesuffix("\n") + "\n"


@pytest.mark.parametrize("mark", ["> ", "- ", "[", "**a "])
def test_no_depth_of_nesting_loses_text(mark):
    assert all("precious" in markdown(f"{mark * depth}precious") for depth in range(1, 45))


@pytest.mark.parametrize(
    "text",
    [
        "> 100 users?",
        "# of replicas?",
        "1. or 2.?",
        "- or +?",
        "---",
        "    indented?",
        "[ ] or [x]?",
        "| a |",
    ],
)
def test_inline_text_keeps_what_would_start_a_block(text):
    assert shown(inline(f"{text} `x`")).strip() == f"{text.strip()} x"


@pytest.mark.parametrize("line", ["> 100 users", ">= 3", "> $5 a month", "# of replicas"])
def test_a_comparison_or_a_count_starts_no_block(line):
    assert shown(markdown(f"Either:\n{line}\n\n{line}")).count(line) == 2


def test_quotes_and_headings_still_start_blocks():
    assert markdown("a\n> 1. b").count("<blockquote>") == 1
    assert '<p class="heading h2" dir="auto">Plan</p>' in markdown("a\n## Plan")


def test_inline_text_has_emphasis_links_and_line_breaks():
    assert inline("**a** *.py\n[b](b.py)").startswith("<strong>a</strong> *.py<br><button")
    assert inline("<a>\nb") == "&lt;a&gt;<br>b"
    assert "<pre" in inline("Like this:\n```\na\n  b\n```")


def test_cells_are_inline_markdown():
    assert cell("**a**") == '<td dir="auto"><strong>a</strong></td>'
    assert cell("> 100 <b>") == '<td dir="auto">&gt; 100 &lt;b&gt;</td>'
    assert (cell(None, "th"), shown(cell(False))) == ("<td></td>", "false")


def test_tasks_get_boxes_and_other_brackets_stay():
    rendered = markdown("- [ ] a\n  - [x] **b**\n- [y] c\n- `[ ]` d\n\n[ ] e")
    assert shown(rendered).split() == ["☐", "a", "☑", "b", "[y]", "c", "[", "]", "d", "[", "]", "e"]


@pytest.mark.parametrize("drawing", ["  ┌───┐\n  │ * │\n  └───┘", "+--+\n|  |\n+--+", "├── *a*\n└──  b"])
def test_a_drawing_needs_no_fence(drawing):
    rendered = markdown(f"Before\n{drawing}\nAfter")
    assert shown(re.search(r'<pre[^>]*"drawing".*</pre>', rendered, re.DOTALL)[0]) == f"{drawing}\n"
    assert [token.map for token in parse(f"Before\n{drawing}") if token.type == "code_block"] == [
        [1, drawing.count("\n") + 2]
    ]


def test_a_removed_sql_comment_is_red():
    assert '"line removed">--- keep this' in highlight(Content("@@ -1 +0,0 @@\n--- keep this", "diff"))


def test_each_line_is_highlighted_on_its_own():
    lines = re.findall(r'<span class="line">(.*)\n</span>', highlight(Content('"""a\n<b"""\n\nx', "py")))
    assert list(map(shown, lines)) == ['"""a', '<b"""', "", "x"]
    assert lines[1] == '<span class="s">&lt;b&quot;&quot;&quot;</span>'


def test_code_spans_are_joined_once(monkeypatch):
    """Adding to a string copies it, which made a label's cost quadratic."""
    made, new = [], Markup.__new__
    monkeypatch.setattr(Markup, "__new__", lambda cls, text="": made.append(len(text)) or new(cls, text))
    rendered = label("`a` " * 2000)
    assert rendered.count("<code>") == 2000
    assert sum(made) < 5 * len(rendered)


def test_highlighted_rows_are_looked_up_and_not_searched_for():
    compared = []

    class Row(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            compared.append(other)
            return int(self) == other

    rows = table_rows(Table((), (("a",),) * 500, tuple(map(Row, range(0, 500, 2)))))
    assert rows.count('class="marked"') == 250
    assert len(compared) <= 500
