import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interview.model.form import Content
from interview.rendering.code import highlight
from interview.rendering.markdown import label, markdown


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
    st.text("ab <>&\"'\n\t#/*\\{}字", max_size=40),
    st.sampled_from(["py", "html", "diff", "console", "?", None]),
)
def test_highlighting_changes_no_character(source, lang):
    assert shown(highlight(Content(source, lang))) == source.removesuffix("\n") + "\n"


@pytest.mark.parametrize("mark", ["> ", "- ", "[", "**a "])
def test_no_depth_of_nesting_loses_text(mark):
    assert all("precious" in markdown(f"{mark * depth}precious") for depth in range(1, 45))
