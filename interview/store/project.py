"""Which project an interview belongs to. All is read from git's files, since git is slow to start."""

import os
from pathlib import Path


def working_folder() -> str:
    """As text that can be stored whatever its name's encoding."""
    try:
        return _as_text(Path.cwd())
    except OSError:
        return "?"


def project_of(folder: str | Path = ".") -> str:
    """The git repository, which is the same for all its folders and worktrees. Outside any, the folder."""
    try:
        root, git = _repository(Path(folder).absolute())
        if git and (git / "commondir").is_file():  # A linked worktree.
            shared = git / os.fsdecode((git / "commondir").read_bytes().strip())
            shared = shared.resolve()
            root = shared.parent if shared.name.startswith(".") else shared
        return _as_text(root.resolve() if git else root)
    except (OSError, ValueError):
        return working_folder() if folder == "." else _as_text(folder)


def branch_of(folder: str | Path) -> str | None:
    """The git branch, or the short commit of a detached HEAD."""
    try:
        _, git = _repository(Path(folder).absolute())
        head = (git / "HEAD").read_text("utf-8", errors="replace").strip() if git else ""
    except (OSError, ValueError):
        return None
    name = head.removeprefix("ref: refs/heads/") if head.startswith("ref:") else head[:7]
    # A repository that uses reftable keeps only this marker in HEAD.
    return None if name in ("", ".invalid") else name


def _repository(start: Path) -> tuple[Path, Path | None]:
    """The top of the working tree and its git folder, or else `start` and None."""
    for folder in (start, *start.parents):
        git = folder / ".git"
        if git.is_file():  # A worktree or a submodule.
            git = folder / os.fsdecode(git.read_bytes().removeprefix(b"gitdir:").strip())
        if (git / "HEAD").is_file():
            return folder, git
    return start, None


def _as_text(path: str | Path) -> str:
    return os.fsencode(path).decode(errors="replace")
