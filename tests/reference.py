"""Writes the manual's tables of commands and settings from the code: `python -m tests.reference`."""

import argparse
import ast
import inspect
import re
from itertools import pairwise

from interview.cli.arguments import COMMANDS, add_arguments
from interview.system import settings
from tests.support import ROOT

SHARED_FROM = 3
"""An option that this many commands have is described once, in a table of its own."""


def arguments_of(name):
    add_arguments(name, parser := argparse.ArgumentParser(add_help=False))
    return parser._actions


def usage(action):
    value = action.metavar or "|".join(action.choices or ())
    if action.option_strings:
        return f"{action.option_strings[0]} {value}".strip()
    return {"?": f"[{value}]", "*": f"[{value}…]"}.get(action.nargs, value)


def sentence(text):
    return f"{text[0].upper()}{text[1:]}."


def table(headings, rows):
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (headings, *rows)]
    return "".join(f"| {line} |\n" for line in lines).replace("\n", f"\n{'|---' * len(headings)}|\n", 1)


def commands():
    users = {}
    for name in COMMANDS:
        for action in filter(lambda each: each.option_strings, arguments_of(name)):
            assert action.help, f"`interview {name} {usage(action)}` has no help."
            users.setdefault((usage(action), action.help), []).append(name)
    rows = []
    for name, (_, summary) in COMMANDS.items():
        actions = arguments_of(name)
        call = " ".join(["interview", name, *(usage(each) for each in actions if not each.option_strings)])
        own = [(usage(each).strip("[]…"), each.help) for each in actions if each.help]
        notes = [f"`{key[0]}`: {key[1]}." for key in own if len(users.get(key, ())) < SHARED_FROM]
        rows.append((f"`{call}`", " ".join([sentence(summary), *notes])))
    shared = [
        (f"`{option}`", sentence(text), ", ".join(names))
        for (option, text), names in users.items()
        if len(names) >= SHARED_FROM
    ]
    return f"{table(('Command', 'Meaning'), rows)}\n{table(('Option', 'Meaning', 'For'), shared)}"


def docstrings(kind):
    """Those of a class's fields, which Python itself drops."""
    body = ast.parse(inspect.getsource(kind)).body[0].body
    return {
        field.target.id: " ".join(after.value.value.split())
        for field, after in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def keys():
    rows = []
    for key in settings.KEYS:
        owner = settings.Theme if key.startswith("theme.") else settings.Settings
        default = getattr(owner(), name := key.removeprefix("theme."))
        shown = "" if default in (None, ()) else f"`{str(default).lower()}`"
        rows.append((f"`{key}`", shown, docstrings(owner)[name]))
    return table(("Key", "Default", "Meaning"), rows)


TABLES = {ROOT / "docs" / "commands.md": commands, ROOT / "docs" / "settings.md": keys}


def updated(page):
    pattern = r"(?s)(?<=<!-- generated -->\n).*(?=<!-- end -->)"
    text, count = re.subn(pattern, lambda _: f"\n{TABLES[page]()}\n", page.read_text("utf-8"))
    assert count == 1
    return text


if __name__ == "__main__":
    for each in TABLES:
        each.write_text(updated(each), "utf-8")
