"""Settings: arguments win over `INTERVIEW_<KEY>` variables, which win over `settings.toml`."""

import os
import shlex
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from interview.system.errors import UsageError
from interview.system.logs import log
from interview.system.text import decode

LauncherName = Literal["auto", "window", "browser", "glimpse", "orca", "terminal", "none"]
Mode = Literal["auto", "light", "dark"]
LAUNCHERS: tuple[str, ...] = get_args(LauncherName)
MODES: tuple[str, ...] = get_args(Mode)

_HOTKEY = r"(?i)^((mod|ctrl|control|cmd|meta|alt|option|shift)\+)*\w+$|^$"
_Port = Annotated[int, Meta(ge=0, le=65535)]
_Address = Annotated[str, Meta(pattern=r"^https?://[^\s/?#@]+(/[^\s?#]*)?$")]


class Theme(Struct, frozen=True):
    """The `[theme]` table."""

    mode: Mode = "auto"
    """`auto`, `light` or `dark`."""
    name: Literal["default", "tufte"] = "default"
    """`default` or `tufte`."""
    light_path: str | None = None
    """A CSS file that is laid over the light theme."""
    dark_path: str | None = None
    """The same for the dark theme."""
    toggle_hotkey: Annotated[str, Meta(pattern=_HOTKEY)] = "mod+shift+l"
    """Switches between light and dark. `mod` is ⌘ or Ctrl. Empty turns it off."""


class Settings(Struct, frozen=True):
    """Every setting, with its default. `python -m tests.reference` copies these into the manual."""

    timeout: float = 600
    """Seconds without activity in the form. 0 or less never times out."""
    launcher: LauncherName = "auto"
    """`auto`, `window`, `browser`, `glimpse`, `orca`, `terminal` or `none`."""
    browser: str | None = None
    """The browser's command, such as `chromium --app=%s`."""
    floating: bool = False
    """Keep the window on top."""
    port: _Port = 0
    """A further port on which the server offers the form, if it is free."""
    public_url: _Address | None = None
    """The form's address behind a proxy."""
    inbox_port: _Port = 7341
    """The inbox's port on loopback."""
    inbox_url: _Address | None = None
    """The inbox's address behind a tunnel."""
    recovery_dir: str | None = None
    """Where recovery files go, in place of `recovery/` in the state folder."""
    snapshot_dir: str | None = None
    """Where snapshots go, in place of `snapshots/`. They are never cleaned up."""
    keep_days: Annotated[float, Meta(ge=0)] = 7
    """How long results, uploads and recovery files last."""
    history_days: Annotated[float, Meta(ge=0)] = 365
    """How long submitted answers stay in the history. 0 keeps none."""
    save_on_submit: bool = False
    """Write a snapshot at every submit."""
    language: str | None = None
    """`en`, `zh-Hans`, `zh-Hant` or `ja`, in place of the browser's or the locale's."""
    notify: bool = True
    """A desktop notification when a form opens or queues, and a bell when only its URL is printed."""
    notify_command: tuple[str, ...] = ()
    """A program and its arguments, run when a form starts to wait."""
    unattended: bool = False
    """Nobody is there, as in CI: nothing opens, and every interview ends at once as `timeout`."""
    model: str | None = None
    """The assistant's `provider/model`. Several, with commas between, give the person a choice."""
    base_url: str | None = None
    """The address of the first model's server."""
    theme: Theme = Theme()


KEYS = (
    *(key for key in Settings.__struct_fields__ if key != "theme"),
    *(f"theme.{key}" for key in Theme.__struct_fields__),
)
_PATHS = {"recovery_dir", "snapshot_dir", "theme.light_path", "theme.dark_path"}
_VARIABLES = {f"INTERVIEW_{key.upper().replace('.', '_')}": key for key in KEYS} | {
    "INTERVIEW_THEME": "theme"
}
_SWITCHES = {"yes": True, "on": True, "no": False, "off": False}
_EXPECTED = {
    "timeout": "a number of seconds",
    "launcher": f"one of {', '.join(LAUNCHERS)}",
    "port": "a port from 0 to 65535",
    "public_url": "an address such as https://example.com/proxy/{port}",
    "inbox_port": "a port from 0 to 65535",
    "inbox_url": "an address such as https://devbox.example.com",
    "notify_command": 'a program and its arguments, such as ["notify-phone", "--loud"]',
    "keep_days": "a number of days, 0 or more",
    "history_days": "a number of days, 0 or more",
    "floating": "true or false",
    "save_on_submit": "true or false",
    "notify": "true or false",
    "unattended": "true or false",
    "theme.mode": f"one of {', '.join(MODES)}",
    "theme.name": "default or tufte",
    "theme.toggle_hotkey": "keys such as mod+shift+l",
}


