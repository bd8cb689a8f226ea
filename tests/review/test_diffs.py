"""Diffs as tools print them and as models write them, and the places of comments in them."""

import html
import re
import subprocess
from pathlib import Path
from random import Random
from textwrap import indent
from types import SimpleNamespace

import pytest

from interview import QuestionsError, reader
from interview.forms.reviewing import of_files, of_input, questionnaire
from interview.languages import Translator
from interview.markup.diff import parse
from interview.markup.diff_jj import as_git
from interview.markup.diff_words import changed_words
from interview.question_types.review.subject import files_of
from interview.rendering.diff import PART_ROWS, colour, rows_html
from interview.rendering.questions.review import subject
from interview.terminal.drawing.code import revealed
from interview.terminal.drawing.review import draw_rows
from tests.review import fuzz
from tests.review.support import DIFF, Repository, answer_of, review

SAMPLES = Path(__file__).parent / "samples"
PRINTERS = [
    ["diff", "HEAD~"],
    ["show"],
    ["diff", "-U0", "--no-prefix", "HEAD~"],
    ["format-patch", "-1", "--stdout", "--signature=Mine"],
    ["-c", "core.quotePath=false", "-c", "diff.mnemonicPrefix=true", "diff", "HEAD~"],
    ["-c", "diff.suppressBlankEmpty=true", "show", "--stat", "-p"],
    ["diff", "--color", "HEAD~"],
    ["show", "--color", "--color-moved", "--ws-error-highlight=all", "--stat", "-p"],
    ["log", "-1", "-p", "--graph"],
    ["log", "-1", "-p", "--graph", "--color", "--oneline", "--stat"],
    ["format-patch", "-1", "--stdout", "--base=HEAD~"],
    ["diff", "--src-prefix=before/", "--dst-prefix=after it/", "HEAD~"],
    ["diff", "--src-prefix=old:", "--dst-prefix=", "HEAD~"],
    ["show", "--line-prefix=> "],
]


def shown(source):
    """The files of a form's review."""
    [question] = reader.read([review(source)]).form.questions
    assert question.content.lang == "diff"
    return files_of(question.content)


def outline(files):
    return [(x.name, x.status, [(row.kind[0], row.text, row.old, row.new) for row in x.rows]) for x in files]


def page_of(source):
    return subject(answer_of(review(source)), 0, Translator("en"), SimpleNamespace(frame=True))


def numbers(source):
    return [(row.old, row.new) for file in parse(source) for row in file.rows if row.kind != "hunk"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_each_comment_on_a_real_diff_has_its_quote_at_its_file_side_and_lines(tmp_path, seed):
    chance = Random(seed)
    repository = Repository(tmp_path, chance)
    changed = {name for name, text in repository.new.items() if repository.old.get(name) != text}
    for printer in PRINTERS:
        source, comments = repository.git(*printer), []
        files = [file for file in shown(source) if file.status != "message"]
        assert all(file.is_numbered for file in files), printer
        assert changed <= {file.name for file in files} <= {*repository.old, *repository.new}
        for file in files:
            for at, row in enumerate(file.rows):
                side = chance.choice(["old", "new"])
                run = file.rows[at : at + chance.randint(1, 4)]
                if row.is_on(side) and run[-1].is_on(side) and all(each.kind != "hunk" for each in run):
                    comments.append({"id": "x", "rows": [row.at, run[-1].at], "side": side, "text": "?"})
        reported = answer_of(review(source), comments=comments).response().comments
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
        "id": "c1",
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


def sample(name):
    return (SAMPLES / name).read_text()


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("graph.diff", ("app.py", "new", (12, 12))),
        ("with-base.patch", ("app.py", "new", (12, 12))),
        ("jj-log.diff", ("app.py", "new", (12, 12))),
        ("jj-own.diff", ("app.py", "new", (12, 12))),
        ("codex.patch", ("src/retry.py", "new", None)),
    ],
)
def test_a_comment_has_its_place_whatever_printed_the_diff(name, place):
    source = of_files([str(SAMPLES / name)]).content.source
    [at] = [at for at, line in enumerate(source.split("\n"), 1) if "narwhal" in line]
    answer = answer_of(review(sample(name)), comments=[{"id": "a", "rows": [at, at], "text": "?"}])
    [comment] = answer.response().comments
    assert (comment["file"], comment["side"], comment["lines"] and tuple(comment["lines"])) == place
    assert source == answer.question.content.source


