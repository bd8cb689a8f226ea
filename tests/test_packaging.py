"""The package as a user gets it: built, installed outside the checkout, and answered in a real browser."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.helpers import REVIEW, button, group, upload
from tests.support import ROOT, picture

UV = Path(sys.executable).with_name("uv")
PROGRAM = """import json, interview as package
from interview import interview
answers = interview("questions.json")
print(json.dumps({"file": package.__file__, "answers": dict(answers), "responses": answers.responses}))
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def from_a_wheel(folder):
    # uv builds the sdist, and then the wheel from that.
    run(UV, "build", "--out-dir", folder / "dist", cwd=ROOT)
    (wheel,) = folder.glob("dist/*.whl")
    assert len(list(folder.glob("dist/*.tar.gz"))) == 1
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    for name in (
        "py.typed",
        "hosts/pi/package.json",
        "static/vendor/chart.LICENSE.md",
        "static/vendor/mermaid.LICENSE",
        "static/vendor/temml.LICENSE",
    ):
        assert f"interview/{name}" in names
    return wheel


def from_a_git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.detached
@pytest.mark.timeout(400)
@pytest.mark.parametrize("source", [from_a_wheel, pytest.param(from_a_git_url, marks=pytest.mark.full)])
def test_the_installed_package_runs_the_architecture_review(command, visit, tmp_path, source):
    python = tmp_path / "venv" / "bin" / "python"
    run(UV, "venv", "--python", sys.executable, tmp_path / "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--python", python, source(tmp_path), cwd=tmp_path)
    shutil.copy(REVIEW, tmp_path / "questions.json")
    program = command(program=[python, "-c", PROGRAM])

    page = visit(program.url)
    expect(page.locator(".diagram svg")).to_contain_text("Billing")
    expect(page.locator(".added").first).to_contain_text("Same transaction")
    assert (
        page.locator(".chart canvas").evaluate("canvas => Chart.getChart(canvas).data.datasets.length") == 2
    )
    page.get_by_label("DynamoDB").check()
    button(group(page, "Which database"), "Add note").click()
    page.keyboard.type("On demand")
    page.get_by_label("Leave it as it is").check()
    group(page, "peak load").get_by_label("Write-in").fill("750 orders/s")
    page.get_by_label("Shipping", exact=True).uncheck()
    page.get_by_label("Email").check()
    page.get_by_label("Fixed delay").check()
    pictures, log = [picture("PNG"), picture("JPEG", "blue")], bytes(range(256))
    for data in pictures:
        upload(group(page, "whiteboard"), "image.png", data)
    upload(group(page, "risks"), "incident.log", log)
    group(page, "risks").get_by_role("textbox").fill("Audit in May\n年底凍結")
    button(page, "Submit").click()

    result = program.result
    assert Path(result["file"]).is_relative_to(tmp_path)
    assert [Path(path).read_bytes() for path in result["answers"].pop("sketch")] == pictures
    assert result["answers"] == {
        "database": "DynamoDB",
        "outbox": False,
        "load": "750 orders/s",
        "consumers": ["Billing", "Email"],
        "retry": "Fixed delay",
        "signals": [],
        "name": "`orders`",
        "risks": "Audit in May\n年底凍結",
    }
    responses = result["responses"]
    assert [r["how"] for r in responses] == ["answered"] * 5 + ["skipped", "default", "answered", "answered"]
    assert responses[0]["notes"] == {"DynamoDB": "On demand"}
    assert [Path(path).read_bytes() for path in responses[-1]["attachments"]] == [log]
