"""What a review takes, and what it reports."""

import base64
import io

import pytest
from PIL import Image

import interview
from interview.forms.reviewing import of_input, questionnaire
from interview.hosts.pictures import for_model
from interview.system.errors import QuestionsError, Refusal
from tests.review.support import DIFF, PLAN, answer_of, in_words, review
from tests.support import Client, picture


def comment(rows, text="?", **fields):
    return {"id": str(rows), "rows": rows, "text": text, **fields}


def pictured(*sources):
    media = [{"type": "image", "src": str(src)} for src in sources]
    return {"id": "r", "type": "review", "question": "Right?", "media": media}


def test_comments_come_in_order_with_their_file_side_lines_and_quote():
    answer = answer_of(
        review(),
        picks=["Request changes"],
        comments=[
            comment([23, 23], "Keep", side="old"),
            comment([8, 8], "Too few", side="new", columns=[4, 15], suggestion="retries = 3"),
            comment([6, 9], "All this", side="new", suggestion=""),
            comment([5, 5], " "),
            comment([13, 13], "", suggestion="    flush()"),
        ],
    )
    whole = "    size = 4\n    retries = 0\n    pause = 1"
    new = {"file": "src/db.py", "side": "new"}
    assert (answer.value(), answer.how) == ("changes", "answered")
    assert answer.response().comments == [
        {"id": "c1", **new, "lines": (13, 15), "quote": whole, "text": "All this", "suggestion": ""},
        {
            "id": "c2",
            **new,
            "lines": (14, 14),
            "quote": "retries = 0",
            "text": "Too few",
            "suggestion": "retries = 3",
        },
        {"id": "c3", "file": "old.txt", "side": "old", "lines": (2, 2), "quote": "before", "text": "Keep"},
    ]
    assert (
        "Comment 2 (c2): src/db.py, line 14 (new)\n> retries = 0\nToo few\n"
        "Suggested in place of the quoted text:\n+ retries = 3\n"
        "Comment 3 (c3): old.txt, line 2 (old)\n> before\nKeep"
    ) in in_words(answer)


def test_an_excerpt_counts_the_files_own_lines_and_inline_text_has_no_file():
    answer = answer_of(review("a = 1\r\nb = 2\r\n", lines="40-41"), comments=[comment([2, 2])])
    assert answer.response().comments == [
        {"id": "c1", "file": None, "lines": (41, 41), "quote": "b = 2", "text": "?"}
    ]


def test_neither_a_recommendation_nor_a_comment_nor_a_snapshot_gives_a_verdict():
    question = review(recommended="Approve")
    inherited = answer_of(question, touched=False, picks=["Approve"], comments=[comment([8, 8])])
    fresh = inherited.original.answer(type(inherited.item)())
    for answer in (fresh, inherited):
        assert (answer.value(), answer.progress) == (None, "open")
    assert len(inherited.response().comments) == 1


@pytest.mark.parametrize(
    "place",
    [
        {"rows": [99, 99]},
        {"rows": [4, 4]},
        {"rows": [10, 12]},
        {"rows": [14, 22]},
        {"rows": [9, 8]},
        {"rows": [7, 7], "side": "new"},
        {"box": [1, 1, 2, 2]},
        {},
    ],
    ids=str,
)
def test_a_place_that_the_content_lacks_is_refused(place):
    with pytest.raises(Refusal):
        answer_of(review(), comments=[{"id": "a", "text": "?", **place}])


@pytest.mark.parametrize(
    ("source", "lang"),
    [
        (DIFF, "diff"),
        (PLAN, "md"),
        (f"Apply this:\n\n```\n{DIFF}```\n", "md"),
        ("x = 1\n# why\ny = 2\n", None),
    ],
    ids=["diff", "plan", "quoted diff", "code"],
)
def test_text_with_no_language_is_told_by_its_looks(source, lang):
    assert answer_of(review(source)).question.content.lang == lang


def test_there_must_be_something_to_see(tmp_path):
    with pytest.raises(QuestionsError, match="needs something to review"):
        interview.check([{"type": "review", "question": "Right?"}])
    with pytest.raises(QuestionsError, match=r"gone\.png.* is missing or is no image"):
        interview.check([pictured(tmp_path / "gone.png")])


@pytest.mark.parametrize(
    "data",
    [
        DIFF.encode("utf-16"),
        DIFF.encode("utf-8-sig"),
        DIFF.replace("\n", "\r").encode(),
        "".join(f"\x1b[1m{line}\x1b[m\n" for line in DIFF.splitlines()).encode(),
    ],
    ids=["utf-16", "bom", "cr", "colours"],
)
def test_a_diff_on_stdin_is_the_same_however_it_was_printed(data):
    assert of_input(data) == of_input(DIFF.encode())


