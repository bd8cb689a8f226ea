"""`interview review FILE`."""

import os

import pytest

from interview.cli import main
from tests.review.support import DIFF
from tests.support import Client, picture


@pytest.mark.parametrize(
    ("file", "verdict", "status"), [("-", "Request changes", 6), ("home.png", "Approve", 0)]
)
def test_the_status_is_the_verdict_and_there_must_be_one(command, tmp_path, file, verdict, status):
    (tmp_path / "home.png").write_bytes(picture())
    running = command("review", file, stdin=DIFF.encode())
    client = Client(running.url)
    comments = [{"id": "a", "text": "Why?", **({"rows": [8, 8]} if file == "-" else {"box": [1, 1, 2, 2]})}]
    refused = client.post("submit", {"review": {"at": 1, "touched": False, "comments": comments}}).json
    assert refused["problems"] == [["review", "This question needs an answer."]]
    client.submit({"review": {"at": 2, "picks": [verdict], "comments": comments}})
    assert running.status == status
    assert running.result["responses"][0]["comments"][0]["file"] == ("src/db.py" if file == "-" else file)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "doesn't exist"),
        (lambda path: path.write_bytes(b"\0\1\2\xff"), "binary"),
        (lambda path: os.mkfifo(path), "a pipe"),
        (lambda path: path.mkdir(), "holds no files"),
        (lambda path: path.write_text("\n"), "is empty"),
    ],
)
def test_what_cannot_be_shown_is_refused_by_name_before_anything_opens(tmp_path, home, capfd, make, reason):
    make(tmp_path / "PLAN.md")
    assert main(["review", str(tmp_path / "PLAN.md")]) == 2
    out, err = capfd.readouterr()
    assert "PLAN.md" in err and reason in err
    assert (out, list(home.glob("interviews/*"))) == ("", [])
