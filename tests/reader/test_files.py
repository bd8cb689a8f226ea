"""Content and HTML that are read from files, and the questions of saved interviews, for which none is."""

import json
import os
import sys
import tempfile

import pytest

from interview.model.form import Content, Media, Site
from interview.reader import load, native, read, read_content_file, read_options, understand
from interview.reader.fields import files
from interview.system.errors import QuestionsError
from tests.reader.helpers import assert_sound, labels, one, refusal


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for name in ("project", "temp", "outside", "asked"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.py").write_bytes(f"# {name}\nb = 2\x0c\nc = 3\n".encode())
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    return tmp_path / "project"


def refused(file, **more):
    """The refusal, which is the same for content and for HTML."""
    message = refusal([{"question": "?", "content": {"file": file, **more}}])
    if not more:
        as_html = refusal([{"question": "?", "media": {"type": "html", "src": file}}])
        assert as_html == message.replace("content.file", "media.src")
    assert file in message
    return message


def test_the_form_holds_the_text_as_it_was_when_asked(project):
    (project / "m.html").write_text("<b>Hi</b>")
    option = {"label": "A", "content": {"file": "a.py", "lines": "3"}, "media": {"src": "m.html"}}
    reading = read([{"question": "?", "content": {"file": "a.py"}, "options": [option]}])
    for path in project.iterdir():
        path.unlink()
    (question,) = reading.form.questions
    assert question.content == Content("# project\nb = 2\x0c\nc = 3\n", "python", "a.py")
    assert question.options[0].content == Content("c = 3", "python", "a.py", "3")
    assert question.options[0].media == (Media("html", html="<b>Hi</b>", site=Site("m.html", "m.html")),)
    printed = native(reading)
    assert_sound(again := read(printed))
    assert native(again)["questions"] == printed["questions"]


def test_beside_a_source_the_file_is_only_a_name():
    assert one(content={"source": "x", "file": "gone.md"}).content == Content("x", file="gone.md")


@pytest.mark.parametrize("lines", ["2-3", "2 – 3", "L2-L3", "2:3", "2..3", "2-", "2-99", [2, 3]])
def test_lines_take_a_range(lines):
    content = one(content={"file": "a.py", "lines": lines}).content
    assert (content.source, content.lines) == ("b = 2\x0c\nc = 3", "2-3")


@pytest.mark.parametrize("lines", ["4", "0-2", "3-2", "1,3", "all", [1, 2, 3], {"from": 1}])
def test_lines_that_name_no_range_of_the_file_are_refused(lines):
    assert ("ends at line 3" if lines == "4" else "one range") in refused("a.py", lines=lines)


@pytest.mark.parametrize(
    ("name", "lang"), [("PLAN.MD", "md"), ("x.patch", "diff"), ("Dockerfile", "docker"), ("x.nothing", None)]
)
def test_the_language_goes_by_the_name_unless_it_is_given(project, name, lang):
    (project / name).write_text("x")
    assert one(content={"file": name}).content.lang == lang
    assert one(content={"file": name, "lang": "text"}).content.lang == "text"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_file_opens_however_windows_saved_it(project, encoding):
    (project / "p.md").write_bytes("# Größe\r\n大小\r\n".encode(encoding))
    assert one(content={"file": "p.md"}).content.source == "# Größe\n大小\n"


def test_bare_carriage_returns_end_lines_only_where_nothing_else_does(project):
    (project / "old.txt").write_bytes(b"a\rb\rc")
    (project / "log.txt").write_bytes(b"1%\r99%\ndone")
    assert [one(content={"file": name, "lines": 2}).content.source for name in ("old.txt", "log.txt")] == [
        "b",
        "done",
    ]


def test_a_diff_keeps_its_carriage_returns(project):
    (project / "p.diff").write_bytes(b"-a\r\n+a\n")
    assert one(content={"file": "p.diff"}).content.source == "-a\r\n+a\n"


def test_the_allowed_folders(tmp_path):
    (tmp_path / "asked" / "q.json").write_text(json.dumps([{"question": "?", "content": {"file": "a.py"}}]))
    assert read(tmp_path / "asked" / "q.json").form.questions[0].content.source.startswith("# asked")
    assert one(content={"file": (tmp_path / "temp" / "a.py").as_uri()}).content.source.startswith("# temp")
    assert "leads outside" in refused("../asked/a.py")
    assert "leads outside" in refused("../outside/gone.py")


def test_a_link_counts_as_its_target(project, tmp_path):
    (project / "in.py").symlink_to(project / "a.py")
    (project / "out.py").symlink_to(tmp_path / "outside" / "a.py")
    (project / "lib").symlink_to(tmp_path / "outside", target_is_directory=True)
    assert one(content={"file": "in.py"}).content.source.startswith("# project")
    assert "leads outside" in refused("out.py")
    assert "leads outside" in refused("lib/a.py")
    assert read_content_file("out.py", lines="1", anywhere=True) == Content(
        "# outside", "python", "out.py", "1"
    )


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"text\0more", "binary"),
        (b"\0\x01\x02\x03", "binary"),
        ("Größe".encode("cp1252"), "Save text as UTF-8"),
    ],
)
def test_what_is_no_text_is_refused(project, data, words):
    (project / "f").write_bytes(data)
    assert words in refused("f")


def test_what_is_no_file_is_refused(project):
    (project / "src").mkdir()
    assert "doesn't exist" in refused("gone.md")
    assert "is a folder" in refused("src")
    assert "no path" in refused("https://example.com/a.md")
    if sys.platform != "win32":
        os.mkfifo(project / "pipe")
        assert "is a pipe" in refused("pipe")
        with pytest.raises(QuestionsError, match="is a pipe"):
            read_content_file("pipe", anywhere=True)


def test_a_file_and_all_files_together_have_a_limit(project, monkeypatch):
    (project / "big").write_bytes(b"x" * 8 * 2**20)
    assert len(one(content={"file": "big"}).content.source) == 8 * 2**20
    (project / "big").write_bytes(b"x" * (8 * 2**20 + 1))
    assert "limit of 8 MB" in refused("big")
    monkeypatch.setattr(files, "MAX_BYTES", 50)
    assert "larger than the limit" in refusal([{"question": "?", "content": {"file": "a.py"}}] * 3)


def test_saved_questions_keep_what_a_draft_refers_to():
    options = ["**A (Recommended)**", "B (recommended - why)", "Other (tell me)"]
    given = {"id": "a", "type": "single", "question": r"Gr\u00f6\u00dfe?", "options": options}
    reading = understand(load({"questions": [given]}), saved=True)
    (question,) = reading.form.questions
    assert (question.question, labels(question), question.write_in) == (given["question"], options, True)
    with pytest.raises(QuestionsError, match="no text"):
        understand(load({"questions": [{"id": "a"}]}), saved=True)


def test_neither_saved_questions_nor_a_models_options_read_a_file():
    shown = {"content": {"file": "a.py"}, "media": {"type": "html", "src": "a.py"}}
    reading = understand(load([{"question": "?", **shown}]), saved=True)
    assert "# project" not in repr((native(reading), read_options([{"label": "A", **shown}])))
