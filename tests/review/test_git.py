"""A review of git's changes, of several files, and of what changes meanwhile."""

import json
import os
import re
import shutil
from random import Random

import pytest

import interview
from interview import reader
from interview.cli import main
from interview.forms import reviewing
from interview.markup import diff
from interview.question_types.review import folding
from interview.question_types.review.since import since_files
from interview.question_types.review.subject import files_of, locate
from interview.reader.disk.pictures import as_uri
from interview.reader.limits import MAX_FILE_BYTES
from tests.reader.helpers import refusal
from tests.review.repositories import NUMBERED, WorkTree, asked, give, of_git
from tests.review.support import NAMES, WORDS, assert_found
from tests.support import Client, helpers_of, picture, stop_server, until


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    tree = WorkTree(tmp_path / "repo", {"a.txt": NUMBERED, "src/b.py": "x = 1\n", ".gitignore": "*.log\n"})
    monkeypatch.chdir(tree.folder)
    return tree


def content_of(wanted=True):
    return reader.read(of_git(wanted)).form.questions[0].content


def shown(wanted=True):
    return {file.name: file for file in files_of(content_of(wanted))}


def side_of(file, side):
    """A file's bytes, as its rows have them."""
    text = ""
    for before, row in zip([None, *file.rows], file.rows, strict=False):
        if row.is_on(side):
            text += row.text + "\r" * row.crlf + "\n"
        elif row.kind == "no_newline" and before.is_on(side):
            text = text[:-1]
    return text.encode()


def work_at_random(tree, chance):
    def lines(count):
        return [f"{chance.randrange(999)} {' '.join(chance.choices(WORDS, k=2))}\n" for _ in range(count)]

    for _ in range(chance.randint(3, 7)):
        there = sorted(x for x in tree.folder.rglob("*") if x.is_file() and ".git" not in str(x))
        path = chance.choice(there) if there else None
        acts = ["edit"] * 6 + ["new", "rename", "delete", "mode", "stage", "unstage", "binary", "ignored"]
        act = chance.choice(acts) if there[2:] else "new"
        if act == "new":
            text = "".join(lines(chance.randint(0, 40))).replace("\n", chance.choice(["\n", "\n", "\r\n"]))
            tree.write({chance.choice(NAMES): text})
        elif act == "edit":
            old, at = path.read_bytes().decode().splitlines(keepends=True), chance.randint(0, 30)
            old[at : at + chance.randint(0, 2)] = lines(chance.randint(0, 3))
            path.write_bytes("".join(old).encode().removesuffix(chance.choice([b"", b"", b"\n"])))
        elif act == "rename":
            path.rename(path.with_name(f"möved {path.name}"))
        elif act == "delete":
            path.unlink()
        elif act == "mode":
            path.chmod(path.stat().st_mode ^ 0o111)
        elif act in ("stage", "unstage"):
            tree.git(
                *(["add", "-f"] if act == "stage" else ["rm", "-f", "--cached"]), "--", path, check=False
            )
        else:
            tree.write({"blob.bin" if act == "binary" else "run.log": f"\0{chance.random()}"})


