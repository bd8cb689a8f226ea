"""A ranking in the picker."""

import pytest

from tests.question_types.test_rank import RANK


@pytest.mark.parametrize(
    ("keys", "labels"),
    [
        ([], "Speed Cost Safety Other"),
        (["3", "4"], "Safety Other Speed Cost"),
        (["3", "4", "4", "2"], "Other Cost Safety Speed"),
        (["s-up", "s-down", "J", "end", "K"], "Cost Safety Other Speed"),
    ],
)
def test_digits_and_keys_put_it_in_order(bench, keys, labels):
    form = bench([RANK])
    assert "(default)" in form.screen
    assert "Safety  [3]" in form.press(*keys)
    form.press("enter")
    [response] = form.outcome.responses
    assert (response["labels"], response["how"]) == (labels.split(), "answered")
