"""Uploads on their way to a model."""

import base64
import io
import random

from PIL import Image

from interview.hosts.pictures import MAX_PICTURES, for_model
from tests.support import Client, picture

QUESTIONS = [
    {"id": "shots", "type": "image", "question": "Screenshots?"},
    {"id": "which", "type": "multi", "question": "Which?", "options": ["A", "B"]},
]


def noise(format, size, **options):
    data = io.BytesIO()
    Image.frombytes("RGB", size, random.Random(0).randbytes(size[0] * size[1] * 3)).save(
        data, format, **options
    )
    return data.getvalue()


def collect(ask, uploads, entries=None):
    handle = ask({"questions": QUESTIONS})
    client = Client(handle.url)
    for question, name, data in uploads:
        assert client.upload(question, name, data).status == 200
    client.submit(entries)
    return handle.wait()


def decoded(shown):
    return Image.open(io.BytesIO(base64.b64decode(shown.data)))


def test_large_images_share_one_megabyte_and_keep_their_order_and_orientation(ask):
    turned = Image.Exif()
    turned[0x0112] = 6
    uploads = [
        ("shots", "noise.png", noise("PNG", (2400, 600))),
        ("shots", "photo.jpg", noise("JPEG", (1500, 1000), exif=turned)),
        ("which", "small.png", picture()),
        ("which", "log.txt", b"not an image"),
    ]
    shown, remark = for_model(collect(ask, uploads))
    wide, photo, small = map(decoded, shown)
    assert remark == ""
    assert sum(len(each.data) for each in shown) < 1_000_000
    assert 2000 >= wide.width > 3 * wide.height
    assert photo.height > photo.width > 300
    assert small.size == (8, 6)
    assert [each.media_type for each in shown] == [Image.MIME[decoded(each).format] for each in shown]


def test_a_write_in_that_names_an_image_doesnt_send_it(ask, tmp_path):
    (tmp_path / "private.png").write_bytes(picture())
    outcome = collect(
        ask, [], {"which": {"write_in": str(tmp_path / "private.png"), "write_in_picked": True}}
    )
    assert outcome.answers["which"] == [str(tmp_path / "private.png")]
    assert for_model(outcome) == ([], "")


def test_images_that_are_left_out_are_named(ask):
    outcome = collect(ask, [("shots", "a.gif", picture("GIF"))] * (MAX_PICTURES + 1))
    shown, remark = for_model(outcome)
    assert len(shown) == MAX_PICTURES
    assert [path for path in outcome.answers["shots"] if path in remark] == outcome.answers["shots"][-1:]


def test_a_16_bit_image_that_is_scaled_keeps_its_greys(ask):
    image, data = Image.new("I;16", (2400, 10), 0x4040), io.BytesIO()
    image.paste(Image.new("I;16", (1200, 10), 0xC0C0), (1200, 0))
    image.save(data, "PNG")
    [shown], _ = for_model(collect(ask, [("shots", "scan.png", data.getvalue())]))
    assert [decoded(shown).convert("L").getpixel((x, 4)) for x in (10, 1990)] == [0x40, 0xC0]


def test_a_reviews_marked_copy_is_shown(ask, tmp_path):
    (tmp_path / "page.png").write_bytes(picture(colour="white", size=(200, 100)))
    media = {"type": "image", "src": str(tmp_path / "page.png")}
    handle = ask([{"id": "look", "type": "review", "question": "Right?", "media": media}])
    box = {"id": "a", "box": [20, 20, 60, 40], "text": "Too small"}
    Client(handle.url).submit({"look": {"picks": ["Approve"], "comments": [box]}})
    [shown], _ = for_model(handle.wait())
    assert decoded(shown).size == (200, 100) and len(decoded(shown).getcolors(20_000)) > 1