def settings_file() -> Path:
    """Where `settings.toml` is looked for."""
    return _folder("config") / "settings.toml"


def state_folder() -> Path:
    """Where interviews, recovery files and snapshots live."""
    return _folder("state")


def load(defaults: Mapping[str, object] | None = None, /, **arguments: object) -> Settings:
    """The settings in force. An argument that is None counts as left out. A host may have `defaults`."""
    file = settings_file()
    values: dict[str, Any] = {}
    theme: dict[str, Any] = {}
    sources = [(_read(file), str(file), file.parent), *_variables(), (arguments, "the arguments", Path())]
    for given, origin, folder in [(defaults or {}, "the defaults", Path()), *sources]:
        for key, value in _flatten(given):
            if key not in KEYS:
                log.warning(f"Unknown setting {key!r} in {origin}. Did you mean {_nearest(key, KEYS, 0)!r}?")
                continue
            value = _check(key, value, origin)
            if key in _PATHS:
                if not value:  # As with a variable, empty is unset, and not the current folder.
                    continue
                value = str((folder / expand_home(value, f"{key} in {origin}")).absolute())
            (theme if key.startswith("theme.") else values)[key.removeprefix("theme.")] = value
    return Settings(**values, theme=Theme(**theme))


def expand_home(value: str | Path, name: str) -> Path:
    """The path with its `~` expanded. `name` says in an error where it came from."""
    try:
        return Path(value).expanduser()
    except RuntimeError:
        raise UsageError(
            f"{name} is {str(value)!r}, but that home folder is unknown. Is a / missing?"
        ) from None


def _folder(kind: Literal["config", "state"]) -> Path:
    if home := os.environ.get("INTERVIEW_HOME"):
        return expand_home(home, "INTERVIEW_HOME").absolute()
    import platformdirs

    find = platformdirs.user_config_path if kind == "config" else platformdirs.user_state_path
    return find("agent-interview", appauthor=False)


def _read(file: Path) -> dict[str, object]:
    if not os.path.isfile(file):  # noqa: PTH113 - unlike pathlib, it doesn't raise where a sandbox hides the folder
        return {}
    import tomllib

    try:
        return tomllib.loads(decode(file.read_bytes()))
    except (OSError, ValueError) as error:
        raise UsageError(f"The settings in {file} can't be read as UTF-8 TOML: {error}") from None


def _variables() -> Iterator[tuple[Mapping[str, object], str, Path]]:
    for name in sorted(name for name in os.environ if name.startswith("INTERVIEW_")):
        if name in _VARIABLES:
            yield {_VARIABLES[name]: os.environ[name] or None}, name, Path()
        # Other programs may share the prefix, so only a near miss is worth a warning.
        elif name != "INTERVIEW_HOME" and (nearest := _nearest(name, _VARIABLES, 0.88)):
            log.warning(f"Unknown variable {name}. Did you mean {nearest}?")


def _flatten(given: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in given.items():
        if key == "theme" and isinstance(value, Mapping):
            yield from _flatten({f"theme.{inner}": item for inner, item in value.items()})
        elif value is not None:
            yield "theme.mode" if key == "theme" else key, value


def _check(key: str, value: object, origin: str) -> Any:
    owner = Theme if key.startswith("theme.") else Settings
    kind = owner.__annotations__[key.removeprefix("theme.")]
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if kind is bool and isinstance(value, str):
        value = _SWITCHES.get(value.lower(), value)
    try:
        given = _command(value) if key == "notify_command" else value
        checked = msgspec.convert(given, kind, strict=False)
    except ValueError:
        checked = None
    if checked is None or checked != checked:  # the second is NaN
        raise UsageError(f"{key} in {origin} is {value!r}, but must be {_EXPECTED.get(key, 'text')}.")
    return checked


def _command(value: object) -> object:
    """A list; or text, as a variable has to be: that list in JSON, or words with a shell's quotes."""
    if isinstance(value, str):
        literal = value.replace("\\", "\\\\") if os.name == "nt" else value
        value = msgspec.json.decode(value) if value.lstrip().startswith("[") else shlex.split(literal)
    match value:
        case [str(program), *arguments]:
            return [os.path.expanduser(program), *arguments]  # noqa: PTH111 - a Path would drop a leading ./
    return value


def _nearest(name: str, known: Iterable[str], cutoff: float) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(name, list(known), 1, cutoff)), None)
