"""The text for agents, as a skill in a host's folder."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from interview.hosts import skill
from interview.hosts.setup import files
from interview.hosts.setup.changes import Instruction, Status, short
from interview.hosts.setup.files import LeftAlone

_MARK = b"# Written by `interview setup`"


@dataclass(frozen=True)
class Skill:
    """The skill in one folder of skills. Its methods are those of a `Change`."""

    folder: Path

    @property
    def path(self) -> Path:
        # Not "interview", which is a common name for people's own skills.
        return self.folder / "agent-interview" / "SKILL.md"

    def instructions(self) -> list[Instruction]:
        return [
            Instruction(f"For the skill, save what this prints as {short(self.path)}:", "interview guide")
        ]

    def status(self) -> Status:
        if not self._is_ours():
            return Status([], [] if self.path.exists() else ["skill"], [])
        return Status(["skill"], [], [] if self._is_current() else ["the skill differs from this version's"])

    def write(self) -> str | None:
        if self._is_current():
            return None
        if self.path.exists() and not self._is_ours():
            raise LeftAlone("it is somebody else's skill")
        files.check_writable(self.path)
        backup = files.back_up(self.path)
        files.save(self.path, skill.text().encode())
        return f"updated the skill. Backup: {short(backup)}" if backup else "added the skill"

    def remove(self) -> str | None:
        if not self._is_ours():
            return None
        backup = None if self._is_current() else files.back_up(self.path)
        self.path.unlink()
        with suppress(OSError):  # It holds a backup, or a file of the person's.
            self.path.parent.rmdir()
        return f"removed the skill. Backup: {short(backup)}" if backup else "removed the skill"

    def _is_ours(self) -> bool:
        return self.path.is_file() and _MARK in self.path.read_bytes()

    def _is_current(self) -> bool:
        return (
            self.path.is_file() and self.path.read_bytes().splitlines() == skill.text().encode().splitlines()
        )