def test_a_patchs_trailers_are_a_message():
    assert shown(sample("with-base.patch"))[-1].rows[0].text.startswith("base-commit: ")


@pytest.mark.slow
@pytest.mark.parametrize("style", [[], ["--oneline", "--color"], ["--format=%s"]], ids=str)
def test_a_graph_with_merges_reads_as_the_log_without_it(tmp_path, style):
    repository = Repository(tmp_path, Random(0))
    for branch in "xyz":
        repository.git("switch", "-qc", branch, "HEAD~" if branch == "x" else "x~")
        (tmp_path / branch).write_text("* a\n | * b\n* c\n")
        repository.commit(f"Add {branch}")
        (tmp_path / branch).write_text("* a\n | * b\n|\n* c\n")
        repository.commit(f"Edit {branch}")
    repository.git("merge", "-q", "--no-ff", "x", "y")
    log = ["log", "-p", "--all", "--topo-order", *style]
    drawn, plain = (
        [file for file in outline(shown(repository.git(*log, *graph))) if file[1] != "message"]
        for graph in (["--graph"], [])
    )
    assert drawn == plain
    assert len(plain) > 12


@pytest.mark.slow
def test_a_diff_of_words_is_refused_by_name_and_colours_hide_no_escape(tmp_path):
    repository = Repository(tmp_path, Random(0))
    for text in ("  a = 1\n  b = 1\n", "  a = 2\n  b = 1\n"):
        (tmp_path / "f").write_text(text)
        (tmp_path / "g").write_text(f"- {text}say \x1b[8mthis\x1b[m quietly\n")
        repository.commit("Words")
    for option, name in (
        ("--word-diff", "--word-diff"),
        ("--word-diff=porcelain", "--word-diff"),
        ("--color-words", "--color-words"),
    ):
        for file in "fg":
            source = repository.git("show", option, file)
            with pytest.raises(QuestionsError, match=name):
                of_input(source.encode())
            with pytest.raises(QuestionsError, match=name):
                shown(source)
    plain = repository.git("show")
    assert "\x1b[8m" in plain
    assert shown(plain) == parse(plain)
    for flags in (["--color"], ["--graph"], ["--color", "--graph"]):
        assert outline(shown(repository.git("log", "-1", "-p", *flags))[1:]) == outline(parse(plain)[1:])


def test_a_diff_whose_code_looks_like_changed_words_is_shown():
    assert shown(DIFF.replace("size = 4", "x[-1-] = {+1+}"))[0].is_numbered


def test_jjs_own_format_reads_as_its_git_format_does():
    """Both samples are jj 0.40's log of the same two commits, the first with its colours."""

    def changes(name):
        files = [file for file in shown(sample(name)) if file.status != "message"]
        lines = ([(x.kind, x.text, x.old, x.new) for x in file.rows if x.old or x.new] for file in files)
        return [
            (x.name, x.old_name, x.binary, x.notices(), rows) for x, rows in zip(files, lines, strict=True)
        ]

    assert changes("jj-own.diff") == changes("jj-own-as-git.diff")
    assert len(changes("jj-own.diff")) == 15
    messages = [row.text for x in shown(sample("jj-own.diff")) if x.status == "message" for row in x.rows]
    assert [line[3:] for line in messages if line.endswith(("Second", "First"))] == ["Second", "First"]


