"""The pages about questions agree with the reader."""

import re
from pathlib import Path

from interview.reader import read
from tests.reader.helpers import CASES, refusal

DOCS = Path(__file__).parents[2] / "docs"


def test_every_example_is_read_without_repairs():
    examples = re.findall(r"```json\n(.*?)```", (DOCS / "questions.md").read_text("utf-8"), re.DOTALL)
    assert {read(example).repairs for example in examples} == {()}


def test_the_refusal_shown_is_a_real_one():
    assert refusal(CASES / "two-mistakes.json") in (DOCS / "formats.md").read_text("utf-8")
