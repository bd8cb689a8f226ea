"""The recipe in docs/architecture.md, followed in a copy of the project."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

# The random test may never touch the new card.
ANSWERING = """
from tests.page.helpers import submit

FORM = [{"id": "day", "type": "date", "question": "When?"}, {"question": "?", "when": {"day": "2030-01-31"}}]


def test_in_the_page(ask, visit):
    handle = ask(FORM)
    page = visit(handle.url)
    page.locator("[type=date]").fill("2030-01-31")
    day, later = submit(page, handle).values()
    assert (day["value"], later["how"]) == ("2030-01-31", "skipped")


def test_in_the_picker(bench):
    picker = bench(FORM)
    picker.type("2030-01-31")
    assert picker.submit()["day"].value == "2030-01-31"
"""


@pytest.mark.full
@pytest.mark.timeout(600)
def test_following_the_recipe_gives_a_working_type(tmp_path):
    for name in ("interview", "tests", "docs"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    recipe = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    files = re.findall(r"\]\(examples/date-type/(\S+?)\)", recipe)
    assert len(files) == 5
    for name in files:
        shutil.copy(ROOT / "docs" / "examples" / "date-type" / name, tmp_path / name)
    registry = tmp_path / "interview" / "question_types" / "__init__.py"
    registry.write_text(registry.read_text().replace("NAMES = (", 'NAMES = (\n    "date",'))
    for path in (tmp_path / "interview" / "languages").glob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"refusal.weekend": "Not then."}))

    (tmp_path / "tests" / "terminal" / "test_date.py").write_text(ANSWERING, "utf-8")
    tests = [
        "tests/terminal/test_date.py",
        "tests/question_types/test_registry.py",
        "tests/page/test_random_use.py",
    ]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "-m", "not full", *tests],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "[date] PASSED" in done.stdout, done.stdout + done.stderr
