"""The docs name everything that is public, and their links and examples work."""

import re
import runpy

import pytest

import interview
from interview.model.draft import EMPTY
from interview.question_types import NAMES, question_class
from interview.reader import read, schema
from interview.testing import person
from tests import reference
from tests.page.helpers import DEMO
from tests.support import ROOT, Client, in_thread

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SETTINGS = (ROOT / "docs" / "settings.md").read_text("utf-8")


def described(page, section=None):
    """The names that head a table's row. A mention anywhere else describes nothing."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    if section:
        [text] = re.findall(rf"(?ms)^#+ {section}\n(.*?)(?=^#|\Z)", text)
    cells = re.findall(r"(?m)^\| (.*?) \|", text)
    return {name for cell in cells for name in re.findall(r"`([\w$]+)(?:\(.*?\))?`", cell)}


def test_the_exports_are_those_described():
    assert described("python.md", "Python") == set(interview.__all__)


def test_the_results_keys_are_those_described(ask):
    handle = ask(["Why?"])
    Client(handle.url).submit()
    assert described("result.md", "The result") == set(handle.wait(30).to_dict())


def test_the_responses_keys_are_those_described():
    forms = [read([{"type": name, **question_class(name).example}]).form for name in NAMES]
    responses = [form.questions[0].answer(EMPTY).response() for form in forms]
    keys = {key for response in responses for key in response.__struct_fields__}
    assert described("result.md", "A response") == keys | {"stale"}  # `report.with_stale` adds that one.


def test_every_type_and_field_of_a_question_is_described():
    root = schema()
    fields = {name for model in (root, *root["$defs"].values()) for name in model["properties"]}
    sections = ("The form", "A question", "Options and rows", "Content", "Media")
    assert fields | {"$schema"} == {
        name for section in sections for name in described("questions.md", section)
    }
    assert set(NAMES) <= described("questions.md", "Types")


@pytest.mark.parametrize("page", reference.TABLES, ids=lambda page: page.name)
def test_the_generated_tables_are_current(page):
    assert page.read_text("utf-8") == reference.updated(page), "Run `python -m tests.reference`."


def test_every_theme_variable_is_real():
    styles = "".join(
        path.read_text("utf-8") for path in (ROOT / "interview" / "static" / "css").rglob("*.css")
    )
    variables = re.findall(r"`(--[a-z-]+)`", SETTINGS)
    assert len(variables) == 21 and [name for name in variables if f"var({name})" not in styles] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_page_is_in_the_readme_and_its_links_lead_somewhere(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


@pytest.mark.parametrize(
    "example", [DEMO, *(ROOT / "docs" / "examples").glob("*.json")], ids=lambda path: path.name
)
def test_every_example_needs_no_repair(example):
    assert read(example).repairs == ()


# For each page, its examples in order: the person's replies, and what the example prints.
EXAMPLES = {
    "README.md": [([{"database": "PostgreSQL"}], "PostgreSQL\nThe person submitted the form.")],
    "python.md": [
        ([{"stage": "prod", "replicas": 3}], "Deploy(stage='prod', replicas=3, notify=True)"),
        ([], "Which database?"),
    ],
}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_python_example_runs(page, tmp_path, capsys):
    blocks = re.findall(r"(?s)```python\n(.*?)```", page.read_text("utf-8"))
    for code, (replies, printed) in zip(blocks, EXAMPLES.get(page.name, []), strict=True):
        (tmp_path / "example.py").write_text(code, "utf-8")
        with person(*replies) as scripted:
            in_thread(runpy.run_path, str(tmp_path / "example.py"))
        assert printed in capsys.readouterr().out
        assert [form["repairs"] for form in scripted.asked] == [[]] * len(replies)
