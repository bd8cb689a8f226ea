"""A short, seeded run of the fuzzer."""

from random import Random

from tests.reader.fuzz import make_input, outcome, seeds


def test_mangled_input_is_read_soundly_or_refused():
    random, (texts, data) = Random(1), seeds()
    assert {outcome(make_input(texts, data, random)) for _ in range(1500)} == {"read", "refused"}
