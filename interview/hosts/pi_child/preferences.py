"""pi's settings and the tool's arguments, under our names."""

from collections.abc import Mapping
from typing import Any

from interview.hosts.pi_child.wire import Request
from interview.hosts.preferences import host_settings, model_timeout
from interview.system.errors import UsageError
from interview.system.logs import log
from interview.system.settings import Settings

_KEYS = {
    "timeout": "timeout",
    "port": "port",
    "launcher": "launcher",
    "browser": "browser",
    "glimpseFloating": "floating",
    "snapshotDir": "snapshot_dir",
    "autoSaveOnSubmit": "save_on_submit",
    "theme": "theme",
}
_THEME_KEYS = {
    "mode": "mode",
    "name": "name",
    "lightPath": "light_path",
    "darkPath": "dark_path",
    "toggleHotkey": "toggle_hotkey",
}
# As pi-interview has them.
_DEFAULTS = {
    "save_on_submit": True,
    "snapshot_dir": "~/.pi/interview-snapshots",
    "recovery_dir": "~/.pi/interview-recovery",
}
_READ_ELSEWHERE = ("generateModel", "command")


def settings_for(request: Request) -> Settings:
    """The tool's arguments win over pi's settings, which win over our own."""
    block = {key: value for key, value in request.settings.items() if key not in _READ_ELSEWHERE}
    given = _renamed(block, _KEYS, "interview setting")
    theme = given.get("theme", {})
    given["theme"] = {
        **_renamed(theme if isinstance(theme, dict) else {"mode": theme}, _THEME_KEYS, "theme setting"),
        **_renamed(request.theme, _THEME_KEYS, "theme argument"),
    }
    given["timeout"] = model_timeout(request.timeout) or given.get("timeout")
    try:
        return host_settings(_DEFAULTS, **given)
    except UsageError as error:
        where = 'the call, or the "interview" block of pi\'s settings.json,'
        raise UsageError(str(error).replace(" in the arguments ", f" in {where} ", 1)) from None


def models_for(request: Request) -> list[str]:
    """The models for the assistant, with `generateModel` first if pi can call it."""
    wanted = request.settings.get("generateModel")
    if wanted and wanted not in request.models:
        log.warning(f"generateModel is {wanted!r}, which pi cannot call, so it is ignored.")
    return sorted(request.models, key=lambda name: name != wanted)


def _renamed(given: Mapping[str, Any], names: Mapping[str, str], kind: str) -> dict[str, Any]:
    for key in sorted(given.keys() - names.keys()):
        log.warning(f"Unknown {kind} {key!r} in pi. The known ones are {', '.join(names)}.")
    return {names[key]: value for key, value in given.items() if key in names and value not in (None, "")}