def test_stdin_is_shown_as_it_is_and_one_latin_1_file_spoils_no_other():
    source = DIFF.replace("after", "café \\n\\u00e9")
    assert of_input(source.encode()).content.source == source
    assert "retries = 0" in of_input(source.encode("latin-1")).content.source


@pytest.mark.parametrize("inline", [False, True])
def test_the_marked_copy_is_an_attachment_that_reaches_the_model(ask, tmp_path, inline):
    data = picture(colour="white", size=(300, 200))
    (tmp_path / "home.png").write_bytes(data)
    src = f"data:image/png;base64,{base64.b64encode(data).decode()}" if inline else tmp_path / "home.png"
    handle = ask([pictured(src)])
    boxes = [
        {"id": "a", "box": [100, 50, 60, 24], "text": "Small"},
        {"id": "b", "box": [0, 0, 0, 0], "text": "Here"},
    ]
    Client(handle.url).submit({"r": {"picks": ["Approve"], "comments": boxes}})
    outcome = handle.wait(30)
    [response] = outcome.to_dict()["responses"]
    assert [list(each["box"]) for each in response["comments"]] == [[0, 0, 0, 0], [100, 50, 60, 24]]
    assert {each["file"] for each in response["comments"]} == {None if inline else "home.png"}
    assert response["attachments"][0] in outcome.text
    [sent], _ = for_model(outcome)
    marked = Image.open(io.BytesIO(base64.b64decode(sent.data)))
    assert (marked.size, marked.getpixel((130, 60))) == ((300, 200), (255, 255, 255))
    assert marked.getpixel((130, 49)) == marked.getpixel((161, 60)) == (0xE5, 0x17, 0x5C)


def test_an_image_stays_as_it_was_asked_and_only_the_same_one_gets_its_comments(ask, tmp_path):
    file, white = tmp_path / "home.png", picture(colour="white", size=(300, 200))
    file.write_bytes(white)
    first, entry = ask([pictured(file)]), {"comments": [{"id": "a", "box": [9, 9, 9, 9], "text": "Here"}]}
    file.write_bytes(picture(colour="black"))
    assert Client(first.url).request("GET", "media/0-0").body == white
    Client(first.url).post("change", {"r": {"at": 1, **entry}})
    first.cancel()
    recovery = first.wait(30).recovery
    assert not Client(ask([pictured(file)]).url).status["state"]["restored"]
    file.write_bytes(white)
    assert Client(ask([pictured(file)]).url).status["state"]["restored"]

    file.unlink()
    again = ask(recovery)
    Client(again.url).submit({})
    [response] = again.wait(30).responses
    assert response["comments"][0]["file"] == "home.png"
    with Image.open(response["attachments"][0]) as marked:
        assert (marked.size, marked.getpixel((200, 100))) == ((300, 200), (255, 255, 255))


def test_the_commands_own_question_is_in_the_persons_language(monkeypatch):
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    [question] = questionnaire(of_input(DIFF.encode())).form.questions
    assert question.question == "この変更でよいですか？"
    assert [(x.label, x.value) for x in question.options] == [("承認", "approve"), ("修正を依頼", "changes")]


def test_a_photo_is_marked_upright_and_a_damaged_or_vector_image_costs_no_comment(ask, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (80, 40)).save(tmp_path / "photo.jpg", exif=exif)
    whole = io.BytesIO()
    Image.effect_noise((200, 200), 50).save(whole, "PNG")
    (tmp_path / "cut.png").write_bytes(whole.getvalue()[:2000])
    (tmp_path / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    names = ["photo.jpg", "cut.png", "logo.svg"]
    handle = ask([pictured(*(tmp_path / name for name in names), "data:image/png;base64,AAAA")])
    boxes = [{"id": str(n), "image": n, "box": [5, 5, 9, 9], "text": "?"} for n in range(4)]
    Client(handle.url).submit({"r": {"comments": boxes}})
    [response] = handle.wait(30).responses
    assert [each["file"] for each in response["comments"]] == [*names, None]
    [path] = response["attachments"]
    with Image.open(path) as marked:
        assert marked.size == (40, 80)


def test_a_comments_place_in_words_hides_nothing_and_its_file_is_the_real_name():
    answer = answer_of(review("x = 1\n", file="g\u202e.py"), comments=[comment([1, 1])])
    ((_, reported),) = answer.comments
    assert reported["file"] == "g\u202e.py"
    assert "g<U+202E>.py, line 1" in in_words(answer)


@pytest.mark.parametrize(("description", "has_buttons"), [(None, True), ("And deploy it", False)])
def test_a_verdict_with_more_to_show_than_its_label_is_no_button(ask, description, has_buttons):
    handle = ask([review(options=[{"label": "Ship", "description": description}, "Hold"])])
    assert (b'data-do="verdict"' in Client(handle.url).request("GET").body) is has_buttons
