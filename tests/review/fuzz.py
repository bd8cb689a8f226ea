"""Fuzzes the reading of diffs: `python -m tests.review.fuzz [SECONDS [SEED]]`.

Whatever goes in, it is read soon, every line is shown or is a header, and every number is vouched for.
"""

import contextlib
import difflib
import html
import re
import sys

from interview.markup.diff import looks_like_diff, parse
from interview.markup.diff_printing import require_whole_lines, undecorated
from interview.model.form import Content
from interview.question_types.review.subject import locate
from interview.rendering.diff import colour, rows_html
from interview.system.errors import QuestionsError
from tests.fuzzing import fuzz
from tests.review.support import WORDS

COMMIT = "commit 0123456789abcdef0123456789abcdef01234567\nAuthor: A\n\n    Edit\n\n    - one\n"
WHOLE_FILES = [
    "diff --git a/x.png b/x.png\nindex 1..2 100644\nBinary files a/x.png and b/x.png differ",
    "diff --git a/x.bin b/x.bin\nindex 1..2\nGIT binary patch\nliteral 2\nJcmZQz0ssI600RI3\n",
    "diff --git a/run me b/run me\nold mode 100644\nnew mode 100755",
    'diff --git a/a "b/\\303\\251"\nsimilarity index 100%\nrename from a\nrename to "\\303\\251"',
]
LINES = [
    *("", " ", "+", "-", "\\", "-- ", "2.39.5", "---", "```", "...", "Some prose.", "=" * 20, "Index: f"),
    *("--- a comment", "+++ i", "--- a/f", "+++ b/f", "--- /dev/null", "+++ /dev/null", '--- "\\x', "diff "),
    *(
        "@@",
        "@@ ... @@",
        "@@ -1 +1 @@",
        "@@ -0,0 +1 @@",
        "@@ -0 +0 @@",
        "@@@ -1,2 -1,2 +1,3 @@@",
        "index = 0",
    ),
    *("diff = 1", "diff -u a b"),
    *("\\ No newline at end of file", "Only in a: b", "commit abcdef0", "From abcdef0 Mon", "abcdef0 Edit"),
    *("Submodule lib 0123456..abcdef0:", "GIT binary patch", "Binary files a and b differ", "rename to "),
    *("Property changes on: f", "## -0,0 +1 ##", "base-commit: abcdef0", " f | 2 +-"),
]
CHARACTERS = [*'\r\n\t\0\f\x1b\x85\u2028\u202e\ufeff "\\+-@,09٣/', " and ", "\\777", "\\N{", "9" * 30]

HUNK = re.compile(r"@@ -([0-9]+)(?:,([0-9]+))? \+([0-9]+)(?:,([0-9]+))? @@")
SYNTAX = re.compile(
    r"\s*$|diff '?-|index \S+\.\.|Index: |={5}|(new|deleted) file mode |(old|new) mode |"
    r"(dis)?similarity index |(rename|copy) (from|to) |Binary files .* differ|GIT binary patch"
)
BINARY_DATA = re.compile(r"(literal|delta) \d+$|[A-Za-z][!-~]{5,}$")


def true_diff(random):
    """A diff of random files, and by each one's name its old and its new lines."""

    def some_lines(most):
        return [
            " ".join(random.choices(WORDS, k=random.randrange(4))) for _ in range(random.randint(0, most))
        ]

    parts, texts, is_git = [], {}, random.random() < 0.7
    for name in random.sample(["a.py", "a/b c.txt", "計画.md"], random.randint(1, 3)):
        new = list(old := some_lines(25))
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(new))
            new[at : at + random.randrange(3)] = some_lines(3)
        texts[name] = old, new
        lines = list(
            difflib.unified_diff(old, new, f"a/{name}", f"b/{name}", n=random.randrange(4), lineterm="")
        )
        if lines and is_git:
            parts += random.choice([[], [], [COMMIT], [random.choice(WHOLE_FILES)]])
            parts.append(f"diff --git a/{name} b/{name}\nindex 0123456..abcdef0 100644")
        parts += lines
    return "\n".join(parts) + "\n", texts