@pytest.mark.posix
@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(x, marks=pytest.mark.full) for x in range(6, 60))]
)
def test_three_rounds_of_random_work_show_what_would_be_committed(ask, tmp_path, monkeypatch, seed):
    chance, tree = Random(seed), WorkTree(tmp_path / "repo")
    tree.write({".gitignore": "*.log\n"} | {name: NUMBERED.replace("line", name) for name in NAMES[:5]})
    if seed % 5:
        tree.commit()
    monkeypatch.chdir(tree.folder / "src")
    old, last, said = tree.tree(), None, {}
    for round in range(3):
        work_at_random(tree, chance)
        tree.write({f"round {round}.txt": "One\n"})
        copy = WorkTree(shutil.copytree(tree.folder, tmp_path / str(round)))
        copy.commit()
        new, before = copy.tree(), tree.on_disk()
        handle = ask(of_git(thread="work", replies=dict.fromkeys(said, "Done.")))
        question = asked(handle)
        assert tree.on_disk() == before

        files, rebuilt = files_of(question.content), dict(old)
        assert files == diff.parse(question.content.source)
        for file in files:
            rebuilt.pop(file.old_name or file.name, None)
        for file in (each for each in files if each.status != "deleted"):
            mode, data = old.get(file.old_name or file.name, (None, b""))
            if file.rows:
                assert side_of(file, "old") == data
            data = new[file.name][1] if file.binary else side_of(file, "new") if file.rows else data
            rebuilt[file.name] = (file.mode or mode, data)
        assert rebuilt == new
        assert all(old.get(file.name) != new.get(file.name) for file in files)

        if last:
            previous = question.previous
            differ = {name for name in {*last, *new} if last.get(name) != new.get(name)}
            since = [each for each in since_files(question.content, previous) if each.is_changed]
            told = {name for x in since for name in (x.file.name, x.file.old_name, files[x.index].old_name)}
            assert differ <= told | set(previous.dropped)
            assert not differ & {files[index].name for index in previous.viewed}
            assert {*previous.viewed, *(each.index for each in since)} == set(range(len(files)))
            for each in (x for x in since if not x.is_own_diff):
                was = last[each.file.old_name or each.file.name][1]
                assert side_of(each.file, "old").rstrip(b"\n") == was.rstrip(b"\n")
                assert side_of(each.file, "new").rstrip(b"\n") == new[each.file.name][1].rstrip(b"\n")
            assert {x.id for each in previous.conversations for x in each.messages if x.reply} == set(said)
            for each in (x for x in previous.conversations if x.place and x.place.rows):
                place = locate(question.content, each.place.rows, each.place.side, None)
                assert place.quote == each.quote or each.is_changed

        rows = [
            (row, side) for file in files for row in file.rows for side in ("old", "new") if row.is_on(side)
        ]
        comments = [
            {"id": str(n), "rows": [row.at, row.at], "side": side, "text": "Why?"}
            for n, (row, side) in enumerate(chance.sample(rows, min(8, len(rows))))
        ]
        response = give(handle, comments=comments, viewed=list(range(len(files))))
        assert "stale" not in response and len(response["comments"]) == len(comments)
        for comment in response["comments"]:
            assert_found(comment, (old if comment["side"] == "old" else new)[comment["file"]][1].decode())
            assert said.setdefault(comment["id"], comment) is comment
        last = new


def test_the_index_and_a_range_show_what_git_diff_does(work, tmp_path, monkeypatch):
    work.git("switch", "-qc", "topic")
    work.write({"committed.txt": "1\n"})
    work.commit()
    work.write({"staged.txt": "2\n", "a.txt": "3\n", "new.txt": "4\n", "run.log": "5\n"})
    work.git("add", "staged.txt")
    assert list(shown()) == ["a.txt", "new.txt", "staged.txt"]
    assert list(shown("staged")) == ["staged.txt"]
    assert list(shown("main...HEAD")) == ["committed.txt"]
    assert list(shown("main")) == ["a.txt", "committed.txt", "staged.txt"]

    work.git("worktree", "add", "-q", tmp_path / "other", "main")
    monkeypatch.chdir(tmp_path / "other" / "src")
    (tmp_path / "other" / "here.txt").write_text("6\n")
    assert list(shown()) == ["here.txt"]


@pytest.mark.posix
def test_no_setting_and_no_range_runs_a_program_or_hides_a_change(work, tmp_path, monkeypatch):
    ran, program = tmp_path / "ran", tmp_path / "hooks" / "post-index-change"
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\necho $0 $@ >> {ran}\n")
    program.chmod(0o755)
    inner = WorkTree(work.folder / "inner", {"x.txt": "1\n", ".gitattributes": "* filter=own\n"})
    work.commit()
    inner.git("config", "filter.own.clean", str(program))
    inner.write({"x.txt": "2\n"})
    work.write(
        {".gitattributes": "*.txt filter=f diff=d\n*.py -diff\n", "a.txt": "\nnew\n", "src/b.py": "x = 2\n"}
    )
    runs = ["filter.f.clean", "filter.f.process", "diff.d.textconv", "diff.d.command", "diff.external"]
    others = {"core.hooksPath": program.parent, "filter.f.required": "true", "color.ui": "always"}
    others |= {"diff.noprefix": "true", "diff.submodule": "diff", "core.splitIndex": "true"}
    others |= {"hook.h.command": program, "hook.h.event": program.name}  # Git 2.56 runs these.
    work.git("replace", "HEAD:a.txt", "HEAD:src/b.py")
    for key, value in (dict.fromkeys([*runs, "core.fsmonitor", "core.pager"], program) | others).items():
        work.git("config", key, str(value))
    monkeypatch.setenv("GIT_CONFIG", os.devnull)
    before = work.on_disk()
    for files in (shown(), shown("HEAD")):
        assert side_of(files["a.txt"], "old") == NUMBERED.encode()
        assert (
            side_of(files["a.txt"], "new") == b"\nnew\n" and side_of(files["src/b.py"], "new") == b"x = 2\n"
        )
    assert "is no revision" in refusal(of_git(f"--output={ran}"))
    assert not ran.exists() and work.on_disk() == before


