import pytest

from tests.model.support import answer_of

READ = {
    **{"7": 7, "1e3": 1000, "1E-2": 0.01, "+3": 3, ".5": 0.5, "5.": 5, "2.0": 2, "007": 7, "3.142": 3.142},
    **{"1,5": 1.5, "0,500": 0.5, "1234,567": 1234.567, "1.000,5": 1000.5, "1,000.5": 1000.5, "1,50": 1.5},
    **{"1 000": 1000, "1\u202f000,25": 1000.25, "1'000": 1000, "1,000,000": 10**6, "1.000.000": 10**6},
    **{"1,00,000": 10**5, "−5": -5, "ー５": -5, "１２．５": 12.5, "٤٢": 42, "٣٫٥": 3.5, "४२": 42, " 8\n": 8},
    **{"9007199254740993": 9007199254740993, "1" + "0" * 29 + "1": 10**30 + 1, "\u20115": -5},
}
NO_NUMBERS = (
    "10k",
    "1/2",
    "½",
    "5²",
    "5e",
    "nan",
    "1e999",
    "1e-999",
    "1_0",
    "1 5",
    "1,2,3",
    "1.2.3",
    "--1",
    ".",
)


def read(typed, **rules):
    answer = answer_of({"type": "number", **rules}, {"text": typed})
    return problem.key if (problem := answer.problem()) else answer.value()


@pytest.mark.parametrize(("typed", "number"), READ.items())
def test_a_number_is_read_as_people_type_it(typed, number):
    assert (read(typed), type(read(typed))) == (number, type(number))


@pytest.mark.parametrize("typed", [*NO_NUMBERS, "9" * 5000], ids=lambda typed: typed[:8])
def test_anything_else_is_refused_and_has_no_value(typed):
    assert read(typed) == "refusal.not_a_number"
    assert answer_of({"type": "number"}, {"text": typed}).value() is None


@pytest.mark.parametrize("typed", ["1,500", "12,345", "1.000", "-1,500"])
def test_what_could_be_two_numbers_is_refused_with_two_spellings_that_work(typed):
    refusal = answer_of({"type": "number"}, {"text": typed}).problem()
    assert refusal.key == "refusal.ambiguous_number"
    assert read(refusal.details["grouped"]) == 1000 * read(refusal.details["decimal"])


@pytest.mark.parametrize(
    ("typed", "rules", "expected"),
    [
        ("0.3", {"step": 0.1}, 0.3),
        ("0.6", {"step": 0.1 * 3}, 0.6),
        ("5", {"min": 1, "step": 2}, 5),
        ("4", {"min": 1, "step": 2}, "refusal.off_step"),
        ("1.5", {"step": 1}, "refusal.not_whole"),
        ("10000000000000.5", {"step": 1}, "refusal.not_whole"),
        ("0", {"min": 1}, "refusal.too_low"),
        ("0", {"required": True}, 0),
        (" ", {"required": True}, "refusal.required"),
        ("64 MB", {"unit": "MB"}, 64),
        ("64 GB", {"unit": "MB"}, "refusal.not_a_number"),
    ],
)
def test_bounds_steps_and_units(typed, rules, expected):
    assert read(typed, **rules) == expected


@pytest.mark.parametrize("default", [0.1 * 3, 0.1 * 7, 1e22, 1500.0])
def test_a_default_that_is_kept_can_be_submitted(default):
    answer = answer_of({"type": "number", "default": default, "step": 0.1})
    assert (answer.problem(), answer.value(), answer.how) == (None, default, "default")