def damage(source, random):
    """The text with some lines or characters added, removed or repeated."""
    if random.random() < 0.3:
        at, piece = random.randint(0, len(source)), random.choice(["", *CHARACTERS])
        return source[:at] + piece * random.choice([*[1] * 200, 20_000]) + source[at + random.randrange(3) :]
    lines = source.split("\n")
    at = random.randint(0, len(lines))
    put = random.choice([[], [random.choice(LINES)], [random.choice(lines)], lines[at : at + 9] * 2])
    lines[at : at + random.choice([0, 0, 1, 1, 2, 9])] = put
    return random.choice([*["\n"] * 20, "\r\n"]).join(lines)


def make_input(random):
    """One more diff, and its files' texts unless it is damaged."""
    source, texts = true_diff(random)
    for _ in range(random.randrange(6)):
        source, texts = damage(source, random), None
    return source, texts


def assert_nothing_is_lost(lines, files):
    rows = [row for file in files for row in file.rows]
    shown = {row.at for row in rows}
    is_merge = any(line.startswith("@@@") for line in lines)
    assert [row.at for row in rows] == sorted(shown)
    for row in rows:
        sign = {"added": "+", "removed": "-", "context": " "}.get(row.kind, "")
        line = lines[row.at - 1]
        has_more_signs = is_merge and line.endswith(row.text) and not line.removesuffix(row.text).strip("+- ")
        assert line in (sign + row.text, row.text) or has_more_signs
    for at, line in enumerate(lines):
        if at + 1 in shown or SYNTAX.match(line):
            continue
        before, after = lines[at - 1] if at else "", "".join(lines[at + 1 : at + 2])
        is_name = (line[:4], after[:4]) == ("--- ", "+++ ") or (before[:4], line[:4]) == ("--- ", "+++ ")
        is_lone_name = line.startswith(("--- ", "+++ ")) and after.startswith("@@")
        is_signature = any(a == "-- " and b[:1].isdigit() for a, b in ((line, after), (before, line)))
        is_data = BINARY_DATA.match(line) and any(file.binary for file in files)
        assert is_name or is_lone_name or is_signature or is_data, f"Line {at + 1} is lost"


def assert_numbers_are_known(file):
    """Each side's numbers rise from 1, and in each hunk they are just those that its header names."""
    starts = [at for at, row in enumerate(file.rows) if row.kind == "hunk"]
    for side, group in (("old", 1), ("new", 3)):
        numbers = [getattr(row, side) for row in file.rows if row.is_on(side)]
        assert all(getattr(row, side) is None for row in file.rows if not row.is_on(side))
        if not file.is_numbered or file.status == "message":
            assert set(numbers) <= {None}
            continue
        assert numbers == sorted(set(numbers)) and all(0 < number < 2**31 for number in numbers)
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            header = HUNK.match(file.rows[start].text)
            first, count = int(header[group]), int(header[group + 1] or 1)
            claimed = [getattr(row, side) for row in file.rows[start:end] if row.is_on(side)]
            assert claimed == list(range(first, first + count))


def outcome(given):
    """Whether all of it is "numbered", or some "unnumbered". A fault raises."""
    source, texts = given
    looks_like_diff(source)
    with contextlib.suppress(QuestionsError):
        assert undecorated(source).count("\n") == source.count("\n")
        require_whole_lines(source)
    files, content = parse(source), Content(source, "diff")
    assert_nothing_is_lost([line.removesuffix("\r") for line in source.split("\n")], files)
    for file in files:
        assert_numbers_are_known(file)
        page = rows_html(file, sides=("old", "new"), coloured=colour(file, "text"))
        cells = [re.sub("<[^>]*>", "", cell) for cell in re.findall("<code>(.*?)</code>", page)]
        for row, cell in zip(file.rows, cells, strict=True):
            assert not row.text.isprintable() or html.unescape(cell) == row.text
        for index, side in enumerate(("old", "new")):
            for row in [row for row in file.rows if row.is_on(side)][:50]:
                place = locate(content, (row.at, row.at), side, None)
                assert place.quote == row.text
                if texts and file.status != "message":
                    assert texts[place.file][index][place.lines[0] - 1] == place.quote
    return "numbered" if all(file.is_numbered for file in files) else "unnumbered"


if __name__ == "__main__":
    sys.exit(fuzz(make_input, outcome))