def test_jjs_own_format_without_colours_is_refused_where_it_may_hide_a_change():
    added = "Added regular file new.py:\n        1: \x1b[32md\n"
    source = f"Modified regular file app.py:\n    ...\n  12   12: limit = 12\n{added}"
    with pytest.raises(QuestionsError, match="jj diff --git"):
        of_input(source.encode())
    [question] = reader.read([{"question": "Apply?", "content": source}]).form.questions
    assert question.content.source == source
    [file] = shown(added)
    assert (file.name, file.status, file.rows[1].text, file.rows[1].new) == (
        "new.py",
        "added",
        "\x1b[32md",
        1,
    )
    indented = [f"{item}\n\n{indent(source, '    ')}" for item in ("Output:", "+   Run it", "o  Run it")]
    for quoted in (f"```\n{source}```\n", *indented, "Created conflict in the schedule:\n"):
        assert of_input(f"# Plan\n\n{quoted}".encode()).content.source == f"# Plan\n\n{quoted}"


@pytest.mark.parametrize("before", ["", "\n", "Working copy changes:\nM app.py\n"])
@pytest.mark.parametrize(("node", "edge"), ["@│", "○ ", "o|", "+~", "o/"])
def test_jjs_graph_is_known_after_other_output_and_in_ascii(before, node, edge):
    lines = ("Raise the limit", "Modified regular file app.py:", "   3    3: limit = 12")
    source = f"{before}{node}  murrtstw\n" + "".join(f"{edge}  {line}\n" for line in lines)
    with pytest.raises(QuestionsError, match="jj diff --git"):
        of_input(source.encode())
    assert "app.py" in [file.name for file in shown(before + sample("jj-own.diff"))]


@pytest.mark.parametrize("edge", ["     ", "|/   ", "+---'", "├─╯  "])
def test_jjs_coloured_graph_is_known_at_a_fork_and_with_any_template(edge):
    header = "\x1b[38;5;3mModified regular file app.py:\x1b[39m"
    row = "\x1b[38;5;1m   3\x1b[39m     : \x1b[38;5;1mlimit = 1\x1b[39m"
    files = shown(f"o      Raise the limit\n{edge}  {header}\n|      {row}\n")
    assert outline(files)[-1] == (
        "app.py",
        "",
        [("h", "@@ -3,1 +0,0 @@", None, None), ("r", "limit = 1", 3, None)],
    )


@pytest.mark.parametrize("edge", ["|", "\x1b[31m|\x1b[m"])
def test_gits_graph_is_not_taken_for_jjs(edge):
    message = "- Added tree view, list => tree:"
    added = ["\x1b[38;5;3mModified regular file a.py:\x1b[39m", "   1    1: x"]
    lines = [f"    {message}", "diff --git a/f b/f", "--- /dev/null", "+++ b/f", "@@ -0,0 +1,2 @@"]
    lines += [f"+{line}" for line in added]
    assert as_git("* commit 1234567\n" + "".join(f"{edge} {line}\n" for line in lines)) is None


@pytest.mark.parametrize("bullet", ["", "- "])
def test_a_line_of_a_jj_message_is_no_file(bullet):
    line = f"{bullet}Resolved conflict in the parser as follows:"
    assert line in as_git(f"@  murrtstw\n│  {line}\n" + sample("jj-own.diff"))


def test_any_questions_content_loses_a_diffs_colours():
    coloured = "".join(f"\x1b[1m{line}\x1b[m\n" for line in DIFF.splitlines())
    for content in (coloured, {"source": coloured, "lang": "diff"}):
        [question] = reader.read([{"question": "Apply?", "content": content}]).form.questions
        assert (question.content.source, question.content.lang) == (DIFF, "diff")


def test_bytes_that_are_not_utf_8_are_marked_in_a_diff_and_refused_elsewhere(tmp_path):
    file = tmp_path / "changes"
    file.write_bytes(DIFF.replace("after", "café").encode("latin-1"))
    for form in (questionnaire(of_files([str(file)])).form, reader.read([review(None, file=str(file))]).form):
        assert form.questions[0].content.source == DIFF.replace("after", "caf\ufffd")
    with pytest.raises(QuestionsError, match="isn't UTF-8"):
        of_input("# Café\n".encode("latin-1"))


