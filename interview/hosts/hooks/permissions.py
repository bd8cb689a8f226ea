"""A call that an agent wants to make, as the person is shown it. No part of its input is left out."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from interview.model.alerts import MAX_TEXT, Block, Rule, mark_hidden
from interview.store.project import project_of, working_folder
from interview.system.text import headline, well_formed

MAX_COMPARED = 2000
"""The most lines, from an edit's first change to its last, that are compared. That takes quadratic time."""
CONTEXT = 3

_SCOPES: dict[str, Literal["session", "project", "user"]] = {
    "session": "session",
    "localSettings": "project",
    "projectSettings": "project",
    "userSettings": "user",
}


class Shown(NamedTuple):
    """It `can_allow` unless something is missing from it, or a bare yes would be no answer."""

    title: str
    blocks: tuple[Block, ...]
    can_allow: bool = True


def describe(tool: str, given: object, folder: str | None = None) -> Shown:
    """A command as it is, an edit as a diff, and anything else field by field."""
    fields = dict(given) if isinstance(given, dict) else {"input": given}
    title, main = _subject(tool, fields)
    blocks = [*main, *(_field(name, value) for name, value in fields.items())]
    if folder and folder != project_of():
        blocks.append(Block("text", folder, "cwd"))
    title = mark_hidden(well_formed(title[:1000]))
    if sum(len(each.text) + len(each.label or "") for each in blocks) > MAX_TEXT:
        too_long = f"This has more than {MAX_TEXT:,} characters, so only the terminal shows it."
        return Shown(title, (Block("text", too_long),), can_allow=False)
    clean = (Block(x.style, well_formed(x.text), x.label and well_formed(x.label)) for x in blocks)
    return Shown(title, tuple(clean), can_allow=tool != "AskUserQuestion")


def rules_in(suggestions: list[Any]) -> list[tuple[Rule, object]]:
    """Each of Claude Code's suggestions that can be put into words in full, after those words."""
    found: list[tuple[Rule, object]] = []
    for each in suggestions:
        with suppress(LookupError, TypeError, AttributeError, ValueError):
            if rule := _rule(each):
                found.append((rule, each))
    return found


def _rule(suggestion: dict[str, Any]) -> Rule | None:
    scope = _SCOPES[suggestion["destination"]]
    match suggestion:
        case {"type": "addRules", "behavior": "allow", "rules": [_, *_] as rules}:
            names = (
                f"{x['toolName']}({x['ruleContent']})" if x.get("ruleContent") else x["toolName"]
                for x in rules
            )
            return Rule("calls", mark_hidden(well_formed(", ".join(names))), scope)
        case {"type": "addDirectories", "directories": [_, *_] as folders}:
            return Rule("folders", mark_hidden(well_formed(", ".join(folders))), scope)
        case {"type": "setMode", "mode": "acceptEdits"}:
            return Rule("edits", "", scope)
    return None


def _subject(tool: str, fields: dict[str, Any]) -> tuple[str, list[Block]]:
    """The title, and the blocks for the fields that this takes out."""
    match tool, fields:
        case "apply_patch", {"command": str()}:
            patch = fields.pop("command")
            heads = (line.partition(" File: ") for line in patch.split("\n") if line.startswith("*** "))
            return f"Edit {', '.join(_short(name) for *_, name in heads if name)}", [Block("diff", patch)]
        case "Bash" | "PowerShell", {"command": str()}:
            command, said = fields.pop("command"), fields.pop("description", None)
            return command, [Block("text", str(said))] * bool(said) + [Block("code", command)]
        case "Write", {"file_path": str(path), "content": str(new)}:
            del fields["file_path"], fields["content"]
            return f"Write {_short(path)}", [Block("diff", _diff(_read(path), new), path)]
        case "Edit", {"file_path": str(path), "old_string": str(old), "new_string": str(new)}:
            del fields["file_path"], fields["old_string"], fields["new_string"]
            whole, is_everywhere = _read(path), fields.get("replace_all")
            if is_everywhere is False:
                del fields["replace_all"]
            fits = whole.count(old) * len(new) <= MAX_TEXT
            if old and fits and (whole.count(old) == 1 or (is_everywhere is True and old in whole)):
                old, new = whole, whole.replace(old, new)
            return f"Edit {_short(path)}", [Block("diff", _diff(old, new), path)]
        case "AskUserQuestion", {"questions": [{"question": str(first)}, *_] as questions}:
            fields.clear()
            return first, [Block("text", str(x.get("question"))) for x in questions if isinstance(x, dict)]
        case "ExitPlanMode", {"plan": str(plan)}:
            del fields["plan"]
            return f"Plan: {headline(plan)}", [Block("markdown", plan)]
    first = next((value for value in fields.values() if isinstance(value, str)), "")
    return f"{tool} {first}", [Block("code", tool)]


def _field(name: str, value: object) -> Block:
    return Block(
        "code", value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False), name
    )


def _short(path: str) -> str:
    return path.removeprefix(working_folder() + os.sep)


def _read(path: str) -> str:
    """What a file holds now. Nothing, if it is new."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open(encoding="utf-8", errors="replace") as file:
                return file.read(20 * MAX_TEXT)
    return ""


def _diff(old: str, new: str) -> str:
    return "\n".join(_hunks(_lines(old), _lines(new))) or "@@ No line changes @@"


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _shared(old: list[str], new: list[str]) -> int:
    """How many lines both begin with."""
    differences = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differences, min(len(old), len(new)))


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    from difflib import SequenceMatcher

    # What both begin and end with is cut off first, but for its context.
    same = _shared(old, new)
    same_end = _shared(old[same:][::-1], new[same:][::-1])
    start, end = max(0, same - CONTEXT), max(0, same_end - CONTEXT)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    groups: Any = [[("replace", 0, len(old), 0, len(new))]]
    if max(len(old), len(new)) <= MAX_COMPARED:
        groups = SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT)
    for group in groups:
        yield f"@@ -{start + group[0][1] + 1} +{start + group[0][3] + 1} @@"
        for change, old_from, old_to, new_from, new_to in group:
            yield from (f"{' ' if change == 'equal' else '-'}{line}" for line in old[old_from:old_to])
            yield from (f"+{line}" for line in new[new_from:new_to] if change != "equal")
