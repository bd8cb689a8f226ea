"""What kind of machine this is. Every answer is cheap: a variable, or a look at a file."""

import contextlib
import os
import sys


def system() -> str:
    """`macos`, `windows`, or `linux`, which stands for the other Unix systems too."""
    return {"darwin": "macos", "win32": "windows"}.get(sys.platform, "linux")


def has_display() -> bool:
    """Whether a program started here has a screen to draw on."""
    return system() != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def in_wsl() -> bool:
    """Whether this is Linux under Windows. The kernel's name won't do: Docker Desktop shares it."""
    return system() == "linux" and bool(os.environ.get("WSL_DISTRO_NAME") or os.environ.get("WSL_INTEROP"))


def in_container() -> bool:
    """Whether this is Docker, Podman, Kubernetes or the like."""
    if os.environ.get("container") or os.environ.get("KUBERNETES_SERVICE_HOST"):  # noqa: SIM112
        return True
    return any(os.access(marker, os.F_OK) for marker in ("/.dockerenv", "/run/.containerenv"))


def find_program(name: str) -> str | None:
    """The path of a program that is given by path or is on the PATH.

    Unlike `shutil.which`, this never finds a bare name in the working folder, which is an agent's
    project and may hold anything.
    """
    if os.sep in name or "/" in name:
        candidates = [name]
    else:
        candidates = [folder + os.sep + name for folder in os.get_exec_path() if os.path.isabs(folder)]  # noqa: PTH117
    endings = [".exe", ".cmd", ".bat", ""] if system() == "windows" else [""]
    for path in (each + ending for each in candidates for ending in endings):
        if os.access(path, os.X_OK) and os.path.isfile(path):  # noqa: PTH113
            return path
    return None


def find_registered_program(name: str) -> str | None:
    """The path that Windows's registry has for a program. Browsers are there, and not on the PATH."""
    if sys.platform == "win32":
        import winreg

        key = rf"Software\Microsoft\Windows\CurrentVersion\App Paths\{name.lower().removesuffix('.exe')}.exe"
        for root in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with contextlib.suppress(OSError), winreg.OpenKey(root, key) as entry:
                path = winreg.ExpandEnvironmentStrings(str(winreg.QueryValueEx(entry, "")[0]))
                if program := find_program(path.strip('"')):
                    return program
    return None
