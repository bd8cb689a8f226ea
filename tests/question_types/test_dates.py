"""Dates as people type them."""

import pytest

from interview.question_types.date_parser import parse_date
from interview.system.errors import Refusal


@pytest.mark.parametrize(
    "text",
    [
        *("2030-12-31", " 2030/12/31\n", "20301231", "31.12.2030", "12/31/2030", "31 12 2030"),
        *(
            "31 Dec 2030",
            "31dec2030",
            "December 31st, 2030",
            "Tue, the 31st of December 2030",
            "2030 Dec. 31",
        ),
        *("2030年12月31日", "２０３０－１２－３１", "٣١/١٢/٢٠٣٠"),
    ],
)
def test_a_date_is_read_in_any_common_form(text):
    assert parse_date(text).isoformat() == "2030-12-31"


@pytest.mark.parametrize("text", ["2030-4-3", "3 april 2030", "Wed 3/4/2030"])
def test_a_year_in_front_or_a_name_settles_the_order(text):
    assert parse_date(text).isoformat() == "2030-04-03"


@pytest.mark.parametrize(
    ("key", "texts"),
    [
        ("ambiguous_date", ["03/04/2030", "3.4.2030"]),
        ("no_such_day", ["2030-31-12", "29 Feb 2030", "Monday 31 Dec 2030", "0000-01-01"]),
        (
            "not_a_date",
            ["31/12/30", "31 Dec", "Dec 2030", "May June 2030", "2030-12-31 17:30", "9" * 5000, "²"],
        ),
        ("not_a_date", ["not 31 Dec 2030", "1 2030 2030", "soon"]),
    ],
)
def test_what_is_no_one_day_is_refused_by_its_cause(key, texts):
    for text in texts:
        with pytest.raises(Refusal) as caught:
            parse_date(text)
        assert caught.value.key == f"refusal.{key}", text
