"""What `setup` does to one file: print the change, make it, take it back, or say how it stands."""

import copy
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from interview.hosts.setup import files
from interview.hosts.setup.entries import EXTENSION, Data, Entry
from interview.hosts.setup.files import ConfigFile, LeftAlone
from interview.system.installation import our_command, shell_command

COMMAND_TIMEOUT = 120


class Instruction(NamedTuple):
    """How to make a change by hand."""

    heading: str
    snippet: str


class Status(NamedTuple):
    """What a file has of ours."""

    found: list[str]
    """The names of the entries."""
    missing: list[str]
    stale: list[str]
    """For each entry that `--write` would change, a clause that says why."""


@dataclass(frozen=True)
class Change:
    """Our entries in one file. Its methods raise `LeftAlone` and `OSError`."""

    path: Path
    entries: Sequence[Entry]
    optional: Sequence[Entry] = ()
    """Kept up to date and taken back, but never added."""
    commands: Callable[[Data, Data], list[list[str]]] | None = None
    """The host's own commands that turn the first data into the second."""
    note: str = ""
    """Follows the path in the instruction."""

    def instructions(self) -> list[Instruction]:
        """The command to run, or else the text to paste."""
        if not (data := self._added({})):
            return []
        if self.commands:
            return [Instruction("Run:", shell_command(self.commands({}, data)[-1]))]
        if self.path.suffix != ".toml":
            text = json.dumps(data, indent=2, ensure_ascii=False)
            return [Instruction(f"Merge this into {short(self.path)}{self.note}:", text)]
        # At the end of the file, a plain key would belong to the last table.
        return [
            Instruction(
                f"Add this at the {'end' if isinstance(value, dict) else 'top'} of {short(self.path)}:",
                tomlkit.dumps({key: value}).rstrip(),
            )
            for key, value in data.items()
        ]

    def status(self) -> Status:
        """Which entries are there, and which of them are out of date."""
        data, status = ConfigFile(self.path).data, Status([], [], [])
        for entry in (*self.entries, *self.optional):
            if (program := entry.find(data)) is not None:
                status.found.append(entry.name)
                entry.add(updated := copy.deepcopy(data))
                if updated != data:
                    status.stale.append(f"the {entry.name} {_why_stale(program)}")
            elif entry in self.entries:
                entry.add(updated := copy.deepcopy(data))
                status.missing.extend([entry.name] if updated != data else [])
        return status

    def write(self) -> str | None:
        """Make the change, and say what was done. None if it had been made."""
        file, status = ConfigFile(self.path), self.status()
        wanted = self._added(file.data)
        if wanted == file.data:
            return None
        added = f"added the {listed(status.missing)}" if status.missing else ""
        updated = f"updated ({listed(status.stale)})" if status.stale else ""
        return "; ".join(filter(None, (added, updated))) + self._apply(file, wanted)

    def remove(self) -> str | None:
        """Take the change back, and say what was done. None if there was nothing of ours."""
        file = ConfigFile(self.path)
        wanted = copy.deepcopy(file.data)
        if not (found := [each for each in (*self.entries, *self.optional) if each.find(wanted) is not None]):
            return None
        for entry in found:
            entry.remove(wanted)
        _prune(wanted, file.data, self._original())
        return f"removed the {listed([entry.name for entry in found])}{self._apply(file, wanted)}"

    def _added(self, data: Data) -> Data:
        data = copy.deepcopy(data)
        for entry in (*self.entries, *(each for each in self.optional if each.find(data) is not None)):
            entry.add(data)
        return data

    def _original(self) -> Data:
        """The data from before the first change."""
        try:
            return ConfigFile(next(files.backups(self.path))).data
        except (LeftAlone, OSError):
            return {}

    def _apply(self, file: ConfigFile, wanted: Data) -> str:
        files.check_writable(self.path)
        commands = self.commands(file.data, wanted) if self.commands and file.is_plain_json else []
        program = shutil.which(commands[0][0]) if commands else None
        content = b"" if program else file.updated(wanted)
        backup = files.back_up(self.path)
        kept = f". Backup: {short(backup)}" if backup else ""
        if not program:
            files.save(self.path, content)
            return kept
        for command in commands:
            if failure := _run([program, *command[1:]]):
                if backup and command is not commands[0]:  # An update begins by removing the entry.
                    files.save(self.path, backup.read_bytes())
                raise LeftAlone(f"`{' '.join(command[:3])}` failed ({failure}){kept}")
        return f", with {commands[0][0]}'s own command{kept}"


def short(path: Path) -> str:
    """A path for a person to read."""
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


def listed(words: Sequence[str]) -> str:
    """The words as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _why_stale(program: str) -> str:
    if program in (our_command()[0], str(EXTENSION.resolve())):
        return "is out of date"
    if os.path.exists(program) or shutil.which(program):  # noqa: PTH110 - it may be any text
        return f"differs from this installation's, and names {program}"
    return f"names {program}, which is gone"


def _prune(data: Data, before: Data, original: Any) -> None:
    """Drop the tables and lists that held only our entries, unless the person had them empty."""
    for key, value in list(data.items()):
        theirs = original.get(key) if isinstance(original, dict) else None
        if isinstance(value, dict):
            _prune(value, before[key], theirs)
        if value in ({}, []) and before[key] and theirs != value:
            del data[key]


def _run(command: list[str]) -> str | None:
    """Why a command failed, or None."""
    try:
        run = subprocess.run(command, input=b"", capture_output=True, timeout=COMMAND_TIMEOUT)
    except subprocess.TimeoutExpired:
        return f"no end after {COMMAND_TIMEOUT} s"
    said = (run.stderr or run.stdout).decode(errors="replace").strip()[-500:]
    return (said or f"status {run.returncode}") if run.returncode else None
