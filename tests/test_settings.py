import pytest

from interview import InterviewError
from interview.system import settings


def test_arguments_win_over_variables_which_win_over_the_file(home, monkeypatch):
    (home / "settings.toml").write_text(
        'timeout = 1\nport = 1\nkeep_days = 1\n[theme]\nname = "tufte"\nmode = "light"'
    )
    monkeypatch.setenv("INTERVIEW_TIMEOUT", "2.5")
    monkeypatch.setenv("INTERVIEW_PORT", "2")
    monkeypatch.setenv("INTERVIEW_FLOATING", "yes")
    chosen = settings.load(port=3, timeout=None, theme="dark")
    assert (chosen.keep_days, chosen.timeout, chosen.port, chosen.floating) == (1, 2.5, 3, True)
    assert (chosen.theme.name, chosen.theme.mode) == ("tufte", "dark")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_as_editors_save_it_and_its_paths_start_beside_it(home, encoding):
    (home / "settings.toml").write_text('snapshot_dir = "快照"\r\n', encoding)
    assert settings.load().snapshot_dir == str(home / "快照")


def test_an_unknown_key_warns_with_the_nearest(home, monkeypatch, capsys):
    (home / "settings.toml").write_text('timout = 1\n[theme]\nnam = "tufte"')
    monkeypatch.setenv("INTERVIEW_LAUNCHR", "none")
    monkeypatch.setenv("INTERVIEW_CANDIDATE", "another program's")
    assert settings.load().timeout == 600
    said = capsys.readouterr().err.splitlines()
    assert [line.rpartition("mean ")[2] for line in said] == [
        "INTERVIEW_LAUNCHER?",
        "'timeout'?",
        "'theme.name'?",
    ]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('timeout = "soon"', "timeout"),
        ("timeout = nan", "timeout"),
        ('launcher = "fax"', "one of auto"),
        ('public_url = "example.com"', "public_url"),
        ("[theme]\nmode = 3", "theme.mode"),
        ("timeout = ", "TOML"),
    ],
)
def test_a_bad_value_names_the_key_and_the_file(home, text, named):
    (home / "settings.toml").write_text(text)
    with pytest.raises(InterviewError) as refused:
        settings.load()
    assert named in str(refused.value) and str(home / "settings.toml") in str(refused.value)


def test_an_empty_path_is_unset(home):
    (home / "settings.toml").write_text('snapshot_dir = ""')
    chosen = settings.load(recovery_dir="")
    assert (chosen.snapshot_dir, chosen.recovery_dir) == (None, None)


def test_a_path_in_an_unknown_home_names_its_setting(home, monkeypatch):
    with pytest.raises(InterviewError, match="snapshot_dir in the arguments is '~snapshots'"):
        settings.load(snapshot_dir="~snapshots")
    monkeypatch.setenv("INTERVIEW_HOME", "~snapshots/x")
    with pytest.raises(InterviewError, match="INTERVIEW_HOME is"):
        settings.load()