@pytest.mark.posix
def test_a_file_in_git_lfs_shows_only_if_it_has_changed(work):
    pointer = r"version v1\noid sha256:%s\nsize 5\n"
    work.git("config", "filter.lfs.clean", f"printf '{pointer.replace('%', '%%')}' $(sha256sum | cut -c-64)")
    names = ["touched 答.bin", "edited.bin", "executable.bin", "deleted.bin", "staged.bin"]
    work.write({".gitattributes": "*.bin filter=lfs\n", **dict.fromkeys(names, "first")})
    work.commit()
    work.write({"staged.bin": "later"})
    work.git("add", "staged.bin")
    work.write({"edited.bin": "later"})
    for name in names:
        os.utime(name, (1, 1))
    (work.folder / "executable.bin").chmod(0o755)
    (work.folder / "deleted.bin").unlink()
    before = work.on_disk()
    assert set(shown()) == set(shown("HEAD")) == set(names[1:])
    assert work.on_disk() == before
    # Without the filter, each file's content would be committed in place of its pointer.
    work.git("config", "--remove-section", "filter.lfs")
    assert set(shown()) == set(names)


def test_what_cannot_be_reviewed_is_refused_by_name(work, tmp_path, monkeypatch, capfd, home):
    def said(*arguments):
        assert main(["review", *arguments]) == 2
        return capfd.readouterr().err

    assert "nothing to review: nothing is uncommitted" in said()
    assert "nothing is staged" in said("--staged")
    assert "'nowhere...HEAD'" in said("--git", "nowhere...HEAD")
    assert "one thing at a time" in said("a.txt", "--staged")
    assert "--replies must be JSON" in said("a.txt", "--replies", "c1: done")
    assert "must be an object of strings" in said("a.txt", "--replies", "[1]")
    assert "'c1', which is no earlier comment" in said(
        "a.txt", "--thread", "t", "--replies", '{"c1": "Done"}'
    )
    assert "gone.txt can't be read" in said("a.txt", "gone.txt")
    WorkTree(work.folder / "empty")
    assert '"empty/" is a repository with no commit' in said()
    shutil.rmtree("empty")
    for branch, start in (("one", "main"), ("two", "main")):
        work.git("switch", "-qc", branch, start)
        work.write({"a.txt": branch})
        work.commit()
    work.git("merge", "one", check=False)
    assert 'conflicts in "a.txt"' in said()
    work.commit()
    assert "is a merge" in said("--git", "HEAD^!")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert "is in no git repository" in said()
    monkeypatch.setenv("PATH", "")
    assert "git isn't installed" in said()
    assert not list(home.glob("interviews/*"))


@pytest.mark.posix
def test_a_folder_whose_name_is_no_text_is_refused(tmp_path, monkeypatch, capfd):
    WorkTree(tmp_path / "caf\udce9").write({"a.txt": "1\n"})
    monkeypatch.chdir(tmp_path / "caf\udce9")
    assert main(["review"]) == main(["review", "."]) == 2
    assert capfd.readouterr().err.count("isn't valid in this locale's encoding") == 2


