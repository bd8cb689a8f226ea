"""Running git so that it changes nothing and starts no other program, whatever a repository's config says."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from interview.reader.limits import MAX_BYTES, MAX_FILE_BYTES
from interview.system.errors import QuestionsError
from interview.system.text import one_line

_CONFIG = (
    # These name programs.
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    # These have git write to the repository.
    "diff.autoRefreshIndex=false",
    "core.splitIndex=false",
    "index.sparse=false",
    # These change what a diff says.
    "core.ignoreStat=false",
    "core.quotePath=true",
    "core.safecrlf=false",
    f"core.bigFileThreshold={MAX_FILE_BYTES}",
    "diff.relative=false",
    "diff.suppressBlankEmpty=false",
)
_PROGRAMS = r"^filter\.|^hook\..*\.event$"
"""Settings under any name, which are emptied. `core.hooksPath` doesn't stop such a hook."""
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    # A partial clone would fetch what it lacks, through a program that its config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_DIFF_OPTS": "",
    # `git replace` would have one content shown, and another committed.
    "GIT_NO_REPLACE_OBJECTS": "1",
    "LC_ALL": "C",
}


class GitError(QuestionsError):
    """Git is missing, or has refused. The message has its reason."""


class Repository:
    """The work tree that holds a folder. Raises `GitError`."""

    def __init__(self, folder: Path) -> None:
        self.root, self._program, self._config = folder, _find_git(), list(_CONFIG)
        try:
            self.root = Path(os.fsdecode(self.run("rev-parse", "--show-toplevel").removesuffix(b"\n")))
        except GitError as error:
            if "not a git repository" not in str(error):
                raise
            raise GitError(f"{folder} is in no git repository. Name the files to review instead.") from None
        for key in self.names("config", "--null", "--name-only", "--get-regexp", _PROGRAMS, may_fail=True):
            if "=" in key:
                raise GitError(f"Git's setting {key!r} names a program, and can't be switched off.")
            self._config.append(f"{key}=")
        self.uses_lfs = any(each.startswith("filter.lfs.") for each in self._config)

    def run(
        self, *arguments: str, stdin: bytes = b"", index: Path | None = None, may_fail: bool = False
    ) -> bytes:
        """What a command prints, up to one byte past `MAX_BYTES`. `index` stands in for the real one."""
        command = [self._program, "--no-pager", *(x for each in self._config for x in ("-c", each))]
        environment = os.environ | _ENVIRONMENT | ({"GIT_INDEX_FILE": str(index)} if index else {})
        environment.pop("GIT_CONFIG", None)  # `git config` alone would read that file, and miss the filters.
        try:
            # Files, so that no pipe can fill up while another is read.
            with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as errors:
                source.write(stdin)
                source.seek(0)
                with subprocess.Popen(
                    [*command, *arguments],
                    cwd=self.root,
                    env=environment,
                    stdin=source,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                ) as process:
                    output = process.stdout.read(MAX_BYTES + 1) if process.stdout else b""
                    if len(output) > MAX_BYTES:
                        process.kill()
                        return output
                if process.returncode and not may_fail:
                    errors.seek(0)
                    reason = one_line(errors.read(600).decode(errors="replace").removeprefix("fatal: "))
                    raise GitError(f"git {arguments[0]} failed: {reason}")
        except (OSError, ValueError) as error:
            raise GitError(f"git can't be run in {self.root}: {error}") from None
        return output

    def names(self, *arguments: str, stdin: Iterable[str] = (), may_fail: bool = False) -> list[str]:
        """The output of a command that ends each item with a zero byte, as its input's do."""
        given = b"".join(os.fsencode(each) + b"\0" for each in stdin)
        return list(map(os.fsdecode, self.run(*arguments, stdin=given, may_fail=may_fail).split(b"\0")[:-1]))

    def blobs(self, names: Iterable[str], room: int) -> dict[str, bytes]:
        """Those of the objects that are files, as far as they fit in so many bytes together."""
        asked = [each for each in dict.fromkeys(names) if not {"\n", "\r"} & set(each)]
        listed = b"".join(os.fsencode(each) + b"\n" for each in asked)
        facts = self.run("cat-file", "--batch-check", stdin=listed, may_fail=True).split(b"\n")
        chosen = {}
        for name, fact in zip(asked, facts, strict=False):
            found = re.fullmatch(rb"(\w+) blob (\d+)", fact)
            if found and int(found[2]) <= min(room, MAX_FILE_BYTES):
                chosen[name], room = found, room - int(found[2])
        ids = b"".join(each[1] + b"\n" for each in chosen.values())
        output, blobs = io.BytesIO(self.run("cat-file", "--batch", stdin=ids) if ids else b""), {}
        for name, found in chosen.items():
            output.readline()
            blobs[name] = output.read(int(found[2]) + 1)[:-1]
        return blobs

    def line(self, *arguments: str, may_fail: bool = False) -> str:
        """The output of a command that prints one line."""
        return os.fsdecode(self.run(*arguments, may_fail=may_fail).removesuffix(b"\n"))


def _find_git() -> str:
    """Never in the working folder, where Windows looks first."""
    name = "git.exe" if sys.platform == "win32" else "git"
    folders = (Path(each) for each in os.get_exec_path())
    for found in (shutil.which(str(folder / name)) for folder in folders if folder.is_absolute()):
        if found:
            return found
    raise GitError("git isn't installed, or isn't on the PATH. Name the files to review instead.")
