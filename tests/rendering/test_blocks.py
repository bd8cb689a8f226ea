import re
from pathlib import Path

import pytest

from interview.model.form import Form
from interview.reader import read
from interview.rendering.markdown import heading_and_body
from interview.rendering.media import cards_across, image_origins, media_at
from interview.rendering.snapshot import render_snapshot
from tests.rendering.test_markdown import shown

CASES = Path(__file__).parent / "cases"


def form_of(*questions) -> Form:
    return read({"questions": list(questions)}).form


def snapshot_of(form):
    return render_snapshot(form, {}, "{}", language="en", created=1_900_000_000, project="/home/me/shop")


def parts(text):
    return heading_and_body(form_of({"question": text}).questions[0])


def mockup(name):
    return {"label": name, "media": {"type": "html", "html": f"<p title='\"'>{name} &amp; co"}}


@pytest.mark.parametrize(
    "text", ["> 100 users?", "# of replicas?", "## or #?", "1. or 2.?", "- or +?", "* or **?", "```?", "___"]
)
def test_a_question_of_one_line_keeps_every_character(text):
    assert tuple(map(shown, parts(text))) == (text, "")


def test_the_first_line_is_the_heading():
    heading, body = heading_and_body(read(CASES / "long-question.json").form.questions[0])
    assert shown(heading) == "Step 2: keep the nightly export, or stream the rows?"
    assert shown(body).startswith("Where we are") and body.count("<br>") == 4
    assert tuple(map(shown, parts("## Ship `it`?\r\n\r\nNow"))) == ("Ship it?", "Now")
    for count in ("# of replicas?", "# users a day?"):
        assert tuple(map(shown, parts(f"{count}\n{count}"))) == (count, count)
    assert shown(parts("# pytest\nNow")[0]) == "pytest"


@pytest.mark.parametrize(
    ("text", "tag"),
    [("```\na\n```\nRight?", "<pre"), ("a | b\n-|-\n1 | 2", "<table"), ("┌─┐\n└─┘\nRight?", "<pre")],
)
def test_a_block_at_the_start_of_a_question_is_not_cut_in_two(text, tag):
    heading, body = parts(text)
    assert tag in heading and not body


def test_a_place_names_a_block_of_a_question_or_an_option():
    image = {"type": "image", "src": "https://pictures.example/a.png"}
    own = {"type": "html", "html": "own"}
    form = form_of(
        "Why?", {"question": "?", "media": own, "options": [mockup("a"), {"label": "b", "media": image}]}
    )
    assert media_at(form, "1-0").html == "own"
    assert media_at(form, "1-o1-0").src == image["src"]
    for place in ("0-0", "0-o0-0", "1-o2-0", "1-o0-1", "2-0", "1--1", "1", "1-o0", "١-0", "1-" + "9" * 5000):
        assert media_at(form, place) is None
    assert image_origins(snapshot_of(form).encode()) == ["https://pictures.example"]


@pytest.mark.parametrize(("count", "across"), [(2, 2), (3, 3), (4, 4), (6, 3), (8, 4)])
def test_cards_fill_their_rows(count, across):
    options = [mockup("first"), *(f"Plain {n}" for n in range(count - 1))]
    assert cards_across(form_of({"question": "?", "options": options}).questions[0]) == across


def test_options_with_no_picture_stay_rows():
    table = {"label": "a", "media": {"type": "table", "table": {"rows": [[1]]}}}
    assert cards_across(form_of({"question": "?", "options": [table, "b"]}).questions[0]) == 0


def test_a_snapshots_mockup_stays_inside_its_attribute():
    form = form_of({"question": "?", "options": [mockup("a"), mockup("b")]})
    frames = re.findall(r'srcdoc="([^"<]*)"', snapshot_of(form))
    assert [shown(frame).splitlines()[-1] for frame in frames] == [
        f"<p title='\"'>{name} &amp; co" for name in "ab"
    ]


def chart_in_snapshot(kind, *sets, **more):
    data = {"labels": ["<a>", "b"], "datasets": [{"data": each} for each in sets]}
    chart = {"type": "chart", "chart": {"type": kind, "data": data, **more}}
    return snapshot_of(form_of({"question": "?", "media": chart}))


def test_a_snapshot_draws_a_chart_to_scale_above_its_values():
    page = chart_in_snapshot("bar", [10, 40])
    bars = [re.findall(r",([\d.]+)", points) for points in re.findall(r'<polygon points="(.*?)"', page)]
    low, high = (float(base) - float(tip) for base, tip, *_ in bars)
    assert high == pytest.approx(4 * low) and low > 0
    assert "&lt;a&gt;</text>" in page and ">40</td>" in page and "<script" not in page
    assert re.findall(r'dasharray="0 (\S+) (\S+)', chart_in_snapshot("pie", [1, 3])) == [
        ("0.00", "25.00"),
        ("25.00", "75.00"),
    ]


@pytest.mark.parametrize(
    ("kind", "data", "more"),
    [
        ("radar", [1, 2], {}),
        ("pie", [0, 0], {}),
        ("bar", ["x", [1]], {}),
        ("bar", ["nan", "inf"], {}),
        ("line", [1, 2], {"options": {"scales": {"y": {"type": "logarithmic"}}}}),
    ],
)
def test_a_chart_that_a_snapshot_cannot_draw_truly_is_its_table(kind, data, more):
    page = chart_in_snapshot(kind, data, **more)
    assert "<svg" not in page and "<table>" in page


def test_a_snapshot_says_who_asked_and_when():
    page = snapshot_of(read({"from": "codex: billing", "questions": ["Why?"]}).form)
    assert re.search(r"Asked by codex: billing · shop · 2030-03-1[78] \d\d:\d\d", shown(page))
