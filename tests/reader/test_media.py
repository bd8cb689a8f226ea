"""Media blocks, which never refuse a form."""

import json

import pytest

from interview.model.form import Media, Table
from interview.reader import load, read, understand
from tests.reader.helpers import assert_sound, one, repairs_of


def image(src):
    return one(media={"type": "image", "src": src}).media[0].src


def test_an_image_path_starts_at_the_file_or_else_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "asked"
    folder.mkdir()
    for path in (folder / "both.png", tmp_path / "both.png", tmp_path / "here.png"):
        path.touch()
    media = [{"type": "image", "src": src} for src in ("both.png", "here.png", "gone.png")]
    (folder / "q.json").write_text(json.dumps({"questions": [{"question": "?", "media": media}]}))
    reading = read("asked/q.json")
    found = [block.src for block in reading.form.questions[0].media]
    assert found == [str(folder / "both.png"), str(tmp_path / "here.png"), str(folder / "gone.png")]
    assert ["gone.png" in repair for repair in reading.repairs] == [True]
    moved = understand(load("asked/q.json"), folder=tmp_path)
    assert moved.form.questions[0].media[0].src == image("both.png") == str(tmp_path / "both.png")


def test_a_tilde_and_a_file_url_become_paths(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    path = tmp_path / "图 1.png"
    assert image("~/图 1.png") == image(path.as_uri()) == image(path) == str(path)


@pytest.mark.parametrize("src", ["https://example.com/a.png", "data:image/png;base64,AAAA"])
def test_a_url_is_left_alone(src):
    assert image(src) == src


@pytest.mark.parametrize(
    ("block", "kind"),
    [
        ({"type": "video", "src": "a.mp4"}, "image"),
        ({"type": "image", "src": "ftp://example.com/a.png"}, "image"),
        ({"type": "image", "src": "file://example.com/a.png"}, "image"),
        ({"type": "image", "src": "a\0.png"}, "image"),
        ({"type": "table", "table": {"headers": "a, b", "rows": []}}, "table"),
        ({"type": "chart", "chart": {"data": {}}}, "chart"),
        ({"type": "mermaid", "mermaid": {"a": "b"}}, "mermaid"),
    ],
)
def test_a_block_that_cannot_be_shown_keeps_its_source(block, kind):
    reading = read([{"question": "?", "media": block}])
    assert reading.form.questions[0].media == (Media(kind, alt=json.dumps(block)),)
    assert "can't be shown" in repairs_of(media=block)
    assert_sound(reading)


@pytest.mark.parametrize(
    "block",
    [
        {"type": "table", "table": {"headers": ["a", "b"], "rows": [[1, None]]}},
        {"table": {"columns": ["a", "b"], "rows": [[1, None]]}},
        {"type": "Table", "headers": ["a", "b"], "rows": [[1, None]]},
        {"type": "table", "table": {"headers": ["a", "b"], "rows": [{"b": None, "a": 1}]}},
    ],
)
def test_a_table_opens_in_several_shapes(block):
    assert one(media=block).media == (Media("table", table=Table(("a", "b"), ((1, None),))),)


def test_a_diagram_may_come_as_lines_under_a_general_name():
    assert one(media={"type": "mermaid", "code": ["graph TD", "a-->b"]}).media[0].mermaid == "graph TD\na-->b"


@pytest.mark.parametrize(
    ("height", "safe"),
    [
        *((300, "300px"), ("300", "300px"), ("20 EM", "20em"), ("50%", "50%")),
        *(("calc(100vh - 2rem)", "calc(100vh - 2rem)"), ("1px; color: red", None), ("url(x)", None)),
        *((-5, None), (True, None), ([1], None)),
    ],
)
def test_a_height_is_a_safe_length(height, safe):
    assert one(media={"type": "html", "html": "<p>", "maxHeight": height}).media[0].max_height == safe
