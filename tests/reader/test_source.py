"""Paths, inline text, bytes and Python data."""

import datetime
import enum
import os
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from types import MappingProxyType

import pytest

from interview.model.form import Option
from interview.reader import load, read
from tests.reader.helpers import assert_sound, labels, one, refusal

TEXT = '{\r\n"questions": [{"question": "Größe 大小 🙂?"}]}\r\n'


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        ("utf-8", ""),
        ("utf-8-sig", "BOM"),
        ("utf-16", "UTF-16"),
        ("utf-16-be", "UTF-16"),
        ("utf-32", "UTF-32"),
    ],
)
def test_unicode_encodings_open_and_are_listed(encoding, listed):
    reading = read(TEXT.encode(encoding))
    assert reading.form.questions[0].question == "Größe 大小 🙂?"
    assert [listed in repair for repair in reading.repairs] == [True] * bool(listed)


def test_a_bom_in_inline_text_is_skipped():
    assert read('\ufeff["Why?"]').form.questions[0].question == "Why?"


@pytest.mark.parametrize(
    ("text", "encoding"), [("Größe?", "cp1252"), ("大小", "gbk"), ("大きさ", "shift_jis")]
)
def test_a_legacy_encoding_is_not_guessed(text, encoding):
    message = refusal(f'[\n"{text}"]'.encode(encoding))
    assert "line 2" in message
    assert "Save it as UTF-8" in message


def test_a_file_wins_over_inline_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("[draft].json").write_text('["From the file?"]')
    assert read("[draft].json").form.questions[0].question == "From the file?"
    assert load("[draft].json").path == tmp_path / "[draft].json"


def test_inline_text_may_be_longer_than_any_file_name():
    assert load('["' + "x" * 10_000 + '\0"]').path is None


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "q.json").write_text('["Why?"]')
    assert load("~/q.json").text == '["Why?"]'


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("nowhere.json", "No such file: nowhere.json"),
        (Path("{nowhere}"), "No such file"),
        (os.curdir, "is a folder"),
        ("x" * 5000, "Give the path"),
        ("a\0b", "Give the path"),
        ("", "empty"),
        (b" \n", "empty"),
        (None, "not NoneType"),
        ('["é"]'.encode()[:3], "cut off"),
        ([{"question": "Why?", "context": object()}], "[0].context: JSON can't hold this object"),
    ],
)
def test_what_holds_no_questions_is_refused(given, words):
    assert words in refusal(given)


def test_python_values_become_their_json_counterparts():
    size = enum.Enum("Size", {"BIG": "big"})
    options = (size.BIG, datetime.date(2030, 1, 2), Path("a.py"), Decimal("1.5"), Option("x", value=2), b"y")
    assert labels(one(options=options)) == ["big", "2030-01-02", "a.py", "1.5", "x", "y"]
    assert labels(one(options=range(2))) == ["0", "1"]
    assert read(MappingProxyType({"questions": ["Why?"]})).form.questions[0].id == "q1"


def test_the_callers_data_is_left_alone():
    data = {"questions": [{"prompt": "Which?", "options": ["A (Recommended)", "Other"]}]}
    before = repr(data)
    read(data)
    assert repr(data) == before


@pytest.mark.parametrize("number", ["NaN", "-Infinity", "1e999", "9" * 400, "9" * 5000])
def test_numbers_that_json_cannot_hold_become_null(number):
    table = f'{{"type": "table", "table": {{"headers": ["n"], "rows": [[{number}], [{2**70}]]}}}}'
    reading = read(f'[{{"question": "How?", "type": "number", "max": {number}, "media": {table}}}]')
    assert_sound(reading)
    assert reading.form.questions[0].max is None
    assert reading.form.questions[0].media[0].table.rows == ((None,), (2**70,))


@pytest.mark.parametrize("given", ['["a\\ud83d"]', ["a\ud83d"], [{"question": "a\ud83d", "\udc00": 1}]])
def test_half_a_character_is_replaced(given):
    reading = read(given)
    assert_sound(reading)
    assert reading.form.questions[0].question == "a\ufffd"


def test_valid_input_loads_none_of_the_repair_code():
    code = (
        "import sys; from interview.reader import read;"
        """read('{"questions": [{"question": "Why?", "options": ["a"], "recommended": "a"}]}');"""
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "interview.reader.reading" in loaded
    for name in (
        "repair.parser",
        "elicitation",
        "reader.json_schema",
        "difflib",
        "fields.media",
        "types.number",
    ):
        assert name not in loaded


@pytest.mark.parametrize(
    "text", ['"[\\"Why?\\"]"', '"{\\"questions\\": [\\"Why?\\"]}"', '```json ["Why?"] ```']
)
def test_one_line_of_quoted_or_fenced_json_is_no_path(text):
    assert read(text).form.questions[0].question == "Why?"
