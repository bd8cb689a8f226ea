"""Input at each limit opens; past it, the refusal names the limit."""

import json
import tracemalloc

import pytest

from interview.reader import read
from interview.reader.limits import MAX_BYTES
from tests.reader.helpers import refusal

WAYS = {
    "data": lambda data: data,
    "json": json.dumps,
    "broken": repr,
    "string": lambda data: {"arguments": json.dumps(data)},
}


def chart(depth):
    """A form that is nested this deep."""
    data = {}
    for _ in range(depth - 6):
        data = {"a": data}
    return {
        "questions": [{"question": "?", "media": {"type": "chart", "chart": {"type": "bar", "data": data}}}]
    }


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize(
    ("make", "limit", "words"),
    [
        (lambda n: {"questions": [{"question": "?"}] * n}, 2000, "limit of 2,000 questions"),
        (lambda n: ["?"] * n, 2000, "limit of 2,000 questions"),
        (lambda n: {"question": "?", "options": list(map(str, range(n)))}, 2000, "limit of 2,000 options"),
        (
            lambda n: {"requestedSchema": {"properties": {str(i): {} for i in range(n)}}},
            2000,
            "2,000 questions",
        ),
        (chart, 100, "limit of 100 levels"),
    ],
    ids=["questions", "list", "options", "properties", "depth"],
)
def test_the_limit_is_exact(way, make, limit, words):
    assert read(way(make(limit))).form.questions
    assert words in refusal(way(make(limit + 1)))


def test_a_long_table_is_no_list_of_options():
    table = {"type": "table", "table": {"headers": ["n"], "rows": [[n] for n in range(2500)]}}
    assert len(read(repr([{"question": "?", "media": table}])).form.questions[0].media[0].table.rows) == 2500


def test_input_that_is_too_large_is_refused(tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    text = "大" * (MAX_BYTES // 3 + 1)
    for given in (tmp_path / "big.json", bytes(MAX_BYTES + 1), f'["{text}"]', [text]):
        assert "limit of 32 MB" in refusal(given)


@pytest.mark.parametrize("opener", ["[", '{"a":', "[{a:"])
def test_endless_nesting_is_refused(opener):
    assert "limit of 100 levels" in refusal(opener * 100_000)


def test_endless_wrapping_is_refused():
    assert "limit of 10 times" in refusal("{input: “" * 50 + "x" + "”}" * 50)


def test_data_that_holds_itself_or_doubles_at_each_level_is_refused():
    cycle = []
    cycle.append(cycle)
    assert "limit of 100 levels" in refusal(cycle)
    doubling = ["x"]
    for _ in range(60):
        doubling = [doubling, doubling]
    assert "limit of 32 MB" in refusal(doubling)


def test_a_huge_list_is_refused_without_being_built():
    text = '{"questions": [' + "{}," * 1_000_000 + "{}]}"
    read("[{question: 'Loads the parser.'}]")
    tracemalloc.start()
    try:
        assert "2,000 questions" in refusal(text)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(text)
    finally:
        tracemalloc.stop()
