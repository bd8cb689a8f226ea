"""Settings, as hosts choose them."""

import pytest

from interview.hosts.pi_child.preferences import models_for, settings_for
from interview.hosts.pi_child.wire import Request
from interview.hosts.preferences import host_settings, model_timeout
from interview.system.errors import UsageError
from interview.system.settings import Settings, Theme


@pytest.mark.parametrize(("given", "seconds"), [(1, 60), (0.5, 60), (90, 90), ("120", 120)])
def test_a_models_timeout_is_at_least_a_minute(given, seconds):
    assert model_timeout(given) == seconds


@pytest.mark.parametrize("given", [0, -1, None, True, "soon", "nan", "inf", 10**400, [60]])
def test_a_models_zero_or_nonsense_means_the_default(given):
    assert model_timeout(given) is None


def test_the_picker_never_takes_a_hosts_terminal(monkeypatch):
    monkeypatch.setenv("INTERVIEW_LAUNCHER", "terminal")
    assert host_settings().launcher == "auto"


def test_every_setting_of_pi_interview_is_passed_on(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(tmp_path))
    theme = {
        "mode": "dark",
        "name": "tufte",
        "lightPath": "~/l.css",
        "darkPath": "~/d.css",
        "toggleHotkey": "mod+t",
    }
    block = {
        "timeout": 5,
        "port": 4321,
        "launcher": "glimpse",
        "browser": "firefox",
        "glimpseFloating": True,
        "snapshotDir": "~/kept",
        "autoSaveOnSubmit": True,
        "generateModel": "a/b",
        "theme": theme,
    }
    assert settings_for(Request("ask", settings=block, theme={"mode": "light"}, timeout=0)) == Settings(
        timeout=5,
        port=4321,
        launcher="glimpse",
        browser="firefox",
        floating=True,
        snapshot_dir=str(tmp_path / "kept"),
        save_on_submit=True,
        recovery_dir=str(tmp_path / ".pi" / "interview-recovery"),
        notify=False,
        theme=Theme("light", "tufte", str(tmp_path / "l.css"), str(tmp_path / "d.css"), "mod+t"),
    )
    assert settings_for(Request("ask", settings=block, timeout=1)).timeout == 60
    assert capsys.readouterr().err == ""


def test_under_pi_a_submit_is_saved_unless_either_settings_say_not_to(home, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    usual = settings_for(Request("ask"))
    assert (usual.save_on_submit, usual.snapshot_dir) == (True, str(tmp_path / ".pi" / "interview-snapshots"))
    assert not settings_for(Request("ask", settings={"autoSaveOnSubmit": False})).save_on_submit
    (home / "settings.toml").write_text("save_on_submit = false")
    assert not settings_for(Request("ask")).save_on_submit


def test_a_mistake_in_pis_settings_is_placed_there(capsys):
    with pytest.raises(UsageError, match=r"port in .* pi's settings\.json, is 'x'"):
        settings_for(Request("ask", settings={"port": "x", "timout": 5}))
    assert "Unknown interview setting 'timout'" in capsys.readouterr().err


def test_generate_model_comes_first_if_pi_has_it(capsys):
    models = ["a/in-use", "a/other", "b/small"]
    assert models_for(Request("ask", models=models, settings={"generateModel": "b/small"})) == [
        models[2],
        *models[:2],
    ]
    assert models_for(Request("ask", models=models, settings={"generateModel": "c/gone"})) == models
    assert "'c/gone'" in capsys.readouterr().err
