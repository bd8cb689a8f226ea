"""The pages about questions agree with the reader."""

import re
from pathlib import Path

import pytest

from interview.reader import read, schema
from tests.reader.helpers import CASES, refusal

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["questions.md", "setup.md"])
def test_every_example_is_read_without_repairs(page):
    examples = re.findall(r"```json\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert {read(example).repairs for example in examples} == {()}


def test_every_field_is_documented():
    page, root = (DOCS / "questions.md").read_text("utf-8"), schema()
    fields = {name for model in (root, *root["$defs"].values()) for name in model["properties"]}
    assert {name for name in fields if f"`{name}`" not in page} == set()


def test_the_refusal_shown_is_a_real_one():
    assert refusal(CASES / "two-mistakes.json") in (DOCS / "formats.md").read_text("utf-8")