@pytest.mark.posix
def test_each_kind_of_file_is_shown_as_what_it_is(ask, work):
    work.write({"logo.png": picture(colour="red"), "link": "a file\n"})
    work.commit()
    WorkTree(work.folder / "vendor", {"x": "1\n"})
    (work.folder / "link").unlink()
    (work.folder / "link").symlink_to("/etc/passwd")
    work.write({"logo.png": picture(colour="blue"), "uv.lock": "a\nb\n", "old.txt": b"caf\xe9\n"})
    work.write(
        {"dump.sql": b"x\n" * (MAX_FILE_BYTES // 2 + 1), ".gitattributes": "made.py linguist-generated\n"}
    )
    work.write({"made.py": "x = 1\n", "long.txt": "x\n" * folding.HUGE_FROM, "NOTES.md": "# A *title*\n"})
    page = Client(ask(of_git()).url).request("GET").body.decode()
    parts = {x.split('data-name="')[1].split('"')[0]: x for x in page.split('<div class="diff-file')[1:]}
    assert parts["logo.png"].count('<img src="data:image/png') == 2
    assert "/etc/passwd" in parts["link"] and "symbolic link" in parts["link"] and "root:" not in page
    assert "caf" in parts["old.txt"] and "\ufffd" in parts["old.txt"]
    assert "submodule" in parts["vendor"] and "Subproject commit" in parts["vendor"]
    assert "too large to be shown" in parts["dump.sql"] and "<em>title</em>" in parts["NOTES.md"]
    folded = {name for name, part in parts.items() if part.startswith(" folded")}
    assert folded == {"uv.lock", "made.py", "long.txt"} and "+2" in parts["uv.lock"] and "11 files" in page


@pytest.mark.posix
@pytest.mark.parametrize("wanted", [True, "staged", "HEAD", "HEAD^...HEAD", "HEAD^!"])
def test_a_file_that_only_moved_has_its_lines_and_a_document_its_pictures(work, wanted):
    red, blue, green = (picture(colour=each) for each in ("red", "blue", "green"))
    work.write({"src/as it was.png": red, "new.png": red, "gone.png": green})
    work.commit()
    work.git("mv", "a.txt", "src/moved.txt")
    work.git("rm", "gone.png")
    (work.folder / "src/b.py").chmod(0o755)
    names = ["as%20it%20was.png", "../new.png?raw=1", "/new.png", "/gone.png", "../../out.png", "b.py"]
    work.write({"src/doc.md": "".join(f"![]({x})\n" for x in names), "new.png": blue, "../out.png": red})
    work.git("add", "-A")
    if "^" in str(wanted):
        work.commit()
    if wanted not in (True, "HEAD"):
        work.write({"src/as it was.png": green, "new.png": green, "src/moved.txt": "Later\n"})
    content = content_of(wanted)
    files = {file.name: (file, x) for file, x in zip(files_of(content), content.versions, strict=True)}
    assert {side_of(files["src/moved.txt"][0], side) for side in ("old", "new")} == {NUMBERED.encode()}
    assert side_of(files["src/b.py"][0], "new") == b"x = 1\n"
    assert files["src/doc.md"][1].pictures == tuple(zip(names, map(as_uri, (red, blue, blue)), strict=False))


@pytest.mark.posix
def test_a_folders_document_shows_its_pictures_and_they_are_watched(command, work):
    work.write({"src/doc.md": "![](../logo.png) ![](link.png)\n", "logo.png": picture()})
    work.write({"../private.png": picture(colour="green")})
    (work.folder / "src/link.png").symlink_to("../../private.png")
    running = command("review", "src", cwd=work.folder)
    page = Client(running.url).request("GET").body.decode()
    later = Client(running.url).request("GET", "card?id=review&part=all-1-rendered").json
    for html in (page, later):
        assert re.findall('<img src="(data:[^"]+)', html) == [as_uri(picture())]
    work.write({"logo.png": picture(colour="blue")})
    Client(running.url).submit({"review": {"picks": ["Approve"]}})
    assert running.status == 6


@pytest.mark.posix
def test_a_later_round_hides_no_change_behind_one_that_it_shows(ask, work):
    def round(subject=None):
        handle = ask(of_git(thread="t", **(subject or {})))
        previous = asked(handle).previous
        give(handle)
        return previous

    work.write({"run.md": "![](logo.png)\n", "logo.png": picture()})
    round()
    document = {"content": {"file": "run.md"}}
    round(document)
    assert round(document).is_same
    work.write({"logo.png": picture(colour="blue")})
    assert not round(document).is_same

    work.write({"run.md": "![](logo.png)\nMore\n"})
    (work.folder / "run.md").chmod(0o755)
    question = asked(ask(of_git(thread="t")))
    assert question.previous.round == 1
    assert ("review.executable", {}) in since_files(question.content, question.previous)[1].file.notices()


def test_several_files_and_a_folder_are_one_review(command, work):
    work.write(
        {"src/run.log": "ignored\n", "src/deep/c.md": "\ufeff# C\r\n\r\nText\r\n", "src/logo.png": picture()}
    )
    work.write({"src/b.py": "x = 1\ry = 2\r", "src/empty": "", "src/blob": b"\0\1"})
    content = reviewing.of_files(["a.txt", "src"]).content
    files = files_of(content)
    assert [file.name for file in files] == ["a.txt", "src/b.py", "src/blob", "src/deep/c.md", "src/empty"]
    assert [row.text for row in files[1].rows if row.new] == ["x = 1", "y = 2"]
    running = command("review", "a.txt", "src", cwd=work.folder)
    at = files[3].rows[-1].at
    comments = [{"rows": [at, at], "text": "Line"}, {"file": 2, "text": "File"}, {"box": [1, 1, 2, 2]}]
    entry = {"picks": ["Approve"], "comments": [{"id": str(n), **x} for n, x in enumerate(comments)]}
    Client(running.url).submit({"review": entry})
    assert running.status == 0
    assert running.result["responses"][0]["comments"] == [
        {"id": "c1", "file": "src/blob", "lines": None, "text": "File"},
        {"id": "c2", "file": "src/deep/c.md", "lines": [3, 3], "quote": "Text", "text": "Line"},
        {"id": "c3", "file": "logo.png", "box": [1, 1, 2, 2], "text": ""},
    ]


@pytest.mark.parametrize(
    ("subject", "edit", "is_stale"),
    [
        ({"content": {"git": True}}, {"unseen.py": "1"}, True),
        ({"content": {"git": True}}, {"run.log": "1"}, False),
        ({"content": {"git": "staged"}}, {"a.txt": "1"}, False),
        ({"content": {"file": "a.txt"}}, {"a.txt": "1"}, True),
        ({"content": {"file": "src/b.py", "lines": "1"}}, {"src/b.py": "x = 1\ny = 2\n"}, False),
        ({"media": {"src": "logo.png"}}, {"logo.png": picture(colour="blue")}, True),
        ({"content": {"source": "![](logo.png)", "lang": "md"}}, {"logo.png": picture(colour="blue")}, True),
        ({"media": {"src": "page.html"}}, {"page.css": "p { color: red }"}, True),
    ],
)
def test_a_verdict_on_what_has_changed_is_stale(ask, work, subject, edit, is_stale):
    work.write(
        {"logo.png": picture(), "page.html": '<link rel="stylesheet" href="page.css">', "page.css": ""}
    )
    work.git("add", "-A")
    handle = ask([{"id": "r", "type": "review", "question": "Right?", **subject}])
    work.write(edit)
    assert give(handle, "Approve").get("stale", False) is is_stale
    assert handle.wait(0).text.startswith("Stale") is is_stale
    work.commit()
    assert interview.wait(handle.id).to_dict() == handle.wait(0).to_dict()


@pytest.mark.detached
@pytest.mark.parametrize("when", ["before", "after", "before, with no helper"])
def test_a_verdict_that_is_fetched_later_is_stale_only_for_an_edit_before_it(command, work, home, when):
    work.write({"a.txt": "new\n"})
    opened = command("review", "--async", cwd=work.folder).result
    [helper] = until(lambda: helpers_of(opened["id"]))
    if "no helper" in when:
        helper.kill()
    if when != "after":
        work.write({"a.txt": "newer\n"})
    Client(opened["url"]).submit({"review": {"picks": ["Approve"]}})
    until(lambda: not helpers_of(opened["id"]))
    if when == "after":
        work.write({"a.txt": "newer\n"})
    stop_server(home)
    fetched = command("wait", opened["id"])
    assert (fetched.status, fetched.result["answers"]) == (0 if when == "after" else 6, {"review": "approve"})


def test_a_recovery_file_keeps_the_whole_files_and_what_it_watches(ask, work):
    work.write({"a.txt": NUMBERED.replace("line 50\n", "")})
    first = ask(of_git())
    question = asked(first)
    first.cancel()
    again = ask(first.wait(30).recovery)
    assert asked(again) == question
    work.write({"a.txt": ""})
    assert give(again)["stale"] is True
    printed = reader.native(reader.read(of_git()))
    assert reader.read(json.dumps(printed)).repairs == ()
