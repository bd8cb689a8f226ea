"""Our entries in a host's settings: how each is recognised, added and taken out. No file is touched here."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from typing import Any, Protocol

from interview.hosts.setup.files import LeftAlone
from interview.system.installation import our_command, shell_command

NAME = "interview"
EXTENSION = Path(__file__).parent.parent / "pi"
DAY = 24 * 60 * 60

Data = dict[str, Any]


class Entry(Protocol):
    """One thing that `setup` puts in a file."""

    @property
    def name(self) -> str:
        """What it is, in a word or two."""

    def find(self, data: Data) -> str | None:
        """The program or folder that our entry in `data` names, "" if it names none, or None without one."""

    def add(self, data: Data) -> None:
        """Add it, or bring it up to date and keep what the person has set in it. Raises `LeftAlone`."""

    def remove(self, data: Data) -> None:
        """Take it out, given that `find` finds it."""


@dataclass(frozen=True)
class Server:
    """The MCP server, in the table `key`."""

    key: str
    flags: dict[str, str]
    fields: Data
    """What the host needs besides the command."""
    joined: bool = False
    """Whether `command` is all the words, with no `args`."""
    outdated: tuple[str, str] | None = None
    """A flag with the value that an earlier release gave it, which is replaced."""
    name = "MCP server"

    def find(self, data: Data) -> str | None:
        words = _words(_get(data, dict, self.key, NAME))
        return None if _after(words, "mcp") is None else words[0]

    def is_taken(self, data: Data) -> bool:
        """Whether another server has our name."""
        return NAME in _get(data, dict, self.key) and self.find(data) is None

    def add(self, data: Data) -> None:
        if self.is_taken(data):
            raise LeftAlone(f'its server "{NAME}" is another program')
        entry = _make(data, dict, self.key, NAME)
        words = _words(entry)
        flags = _after(words, "mcp") or []
        start = words[: len(words) - len(flags)] if _is_wrapped(words, "mcp") else our_command("mcp")
        if self.outdated in (pairs := list(pairwise(flags))):
            flags[pairs.index(self.outdated) + 1] = self.flags[self.outdated[0]]
        for flag, value in self.flags.items():
            if not any(word.partition("=")[0] == flag for word in flags):
                flags += [flag, value]
        command = [*start, *flags]
        entry.update({"command": command} if self.joined else {"command": command[0], "args": command[1:]})
        for key, value in self.fields.items():
            entry[key] = _merged(entry.get(key), value)

    def remove(self, data: Data) -> None:
        del data[self.key][NAME]


@dataclass(frozen=True)
class Hook:
    """A hook on one tool, or with None on all that the event is for."""

    name: str
    event: str
    tool: str | None
    host: str = "claude"
    fields: Data | None = None
    """Set unless the person has set them. By default, a timeout of a day."""

    def find(self, data: Data) -> str | None:
        return next((_hook_words(hook)[0] for _, hook in self._ours(data)), None)

    def add(self, data: Data) -> None:
        words = our_command("hook", self.host)
        hook = {"type": "command", **_hook_command(words)}
        if "args" in hook and self.host == "codex":  # It has no such field.
            hook = {"type": "command", "command": shell_command(words)}
        if self.find(data) is None:
            matcher = {"matcher": self.tool} if self.tool else {}
            _make(data, list, "hooks", self.event).append({**matcher, "hooks": [{**hook}]})
        for _, found in self._ours(data):
            if not _is_wrapped(_hook_words(found), "hook"):
                found.pop("args", None)
                found.update(hook)
            for key, value in (self.fields or {"timeout": DAY}).items():
                found.setdefault(key, value)

    def remove(self, data: Data) -> None:
        for group, hook in self._ours(data):
            group["hooks"].remove(hook)
            if not group["hooks"]:
                data["hooks"][self.event].remove(group)

    def _ours(self, data: Data) -> list[tuple[Data, Data]]:
        return [
            (group, hook)
            for group in _get(data, list, "hooks", self.event)
            for hook in _get(group, list, "hooks")
            if (self.tool in str(group.get("matcher")) if self.tool else not group.get("matcher"))
            and _after(_hook_words(hook), "hook") == [self.host]
        ]


@dataclass(frozen=True)
class Pair:
    """An entry, and a second one that it needs."""

    first: Entry
    second: Entry

    @property
    def name(self) -> str:
        return self.first.name

    def find(self, data: Data) -> str | None:
        return self.first.find(data)

    def add(self, data: Data) -> None:
        self.first.add(data)
        self.second.add(data)

    def remove(self, data: Data) -> None:
        self.first.remove(data)
        if self.second.find(data) is not None:
            self.second.remove(data)


class Permission:
    """Claude Code's rule that lets our tools run without a prompt before each form."""

    name = "permission"
    _RULE = f"mcp__{NAME}"

    def find(self, data: Data) -> str | None:
        return "" if self._RULE in _get(data, list, "permissions", "allow") else None

    def add(self, data: Data) -> None:
        if self.find(data) is None:
            _make(data, list, "permissions", "allow").append(self._RULE)

    def remove(self, data: Data) -> None:
        data["permissions"]["allow"].remove(self._RULE)


