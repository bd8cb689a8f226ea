"""Which project an interview belongs to."""

import os
from pathlib import Path


def project_folder() -> str:
    """The working folder, as text that can be stored whatever its name's encoding."""
    try:
        return os.fsencode(Path.cwd()).decode(errors="replace")
    except OSError:
        return "?"


def branch_of(project: str | Path) -> str | None:
    """The git branch, or the short commit of a detached HEAD. Read from git's files: git is slow to start."""
    try:
        for folder in (Path(project).absolute(), *Path(project).absolute().parents):
            git = folder / ".git"
            if git.is_file():  # A worktree or a submodule.
                git = folder / git.read_text("utf-8").removeprefix("gitdir:").strip()
            if git.is_dir():
                head = (git / "HEAD").read_text("utf-8", errors="replace").strip()
                name = head.removeprefix("ref: refs/heads/") if head.startswith("ref:") else head[:7]
                # A repository that uses reftable keeps only this marker in HEAD.
                return None if name == ".invalid" else name
    except (OSError, ValueError):
        pass
    return None