def test_svns_files_and_properties():
    files = shown(sample("svn.diff"))
    assert [(x.name, x.status, x.binary, x.is_numbered) for x in files if x.status != "message"] == [
        ("a.txt", "", False, True),
        ("b.sh", "", False, True),
        ("g.txt", "deleted", False, True),
        ("i.bin", "", True, True),
        ("l", "added", False, True),
        ("n.txt", "added", False, True),
        (".", "", False, True),
    ]
    assert files[0].rows[-1][1:5] == ("added", "6", None, 6)
    assert [row.text for row in files[1].rows][2:5] == ["Added: svn:executable", "## -0,0 +1 ##", "+*"]


@pytest.mark.parametrize("header", ["", "diff --git a/salt and oil.png b/salt and oil.png\n"])
def test_a_binary_name_with_and_in_it(header):
    [file] = parse(f"{header}Binary files a/salt and oil.png and b/salt and oil.png differ\n")
    assert (file.old_name, file.name, file.binary) == (None, "salt and oil.png", True)


def test_a_codex_patch_has_numbers_only_where_they_are_known():
    more = "*** Delete File: gone.py\n*** Update File: a.py\n*** Move to: b.py\n@@\n x\n+y\n*** End of File\n"
    source = (
        "apply_patch <<'EOF'\n" + sample("codex.patch").replace("*** End P", f"{more}*** End P") + "EOF\n"
    )
    files = shown(source)
    assert [x.name for x in shown(source.replace("\n", " \r\n"))] == [x.name for x in files]
    assert [(x.old_name, x.name, x.status, [row.new for row in x.rows]) for x in files] == [
        (None, None, "message", [None]),
        (None, "src/retry.py", "", [None] * 3),
        (None, "src/new.py", "added", [1]),
        (None, "gone.py", "deleted", []),
        ("a.py", "b.py", "renamed", [None] * 4),
        (None, None, "message", [None]),
    ]


@pytest.mark.parametrize(
    ("header", "notice"),
    [
        ("new file mode 120000", "A symbolic link"),
        ("index 1..2 120000", "A symbolic link"),
        ("new file mode 100755", "made executable"),
        ("old mode 100644\nnew mode 100755", "made executable"),
        ("index 1..2 160000", "A submodule"),
        ("new file mode 100644", None),
        ("index 1..2 100755", None),
    ],
)
def test_a_file_that_is_no_ordinary_one_says_so(header, notice):
    source = (
        f"diff --git a/config b/config\n{header}\n--- a/config\n+++ b/config\n@@ -0,0 +1 @@\n+../prod.env\n"
    )
    [drawn] = draw_rows(answer_of(review(source)).question.content, Translator("en"), 80)
    if notice:
        assert notice in page_of(source)
        assert notice in "".join(text for line in drawn.above for _, text in line)
    else:
        assert "diff-notice" not in page_of(source)


def test_a_patch_files_own_signs_are_set_apart():
    source = "--- a/fix.patch\n+++ b/fix.patch\n@@ -1 +1 @@\n--old\n+-older\n"
    assert "patch-file" in page_of(source)
    assert "patch-file" not in page_of(DIFF)
    rows = draw_rows(answer_of(review(source)).question.content, Translator("en"), 80)
    assert "".join(text for _, text in rows[1].lines[0]).endswith("+ │ -older")


def test_a_merges_lines_have_their_side_and_their_own_text():
    [file] = parse(
        "diff --cc f\n--- a/f\n+++ b/f\n@@@ -1,2 -1,2 +1,2 @@@\n  kept\n- ours\n -theirs\n++both\n"
    )
    assert [(row.kind, row.text) for row in file.rows[1:]] == [
        ("context", "kept"),
        ("removed", "ours"),
        ("removed", "theirs"),
        ("added", "both"),
    ]


def test_the_picker_shows_a_change_of_line_ending():
    content = answer_of(review("--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+a\r\n")).question.content
    old, new = ("".join(text for _, text in x.lines[0]) for x in draw_rows(content, Translator("en"), 80))
    assert (old[-3:], new[-8:], revealed(content).source[-11:]) == ("- a", "+ a CRLF", "+a<U+000D>\n")