@dataclass(frozen=True)
class Limit:
    """A limit that a host has for all of its servers. It is raised unless the person has set it."""

    name: str
    tables: tuple[str, ...]
    key: str
    value: int | str
    """Not a round number, so that it can be told from a value of the person's."""

    def find(self, data: Data) -> str | None:
        return "" if value_at(data, *self.tables, self.key) == self.value else None

    def add(self, data: Data) -> None:
        (_make(data, dict, *self.tables) if self.tables else data).setdefault(self.key, self.value)

    def remove(self, data: Data) -> None:
        del _get(data, dict, *self.tables)[self.key]


@dataclass(frozen=True)
class PiPackage:
    """The extension, among pi's packages. pi writes their paths relative to `folder`."""

    folder: Path
    name = "extension"

    def find(self, data: Data) -> str | None:
        return next((str(path) for _, path in self.ours(data)), None)

    def add(self, data: Data) -> None:
        for package, path in self.ours(data):
            if path != EXTENSION.resolve():
                data["packages"].remove(package)
        if self.find(data) is None:
            _make(data, list, "packages").append(str(EXTENSION))

    def remove(self, data: Data) -> None:
        for package, _ in self.ours(data):
            data["packages"].remove(package)

    def ours(self, data: Data) -> list[tuple[object, Path]]:
        """Each package that is this extension, of any installation, and its folder."""
        return [
            (package, (self.folder / os.path.expanduser(source)).resolve())  # noqa: PTH111 - keeps an unknown ~user
            for package in _get(data, list, "packages")
            if (source := package if isinstance(package, str) else _get(package, str, "source"))
            and PureWindowsPath(source).parts[-3:] == EXTENSION.parts[-3:]
        ]


class PiCommand:
    """The setting that tells the extension where the command is."""

    name = "command"

    def find(self, data: Data) -> str | None:
        words = _get(data, list, NAME, "command")
        return str(words[0]) if words[1:] == our_command()[1:] else None

    def add(self, data: Data) -> None:
        # Any other command is the person's own choice.
        if self.find(data) is not None or not _make(data, dict, NAME).get("command"):
            data[NAME]["command"] = our_command()

    def remove(self, data: Data) -> None:
        del data[NAME]["command"]


def value_at(data: object, *keys: str) -> object:
    """The value at a path, or None."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _get(data: object, kind: type, *keys: str) -> Any:
    """The value at a path, or an empty one if it is missing or of another kind."""
    return value if isinstance(value := value_at(data, *keys), kind) else kind()


def _make(data: Any, kind: type, *keys: str) -> Any:
    """The value at a path, which is made if it is missing."""
    for key, wanted in zip(keys, [dict] * (len(keys) - 1) + [kind], strict=True):
        if data.get(key) is None:
            data[key] = wanted()
        if not isinstance(data := data[key], wanted):
            raise LeftAlone(f'its "{key}" should be {"a list" if wanted is list else "a table of settings"}')
    return data


def _words(entry: object) -> list[str]:
    command = _get(entry, list, "command") or [_get(entry, str, "command")]
    return [str(word) for word in (*command, *_get(entry, list, "args"))]


def _hook_command(words: Sequence[str]) -> Data:
    """One line if it can be: VS Code may run Claude Code's hooks too, and leaves their `args` out."""
    if sys.platform != "win32":
        return {"command": shlex.join(words)}
    # The shell may be Git Bash or PowerShell, and no quoting suits both.
    line = " ".join(words).replace("\\", "/")
    is_plain = re.fullmatch(r"[\w:/.-]+", words[0].replace("\\", "/"))
    return {"command": line} if is_plain else {"command": words[0], "args": list(words[1:])}


def _hook_words(hook: object) -> list[str]:
    """Claude Code takes a hook without `args` as a line for the shell."""
    if len(words := _words(hook)) > 1:
        return words
    try:
        return shlex.split(words[0])
    except ValueError:
        return []


def _after(words: Sequence[str], subcommand: str) -> list[str] | None:
    """The words after `interview SUBCOMMAND`, however the program is named. None for another command."""
    for index, word in enumerate(words[:-1]):
        if re.search(r"(^|[/\\])interview(\.exe)?$", word) and words[index + 1] == subcommand:
            return list(words[index + 2 :])
    return None


def _is_wrapped(words: Sequence[str], subcommand: str) -> bool:
    """Whether the person runs our command through something of their own, such as `env`, `uvx` or `wsl`."""
    rest = _after(words, subcommand)
    if rest is None:
        return False
    before = list(words[: -len(rest) - 2])
    return bool(before) and before[1:] not in (["-m"], ["-P", "-m"])


def _merged(theirs: Any, ours: Any) -> Any:
    """A field of the server's entry. The person's value wins, but for a limit that is too low."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        return {**theirs, **{key: _merged(theirs.get(key), value) for key, value in ours.items()}}
    if isinstance(theirs, list) and isinstance(ours, list):
        return [*theirs, *(item for item in ours if item not in theirs)]
    if type(theirs) in (int, float) and type(ours) is int:
        return max(theirs, ours)
    return ours if theirs is None else theirs
