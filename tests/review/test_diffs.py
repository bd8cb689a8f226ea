"""Diffs as tools print them and as models write them, and the places of comments in them."""

import html
import re
import subprocess
from random import Random

import pytest

from interview.markup.diff import parse
from interview.markup.diff_words import changed_words
from interview.rendering.diff import PART_ROWS, colour, rows_html
from tests.review import fuzz
from tests.review.support import DIFF, Repository, answer_of, review

PRINTERS = [
    ["diff", "HEAD~"],
    ["show"],
    ["diff", "-U0", "--no-prefix", "HEAD~"],
    ["format-patch", "-1", "--stdout", "--signature=Mine"],
    ["-c", "core.quotePath=false", "-c", "diff.mnemonicPrefix=true", "diff", "HEAD~"],
    ["-c", "diff.suppressBlankEmpty=true", "show", "--stat", "-p"],
]


def numbers(source):
    return [(row.old, row.new) for file in parse(source) for row in file.rows if row.kind != "hunk"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_each_comment_on_a_real_diff_has_its_quote_at_its_file_side_and_lines(tmp_path, seed):
    chance = Random(seed)
    repository = Repository(tmp_path, chance)
    changed = {name for name, text in repository.new.items() if repository.old.get(name) != text}
    for printer in PRINTERS:
        source, comments = repository.git(*printer), []
        files = [file for file in parse(source) if file.status != "message"]
        assert changed <= {file.name for file in files} <= {*repository.old, *repository.new}
        for file in files:
            for at, row in enumerate(file.rows):
                side = chance.choice(["old", "new"])
                run = file.rows[at : at + chance.randint(1, 4)]
                if row.is_on(side) and run[-1].is_on(side) and all(each.kind != "hunk" for each in run):
                    comments.append({"id": "x", "rows": [row.at, run[-1].at], "side": side, "text": "?"})
        reported = answer_of(review(source, lang="diff"), comments=comments).response().comments
        assert len(reported) == len(comments) > 0
        for comment in reported:
            repository.assert_found(comment)


@pytest.mark.slow
def test_what_git_says_of_whole_files(tmp_path):
    repository = Repository(tmp_path, Random(0))
    for name in ("gone", "run me.sh", "from here.txt"):
        (tmp_path / name).write_text(f"{name}\n" * 5)
    repository.commit("More")
    (tmp_path / "gone").unlink()
    (tmp_path / "run me.sh").chmod(0o755)
    (tmp_path / "from here.txt").rename(tmp_path / "到这里.txt")
    (tmp_path / "blob.bin").write_bytes(b"\0\3")
    (tmp_path / "empty é").touch()
    repository.commit("Whole files")
    for flags in ([], ["--binary"]):
        files = parse(repository.git("show", *flags))
        assert [(x.name, x.old_name, x.status, x.binary, x.modes, len(x.rows)) for x in files] == [
            (None, None, "message", False, None, 5),
            ("blob.bin", None, "", True, None, 0),
            ("empty é", None, "added", False, None, 0),
            ("gone", None, "deleted", False, None, 6),
            ("run me.sh", None, "", False, ("100644", "100755"), 0),
            ("到这里.txt", "from here.txt", "renamed", False, None, 0),
        ]
    for command in (["log", "-p"], ["log", "-p", "--oneline"], ["format-patch", "--root", "--stdout"]):
        history = parse(repository.git(*command))
        assert [file.status for file in history].count("message") == 4
        assert all(file.is_numbered for file in history)


@pytest.mark.slow
def test_plain_diff_of_two_folders(tmp_path):
    for name, data in {
        "old/f": b"1\n2\n",
        "new/f": b"1\n3",
        "old/g": b"\0",
        "new/g": b"\0\1",
        "new/h": b"",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    source = subprocess.run(["diff", "-ru", "old", "new"], cwd=tmp_path, capture_output=True).stdout.decode()
    text, binary, rest = parse(source)
    assert (text.old_name, text.name, binary.name, binary.binary) == ("old/f", "new/f", "new/g", True)
    assert [(row.old, row.new) for row in text.rows[1:4]] == [(1, 1), (2, None), (None, 2)]
    assert [row.text for row in rest.rows] == ["Only in new: h"]


@pytest.mark.parametrize(
    "header",
    [
        "@@ -12,9 +12,9 @@",
        "@@ -12,2 +12,2 @@",
        "@@ -12,5 +12,4 @@",
        "@@ -0,5 +0,5 @@",
        "@@ -38,5 +38,5 @@",
        "@@ ... @@",
        "@@",
        f"@@ -{'9' * 5000} +1 @@",
    ],
    ids=lambda header: header[:20],
)
def test_a_miscounted_file_shows_every_line_and_claims_no_number(header):
    source = DIFF.replace("@@ -12,5 +12,5 @@", header)
    wrong, right = parse(source)
    assert [row.text for row in wrong.rows[1:]] == [row.text for row in parse(DIFF)[0].rows[1:]]
    assert {(row.old, row.new) for row in wrong.rows} == {(None, None)}
    assert right == parse(DIFF)[1]
    [comment] = (
        answer_of(review(source), comments=[{"id": "a", "rows": [8, 8], "text": "?"}]).response().comments
    )
    assert comment == {
        "file": "src/db.py",
        "side": "new",
        "lines": None,
        "quote": "    retries = 0",
        "text": "?",
    }


@pytest.mark.parametrize("head", ["", "--- a/f\n+++ b/f\n", "diff --git a/f b/f\n"])
def test_lines_with_no_hunk_header_are_shown(head):
    [file] = parse(f"{head}def f():\n-    a\n+    b\n")
    assert [(row.kind, row.text, row.new) for row in file.rows] == [
        ("context", "def f():", None),
        ("removed", "    a", None),
        ("added", "    b", None),
    ]


def test_gaps_and_line_ends_of_the_diff_itself_change_nothing():
    for source in (
        DIFF.replace("\n", "\r\n"),
        DIFF.replace("diff --git a/old", "\ndiff --git a/old") + "\n   \n",
    ):
        assert numbers(source) == numbers(DIFF)
        assert not any(row.crlf for file in parse(source) for row in file.rows)


@pytest.mark.parametrize("line", ["--- a comment", "+++ i", "index = 0", "diff = 1"])
def test_a_line_that_looks_like_a_header_is_shown(line):
    [file] = parse(f"--- a/f\n+++ b/f\n{line}\n-a\n+b\n")
    assert [row.at for row in file.rows] == [3, 4, 5]


def test_text_after_a_file_is_a_message_and_costs_no_number():
    binary = "diff --git a/x b/x\nBinary files a/x and b/x differ\n"
    files = parse(f"{DIFF}\nThat is all.\n{binary}+Hidden?\n")
    assert files[:2] == parse(DIFF)
    assert [[row.text for row in file.rows] for file in files[2:]] == [["That is all."], [], ["+Hidden?"]]


def test_a_short_run_of_the_fuzzer():
    chance = Random(1)
    assert {fuzz.outcome(fuzz.make_input(chance)) for _ in range(400)} == {"numbered", "unnumbered"}


def test_only_the_words_that_changed_are_marked():
    [file] = parse(
        "@@ -1,2 +1,3 @@\n-retries = 5  # 再試行は五回\n-gone for good\n"
        "+# new\n+retries = 0  # 再試行は零回\n+x\n"
    )
    marks = changed_words(file.rows)
    assert [[row.text[a:b] for a, b in marks.get(row.at, ())] for row in file.rows[1:]] == [
        ["5", "五"],
        [],
        [],
        ["0", "零"],
        [],
    ]


@pytest.mark.slow
def test_rows_have_exactly_their_text_in_every_part():
    lines = [f'-x = "<b>{n}" & 1\n+x = "<b>{n}" & 2 \u202e\r#' for n in range(PART_ROWS // 2 + 5)]
    [file] = parse(f"--- a/f.py\n+++ b/f.py\n@@ -1,{len(lines)} +1,{len(lines)} @@\n" + "\n".join(lines))
    coloured = colour(file)
    for each in ({}, coloured):
        cells = re.findall(r"<code>(.*?)</code>", rows_html(file, sides=("old", "new"), coloured=each))
        assert [html.unescape(re.sub("<[^>]*>", "", cell)) for cell in cells] == [
            row.text for row in file.rows
        ]
        assert 'data-code="U+202E"' in cells[-1]
    assert '<del><span class="n">1</span></del>' in coloured[file.rows[-2].at]


@pytest.mark.parametrize("code", [0x1B, 0x85, 0xAD, 0x200E, 0x2028, 0x2060, 0xE0041])
def test_an_invisible_character_is_marked_and_stays_itself(code):
    [file] = parse(f"--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n+a{chr(code)}b\n")
    [marked] = re.findall(f'data-code="U\\+{code:04X}">(.*?)<', rows_html(file, sides=("new",), coloured={}))
    assert marked == ("&#27;" if code == 0x1B else chr(code))
