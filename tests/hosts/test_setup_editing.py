"""Editing JSON and TOML in place."""

import json
import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interview.hosts.setup import jsonc, toml

KEYS = st.sampled_from(["a", "b", "c", "//"])
VALUES = st.recursive(
    st.sampled_from([None, 2, "x", '/* " */', "é\\"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
OBJECTS = st.dictionaries(KEYS, VALUES, max_size=3)
GAPS = ["", "", " ", "\n", "\n  ", ' // note{} ",\n', "/* note{} }} */"]


def tokens(value, random):
    if not isinstance(value, dict | list):
        return [json.dumps(value)]
    is_object = isinstance(value, dict)
    inside = []
    for key in value if is_object else range(len(value)):
        inside += [*([json.dumps(key), ":"] if is_object else []), *tokens(value[key], random), ","]
    inside = inside[: -1 if random.random() < 0.7 else None]
    return ["{", *inside, "}"] if is_object else ["[", *inside, "]"]


@settings(max_examples=150)
@given(OBJECTS, OBJECTS, st.randoms(use_true_random=True))
def test_any_json_in_any_layout_takes_any_change_and_keeps_its_comments(old, new, random):
    text = "".join(token + random.choice(GAPS).format(n) for n, token in enumerate(tokens(old, random)))
    assert jsonc.loads(text) == old
    assert jsonc.update(text, old) == text
    edited = jsonc.update(text, new)
    assert jsonc.loads(edited) == new
    assert re.findall(r"note\d+", edited) == re.findall(r"note\d+", text)


@pytest.mark.parametrize("indent", [2, 4, "\t"])
def test_plain_json_stays_plain_and_keeps_its_indent(indent):
    old, new = {"a": {"b": [1]}, "c": {}}, {"a": {"b": [1, {"d": [2]}]}, "c": {"e": 3}}
    assert jsonc.update(json.dumps(old, indent=indent), new) == json.dumps(new, indent=indent)
    assert jsonc.update(json.dumps(new, indent=indent), old) == json.dumps(old, indent=indent)


def test_mixed_line_ends_come_back_as_they_were():
    text = '{\n  "a": 1\r\n}\n'
    assert jsonc.update(jsonc.update(text, {"a": 1, "b": 2}), {"a": 1}) == text


@pytest.mark.parametrize(
    "text", ["{", '{"a": 1} x', '{"a" 1}', '{"a": 1,,}', "{'a': 1}", '{"a": /* 1}', "[,]", "[NaN]"]
)
def test_broken_json_is_refused_with_its_place(text):
    with pytest.raises(ValueError, match="line 1 column"):
        jsonc.loads(text)


@pytest.mark.parametrize(
    "text",
    [
        "a = 1",
        "# one\n[s]\n# two\n",
        "s = {other = {c = 1}} # one\n",
        "# one\ns.other.c = 1\n# two\n[t]\n",
        "[s.other]\nc = 1\n# one\n[t]\n# two\n[s.more]\nc = 2\n# three",
        "[s]\nother = {c = 1}\n\n# one\n[[t]]\n",
        'a = """\n[s.ours]\n"""\n',
    ],
)
def test_toml_in_any_layout_takes_a_table_and_gives_it_back(text):
    old = tomllib.loads(text)
    new = {**old, "s": {**old.get("s", {}), "ours": {"c": "x", "list": ["y"]}}}
    added = toml.update(text, new)
    assert tomllib.loads(added) == new
    removed = toml.update(added, old)
    assert tomllib.loads(removed) == old
    for edited in (added, removed):
        assert re.findall(r"# \w+", edited) == re.findall(r"# \w+", text)


def test_a_toml_table_goes_with_its_inner_tables_but_not_with_the_next_ones_comment():
    text = 'a = 1\n[s."ours"]\nc = 1\n\n[s.ours.env]\nK = "v"\n\n# About t\n[t]\n'
    removed = toml.update(text, {"a": 1, "t": {}})
    assert removed.split("\n")[0] == "a = 1" and removed.endswith("\n# About t\n[t]\n")
    assert "ours" not in removed


@pytest.mark.parametrize(
    "text",
    [
        '[s.ours] # one\nlist = [\n  "#old",\n  "y", # two\n]\n\n# three\n[t]\n',
        '[s.ours.env] # one\nK = "v" # two\n[t]\n[s.ours]\nlist = ["y"]\n# three\n[s.other]\n',
        '# one\ns.ours.list = ["y"] # two\ns.other.c = 1\n# three\n[t]\n',
        '[s.ours.env] # one\n[s] # two\nours.list = ["y"]\n# three\n[t]\n',
        '[s.ours.env] # one\nK = "v" # two\n# three\n[t]\n',
        '[s] # one\nours = {list = ["y"]} # two\r\n# three\n[t]\n',
    ],
)
def test_a_toml_table_in_any_layout_is_updated_and_its_comments_outlast_it(text):
    data = tomllib.loads(text)
    data["s"]["ours"] |= {"list": ["new", "y", "z"], "limit": 5}
    updated = toml.update(text, data)
    assert tomllib.loads(updated) == data
    assert "# three\n[" in updated
    assert re.findall(r"# \w+", updated) == re.findall(r"# \w+", text)
    del data["s"]["ours"]
    removed = toml.update(text, data if data["s"] else {"t": {}})
    assert "ours" not in removed
    assert re.findall(r"# \w+", removed) == re.findall(r"# \w+", text)


@pytest.mark.parametrize("text", ["", "#:schema x\n# one\n[t]\n", "[s.other]\n\n# one\n[t]\r\nc = 1\n\n"])
def test_toml_comes_back_byte_for_byte(text):
    old = tomllib.loads(text)
    added = toml.update(text, {**old, "limit": 5, "s": {**old.get("s", {}), "ours": {"c": "x"}}})
    assert added.startswith("#:schema x\nlimit" if "#:" in text else "limit")
    assert toml.update(added, old) == text
