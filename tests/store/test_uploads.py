import os
import struct
import zlib
from pathlib import Path

import pytest

from interview.store import uploads
from interview.system.errors import Refusal
from interview.system.typed_paths import locate
from tests.support import Client, picture

SHOT = [{"id": "shot", "type": "image", "question": "Shot"}]


@pytest.mark.parametrize(
    ("format", "ending"), [("PNG", ".png"), ("JPEG", ".jpg"), ("GIF", ".gif"), ("WEBP", ".webp")]
)
def test_an_image_is_told_by_its_content_and_its_name_is_never_a_path(ask, home, format, ending):
    handle = ask(SHOT)
    for _ in range(2):  # As a page does that didn't hear the first reply.
        Client(handle.url).upload("shot", "../../x.exe", picture(format), "a" * 32)
    Client(handle.url).submit()
    assert handle.wait(30).answers["shot"] == [
        str(home / "interviews" / handle.id / "uploads" / ("a" * 32 + ending))
    ]


def test_a_huge_or_damaged_image_is_refused_by_name(ask):
    header = b"IHDR" + struct.pack(">II", 10_001, 10_000) + picture()[24:29]
    huge = picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]
    client = Client(ask(SHOT).url)
    assert (
        client.upload("shot", "huge.png", huge).json["message"]
        == "huge.png is over the limit of 100 megapixels."
    )
    assert "damaged" in client.upload("shot", "cut.png", picture()[:45]).json["message"]


def test_the_totals_are_counted_while_streaming_and_removal_gives_room_back(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_TOTAL_MB", 1)
    store = uploads.Uploads(tmp_path / "uploads")

    def first():
        yield bytes(600_000)
        store.add("second", [bytes(600_000)])

    with pytest.raises(Refusal, match="total_too_big"):
        store.add("first", first())
    assert list((tmp_path / "uploads").iterdir()) == []
    kept = [store.add("small", [b"x"]) for _ in range(100)]
    with pytest.raises(Refusal, match="too_many_files"):
        store.add("small", [b"x"])
    store.discard(kept[0].id)
    assert Path(store.add("small", [b"x"]).path).read_bytes() == b"x"


@pytest.mark.parametrize(
    "typed",
    [
        "{}/Shot (1) at 9.41\u202fPM.png",
        "{}/Shot (1) at 9.41 PM.png",
        r"{}/Shot\ \(1\)\ at\ 9.41\ PM.png ",
        "'{}/Shot (1) at 9.41 PM.png'",
        '"{}/Shot (1) at 9.41\u202fPM.png"',
        "file://{}/Shot%20(1)%20at%209.41%E2%80%AFPM.png",
        "~/Shot (1) at 9.41 PM.png",
    ],
)
def test_a_pasted_screenshot_path_is_found(tmp_path, monkeypatch, typed):
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(tmp_path))
    (shot := tmp_path / "Shot (1) at 9.41\u202fPM.png").touch()
    assert locate(typed.format(tmp_path.as_posix())) == shot


@pytest.mark.parametrize(
    "typed", ["", "/", "/dev/null", "a\0b", "~nobody-at-all/x", "x" * 5000, "file://[/x"], ids=len
)
def test_anything_but_a_file_is_refused(typed):
    with pytest.raises(Refusal, match="no_such_file"):
        locate(typed)
