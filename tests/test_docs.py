"""The docs name everything that is public, and their links and examples work."""

import re
import runpy

import pytest

import interview
from interview.cli.arguments import COMMANDS, parse
from interview.model.draft import EMPTY
from interview.question_types import NAMES, question_class
from interview.reader import read
from interview.system import settings
from interview.testing import person
from tests.page.helpers import DEMO
from tests.support import ROOT, Client, in_thread

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
API = (ROOT / "docs" / "api.md").read_text("utf-8")
SETTINGS = (ROOT / "docs" / "settings.md").read_text("utf-8")


def test_every_export_and_result_key_is_described(ask):
    handle = ask(["Why?"])
    Client(handle.url).submit()
    result = handle.wait(30).to_dict()
    for name in (*interview.__all__, *result, *result["responses"][0]):
        assert re.search(rf'[`" ]{name}[`"(]', API), name


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_described(name, capsys):
    assert f"`interview {name}" in API
    with pytest.raises(SystemExit):
        parse([name, "--help"])
    everything = "".join(page.read_text("utf-8") for page in PAGES)
    for flag in set(re.findall(r"--[a-z]+", capsys.readouterr().out)) - {"--help"}:
        assert flag in everything


def test_every_setting_and_theme_variable_is_described_and_real():
    assert [key for key in settings.KEYS if f"`{key}`" not in SETTINGS] == []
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
    "example", [DEMO, *(ROOT / "docs" / "examples").iterdir()], ids=lambda path: path.name
)
def test_every_example_needs_no_repair(example):
    assert read(example).repairs == ()


@pytest.mark.parametrize("name", [name for name in NAMES if question_class(name).takes_answer])
def test_every_key_that_a_response_can_have_is_described(name):
    [question] = read([{"type": name, **question_class(name).example}]).form.questions
    keys = question.answer(EMPTY).response().__struct_fields__
    assert [key for key in keys if f"`{key}`" not in API] == []


# For each page, its examples in order: the person's replies, and what the example prints.
EXAMPLES = {
    "README.md": [([{"database": "PostgreSQL"}], "PostgreSQL\nThe person submitted the form.")],
    "python.md": [
        ([{"confirm": True}], "Deploying"),
        ([{"drop": "No"}], "Keeping"),
        ([{"stage": "prod", "replicas": 3}], "Deploy(stage='prod', replicas=3, notify=True)"),
        ([{"name": "Lantern"}], "Answer: Lantern"),
        ([], "Which database?"),
    ],
}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_python_example_runs(page, tmp_path, capsys):
    # A block that starts with its path is a file of the recipe for a new type, and no program.
    blocks = re.findall(r"(?s)```python\n(?!# \S+\.py\n)(.*?)```", page.read_text("utf-8"))
    for code, (replies, printed) in zip(blocks, EXAMPLES.get(page.name, []), strict=True):
        (tmp_path / "example.py").write_text(code, "utf-8")
        with person(*replies) as scripted:
            in_thread(runpy.run_path, str(tmp_path / "example.py"))
        assert printed in capsys.readouterr().out
        assert [form["repairs"] for form in scripted.asked] == [[]] * len(replies)
