import time

import psutil
import pytest

from interview.markup import highlighter as highlighting
from interview.markup.code import diff_kinds, is_diff, is_drawing
from interview.markup.highlighter import Highlighter
from interview.system import processes

# One match of the C lexer takes minutes on this.
RUNAWAY = "int" + " " * 20_000
KINDS = {"m": "meta", "+": "added", "-": "removed", " ": ""}


@pytest.mark.parametrize(
    ("diff", "kinds"),
    [
        ("--- a/q.sql\n+++ b/q.sql\n@@ -1,2 +1,2 @@\n--- keep this\n+++ i;\n select", "mmm-+ "),
        ("@@ -1 +1 @@\n--- old\n+++ new\n@@ -9 +9 @@\n-a\n+b", "m-+m-+"),
        ("--- keep this\n select", "- "),
        ("-a\n--- keep this\n+++ i", "--+"),
        ("--- x\n+++ x\n@@ -1,9 +1,7 @@\n-a\n--- y\n+++ y\n@@ -1 +1 @@\n+b", "mmm-mmm+"),
        ("--- a/x\n+++ b/x\n-a\n--- a/y\n+++ b/y\n+b", "mm-mm+"),
        ("diff --git a/x b/y\nrename from x\nindex 1..2\n@@ -1 +1 @@\nindex = 1\n\\ No newline", "mmmm m"),
        ("From 1a2b\n\n- a bullet\n---\ndiff --git a/x b/x\n-a", "    m-"),
    ],
)
def test_each_line_of_a_diff_has_its_kind(diff, kinds):
    assert diff_kinds(diff.split("\n")) == [KINDS[kind] for kind in kinds]


def test_a_diff_is_known_by_its_language_or_else_its_name():
    assert is_diff("Patch") and is_diff(None, "fix.diff")
    assert not is_diff("py", "fix.diff") and not is_diff(None)


def test_drawings_are_told_from_code():
    assert all(map(is_drawing, ["┌─┐\n└─┘", "+--+\n+--+", "| a | b |", "src\n└── a.py"]))
    assert not any(map(is_drawing, ["a || b", "i++ - --j", "# ── Part ──\n" + "x = 1\n" * 200]))


@pytest.fixture
def children(monkeypatch):
    """The lexing processes that are started."""
    started, start = [], processes.start_module
    monkeypatch.setattr(
        processes, "start_module", lambda *a, **options: started.append(start(*a, **options)) or started[-1]
    )
    yield started
    for child in started:
        child.stop()


@pytest.mark.slow
def test_a_runaway_lexer_is_stopped_once_and_other_code_keeps_its_colours(children):
    highlighter = Highlighter(lexer_timeout=0.3, budget=60)
    assert highlighter.tokens(RUNAWAY, "c", None) == []
    assert children[0].ended
    assert highlighter.tokens(RUNAWAY, "c", None) == []
    assert len(children) == 1
    assert highlighter.tokens("if x", None, "a.py") == [("k", "if"), ("", " x")]


@pytest.mark.slow
def test_many_slow_pieces_share_one_budget(children, monkeypatch):
    monkeypatch.setattr(highlighting, "BUDGET_PERIOD", 600)
    highlighter = Highlighter(lexer_timeout=0.2, budget=0.2)
    assert [highlighter.tokens(RUNAWAY + " " * n, "c", None) for n in range(50)] == [[]] * 50
    assert len(children) == 1
    later = time.monotonic() + 600
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert highlighter.tokens("if", "py", None) == [("k", "if")]


@pytest.mark.slow
def test_an_idle_child_ends_by_itself():
    child = processes.start_module("interview.markup.lexing", "9", "0.05", stdin=processes.PIPE)
    assert processes.wait_until(lambda: child.ended, 60)
    assert not psutil.pid_exists(child.pid)


def test_code_is_plain_where_no_process_can_be_started(monkeypatch):
    monkeypatch.setattr("sys.executable", "/no/such/python")
    assert Highlighter().tokens("if", "py", None) == []
